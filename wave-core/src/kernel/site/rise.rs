//! What lifts the surface at a world point, besides the waves: a river's level, shore waves and
//! noise.

use super::field::Field;
use super::map::{Cell, Corners};
use super::{PROFILE, STEEPEST_MAP, SiteSetting, SiteSetting::*, ground};
use crate::kernel::arithmetic::times;
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::ONE;
use crate::kernel::value::Int;

const STEEPEST: i32 = STEEPEST_MAP * ONE;

/// No rise is quicker than this, nor any surge, in m/s.
const QUICKEST: i32 = 32 * ONE;

/// Heights are above the basin's level.
#[derive(Clone, Copy)]
pub(super) struct Rise<B: Backend> {
    pub height: Field<B>,
    /// How fast the height grows here.
    rate: Int<B>,
    /// The current, and with it the surge of shore waves.
    flow: [Int<B>; 2],
    pub current: [Int<B>; 2],
    pub level: Int<B>,
    pub bed: Int<B>,
    /// From 0 to 1 on the front of a breaking shore wave.
    pub breaking: Int<B>,
}

const RISE: Function = Function {
    name: "site_rise",
    doc: "What a river's level, shore waves and noise add to the surface at `world`, and the bed there.",
    inputs: &[("world", 2), ("place", 2), ("cutoff", 1)],
    outputs: &[
        ("height", 3),
        ("rate", 1),
        ("flow", 2),
        ("current", 2),
        ("level", 1),
        ("bed", 1),
        ("breaking", 1),
    ],
};

impl<B: Backend> Rise<B> {
    #[inline(always)]
    pub fn at(waves: impl Waves<B>, world: At<B>) -> Self {
        let [value, x, z, rate, flow_x, flow_z, current_x, current_z, level, bed, breaking] = world
            .function(
                &RISE,
                #[inline(always)]
                |world| {
                    let cell = Cell::at(waves, world.place());
                    let corners = cell.ground(waves);
                    let bed = cell.bed(waves, corners);
                    let (level, [current_x, current_z]) = cell.stream(waves);
                    let [surf, surf_x, surf_z, surf_rate, surge_x, surge_z, breaking] =
                        surf(waves, world, cell, corners, bed);
                    let [noise, noise_x, noise_z, noise_rate] = noise(waves, world, cell, corners);
                    [
                        level.value + surf + noise,
                        (level.x + surf_x + noise_x).clamp(-STEEPEST, STEEPEST),
                        (level.z + surf_z + noise_z).clamp(-STEEPEST, STEEPEST),
                        (surf_rate + noise_rate).clamp(-QUICKEST, QUICKEST),
                        current_x + surge_x,
                        current_z + surge_z,
                        current_x,
                        current_z,
                        level.value,
                        bed.value,
                        breaking,
                    ]
                },
            );
        let (flow, current) = ([flow_x, flow_z], [current_x, current_z]);
        Self { height: Field { value, x, z }, rate, flow, current, level, bed, breaking }
    }

    /// As [`Rise::at`], for a query that wants all of it.
    #[inline(always)]
    pub fn whole(waves: impl Waves<B>, world: At<B>) -> Self {
        waves.apart(
            #[inline(always)]
            move || Self::at(waves, world.on_site()),
        )
    }

    /// The velocity of water that the waves alone would give this one. It keeps to the surface.
    #[inline(always)]
    pub fn carry(self, [x, y, z]: [Int<B>; 3]) -> [Int<B>; 3] {
        let (x, z) = ((x + self.flow[0]).named("vx"), (z + self.flow[1]).named("vz"));
        let climb = self.height.along([x.clamp(-QUICKEST, QUICKEST), z.clamp(-QUICKEST, QUICKEST)]);
        [x, y + self.rate + climb, z]
    }
}

/// A height that fades as the cutoff goes from half of `length` to all of it.
#[inline(always)]
fn filtered<B: Backend>(
    waves: impl Waves<B>,
    at: At<B>,
    [height, length, per_length]: [SiteSetting; 3],
) -> Int<B> {
    let height = waves.site(height);
    let Some(cutoff) = at.cutoff else { return height };
    let lost = times(cutoff.min(waves.site(length)), waves.site(per_length));
    times(height, (2 * ONE - lost).clamp(0, ONE))
}

/// One channel of the profile at a Q12 fraction of its texel, and how fast it grows in a turn.
#[inline(always)]
fn profile<B: Backend>(word: Int<B>, fraction: Int<B>) -> [Int<B>; 2] {
    let step = (word >> 16).named("profile_step");
    [(((word << 16) >> 14) + (step * fraction).round_shift(10)).named("profile"), step << 10]
}

