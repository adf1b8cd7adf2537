//! When each set of waves fades in, given the limit on how many may be alive.

use super::carriers::CarrierIndex;
use super::count_work;
use super::cross_fade::{CrossFade, Share};
use crate::limits;
use crate::waves::blend::{Blend, MAX_SETS};
use crate::weather::state::SeaState;
use alloc::sync::Arc;
use alloc::vec::Vec;
use arrayvec::ArrayVec;

/// The time within which a hurried fade ends, in seconds.
const HURRY: f64 = 1.0;

/// The cross-fade from all earlier sets to one set. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    pub begin: f64,
    pub duration: f64,
    /// When it was cut short to free waves for a later change, or infinity.
    pub hurried: f64,
}

impl Fade {
    /// The fade of a set that has always been there.
    pub const NONE: Self = Self { begin: f64::NEG_INFINITY, duration: 1.0, hurried: f64::INFINITY };

    /// The time from which all earlier sets are gone.
    pub(super) fn end(&self) -> f64 {
        (self.begin + self.duration).min(self.hurried + HURRY)
    }

    /// The weight left to the earlier sets, and its rate. Both are continuous, hurried or not.
    fn remaining(&self, time: f64) -> (f64, f64) {
        let falling = |begin: f64, duration: f64| {
            let x = ((time - begin) / duration).clamp(0.0, 1.0);
            (1.0 - x * x * (3.0 - 2.0 * x), 6.0 * x * (x - 1.0) / duration)
        };
        let (own, hurry) = (falling(self.begin, self.duration), falling(self.hurried, HURRY));
        (own.0 * hurry.0, own.1 * hurry.0 + own.0 * hurry.1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub state: Arc<SeaState>,
    pub fade: Fade,
}

impl Layer {
    fn new(state: &Arc<SeaState>, begin: f64, duration: f64) -> Self {
        Self { state: state.clone(), fade: Fade { begin, duration, hurried: f64::INFINITY } }
    }
}

/// What one [`Schedule::push`] did, as an undo record.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pushed {
    /// The index of the layer that it added, and when that begins.
    layer: u32,
    begin: f64,
    /// The index of the layer that it may have hurried, and that layer's `hurried` before.
    oldest: u32,
    was_hurried: f64,
}

/// Layers in the order that they begin. The first has [`Fade::NONE`].
#[derive(Clone, Debug)]
pub(super) struct Schedule(pub Vec<Layer>);

impl Schedule {
    /// The layers that have weight at `time`: those since the last whose fade has ended.
    pub fn alive(&self, time: f64) -> core::ops::Range<usize> {
        let begun = self.0.partition_point(|layer| layer.fade.begin <= time);
        self.0[..begun].iter().rposition(|layer| layer.fade.end() <= time).unwrap_or(0)..begun
    }

    pub fn blend(&self, time: f64) -> CrossFade<'_> {
        let layers = &self.0[self.alive(time)];
        let mut shares = ArrayVec::new();
        let (mut remaining, mut remaining_rate) = (1.0, 0.0);
        for (index, layer) in layers.iter().enumerate().rev().take(MAX_SETS) {
            let (passed, passed_rate) =
                if index == 0 { (0.0, 0.0) } else { layer.fade.remaining(time) };
            let (rest, rest_rate) =
                (remaining * passed, remaining_rate * passed + remaining * passed_rate);
            // A layer that begins just now must not change the bits of the sea before it.
            if index == 0 || time > layer.fade.begin {
                shares.push(Share {
                    set: &layer.state.set,
                    weight: remaining - rest,
                    rate: remaining_rate - rest_rate,
                });
            }
            (remaining, remaining_rate) = (rest, rest_rate);
        }
        CrossFade(shares)
    }

    /// Schedules a change. None that is scheduled already may start later. `index` is new, or has
    /// served only the pushes that led up to this one.
    pub fn push(
        &mut self,
        index: &mut CarrierIndex,
        state: &Arc<SeaState>,
        start: f64,
        duration: f64,
    ) -> Pushed {
        count_work();
        let alive = self.alive(start);
        // This change replaces any that is still waiting.
        self.0.truncate(alive.end);

        let oldest = index.oldest_kept(&self.0, alive.clone(), state);
        let (mut begin, was_hurried) = (start, self.0[oldest].fade.hurried);
        if oldest > alive.start {
            self.0[oldest].fade.hurried = was_hurried.min(start);
            begin =
                self.0[oldest..].iter().map(|layer| layer.fade.end()).fold(f64::INFINITY, f64::min);
        }
        self.0.push(Layer::new(state, begin, duration));
        Pushed { layer: alive.end as u32, begin, oldest: oldest as u32, was_hurried }
    }

    /// Returns to just after the push `last`, which had this state and duration. `later` are the
    /// pushes since, newest first.
    pub fn rewind(
        &mut self,
        later: impl Iterator<Item = Pushed>,
        (last, state, duration): (Pushed, &Arc<SeaState>, f64),
    ) {
        for pushed in later {
            self.0[pushed.oldest as usize].fade.hurried = pushed.was_hurried;
        }
        // The layer of `last` is made again, since a later push replaced it if it was waiting.
        self.0.truncate(last.layer as usize);
        self.0.push(Layer::new(state, last.begin, duration));
    }

    pub fn forget_before(&mut self, time: f64) {
        self.0.drain(..self.alive(time).start);
        self.0[0].fade = Fade::NONE;
    }

    /// Whether the blend at every time fits a table, as [`Schedule::push`] ensures.
    pub fn is_valid(&self) -> bool {
        self.0.first().is_some_and(|layer| layer.fade == Fade::NONE)
            && self.0.is_sorted_by_key(|layer| layer.fade.begin)
            && self.0.iter().all(|layer| {
                fits(self.0[self.alive(layer.fade.begin)].iter().map(|layer| &*layer.state))
            })
    }
}

/// Whether these sets may be alive together.
pub(super) fn fits<'a>(states: impl Iterator<Item = &'a SeaState>) -> bool {
    let mut shares = ArrayVec::new();
    for state in states {
        if shares.try_push(Share { set: &state.set, weight: 0.0, rate: 0.0 }).is_err() {
            return false;
        }
    }
    let unshared: usize = shares.iter().map(|share: &Share<'_>| share.set.len()).sum();
    unshared <= 2 * limits::WAVES
        || Blend::CrossFade(CrossFade(shares)).by_length().nth(2 * limits::WAVES).is_none()
}
