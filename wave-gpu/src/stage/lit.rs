//! What the ground, the terrain and the models share: their bind groups, and how they cast shadows.

use crate::gpu::CompareFunction::{Greater, Less};
use crate::gpu::{BindGroup, Pipeline};

use super::shadow::Shadows;
use super::sky::SkyRenderer;
use crate::gpu::{self, GroupLayout, Module, PipelineDesc, RenderContext};
use wave_core::axes::Axes;
use wave_render::Materials;

gpu::bind_group! {
    struct Lighting {
        panorama: gpu::TEXTURE_2D,
        noise: gpu::TEXTURE_2D,
        near_shadow: gpu::SHADOW_MAP,
        middle_shadow: gpu::SHADOW_MAP,
        far_shadow: gpu::SHADOW_MAP,
    }
}

/// Group 1 is a thing's own. The lighting's textures are group 2, and the water's effects group 3.
#[derive(Clone)]
pub struct Lit {
    pub context: RenderContext,
    lighting: BindGroup,
    library: String,
}

impl Lit {
    pub fn new(context: &RenderContext, sky: &SkyRenderer, shadows: &Shadows) -> Self {
        let [near_shadow, middle_shadow, far_shadow] =
            shadows.all.each_ref().map(|shadow| &shadow.map);
        let (panorama, noise) = (sky.panorama(), sky.noise());
        Self {
            context: context.clone(),
            lighting: Lighting { panorama, noise, near_shadow, middle_shadow, far_shadow }
                .bind(&context.device, &Lighting::layout()),
            library: Materials::wgsl(3, Axes::NATIVE, &|name| {
                context.sources.get(name).map(String::from)
            }),
        }
    }

    /// Compiles a source file, with `own` as group 1. It may import `materials`.
    pub fn module(&self, root: &'static str, own: &GroupLayout) -> Module {
        let shader = self.context.shader(root).provide("materials", &self.library);
        self.context
            .module(shader.group(own).group(&Lighting::layout()).group(&Materials::group_layout()))
    }

    pub fn pipeline(module: &Module, drawn: PipelineDesc) -> Pipeline {
        module.render_pipeline(PipelineDesc { depth: Some(gpu::depth_test(Greater)), ..drawn })
    }

    /// A pipeline that writes only depth, and reads only groups 0 and 1.
    pub fn caster(&self, module: &Module, own: &GroupLayout, drawn: PipelineDesc) -> Pipeline {
        let bias = gpu::DepthBiasState { constant: 2, slope_scale: 1.0, clamp: 0.0 };
        let depth = Some(gpu::DepthStencilState { bias, ..gpu::depth_test(Less) });
        let module = module.with_groups(&[self.context.globals(), own]);
        module.render_pipeline(PipelineDesc { target: None, depth, ..drawn })
    }

    pub fn bind(&self, pass: &mut gpu::Pass, materials: &Materials) {
        pass.set_bind_group(2, &self.lighting);
        pass.set_bind_group(3, materials.group());
    }
}
