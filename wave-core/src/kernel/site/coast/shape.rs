//! Breaking: the shape that the depth gives to the linear wave field.
//!
//! H is the highest wave that the depth can carry, L is the length of (Z, H), and v = Z/L lies in
//! the unit disc. A table over that disc holds a real factor S that limits the amplitude, a complex
//! one M that also skews the wave, and the swash Q. With the skew σ and the run-up factor K,
//!
//! ```text
//! height = Re(Z·(S + σ·(M − S))) + K·L·Q
//! ```

use super::bands::Amplitude;
use super::jet::Jet;
use super::map::{Cell, weighted_mean};
use super::{BREAKER_INDEX, DIRECTIONS, SHAPE, WORDS, depth};
use crate::kernel::arithmetic::{mul_q16, normalise};
use crate::kernel::backend::Backend;
use crate::kernel::site::SiteSetting::*;
use crate::kernel::site::dual::Dual;
use crate::kernel::site::elevation::filtered;
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::ONE;
use crate::kernel::value::Int;

/// Cells of the table in a unit of v.
const CELLS: i32 = (SHAPE as i32 - 1) / 2;

/// Slopes, rates and velocities are clamped to this.
const MAX_RATE: i32 = 32 * ONE;

/// The table's entry for one point, and what the maps say there. All is in Q16.
#[derive(Clone, Copy)]
pub(super) struct Shape<B: Backend, const FULL: bool> {
    /// H, σ and K.
    highest: Jet<B, FULL>,
    skew: Jet<B, FULL>,
    run_up: Jet<B, FULL>,
    /// σ with no filter.
    unbarred: Int<B>,
    /// (Re Z, H, Im Z) over L, and L.
    unit: [Int<B>; 3],
    length: Int<B>,
    /// Re M − S, Im M, S − 1 and Q, each with its gradient over v.
    skewed: [Dual<B>; 2],
    limit: Dual<B>,
    swash: Dual<B>,
    /// 1 on the front of a broken wave.
    front: Int<B>,
}

impl<B: Backend, const FULL: bool> Shape<B, FULL> {
    /// `surface` is Z at the surface.
    #[inline(always)]
    pub fn at(waves: impl Waves<B>, cell: Cell<B>, at: At<B>, surface: [Int<B>; 2]) -> Self {
        let backend = at.x.0;
        let levels = cell.levels(waves, Int::constant(backend, DIRECTIONS as i32));
        let water = cell.read::<FULL>(
            waves,
            levels,
            #[inline(always)]
            |texel| (texel[depth::DEPTH] >> 10) << 8,
        );
        let beach = cell.read::<FULL>(
            waves,
            levels,
            #[inline(always)]
            |texel| (texel[depth::DEPTH] & 1023) << 4,
        );
        let bar = cell.read::<FULL>(
            waves,
            levels,
            #[inline(always)]
            |texel| (weighted_mean(waves, texel) * 257) >> 8,
        );

        let bar = bar.limit_parts(ONE / 2);
        let passed = bar.times(bar);
        let index = Int::constant(backend, (BREAKER_INDEX * ONE as f64) as i32);
        let highest = water
            .clamp(Int::constant(backend, 1 << 29))
            .scaled(index)
            .times(passed)
            .limit_parts(2 * MAX_RATE);
        let unbarred = passed.times(passed);
        let skew = unbarred.scaled(filtered(
            waves,
            at,
            Int::constant(backend, ONE),
            [CoastFront, CoastPerFront],
        ));
        let run_up = beach.scaled(waves.site(CoastRunUp)).clamp(waves.site(CoastMostRunUp));

        let ([real, imaginary], mut cells) = (surface, surface);
        let mut unit = normalise([real, highest.value.max(1), imaginary]);
        unroll!(i < 2 => {
            cells[i] = (unit[2 * i] + (CELLS << 16)).clamp(0, ((2 * CELLS) << 16) - 1).named("cells");
        });
        unroll!(i < 3 => { unit[i] = unit[i].round_shift(6).named("unit"); });
        let length =
            mul_q16(real, unit[0]) + mul_q16(highest.value, unit[1]) + mul_q16(imaginary, unit[2]);
        let near = waves.site(CoastStart) + (cells[1] >> 16) * SHAPE as i32 + (cells[0] >> 16);
        let near = near.named("near");
        let [a, b] = [waves.texel(near), waves.texel(near + 1)];
        let [c, d] = [waves.texel(near + SHAPE as i32), waves.texel(near + (SHAPE as i32 + 1))];
        let fraction =
            [((cells[0] & 0xFFFF) >> 1).named("across"), ((cells[1] & 0xFFFF) >> 1).named("down")];
        let (per_unit, width) =
            ([Int::constant(backend, CELLS * ONE); 2], Int::constant(backend, ONE / CELLS));
        let mut channels = [Dual { value: real, x: real, z: real }; 5];
        unroll!(i < 5 => {
            let mut corners = [a[i.min(3)], b[i.min(3)], c[i.min(3)], d[i.min(3)]];
            unroll!(j < 4 => {
                if i >= 3 {
                    corners[j] = (if i == 3 { corners[j] >> 16 } else { corners[j] & 0xFFFF }) << 2;
                }
            });
            if FULL || i < 4 {
                channels[i] = Dual::bilinear(corners, fraction, per_unit, width);
            }
        });
        let [skewed @ .., limit, swash, front] = channels;
        Self {
            highest,
            skew,
            run_up: run_up.limit_parts(4 * ONE),
            unbarred: unbarred.value,
            unit,
            length: length.named("size"),
            skewed,
            limit,
            swash,
            front: front.value,
        }
    }

