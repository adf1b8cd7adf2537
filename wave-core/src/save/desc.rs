//! A sea's description as bytes.

use super::bytes::{Reader, Writer, damaged};
use crate::{Error, SeaDesc, Spectrum, SpectrumKind, Wave, limits};
use alloc::vec::Vec;

impl Writer {
    pub fn waves(&mut self, waves: &[Wave]) {
        self.count(waves.len());
        for wave in waves {
            self.numbers(&[wave.wavelength, wave.direction, wave.phase]);
            [wave.amplitude, wave.steepness, wave.speed]
                .into_iter()
                .for_each(|number| self.optional(number));
        }
    }

    pub fn desc(&mut self, desc: &SeaDesc) {
        self.raw(&desc.seed.to_le_bytes());
        self.numbers(&[desc.level]);
        self.optional(desc.depth);
        self.waves(&desc.waves);
        self.count(desc.spectra.len());
        for spectrum in &desc.spectra {
            self.numbers(&[spectrum.direction, spectrum.spread, spectrum.choppiness]);
            self.count(spectrum.waves);
            self.kind(&spectrum.kind);
        }
    }

    fn kind(&mut self, kind: &SpectrumKind) {
        let (tag, numbers): (u8, &[f64]) = match *kind {
            SpectrumKind::PiersonMoskowitz { height, period } => (0, &[height, period]),
            SpectrumKind::Jonswap { height, period, gamma } => (1, &[height, period, gamma]),
            SpectrumKind::Tma { height, period, gamma } => (2, &[height, period, gamma]),
            SpectrumKind::Wind { speed, .. } => (3, &[speed]),
            SpectrumKind::Table { .. } => (4, &[]),
        };
        self.raw(&[tag]);
        self.numbers(numbers);
        match kind {
            SpectrumKind::Wind { fetch, .. } => self.optional(*fetch),
            SpectrumKind::Table { frequency, density } => {
                for column in [frequency, density] {
                    self.count(column.len());
                    self.numbers(column);
                }
            }
            _ => {}
        }
    }
}

impl Reader<'_> {
    pub fn waves(&mut self) -> Result<Vec<Wave>, Error> {
        self.list(limits::WAVES, |reader| {
            Ok(Wave {
                wavelength: reader.number()?,
                direction: reader.number()?,
                phase: reader.number()?,
                amplitude: reader.optional()?,
                steepness: reader.optional()?,
                speed: reader.optional()?,
            })
        })
    }

    pub fn desc(&mut self) -> Result<SeaDesc, Error> {
        Ok(SeaDesc {
            physics: self.physics,
            seed: u64::from_le_bytes(self.take()?),
            level: self.number()?,
            depth: self.optional()?,
            waves: self.waves()?,
            spectra: self.list(limits::WAVES, |reader| {
                Ok(Spectrum {
                    direction: reader.number()?,
                    spread: reader.number()?,
                    choppiness: reader.number()?,
                    waves: reader.count()?,
                    kind: reader.kind()?,
                })
            })?,
        })
    }

    fn kind(&mut self) -> Result<SpectrumKind, Error> {
        Ok(match self.take()? {
            [0] => {
                SpectrumKind::PiersonMoskowitz { height: self.number()?, period: self.number()? }
            }
            [1] => SpectrumKind::Jonswap {
                height: self.number()?,
                period: self.number()?,
                gamma: self.number()?,
            },
            [2] => SpectrumKind::Tma {
                height: self.number()?,
                period: self.number()?,
                gamma: self.number()?,
            },
            [3] => SpectrumKind::Wind { speed: self.number()?, fetch: self.optional()? },
            [4] => SpectrumKind::Table {
                frequency: self.list(limits::TABLE_ROWS, Self::number)?,
                density: self.list(limits::TABLE_ROWS, Self::number)?,
            },
            _ => return Err(damaged()),
        })
    }
}
