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
    let level_of = |basin: Basin| {
        site.levels(basin).unwrap_or_default()[0]
            + if basin == Basin::Sea { surface.tide() } else { 0.0 }
    };
    let basins = || site.basins().filter(|basin| !matches!(basin, Basin::River(_)));
    // A lake hides the sea under it, so each ray counts only for the first water that it meets.
    let first_hit = |(start, direction): (DVec3, DVec3)| {
        let hits = basins().filter_map(|basin| {
            let distance = (level_of(basin) - start.y) / direction.y;
            let place =
                (distance > 0.0).then(|| site.place((start + direction * distance).xz()))?;
            (place.basin == basin && place.bed_height < level_of(basin))
                .then_some((basin, distance))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(basin, _)| basin)
    };
    let seen: [Option<Basin>; 144] = std::array::from_fn(|index| first_hit(ray(index as u8)));
    // Among basins that no ray hits, the nearest in height is the likeliest to come into view.
    let score = |basin: Basin| {
        let count = seen.iter().filter(|&&hit| hit == Some(basin)).count();
        (level_of(basin), count as f64 - 1e-6 * (level_of(basin) - view.eye.y).abs())
    };
    basins()
        .map(score)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(surface.level(), |(level, _)| level)
}
