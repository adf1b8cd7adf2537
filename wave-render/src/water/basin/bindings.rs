//! Groups 0 and 1 of the water's passes, which each visible basin has its own copy of.

use crate::gpu::{BindGroup, ShaderStages};
use wave_core::Surface;

use super::ShoreTexture;
use crate::gpu::{self, Cached, GroupLayout, RenderContext};
use crate::kernel::{self, DisturbanceTexture, SiteMaps, WaveTable};
use crate::water::mesh::vertex_pass::ComputedVertices;
use crate::water::uniforms::Uniforms;

gpu::bind_group! {
    /// Group 0 of every pass.
    pub struct CommonBindings {
        water: gpu::uniform("WaterUniforms"),
        clamped: gpu::LINEAR_SAMPLER,
        tiled: gpu::LINEAR_SAMPLER,
        shadow_sampler: gpu::SHADOW_SAMPLER,
    }
}

gpu::bind_group! {
    /// Group 1 of the passes that run the kernel on the mesh.
    pub struct WaveBindings(on_site: bool, is_disturbed: bool) {
        trochoid_first: gpu::uniform(&kernel::block_type()),
        trochoid_second: gpu::uniform(&kernel::block_type()),
        trochoid_maps if on_site: SiteMaps::BINDING,
        shore_texture if on_site: gpu::TEXTURE_2D_ARRAY,
        trochoid_disturbances if is_disturbed:
            gpu::BindingKind::from(DisturbanceTexture::BINDING).hidden_from(ShaderStages::FRAGMENT),
    }
}

impl WaveBindings<'_> {
    /// The layout, visible to only the stages that read it.
    pub fn layout_in(context: &RenderContext, on_site: bool, is_disturbed: bool) -> GroupLayout {
        let mut stages = ShaderStages::VERTEX;
        stages.set(ShaderStages::COMPUTE, context.use_compute);
        stages.set(ShaderStages::FRAGMENT, on_site);
        Self::layout(on_site, is_disturbed).visible_to(stages)
    }
}

pub struct BasinBindings {
    uniforms: gpu::Buffer,
    pub common: BindGroup,
    pub table: WaveTable,
    /// Keyed by the shore texture and the disturbances that it binds.
    waves: Cached<[Option<gpu::TextureView>; 2], BindGroup>,
    pub computed: Option<ComputedVertices>,
}

impl BasinBindings {
    pub fn new(context: &RenderContext) -> Self {
        let RenderContext { device, clamped, tiled, shadow_sampler, .. } = context;
        let uniforms = gpu::uniform_buffer(device, size_of::<Uniforms>());
        let common = CommonBindings { water: &uniforms, clamped, tiled, shadow_sampler }
            .bind(device, context.globals());
        let table = WaveTable::new(device);
        Self { uniforms, common, table, waves: Cached::default(), computed: None }
    }

    pub fn memory(&self) -> u64 {
        let fixed = size_of::<Uniforms>() + size_of::<wave_core::shader::Table>();
        fixed as u64 + self.computed.as_ref().map_or(0, ComputedVertices::memory)
    }

    /// Uploads a basin, and returns groups 0 and 1 for it.
    pub fn write(
        &mut self,
        context: &RenderContext,
        uniforms: &Uniforms,
        surface: &Surface,
        (shore, disturbances): (Option<&ShoreTexture>, Option<&gpu::TextureView>),
    ) -> [BindGroup; 2] {
        self.uniforms.write(0, bytemuck::bytes_of(uniforms));
        self.table.write(surface);
        let key = [shore.map(|shore| shore.texture.clone()), disturbances.cloned()];
        let waves = self.waves.get_or_make(key, |[texture, _]| {
            let layout = WaveBindings::layout_in(context, shore.is_some(), disturbances.is_some());
            let [trochoid_first, trochoid_second] = self.table.bindings();
            let (trochoid_maps, shore_texture) =
                (&shore.map(|shore| &shore.maps), &texture.as_ref());
            WaveBindings {
                trochoid_first,
                trochoid_second,
                trochoid_maps,
                shore_texture,
                trochoid_disturbances: &disturbances,
            }
            .bind(&context.device, &layout)
        });
        [self.common.clone(), waves.clone()]
    }
}
