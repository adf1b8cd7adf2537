//! Reads the package's plain dataclasses into the core's descriptions, and back.

use crate::error::{Error, Result, choose};
use numpy::{AllowTypeChange, PyArrayLikeDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wave_core::glam::{DVec2, DVec3};
use wave_core::settings::{Declared, Field, Value};
use wave_core::site::{
    Course, Edge, FlowMap, HeightMap, Lake, Noise, River, RiverPoint, SiteDesc, Surf,
};
use wave_core::{Physics, SeaDesc, Spectrum, SpectrumKind};

/// A description's settings, by name.
pub fn attributes<'py>(py: Python<'py>, desc: &impl Declared) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    for (setting, value) in desc.values() {
        let name = setting.name;
        match value {
            Value::Number(number) => fields.set_item(name, number),
            Value::OptionalNumber(number) => fields.set_item(name, number),
            Value::Count(count) => fields.set_item(name, count),
            Value::OptionalCount(count) => fields.set_item(name, count),
            Value::Seed(seed) => fields.set_item(name, seed),
            Value::Switch(on) => fields.set_item(name, on),
            Value::Point(DVec2 { x, y }) => fields.set_item(name, (x, y)),
            Value::Vector(DVec3 { x, y, z }) => fields.set_item(name, (x, y, z)),
        }?;
    }
    Ok(fields)
}

/// An object whose faults are reported by the name of the field.
pub struct Fields<'py>(pub Bound<'py, PyAny>);

