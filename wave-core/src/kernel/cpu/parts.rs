//! Runs the shared parts of a site's kernel, which walk the table one wave at a time.

use super::Source;
use super::sums::AcrossPoints;
use crate::kernel::simd::{Lanes, VectorJob};
use crate::kernel::sum::{Bands, Part};
use crate::kernel::value::{Int, Pair};
use crate::table::{GROUP_PAIRS, Word};
use pulp::bytemuck;

#[derive(Clone, Copy)]
struct OnSource<'a, P>(P, &'a Source<'a>);

impl<P: Part<I, O>, const I: usize, const O: usize> VectorJob<I, O> for OnSource<'_, P> {
    #[inline(always)]
    fn run<B: Lanes>(self, backend: B, inputs: [B::Int; I]) -> [B::Int; O] {
        let (mut lanes, mut outputs) = ([Int(backend, inputs[0]); I], [inputs[0]; O]);
        unroll!(i < I => { lanes[i].1 = inputs[i]; });
        let words = self.0.run(AcrossPoints(backend, self.1), lanes);
        unroll!(i < O => { outputs[i] = words[i].1; });
        outputs
    }
}

#[inline(always)]
pub(super) fn run<B: Lanes, P: Part<I, O>, const I: usize, const O: usize>(
    AcrossPoints(backend, source): AcrossPoints<'_, B>,
    part: P,
    inputs: [Int<B>; I],
) -> [Int<B>; O] {
    let (mut vectors, mut outputs) = ([inputs[0].1; I], [inputs[0]; O]);
    unroll!(i < I => { vectors[i] = inputs[i].1; });
    let job = OnSource(part, source);
    let words = if P::IS_LATENCY_BOUND {
        backend.out_of_line(
            #[inline(always)]
            move || job.run(backend, vectors),
        )
    } else {
        backend.each_vector(job, vectors)
    };
    unroll!(i < O => { outputs[i].1 = words[i]; });
    outputs
}

/// An index that every lane holds.
#[inline(always)]
fn uniform<B: Lanes>(index: Int<B>) -> usize {
    bytemuck::cast_slice::<_, u32>(core::slice::from_ref(&index.1))[0] as usize
}

impl<B: Lanes> AcrossPoints<'_, B> {
    /// A word of the pair that holds a wave, and its group's shift. A wave that the filter has dropped has zeros.
    #[inline(always)]
    fn pair_word(self, wave: usize, word: usize) -> (i32, u32) {
        let (rows, group) = (self.1.rows, wave / (2 * GROUP_PAIRS));
        match (rows.groups.get(group), rows.phases.get(group)) {
            (Some(group), Some(phases)) => {
                (group.entries(phases, word)[wave / 2 % GROUP_PAIRS], group.shift_at(word))
            }
            _ => (0, 0),
        }
    }
}

impl<B: Lanes> Bands<B> for AcrossPoints<'_, B> {
    #[inline(always)]
    fn listed(self, index: Int<B>, [stride, offset]: [usize; 2]) -> Int<B> {
        let entry = self.1.bands.get(stride * uniform(index) + offset).copied().unwrap_or(0);
        Int::constant(self.0, entry.into())
    }

    #[inline(always)]
    fn entry(self, wave: Int<B>, word: Word) -> Int<B> {
        let wave = uniform(wave);
        Int::constant(self.0, self.pair_word(wave, word as usize + wave % 2).0)
    }

    #[inline(always)]
    fn term(self, wave: Int<B>, word: Word, factor: Pair<B>, half: usize) -> Int<B> {
        let wave = uniform(wave);
        let (packed, shift) = self.pair_word(wave, word as usize);
        let own = (packed >> (16 * (wave % 2)) & 0xFFFF) << (16 * half);
        Int(self.0, self.0.dot(factor.1, self.0.int(own))) >> shift
    }

    #[inline(always)]
    fn each<const N: usize>(
        self,
        _: (&'static str, &'static [&'static str; N]),
        [start, end]: [Int<B>; 2],
        mut state: [Int<B>; N],
        mut step: impl FnMut(Int<B>, [Int<B>; N]) -> [Int<B>; N],
    ) -> [Int<B>; N] {
        for index in uniform(start)..uniform(end) {
            state = step(Int::constant(self.0, index as i32), state);
        }
        state
    }
}
