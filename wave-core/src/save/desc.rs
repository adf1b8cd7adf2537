//! A sea's description as bytes.

use super::bytes::{Reader, Writer, damaged};
use crate::{Error, Physics, SeaDesc, Spectrum, SpectrumKind, Wave, limits};
use alloc::vec::Vec;

impl Writer {
    pub fn waves(&mut self, waves: &[Wave]) {
        self.count(waves.len());
        waves.iter().for_each(|wave| self.settings(wave));
    }

    pub fn spectra(&mut self, spectra: &[Spectrum]) {
        self.count(spectra.len());
        for spectrum in spectra {
            self.settings(spectrum);
            self.kind(&spectrum.kind);
        }
    }

    pub fn desc(&mut self, desc: &SeaDesc) {
        self.settings(desc);
        self.settings(&desc.wind);
        self.settings(&desc.tide);
        self.waves(&desc.waves);
        self.spectra(&desc.spectra);
    }

    fn kind(&mut self, kind: &SpectrumKind) {
        let (tag, numbers): (u8, &[f64]) = match *kind {
            SpectrumKind::PiersonMoskowitz { height, period } => (0, &[height, period]),
            SpectrumKind::Jonswap { height, period, gamma } => (1, &[height, period, gamma]),
            SpectrumKind::Tma { height, period, gamma } => (2, &[height, period, gamma]),
            SpectrumKind::Wind { speed, .. } => (3, &[speed]),
            SpectrumKind::Table { .. } => (4, &[]),
            SpectrumKind::Directional { .. } => (5, &[]),
            SpectrumKind::Moments { .. } => (6, &[]),
        };
        self.raw(&[tag]);
        self.numbers(numbers);
        match kind {
            SpectrumKind::Wind { fetch, .. } => self.optional(*fetch),
            SpectrumKind::Table { frequency, density } => self.columns(&[frequency, density]),
            SpectrumKind::Directional { frequency, directions, density } => {
                self.columns(&[frequency, directions, density]);
            }
            SpectrumKind::Moments { frequency, density, moments } => {
                self.columns(&[frequency, density]);
                self.count(moments.len());
                self.numbers(moments.as_flattened());
            }
            _ => {}
        }
    }

    fn columns(&mut self, columns: &[&[f64]]) {
        for column in columns {
            self.count(column.len());
            self.numbers(column);
        }
    }
}

impl Reader<'_> {
    pub fn waves(&mut self) -> Result<Vec<Wave>, Error> {
        self.list(limits::WAVES, Self::settings)
    }

    pub fn spectra(&mut self) -> Result<Vec<Spectrum>, Error> {
        self.list(limits::WAVES, |reader| {
            let settings = reader.settings()?;
            Ok(Spectrum { kind: reader.kind()?, ..settings })
        })
    }

    pub fn desc(&mut self) -> Result<SeaDesc, Error> {
        let settings = self.settings()?;
        Ok(SeaDesc {
            physics: self.physics,
            wind: self.settings()?,
            tide: self.settings()?,
            waves: self.waves()?,
            spectra: self.spectra()?,
            ..settings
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
            [5] if self.physics >= Physics::V2 => SpectrumKind::Directional {
                frequency: self.list(limits::TABLE_ROWS, Self::number)?,
                directions: self.list(limits::DIRECTIONS, Self::number)?,
                density: self.list(limits::DIRECTIONAL_CELLS, Self::number)?,
            },
            [6] if self.physics >= Physics::V2 => SpectrumKind::Moments {
                frequency: self.list(limits::TABLE_ROWS, Self::number)?,
                density: self.list(limits::TABLE_ROWS, Self::number)?,
                moments: self.list(limits::TABLE_ROWS, Self::numbers)?,
            },
            _ => return Err(damaged()),
        })
    }
}
