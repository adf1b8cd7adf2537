//! Noise as waves: its significant height and its crest factor, under physics 2.

use super::Noise;
use crate::{Physics, Sea, Surface};

/// The greatest wave number, in radians per metre. It keeps the kernel's product within 32 bits.
const MAX_WAVE_NUMBER: f64 = 64.0;

/// The statistics of a sea's [`Noise`], away from its shores.
///
/// The noise's crest factor is its height above its mean, times `wave_number`. That is the crest
/// factor of a Gerstner wave of the same height and length.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoiseWaves {
    /// Four times the standard deviation of its height, in metres.
    pub significant_height: f64,
    /// Its root mean square slope over that deviation, in radians per metre, and at most 64.
    pub wave_number: f64,
    /// The mean of the map's values.
    pub(super) mean: f64,
}

impl NoiseWaves {
    /// Integrates the bilinear surface through the map's values.
    pub(super) fn new(noise: &Noise) -> Self {
        let (size, count) = (noise.size, noise.values.len() as f64);
        let mean = noise.values.iter().map(|&value| f64::from(value)).sum::<f64>() / count;
        let at = |x: usize, z: usize| f64::from(noise.values[z % size * size + x % size]) - mean;
        // The mean square of a straight line between two values.
        let square = |from: f64, to: f64| (from * from + from * to + to * to) / 3.0;
        let (mut heights, mut steps) = (0.0, 0.0);
        for (x, z) in (0..size * size).map(|index| (index % size, index / size)) {
            let [a, b, c, d] = [at(x, z), at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)];
            // Simpson's rule along z is exact, since the integrand is quadratic.
            heights += (square(a, b) + square(a + c, b + d) + square(c, d)) / 6.0;
            steps += square(b - a, d - c) + square(c - a, d - b);
        }
        let per_cell = if heights > 0.0 { libm::sqrt(steps / heights) } else { 0.0 };
        Self {
            significant_height: 4.0 * noise.amplitude * libm::sqrt(heights / count),
            wave_number: (per_cell * size as f64 / noise.tile).min(MAX_WAVE_NUMBER),
            mean,
        }
    }

    /// The significant height of waves and noise together. Their variances add.
    pub(crate) fn added_to(noise: Option<Self>, waves: f64) -> f64 {
        noise.map_or(waves, |noise| libm::hypot(waves, noise.significant_height))
    }
}

impl Sea {
    /// The noise that counts as waves in the basin of this index.
    pub(crate) fn noise_waves(&self, index: u8) -> Option<NoiseWaves> {
        self.site()?.noise_waves.filter(|_| index == 0 && self.physics() >= Physics::V2)
    }
}

impl Surface<'_> {
    /// The statistics of the sea's noise. There are none under physics 1, where noise only moves
    /// the surface, nor within a lake or a river.
    ///
    /// **Experimental.**
    pub fn noise_waves(&self) -> Option<NoiseWaves> {
        self.sea.noise_waves(self.within.unwrap_or(0))
    }
}
