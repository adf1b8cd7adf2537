//! A sky that is the user's panorama.

use half::f16;
use wave_core::look::Panorama;

use super::image_light::{ImageLight, Radiance};
use super::passes::SkyPasses;
use crate::gpu::{self, RenderContext, TextureView};

gpu::bind_group! {
    /// Group 2 of `image.wgsl`.
    struct ImageTextures {
        whole_sky: gpu::TEXTURE_2D,
        sunless_sky: gpu::TEXTURE_2D,
    }
}

pub struct ImageSky {
    pub passes: SkyPasses,
    pub light: ImageLight,
}

impl ImageSky {
    /// The light is measured on a copy that is at most `light_width` texels wide.
    pub fn new(context: &RenderContext, panorama: &Panorama, light_width: u32) -> Self {
        let device = &context.device;
        let mut sunless = Radiance::fitted(panorama, light_width);
        let light = ImageLight::extract(&mut sunless);
        let whole = Radiance::fitted(panorama, device.capabilities().max_texture_size);
        let [whole_sky, sunless_sky] = &[whole, sunless].map(|image| upload(device, image));
        let passes = SkyPasses::new(context, "sky/image.wgsl", ImageTextures::layout(), |layout| {
            ImageTextures { whole_sky, sunless_sky }.bind(device, layout)
        });
        Self { passes, light }
    }
}

/// With every mip level, as half floats.
fn upload(device: &gpu::Device, image: Radiance) -> TextureView {
    let mut descriptor = gpu::texture_desc("sky image", image.size, gpu::HDR);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    let texels =
        std::iter::successors(Some(image), Radiance::halved).flat_map(|level| level.texels);
    let half = |value: f32| f16::from_f32(value).min(f16::MAX).to_bits();
    let texels: Vec<_> = texels.map(|texel| texel.extend(1.0).to_array().map(half)).collect();
    gpu::texture_with(device, &descriptor, bytemuck::cast_slice(&texels))
}
