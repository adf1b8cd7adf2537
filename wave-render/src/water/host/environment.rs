//! The environment map: the upper hemisphere of the sky on a disc, blurred level by level.
//!
//! One map serves a panorama, a cube map and the procedural sky. It holds nothing from below the
//! horizon, so no reflection can show that. Its alpha holds the shadows of the host's clouds, since
//! the surface has no texture to spare for them.

use crate::gpu::{AddressMode, BindGroup, Texture, TextureViewDimension};

use crate::gpu::{self, Cached, MipFilter, MipPyramid, Recorder, RenderContext, TexturePass};
use crate::{Host, SkyImage};

/// What `environment.wgsl` imports as `clouds`. `width` is a texel's, as a share of the map's.
const CLOUDS: &str = "#binding cloud_map, tiled
fn read_clouds(uv: vec2f, width: f32) -> f32 {
    return textureSampleLevel(cloud_map, tiled, uv, log2(width * f32(textureDimensions(cloud_map).x))).r;
}";
const NO_CLOUDS: &str = "fn read_clouds(uv: vec2f, width: f32) -> f32 { return 1.0; }";

gpu::bind_group! {
    struct Inputs(is_panorama: bool, is_cube: bool, has_clouds: bool) {
        sky_panorama if is_panorama: gpu::TEXTURE_2D,
        sky_cube if is_cube: gpu::TEXTURE_CUBE,
        cloud_map if has_clouds: gpu::TEXTURE_2D,
    }
}

pub struct EnvironmentMap {
    pub map: MipPyramid,
    /// Keyed by the function of `environment.wgsl` that it runs, and whether there are clouds.
    pass: Cached<(&'static str, bool), TexturePass>,
    inputs: Cached<(Option<SkyImage>, Option<Texture>), BindGroup>,
}

impl EnvironmentMap {
    pub fn new(context: &RenderContext, size: u32) -> Self {
        let descriptor = gpu::texture_desc("water sky", [size; 2], gpu::HDR);
        let map = MipPyramid::new(
            context,
            descriptor,
            MipFilter::WideTent,
            [AddressMode::ClampToEdge; 2],
        );
        Self { map, pass: Cached::default(), inputs: Cached::default() }
    }

    /// Makes the pass for this kind of sky.
    pub fn warm_up(&mut self, context: &RenderContext, host: &Host) {
        let (function, is_panorama, is_cube) = match host.sky {
            None => ("from_light", false, false),
            Some(SkyImage::Panorama(_)) => ("from_panorama", true, false),
            Some(SkyImage::Cube(_)) => ("from_cube", false, true),
        };
        self.pass.get_or_make((function, host.clouds.is_some()), |&(_, has_clouds)| {
            let clouds = if has_clouds { CLOUDS } else { NO_CLOUDS };
            let shader = context.shader("water/host/environment.wgsl").provide("clouds", clouds);
            let inputs = Inputs::layout(is_panorama, is_cube, has_clouds);
            TexturePass::new(context, shader, function, Some(inputs), gpu::HDR)
        });
    }

    pub fn record(&mut self, context: &RenderContext, recorder: &mut Recorder, host: &Host) {
        self.warm_up(context, host);
        let Some(pass) = self.pass.get() else { return };
        let key = (host.sky.clone(), host.clouds.map(|map| map.texture.clone()));
        let inputs = self.inputs.get_or_make(key, |(sky, clouds)| {
            let clouds = clouds.as_ref().map(Texture::view);
            let view = sky.as_ref().map(|sky| match sky {
                SkyImage::Panorama(texture) => texture.view(),
                SkyImage::Cube(texture) => texture.view_as(TextureViewDimension::Cube),
            });
            Inputs {
                sky_panorama: &view.as_ref(),
                sky_cube: &view.as_ref(),
                cloud_map: &clouds.as_ref(),
            }
            .bind(&context.device, &pass.inputs)
        });
        self.map.fill(recorder, "water sky", pass, Some(inputs));
    }
}