    /// The real and imaginary parts of S + σ·(M − S).
    #[inline(always)]
    fn multiplier(self) -> [Int<B>; 2] {
        let [real, imaginary] = self.skewed;
        let real = self.limit.value + ONE + mul_q16(real.value, self.skew.value);
        [real.named("multiplier"), mul_q16(imaginary.value, self.skew.value)]
    }

    #[inline(always)]
    pub fn height(self, [real, imaginary]: [Int<B>; 2]) -> Int<B> {
        let multiplier = self.multiplier();
        mul_q16(real, multiplier[0]) - mul_q16(imaginary, multiplier[1])
            + mul_q16(mul_q16(self.length, self.swash.value), self.run_up.value)
    }
}

impl<B: Backend> Shape<B, true> {
    /// The height's derivatives along X and Z and in time, by the chain rule.
    #[inline(always)]
    fn parts(self, sum: Amplitude<B, true>) -> [Int<B>; 3] {
        let Self {
            highest,
            skew,
            run_up,
            unit: [x, deep, y],
            skewed: [real, imaginary],
            limit,
            swash,
            ..
        } = self;
        // The gradient of height/L over v, with Z/L held fixed where it is a factor.
        let mut over_disc = [limit.x, limit.z];
        unroll!(i < 2 => {
            let skewed = mul_q16([real.x, real.z][i], x) - mul_q16([imaginary.x, imaginary.z][i], y);
            let all = mul_q16(over_disc[i], x) + mul_q16(skewed, skew.value) + mul_q16([swash.x, swash.z][i], run_up.value);
            over_disc[i] = all.clamp(-16 * ONE, 16 * ONE).named("over_disc");
        });
        let radial = (mul_q16(swash.value, run_up.value)
            - mul_q16(over_disc[0], x)
            - mul_q16(over_disc[1], y))
        .named("radial");
        let multiplier = self.multiplier();
        let by_real = (over_disc[0] + mul_q16(radial, x) + multiplier[0]).named("by_real");
        let by_imaginary =
            (over_disc[1] + mul_q16(radial, y) - multiplier[1]).named("by_imaginary");
        let by_highest = mul_q16(radial, deep);
        let by_skew = (mul_q16(sum.real.value, real.value)
            - mul_q16(sum.imaginary.value, imaginary.value))
        .named("by_skew");
        let by_run_up = mul_q16(self.length, swash.value);
        let mut parts = sum.real.parts;
        unroll!(i < 3 => {
            let part = mul_q16(sum.real.parts[i], by_real)
                + mul_q16(sum.imaginary.parts[i], by_imaginary)
                + mul_q16(highest.parts[i], by_highest)
                + mul_q16(skew.parts[i], by_skew)
                + mul_q16(run_up.parts[i], by_run_up);
            parts[i] = part.clamp(-MAX_RATE, MAX_RATE).named("part");
        });
        parts
    }

