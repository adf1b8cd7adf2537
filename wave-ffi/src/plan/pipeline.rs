//! A plan's pipelines as C has them.

use super::camera::Clip;
use crate::pipelines::*;
use crate::renderer::{WAVE_STAGE_SPRAY, WAVE_STAGE_WATER};
use crate::status::Result;
use crate::textures::format_constant;
use bumpalo::Bump;
use std::ffi::c_char;
use std::ptr;
use wave_render::plan::{Pipeline, RenderState};
use wave_render::translate::{self, Code, Language, Slot};
use wave_render::types::{
    BindGroupLayoutEntry, BindingType, BlendOperation, BlendState, BufferBindingType,
    CompareFunction, PrimitiveTopology, ShaderStages, VertexAttribute, VertexFormat,
    VertexStepMode,
};

pub fn encode(
    desc: &Pipeline,
    language: Language,
    clip: Clip,
    arena: &Bump,
) -> Result<wave_pipeline> {
    let translation = translate::pipeline(desc, language, clip.has_signed_depth())?;
    let (bindings, stage) = (bindings(&translation.slots, arena), |index: usize| {
        code(&translation.stages[index], arena)
    });
    let common = wave_pipeline {
        name: c_string(desc.source.label, arena),
        bindings: bindings.as_ptr(),
        binding_count: bindings.len(),
        group_count: desc.groups.len() as u32,
        ..Default::default()
    };
    Ok(match &desc.render {
        Some(state) => with_state(
            wave_pipeline { vertex: stage(0), fragment: stage(1), ..common },
            state,
            arena,
        ),
        None => wave_pipeline { compute: stage(0), workgroup: translation.workgroup, ..common },
    })
}

fn with_state(pipeline: wave_pipeline, state: &RenderState, arena: &Bump) -> wave_pipeline {
    let (buffer, depth, motion) =
        (state.buffers.first(), state.depth.as_ref(), state.targets.get(1));
    let attributes = buffer.map_or(&[][..], |buffer| &buffer.attributes);
    let attributes = arena.alloc_slice_fill_iter(attributes.iter().map(attribute));
    wave_pipeline {
        attributes: attributes.as_ptr(),
        attribute_count: attributes.len(),
        stride: buffer.map_or(0, |buffer| buffer.stride as u32),
        is_instanced: buffer
            .is_some_and(|buffer| buffer.step_mode == VertexStepMode::Instance)
            .into(),
        is_strip: (state.topology == PrimitiveTopology::TriangleStrip).into(),
        stage: match (state.is_in_host_pass, depth) {
            (false, _) => 0,
            (true, Some(_)) => WAVE_STAGE_WATER,
            (true, None) => WAVE_STAGE_SPRAY,
        },
        colour_format: format_constant(state.targets[0].format),
        blend: match state.targets[0].blend {
            None => WAVE_BLEND_NONE,
            Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING) => WAVE_BLEND_PREMULTIPLIED,
            Some(blend) if blend.alpha.operation == BlendOperation::Max => WAVE_BLEND_ADD_MAX_ALPHA,
            Some(_) => WAVE_BLEND_ADD,
        },
        motion_format: motion.map_or(0, |target| format_constant(target.format)),
        writes_motion: motion.is_some_and(|target| !target.write_mask.is_empty()).into(),
        depth_format: depth.map_or(0, |depth| format_constant(depth.format)),
        depth_test: match depth.and_then(|depth| depth.depth_compare) {
            Some(CompareFunction::LessEqual) => WAVE_DEPTH_LESS_EQUAL,
            Some(CompareFunction::GreaterEqual) => WAVE_DEPTH_GREATER_EQUAL,
            _ => WAVE_DEPTH_ALWAYS,
        },
        writes_depth: depth.is_some_and(|depth| depth.depth_write_enabled == Some(true)).into(),
        samples: state.samples,
        ..pipeline
    }
}

fn attribute(&VertexAttribute { format, offset, .. }: &VertexAttribute) -> wave_attribute {
    use VertexFormat::*;
    let r#type = match format {
        Sint32 | Sint32x2 | Sint32x3 | Sint32x4 => WAVE_ATTRIBUTE_SINT,
        Uint32 | Uint32x2 | Uint32x3 | Uint32x4 => WAVE_ATTRIBUTE_UINT,
        _ => WAVE_ATTRIBUTE_FLOAT,
    };
    wave_attribute { r#type, components: format.size() as u32 / 4, offset: offset as u32 }
}

/// The bytes are aligned for SPIR-V, and followed by a NUL.
fn code(Code { bytes, entry_point, .. }: &Code, arena: &Bump) -> wave_code {
    let words = arena.alloc_slice_fill_copy(bytes.len() / 4 + 1, 0_u32);
    bytemuck::cast_slice_mut(words)[..bytes.len()].copy_from_slice(bytes);
    wave_code {
        data: words.as_ptr().cast(),
        bytes: bytes.len(),
        entry_point: c_string(entry_point, arena),
    }
}

pub fn bindings<'a>(slots: &[Slot], arena: &'a Bump) -> &'a [wave_binding] {
    arena.alloc_slice_fill_iter(slots.iter().map(|slot| {
        let is_its_sampler =
            |other: &Slot| Some([other.group, other.layout.binding]) == slot.sampler;
        wave_binding {
            name: slot.name.as_ref().map_or(ptr::null(), |name| c_string(name, arena)),
            group: slot.group,
            binding: slot.layout.binding,
            kind: kind(&slot.layout),
            stages: stages(&slot.layout),
            slot: slot.index,
            sampler: slots.iter().position(is_its_sampler).map_or(-1, |index| index as i32),
        }
    }))
}

pub fn kind(layout: &BindGroupLayoutEntry) -> u32 {
    match layout.ty {
        BindingType::Buffer { ty, has_dynamic_offset, .. } => match ty {
            BufferBindingType::Uniform if has_dynamic_offset => WAVE_BINDING_DYNAMIC_UNIFORM,
            BufferBindingType::Uniform => WAVE_BINDING_UNIFORM,
            BufferBindingType::Storage { read_only: true } => WAVE_BINDING_READ_STORAGE,
            BufferBindingType::Storage { read_only: false } => WAVE_BINDING_STORAGE,
        },
        BindingType::Sampler(_) => WAVE_BINDING_SAMPLER,
        BindingType::StorageTexture { .. } => WAVE_BINDING_STORAGE_TEXTURE,
        _ => WAVE_BINDING_TEXTURE,
    }
}

pub fn stages(layout: &BindGroupLayoutEntry) -> u32 {
    const {
        assert!(
            ShaderStages::VERTEX.bits() == WAVE_SHADER_VERTEX
                && ShaderStages::COMPUTE.bits() == WAVE_SHADER_COMPUTE
        )
    };
    layout.visibility.bits()
}

pub fn c_string(text: &str, arena: &Bump) -> *const c_char {
    let bytes = arena.alloc_slice_fill_copy(text.len() + 1, 0);
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    bytes.as_ptr().cast()
}
