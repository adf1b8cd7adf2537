//! The host's shadow map, and what `shadow.wgsl` reads of it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use super::textures::{Role, check_texture};
use crate::error::{Error, check};
use crate::gpu::{self, BindingType, Buffer, Device, Texture, TextureView};

/// As in `shadow.wgsl`.
const MAX_CASCADES: usize = 8;

/// The sun's shadow map. All outside it is lit.
#[derive(Debug)]
#[non_exhaustive]
pub struct ShadowMap<'a, T = Texture> {
    /// A depth texture. It may have layers, or be an atlas.
    pub texture: &'a T,
    /// From a world position minus the eye, in metres, to the map's clip space. It is not used if
    /// there are cascades.
    pub to_clip: Mat4,
    /// Up to eight, from the finest. A point takes the first that holds it. **Experimental.**
    pub cascades: &'a [ShadowCascade],
    /// Whether depth is 1 nearest the sun, and not 0. **Experimental.**
    pub is_reversed: bool,
}

/// One cascade of a [`ShadowMap`].
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShadowCascade {
    /// From a world position minus the eye, in metres, to its clip space.
    pub to_clip: Mat4,
    /// Its layer of the texture.
    pub layer: u32,
    /// Its part of that layer, in texture coordinates: the least u and v, the width and the height.
    pub region: [f32; 4],
}

impl ShadowCascade {
    /// A cascade that fills a layer.
    pub fn new(to_clip: Mat4, layer: u32) -> Self {
        Self { to_clip, layer, region: [0.0, 0.0, 1.0, 1.0] }
    }
}

impl<T> Clone for ShadowMap<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ShadowMap<'_, T> {}

impl<'a, T> ShadowMap<'a, T> {
    /// One map, of standard depth.
    pub fn new(texture: &'a T, to_clip: Mat4) -> Self {
        Self { texture, to_clip, cascades: &[], is_reversed: false }
    }

    /// Cascades of standard depth.
    ///
    /// **Experimental.**
    pub fn cascaded(texture: &'a T, cascades: &'a [ShadowCascade]) -> Self {
        Self { cascades, ..Self::new(texture, Mat4::IDENTITY) }
    }

    fn each_cascade(&self) -> impl Iterator<Item = ShadowCascade> {
        let only = self.cascades.is_empty().then(|| ShadowCascade::new(self.to_clip, 0));
        only.into_iter().chain(self.cascades.iter().copied())
    }
}

impl ShadowMap<'_> {
    pub(super) fn check(&self, device: &Device) -> Result<(), Error> {
        let layers = self.texture.layers();
        check_texture(device, "shadow", self.texture, Role::Shadow, layers)?;
        check("cascades", self.cascades.len(), 0..=MAX_CASCADES, "in number")?;
        self.each_cascade().try_for_each(|ShadowCascade { to_clip, layer, region }| {
            if !to_clip.is_finite() {
                return Err(Error::new("shadow", "must have a finite matrix"));
            }
            check("layer", layer, 0..=layers - 1, "")?;
            region.into_iter().try_for_each(|coordinate| check("region", coordinate, 0.0..=1.0, ""))
        })
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CascadeUniform {
    to_clip: Mat4,
    to_uv: Vec4,
    layer: [u32; 4],
}

/// `ShadowCascades` in `shadow.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    count: u32,
    is_reversed: u32,
    padding: [u32; 2],
    all: [CascadeUniform; MAX_CASCADES],
}

/// What a shader that imports `host/shadow.wgsl` binds as `shadow_cascades` and `shadow_map`.
pub struct ShadowBindings {
    pub cascades: Buffer,
    no_shadow: TextureView,
}

impl ShadowBindings {
    pub fn new(device: &Device) -> Self {
        let no_shadow = gpu::texture(device, &gpu::texture_desc("no shadow", [1; 2], gpu::DEPTH));
        Self { cascades: gpu::uniform_buffer(device, size_of::<Uniform>()), no_shadow }
    }

    /// WebGL2 cannot view a 2D texture as an array, so each needs pipelines of its own.
    pub fn is_layered(shadow: Option<ShadowMap>) -> bool {
        shadow.is_some_and(|map| map.texture.layers() > 1)
    }

    pub fn cascades_type() -> gpu::BindingKind {
        gpu::uniform("ShadowCascades")
    }

    pub fn map_type(is_layered: bool) -> BindingType {
        let dimension = gpu::TextureViewDimension::D2Array;
        if is_layered {
            gpu::sampled(gpu::TextureSampleType::Depth, dimension)
        } else {
            gpu::SHADOW_MAP
        }
    }

    /// WGSL for the pipeline to provide as `shadow_sample`.
    pub fn wgsl(is_layered: bool) -> String {
        let layer = if is_layered { "layer, " } else { "" };
        format!(
            "#binding shadow_map, shadow_sampler
fn compare_shadow(uv: vec2f, layer: i32, depth: f32) -> f32 {{
    return textureSampleCompareLevel(shadow_map, shadow_sampler, uv, {layer}depth);
}}"
        )
    }

    pub fn write(&self, shadow: Option<ShadowMap>) {
        let mut uniform = Uniform::zeroed();
        uniform.is_reversed = shadow.is_some_and(|map| map.is_reversed).into();
        let cascades = shadow.iter().flat_map(ShadowMap::each_cascade);
        for (slot, ShadowCascade { to_clip, layer, region }) in uniform.all.iter_mut().zip(cascades)
        {
            let [u, v, width, height] = region;
            let to_uv = Vec4::new(0.5 * width, -0.5 * height, u + 0.5 * width, v + 0.5 * height);
            *slot = CascadeUniform { to_clip, to_uv, layer: [layer; 4] };
            uniform.count += 1;
        }
        self.cascades.write(0, bytemuck::bytes_of(&uniform));
    }

    pub fn view(&self, map: Option<&Texture>) -> TextureView {
        map.map_or_else(|| self.no_shadow.clone(), Texture::view)
    }
}
