//! The kernel's queries on a site, for one basin. The surface continues under dry ground, so each
//! answer includes the bed's height.

use super::coast::{self, BREAKER_WORDS, Coast};
use super::elevation::Elevation;
use super::map::Cell;
use super::{Shoaling, SiteSetting, ground, water};
use crate::kernel::arithmetic::{mul_q16, mul_shift, quotient};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::frame::{MAX_SLOPE, frame, to_q13};
use crate::kernel::query::{
    ALL, OFFSET, below_surface, half_depth, move_to_world_point, with_current,
};
use crate::kernel::solve::{Solution, solve_on_site};
use crate::kernel::sum::{At, Sums, Waves};
use crate::kernel::units::{FINE_PER_GRID_BITS, ONE, STRETCH_ONE};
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
            let [x, mut y, z, lift] = waves.sum(&OFFSET, Shoaling::point(waves, rest));
            if waves.has_coasts() {
                y = coast::height(waves, rest, coast::covers(waves, rest), y);
            }
            [x, y + lift + Elevation::heights(waves, displaced(rest, x, z))[0], z]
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
            let ([elevation, bed], solution) =
                (Elevation::heights(waves, world), solve_on_site(waves, world));
            [wave_height(waves, world, &solution) + elevation, bed]
        },
    )
}

/// The height of the waves at a world point, given its solution.
#[inline(always)]
fn wave_height<B: Backend>(waves: impl Waves<B>, world: At<B>, solution: &Solution<B>) -> Int<B> {
    if !waves.has_coasts() {
        return solution.height;
    }
    let (rest, zero) = (world.moved(solution.to_rest), Int::constant(world.x.0, 0));
    solution.height + coast::height(waves, rest, coast::covers(waves, world), zero)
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
    outputs: &[
        ("offset", 3),
        ("slope", 2),
        ("stretch", 4),
        ("velocity", 3),
        ("lift", 1),
        ("unattenuated", 1),
    ],
};

#[inline(always)]
fn motion<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; 14] {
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
                        y,
                        z,
                        mul_q16(along, stream_jacobian[0]) + mul_q16(across, stream_jacobian[2]) + mul_q16(sy, gradient_x),
                        mul_q16(along, stream_jacobian[1]) + mul_q16(across, stream_jacobian[3]) + mul_q16(sy, gradient_z),
                        to_q13(xx + ONE + mul_q16(sx, gradient_x)),
                        to_q13(xz + mul_q16(sx, gradient_z)),
                        to_q13(xz + mul_q16(sz, gradient_x)),
                        to_q13(zz + ONE + mul_q16(sz, gradient_z)),
                        vx + gx,
                        vy + gy,
                        vz + gz,
                        lift,
                        at.unattenuated.unwrap_or(lift),
                    ]
                },
            )
        },
    )
}

/// The velocity under a coast's waves, given how fast the flow crosses the rest points. Its vertical
/// part keeps the water on the surface.
#[inline(always)]
fn coast_velocity<B: Backend>(coast: Coast<B>, [x, z]: [Int<B>; 2]) -> [Int<B>; 3] {
    let climb = mul_q16(x, coast.slope[0]) + mul_q16(z, coast.slope[1]);
    [coast.flow[0], coast.rate + climb, coast.flow[1]]
}

/// The flow relative to the sideways motion.
#[inline(always)]
fn slip<B: Backend>(coast: Coast<B>, [x, z]: [Int<B>; 2]) -> [Int<B>; 2] {
    let limit = 32 * ONE;
    [
        (coast.flow[0] - x).clamp(-limit, limit).named("slip_x"),
        (coast.flow[1] - z).clamp(-limit, limit).named("slip_z"),
    ]
}

/// All that the waves do at a rest point.
#[derive(Clone, Copy)]
struct Moved<B: Backend> {
    /// The outputs of [`MOTION`], with the coast's height, slope and velocity where there is one.
    words: [Int<B>; 14],
    /// What the coast adds to the solver's height, and to the crest factor.
    height: Int<B>,
    squeeze: Int<B>,
    breaker: [Int<B>; BREAKER_WORDS],
}

