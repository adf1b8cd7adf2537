//! Fixed-point products, a reciprocal and normalisation. They use no division, on which drivers
//! disagree, and no leading-bit instruction, which GLSL ES 3.00 lacks.

use super::backend::{Backend, Function};
use super::value::Int;

const SCALE_Q10: Function = Function {
    name: "scale_q10",
    doc: "wide * narrow / 2^10, where the whole product would overflow.",
    inputs: &[("wide", 1), ("narrow", 1)],
    outputs: &[("product", 1)],
};

const SCALE_Q13: Function = Function {
    name: "scale_q13",
    doc: "wide * narrow / 2^13, where the whole product would overflow.",
    ..SCALE_Q10
};

const SCALE_Q15: Function = Function {
    name: "scale_q15",
    doc: "wide * narrow / 2^15, where the whole product would overflow.",
    ..SCALE_Q10
};

/// `wide * narrow / 2^bits`, rounded, for 10, 13 or 15 bits. `wide` is split at `bits`, so only the
/// result and `narrow * 2^bits` must fit 32 bits.
#[inline(always)]
pub(super) fn mul_shift<B: Backend>(wide: Int<B>, narrow: Int<B>, bits: u32) -> Int<B> {
    debug_assert!(bits == 10 || bits == 13 || bits == 15);
    let [product] = wide.0.function(
        match bits {
            10 => &SCALE_Q10,
            13 => &SCALE_Q13,
            _ => &SCALE_Q15,
        },
        [wide, narrow],
        #[inline(always)]
        |[wide, narrow]| {
            [(wide >> bits) * narrow + ((wide & ((1 << bits) - 1)) * narrow).round_shift(bits)]
        },
    );
    product
}

const MUL_Q16: Function = Function {
    name: "times",
    doc: "a * b / 2^16, where both may be wide. The size of b is under 2^30.",
    inputs: &[("a", 1), ("b", 1)],
    outputs: &[("product", 1)],
};

/// `a * b / 2¹⁶`, rounded: the product of two Q16 values. The result must fit 32 bits, and |b| must
/// be under 2³⁰.
#[cfg_attr(optimised, inline(always))]
pub(super) fn mul_q16<B: Backend>(a: Int<B>, b: Int<B>) -> Int<B> {
    let [product] = a.0.function(
        &MUL_Q16,
        [a, b],
        #[inline(always)]
        |[a, b]| {
            let low = (a & 0xFFFF).named("low");
            [(a >> 16) * b + (low * (b >> 15) + ((low * (b & 0x7FFF)) >> 15)).round_shift(1)]
        },
    );
    product
}

/// Shifts a positive `value` left until it reaches 2²⁹, by binary search, and returns it with the
/// power of two that it was multiplied by. `steps` halve from the largest shift that can be needed.
#[inline(always)]
fn shift_up<B: Backend, const N: usize>(mut value: Int<B>, steps: [u32; N]) -> [Int<B>; 2] {
    let mut factor = Int::constant(value.0, 1);
    unroll!(i < N => {
        let (bits, small) = (steps[i], 1 << (30 - steps[i]));
        factor = value.if_less(small, factor << bits, factor).named("factor");
        value = value.if_less(small, value << bits, value).named("shifted");
    });
    [value, factor]
}

const RECIPROCAL: Function = Function {
    name: "reciprocal",
    doc: "For a value from 2^17 to 2^30, x * y is 2^44 / value, to 2 parts in 10,000.",
    inputs: &[("value", 1)],
    outputs: &[("reciprocal", 2)],
};

/// A mantissa and a power of two whose product is 2⁴⁴ / `value`, for a value from 2¹⁷ to 2³⁰.
#[inline(always)]
pub(super) fn reciprocal<B: Backend>(value: Int<B>) -> [Int<B>; 2] {
    value.0.function(
        &RECIPROCAL,
        [value],
        #[inline(always)]
        |[value]| {
            let [shifted, factor] = shift_up(value, [8, 4, 2, 1]);
            let x = (shifted >> 15).named("x");
            // The minimax parabola on 1/2 to 1 is within 1%; one Newton step squares that.
            let guess = (69508 - ((x * (47663 - ((x * 21183) >> 15))) >> 14)).named("guess");
            [(guess * (32768 - (x * guess).round_shift(15))).round_shift(14), factor]
        },
    )
}

