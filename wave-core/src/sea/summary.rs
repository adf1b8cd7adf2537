//! A sea state in a few figures.

use crate::Component;
use core::f64::consts::TAU;

/// Figures that describe the waves of a [`Surface`](crate::Surface). Periods are 0 on flat or
/// frozen water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many waves are summed.
    pub waves: usize,
    /// Significant height, 4·√(Σ amplitude²/2), in metres. Under physics 2 it includes the variance
    /// of the sea's noise, which no other figure here does.
    pub significant_height: f64,
    /// Period at the spectrum's peak, in seconds, estimated by weighing each wave by the fourth
    /// power of the spectral density round it.
    pub peak_period: f64,
    /// Energy period, m₋₁/m₀, in seconds.
    pub energy_period: f64,
    /// Mean period, m₀/m₁, in seconds.
    pub mean_period: f64,
    /// Zero-crossing period, √(m₀/m₂), in seconds.
    pub zero_crossing_period: f64,
    /// What the steepness budget multiplied sideways amplitudes by: 1 if they were within it.
    pub steepness_scale: f64,
    /// How far spectra raise the water to keep its mean on the level, in metres.
    pub lift: f64,
    /// Σ amplitude: no crest rises further than this above level and lift, in metres.
    pub amplitude_sum: f64,
    /// Σ horizontal: no water moves further sideways than this, in metres.
    pub horizontal_sum: f64,
    /// Most that a displacement differs from f64 arithmetic, in metres.
    pub displacement_error: f64,
    /// Most that a world height differs from f64 arithmetic, in metres, wherever the surface is
    /// single-valued and stretched to at least 0.1 in every direction.
    pub height_error: f64,
}

/// The bounds on displacement and on world height, for Σ max(amplitude, horizontal).
pub(crate) fn error_bounds(size: f64) -> (f64, f64) {
    (0.3e-3 + 2.5e-4 * size, 0.5e-3 + 6e-4 * size)
}

impl Summary {
    pub(crate) fn new(
        waves: impl Iterator<Item = Component> + Clone,
        steepness_scale: f64,
    ) -> Self {
        let mut summary = Self { steepness_scale, ..Self::default() };
        let (mut size, mut variance, mut moments) = (0.0, 0.0, [0.0; 4]);
        for wave in waves.clone() {
            summary.waves += 1;
            summary.lift += wave.lift;
            summary.amplitude_sum += wave.amplitude;
            summary.horizontal_sum += wave.horizontal;
            size += wave.amplitude.max(wave.horizontal);
            let (energy, f) = (0.5 * wave.amplitude * wave.amplitude, wave.omega / TAU);
            variance += energy;
            if f > 0.0 {
                for (moment, power) in moments.iter_mut().zip([1.0 / f, 1.0, f, f * f]) {
                    *moment += energy * power;
                }
            }
        }
        summary.significant_height = 4.0 * libm::sqrt(variance);
        (summary.displacement_error, summary.height_error) = error_bounds(size);
        if moments[3] > 0.0 {
            summary.energy_period = moments[0] / moments[1];
            summary.mean_period = moments[1] / moments[2];
            summary.zero_crossing_period = libm::sqrt(moments[1] / moments[3]);
            summary.peak_period = peak_period(waves.filter(|wave| wave.omega > 0.0), moments[1]);
        }
        summary
    }
}

/// Waves crowd together at a peak rather than growing, so it is found from their smoothed density.
fn peak_period(waves: impl Iterator<Item = Component> + Clone, variance: f64) -> f64 {
    const BANDWIDTH: f64 = 0.04;
    let share = |wave: &Component| wave.amplitude * wave.amplitude / variance;
    let (mut total, mut weighted) = (0.0, 0.0);
    for wave in waves.clone() {
        let near = waves.clone().map(|other| {
            let gap = (other.omega / wave.omega - 1.0) / BANDWIDTH;
            share(&other) * libm::exp(-0.5 * gap * gap)
        });
        let density = near.sum::<f64>() / wave.omega;
        let weight = share(&wave) * (density * density) * (density * density);
        total += weight;
        weighted += weight * wave.omega;
    }
    TAU * total / weighted
}
