//! The kernel's queries on a site, for one basin. The surface continues under dry ground, so each
//! answer includes the bed's height.

use super::elevation::Elevation;
use super::map::Cell;
use super::{Shoaling, SiteSetting, ground, water};
use crate::kernel::arithmetic::{mul_q16, mul_shift};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::frame::{MAX_SLOPE, frame, to_q13};
use crate::kernel::query::{ALL, OFFSET, below_surface, move_to_world_point, with_current};
use crate::kernel::solve::solve_on_site;
use crate::kernel::sum::{At, Sums, Waves};
use crate::kernel::units::{FINE_PER_GRID_BITS, ONE};
use crate::kernel::value::Int;
use crate::table::{Setting, Word};

/// How many integers a whole sample is.
pub(crate) const SAMPLE_WORDS: usize = 16;

const AT_REST: &[(&str, usize)] = &[("rest", 2), ("place", 2), ("cutoff", 1)];
const AT_WORLD: &[(&str, usize)] = &[("world", 2), ("place", 2), ("cutoff", 1)];

pub(crate) const SAMPLE_FIELDS: &[(&str, usize)] = &[
    ("offset", 3),
    ("normal", 3),
    ("velocity", 3),
    ("crest", 1),
    ("folded", 1),
    ("residual", 1),
    ("bed", 1),
    ("level", 1),
    ("current", 2),
];

/// The world point of the water at `rest`, given its horizontal offset in fine units.
#[inline(always)]
pub(crate) fn displaced<B: Backend>(rest: At<B>, x: Int<B>, z: Int<B>) -> At<B> {
    let (x, z) = (x.round_shift(FINE_PER_GRID_BITS), z.round_shift(FINE_PER_GRID_BITS));
    rest.moved([x.named("moved_x"), z.named("moved_z")])
}

const DISPLACEMENT: Function = Function {
    name: "site_displacement",
    doc: "Where the water that rests at `rest` has moved to.",
    inputs: AT_REST,
    outputs: &[("offset", 3)],
};

#[inline(always)]
pub(crate) fn displacement<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; 3] {
    rest.function(
        &DISPLACEMENT,
        #[inline(always)]
        |rest| {
            let [x, y, z, lift] = waves.sum(&OFFSET, Shoaling::at(waves, rest).at);
            [x, y + lift + Elevation::at(waves, displaced(rest, x, z)).height.value, z]
        },
    )
}

const HEIGHT: Function = Function {
    name: "site_height",
    doc: "The heights of the surface and the bed at `world`. It is wet where the surface is higher.",
    inputs: AT_WORLD,
    outputs: &[("height", 1), ("bed", 1)],
};

#[inline(always)]
pub(crate) fn height<B: Backend>(waves: impl Waves<B>, world: At<B>) -> [Int<B>; 2] {
    world.function(
        &HEIGHT,
        #[inline(always)]
        |world| {
            let elevation = Elevation::at(waves, world);
            [solve_on_site(waves, world).height + elevation.height.value, elevation.bed]
        },
    )
}

const ALL_ON_SITE: Sums<18> = {
    let mut words = [Word::ShoalX; 18];
    words.split_at_mut(15).0.copy_from_slice(&ALL.words);
    (words[16], words[17]) = (Word::ShoalY, Word::ShoalZ);
    Sums { name: "all", words }
};

const MOTION: Function = Function {
    name: "site_motion",
    doc: "The motion of the waves alone at `rest`. `stretch` is the horizontal Jacobian in Q13, by rows.",
    inputs: AT_REST,
    outputs: &[("offset", 3), ("slope", 2), ("stretch", 4), ("velocity", 3)],
};

#[inline(always)]
fn motion<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; 12] {
    waves.out_of_line(
        #[inline(always)]
        move || {
            rest.on_site().function(
                &MOTION,
                #[inline(always)]
                |rest| {
                    let Shoaling { at, unattenuated_gradient: [gradient_x, gradient_z], stream_jacobian, .. } = Shoaling::at(waves, rest);
                    let [x, y, z, lift, along, across, xx, xz, zz, vx, vy, vz, gx, gy, gz, sx, sy, sz] =
                        waves.sum(&ALL_ON_SITE, at);
                    let along = along.clamp(-MAX_SLOPE, MAX_SLOPE).named("along");
                    let across = across.clamp(-MAX_SLOPE, MAX_SLOPE).named("across");
                    let mut growth = [sx, sy, sz];
                    unroll!(i < 3 => { growth[i] = growth[i].clamp(-16 * ONE, 16 * ONE).named("growth"); });
                    let [sx, sy, sz] = growth;
                    [
                        x,
                        y + lift,
                        z,
                        mul_q16(along, stream_jacobian[0]) + mul_q16(across, stream_jacobian[2]) + mul_q16(sy, gradient_x),
                        mul_q16(along, stream_jacobian[1]) + mul_q16(across, stream_jacobian[3]) + mul_q16(sy, gradient_z),
                        to_q13(xx + ONE + mul_q16(sx, gradient_x)),
                        to_q13(xz + mul_q16(sx, gradient_z)),
                        to_q13(xz + mul_q16(sz, gradient_x)),
                        to_q13(zz + ONE + mul_q16(sz, gradient_z)),
                        vx + gx,
                        vy + gy + waves.setting(Setting::LiftRate),
                        vz + gz,
                    ]
                },
            )
        },
    )
}

