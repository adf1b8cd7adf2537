//! The table of a breaking wave's shape. [The kernel](crate::kernel::site::coast) says how it is read.
//!
//! q is the wave's linear height over the highest that the depth can carry, and u is its phase as a
//! unit complex number. The waveform is Abreu's (2010), (1 − b²)·Re[u / (1 − b·exp(−iψ)·u)], where b
//! sharpens the crest and ψ pitches it forward. The constants were fitted to the breaker index,
//! Battjes and Janssen's heights and Ruessink's skewness on slopes of 1 in 30 and 1 in 40.

use super::super::grid::smooth;
use crate::kernel::site::Texel;
use crate::kernel::site::coast::SHAPE;
use crate::kernel::units::{FINE, round};
use crate::query::breaker::{CREST_PHASE, pitch, relative_height};
use crate::waves::checked::heading;
use glam::DVec2;

/// What multiplies u in the waveform.
fn skew(phase: DVec2, sharpness: f64, pitch: DVec2) -> DVec2 {
    let below = DVec2::X - sharpness * phase.rotate(DVec2::new(pitch.x, -pitch.y));
    DVec2::new(below.x, -below.y) * ((1.0 - sharpness * sharpness) / below.length_squared())
}

fn texel(disc: DVec2) -> Texel {
    let radius = libm::sqrt(disc.length_squared());
    // Round the middle the table is flat, so that in deep water the waves are linear.
    if radius < 1.5 / (SHAPE / 2) as f64 {
        return [0; 4];
    }
    let (phase, radius) = (disc / radius, radius.min(0.9999));
    let q = relative_height(radius);
    let eighth = |x: f64| (x * x) * (x * x) * ((x * x) * (x * x));

    // The height stops growing near q = 1. A bore then settles at about half of it.
    let limit = (1.0 - 0.47 * smooth((q - 0.95) / 1.4))
        / libm::sqrt(libm::sqrt(libm::sqrt(1.0 + eighth(q))));
    let sharpness = 0.79 * q / libm::cbrt(q * q * q + 0.275)
        * (q * q / (q * q + 0.12))
        * (1.0 - 0.33 * smooth((q - 1.15) / 1.3));
    let pitch = pitch(q);
    let skewed = skew(phase, sharpness, heading(pitch)) * limit;

    // The swash rides on a set-up that follows the waves' envelope, as surf beat does.
    let swash = eighth(radius) * (0.6 + 0.4 * skew(phase, 0.35, heading(1.3)).rotate(phase).x);
    // The roller lies on the front, from the crest down.
    let from_front = libm::atan2(phase.y, phase.x) - CREST_PHASE * pitch;
    let front = smooth((q - 0.85) / 0.3)
        * libm::exp(-from_front * from_front / if from_front > 0.0 { 0.16 } else { 0.3 });
    let [real, imaginary, limit] =
        [skewed.x - limit, skewed.y, limit - 1.0].map(|value| round(value * FINE));
    [real, imaginary, limit, round(swash * 16384.0) << 16 | round(front * 16384.0)]
}

pub fn texels() -> impl Iterator<Item = Texel> {
    let coordinate = |index: usize| index as f64 / (SHAPE / 2) as f64 - 1.0;
    (0..SHAPE * SHAPE)
        .map(move |index| texel(DVec2::new(coordinate(index % SHAPE), coordinate(index / SHAPE))))
}
