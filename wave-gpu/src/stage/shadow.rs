//! Fits the sun's cascaded shadow maps to the view.

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{DVec2, Mat4, Vec3};
use wave_render::{ShadowCascade, ShadowMap};

use crate::{View, gpu};

/// The maximum number of cascades. As in `common.wgsl`.
pub const CASCADES: usize = 3;
/// The binding of all the cascades.
pub const MAPS: gpu::BindingType =
    gpu::sampled(gpu::TextureSampleType::Depth, gpu::TextureViewDimension::D2Array);
/// In metres. A narrower cascade would give shadows sharper than the sun's penumbra.
const MIN_WIDTH: f32 = 32.0;
/// The ratio of each cascade's width to the one before.
const GROWTH: f32 = 4.0;
/// How far behind the last caster a shadow can fall, in metres.
const MAX_SHADOW_LENGTH: f32 = 400.0;

/// One cascade.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shadow {
    /// Its layer of [`Shadows::maps`].
    pub map: gpu::TextureView,
    /// Takes a world position minus the eye to the map's clip space.
    pub to_clip: Mat4,
    /// Metres across a texel.
    pub texel: f32,
}

pub struct Shadows {
    /// `Depth32Float` with standard depth, cleared to 1.
    pub maps: gpu::TextureView,
    /// From the finest to the widest.
    pub all: [Shadow; CASCADES],
    used: usize,
    widest: ShadowCascade,
}

impl Shadows {
    pub fn new(device: &gpu::Device, size: u32) -> Self {
        let mut descriptor = gpu::texture_desc("shadow", [size; 2], gpu::DEPTH);
        descriptor.size.depth_or_array_layers = CASCADES as u32;
        let maps = gpu::texture(device, &descriptor);
        let all = std::array::from_fn(|layer| {
            let layers = layer as u32..layer as u32 + 1;
            let map = maps.texture().view_part(gpu::TextureViewDimension::D2, 0..1, layers);
            Shadow { map, to_clip: Mat4::IDENTITY, texel: 1.0 }
        });
        Self { maps, all, used: 1, widest: ShadowCascade::new(Mat4::IDENTITY, 0) }
    }

    /// Texels along a side of a cascade.
    pub fn size(&self) -> u32 {
        self.maps.texture().width()
    }

    /// The widest cascade in use, which is the one that shades the water.
    pub fn for_water(&self) -> ShadowMap<'_> {
        ShadowMap::cascaded(self.maps.texture(), std::slice::from_ref(&self.widest))
    }

    /// The cascades that the last frame used.
    pub fn used(&self) -> &[Shadow] {
        &self.all[..self.used]
    }

    /// `casters` are bounding spheres relative to the eye, and nothing in view is much nearer than
    /// `nearest` metres. Widths are powers of two and cascades snap to texels, so that edges do not
    /// shimmer. It stops at the first cascade that holds every caster.
    pub fn fit(&mut self, view: &View, sun: Vec3, casters: &[(Vec3, f32)], nearest: f32) {
        let up = if sun.y.abs() > 0.99 { Vec3::X } else { Vec3::Y };
        let to_light = look_to_mat4(Vec3::ZERO, -sun, up);
        let (low, high) = casters
            .iter()
            .map(|&(centre, radius)| (to_light.transform_point3(centre), radius))
            .map(|(centre, radius)| (centre - radius, centre + radius))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        // A 10% margin for snapping, filtering and fading.
        let needed = 1.1 * (high - low).truncate().max_element();
        let power = |width: f32| width.max(MIN_WIDTH).log2().ceil().exp2();
        let origin: DVec2 = to_light.as_dmat4().transform_point3(view.eye).truncate();

        let (mut width, size) = (power(6.0 * nearest), self.size() as f32);
        for (shadow, count) in self.all.iter_mut().zip(1..) {
            self.used = count;
            let holds_all = needed <= width;
            let mut middle = to_light.transform_point3(view.forward() * (0.4 * width));
            if holds_all {
                (width, middle) = (power(needed), low.midpoint(high));
            }
            shadow.texel = width / size;
            let (texel, centre) = (f64::from(shadow.texel), origin + middle.truncate().as_dvec2());
            let least = ((centre / texel).round() * texel - origin).as_vec2() - width / 2.0;
            let (most, near, far) = (least + width, -high.z - 1.0, MAX_SHADOW_LENGTH - low.z);
            shadow.to_clip =
                directx::orthographic(least.x, most.x, least.y, most.y, near, far) * to_light;
            self.widest = ShadowCascade::new(shadow.to_clip, count as u32 - 1);
            if holds_all {
                break;
            }
            width *= GROWTH;
        }
    }
}
