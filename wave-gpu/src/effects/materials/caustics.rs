//! A tile of caustics, drawn each frame by refracting light through a few ripples.

use std::f64::consts::TAU;

use glam::{DVec2, Vec4};
use wave_core::GRAVITY;
use wgpu::{AddressMode::Repeat, BindGroup, BindingResource, RenderPipeline, TextureView};

use crate::effects::dice;
use crate::gpu::{self, Pipeline, cleared};
use crate::pyramid::Pyramid;
use crate::recorder::Recorder;
use crate::workshop::{FILTERING, Lattice, Sources, Workshop, sampler, uniform_buffer};

const RIPPLES: usize = 18;
/// The fewest and the most cycles that a ripple makes across the tile.
const CYCLES: [f64; 2] = [3.5, 10.0];
/// The deviation of the light's squeeze. At about 1 it has just folded into lines.
const FOCUS: f64 = 1.05;
/// At their true speed, ripples make caustics that flicker too fast for the eye to follow.
const PACE: f64 = 0.3;

pub struct Caustics {
    pub pattern: Pyramid,
    /// Group 0 of its passes.
    pub globals: BindGroup,
    ripples: wgpu::Buffer,
    rays: Lattice,
    landed: (TextureView, BindGroup),
    land: RenderPipeline,
    disperse: RenderPipeline,
}

impl Caustics {
    /// `size` is the tile's width in texels.
    pub fn new(device: &wgpu::Device, sources: &Sources, size: u16) -> Self {
        let shop = Workshop {
            device: device.clone(),
            globals: gpu::layout(device, &[gpu::UNIFORM, FILTERING]),
            sources: sources.clone(),
            head: &["effects/screen.wgsl"],
        };
        let (cells, size) = (size / 4 + 48, [size.into(); 2]);
        let module = shop.module_with(
            &format!("const RIPPLES = {RIPPLES}; const CELLS = {cells}u;"),
            &["effects/materials/ripples.wgsl", "effects/materials/caustics.wgsl"],
        );
        let format = wgpu::TextureFormat::R16Float;
        let color =
            wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..Default::default() };
        let blend = Some(wgpu::BlendState { color, alpha: color });
        let land = Pipeline {
            vertex: "bend_ray",
            fragment: "land_ray",
            target: Some(wgpu::ColorTargetState { blend, ..format.into() }),
            ..Default::default()
        };
        let disperse = Pipeline { fragment: "disperse", ..Default::default() };
        let one_picture = gpu::layout(device, &[gpu::PICTURE]);
        let landed = gpu::texture(device, &gpu::describe("caustic rays", size, format));
        let ripples = uniform_buffer(device, size_of::<[Vec4; RIPPLES]>());
        let tiled = sampler(device, [Repeat; 2]);
        let globals = [ripples.as_entire_binding(), BindingResource::Sampler(&tiled)];
        Self {
            pattern: Pyramid::new(&shop, "caustics", size, [Repeat; 2]),
            globals: gpu::bind(device, &shop.globals, globals),
            rays: Lattice::new(device, cells),
            landed: (landed.clone(), gpu::bind_textures(device, &one_picture, [&landed])),
            land: shop.pipeline(&module, &[], land),
            disperse: shop.pipeline(&module, &[&one_picture], disperse),
            ripples,
        }
    }

    /// `tile` is the pattern's width in metres.
    pub fn record(&self, queue: &wgpu::Queue, recorder: &mut Recorder, time: f64, tile: f64) {
        let ripples: [Vec4; RIPPLES] = std::array::from_fn(|index| {
            let (chance, share) = (dice([index as i64]), index as f64 / (RIPPLES - 1) as f64);
            // The golden angle spreads ripples of like length evenly round the compass.
            let heading = DVec2::from_angle(2.399_963 * index as f64 + 0.3 * chance.x);
            let cycles = (heading * CYCLES[0] * (CYCLES[1] / CYCLES[0]).powf(share)).round();
            let frequency = PACE * (GRAVITY * cycles.length() / (TAU * tile)).sqrt();
            let phase = (chance.y - frequency * time).rem_euclid(1.0);
            let bend = FOCUS * (2.0 / RIPPLES as f64).sqrt() / cycles.length_squared();
            Vec4::from((cycles.as_vec2(), phase as f32, bend as f32))
        });
        queue.write_buffer(&self.ripples, 0, bytemuck::bytes_of(&ripples));

        let mut pass = recorder.pass("water caustics", Some(cleared(&self.landed.0)), None);
        pass.set_pipeline(&self.land);
        self.rays.draw(&mut pass, 1);
        drop(pass);
        recorder.fill("water caustics", self.pattern.top(), &self.disperse, &self.landed.1);
        self.pattern.fill_levels(recorder, "water caustics");
    }
}
