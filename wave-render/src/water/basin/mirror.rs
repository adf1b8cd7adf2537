//! Chooses the plane for planar reflections.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wave_core::Surface;
use wave_core::site::Basin;

use crate::View;

/// The height in metres of the plane to draw [`Host::mirror`](crate::Host::mirror) in.
///
/// It is the level of the sea or lake that fills most of the view. Rivers slope, so they never count.
pub fn mirror_level(surface: &Surface, view: &View) -> f64 {
    let Some(site) = surface.sea().site() else { return surface.level() + surface.tide() };
    let (from_clip, near) = (view.from_clip(), f32::from(view.is_reversed_z()));
    // A grid of 12 × 12 rays over the view.
    let ray = |index: u8| {
        let clip = Vec2::new(f32::from(index % 12), f32::from(index / 12)) / 6.0 - 11.0 / 12.0;
        let [start, further] =
            [near, 0.5].map(|depth| from_clip.project_point3(Vec3::from((clip, depth))));
        (view.eye + start.as_dvec3(), (further - start).as_dvec3())
    };
    let rays: [(DVec3, DVec3); 144] = std::array::from_fn(|index| ray(index as u8));
    let score = |basin: Basin| {
        let level = site.levels(basin).unwrap_or_default()[0];
        let level = level + if basin == Basin::Sea { surface.tide() } else { 0.0 };
        let hits = |(start, direction): &&(DVec3, DVec3)| {
            let distance = (level - start.y) / direction.y;
            let is_water = || {
                let place = site.place((start + direction * distance).xz());
                place.basin == basin && place.bed_height < level
            };
            distance > 0.0 && is_water()
        };
        // Among basins that no ray hits, the nearest in height is the likeliest to come into view.
        (level, rays.iter().filter(hits).count() as f64 - 1e-6 * (level - view.eye.y).abs())
    };
    let scores = site.basins().filter(|basin| !matches!(basin, Basin::River(_))).map(score);
    scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(surface.level(), |(level, _)| level)
}
