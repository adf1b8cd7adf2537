//! Fills a texture by calling a WGSL function for every texel.
//!
//! It is a compute pass where the context allows, which some GPUs run many times faster, and
//! otherwise a render pass.

use wgpu::{BindGroup, BufferUsages, TextureFormat, TextureSampleType, TextureView};

use super::{AnyPipeline, GroupLayout, PipelineDesc, Recorder, RenderContext, bind_group};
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
    pub fn texture(&self, mut descriptor: wgpu::TextureDescriptor) -> TextureView {
        descriptor.usage.set(wgpu::TextureUsages::STORAGE_BINDING, self.use_compute);
        gpu::texture(&self.device, &descriptor)
    }

    fn texture_pass_stage(&self) -> wgpu::ShaderStages {
        if self.use_compute { wgpu::ShaderStages::COMPUTE } else { wgpu::ShaderStages::FRAGMENT }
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
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_mip_level: level,
            mip_level_count: Some(1),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let size = [texture.width(), texture.height()].map(|side| (side >> level).max(1));
        let shape = gpu::buffer_with(device, &[size[0], size[1], layer, 0], BufferUsages::UNIFORM);
        let group = Destination { destination_shape: &shape, destination: &view }
            .bind(device, &context.destination_layout(texture.format()));
        Self { view, size, group }
    }

    /// A new texture of one layer and one level.
    pub fn create(context: &RenderContext, descriptor: wgpu::TextureDescriptor) -> Self {
        Self::new(context, &context.texture(descriptor), 0, 0)
    }
}

/// A target to fill, with the inputs to read and their dynamic offsets.
pub struct TextureJob<'a> {
    pub target: &'a TextureTarget,
    pub inputs: Option<&'a BindGroup>,
    pub offsets: Vec<u32>,
}

impl<'a> TextureJob<'a> {
    pub fn new(target: &'a TextureTarget, inputs: Option<&'a BindGroup>) -> Self {
        Self { target, inputs, offsets: Vec::new() }
    }
}

pub struct TexturePass {
    pipeline: AnyPipeline,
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
        let shader = inputs.iter().fold(shader, gpu::Shader::group);
        let pipeline = if context.use_compute {
            let module = context.module(shader.root("gpu/fill_compute.wgsl"));
            AnyPipeline::Compute(module.compute_pipeline())
        } else {
            let target = Some(format.into());
            let desc = PipelineDesc { fragment: "fill", target, ..Default::default() };
            let module = context.module(shader.root("gpu/fill_render.wgsl"));
            AnyPipeline::Render(module.render_pipeline(desc))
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
        match &self.pipeline {
            AnyPipeline::Compute(pipeline) => {
                let globals = recorder.globals;
                let mut pass = recorder.compute_pass(name);
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, globals, &[]);
                for TextureJob { target, inputs, offsets } in jobs {
                    pass.set_bind_group(1, &target.group, &[]);
                    pass.set_bind_group(2, inputs, &offsets);
                    let [x, y] = target.size.map(|side| side.div_ceil(WORKGROUP));
                    pass.dispatch_workgroups(x, y, 1);
                }
            }
            AnyPipeline::Render(pipeline) => {
                for TextureJob { target, inputs, offsets } in jobs {
                    let mut pass = recorder.pass(name, Some(gpu::cleared(&target.view)), None);
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(1, &target.group, &[]);
                    pass.set_bind_group(2, inputs, &offsets);
                    pass.draw(0..3, 0..1);
                }
            }
        }
    }
}
