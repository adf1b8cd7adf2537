//! Reads the package's plain dataclasses into the core's descriptions.

use crate::error::{Error, Result, choose};
use numpy::{AllowTypeChange, PyArrayLikeDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use wave_core::glam::DVec2;
use wave_core::site::{Edge, FlowMap, HeightMap, Lake, Noise, River, RiverPoint, SiteDesc, Surf};
use wave_core::{Physics, SeaDesc, Spectrum, SpectrumKind, Wave};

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

    fn seed(&self) -> Result<u64> {
        self.get("seed", "a whole number from 0 to 2**64 - 1")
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
    fn of(name: &str, class: &str, value: Bound<'py, PyAny>) -> Result<Self> {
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

    pub fn sea(&self) -> Result<SeaDesc> {
        let mut desc = SeaDesc::default().seed(self.seed()?).level(self.number("level")?);
        if self.0.hasattr("physics")? {
            desc.physics = Physics::from_number(self.get("physics", "1 or 2")?)?;
        }
        desc.depth = self.optional("depth")?;
        desc.waves = self.list("waves", "Wave", Self::wave)?;
        desc.spectra = self.list("spectra", "Spectrum", Self::spectrum)?;
        Ok(desc)
    }

    fn wave(&self) -> Result<Wave> {
        let mut wave = Wave::new(self.number("wavelength")?);
        wave.amplitude = self.optional("amplitude")?;
        wave.steepness = self.optional("steepness")?;
        wave.speed = self.optional("speed")?;
        Ok(wave.direction(self.number("direction")?).phase(self.number("phase")?))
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
            other => return Err(Error::value(format_args!("there is no kind {other:?}"))),
        };
        Ok(Spectrum::new(kind)
            .direction(self.number("direction")?)
            .spread(self.number("spread")?)
            .choppiness(self.number("choppiness")?)
            .waves(self.get("waves", "a positive whole number")?))
    }

    pub fn site(&self) -> Result<SiteDesc> {
        let mut desc = SiteDesc::default();
        if let Some((bed, edge)) = self.one("bed", "Bed", Self::bed)? {
            desc = desc.bed(bed).edge(edge);
        }
        desc.surf = self.one("surf", "Surf", Self::surf)?.unwrap_or_default();
        desc.lakes = self.list("lakes", "Lake", Self::lake)?;
        desc.rivers = self.list("rivers", "River", Self::river)?;
        desc.noise = self.one("noise", "Noise", Self::noise)?;
        desc.cell = self.optional("cell")?;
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
        let mut surf = Surf::new(self.number("strength")?);
        (surf.period, surf.reach) = (self.optional("period")?, self.optional("reach")?);
        Ok(surf)
    }

    fn noise(&self) -> Result<Noise> {
        let (tile, amplitude) = (self.number("tile")?, self.number("amplitude")?);
        Ok(Noise::generated(self.seed()?, tile, amplitude, self.point("velocity")?))
    }

    fn lake(&self) -> Result<Lake> {
        let outline = self.pairs("outline", 2)?.0.into_iter().map(DVec2::from).collect();
        let SeaDesc { seed, level, depth, waves, spectra, .. } = self.sea()?;
        let mut lake = Lake::new(level, outline);
        (lake.seed, lake.depth, lake.waves, lake.spectra) = (seed, depth, waves, spectra);
        Ok(lake.surf(self.one("surf", "Surf", Self::surf)?.unwrap_or_default()))
    }

    fn river(&self) -> Result<River> {
        let mut river = match self.one("flow", "FlowMap", Self::flow)? {
            Some(map) => River::flow(map),
            None => River::spline(self.river_points()?),
        };
        if !self.0.getattr("waves")?.is_none() {
            river = river.waves(self.list("waves", "Wave", Self::wave)?);
        }
        Ok(river.carve(self.get("carve", "True or False")?))
    }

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
        let [width, level, speed, depth] =
            [each("width")?, each("level")?, each("speed")?, each("depth")?];
        let point = |(index, &position): (usize, &[f64; 2])| {
            let given = |values: &[Option<f64>]| values[index].unwrap_or(f64::NAN);
            let mut point = RiverPoint::new(position.into(), given(&width));
            point.level = level[index];
            point.speed(given(&speed)).depth(given(&depth))
        };
        Ok(positions.iter().enumerate().map(point).collect())
    }

    fn flow(&self) -> Result<FlowMap> {
        let (velocity, shape) = self.pairs("velocity", 3)?;
        let velocity = velocity.into_iter().map(|pair| pair.map(|speed| speed as f32)).collect();
        let (origin, extent) = (self.point("origin")?, self.point("extent")?);
        let (level, depth) = (self.optional("level")?, self.number("depth")?);
        Ok(FlowMap::new([shape[1], shape[0]], velocity, origin, extent, level, depth)?)
    }
}
