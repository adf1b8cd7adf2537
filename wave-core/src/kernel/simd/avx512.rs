//! AVX-512. Holding its token proves that the CPU has the features that the token lists.

use super::x86::count;
use super::{Lanes, operations};
use crate::kernel::backend::{Backend, PhaseRamp};
use crate::kernel::site::Texel;
use crate::kernel::sum::halves;
use crate::kernel::value::Int;
#[cfg(target_arch = "x86")]
use core::arch::x86::{__m512i, _mm512_shldi_epi16, _mm512_shldi_epi32};
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::{__m512i, _mm512_shldi_epi16, _mm512_shldi_epi32};
use pulp::bytemuck::cast;

pub(super) use token::Avx512;

#[allow(unsafe_code, reason = "pulp's macro writes the token's constructor, which checks the CPU")]
mod token {
    pulp::simd_type! {
        /// What AVX-512 has included since Ice Lake and Zen 4. Older CPUs take AVX2.
        pub(crate) struct Avx512 {
            pub sse2: "sse2",
            pub avx2: "avx2",
            pub avx512f: "avx512f",
            pub avx512bw: "avx512bw",
            pub avx512dq: "avx512dq",
            pub avx512vl: "avx512vl",
            pub avx512vnni: "avx512vnni",
            pub avx512vbmi2: "avx512vbmi2",
            pub bmi2: "bmi2",
        }
    }
}

/// The last index whose offset in bytes fits 32 bits. The largest site has about half as many texels.
const MAX_TEXEL_INDEX: usize = (1 << 28) - 1;

// Truth tables for `vpternlog`.
const BIT_SELECT: i32 = 0xCA;
const XOR_ALL: i32 = 0x96;

#[allow(unsafe_code)]
impl Backend for Avx512 {
    type Int = __m512i;
    type Pair = __m512i;

    operations! { v =>
        int(value) v.avx512f._mm512_set1_epi32(value),
        add(a, b) v.avx512f._mm512_add_epi32(a, b),
        sub(a, b) v.avx512f._mm512_sub_epi32(a, b),
        mul(a, b) v.avx512f._mm512_mullo_epi32(a, b),
        and(a, b) v.avx512f._mm512_and_si512(a, b),
        min(a, b) v.avx512f._mm512_min_epi32(a, b),
        max(a, b) v.avx512f._mm512_max_epi32(a, b),
        abs(a) v.avx512f._mm512_abs_epi32(a),
        shl(a, bits) v.avx512f._mm512_sll_epi32(a, count(bits)),
        shr(a, bits) v.avx512f._mm512_sra_epi32(a, count(bits)),
        if_less(a, b, yes, no) v.avx512f._mm512_mask_blend_epi32(v.avx512f._mm512_cmplt_epi32_mask(a, b), no, yes),
        pair(value) v.avx512f._mm512_set1_epi16(value),
        high_halves(a, b) v.join(v.avx512f._mm512_srli_epi32::<16>(a), b),
        pair_add(a, b) v.avx512bw._mm512_add_epi16(a, b),
        pair_sub(a, b) v.avx512bw._mm512_sub_epi16(a, b),
        pair_xor(a, b) v.avx512f._mm512_xor_si512(a, b),
        pair_min(a, b) v.avx512bw._mm512_min_epi16(a, b),
        pair_max(a, b) v.avx512bw._mm512_max_epi16(a, b),
        pair_shr(a, bits) v.avx512bw._mm512_sra_epi16(a, count(bits)),
        pair_mul(a, b) v.avx512bw._mm512_mulhrs_epi16(a, b),
        dot(a, packed) v.avx512bw._mm512_madd_epi16(a, packed),
    }

    #[inline(always)]
    fn dot_add(self, total: __m512i, a: __m512i, packed: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { vpdpwssd(total, a, packed) }
    }

    /// A 32-bit product costs twice what a pair of 16-bit ones does, so this multiplies by halves:
    /// low by low in full, and low by high into the top 16 bits. High by high wraps away.
    #[inline(always)]
    fn phases(self, x: __m512i, z: __m512i, [first, second]: [PhaseRamp<__m512i>; 2]) -> __m512i {
        let [Int(_, low), Int(_, high)] = halves(Int(self, x), Int(self, z));
        let a_cross = self.dot_add(self.dot(low, first.halves[1]), high, first.halves[0]);
        let b_cross = self.dot_add(self.dot(low, second.halves[1]), high, second.halves[0]);
        self.add_crossed(low, [first, second], [a_cross, b_cross])
    }

    #[inline(always)]
    fn long_wave_phases(
        self,
        x: __m512i,
        z: __m512i,
        [first, second]: [PhaseRamp<__m512i>; 2],
    ) -> __m512i {
        let [Int(_, low), Int(_, high)] = halves(Int(self, x), Int(self, z));
        let crossed = [self.dot(high, first.halves[0]), self.dot(high, second.halves[0])];
        self.add_crossed(low, [first, second], crossed)
    }

