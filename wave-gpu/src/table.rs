//! The wave table on the GPU.

use wave_core::Surface;
use wave_core::shader::{self, Dialect, Library};

use crate::gpu;

/// The two uniform buffers that the generated shader library reads, for shaders of your own.
#[derive(Debug)]
pub struct WaveTable([wgpu::Buffer; 2]);

impl WaveTable {
    /// A table of flat water.
    pub fn new(device: &wgpu::Device) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Self([(); 2].map(|()| gpu::buffer(device, 16 * shader::ROWS as u64, usage)))
    }

    /// Uploads a surface, for all work in the queue's next submission.
    pub fn write(&self, queue: &wgpu::Queue, surface: &Surface) {
        for (buffer, block) in self.0.iter().zip(shader::Table::new(surface).blocks()) {
            queue.write_buffer(buffer, 0, bytemuck::cast_slice(block));
        }
    }

    /// The buffers, to bind as uniforms where [`WaveTable::wgsl`] was told.
    pub fn bindings(&self) -> [wgpu::BindingResource<'_>; 2] {
        self.0.each_ref().map(wgpu::Buffer::as_entire_binding)
    }

    /// The generated library, reading this table from `binding` and the next one of `group`.
    pub fn wgsl(group: u32, binding: u32) -> String {
        Self::bound(Library::new(Dialect::Wgsl), group, binding)
    }

    /// The same, with the functions for a site. It needs [`SiteMaps::wgsl`](crate::SiteMaps::wgsl)
    /// beside it, and the table of one basin: see [`Surface::within`].
    pub fn wgsl_with_site(group: u32, binding: u32) -> String {
        Self::bound(Library::new(Dialect::Wgsl).site(true), group, binding)
    }

    fn bound(library: Library, group: u32, binding: u32) -> String {
        let (rows, next) = (shader::ROWS, binding + 1);
        format!(
            "{library}
@group({group}) @binding({binding}) var<uniform> trochoid_first: array<vec4<i32>, {rows}>;
@group({group}) @binding({next}) var<uniform> trochoid_second: array<vec4<i32>, {rows}>;

fn trochoid_row(block: i32, row: i32) -> vec4<i32> {{
    if block == 0 {{
        return trochoid_first[row];
    }}
    return trochoid_second[row];
}}
"
        )
    }
}
