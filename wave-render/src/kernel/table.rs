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

/// The two uniform buffers that the generated shader library reads.
pub struct WaveTable([gpu::Buffer; 2]);

impl WaveTable {
    /// A table of flat water.
    pub fn new(device: &gpu::Device) -> Self {
        Self([(); 2].map(|()| gpu::uniform_buffer(device, 16 * shader::ROWS)))
    }

    /// Uploads a surface, for all of the frame's passes.
    pub fn write(&self, surface: &Surface) {
        for (buffer, block) in self.0.iter().zip(shader::Table::new(surface).blocks()) {
            buffer.write(0, bytemuck::cast_slice(block));
        }
    }

    pub fn bindings(&self) -> &[gpu::Buffer; 2] {
        &self.0
    }
}

/// The generated library, reading a table from `binding` and the next one of `group`.
pub fn bound_library(on_site: bool, group: u32, binding: u32) -> String {
    let (library, block) =
        (Library::new(Dialect::Wgsl).site(on_site), gpu::uniform(&super::block_type()));
    let first = block.declaration(group, binding, "trochoid_first");
    let second = block.declaration(group, binding + 1, "trochoid_second");
    format!("{library}\n{first}\n{second}\n\n{ACCESSOR}")
}
