//! The sum over waves: what two waves add to each quantity at a point.

use super::backend::{Backend, Function, PhaseRamp};
use super::sine::sin_cos;
use super::site::SiteSetting;
use super::value::{Int, Pair};
use super::weight::{fade, loss_to_bed, loss_with_depth};
use crate::table::{Factor, Setting, Word};

/// Quantities that are summed together, under the name that shader text gives the loop.
pub(crate) struct Sums<const N: usize> {
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only the printer reads it"))]
    pub name: &'static str,
    pub words: [Word; N],
}

/// The point at which waves are summed, with the lengths that attenuate them there. All are in grid
/// units.
#[derive(Clone, Copy)]
pub(crate) struct At<B: Backend> {
    pub x: Int<B>,
    pub z: Int<B>,
    /// Waves of this length and shorter are left out.
    pub cutoff: Option<Int<B>>,
    /// Half the distance below the surface.
    pub half_depth: Option<Int<B>>,
    /// On a site, the point's offset from the origin of its maps. Unlike `x` and `z` it does not wrap.
    pub map_position: Option<[Int<B>; 2]>,
    /// On a site, the longest wavelength that the bed does not attenuate.
    pub unattenuated: Option<Int<B>>,
    /// A world point's solution, if the waves are [solved ahead](Waves::IS_SOLVED_AHEAD).
    pub solution: Option<[Int<B>; 4]>,
}

impl<B: Backend> At<B> {
    /// A point on the surface of open water.
    #[inline(always)]
    pub fn new(x: Int<B>, z: Int<B>, cutoff: Option<Int<B>>) -> Self {
        let (half_depth, map_position, unattenuated, solution) = (None, None, None, None);
        Self { x, z, cutoff, half_depth, map_position, unattenuated, solution }
    }

    #[inline(always)]
    pub fn moved(mut self, [x, z]: [Int<B>; 2]) -> Self {
        if let Some([map_x, map_z]) = self.map_position {
            self.map_position = Some([map_x + x, map_z + z]);
        }
        Self { x: self.x.wrapping_add(x), z: self.z.wrapping_add(z), solution: None, ..self }
    }

    /// Clears the site's fields, so that the compiler can drop their branches inside
    /// [`Waves::out_of_line`].
    #[inline(always)]
    pub fn in_open_water(self) -> Self {
        Self::new(self.x, self.z, self.cutoff)
    }

    /// Likewise marks the map position as present.
    #[inline(always)]
    pub fn on_site(self) -> Self {
        Self { map_position: Some(self.map_position()), ..self.in_open_water() }
    }

    #[inline(always)]
    pub fn map_position(self) -> [Int<B>; 2] {
        self.map_position.unwrap_or([self.x, self.z])
    }

    /// The inputs of a [`Part`], with 0 for what the point lacks.
    #[inline(always)]
    pub fn inputs(self) -> [Int<B>; 6] {
        let ([map_x, map_z], zero) = (self.map_position(), Int::constant(self.x.0, 0));
        [self.x, self.z, map_x, map_z, self.cutoff.unwrap_or(zero), self.half_depth.unwrap_or(zero)]
    }

    /// The point on the surface that [`At::inputs`] gave.
    #[inline(always)]
    pub fn from_inputs([x, z, map_x, map_z, cutoff, _]: [Int<B>; 6], is_filtered: bool) -> Self {
        let cutoff = if is_filtered { Some(cutoff) } else { None };
        Self { map_position: Some([map_x, map_z]), ..Self::new(x, z, cutoff) }
    }

    #[inline(always)]
    fn is_weighted(self) -> bool {
        self.cutoff.is_some() || self.half_depth.is_some() || self.unattenuated.is_some()
    }

    /// A group's sum of `word` with its proper sign. Weights are negated, which is undone here once
    /// rather than for every wave.
    #[inline(always)]
    pub fn signed(self, word: Word, sum: Int<B>) -> Int<B> {
        let is_negated = self.is_weighted() && matches!(word.factor(), Factor::Sin | Factor::Cos);
        if is_negated { -sum } else { sum }
    }

