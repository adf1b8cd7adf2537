//! What the surface's derivatives give: its normal, its crest factor, and whether it folds.

use super::arithmetic::{normalise, scale};
use super::backend::{Backend, Function};
use super::value::Int;
use crate::kernel::units::ONE;

/// Slopes are clamped to this, in fine units.
pub(super) const STEEPEST: i32 = 1 << 26;

const STRETCH: Function = Function {
    name: "stretch",
    doc: "The horizontal Jacobian (xx, xz, zz) in Q13, from the sums of its wave terms.",
    inputs: &[("strain", 3)],
    outputs: &[("stretch", 3)],
};

#[inline(always)]
pub(super) fn stretch<B: Backend>(strain: [Int<B>; 3]) -> [Int<B>; 3] {
    strain[0].0.function(
        &STRETCH,
        strain,
        #[inline(always)]
        |[xx, xz, zz]| {
            [narrow(xx + ONE).named("xx"), narrow(xz).named("xz"), narrow(zz + ONE).named("zz")]
        },
    )
}

/// From Q16 to a Q13 that fits 16 bits, so that two products of them add without overflow.
#[inline(always)]
pub(super) fn narrow<B: Backend>(value: Int<B>) -> Int<B> {
    value.round_shift(3).clamp(-32767, 32767)
}

const FRAME: Function = Function {
    name: "frame",
    doc: "Normal and crest factor. `folded` is 1 where the smaller stretch is at most `margin`.",
    inputs: &[("slope", 2), ("stretch", 4), ("margin", 1)],
    outputs: &[("normal", 3), ("crest", 1), ("folded", 1)],
};

/// `xz` is how the moved x changes with the rest z. Only a bed makes `zx` differ from it.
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
            let slope_x = slope_x.clamp(-STEEPEST, STEEPEST).named("slope_x");
            let slope_z = slope_z.clamp(-STEEPEST, STEEPEST).named("slope_z");
            let area = ((xx * zz - xz * zx) >> 10).named("area");

            // The cross product of the two tangents, kept upward through a fold.
            let [x, y, z] = normalise([
                (scale(slope_z, zx, 13) - scale(slope_x, zz, 13)).named("cross_x"),
                area.max(64),
                (scale(slope_x, xz, 13) - scale(slope_z, xx, 13)).named("cross_z"),
            ]);
            let spare = ((xx - margin).max(0) * (zz - margin).max(0)).named("spare");
            [x, y.max(1), z, (65536 - area).clamp(0, 65536), (xz * zx).if_less(spare, 0, 1)]
        },
    )
}
