//! One body of water in one frame. Open water is a single basin with no chart.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use wave_core::look::Look;
use wave_core::site::{Basin, ShoreWaves, Site};
use wave_core::{Surface, shader};

use super::chart::{Chart, number};
use super::conditions::Conditions;
use super::mesh::{GRID, anchor};
use super::uniforms::Uniforms;
use crate::{Error, View};

/// What a rectangle holds of a basin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Share {
    None,
    /// There may be other basins too.
    Part,
    All,
}

pub struct Body<'a> {
    pub basin: Basin,
    /// Of this basin alone.
    pub surface: Surface<'a>,
    pub sea: Conditions,
    /// Still water's least and greatest height, in metres.
    pub levels: [f64; 2],
    pub site: Option<Footing<'a>>,
}

pub struct Footing<'a> {
    chart: &'a Chart,
    number: u8,
    bounds: Option<[DVec2; 2]>,
    surf: ShoreWaves,
    /// How far above the level its water can reach on land, in metres.
    run_up: f64,
}

impl<'a> Body<'a> {
    /// Every basin that has any water.
    pub fn all(surface: &Surface<'a>, chart: Option<&'a Chart>) -> Result<Vec<Self>, Error> {
        let Some((site, chart)) = surface.sea().site().zip(chart) else {
            let (sea, levels) = (Conditions::new(surface), [surface.level(); 2]);
            return Ok(vec![Self {
                basin: Basin::Sea,
                surface: surface.clone(),
                sea,
                levels,
                site: None,
            }]);
        };
        let exists = |&basin: &Basin| basin == Basin::Sea || site.bounds(basin).is_some();
        site.basins()
            .filter(exists)
            .map(|basin| Ok(Self::new(surface.within(basin)?, basin, site, chart)))
            .collect()
    }

    fn new(surface: Surface<'a>, basin: Basin, site: &Site, chart: &'a Chart) -> Self {
        let mut sea = Conditions::new(&surface);
        let footing = surface.shore_waves().map(|surf| {
            let noise = site.desc().noise.as_ref().filter(|_| basin == Basin::Sea);
            sea.reach.y += surf.height + noise.map_or(0.0, |noise| noise.amplitude);
            let (number, bounds) = (number(site, basin), site.bounds(basin));
            Footing { chart, number, bounds, surf, run_up: surf.run_up + 0.05 }
        });
        Self { basin, surface, sea, levels: site.levels(basin).unwrap_or_default(), site: footing }
    }

    pub fn is_river(&self) -> bool {
        matches!(self.basin, Basin::River(_))
    }

    /// How much of what lies between two corners (x, z) in the world may be this basin's water.
    pub fn share(&self, [low, high]: [DVec2; 2]) -> Share {
        let Some(Footing { chart, number, bounds, run_up, .. }) = self.site else {
            return Share::All;
        };
        if bounds.is_some_and(|[least, most]| {
            low.cmpgt(most + chart.cell).any() || high.cmplt(least - chart.cell).any()
        }) {
            return Share::None;
        }
        let summary = chart.summary([low, high]);
        let [first, last] = summary.basins;
        match (first..=last).contains(&number) && f64::from(summary.deepest) > -run_up {
            true if first == last => Share::All,
            true => Share::Part,
            false => Share::None,
        }
    }

    /// The finest cell that its mesh needs, in metres.
    pub fn finest_cell(&self) -> f64 {
        let maps = self.site.as_ref().map_or(1.0, |site| (0.25 * site.chart.cell).min(0.125));
        (self.sea.shortest / 8.0).min(maps).max(1.0 / 128.0)
    }

    pub fn set_uniforms(&self, uniforms: &mut Uniforms, view: &View, look: &Look) {
        let sea = &self.sea;
        uniforms.level = (sea.level - view.eye.y) as f32;
        uniforms.per_rise = 1.0 / (0.6 * sea.height).max(0.05) as f32;
        uniforms.wave_height = sea.height as f32;
        uniforms.least_cutoff = (f64::from(shader::cutoff(&self.surface)) / GRID) as f32;
        let Some(Footing { chart, number, bounds, surf, .. }) = self.site else { return };

        (uniforms.basin, uniforms.is_river) = (number.into(), self.is_river().into());
        uniforms.sinking = if chart.sinks { 0.25 } else { 0.0 };
        uniforms.site_anchor = shader::place(&self.surface, anchor(view));
        let texture = chart.texture.texture();
        let size = DVec2::new(texture.width().into(), texture.height().into()) * chart.cell;
        let eye = view.eye.xz() - chart.origin + 0.5 * chart.cell;
        uniforms.chart_place = Vec4::from((eye.as_vec2(), size.recip().as_vec2()));
        uniforms.surf = Vec4::from(
            [surf.phase, 1.0 / surf.period, surf.height, surf.run_up].map(|value| value as f32),
        );
        // Lines of foam must leave room in a small pool.
        let room = bounds.map_or(f64::MAX, |[least, most]| 0.1 * (most - least).min_element());
        let reach = if self.is_river() { 0.0 } else { look.shore.line_reach.min(room as f32) };
        uniforms.shore = Vec4::new(look.shore.swash, look.shore.breakers, look.shore.rapids, reach);
    }
}

/// The level to draw [`Host::mirror`](super::Host::mirror) about: that of the sea or lake that
/// fills most of a view. Rivers slope, so they never count.
pub fn mirror_level(surface: &Surface, view: &View) -> f64 {
    let Some(site) = surface.sea().site() else { return surface.level() };
    let (from_clip, near) = (view.from_clip(), f32::from(view.is_reversed_z()));
    let ray = |index: u8| {
        let across = Vec2::new(f32::from(index % 12), f32::from(index / 12)) / 6.0 - 11.0 / 12.0;
        let [start, further] =
            [near, 0.5].map(|depth| from_clip.project_point3(Vec3::from((across, depth))));
        (view.eye + start.as_dvec3(), (further - start).as_dvec3())
    };
    let rays: Vec<(DVec3, DVec3)> = (0..144).map(ray).collect();
    let seen = |basin: Basin| {
        let level = site.levels(basin).unwrap_or_default()[0];
        let meets = |(start, along): &&(DVec3, DVec3)| {
            let reach = (level - start.y) / along.y;
            let is_water = || {
                let place = site.place((start + along * reach).xz());
                place.basin == basin && place.bed_height < level
            };
            reach > 0.0 && is_water()
        };
        // Of those that no ray meets, the nearest in height is the likeliest to come into view.
        (level, rays.iter().filter(meets).count() as f64 - 1e-6 * (level - view.eye.y).abs())
    };
    let still = site.basins().filter(|basin| !matches!(basin, Basin::River(_))).map(seen);
    still.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(surface.level(), |(level, _)| level)
}
