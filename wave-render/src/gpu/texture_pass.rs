//! Fills a texture by calling a WGSL function for every texel.
//!
//! It is a compute pass where the context allows, which some GPUs run many times faster, and
//! otherwise a render pass.

use crate::gpu::{BindGroup, BufferUsages, TextureFormat, TextureSampleType, TextureView};

use super::{GroupLayout, Pipeline, PipelineDesc, Recorder, RenderContext, bind_group};
use crate::gpu;

/// Invocations along each side of a workgroup.
const WORKGROUP: u32 = 8;

bind_group! {
    /// Group 1 of a texture pass.
    struct Destination(format: TextureFormat, use_compute: bool) {
        /// The width and height of the mip level, and its array layer.
        destination_shape: gpu::uniform("vec4u"),
        destination if use_compute: gpu::storage_texture(format),
    }
}

impl RenderContext {
    /// Makes a texture that texture passes can fill.
    pub fn texture(&self, mut descriptor: gpu::TextureDesc) -> TextureView {
        descriptor.usage.set(gpu::TextureUsages::STORAGE_BINDING, self.use_compute);
        gpu::texture(&self.device, &descriptor)
    }

    /// The stage that texture passes run in.
    pub fn texture_pass_stage(&self) -> gpu::ShaderStages {
        if self.use_compute { gpu::ShaderStages::COMPUTE } else { gpu::ShaderStages::FRAGMENT }
    }

    fn destination_layout(&self, format: TextureFormat) -> GroupLayout {
        Destination::layout(format, self.use_compute).visible_to(self.texture_pass_stage())
    }
}

/// One mip level of one layer of a texture, bound for filling.
pub struct TextureTarget {
    pub view: TextureView,
    size: [u32; 2],
    group: BindGroup,
}

impl TextureTarget {
    /// `whole` must come from [`RenderContext::texture`].
    pub fn new(context: &RenderContext, whole: &TextureView, layer: u32, level: u32) -> Self {
        let (device, texture) = (&context.device, whole.texture());
        let view =
            texture.view_part(gpu::TextureViewDimension::D2, level..level + 1, layer..layer + 1);
        let size = [texture.width(), texture.height()].map(|side| (side >> level).max(1));
        let shape = gpu::buffer_with(device, &[size[0], size[1], layer, 0], BufferUsages::UNIFORM);
        let group = Destination { destination_shape: &shape, destination: &view }
            .bind(device, &context.destination_layout(texture.desc.format));
        Self { view, size, group }
    }

    /// A new texture of one layer and one level.
    pub fn create(context: &RenderContext, descriptor: gpu::TextureDesc) -> Self {
        Self::new(context, &context.texture(descriptor), 0, 0)
    }
}

/// A target to fill, with the inputs to read and their dynamic offset.
pub struct TextureJob<'a> {
    pub target: &'a TextureTarget,
    pub inputs: Option<&'a BindGroup>,
    /// Group 3, if the pass has one.
    pub shared: Option<&'a BindGroup>,
    pub dynamic_offset: u32,
    /// Whether it neither reads nor writes what the jobs before it fill.
    pub is_independent: bool,
}

impl<'a> TextureJob<'a> {
    pub fn new(target: &'a TextureTarget, inputs: Option<&'a BindGroup>) -> Self {
        Self { target, inputs, shared: None, dynamic_offset: 0, is_independent: false }
    }
}

pub struct TexturePass {
    pipeline: Pipeline,
    /// The layout of group 2, which holds whatever the function reads.
    pub inputs: GroupLayout,
}

impl TexturePass {
    /// `function`, in the root file of `shader`, takes a `Texel` and returns its four channels.
    /// `shader` comes from [`RenderContext::shader`], with no group added.
    pub fn new(
        context: &RenderContext,
        shader: gpu::Shader,
        function: &str,
        inputs: Option<GroupLayout>,
        format: TextureFormat,
    ) -> Self {
        Self::with_shared(context, shader, function, [inputs, None], format)
    }

    /// As [`TexturePass::new`], with a group 3 that other pipelines bind too. Its layout is used as
    /// it is, so it must be visible to the stage that the pass runs in.
    pub fn with_shared(
        context: &RenderContext,
        shader: gpu::Shader,
        function: &str,
        [inputs, shared]: [Option<GroupLayout>; 2],
        format: TextureFormat,
    ) -> Self {
        let is_uint = format.sample_type(None, None) == Some(TextureSampleType::Uint);
        let fill_texel = format!(
            "#import {}
alias Channels = vec4<{}>;
fn fill_texel(texel: Texel) -> Channels {{ return {function}(texel); }}",
            shader.root,
            if is_uint { "u32" } else { "f32" },
        );
        let inputs = inputs.map(|layout| layout.visible_to(context.texture_pass_stage()));
        let shader = shader.provide("fill_texel", fill_texel).constant("WORKGROUP", WORKGROUP);
        let shader = shader.group(&context.destination_layout(format));
        let shader = inputs.iter().chain(&shared).fold(shader, gpu::Shader::group);
        let pipeline = if context.use_compute {
            let module = context.module(shader.root("gpu/fill_compute.wgsl"));
            module.compute_pipeline()
        } else {
            let target = Some(format.into());
            let desc = PipelineDesc { fragment: "fill", target, ..Default::default() };
            let module = context.module(shader.root("gpu/fill_render.wgsl"));
            module.render_pipeline(desc)
        };
        Self { pipeline, inputs: inputs.unwrap_or(GroupLayout::new(Vec::new())) }
    }

    /// Records the jobs in order. Each may read what those before it have filled.
    pub fn record<'a>(
        &self,
        recorder: &mut Recorder,
        name: &'static str,
        jobs: impl IntoIterator<Item = TextureJob<'a>>,
    ) {
        let bind = |pass: &mut gpu::Pass, job: &TextureJob| {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(1, &job.target.group);
            pass.set_bind_group(2, job.inputs);
            pass.set_bind_group(3, job.shared);
            pass.set_dynamic_offset(job.dynamic_offset);
        };
        if self.pipeline.is_compute {
            let mut pass = recorder.compute_pass(name);
            for job in jobs {
                bind(&mut pass, &job);
                pass.dispatch(
                    job.target.size.map(|side| side.div_ceil(WORKGROUP)),
                    job.is_independent,
                );
            }
        } else {
            for job in jobs {
                let mut pass = recorder.pass(name, Some(gpu::cleared(&job.target.view)), None);
                bind(&mut pass, &job);
                pass.draw(3, 1);
            }
        }
    }
}
