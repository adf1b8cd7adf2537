//! How the waves break at a point.

use super::sample::{padded, runs};
use crate::kernel::backend::Backend;
use crate::kernel::cpu::{Answer, Datum, Query};
use crate::kernel::site::{self, coast::BREAKER_WORDS};
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::from_fine;
use crate::kernel::value::Int;
use crate::{Error, Surface};
use core::f64::consts::PI;
use glam::DVec2;

/// How the waves break at a point. All is zero on dry land and in open water, whose whitecaps are
/// in [`Sample::crest`](crate::Sample::crest). Shore waves have only an `intensity`.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Breaker {
    /// How hard the water is breaking, from 0 to 1: on the front of a broken wave, or where a wave
    /// climbs a wall. Foam and spray are born by it, and it suits the loudness of surf.
    pub intensity: f64,
    /// How far the wave that is passing has broken, from 0 to 1, on its front and behind it.
    pub broken: f64,
    /// That wave's height from trough to crest, in metres.
    pub height: f64,
    /// Its phase in radians: 0 on the crest, up to π ahead of it, and down to −π behind.
    pub phase: f64,
    /// Where it is going along X and Z, as a unit vector.
    pub direction: DVec2,
}

/// A wave's linear height over the highest that the depth can carry, from the length of the kernel's v.
pub(crate) fn relative_height(radius: f64) -> f64 {
    2.0 * radius / libm::sqrt((1.0 - radius * radius).max(1e-9))
}

/// How far a wave of that relative height pitches forward, in radians.
pub(crate) fn pitch(relative_height: f64) -> f64 {
    let x = ((relative_height - 0.6) / 0.55).clamp(0.0, 1.0);
    0.42 * PI * x * x * (3.0 - 2.0 * x)
}

/// Its crest then lies about this share of the pitch ahead of the linear wave's.
pub(crate) const CREST_PHASE: f64 = 0.8;

#[derive(Clone, Copy)]
pub(crate) struct BreakerQuery;

impl Query<BREAKER_WORDS> for BreakerQuery {
    type Point = DVec2;
    type Answer = Breaker;
    const WORDS: Option<Answer> = None;

    #[inline(always)]
    fn solves(self, on_site: bool) -> bool {
        on_site
    }

    runs!(
        BREAKER_WORDS,
        |_waves, at, _, _| [Int::constant(at.x.0, 0)],
        site::query::breaker(_waves, at)
    );

    #[inline(never)]
    fn decode(self, _: Datum, _: DVec2, words: [i32; BREAKER_WORDS]) -> Breaker {
        let [intensity, broken, height, real, imaginary, x, z, ..] = words.map(from_fine);
        let length = libm::sqrt(x * x + z * z).max(f64::MIN_POSITIVE);
        let crest =
            CREST_PHASE * pitch(relative_height(libm::sqrt(real * real + imaginary * imaginary)));
        let phase = libm::atan2(imaginary, real) - crest;
        let phase = if phase < -PI { phase + 2.0 * PI } else { phase };
        Breaker { intensity, broken, height, phase, direction: DVec2::new(x, z) / length }
    }
}

impl Surface<'_> {
    /// How the waves break at a world point.
    ///
    /// **Experimental.**
    pub fn breaker(&self, point: DVec2) -> Breaker {
        self.single(BreakerQuery, point)
    }

    /// [`Surface::breaker`] for many points.
    ///
    /// **Experimental.**
    pub fn breaker_into(&self, points: &[DVec2], out: &mut [Breaker]) -> Result<(), Error> {
        self.batch(BreakerQuery, points, out)
    }
}
