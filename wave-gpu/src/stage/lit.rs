//! What the ground, the terrain and the models share: their bind groups, and their kinds of pipeline.

use wave_core::axes::Axes;
use wave_render::Materials;

use super::shadow::{self, Shadows};
use super::sky::SkyRenderer;
use super::targets::G_BUFFER;
use crate::gpu::CompareFunction::{Greater, Less};
use crate::gpu::{self, BindGroup, GroupLayout, Module, Pipeline, PipelineDesc, RenderContext};
use crate::gpu::{Shader, ShaderStages, TextureView};

gpu::bind_group! {
    struct Lighting {
        panorama: gpu::TEXTURE_2D,
        noise: gpu::TEXTURE_2D,
        shadow_maps: shadow::MAPS,
    }
}

/// Group 1 is a thing's own. The lighting's textures are group 2, and the water's effects group 3.
pub struct Lit {
    pub context: RenderContext,
    pub panorama: TextureView,
    pub noise: TextureView,
    pub shadow_maps: TextureView,
    /// The layout of the water's effects.
    pub materials: GroupLayout,
    lighting: BindGroup,
    library: String,
}

impl Lit {
    pub fn new(context: &RenderContext, sky: &SkyRenderer, shadows: &Shadows) -> Self {
        let (panorama, noise, shadow_maps) = (sky.panorama(), sky.noise(), &shadows.maps);
        Self {
            context: context.clone(),
            panorama: panorama.clone(),
            noise: noise.clone(),
            shadow_maps: shadow_maps.clone(),
            materials: Materials::group_layout()
                .visible_to(ShaderStages::FRAGMENT | context.texture_pass_stage()),
            lighting: Lighting { panorama, noise, shadow_maps }
                .bind(&context.device, &Lighting::layout()),
            library: Materials::wgsl(3, Axes::NATIVE, &|name| {
                context.sources.get(name).map(String::from)
            }),
        }
    }

    /// The shader of a source file that may import `materials`.
    pub fn shader(&self, root: &'static str) -> Shader {
        self.context.shader(root).provide("materials", &self.library)
    }

    /// Compiles a [`Lit::shader`], with `own` as group 1.
    pub fn module(&self, shader: Shader, own: &GroupLayout) -> Module {
        self.context.module(shader.group(own).group(&Lighting::layout()).group(&self.materials))
    }

    /// A pipeline that lights what it draws.
    pub fn forward(module: &Module, drawn: PipelineDesc) -> Pipeline {
        module.render_pipeline(PipelineDesc { depth: Some(gpu::depth_test(Greater)), ..drawn })
    }

    /// A pipeline that writes the G-buffer.
    pub fn deferred(module: &Module, drawn: PipelineDesc) -> Pipeline {
        Self::forward(module, PipelineDesc { target: Some(G_BUFFER.into()), ..drawn })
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