    /// Prints `body` as a function of a point. Its inputs are the point, then whichever of the map
    /// position, the unattenuated wavelength and the cutoff it has.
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
    /// Whether a world point comes with its solution, which a batch finds for many points at once.
    const IS_SOLVED_AHEAD: bool = false;

    fn setting(self, setting: Setting) -> Int<B>;

    /// A site's setting. Like [`Waves::texel`], it is only for points that have a map position.
    fn site(self, setting: SiteSetting) -> Int<B>;
    fn texel(self, index: Int<B>) -> [Int<B>; 4];

    /// Runs [`add_pair`] over each group of waves, and adds up the groups with [`At::signed`] and
    /// [`add_group`].
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<B>) -> [Int<B>; N];

    /// Runs `body` in a function that is not inlined, so that queries share one compiled copy of
    /// it.
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// Runs a part of a site's kernel that is compiled only once for each instruction set.
    fn shared<const I: usize, const O: usize>(
        self,
        part: impl Part<I, O>,
        inputs: [Int<B>; I],
    ) -> [Int<B>; O];

    /// Whether to include the terms of a coast. Shader text may leave them out.
    #[inline(always)]
    fn has_coasts(self) -> bool {
        true
    }

    /// The correction to the mean level, given the sum of [`Word::Lift`]. Unweighted, it is the
    /// same everywhere, so it is read from the table. In open water the tide is added here too.
    #[inline(always)]
    fn lift(self, summed: Int<B>, at: At<B>) -> Int<B> {
        match (at.unattenuated, at.cutoff) {
            (Some(_), _) => summed,
            (None, Some(_)) => summed + self.setting(Setting::Tide),
            (None, None) => self.setting(Setting::Lift) + self.setting(Setting::Tide),
        }
    }
}

/// A part of a site's kernel, with `I` inputs and `O` outputs, for [`Waves::shared`].
pub(crate) trait Part<const I: usize, const O: usize>: Copy {
    /// Whether it gains enough from two vectors in flight to be compiled for those too.
    const IS_LATENCY_BOUND: bool = false;

    fn run<B: Backend>(self, waves: impl Bands<B>, inputs: [Int<B>; I]) -> [Int<B>; O];
}

/// The wave table, as a coast walks it: one wave at a time, in the order of its
/// [list](super::site::coast::list). Every index is the same in all lanes.
pub(crate) trait Bands<B: Backend>: Waves<B> {
    /// The list's entry `stride * index + offset`.
    fn listed(self, index: Int<B>, stride_and_offset: [usize; 2]) -> Int<B>;

    /// A wave's own entry. `word` is that of the first wave of a pair.
    fn entry(self, wave: Int<B>, word: Word) -> Int<B>;

    /// A wave's coefficient times one half of `factor`, in Q17.
    fn term(self, wave: Int<B>, word: Word, factor: Pair<B>, half: usize) -> Int<B>;

