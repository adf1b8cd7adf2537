//! Buoy records and measured spectra.

use crate::error::{Error, Result};
use crate::sea::Sea;
use pyo3::prelude::*;
use std::path::PathBuf;
use wave_core::{Compass, Spectrum, SpectrumKind};
use wave_io::buoy::BuoyFile;

/// Frequencies, their densities, and then any directions or moments.
type Table = (Vec<f64>, Vec<f64>, Vec<f64>);

fn table(spectrum: Spectrum) -> Table {
    match spectrum.kind {
        SpectrumKind::Table { frequency, density } => (frequency, density, Vec::new()),
        SpectrumKind::Directional { frequency, directions, density } => {
            (frequency, density, directions)
        }
        SpectrumKind::Moments { frequency, density, moments } => {
            (frequency, density, moments.into_flattened())
        }
        _ => Table::default(),
    }
}

#[pyfunction]
pub fn read_spectrum(path: PathBuf, directional: bool) -> Result<Table> {
    use wave_io::spectrum::{load, load_directional};
    Ok(table(if directional { load_directional(path)? } else { load(path)? }))
}

#[pyfunction]
pub fn coming_from(bearing: f64, north: f64) -> f64 {
    Compass { north }.coming_from(bearing)
}

#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Buoy(BuoyFile);

#[pymethods]
impl Buoy {
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        directions: Option<[PathBuf; 4]>,
        north: f64,
    ) -> Result<Self> {
        let load = || match (BuoyFile::load(path)?, directions) {
            (file, Some(paths)) => file.with_directions(&paths, Compass { north }),
            (file, None) => Ok(file),
        };
        Ok(Self(py.detach(load)?))
    }

    #[staticmethod]
    fn direction_files(path: PathBuf) -> Result<[PathBuf; 4]> {
        Ok(BuoyFile::direction_files(path)?)
    }

    fn times(&self) -> Vec<String> {
        self.0.times().map(|time| time.to_string()).collect()
    }

    fn row(&self, number: usize) -> Result<Table> {
        Ok(table(self.0.row(number)?))
    }

    fn at(&self, time: &str) -> Result<Table> {
        Ok(table(self.0.at(time.parse()?)?))
    }

    fn span(&self, rows: [usize; 2]) -> Result<[String; 2]> {
        Ok(<[_; 2]>::from(self.0.span(rows)?.into_inner()).map(|time| time.to_string()))
    }

    /// The records between two times as weather. Each takes the place of `model`'s spectra's kind.
    fn weather(&self, py: Python<'_>, model: &Sea, times: [String; 2]) -> Result<Sea> {
        let times = times[0].parse()?..=times[1].parse()?;
        let (first, changes) = self.0.weather(times, |record| {
            let mut desc = model.0.desc().clone();
            desc.spectra.iter_mut().for_each(|spectrum| spectrum.kind = record.kind.clone());
            desc
        })?;
        let build = || {
            let mut sea = wave_core::Sea::new(&first)?;
            changes.iter().try_for_each(|change| sea.apply(change)).map(|()| sea)
        };
        Ok(py.detach(build).map_err(Error::value)?.into())
    }
}
