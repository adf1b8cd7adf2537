//! The pipelines and buffers that draw spray and waterfalls.

use wave_core::look::Tier;
use wgpu::{BindGroup, BindGroupLayout, RenderPipeline, Texture, TextureView};

use super::bursts::{Burst, SPRITES, TICK};
use super::falls::Curtain;
use crate::gpu::{self, Pipeline};
use crate::water::{bind_with_depth, depth_reader, depth_view};
use crate::workshop::{Lattice, SHADOW_MAP, Workshop, instances};
use crate::{Host, Target};

/// Cells along each side of a waterfall's sheet.
const CELLS: u16 = 32;

struct Pipelines {
    is_depth_multisampled: bool,
    layout: BindGroupLayout,
    rings: RenderPipeline,
    sheets: RenderPipeline,
    sprites: RenderPipeline,
}

pub struct Painter {
    target: Target,
    tier: Tier,
    pipelines: Option<Pipelines>,
    /// Group 1, and the depth, shadow map and image that it was made from.
    inputs: Option<([Texture; 3], BindGroup)>,
    no_shadow: Texture,
    sheet: Lattice,
    /// With how many each holds.
    bursts: (gpu::Stream, usize),
    curtains: (gpu::Stream, usize),
}

impl Painter {
    pub fn new(shop: &Workshop, target: Target, tier: Tier) -> Self {
        let no_shadow = wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT,
            ..gpu::describe("no shadow", [1, 1], gpu::DEPTH)
        };
        Self {
            target,
            tier,
            pipelines: None,
            inputs: None,
            no_shadow: shop.device.create_texture(&no_shadow),
            sheet: Lattice::new(&shop.device, CELLS),
            bursts: Default::default(),
            curtains: Default::default(),
        }
    }

    fn pipelines(&self, shop: &Workshop, multisampled: bool) -> Pipelines {
        // Depth is bound as a plain float texture, because GL cannot load from a depth texture.
        let depth = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled,
        };
        let layout = gpu::layout(
            &shop.device,
            &[depth, SHADOW_MAP, gpu::PICTURE, gpu::PICTURE, gpu::NEAREST],
        );
        let head = format!(
            "{} const TICK = {TICK}; const CELLS = {CELLS}u; const TEXTURED = {};",
            depth_reader(multisampled),
            self.tier != Tier::Low,
        );
        let names = [
            "effects/whitewater/common.wgsl",
            "effects/whitewater/falls.wgsl",
            "effects/whitewater/spray.wgsl",
        ];
        let module = shop.module_with(&head, &names);
        let rows = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let sprites = Pipeline {
            vertex: "place_sprite",
            buffers: &[instances::<Burst>(&rows)],
            fragment: "paint_sprite",
            target: Some(wgpu::ColorTargetState { blend, ..self.target.colour.into() }),
            samples: self.target.samples,
            ..Default::default()
        };
        let sheets = Pipeline {
            vertex: "place_sheet",
            buffers: &[instances::<Curtain>(&rows[..3])],
            fragment: "paint_sheet",
            ..sprites.clone()
        };
        let rings = Pipeline {
            vertex: "place_ring",
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            fragment: "paint_ring",
            ..sheets.clone()
        };
        let [rings, sheets, sprites] =
            [rings, sheets, sprites].map(|each| shop.pipeline(&module, &[&layout], each));
        Pipelines { is_depth_multisampled: multisampled, layout, rings, sheets, sprites }
    }

    pub fn clear(&mut self) {
        (self.bursts.1, self.curtains.1) = (0, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.bursts.1 + self.curtains.1 == 0
    }

    pub fn prepare(
        &mut self,
        shop: &Workshop,
        queue: &wgpu::Queue,
        host: &Host,
        [froth, image]: [&TextureView; 2],
        bursts: &[Burst],
        curtains: &[Curtain],
    ) {
        let multisampled = host.depth.sample_count() > 1;
        let pipelines = self.pipelines.take().filter(|it| it.is_depth_multisampled == multisampled);
        let pipelines = pipelines.unwrap_or_else(|| self.pipelines(shop, multisampled));
        let shadow = host.shadow.map_or(&self.no_shadow, |map| map.texture);
        let sources = [host.depth, shadow, image.texture()].map(Texture::clone);
        if self.inputs.as_ref().is_none_or(|(known, _)| *known != sources) {
            let [depth, shadow] = [host.depth, shadow].map(depth_view);
            let views = [&depth, &shadow, froth, image];
            self.inputs = Some((sources, bind_with_depth(&shop.device, &pipelines.layout, &views)));
        }
        self.pipelines = Some(pipelines);
        self.bursts.0.write(&shop.device, queue, bytemuck::cast_slice(bursts));
        self.curtains.0.write(&shop.device, queue, bytemuck::cast_slice(curtains));
        (self.bursts.1, self.curtains.1) = (bursts.len(), curtains.len());
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let (Some(pipelines), Some((_, inputs))) = (&self.pipelines, &self.inputs) else { return };
        pass.set_bind_group(1, inputs, &[]);
        if let (curtains, count @ 1..) = &self.curtains {
            curtains.bind(pass, 0, 0);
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
