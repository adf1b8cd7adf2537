//! NEON, on 64-bit ARM.

use super::{Lanes, operations};
use crate::kernel::backend::Backend;
use core::arch::aarch64::{int16x8_t, int32x4_t};
use pulp::aarch64::Neon;
use pulp::bytemuck::cast;

impl Backend for Neon {
    type Int = int32x4_t;
    type Pair = int16x8_t;

    operations! { Neon { neon: v } =>
        int(value) v.vdupq_n_s32(value),
        add(a, b) v.vaddq_s32(a, b),
        sub(a, b) v.vsubq_s32(a, b),
        mul(a, b) v.vmulq_s32(a, b),
        and(a, b) v.vandq_s32(a, b),
        min(a, b) v.vminq_s32(a, b),
        max(a, b) v.vmaxq_s32(a, b),
        abs(a) v.vabsq_s32(a),
        shl(a, bits) v.vshlq_s32(a, v.vdupq_n_s32(bits as i32)),
        shr(a, bits) v.vshlq_s32(a, v.vdupq_n_s32(-(bits as i32))),
        if_less(a, b, yes, no) v.vbslq_s32(v.vcltq_s32(a, b), yes, no),
        pair(value) v.vdupq_n_s16(value),
        high_halves(a, b) v.vtrn2q_s16(cast(a), cast(b)),
        pair_add(a, b) v.vaddq_s16(a, b),
        pair_sub(a, b) v.vsubq_s16(a, b),
        pair_xor(a, b) v.veorq_s16(a, b),
        pair_min(a, b) v.vminq_s16(a, b),
        pair_max(a, b) v.vmaxq_s16(a, b),
        pair_shr(a, bits) v.vshlq_s16(a, v.vdupq_n_s16(-(bits as i16))),
        pair_mul(a, b) v.vqrdmulhq_s16(a, b),
        dot(a, packed) v.vpaddq_s32(
            v.vmull_s16(v.vget_low_s16(a), v.vget_low_s16(cast(packed))),
            v.vmull_high_s16(a, cast(packed)),
        ),
    }
}

impl Lanes for Neon {
    const WIDTH: usize = 4;

    #[inline(never)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.vectorize(body)
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d]: [int32x4_t; 4]) -> [i32; 4] {
        let v = self.neon;
        cast(v.vpaddq_s32(v.vpaddq_s32(a, b), v.vpaddq_s32(c, d)))
    }

    #[inline(always)]
    fn all(self, flags: int32x4_t) -> bool {
        self.neon.vminvq_s32(flags) != 0
    }
}
