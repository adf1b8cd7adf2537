//! A sea's changes of weather, in an order that does not depend on their arrival.

use super::Change;
use super::schedule::Schedule;
use super::state::SeaState;
use super::v1::{Fade, History};
use crate::error::check;
use crate::sea::Weather;
use crate::table::SteadyTable;
use crate::{Error, Physics, SeaDesc, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub start: f64,
    pub duration: f64,
    /// The message's hash, which orders changes that start together.
    key: u64,
    pub state: Arc<SeaState>,
}

/// When each change blends, by the rules of a physics.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    V1(History),
    V2(Schedule),
}

impl Plan {
    fn last(&self) -> &SeaState {
        match self {
            Self::V1(history) => history.last(),
            Self::V2(schedule) => schedule.last(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// Earlier times are forgotten.
    pub horizon: f64,
    /// The changes that start at the horizon or later.
    entries: Vec<Entry>,
    /// Those, after what forgotten changes left.
    pub plan: Plan,
    /// The table of the final set, which a sea spends most of its time in.
    steady: SteadyTable,
}

fn steady(state: &SeaState) -> SteadyTable {
    SteadyTable::new(&state.set, state.desc.depth, state.desc.current)
}

impl Timeline {
    pub fn new(desc: &SeaDesc) -> Result<Self, Error> {
        let horizon = *limits::TIME.start();
        let plan = match desc.physics {
            Physics::V1 => Plan::V1(History::resume(horizon, &[(desc.clone(), Fade::NONE)])?),
            _ => Plan::V2(Schedule::new(SeaState::new(desc)?)),
        };
        Self::resume(horizon, plan)
    }

    /// A timeline whose changes before the horizon left this plan.
    pub fn resume(horizon: f64, plan: Plan) -> Result<Self, Error> {
        let horizon = check("time", horizon, limits::TIME, "s")?;
        Ok(Self { horizon, entries: Vec::new(), steady: steady(plan.last()), plan })
    }

    /// Each remembered change's target, start and duration.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (&SeaDesc, f64, f64)> {
        self.entries.iter().map(|entry| (&entry.state.desc, entry.start, entry.duration))
    }

    /// The lowest and the highest tide of any weather, in metres.
    pub fn tides(&self) -> [f64; 2] {
        let Plan::V2(schedule) = &self.plan else { return [0.0; 2] };
        let states = schedule.states().chain(self.entries.iter().map(|entry| &*entry.state));
        states.fold([f64::MAX, f64::MIN], |[low, high], state| {
            let range = state.desc.tide.range();
            [low.min(range[0]), high.max(range[1])]
        })
    }

    /// The state once every change has ended.
    pub fn last(&self) -> &SeaState {
        self.plan.last()
    }

    /// The weather at `time`, and the precomputed table if every change has ended.
    #[inline]
    pub fn at(&self, time: f64) -> Result<(Weather<'_>, Option<&SteadyTable>), Error> {
        if time < self.horizon {
            return Err(
                Error::new("time", "must not lie in the past that the sea has forgotten").got(time)
            );
        }
        let weather = match &self.plan {
            Plan::V1(history) => Weather::of(history.blend(time)),
            Plan::V2(schedule) => schedule.at(time),
        };
        let set = weather.blend.only_set();
        let is_last = set.is_some_and(|set| core::ptr::eq(set, &self.last().set));
        Ok((weather, is_last.then_some(&self.steady)))
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), Error> {
        change.check(&self.last().desc)?;
        if change.start < self.horizon {
            return Err(Error::new("start", "must not lie in the past that the sea has forgotten")
                .got(change.start));
        }
        let state = SeaState::new(&change.target)?;
        let entry =
            Entry { start: change.start, duration: change.duration, key: change.hash(), state };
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
        self.entries.insert(index, entry);
        match &mut self.plan {
            Plan::V1(history) => history.insert(&self.entries, index),
            Plan::V2(schedule) => schedule.extend(&self.entries[index..]),
        }
        if index + 1 == self.entries.len() {
            self.steady = steady(self.last());
        }
        Ok(())
    }

    pub fn forget_before(&mut self, time: f64) {
        if time <= self.horizon {
            return;
        }
        let count = self.entries.partition_point(|entry| entry.start < time);
        let (forgotten, kept) = self.entries.split_at(count);
        match &mut self.plan {
            Plan::V1(history) => history.forget_before(time, forgotten, kept),
            Plan::V2(schedule) => schedule.forget_before(time),
        }
        self.entries.drain(..count);
        self.horizon = time;
    }
}