/// Combines the waves' motion with the elevation into a sample.
#[inline(always)]
fn full_sample<B: Backend>(
    waves: impl Waves<B>,
    motion: [Int<B>; 12],
    elevation: Elevation<B>,
    margin: Int<B>,
) -> [Int<B>; SAMPLE_WORDS] {
    let [x, y, z, slope_x, slope_z, xx, xz, zx, zz, vx, vy, vz] = motion;
    let Elevation { height, current, level, bed, breaking, .. } = elevation;
    let slope = [
        slope_x + mul_shift(height.x, xx, 13) + mul_shift(height.z, zx, 13),
        slope_z + mul_shift(height.x, xz, 13) + mul_shift(height.z, zz, 13),
    ];
    let [nx, ny, nz, crest, folded] = frame(slope, [xx, xz, zx, zz], margin);
    let ([vx, vz], current) = (with_current(waves, [vx, vz]), with_current(waves, current));
    let [vx, vy, vz] = elevation.total_velocity([vx, vy, vz]);
    let (y, crest, zero) = (y + height.value, crest.max(breaking), Int::constant(x.0, 0));
    [x, y, z, nx, ny, nz, vx, vy, vz, crest, folded, zero, bed, level, current[0], current[1]]
}

const SAMPLE_REST: Function = Function {
    name: "site_sample_rest",
    doc: "The full sample of the water that rests at `rest`. It is wet where `offset.y` is above `bed`.",
    inputs: AT_REST,
    outputs: SAMPLE_FIELDS,
};

#[inline(always)]
pub(crate) fn sample_rest<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; SAMPLE_WORDS] {
    rest.function(
        &SAMPLE_REST,
        #[inline(always)]
        |rest| {
            let motion = motion(waves, rest);
            let elevation = Elevation::out_of_line(waves, displaced(rest, motion[0], motion[2]));
            full_sample(waves, motion, elevation, Int::constant(rest.x.0, 0))
        },
    )
}

const SAMPLE: Function = Function {
    name: "site_sample",
    doc: "The full sample at the point `world`. It is wet where `offset.y` is above `bed`.",
    inputs: AT_WORLD,
    outputs: SAMPLE_FIELDS,
};

#[inline(always)]
pub(crate) fn sample<B: Backend>(waves: impl Waves<B>, world: At<B>) -> [Int<B>; SAMPLE_WORDS] {
    world.function(
        &SAMPLE,
        #[inline(always)]
        |world| {
            let (mut solution, elevation) =
                (solve_on_site(waves, world), Elevation::out_of_line(waves, world));
            let motion = motion(waves, world.moved(solution.to_rest));
            let mut words =
                full_sample(waves, motion, elevation, waves.setting(Setting::FoldMargin));
            solution.height = solution.height + elevation.height.value;
            move_to_world_point(&mut words, &solution);
            words
        },
    )
}

/// As in open water, followed by the bed's height. The elevation is a long wave, so its pressure
/// and flow do not decay with depth.
#[inline(always)]
pub(crate) fn water<B: Backend>(
    waves: impl Waves<B>,
    world: At<B>,
    y: Int<B>,
    bed: bool,
) -> [Int<B>; 6] {
    let (solution, elevation) = (solve_on_site(waves, world), Elevation::out_of_line(waves, world));
    let rest = Shoaling::at(waves, world.moved(solution.to_rest)).at;
    let [height, head, vx, vy, vz] =
        below_surface(waves, rest, solution.height + elevation.height.value, y, bed);
    let [vx, vy, vz] = elevation.total_velocity([vx, vy, vz]);
    [height, head + elevation.height.value, vx, vy, vz, elevation.bed]
}

const PLACE: Function = Function {
    name: "site_place",
    doc: "The static properties of `place`. `bed` has its gradient. `stream` is in grid units, and is for rivers alone; `lag` is in turns of 2^20.",
    inputs: &[("place", 2)],
    outputs: &[
        ("bed", 3),
        ("level", 1),
        ("shore", 1),
        ("current", 2),
        ("stream", 2),
        ("lag", 1),
        ("surf", 1),
    ],
};

#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "a site needs alloc"))]
#[inline(always)]
pub(crate) fn place<B: Backend>(waves: impl Waves<B>, map_position: [Int<B>; 2]) -> [Int<B>; 11] {
    map_position[0].0.function(
        &PLACE,
        map_position,
        #[inline(always)]
        |map_position| {
            let (cell, zero) = (Cell::at(waves, map_position), Int::constant(map_position[0].0, 0));
            let (corners, is_river) = (cell.ground(waves), waves.site(SiteSetting::IsRiver));
            let (bed, (level, current)) = (cell.bed(waves, corners), cell.level_and_current(waves));
            let cells =
                cell.read(corners.unpack_channel(ground::SHORE, |word| (word >> 12) << 10)).value;
            let shore = mul_q16(cells, waves.site(SiteSetting::Cell))
                + (cell.edge_drop.value.min(1 << 27) << 2);
            let lag = cell.read(corners.channel(ground::LAG)).value;
            let [across] = zero.0.when(&["across"], is_river & 1, [zero], || {
                [cell.read(cell.water(waves).channel(water::ACROSS)).value]
            });
            let (along, surf) = ((lag & is_river).named("along"), cell.envelope(corners).value);
            let [x, z] = current;
            [bed.value, bed.x, bed.z, level.value, shore, x, z, along, across, lag - along, surf]
        },
    )
}
