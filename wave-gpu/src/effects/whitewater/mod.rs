//! Water in the air: spray and waterfalls.

mod bursts;
mod crests;
mod draws;
mod falls;
mod hulls;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wave_core::Surface;
use wave_core::look::{GreyImage, Look, Style, Tier};
use wgpu::AddressMode::Repeat;
use wgpu::{BindGroup, TextureView};

use crate::gpu::{self, MipPyramid, Recorder, RenderContext, Shader, ShaderSources};
use crate::water::{images, linear};
use crate::{EFFECT_SHADERS, Error, FrameInputs, Host, ImageSlot, Target, Timer, View};
use bursts::{Emitter, SprayFrame};
use draws::Draws;

gpu::bind_group! {
    struct Globals {
        whitewater: gpu::uniform("WhitewaterUniforms"),
        tiled: gpu::LINEAR_SAMPLER,
        shadow_sampler: gpu::SHADOW_SAMPLER,
    }
}

/// `clock` in `common.wgsl` wraps after this many seconds.
const CLOCK: f64 = 16.0;

/// `WhitewaterUniforms` in `common.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    to_clip: Mat4,
    from_clip: Mat4,
    to_shadow: Mat4,
    sun_direction: Vec3,
    fog_density: f32,
    sun_irradiance: Vec3,
    far_depth: f32,
    sky_irradiance: Vec3,
    has_shadow: u32,
    foam_colour: Vec3,
    cartoon: u32,
    water_colour: Vec3,
    falls: f32,
    wind: Vec3,
    clock: f32,
    forward: Vec3,
    perspective: f32,
    right: Vec3,
    pixel: f32,
    up: Vec3,
    has_image: u32,
}

impl Uniforms {
    fn new(&FrameInputs { surface, view, look, host }: &FrameInputs, has_image: bool) -> Self {
        let is_cartoon = look.style == Style::Cartoon;
        let axis = |row| view.rotation.row(row).truncate().normalize_or_zero();
        // Just above the waves, the wind has about half of its speed at 10 m.
        let wind = 0.45 * surface.wind().as_vec2();
        Self {
            to_clip: view.to_clip(),
            from_clip: view.from_clip(),
            to_shadow: host.shadow.map_or(Mat4::IDENTITY, |map| map.to_clip),
            sun_direction: host.sun_direction.normalize(),
            fog_density: host.fog_density,
            sun_irradiance: host.sun_irradiance,
            far_depth: f32::from(!view.is_reversed_z()),
            sky_irradiance: host.sky_irradiance,
            has_shadow: host.shadow.is_some().into(),
            foam_colour: linear(look.foam.foam_colour),
            cartoon: is_cartoon.into(),
            water_colour: match is_cartoon {
                true => linear(look.cartoon.near).midpoint(linear(look.cartoon.crest)),
                false => linear(look.realistic.colour) + 0.3 * linear(look.realistic.tint),
            },
            falls: look.effects.falls,
            wind: Vec3::new(wind.x, 0.0, wind.y),
            clock: (surface.time() / CLOCK).rem_euclid(1.0) as f32,
            forward: view.forward(),
            perspective: f32::from(!view.is_orthographic()),
            right: axis(0),
            pixel: 2.0 / (view.projection.y_axis.y.abs() * host.depth.height() as f32).max(1e-9),
            up: axis(1),
            has_image: has_image.into(),
        }
    }
}

/// Draws spray from breaking crests, bows and impacts, and waterfalls with their foam and mist.
///
/// Each frame, once the water is drawn and its pass has ended, [`prepare`](Self::prepare); then
/// [`draw`](Self::draw) in a pass that loads the colour and has **no depth attachment**, because
/// [`Host::depth`] is read. It serves one view in each submission, and never submits.
pub struct Whitewater {
    context: RenderContext,
    tier: Tier,
    uniforms: wgpu::Buffer,
    globals: BindGroup,
    patterns: MipPyramid,
    has_patterns: bool,
    image: Option<TextureView>,
    draws: Draws,
    emitter: Emitter,
}

impl Whitewater {
    /// A renderer for passes with the colour format and the samples of `target`, which must be one
    /// that can be blended. Every tier runs within WebGL2's limits.
    pub fn new(device: &wgpu::Device, target: Target, tier: Tier) -> Result<Self, Error> {
        Self::with_shaders(device, target, tier, &|_| None)
    }

