//! A sea's queries.
//!
//! Each takes a time, because a surface is 40 KB that JavaScript's collector would free too late.
//! Single points also go through the core's batch calls, which refuse a point that is out of range.

use crate::error::{Error, Result};
use crate::input::{Input, number};
use crate::output::{array, object};
use crate::sea::Sea;
use crate::types::{Number, Numbers, Options, Point, Vector};
use wasm_bindgen::prelude::*;
use wave_core::glam::{DVec2, DVec3};
use wave_core::site::Basin;
use wave_core::{Sample, Surface};

/// The most points in one call, which keeps it far below WebAssembly's 4 GiB.
const POINTS: usize = 1 << 22;

type Query<P, T> = fn(&Surface<'_>, &[P], &mut [T]) -> std::result::Result<(), wave_core::Error>;

#[wasm_bindgen]
impl Sea {
    /// The water's height at a world point; where it is dry, the bed's.
    pub fn height(&self, point: Point, time: Number, options: Option<Options>) -> Result<f64> {
        self.one(Input::new("point", point).point()?, time, options, |surface, at, out| {
            surface.height_into(at, out)
        })
    }

    /// `height` for many points: x, z, x, z and so on.
    pub fn heights(
        &self,
        points: Numbers,
        time: Number,
        options: Option<Options>,
    ) -> Result<Vec<f64>> {
        self.many(&flat_points("points", points)?, time, options, |surface, at, out| {
            surface.height_into(at, out)
        })
    }

    /// How far the water that rests at a point has moved. Its y is measured from the level.
    #[wasm_bindgen(unchecked_return_type = "Vec3")]
    pub fn displacement(
        &self,
        rest: Point,
        time: Number,
        options: Option<Options>,
    ) -> Result<JsValue> {
        let rest = Input::new("rest", rest).point()?;
        Ok(array(
            &self
                .one(rest, time, options, |surface, at, out| surface.displacement_into(at, out))?
                .to_array(),
        ))
    }

    /// `displacement` for many points. It takes two numbers for each, and gives three.
    pub fn displacements(
        &self,
        rest: Numbers,
        time: Number,
        options: Option<Options>,
    ) -> Result<Vec<f64>> {
        let moved = self.many(&flat_points("rest", rest)?, time, options, |surface, at, out| {
            surface.displacement_into(at, out)
        })?;
        Ok(moved.iter().flat_map(DVec3::to_array).collect())
    }

    /// Height, normal, velocity and crest factor at a world point.
    #[wasm_bindgen(unchecked_return_type = "Sample")]
    pub fn sample(&self, point: Point, time: Number, options: Option<Options>) -> Result<JsValue> {
        let point = Input::new("point", point).point()?;
        Ok(sample(
            &self.one(point, time, options, |surface, at, out| surface.sample_into(at, out))?,
        ))
    }

    /// The same for the water that rests at a point.
    #[wasm_bindgen(js_name = sampleRest, unchecked_return_type = "Sample")]
    pub fn sample_rest(
        &self,
        rest: Point,
        time: Number,
        options: Option<Options>,
    ) -> Result<JsValue> {
        let rest = Input::new("rest", rest).point()?;
        Ok(sample(
            &self.one(rest, time, options, |surface, at, out| surface.sample_rest_into(at, out))?,
        ))
    }

    /// Pressure and orbital velocity at a point under the surface.
    #[wasm_bindgen(unchecked_return_type = "Water")]
    pub fn water(&self, point: Vector, time: Number, options: Option<Options>) -> Result<JsValue> {
        let point = Input::new("point", point).vector()?;
        let water =
            self.one(point, time, options, |surface, at, out| surface.water_into(at, out))?;
        Ok(object(&[
            ("surfaceHeight", water.surface_height.into()),
            ("bedHeight", water.bed_height.into()),
            ("pressure", water.pressure.into()),
            ("velocity", array(&water.velocity.to_array())),
            ("density", water.density.into()),
        ]))
    }

    /// The air's velocity at a point in the world, with its profile by height and its gusts.
    #[wasm_bindgen(unchecked_return_type = "Vec3")]
    pub fn wind(&self, point: Vector, time: Number, options: Option<Options>) -> Result<JsValue> {
        let point = Input::new("point", point).vector()?;
        let wind = self.one(point, time, options, |surface, at, out| surface.wind_into(at, out))?;
        Ok(array(&wind.to_array()))
    }

    /// How the waves break at a point on a coast.
    #[wasm_bindgen(unchecked_return_type = "Breaker")]
    pub fn breaker(&self, point: Point, time: Number, options: Option<Options>) -> Result<JsValue> {
        let point = Input::new("point", point).point()?;
        let found =
            self.one(point, time, options, |surface, at, out| surface.breaker_into(at, out))?;
        Ok(object(&[
            ("intensity", found.intensity.into()),
            ("broken", found.broken.into()),
            ("height", found.height.into()),
            ("phase", found.phase.into()),
            ("direction", array(&found.direction.to_array())),
        ]))
    }

    /// Where a ray first crosses the surface, from above or below; `undefined` if it does not.
    #[wasm_bindgen(js_name = castRay, unchecked_return_type = "Hit | undefined")]
    pub fn cast_ray(
        &self,
        origin: Vector,
        direction: Vector,
        #[wasm_bindgen(js_name = maxDistance)] max_distance: Number,
        time: Number,
        options: Option<Options>,
    ) -> Result<JsValue> {
        let hit = self.surface(time, options)?.cast_ray(
            Input::new("origin", origin).vector()?,
            Input::new("direction", direction).vector()?,
            number("maxDistance", max_distance)?,
        )?;
        let convert = |hit: wave_core::Hit| {
            object(&[("distance", hit.distance.into()), ("sample", sample(&hit.sample))])
        };
        Ok(hit.map_or(JsValue::UNDEFINED, convert))
    }
}

impl Sea {
    /// The sea, and then its site's lakes and rivers.
    pub(crate) fn basins(&self) -> Vec<Basin> {
        self.0.site().map_or(vec![Basin::Sea], |site| site.basins().collect())
    }

    pub(crate) fn surface(
        &self,
        time: Number,
        options: Option<Options>,
    ) -> Result<Box<Surface<'_>>> {
        let mut surface = self.0.boxed_at(number("time", time)?)?;
        let Some(options) = options else { return Ok(surface) };
        Input::new("options", options).argument(|fields| {
            if let Some(index) = fields.get("basin")?.given() {
                let basins = self.basins();
                let unknown = || index.out_of_range(&format!("from 0 to {}", basins.len() - 1));
                surface.select_basin(*basins.get(index.count()?).ok_or_else(unknown)?)?;
            }
            if let Some(wavelength) = fields.optional("withoutWavesBelow", Input::number)? {
                surface
                    .drop_waves_below(wavelength)
                    .map_err(|error| Error::named("withoutWavesBelow", &error))?;
            }
            Ok(())
        })?;
        Ok(surface)
    }

    fn many<P, T: Copy + Default>(
        &self,
        points: &[P],
        time: Number,
        options: Option<Options>,
        query: Query<P, T>,
    ) -> Result<Vec<T>> {
        let mut answers = vec![T::default(); points.len()];
        query(&*self.surface(time, options)?, points, &mut answers)?;
        Ok(answers)
    }

    fn one<P, T: Copy + Default>(
        &self,
        point: P,
        time: Number,
        options: Option<Options>,
        query: Query<P, T>,
    ) -> Result<T> {
        Ok(self.many(&[point], time, options, query)?[0])
    }
}

fn flat_points(name: &str, numbers: Numbers) -> Result<Vec<DVec2>> {
    Ok(Input::new(name, numbers).rows(POINTS)?.into_iter().map(DVec2::from).collect())
}

fn sample(sample: &Sample) -> JsValue {
    object(&[
        ("position", array(&sample.position.to_array())),
        ("rest", array(&sample.rest.to_array())),
        ("normal", array(&sample.normal.to_array())),
        ("velocity", array(&sample.velocity.to_array())),
        ("crest", sample.crest.into()),
        ("folded", sample.folded.into()),
        ("wet", sample.wet.into()),
        ("depth", sample.depth.into()),
        ("level", sample.level.into()),
        ("current", array(&sample.current.to_array())),
        ("residual", sample.residual.into()),
    ])
}
