//! The kernel's queries in open water. Lengths are in fine units, as offsets from the rest point
//! and from the level.

use super::backend::{Backend, Function};
use super::frame::{frame, stretch};
use super::solve::{Solution, solve};
use super::sum::{At, Sums, Waves};
use super::value::Int;
use crate::kernel::units::FINE_PER_GRID_BITS;
use crate::table::{Setting, Word::*};

/// How many integers a whole sample of open water is.
pub(crate) const SAMPLE_WORDS: usize = 12;

pub(crate) const SAMPLE_FIELDS: &[(&str, usize)] =
    &[("offset", 3), ("normal", 3), ("velocity", 3), ("crest", 1), ("folded", 1), ("residual", 1)];

pub(super) const OFFSET: Sums<4> =
    Sums { name: "offset", words: [OffsetX, OffsetY, OffsetZ, Lift] };

const DISPLACEMENT: Function = Function {
    name: "displacement",
    doc: "Where the water that rests at `rest` has moved to.",
    inputs: &[("rest", 2), ("cutoff", 1)],
    outputs: &[("offset", 3)],
};

#[inline(always)]
pub(crate) fn displacement<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; 3] {
    rest.function(
        &DISPLACEMENT,
        #[inline(always)]
        |rest| {
            let [x, y, z, lift] = waves.sum(&OFFSET, rest);
            [x, y + waves.lift(lift, rest), z]
        },
    )
}

const HEIGHT: Function = Function {
    name: "height",
    doc: "The surface's height above the level at the point `world`.",
    inputs: &[("world", 2), ("cutoff", 1)],
    outputs: &[("height", 1)],
};

#[inline(always)]
pub(crate) fn height<B: Backend>(waves: impl Waves<B>, world: At<B>) -> [Int<B>; 1] {
    world.function(
        &HEIGHT,
        #[inline(always)]
        |world| [solve(waves, world).height],
    )
}

pub(super) const ALL: Sums<15> = Sums {
    name: "all",
    words: [
        OffsetX, OffsetY, OffsetZ, Lift, SlopeX, SlopeZ, StrainXX, StrainXZ, StrainZZ, VelocityX,
        VelocityY, VelocityZ, GrowthX, GrowthY, GrowthZ,
    ],
};

/// Adds the uniform current to a velocity along X and Z.
#[inline(always)]
pub(super) fn with_current<B: Backend>(waves: impl Waves<B>, [x, z]: [Int<B>; 2]) -> [Int<B>; 2] {
    [x + waves.setting(Setting::CurrentX), z + waves.setting(Setting::CurrentZ)]
}

/// Offset, normal, velocity, crest factor and fold at a rest point. The residual is left at 0.
#[inline(always)]
fn full_sample<B: Backend>(
    waves: impl Waves<B>,
    rest: At<B>,
    margin: Int<B>,
) -> [Int<B>; SAMPLE_WORDS] {
    waves.out_of_line(
        #[inline(always)]
        move || {
            let rest = rest.in_open_water();
            let [x, y, z, lift, slope_x, slope_z, xx, xz, zz, vx, vy, vz, gx, gy, gz] =
                waves.sum(&ALL, rest);
            let [xx, xz, zz] = stretch([xx, xz, zz]);
            let [nx, ny, nz, crest, folded] = frame([slope_x, slope_z], [xx, xz, xz, zz], margin);
            let (y, vy) = (y + waves.lift(lift, rest), vy + gy + waves.setting(Setting::LiftRate));
            let [vx, vz] = with_current(waves, [vx + gx, vz + gz]);
            let (vx, vy, vz) = (vx.named("vx"), vy.named("vy"), vz.named("vz"));
            [x, y, z, nx, ny, nz, vx, vy, vz, crest, folded, Int::constant(x.0, 0)]
        },
    )
}

const SAMPLE_REST: Function = Function {
    name: "sample_rest",
    doc: "The full sample of the water that rests at `rest`.",
    inputs: &[("rest", 2), ("cutoff", 1)],
    outputs: SAMPLE_FIELDS,
};

