//! Places the mesh's vertices in a compute pass, where there is one.
//!
//! A vertex stage would sum the waves again for each vertex that falls out of the GPU's small cache.

use std::ops::Range;

use wgpu::util::DeviceExt;
use wgpu::{BindGroup, Buffer, BufferUsages, ComputePipeline};

use super::mesh::{self, TILE_INDICES, TILE_VERTICES, Tile};
use super::workshop::Workshop;
use crate::gpu;

/// `Ready` in `mesh.wgsl`.
pub const READY_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: 80,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Uint32, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x3, 6 => Uint32
    ],
};

const TILE_BYTES: u64 = TILE_VERTICES as u64 * READY_LAYOUT.array_stride;

/// As many tiles as 16-bit indices reach.
pub const TILES_IN_A_DRAW: usize = (u16::MAX as u32 / TILE_VERTICES) as usize;

/// The index buffer: of one tile to draw as instances, or of a run of placed ones.
pub fn indices(shop: &Workshop) -> Buffer {
    let tiles = if shop.computes { TILES_IN_A_DRAW } else { 1 };
    let shifted = |tile| mesh::indices().map(move |at| at + tile as u16 * TILE_VERTICES as u16);
    shop.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("water tiles"),
        contents: bytemuck::cast_slice(&Vec::from_iter((0..tiles).flat_map(shifted))),
        usage: BufferUsages::INDEX,
    })
}

/// Group 2 of `placer.wgsl`.
pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    gpu::layout_for(device, wgpu::ShaderStages::COMPUTE, &[true, false].map(gpu::storage))
}

/// Room for one basin's tiles and their vertices.
#[derive(Clone)]
pub struct Placed {
    tiles: Buffer,
    vertices: Buffer,
    group: BindGroup,
}

impl Placed {
    /// Uploads `tiles`, to new buffers if those `held` are too small.
    pub fn write(
        held: &mut Option<Self>,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        tiles: &[Tile],
    ) -> Self {
        let count = tiles.len() as u64;
        held.take_if(|held| held.vertices.size() < count * TILE_BYTES);
        let placed = held.get_or_insert_with(|| Self::new(device, count + count / 8 + 16));
        queue.write_buffer(&placed.tiles, 0, bytemuck::cast_slice(tiles));
        placed.clone()
    }

    fn new(device: &wgpu::Device, count: u64) -> Self {
        let buffer = |each, usage| gpu::buffer(device, count * each, BufferUsages::STORAGE | usage);
        let tiles = buffer(size_of::<Tile>() as u64, BufferUsages::COPY_DST);
        let vertices = buffer(TILE_BYTES, BufferUsages::VERTEX);
        let resources = [&tiles, &vertices].map(Buffer::as_entire_binding);
        Self { group: gpu::bind(device, &layout(device), resources), tiles, vertices }
    }

    /// Places the first `count` tiles, given the basin's groups 0 and 1.
    pub fn place(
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
        for first in tiles.clone().step_by(TILES_IN_A_DRAW) {
            let count = (tiles.end - first).min(TILES_IN_A_DRAW) as u32;
            pass.set_vertex_buffer(0, self.vertices.slice(first as u64 * TILE_BYTES..));
            pass.draw_indexed(0..count * TILE_INDICES, 0, 0..1);
        }
    }

    pub fn memory(&self) -> u64 {
        self.tiles.size() + self.vertices.size()
    }
}
