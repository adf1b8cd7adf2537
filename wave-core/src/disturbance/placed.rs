//! What a designer places: a great wave, and a calm zone.

use super::term::Patch;
use super::{smoothstep, smoothstep_rate};
use crate::settings::declare;
use crate::waves::checked::{heading, radians};
use crate::{Error, GRAVITY, limits};
use core::f64::consts::TAU;
use glam::{DVec2, dvec2};

/// A crest stands at most this share of its wavelength over the level, which is Stokes's limit.
const STEEPEST: f64 = 1.0 / 12.0;

declare! {
    /// A short group of waves that grows, has one great crest at a chosen place and time, and dies away.
    #[derive(Clone, Copy, Debug, PartialEq)]
    GreatWave;
    settings {
        /// Where it peaks: x and z.
        position: DVec2, limits::POSITION, "m";
        /// When it peaks.
        time: f64, limits::TIME, "s";
        /// How far the crest then lifts the sea. At most a twelfth of the wavelength.
        height: f64, 0.0..=40.0, "m";
        /// From crest to crest.
        wavelength: Option<f64> = None, 1.0..=1000.0, "m" => unset("16 times the height");
        /// Where it runs to: 0 along +X, 90 along +Z.
        direction: f64 = 0.0, limits::ANGLE, "degrees";
        /// The length of its crest.
        width: Option<f64> = None, 1.0..=10_000.0, "m" => unset("3 wavelengths");
        /// How long it takes to grow, and again to die away.
        rise: Option<f64> = None, 0.5..=600.0, "s" => unset("3 periods");
    }
}

impl GreatWave {
    /// A crest of this height in metres, at a point (x, z) and a time in seconds.
    pub fn new(position: DVec2, time: f64, height: f64) -> Self {
        Self { position, time, height, ..Self::with_defaults() }
    }

    /// Sets the wavelength, in metres.
    pub fn wavelength(self, wavelength: f64) -> Self {
        Self { wavelength: Some(wavelength), ..self }
    }

    /// Sets where it runs to, in degrees.
    pub fn direction(self, degrees: f64) -> Self {
        Self { direction: degrees, ..self }
    }

    /// The wavelength, the angular frequency, and the time that it takes to grow.
    fn scales(&self) -> [f64; 3] {
        let wavelength = self.wavelength.unwrap_or((16.0 * self.height).max(1.0));
        let omega = libm::sqrt(GRAVITY * TAU / wavelength);
        [wavelength, omega, self.rise.unwrap_or(3.0 * TAU / omega)]
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.height > STEEPEST * self.scales()[0] {
            let rule = "must be at most a twelfth of the wavelength, or the wave would break";
            return Err(Error::new("height", rule).got(self.height));
        }
        Ok(())
    }

    pub(super) fn span(&self) -> [f64; 2] {
        let rise = self.scales()[2];
        [self.time - rise, self.time + rise]
    }

    /// The first and the second harmonic of a Stokes wave, under an envelope that moves at the group
    /// velocity. `peak` is where the current has carried its position to.
    pub(super) fn patches(&self, peak: DVec2, age: f64) -> [Patch; 2] {
        let ([wavelength, omega, rise], direction) =
            (self.scales(), heading(radians(self.direction)));
        let k = TAU / wavelength;
        let (speed, full) = (0.5 * omega / k, (libm::sqrt(1.0 + 2.0 * k * self.height) - 1.0) / k);
        let grown = 1.0 - age.abs() / rise;
        let (size, growth) =
            (full * smoothstep(grown), -full * age.signum() * smoothstep_rate(grown) / rise);
        let first = Patch {
            centre: peak + direction * (speed * age),
            direction,
            half: dvec2(wavelength, 0.5 * self.width.unwrap_or(3.0 * wavelength)),
            edge: 1.0,
            amplitude: size,
            growth,
            wavelength,
            phase: -0.5 * omega * age,
            omega,
            speed,
        };
        let second = Patch {
            half: 0.8 * first.half,
            amplitude: 0.5 * k * size * size,
            growth: k * size * growth,
            wavelength: 0.5 * wavelength,
            phase: 2.0 * first.phase,
            omega: 2.0 * omega,
            ..first
        };
        [first, second]
    }
}

declare! {
    /// A circle in which the sea's own waves are lower. Wakes, splashes and great waves keep their size.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Calm;
    settings {
        /// Its centre: x and z.
        position: DVec2, limits::POSITION, "m";
        /// Where the sea is whole again.
        radius: f64, 1.0..=5000.0, "m";
        /// The share of the waves' height and velocity that is left inside.
        scale: f64 = 0.0, 0.0..=1.0, "";
        /// The share of the radius over which they return.
        edge: f64 = 0.5, 0.01..=1.0, "";
        /// When the sea begins to fall.
        start: Option<f64> = None, limits::TIME, "s" => unset("always");
        /// When it is whole again.
        end: Option<f64> = None, limits::TIME, "s" => unset("never");
        /// How long it takes to fall, and to return.
        fade: f64 = 5.0, 0.5..=3600.0, "s";
    }
}

impl Calm {
    /// Flat water round a point (x, z), which returns to the sea at this radius in metres.
    pub fn new(position: DVec2, radius: f64) -> Self {
        Self { position, radius, ..Self::with_defaults() }
    }

    /// Sets the share of the waves that is left.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Sets when it starts and ends, in seconds.
    pub fn during(self, start: f64, end: f64) -> Self {
        Self { start: Some(start), end: Some(end), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let [start, end] = self.span();
        if end <= start { Err(Error::new("end", "must be after start").got(end)) } else { Ok(()) }
    }

    pub(super) fn span(&self) -> [f64; 2] {
        [self.start.unwrap_or(f64::MIN), self.end.unwrap_or(f64::MAX)]
    }

    /// Its amplitude is the share of the waves that it takes.
    pub(super) fn patch(&self, time: f64) -> Patch {
        let [start, end] = self.span();
        let (since, until) = (time - start, end - time);
        let (grown, taken) = (since.min(until) / self.fade, 1.0 - self.scale);
        Patch {
            edge: 1.0 / (self.edge * (2.0 - self.edge)),
            amplitude: taken * smoothstep(grown),
            growth: taken * smoothstep_rate(grown) / self.fade
                * if since < until { 1.0 } else { -1.0 },
            ..Patch::round(self.position, self.radius)
        }
    }
}
