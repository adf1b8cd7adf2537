//! Shader functions for a host's own materials, and the textures that they read.

mod caustics;
mod still_water;
mod wetness;
mod wetness_pass;

use super::{basin_at_eye, eye_depth};
use crate::gpu::AddressMode::{ClampToEdge, Repeat};
use crate::gpu::{BindGroup, TextureView};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use wave_core::axes::Axes;
use wave_core::look::{GreyImage, Style, Tier};

use crate::gpu::{self, Command, GroupLayout, Recorder, Shader, ShaderSources};
use crate::water::{Medium, images};
use crate::{EFFECT_SHADERS, Error, FrameInputs};
use caustics::Caustics;
use still_water::StillWaterMap;
use wetness::WetnessMap;

/// Both layers of caustics repeat within this many tiles.
const PERIOD: f64 = 8.0;
/// A current carries caustics for this many seconds before they start again.
const FLOW_SECONDS: f64 = 1.0;

gpu::bind_group! {
    /// The group that a host binds.
    struct Bindings {
        trochoid_materials: gpu::uniform("TrochoidMaterials"),
        trochoid_clamped: gpu::LINEAR_SAMPLER,
        trochoid_tiled: gpu::LINEAR_SAMPLER,
        trochoid_levels: gpu::TEXTURE_2D,
        trochoid_wetness: gpu::TEXTURE_2D,
        trochoid_pattern: gpu::TEXTURE_2D,
    }
}

/// `TrochoidMaterials` in `library.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    wetness: [Vec4; wetness::LEVELS],
    site: Vec4,
    pattern: Vec3,
    per_tile: f32,
    slant: Vec2,
    sway: Vec2,
    decay: Vec2,
    scroll: Vec2,
    level: f32,
    contrast: f32,
    per_depth: f32,
    gain: f32,
    wet: f32,
    flow_phase: f32,
    cartoon: u32,
    has_image: u32,
    tide: f32,
    eye_depth: f32,
    padding: [u32; 2],
    medium: Medium,
}

/// Plans the caustics, the wet band and the underwater fog that a host's own materials read.
///
/// Put [`wgsl`](Self::wgsl) in your shader. Each frame, run the passes of
/// [`prepare_frame`](Self::prepare_frame) before your opaque pass, and then bind [`group`](Self::group).
pub struct Materials {
    device: gpu::Device,
    uniform: gpu::Buffer,
    samplers: [gpu::Sampler; 2],
    still_water: StillWaterMap,
    wetness: WetnessMap,
    caustics: Caustics,
    /// The user's caustics, and their mean.
    image: Option<(TextureView, f32)>,
    /// One for each of the wetness map's two textures.
    groups: Vec<BindGroup>,
    layout: GroupLayout,
}