#[inline(always)]
pub(crate) fn sample_rest<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; SAMPLE_WORDS] {
    rest.function(
        &SAMPLE_REST,
        #[inline(always)]
        |rest| full_sample(waves, rest, Int::constant(rest.x.0, 0)),
    )
}

const SAMPLE: Function = Function {
    name: "sample",
    doc: "The full sample at the point `world`. `offset.xz` is its water's displacement.",
    inputs: &[("world", 2), ("cutoff", 1)],
    outputs: SAMPLE_FIELDS,
};

#[inline(always)]
pub(crate) fn sample<B: Backend>(waves: impl Waves<B>, world: At<B>) -> [Int<B>; SAMPLE_WORDS] {
    world.function(
        &SAMPLE,
        #[inline(always)]
        |world| {
            let solution = solve(waves, world);
            let margin = waves.setting(Setting::FoldMargin);
            let mut words = full_sample(waves, world.moved(solution.to_rest), margin);
            move_to_world_point(&mut words, &solution);
            words
        },
    )
}

/// Turns the sample at a solution's rest point into the sample at its world point.
#[inline(always)]
pub(super) fn move_to_world_point<B: Backend, const N: usize>(
    words: &mut [Int<B>; N],
    solution: &Solution<B>,
) {
    let x = (-(solution.to_rest[0] << FINE_PER_GRID_BITS)).named("x");
    let z = (-(solution.to_rest[1] << FINE_PER_GRID_BITS)).named("z");
    words[10] = words[10].max(1 - solution.converged);
    words[11] = (words[0] - x).abs().max((words[2] - z).abs());
    [words[0], words[1], words[2]] = [x, solution.height, z];
}

const DIRECT: Sums<8> =
    Sums { name: "direct", words: [Head, FlowX, FlowY, FlowZ, Lift, GrowthX, GrowthY, GrowthZ] };
const MIRRORED: Sums<4> = Sums { name: "mirrored", words: [Head, FlowX, FlowY, FlowZ] };

/// At the height `y` under the point `world`: the surface's height, the waves' pressure head, and
/// the water's velocity.
#[inline(always)]
pub(crate) fn water<B: Backend>(
    waves: impl Waves<B>,
    world: At<B>,
    y: Int<B>,
    bed: bool,
) -> [Int<B>; 5] {
    let Solution { to_rest, height, .. } = solve(waves, world);
    let [head, vx, vy, vz, lift] = below_surface(waves, world.moved(to_rest), [height, y], bed);
    let [vx, vz] = with_current(waves, [vx, vz]);
    let head = head + lift + waves.setting(Setting::Tide);
    [height, head, vx, vy + waves.setting(Setting::LiftRate), vz]
}

/// Half the distance from the surface's `height` down to `y`, in grid units.
#[inline(always)]
pub(super) fn half_depth<B: Backend>([height, y]: [Int<B>; 2]) -> Int<B> {
    ((height >> 1) - (y >> 1)).round_shift(FINE_PER_GRID_BITS)
}

/// The waves' pressure head, velocity and lift under a rest point, given the surface's height and `y`.
///
/// Depth is measured from the moving surface, so that the pressure on it is zero. Over a `bed`,
/// the cosh and sinh of linear theory are a decaying wave plus or minus its mirror image.
#[inline(always)]
pub(super) fn below_surface<B: Backend>(
    waves: impl Waves<B>,
    rest: At<B>,
    heights: [Int<B>; 2],
    bed: bool,
) -> [Int<B>; 5] {
    let bed_depth = waves.setting(Setting::Depth);
    let half_depth = half_depth(heights).clamp(0, bed_depth >> 1);
    let rest = At { half_depth: Some(half_depth), ..rest };

    let [mut head, mut vx, mut vy, mut vz, lift, gx, gy, gz] = waves.sum(&DIRECT, rest);
    if bed {
        let image = waves.sum(&MIRRORED, At { half_depth: Some(bed_depth - half_depth), ..rest });
        [head, vx, vy, vz] = [head + image[0], vx + image[1], vy - image[2], vz + image[3]];
    }
    [head, vx + gx, vy + gy, vz + gz, lift]
}
