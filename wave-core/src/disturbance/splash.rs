//! A splash: Cauchy and Poisson's response to an impulse on the surface.

use super::spectrum::{Shape, Spectrum};
use super::term::{Patch, Rings};
use super::{smoothstep, smoothstep_rate};
use crate::settings::declare;
use crate::{Error, GRAVITY, limits};
use alloc::sync::Arc;
use core::f64::consts::PI;
use glam::DVec2;

/// The impulse that opens a cavity of depth d is d over this frequency, in units of √(g/radius).
const FREQUENCY: f64 = 1.2;

/// When the cavity has settled and when the rings are gone, in units of √(radius/g).
const SETTLED: f64 = 8.0;
const LIFE: f64 = 60.0;

declare! {
    /// Something that struck the water. A cavity opens and rebounds, and rings spread from it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Splash;
    settings {
        /// Its centre: x and z.
        position: DVec2, limits::POSITION, "m";
        /// When it begins.
        time: f64, limits::TIME, "s";
        /// The cavity's radius: about 0.1 for a stone, 0.7 for a cannonball and 8 for a depth charge.
        radius: f64, 0.02..=50.0, "m";
        /// How deep the cavity gets, at most its radius. Below zero the water rises first, as over an explosion.
        depth: Option<f64> = None, -10.0..=10.0, "m" => unset("0.7 of the radius, up to 10 m");
        /// Whether the cavity moves the surface. A falling body fills its own, and leaves only the rings.
        cavity: bool = true;
    }
}

impl Splash {
    /// A splash at a point (x, z) and a time in seconds, with this radius in metres.
    pub fn new(position: DVec2, time: f64, radius: f64) -> Self {
        Self { position, time, radius, ..Self::with_defaults() }
    }

    /// Sets how deep the cavity gets, in metres.
    pub fn depth(self, depth: f64) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// How deep the cavity gets, in metres: as it was given, or else by default.
    pub fn cavity_depth(&self) -> f64 {
        self.depth.unwrap_or((0.7 * self.radius).min(10.0))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.cavity_depth().abs() > self.radius {
            return Err(Error::new("depth", "must be at most the radius").got(self.cavity_depth()));
        }
        Ok(())
    }

    fn unit(&self) -> f64 {
        libm::sqrt(self.radius / GRAVITY)
    }

    pub(super) fn span(&self) -> [f64; 2] {
        [self.time, self.time + LIFE * self.unit()]
    }

    pub(super) fn rings(&self, find: impl FnOnce(Shape) -> Arc<Spectrum>) -> Rings {
        let (unit, volume) = (self.unit(), PI * self.radius * self.radius * self.cavity_depth());
        // Stationary phase fails for the first moments. Without a cavity the rings also wait for
        // the body to be left behind.
        let ages = if self.cavity { [1.5, 4.5, LIFE] } else { [3.0, 7.0, LIFE] };
        Rings::new(
            (self.position, self.time),
            (find(Shape::Splash), unit),
            volume * unit / FREQUENCY,
            ages.map(|age| age * unit),
        )
    }

    /// The cavity. The height at its centre is close to a sine that dies away as a Gaussian, with the
    /// mean and the variance of the impulse's frequencies.
    pub(super) fn patch(&self, centre: DVec2, age: f64) -> Option<Patch> {
        let (unit, size) = (self.unit(), -1.07 * self.cavity_depth());
        let age = Some(age / unit).filter(|&age| self.cavity && age < SETTLED)?;
        let ((sin, cos), decay) = (libm::sincos(1.38 * age), libm::exp(-0.058 * age * age));
        let left = 0.5 * (SETTLED - age);
        let rate =
            (1.38 * cos - 0.116 * age * sin) * smoothstep(left) - 0.5 * sin * smoothstep_rate(left);
        Some(Patch {
            amplitude: size * decay * sin * smoothstep(left),
            growth: size * decay * rate / unit,
            wavelength: 3.3 * self.radius,
            ..Patch::round(centre, 1.4 * self.radius)
        })
    }
}