/// The height with its gradient and rate, the surge, and how much the wave is breaking.
#[inline(always)]
fn surf<B: Backend>(
    waves: impl Waves<B>,
    at: At<B>,
    cell: Cell<B>,
    corners: Corners<B>,
    bed: Field<B>,
) -> [Int<B>; 7] {
    let (zero, envelope) = (Int::constant(at.x.0, 0), cell.envelope(corners));
    zero.0.when(
        &["surf", "surf_x", "surf_z", "surf_rate", "surge_x", "surge_z", "breaking"],
        envelope.value.min(waves.site(SurfHeight)),
        [zero; 7],
        #[inline(always)]
        || {
            // A wave cannot stand much higher than the water is deep. What is left at the waterline runs up.
            let full = filtered(waves, at, [SurfHeight, SurfLength, SurfPerLength]);
            let depth = bed.map(
                #[inline(always)]
                |part| -part,
            );
            let depth = depth.clamp(0, waves.site(SurfHeight) * 3);
            let mut limit = depth.map(
                #[inline(always)]
                |part| (part * 5) >> 3,
            );
            limit.value = limit.value + ((full * 5) >> 4);
            let size = envelope * limit.clamp(0, full);

            let lag = cell.read(corners.whole(ground::LAG));
            let (lag_x, lag_z) = ((lag.x >> 4).named("lag_x"), (lag.z >> 4).named("lag_z"));
            let turn = (lag.value + waves.site(SurfPhase)).named("surf_turn");
            let (words, fraction) = (waves.texel((turn >> 12) & (PROFILE - 1)), turn & 0xFFF);
            let [round, round_rate] = profile(words[0], fraction);
            let [steep, steep_rate] = profile(words[1], fraction);
            let rate = (round_rate + times(steep_rate, envelope.value)).named("shape_rate");
            let height = size
                * Field {
                    value: (round + times(steep, envelope.value)).named("shape"),
                    x: times(rate, lag_x) + times(steep, envelope.x),
                    z: times(rate, lag_z) + times(steep, envelope.z),
                };

            // A long wave carries water at g·height/speed, and the lag's gradient is 1/speed.
            let (surge, mut surges) = (waves.site(SurfSurge), [lag_x, lag_z]);
            unroll!(i < 2 => {
                let per_height = times(surges[i], surge).clamp(-QUICKEST, QUICKEST);
                surges[i] = (-times(per_height, height.value)).clamp(-QUICKEST, QUICKEST);
            });
            let shallow =
                (2 * ONE - (times(depth.value, waves.site(SurfPerDepth)) << 1)).clamp(0, ONE);
            [
                height.value,
                height.x,
                height.z,
                times(times(size.value, rate), waves.site(SurfRate)),
                surges[0],
                surges[1],
                times(times(profile(words[2], fraction)[0], envelope.value), shallow),
            ]
        },
    )
}

/// The height with its gradient and rate. A texel of noise holds the four corners of its cell.
#[inline(always)]
fn noise<B: Backend>(
    waves: impl Waves<B>,
    at: At<B>,
    cell: Cell<B>,
    corners: Corners<B>,
) -> [Int<B>; 4] {
    let zero = Int::constant(at.x.0, 0);
    zero.0.when(
        &["noise", "noise_x", "noise_z", "noise_rate"],
        waves.site(NoiseHeight),
        [zero; 4],
        #[inline(always)]
        || {
            let (side, cycles) = (waves.site(NoiseSize), waves.site(NoiseCycles));
            let (mut texels, mut fraction) = ([at.x, at.z], [zero; 2]);
            unroll!(i < 2 => {
                let turn = texels[i].wrapping_mul(cycles).wrapping_add(waves.site([NoiseX, NoiseZ][i]));
                texels[i] = (((turn >> 12) & 0xF_FFFF) * side).named("texels");
                fraction[i] = (texels[i] >> 5) & 0x7FFF;
            });
            let index = waves.site(NoiseStart) + (texels[1] >> 20) * side + (texels[0] >> 20);
            let per_metre = [waves.site(NoisePerCell); 2];
            let pattern = Field::bilinear(waves.texel(index), fraction, per_metre, waves.site(NoiseCell));

            let quarter = cell.felt(corners).map(
                #[inline(always)]
                |part| part >> 2,
            );
            let size = quarter.clamp(0, filtered(waves, at, [NoiseHeight, NoiseLength, NoisePerLength]));
            let moving = Field { x: zero, z: zero, ..size } * pattern;
            let speed = [waves.site(NoiseSpeedX), waves.site(NoiseSpeedZ)];
            let height = size * pattern;
            [height.value, height.x, height.z, -moving.with_slope_under(STEEPEST).along(speed)]
        },
    )
}
