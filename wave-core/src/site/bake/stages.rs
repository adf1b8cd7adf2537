//! A bake in stages, so that the caller can spread the slowest over its own threads.

use super::{BakeTask, bake_ground, coast};
use crate::kernel::site::Texel;
use crate::site::{Coast, Site, SiteDesc};
use crate::{Error, Physics, Sea};
use alloc::sync::Arc;
use alloc::vec::Vec;

/// Where each stage ends, as a share of the progress of a site that has a coast.
const GROUND_DONE: f64 = 0.25;
const PLANNED: f64 = 0.3;
const TASKS_DONE: f64 = 0.95;

/// A site that is being baked. Most of a coast's time goes on [tasks](Bake::tasks), which may run in
/// any order on any threads, and give the same bits.
///
/// **Experimental.**
///
/// ```
/// use wave_core::site::{Bake, HeightMap, SiteDesc};
/// use wave_core::{Physics, Sea, SeaDesc, glam::DVec2};
///
/// let shoal = |p: DVec2| 2.0 - p.length() / 10.0;
/// let bed = HeightMap::from_fn([65; 2], DVec2::splat(-100.0), DVec2::splat(200.0), shoal)?;
/// let sea = Sea::new(&SeaDesc::from_wind(8.0).physics(Physics::V2))?;
/// let mut bake = Bake::new(sea, &SiteDesc::default().bed(bed), &mut |_| ())?;
/// std::thread::scope(|scope| {
///     for share in bake.tasks().chunks_mut(12) {
///         scope.spawn(|| share.iter_mut().for_each(|task| task.run()));
///     }
/// });
/// let sea = bake.finish(&mut |_| ());
/// assert!(sea.site().unwrap().has_coast());
/// # Ok::<(), wave_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Bake {
    sea: Sea,
    site: Site,
    tasks: Vec<BakeTask>,
}

impl Bake {
    /// Checks a site, and bakes its ground, lakes and rivers for this sea. `progress` is told the
    /// share of the whole bake that is done.
    pub fn new(sea: Sea, desc: &SiteDesc, progress: &mut dyn FnMut(f64)) -> Result<Self, Error> {
        let share =
            if sea.physics != Physics::V1 && desc.bed.is_some() { GROUND_DONE } else { 1.0 };
        let (site, layers) = bake_ground(&sea, desc, &mut |done| progress(share * done))?;
        let report = &mut |done| progress(GROUND_DONE + (PLANNED - GROUND_DONE) * done);
        let tasks = site
            .coast
            .map_or_else(Vec::new, |coast| coast::tasks(&coast, &site.desc, &layers, report));
        Ok(Self { sea, site, tasks })
    }

    /// The work that is left: 48 tasks for each level of the tide, or none if there is no coast.
    pub fn tasks(&mut self) -> &mut [BakeTask] {
        &mut self.tasks
    }

    /// The share of the whole bake that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let left = self.tasks.iter().filter(|task| !task.is_done()).count() as f64;
        TASKS_DONE - (TASKS_DONE - PLANNED) * left / self.tasks.len().max(1) as f64
    }

    /// Runs any task that has not been run, and gives the sea its site.
    pub fn finish(mut self, progress: &mut dyn FnMut(f64)) -> Sea {
        for index in 0..self.tasks.len() {
            self.tasks[index].run();
            progress(self.progress());
        }
        let Self { sea, mut site, tasks } = self;
        if let Some(coast) = &mut site.coast {
            coast::add_shapes(coast, &mut site.texels);
            let report =
                &mut |done: f64| progress((TASKS_DONE + (1.0 - TASKS_DONE) * done).min(1.0));
            coast::add_planes(coast, &tasks, &mut site.texels, report);
        }
        progress(1.0);
        Sea { site: Some(Arc::new(site)), ..sea }
    }
}

impl Sea {
    /// [`Sea::with_site`] with the saved planes of a coast and the width of its margin's cells. It
    /// gives none unless `is_saved` holds of the site, and they fit it. Any words in them are safe to read.
    pub(crate) fn with_planes(
        self,
        (desc, is_saved): (&SiteDesc, &dyn Fn(&Site) -> bool),
        margin_cell: f64,
        planes: impl ExactSizeIterator<Item = Texel>,
    ) -> Result<Option<Self>, Error> {
        let (mut site, _) = bake_ground(&self, desc, &mut |_| ())?;
        let fits = |coast: &Coast| {
            coast.planes_length() == planes.len()
                && (coast.grid.cell..=1024.0).contains(&margin_cell)
        };
        let Some(coast) = site.coast.filter(fits).filter(|_| is_saved(&site)) else {
            return Ok(None);
        };
        coast::add_shapes(site.coast.insert(Coast { margin_cell, ..coast }), &mut site.texels);
        site.texels.extend(planes);
        Ok(Some(Self { site: Some(Arc::new(site)), ..self }))
    }
}
