//! The pipelines that draw the water, each made when it is first needed.

use std::collections::HashMap;

use crate::gpu::{CompareFunction, Pipeline, ShaderStages, TextureFormat};
use wave_core::Surface;
use wave_core::look::{DetailKind, Finish, Reflections, Style};
use wave_core::site::Basin;

use super::DebugView;
use super::textures::{PATTERN_SIZE, SurfaceTextures};
use crate::gpu::{self, PipelineDesc, RenderContext, Shader};
use crate::host::ShadowBindings;
use crate::water::basin::{CommonBindings, WaveBindings};
use crate::water::detail::{foam, images::RAMP_WIDTH, ripples};
use crate::water::host::bearings::{self, Bearings};
use crate::water::mesh::{self, TILE_LAYOUT, vertex_pass};
use crate::water::objects::{dry_hulls, wake_map};
use crate::water::quality::Quality;
use crate::water::underwater::{HEIGHTS_FORMAT, HEIGHTS_SIZE};
use crate::water::uniforms::Uniforms;
use crate::{FrameInputs, Target, kernel};

/// The settings that each need their own surface pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SurfaceVariant {
    pub style: Style,
    pub finish: Finish,
    pub reflections: Reflections,
    pub debug: Option<DebugView>,
    pub is_reversed_z: bool,
    /// Whether any of the near plane may be under water.
    pub is_submerged: bool,
    /// Whether it reads the wake map, and discards pixels that are in a dry hull or another basin.
    pub has_objects: bool,
    /// Whether it has scrolling layers, and whether realistic water has a gloss ramp or a mask.
    pub has_layers: bool,
    pub has_gloss_or_mask: bool,
    pub has_bearings: bool,
    pub has_lights: bool,
    pub has_clouds: bool,
    pub has_rain: bool,
    pub is_shadow_layered: bool,
}

impl SurfaceVariant {
    /// For a basin's water that is seen from the air, with nothing in it.
    pub fn plain(
        &FrameInputs { view, look, host, .. }: &FrameInputs,
        basin: Basin,
        has_lights: bool,
    ) -> Self {
        let (real, toon) = look.styles_of(basin);
        Self {
            style: look.style,
            finish: if look.style == Style::Cartoon { toon.finish } else { Finish::Crisp },
            reflections: look.reflections,
            debug: host.debug,
            is_reversed_z: view.is_reversed_z(),
            is_submerged: false,
            has_objects: false,
            has_layers: look.detail.kind != DetailKind::Waves,
            has_gloss_or_mask: !look.realistic.gloss.is_empty() || real.mask_angle < 90.0,
            has_bearings: Bearings::are_used(look, host),
            has_lights,
            has_clouds: host.clouds.is_some(),
            has_rain: look.effects.rain > 0.0,
            is_shadow_layered: ShadowBindings::is_layered(host.shadow),
        }
    }
}

/// Which of the kernel's terms the shaders include.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Terms {
    on_site: bool,
    has_coast: bool,
    has_rivers: bool,
    is_disturbed: bool,
}

