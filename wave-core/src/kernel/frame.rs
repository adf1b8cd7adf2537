//! The normal, the crest factor and the fold test, from the surface's slopes and horizontal
//! Jacobian.

use super::arithmetic::{mul_shift, normalise};
use super::backend::{Backend, Function};
use super::value::Int;
use crate::kernel::units::ONE;

/// Slopes are clamped to ±1,024, in Q16.
pub(super) const MAX_SLOPE: i32 = 1 << 26;

const STRETCH: Function = Function {
    name: "stretch",
    doc: "The horizontal Jacobian (xx, xz, zz) in Q13, from the sums of its wave terms.",
    inputs: &[("strain", 3)],
    outputs: &[("stretch", 3)],
};

/// The horizontal Jacobian (xx, xz, zz) in Q13: the identity plus the summed strain, which is in
/// Q16.
#[inline(always)]
pub(super) fn stretch<B: Backend>(strain: [Int<B>; 3]) -> [Int<B>; 3] {
    strain[0].0.function(
        &STRETCH,
        strain,
        #[inline(always)]
        |[xx, xz, zz]| {
            [to_q13(xx + ONE).named("xx"), to_q13(xz).named("xz"), to_q13(zz + ONE).named("zz")]
        },
    )
}

/// Q16 to Q13, clamped to ±4. It fits 16 bits, so a sum of two products cannot overflow.
#[inline(always)]
pub(super) fn to_q13<B: Backend>(value: Int<B>) -> Int<B> {
    value.round_shift(3).clamp(-32767, 32767)
}

const FRAME: Function = Function {
    name: "frame",
    doc: "Normal and crest factor. `folded` is 1 where the smaller stretch is at most `margin`.",
    inputs: &[("slope", 2), ("stretch", 4), ("margin", 1)],
    outputs: &[("normal", 3), ("crest", 1), ("folded", 1)],
};

/// The unit normal in Q22, the crest factor in Q16, and 1 if the surface folds. The slopes are in
/// Q16, and the Jacobian and `margin` in Q13.
///
/// `xz` is ∂(displaced x)/∂(rest z). `zx` differs from it only over a bed.
#[inline(always)]
pub(super) fn frame<B: Backend>(
    [slope_x, slope_z]: [Int<B>; 2],
    [xx, xz, zx, zz]: [Int<B>; 4],
    margin: Int<B>,
) -> [Int<B>; 5] {
    let arguments = [slope_x, slope_z, xx, xz, zx, zz, margin];
    margin.0.function(
        &FRAME,
        arguments,
        #[inline(always)]
        |[slope_x, slope_z, xx, xz, zx, zz, margin]| {
            let slope_x = slope_x.clamp(-MAX_SLOPE, MAX_SLOPE).named("slope_x");
            let slope_z = slope_z.clamp(-MAX_SLOPE, MAX_SLOPE).named("slope_z");
            let area = ((xx * zz - xz * zx) >> 10).named("area");

            // The cross product of the two tangents, kept upward through a fold.
            let [x, y, z] = normalise([
                (mul_shift(slope_z, zx, 13) - mul_shift(slope_x, zz, 13)).named("cross_x"),
                area.max(64),
                (mul_shift(slope_x, xz, 13) - mul_shift(slope_z, xx, 13)).named("cross_z"),
            ]);
            let diagonal = ((xx - margin).max(0) * (zz - margin).max(0)).named("diagonal");
            [x, y.max(1), z, (65536 - area).clamp(0, 65536), (xz * zx).if_less(diagonal, 0, 1)]
        },
    )
}
