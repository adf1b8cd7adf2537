//! The amplitude of a ring's waves by their frequency.

use super::smoothstep;
use crate::kernel::disturbance::SPECTRUM;
use core::array::from_fn;

/// The kernel's rings reach out to where ω is this share of their greatest.
const LEAST_FREQUENCY: f64 = 2.0 / 15.0;

/// A splash's shortest waves have this wave number times its radius.
pub(super) const SPLASH_CUTOFF: f64 = 5.5;

/// What a spectrum depends on. Hulls that are nearly alike share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// The Froude number, and the beam and the draft over the length, each in steps of [`STEPS`].
    Hull([i16; 3]),
    Splash,
}

/// Steps in an octave of each of a hull's numbers.
const STEPS: [f64; 3] = [24.0, 8.0, 8.0];

impl Shape {
    pub fn of_hull(numbers: [f64; 3]) -> Self {
        Self::Hull(from_fn(|i| libm::round(libm::log2(numbers[i]) * STEPS[i]) as i16))
    }
}

#[derive(Debug)]
pub(super) struct Spectrum {
    pub shape: Shape,
    /// The greatest frequency, times √(length/g) for a hull and √(radius/g) for a splash.
    pub top: f64,
    /// The greatest size of (ω/ω_max)⁴ times the shape's Fourier transform over its volume.
    pub peak: f64,
    /// The share of the greatest frequency at and below which there are no waves.
    pub least: f64,
    /// Its values over `peak`, as the kernel reads them.
    pub words: [i32; SPECTRUM],
}

impl Spectrum {
    pub fn new(shape: Shape) -> Self {
        let hull = match shape {
            Shape::Hull(steps) => Some(from_fn(|i| libm::exp2(f64::from(steps[i]) / STEPS[i]))),
            Shape::Splash => None,
        };
        // A hull raises waves down to an eighth of its length, or well past its transverse ones.
        let top = hull.map_or(libm::sqrt(SPLASH_CUTOFF), |[froude, ..]: [f64; 3]| {
            libm::sqrt(16.0 * core::f64::consts::PI).max(2.2 / froude)
        });
        let values: [f64; SPECTRUM] = from_fn(|index| {
            let s = index as f64 / SPECTRUM as f64;
            // The first entry past the least frequency is zero too, since the kernel interpolates.
            let kept = smoothstep((s - LEAST_FREQUENCY - 0.01) * 15.0);
            kept * hull.map_or_else(|| of_splash(s), |hull| of_hull(hull, top, s))
        });
        let peak = values.iter().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let mut levels = [0; SPECTRUM + 1];
        for index in 1..SPECTRUM {
            // A step must fit 16 bits.
            let level = libm::round(values[index] / peak * 32000.0) as i32;
            levels[index] = level.clamp(levels[index - 1] - 32000, levels[index - 1] + 32000);
        }
        let first = levels.iter().position(|&level| level != 0).unwrap_or(SPECTRUM);
        Self {
            shape,
            top,
            peak: peak * (32768.0 / 32000.0),
            least: (first - 1) as f64 / SPECTRUM as f64,
            words: from_fn(|i| (levels[i] & 0xFFFF) + ((levels[i + 1] - levels[i]) << 16)),
        }
    }

    /// Its value over `peak`, at a share of the greatest frequency from 0 to 1.
    pub fn at(&self, s: f64) -> f64 {
        let at = s * SPECTRUM as f64;
        let word = self.words.get(at as usize).copied().unwrap_or(0);
        (f64::from(word as i16) + f64::from(word >> 16) * (at - libm::floor(at))) / 32768.0
    }
}

/// A Gaussian cavity.
fn of_splash(s: f64) -> f64 {
    let ka = SPLASH_CUTOFF * s * s;
    s * s * s * s * libm::exp(-0.25 * ka * ka) * smoothstep((1.0 - s) / 0.1)
}

/// Michell's thin ship, with parabolic waterlines and sections. A wave of each frequency keeps up with
/// the hull at one angle, and is given the amplitude of that angle. Lengths are over the hull's.
fn of_hull([froude, beam, draft]: [f64; 3], top: f64, s: f64) -> f64 {
    // Longer waves than the transverse ones outrun the hull. They fade out from the amplitude of those.
    let (omega, transverse) = (s * top, 1.0 / froude);
    let kept = smoothstep((omega / transverse - 0.62) / 0.26) * smoothstep((1.0 - s) / 0.3);
    let omega = omega.max(transverse);
    let (k, along) = (omega * omega, omega / froude);
    let (q, p) = (0.5 * along, k * draft);
    let (sin, cos) = libm::sincos(q);
    let waterlines = if q < 0.01 { 1.0 } else { 3.0 * (sin - q * cos) / (q * q * q) };
    let sections = if p < 0.01 {
        1.0 - 0.375 * p
    } else {
        1.5 * (p * p - 2.0 + 2.0 * (p + 1.0) * libm::exp(-p)) / (p * p * p)
    };
    let breadth = libm::exp(-(k * k - along * along) * beam * beam / 40.0);
    (k / (top * top)) * (k / (top * top)) * waterlines * sections * breadth * kept
}
