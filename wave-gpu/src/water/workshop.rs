//! What every pass of the water shares: the device, the shaders and group 0.

use wgpu::{AddressMode, BindGroup, BindGroupLayout, TextureView};

use super::mesh::TILE_VERTICES;
use super::quality::Quality;
use super::shaders::Shaders;
use super::uniforms::Uniforms;
use crate::gpu;
use crate::workshop::{COMPARING, FILTERING, sampler, shadow_sampler, uniform_buffer};

/// Clones share their GPU objects.
#[derive(Clone)]
pub struct Workshop {
    pub device: wgpu::Device,
    pub shaders: Shaders,
    pub quality: Quality,
    /// Whether textures are filled and vertices placed by compute shaders.
    pub computes: bool,
    pub common: BindGroupLayout,
    samplers: [wgpu::Sampler; 3],
}

impl Workshop {
    pub fn new(device: &wgpu::Device, shaders: Shaders, quality: Quality) -> Self {
        // GL ES cannot store to every format that is used.
        let limits = device.limits();
        let computes = quality.refined
            && limits.max_storage_textures_per_shader_stage > 0
            && limits.max_storage_buffers_per_shader_stage >= 2
            && limits.max_compute_invocations_per_workgroup >= TILE_VERTICES
            && device.adapter_info().backend != wgpu::Backend::Gl;
        let mut stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        stages.set(wgpu::ShaderStages::COMPUTE, computes);
        Self {
            common: gpu::layout_for(
                device,
                stages,
                &[gpu::UNIFORM, FILTERING, FILTERING, COMPARING],
            ),
            computes,
            samplers: [
                sampler(device, [AddressMode::ClampToEdge; 2]),
                sampler(device, [AddressMode::Repeat; 2]),
                shadow_sampler(device),
            ],
            device: device.clone(),
            shaders,
            quality,
        }
    }

    /// A buffer for [`Uniforms`], and group 0 over it.
    pub fn common_group(&self) -> (wgpu::Buffer, BindGroup) {
        let buffer = self.uniform_buffer(size_of::<Uniforms>());
        let samplers = self.samplers.iter().map(wgpu::BindingResource::Sampler);
        let group = gpu::bind(
            &self.device,
            &self.common,
            [buffer.as_entire_binding()].into_iter().chain(samplers),
        );
        (buffer, group)
    }

    pub fn uniform_buffer(&self, bytes: usize) -> wgpu::Buffer {
        uniform_buffer(&self.device, bytes)
    }
}

/// Bytes that a texture takes.
pub fn bytes(view: &TextureView) -> u64 {
    let texture = view.texture();
    let level = |level| {
        texture
            .format()
            .theoretical_memory_footprint(texture.size().mip_level_size(level, texture.dimension()))
    };
    (0..texture.mip_level_count()).map(level).sum()
}

/// A value that is made again only when what it was made from changes.
pub struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub fn get_or(&mut self, key: K, make: impl FnOnce(&K) -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self
            .0
            .get_or_insert_with(|| {
                let value = make(&key);
                (key, value)
            })
            .1
    }

    pub fn get(&self) -> Option<&V> {
        self.0.as_ref().map(|(_, value)| value)
    }
}
