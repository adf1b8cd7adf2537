//! Descriptions of resources, and of uploads to them.

use std::ops::Range;
use std::sync::Arc;

use wgpu_types::{
    AddressMode, BindGroupLayoutEntry, BufferUsages, ColorTargetState, DepthStencilState, Extent3d,
    PrimitiveTopology, TextureAspect, TextureDimension, TextureFormat, TextureUsages,
    TextureViewDimension, VertexAttribute, VertexStepMode,
};

use super::Id;

/// A resource to make.
#[derive(Clone, Debug)]
pub enum Creation {
    /// A buffer of this many bytes.
    Buffer(u64, BufferUsages),
    /// A texture, which holds zeros.
    Texture(TextureDesc),
    /// A view of part of a texture.
    View(ViewDesc),
    /// A sampler.
    Sampler(SamplerDesc),
    /// A bind group.
    Group(Vec<GroupEntry>),
    /// A render or compute pipeline.
    Pipeline(Box<Pipeline>),
}

/// Describes a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureDesc {
    /// For debuggers.
    pub label: &'static str,
    /// Its width, its height, and its depth or number of layers.
    pub size: Extent3d,
    /// How many mip levels it has.
    pub mip_level_count: u32,
    /// Samples in a texel. Only a host's textures have more than one.
    pub sample_count: u32,
    /// 2D or 3D.
    pub dimension: TextureDimension,
    /// Its format.
    pub format: TextureFormat,
    /// What it is used for.
    pub usage: TextureUsages,
}

/// Describes a view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ViewDesc {
    /// The texture.
    pub texture: Id,
    /// What a shader sees it as.
    pub dimension: TextureViewDimension,
    /// All of it, or only its depth.
    pub aspect: TextureAspect,
    /// Its mip levels.
    pub levels: Range<u32>,
    /// Its array layers.
    pub layers: Range<u32>,
}

/// Describes a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SamplerDesc {
    /// Unfiltered, clamping at the edges.
    Nearest,
    /// Trilinear, with these address modes along u, and along v and w.
    Linear([AddressMode; 2]),
    /// Bilinear and clamping. It passes where the reference is less than or equal to the texel.
    Comparison,
}

/// One binding of a group.
#[derive(Clone, Copy, Debug)]
pub struct GroupEntry {
    /// Its number, type and stages.
    pub layout: BindGroupLayoutEntry,
    /// A buffer, a view or a sampler.
    pub resource: Id,
    /// For a buffer, the offset and the size of the part that is bound.
    pub bytes: [u64; 2],
}

/// A shader module.
#[derive(Debug)]
pub struct ShaderSource {
    /// The name of its root file.
    pub label: &'static str,
    /// Its text.
    pub wgsl: String,
    /// What the text was composed from.
    #[doc(hidden)]
    pub shader: crate::gpu::Shader,
}

/// Describes a pipeline.
#[derive(Clone, Debug)]
pub struct Pipeline {
    /// Pipelines that are made together may share it.
    pub source: Arc<ShaderSource>,
    /// The bindings of each of its groups.
    pub groups: Vec<Vec<BindGroupLayoutEntry>>,
    /// `None` for a compute pipeline, whose module has one compute entry point.
    pub render: Option<RenderState>,
}

/// The state of a render pipeline. It culls nothing, and anticlockwise triangles are front faces.
#[derive(Clone, Debug)]
pub struct RenderState {
    /// The vertex shader's entry point.
    pub vertex: &'static str,
    /// The fragment shader's entry point.
    pub fragment: &'static str,
    /// Its vertex buffers.
    pub buffers: Vec<VertexBuffer>,
    /// What it draws.
    pub topology: PrimitiveTopology,
    /// Its colour attachments.
    pub targets: Vec<ColorTargetState>,
    /// Its depth attachment.
    pub depth: Option<DepthStencilState>,
    /// Samples in a pixel.
    pub samples: u32,
    /// Whether it draws in a pass that the host begins.
    pub is_in_host_pass: bool,
}

/// The layout of a vertex buffer.
#[derive(Clone, Debug)]
pub struct VertexBuffer {
    /// Bytes from one element to the next.
    pub stride: u64,
    /// Whether an element is a vertex or an instance.
    pub step_mode: VertexStepMode,
    /// What an element holds.
    pub attributes: Vec<VertexAttribute>,
}

/// Where an upload goes.
#[derive(Clone, Copy, Debug)]
pub enum Destination {
    /// To a buffer, from this byte on.
    Buffer(Id, u64),
    /// To whole layers or slices of one mip level, from tightly packed rows.
    Texture {
        /// The texture.
        id: Id,
        /// Its mip level.
        level: u32,
        /// The first layer or slice.
        first: u32,
        /// The level's width and height, and how many layers or slices are written.
        size: [u32; 3],
    },
}

/// A frame's uploads. They all happen, in order, before its first pass.
#[derive(Debug, Default)]
pub struct Writes {
    list: Vec<(Destination, Range<usize>)>,
    bytes: Vec<u8>,
}

impl Writes {
    /// The memory of a larger frame, such as one that uploads a site, is not kept.
    const KEPT_BYTES: usize = 16 << 20;

    /// Each upload, with its bytes.
    pub fn iter(&self) -> impl Iterator<Item = (Destination, &[u8])> {
        self.list.iter().map(|(destination, range)| (*destination, &self.bytes[range.clone()]))
    }

    /// Empties the list.
    pub fn clear(&mut self) {
        self.list.clear();
        self.bytes.clear();
        if self.bytes.capacity() > Self::KEPT_BYTES {
            self.bytes = Vec::new();
        }
    }

    pub(super) fn push(&mut self, destination: Destination, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.list.push((destination, self.bytes.len()..self.bytes.len() + bytes.len()));
            self.bytes.extend_from_slice(bytes);
        }
    }
}
