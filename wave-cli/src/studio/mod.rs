//! A scene on the stage, for `render`, `bench` and the viewer alike. Only [`Assets::load`] reads
//! files, and only [`Film`] waits for the GPU.

mod assets;
mod film;
mod world;

pub use assets::Assets;
pub use film::Film;
pub use world::World;

use anyhow::Result;
use wave_core::look::Style;
use wave_gpu::View;
use wave_gpu::stage::{Frame, Instance, ModelId, Stage, ToneMap};
use wave_io::Camera;

/// What one picture shows of a world.
#[derive(Clone, Copy)]
pub struct Shot {
    pub camera: Camera,
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// Radiance as drawn, with no exposure or tone curve.
    pub linear: bool,
}

impl Shot {
    pub fn new(camera: Camera, size: [u32; 2]) -> Self {
        Self { camera, size, linear: false }
    }

    pub fn view(&self) -> Result<View> {
        let (Camera { eye, target, fov, .. }, [width, height]) = (self.camera, self.size);
        Ok(View::look_at(eye, target, fov as f32, width as f32 / height as f32)?)
    }
}

/// A stage that holds one scene's assets.
pub struct Studio {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub stage: Stage,
    format: wgpu::TextureFormat,
    /// One for each of the assets' models.
    models: Vec<ModelId>,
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
        Ok(Self { device, queue, stage, format, models: Vec::new(), assets: Assets::default() })
    }

    /// Replaces the assets.
    pub fn dress(&mut self, assets: Assets) -> Result<()> {
        for model in &assets.models {
            self.models.push(self.stage.add_model(&self.device, &self.queue, model)?);
        }
        self.assets = assets;
        Ok(())
    }

    /// Draws `world`, whose assets the stage must hold, and submits the work.
    pub fn draw(&mut self, world: &World, shot: &Shot, target: &wgpu::TextureView) -> Result<()> {
        let scene = &world.scene;
        let props = scene.props.iter().zip(&self.assets.props).map(|(prop, &model)| {
            Instance::new(self.models[model], prop.position, prop.rotation)
                .scaled(prop.scale.as_vec3())
        });
        let instances: Vec<_> = props.collect();
        let cartoon = scene.look.style == Style::Cartoon;

        let mut frame = Frame::new(shot.view()?, shot.size);
        frame.time = world.time();
        frame.sky = scene.sky;
        frame.sky.cartoon |= cartoon;
        frame.banded = cartoon;
        frame.ground = scene.ground;
        frame.instances = &instances;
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
