//! The scalar back end: one lane, and the reference for all the others.

use super::backend::Backend;
use super::simd::{Lanes, operations};

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Backend for Scalar {
    type Int = i32;
    type Pair = [i16; 2];

    operations! { _ =>
        int(value) value,
        add(a, b) a + b,
        sub(a, b) a - b,
        mul(a, b) a * b,
        and(a, b) a & b,
        min(a, b) a.min(b),
        max(a, b) a.max(b),
        abs(a) a.abs(),
        shl(a, bits) a << bits,
        shr(a, bits) a >> bits,
        if_less(a, b, yes, no) core::hint::select_unpredictable(a < b, yes, no),
        pair(value) [value; 2],
        high_halves(a, b) [(a >> 16) as i16, (b >> 16) as i16],
        pair_add(a, b) [a[0] + b[0], a[1] + b[1]],
        pair_sub(a, b) [a[0] - b[0], a[1] - b[1]],
        pair_xor(a, b) [a[0] ^ b[0], a[1] ^ b[1]],
        pair_min(a, b) [a[0].min(b[0]), a[1].min(b[1])],
        pair_max(a, b) [a[0].max(b[0]), a[1].max(b[1])],
        pair_shr(a, bits) [a[0] >> bits, a[1] >> bits],
        pair_mul(a, b) [q15_mul(a[0], b[0]), q15_mul(a[1], b[1])],
        dot(a, packed) i32::from(a[0]) * i32::from(packed as i16) + i32::from(a[1]) * (packed >> 16),
    }

    #[inline(always)]
    fn wrapping_add(self, a: i32, b: i32) -> i32 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn wrapping_mul(self, a: i32, b: i32) -> i32 {
        a.wrapping_mul(b)
    }
}

#[inline(always)]
fn q15_mul(a: i16, b: i16) -> i16 {
    debug_assert!(a != i16::MIN || b != i16::MIN);
    ((i32::from(a) * i32::from(b) + 16384) >> 15) as i16
}

impl Lanes for Scalar {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn totals(self, four: [i32; 4]) -> [i32; 4] {
        four
    }

    #[inline(always)]
    fn all(self, flags: i32) -> bool {
        flags != 0
    }
}
