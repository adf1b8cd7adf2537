//! Inverts the horizontal displacement: finds the rest point of the water at a world point, by
//! Newton's method with a trust radius.
//!
//! The displacement is the gradient of a potential, so its Jacobian is symmetric. Shifted to be
//! positive definite, as in Levenberg-Marquardt, it always steps towards a part of the surface that
//! is not overturned. The trust radius stops the overshoot of plain Newton beside a steep crest.

use super::arithmetic::{mul_shift, reciprocal};
use super::backend::{Backend, Function};
use super::frame::{stretch, to_q13};
use super::site::{Shoaling, coast};
use super::sum::{At, Sums, Waves};
use super::value::Int;
use crate::kernel::units::{FINE_PER_GRID_BITS, LONGEST_STEP, STRETCH_ONE};
use crate::table::{Setting, Word::*};

/// Most points take two or three steps. Only a fold or a near cusp takes more than eight.
pub(super) const MAX_STEPS: u32 = 24;

/// Three quarters of a grid unit, in fine units. Rest points snap to the grid, so shorter steps
/// gain nothing.
const MIN_STEP: i32 = 12;

const NEWTON: Function = Function {
    name: "newton",
    doc: "The step that cancels `residual`, and an estimate of the smaller stretch in Q13.",
    inputs: &[("residual", 2), ("stretch", 3)],
    outputs: &[("stride", 2), ("min_stretch", 1)],
};

/// The Newton step −J⁻¹·residual in fine units, and J's smaller eigenvalue in Q13. J is in Q13, and
/// its inverse in Q10.
#[inline(always)]
fn newton<B: Backend>([x, z]: [Int<B>; 2], [xx, xz, zz]: [Int<B>; 3]) -> [Int<B>; 3] {
    x.0.function(
        &NEWTON,
        [x, z, xx, xz, zz],
        #[inline(always)]
        |[x, z, xx, xz, zz]| {
            // The smaller eigenvalue. The square root is by alpha-max-plus-beta-min, good to 3%.
            let (half_gap, shear) =
                (((xx - zz).abs() >> 1).named("half_gap"), xz.abs().named("shear"));
            let (long, short) =
                (half_gap.max(shear).named("longer"), half_gap.min(shear).named("shorter"));
            let min_stretch = (((xx + zz) >> 1) - long.max(long - (long >> 3) + (short >> 1)))
                .named("min_stretch");
            let damping = (STRETCH_ONE / 16 - min_stretch).max(0).named("damping");
            let (xx, zz) =
                ((xx + damping).min(32767).named("xx"), (zz + damping).min(32767).named("zz"));

            let [fraction, factor] = reciprocal((xx * zz - xz * xz).max(1 << 17));
            let mut inverse = [zz, xz, xx];
            unroll!(i < 3 => {
                let entry = (((inverse[i] * fraction) >> 12) * factor).round_shift(9);
                inverse[i] = entry.clamp(-32767, 32767).named("inverse");
            });
            let x = x.clamp(-LONGEST_STEP, LONGEST_STEP).named("x");
            let z = z.clamp(-LONGEST_STEP, LONGEST_STEP).named("z");
            [
                mul_shift(z, inverse[1], 10) - mul_shift(x, inverse[0], 10),
                mul_shift(x, inverse[1], 10) - mul_shift(z, inverse[2], 10),
                min_stretch,
            ]
        },
    )
}

const GEOMETRY: Sums<9> = Sums {
    name: "shape",
    words: [OffsetX, OffsetY, OffsetZ, Lift, SlopeX, SlopeZ, StrainXX, StrainXZ, StrainZZ],
};

pub(super) struct Solution<B: Backend> {
    /// From the world point to the rest point, in grid units.
    pub to_rest: [Int<B>; 2],
    /// Above the level, in fine units. Where a coast gives the waves' height, it is only their lift.
    pub height: Int<B>,
    /// 0 if the steps ran out.
    pub converged: Int<B>,
}

const SOLVE: Function = Function {
    name: "solve",
    doc: "Finds the rest point of the water that has moved to `world`, and its height.",
    inputs: &[("world", 2), ("cutoff", 1)],
    outputs: &[("to_rest", 2), ("height", 1), ("converged", 1)],
};

