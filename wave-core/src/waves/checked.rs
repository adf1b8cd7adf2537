//! Waves as their author wrote them or a spectrum drew them: checked, but not snapped or budgeted.

use crate::settings::check_ranges;
use crate::waves::component::{Carrier, Component};
use crate::{Error, Physics, Wave, dispersion, limits};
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
    /// `depth` turns a period into a wavelength, and under physics 2 flattens the orbits.
    pub fn listed(wave: &Wave, physics: Physics, depth: Option<f64>) -> Result<Self, Error> {
        let wave = &with_wavelength(wave, depth)?;
        check_ranges(wave)?;
        let wave_number = TAU / wave.wavelength;
        let flattening = orbit_flattening(wave_number, physics, depth);
        let (amplitude, horizontal) = match (wave.amplitude, wave.steepness) {
            (Some(amplitude), Some(steepness)) => (amplitude, steepness / wave_number),
            (Some(amplitude), None) => (amplitude, amplitude / flattening),
            (None, Some(steepness)) => {
                let amplitude = steepness / wave_number * flattening;
                if !limits::AMPLITUDE.contains(&amplitude) {
                    let rule = "must not imply an amplitude over 50 m at this wavelength";
                    return Err(Error::new("steepness", rule).got(steepness));
                }
                (amplitude, steepness / wave_number)
            }
            (None, None) => return Err(Error::new("amplitude", "or steepness must be given")),
        };
        Ok(Self {
            wave_number,
            direction: radians(wave.direction),
            phase: radians(wave.phase),
            speed: wave.speed,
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

    pub fn carrier(&self, depth: Option<f64>) -> Carrier {
        Carrier::snap(self.wave_vector(), |k| self.omega(k, depth), self.phase, self.drawn)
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

/// The wave with the wavelength that its period implies, if it has a period.
fn with_wavelength(wave: &Wave, depth: Option<f64>) -> Result<Wave, Error> {
    let Some(period) = wave.period else { return Ok(*wave) };
    if wave.wavelength != 0.0 {
        return Err(Error::new("period", "and wavelength cannot both be given"));
    }
    check_ranges(&Wave { wavelength: 1.0, ..*wave })?;
    let free = || TAU / dispersion::wave_number(TAU / period, depth);
    let wavelength = wave.speed.map_or_else(free, |speed| speed * period);
    if !limits::WAVELENGTH.contains(&wavelength) {
        return Err(Error::new("period", "must imply a wavelength from 0.05 to 2000 m").got(period));
    }
    Ok(Wave { wavelength, ..*wave })
}

/// The height of an orbit at the surface over its length: tanh(k·depth) in linear theory. Physics 1
/// keeps orbits round.
pub(crate) fn orbit_flattening(wave_number: f64, physics: Physics, depth: Option<f64>) -> f64 {
    depth.filter(|_| physics >= Physics::V2).map_or(1.0, |depth| libm::tanh(wave_number * depth))
}

/// The unit vector at this angle from +X towards +Z.
pub(crate) fn heading(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

pub(crate) fn radians(degrees: f64) -> f64 {
    libm::fmod(degrees, 360.0) * (TAU / 360.0)
}

pub(crate) fn check_count(waves: usize) -> Result<(), Error> {
    if waves > limits::WAVES {
        return Err(Error::new("waves", "must number at most 256 in one sea").got(waves as f64));
    }
    Ok(())
}

/// Every wave of a description: the listed ones, then each spectrum's.
#[cfg(feature = "alloc")]
pub(crate) fn all_waves(desc: &crate::SeaDesc) -> Result<alloc::vec::Vec<CheckedWave>, Error> {
    check_ranges(desc)?;
    check_ranges(&desc.wind)?;
    check_count(desc.waves.len())?;
    let mut waves = alloc::vec::Vec::new();
    for (index, wave) in desc.waves.iter().enumerate() {
        let checked = CheckedWave::listed(wave, desc.physics, desc.depth);
        waves.push(checked.map_err(|error| error.within("wave", index))?);
    }
    for (index, spectrum) in desc.spectra.iter().enumerate() {
        check_ranges(spectrum)
            .and_then(|()| check_count(waves.len() + spectrum.waves))
            .and_then(|()| {
                crate::spectrum::draw(spectrum, desc.depth, [desc.seed, index as u64], &mut waves)
            })
            .map_err(|error| error.within("spectrum", index))?;
    }
    for wave in &mut waves[desc.waves.len()..] {
        wave.horizontal /= orbit_flattening(wave.wave_number, desc.physics, desc.depth);
    }
    Ok(waves)
}
