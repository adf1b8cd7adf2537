//! The pipelines and buffers that draw spray, waterfalls, bubbles and particles.

use crate::gpu::{BindGroup, Pipeline, Texture, TextureView};
use wave_core::look::Tier;

use super::breakers::Section;
use super::bursts::{Burst, SPRITES, TICK};
use super::falls::SheetLayer;
use super::sheets::Patch;
use crate::gpu::VertexFormat::Float32x4;
use crate::gpu::{self, Cached, GridIndices, Pass, PipelineDesc, RenderContext, per_instance};
use crate::host::{ShadowBindings, depth as host_depth};
use crate::{Host, Target};

/// Cells along each side of a waterfall's sheet.
const CELLS: u16 = 32;

/// Sprites in a burst of bubbles.
const BUBBLES: u32 = 40;

/// Cells along and across a piece of a breaker.
const BREAKER_CELLS: u16 = 16;

gpu::bind_group! {
    struct Inputs(depth_multisampled: bool, is_shadow_layered: bool) {
        host_depth: gpu::unfiltered(depth_multisampled),
        depth_sampler: gpu::NEAREST_SAMPLER,
        shadow_map: ShadowBindings::map_type(is_shadow_layered),
        shadow_cascades: ShadowBindings::cascades_type(),
        /// As `patterns.wgsl` generates them.
        patterns: gpu::TEXTURE_2D,
        fall_image: gpu::TEXTURE_2D,
    }
}

/// What one frame draws.
pub struct Instances<'a> {
    /// If the eye is under water, the bursts are of bubbles and the particles are specks.
    pub is_submerged: bool,
    pub bursts: &'a [Burst],
    pub patches: &'a [Patch],
    pub sections: &'a [Section],
    pub sheet_layers: &'a [SheetLayer],
    pub particle_count: u32,
}

struct Pipelines {
    inputs: gpu::GroupLayout,
    rings: Pipeline,
    sheets: Pipeline,
    patches: Pipeline,
    breakers: Pipeline,
    sprites: Pipeline,
    bubbles: Pipeline,
    particles: Pipeline,
}

pub struct Draws {
    target: Target,
    tier: Tier,
    /// Keyed by whether depth is multisampled, and whether the shadow map is layered.
    pipelines: Cached<[bool; 2], Pipelines>,
    /// Group 1, keyed by the depth, the shadow map and the image.
    inputs: Cached<(Texture, Option<Texture>, TextureView), BindGroup>,
    shadow: ShadowBindings,
    sheet: GridIndices,
    breaker: GridIndices,
    sections: gpu::VertexStream,
    bursts: gpu::VertexStream,
    patches: gpu::VertexStream,
    sheet_layers: gpu::VertexStream,
}

impl Pipelines {
    fn new(
        context: &RenderContext,
        target: Target,
        tier: Tier,
        [multisampled, layered]: [bool; 2],
    ) -> Self {
        const BURSTS: &[gpu::VertexLayout] = &[per_instance(&[Float32x4; 4])];
        const SHEET_LAYERS: &[gpu::VertexLayout] = &[per_instance(&[Float32x4; 3])];
        const PATCHES: &[gpu::VertexLayout] = &[per_instance(&[Float32x4; 6])];
        let inputs = Inputs::layout(multisampled, layered);
        let shader = context
            .shader("draws")
            .provide(
                "draws",
                ["breakers", "bubbles", "falls", "particles", "sheets", "spray"]
                    .map(|name| format!("#import effects/whitewater/{name}.wgsl\n"))
                    .concat(),
            )
            .provide("host_depth", host_depth::wgsl(multisampled))
            .provide("shadow_sample", ShadowBindings::wgsl(layered))
            .group(&inputs)
            .constant("TICK", TICK)
            .constant("BUBBLES", BUBBLES)
            .constant("CELLS", u32::from(CELLS))
            .constant("BREAKER_CELLS", u32::from(BREAKER_CELLS))
            .constant("USE_TEXTURE", tier != Tier::Low);
        let module = context.module(shader);
        let blend = Some(gpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let sprites = PipelineDesc {
            vertex: "sprite_vertex",
            buffers: BURSTS,
            fragment: "shade_sprite",
            target: Some(gpu::ColorTargetState { blend, ..target.colour.into() }),
            samples: target.samples,
            is_in_host_pass: true,
            ..Default::default()
        };
        let sheets = PipelineDesc {
            vertex: "sheet_vertex",
            buffers: SHEET_LAYERS,
            fragment: "shade_sheet",
            ..sprites.clone()
        };
        let rings = PipelineDesc {
            vertex: "ring_vertex",
            topology: gpu::PrimitiveTopology::TriangleStrip,
            fragment: "shade_ring",
            ..sheets.clone()
        };
        let patches = PipelineDesc {
            vertex: "thrown_vertex",
            buffers: PATCHES,
            fragment: "shade_thrown",
            ..rings.clone()
        };
        let breakers = PipelineDesc {
            vertex: "breaker_vertex",
            buffers: PATCHES,
            fragment: "shade_breaker",
            ..sprites.clone()
        };
        let bubbles =
            PipelineDesc { vertex: "bubble_vertex", fragment: "shade_bubble", ..sprites.clone() };
        let particles = PipelineDesc {
            vertex: "particle_vertex",
            buffers: &[],
            fragment: "shade_particle",
            ..sprites.clone()
        };
        let all = [rings, sheets, patches, breakers, sprites, bubbles, particles];
        let [rings, sheets, patches, breakers, sprites, bubbles, particles] =
            all.map(|each| module.render_pipeline(each));
        Self { inputs, rings, sheets, patches, breakers, sprites, bubbles, particles }
    }
}

impl Draws {
    pub fn new(context: &RenderContext, target: Target, tier: Tier) -> Self {
        let (pipelines, inputs, bursts, patches, sheet_layers, sections) = Default::default();
        let device = &context.device;
        let (shadow, sheet) = (ShadowBindings::new(device), GridIndices::new(device, CELLS));
        let breaker = GridIndices::new(device, BREAKER_CELLS);
        Self {
            target,
            tier,
            pipelines,
            inputs,
            shadow,
            sheet,
            breaker,
            sections,
            bursts,
            patches,
            sheet_layers,
        }
    }