    /// The fields of a [`Coast`](super::Coast) in order. `wall` is the nearness of one.
    #[inline(always)]
    pub fn apply(
        self,
        waves: impl Waves<B>,
        sum: Amplitude<B, true>,
        wall: Int<B>,
    ) -> [Int<B>; WORDS] {
        let ([x, _, y], [slope_x, slope_z, rate]) = (self.unit, self.parts(sum));
        let (multiplier, limit) = (self.multiplier(), (self.limit.value + ONE).named("limit"));
        let square = (mul_q16(x, x) + mul_q16(y, y)).named("square");
        // The oscillating part of the swash, per unit of Z: about 0.4·K·|v|⁸.
        let fourth = mul_q16(square, square);
        let swash =
            ((mul_q16(mul_q16(fourth, fourth), self.run_up.value) * 13) >> 5).named("swash");

        // |Z| by alpha-max-plus-beta-min, good to 4%.
        let (real, imaginary) =
            (sum.real.value.abs().named("real"), sum.imaginary.value.abs().named("imaginary"));
        let size = ((real.max(imaginary) * 123) >> 7) + ((real.min(imaginary) * 51) >> 7);
        let size = size.named("size");
        let wave_height = (mul_q16(size, limit + swash) << 1).named("wave_height");
        // Ripples make no white water, and nor does a wave that a bar has already lowered.
        let whiteness = mul_q16((size << 2).min(ONE), self.unbarred);
        // It begins where |Z| is 0.85 of the limit, and is whole at 1.15.
        let is_limited = ((square - 10_000) * 10).clamp(0, ONE);
        let rolling = mul_q16(self.front, whiteness);
        // Water that climbs a wall bursts, from 0.5 m/s up.
        let bursting = mul_q16(wall, ((rate - ONE / 2) >> 1).clamp(0, ONE));
        let broken = mul_q16(is_limited, whiteness).max(mul_q16(wall, (size >> 1).min(ONE)));

        let ([mut flow, mut excursion], mut heading) = (sum.flow, sum.flow[0]);
        unroll!(i < 2 => {
            let (real, imaginary) = (flow[i], excursion[i]);
            heading[i] = (mul_q16(real, x) + mul_q16(imaginary, y)).named("heading");
            // A roller is carried along at about half the wave's own speed.
            let roller = (mul_q16(mul_q16(heading[i], limit), rolling) * 5) >> 1;
            let orbit = mul_q16(real, multiplier[0] + swash) - mul_q16(imaginary, multiplier[1]);
            flow[i] = (orbit + roller).clamp(-MAX_RATE, MAX_RATE);
            excursion[i] = -mul_q16(mul_q16(imaginary, limit + swash), waves.site(CoastPerFrequency));
        });
        [
            self.height([sum.real.value, sum.imaginary.value]),
            slope_x,
            slope_z,
            rate,
            flow[0],
            flow[1],
            mul_q16(sum.squeeze, limit),
            rolling.max(bursting).min(ONE),
            broken.min(ONE),
            wave_height,
            x,
            y,
            heading[0],
            heading[1],
            excursion[0],
            excursion[1],
        ]
    }
}
