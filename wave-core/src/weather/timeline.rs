//! A sea's changes of weather, in an order that does not depend on their arrival.

use super::Change;
use super::carriers::CarrierIndex;
use super::schedule::{Fade, Layer, Pushed, Schedule, SeaState};
use crate::error::check;
use crate::table::SteadyTable;
use crate::waves::blend::{Blend, MAX_SETS};
use crate::{Error, SeaDesc, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;

#[derive(Clone, Debug)]
struct Entry {
    start: f64,
    duration: f64,
    /// The message's hash, which orders changes that start together.
    key: u64,
    state: Arc<SeaState>,
    /// What it did to the schedule.
    pushed: Pushed,
}

fn steady(state: &SeaState) -> SteadyTable {
    SteadyTable::new(&state.set, state.desc.depth)
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// Earlier times are forgotten.
    horizon: f64,
    /// The layers of forgotten changes that are still alive at the horizon.
    past: Schedule,
    entries: Vec<Entry>,
    /// `past`, followed by every entry.
    schedule: Schedule,
    /// The table of the final set, which a sea spends most of its time in.
    steady: SteadyTable,
}

impl Timeline {
    pub fn new(desc: &SeaDesc) -> Result<Self, Error> {
        Self::resume(*limits::TIME.start(), &[(desc.clone(), Fade::NONE)])
    }

    /// A timeline from the first two of [`Timeline::parts`].
    pub fn resume(horizon: f64, past: &[(SeaDesc, Fade)]) -> Result<Self, Error> {
        let invalid = Error::new("weather", "must be a timeline that a sea could have had");
        if past.len() > MAX_SETS + 1 {
            return Err(invalid);
        }
        let mut layers = Vec::new();
        for (index, (desc, fade)) in past.iter().enumerate() {
            if index > 0 {
                Change::new(desc.clone(), fade.begin.min(horizon), fade.duration)
                    .check(past[0].0.level, past[0].0.depth)?;
                if !(fade.begin <= horizon + 1.0 && fade.hurried >= fade.begin) {
                    return Err(invalid);
                }
            }
            layers.push(Layer { state: SeaState::new(desc)?, fade: *fade });
        }
        let past = Schedule(layers);
        if !past.is_valid() {
            return Err(invalid);
        }
        let horizon = check("time", horizon, limits::TIME, "s")?;
        let steady = steady(&past.0[past.0.len() - 1].state);
        Ok(Self { horizon, schedule: past.clone(), past, entries: Vec::new(), steady })
    }

    /// All that there is to save: the horizon, the layers left by forgotten changes, and each
    /// remembered change's target, start and duration.
    pub fn parts(
        &self,
    ) -> (
        f64,
        impl ExactSizeIterator<Item = (&SeaDesc, Fade)>,
        impl ExactSizeIterator<Item = (&SeaDesc, f64, f64)>,
    ) {
        (
            self.horizon,
            self.past.0.iter().map(|layer| (&layer.state.desc, layer.fade)),
            self.entries.iter().map(|entry| (&entry.state.desc, entry.start, entry.duration)),
        )
    }

    #[cfg(test)]
    pub(super) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn last(&self) -> &SeaState {
        &self.schedule.0[self.schedule.0.len() - 1].state
    }

    pub fn latest(&self) -> &SeaDesc {
        &self.last().desc
    }

    /// The sets alive at `time`, and the precomputed table if only the last is.
    #[inline]
    pub fn at(&self, time: f64) -> Result<(Blend<'_>, Option<&SteadyTable>), Error> {
        if time < self.horizon {
            return Err(
                Error::new("time", "must not lie in the past that the sea has forgotten").got(time)
            );
        }
        let blend = self.schedule.blend(time);
        let is_last = blend.only_set().is_some_and(|set| core::ptr::eq(set, &self.last().set));
        Ok((blend, is_last.then_some(&self.steady)))
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), Error> {
        change.check(self.latest().level, self.latest().depth)?;
        if change.start < self.horizon {
            return Err(Error::new("start", "must not lie in the past that the sea has forgotten")
                .got(change.start));
        }
        let state = SeaState::new(&change.target)?;
        let entry = Entry {
            start: change.start,
            duration: change.duration,
            key: change.hash(),
            state,
            pushed: Pushed::default(),
        };
        let order = |other: &Entry| {
            (other.start + 0.0).total_cmp(&(entry.start + 0.0)).then(other.key.cmp(&entry.key))
        };
        let Err(index) = self.entries.binary_search_by(order) else { return Ok(()) };
        if self.entries.len() >= limits::CHANGES {
            return Err(Error::new(
                "changes",
                "must number at most 16384: forget the sea's past to make room",
            ));
        }

        // A change can alter how each later one is hurried or kept waiting, but no earlier one.
        match self.entries[..index].last() {
            Some(last) => {
                let later = self.entries[index..].iter().rev().map(|entry| entry.pushed);
                self.schedule.rewind(later, (last.pushed, &last.state, last.duration));
            }
            None => self.schedule.0.clone_from(&self.past.0),
        }
        self.entries.insert(index, entry);
        replay(&mut self.schedule, &mut self.entries[index..]);
        if index + 1 == self.entries.len() {
            self.steady = steady(self.last());
        }
        Ok(())
    }

    pub fn forget_before(&mut self, time: f64) {
        if time <= self.horizon {
            return;
        }
        let forgotten = self.entries.partition_point(|entry| entry.start < time);
        replay(&mut self.past, &mut self.entries[..forgotten]);
        self.entries.drain(..forgotten);
        self.horizon = time;
        self.past.forget_before(time);
        self.schedule = self.past.clone();
        replay(&mut self.schedule, &mut self.entries);
    }
}

fn replay(schedule: &mut Schedule, entries: &mut [Entry]) {
    let mut index = CarrierIndex::default();
    for entry in entries {
        entry.pushed = schedule.push(&mut index, &entry.state, entry.start, entry.duration);
    }
}
