//! The pipelines that draw the water.

use std::collections::HashMap;

use wave_core::look::{Reflections, Style};
use wgpu::{
    BindGroupLayout, CompareFunction, RenderPipeline, TextureSampleType, TextureViewDimension,
};

use super::host::{DebugView, Target};
use super::hulls::SKIN;
use super::lens::{LENS_FORMAT, LENS_SIZE};
use super::mesh::{BORDER, CELLS, TILE_LAYOUT};
use super::placer::{self, READY_LAYOUT};
use super::textures::PATTERN_SIZE;
use super::workshop::Workshop;
use crate::{SiteMaps, WaveTable, gpu};

/// All that needs a pipeline of its own for the surface.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub style: Style,
    pub reflections: Reflections,
    pub debug: Option<DebugView>,
    pub is_reversed_z: bool,
    /// Whether any of the lens may be under water.
    pub is_submerged: bool,
    /// Whether it reads marks, and drops pixels that are in a hull or another basin.
    pub is_busy: bool,
}

/// How much of a site the shaders must know.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ground {
    Open,
    Shores,
    Rivers,
}

impl Ground {
    fn source(self) -> &'static str {
        if self == Self::Open { "open" } else { "site" }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Brush {
    Surface(Variant),
    /// The surface's heights round the lens.
    Lens,
    /// The water between a submerged lens and the host's scene.
    Veil {
        shows_mask: bool,
    },
}

/// How many textures group 2 binds.
pub const TEXTURES: usize = 14;

#[derive(Clone)]
pub struct Painter {
    pub target: Target,
    /// Group 1 in open water and on a site, and group 2.
    pub waves: [BindGroupLayout; 2],
    pub textures: BindGroupLayout,
    pipelines: HashMap<(Brush, Ground), RenderPipeline>,
    placers: HashMap<Ground, wgpu::ComputePipeline>,
}

impl Painter {
    pub fn new(shop: &Workshop, target: Target) -> Self {
        let (device, mut placing) = (&shop.device, wgpu::ShaderStages::VERTEX);
        placing.set(wgpu::ShaderStages::COMPUTE, shop.computes);
        let mut textures = [gpu::PICTURE; TEXTURES];
        textures[0] = gpu::sampled(gpu::FILTERED, TextureViewDimension::D2Array);
        textures[1] = gpu::sampled(TextureSampleType::Uint, TextureViewDimension::D2);
        textures[2] = gpu::sampled(TextureSampleType::Depth, TextureViewDimension::D2);
        textures[12] = gpu::sampled(gpu::FILTERED, TextureViewDimension::D3);
        textures[13] = textures[1];
        let waves = [
            gpu::layout_for(device, placing, &[gpu::UNIFORM; 2]),
            gpu::layout_for(
                device,
                placing | wgpu::ShaderStages::FRAGMENT,
                &[gpu::UNIFORM, gpu::UNIFORM, SiteMaps::BINDING, textures[0]],
            ),
        ];
        let textures = gpu::layout_for(device, wgpu::ShaderStages::FRAGMENT, &textures);
        Self { target, waves, textures, pipelines: HashMap::new(), placers: HashMap::new() }
    }

    pub fn placer(&mut self, shop: &Workshop, ground: Ground) -> &wgpu::ComputePipeline {
        self.placers.entry(ground).or_insert_with(|| {
            let head = tier_constants(shop) + &kernel(ground);
            let module =
                shop.shaders.module(&shop.device, &head, &[ground.source(), "mesh", "placer"]);
            let waves = &self.waves[usize::from(ground != Ground::Open)];
            let groups = [&shop.common, waves, &placer::layout(&shop.device)];
            gpu::compute_pipeline(&shop.device, &module, &groups)
        })
    }

    pub fn pipeline(&mut self, shop: &Workshop, brush: Brush, ground: Ground) -> RenderPipeline {
        if !self.pipelines.contains_key(&(brush, ground)) {
            self.pipelines.insert((brush, ground), self.make(shop, brush, ground));
        }
        self.pipelines[&(brush, ground)].clone()
    }