    /// As [`Whitewater::new`], but asks `replacement` for each of [`EFFECT_SHADERS`] first.
    pub fn with_shaders(
        device: &wgpu::Device,
        target: Target,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        crate::check_adapter(&device.adapter_info())?;
        gpu::loss::check(device)?;
        target.check(device)?;
        let features = target.colour.guaranteed_format_features(device.features());
        if !features.flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE) {
            let rule = format!("must be a format that can be blended, got {:?}", target.colour);
            return Err(Error::unsupported("colour", rule));
        }
        let sources = ShaderSources::new(EFFECT_SHADERS, replacement);
        let context =
            RenderContext::new(device, sources, Shader::default().group(&Globals::layout()));
        let RenderContext { tiled, shadow_sampler, .. } = &context;
        let uniforms = gpu::uniform_buffer(device, size_of::<Uniforms>());
        Ok(Self {
            globals: Globals { whitewater: &uniforms, tiled, shadow_sampler }
                .bind(device, context.globals()),
            patterns: MipPyramid::blurred(&context, "spray patterns", [256; 2], [Repeat; 2]),
            has_patterns: false,
            image: None,
            draws: Draws::new(&context, target, tier),
            emitter: Emitter::default(),
            context,
            tier,
            uniforms,
        })
    }

    /// Sets or clears a tiling height map that displaces waterfalls, except on the low tier.
    pub fn set_falls_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.image =
            image.map(|image| images::upload(&self.context.device, queue, ImageSlot::Foam, image));
    }

    /// Finds the frame's spray and waterfalls, using [`Host::objects`] for bows and impacts.
    ///
    /// A refused frame records nothing, and [`Whitewater::draw`] then draws nothing. The first frame
    /// makes the pipelines, and records a pass that generates a texture.
    pub fn prepare(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        surface: &Surface,
        view: &View,
        look: &Look,
        host: &Host,
    ) -> Result<(), Error> {
        self.prepare_frame(queue, encoder, None, &FrameInputs::new(surface, view, look, host))
    }

    /// As [`Self::prepare`], stamping each pass with a timer if there is one.
    pub fn prepare_timed(
        &mut self,
        queue: &wgpu::Queue,
        (encoder, timer): (&mut wgpu::CommandEncoder, Option<&mut Timer>),
        surface: &Surface,
        view: &View,
        look: &Look,
        host: &Host,
    ) -> Result<(), Error> {
        self.prepare_frame(queue, encoder, timer, &FrameInputs::new(surface, view, look, host))
    }

    /// As [`Self::prepare_timed`], with the frame's inputs in one struct.
    ///
    /// **Experimental.** It may change with [`FrameInputs`].
    pub fn prepare_frame(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        timer: Option<&mut Timer>,
        inputs: &FrameInputs,
    ) -> Result<(), Error> {
        self.draws.clear();
        inputs.check(&self.context.device)?;
        let &FrameInputs { surface, view, look, host } = inputs;
        if !std::mem::replace(&mut self.has_patterns, true) {
            let module =
                self.context.module(self.context.shader("effects/whitewater/patterns.wgsl"));
            let recorder = &mut Recorder { encoder, timer, globals: &self.globals };
            self.patterns.draw(
                recorder,
                "water spray",
                &module.fullscreen_pipeline("generate_patterns"),
                None,
            );
        }
        let frame = SprayFrame { surface, eye: view.eye, look, tier: self.tier };
        let mut bursts = self.emitter.bursts(&frame, host.objects.unwrap_or_default());
        let mut sheet_layers = falls::sheet_layers(&frame, &mut bursts);
        // Spray gets no underwater fog, so from below it would show clearly at any distance.
        if view.eye.y < surface.height(glam::dvec2(view.eye.x, view.eye.z)) {
            (bursts, sheet_layers) = Default::default();
        }
        let uniforms = Uniforms::new(inputs, self.image.is_some());
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let textures = [&self.patterns.view, self.image.as_ref().unwrap_or(&self.patterns.view)];
        self.draws.prepare(&self.context, queue, host, textures, &bursts, &sheet_layers);
        Ok(())
    }

    /// Whether there is nothing to draw, so that the pass can be left out.
    pub fn is_empty(&self) -> bool {
        self.draws.is_empty()
    }

    /// Blends what was prepared over the pass's colour. It changes the pass's pipeline, bind groups
    /// 0 and 1, vertex buffer 0 and index buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.globals, &[]);
        self.draws.draw(pass);
    }
}
