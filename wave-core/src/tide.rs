//! The tide: how far the sea stands above its level.

use crate::error::check;
use crate::settings::declare;
use crate::waves::checked::radians;
use crate::waves::clock::{Clock, whole_cycles};
use crate::wind::Air;
use crate::{Error, Physics, Surface, limits};
use core::f64::consts::TAU;

declare! {
    /// The sea's height above its `level`: `height + amplitude·sin(360°·time/period + phase)`. A
    /// change of weather blends one tide into another. Any of it needs physics 2.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Tide;
    settings {
        /// Its steady part, such as a storm surge.
        height: f64 = 0.0, limits::TIDE, "m" => slider(-2.0..=2.0).since(Physics::V2);
        /// Half the range from low water to high.
        amplitude: f64 = 0.0, 0.0..=20.0, "m" => slider(0.0..=2.0).since(Physics::V2);
        /// From one high water to the next. The default is the moon's, 12 h 25 min.
        period: f64 = 44_714.0, 10.0..=1e7, "s" => slider(60.0..=44_714.0).since(Physics::V2);
        /// At 0 it is rising through its mean at time 0, and at 90 it is high.
        phase: f64 = 0.0, limits::ANGLE, "degrees" => slider(-180.0..=180.0).since(Physics::V2);
    }
}

impl Default for Tide {
    fn default() -> Self {
        Self::new(0.0)
    }
}

impl Tide {
    /// A steady tide of this height, in metres.
    pub const fn new(height: f64) -> Self {
        Self { height, ..Self::with_defaults() }
    }

    /// Makes it rise and fall by `amplitude` metres each way, every `period` seconds.
    pub const fn cycle(self, amplitude: f64, period: f64) -> Self {
        Self { amplitude, period, ..self }
    }

    /// Sets the phase, in degrees.
    pub const fn phase(self, degrees: f64) -> Self {
        Self { phase: degrees, ..self }
    }

    /// Low water and high, in metres.
    pub(crate) fn range(&self) -> [f64; 2] {
        [self.height - self.amplitude, self.height + self.amplitude]
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        crate::settings::check_ranges(self)?;
        self.range().into_iter().try_for_each(|end| check("tide", end, limits::TIDE, "m").map(drop))
    }

    /// Its height and its rate. In a sea that repeats, it makes whole cycles in that time.
    pub(crate) fn at(&self, repeat: Option<f64>, time: f64) -> [f64; 2] {
        if self.amplitude == 0.0 {
            return [self.height, 0.0];
        }
        let frequency = 1.0 / self.period;
        let frequency = repeat.map_or(frequency, |repeat| whole_cycles(frequency, repeat));
        let turns = libm::fmod(frequency * Clock::still(repeat).wrap(time), 1.0);
        let (sin, cos) = libm::sincos(TAU * turns + radians(self.phase));
        [self.height + self.amplitude * sin, self.amplitude * TAU * frequency * cos]
    }
}

/// The tide's height in metres and its rate in m/s, in some weather.
pub(crate) fn at(air: Option<&Air<'_>>, time: f64) -> [f64; 2] {
    let Some(&Air { ends, progress, rate, .. }) = air else { return [0.0; 2] };
    let [old, new] = ends.map(|state| state.desc.tide.at(state.desc.repeat, time));
    let rise = new[0] - old[0];
    let rate = old[1] + (new[1] - old[1]) * progress + rise * rate;
    [old[0] + rise * progress, rate.clamp(-32.0, 32.0)]
}

impl Surface<'_> {
    /// How far the tide has raised the sea above its [level](Surface::level), in metres. Heights and
    /// displacements include it. Within a lake or a river it is 0.
    pub fn tide(&self) -> f64 {
        crate::kernel::units::from_fine(self.table.settings[crate::table::Setting::Tide as usize])
    }
}