impl Terms {
    pub fn of(surface: &Surface) -> Self {
        let site = surface.sea().site();
        Self {
            on_site: site.is_some(),
            has_coast: site.is_some_and(|site| site.has_coast()),
            has_rivers: site.is_some_and(|site| !site.desc().rivers.is_empty()),
            is_disturbed: surface.disturbed().is_some(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PipelineKey {
    Surface(SurfaceVariant),
    /// The height map of the surface round the near plane.
    NearPlaneHeights,
    /// Fog over the host's scene, where the near plane is under water.
    UnderwaterFog(FogVariant),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FogVariant {
    shows_mask: bool,
    has_lights: bool,
    is_shadow_layered: bool,
}

impl PipelineKey {
    /// The fog that goes with a surface.
    pub fn fog(
        SurfaceVariant { debug, has_lights, is_shadow_layered, .. }: SurfaceVariant,
    ) -> Self {
        let shows_mask = debug == Some(DebugView::Underwater);
        Self::UnderwaterFog(FogVariant { shows_mask, has_lights, is_shadow_layered })
    }
}

/// What every shader of the water starts from: group 0, the uniforms' struct and the tier's constants.
pub fn base_shader(quality: &Quality, use_compute: bool) -> Shader {
    let mut stages = ShaderStages::VERTEX_FRAGMENT;
    stages.set(ShaderStages::COMPUTE, use_compute);
    Shader::default()
        .group(&CommonBindings::layout().visible_to(stages))
        .provide("uniforms", Uniforms::wgsl())
        .constant("BANDS", ripples::BANDS)
        .constant("BEARING_COLUMNS", bearings::CELLS[0] as usize)
        .constant("BEARING_ROWS", bearings::CELLS[1] as usize)
        .constant("BORDER", mesh::BORDER)
        .constant("BROAD_TILE", foam::BROAD_TILE)
        .constant("CELLS", mesh::CELLS)
        .constant("ENVIRONMENT_SIZE", quality.environment_size as f32)
        .constant("FOAM_LEVELS", foam::LEVELS)
        .constant("FOAM_SIZE", quality.foam_size as f32)
        .constant("FULL_SHADING", quality.full_shading)
        .constant("GRID", mesh::GRID)
        .constant("HEIGHTS_SIZE", HEIGHTS_SIZE as f32)
        // Two steps outside the hull, so that no water shows through its side.
        .constant("HULL_THRESHOLD", (dry_hulls::BOUNDARY + 2.0) / 255.0)
        .constant("PATTERN_SIZE", PATTERN_SIZE as f32)
        .constant("RAMP_WIDTH", RAMP_WIDTH)
        .constant("REFLECTION_STEPS", quality.reflection_steps as usize)
        .constant("WAKE_LEVELS", wake_map::WAKE_LEVELS)
}

/// A shader with a basin's groups 0 and 1. It may import `kernel`, and `basin` for open water or a site.
fn basin_shader(context: &RenderContext, root: &'static str, terms: Terms) -> Shader {
    let Terms { on_site, has_coast, has_rivers, is_disturbed } = terms;
    let ground = kernel::Ground::new(on_site, has_coast);
    let (kernel, disturbance) = match is_disturbed {
        true => (kernel::disturbed_wgsl(ground), "water/disturbance/disturbed.wgsl"),
        false => (kernel::wgsl(ground), "water/disturbance/undisturbed.wgsl"),
    };
    context
        .shader(root)
        .group(&WaveBindings::layout_in(context, on_site, is_disturbed))
        .provide("kernel", kernel)
        .select("disturbance", disturbance)
        .constant("IS_DISTURBED", is_disturbed)
        .select("basin", if on_site { "water/basin/site.wgsl" } else { "water/basin/open.wgsl" })
        .select(
            "surf",
            if has_coast { "water/basin/coast.wgsl" } else { "water/basin/no_coast.wgsl" },
        )
        .constant("HAS_SITE", on_site)
        .constant("HAS_COAST", has_coast)
        .constant("HAS_RIVERS", has_rivers)
}

#[derive(Clone)]
pub struct PipelineCache {
    pub target: Target,
    render: HashMap<(PipelineKey, Terms), Pipeline>,
    compute: HashMap<Terms, Pipeline>,
}

impl PipelineCache {
    pub fn new(target: Target) -> Self {
        Self { target, render: HashMap::new(), compute: HashMap::new() }
    }

    pub fn vertex_pass(&mut self, context: &RenderContext, terms: Terms) -> &Pipeline {
        self.compute.entry(terms).or_insert_with(|| {
            let shader = basin_shader(context, "water/mesh/vertex_pass.wgsl", terms);
            context.module(shader.group(&vertex_pass::layout())).compute_pipeline()
        })
    }

    pub fn pipeline(
        &mut self,
        context: &RenderContext,
        key: PipelineKey,
        terms: Terms,
    ) -> Pipeline {
        let make = || {
            let (shader, desc) = match key {
                PipelineKey::Surface(variant) => surface(context, self.target, variant, terms),
                PipelineKey::NearPlaneHeights => near_plane_heights(context, terms),
                PipelineKey::UnderwaterFog(variant) => {
                    underwater_fog(context, self.target, variant, terms)
                }
            };
            context.module(shader).render_pipeline(desc)
        };
        self.render.entry((key, terms)).or_insert_with(make).clone()
    }
}

/// The state for drawing into the host's pass.
fn in_host_pass(target: Target, compare: CompareFunction) -> PipelineDesc {
    let extra = [(target.motion, Target::MOTION), (target.deferred, Target::DEFERRED)];
    PipelineDesc {
        target: Some(target.colour.into()),
        extra_targets: extra.iter().filter(|it| it.0).map(|it| it.1.into()).collect(),
        depth: Some(gpu::DepthStencilState { format: target.depth, ..gpu::depth_test(compare) }),
        samples: target.samples,
        is_in_host_pass: true,
        ..Default::default()
    }
}

fn surface(
    context: &RenderContext,
    target: Target,
    variant: SurfaceVariant,
    terms: Terms,
) -> (Shader, PipelineDesc) {
    let style = match variant {
        SurfaceVariant { debug: Some(_), .. } => "water/shading/debug.wgsl",
        SurfaceVariant { finish: Finish::Painterly, .. } => "water/shading/painterly.wgsl",
        SurfaceVariant { style: Style::Cartoon, .. } => "water/shading/cartoon.wgsl",
        _ => "water/shading/realistic.wgsl",
    };
    let is_float = matches!(target.colour, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float);
    let (root, fragment) = match (target.deferred, target.motion) {
        (false, false) => ("water/shading/surface.wgsl", "surface"),
        (false, true) => ("water/shading/surface.wgsl", "surface_with_motion"),
        (true, false) => ("water/shading/deferred.wgsl", "deferred_surface"),
        (true, true) => ("water/shading/deferred.wgsl", "deferred_with_motion"),
    };
    let shader = basin_shader(context, root, terms)
        .group(&SurfaceTextures::fragment_layout(variant.is_shadow_layered))
        .provide("shadow_sample", ShadowBindings::wgsl(variant.is_shadow_layered))
        .select("style", style)
        .constant("REFLECTS", variant.reflections != Reflections::Off)
        .constant("REFLECTS_SCREEN", variant.reflections == Reflections::Screen)
        .constant("REFLECTS_MIRROR", variant.reflections == Reflections::Planar)
        .constant("SUBMERGED", variant.is_submerged)
        .constant("HAS_OBJECTS", variant.has_objects)
        .constant("IS_CARTOON", variant.style == Style::Cartoon && variant.debug.is_none())
        .constant("HAS_BEARINGS", variant.has_bearings)
        .constant("HAS_LAYERS", variant.has_layers)
        .constant("HAS_GLOSS_OR_MASK", variant.has_gloss_or_mask)
        .constant("HAS_LIGHTS", variant.has_lights)
        .constant("HAS_CLOUDS", variant.has_clouds)
        .constant("HAS_RAIN", variant.has_rain)
        .constant("DEBUG_VIEW", variant.debug.map_or(0, |view| view as usize))
        .constant("FLOAT_TARGET", is_float);
    let (vertex, buffers): (_, &[_]) = match context.use_compute {
        true => ("stored_vertex", &[vertex_pass::VERTEX_LAYOUT]),
        false => ("tile_vertex", &[TILE_LAYOUT]),
    };
    let compare = if variant.is_reversed_z {
        CompareFunction::GreaterEqual
    } else {
        CompareFunction::LessEqual
    };
    (shader, PipelineDesc { vertex, buffers, fragment, ..in_host_pass(target, compare) })
}

fn near_plane_heights(context: &RenderContext, terms: Terms) -> (Shader, PipelineDesc) {
    let desc = PipelineDesc {
        vertex: "vertex_from_above",
        buffers: &[TILE_LAYOUT],
        fragment: "store_height",
        target: Some(HEIGHTS_FORMAT.into()),
        ..Default::default()
    };
    (basin_shader(context, "water/underwater/heights.wgsl", terms), desc)
}

fn underwater_fog(
    context: &RenderContext,
    target: Target,
    FogVariant { shows_mask, has_lights, is_shadow_layered }: FogVariant,
    terms: Terms,
) -> (Shader, PipelineDesc) {
    let shader = basin_shader(context, "water/underwater/fog.wgsl", terms)
        .group(&SurfaceTextures::fragment_layout(is_shadow_layered))
        .provide("shadow_sample", ShadowBindings::wgsl(is_shadow_layered))
        .constant("HAS_LIGHTS", has_lights)
        .constant("SHOWS_MASK", shows_mask);
    // It writes colour alone.
    let mut desc = PipelineDesc {
        fragment: "underwater_fog",
        ..in_host_pass(target, CompareFunction::Always)
    };
    desc.depth.iter_mut().for_each(|depth| depth.depth_write_enabled = Some(false));
    desc.extra_targets.iter_mut().for_each(|extra| extra.write_mask = gpu::ColorWrites::empty());
    (shader, desc)
}
