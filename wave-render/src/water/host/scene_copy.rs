//! The copy of the host's scene that refraction and screen-space reflections read.
//!
//! A texel packs colour and depth together, so one load gives both. They then cannot disagree at an
//! edge, which would cause ghosting.

use crate::gpu::{BindGroup, Texture, TextureView};

use crate::gpu::{self, Cached, Recorder, RenderContext, TextureJob, TexturePass, TextureTarget};
use crate::host::{Host, depth as host_depth};

const FORMAT: gpu::TextureFormat = gpu::TextureFormat::Rg32Uint;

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
    /// Makes the pass for these textures. `divisor` must be the same each time.
    pub fn warm_up(&mut self, context: &RenderContext, host: &Host, divisor: u32) {
        let multisampled = [host.colour, host.depth].map(|texture| texture.desc.sample_count > 1);
        self.pass.get_or_make(multisampled, |&[colour, depth]| {
            let shader = context.shader("water/host/scene_copy.wgsl");
            let shader = shader
                .provide("host_depth", host_depth::wgsl(depth))
                .constant("DIVISOR", divisor as usize);
            let inputs = Some(Inputs::layout(colour, depth));
            TexturePass::new(context, shader, "copy_scene", inputs, FORMAT)
        });
    }

    /// Copies the viewport at 1/`divisor` of its size.
    pub fn record(
        &mut self,
        context: &RenderContext,
        recorder: &mut Recorder,
        host: &Host,
        divisor: u32,
    ) -> TextureView {
        self.warm_up(context, host, divisor);
        let size = host.region()[1].map(|side| side.div_ceil(divisor));
        let target = self.target.get_or_make(size, |_| {
            TextureTarget::create(context, gpu::texture_desc("water scene", size, FORMAT))
        });
        let Some(pass) = self.pass.get() else { return target.view.clone() };
        let textures = [host.colour, host.depth];
        let inputs = self.inputs.get_or_make(textures.map(Texture::clone), |[colour, depth]| {
            Inputs {
                host_colour: &colour.view(),
                host_depth: &depth.view(),
                depth_sampler: &host_depth::sampler(&context.device),
            }
            .bind(&context.device, &pass.inputs)
        });
        pass.record(recorder, "water scene copy", [TextureJob::new(target, Some(inputs))]);
        target.view.clone()
    }
}
