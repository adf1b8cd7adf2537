//! The shader library, and the integers that a host uploads for it.

use crate::error::Result;
use crate::input::Input;
use crate::output::array;
use crate::sea::Sea;
use crate::types::{Dialect, Number, Options, Point, ShaderOptions};
use wasm_bindgen::prelude::*;
use wave_core::axes::{Axes, Handedness, Up};
use wave_core::glam::DVec2;
use wave_core::shader::{self, Library, Part, Table};

/// The shader library. Its text is the same for every sea.
#[wasm_bindgen(js_name = shader)]
pub fn shader_text(dialect: Dialect, options: Option<ShaderOptions>) -> Result<String> {
    let library = Library::new(Input::new("dialect", dialect).choice(shader::Dialect::ALL)?);
    let Some(options) = options else { return Ok(library.text()) };
    let library = Input::new("options", options).argument(|fields| {
        let site = fields.optional("site", Input::switch)?.unwrap_or_default();
        let part = fields.optional("part", |name| name.choice(Part::ALL))?;
        let up = fields.optional("up", |name| name.choice(&[("y", Up::Y), ("z", Up::Z)]))?;
        let hands = [("right", Handedness::Right), ("left", Handedness::Left)];
        let handedness = fields.optional("handedness", |name| name.choice(&hands))?;
        let unit = fields.optional("unit", Input::number)?.unwrap_or(1.0);
        let axes = Axes::new(up.unwrap_or_default(), handedness.unwrap_or_default(), unit)?;
        Ok(library.site(site).part(part.unwrap_or_default()).axes(axes))
    })?;
    Ok(library.text())
}

/// A point as the two integers that the shader library takes for `camera`, `rest` or `world`.
#[wasm_bindgen(js_name = shaderPosition, unchecked_return_type = "Vec2")]
pub fn shader_position(point: Point) -> Result<JsValue> {
    Ok(array(&shader::position(checked(point)?).map(f64::from)))
}

#[wasm_bindgen]
impl Sea {
    /// What `trochoid_row` must return at a time: two blocks of 1,024 rows of four integers.
    pub fn table(&self, time: Number, options: Option<Options>) -> Result<Vec<i32>> {
        let table = Table::new(&*self.surface(time, options)?);
        Ok(table.blocks().as_flattened().as_flattened().to_vec())
    }

    /// What `trochoid_texel` must return: four integers for each texel. It is empty with no site.
    pub fn texels(&self) -> Vec<i32> {
        self.0.site().map_or(Vec::new(), |site| shader::texels(site).as_flattened().to_vec())
    }

    /// A point as the two integers that a site's shader functions take for `place`.
    #[wasm_bindgen(js_name = shaderPlace, unchecked_return_type = "Vec2")]
    pub fn shader_place(&self, point: Point, time: Number) -> Result<JsValue> {
        let place = shader::place(&*self.surface(time, None)?, checked(point)?);
        Ok(array(&place.map(f64::from)))
    }

    /// The level to draw each basin at: the sea's, and then its lakes' and its rivers'.
    #[wasm_bindgen(js_name = basinLevels)]
    pub fn basin_levels(&self, time: Number) -> Result<Vec<f64>> {
        let surface = self.surface(time, None)?;
        self.basins().into_iter().map(|basin| Ok(surface.within(basin)?.level())).collect()
    }
}

fn checked(point: Point) -> Result<DVec2> {
    let point = Input::new("point", point).point()?;
    wave_core::check_points(&[point])?;
    Ok(point)
}
