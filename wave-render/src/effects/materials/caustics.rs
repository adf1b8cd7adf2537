//! A tile of caustics, drawn each frame by refracting light through a few ripples.

use std::f64::consts::TAU;

use crate::gpu::{AddressMode::Repeat, BindGroup, Pipeline, TextureView};
use glam::{DVec2, Vec4};
use wave_core::GRAVITY;

use crate::effects::hash4;
use crate::gpu::{self, GridIndices, MipPyramid, PipelineDesc, Recorder, RenderContext};
use crate::gpu::{Shader, ShaderSources, cleared};

const RIPPLES: usize = 18;
/// The fewest and the most cycles that a ripple makes across the tile.
const CYCLES: [f64; 2] = [3.5, 10.0];
/// The standard deviation of the refraction's Jacobian. At about 1 the light has just folded into lines.
const FOCUS: f64 = 1.05;
/// At their true speed, ripples make caustics that flicker too fast for the eye to follow.
const SPEED_SCALE: f64 = 0.3;

gpu::bind_group! {
    struct Globals {
        /// For each: whole cycles across the tile along x and z, its phase, and how strongly it refracts.
        ripples: gpu::uniform(&format!("array<vec4f, {RIPPLES}>")),
        tiled: gpu::LINEAR_SAMPLER,
    }
}

gpu::bind_group! {
    struct Dispersion {
        irradiance: gpu::TEXTURE_2D,
    }
}

pub struct Caustics {
    pub pattern: MipPyramid,
    /// Group 0 of its passes.
    pub globals: BindGroup,
    ripples: gpu::Buffer,
    rays: GridIndices,
    irradiance: (TextureView, BindGroup),
    accumulate: Pipeline,
    disperse: Pipeline,
}

impl Caustics {
    /// `size` is the tile's width in texels.
    pub fn new(device: &gpu::Device, sources: &ShaderSources, size: u16) -> Self {
        let base = Shader::default().group(&Globals::layout());
        let context = RenderContext::new(device, sources.clone(), base);
        let (cells, size) = (size / 4 + 48, [size.into(); 2]);
        let shader = context.shader("effects/materials/caustics.wgsl").group(&Dispersion::layout());
        let module =
            context.module(shader.constant("RIPPLES", RIPPLES).constant("CELLS", u32::from(cells)));
        let format = gpu::TextureFormat::R16Float;
        let color = gpu::BlendComponent { dst_factor: gpu::BlendFactor::One, ..Default::default() };
        let blend = Some(gpu::BlendState { color, alpha: color });
        let accumulate = PipelineDesc {
            vertex: "refract_ray",
            fragment: "accumulate_ray",
            target: Some(gpu::ColorTargetState { blend, ..format.into() }),
            ..Default::default()
        };
        let irradiance = gpu::texture(device, &gpu::texture_desc("caustic rays", size, format));
        let inputs = Dispersion { irradiance: &irradiance }.bind(device, &Dispersion::layout());
        let ripples = gpu::uniform_buffer(device, size_of::<[Vec4; RIPPLES]>());
        Self {
            pattern: MipPyramid::blurred(&context, "caustics", size, [Repeat; 2]),
            globals: Globals { ripples: &ripples, tiled: &context.tiled }
                .bind(device, context.globals()),
            rays: GridIndices::new(device, cells),
            irradiance: (irradiance, inputs),
            accumulate: module.with_groups(&[context.globals()]).render_pipeline(accumulate),
            disperse: module.fullscreen_pipeline("disperse"),
            ripples,
        }
    }

    /// `tile` is the pattern's width in metres.
    pub fn record(&self, recorder: &mut Recorder, time: f64, tile: f64) {
        let ripples: [Vec4; RIPPLES] = std::array::from_fn(|index| {
            let (random, share) = (hash4([index as i64]), index as f64 / (RIPPLES - 1) as f64);
            // The golden angle spreads ripples of like length evenly round the compass.
            let heading = DVec2::from_angle(2.399_963 * index as f64 + 0.3 * random.x);
            let cycles = (heading * CYCLES[0] * (CYCLES[1] / CYCLES[0]).powf(share)).round();
            let frequency = SPEED_SCALE * (GRAVITY * cycles.length() / (TAU * tile)).sqrt();
            let phase = (random.y - frequency * time).rem_euclid(1.0);
            let bend = FOCUS * (2.0 / RIPPLES as f64).sqrt() / cycles.length_squared();
            Vec4::from((cycles.as_vec2(), phase as f32, bend as f32))
        });
        self.ripples.write(0, bytemuck::bytes_of(&ripples));

        let mut pass = recorder.pass("water caustics", Some(cleared(&self.irradiance.0)), None);
        pass.set_pipeline(&self.accumulate);
        self.rays.draw(&mut pass, 1);
        drop(pass);
        self.pattern.draw(recorder, "water caustics", &self.disperse, Some(&self.irradiance.1));
    }
}
