//! Several wave tables in one buffer, for passes that step through time within one submission.

use bytemuck::Pod;
use wave_core::shader;
use wgpu::BindingResource;

use crate::gpu;

const BLOCK_BYTES: u64 = 16 * shader::ROWS as u64;
/// Bytes for a step's own uniforms, which keep each slot at an offset that every adapter accepts.
const STEP_BYTES: u64 = 256;
const SLOT_BYTES: u64 = 2 * BLOCK_BYTES + STEP_BYTES;

/// Each slot holds a wave table and one step's uniforms. Dynamic offsets select a slot.
pub struct TableSlots(wgpu::Buffer);

impl TableSlots {
    pub fn new(device: &wgpu::Device, count: usize) -> Self {
        Self(gpu::uniform_buffer(device, count * SLOT_BYTES as usize))
    }

    pub fn count(&self) -> usize {
        (self.0.size() / SLOT_BYTES) as usize
    }

    /// Bytes of GPU memory.
    pub fn memory(&self) -> u64 {
        self.0.size()
    }

    /// The table's two blocks and the step's uniforms, to bind in that order.
    pub fn bindings(&self) -> [BindingResource<'_>; 3] {
        [(0, BLOCK_BYTES), (BLOCK_BYTES, BLOCK_BYTES), (2 * BLOCK_BYTES, STEP_BYTES)].map(
            |(offset, size)| {
                let size = size.try_into().ok();
                BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.0, offset, size })
            },
        )
    }

    /// The dynamic offsets of those three bindings for a slot.
    pub fn offsets(slot: usize) -> [u32; 3] {
        [slot as u32 * SLOT_BYTES as u32; 3]
    }

    pub fn write<T: Pod>(&self, queue: &wgpu::Queue, slot: usize, table: &shader::Table, step: &T) {
        const { assert!(size_of::<T>() as u64 <= STEP_BYTES) };
        let start = slot as u64 * SLOT_BYTES;
        queue.write_buffer(&self.0, start, bytemuck::bytes_of(table.blocks()));
        queue.write_buffer(&self.0, start + 2 * BLOCK_BYTES, bytemuck::bytes_of(step));
    }
}
