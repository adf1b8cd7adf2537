//! A sea, and a list of seas.

use crate::describe::Fields;
use crate::error::{Error, Result, unnumbered};
use crate::workers::{run_interruptibly, run_jobs};
use numpy::{PyArray1, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyTuple};
use std::collections::HashMap;
use std::sync::Arc;
use wave_core::disturbance::Disturbances;
use wave_core::glam::{DVec2, DVec3};
use wave_core::{Change, SpectrumKind, Surface};
use wave_io::site::bake_on_threads;

#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Sea(pub Arc<wave_core::Sea>);

impl From<wave_core::Sea> for Sea {
    fn from(sea: wave_core::Sea) -> Self {
        Self(sea.into())
    }
}

#[pymethods]
impl Sea {
    #[new]
    fn new(desc: Bound<'_, PyAny>) -> Result<Self> {
        let desc = Fields(desc).sea()?;
        let is_alone = desc.waves.len() + desc.spectra.len() == 1;
        let sea = wave_core::Sea::new(&desc);
        Ok(sea.map_err(|e| if is_alone { Error::value(unnumbered(&e)) } else { e.into() })?.into())
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> Result<Self> {
        let data = data.to_vec();
        Ok(run_interruptibly(py, move |_| wave_core::Sea::from_bytes(&data))??.into())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    fn to_baked_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_baked_bytes())
    }

    fn tide(&self, time: f64) -> Result<f64> {
        Ok(self.0.at(time)?.tide())
    }

    /// For each point, the significant height and the direction.
    fn local_waves(
        &self,
        py: Python<'_>,
        points: Vec<[f64; 2]>,
        time: f64,
    ) -> Result<Vec<[f64; 3]>> {
        let points: Vec<_> = points.into_iter().map(DVec2::from).collect();
        wave_core::check_points(&points)?;
        let surface = self.0.at(time)?;
        let mut rows = vec![[0.0; 3]; points.len()];
        let jobs = points.chunks(256).zip(rows.chunks_mut(256));
        run_jobs(py, 1, jobs, |(), (points, rows)| {
            for (waves, row) in points.iter().map(|&point| surface.local_waves(point)).zip(rows) {
                *row = [waves.significant_height, waves.direction.x, waves.direction.y];
            }
            Ok(())
        })?;
        Ok(rows)
    }

    fn read_with_own_site(&self, data: &[u8]) -> Result<Self> {
        Ok(wave_core::Sea::from_bytes_with_site_of(data, &self.0)?.into())
    }

