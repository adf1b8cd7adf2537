//! A host's frame, with wgpu's textures.

use wave_render::gpu;

/// The host's frame so far: its colour, depth, light and objects. Start from `Host::new` and set what
/// you have. [`wave_render::Host`] describes the fields.
pub type Host<'a> = wave_render::Host<'a, wgpu::Texture, SkyImage>;

/// The sun's shadow map. [`wave_render::ShadowMap`] describes the fields.
pub type ShadowMap<'a> = wave_render::ShadowMap<'a, wgpu::Texture>;

/// The shadows of clouds. [`wave_render::CloudMap`] describes the fields.
///
/// **Experimental.**
pub type CloudMap<'a> = wave_render::CloudMap<'a, wgpu::Texture>;

/// Everything that one view of one frame is drawn from.
///
/// **Experimental.**
pub type FrameInputs<'a> = wave_render::FrameInputs<'a, Host<'a>>;

/// The sky, as linear radiance. Only what is above the horizon is used, and it needs no mip maps.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SkyImage {
    /// A direction lies at u = atan2(z, x)/2π + ½, v = acos(y)/π.
    Panorama(wgpu::Texture),
    /// Six square layers.
    Cube(wgpu::Texture),
}

impl SkyImage {
    pub(crate) fn texture(&self) -> &wgpu::Texture {
        let (Self::Panorama(texture) | Self::Cube(texture)) = self;
        texture
    }

    /// The same kind of sky, with a plan's texture.
    pub(crate) fn with(&self, texture: gpu::Texture) -> wave_render::SkyImage {
        match self {
            Self::Panorama(_) => wave_render::SkyImage::Panorama(texture),
            Self::Cube(_) => wave_render::SkyImage::Cube(texture),
        }
    }
}
