//! What all the passes of one renderer share.

use wgpu::AddressMode::{ClampToEdge, Repeat};

use super::{GroupLayout, Module, Shader, ShaderSources, sampler, shadow_sampler};

/// The device, the shader sources and the common samplers. Clones share their GPU objects.
#[derive(Clone)]
pub struct RenderContext {
    pub device: wgpu::Device,
    pub sources: ShaderSources,
    /// Whether a [`TexturePass`](super::TexturePass) runs as a compute pass.
    pub use_compute: bool,
    /// Trilinear, clamping at the edges.
    pub clamped: wgpu::Sampler,
    /// Trilinear, repeating.
    pub tiled: wgpu::Sampler,
    pub shadow_sampler: wgpu::Sampler,
    base: Shader,
}

impl RenderContext {
    /// Every shader starts from `base`, which has group 0 and any shared constants.
    pub fn new(device: &wgpu::Device, sources: ShaderSources, base: Shader) -> Self {
        Self {
            device: device.clone(),
            sources,
            use_compute: false,
            clamped: sampler(device, [ClampToEdge; 2]),
            tiled: sampler(device, [Repeat; 2]),
            shadow_sampler: shadow_sampler(device),
            base,
        }
    }

    /// The layout of group 0.
    pub fn globals(&self) -> &GroupLayout {
        &self.base.groups[0]
    }

    /// The shader of this source file, so far with group 0 alone.
    pub fn shader(&self, root: &'static str) -> Shader {
        self.base.clone().root(root)
    }

    pub fn module(&self, shader: Shader) -> Module {
        Module::new(&self.device, &self.sources, shader)
    }
}

/// Whether the device can run our compute passes, with workgroups of this many invocations.
pub fn can_compute(device: &wgpu::Device, workgroup_size: u32) -> bool {
    let limits = device.limits();
    limits.max_storage_textures_per_shader_stage > 0
        && limits.max_storage_buffers_per_shader_stage >= 2
        && limits.max_compute_invocations_per_workgroup >= workgroup_size
        // OpenGL ES cannot store to every format that is used.
        && device.adapter_info().backend != wgpu::Backend::Gl
}