const SITE_SOLVE: Function = Function {
    name: "site_solve",
    doc: "As trochoid_solve, for waves that the bed attenuates.",
    inputs: &[("world", 2), ("place", 2), ("cutoff", 1)],
    ..SOLVE
};

#[inline(always)]
pub(super) fn solve_on_site<B: Backend, W: Waves<B>>(waves: W, world: At<B>) -> Solution<B> {
    if const { W::IS_SOLVED_AHEAD } {
        return Solution::given(world);
    }
    waves.out_of_line(
        #[inline(always)]
        move || search(waves, world.on_site()),
    )
}

#[inline(always)]
pub(super) fn solve<B: Backend, W: Waves<B>>(waves: W, world: At<B>) -> Solution<B> {
    if const { W::IS_SOLVED_AHEAD } {
        return Solution::given(world);
    }
    waves.out_of_line(
        #[inline(always)]
        move || search(waves, world.in_open_water()),
    )
}

impl<B: Backend> Solution<B> {
    #[inline(always)]
    fn given(world: At<B>) -> Self {
        let [converged, x, z, height] = world.solution.unwrap_or([world.x; SOLUTION]);
        Self { to_rest: [x, z], height, converged }
    }
}

#[inline(always)]
fn search<B: Backend>(waves: impl Waves<B>, world: At<B>) -> Solution<B> {
    let [x, z, height, converged] = world.function(
        if world.map_position.is_some() { &SITE_SOLVE } else { &SOLVE },
        #[inline(always)]
        |world| {
            let (search, start) = Search::start(waves, world);
            let [done, x, z, height, ..] = world.x.0.iterate(
                STATE_NAMES,
                MAX_STEPS,
                start,
                #[inline(always)]
                |state| search.step(waves, state),
            );
            [x, z, height, done]
        },
    );
    Solution { to_rest: [x, z], height, converged }
}

/// What a search carries from one step to the next. The first [`SOLUTION`] words are its result.
const STATE_NAMES: &[&str; STATE] =
    &["done", "to_rest_x", "to_rest_z", "height", "radius", "last_x", "last_z", "last_residual"];
pub(super) const STATE: usize = 8;
pub(super) const SOLUTION: usize = 4;

/// What stays the same through a search.
#[derive(Clone, Copy)]
pub(super) struct Search<B: Backend> {
    world: At<B>,
    tolerance: Int<B>,
    residual_floor: Int<B>,
    /// A mask of the waves' height, which is 0 where a coast gives that instead.
    kept: Option<Int<B>>,
}

impl<B: Backend> Search<B> {
    #[inline(always)]
    pub fn start(waves: impl Waves<B>, world: At<B>) -> (Self, [Int<B>; STATE]) {
        let zero = Int::constant(world.x.0, 0);
        let tolerance = waves.setting(Setting::Tolerance);
        let residual_floor = waves.setting(Setting::ResidualFloor);
        let mut kept = None;
        if world.map_position.is_some() && waves.has_coasts() {
            kept = Some((coast::covers(waves, world) - 1).named("kept"));
        }
        let state = [zero, zero, zero, zero, waves.setting(Setting::TrustRadius), zero, zero, zero];
        (Self { world, tolerance, residual_floor, kept }, state)
    }

