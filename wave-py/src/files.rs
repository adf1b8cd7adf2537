//! Scenes, buoy records and measured spectra.

use crate::error::{Error, Result};
use crate::motion::{StateRow, state_row};
use crate::sea::Sea;
use pyo3::prelude::*;
use std::path::PathBuf;
use wave_core::float::State;
use wave_core::{Spectrum, SpectrumKind};
use wave_io::Scene;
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

/// The names of the built-in scenes, which `Sea.load` takes.
#[pyfunction]
pub fn presets() -> Vec<&'static str> {
    Scene::presets().collect()
}

/// A scene's sea, and the scene as text that names its files in full.
#[pyfunction]
pub fn load_scene(py: Python<'_>, name: PathBuf) -> Result<(Sea, String)> {
    py.detach(|| {
        let mut scene = Scene::open(name)?;
        let sea = scene.build_sea(&mut |_| ())?;
        // The sea travels by itself, and a seed may be too large for a table of TOML values.
        scene.sea.seed = 0;
        Ok((sea.into(), scene.to_toml()))
    })
}

/// Reads text that this package wrote.
pub fn parse(text: &str) -> Result<Scene> {
    Scene::parse(text, "").map_err(Error::of_own_text)
}

/// Each body of a scene: the text of its hull, its state, its throttle and its rudder.
#[pyfunction]
pub fn scene_bodies(text: &str, sea: &Sea, time: f64) -> Result<Vec<(String, StateRow, f64, f64)>> {
    let surface = sea.0.at(time)?;
    let body = |mut desc: wave_io::body::BodyDesc| {
        let (state, throttle, rudder) = (desc.state, desc.throttle, desc.rudder);
        (desc.state, desc.throttle, desc.rudder) = (State::default(), 0.0, 0.0);
        if desc.hull.desc.shortest_wave.is_none() && desc.hull.probes.is_empty() {
            desc.hull.desc = desc.hull.desc.for_waves(&surface);
        }
        let mut alone = Scene::default();
        alone.bodies.push(desc);
        (alone.to_toml(), state_row(&state), throttle, rudder)
    };
    Ok(parse(text)?.bodies.into_iter().map(body).collect())
}
