//! The elevation that a river's level, shore waves and noise add to the waves at a world point.

use super::dual::Dual;
use super::map::{Cell, Corners};
use super::{MAX_MAP_SLOPE, PROFILE, SiteSetting, SiteSetting::*, ground};
use crate::kernel::arithmetic::mul_q16;
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::{At, Bands, Part, Waves};
use crate::kernel::units::ONE;
use crate::kernel::value::Int;

const MAX_SLOPE: i32 = MAX_MAP_SLOPE * ONE;

/// Vertical rates and surge velocities are clamped to ±32 m/s, in Q16.
const MAX_SPEED: i32 = 32 * ONE;

/// The elevation at a point, in fine units. Heights are above the basin's level.
#[derive(Clone, Copy)]
pub(super) struct Elevation<B: Backend> {
    pub height: Dual<B>,
    /// ∂height/∂t.
    rate: Int<B>,
    /// The current plus the shore waves' surge.
    flow: [Int<B>; 2],
    pub current: [Int<B>; 2],
    pub level: Int<B>,
    pub bed: Int<B>,
    /// From 0 to 1 on the front of a breaking shore wave, and on a crest of the noise.
    pub breaking: Int<B>,
    pub noise_crest: Int<B>,
}

const ELEVATION: Function = Function {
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
        ("noise_crest", 1),
    ],
};

/// The fields of an [`Elevation`] in order. Only its heights are right unless it `has_flow`.
#[inline(always)]
fn words<B: Backend>(waves: impl Waves<B>, world: At<B>, has_flow: bool) -> [Int<B>; 12] {
    world.function(
        &ELEVATION,
        #[inline(always)]
        |world| {
            let cell = Cell::at(waves, world.map_position());
            let corners = cell.ground(waves);
            let bed = cell.bed(waves, corners);
            let (level, level_rate, [current_x, current_z]) = cell.still_water(waves, has_flow);
            let [surf, surf_x, surf_z, surf_rate, surge_x, surge_z, breaking] =
                surf(waves, world, cell, corners, bed);
            let [noise, noise_x, noise_z, noise_rate, noise_crest] =
                noise(waves, world, cell, corners);
            [
                level.value + surf + noise,
                (level.x + surf_x + noise_x).clamp(-MAX_SLOPE, MAX_SLOPE),
                (level.z + surf_z + noise_z).clamp(-MAX_SLOPE, MAX_SLOPE),
                (level_rate + surf_rate + noise_rate).clamp(-MAX_SPEED, MAX_SPEED),
                current_x + surge_x,
                current_z + surge_z,
                current_x,
                current_z,
                level.value,
                bed.value,
                breaking,
                noise_crest,
            ]
        },
    )
}

/// The first `O` of: the height, the bed's, and the other fields of an [`Elevation`]. What is not
/// asked for is not computed.
#[derive(Clone, Copy)]
struct Fields {
    is_filtered: bool,
}

impl<const O: usize> Part<6, O> for Fields {
    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Bands<B>, inputs: [Int<B>; 6]) -> [Int<B>; O] {
        let mut all = words(waves, At::from_inputs(inputs, self.is_filtered), O > 2 || B::PRINTS);
        all.swap(1, 9);
        let mut wanted = [all[0]; O];
        wanted.copy_from_slice(&all[..O]);
        wanted
    }
}

impl<B: Backend> Elevation<B> {
    #[inline(always)]
    pub fn at(waves: impl Waves<B>, world: At<B>) -> Self {
        let [
            value,
            bed,
            z,
            rate,
            flow_x,
            flow_z,
            current_x,
            current_z,
            level,
            x,
            breaking,
            noise_crest,
        ] = waves.shared(Fields { is_filtered: world.cutoff.is_some() }, world.inputs());
        let (flow, current) = ([flow_x, flow_z], [current_x, current_z]);
        Self {
            height: Dual { value, x, z },
            rate,
            flow,
            current,
            level,
            bed,
            breaking,
            noise_crest,
        }
    }

    /// Its height and the bed's alone.
    #[inline(always)]
    pub fn heights(waves: impl Waves<B>, world: At<B>) -> [Int<B>; 2] {
        waves.shared(Fields { is_filtered: world.cutoff.is_some() }, world.inputs())
    }

    /// Adds the flow to the waves' velocity. The vertical part gains ∂h/∂t + u·∇h, the kinematic
    /// condition that keeps the water on the surface.
    #[inline(always)]
    pub fn total_velocity(self, [x, y, z]: [Int<B>; 3]) -> [Int<B>; 3] {
        let (x, z) = ((x + self.flow[0]).named("vx"), (z + self.flow[1]).named("vz"));
        let advection = self.height.directional_derivative([
            x.clamp(-MAX_SPEED, MAX_SPEED),
            z.clamp(-MAX_SPEED, MAX_SPEED),
        ]);
        [x, y + self.rate + advection, z]
    }
}

/// An amplitude under the filter: it falls linearly to 0 as the cutoff goes from `length`/2 to
/// `length`.
#[inline(always)]
pub(super) fn filtered<B: Backend>(
    waves: impl Waves<B>,
    at: At<B>,
    height: Int<B>,
    [length, per_length]: [SiteSetting; 2],
) -> Int<B> {
    let Some(cutoff) = at.cutoff else { return height };
    let fade = mul_q16(cutoff.min(waves.site(length)), waves.site(per_length));
    mul_q16(height, (2 * ONE - fade).clamp(0, ONE))
}