/// `part` over `whole` in Q16, for a whole from 2⁵ to 2²³ and a part from 0 to that.
#[inline(always)]
pub(super) fn quotient<B: Backend>(part: Int<B>, whole: Int<B>) -> Int<B> {
    let [shifted, factor] = shift_up(whole, [16, 8, 4, 2, 1]);
    let [fraction, _] = reciprocal(shifted);
    ((((part * factor) >> 15) * fraction) >> 13).min(1 << 16)
}

const NORMALISE: Function = Function {
    name: "normalise",
    doc: "Scales a vector whose largest component is from 1 to 2^29 to the length 2^22.",
    inputs: &[("vector", 3)],
    outputs: &[("unit", 3)],
};

/// The unit vector in Q22. The largest component of `vector` must be from 1 to 2²⁹ in size.
#[inline(always)]
pub(super) fn normalise<B: Backend>(vector: [Int<B>; 3]) -> [Int<B>; 3] {
    vector[0].0.function(
        &NORMALISE,
        vector,
        #[inline(always)]
        |mut v| {
            let largest = v[0].abs().max(v[1].abs()).max(v[2].abs()).named("largest");
            let [_, factor] = shift_up(largest, [16, 8, 4, 2, 1]);
            unroll!(i < 3 => { v[i] = (v[i] * factor).round_shift(15).named("part"); });

            // Newton's method for the inverse square root of the squared length, scaled into [1/4,
            // 1).
            let square = (((v[0] * v[0]) >> 2) + ((v[1] * v[1]) >> 2) + ((v[2] * v[2]) >> 2))
                .named("square");
            let x = square.if_less(1 << 28, square >> 13, square >> 15).named("x");
            let mut root = (34898 - ((x * 19825) >> 15)).named("root");
            for _ in 0..2 {
                root = ((root * (49152 - ((((x * root) >> 15) * root) >> 14))) >> 15).named("root");
            }
            let root = square.if_less(1 << 28, root, root >> 1).named("root");
            unroll!(i < 3 => { v[i] = (v[i] * root).round_shift(14).named("part"); });

            // One more Newton step, v + v·(1 − |v|²)/2, goes from Q15 to Q22: as precise as an f32.
            let deficit =
                (((1 << 30) - (v[0] * v[0] + v[1] * v[1] + v[2] * v[2])) >> 6).named("deficit");
            unroll!(i < 3 => { v[i] = (v[i] << 7) + (v[i] * deficit).round_shift(18).named("extra"); });
            v
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::scalar::Scalar;
    use glam::DVec3;

    #[test]
    fn reciprocal_holds_its_bound() {
        for value in ((1 << 17)..(1 << 30)).step_by(4093) {
            let [x, y] = reciprocal(Int(Scalar, value)).map(|part| f64::from(part.1));
            let error = x * y * f64::from(value) / (1_u64 << 44) as f64 - 1.0;
            assert!(error.abs() < 2e-4, "{value}: {error}");
        }
    }

    #[test]
    fn wide_products_are_rounded() {
        let parts = [0, 1, -1, 32767, 65535, 65536, -70_001, 9_999_991, -(1 << 29), (1 << 30) - 1];
        for (a, b) in parts.into_iter().flat_map(|a| parts.map(|b| (a, b))) {
            let expected = f64::from(a) * f64::from(b) / 65536.0;
            if expected.abs() < 1e9 {
                let got = mul_q16(Int(Scalar, a), Int(Scalar, b)).1;
                assert!((f64::from(got) - expected).abs() <= 0.5, "{a} {b}: {got}");
            }
        }
    }

    #[test]
    fn unit_vectors_keep_their_direction() {
        let parts = [0, 1, -77, 3001, 65536, -100_003, 131_071, 9_999_991, -(1 << 29)];
        for (x, z) in parts.into_iter().flat_map(|x| parts.map(|z| (x, z))) {
            for y in (1..300_000).step_by(997) {
                let unit = normalise([x, y, z].map(|part| Int(Scalar, part)));
                let unit = DVec3::from(unit.map(|part| f64::from(part.1) / f64::from(1 << 22)));
                assert!((unit.length() - 1.0).abs() < 1e-6, "{x} {y} {z}: {unit}");
                assert!(unit.distance(DVec3::from([x, y, z].map(f64::from)).normalize()) < 1e-4);
            }
        }
    }
}
