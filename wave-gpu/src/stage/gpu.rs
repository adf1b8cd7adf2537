//! Makes the stage's pipelines.

use super::shaders;
pub use crate::gpu::*;

/// Makes pipelines. Group 0 of each is the globals.
pub struct Workshop<'a> {
    pub device: &'a wgpu::Device,
    pub globals: &'a wgpu::BindGroupLayout,
    pub replacement: &'a dyn Fn(&str) -> Option<String>,
}

impl Workshop<'_> {
    pub fn module(&self, names: &[&str]) -> wgpu::ShaderModule {
        module(self.device, names[names.len() - 1], shaders::join(names, self.replacement))
    }

    /// `groups` are numbered from 1.
    pub fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        groups: &[&wgpu::BindGroupLayout],
        description: Pipeline,
    ) -> wgpu::RenderPipeline {
        pipeline(self.device, module, &[&[self.globals], groups].concat(), description)
    }
}
