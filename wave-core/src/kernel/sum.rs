//! The sum over waves: what two waves add to each quantity at a point.

use super::backend::{Backend, Function};
use super::sine::sin_cos;
use super::value::Int;
use super::weight::{fade, loss_with_depth};
use crate::table::{Factor, Setting, Word};

/// Quantities that are summed together, under the name that shader text gives the loop.
pub(crate) struct Sums<const N: usize> {
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only the printer reads it"))]
    pub name: &'static str,
    pub words: [Word; N],
}

/// Where a sum is taken, and what weighs on its waves there. All in grid units.
#[derive(Clone, Copy)]
pub(crate) struct At<B: Backend> {
    pub x: Int<B>,
    pub z: Int<B>,
    /// Waves of this length and shorter are left out.
    pub cutoff: Option<Int<B>>,
    /// Half the distance below the surface.
    pub half_depth: Option<Int<B>>,
}

impl<B: Backend> At<B> {
    #[inline(always)]
    pub fn moved(self, [x, z]: [Int<B>; 2]) -> Self {
        Self { x: self.x.wrapping_add(x), z: self.z.wrapping_add(z), ..self }
    }

    /// A function of a point on the surface. Its last input is the cutoff, if there is one.
    #[inline(always)]
    pub fn function<const O: usize>(
        self,
        function: &'static Function,
        body: impl FnOnce(Self) -> [Int<B>; O],
    ) -> [Int<B>; O] {
        self.x.0.point_function(function, self, body)
    }
}

/// The wave table, as a back end walks it.
pub(crate) trait Waves<B: Backend>: Copy {
    fn setting(self, setting: Setting) -> Int<B>;

    /// Runs [`add_pair`] over each group of waves, and adds up the groups with [`add_group`].
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<B>) -> [Int<B>; N];

    /// The height that waves add to the mean level, given the sum of [`Word::Lift`]. With no
    /// weight it is the same everywhere, so the table holds it ready.
    #[inline(always)]
    fn lift(self, summed: Int<B>, cutoff: Option<Int<B>>) -> Int<B> {
        if cutoff.is_some() { summed } else { self.setting(Setting::Lift) }
    }
}

/// Adds the two waves whose entries `word` reads to a group's `totals`.
#[inline(always)]
pub(crate) fn add_pair<B: Backend, const N: usize>(
    sums: &Sums<N>,
    at: At<B>,
    word: impl Fn(Word) -> Int<B>,
    totals: &mut [Int<B>; N],
) {
    use Word::*;
    let first = phase(at, word(CyclesX0), word(CyclesZ0), word(Phase0)).named("first_phase");
    let second = phase(at, word(CyclesX1), word(CyclesZ1), word(Phase1)).named("second_phase");
    let [mut sin, mut cos] = sin_cos(first, second);

    let mut weight = None;
    if at.cutoff.is_some() || at.half_depth.is_some() {
        let lengths = [word(Length0), word(Length1), word(PerLength0), word(PerLength1)];
        if let Some(cutoff) = at.cutoff {
            weight = Some(fade(cutoff, lengths));
        }
        if let Some(half_depth) = at.half_depth {
            let loss = loss_with_depth(half_depth, lengths);
            weight = Some(match weight {
                Some(faded) => faded - faded * loss,
                None => loss + i16::MIN,
            });
        }
    }
    if let Some(weight) = weight {
        sin = (-(sin * weight)).named("weighted_sin");
        cos = (-(cos * weight)).named("weighted_cos");
    }

    unroll!(i < N => {
        let factor = match sums.words[i].factor() {
            Factor::Sin => Some(sin),
            Factor::Cos => Some(cos),
            Factor::Weight => weight,
        };
        if let Some(factor) = factor {
            totals[i] = totals[i] + factor.dot(word(sums.words[i]));
        }
    });
}

/// Phase in turns of 2³². It wraps, so it needs no range reduction and loses nothing with distance.
#[inline(always)]
fn phase<B: Backend>(at: At<B>, per_x: Int<B>, per_z: Int<B>, offset: Int<B>) -> Int<B> {
    at.x.wrapping_mul(per_x).wrapping_add(at.z.wrapping_mul(per_z).wrapping_add(offset))
}

/// Adds a group's sum to `total`. The group's own shift has left it one bit to round with.
#[inline(always)]
pub(crate) fn add_group<B: Backend>(total: Int<B>, shifted: Int<B>) -> Int<B> {
    total + shifted.round_shift(1)
}
