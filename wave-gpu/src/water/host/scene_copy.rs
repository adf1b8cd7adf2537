//! The copy of the host's scene that refraction and screen-space reflections read.
//!
//! A texel packs colour and depth together, so one load gives both. They then cannot disagree at an
//! edge, which would cause ghosting.

use wgpu::{BindGroup, Texture, TextureView};

use super::Host;
use crate::gpu::{
    self, Cached, Recorder, RenderContext, TextureJob, TexturePass, TextureTarget, host_depth,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;

gpu::bind_group! {
    struct Inputs(colour_multisampled: bool, depth_multisampled: bool) {
        host_colour: gpu::unfiltered(colour_multisampled),
        host_depth: gpu::unfiltered(depth_multisampled),
        depth_sampler: gpu::NEAREST_SAMPLER,
    }
}

#[derive(Default)]
pub struct SceneCopy {
    pub target: Cached<[u32; 2], TextureTarget>,
    /// Keyed by whether colour and depth are multisampled.
    pass: Cached<[bool; 2], TexturePass>,
    inputs: Cached<[Texture; 2], BindGroup>,
}

impl SceneCopy {
    /// Copies the scene at 1/`divisor` of its size. `divisor` must be the same each time.
    pub fn record(
        &mut self,
        context: &RenderContext,
        recorder: &mut Recorder,
        host: &Host,
        divisor: u32,
    ) -> TextureView {
        let size = [host.colour.width(), host.colour.height()].map(|side| side.div_ceil(divisor));
        let target = self.target.get_or_make(size, |_| {
            TextureTarget::create(context, gpu::texture_desc("water scene", size, FORMAT))
        });
        let textures = [host.colour, host.depth];
        let multisampled = textures.map(|texture| texture.sample_count() > 1);
        let pass = self.pass.get_or_make(multisampled, |&[colour, depth]| {
            let shader = context.shader("water/host/scene_copy.wgsl");
            let shader = shader
                .provide("host_depth", host_depth::wgsl(depth))
                .constant("DIVISOR", divisor as usize);
            TexturePass::new(
                context,
                shader,
                "copy_scene",
                Some(Inputs::layout(colour, depth)),
                FORMAT,
            )
        });
        let inputs = self.inputs.get_or_make(textures.map(Texture::clone), |[colour, depth]| {
            Inputs {
                host_colour: &colour.create_view(&Default::default()),
                host_depth: &gpu::depth_view(depth),
                depth_sampler: &host_depth::sampler(&context.device),
            }
            .bind(&context.device, &pass.inputs)
        });
        pass.record(recorder, "water scene copy", [TextureJob::new(target, Some(inputs))]);
        target.view.clone()
    }
}
