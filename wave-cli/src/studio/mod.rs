//! A scene on the stage, for `render`, `bench` and the viewer alike. Only [`Assets::load`] reads
//! files, and only [`Film`] waits for the GPU.

mod assets;
mod cast;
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

use anyhow::Result;
use cast::{DryHulls, Models};
use std::mem::replace;
use wave_core::look::Style;
use wave_gpu::stage::{Frame, Stage, ToneMap, Water};
use wave_gpu::unless_lost;

/// A stage that holds one scene's assets.
pub struct Studio {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub stage: Stage,
    format: wgpu::TextureFormat,
    models: Models,
    dry: DryHulls,
    assets: Assets,
}

impl Studio {
    /// An empty stage for targets of `format`.
    pub fn new(
        device: wgpu::Device,
        queue: wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let stage = unless_lost(&device, || Stage::new(&device, format))??;
        let (models, dry, assets) = Default::default();
        Ok(Self { device, queue, stage, format, models, dry, assets })
    }

    /// The same studio, with shaders from `replacement` where it gives any. Call it [`guarded`].
    #[cfg(feature = "viewer")]
    pub fn with_shaders(&self, replacement: &dyn Fn(&str) -> Option<String>) -> Result<Self> {
        let (device, queue, assets) =
            (self.device.clone(), self.queue.clone(), self.assets.clone());
        let mut stage = Stage::with_shaders(&device, self.format, replacement)?;
        let models = assets.upload(&device, &queue, &mut stage)?;
        Ok(Self {
            device,
            queue,
            stage,
            format: self.format,
            models,
            dry: DryHulls::default(),
            assets,
        })
    }

    /// Times each pass from now on, if the device can.
    pub fn start_timing(&mut self) -> Result<()> {
        if self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            self.stage.start_timing(&self.device, &self.queue)?;
        }
        Ok(())
    }

    /// What it was last [dressed](Self::dress) in.
    #[cfg(feature = "viewer")]
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Replaces the assets and returns the old ones, or else changes nothing.
    pub fn dress(&mut self, assets: Assets) -> Result<Assets> {
        let Self { device, queue, stage, .. } = self;
        let models = unless_lost(device, || assets.upload(device, queue, stage))??;
        for (fine, coarse) in replace(&mut self.models, models).into_values() {
            coarse.into_iter().chain([fine]).for_each(|id| self.stage.remove_model(id));
        }
        Ok(replace(&mut self.assets, assets))
    }

    /// Draws `world`, whose assets the stage must hold, and submits the work.
    pub fn draw(&mut self, world: &World, shot: &Shot, target: &wgpu::TextureView) -> Result<()> {
        let (scene, surface) = (&world.scene, world.surface()?);
        self.dry.update(world)?;
        let instances = cast::instances(world, &self.assets, &self.models, &shot.camera)?;
        let objects = cast::objects(world, &self.assets, &self.dry)?;
        let mut water = Water::new(&surface, &scene.look);
        water.tier = scene.tier;
        water.objects = Some(&objects);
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
        let has_bed = world.sea.site().is_some_and(|site| site.desc().bed.is_some());
        let hidden = scene.site.bed.as_ref().is_some_and(|bed| !bed.drawn);
        frame.terrain = (has_bed && !hidden).then_some(scene.terrain);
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
