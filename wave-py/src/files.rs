//! Buoy records and measured spectra.

use crate::error::Result;
use pyo3::prelude::*;
use std::path::PathBuf;
use wave_core::{Spectrum, SpectrumKind};
use wave_io::buoy::BuoyFile;

/// Frequencies and their densities.
type Table = (Vec<f64>, Vec<f64>);

fn table(spectrum: Spectrum) -> Table {
    match spectrum.kind {
        SpectrumKind::Table { frequency, density } => (frequency, density),
        _ => Table::default(),
    }
}

#[pyfunction]
pub fn read_spectrum(path: PathBuf) -> Result<Table> {
    Ok(table(wave_io::spectrum::load(path)?))
}

#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Buoy(BuoyFile);

#[pymethods]
impl Buoy {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Result<Self> {
        Ok(Self(py.detach(|| BuoyFile::load(path))?))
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
}
