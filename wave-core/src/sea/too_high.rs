//! Waves that are higher than real water could hold.

use crate::waves::checked::CheckedWave;
use crate::{Physics, SeaDesc, dispersion};
use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::fmt;

/// A regular wave breaks at this height over its length, times tanh(k·depth) (Miche, 1944).
const MICHE: f64 = 0.142;

/// The same for a spectrum's significant height and peak wavelength. In the shallows it comes to
/// 0.63 of the depth.
const SIGNIFICANT_MICHE: f64 = 0.1;

/// A listed wave or a spectrum that would break. It is still drawn as it was asked for.
///
/// It prints as, for example,
/// `spectrum 1: height 8.00 m is too high for the depth, at which waves break from 3.10 m`.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TooHigh {
    /// `"wave"` or `"spectrum"`, and its index from 0.
    pub item: (&'static str, usize),
    /// A wave's height from trough to crest, or a spectrum's significant height, in metres.
    pub height: f64,
    /// The height at which it breaks, in metres.
    pub limit: f64,
    /// Whether the depth is the cause. If not, its period is too short even for deep water.
    pub is_depth_limited: bool,
}

impl fmt::Display for TooHigh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { item: (list, index), height, limit, .. } = *self;
        let cause = if self.is_depth_limited { "the depth" } else { "its period" };
        write!(f, "{list} {}: height {height:.2} m is too high for {cause}, ", index + 1)?;
        write!(f, "at which waves break from {limit:.2} m")
    }
}

impl SeaDesc {
    /// The waves and spectra that are too high for the depth or for their period. Physics 1 gives
    /// none, and nor does what [`Sea::new`](crate::Sea::new) would refuse.
    ///
    /// **Experimental.**
    pub fn warnings(&self) -> Vec<TooHigh> {
        let depth = self.depth;
        if self.physics == Physics::V1 || crate::settings::check_ranges(self).is_err() {
            return Vec::new();
        }
        let listed = self.waves.iter().enumerate().filter_map(|(index, wave)| {
            let wave = CheckedWave::listed(wave, self.physics, depth).ok()?;
            Some((("wave", index), 2.0 * wave.amplitude, wave.wave_number, MICHE))
        });
        let spectra = self.spectra.iter().enumerate().filter_map(|(index, spectrum)| {
            let (height, peak) = crate::spectrum::height_and_peak(&spectrum.kind, depth)?;
            let k = dispersion::wave_number(TAU * peak, depth);
            Some((("spectrum", index), height, k, SIGNIFICANT_MICHE))
        });
        let judge = |(item, height, k, steepest): (_, f64, f64, f64)| {
            let tanh = depth.map_or(1.0, |depth| libm::tanh(k * depth));
            // In deep water the same period would have the wavelength 2π/(k·tanh).
            let (limit, deep_limit) = (steepest * TAU / k * tanh, steepest * TAU / (k * tanh));
            let is_depth_limited = height <= deep_limit;
            (height > limit).then_some(TooHigh { item, height, limit, is_depth_limited })
        };
        listed.chain(spectra).filter_map(judge).collect()
    }
}
