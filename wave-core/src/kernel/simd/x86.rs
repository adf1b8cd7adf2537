//! SSE 4.2 and AVX2. Holding one of pulp's tokens proves that the CPU has its features.

use super::{Lanes, fetch, operations};
use crate::kernel::backend::{Backend, PhaseRamp};
use crate::kernel::site::Texel;
use crate::kernel::sum::halves;
use crate::kernel::value::Int;
#[cfg(target_arch = "x86")]
use core::arch::x86::{__m128i, __m256i};
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::{__m128i, __m256i};
use pulp::bytemuck::cast;
use pulp::x86::{V2, V3};

/// A shift count. Where it is constant the compiler picks the immediate form.
#[inline(always)]
pub(super) fn count(bits: u32) -> __m128i {
    cast([bits, 0, 0, 0])
}

impl Backend for V2 {
    type Int = __m128i;
    type Pair = __m128i;

    operations! { v =>
        int(value) v.sse2._mm_set1_epi32(value),
        add(a, b) v.sse2._mm_add_epi32(a, b),
        sub(a, b) v.sse2._mm_sub_epi32(a, b),
        mul(a, b) v.sse4_1._mm_mullo_epi32(a, b),
        and(a, b) v.sse2._mm_and_si128(a, b),
        min(a, b) v.sse4_1._mm_min_epi32(a, b),
        max(a, b) v.sse4_1._mm_max_epi32(a, b),
        abs(a) v.ssse3._mm_abs_epi32(a),
        shl(a, bits) v.sse2._mm_sll_epi32(a, count(bits)),
        shr(a, bits) v.sse2._mm_sra_epi32(a, count(bits)),
        if_less(a, b, yes, no) v.sse4_1._mm_blendv_epi8(no, yes, v.sse2._mm_cmplt_epi32(a, b)),
        pair(value) v.sse2._mm_set1_epi16(value),
        high_halves(a, b) v.sse4_1._mm_blend_epi16::<0xAA>(v.sse2._mm_srli_epi32::<16>(a), b),
        pair_add(a, b) v.sse2._mm_add_epi16(a, b),
        pair_sub(a, b) v.sse2._mm_sub_epi16(a, b),
        pair_xor(a, b) v.sse2._mm_xor_si128(a, b),
        pair_min(a, b) v.sse2._mm_min_epi16(a, b),
        pair_max(a, b) v.sse2._mm_max_epi16(a, b),
        pair_shr(a, bits) v.sse2._mm_sra_epi16(a, count(bits)),
        pair_mul(a, b) v.ssse3._mm_mulhrs_epi16(a, b),
        dot(a, packed) v.sse2._mm_madd_epi16(a, packed),
    }
}

impl Lanes for V2 {
    const WIDTH: usize = 4;

    #[inline(never)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.vectorize(body)
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d]: [__m128i; 4]) -> [i32; 4] {
        let v = self.ssse3;
        cast(v._mm_hadd_epi32(v._mm_hadd_epi32(a, b), v._mm_hadd_epi32(c, d)))
    }

    #[inline(always)]
    fn all(self, flags: __m128i) -> bool {
        self.sse4_1._mm_testc_si128(flags, self.int(1)) != 0
    }
}

impl Backend for V3 {
    type Int = __m256i;
    type Pair = __m256i;

    operations! { v =>
        int(value) v.avx._mm256_set1_epi32(value),
        add(a, b) v.avx2._mm256_add_epi32(a, b),
        sub(a, b) v.avx2._mm256_sub_epi32(a, b),
        mul(a, b) v.avx2._mm256_mullo_epi32(a, b),
        and(a, b) v.avx2._mm256_and_si256(a, b),
        min(a, b) v.avx2._mm256_min_epi32(a, b),
        max(a, b) v.avx2._mm256_max_epi32(a, b),
        abs(a) v.avx2._mm256_abs_epi32(a),
        shl(a, bits) v.avx2._mm256_sll_epi32(a, count(bits)),
        shr(a, bits) v.avx2._mm256_sra_epi32(a, count(bits)),
        if_less(a, b, yes, no) v.avx2._mm256_blendv_epi8(no, yes, v.avx2._mm256_cmpgt_epi32(b, a)),
        pair(value) v.avx._mm256_set1_epi16(value),
        high_halves(a, b) v.avx2._mm256_blend_epi16::<0xAA>(v.avx2._mm256_srli_epi32::<16>(a), b),
        pair_add(a, b) v.avx2._mm256_add_epi16(a, b),
        pair_sub(a, b) v.avx2._mm256_sub_epi16(a, b),
        pair_xor(a, b) v.avx2._mm256_xor_si256(a, b),
        pair_min(a, b) v.avx2._mm256_min_epi16(a, b),
        pair_max(a, b) v.avx2._mm256_max_epi16(a, b),
        pair_shr(a, bits) v.avx2._mm256_sra_epi16(a, count(bits)),
        pair_mul(a, b) v.avx2._mm256_mulhrs_epi16(a, b),
        dot(a, packed) v.avx2._mm256_madd_epi16(a, packed),
    }

