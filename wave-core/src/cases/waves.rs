//! Random waves, spectra and descriptions of seas.

use super::Generator;
use crate::{SeaDesc, Spectrum, SpectrumKind, Wave, limits};
use core::f64::consts::TAU;

impl Generator {
    /// A listed wave: mostly plausible, sometimes as steep or as fast as the limits allow.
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
}