/// A channel of the profile at a Q12 fraction of a texel, and its derivative per period, in Q16.
#[inline(always)]
fn profile<B: Backend>(word: Int<B>, fraction: Int<B>) -> [Int<B>; 2] {
    let step = (word >> 16).named("profile_step");
    [(((word << 16) >> 14) + (step * fraction).round_shift(10)).named("profile"), step << 10]
}

/// Shore waves: the height, its gradient and rate, the surge velocity, and the breaking factor.
#[inline(always)]
fn surf<B: Backend>(
    waves: impl Waves<B>,
    at: At<B>,
    cell: Cell<B>,
    corners: Corners<B>,
    bed: Dual<B>,
) -> [Int<B>; 7] {
    let (zero, envelope) = (Int::constant(at.x.0, 0), cell.envelope(corners));
    zero.0.when(
        &["surf", "surf_x", "surf_z", "surf_rate", "surge_x", "surge_z", "breaking"],
        envelope.value.min(waves.site(SurfHeight)),
        [zero; 7],
        #[inline(always)]
        || {
            // Depth-limited amplitude: min(full, 5/8·depth + 5/16·full). The second term is the
            // run-up.
            let full = filtered(waves, at, waves.site(SurfHeight), [SurfLength, SurfPerLength]);
            let depth = bed.map(
                #[inline(always)]
                |part| -part,
            );
            let depth = Dual { value: depth.value + waves.site(Tide), ..depth };
            let depth = depth.clamp(0, waves.site(SurfHeight) * 3);
            let mut limit = depth.map(
                #[inline(always)]
                |part| (part * 5) >> 3,
            );
            limit.value = limit.value + ((full * 5) >> 4);
            let size = envelope * limit.clamp(0, full);

            let lag = cell.read(corners.channel(ground::LAG));
            let (lag_x, lag_z) = ((lag.x >> 4).named("lag_x"), (lag.z >> 4).named("lag_z"));
            let turn = (lag.value + waves.site(SurfPhase)).named("surf_turn");
            let (words, fraction) = (waves.texel((turn >> 12) & (PROFILE - 1)), turn & 0xFFF);
            let [swell, swell_rate] = profile(words[0], fraction);
            let [steep, steep_rate] = profile(words[1], fraction);
            let rate = (swell_rate + mul_q16(steep_rate, envelope.value)).named("shape_rate");
            let height = size
                * Dual {
                    value: (swell + mul_q16(steep, envelope.value)).named("shape"),
                    x: mul_q16(rate, lag_x) + mul_q16(steep, envelope.x),
                    z: mul_q16(rate, lag_z) + mul_q16(steep, envelope.z),
                };

            // Shallow-water theory: u = g·height/c, and the gradient of the travel time is 1/c.
            let (surge, mut surges) = (waves.site(SurfSurge), [lag_x, lag_z]);
            unroll!(i < 2 => {
                let per_height = mul_q16(surges[i], surge).clamp(-MAX_SPEED, MAX_SPEED);
                surges[i] = (-mul_q16(per_height, height.value)).clamp(-MAX_SPEED, MAX_SPEED);
            });
            let shallow =
                (2 * ONE - (mul_q16(depth.value, waves.site(SurfPerDepth)) << 1)).clamp(0, ONE);
            [
                height.value,
                height.x,
                height.z,
                mul_q16(mul_q16(size.value, rate), waves.site(SurfRate)),
                surges[0],
                surges[1],
                mul_q16(mul_q16(profile(words[2], fraction)[0], envelope.value), shallow),
            ]
        },
    )
}

/// Noise: the height, its gradient, its rate and its crest factor. A texel holds all four corners
/// of its cell.
#[inline(always)]
fn noise<B: Backend>(
    waves: impl Waves<B>,
    at: At<B>,
    cell: Cell<B>,
    corners: Corners<B>,
) -> [Int<B>; 5] {
    let zero = Int::constant(at.x.0, 0);
    zero.0.when(
        &["noise", "noise_x", "noise_z", "noise_rate", "noise_crest"],
        waves.site(NoiseHeight),
        [zero; 5],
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
            let pattern = Dual::bilinear(waves.texel(index), fraction, per_metre, waves.site(NoiseCell));

            let quarter_depth = cell.effective_depth(waves, corners).map(
                #[inline(always)]
                |part| part >> 2,
            );
            let size = quarter_depth.clamp(0, filtered(waves, at, waves.site(NoiseHeight), [NoiseLength, NoisePerLength]));
            let moving = Dual { x: zero, z: zero, ..size } * pattern;
            let speed = [waves.site(NoiseSpeedX), waves.site(NoiseSpeedZ)];
            let height = size * pattern;
            let above_mean = mul_q16(size.value, pattern.value - waves.site(NoiseMean));
            let crest = mul_q16(above_mean, waves.site(NoiseWaveNumber)).clamp(0, ONE);
            [height.value, height.x, height.z, -moving.clamp_gradient(MAX_SLOPE).directional_derivative(speed), crest]
        },
    )
}
