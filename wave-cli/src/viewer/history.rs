//! Snapshots of the bodies, for scrubbing. The sea needs none, since it is a function of time.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use wave_io::body::Simulation;

/// How long snapshots are kept, and the time between them, in seconds.
const DURATION: f64 = 60.0;
const INTERVAL: f64 = 0.5;

/// Snapshots with their times, oldest first. There is at least one.
pub struct History(VecDeque<(f64, Simulation)>);

impl History {
    pub fn new(time: f64, bodies: &Simulation) -> Self {
        Self([(time, bodies.clone())].into())
    }

    /// The times that are quick to reach: the past that is kept, and a little of the future.
    pub fn span(&self) -> RangeInclusive<f64> {
        self.0[0].0..=self.0[0].0 + 1.5 * DURATION
    }

    /// Drops the snapshots that are later than `time` or too old. Takes a new one if it is due, or
    /// if the bodies were `edited`.
    pub fn record(&mut self, time: f64, bodies: &Simulation, edited: bool) {
        self.0.retain(|(then, _)| (time - DURATION..=time).contains(then));
        if edited {
            self.0.pop_back_if(|(then, _)| *then == time);
        }
        if edited || self.0.back().is_none_or(|(then, _)| time - then >= INTERVAL) {
            self.0.push_back((time, bodies.clone()));
        }
    }

    pub fn snapshots(&mut self) -> impl Iterator<Item = &mut Simulation> {
        self.0.iter_mut().map(|(_, bodies)| bodies)
    }

    /// The last snapshot up to `time`, if that is within the span.
    pub fn latest_before(&self, time: f64) -> Option<&(f64, Simulation)> {
        self.0.iter().rfind(|(then, _)| *then <= time).filter(|_| self.span().contains(&time))
    }
}
