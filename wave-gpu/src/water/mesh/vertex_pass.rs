//! Computes the mesh's vertices in a compute pass, where the device has one.
//!
//! A vertex shader would sum the waves again for each vertex that falls out of the GPU's small
//! post-transform cache.

use std::ops::Range;

use wgpu::{BindGroup, Buffer, BufferUsages, ComputePipeline};

use super::{TILE_INDICES, TILE_VERTICES, Tile};
use crate::gpu::{self, GroupLayout, RenderContext};

/// `StoredVertex` in `vertex.wgsl`.
pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: 80,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Uint32, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x3, 6 => Uint32
    ],
};

const TILE_BYTES: u64 = TILE_VERTICES as u64 * VERTEX_LAYOUT.array_stride;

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
    Buffers::layout().visible_to(wgpu::ShaderStages::COMPUTE)
}

/// The buffers of one basin's tiles and their vertices.
#[derive(Clone)]
pub struct ComputedVertices {
    tiles: Buffer,
    vertices: Buffer,
    group: BindGroup,
}

impl ComputedVertices {
    /// Uploads `tiles`, to new buffers if the cached ones are too small.
    pub fn write(
        cache: &mut Option<Self>,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        tiles: &[Tile],
    ) -> Self {
        let count = tiles.len() as u64;
        cache.take_if(|cache| cache.vertices.size() < count * TILE_BYTES);
        let computed = cache.get_or_insert_with(|| Self::new(device, count + count / 8 + 16));
        queue.write_buffer(&computed.tiles, 0, bytemuck::cast_slice(tiles));
        computed.clone()
    }

    fn new(device: &wgpu::Device, count: u64) -> Self {
        let buffer = |each, usage| gpu::buffer(device, count * each, BufferUsages::STORAGE | usage);
        let tiles = buffer(size_of::<Tile>() as u64, BufferUsages::COPY_DST);
        let vertices = buffer(TILE_BYTES, BufferUsages::VERTEX);
        let group = Buffers { tile_words: &tiles, vertices: &vertices }.bind(device, &layout());
        Self { tiles, vertices, group }
    }

    /// Computes the vertices of the first `count` tiles, given the basin's groups 0 and 1.
    pub fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass,
        pipeline: &ComputePipeline,
        [common, waves]: &[BindGroup; 2],
        count: usize,
    ) {
        pass.set_pipeline(pipeline);
        (0..).zip([common, waves, &self.group]).for_each(|(at, group)| {
            pass.set_bind_group(at, group, &[]);
        });
        pass.dispatch_workgroups(count as u32, 1, 1);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, tiles: &Range<usize>) {
        for first in tiles.clone().step_by(TILES_PER_DRAW) {
            let count = (tiles.end - first).min(TILES_PER_DRAW) as u32;
            pass.set_vertex_buffer(0, self.vertices.slice(first as u64 * TILE_BYTES..));
            pass.draw_indexed(0..count * TILE_INDICES, 0, 0..1);
        }
    }

    pub fn memory(&self) -> u64 {
        self.tiles.size() + self.vertices.size()
    }
}
