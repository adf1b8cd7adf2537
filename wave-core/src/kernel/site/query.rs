//! The questions that the kernel answers on a site, for one basin. The surface carries on under
//! dry ground, and each answer says where the bed is.

use super::map::Cell;
use super::rise::Rise;
use super::{Shoal, SiteSetting, ground, water};
use crate::kernel::arithmetic::{scale, times};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::frame::{STEEPEST, frame, narrow};
use crate::kernel::query::{ALL, OFFSET, below, settle};
use crate::kernel::solve::solve_on_site;
use crate::kernel::sum::{At, Sums, Waves};
use crate::kernel::units::{FINE_PER_GRID_BITS, ONE};
use crate::kernel::value::Int;
use crate::table::{Setting, Word};

/// How many integers a whole sample is.
pub(crate) const SAMPLE_WORDS: usize = 16;

const AT_REST: &[(&str, usize)] = &[("rest", 2), ("place", 2), ("cutoff", 1)];
const AT_WORLD: &[(&str, usize)] = &[("world", 2), ("place", 2), ("cutoff", 1)];

const SAMPLE_FIELDS: &[(&str, usize)] = &[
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

/// Where water that has moved by this offset is.
#[inline(always)]
fn carried<B: Backend>(rest: At<B>, x: Int<B>, z: Int<B>) -> At<B> {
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
            let [x, y, z, lift] = waves.sum(&OFFSET, Shoal::under(waves, rest).at);
            [x, y + lift + Rise::at(waves, carried(rest, x, z)).height.value, z]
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
            let rise = Rise::at(waves, world);
            [solve_on_site(waves, world).height + rise.height.value, rise.bed]
        },
    )
}

const SHOALING: Sums<18> = {
    let mut words = [Word::ShoalX; 18];
    words.split_at_mut(15).0.copy_from_slice(&ALL.words);
    (words[16], words[17]) = (Word::ShoalY, Word::ShoalZ);
    Sums { name: "all", words }
};

const MOTION: Function = Function {
    name: "site_motion",
    doc: "What the waves alone do at `rest`. `stretch` is the horizontal Jacobian in Q13, by rows.",
    inputs: AT_REST,
    outputs: &[("offset", 3), ("slope", 2), ("stretch", 4), ("velocity", 3)],
};

#[inline(always)]
fn motion<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; 12] {
    waves.apart(
        #[inline(always)]
        move || {
            rest.on_site().function(
                &MOTION,
                #[inline(always)]
                |rest| {
                    let Shoal { at, widening: [wider_x, wider_z], bend, .. } = Shoal::under(waves, rest);
                    let [x, y, z, lift, along, across, xx, xz, zz, vx, vy, vz, gx, gy, gz, sx, sy, sz] =
                        waves.sum(&SHOALING, at);
                    let along = along.clamp(-STEEPEST, STEEPEST).named("along");
                    let across = across.clamp(-STEEPEST, STEEPEST).named("across");
                    let mut growth = [sx, sy, sz];
                    unroll!(i < 3 => { growth[i] = growth[i].clamp(-16 * ONE, 16 * ONE).named("growth"); });
                    let [sx, sy, sz] = growth;
                    [
                        x,
                        y + lift,
                        z,
                        times(along, bend[0]) + times(across, bend[2]) + times(sy, wider_x),
                        times(along, bend[1]) + times(across, bend[3]) + times(sy, wider_z),
                        narrow(xx + ONE + times(sx, wider_x)),
                        narrow(xz + times(sx, wider_z)),
                        narrow(xz + times(sz, wider_x)),
                        narrow(zz + ONE + times(sz, wider_z)),
                        vx + gx,
                        vy + gy + waves.setting(Setting::LiftRate),
                        vz + gz,
                    ]
                },
            )
        },
    )
}

