//! A scene on the stage, for `render`, `bench` and the viewer alike. Only [`Assets::load`] reads
//! files, and only [`Film`] waits for the GPU.

mod assets;
mod film;
mod forces;
mod shot;
mod world;

pub use assets::Assets;
pub use film::Film;
#[cfg(feature = "viewer")]
pub use film::guarded;
pub use shot::{Shot, Show};
pub use world::World;

use anyhow::{Context, Result};
use std::collections::HashMap;
use std::mem::replace;
use wave_core::look::Style;
use wave_gpu::stage::{Frame, Instance, ModelId, Stage, ToneMap, Water};
use wave_io::PropSource;

/// A stage that holds one scene's assets.
pub struct Studio {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub stage: Stage,
    format: wgpu::TextureFormat,
    /// The assets' models, by their keys.
    models: HashMap<String, ModelId>,
    assets: Assets,
}

impl Studio {
    /// An empty stage for targets of `format`.
    pub fn new(
        device: wgpu::Device,
        queue: wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let stage = Stage::new(&device, format)?;
        Ok(Self { device, queue, stage, format, models: HashMap::new(), assets: Assets::default() })
    }

    /// The same studio, with shaders from `replacement` where it gives any. Call it [`guarded`].
    #[cfg(feature = "viewer")]
    pub fn with_shaders(&self, replacement: &dyn Fn(&str) -> Option<String>) -> Result<Self> {
        let (device, queue, assets) =
            (self.device.clone(), self.queue.clone(), self.assets.clone());
        let mut stage = Stage::with_shaders(&device, self.format, replacement)?;
        let models = assets.upload(&device, &queue, &mut stage)?;
        Ok(Self { device, queue, stage, format: self.format, models, assets })
    }

    /// Times each pass from now on, if the device can.
    pub fn start_timing(&mut self) -> Result<()> {
        if self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            self.stage.start_timing(&self.device, &self.queue)?;
        }
        Ok(())
    }

    /// Replaces the assets and returns the old ones, or else changes nothing.
    pub fn dress(&mut self, assets: Assets) -> Result<Assets> {
        let models = assets.upload(&self.device, &self.queue, &mut self.stage)?;
        replace(&mut self.models, models).into_values().for_each(|id| self.stage.remove_model(id));
        Ok(replace(&mut self.assets, assets))
    }

    fn instances(&self, world: &World) -> Result<Vec<Instance>> {
        let place = |source: &PropSource, position, rotation| {
            let model = self.models.get(&assets::key(source)).context("a model is not loaded")?;
            anyhow::Ok(Instance::new(*model, position, rotation))
        };
        let props = world.scene.props.iter().map(|prop| {
            Ok(place(&prop.source, prop.position, prop.rotation)?.scaled(prop.scale.as_vec3()))
        });
        let bodies = world.scene.bodies.iter().zip(world.states()).map(|(body, state)| {
            place(&PropSource::Shape(body.shape.clone()), state.position, state.rotation)
        });
        props.chain(bodies).collect()
    }

    /// Draws `world`, whose assets the stage must hold, and submits the work.
    pub fn draw(&mut self, world: &World, shot: &Shot, target: &wgpu::TextureView) -> Result<()> {
        let (scene, surface, instances) = (&world.scene, world.surface()?, self.instances(world)?);
        let mut water = Water::new(&surface, &scene.look);
        water.tier = scene.tier;
        if let Show::Signal(signal) = shot.show {
            water.debug = Some(signal);
        }
        let lines = if shot.show == Show::Forces { forces::lines(world)? } else { Vec::new() };
        let cartoon = scene.look.style == Style::Cartoon;

        let mut frame = Frame::new(shot.view()?, shot.size);
        frame.time = world.time();
        frame.sky = scene.sky;
        frame.sky.cartoon |= cartoon;
        frame.banded = cartoon;
        frame.ground = scene.ground;
        frame.water = Some(water);
        frame.instances = &instances;
        frame.lines = &lines;
        frame.tone_map = match (shot.linear, cartoon) {
            (true, _) => ToneMap::Raw,
            (false, true) => ToneMap::Palette,
            (false, false) => ToneMap::Filmic,
        };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.stage.render(&self.device, &self.queue, &mut encoder, &frame, target)?;
        self.queue.submit([encoder.finish()]);
        Ok(())
    }
}
