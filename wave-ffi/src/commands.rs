//! Commands
//!
//! A resource has a small id, which is never 0, and which is used again once it has been destroyed.

use crate::pipelines::wave_pipeline;
use crate::textures::wave_texture;
use std::ffi::{c_char, c_void};

/// For wave_command.kind. These make the resource `id`, from the member of `with` that has their name.
pub const WAVE_CREATE_BUFFER: u32 = 0;
pub const WAVE_CREATE_TEXTURE: u32 = 1;
pub const WAVE_CREATE_VIEW: u32 = 2;
pub const WAVE_CREATE_SAMPLER: u32 = 3;
pub const WAVE_CREATE_GROUP: u32 = 4;
pub const WAVE_CREATE_PIPELINE: u32 = 5;
/// The texture `id` is the host's own, `with.host_texture`. Never write to it or destroy it.
pub const WAVE_IMPORT_TEXTURE: u32 = 6;
/// Forgets `id`, and destroys its resource once earlier frames have finished. Ignore an id that you do not know.
pub const WAVE_DESTROY: u32 = 7;
/// These upload `with.write` to the resource `id`.
pub const WAVE_WRITE_BUFFER: u32 = 8;
pub const WAVE_WRITE_TEXTURE: u32 = 9;
/// Begins a render pass whose one attachment is the view `id`, as `with.pass` says.
pub const WAVE_BEGIN_RENDER: u32 = 10;
/// Begins a compute pass. `with.pass` names it.
pub const WAVE_BEGIN_COMPUTE: u32 = 11;
/// Ends a pass. All later commands must see what it wrote.
pub const WAVE_END_PASS: u32 = 12;
/// These run the pipeline `id`, as `with.draw` or `with.dispatch` says.
pub const WAVE_DRAW: u32 = 13;
pub const WAVE_DISPATCH: u32 = 14;

/// Flags for a buffer's usage. Every resource can also be uploaded to, and every texture sampled.
pub const WAVE_USAGE_VERTEX: u32 = 1;
pub const WAVE_USAGE_INDEX: u32 = 2;
pub const WAVE_USAGE_UNIFORM: u32 = 4;
/// For a buffer or a texture.
pub const WAVE_USAGE_STORAGE: u32 = 8;
/// For a texture.
pub const WAVE_USAGE_ATTACHMENT: u32 = 16;

/// For a texture's or a view's dimension.
pub const WAVE_DIMENSION_2D: u32 = 0;
pub const WAVE_DIMENSION_2D_ARRAY: u32 = 1;
pub const WAVE_DIMENSION_3D: u32 = 2;
/// Only a view of a host's texture has this.
pub const WAVE_DIMENSION_CUBE: u32 = 3;

/// A buffer. It is written before it is read.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_buffer_desc {
    pub bytes: u64,
    pub usage: u32,
}

/// A texture of one sample, which must start as zeros unless it is of depth.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_texture_desc {
    pub format: u32,
    pub dimension: u32,
    pub width: u32,
    pub height: u32,
    /// Its layers, or its slices.
    pub depth: u32,
    /// Its mip levels.
    pub levels: u32,
    pub usage: u32,
}

/// A view of some levels and layers of a texture. Of depth and stencil, it has the depth alone. One that is
/// sampled has all the layers, and one that is written has one level of one layer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_view_desc {
    pub texture: u32,
    pub dimension: u32,
    pub first_level: u32,
    pub levels: u32,
    pub first_layer: u32,
    pub layers: u32,
}

/// A sampler. Each field is 0 or 1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_sampler_desc {
    /// Trilinear, or else unfiltered.
    pub is_linear: u32,
    /// Whether it compares, passing where the reference is less than or equal to the texel.
    pub compares: u32,
    /// Whether it repeats, or else clamps to the edge: along u, and along v and w.
    pub repeats: [u32; 2],
}

/// One binding of a group. Its first three fields equal those of each pipeline that the group is used with.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_group_entry {
    pub binding: u32,
    pub kind: u32,
    pub stages: u32,
    /// The id of a buffer, a view or a sampler.
    pub resource: u32,
    /// The part of a buffer that is bound. Offsets, and dynamic ones too, are multiples of 256.
    pub offset: u64,
    pub bytes: u64,
}

/// A group of bindings. It is destroyed before its resources are.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_group_desc {
    pub entries: *const wave_group_entry,
    pub count: usize,
}

/// An upload. A frame's all come before its first pass.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_write {
    /// For a texture, whole layers or slices of one level, in tightly packed rows.
    pub data: *const c_void,
    pub bytes: usize,
    /// In a buffer.
    pub offset: u64,
    /// In a texture: the mip level, and the first layer or slice.
    pub level: u32,
    pub first: u32,
    /// The level's width and height, and how many layers or slices are written.
    pub extent: [u32; 3],
}

/// A draw. It needs no state from earlier ones.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_draw {
    /// One for each of the pipeline's groups. A group with no bindings may be 0.
    pub groups: [u32; 4],
    pub dynamic_offset: u32,
    /// Or 0.
    pub vertex_buffer: u32,
    /// In bytes.
    pub vertex_offset: u64,
    /// Of 16-bit indices, or 0 if the draw is not indexed.
    pub index_buffer: u32,
    /// Vertices or indices, from the first.
    pub count: u32,
    /// From the first.
    pub instances: u32,
    /// The first column and row, the width and the height. All zeros is the whole of a pass that the list began.
    pub viewport: [u32; 4],
}

/// A dispatch.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_dispatch {
    /// As for a draw.
    pub groups: [u32; 4],
    pub dynamic_offset: u32,
    /// Along x and y.
    pub workgroups: [u32; 2],
    /// 0 if it must wait for the earlier dispatches of its pass, and see what they wrote.
    pub is_independent: u32,
}

/// The start of a pass.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_pass {
    /// For a profiler or a debugger.
    pub name: *const c_char,
    /// Not 0 if a render pass draws over what its attachment holds. Otherwise clear that to zeros.
    pub loads: u32,
}

/// What a command needs.
#[repr(C)]
#[derive(Clone, Copy)]
pub union wave_arguments {
    pub buffer: wave_buffer_desc,
    pub texture: wave_texture_desc,
    pub view: wave_view_desc,
    pub sampler: wave_sampler_desc,
    pub group: wave_group_desc,
    pub pipeline: *const wave_pipeline,
    pub host_texture: wave_texture,
    pub write: wave_write,
    pub pass: wave_pass,
    pub draw: wave_draw,
    pub dispatch: wave_dispatch,
}

/// One step of a frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wave_command {
    /// Such as WAVE_DRAW.
    pub kind: u32,
    /// The resource that it is about.
    pub id: u32,
    pub with: wave_arguments,
}
