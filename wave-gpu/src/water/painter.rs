//! The pipelines of the one pass that draws the water.

use std::collections::HashMap;

use wave_core::look::{Reflections, Style};
use wgpu::{
    BindGroupLayout, CompareFunction, RenderPipeline, TextureSampleType, TextureViewDimension,
};

use super::host::{DebugView, Target};
use super::mesh::{CELLS, TILE_LAYOUT};
use super::textures::PATTERN_SIZE;
use super::workshop::Workshop;
use crate::{WaveTable, gpu};

/// All that needs a pipeline of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub style: Style,
    pub reflections: Reflections,
    pub debug: Option<DebugView>,
    pub is_reversed_z: bool,
}

/// How many textures `pixel.wgsl` and `scene.wgsl` bind.
pub const TEXTURES: usize = 11;

#[derive(Clone)]
pub struct Painter {
    pub target: Target,
    /// The wave table, and the textures.
    pub layouts: [BindGroupLayout; 2],
    pipelines: HashMap<Variant, RenderPipeline>,
}

impl Painter {
    pub fn new(device: &wgpu::Device, target: Target) -> Self {
        let mut textures = [gpu::PICTURE; TEXTURES];
        textures[0] = gpu::sampled(gpu::FILTERED, TextureViewDimension::D2Array);
        textures[1] = gpu::sampled(TextureSampleType::Uint, TextureViewDimension::D2);
        textures[2] = gpu::sampled(TextureSampleType::Depth, TextureViewDimension::D2);
        let layouts = [
            gpu::layout_for(device, wgpu::ShaderStages::VERTEX, &[gpu::UNIFORM; 2]),
            gpu::layout_for(device, wgpu::ShaderStages::FRAGMENT, &textures),
        ];
        Self { target, layouts, pipelines: HashMap::new() }
    }

    pub fn pipeline(&mut self, shop: &Workshop, variant: Variant) -> RenderPipeline {
        let Self { target, layouts, pipelines } = self;
        let make = || {
            let source = match variant {
                Variant { debug: Some(_), .. } => "debug",
                Variant { style: Style::Cartoon, .. } => "cartoon",
                _ => "realistic",
            };
            let module = shop.shaders.module(
                &shop.device,
                &head(shop, target, variant),
                &["mesh", "pixel", "scene", source],
            );
            let compare = if variant.is_reversed_z {
                CompareFunction::GreaterEqual
            } else {
                CompareFunction::LessEqual
            };
            let pipeline = gpu::Pipeline {
                vertex: "place_vertex",
                buffers: &[Some(TILE_LAYOUT)],
                fragment: if target.motion { "paint_with_motion" } else { "paint" },
                target: Some(target.colour.into()),
                extra_target: target.motion.then(|| Target::MOTION.into()),
                depth: Some(wgpu::DepthStencilState {
                    format: target.depth,
                    ..gpu::depth_test(compare)
                }),
                samples: target.samples,
                ..Default::default()
            };
            gpu::pipeline(
                &shop.device,
                &module,
                &[&shop.common, &layouts[0], &layouts[1]],
                pipeline,
            )
        };
        pipelines.entry(variant).or_insert_with(make).clone()
    }
}

/// The generated kernel, and the constants that specialise the sources.
fn head(shop: &Workshop, target: &Target, variant: Variant) -> String {
    use wgpu::TextureFormat::{Rgba16Float, Rgba32Float};
    let (quality, reflects) = (shop.quality, |kind| variant.reflections == kind);
    let constants = [
        ("CELLS", format!("{CELLS}u")),
        ("TAPS", quality.taps.to_string()),
        ("FOAM_SIZE", format!("{}.0", quality.foam_size)),
        ("DOME_SIZE", format!("{}.0", quality.sky_size)),
        ("PATTERN_SIZE", format!("{PATTERN_SIZE}.0")),
        ("RIPPLE_SIZE", format!("{}.0", quality.ripple_size)),
        ("REFINED", quality.refined.to_string()),
        ("REFLECTION_STEPS", quality.reflection_steps.to_string()),
        ("REFLECTS", (!reflects(Reflections::Off)).to_string()),
        ("REFLECTS_SCREEN", reflects(Reflections::Screen).to_string()),
        ("REFLECTS_MIRROR", reflects(Reflections::Planar).to_string()),
        ("DEBUG_VIEW", variant.debug.map_or(0, |view| view as u32).to_string()),
        ("FLOAT_TARGET", matches!(target.colour, Rgba16Float | Rgba32Float).to_string()),
    ];
    WaveTable::wgsl(1, 0)
        + &constants.map(|(name, value)| format!("const {name} = {value};\n")).concat()
}