    #[inline(always)]
    pub fn step(self, waves: impl Waves<B>, state: [Int<B>; STATE]) -> [Int<B>; STATE] {
        let Self { world, tolerance, residual_floor, kept } = self;
        let [_, to_rest_x, to_rest_z, _, radius, last_x, last_z, last_residual] = state;
        let (mut rest, mut bed_slope) = (world.moved([to_rest_x, to_rest_z]), None);
        if rest.map_position.is_some() {
            let shoaling = Shoaling::at(waves, rest);
            (rest, bed_slope) = (shoaling.at, Some(shoaling.bed_slope));
        }
        let [dx, dy, dz, lift, slope_x, slope_z, xx, xz, zz] = waves.sum(&GEOMETRY, rest);
        let residual_x = ((to_rest_x << FINE_PER_GRID_BITS) + dx).named("residual_x");
        let residual_z = ((to_rest_z << FINE_PER_GRID_BITS) + dz).named("residual_z");
        let residual = residual_x.abs().max(residual_z.abs()).named("residual");
        let [step_x, step_z, min_stretch] = newton([residual_x, residual_z], stretch([xx, xz, zz]));

        // Halve the trust radius if the last step overshot and did not halve the
        // residual.
        let (size_x, size_z) = (last_x.abs().named("size_x"), last_z.abs().named("size_z"));
        let last = size_x.if_less(size_z, last_z, last_x).named("last");
        let along = size_x.if_less(size_z, residual_z, residual_x).named("along");
        let overshoot = (last.clamp(-1, 1) * along).if_less(1, 0, residual).named("overshoot");
        let halved = (last.abs() >> 1).max(MIN_STEP);
        let radius = (last_residual >> 1).if_less(overshoot, halved, radius).named("new_radius");

        // The final step is extrapolated, not evaluated, so it must be short. The limit
        // shrinks with the stretch, as the problem becomes ill-conditioned.
        let stretch_factor = min_stretch.clamp(0, STRETCH_ONE).named("stretch_factor");
        let mut max_step = mul_shift(tolerance, stretch_factor, 13);
        let step_size = step_x.abs().max(step_z.abs()).named("step_size");
        if let Some(bed_slope) = bed_slope {
            // The Jacobian leaves out the change of attenuation with depth, so bound
            // that error too.
            let bed_error = mul_shift(step_size, bed_slope >> 3, 13).named("bed_error");
            let allowed = mul_shift(waves.setting(Setting::ShoalTolerance), stretch_factor, 13);
            max_step = allowed.if_less(bed_error, 0, max_step);
        }
        let short = max_step.max(MIN_STEP).if_less(step_size, 0, 1);
        let done = residual_floor.if_less(residual, short.named("is_short"), 1);
        let step_x = step_x.clamp(-radius, radius).named("step_x");
        let step_z = step_z.clamp(-radius, radius).named("step_z");
        let height_step = mul_shift(step_x, to_q13(slope_x).named("slope_x"), 13)
            + mul_shift(step_z, to_q13(slope_z).named("slope_z"), 13);
        let mut height = dy + height_step.named("height_step");
        if let Some(kept) = kept {
            height = height & kept;
        }
        [
            done,
            to_rest_x + step_x.round_shift(FINE_PER_GRID_BITS),
            to_rest_z + step_z.round_shift(FINE_PER_GRID_BITS),
            height + waves.lift(lift, rest),
            radius,
            step_x,
            step_z,
            residual,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::cpu::AcrossPoints;
    use crate::kernel::scalar::Scalar;
    use crate::kernel::site::SiteSetting;
    use crate::{Sea, SeaDesc, Spectrum};
    use core::cell::Cell;

    /// Counts the sums over waves, of which each step takes one.
    #[derive(Clone, Copy)]
    struct Counted<'a>(AcrossPoints<'a, Scalar>, &'a Cell<usize>);

    impl Waves<Scalar> for Counted<'_> {
        fn setting(self, setting: Setting) -> Int<Scalar> {
            self.0.setting(setting)
        }

        fn site(self, setting: SiteSetting) -> Int<Scalar> {
            self.0.site(setting)
        }

        fn texel(self, index: Int<Scalar>) -> [Int<Scalar>; 4] {
            self.0.texel(index)
        }

        fn shared<const I: usize, const O: usize>(
            self,
            part: impl crate::kernel::sum::Part<I, O>,
            inputs: [Int<Scalar>; I],
        ) -> [Int<Scalar>; O] {
            self.0.shared(part, inputs)
        }

        fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<Scalar>) -> [Int<Scalar>; N] {
            self.1.set(self.1.get() + 1);
            self.0.sum(sums, at)
        }
    }

    #[test]
    fn most_points_take_three_steps_or_fewer() {
        let sea = Sea::new(&SeaDesc::default().spectrum(Spectrum::jonswap(4.0, 9.0))).unwrap();
        let surface = sea.at(5.0).unwrap();
        let (source, mut points_by_steps) = (surface.source(), [0; 25]);
        for point in 0..1000 {
            let (steps, [x, z]) = (Cell::new(0), [70_001, 30_011].map(|d| Int(Scalar, point * d)));
            solve(Counted(AcrossPoints(Scalar, &source), &steps), At::new(x, z, None));
            points_by_steps[steps.get()] += 1;
        }
        assert!(points_by_steps[..=3].iter().sum::<i32>() > 900, "{points_by_steps:?}");
    }
}
