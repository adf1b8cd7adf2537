//! The scene renderer: turns a [`SceneState`] into a frame of wave-gpu's stage.

use crate::assets::UploadedModels;
use crate::error::Result;
use crate::objects::{self, DryHulls};
use crate::{Assets, FrameDesc, SceneState, Show, forces, gpu, instances};
use std::mem::replace;
use std::time::Duration;
use wave_core::look::Style;
use wave_gpu::stage::{Frame, Stage, ToneMap, Water};
use wave_gpu::unless_lost;
use wgpu::{Device, Queue, TextureFormat, TextureView};

/// Draws scenes on one device, to targets of one format. Keep it from frame to frame: it holds the
/// pipelines, the uploaded assets, and the history of foam and wakes.
pub struct Renderer {
    device: Device,
    queue: Queue,
    format: TextureFormat,
    stage: Stage,
    assets: Assets,
    models: UploadedModels,
    dry_hulls: DryHulls,
}

impl Renderer {
    /// A renderer with no assets, for targets of any `format` that [`Stage::new`] takes.
    ///
    /// # Errors
    /// If the device is lost or cannot draw to `format`.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Result<Self> {
        let stage = unless_lost(device, || Stage::new(device, format))??;
        Ok(Self::on_stage(device, queue, format, stage))
    }

    fn on_stage(device: &Device, queue: &Queue, format: TextureFormat, stage: Stage) -> Self {
        let (device, queue) = (device.clone(), queue.clone());
        let (assets, models, dry_hulls) = Default::default();
        Self { device, queue, format, stage, assets, models, dry_hulls }
    }

    /// A new renderer with the same assets, which asks `replacement` for the text of each of
    /// [`Stage::SHADERS`] first.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If a shader does not compile. The water's are compiled only when a frame needs them.
    pub fn with_shaders(&self, replacement: &dyn Fn(&str) -> Option<String>) -> Result<Self> {
        gpu::catch_errors(&self.device, || {
            let stage = Stage::with_shaders(&self.device, self.format, replacement)?;
            let mut renderer = Self::on_stage(&self.device, &self.queue, self.format, stage);
            renderer.set_assets(self.assets.clone())?;
            Ok(renderer)
        })
    }

    /// The device that it draws with.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The queue that it submits to.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// The format of its targets.
    pub fn format(&self) -> TextureFormat {
        self.format
    }

    /// The assets that it holds. After a lost device, give a clone to the new renderer.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Uploads `assets` in place of the present ones, which it returns.
    ///
    /// # Errors
    /// If the device is lost, or a model or an image is past its limits. Nothing then changes.
    pub fn set_assets(&mut self, assets: Assets) -> Result<Assets> {
        let Self { device, queue, stage, .. } = self;
        let models = unless_lost(device, || assets.upload(device, queue, stage))??;
        for old in replace(&mut self.models, models).into_values() {
            old.coarse.into_iter().chain([old.fine]).for_each(|id| self.stage.remove_model(id));
        }
        Ok(replace(&mut self.assets, assets))
    }

    /// Draws over the whole of `target`, which has the frame's size, and submits the work. It does
    /// not wait for the GPU, and leaves wgpu's own errors to the device's handlers.
    ///
    /// # Errors
    /// If the device is lost, a setting is out of range, the target has another format, or the
    /// scene has a model that the [assets](Self::set_assets) lack.
    pub fn draw(
        &mut self,
        state: &SceneState,
        desc: &FrameDesc,
        target: &TextureView,
    ) -> Result<()> {
        self.draw_labelled(state, desc, target, None)
    }

    /// The same, and fills `labels` if they are given. A body's label is its place in the scene.
    pub(crate) fn draw_labelled(
        &mut self,
        state: &SceneState,
        desc: &FrameDesc,
        target: &TextureView,
        labels: Option<&TextureView>,
    ) -> Result<()> {
        let (scene, surface) = (&state.scene, state.surface()?);
        self.dry_hulls.update(state)?;
        let instances = instances::of(state, &self.models)?;
        let objects = objects::of(state, &self.assets, &self.dry_hulls)?;
        let mut water = Water::new(&surface, &scene.look);
        water.tier = scene.tier;
        water.objects = Some(&objects);
        if let Show::Signal(signal) = desc.show {
            water.debug = Some(signal);
        }
        let lines = if desc.show == Show::Forces { forces::lines(state)? } else { Vec::new() };
        let states = Vec::from_iter(state.body_states().filter(|_| !scene.lights.is_empty()));
        let lights = Vec::from_iter(scene.lights.iter().filter_map(|lamp| lamp.placed(&states)));
        let cartoon = scene.look.style == Style::Cartoon;

        let mut frame = Frame::new(desc.view, desc.size);
        frame.time = state.time();
        frame.sky = scene.sky;
        frame.sky.cartoon |= cartoon;
        frame.banded = cartoon;
        frame.ground = scene.ground;
        let has_bed = state.sea.site().is_some_and(|site| site.desc().bed.is_some());
        let hidden = scene.site.bed.as_ref().is_some_and(|bed| !bed.drawn);
        frame.terrain = (has_bed && !hidden).then_some(scene.terrain);
        frame.water = Some(water);
        frame.instances = &instances;
        frame.lines = &lines;
        frame.lights = &lights;
        frame.tone_map = match (desc.linear, cartoon) {
            (true, _) => ToneMap::Raw,
            (false, true) => ToneMap::Palette,
            (false, false) => ToneMap::Filmic,
        };

        let Self { device, queue, stage, .. } = self;
        unless_lost(device, || {
            let mut encoder = device.create_command_encoder(&Default::default());
            stage.set_labels(labels);
            stage.render(device, queue, &mut encoder, &frame, target)?;
            queue.submit([encoder.finish()]);
            Ok(())
        })?
    }

    /// Times each pass from now on, if the device has [`wgpu::Features::TIMESTAMP_QUERY`].
    ///
    /// # Errors
    /// If the device is lost.
    pub fn start_timing(&mut self) -> Result<()> {
        if self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            self.stage.start_timing(&self.device, &self.queue)?;
        }
        Ok(())
    }

    /// The GPU's time in each pass of a recent frame, as [`Stage::timings`] gives it.
    pub fn timings(&mut self) -> &[(&'static str, Duration)] {
        self.stage.timings()
    }

    /// Bytes of GPU memory that the water takes.
    pub fn water_memory(&self) -> u64 {
        self.stage.water_memory()
    }
}
