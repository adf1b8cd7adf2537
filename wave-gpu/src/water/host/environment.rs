//! The environment map: the upper hemisphere of the sky on a disc, blurred level by level.
//!
//! One map serves a panorama, a cube map and the procedural sky. It holds nothing from below the
//! horizon, so no reflection can show that.

use wgpu::{AddressMode, BindGroup, TextureViewDimension};

use super::SkyImage;
use crate::gpu::{self, Cached, MipFilter, MipPyramid, Recorder, RenderContext, TexturePass};

gpu::bind_group! {
    struct Inputs(is_panorama: bool, is_cube: bool) {
        sky_panorama if is_panorama: gpu::TEXTURE_2D,
        sky_cube if is_cube: gpu::TEXTURE_CUBE,
    }
}

pub struct EnvironmentMap {
    pub map: MipPyramid,
    /// Keyed by the function of `environment.wgsl` that it runs.
    pass: Cached<&'static str, TexturePass>,
    inputs: Cached<Option<SkyImage>, BindGroup>,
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

    pub fn record(
        &mut self,
        context: &RenderContext,
        recorder: &mut Recorder,
        sky: &Option<SkyImage>,
    ) {
        let (function, panorama, cube) = match sky {
            None => ("from_light", None, None),
            Some(SkyImage::Panorama(texture)) => ("from_panorama", Some(texture), None),
            Some(SkyImage::Cube(texture)) => ("from_cube", None, Some(texture)),
        };
        let pass = self.pass.get_or_make(function, |_| {
            let shader = context.shader("water/host/environment.wgsl");
            let inputs = Inputs::layout(panorama.is_some(), cube.is_some());
            TexturePass::new(context, shader, function, Some(inputs), gpu::HDR)
        });
        let inputs = self.inputs.get_or_make(sky.clone(), |_| {
            let dimension = cube.map(|_| TextureViewDimension::Cube);
            let descriptor = wgpu::TextureViewDescriptor { dimension, ..Default::default() };
            let view = panorama.or(cube).map(|texture| texture.create_view(&descriptor));
            Inputs { sky_panorama: &view.as_ref(), sky_cube: &view.as_ref() }
                .bind(&context.device, &pass.inputs)
        });
        self.map.fill(recorder, "water sky", pass, Some(inputs));
    }
}
