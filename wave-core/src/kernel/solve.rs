//! Finds the water that has moved to a world point, by a safeguarded Newton's method.
//!
//! The sideways motion is the gradient of a potential, so its Jacobian is symmetric, and a step
//! with that matrix made positive always heads for an upright sheet of the surface. A trust
//! radius stops the overshoot that plain Newton suffers beside a steep crest.

use super::arithmetic::{reciprocal, scale};
use super::backend::{Backend, Function};
use super::frame::{narrow, stretch};
use super::site::Shoal;
use super::sum::{At, Sums, Waves};
use super::value::Int;
use crate::kernel::units::{FINE_PER_GRID_BITS, LONGEST_STEP, STRETCH_ONE};
use crate::table::{Setting, Word::*};

/// Most points take three steps. Only a fold or a near cusp takes more than eight.
const STEPS: u32 = 24;

/// Rest points lie on the grid, so no step need be shorter than half a cell, and a little more.
const SHORTEST_STEP: i32 = 12;

const NEWTON: Function = Function {
    name: "newton",
    doc: "The step that undoes `miss`, and an estimate of the smaller stretch in Q13.",
    inputs: &[("miss", 2), ("stretch", 3)],
    outputs: &[("stride", 2), ("least", 1)],
};

#[inline(always)]
fn newton<B: Backend>([x, z]: [Int<B>; 2], [xx, xz, zz]: [Int<B>; 3]) -> [Int<B>; 3] {
    x.0.function(
        &NEWTON,
        [x, z, xx, xz, zz],
        #[inline(always)]
        |[x, z, xx, xz, zz]| {
            // The smaller eigenvalue, with a hypotenuse that is good to 3%.
            let (half_gap, shear) =
                (((xx - zz).abs() >> 1).named("half_gap"), xz.abs().named("shear"));
            let (long, short) =
                (half_gap.max(shear).named("longer"), half_gap.min(shear).named("shorter"));
            let least =
                (((xx + zz) >> 1) - long.max(long - (long >> 3) + (short >> 1))).named("least");
            let boost = (STRETCH_ONE / 16 - least).max(0).named("boost");
            let (xx, zz) =
                ((xx + boost).min(32767).named("xx"), (zz + boost).min(32767).named("zz"));

            let [fraction, factor] = reciprocal((xx * zz - xz * xz).max(1 << 17));
            let mut inverse = [zz, xz, xx];
            unroll!(i < 3 => {
                let entry = (((inverse[i] * fraction) >> 12) * factor).round_shift(9);
                inverse[i] = entry.clamp(-32767, 32767).named("inverse");
            });
            let x = x.clamp(-LONGEST_STEP, LONGEST_STEP).named("x");
            let z = z.clamp(-LONGEST_STEP, LONGEST_STEP).named("z");
            [
                scale(z, inverse[1], 10) - scale(x, inverse[0], 10),
                scale(x, inverse[1], 10) - scale(z, inverse[2], 10),
                least,
            ]
        },
    )
}

const SHAPE: Sums<9> = Sums {
    name: "shape",
    words: [OffsetX, OffsetY, OffsetZ, Lift, SlopeX, SlopeZ, StrainXX, StrainXZ, StrainZZ],
};

pub(super) struct Solution<B: Backend> {
    /// From the world point to the rest point, in grid units.
    pub back: [Int<B>; 2],
    /// Above the level, in fine units.
    pub height: Int<B>,
    /// 0 if the steps ran out.
    pub converged: Int<B>,
}

const SOLVE: Function = Function {
    name: "solve",
    doc: "Finds the rest point of the water that has moved to `world`, and its height.",
    inputs: &[("world", 2), ("cutoff", 1)],
    outputs: &[("back", 2), ("height", 1), ("converged", 1)],
};

const SITE_SOLVE: Function = Function {
    name: "site_solve",
    doc: "As trochoid_solve, for waves that feel the bed.",
    inputs: &[("world", 2), ("place", 2), ("cutoff", 1)],
    ..SOLVE
};

#[inline(always)]
pub(super) fn solve_on_site<B: Backend>(waves: impl Waves<B>, world: At<B>) -> Solution<B> {
    waves.apart(
        #[inline(always)]
        move || search(waves, world.on_site()),
    )
}

