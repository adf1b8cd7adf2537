//! Random waves, spectra and descriptions of seas.

use super::Generator;
use crate::{Physics, Sea, SeaDesc, Spectrum, SpectrumKind, Tide, Wave, Wind, dispersion, limits};
use core::f64::consts::TAU;

impl Generator {
    /// A listed wave: mostly plausible, sometimes as steep or as fast as the limits allow. Physics 2
    /// refuses the fastest.
    pub fn wave(&mut self) -> Wave {
        let wavelength = self.magnitude(*limits::WAVELENGTH.start(), *limits::WAVELENGTH.end());
        let slope =
            if self.chance(0.1) { self.magnitude(0.4, 1e4) } else { self.uniform(0.0, 0.4) };
        let amplitude = (slope * wavelength / TAU).min(*limits::AMPLITUDE.end());
        Wave {
            steepness: self.option(0.5, |random| random.uniform(0.0, 1.0)),
            speed: self.option(0.2, |random| random.magnitude(0.01, 1000.0)),
            direction: self.uniform(0.0, 360.0),
            phase: self.uniform(0.0, 360.0),
            ..Wave::new(wavelength).amplitude(amplitude)
        }
    }

    /// A spectrum of any kind, with up to `waves` waves.
    pub fn spectrum(&mut self, waves: usize) -> Spectrum {
        let (height, period) = (self.magnitude(0.02, 20.0), self.magnitude(1.0, 25.0));
        let gamma = self.uniform(1.0, 20.0);
        let kind = match self.count([0, 4]) {
            0 => SpectrumKind::PiersonMoskowitz { height, period },
            1 => SpectrumKind::Jonswap { height, period, gamma },
            2 => SpectrumKind::Tma { height, period, gamma },
            3 => SpectrumKind::Wind {
                speed: self.uniform(0.0, 40.0),
                fetch: self.option(0.5, |random| random.magnitude(10.0, 1e6)),
            },
            _ => {
                let density = self.list([8, 39], |random| 30.0 - random.uniform(0.0, 30.0));
                let frequency = (0..density.len()).map(|row| 0.03 + 0.01 * row as f64).collect();
                SpectrumKind::Table { frequency, density }
            }
        };
        Spectrum {
            direction: self.uniform(0.0, 360.0),
            spread: self.uniform(0.0, 90.0),
            choppiness: self.uniform(0.0, 3.0),
            waves: self.length([1, waves]),
            ..Spectrum::new(kind)
        }
    }

    /// A valid description, from flat water to 256 waves.
    pub fn desc(&mut self) -> SeaDesc {
        // Listed waves alone, one spectrum alone, or both.
        let mixes = [(12, [0, 0], 0), (0, [1, 1], limits::WAVES), (40, [0, 2], 100)];
        let (listed, spectra, waves_in_spectrum) = mixes[self.count([0, 2])];
        SeaDesc {
            seed: self.seed(),
            level: self.signed(100.0),
            depth: self.option(0.5, |random| random.magnitude(0.5, 5000.0)),
            waves: self.list([0, listed], Self::wave),
            spectra: self.list(spectra, |random| random.spectrum(waves_in_spectrum)),
            ..SeaDesc::default()
        }
    }

    /// A valid description with the settings of this physics. As a target for the sea `own`, it is
    /// sometimes that sea slightly turned, which needs bridges.
    pub(super) fn sea(&mut self, physics: Physics, own: Option<&SeaDesc>) -> SeaDesc {
        let mut desc = self.desc().physics(physics);
        if let Some(own) = own {
            (desc.level, desc.depth) = (own.level, own.depth);
        }
        if physics == Physics::V1 {
            return desc;
        }
        if let Some(own) = own.filter(|_| self.chance(0.3)) {
            desc = own.clone();
            desc.spectra.iter_mut().for_each(|spectrum| spectrum.direction += self.signed(2.0));
        }
        desc.current =
            self.option(0.7, |random| random.spot(Default::default(), 6.0)).unwrap_or_default();
        desc.current *= if self.chance(0.1) { 8.0 } else { 1.0 };
        desc.wind = Wind {
            speed: self.option(0.3, |random| random.uniform(0.0, 40.0)),
            direction: self.option(0.3, |random| random.uniform(0.0, 360.0)),
            gusts: self.uniform(-0.3, 0.3).max(0.0),
        };
        let tide = |random: &mut Self| {
            let (amplitude, period) =
                (random.uniform(-0.4, 0.4).max(0.0), random.magnitude(10.0, 1e5));
            Tide::new(random.signed(0.6)).cycle(amplitude, period).phase(random.uniform(0.0, 360.0))
        };
        desc.tide = self.option(0.3, tide).unwrap_or_default();
        let water = (self.uniform(990.0, 1250.0), self.option(0.2, |it| it.magnitude(5.0, 1e4)));
        (desc.density, desc.repeat) = own.map_or(water, |own| (own.density, own.repeat));
        for spectrum in &mut desc.spectra {
            self.measure_directions(spectrum);
        }
        if let Some(wave) = desc.waves.first_mut().filter(|wave| wave.period.is_none()) {
            let omega = dispersion::angular_frequency(TAU / wave.wavelength, desc.depth);
            (wave.period, wave.wavelength, wave.speed) = (Some(TAU / omega), 0.0, None);
        }
        // Physics 2 refuses the fastest water. Drop waves, the last first, until it is slow enough.
        while Sea::new(&desc).is_err()
            && (desc.waves.pop().is_some() || desc.spectra.pop().is_some())
        {}
        desc
    }

    /// Gives a table directions, in one of the two ways.
    fn measure_directions(&mut self, spectrum: &mut Spectrum) {
        let SpectrumKind::Table { frequency, density } = spectrum.kind.clone() else { return };
        let measured = if self.chance(0.5) {
            let row =
                |random: &mut Self| [360.0, 1.0, 180.0, 1.0].map(|most| random.uniform(0.0, most));
            let moments = self.list([frequency.len(); 2], row);
            Spectrum::moments(frequency, density, moments)
        } else {
            let density = self.list([12 * frequency.len(); 2], |random| random.uniform(0.0, 0.1));
            Spectrum::directional(frequency, (0..12).map(|n| f64::from(30 * n)).collect(), density)
        };
        (spectrum.kind, spectrum.spread) = (measured.kind, measured.spread);
    }
}
