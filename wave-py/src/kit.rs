//! The parity kit, and the random inputs behind the hypothesis strategies.

use crate::describe::attributes;
use crate::error::{Error, Result, choose};
use crate::sea::{Sea, Seas, disturbed};
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wave_core::glam::DVec2;
use wave_core::{Physics, SpectrumKind, cases};
use wave_parity::{Kind, TestShader};

pyo3::import_exception!(trochoid._kit, ParityError);

impl From<wave_parity::Error> for Error {
    fn from(error: wave_parity::Error) -> Self {
        match error {
            wave_parity::Error::Differs(_) => ParityError::new_err(error.to_string()).into(),
            wave_parity::Error::Invalid(error) => error.into(),
            _ => Self::value(error),
        }
    }
}

#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct ParityCase(wave_parity::ParityCase);

#[pymethods]
impl ParityCase {
    /// `positions` has two columns.
    #[new]
    fn new(
        py: Python<'_>,
        seas: &Seas,
        positions: PyReadonlyArray2<'_, f64>,
        time: f64,
        cutoff: f64,
        basin: usize,
    ) -> Result<Self> {
        let positions = positions.as_slice()?.as_chunks().0.iter().copied().map(DVec2::from);
        let positions = Vec::from_iter(positions);
        let sea = seas.0.first().ok_or_else(|| Error::value("sea must be given"))?;
        let mut surface = disturbed(sea.at(time)?, seas.1.as_ref()).without_waves_below(cutoff)?;
        let basins = Vec::from_iter(sea.site().into_iter().flat_map(|site| site.basins()));
        if basin > 0 {
            let last = basins.len().saturating_sub(1);
            let rule = || Error::value(format_args!("basin must be from 0 to {last}, got {basin}"));
            surface.select_basin(*basins.get(basin).ok_or_else(rule)?)?;
        }
        Ok(Self(py.detach(|| wave_parity::ParityCase::new(&surface, &positions))?))
    }

    #[staticmethod]
    fn seeded(py: Python<'_>, kind: &str, seed: u64) -> Result<Self> {
        let kind = choose("kind", kind, Kind::ALL)?;
        Ok(Self(py.detach(|| wave_parity::ParityCase::seeded(kind, seed))?))
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    /// The table, the texels, the points and the expected words, each flat.
    fn arrays<'py>(&self, py: Python<'py>) -> [Bound<'py, PyArray1<i32>>; 4] {
        let (case, array) = (&self.0, |words| PyArray1::from_slice(py, words));
        let [table, texels, points] = [case.table(), case.texels(), case.points().as_flattened()]
            .map(|rows| rows.as_flattened());
        [table, texels, points, case.expected().as_flattened()].map(array)
    }

    fn compare(&self, words: &[u8]) -> Result {
        Ok(self.0.compare(words)?)
    }
}

#[pyfunction]
pub fn parity_kinds() -> Vec<&'static str> {
    Kind::ALL.iter().map(|&(name, _)| name).collect()
}

#[pyfunction]
pub fn parity_shader(dialect: &str, site: bool, disturbances: bool, part: &str) -> Result<String> {
    let parts = [("ready", TestShader::ready as fn(_) -> _), ("function", TestShader::function)];
    Ok(choose("part", part, &parts)?(
        TestShader::new(dialect.parse()?).site(site).disturbances(disturbances),
    ))
}

#[pyclass(module = "trochoid._trochoid")]
pub struct Generator(cases::Generator);

/// A sea, points, a time and a filter.
type Case = (Sea, Vec<[f64; 2]>, f64, f64);

#[pymethods]
impl Generator {
    /// `None` is full detail.
    #[new]
    fn new(seed: u64, longest_list: Option<u32>, bits: Option<u32>) -> Self {
        let full = cases::Generator::FULL_DETAIL;
        let detail = [longest_list.unwrap_or(full[0]), bits.unwrap_or(full[1])];
        Self(cases::Generator::simplified(seed, detail))
    }

    fn point(&mut self) -> (f64, f64) {
        self.0.point().into()
    }

    fn time(&mut self) -> f64 {
        self.0.time()
    }

    /// The fields of a `Wave`.
    fn wave<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        attributes(py, &self.0.wave())
    }

    /// The fields of a `Spectrum`.
    fn spectrum<'py>(&mut self, py: Python<'py>, waves: usize) -> PyResult<Bound<'py, PyDict>> {
        let spectrum = self.0.spectrum(waves);
        let fields = attributes(py, &spectrum)?;
        macro_rules! put {
            ($kind:literal: $($name:ident)*) => {{
                $(fields.set_item(stringify!($name), $name)?;)*
                fields.set_item("kind", $kind)?
            }};
        }
        match spectrum.kind {
            SpectrumKind::PiersonMoskowitz { height, period } => {
                put!("pierson-moskowitz": height period)
            }
            SpectrumKind::Jonswap { height, period, gamma } => put!("jonswap": height period gamma),
            SpectrumKind::Tma { height, period, gamma } => put!("tma": height period gamma),
            SpectrumKind::Wind { speed, fetch } => put!("wind": speed fetch),
            SpectrumKind::Table { frequency, density } => {
                let [frequency, density] =
                    [frequency, density].map(|row| PyArray1::from_vec(py, row));
                put!("table": frequency density);
            }
            _ => {}
        }
        Ok(fields)
    }

    fn case(&mut self, kind: &str, physics: u64, most_points: usize) -> Result<Case> {
        let (kind, physics) = (choose("kind", kind, Kind::ALL)?, Physics::from_number(physics)?);
        let case = self.0.case(kind, physics, [1, most_points]);
        let points = case.points.iter().map(DVec2::to_array).collect();
        Ok((case.sea()?.into(), points, case.time, case.without_waves_below))
    }

    fn parity_case(&mut self, kind: &str) -> Result<ParityCase> {
        let kind = choose("kind", kind, Kind::ALL)?;
        Ok(ParityCase(wave_parity::ParityCase::random(kind, &mut self.0)?))
    }
}