    fn to_bytes_without_site<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.0.to_bytes_without_site()?))
    }

    fn warnings(&self) -> Vec<String> {
        self.0.desc().warnings().iter().map(ToString::to_string).collect()
    }

    /// The mean wind, the current and the drift.
    fn flow(&self, time: f64) -> Result<[[f64; 2]; 3]> {
        let surface = self.0.at(time)?;
        Ok([surface.wind(), surface.current(), surface.drift()].map(Into::into))
    }

    fn hash(&self) -> u64 {
        self.0.hash()
    }

    fn physics(&self) -> u32 {
        self.0.physics().number()
    }

    /// Level, depth, seed, and whether there is a site.
    fn water(&self) -> (f64, Option<f64>, u64, bool) {
        (self.0.level(), self.0.depth(), self.0.desc().seed, self.0.site().is_some())
    }

    /// The names of the last weather's spectra, and "listed" if it has listed waves.
    fn parts(&self) -> Vec<&'static str> {
        let desc = self.0.desc();
        let spectra = desc.spectra.iter().map(|spectrum| match spectrum.kind {
            SpectrumKind::PiersonMoskowitz { .. } => "Pierson-Moskowitz",
            SpectrumKind::Jonswap { .. } => "JONSWAP",
            SpectrumKind::Tma { .. } => "TMA",
            SpectrumKind::Wind { .. } => "wind",
            _ => "measured",
        });
        spectra.chain((!desc.waves.is_empty()).then_some("listed")).collect()
    }

    fn with_change(&self, target: &Self, start: f64, duration: f64) -> Result<Self> {
        let mut sea = wave_core::Sea::clone(&self.0);
        sea.apply(&Change::new(target.0.desc().clone(), start, duration))?;
        Ok(sea.into())
    }

    fn to_message(&self, start: f64, duration: f64) -> Result<Vec<u8>> {
        let change = Change::new(self.0.desc().clone(), start, duration);
        // A peer would refuse what this refuses.
        wave_core::Sea::new(&change.target)?.apply(&change)?;
        Ok(change.to_bytes())
    }

    fn with_message(&self, message: &[u8]) -> Result<Self> {
        let mut sea = wave_core::Sea::clone(&self.0);
        sea.apply(&Change::from_bytes(message)?)?;
        Ok(sea.into())
    }

    /// Each change is a description, and when it starts and ends.
    fn with_changes(
        &self,
        py: Python<'_>,
        changes: Vec<(Bound<'_, PyAny>, f64, f64)>,
    ) -> Result<Self> {
        let mut sea = wave_core::Sea::clone(&self.0);
        for (desc, start, end) in changes {
            sea.apply(&Change::new(Fields(desc).sea()?, start, end - start))?;
            py.check_signals()?;
        }
        Ok(sea.into())
    }

    fn without_weather_before(&self, time: f64) -> Result<Self> {
        let mut sea = wave_core::Sea::clone(&self.0);
        sea.forget_before(time)?;
        Ok(sea.into())
    }

    fn with_site(&self, py: Python<'_>, site: Bound<'_, PyAny>, threads: usize) -> Result<Self> {
        let (site, sea) = (Fields(site).site()?, Arc::clone(&self.0));
        let baked = run_interruptibly(py, move |progress| {
            bake_on_threads((*sea).clone(), &site, threads, progress)
        })?;
        Ok(baked.map_err(Error::value)?.into())
    }

    fn summary(&self, time: f64) -> Result<HashMap<&'static str, f64>> {
        macro_rules! named {
            ($from:ident: $($field:ident)*) => { [$((stringify!($field), $from.$field as f64)),*] };
        }
        let summary = self.0.at(time)?.summary();
        Ok(named!(summary: waves significant_height peak_period energy_period mean_period
            zero_crossing_period steepness_scale lift amplitude_sum horizontal_sum
            displacement_error height_error)
        .into())
    }

    fn waves(&self, time: f64) -> Result<Vec<[f64; 6]>> {
        let row = |wave: wave_core::Component| {
            let k = wave.wave_vector;
            [k.x, k.y, wave.omega, wave.phase, wave.amplitude, wave.horizontal]
        };
        Ok(self.0.at(time)?.waves().map(row).collect())
    }

    fn density(&self, frequencies: Vec<f64>) -> Result<Vec<f64>> {
        let mut total = vec![0.0; frequencies.len()];
        for spectrum in &self.0.desc().spectra {
            let density = spectrum.density(self.0.depth())?;
            total.iter_mut().zip(&frequencies).for_each(|(sum, &at)| *sum += density(at));
        }
        Ok(total)
    }

    /// The fast path for one point and one time. `None` leaves conversions and errors to `query`.
    fn one_height(&self, point: &Bound<'_, PyAny>, time: &Bound<'_, PyAny>) -> Option<f64> {
        let mut height = [0.0];
        let times = [plain_number(time)?];
        self.0.series(&times).ok()?.height_into(&[plain_point(point)?], &mut height).ok()?;
        Some(height[0])
    }

    /// As `one_height`, for the displacement.
    fn one_displacement<'py>(
        &self,
        point: &Bound<'py, PyAny>,
        time: &Bound<'py, PyAny>,
    ) -> Option<Bound<'py, PyArray1<f64>>> {
        let mut moved = [DVec3::ZERO];
        let times = [plain_number(time)?];
        self.0.series(&times).ok()?.displacement_into(&[plain_point(point)?], &mut moved).ok()?;
        Some(PyArray1::from_slice(point.py(), &moved[0].to_array()))
    }
}

fn plain_number(value: &Bound<'_, PyAny>) -> Option<f64> {
    let is_plain = value.is_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>();
    is_plain.then(|| value.extract().ok())?
}

fn plain_point(point: &Bound<'_, PyAny>) -> Option<DVec2> {
    let [x, z] = if let Ok(pair) = point.cast_exact::<PyTuple>() {
        (pair.len() == 2)
            .then(|| [0, 1].map(|i| plain_number(&*pair.get_borrowed_item(i).ok()?)))?
    } else if let Ok(pair) = point.cast_exact::<PyList>() {
        (pair.len() == 2).then(|| [0, 1].map(|i| plain_number(&pair.get_item(i).ok()?)))?
    } else {
        let pair = point.cast_exact::<PyArray1<f64>>().ok()?;
        (pair.len() == 2 && pair.is_aligned()).then(|| [0, 1].map(|i| pair.get_owned(i)))?
    };
    Some(DVec2::new(x?, z?))
}

/// One sea for each row of a query, or for each body, and any disturbances that queries add.
#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Seas(pub Vec<Arc<wave_core::Sea>>, pub Option<Disturbances>);

pub fn disturbed<'a>(mut surface: Surface<'a>, disturbances: Option<&Disturbances>) -> Surface<'a> {
    disturbances.into_iter().for_each(|disturbances| surface.disturb(disturbances));
    surface
}

#[pymethods]
impl Seas {
    #[new]
    fn new(seas: Vec<Bound<'_, Sea>>) -> Self {
        Self(seas.iter().map(|sea| sea.get().0.clone()).collect(), None)
    }
}
