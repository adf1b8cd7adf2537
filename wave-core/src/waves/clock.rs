//! How time moves the waves: through their frequencies, and by the current's drift.

use super::component::{Component, to_ticks};
use crate::kernel::units::{GRID, nearest, to_grid};
use core::f64::consts::TAU;
use glam::DVec2;

/// Time in a repeating sea is rounded to about this, in seconds, so that the rounding error of
/// `time + period` does not show.
const LOOP_STEP: f64 = 1.0 / (1 << 20) as f64;

/// It holds for as long as the weather is steady, and otherwise for one time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clock {
    /// The period after which the phases repeat, in seconds.
    pub repeat: Option<f64>,
    /// In m/s.
    pub current: DVec2,
    /// The drift is this plus the current times the time, in metres.
    pub origin: DVec2,
}

/// What a time does to the phases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub ticks: i64,
    /// How far the current has carried the waves, in wrapping grid units.
    pub drift: [i32; 2],
}

impl Clock {
    /// The clock of water with no uniform current.
    #[cfg(feature = "alloc")]
    pub fn still(repeat: Option<f64>) -> Self {
        Self { repeat, ..Self::default() }
    }

    /// The time since the last whole period, or the time itself.
    #[inline]
    pub fn wrap(&self, time: f64) -> f64 {
        let Some(period) = self.repeat else { return time };
        let steps = libm::ceil(period / LOOP_STEP);
        let step = libm::rint(libm::fmod(time, period) / period * steps);
        libm::fmod(step + steps, steps) / steps * period
    }

    #[inline]
    pub fn drift(&self, time: f64) -> DVec2 {
        self.origin + self.current * time
    }

    #[inline]
    pub fn at(&self, time: f64) -> Moment {
        let time = self.wrap(time);
        let drift = self.drift(time);
        Moment { ticks: to_ticks(time), drift: [to_grid(drift.x), to_grid(drift.y)] }
    }

    /// A wave as seen from a fixed point: with the Doppler shift in its frequency, and the phase
    /// that then holds at `time`.
    pub fn carried(&self, wave: Component, time: f64) -> Component {
        if *self == Self::default() {
            return wave;
        }
        let (k, wrapped) = (wave.wave_vector, self.wrap(time));
        let drift = self.drift(wrapped).map(|metres| nearest(metres * GRID) / GRID);
        let shift = k.dot(self.current * time - drift) + wave.omega * (time - wrapped);
        Component {
            omega: wave.omega + k.dot(self.current),
            phase: libm::remainder(wave.phase + shift, TAU),
            ..wave
        }
    }
}

/// The nearest frequency that makes whole cycles in `period`, in the same unit per second.
#[cfg(feature = "alloc")]
pub(crate) fn whole_cycles(frequency: f64, period: f64) -> f64 {
    libm::rint(frequency * period) / period
}
