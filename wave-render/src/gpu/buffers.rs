//! Buffers.

use super::{BufferUsages, Device, IndexFormat, Pass};
use crate::plan::{Creation, Destination, Handle};

#[derive(Clone, Debug)]
pub struct Buffer {
    pub handle: Handle,
    size: u64,
}

impl Buffer {
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Uploads bytes, before any of the frame's passes.
    pub fn write(&self, offset: u64, bytes: &[u8]) {
        self.handle.device().write(Destination::Buffer(self.handle.id(), offset), bytes);
    }
}

pub fn buffer(device: &Device, size: u64, usage: BufferUsages) -> Buffer {
    let creation = Creation::Buffer(size, usage | BufferUsages::COPY_DST);
    Buffer { handle: device.create(creation, Vec::new()), size }
}

/// A buffer that holds these items, which must take a multiple of four bytes.
pub fn buffer_with<T: bytemuck::Pod>(device: &Device, items: &[T], usage: BufferUsages) -> Buffer {
    let buffer = buffer(device, size_of_val(items) as u64, usage);
    buffer.write(0, bytemuck::cast_slice(items));
    buffer
}

pub fn uniform_buffer(device: &Device, bytes: usize) -> Buffer {
    buffer(device, bytes as u64, BufferUsages::UNIFORM)
}

/// A vertex buffer that is rewritten each frame, and only ever grows.
#[derive(Default)]
pub struct VertexStream(Option<Buffer>);

impl VertexStream {
    pub fn write(&mut self, device: &Device, bytes: &[u8]) {
        let size = bytes.len() as u64;
        self.0.take_if(|allocated| allocated.size() < size);
        let allocate = || buffer(device, size.max(4096).next_power_of_two(), BufferUsages::VERTEX);
        self.0.get_or_insert_with(allocate).write(0, bytes);
    }

    pub fn size(&self) -> u64 {
        self.0.as_ref().map_or(0, Buffer::size)
    }

    /// Binds what was written, from byte `start` on.
    pub fn bind(&self, pass: &mut Pass, slot: usize, start: usize) {
        if let Some(allocated) = &self.0 {
            pass.set_vertex_buffer(slot, allocated, start as u64);
        }
    }
}

/// The index buffer of a square grid whose vertices are numbered row by row.
pub struct GridIndices(Buffer);

impl GridIndices {
    pub fn new(device: &Device, cells: u16) -> Self {
        let square = |first| [0, cells + 1, 1, 1, cells + 1, cells + 2].map(|step| first + step);
        let firsts = (0..cells).flat_map(|row| (0..cells).map(move |x| row * (cells + 1) + x));
        let indices: Vec<u16> = firsts.flat_map(square).collect();
        Self(buffer_with(device, &indices, BufferUsages::INDEX))
    }

    pub fn draw(&self, pass: &mut Pass, instances: usize) {
        let count = self.0.size() as u32 / 2;
        pass.draw_indexed((&self.0, IndexFormat::Uint16), count, instances as u32);
    }
}