/// The sample that the waves' motion and the rise make together.
#[inline(always)]
fn describe<B: Backend>(
    motion: [Int<B>; 12],
    rise: Rise<B>,
    margin: Int<B>,
) -> [Int<B>; SAMPLE_WORDS] {
    let [x, y, z, slope_x, slope_z, xx, xz, zx, zz, vx, vy, vz] = motion;
    let Rise { height, current, level, bed, breaking, .. } = rise;
    let slope = [
        slope_x + scale(height.x, xx, 13) + scale(height.z, zx, 13),
        slope_z + scale(height.x, xz, 13) + scale(height.z, zz, 13),
    ];
    let [nx, ny, nz, crest, folded] = frame(slope, [xx, xz, zx, zz], margin);
    let [vx, vy, vz] = rise.carry([vx, vy, vz]);
    let (y, crest, zero) = (y + height.value, crest.max(breaking), Int::constant(x.0, 0));
    [x, y, z, nx, ny, nz, vx, vy, vz, crest, folded, zero, bed, level, current[0], current[1]]
}

const SAMPLE_REST: Function = Function {
    name: "site_sample_rest",
    doc: "All about the water that rests at `rest`. It is wet where `offset.y` is above `bed`.",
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
            let rise = Rise::whole(waves, carried(rest, motion[0], motion[2]));
            describe(motion, rise, Int::constant(rest.x.0, 0))
        },
    )
}

const SAMPLE: Function = Function {
    name: "site_sample",
    doc: "All about the surface at the point `world`. It is wet where `offset.y` is above `bed`.",
    inputs: AT_WORLD,
    outputs: SAMPLE_FIELDS,
};

#[inline(always)]
pub(crate) fn sample<B: Backend>(waves: impl Waves<B>, world: At<B>) -> [Int<B>; SAMPLE_WORDS] {
    world.function(
        &SAMPLE,
        #[inline(always)]
        |world| {
            let (mut solution, rise) = (solve_on_site(waves, world), Rise::whole(waves, world));
            let motion = motion(waves, world.moved(solution.back));
            let mut words = describe(motion, rise, waves.setting(Setting::FoldMargin));
            solution.height = solution.height + rise.height.value;
            settle(&mut words, &solution);
            words
        },
    )
}

/// As in open water, and then the bed's height. The rise is long beside the depth, so its pressure
/// and flow reach the bed undimmed.
#[inline(always)]
pub(crate) fn water<B: Backend>(
    waves: impl Waves<B>,
    world: At<B>,
    y: Int<B>,
    bed: bool,
) -> [Int<B>; 6] {
    let (solution, rise) = (solve_on_site(waves, world), Rise::whole(waves, world));
    let rest = Shoal::under(waves, world.moved(solution.back)).at;
    let [height, head, vx, vy, vz] =
        below(waves, rest, solution.height + rise.height.value, y, bed);
    let [vx, vy, vz] = rise.carry([vx, vy, vz]);
    [height, head + rise.height.value, vx, vy, vz, rise.bed]
}

const PLACE: Function = Function {
    name: "site_place",
    doc: "What does not move at `place`. `bed` has its gradient. `stream` is in grid units, and is for rivers alone; `lag` is in turns of 2^20.",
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
pub(crate) fn place<B: Backend>(waves: impl Waves<B>, place: [Int<B>; 2]) -> [Int<B>; 11] {
    place[0].0.function(
        &PLACE,
        place,
        #[inline(always)]
        |place| {
            let (cell, zero) = (Cell::at(waves, place), Int::constant(place[0].0, 0));
            let (corners, is_river) = (cell.ground(waves), waves.site(SiteSetting::IsRiver));
            let (bed, (level, current)) = (cell.bed(waves, corners), cell.stream(waves));
            let cells = cell.read(corners.channel(ground::SHORE, |word| (word >> 12) << 10)).value;
            let shore =
                times(cells, waves.site(SiteSetting::Cell)) + (cell.sunk.value.min(1 << 27) << 2);
            let lag = cell.read(corners.whole(ground::LAG)).value;
            let [across] = zero.0.when(&["across"], is_river & 1, [zero], || {
                [cell.read(cell.water(waves).whole(water::ACROSS)).value]
            });
            let (along, surf) = ((lag & is_river).named("along"), cell.envelope(corners).value);
            let [x, z] = current;
            [bed.value, bed.x, bed.z, level.value, shore, x, z, along, across, lag - along, surf]
        },
    )
}
