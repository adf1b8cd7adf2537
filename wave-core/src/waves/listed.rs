//! A listed Gerstner wave, as its author writes it.

use crate::settings::declare;
use crate::{Physics, limits};

declare! {
    /// One Gerstner wave. Give it an amplitude, a steepness or both; with only one of them it is a
    /// true trochoid, whose water moves in circles.
    ///
    /// ```
    /// let swell = wave_core::Wave::new(50.0).amplitude(1.0).direction(30.0);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    Wave;
    settings {
        /// Distance from crest to crest. Give this or `period`.
        wavelength: f64 = 0.0, limits::WAVELENGTH, "m"
            => unset("from `period`").slider(limits::WAVELENGTH);
        /// Half the height from trough to crest.
        amplitude: Option<f64> = None, limits::AMPLITUDE, "m"
            => unset("from `steepness`").slider(0.0..=8.0).first(0.4);
        /// Wave number times sideways amplitude: 0 is a sine wave and 1 a cusp. The sea's steepness
        /// budget may scale it down.
        steepness: Option<f64> = None, 0.0..=10.0, ""
            => unset("from `amplitude`").slider(0.0..=1.0).first(0.3);
        /// Speed of the crests.
        speed: Option<f64> = None, 0.0..=1000.0, "m/s"
            => unset("from wavelength and depth").slider(0.0..=40.0).first(5.0);
        /// Where the wave travels to: 0 along +X, 90 along +Z.
        direction: f64 = 0.0, limits::ANGLE, "degrees" => slider(-180.0..=360.0);
        /// Phase at the origin at time 0: 0 puts a crest there.
        phase: f64 = 0.0, limits::ANGLE, "degrees" => slider(0.0..=360.0);
        /// Time from crest to crest, for one who drifts with the current.
        period: Option<f64> = None, 0.01..=10_000.0, "s"
            => unset("from `wavelength`").slider(0.5..=25.0).first(6.0).since(Physics::V2);
    }
}

impl Wave {
    /// A wave of this length in metres, travelling along +X.
    pub const fn new(wavelength: f64) -> Self {
        Self { wavelength, ..Self::with_defaults() }
    }

    /// A wave of this period in seconds, travelling along +X. Its length follows from the depth.
    /// It needs physics 2.
    pub const fn with_period(seconds: f64) -> Self {
        Self { period: Some(seconds), ..Self::with_defaults() }
    }

    /// Sets the amplitude, in metres.
    pub const fn amplitude(self, metres: f64) -> Self {
        Self { amplitude: Some(metres), ..self }
    }

    /// Sets the steepness.
    pub const fn steepness(self, steepness: f64) -> Self {
        Self { steepness: Some(steepness), ..self }
    }

    /// Sets the speed of the crests, in m/s.
    pub const fn speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets the direction of travel, in degrees.
    pub const fn direction(self, degrees: f64) -> Self {
        Self { direction: degrees, ..self }
    }

    /// Sets the phase, in degrees.
    pub const fn phase(self, degrees: f64) -> Self {
        Self { phase: degrees, ..self }
    }
}
