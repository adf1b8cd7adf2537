//! A listed Gerstner wave, as its author writes it.

/// One Gerstner wave. Give it an amplitude, a steepness or both; with only one of them it is a
/// true trochoid, whose water moves in circles.
///
/// ```
/// let swell = wave_core::Wave::new(50.0).amplitude(1.0).direction(30.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// Distance from crest to crest, from 0.05 to 2,000 m.
    pub wavelength: f64,
    /// Half the height from trough to crest, from 0 to 50 m.
    pub amplitude: Option<f64>,
    /// Wave number times sideways amplitude: 0 is a sine wave and 1 a cusp. Up to 10 is accepted,
    /// and the sea's budget scales it down.
    pub steepness: Option<f64>,
    /// Speed of the crests, from 0 to 1,000 m/s. By default it follows from wavelength and depth.
    pub speed: Option<f64>,
    /// Where the wave travels to, in degrees: 0 along +X, 90 along +Z.
    pub direction: f64,
    /// Phase at the origin at time 0, in degrees: 0 puts a crest there.
    pub phase: f64,
}

impl Wave {
    /// A wave of this length in metres, travelling along +X.
    pub const fn new(wavelength: f64) -> Self {
        Self {
            wavelength,
            amplitude: None,
            steepness: None,
            speed: None,
            direction: 0.0,
            phase: 0.0,
        }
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