impl<B: Backend> Moved<B> {
    /// `query` is the point that was asked for.
    #[inline(always)]
    fn at(waves: impl Waves<B>, rest: At<B>, query: At<B>) -> Self {
        let (mut words, zero) = (motion(waves, rest), Int::constant(rest.x.0, 0));
        if !waves.has_coasts() {
            return Self { words, height: zero, squeeze: zero, breaker: [zero; BREAKER_WORDS] };
        }
        let on_coast = coast::covers(waves, query);
        let coast = Coast::at(waves, rest, on_coast);
        let [.., xx, xz, zx, zz, vx, _, vz, _, _] = words;
        // The Jacobian's inverse is 2 − itself, to first order.
        let [x, z] = slip(coast, [vx, vz]);
        let across = [
            (x << 1) - mul_shift(x, xx, 13) - mul_shift(z, xz, 13),
            (z << 1) - mul_shift(x, zx, 13) - mul_shift(z, zz, 13),
        ];
        let [vx, vy, vz] = coast_velocity(coast, across);
        let replaced = [
            (1, coast.height),
            (3, coast.slope[0]),
            (4, coast.slope[1]),
            (9, vx),
            (10, vy),
            (11, vz),
        ];
        unroll!(i < 6 => {
            let (index, word) = replaced[i];
            words[index] = on_coast.if_less(1, words[index], word).named("moved");
        });
        let squeeze = (coast.squeeze - ((2 * STRETCH_ONE - xx - zz) << 3)) & -on_coast;
        Self { words, height: coast.height, squeeze, breaker: coast.breaker }
    }

    /// Combines it with the elevation into a sample.
    #[inline(always)]
    fn sample(
        self,
        waves: impl Waves<B>,
        elevation: Elevation<B>,
        margin: Int<B>,
    ) -> [Int<B>; SAMPLE_WORDS] {
        let [x, y, z, slope_x, slope_z, xx, xz, zx, zz, vx, vy, vz, lift, _] = self.words;
        let Elevation { height, current, level, bed, breaking, noise_crest, .. } = elevation;
        let slope = [
            slope_x + mul_shift(height.x, xx, 13) + mul_shift(height.z, zx, 13),
            slope_z + mul_shift(height.x, xz, 13) + mul_shift(height.z, zz, 13),
        ];
        let [nx, ny, nz, mut crest, folded] = frame(slope, [xx, xz, zx, zz], margin);
        if waves.has_coasts() {
            let squeezed = ONE - ((xx * zz - xz * zx) >> 10) + self.squeeze;
            crest = squeezed.clamp(0, ONE).max(self.breaker[0]);
        }
        let ([vx, vz], current) = (with_current(waves, [vx, vz]), with_current(waves, current));
        let [vx, vy, vz] =
            elevation.total_velocity([vx, vy + waves.setting(Setting::LiftRate), vz]);
        let (y, crest) = (y + lift + height.value, crest.max(breaking).max(noise_crest));
        let zero = Int::constant(x.0, 0);
        [x, y, z, nx, ny, nz, vx, vy, vz, crest, folded, zero, bed, level, current[0], current[1]]
    }
}

const SAMPLE_REST: Function = Function {
    name: "site_sample_rest",
    doc: "The full sample of the water that rests at `rest`. It is wet where `offset.y` is above `bed`.",
    inputs: AT_REST,
    outputs: SAMPLE_FIELDS,
};

#[inline(always)]
fn moved_and_sample<B: Backend>(
    waves: impl Waves<B>,
    rest: At<B>,
) -> (Moved<B>, [Int<B>; SAMPLE_WORDS]) {
    let moved = Moved::at(waves, rest, rest);
    let elevation = Elevation::at(waves, displaced(rest, moved.words[0], moved.words[2]));
    (moved, moved.sample(waves, elevation, Int::constant(rest.x.0, 0)))
}

#[inline(always)]
pub(crate) fn sample_rest<B: Backend>(waves: impl Waves<B>, rest: At<B>) -> [Int<B>; SAMPLE_WORDS] {
    rest.function(
        &SAMPLE_REST,
        #[inline(always)]
        |rest| moved_and_sample(waves, rest).1,
    )
}

