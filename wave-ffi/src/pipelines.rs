//! Pipelines
//!
//! This section and the next are for writing a back end, which the manual's page on back ends describes.

use std::ffi::{c_char, c_void};

/// For wave_binding.kind.
pub const WAVE_BINDING_UNIFORM: u32 = 0;
/// A uniform buffer to whose offset a draw adds its dynamic_offset.
pub const WAVE_BINDING_DYNAMIC_UNIFORM: u32 = 1;
/// A storage buffer that is only read.
pub const WAVE_BINDING_READ_STORAGE: u32 = 2;
/// A storage buffer that is written.
pub const WAVE_BINDING_STORAGE: u32 = 3;
/// A view that is sampled or loaded from.
pub const WAVE_BINDING_TEXTURE: u32 = 4;
/// A 2D view that is written.
pub const WAVE_BINDING_STORAGE_TEXTURE: u32 = 5;
pub const WAVE_BINDING_SAMPLER: u32 = 6;

/// Flags for wave_binding.stages.
pub const WAVE_SHADER_VERTEX: u32 = 1;
pub const WAVE_SHADER_FRAGMENT: u32 = 2;
pub const WAVE_SHADER_COMPUTE: u32 = 4;

/// One binding of a pipeline. A group's are together, in order.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_binding {
    /// In GLSL, the name of its block or its uniform. It is NULL if no shader uses it, and in other languages.
    pub name: *const c_char,
    /// Its group, which is SPIR-V's set.
    pub group: u32,
    /// Its number in that group.
    pub binding: u32,
    /// Such as WAVE_BINDING_TEXTURE.
    pub kind: u32,
    /// The stages that may read it.
    pub stages: u32,
    /// HLSL's register, Metal's index, or OpenGL's unit or binding point.
    pub slot: u32,
    /// In GLSL, the index in this list of the sampler that a texture is read through. Otherwise -1.
    pub sampler: i32,
}

/// For wave_attribute.type: each component is 32 bits.
pub const WAVE_ATTRIBUTE_FLOAT: u32 = 0;
pub const WAVE_ATTRIBUTE_SINT: u32 = 1;
pub const WAVE_ATTRIBUTE_UINT: u32 = 2;

/// One attribute of a vertex buffer. Its index is its location: in HLSL, the semantic LOC0, LOC1 and so on.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_attribute {
    /// Such as WAVE_ATTRIBUTE_FLOAT.
    pub r#type: u32,
    /// From 1 to 4.
    pub components: u32,
    /// In bytes.
    pub offset: u32,
}

/// One stage's shader. A stage that a pipeline does not have is all zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_code {
    /// Text with a final NUL, or words of SPIR-V.
    pub data: *const c_void,
    /// Without the NUL.
    pub bytes: usize,
    /// The name of its entry point.
    pub entry_point: *const c_char,
}

/// For wave_pipeline.blend: the source replaces the target.
pub const WAVE_BLEND_NONE: u32 = 0;
/// source + target.
pub const WAVE_BLEND_ADD: u32 = 1;
/// source + target for colour, and the greater of the two for alpha.
pub const WAVE_BLEND_ADD_MAX_ALPHA: u32 = 2;
/// source + target*(1 - source's alpha).
pub const WAVE_BLEND_PREMULTIPLIED: u32 = 3;

/// For wave_pipeline.depth_test.
pub const WAVE_DEPTH_ALWAYS: u32 = 0;
pub const WAVE_DEPTH_LESS_EQUAL: u32 = 1;
pub const WAVE_DEPTH_GREATER_EQUAL: u32 = 2;

/// A compute pipeline, or a render pipeline that culls nothing and whose anticlockwise triangles face the front.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_pipeline {
    /// For debuggers.
    pub name: *const c_char,
    /// Its shaders.
    pub vertex: wave_code,
    pub fragment: wave_code,
    pub compute: wave_code,
    /// The bindings of all its groups.
    pub bindings: *const wave_binding,
    pub binding_count: usize,
    /// Those of its one vertex buffer, if it has one.
    pub attributes: *const wave_attribute,
    pub attribute_count: usize,
    /// At most 4. A group may have no bindings.
    pub group_count: u32,
    /// Bytes from one element of the vertex buffer to the next.
    pub stride: u32,
    /// Not 0 if an element is an instance, and not a vertex.
    pub is_instanced: u32,
    /// Not 0 for a triangle strip, and 0 for a triangle list.
    pub is_strip: u32,
    /// WAVE_STAGE_WATER or WAVE_STAGE_SPRAY if it draws in that pass of the host's, and otherwise 0.
    pub stage: u32,
    /// Of its first colour attachment.
    pub colour_format: u32,
    /// Such as WAVE_BLEND_ADD, for that attachment.
    pub blend: u32,
    /// Of its second colour attachment, or WAVE_FORMAT_NONE.
    pub motion_format: u32,
    /// 0 if it must leave that attachment as it is.
    pub writes_motion: u32,
    /// Or WAVE_FORMAT_NONE.
    pub depth_format: u32,
    /// Such as WAVE_DEPTH_LESS_EQUAL.
    pub depth_test: u32,
    pub writes_depth: u32,
    pub samples: u32,
    /// Invocations along x and y in a workgroup, which Metal needs to be told.
    pub workgroup: [u32; 2],
}
