//! Which part of the lens is under water.
//!
//! Where the surface may cross the near plane, the mesh itself is drawn from above into a small map
//! of heights round it. So the mask and the drawn surface are the same triangles, and meet.

use glam::{DVec2, Vec3, Vec3Swizzles, Vec4};
use wave_core::Surface;
use wave_core::site::Basin;
use wgpu::TextureFormat;

use super::basin::Body;
use super::uniforms::Uniforms;
use crate::View;

pub const LENS_SIZE: u32 = 256;
/// The bits of a float, since WebGL2 need not draw to floats. 0 is no water.
pub const LENS_FORMAT: TextureFormat = TextureFormat::R32Uint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dip {
    Across,
    Under,
}

/// A lens that may be in the water.
#[derive(Clone, Copy)]
pub struct Lens {
    pub dip: Dip,
    pub basin: Basin,
    /// The middle of the near plane in the world, and half the width of a square round it.
    pub middle: DVec2,
    pub half: f64,
    /// The height of still water there.
    level: f64,
}

impl Lens {
    /// `None` if it is clear of the water.
    pub fn new(
        view: &View,
        surface: &Surface,
        bodies: &[Body],
        patch: Option<[f64; 4]>,
    ) -> Option<Self> {
        let (from_clip, near) = (view.from_clip(), f32::from(view.is_reversed_z()));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| view.eye + from_clip.project_point3(Vec3::new(x, y, near)).as_dvec3());
        let [low, high] =
            corners.iter().fold([corners[0]; 2], |[low, high], &at| [low.min(at), high.max(at)]);
        let (middle, half) = (low.midpoint(high).xz(), 0.52 * (high - low).xz().max_element());

        let place = surface.sea().site().map(|site| site.place(middle));
        let basin = place.map_or(Basin::Sea, |place| place.basin);
        let body @ Body { sea, .. } = bodies.iter().find(|body| body.basin == basin)?;

        // How far the drawn surface may be, anywhere over the lens, from the query in its middle.
        let range = 2.0 * sea.reach.y + body.levels[1] - body.levels[0];
        let steepest = if place.is_some() { sea.steepest + 1.0 } else { sea.steepest };
        let slack = 0.1 + 0.05 * sea.height + (3.0 * half * steepest).min(range);
        let water = body.surface.water(middle.extend(0.0).xzy());
        let margin = half + sea.reach.x;
        let inside = patch.map_or(f64::MAX, |[a, b, c, d]| {
            (middle - DVec2::new(a, b)).min(DVec2::new(c, d) - middle).min_element()
        });
        let is_inland = place.is_some_and(|place| place.bed_height > water.surface_height + slack);
        if low.y > water.surface_height + slack || inside < -margin || is_inland {
            return None;
        }
        let is_under = high.y < water.surface_height - slack && inside > margin;
        let (dip, level) = (
            if is_under { Dip::Under } else { Dip::Across },
            place.map_or(sea.level, |place| place.level),
        );
        Some(Self { dip, basin, middle, half, level })
    }

    pub fn set_uniforms(&self, uniforms: &mut Uniforms, view: &View) {
        let middle = (self.middle - view.eye.xz()).as_vec2();
        let per_half = if self.dip == Dip::Across { 1.0 / self.half } else { 0.0 };
        uniforms.lens = Vec4::from((middle, per_half as f32, (self.level - view.eye.y) as f32));
    }
}
