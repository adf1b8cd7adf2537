//! What all the passes of one renderer share.

use crate::gpu::AddressMode::{ClampToEdge, Repeat};

use super::{Device, GroupLayout, Module, Sampler, Shader, ShaderSources, sampler};
use crate::plan::SamplerDesc;

/// The device, the shader sources and the common samplers. Clones share their GPU objects.
#[derive(Clone)]
pub struct RenderContext {
    pub device: Device,
    pub sources: ShaderSources,
    /// Whether a [`TexturePass`](super::TexturePass) runs as a compute pass.
    pub use_compute: bool,
    /// Trilinear, clamping at the edges.
    pub clamped: Sampler,
    /// Trilinear, repeating.
    pub tiled: Sampler,
    pub shadow_sampler: Sampler,
    base: Shader,
}

impl RenderContext {
    /// Every shader starts from `base`, which has group 0 and any shared constants.
    pub fn new(device: &Device, sources: ShaderSources, base: Shader) -> Self {
        Self {
            device: device.clone(),
            sources,
            use_compute: false,
            clamped: sampler(device, [ClampToEdge; 2]),
            tiled: sampler(device, [Repeat; 2]),
            shadow_sampler: Sampler::new(device, SamplerDesc::Comparison),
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