#[cfg(feature = "alloc")]
const SURF_REST: Function = Function {
    name: "site_surf_rest",
    doc: "All that drawing a coast needs at `rest`: most of trochoid_site_sample_rest, the fields of\ntrochoid_site_breaker, and the longest wavelength that keeps its sideways motion.",
    inputs: AT_REST,
    outputs: &[
        ("offset", 3),
        ("normal", 3),
        ("velocity", 3),
        ("crest", 1),
        ("level", 1),
        ("unattenuated", 1),
        ("intensity", 1),
        ("broken", 1),
        ("wave_height", 1),
        ("amplitude", 2),
        ("heading", 2),
        ("excursion", 2),
    ],
};

/// It is only printed.
#[cfg(feature = "alloc")]
pub(crate) fn surf_rest<B: Backend>(
    waves: impl Waves<B>,
    rest: At<B>,
) -> [Int<B>; 12 + BREAKER_WORDS] {
    rest.function(&SURF_REST, |rest| {
        let (moved, sample) = moved_and_sample(waves, rest);
        let words = [&sample[..10], &[sample[13], moved.words[13]], &moved.breaker].concat();
        core::array::from_fn(|index| words[index])
    })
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
                (solve_on_site(waves, world), Elevation::at(waves, world));
            let moved = Moved::at(waves, world.moved(solution.to_rest), world);
            let mut words = moved.sample(waves, elevation, waves.setting(Setting::FoldMargin));
            solution.height = solution.height + moved.height + elevation.height.value;
            move_to_world_point(&mut words, &solution);
            words
        },
    )
}

const BREAKER: Function = Function {
    name: "site_breaker",
    doc: "How the waves break at `world`. `amplitude` has their phase as its angle, and nears a length of 1\nat the shore. `heading` points where they go, and `excursion` is how far they have carried the water.",
    inputs: AT_WORLD,
    outputs: &[
        ("intensity", 1),
        ("broken", 1),
        ("wave_height", 1),
        ("amplitude", 2),
        ("heading", 2),
        ("excursion", 2),
    ],
};

#[inline(always)]
pub(crate) fn breaker<B: Backend>(waves: impl Waves<B>, world: At<B>) -> [Int<B>; BREAKER_WORDS] {
    world.function(
        &BREAKER,
        #[inline(always)]
        |world| {
            let (solution, elevation) = (solve_on_site(waves, world), Elevation::at(waves, world));
            let (mut words, mut height) =
                ([Int::constant(world.x.0, 0); BREAKER_WORDS], solution.height);
            if waves.has_coasts() {
                let coast =
                    Coast::at(waves, world.moved(solution.to_rest), coast::covers(waves, world));
                (words, height) = (coast.breaker, height + coast.height);
            }
            words[0] = words[0].max(elevation.breaking);
            let is_wet =
                elevation.bed.if_less(height + elevation.height.value, -1, 0).named("is_wet");
            unroll!(i < BREAKER_WORDS => { words[i] = words[i] & is_wet; });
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
    let (solution, elevation) = (solve_on_site(waves, world), Elevation::at(waves, world));
    let (rest, on_coast) = (world.moved(solution.to_rest), coast::covers(waves, world));
    let height = wave_height(waves, world, &solution) + elevation.height.value;
    let [head, vx, vy, vz, lift] =
        below_surface(waves, Shoaling::point(waves, rest), [height, y], bed);
    let [head, vx, vy, vz] = world.x.0.when(
        &["head", "vx", "vy", "vz"],
        on_coast,
        [head, vx, vy, vz],
        #[inline(always)]
        || {
            // Over a bed at depth d, exp(−k₀·(z − z²/2d)) is close to cosh k(d − z) / cosh kd.
            let half_column = half_depth([height, elevation.bed]).clamp(1 << 5, 1 << 23);
            let below = half_depth([height, y]).clamp(0, half_column);
            let share = quotient(below, half_column);
            let half_depth = Some(mul_q16(below, ONE - (share >> 1)));
            let coast = Coast::at(waves, At { half_depth, ..rest }, on_coast);
            let [vx, vy, vz] = coast_velocity(coast, slip(coast, [vx, vz]));
            [coast.height, vx, mul_q16(vy, ONE - share), vz]
        },
    );
    let [vx, vz] = with_current(waves, [vx, vz]);
    let [vx, vy, vz] = elevation.total_velocity([vx, vy + waves.setting(Setting::LiftRate), vz]);
    [height, head + lift + elevation.height.value, vx, vy, vz, elevation.bed]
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
            let (bed, (level, _, current)) =
                (cell.bed(waves, corners), cell.still_water(waves, true));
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
