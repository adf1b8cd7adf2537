//! What the ground, the terrain and the models share: their bind groups, and how they cast shadows.

use wgpu::CompareFunction::{Greater, Less};
use wgpu::{BindGroup, BindGroupLayout, RenderPipeline, ShaderModule};

use super::shadow::Shadows;
use super::sky::SkyRenderer;
use crate::Materials;
use crate::gpu::{self, Pipeline};
use crate::workshop::{SHADOW_MAP, Workshop};

/// Group 1 is a thing's own. The lighting's textures are group 2, and the water's effects group 3.
#[derive(Clone)]
pub struct Lit {
    pub shop: Workshop,
    layouts: [BindGroupLayout; 2],
    lighting: BindGroup,
    library: String,
}

impl Lit {
    pub fn new(shop: &Workshop, sky: &SkyRenderer, shadows: &Shadows) -> Self {
        let device = &shop.device;
        let layout =
            gpu::layout(device, &[gpu::PICTURE, gpu::PICTURE, SHADOW_MAP, SHADOW_MAP, SHADOW_MAP]);
        let [near, middle, far] = shadows.all.each_ref().map(|shadow| &shadow.map);
        Self {
            shop: shop.clone(),
            lighting: gpu::bind_textures(
                device,
                &layout,
                [sky.panorama(), sky.noise(), near, middle, far],
            ),
            layouts: [layout, Materials::layout(device)],
            library: Materials::wgsl_with_shaders(3, &|name| shop.sources.get(name)),
        }
    }

    pub fn module(&self, names: &[&str]) -> ShaderModule {
        self.shop.module_with(&self.library, &[&["lighting.wgsl"], names].concat())
    }

    pub fn pipeline(
        &self,
        module: &ShaderModule,
        own: &BindGroupLayout,
        drawn: Pipeline,
    ) -> RenderPipeline {
        let drawn = Pipeline { depth: Some(gpu::depth_test(Greater)), ..drawn };
        self.shop.pipeline(module, &[own, &self.layouts[0], &self.layouts[1]], drawn)
    }

    /// A pipeline that writes only depth, and reads only groups 0 and 1.
    pub fn caster(
        &self,
        module: &ShaderModule,
        own: &BindGroupLayout,
        drawn: Pipeline,
    ) -> RenderPipeline {
        let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 1.0, clamp: 0.0 };
        let depth = Some(wgpu::DepthStencilState { bias, ..gpu::depth_test(Less) });
        self.shop.pipeline(module, &[own], Pipeline { target: None, depth, ..drawn })
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass, materials: &Materials) {
        pass.set_bind_group(2, &self.lighting, &[]);
        pass.set_bind_group(3, materials.bind_group(), &[]);
    }
}