    pub fn warm_up(&mut self, context: &RenderContext, host: &Host) {
        let key = [host.depth.desc.sample_count > 1, ShadowBindings::is_layered(host.shadow)];
        self.pipelines.get_or_make(key, |_| Pipelines::new(context, self.target, self.tier, key));
    }

    /// Call it after [`Draws::warm_up`] for this host.
    pub fn record(
        &mut self,
        RenderContext { device, .. }: &RenderContext,
        pass: &mut Pass,
        host: &Host,
        [patterns, image]: [&TextureView; 2],
        instances: &Instances,
    ) {
        let &Instances { bursts, patches, sections, sheet_layers, .. } = instances;
        let Some(pipelines) = self.pipelines.get() else { return };
        let key = (host.depth.clone(), host.shadow.map(|map| map.texture.clone()), image.clone());
        let inputs = self.inputs.get_or_make(key, |(depth, shadow, fall_image)| {
            Inputs {
                host_depth: &depth.view(),
                depth_sampler: &host_depth::sampler(device),
                shadow_map: &self.shadow.view(shadow.as_ref()),
                shadow_cascades: &self.shadow.cascades,
                patterns,
                fall_image,
            }
            .bind(device, &pipelines.inputs)
        });
        self.shadow.write(host.shadow);
        self.bursts.write(device, bytemuck::cast_slice(bursts));
        self.sheet_layers.write(device, bytemuck::cast_slice(sheet_layers));
        self.patches.write(device, bytemuck::cast_slice(patches));
        pass.set_bind_group(1, inputs);
        if !sheet_layers.is_empty() {
            self.sheet_layers.bind(pass, 0, 0);
            pass.set_pipeline(&pipelines.rings);
            pass.draw(14, sheet_layers.len() as u32);
            pass.set_pipeline(&pipelines.sheets);
            self.sheet.draw(pass, sheet_layers.len());
        }
        if !sections.is_empty() {
            self.sections.write(device, bytemuck::cast_slice(sections));
            self.sections.bind(pass, 0, 0);
            pass.set_pipeline(&pipelines.breakers);
            self.breaker.draw(pass, sections.len() / 2);
        }
        if !patches.is_empty() {
            self.patches.bind(pass, 0, 0);
            pass.set_pipeline(&pipelines.patches);
            pass.draw(4, patches.len() as u32);
        }
        if !bursts.is_empty() {
            self.bursts.bind(pass, 0, 0);
            let (pipeline, count) = match instances.is_submerged {
                true => (&pipelines.bubbles, BUBBLES),
                false => (&pipelines.sprites, SPRITES),
            };
            pass.set_pipeline(pipeline);
            pass.draw(6 * count, bursts.len() as u32);
        }
        if instances.particle_count > 0 {
            pass.set_pipeline(&pipelines.particles);
            pass.draw(6 * instances.particle_count, 1);
        }
    }
}
