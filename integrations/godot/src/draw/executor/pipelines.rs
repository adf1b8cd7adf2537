//! Pipelines, from the plan's shaders as SPIR-V.

use super::formats;
use crate::Result;
use godot::classes::rendering_device::{
    PolygonFrontFace, RenderPrimitive, ShaderStage, VertexFrequency,
};
use godot::classes::{
    RdPipelineColorBlendState, RdPipelineColorBlendStateAttachment, RdPipelineDepthStencilState,
    RdPipelineMultisampleState, RdPipelineRasterizationState, RdShaderSpirv, RdVertexAttribute,
    RenderingDevice,
};
use godot::prelude::*;
use wave_render::Target;
use wave_render::plan::{self, RenderState};
use wave_render::translate::{self, Language, Slot};
use wave_render::types::{self, BlendComponent, BlendState, ColorTargetState, ColorWrites};

/// The vertex format of a pipeline that has no vertex buffers.
pub const NO_VERTICES: i64 = -1;

/// Godot's motion vectors point to where a pixel was, and the water's from there.
const NEGATED: BlendComponent = BlendComponent {
    src_factor: types::BlendFactor::One,
    dst_factor: types::BlendFactor::Zero,
    operation: types::BlendOperation::ReverseSubtract,
};

pub struct Pipeline {
    /// Freeing it frees the pipelines and the uniform sets that are made for it.
    pub shader: Rid,
    /// The bindings that its shaders use.
    pub slots: Vec<Slot>,
    pub render: Option<RenderState>,
    pub vertex_format: i64,
    /// For each format of framebuffer that it has drawn to.
    made: Vec<(i64, Rid)>,
}

impl Pipeline {
    pub fn new(device: &mut RenderingDevice, planned: plan::Pipeline) -> Result<Self> {
        let mut code = translate::pipeline(&planned, Language::Spirv, false)?;
        let stages = match planned.render {
            Some(_) => &[ShaderStage::VERTEX, ShaderStage::FRAGMENT][..],
            None => &[ShaderStage::COMPUTE],
        };
        let mut spirv = RdShaderSpirv::new_gd();
        for (&stage, code) in stages.iter().zip(&code.stages) {
            spirv.set_stage_bytecode(stage, &code.bytes[..].into());
        }
        let shader = device.shader_create_from_spirv_ex(&spirv).name(planned.source.label).done();
        if shader.is_invalid() {
            return Err(format!("{} cannot be compiled", planned.source.label).into());
        }
        code.slots.retain(|slot| slot.is_used);

        let mut attributes = Array::new();
        for (binding, buffer) in (0..).zip(planned.render.iter().flat_map(|state| &state.buffers)) {
            for each in &buffer.attributes {
                let mut attribute = RdVertexAttribute::new_gd();
                attribute.set_binding(binding);
                attribute.set_location(each.shader_location);
                attribute.set_offset(each.offset as u32);
                attribute.set_format(formats::vertex(each.format)?);
                attribute.set_stride(buffer.stride as u32);
                if buffer.step_mode == types::VertexStepMode::Instance {
                    attribute.set_frequency(VertexFrequency::INSTANCE);
                }
                attributes.push(&attribute);
            }
        }
        let vertex_format = if attributes.is_empty() {
            NO_VERTICES
        } else {
            device.vertex_format_create(&attributes)
        };
        Ok(Self {
            shader,
            slots: code.slots,
            render: planned.render,
            vertex_format,
            made: Vec::new(),
        })
    }

    /// The pipeline for a format of framebuffer. A compute pipeline takes any.
    pub fn for_format(&mut self, device: &mut RenderingDevice, format: i64) -> Result<Rid> {
        if let Some(made) = self.made.iter().find(|made| made.0 == format) {
            return Ok(made.1);
        }
        let rid = match &self.render {
            Some(state) => self.render_pipeline(device, state, format)?,
            None => device.compute_pipeline_create(self.shader),
        };
        if rid.is_invalid() {
            return Err("a pipeline cannot be made".into());
        }
        self.made.push((format, rid));
        Ok(rid)
    }

    fn render_pipeline(
        &self,
        device: &mut RenderingDevice,
        state: &RenderState,
        format: i64,
    ) -> Result<Rid> {
        let primitive = match state.topology {
            types::PrimitiveTopology::TriangleStrip => RenderPrimitive::TRIANGLE_STRIPS,
            _ => RenderPrimitive::TRIANGLES,
        };
        let mut raster = RdPipelineRasterizationState::new_gd();
        raster.set_front_face(PolygonFrontFace::COUNTER_CLOCKWISE);
        let mut multisample = RdPipelineMultisampleState::new_gd();
        multisample.set_sample_count(formats::samples(state.samples));
        let mut depth = RdPipelineDepthStencilState::new_gd();
        if let Some(planned) = &state.depth {
            depth.set_enable_depth_test(true);
            depth.set_enable_depth_write(planned.depth_write_enabled == Some(true));
            depth.set_depth_compare_operator(formats::compare(
                planned.depth_compare.unwrap_or_default(),
            ));
        }
        let mut blend = RdPipelineColorBlendState::new_gd();
        let written = state.targets.iter().filter(|target| !target.write_mask.is_empty());
        blend.set_attachments(
            &written.map(|target| attachment(state, target)).collect::<Result<_>>()?,
        );
        let (shader, vertices) = (self.shader, self.vertex_format);
        Ok(device.render_pipeline_create(
            shader,
            format,
            vertices,
            primitive,
            &raster,
            &multisample,
            &depth,
            &blend,
        ))
    }
}

fn attachment(
    state: &RenderState,
    target: &ColorTargetState,
) -> Result<Gd<RdPipelineColorBlendStateAttachment>> {
    let mut attachment = RdPipelineColorBlendStateAttachment::new_gd();
    attachment.set_write_r(target.write_mask.contains(ColorWrites::RED));
    attachment.set_write_g(target.write_mask.contains(ColorWrites::GREEN));
    attachment.set_write_b(target.write_mask.contains(ColorWrites::BLUE));
    attachment.set_write_a(target.write_mask.contains(ColorWrites::ALPHA));
    let is_motion = state.is_in_host_pass && target.format == Target::MOTION;
    let negated = is_motion.then_some(BlendState { color: NEGATED, alpha: NEGATED });
    if let Some(blend) = target.blend.or(negated) {
        let (colour, alpha) = (formats::blend(blend.color)?, formats::blend(blend.alpha)?);
        attachment.set_enable_blend(true);
        attachment.set_src_color_blend_factor(colour.0);
        attachment.set_dst_color_blend_factor(colour.1);
        attachment.set_color_blend_op(colour.2);
        attachment.set_src_alpha_blend_factor(alpha.0);
        attachment.set_dst_alpha_blend_factor(alpha.1);
        attachment.set_alpha_blend_op(alpha.2);
    }
    Ok(attachment)
}
