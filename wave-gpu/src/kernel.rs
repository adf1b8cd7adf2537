//! The data that the generated shader library reads, for shaders of a host's own.

use wave_core::site::Site;
use wave_core::{Surface, shader};
use wave_render::kernel;

use crate::executor::Executor;
use crate::{Error, loss};

/// The two uniform buffers that the generated shader library reads, for shaders of your own.
#[derive(Debug)]
pub struct WaveTable([wgpu::Buffer; 2]);

impl WaveTable {
    /// A table of flat water.
    pub fn new(device: &wgpu::Device) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Self([(); 2].map(|()| crate::buffer(device, 16 * shader::ROWS as u64, usage)))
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
        kernel::bound_library(false, group, binding)
    }

    /// The same, with the functions for a site. It needs [`SiteMaps::wgsl`] beside it, and the table
    /// of one basin: see [`Surface::within`].
    pub fn wgsl_with_site(group: u32, binding: u32) -> String {
        kernel::bound_library(true, group, binding)
    }
}

/// A site's maps as a texture, which the shader library's site functions read.
///
/// It is for shaders of your own. A site never changes, so keep this for as long as
/// [`SiteMaps::holds`] it.
#[derive(Clone, Debug)]
pub struct SiteMaps {
    view: wgpu::TextureView,
    id: u64,
    memory: u64,
}

impl SiteMaps {
    /// What to put in a bind group layout for [`SiteMaps::binding`].
    pub const BINDING: wgpu::BindingType = kernel::SiteMaps::BINDING;

    /// Uploads a site's maps, unless they are more than the device can hold.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, site: &Site) -> Result<Self, Error> {
        loss::check(device)?;
        let mut executor = Executor::new(device);
        let maps = kernel::SiteMaps::new(&executor.plan, site)?;
        executor.flush(queue);
        let view = executor.view(maps.view.handle.id()).clone();
        Ok(Self { view, id: site.id(), memory: maps.memory() })
    }

    /// Whether these are the maps of this site.
    pub fn holds(&self, site: &Site) -> bool {
        self.id == site.id()
    }

    /// The texture, to bind at the group and binding that were given to [`SiteMaps::wgsl`].
    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.view)
    }

    /// Bytes of GPU memory.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// WGSL for `trochoid_texel`, reading these maps from `binding` of `group`. Put it beside
    /// [`WaveTable::wgsl_with_site`].
    pub fn wgsl(group: u32, binding: u32) -> String {
        kernel::SiteMaps::wgsl(group, binding)
    }
}
