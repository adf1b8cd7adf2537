//! The pipelines and buffers that draw spray and waterfalls.

use wave_core::look::Tier;
use wgpu::{BindGroup, RenderPipeline, Texture, TextureView};

use super::bursts::{Burst, SPRITES, TICK};
use super::falls::SheetLayer;
use crate::gpu::{self, GridIndices, PipelineDesc, RenderContext, host_depth, instances};
use crate::{Host, Target};

/// Cells along each side of a waterfall's sheet.
const CELLS: u16 = 32;

gpu::bind_group! {
    struct Inputs(depth_multisampled: bool) {
        host_depth: gpu::unfiltered(depth_multisampled),
        depth_sampler: gpu::NEAREST_SAMPLER,
        shadow_map: gpu::SHADOW_MAP,
        /// As `patterns.wgsl` generates them.
        patterns: gpu::TEXTURE_2D,
        fall_image: gpu::TEXTURE_2D,
    }
}

struct Pipelines {
    is_depth_multisampled: bool,
    rings: RenderPipeline,
    sheets: RenderPipeline,
    sprites: RenderPipeline,
}

pub struct Draws {
    target: Target,
    tier: Tier,
    pipelines: Option<Pipelines>,
    /// Group 1, and the depth, shadow map and image that it was made from.
    inputs: Option<([Texture; 3], BindGroup)>,
    no_shadow: Texture,
    sheet: GridIndices,
    /// With how many each holds.
    bursts: (gpu::VertexStream, usize),
    sheet_layers: (gpu::VertexStream, usize),
}

impl Draws {
    pub fn new(context: &RenderContext, target: Target, tier: Tier) -> Self {
        let no_shadow = wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT,
            ..gpu::texture_desc("no shadow", [1, 1], gpu::DEPTH)
        };
        Self {
            target,
            tier,
            pipelines: None,
            inputs: None,
            no_shadow: context.device.create_texture(&no_shadow),
            sheet: GridIndices::new(&context.device, CELLS),
            bursts: Default::default(),
            sheet_layers: Default::default(),
        }
    }

    fn pipelines(&self, context: &RenderContext, multisampled: bool) -> Pipelines {
        let shader = context
            .shader("draws")
            .provide(
                "draws",
                "#import effects/whitewater/falls.wgsl, effects/whitewater/spray.wgsl",
            )
            .provide("host_depth", host_depth::wgsl(multisampled))
            .group(&Inputs::layout(multisampled))
            .constant("TICK", TICK)
            .constant("CELLS", u32::from(CELLS))
            .constant("USE_TEXTURE", self.tier != Tier::Low);
        let module = context.module(shader);
        let rows = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let sprites = PipelineDesc {
            vertex: "sprite_vertex",
            buffers: &[instances::<Burst>(&rows)],
            fragment: "shade_sprite",
            target: Some(wgpu::ColorTargetState { blend, ..self.target.colour.into() }),
            samples: self.target.samples,
            ..Default::default()
        };
        let sheets = PipelineDesc {
            vertex: "sheet_vertex",
            buffers: &[instances::<SheetLayer>(&rows[..3])],
            fragment: "shade_sheet",
            ..sprites.clone()
        };
        let rings = PipelineDesc {
            vertex: "ring_vertex",
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            fragment: "shade_ring",
            ..sheets.clone()
        };
        let [rings, sheets, sprites] =
            [rings, sheets, sprites].map(|each| module.render_pipeline(each));
        Pipelines { is_depth_multisampled: multisampled, rings, sheets, sprites }
    }

    pub fn clear(&mut self) {
        (self.bursts.1, self.sheet_layers.1) = (0, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.bursts.1 + self.sheet_layers.1 == 0
    }

    pub fn prepare(
        &mut self,
        context: &RenderContext,
        queue: &wgpu::Queue,
        host: &Host,
        [patterns, image]: [&TextureView; 2],
        bursts: &[Burst],
        sheet_layers: &[SheetLayer],
    ) {
        let multisampled = host.depth.sample_count() > 1;
        let pipelines = self.pipelines.take().filter(|it| it.is_depth_multisampled == multisampled);
        let pipelines = pipelines.unwrap_or_else(|| self.pipelines(context, multisampled));
        let shadow = host.shadow.map_or(&self.no_shadow, |map| map.texture);
        let sources = [host.depth, shadow, image.texture()].map(Texture::clone);
        if self.inputs.as_ref().is_none_or(|(known, _)| *known != sources) {
            let inputs = Inputs {
                host_depth: &gpu::depth_view(host.depth),
                depth_sampler: &host_depth::sampler(&context.device),
                shadow_map: &gpu::depth_view(shadow),
                patterns,
                fall_image: image,
            };
            self.inputs =
                Some((sources, inputs.bind(&context.device, &Inputs::layout(multisampled))));
        }
        self.pipelines = Some(pipelines);
        self.bursts.0.write(&context.device, queue, bytemuck::cast_slice(bursts));
        self.sheet_layers.0.write(&context.device, queue, bytemuck::cast_slice(sheet_layers));
        (self.bursts.1, self.sheet_layers.1) = (bursts.len(), sheet_layers.len());
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let (Some(pipelines), Some((_, inputs))) = (&self.pipelines, &self.inputs) else { return };
        pass.set_bind_group(1, inputs, &[]);
        if let (sheet_layers, count @ 1..) = &self.sheet_layers {
            sheet_layers.bind(pass, 0, 0);
            pass.set_pipeline(&pipelines.rings);
            pass.draw(0..14, 0..*count as u32);
            pass.set_pipeline(&pipelines.sheets);
            self.sheet.draw(pass, *count);
        }
        if let (bursts, count @ 1..) = &self.bursts {
            bursts.bind(pass, 0, 0);
            pass.set_pipeline(&pipelines.sprites);
            pass.draw(0..6 * SPRITES, 0..*count as u32);
        }
    }
}
