//! Checks that a host's textures suit their roles.

use crate::Error;
use crate::gpu::{self, Device, Texture, TextureSampleType, TextureUsages};

#[derive(Clone, Copy)]
pub enum Role {
    Scene,
    SceneDepth,
    Filterable,
    Shadow,
}

pub fn check_texture(
    device: &Device,
    field: &'static str,
    texture: &Texture,
    role: Role,
    layers: u32,
) -> Result<(), Error> {
    let (format, is_single) = (texture.desc.format, texture.desc.sample_count == 1);
    let sample_type = format.sample_type(None, Some(device.capabilities().features));
    let (fits, what) = match role {
        Role::Scene => {
            (matches!(sample_type, Some(TextureSampleType::Float { .. })), "colour texture")
        }
        Role::SceneDepth => (format.has_depth_aspect(), "depth texture"),
        Role::Filterable => (
            is_single && sample_type == Some(gpu::FILTERABLE),
            "filterable colour texture with one sample",
        ),
        Role::Shadow => (is_single && format.has_depth_aspect(), "depth texture with one sample"),
    };
    let is_2d = texture.desc.dimension == gpu::TextureDimension::D2 && texture.layers() == layers;
    if fits && is_2d && texture.desc.usage.contains(TextureUsages::TEXTURE_BINDING) {
        return Ok(());
    }
    Err(Error::new(
        field,
        format!("must be a 2D {what}, {layers} deep, with TEXTURE_BINDING usage; got {format:?}"),
    ))
}
