//! Two vectors interleaved as one back end, which hides the latency of multiplications.

use super::{Lanes, VectorJob, operations};
use crate::kernel::backend::{Backend, PhaseRamp};
use crate::kernel::site::Texel;

#[derive(Clone, Copy)]
pub(crate) struct Interleaved<B>(pub B);

/// Writes the table of [`operations`] that does each for both vectors.
macro_rules! each {
    ($($name:ident($($vector:ident),* ; $($shared:ident)?))*) => {
        operations! { Interleaved(one) => $(
            $name($($vector),* $(, $shared)?)
                [one.$name($($vector[0]),* $(, $shared)?), one.$name($($vector[1]),* $(, $shared)?)],
        )*
            int(value) [one.int(value); 2],
            pair(value) [one.pair(value); 2],
        }
    };
}

#[inline(always)]
fn side<T: Copy>(ramp: PhaseRamp<[T; 2]>, i: usize) -> PhaseRamp<T> {
    let PhaseRamp { per_x, per_z, offset, halves: [low, high] } = ramp;
    PhaseRamp { per_x: per_x[i], per_z: per_z[i], offset: offset[i], halves: [low[i], high[i]] }
}

impl<B: Lanes> Backend for Interleaved<B> {
    type Int = [B::Int; 2];
    type Pair = [B::Pair; 2];

    each! {
        add(a, b;) sub(a, b;) mul(a, b;) and(a, b;) min(a, b;) max(a, b;) abs(a;)
        shl(a; bits) shr(a; bits) if_less(a, b, yes, no;) high_halves(a, b;)
        pair_add(a, b;) pair_sub(a, b;) pair_xor(a, b;) pair_min(a, b;) pair_max(a, b;)
        pair_shr(a; bits) pair_mul(a, b;) dot(a, packed;) wrapping_add(a, b;) wrapping_mul(a, b;)
    }

    #[inline(always)]
    fn dot_add(self, total: Self::Int, a: Self::Pair, packed: Self::Int) -> Self::Int {
        [self.0.dot_add(total[0], a[0], packed[0]), self.0.dot_add(total[1], a[1], packed[1])]
    }

    #[inline(always)]
    fn fold(self, a: Self::Pair, sign: Self::Pair) -> Self::Pair {
        [self.0.fold(a[0], sign[0]), self.0.fold(a[1], sign[1])]
    }

    #[inline(always)]
    fn phases(self, x: Self::Int, z: Self::Int, [a, b]: [PhaseRamp<Self::Int>; 2]) -> Self::Pair {
        [
            self.0.phases(x[0], z[0], [side(a, 0), side(b, 0)]),
            self.0.phases(x[1], z[1], [side(a, 1), side(b, 1)]),
        ]
    }

    #[inline(always)]
    fn long_wave_phases(
        self,
        x: Self::Int,
        z: Self::Int,
        [a, b]: [PhaseRamp<Self::Int>; 2],
    ) -> Self::Pair {
        [
            self.0.long_wave_phases(x[0], z[0], [side(a, 0), side(b, 0)]),
            self.0.long_wave_phases(x[1], z[1], [side(a, 1), side(b, 1)]),
        ]
    }
}

impl<B: Lanes> Lanes for Interleaved<B> {
    const WIDTH: usize = 2 * B::WIDTH;
    const HAS_LONG_WAVE_PHASES: bool = B::HAS_LONG_WAVE_PHASES;

    #[inline(always)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.out_of_line(body)
    }

    #[inline(always)]
    fn each_vector<const I: usize, const O: usize>(
        self,
        job: impl VectorJob<I, O>,
        inputs: [Self::Int; I],
    ) -> [Self::Int; O] {
        let (mut sides, mut outputs) = ([[inputs[0][0]; I]; 2], [inputs[0]; O]);
        unroll!(i < I => { [sides[0][i], sides[1][i]] = inputs[i]; });
        let (first, second) =
            (self.0.each_vector(job, sides[0]), self.0.each_vector(job, sides[1]));
        unroll!(i < O => { outputs[i] = [first[i], second[i]]; });
        outputs
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d]: [Self::Int; 4]) -> [i32; 4] {
        let one = self.0;
        one.totals([
            one.add(a[0], a[1]),
            one.add(b[0], b[1]),
            one.add(c[0], c[1]),
            one.add(d[0], d[1]),
        ])
    }

    #[cfg_attr(optimised, inline(always))]
    fn texels(self, map: &[Texel], [a, b]: Self::Int) -> [Self::Int; 4] {
        let (a, b) = (self.0.texels(map, a), self.0.texels(map, b));
        [[a[0], b[0]], [a[1], b[1]], [a[2], b[2]], [a[3], b[3]]]
    }

    #[inline(always)]
    fn look_up(self, table: &[i32; 64], [a, b]: Self::Int) -> Self::Int {
        [self.0.look_up(table, a), self.0.look_up(table, b)]
    }

    #[inline(always)]
    fn all(self, [a, b]: Self::Int) -> bool {
        self.0.all(self.0.and(a, b))
    }
}