    /// Folds `step` over a range of indices. The names are those of the index and of the state.
    fn each<const N: usize>(
        self,
        names: (&'static str, &'static [&'static str; N]),
        range: [Int<B>; 2],
        state: [Int<B>; N],
        step: impl FnMut(Int<B>, [Int<B>; N]) -> [Int<B>; N],
    ) -> [Int<B>; N];

    /// Lets a shader leave the innermost [`Bands::each`] if the cutoff leaves this wave out. Waves
    /// come longest first, so it and all later ones would add nothing.
    #[inline(always)]
    fn stop_if_filtered(self, _wave: Int<B>, _cutoff: Option<Int<B>>) {}
}

/// Adds the two waves whose entries `word` reads to a group's `totals`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn add_pair<B: Backend, const N: usize>(
    sums: &Sums<N>,
    at: At<B>,
    word: impl Fn(Word) -> Int<B>,
    totals: &mut [Int<B>; N],
) {
    #[allow(clippy::redundant_closure, reason = "a call through a reference may not be inlined")]
    let ramps = ramps(
        #[inline(always)]
        |name| word(name),
    );
    add_terms(sums, at, Pair(at.x.0, at.x.0.phases(at.x.1, at.z.1, ramps)), word, totals);
}

/// The rest of [`add_pair`], once the waves' phases are known.
#[cfg_attr(optimised, inline(always))]
pub(super) fn add_terms<B: Backend, const N: usize>(
    sums: &Sums<N>,
    at: At<B>,
    phases: Pair<B>,
    word: impl Fn(Word) -> Int<B>,
    totals: &mut [Int<B>; N],
) {
    use Word::*;
    let [mut sin, mut cos] = sin_cos(phases);
    let (mut weight, mut shoal_sin, mut shoal_cos) = (None, None, None);
    if at.is_weighted() {
        let lengths = [word(Length0), word(Length1), word(PerLength0), word(PerLength1)];
        if let Some(cutoff) = at.cutoff {
            weight = Some(fade(cutoff, lengths));
        }
        if let Some(unattenuated) = at.unattenuated {
            let [loss, mut square] = loss_to_bed(unattenuated, lengths);
            if let Some(faded) = weight {
                square = -(square * faded);
            }
            (shoal_sin, shoal_cos) = (Some(sin * square), Some(cos * square));
            weight = Some(attenuate(weight, loss));
        }
        if let Some(half_depth) = at.half_depth {
            weight = Some(attenuate(weight, loss_with_depth(half_depth, lengths)));
        }
    }
    if let Some(weight) = weight {
        sin = (sin * weight).named("weighted_sin");
        cos = (cos * weight).named("weighted_cos");
    }

    unroll!(i < N => {
        let factor = match sums.words[i].factor() {
            Factor::Sin => Some(sin),
            Factor::Cos => Some(cos),
            Factor::Weight => weight,
            Factor::ShoalSin => shoal_sin,
            Factor::ShoalCos => shoal_cos,
        };
        if let Some(factor) = factor {
            totals[i] = factor.dot_add(totals[i], word(sums.words[i]));
        }
    });
}

/// `w·(1 − loss)` in Q15, where `w` is stored negated. `None` is a weight of 1.
#[inline(always)]
pub(super) fn attenuate<B: Backend>(weight: Option<Pair<B>>, loss: Pair<B>) -> Pair<B> {
    match weight {
        Some(weight) => weight - weight * loss,
        None => loss + i16::MIN,
    }
    .named("attenuated")
}

/// The phase ramps of the two waves whose entries `word` reads.
#[inline(always)]
pub(super) fn ramps<B: Backend>(word: impl Fn(Word) -> Int<B>) -> [PhaseRamp<B::Int>; 2] {
    use Word::*;
    [
        ramp(&word, [CyclesX0, CyclesZ0, Phase0, CyclesLow0, CyclesHigh0]),
        ramp(&word, [CyclesX1, CyclesZ1, Phase1, CyclesLow1, CyclesHigh1]),
    ]
}

#[inline(always)]
fn ramp<B: Backend>(word: &impl Fn(Word) -> Int<B>, words: [Word; 5]) -> PhaseRamp<B::Int> {
    let [x, z, offset, low, high] = words;
    let halves = [word(low).1, word(high).1];
    PhaseRamp { per_x: word(x).1, per_z: word(z).1, offset: word(offset).1, halves }
}

#[inline(always)]
pub(super) fn phase<B: Backend>(x: Int<B>, z: Int<B>, ramp: PhaseRamp<B::Int>) -> Int<B> {
    let from_z = z.wrapping_mul(Int(z.0, ramp.per_z)).wrapping_add(Int(z.0, ramp.offset));
    x.wrapping_mul(Int(x.0, ramp.per_x)).wrapping_add(from_z)
}

/// Splits each of two integers into 65536·high + low, both signed. Returns the lows packed into
/// one integer, with `x` in its low half, and then the highs.
#[inline(always)]
pub(crate) fn halves<B: Backend>(x: Int<B>, z: Int<B>) -> [Int<B>; 2] {
    let (high_x, high_z) = (x.wrapping_add(0x8000) >> 16, z.wrapping_add(0x8000) >> 16);
    [(x & 0xFFFF) + (z << 16), (high_x & 0xFFFF) + (high_z << 16)]
}

/// Rounds a group's sum from Q17 to Q16, and adds it to `total`.
#[inline(always)]
pub(crate) fn add_group<B: Backend>(total: Int<B>, shifted: Int<B>) -> Int<B> {
    total + shifted.round_shift(1)
}
