//! Playing and scrubbing. The bodies' course is rewritten only by playing on from another time.

use super::Session;
use crate::scene;
use crate::viewer::history::History;
use anyhow::Result;
use std::ops::RangeInclusive;
use wave_core::Sea;
use wave_io::body::Simulation;

/// Seconds of weather that are kept from before the first snapshot, to accumulate foam from.
const FOAM_HISTORY: f64 = 120.0;

/// How far on from a time outside the history the bodies are run, rather than started again, in seconds.
const RUN_ON: f64 = 20.0;

/// Where the present time lies in the history.
#[derive(Clone, Copy, PartialEq)]
pub enum Playhead {
    /// At the end of what has been played.
    Latest,
    /// At another time in its span.
    Scrubbed,
    /// Outside it, with bodies that were started again.
    Outside,
}

impl Session {
    /// Plays on for this many of the sea's seconds.
    pub(super) fn play(&mut self, seconds: f64) -> Result<()> {
        let time = self.world.time() + seconds;
        scene::advance(&mut self.world, time)?;
        self.commit_time(false)
    }

    /// Continues from the present time: drops later snapshots and old weather. Bodies that were
    /// added later are added now.
    pub(super) fn commit_time(&mut self, edited: bool) -> Result<()> {
        let world = &mut self.world;
        let later = &world.scene.bodies[world.bodies.bodies.len()..];
        later.iter().try_for_each(|body| world.bodies.add(body, &world.sea))?;
        match std::mem::replace(&mut self.playhead, Playhead::Latest) {
            Playhead::Outside => self.history = History::new(world.time(), &world.bodies),
            _ => self.history.record(world.time(), &world.bodies, edited || !later.is_empty()),
        }
        let oldest = self.history.span().start() - FOAM_HISTORY;
        Ok(world.sea.forget_before(oldest.max(*wave_core::limits::TIME.start()))?)
    }

    /// The times that are quick to [`seek`](Self::seek).
    pub fn span(&self) -> RangeInclusive<f64> {
        self.history.span()
    }

    /// Pauses this many seconds on or back. A step stops at the start of the bodies' course.
    pub fn step(&mut self, seconds: f64) -> Result<()> {
        let time = self.world.time() + seconds;
        let bounded = self.playhead != Playhead::Outside && !self.world.scene.bodies.is_empty();
        self.seek(if bounded { time.max(*self.span().start()) } else { time })
    }

    /// Pauses at any time. Outside the span, bodies start again as they do for a picture, and the
    /// history is kept to come back to.
    pub fn seek(&mut self, time: f64) -> Result<()> {
        self.paused = true;
        let (now, outside) = (self.world.time(), self.playhead == Playhead::Outside);
        if self.playhead == Playhead::Latest {
            self.history.record(now, &self.world.bodies, true);
        }
        if let Some((then, bodies)) = self.history.latest_before(time) {
            // A snapshot holds the steering, which running on from an earlier one would not repeat.
            if outside || !(*then..=time).contains(&now) {
                self.world.bodies = bodies.clone();
            }
            self.playhead = Playhead::Scrubbed;
        } else if !(outside && (now..now + RUN_ON).contains(&time)) {
            // The weather's past may have been forgotten.
            let sea = self.steady_sea()?;
            sea.at(time)?;
            let mut world = self.world.clone();
            (world.bodies, world.sea) = (Simulation::for_picture(&world.scene, &sea, time)?, sea);
            scene::advance(&mut world, time)?;
            (self.world, self.playhead, self.last_change) = (world, Playhead::Outside, f64::MIN);
        }
        scene::advance(&mut self.world, time)
    }

    /// The sea with its edits and the scene's own weather, for all time.
    pub(super) fn steady_sea(&self) -> Result<Sea> {
        let mut sea = Sea::new(&self.baker.baked.sea)?.with_site_of(&self.world.sea)?;
        self.baker.baked.apply_weather(&mut sea)?;
        Ok(sea)
    }
}
