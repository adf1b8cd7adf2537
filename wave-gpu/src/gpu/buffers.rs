//! Buffers.

use wgpu::util::DeviceExt;

pub fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("trochoid"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// A buffer that holds these items.
pub fn buffer_with<T: bytemuck::Pod>(
    device: &wgpu::Device,
    items: &[T],
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    let (label, contents) = (Some("trochoid"), bytemuck::cast_slice(items));
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
}

pub fn uniform_buffer(device: &wgpu::Device, bytes: usize) -> wgpu::Buffer {
    buffer(device, bytes as u64, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST)
}

/// A vertex buffer that is rewritten each frame, and only ever grows.
#[derive(Default)]
pub struct VertexStream(Option<wgpu::Buffer>);

impl VertexStream {
    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, bytes: &[u8]) {
        let size = bytes.len() as u64;
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        self.0.take_if(|allocated| allocated.size() < size);
        let allocated =
            self.0.get_or_insert_with(|| buffer(device, size.max(4096).next_power_of_two(), usage));
        queue.write_buffer(allocated, 0, bytes);
    }

    pub fn size(&self) -> u64 {
        self.0.as_ref().map_or(0, wgpu::Buffer::size)
    }

    /// Binds what was written, from byte `start` on.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, slot: u32, start: usize) {
        if let Some(allocated) = &self.0 {
            pass.set_vertex_buffer(slot, allocated.slice(start as u64..));
        }
    }
}

/// The index buffer of a square grid whose vertices are numbered row by row.
pub struct GridIndices(wgpu::Buffer);

impl GridIndices {
    pub fn new(device: &wgpu::Device, cells: u16) -> Self {
        let square = |first| [0, cells + 1, 1, 1, cells + 1, cells + 2].map(|step| first + step);
        let firsts = (0..cells).flat_map(|row| (0..cells).map(move |x| row * (cells + 1) + x));
        let indices: Vec<u16> = firsts.flat_map(square).collect();
        Self(buffer_with(device, &indices, wgpu::BufferUsages::INDEX))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: usize) {
        pass.set_index_buffer(self.0.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..self.0.size() as u32 / 2, 0, 0..instances as u32);
    }
}
