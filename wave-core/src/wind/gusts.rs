//! Gusts: a few Fourier modes of turbulence, which the mean wind carries (Taylor's hypothesis).

use super::Air;
use crate::waves::checked::heading;
use crate::waves::clock::whole_cycles;
use crate::waves::random::Random;
use core::f64::consts::TAU;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// The modes run from this wavelength in metres, each shorter than the last by [`RATIO`], to 9 m.
const LONGEST: f64 = 800.0;
const MODES: usize = 12;
const RATIO: f64 = 1.5;

/// The first modes are equally strong. Each later one has RATIO^(−1/3) of the amplitude of the last,
/// which is Kolmogorov's −5/3 law.
const ENERGETIC_MODES: usize = 3;
const FALL: f64 = 0.873_580_464_736_298_9;

/// The deviations along the wind, upward and across it, over the first (IEC 61400-1).
const ANISOTROPY: DVec3 = DVec3::new(1.0, 0.5, 0.8);

/// The speed at which a mode moves through the air, in m/s, so that the pattern changes as it drifts.
const EVOLUTION_SPEED: f64 = 1.0;

/// In a sea that repeats, no wind carries the modes, and they move at this speed instead.
const REPEATING_SPEED: f64 = 8.0;

impl Air<'_> {
    /// The gust along the wind, upward and across it, over the mean speed.
    pub(super) fn gust(&self, point: DVec3, time: f64) -> DVec3 {
        let [old, new] = self.ends.map(|state| &state.desc);
        let intensity = old.wind.gusts + (new.wind.gusts - old.wind.gusts) * self.progress;
        if intensity == 0.0 {
            return DVec3::ZERO;
        }
        let field = |seed| turbulence(seed, point, (time, old.repeat), self.drift) * intensity;
        if old.seed == new.seed {
            return field(old.seed);
        }
        let weights = heading(TAU / 4.0 * self.progress);
        field(old.seed) * weights.x + field(new.seed) * weights.y
    }
}

/// A seed's field, whose deviations are [`ANISOTROPY`].
fn turbulence(seed: u64, point: DVec3, (time, repeat): (f64, Option<f64>), drift: DVec2) -> DVec3 {
    // Each mode is turned from the last by the golden angle.
    const TURN: DVec2 = DVec2::new(-0.737_368_878_078_319_7, 0.675_490_294_261_523_8);
    let time = crate::waves::clock::Clock::still(repeat).wrap(time);
    let flat = if repeat.is_some() { point.xz() } else { point.xz() - drift };
    let mut random = Random::new([seed, u64::from_le_bytes(*b"windgust")]);
    let (mut along, mut per_metre) = (heading(TAU * random.next()), 1.0 / LONGEST);
    let (mut sum, mut variance, mut amplitude) = (DVec3::ZERO, 0.0, 1.0);
    for mode in 0..MODES {
        let frequency = repeat.map_or(EVOLUTION_SPEED * per_metre, |period| {
            whole_cycles(REPEATING_SPEED * per_metre, period).max(1.0 / period)
        });
        let turns = (along.dot(flat) + point.y) * per_metre - frequency * time + random.next();
        let wave = heading(TAU * (turns - libm::floor(turns))) * amplitude;
        // Signs that alternate at different rates keep the three components unrelated.
        let [across, upward] = [1, 2].map(|bit| if mode & bit == 0 { wave.y } else { -wave.y });
        sum += DVec3::new(wave.x, upward, across);
        variance += 0.5 * amplitude * amplitude;
        (along, per_metre) = (along.rotate(TURN), per_metre * RATIO);
        amplitude *= if mode + 1 < ENERGETIC_MODES { 1.0 } else { FALL };
    }
    sum * ANISOTROPY / libm::sqrt(variance)
}
