//! The wave table on the GPU.

use wave_core::Surface;
use wave_core::shader::{self, Dialect, Library};

use crate::gpu;

/// WGSL for the function through which the library reads the table.
pub const ACCESSOR: &str = "fn trochoid_row(block: i32, row: i32) -> vec4<i32> {
    if block == 0 {
        return trochoid_first[row];
    }
    return trochoid_second[row];
}
";

/// The two uniform buffers that the generated shader library reads, for shaders of your own.
#[derive(Debug)]
pub struct WaveTable([wgpu::Buffer; 2]);

impl WaveTable {
    /// A table of flat water.
    pub fn new(device: &wgpu::Device) -> Self {
        Self([(); 2].map(|()| gpu::uniform_buffer(device, 16 * shader::ROWS)))
    }

    /// Uploads a surface, for all work in the queue's next submission.
    pub fn write(&self, queue: &wgpu::Queue, surface: &Surface) {
        for (buffer, block) in self.0.iter().zip(shader::Table::new(surface).blocks()) {
            queue.write_buffer(buffer, 0, bytemuck::cast_slice(block));
        }
    }

    /// The buffers, to bind as uniforms at the bindings that were given to [`WaveTable::wgsl`].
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
        let block = gpu::uniform(&super::block_type());
        let first = block.declaration(group, binding, "trochoid_first");
        let second = block.declaration(group, binding + 1, "trochoid_second");
        format!("{library}\n{first}\n{second}\n\n{ACCESSOR}")
    }
}