    /// A 32-bit product costs twice what a pair of 16-bit ones does, so this multiplies by the
    /// point's halves. The high ones reach only the top 16 bits of phase.
    #[inline(always)]
    fn long_wave_phases(
        self,
        x: __m256i,
        z: __m256i,
        [first, second]: [PhaseRamp<__m256i>; 2],
    ) -> __m256i {
        let [Int(_, low), Int(_, high)] = halves(Int(self, x), Int(self, z));
        let a = self.dot_add(first.offset, low, first.halves[0]);
        let b = self.dot_add(second.offset, low, second.halves[0]);
        let a = self.add(self.avx2._mm256_srli_epi32::<16>(a), self.dot(high, first.halves[0]));
        let b = self.add(b, self.shl(self.dot(high, second.halves[0]), 16));
        self.avx2._mm256_blend_epi16::<0xAA>(a, b)
    }
}

impl Lanes for V3 {
    const WIDTH: usize = 8;
    const INTERLEAVE: bool = true;
    const HAS_LONG_WAVE_PHASES: bool = true;

    #[inline(never)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.vectorize(body)
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d]: [__m256i; 4]) -> [i32; 4] {
        let v = self.avx2;
        let [low, high] =
            cast(v._mm256_hadd_epi32(v._mm256_hadd_epi32(a, b), v._mm256_hadd_epi32(c, d)));
        cast(self.sse2._mm_add_epi32(low, high))
    }

    #[cfg_attr(optimised, inline(always))]
    fn texels(self, map: &[Texel], index: __m256i) -> [__m256i; 4] {
        let (v, at, mut rows) = (self.avx2, cast::<_, [i32; 8]>(index), [index; 4]);
        unroll!(i < 4 => {
            rows[i] = self.avx._mm256_set_m128i(cast(fetch(map, at[i + 4])), cast(fetch(map, at[i])));
        });
        let [a, b, c, d] = rows;
        let (ab_low, ab_high) = (v._mm256_unpacklo_epi32(a, b), v._mm256_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (v._mm256_unpacklo_epi32(c, d), v._mm256_unpackhi_epi32(c, d));
        [
            v._mm256_unpacklo_epi64(ab_low, cd_low),
            v._mm256_unpackhi_epi64(ab_low, cd_low),
            v._mm256_unpacklo_epi64(ab_high, cd_high),
            v._mm256_unpackhi_epi64(ab_high, cd_high),
        ]
    }

    /// Permutes and blends, which are quicker than a gather on most CPUs.
    #[inline(always)]
    fn look_up(self, table: &[i32; 64], index: __m256i) -> __m256i {
        let mut rows = cast::<_, [__m256i; 8]>(*table);
        unroll!(i < 8 => { rows[i] = self.avx2._mm256_permutevar8x32_epi32(rows[i], index); });
        unroll!(bit < 3 => {
            let odd = cast(self.shl(index, 28 - bit as u32));
            unroll!(i < 4 => {
                rows[i] = cast(self.avx._mm256_blendv_ps(cast(rows[2 * i]), cast(rows[2 * i + 1]), odd));
            });
        });
        rows[0]
    }

    #[inline(always)]
    fn all(self, flags: __m256i) -> bool {
        self.avx._mm256_testc_si256(flags, self.int(1)) != 0
    }
}