    /// Rotating doubles `a`, and leaves a low bit that `sign` then clears.
    #[inline(always)]
    fn fold(self, a: __m512i, sign: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has VBMI2.
        let rotated = unsafe { _mm512_shldi_epi16::<1>(a, a) };
        self.avx512f._mm512_ternarylogic_epi32::<XOR_ALL>(rotated, sign, self.pair(32767))
    }
}

/// A wrapping [`Backend::dot_add`]. The compiler would split its intrinsic into two instructions.
#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
#[allow(unsafe_code)]
fn vpdpwssd(mut total: __m512i, a: __m512i, b: __m512i) -> __m512i {
    // SAFETY: the instruction is among the function's features, and touches only these registers.
    unsafe {
        core::arch::asm!(
            "vpdpwssd {}, {}, {}",
            inout(zmm_reg) total,
            in(zmm_reg) a,
            in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    total
}

impl Avx512 {
    /// Two waves' phases, from the low halves of a point and each wave's cross products (low by
    /// high).
    #[inline(always)]
    #[allow(unsafe_code)]
    fn add_crossed(
        self,
        low: __m512i,
        ramps: [PhaseRamp<__m512i>; 2],
        crossed: [__m512i; 2],
    ) -> __m512i {
        let a = self.dot_add(ramps[0].offset, low, ramps[0].halves[0]);
        let b = self.dot_add(ramps[1].offset, low, ramps[1].halves[0]);
        // SAFETY: `self` proves that the CPU has VBMI2.
        let inner = unsafe { _mm512_shldi_epi32::<16>(crossed[1], a) };
        self.pair_add(inner, self.join(crossed[0], b))
    }

    /// The low half of each lane of `low`, with the high half of that of `high`.
    #[inline(always)]
    fn join(self, low: __m512i, high: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi32::<BIT_SELECT>(self.int(0xFFFF), low, high)
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 16;
    const INTERLEAVE: bool = true;
    const HAS_LONG_WAVE_PHASES: bool = true;

    #[inline(never)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.vectorize(body)
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d]: [__m512i; 4]) -> [i32; 4] {
        let v = self.avx512f;
        let ab = self.add(v._mm512_unpacklo_epi32(a, b), v._mm512_unpackhi_epi32(a, b));
        let cd = self.add(v._mm512_unpacklo_epi32(c, d), v._mm512_unpackhi_epi32(c, d));
        let [low, high] =
            cast(self.add(v._mm512_unpacklo_epi64(ab, cd), v._mm512_unpackhi_epi64(ab, cd)));
        let [low, high] = cast(self.avx2._mm256_add_epi32(low, high));
        cast(self.sse2._mm_add_epi32(low, high))
    }

    #[inline(always)]
    fn look_up(self, table: &[i32; 64], index: __m512i) -> __m512i {
        let (v, [a, b, c, d]) = (self.avx512f, cast::<_, [__m512i; 4]>(*table));
        let low = v._mm512_permutex2var_epi32(a, index, b);
        let high = v._mm512_permutex2var_epi32(c, index, d);
        self.if_less(self.and(index, self.int(32)), self.int(1), low, high)
    }

    /// Whole texels are loaded and transposed, which is quicker than four gathers.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn texels(self, map: &[Texel], index: __m512i) -> [__m512i; 4] {
        let v = self.avx512f;
        let Some(last) = map.len().checked_sub(1) else { return [self.int(0); 4] };
        let last = self.int(last.min(MAX_TEXEL_INDEX) as i32);
        let offsets: [u32; 16] = cast(self.shl(v._mm512_min_epu32(index, last), 4));
        let mut texels = [self.sse2._mm_setzero_si128(); 16];
        unroll!(i < 16 => {
            // SAFETY: each offset is 16 bytes times an index that is at most the map's last. The
            // volatile read of a local stops the compiler from extracting it, which is slower.
            texels[i] = cast(unsafe { *map.as_ptr().byte_add((&raw const offsets[i]).read_volatile() as usize) });
        });
        let mut rows = [index; 4];
        unroll!(i < 4 => {
            let mut row = v._mm512_castsi128_si512(texels[i]);
            row = v._mm512_inserti32x4::<1>(row, texels[i + 4]);
            row = v._mm512_inserti32x4::<2>(row, texels[i + 8]);
            rows[i] = v._mm512_inserti32x4::<3>(row, texels[i + 12]);
        });
        let [a, b, c, d] = rows;
        let (ab_low, ab_high) = (v._mm512_unpacklo_epi32(a, b), v._mm512_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (v._mm512_unpacklo_epi32(c, d), v._mm512_unpackhi_epi32(c, d));
        [
            v._mm512_unpacklo_epi64(ab_low, cd_low),
            v._mm512_unpackhi_epi64(ab_low, cd_low),
            v._mm512_unpacklo_epi64(ab_high, cd_high),
            v._mm512_unpackhi_epi64(ab_high, cd_high),
        ]
    }

    #[inline(always)]
    fn all(self, flags: __m512i) -> bool {
        self.avx512f._mm512_test_epi32_mask(flags, flags) == u16::MAX
    }
}