#[inline(always)]
pub(super) fn solve<B: Backend>(waves: impl Waves<B>, world: At<B>) -> Solution<B> {
    waves.apart(
        #[inline(always)]
        move || search(waves, world.in_open_water()),
    )
}

#[inline(always)]
fn search<B: Backend>(waves: impl Waves<B>, world: At<B>) -> Solution<B> {
    let [x, z, height, converged] = world.function(
        if world.place.is_some() { &SITE_SOLVE } else { &SOLVE },
        #[inline(always)]
        |world| {
            let zero = Int::constant(world.x.0, 0);
            let tolerance = waves.setting(Setting::Tolerance);
            let noise = waves.setting(Setting::Noise);
            let start = [zero, zero, zero, zero, waves.setting(Setting::Reach), zero, zero, zero];
            let names =
                &["done", "back_x", "back_z", "height", "radius", "last_x", "last_z", "last_miss"];

            let [done, x, z, height, ..] = zero.0.iterate(
                names,
                STEPS,
                start,
                #[inline(always)]
                |state| {
                    let [_, back_x, back_z, _, radius, last_x, last_z, last_miss] = state;
                    let (mut rest, mut shelving) = (world.moved([back_x, back_z]), None);
                    if rest.place.is_some() {
                        let shoal = Shoal::under(waves, rest);
                        (rest, shelving) = (shoal.at, Some(shoal.shelving));
                    }
                    let [dx, dy, dz, lift, slope_x, slope_z, xx, xz, zz] = waves.sum(&SHAPE, rest);
                    let miss_x = ((back_x << FINE_PER_GRID_BITS) + dx).named("miss_x");
                    let miss_z = ((back_z << FINE_PER_GRID_BITS) + dz).named("miss_z");
                    let miss = miss_x.abs().max(miss_z.abs()).named("miss");
                    let [step_x, step_z, least] = newton([miss_x, miss_z], stretch([xx, xz, zz]));

                    // A step that went past the answer, and gained little, halves the radius.
                    let (long_x, long_z) =
                        (last_x.abs().named("long_x"), last_z.abs().named("long_z"));
                    let last = long_x.if_less(long_z, last_z, last_x).named("last");
                    let along = long_x.if_less(long_z, miss_z, miss_x).named("along");
                    let past = (last.clamp(-1, 1) * along).if_less(1, 0, miss).named("past");
                    let halved = (last.abs() >> 1).max(SHORTEST_STEP);
                    let radius = (last_miss >> 1).if_less(past, halved, radius).named("new_radius");

                    // The last step is not evaluated but extrapolated, so it must be short: the more so
                    // where the surface is squeezed.
                    let slack = least.clamp(0, STRETCH_ONE).named("slack");
                    let mut enough = scale(tolerance, slack, 13);
                    let stride = step_x.abs().max(step_z.abs()).named("stride");
                    if let Some(shelving) = shelving {
                        // The step knows nothing of how the waves grow as the bed falls away.
                        let missed = scale(stride, shelving >> 3, 13).named("missed");
                        let allowed = scale(waves.setting(Setting::ShoalTolerance), slack, 13);
                        enough = allowed.if_less(missed, 0, enough);
                    }
                    let short = enough.max(SHORTEST_STEP).if_less(stride, 0, 1);
                    let done = noise.if_less(miss, short.named("is_short"), 1);
                    let step_x = step_x.clamp(-radius, radius).named("step_x");
                    let step_z = step_z.clamp(-radius, radius).named("step_z");
                    let rise = scale(step_x, narrow(slope_x).named("slope_x"), 13)
                        + scale(step_z, narrow(slope_z).named("slope_z"), 13);
                    [
                        done,
                        back_x + step_x.round_shift(FINE_PER_GRID_BITS),
                        back_z + step_z.round_shift(FINE_PER_GRID_BITS),
                        dy + waves.lift(lift, rest) + rise.named("rise"),
                        radius,
                        step_x,
                        step_z,
                        miss,
                    ]
                },
            );
            [x, z, height, done]
        },
    );
    Solution { back: [x, z], height, converged }
}