impl<'py> Fields<'py> {
    fn get<T: FromPyObjectOwned<'py>>(&self, name: &str, what: &str) -> Result<T> {
        let value = self.0.getattr(name)?;
        crate::missing::refuse_masked(name, &value)?;
        value.extract::<T>().map_err(|cause| {
            let message = format!("{name} must be {what}, got {value:?}");
            match cause.into().is_instance_of::<PyOverflowError>(value.py()) {
                true => Error::value(message),
                false => PyTypeError::new_err(message).into(),
            }
        })
    }

    fn number(&self, name: &str) -> Result<f64> {
        self.get(name, "a number")
    }

    fn optional(&self, name: &str) -> Result<Option<f64>> {
        self.get(name, "a number or None")
    }

    fn seed(&self, name: &str) -> Result<u64> {
        self.get(name, "a whole number from 0 to 2**64 - 1")
    }

    fn point(&self, name: &str) -> Result<DVec2> {
        self.get::<[f64; 2]>(name, "two numbers, x and z").map(DVec2::from)
    }

    /// The numbers of an array with this many axes, in C order, and its shape.
    fn array(&self, name: &str, axes: usize) -> Result<(Vec<f64>, Vec<usize>)> {
        let array: PyArrayLikeDyn<'py, f64, AllowTypeChange> =
            self.get(name, "an array of numbers")?;
        if array.ndim() != axes {
            let shape = array.shape();
            return Err(Error::value(format_args!("{name} must have {axes} axes, got {shape:?}")));
        }
        Ok((array.as_array().iter().copied().collect(), array.shape().to_vec()))
    }

    fn shaped(&self, name: &str, wanted: [usize; 2]) -> Result<Vec<f64>> {
        match self.array(name, 2)? {
            (numbers, shape) if shape == wanted => Ok(numbers),
            (_, shape) => Err(Error::value(format_args!(
                "{name} must have the shape {wanted:?}, got {shape:?}"
            ))),
        }
    }

    /// As [`Self::array`], but its last axis holds x and z.
    fn pairs(&self, name: &str, axes: usize) -> Result<(Vec<[f64; 2]>, Vec<usize>)> {
        let (numbers, shape) = self.array(name, axes)?;
        if shape[axes - 1] != 2 {
            return Err(Error::value(format_args!(
                "{name} must end in an axis of 2, got {shape:?}"
            )));
        }
        Ok((numbers.as_chunks().0.to_vec(), shape))
    }

    /// `value` must be an instance of the package's class of this name.
    pub fn of(name: &str, class: &str, value: Bound<'py, PyAny>) -> Result<Self> {
        if value.is_instance(&value.py().import("trochoid")?.getattr(class)?)? {
            return Ok(Self(value));
        }
        Err(PyTypeError::new_err(format!("{name} takes trochoid.{class}, got {value:?}")).into())
    }

    fn one<T>(&self, name: &str, class: &str, read: fn(&Self) -> Result<T>) -> Result<Option<T>> {
        let value = Some(self.0.getattr(name)?).filter(|value| !value.is_none());
        value.map(|value| read(&Self::of(name, class, value)?)).transpose()
    }

    fn list<T>(&self, name: &str, class: &str, read: fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items: Vec<Bound<'py, PyAny>> =
            self.get(name, &format!("a list of trochoid.{class}"))?;
        items.into_iter().map(|item| read(&Self::of(name, class, item)?)).collect()
    }

    /// A description with the attribute of each declared setting, and otherwise blank.
    pub fn settings<T: Declared>(&self) -> Result<T> {
        let mut desc = T::blank();
        for (setting, field) in desc.fields() {
            let name = setting.name;
            match field {
                Field::Number(number) => *number = self.number(name)?,
                Field::OptionalNumber(number) => *number = self.optional(name)?,
                Field::Count(count) => *count = self.get(name, "a positive whole number")?,
                Field::OptionalCount(count) => *count = self.get(name, "a whole number or None")?,
                Field::Seed(seed) => *seed = self.seed(name)?,
                Field::Switch(on) => *on = self.get(name, "True or False")?,
                Field::Point(point) => *point = self.point(name)?,
                Field::Vector(vector) => {
                    *vector = self.get::<[f64; 3]>(name, "three numbers")?.into()
                }
            }
        }
        Ok(desc)
    }

    pub fn sea(&self) -> Result<SeaDesc> {
        let mut desc: SeaDesc = self.settings()?;
        if self.0.hasattr("physics")? {
            desc.physics = Physics::from_number(self.get("physics", "1 or 2")?)?;
        }
        desc.wind = self.one("wind", "Wind", Self::settings)?.unwrap_or_default();
        desc.tide = self.one("tide", "Tide", Self::settings)?.unwrap_or_default();
        desc.waves = self.list("waves", "Wave", Self::settings)?;
        desc.spectra = self.list("spectra", "Spectrum", Self::spectrum)?;
        Ok(desc)
    }

    fn spectrum(&self) -> Result<Spectrum> {
        let (height, period) = (|| self.number("height"), || self.number("period"));
        let kind = match self.get::<String>("kind", "a name")?.as_str() {
            "jonswap" => {
                let gamma = self.number("gamma")?;
                SpectrumKind::Jonswap { height: height()?, period: period()?, gamma }
            }
            "tma" => {
                let gamma = self.number("gamma")?;
                SpectrumKind::Tma { height: height()?, period: period()?, gamma }
            }
            "pierson-moskowitz" => {
                SpectrumKind::PiersonMoskowitz { height: height()?, period: period()? }
            }
            "wind" => {
                SpectrumKind::Wind { speed: self.number("speed")?, fetch: self.optional("fetch")? }
            }
            "table" => SpectrumKind::Table {
                frequency: self.array("frequency", 1)?.0,
                density: self.array("density", 1)?.0,
            },
            "directional" => {
                let (frequency, directions) =
                    (self.array("frequency", 1)?.0, self.array("directions", 1)?.0);
                let density = self.shaped("density", [frequency.len(), directions.len()])?;
                SpectrumKind::Directional { frequency, directions, density }
            }
            "moments" => {
                let (frequency, density) =
                    (self.array("frequency", 1)?.0, self.array("density", 1)?.0);
                let moments = self.shaped("moments", [frequency.len(), 4])?.as_chunks().0.to_vec();
                SpectrumKind::Moments { frequency, density, moments }
            }
            other => return Err(Error::value(format_args!("there is no kind {other:?}"))),
        };
        let mut spectrum: Spectrum = self.settings()?;
        spectrum.kind = kind;
        Ok(spectrum)
    }

    pub fn site(&self) -> Result<SiteDesc> {
        let mut desc: SiteDesc = self.settings()?;
        if let Some((bed, edge)) = self.one("bed", "Bed", Self::bed)? {
            desc = desc.bed(bed).edge(edge);
        }
        desc.surf = self.surf()?;
        desc.lakes = self.list("lakes", "Lake", Self::lake)?;
        desc.rivers = self.list("rivers", "River", Self::river)?;
        desc.noise = self.one("noise", "Noise", Self::noise)?;
        Ok(desc)
    }

    fn bed(&self) -> Result<(HeightMap, Edge)> {
        let (heights, shape) = self.array("heights", 2)?;
        let heights = heights.into_iter().map(|height| height as f32).collect();
        let (origin, extent) = (self.point("origin")?, self.point("extent")?);
        let edges = [("sink", Edge::Sink), ("extend", Edge::Extend)];
        let edge = choose("edge", &self.get::<String>("edge", "a name")?, &edges)?;
        Ok((HeightMap::new([shape[1], shape[0]], heights, origin, extent)?, edge))
    }

    fn surf(&self) -> Result<Surf> {
        Ok(self.one("surf", "Surf", Self::settings)?.unwrap_or_default())
    }

    fn noise(&self) -> Result<Noise> {
        let (tile, amplitude) = (self.number("tile")?, self.number("amplitude")?);
        Ok(Noise::generated(self.seed("seed")?, tile, amplitude, self.point("velocity")?))
    }

    fn lake(&self) -> Result<Lake> {
        let mut lake: Lake = self.settings()?;
        lake.outline = self.pairs("outline", 2)?.0.into_iter().map(DVec2::from).collect();
        lake.waves = self.list("waves", "Wave", Self::settings)?;
        lake.spectra = self.list("spectra", "Spectrum", Self::spectrum)?;
        Ok(lake.surf(self.surf()?))
    }

    fn river(&self) -> Result<River> {
        let mut river: River = self.settings()?;
        river.course = match self.one("flow", "FlowMap", Self::flow)? {
            Some(map) => Course::Flow(map),
            None => Course::Spline(self.river_points()?),
        };
        if !self.0.getattr("waves")?.is_none() {
            river.waves = Some(self.list("waves", "Wave", Self::settings)?);
        }
        Ok(river)
    }

    /// A river gives each setting of its points as one number, or as one for each point.
    fn river_points(&self) -> Result<Vec<RiverPoint>> {
        let positions = self.pairs("points", 2)?.0;
        let each = |name: &str| {
            let what = "a number, or one for each point";
            if let Ok(all) = self.get::<Option<f64>>(name, what) {
                return Ok(vec![all; positions.len()]);
            }
            let own = self.get::<Vec<Option<f64>>>(name, what)?;
            let wrong = || Error::value(format_args!("{name} must be {what}, got {}", own.len()));
            if own.len() == positions.len() { Ok(own) } else { Err(wrong()) }
        };
        let mut points: Vec<_> =
            positions.iter().map(|&position| RiverPoint::new(position.into(), 0.0)).collect();
        for (index, setting) in RiverPoint::SETTINGS.iter().enumerate() {
            if setting.name == "position" {
                continue;
            }
            for (point, value) in points.iter_mut().zip(each(setting.name)?) {
                match point.fields().nth(index) {
                    Some((_, Field::OptionalNumber(number))) => *number = value,
                    Some((_, Field::Number(number))) => *number = value.unwrap_or(f64::NAN),
                    _ => {
                        return Err(Error::value(format_args!("{} is not a number", setting.name)));
                    }
                }
            }
        }
        Ok(points)
    }

    fn flow(&self) -> Result<FlowMap> {
        let (velocity, shape) = self.pairs("velocity", 3)?;
        let velocity = velocity.into_iter().map(|pair| pair.map(|speed| speed as f32)).collect();
        let (origin, extent) = (self.point("origin")?, self.point("extent")?);
        let (level, depth) = (self.optional("level")?, self.number("depth")?);
        Ok(FlowMap::new([shape[1], shape[0]], velocity, origin, extent, level, depth)?)
    }
}
