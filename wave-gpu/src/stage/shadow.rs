//! Fits the sun's shadow map to the models near the eye.

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{DVec2, DVec3, Mat4, Vec3};

use super::gpu;

/// Texels along a side: the most that WebGL2 promises.
const SIZE: u32 = 2048;
/// Models this near the eye always cast shadows, in metres.
const LEAST_REACH: f32 = 48.0;
/// A narrower map would make shadows harder than the sun's width allows, in metres.
const LEAST_WIDTH: f32 = 32.0;
/// How far behind the last caster a shadow can fall, in metres.
const THROW: f32 = 400.0;

/// The sun's shadow map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shadow {
    /// `Depth32Float` with standard depth: 1 where nothing stands in the light.
    pub map: wgpu::TextureView,
    /// Takes a world position minus the eye to the map's clip space. All outside the map is lit.
    pub to_clip: Mat4,
    /// Metres across a texel.
    pub texel: f32,
}

impl Shadow {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let map = gpu::texture(device, &gpu::describe("shadow", [SIZE; 2], gpu::DEPTH));
        Self { map, to_clip: Mat4::IDENTITY, texel: 1.0 }
    }

    /// `casters` are bounding spheres about the eye. The map's width is a power of two and it
    /// moves by whole texels of the world, so that edges do not crawl.
    pub(super) fn fit(&mut self, eye: DVec3, sun: Vec3, casters: &[(Vec3, f32)]) {
        let up = if sun.y.abs() > 0.99 { Vec3::X } else { Vec3::Y };
        let to_light = look_to_mat4(Vec3::ZERO, -sun, up);
        let gap = |&(centre, radius): &(Vec3, f32)| centre.length() - radius;
        let nearest = casters.iter().map(gap).reduce(f32::min).unwrap_or(0.0);
        let reach = LEAST_REACH.max(3.0 * nearest);
        let window = Vec3::new(2.0 * reach, 2.0 * reach, f32::MAX);
        let (low, high) = casters
            .iter()
            .filter(|caster| gap(caster) <= 2.0 * reach)
            .map(|&(centre, radius)| (to_light.transform_point3(centre), radius))
            .map(|(centre, radius)| ((centre - radius).max(-window), (centre + radius).min(window)))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();

        // The spare twentieth leaves room for snapping and filtering.
        let needed = 1.05 * (high - low).truncate().max_element();
        let width = needed.max(LEAST_WIDTH).log2().ceil().exp2();
        self.texel = width / SIZE as f32;
        let texel = f64::from(self.texel);
        let origin: DVec2 = to_light.as_dmat4().transform_point3(eye).truncate();
        let centre = origin + low.midpoint(high).truncate().as_dvec2();
        let corner = ((centre / texel).round() * texel - origin).as_vec2() - width / 2.0;
        let (far_corner, near, far) = (corner + width, -high.z - 1.0, THROW - low.z);
        self.to_clip =
            directx::orthographic(corner.x, far_corner.x, corner.y, far_corner.y, near, far)
                * to_light;
    }
}
