//! The environment map: the upper hemisphere of the sky on a disc, blurred level by level.
//!
//! One map serves a panorama, a cube map and the procedural sky. It holds nothing from below the
//! horizon, so no reflection can show that.

use crate::gpu::{AddressMode, BindGroup, TextureViewDimension};

use crate::SkyImage;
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

    /// Makes the pass for this kind of sky.
    pub fn warm_up(&mut self, context: &RenderContext, sky: &Option<SkyImage>) {
        let (function, is_panorama, is_cube) = match sky {
            None => ("from_light", false, false),
            Some(SkyImage::Panorama(_)) => ("from_panorama", true, false),
            Some(SkyImage::Cube(_)) => ("from_cube", false, true),
        };
        self.pass.get_or_make(function, |_| {
            let shader = context.shader("water/host/environment.wgsl");
            let inputs = Inputs::layout(is_panorama, is_cube);
            TexturePass::new(context, shader, function, Some(inputs), gpu::HDR)
        });
    }

    pub fn record(
        &mut self,
        context: &RenderContext,
        recorder: &mut Recorder,
        sky: &Option<SkyImage>,
    ) {
        self.warm_up(context, sky);
        let Some(pass) = self.pass.get() else { return };
        let inputs = self.inputs.get_or_make(sky.clone(), |sky| {
            let view = sky.as_ref().map(|sky| match sky {
                SkyImage::Panorama(texture) => texture.view(),
                SkyImage::Cube(texture) => texture.view_as(TextureViewDimension::Cube),
            });
            Inputs { sky_panorama: &view.as_ref(), sky_cube: &view.as_ref() }
                .bind(&context.device, &pass.inputs)
        });
        self.map.fill(recorder, "water sky", pass, Some(inputs));
    }
}
