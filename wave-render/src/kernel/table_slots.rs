//! Several wave tables in one buffer, for passes that step through time within one submission.

use bytemuck::Pod;
use wave_core::shader;

use crate::gpu;

const BLOCK_BYTES: u64 = 16 * shader::ROWS as u64;
/// Bytes for a step's own uniforms, which keep each slot at an offset that every adapter accepts.
const STEP_BYTES: u64 = 256;
const SLOT_BYTES: u64 = 2 * BLOCK_BYTES + STEP_BYTES;

/// Each slot holds a wave table and one step's uniforms. A dynamic offset selects a slot.
pub struct TableSlots(gpu::Buffer);

impl TableSlots {
    pub fn new(device: &gpu::Device, count: usize) -> Self {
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
    pub fn bindings(&self) -> [gpu::BufferPart<'_>; 3] {
        [[0, BLOCK_BYTES], [BLOCK_BYTES, BLOCK_BYTES], [2 * BLOCK_BYTES, STEP_BYTES]]
            .map(|bytes| (&self.0, bytes))
    }

    /// The dynamic offset of a slot.
    pub fn offset(slot: usize) -> u32 {
        slot as u32 * SLOT_BYTES as u32
    }

    pub fn write<T: Pod>(&self, slot: usize, table: &shader::Table, step: &T) {
        const { assert!(size_of::<T>() as u64 <= STEP_BYTES) };
        let start = slot as u64 * SLOT_BYTES;
        self.0.write(start, bytemuck::bytes_of(table.blocks()));
        self.0.write(start + 2 * BLOCK_BYTES, bytemuck::bytes_of(step));
    }
}
