//! Basins: the sea, each lake and each river. Each is drawn with its own waves and uniforms.

mod bindings;
mod mirror;
mod sea_state;
mod shore_texture;

use glam::{DVec2, Vec3Swizzles, Vec4};
use wave_core::look::Look;
use wave_core::site::{Basin, ShoreWaves, Site};
use wave_core::{Surface, shader};

pub use bindings::{BasinBindings, CommonBindings, WaveBindings};
pub use shore_texture::{ShoreTexture, river_breaking};
pub use {mirror::mirror_level, sea_state::SeaState};

use super::mesh::{GRID, anchor};
use super::uniforms::Uniforms;
use crate::arena::{Bump, List};
use crate::{Error, View};
use shore_texture::basin_number;

/// How much of a rectangle a basin covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    None,
    /// There may be other basins too.
    Part,
    All,
}

/// One basin in one frame. Open water is a single basin with no site.
pub struct BasinState<'a> {
    pub basin: Basin,
    /// Of this basin alone.
    pub surface: Surface<'a>,
    pub sea: SeaState<'a>,
    /// Still water's least and greatest height, in metres.
    pub levels: [f64; 2],
    pub site: Option<BasinSite<'a>>,
}

pub struct BasinSite<'a> {
    shore: &'a ShoreTexture,
    number: u8,
    bounds: Option<[DVec2; 2]>,
    surf: ShoreWaves,
    has_coast: bool,
    /// How far above the level its water can reach on land, in metres.
    run_up: f64,
}

impl<'a> BasinState<'a> {
    /// Every basin that has any water.
    pub fn all(
        surface: &Surface<'a>,
        shore: Option<&'a ShoreTexture>,
        arena: &'a Bump,
    ) -> Result<List<'a, Self>, Error> {
        let Some((site, shore)) = surface.sea().site().zip(shore) else {
            let (sea, levels) =
                (SeaState::new(surface, arena), [surface.level() + surface.tide(); 2]);
            let open =
                Self { basin: Basin::Sea, surface: surface.clone(), sea, levels, site: None };
            return Ok(List::from_iter_in([open], arena));
        };
        let mut all = List::with_capacity_in(site.basins().count(), arena);
        for basin in
            site.basins().filter(|&basin| basin == Basin::Sea || site.bounds(basin).is_some())
        {
            all.push(Self::new(surface.within(basin)?, basin, site, shore, arena));
        }
        Ok(all)
    }

    fn new(
        surface: Surface<'a>,
        basin: Basin,
        site: &Site,
        shore: &'a ShoreTexture,
        arena: &'a Bump,
    ) -> Self {
        let mut sea = SeaState::new(&surface, arena);
        let basin_site = surface.shore_waves().map(|surf| {
            let noise = site.desc().noise.as_ref().filter(|_| basin == Basin::Sea);
            let has_coast = site.has_coast() && basin == Basin::Sea;
            let [low, high] =
                if basin == Basin::Sea { [0.0, surface.tide()] } else { site.tides() };
            // The tide reaches into rivers, and a coast raises the waves.
            let backwater = if matches!(basin, Basin::River(_)) { high.max(-low) } else { 0.0 };
            let raised = if has_coast { surf.run_up } else { surf.height };
            sea.reach.y += raised + backwater + noise.map_or(0.0, |noise| noise.amplitude);
            let (number, bounds) = (basin_number(site, basin), site.bounds(basin));
            BasinSite {
                shore,
                number,
                bounds,
                surf,
                has_coast,
                run_up: surf.run_up + high.max(0.0) + 0.05,
            }
        });
        let levels = site.levels(basin).unwrap_or_default().map(|level| level + surface.tide());
        Self { basin, surface, sea, levels, site: basin_site }
    }

    /// From its lowest trough to its highest crest, in metres.
    pub fn range(&self) -> f64 {
        2.0 * self.sea.reach.y + self.levels[1] - self.levels[0]
    }

    pub fn is_river(&self) -> bool {
        matches!(self.basin, Basin::River(_))
    }

    /// How much of the rectangle between two world corners (x, z) may be this basin's water.
    pub fn coverage(&self, [low, high]: [DVec2; 2]) -> Coverage {
        let Some(BasinSite { shore, number, bounds, run_up, .. }) = self.site else {
            return Coverage::All;
        };
        if bounds.is_some_and(|[min, max]| {
            low.cmpgt(max + shore.cell).any() || high.cmplt(min - shore.cell).any()
        }) {
            return Coverage::None;
        }
        let summary = shore.summary([low, high]);
        let [first, last] = summary.basins;
        match (first..=last).contains(&number) && f64::from(summary.deepest) > -run_up {
            true if first == last => Coverage::All,
            true => Coverage::Part,
            false => Coverage::None,
        }
    }

    /// The finest cell that its mesh needs, in metres.
    pub fn finest_cell(&self) -> f64 {
        let maps = self.site.as_ref().map_or(1.0, |site| (0.25 * site.shore.cell).min(0.125));
        (self.sea.shortest / 8.0).min(maps).max(1.0 / 128.0)
    }

    pub fn set_uniforms(&self, uniforms: &mut Uniforms, view: &View, look: &Look) {
        let sea = &self.sea;
        uniforms.level = (sea.level - view.eye.y) as f32;
        uniforms.rise_scale = 1.0 / (0.6 * sea.height).max(0.05) as f32;
        uniforms.wave_height = sea.height as f32;
        uniforms.min_cutoff = (f64::from(shader::cutoff(&self.surface)) / GRID) as f32;
        let Some(BasinSite { shore, number, bounds, surf, has_coast, .. }) = self.site else {
            return;
        };
        uniforms.coast = glam::Vec2::new(has_coast.into(), self.surface.tide() as f32);

        (uniforms.basin, uniforms.is_river) = (number.into(), self.is_river().into());
        uniforms.sink_slope = if shore.sinks { 0.25 } else { 0.0 };
        uniforms.site_anchor = shader::place(&self.surface, anchor(view));
        let texture = shore.texture.texture();
        let size = DVec2::new(texture.width().into(), texture.height().into()) * shore.cell;
        let eye = view.eye.xz() - shore.origin + 0.5 * shore.cell;
        uniforms.shore_mapping = Vec4::from((eye.as_vec2(), size.recip().as_vec2()));
        uniforms.surf = Vec4::from(
            [surf.phase, 1.0 / surf.period, surf.height, surf.run_up].map(|value| value as f32),
        );
        // The cartoon's foam lines must not fill a small pool.
        let max_reach = bounds.map_or(f64::MAX, |[min, max]| 0.1 * (max - min).min_element());
        let reach = if self.is_river() { 0.0 } else { look.shore.line_reach.min(max_reach as f32) };
        uniforms.shore = Vec4::new(look.shore.swash, look.shore.breakers, look.shore.rapids, reach);
    }
}