impl Materials {
    /// Makes the textures for a tier, and asks `replacement` for each of [`EFFECT_SHADERS`] first.
    /// Until the first frame, everything is dry.
    pub fn with_shaders(
        device: &gpu::Device,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Self {
        let sources = ShaderSources::new(EFFECT_SHADERS, replacement);
        let mut materials = Self {
            device: device.clone(),
            uniform: gpu::uniform_buffer(device, size_of::<Uniform>()),
            samplers: [ClampToEdge, Repeat].map(|edge| gpu::sampler(device, [edge; 2])),
            still_water: StillWaterMap::new(device),
            caustics: Caustics::new(device, &sources, if tier == Tier::Low { 128 } else { 256 }),
            wetness: WetnessMap::new(device, sources, tier),
            image: None,
            groups: Vec::new(),
            layout: Self::group_layout(),
        };
        materials.bind();
        materials
    }

    /// The WGSL of the functions, reading bind group number `group`. They take positions and normals
    /// in `axes`. All names begin with `trochoid_` or `Trochoid`.
    pub fn wgsl(group: u32, axes: Axes, replacement: &dyn Fn(&str) -> Option<String>) -> String {
        let shader = Shader::default().first_group(group).group(&Self::group_layout());
        let shader = shader.provide("host_axes", host_axes(axes));
        let sources = ShaderSources::new(EFFECT_SHADERS, replacement);
        shader.root("effects/materials/library.wgsl").compose(&sources)
    }

    /// The layout of the functions' bind group. It is the same on every tier.
    #[doc(hidden)]
    pub fn group_layout() -> GroupLayout {
        Bindings::layout().visible_to(gpu::ShaderStages::FRAGMENT)
    }

    /// Makes its groups with `layout`, which is [`Materials::group_layout`] for other stages.
    #[doc(hidden)]
    pub fn with_layout(mut self, layout: &GroupLayout) -> Self {
        self.layout = layout.clone();
        self.bind();
        self
    }

    /// The group as last prepared. It changes from frame to frame.
    #[doc(hidden)]
    pub fn group(&self) -> &BindGroup {
        &self.groups[self.wetness.front()]
    }

    /// Sets or clears a tiling image that stands in for the generated caustics. Its mean is taken as
    /// plain sunlight.
    pub fn set_caustics_image(&mut self, image: Option<&GreyImage>) {
        self.image = image.map(|image| {
            let sum: u64 = image.values().iter().map(|&value| u64::from(value)).sum();
            let mean = sum as f32 / (65535.0 * image.values().len() as f32);
            (images::pattern(&self.device, image), mean.max(0.01))
        });
        self.bind();
    }

    /// Records the passes that draw the caustics and update the wetness map.
    /// Of `host` it uses only the light and the dry objects. A refused frame records nothing.
    pub fn prepare_frame(
        &mut self,
        commands: &mut Vec<Command>,
        inputs: &FrameInputs,
    ) -> Result<(), Error> {
        self.warm_up(inputs)?;
        let (&FrameInputs { surface, view, look, .. }, host) = (inputs, inputs.host.exposed(1.0));
        if self.still_water.update(&self.device, surface) {
            self.bind();
        }
        let (effects, time, eye) = (&look.effects, surface.time(), view.eye);
        let tile = f64::from(effects.caustics_tile);
        let recorder = &mut Recorder { commands, globals: &self.caustics.globals };
        if effects.caustics > 0.0 && self.image.is_none() {
            self.caustics.record(recorder, time, tile);
        }
        let (wetness, decay) =
            self.wetness.record(recorder, surface, eye.xz(), effects.drying.into());

        let medium = Medium::new(look, basin_at_eye(inputs), &host);
        let scroll = glam::dvec2(0.11, 0.07) * (time / tile.sqrt());
        let uniform = Uniform {
            wetness,
            site: self.still_water.mapping(eye.xz()),
            pattern: (eye / tile).rem_euclid(glam::DVec3::splat(PERIOD)).as_vec3(),
            per_tile: effects.caustics_tile.recip(),
            slant: medium.sun().xz() / medium.sun().y,
            sway: 1.5 * surface.wind().normalize_or(glam::DVec2::X).as_vec2(),
            decay,
            scroll: self.image.as_ref().map_or(Vec2::ZERO, |_| scroll.fract_gl().as_vec2()),
            level: (self.still_water.base - eye.y) as f32,
            contrast: effects.caustics,
            per_depth: effects.caustics_depth.recip(),
            gain: self.image.as_ref().map_or(1.0, |(_, mean)| mean.recip()),
            wet: effects.wet,
            flow_phase: (time / FLOW_SECONDS).rem_euclid(1.0) as f32,
            cartoon: (look.style == Style::Cartoon).into(),
            has_image: self.image.is_some().into(),
            tide: surface.tide() as f32,
            eye_depth: eye_depth(inputs) as f32,
            padding: [0; 2],
            medium,
        };
        self.uniform.write(0, bytemuck::bytes_of(&uniform));
        Ok(())
    }

    /// Makes the pipelines that a frame like this one needs.
    pub fn warm_up(&mut self, inputs: &FrameInputs) -> Result<(), Error> {
        inputs.check(&self.device)?;
        self.wetness.set_site(inputs.surface.sea().site())
    }

    /// Makes everything dry again, for a frame with no water.
    pub fn drain(&mut self) {
        self.uniform.write(0, bytemuck::bytes_of(&Uniform { level: -1e9, ..Uniform::zeroed() }));
    }

    fn bind(&mut self) {
        let pattern = self.image.as_ref().map_or(&self.caustics.pattern.view, |(image, _)| image);
        let [trochoid_clamped, trochoid_tiled] = &self.samplers;
        let group = |wetness: &TextureView| {
            Bindings {
                trochoid_materials: &self.uniform,
                trochoid_clamped,
                trochoid_tiled,
                trochoid_levels: &self.still_water.map,
                trochoid_wetness: wetness,
                trochoid_pattern: pattern,
            }
            .bind(&self.device, &self.layout)
        };
        self.groups = self.wetness.maps.iter().map(group).collect();
    }
}

/// WGSL for the functions that take a host's directions and positions to the world's axes.
fn host_axes(axes: Axes) -> String {
    // The conversion only permutes and negates, so this shows where each axis comes from.
    let turned = axes.inward().direction(glam::dvec3(1.0, 2.0, 3.0)).to_array().map(|axis| {
        let name = ["x", "y", "z"][axis.abs() as usize - 1];
        format!("{}v.{name}", if axis < 0.0 { "-" } else { "" })
    });
    format!(
        "fn trochoid_own_direction(v: vec3f) -> vec3f {{ return vec3f({}); }}
fn trochoid_own_position(v: vec3f) -> vec3f {{ return trochoid_own_direction(v) * {:?}; }}",
        turned.join(", "),
        axes.unit() as f32
    )
}
