//! WebAssembly SIMD. A module cannot detect it, so the `simd128` target feature selects it.

use super::{Lanes, operations};
use crate::kernel::backend::Backend;
use core::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(super) struct Simd128;

impl Backend for Simd128 {
    type Int = v128;
    type Pair = v128;

    operations! { _ =>
        int(value) i32x4_splat(value),
        add(a, b) i32x4_add(a, b),
        sub(a, b) i32x4_sub(a, b),
        mul(a, b) i32x4_mul(a, b),
        and(a, b) v128_and(a, b),
        min(a, b) i32x4_min(a, b),
        max(a, b) i32x4_max(a, b),
        abs(a) i32x4_abs(a),
        shl(a, bits) i32x4_shl(a, bits),
        shr(a, bits) i32x4_shr(a, bits),
        if_less(a, b, yes, no) v128_bitselect(yes, no, i32x4_lt(a, b)),
        pair(value) i16x8_splat(value),
        high_halves(a, b) i16x8_shuffle::<1, 9, 3, 11, 5, 13, 7, 15>(a, b),
        pair_add(a, b) i16x8_add(a, b),
        pair_sub(a, b) i16x8_sub(a, b),
        pair_xor(a, b) v128_xor(a, b),
        pair_min(a, b) i16x8_min(a, b),
        pair_max(a, b) i16x8_max(a, b),
        pair_shr(a, bits) i16x8_shr(a, bits),
        pair_mul(a, b) i16x8_q15mulr_sat(a, b),
        dot(a, packed) i32x4_dot_i16x8(a, packed),
    }
}

impl Lanes for Simd128 {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn totals(self, [a, b, c, d]: [v128; 4]) -> [i32; 4] {
        let pairwise =
            |a, b| i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b));
        pulp::bytemuck::cast(pairwise(pairwise(a, b), pairwise(c, d)))
    }

    #[inline(always)]
    fn all(self, flags: v128) -> bool {
        i32x4_all_true(flags)
    }
}
