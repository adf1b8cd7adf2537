//! The two ways to vectorise the sum over waves: a point in each lane, or a pair of waves in each.

use super::{Source, splat};
use crate::kernel::scalar::Scalar;
use crate::kernel::simd::Lanes;
use crate::kernel::site::SiteSetting;
use crate::kernel::sum::{At, Part, Sums, Waves, add_group, add_pair, add_terms, ramps};
use crate::kernel::value::{Int, Pair};
use crate::table::{GROUP_PAIRS, Group, Setting, Word};

/// Compiles `$body` twice, with and without a cutoff, to hoist that branch out of its loops.
macro_rules! split_on_cutoff {
    ($at:ident => $body:expr) => {
        match $at.cutoff {
            Some(cutoff) => {
                let $at = At { cutoff: Some(cutoff), ..$at };
                $body
            }
            None => {
                let $at = At { cutoff: None, ..$at };
                $body
            }
        }
    };
}

/// Each lane is a point.
#[derive(Clone, Copy)]
pub(crate) struct AcrossPoints<'a, B>(pub B, pub &'a Source<'a>);

impl<B: Lanes> Waves<B> for AcrossPoints<'_, B> {
    const IS_SOLVED_AHEAD: bool = B::WIDTH > 1;

    #[inline(always)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.out_of_line(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<B> {
        Int::constant(self.0, self.1.rows.settings[setting as usize])
    }

    #[inline(always)]
    fn site(self, setting: SiteSetting) -> Int<B> {
        Int::constant(self.0, self.1.site(setting))
    }

    #[inline(always)]
    fn shared<const I: usize, const O: usize>(
        self,
        part: impl Part<I, O>,
        inputs: [Int<B>; I],
    ) -> [Int<B>; O] {
        super::parts::run(self, part, inputs)
    }

    #[cfg_attr(optimised, inline(always))]
    fn texel(self, index: Int<B>) -> [Int<B>; 4] {
        let [a, b, c, d] = self.0.texels(self.1.texels(), index.1);
        [Int(self.0, a), Int(self.0, b), Int(self.0, c), Int(self.0, d)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<B>) -> [Int<B>; N] {
        let Self(backend, Source { rows, .. }) = self;
        sum_across_points(
            (sums, at),
            (rows.groups, rows.phases),
            #[inline(always)]
            |group, phases, word, pair| {
                Int::constant(backend, group.entries(phases, word as usize)[pair])
            },
        )
    }
}

/// The sum over waves with a point in each lane. `entry` reads one word of one pair of a group.
///
/// All of a group's phases are computed before any of its sines. Two short dependency chains give
/// more instruction-level parallelism than one long one.
#[cfg_attr(optimised, inline(always))]
#[allow(clippy::needless_range_loop, reason = "it indexes the group too")]
pub(super) fn sum_across_points<B: Lanes, P, const N: usize>(
    (sums, at): (&Sums<N>, At<B>),
    (groups, phases): (&[Group], &[P]),
    entry: impl Fn(&Group, &P, Word, usize) -> Int<B>,
) -> [Int<B>; N] {
    let (backend, x, z) = (at.x.0, at.x.1, at.z.1);
    let zeros = [Int::constant(backend, 0); N];
    // Zeros here would become a call to memset, and spill every register.
    let (mut totals, mut turns) = (zeros, [backend.pair(1); GROUP_PAIRS]);
    for (group, phases) in groups.iter().zip(phases) {
        let (pairs, long) =
            (group.pairs(), if B::HAS_LONG_WAVE_PHASES { group.long_pairs() } else { 0 });
        for pair in 0..long {
            let ramps = ramps(
                #[inline(always)]
                |word| entry(group, phases, word, pair),
            );
            turns[pair] = backend.long_wave_phases(x, z, ramps);
        }
        for pair in long..pairs {
            let ramps = ramps(
                #[inline(always)]
                |word| entry(group, phases, word, pair),
            );
            turns[pair] = backend.phases(x, z, ramps);
        }
        let mut partial = zeros;
        split_on_cutoff!(at => for pair in 0..pairs {
            add_terms(sums, at, Pair(backend, turns[pair]), #[inline(always)] |word| entry(group, phases, word, pair), &mut partial);
        });
        unroll!(i < N => {
            let word = sums.words[i];
            totals[i] = add_group(totals[i], at.signed(word, partial[i]) >> group.shift(word));
        });
    }
    totals
}

/// Each lane is a pair of waves.
#[derive(Clone, Copy)]
pub(super) struct AcrossWaves<'a, B>(pub B, pub &'a Source<'a>);

impl<B: Lanes> Waves<Scalar> for AcrossWaves<'_, B> {
    #[inline(always)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.out_of_line(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<Scalar> {
        Int(Scalar, self.1.rows.settings[setting as usize])
    }

    #[inline(always)]
    fn site(self, setting: SiteSetting) -> Int<Scalar> {
        Int(Scalar, self.1.site(setting))
    }

    #[inline(always)]
    fn shared<const I: usize, const O: usize>(
        self,
        part: impl Part<I, O>,
        inputs: [Int<Scalar>; I],
    ) -> [Int<Scalar>; O] {
        AcrossPoints(Scalar, self.1).shared(part, inputs)
    }

    #[cfg_attr(optimised, inline(always))]
    fn texel(self, index: Int<Scalar>) -> [Int<Scalar>; 4] {
        AcrossPoints(Scalar, self.1).texel(index)
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<Scalar>) -> [Int<Scalar>; N] {
        let Self(backend, Source { rows, .. }) = self;
        let point = at;
        let at = At {
            x: Int::constant(backend, at.x.1),
            z: Int::constant(backend, at.z.1),
            cutoff: splat(backend, at.cutoff.map(|cutoff| cutoff.1)),
            half_depth: splat(backend, at.half_depth.map(|depth| depth.1)),
            map_position: None,
            solution: None,
            unattenuated: splat(backend, at.unattenuated.map(|unattenuated| unattenuated.1)),
        };
        let mut totals = [Int(Scalar, 0); N];
        split_on_cutoff!(at => for (group, phases) in rows.groups.iter().zip(rows.phases) {
            let mut partial = [Int::constant(backend, 0); N];
            for first in (0..GROUP_PAIRS).step_by(B::WIDTH) {
                if first > 0 && first >= group.pairs() {
                    break;
                }
                add_pair(sums, at, #[inline(always)] |word: Word| Int(backend, backend.load(&group.entries(phases, word as usize)[first..])), &mut partial);
            }
            let mut lanes = [backend.int(0); 20];
            unroll!(i < N => { lanes[i] = partial[i].1; });
            let mut summed = [[0; 4]; 5];
            unroll!(i < N.div_ceil(4) => { summed[i] = backend.totals(lanes.as_chunks().0[i]); });
            unroll!(i < N => {
                let sum = point.signed(sums.words[i], Int(Scalar, summed[i / 4][i % 4]));
                totals[i] = add_group(totals[i], sum >> group.shift(sums.words[i]));
            });
        });
        totals
    }
}
