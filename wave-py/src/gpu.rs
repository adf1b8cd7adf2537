//! Devices, the GPU's sampler, shader text and the parity check.

use crate::error::{Error, Result, choose};
use crate::fork;
use crate::sea::Sea;
use pyo3::prelude::*;
use std::mem;
use std::sync::{Arc, Mutex};
use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{Library, Part};
use wave_scene::{gpu, sampling};

/// A device on the best adapter that the environment allows.
#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Device {
    adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Device {
    /// This device, or a new one on another adapter if this cannot draw to `format`.
    pub fn drawing_to(&self, format: wgpu::TextureFormat) -> Result<(wgpu::Device, wgpu::Queue)> {
        if gpu::draws_to(&self.adapter, format) {
            return Ok((self.device.clone(), self.queue.clone()));
        }
        gpu::best_adapter_for(format).and_then(|adapter| gpu::open(&adapter)).map_err(Error::gpu)
    }
}

#[pymethods]
impl Device {
    #[new]
    fn new(py: Python<'_>) -> Result<Self> {
        fork::check_gpu()?;
        py.detach(|| {
            let adapter = gpu::best_adapter().map_err(Error::gpu)?;
            let (device, queue) = gpu::open(&adapter).map_err(Error::gpu)?;
            fork::mark_gpu_open();
            Ok(Self { adapter, device, queue })
        })
    }

    fn is_lost(&self, py: Python<'_>) -> Result<bool> {
        fork::check_gpu()?;
        Ok(py.detach(|| wave_gpu::unless_lost(&self.device, || ()).is_err()))
    }

    fn destroy(&self) {
        self.device.destroy();
    }
}

/// A forked child leaks its parent's device, since destroying it would hang.
impl Drop for Device {
    fn drop(&mut self) {
        if fork::inherited_gpu() {
            mem::forget((self.adapter.clone(), self.device.clone(), self.queue.clone()));
        }
    }
}

#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Sampler(pub Arc<Mutex<wave_gpu::Sampler>>);

/// As for [`Device`].
impl Drop for Sampler {
    fn drop(&mut self) {
        if fork::inherited_gpu() {
            mem::forget(Arc::clone(&self.0));
        }
    }
}

#[pymethods]
impl Sampler {
    #[new]
    fn new(on: &Device) -> Result<Self> {
        let sampler =
            wave_gpu::Sampler::new(&on.device, &on.queue, sampling::stages(&on.adapter)[0]);
        Ok(Self(Mutex::new(sampler.map_err(Error::gpu)?).into()))
    }
}

#[pyfunction]
pub fn adapters(py: Python<'_>) -> Vec<String> {
    py.detach(|| gpu::adapters().unwrap_or_default().iter().map(gpu::name).collect())
}

/// For each engine: its name, how many samples were compared, and how many differ or the error.
type ParityRow = (String, usize, Option<usize>, Option<String>);

#[pyfunction]
pub fn parity(py: Python<'_>, sea: &Sea) -> Result<Vec<ParityRow>> {
    fork::check_gpu()?;
    py.detach(|| {
        let adapters = gpu::adapters().map_err(Error::gpu)?;
        let reports = wave_scene::parity::check(&sea.0, &adapters).map_err(Error::value)?;
        let row = |report: wave_scene::parity::Report| {
            Python::attach(|py| py.check_signals())?;
            let error = report.differing.as_ref().err().map(ToString::to_string);
            Ok((report.engine, report.samples, report.differing.ok(), error))
        };
        reports.map(row).collect()
    })
}

#[pyfunction]
pub fn shader(
    dialect: &str,
    terms: (bool, bool, bool),
    up: &str,
    handedness: &str,
    unit: f64,
    part: &str,
) -> Result<String> {
    let (site, coasts, disturbances) = terms;
    let up = choose("up", up, &[("y", Up::Y), ("z", Up::Z)])?;
    let hands = [("right", Handedness::Right), ("left", Handedness::Left)];
    let axes = Axes::new(up, choose("handedness", handedness, &hands)?, unit)?;
    Ok(Library::new(dialect.parse()?)
        .site(site)
        .coasts(coasts)
        .disturbances(disturbances)
        .axes(axes)
        .part(choose("part", part, Part::ALL)?)
        .text())
}