    fn make(&self, shop: &Workshop, brush: Brush, ground: Ground) -> RenderPipeline {
        let (target, mut head) = (self.target, tier_constants(shop));
        let depth =
            |compare| wgpu::DepthStencilState { format: target.depth, ..gpu::depth_test(compare) };
        let in_frame = gpu::Pipeline {
            target: Some(target.colour.into()),
            extra_target: target.motion.then(|| Target::MOTION.into()),
            samples: target.samples,
            ..Default::default()
        };
        let under = ground.source();
        let buffers = &[Some(TILE_LAYOUT)];
        let (sources, pipeline) = match brush {
            Brush::Surface(variant) => {
                head += &(kernel(ground) + &variant_constants(&target, variant));
                let style = match variant {
                    Variant { debug: Some(_), .. } => "debug",
                    Variant { style: Style::Cartoon, .. } => "cartoon",
                    _ => "realistic",
                };
                let compare = if variant.is_reversed_z {
                    CompareFunction::GreaterEqual
                } else {
                    CompareFunction::LessEqual
                };
                let fragment = if target.motion { "paint_with_motion" } else { "paint" };
                let (vertex, buffers) = if shop.computes {
                    ("place_ready_vertex", &[Some(READY_LAYOUT)])
                } else {
                    ("place_vertex", buffers)
                };
                (
                    vec![
                        under,
                        "mesh",
                        "solid",
                        "lens",
                        "pixel",
                        "scene",
                        "underside",
                        "paint",
                        style,
                    ],
                    gpu::Pipeline {
                        vertex,
                        buffers,
                        fragment,
                        depth: Some(depth(compare)),
                        ..in_frame
                    },
                )
            }
            Brush::Lens => {
                head += &kernel(ground);
                let (vertex, fragment, target) =
                    ("place_over_lens", "measure_height", Some(LENS_FORMAT.into()));
                (
                    vec![under, "mesh"],
                    gpu::Pipeline { vertex, buffers, fragment, target, ..Default::default() },
                )
            }
            Brush::Veil { shows_mask } => {
                head += &format!("const SHOWS_MASK = {shows_mask};");
                let depth = Some(wgpu::DepthStencilState {
                    depth_write_enabled: Some(false),
                    ..depth(CompareFunction::Always)
                });
                let unwritten = |motion| wgpu::ColorTargetState {
                    write_mask: wgpu::ColorWrites::empty(),
                    ..motion
                };
                let extra_target = in_frame.extra_target.clone().map(unwritten);
                (
                    vec!["solid", "lens", "veil"],
                    gpu::Pipeline { fragment: "veil", depth, extra_target, ..in_frame },
                )
            }
        };
        let module = shop.shaders.module(&shop.device, &head, &sources);
        let groups =
            [&shop.common, &self.waves[usize::from(ground != Ground::Open)], &self.textures];
        gpu::pipeline(
            &shop.device,
            &module,
            &groups[..if brush == Brush::Lens { 2 } else { 3 }],
            pipeline,
        )
    }
}

fn constants<const N: usize>(list: [(&str, String); N]) -> String {
    list.map(|(name, value)| format!("const {name} = {value};\n")).concat()
}

fn kernel(ground: Ground) -> String {
    let is_site = ground != Ground::Open;
    let library = if is_site {
        WaveTable::wgsl_with_site(1, 0) + &SiteMaps::wgsl(1, 2)
    } else {
        WaveTable::wgsl(1, 0)
    };
    library
        + &constants([
            ("SITE", is_site.to_string()),
            ("FLOWS", (ground == Ground::Rivers).to_string()),
        ])
}

fn tier_constants(shop: &Workshop) -> String {
    let quality = shop.quality;
    constants([
        ("CELLS", format!("{CELLS}u")),
        ("BORDER", format!("{BORDER}u")),
        ("TAPS", quality.taps.to_string()),
        ("FOAM_SIZE", format!("{}.0", quality.foam_size)),
        ("DOME_SIZE", format!("{}.0", quality.sky_size)),
        ("PATTERN_SIZE", format!("{PATTERN_SIZE}.0")),
        ("RIPPLE_SIZE", format!("{}.0", quality.ripple_size)),
        ("LENS_SIZE", format!("{LENS_SIZE}.0")),
        ("HULL_SKIN", ((SKIN + 2.0) / 255.0).to_string()),
        ("REFINED", quality.refined.to_string()),
        ("REFLECTION_STEPS", quality.reflection_steps.to_string()),
    ])
}

fn variant_constants(target: &Target, variant: Variant) -> String {
    use wgpu::TextureFormat::{Rgba16Float, Rgba32Float};
    let reflects = |kind| variant.reflections == kind;
    constants([
        ("REFLECTS", (!reflects(Reflections::Off)).to_string()),
        ("REFLECTS_SCREEN", reflects(Reflections::Screen).to_string()),
        ("REFLECTS_MIRROR", reflects(Reflections::Planar).to_string()),
        ("SUBMERGED", variant.is_submerged.to_string()),
        ("BUSY", variant.is_busy.to_string()),
        ("DEBUG_VIEW", variant.debug.map_or(0, |view| view as u32).to_string()),
        ("FLOAT_TARGET", matches!(target.colour, Rgba16Float | Rgba32Float).to_string()),
    ])
}
