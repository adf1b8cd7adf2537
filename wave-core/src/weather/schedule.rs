//! When each set of waves fades in, given the limit on how many may be alive.

use crate::SeaDesc;
use crate::limits;
use crate::waves::blend::{Blend, MAX_SETS, Share};
use crate::waves::checked::{all_waves, heading};
use crate::waves::set::WaveSet;
use crate::{Error, SpectrumKind};
use alloc::sync::Arc;
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use glam::DVec2;

/// How long a hurried fade has left, in seconds.
const HURRY: f64 = 1.0;

/// A description with the waves that it gives.
#[derive(Debug)]
pub(crate) struct State {
    pub desc: SeaDesc,
    pub set: WaveSet,
}

impl State {
    pub fn new(desc: &SeaDesc) -> Result<Arc<Self>, Error> {
        let mut set = WaveSet::new(all_waves(desc)?.into_iter(), desc.depth);
        let winds = desc.spectra.iter().filter_map(|spectrum| match spectrum.kind {
            SpectrumKind::Wind { speed, .. } => {
                Some(heading(spectrum.direction.to_radians()) * speed)
            }
            _ => None,
        });
        let stronger =
            |a: DVec2, b: DVec2| if b.length_squared() > a.length_squared() { b } else { a };
        set.wind = winds.reduce(stronger).unwrap_or(set.wind);
        Ok(Arc::new(Self { desc: desc.clone(), set }))
    }
}

/// How a set takes over from all those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    pub begin: f64,
    pub duration: f64,
    /// When it was told to hurry, or infinity.
    pub hurried: f64,
}

impl Fade {
    /// The fade of a set that has always been there.
    pub const NONE: Self = Self { begin: f64::NEG_INFINITY, duration: 1.0, hurried: f64::INFINITY };

    /// The time from which all earlier sets are gone.
    fn end(&self) -> f64 {
        (self.begin + self.duration).min(self.hurried + HURRY)
    }

    /// The weight left to the earlier sets, and its rate. Both are continuous, hurried or not.
    fn left(&self, time: f64) -> (f64, f64) {
        let falling = |begin: f64, duration: f64| {
            let x = ((time - begin) / duration).clamp(0.0, 1.0);
            (1.0 - x * x * (3.0 - 2.0 * x), 6.0 * x * (x - 1.0) / duration)
        };
        let (own, hurry) = (falling(self.begin, self.duration), falling(self.hurried, HURRY));
        (own.0 * hurry.0, own.1 * hurry.0 + own.0 * hurry.1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub state: Arc<State>,
    pub fade: Fade,
}

/// Layers in the order that they begin. The first has [`Fade::NONE`].
#[derive(Clone, Debug)]
pub(crate) struct Schedule(pub Vec<Layer>);

impl Schedule {
    /// The layers that have weight at `time`: those since the last whose fade has ended.
    pub fn alive(&self, time: f64) -> core::ops::Range<usize> {
        let begun = self.0.partition_point(|layer| layer.fade.begin <= time);
        self.0[..begun].iter().rposition(|layer| layer.fade.end() <= time).unwrap_or(0)..begun
    }

    pub fn blend(&self, time: f64) -> Blend<'_> {
        let layers = &self.0[self.alive(time)];
        let mut shares = ArrayVec::new();
        let (mut left, mut left_rate) = (1.0, 0.0);
        for (index, layer) in layers.iter().enumerate().rev().take(MAX_SETS) {
            let (passed, passed_rate) = if index == 0 { (0.0, 0.0) } else { layer.fade.left(time) };
            let (rest, rest_rate) = (left * passed, left_rate * passed + left * passed_rate);
            // A layer that begins just now must not change the bits of the sea before it.
            if index == 0 || time > layer.fade.begin {
                shares.push(Share {
                    set: &layer.state.set,
                    weight: left - rest,
                    rate: left_rate - rest_rate,
                });
            }
            (left, left_rate) = (rest, rest_rate);
        }
        Blend(shares)
    }

    /// Schedules a change. None that is scheduled already may start later.
    pub fn push(&mut self, state: Arc<State>, start: f64, duration: f64) {
        let alive = self.alive(start);
        // Whatever is still waiting has lost to this change.
        self.0.truncate(alive.end);

        let room = |&oldest: &usize| {
            fit(self.0[oldest..].iter().map(|layer| &*layer.state).chain([&*state]))
        };
        let oldest = alive.clone().find(room).unwrap_or(alive.end - 1);
        let mut begin = start;
        if oldest > alive.start {
            let fade = &mut self.0[oldest].fade;
            fade.hurried = fade.hurried.min(start);
            begin =
                self.0[oldest..].iter().map(|layer| layer.fade.end()).fold(f64::INFINITY, f64::min);
        }
        self.0.push(Layer { state, fade: Fade { begin, duration, hurried: f64::INFINITY } });
    }

    pub fn forget_before(&mut self, time: f64) {
        self.0.drain(..self.alive(time).start);
        self.0[0].fade = Fade::NONE;
    }

    /// Whether every time has a blend that fits a table, as [`Schedule::push`] sees to.
    pub fn is_sound(&self) -> bool {
        self.0.first().is_some_and(|layer| layer.fade == Fade::NONE)
            && self.0.is_sorted_by_key(|layer| layer.fade.begin)
            && self.0.iter().all(|layer| {
                fit(self.0[self.alive(layer.fade.begin)].iter().map(|layer| &*layer.state))
            })
    }
}

/// Whether these sets may be alive together.
fn fit<'a>(states: impl Iterator<Item = &'a State>) -> bool {
    let mut shares = ArrayVec::new();
    for state in states {
        if shares.try_push(Share { set: &state.set, weight: 0.0, rate: 0.0 }).is_err() {
            return false;
        }
    }
    let apart: usize = shares.iter().map(|share: &Share<'_>| share.set.len()).sum();
    apart <= 2 * limits::WAVES || Blend(shares).by_length().nth(2 * limits::WAVES).is_none()
}
