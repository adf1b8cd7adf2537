//! Waves as their author wrote them or a spectrum drew them: checked, but not snapped or budgeted.

use crate::error::check;
use crate::waves::component::Component;
use crate::{Error, Wave, dispersion, limits};
use core::f64::consts::TAU;
use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CheckedWave {
    pub wave_number: f64,
    /// In radians.
    pub direction: f64,
    /// In radians.
    pub phase: f64,
    pub speed: Option<f64>,
    pub amplitude: f64,
    pub horizontal: f64,
    /// Whether it comes from a spectrum.
    pub drawn: bool,
}

impl CheckedWave {
    pub fn listed(wave: &Wave) -> Result<Self, Error> {
        let wave_number = TAU / check("wavelength", wave.wavelength, limits::WAVELENGTH, "m")?;
        let amplitude =
            wave.amplitude.map(|a| check("amplitude", a, limits::AMPLITUDE, "m")).transpose()?;
        let steepness =
            wave.steepness.map(|s| check("steepness", s, 0.0..=10.0, "")).transpose()?;
        let (amplitude, horizontal) = match (amplitude, steepness) {
            (Some(amplitude), Some(steepness)) => (amplitude, steepness / wave_number),
            (Some(amplitude), None) => (amplitude, amplitude),
            (None, Some(steepness)) if limits::AMPLITUDE.contains(&(steepness / wave_number)) => {
                (steepness / wave_number, steepness / wave_number)
            }
            (None, Some(steepness)) => {
                let rule = "must not imply an amplitude over 50 m at this wavelength";
                return Err(Error::new("steepness", rule).got(steepness));
            }
            (None, None) => return Err(Error::new("amplitude", "or steepness must be given")),
        };
        Ok(Self {
            wave_number,
            direction: radians("direction", wave.direction)?,
            phase: radians("phase", wave.phase)?,
            speed: wave
                .speed
                .map(|speed| check("speed", speed, 0.0..=1000.0, "m/s"))
                .transpose()?,
            amplitude,
            horizontal,
            drawn: false,
        })
    }

    pub fn wave_vector(&self) -> DVec2 {
        heading(self.direction) * self.wave_number
    }

    /// Its angular frequency, were its wave number `k`.
    pub fn omega(&self, k: f64, depth: Option<f64>) -> f64 {
        self.speed.map_or_else(|| dispersion::angular_frequency(k, depth), |speed| speed * k)
    }

    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "the f64 evaluator needs alloc"))]
    pub fn component(&self, depth: Option<f64>) -> Component {
        let half_k = if self.drawn { 0.5 * self.wave_number } else { 0.0 };
        Component {
            wave_vector: self.wave_vector(),
            omega: self.omega(self.wave_number, depth),
            phase: self.phase,
            amplitude: self.amplitude,
            horizontal: self.horizontal,
            amplitude_rate: 0.0,
            horizontal_rate: 0.0,
            lift: half_k * self.amplitude * self.horizontal,
            lift_rate: 0.0,
        }
    }
}

/// The unit vector at this angle from +X towards +Z.
pub(crate) fn heading(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

pub(crate) fn radians(field: &'static str, degrees: f64) -> Result<f64, Error> {
    Ok(libm::fmod(check(field, degrees, limits::ANGLE, "degrees")?, 360.0) * (TAU / 360.0))
}

/// Checks what every sea has, whatever its waves.
pub(crate) fn check_water(level: f64, depth: Option<f64>, waves: usize) -> Result<(), Error> {
    check("level", level, limits::POSITION, "m")?;
    depth.map(|depth| check("depth", depth, limits::DEPTH, "m")).transpose()?;
    if waves > limits::WAVES {
        return Err(Error::new("waves", "must number at most 256 in one sea").got(waves as f64));
    }
    Ok(())
}

/// Every wave of a description: the listed ones, then each spectrum's.
#[cfg(feature = "alloc")]
pub(crate) fn all_waves(desc: &crate::SeaDesc) -> Result<alloc::vec::Vec<CheckedWave>, Error> {
    check_water(desc.level, desc.depth, desc.waves.len())?;
    let mut waves = alloc::vec::Vec::new();
    for (index, wave) in desc.waves.iter().enumerate() {
        waves.push(CheckedWave::listed(wave).map_err(|error| error.within("wave", index))?);
    }
    for (index, spectrum) in desc.spectra.iter().enumerate() {
        check("waves", spectrum.waves as f64, 1.0..=limits::WAVES as f64, "")
            .and_then(|_| check_water(desc.level, desc.depth, waves.len() + spectrum.waves))
            .and_then(|()| {
                crate::spectrum::draw(spectrum, desc.depth, [desc.seed, index as u64], &mut waves)
            })
            .map_err(|error| error.within("spectrum", index))?;
    }
    Ok(waves)
}
