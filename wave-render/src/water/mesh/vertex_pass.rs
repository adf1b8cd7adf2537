//! Computes the mesh's vertices in a compute pass, where the device has one.
//!
//! A vertex shader would sum the waves again for each vertex that falls out of the GPU's small
//! post-transform cache.

use std::ops::Range;

use crate::gpu::{BindGroup, Buffer, BufferUsages, Pipeline};

use super::{TILE_INDICES, TILE_VERTICES, Tile};
use crate::gpu::VertexFormat::{Float32x3, Float32x4, Uint32};
use crate::gpu::{self, GroupLayout, RenderContext};

/// `StoredVertex` in `vertex.wgsl`.
pub const VERTEX_LAYOUT: gpu::VertexLayout =
    gpu::per_vertex(&[Float32x3, Uint32, Float32x4, Float32x4, Float32x4, Float32x3, Uint32]);
const VERTEX_BYTES: u64 = 80;

const TILE_BYTES: u64 = TILE_VERTICES as u64 * VERTEX_BYTES;

/// As many tiles as 16-bit indices reach.
pub const TILES_PER_DRAW: usize = (u16::MAX as u32 / TILE_VERTICES) as usize;

/// The index buffer: of one tile to draw as instances, or of a run of computed tiles.
pub fn indices(context: &RenderContext) -> Buffer {
    let tiles = if context.use_compute { TILES_PER_DRAW } else { 1 };
    let shifted = |tile| super::indices().map(move |at| at + tile as u16 * TILE_VERTICES as u16);
    let indices: Vec<u16> = (0..tiles).flat_map(shifted).collect();
    gpu::buffer_with(&context.device, &indices, BufferUsages::INDEX)
}

gpu::bind_group! {
    struct Buffers {
        /// Three for each [`Tile`].
        tile_words: gpu::read_storage("array<vec2i>"),
        vertices: gpu::write_storage("array<StoredVertex>"),
    }
}

/// Group 2 of `vertex_pass.wgsl`.
pub fn layout() -> GroupLayout {
    Buffers::layout().visible_to(gpu::ShaderStages::COMPUTE)
}

/// The buffers of one basin's tiles and their vertices.
#[derive(Clone)]
pub struct ComputedVertices {
    tiles: Buffer,
    vertices: Buffer,
    group: BindGroup,
}

impl ComputedVertices {
    /// Uploads both lists of tiles, end to end, to new buffers if the cached ones are too small.
    pub fn write(
        cache: &mut Option<Self>,
        device: &gpu::Device,
        [first, second]: [&[Tile]; 2],
    ) -> Self {
        let count = (first.len() + second.len()) as u64;
        cache.take_if(|cache| cache.vertices.size() < count * TILE_BYTES);
        let computed = cache.get_or_insert_with(|| Self::new(device, count + count / 8 + 16));
        computed.tiles.write(0, bytemuck::cast_slice(first));
        computed.tiles.write(size_of_val(first) as u64, bytemuck::cast_slice(second));
        computed.clone()
    }

    fn new(device: &gpu::Device, count: u64) -> Self {
        let buffer = |each, usage| gpu::buffer(device, count * each, BufferUsages::STORAGE | usage);
        let tiles = buffer(size_of::<Tile>() as u64, BufferUsages::empty());
        let vertices = buffer(TILE_BYTES, BufferUsages::VERTEX);
        let group = Buffers { tile_words: &tiles, vertices: &vertices }.bind(device, &layout());
        Self { tiles, vertices, group }
    }

    /// Computes the vertices of the first `count` tiles, given the basin's groups 0 and 1.
    pub fn dispatch(
        &self,
        pass: &mut gpu::Pass,
        pipeline: &Pipeline,
        [common, waves]: &[BindGroup; 2],
        count: usize,
    ) {
        pass.set_pipeline(pipeline);
        (0..).zip([common, waves, &self.group]).for_each(|(at, group)| {
            pass.set_bind_group(at, group);
        });
        pass.dispatch([count as u32, 1], false);
    }

    pub fn draw(
        &self,
        pass: &mut gpu::Pass,
        indices: (&Buffer, gpu::IndexFormat),
        tiles: &Range<usize>,
    ) {
        for first in tiles.clone().step_by(TILES_PER_DRAW) {
            let count = (tiles.end - first).min(TILES_PER_DRAW) as u32;
            pass.set_vertex_buffer(0, &self.vertices, first as u64 * TILE_BYTES);
            pass.draw_indexed(indices, count * TILE_INDICES, 1);
        }
    }

    pub fn memory(&self) -> u64 {
        self.tiles.size() + self.vertices.size()
    }
}
