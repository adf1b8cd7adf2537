//! Water in the air and air in the water: spray, breakers, waterfalls, rain and bubbles.

mod breakers;
mod bubbles;
mod bursts;
mod crests;
mod crowns;
mod draws;
mod falls;
mod hulls;
mod particles;
mod rapids;
mod sheets;
mod surf;
mod uniforms;

use crate::gpu::AddressMode::Repeat;
use crate::gpu::{BindGroup, TextureView};
use wave_core::look::{GreyImage, Tier};

use crate::arena::{Arena, List};
use crate::gpu::{
    self, Command, MipPyramid, Pass, Pipeline, Recorder, RenderContext, Shader, ShaderSources,
};
use crate::water::{SeaState, images};
use crate::{EFFECT_SHADERS, Error, FrameInputs, Target};
use bursts::{Emitter, SprayFrame};
use draws::{Draws, Instances};
use particles::Particles;
use uniforms::Uniforms;

gpu::bind_group! {
    struct Globals {
        whitewater: gpu::uniform("WhitewaterUniforms"),
        tiled: gpu::LINEAR_SAMPLER,
        shadow_sampler: gpu::SHADOW_SAMPLER,
    }
}

/// Plans spray from breaking crests, bows and impacts, the lips and rollers of surf, and waterfalls with their foam and mist;
/// rain; and under water, bubbles and specks.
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
        let (sea, eye_depth) = (SeaState::new(surface, arena), super::eye_depth(inputs));
        let (wave_height, tier) = (sea.height, self.tier);
        let frame =
            SprayFrame { surface, wave_height, eye: view.eye, eye_depth, look, tier, arena };
        let objects = host.objects.unwrap_or_default();
        let mut bursts = self.emitter.bursts(&frame, objects);
        let (particles, particle_count) = Particles::new(&frame, &sea, objects);
        let (mut sheet_layers, mut patches, mut sections) =
            (List::new_in(arena), List::new_in(arena), List::new_in(arena));
        // What is in the air gets no underwater fog, so from below it would show clearly at any distance.
        if eye_depth == 0.0 {
            sheet_layers = falls::sheet_layers(&frame, &mut bursts);
            self.emitter.sheets.patches(&frame, &mut patches);
            crowns::patches(&frame, &mut patches);
            sections = breakers::sections(&frame, view);
        }
        let uniforms = Uniforms::new(inputs, particles, self.image.is_some());
        self.uniforms.write(0, bytemuck::bytes_of(&uniforms));
        let textures = [&self.patterns.view, self.image.as_ref().unwrap_or(&self.patterns.view)];
        let pass = &mut Pass::in_host_pass(&mut self.commands);
        pass.set_viewport(host.viewport);
        pass.set_bind_group(0, &self.globals);
        let instances = Instances {
            is_submerged: eye_depth > 0.0,
            bursts: &bursts,
            patches: &patches,
            sections: &sections,
            sheet_layers: &sheet_layers,
            particle_count,
        };
        self.draws.record(&self.context, pass, host, textures, &instances);
        Ok(())
    }

    /// What was prepared, to blend over the pass's colour. With none, the pass can be left out.
    pub fn draws(&self) -> &[Command] {
        &self.commands
    }
}
