//! Water in the air: spray, breakers and waterfalls.

mod breakers;
mod bursts;
mod crests;
mod crowns;
mod draws;
mod falls;
mod hulls;
mod sheets;
mod surf;

use crate::gpu::AddressMode::Repeat;
use crate::gpu::{BindGroup, TextureView};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use wave_core::Surface;
use wave_core::look::{GreyImage, Style, Tier};

use crate::arena::{Arena, List};
use crate::gpu::{
    self, Command, MipPyramid, Pass, Pipeline, Recorder, RenderContext, Shader, ShaderSources,
};
use crate::water::{SeaState, images, linear};
use crate::{EFFECT_SHADERS, Error, FrameInputs, Target, View};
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
    viewport: Vec4,
    waterline: Vec4,
    sun_direction: Vec3,
    fog_density: f32,
    sun_irradiance: Vec3,
    far_depth: f32,
    sky_irradiance: Vec3,
    padding: u32,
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
        let (view, host) = (host.jittered(view), host.exposed(1.0));
        let [[x, y], [width, height]] = host.region();
        let is_cartoon = look.style == Style::Cartoon;
        let axis = |row| view.rotation.row(row).truncate().normalize_or_zero();
        // Just above the waves, the wind has about half of its speed at 10 m.
        let wind = 0.45 * surface.wind().as_vec2();
        Self {
            to_clip: view.to_clip(),
            from_clip: view.from_clip(),
            viewport: Vec4::from([x, y, width, height].map(|pixels| pixels as f32)),
            waterline: waterline(surface, &view),
            sun_direction: host.sun_direction.normalize(),
            fog_density: host.fog_density,
            sun_irradiance: host.sun_irradiance,
            far_depth: f32::from(!view.is_reversed_z()),
            sky_irradiance: host.sky_irradiance,
            padding: 0,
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
            pixel: 2.0 / (view.projection.y_axis.y.abs() * height as f32).max(1e-9),
            up: axis(1),
            has_image: has_image.into(),
        }
    }
}

/// The plane that touches the surface at the eye, in clip space. It is positive in the air.
fn waterline(surface: &Surface, view: &View) -> Vec4 {
    // An orthographic near plane is too wide for one plane to fit the waves.
    if view.is_orthographic() {
        return Vec4::W;
    }
    let sample = surface.sample(glam::dvec2(view.eye.x, view.eye.z));
    let plane = sample.normal.extend(sample.normal.dot(view.eye - sample.position));
    view.from_clip().transpose() * plane.as_vec4()
}

/// Plans spray from breaking crests, bows and impacts, the lips and rollers of surf, and waterfalls with their foam and mist.
///
/// Each frame, run the passes of [`prepare_frame`](Self::prepare_frame). After the water, run the
/// [`draws`](Self::draws) in a pass that loads the colour and has **no depth attachment**, because
/// [`Host::depth`](crate::Host::depth) is read.
pub struct Whitewater {
    context: RenderContext,
    tier: Tier,
    uniforms: gpu::Buffer,
    globals: BindGroup,
    patterns: MipPyramid,
    /// Until it has run.
    generate_patterns: Option<Pipeline>,
    image: Option<TextureView>,
    draws: Draws,
    emitter: Emitter,
    commands: Vec<Command>,
    arena: Arena,
}

impl Whitewater {
    /// A renderer for passes with the colour format and the samples of `target`, which must be one
    /// that can be blended. It asks `replacement` for each of [`EFFECT_SHADERS`] first.
    pub fn with_shaders(
        device: &gpu::Device,
        target: Target,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        target.check()?;
        let features = target.colour.guaranteed_format_features(device.capabilities().features);
        if !features.flags.contains(wgpu_types::TextureFormatFeatureFlags::BLENDABLE) {
            let rule = format!("must be a format that can be blended, got {:?}", target.colour);
            return Err(Error::unsupported("colour", rule));
        }
        let sources = ShaderSources::new(EFFECT_SHADERS, replacement);
        let context =
            RenderContext::new(device, sources, Shader::default().group(&Globals::layout()));
        let RenderContext { tiled, shadow_sampler, .. } = &context;
        let uniforms = gpu::uniform_buffer(device, size_of::<Uniforms>());
        let patterns = context.module(context.shader("effects/whitewater/patterns.wgsl"));
        Ok(Self {
            globals: Globals { whitewater: &uniforms, tiled, shadow_sampler }
                .bind(device, context.globals()),
            patterns: MipPyramid::blurred(&context, "spray patterns", [256; 2], [Repeat; 2]),
            generate_patterns: Some(patterns.fullscreen_pipeline("generate_patterns")),
            image: None,
            draws: Draws::new(&context, target, tier),
            emitter: Emitter::default(),
            commands: Vec::new(),
            arena: Arena::default(),
            context,
            tier,
            uniforms,
        })
    }

    /// Sets or clears a tiling height map that displaces waterfalls, except on the low tier.
    pub fn set_falls_image(&mut self, image: Option<&GreyImage>) {
        self.image = image.map(|image| images::pattern(&self.context.device, image));
    }

    /// Makes the pipelines that a frame like this one needs.
    pub fn warm_up(&mut self, inputs: &FrameInputs) -> Result<(), Error> {
        inputs.check(&self.context.device)?;
        self.draws.warm_up(&self.context, inputs.host);
        Ok(())
    }

    /// Finds the frame's spray and waterfalls, using the host's objects for bows and impacts.
    ///
    /// A refused frame records nothing, and has no draws. The first frame records a pass that
    /// generates a texture.
    pub fn prepare_frame(
        &mut self,
        commands: &mut Vec<Command>,
        inputs: &FrameInputs,
    ) -> Result<(), Error> {
        self.commands.clear();
        self.warm_up(inputs)?;
        let &FrameInputs { surface, view, look, host } = inputs;
        if let Some(pipeline) = self.generate_patterns.take() {
            let recorder = &mut Recorder { commands, globals: &self.globals };
            self.patterns.draw(recorder, "water spray", &pipeline, None);
        }
        let arena = self.arena.reset();
        let wave_height = SeaState::new(surface, arena).height;
        let frame =
            SprayFrame { surface, wave_height, eye: view.eye, look, tier: self.tier, arena };
        let mut bursts = self.emitter.bursts(&frame, host.objects.unwrap_or_default());
        let mut sheet_layers = falls::sheet_layers(&frame, &mut bursts);
        let mut patches = List::new_in(arena);
        self.emitter.sheets.patches(&frame, &mut patches);
        crowns::patches(&frame, &mut patches);
        let mut sections = breakers::sections(&frame, view);
        // Spray gets no underwater fog, so from below it would show clearly at any distance.
        if view.eye.y < surface.height(glam::dvec2(view.eye.x, view.eye.z)) {
            bursts.clear();
            sheet_layers.clear();
            patches.clear();
            sections.clear();
        }
        self.uniforms.write(0, bytemuck::bytes_of(&Uniforms::new(inputs, self.image.is_some())));
        let textures = [&self.patterns.view, self.image.as_ref().unwrap_or(&self.patterns.view)];
        let pass = &mut Pass::in_host_pass(&mut self.commands);
        pass.set_viewport(host.viewport);
        pass.set_bind_group(0, &self.globals);
        self.draws.record(
            &self.context,
            pass,
            host,
            textures,
            (&bursts, &patches, &sections),
            &sheet_layers,
        );
        Ok(())
    }

    /// What was prepared, to blend over the pass's colour. With none, the pass can be left out.
    pub fn draws(&self) -> &[Command] {
        &self.commands
    }
}
