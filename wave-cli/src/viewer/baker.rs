//! Bakes an edited site on another thread, while the last good one is drawn.

#[cfg(target_arch = "wasm32")]
use super::web::deferred::{JoinHandle, spawn};
use anyhow::{Result, anyhow};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
#[cfg(not(target_arch = "wasm32"))]
use std::thread::{JoinHandle, spawn};
use wave_core::Sea;
use wave_core::site::HeightMap;
use wave_io::Scene;

struct Job {
    scene: Scene,
    percent: Arc<AtomicU8>,
    thread: JoinHandle<Result<Sea, wave_io::Error>>,
}

pub struct Baker {
    /// The scene that the world's site was baked from.
    pub baked: Scene,
    /// Whether the scene has been edited since the last bake began.
    pub stale: bool,
    /// Whether the bed's file must be read again.
    bed_is_stale: bool,
    job: Option<Job>,
}

impl Baker {
    pub fn new(baked: Scene) -> Self {
        Self { baked, stale: false, bed_is_stale: false, job: None }
    }

    /// Starts again from the bed's file, which may have changed though the scene has not.
    pub fn forget_bed(&mut self) {
        (self.stale, self.bed_is_stale, self.job) = (true, true, None);
    }

    /// The progress of the bake that is running or due.
    pub fn percent(&self) -> Option<u8> {
        self.job.as_ref().map(|job| job.percent.load(Relaxed)).or(self.stale.then_some(0))
    }

    /// Reuses the bed of `sea`, the last bake, if `scene` has the same bed and props.
    fn bed_for(&self, scene: &Scene, sea: &Sea) -> Option<HeightMap> {
        let same = (&scene.site.bed, &scene.props) == (&self.baked.site.bed, &self.baked.props);
        sea.site().filter(|_| same && !self.bed_is_stale)?.desc().bed.clone()
    }

    /// Returns a finished bake, or else starts one if the scene is stale. One runs at a time, and
    /// is not cancelled by later edits, so the water keeps updating during a drag.
    pub fn poll(&mut self, scene: &Scene, sea: &Sea) -> Option<Result<Sea>> {
        // In a browser a bake blocks the page, so each edit postpones it.
        self.job.take_if(|_| super::IN_BROWSER && self.stale);
        if let Some(job) = self.job.take_if(|job| job.thread.is_finished()) {
            self.bed_is_stale = false;
            let outcome = job.thread.join().map_err(|_| anyhow!("the bake crashed"));
            return Some(outcome.and_then(|sea| Ok(sea?)).inspect(|_| self.baked = job.scene));
        }
        if self.job.is_none() && std::mem::take(&mut self.stale) {
            let (bed, percent) = (self.bed_for(scene, sea), Arc::new(AtomicU8::new(0)));
            let (copy, shared) = (scene.clone(), percent.clone());
            let thread = spawn(move || {
                let progress = &mut |done: f64| shared.store((100.0 * done) as u8, Relaxed);
                match bed {
                    Some(bed) => copy.build_sea_on(Some(bed), progress),
                    None => copy.build_sea(progress),
                }
            });
            self.job = Some(Job { scene: scene.clone(), percent, thread });
        }
        None
    }
}
