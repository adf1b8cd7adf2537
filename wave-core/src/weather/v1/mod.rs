//! Weather under physics 1, which is frozen: up to 16 sets cross-fade, with weights that sum to 1.

mod carriers;
mod cross_fade;
mod schedule;
#[cfg(test)]
mod tests;

pub(super) use carriers::keys;
pub(crate) use cross_fade::CrossFade;
pub(crate) use schedule::Fade;

use super::Change;
use super::state::SeaState;
use super::timeline::Entry;
use crate::waves::blend::{Blend, MAX_SETS};
use crate::{Error, SeaDesc};
use alloc::vec::Vec;
use carriers::CarrierIndex;
use schedule::{Layer, Pushed, Schedule};

/// Counts one step of scheduling, for the tests of its cost.
#[inline(always)]
fn count_work() {
    #[cfg(test)]
    tests::WORK.set(tests::WORK.get() + 1);
}

/// A schedule, with what is needed to take its changes back.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// The layers of forgotten changes that are still alive at the horizon.
    past: Schedule,
    /// `past`, followed by every remembered change.
    schedule: Schedule,
    /// What each of those did to the schedule.
    pushed: Vec<Pushed>,
}

impl History {
    /// A history from what [`History::past`] gave.
    pub fn resume(horizon: f64, past: &[(SeaDesc, Fade)]) -> Result<Self, Error> {
        if past.len() > MAX_SETS + 1 {
            return Err(super::impossible());
        }
        let mut layers = Vec::new();
        for (index, (desc, fade)) in past.iter().enumerate() {
            if index > 0 {
                Change::new(desc.clone(), fade.begin.min(horizon), fade.duration)
                    .check(&past[0].0)?;
                if !(fade.begin <= horizon + 1.0 && fade.hurried >= fade.begin) {
                    return Err(super::impossible());
                }
            }
            layers.push(Layer { state: SeaState::new(desc)?, fade: *fade });
        }
        let past = Schedule(layers);
        if !past.is_valid() {
            return Err(super::impossible());
        }
        Ok(Self { schedule: past.clone(), past, pushed: Vec::new() })
    }

    /// The layers that forgotten changes left.
    pub fn past(&self) -> impl ExactSizeIterator<Item = (&SeaDesc, Fade)> {
        self.past.0.iter().map(|layer| (&layer.state.desc, layer.fade))
    }

    pub(super) fn last(&self) -> &SeaState {
        &self.schedule.0[self.schedule.0.len() - 1].state
    }

    pub(super) fn blend(&self, time: f64) -> Blend<'_> {
        self.schedule.blend(time).into_blend()
    }

    /// Schedules the entry that has just been inserted at `index`. It can alter how each later one
    /// is hurried or kept waiting, but no earlier one.
    pub(super) fn insert(&mut self, entries: &[Entry], index: usize) {
        match entries[..index].last() {
            Some(last) => {
                let later = self.pushed[index..].iter().rev().copied();
                self.schedule.rewind(later, (self.pushed[index - 1], &last.state, last.duration));
            }
            None => self.schedule.0.clone_from(&self.past.0),
        }
        self.pushed.truncate(index);
        self.pushed.extend(replay(&mut self.schedule, &entries[index..]));
    }

    pub(super) fn forget_before(&mut self, time: f64, forgotten: &[Entry], kept: &[Entry]) {
        replay(&mut self.past, forgotten).for_each(drop);
        self.past.forget_before(time);
        self.schedule = self.past.clone();
        self.pushed = replay(&mut self.schedule, kept).collect();
    }
}

fn replay(schedule: &mut Schedule, entries: &[Entry]) -> impl Iterator<Item = Pushed> {
    let mut index = CarrierIndex::default();
    entries.iter().map(move |new| schedule.push(&mut index, &new.state, new.start, new.duration))
}
