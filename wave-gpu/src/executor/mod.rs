//! Executes a [plan](wave_render::plan) on wgpu.

mod commands;
mod creations;
mod host;

use wave_render::gpu;
use wave_render::plan::{Capabilities, Command, Destination, Id, TextureDesc, Writes};

pub use commands::Draws;
pub use host::{Backend, HostTextures};

use crate::Timer;

enum Resource {
    Buffer(wgpu::Buffer),
    Texture(wgpu::Texture),
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    /// With how many of its bindings have dynamic offsets.
    Group((wgpu::BindGroup, usize)),
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

/// A plan's device, and the wgpu object behind each of its ids.
pub struct Executor {
    pub device: wgpu::Device,
    pub plan: gpu::Device,
    resources: Vec<Option<Resource>>,
    writes: Writes,
}

macro_rules! lookups {
    ($($name:ident: $Kind:ident -> $Type:ty;)*) => {$(
        pub fn $name(&self, id: Id) -> &$Type {
            match &self.resources[id as usize] {
                Some(Resource::$Kind(resource)) => resource,
                _ => unreachable!("the plan makes each resource before it uses it"),
            }
        }
    )*};
}

impl Executor {
    pub fn new(device: &wgpu::Device) -> Self {
        let (limits, mut capabilities) = (device.limits(), Capabilities::default());
        capabilities.compute = limits.max_storage_textures_per_shader_stage > 0
            && limits.max_storage_buffers_per_shader_stage >= 2
            && limits.max_compute_invocations_per_workgroup >= 128
            // OpenGL ES cannot store to every format that is used.
            && device.adapter_info().backend != wgpu::Backend::Gl;
        capabilities.max_texture_size = limits.max_texture_dimension_2d;
        capabilities.features = device.features();
        let (plan, (resources, writes)) = (gpu::Device::new(capabilities), Default::default());
        Self { device: device.clone(), plan, resources, writes }
    }

    lookups! {
        buffer: Buffer -> wgpu::Buffer;
        texture: Texture -> wgpu::Texture;
        view: View -> wgpu::TextureView;
        sampler: Sampler -> wgpu::Sampler;
        group: Group -> (wgpu::BindGroup, usize);
        render_pipeline: Render -> wgpu::RenderPipeline;
        compute_pipeline: Compute -> wgpu::ComputePipeline;
    }

    fn insert(&mut self, id: Id, resource: Resource) {
        self.resources.resize_with(self.resources.len().max(id as usize + 1), || None);
        self.resources[id as usize] = Some(resource);
    }

    pub fn import_texture(&mut self, texture: &wgpu::Texture) -> gpu::Texture {
        let imported = self.plan.import_texture(describe(texture));
        self.insert(imported.handle.id(), Resource::Texture(texture.clone()));
        imported
    }

    #[cfg(feature = "stage")]
    pub fn import_view(&mut self, view: &wgpu::TextureView) -> gpu::TextureView {
        let imported = gpu::TextureView::import(&self.plan, describe(view.texture()));
        self.insert(imported.handle.id(), Resource::View(view.clone()));
        imported
    }

    /// Makes and uploads all that has been planned, and forgets what has been released.
    pub fn flush(&mut self, queue: &wgpu::Queue) {
        self.upload(queue);
        self.release();
    }

    /// As [`Executor::flush`], and records the commands.
    pub fn execute(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        timer: Option<&mut Timer>,
        commands: &[Command],
    ) {
        self.upload(queue);
        self.record(encoder, timer, commands);
        self.release();
    }

    fn upload(&mut self, queue: &wgpu::Queue) {
        self.create();
        self.plan.take_writes(&mut self.writes);
        for (destination, bytes) in self.writes.iter() {
            match destination {
                Destination::Buffer(id, offset) => {
                    queue.write_buffer(self.buffer(id), offset, bytes)
                }
                Destination::Texture { id, level, first, size: [width, height, depth] } => {
                    let mut to = self.texture(id).as_image_copy();
                    (to.mip_level, to.origin.z) = (level, first);
                    let rows = wgpu::TexelCopyBufferLayout {
                        offset: 0,
                        bytes_per_row: Some((bytes.len() / (height * depth) as usize) as u32),
                        rows_per_image: Some(height),
                    };
                    let size = wgpu::Extent3d { width, height, depth_or_array_layers: depth };
                    queue.write_texture(to, bytes, rows, size);
                }
            }
        }
        self.writes.clear();
    }

    /// wgpu keeps each resource for as long as recorded work needs it.
    fn release(&mut self) {
        for id in self.plan.take_released() {
            self.resources.get_mut(id as usize).map(Option::take);
        }
    }
}

fn describe(texture: &wgpu::Texture) -> TextureDesc {
    TextureDesc {
        label: "host",
        size: texture.size(),
        mip_level_count: texture.mip_level_count(),
        sample_count: texture.sample_count(),
        dimension: texture.dimension(),
        format: texture.format(),
        usage: texture.usage(),
    }
}
