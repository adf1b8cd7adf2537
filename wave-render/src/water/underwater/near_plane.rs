//! The waterline on the near plane: which part of the view starts under water.
//!
//! Where the surface may cross the near plane, the mesh itself is drawn from above into a small
//! height map. The underwater mask and the visible surface are then the same triangles, and meet.
//! For an eye in a dry hull, the hull's walls take the place of the near plane.

use crate::gpu::TextureFormat;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, Vec4};
use wave_core::Surface;
use wave_core::site::Basin;

use crate::View;
use crate::water::basin::BasinState;
use crate::water::uniforms::Uniforms;

pub const HEIGHTS_SIZE: u32 = 256;
/// A texel holds the bits of a float, since WebGL2 may not draw to floats. 0 means no water.
pub const HEIGHTS_FORMAT: TextureFormat = TextureFormat::R32Uint;
/// An eye this far under the bed of a lake or a river, in metres, is out of its water.
const BED_THICKNESS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Submersion {
    Partial,
    Full,
}

/// A near plane that may be in the water.
#[derive(Clone, Copy)]
pub struct NearPlane {
    pub submersion: Submersion,
    pub basin: Basin,
    /// The middle of the near plane in the world, and half the width of a square round it.
    pub centre: DVec2,
    pub half: f64,
    /// The height of still water there.
    level: f64,
}

impl NearPlane {
    /// `None` if it is clear of the water. `room` is the box round a dry hull that the eye is in.
    pub fn new(
        view: &View,
        surface: &Surface,
        basins: &[BasinState],
        patch: Option<[f64; 4]>,
        room: Option<[DVec3; 2]>,
    ) -> Option<Self> {
        let (from_clip, near) = (view.from_clip(), f32::from(view.is_reversed_z()));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| view.eye + from_clip.project_point3(Vec3::new(x, y, near)).as_dvec3());
        let start = room.unwrap_or([corners[0]; 2]);
        let [low, high] =
            corners.iter().fold(start, |[low, high], &at| [low.min(at), high.max(at)]);
        let (centre, half) = (low.midpoint(high).xz(), 0.52 * (high - low).xz().max_element());

        let place = surface.sea().site().map(|site| site.place(centre));
        let basin = place.map_or(Basin::Sea, |place| place.basin);
        let state @ BasinState { sea, .. } = basins.iter().find(|state| state.basin == basin)?;

        // How far the drawn surface may be, anywhere over the near plane, from the query at its centre.
        let range = state.range();
        let steepest = if place.is_some() { sea.steepest + 1.0 } else { sea.steepest };
        let tolerance = 0.1 + 0.05 * sea.height + (3.0 * half * steepest).min(range);
        let water = state.surface.water(centre.extend(0.0).xzy());
        let margin = half + sea.reach.x;
        let inside = patch.map_or(f64::MAX, |[a, b, c, d]| {
            (centre - DVec2::new(a, b)).min(DVec2::new(c, d) - centre).min_element()
        });
        let is_inland =
            place.is_some_and(|place| place.bed_height > water.surface_height + tolerance);
        // There may be air under a lake, as under a pool on a roof.
        let is_beneath = basin != Basin::Sea && high.y < water.bed_height - BED_THICKNESS;
        if low.y > water.surface_height + tolerance || inside < -margin || is_inland || is_beneath {
            return None;
        }
        let is_under = high.y < water.surface_height - tolerance && inside > margin;
        let (submersion, level) = (
            if is_under { Submersion::Full } else { Submersion::Partial },
            place.map_or(sea.level, |place| place.level + state.surface.tide()),
        );
        Some(Self { submersion, basin, centre, half, level })
    }

    pub fn set_uniforms(&self, uniforms: &mut Uniforms, view: &View) {
        let centre = (self.centre - view.eye.xz()).as_vec2();
        let per_half = if self.submersion == Submersion::Partial { 1.0 / self.half } else { 0.0 };
        uniforms.near_plane =
            Vec4::from((centre, per_half as f32, (self.level - view.eye.y) as f32));
    }
}
