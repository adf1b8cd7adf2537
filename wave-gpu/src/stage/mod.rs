//! Our own host for the water: a sky, terrain, models, shadows and post-processing.
//!
//! The stage borrows the caller's device, queue and encoder, and never submits. It stays within
//! WebGL2's limits, though it shades in compute passes where it can, and a steady frame makes neither a pipeline nor a texture.

mod effects;
mod frame;
mod frustum;
mod globals;
mod ground;
#[cfg(test)]
pub(crate) mod import_tests;
mod labels;
mod lamps;
mod lines;
mod lit;
mod models;
mod passes;
mod post;
mod quality;
mod shaders;
mod shading;
mod shadow;
mod sky;
mod targets;
mod terrain;
mod transparency;
mod upload;
mod water;

use std::time::Duration;

use glam::{Mat4, Vec4};
use wave_core::look::{GreyImage, NormalMap, Panorama, Reflections, Tier};
use wave_core::model::{Model, Texture};
use wgpu::TextureFormat;

pub use frame::{Frame, Instance, Line, ModelId, ToneMap};
pub use labels::Label;
#[doc(hidden)]
pub use sky::Daylight;
pub use water::Water;

use crate::executor::Executor;
use crate::gpu::{Command, Recorder, RenderContext, Shader, ShaderSources, ShaderStages};
use crate::{Error, ImageSlot, LayerSlot, SkyImage, Timer, View, adapter, loss};
use effects::Effects;
use globals::{GlobalBindings, Globals, MAIN};
use ground::Ground;
use labels::Labels;
use lamps::Lamps;
use lines::Lines;
use lit::Lit;
use models::Models;
use post::Post;
use quality::Quality;
use shading::Shading;
use shadow::Shadows;
use sky::SkyRenderer;
use targets::Targets;
use terrain::TerrainRenderer;
use transparency::Transparency;
use water::WaterHost;

/// Draws [`Frame`]s into targets of one format.
pub struct Stage {
    executor: Executor,
    commands: Vec<Command>,
    format: TextureFormat,
    globals: Globals,
    sky: SkyRenderer,
    shadows: Shadows,
    lit: Lit,
    shading: Shading,
    ground: Ground,
    land: TerrainRenderer,
    models: Models,
    /// Made when a frame first has a see-through part.
    transparency: Option<Transparency>,
    /// Made when they are first asked for.
    labels: Option<Labels>,
    lamps: Lamps,
    lines: Lines,
    post: Post,
    targets: Targets,
    water: WaterHost,
    effects: Effects,
    timer: Option<Timer>,
}

impl Stage {
    /// The name and text of each WGSL source. A name is a relative path, such as `sky/sky.wgsl`.
    pub const SHADERS: &[(&str, &str)] = &shaders::ALL;

    /// A stage for targets of `format`: 8-bit RGBA or BGRA, sRGB or not, `Rgb10a2Unorm`,
    /// `Rgba16Float` or `Rgba32Float`. Integer targets end up with sRGB codes, and float ones with
    /// linear values. A format that the device cannot draw to is refused.
    pub fn new(device: &wgpu::Device, format: TextureFormat) -> Result<Self, Error> {
        Self::with_shaders(device, format, &|_| None)
    }

    /// As [`Stage::new`], but asks `replacement` for the text of each of [`Stage::SHADERS`] first.
    /// wgpu reports a broken shader to the device, so call this inside a validation error scope.
    pub fn with_shaders(
        device: &wgpu::Device,
        format: TextureFormat,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        crate::check_adapter(&device.adapter_info())?;
        loss::check(device)?;
        let encode_srgb = needs_srgb_encoding(format)?;
        adapter::check_format(device, "format", format)?;
        adapter::check_limits(device)?;
        let executor = Executor::new(device);
        let device = &executor.plan.clone();
        let sources = ShaderSources::new(Self::SHADERS, replacement);
        let (use_compute, mut stages) =
            (device.capabilities().compute, ShaderStages::VERTEX_FRAGMENT);
        stages.set(ShaderStages::COMPUTE, use_compute);
        let base = Shader::default().group(&GlobalBindings::layout().visible_to(stages));
        let mut context = RenderContext::new(device, sources, base);
        context.use_compute = use_compute;
        let (sky, post) = (SkyRenderer::new(&context), Post::new(&context, format));
        let shadows = Shadows::new(device, Quality::from(Tier::default()).shadow_size);
        let lit = Lit::new(&context, &sky, &shadows);
        let mut stage = Self {
            executor,
            commands: Vec::new(),
            format,
            ground: Ground::new(&lit),
            land: TerrainRenderer::default(),
            models: Models::new(&lit),
            shading: Shading::default(),
            transparency: None,
            labels: None,
            lamps: Lamps::new(),
            lines: Lines::new(&context),
            targets: Targets::new(&context, [[1; 2]; 2], &post),
            water: WaterHost::new(&context.sources),
            effects: Effects::new(&lit, Tier::default())?,
            timer: None,
            globals: Globals::new(&context, encode_srgb),
            sky,
            shadows,
            lit,
            post,
        };
        stage.executor.create();
        Ok(stage)
    }

    /// Copies a model to the GPU. Refuses numbers that are out of range, indices that name no
    /// vertex, and textures past the device's limit.
    pub fn add_model(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        model: &Model,
    ) -> Result<ModelId, Error> {
        loss::check(device)?;
        let id = self.models.add(&self.executor.plan, &device.limits(), model)?;
        self.executor.flush(queue);
        Ok(id)
    }

    /// Frees a model, at the next frame. Frames that still name it are refused.
    pub fn remove_model(&mut self, id: ModelId) {
        self.models.remove(id);
    }

    /// Records `frame` into `encoder`, to be drawn over the whole of `target`. A refused frame
    /// records nothing. Submit each frame before recording the next, since they share buffers.
    pub fn render(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        target: &wgpu::TextureView,
    ) -> Result<(), Error> {
        loss::check(device)?;
        frame.check(&device.limits())?;
        self.check_target(target.texture())?;
        self.labels.iter().try_for_each(|labels| labels.check(frame.size))?;
        let planar = frame.water.filter(|water| water.look.reflections == Reflections::Planar);
        let mirror =
            planar.map(|water| crate::mirror_level(water.surface, &frame.view)).or(frame.mirror);
        let frame = &Frame { view: with_reversed_z(frame.view), mirror, ..*frame };
        self.prepare(&self.executor.plan.clone(), frame)?;

        let (mut commands, target) =
            (std::mem::take(&mut self.commands), self.executor.import_view(target));
        let globals = self.globals.cameras[MAIN].group.clone();
        let recorder = &mut Recorder { commands: &mut commands, globals: &globals };
        self.sky.record(recorder);
        self.land.record(recorder);
        let watered = self.record_scene(recorder, frame, &target);
        if frame.water.is_none_or(|water| water.debug.is_none()) {
            self.lines.record(recorder, &self.targets.scene.colour.view, frame);
            self.post.record(recorder, &self.targets.post, frame.tone_map, &target);
        }
        // The target may be a window's, which must not be kept past this frame.
        drop(target);
        self.executor.execute(queue, encoder, self.timer.as_mut(), &commands);
        self.timer.iter_mut().for_each(|timer| timer.end_frame(encoder));
        commands.clear();
        self.commands = commands;
        watered
    }

    /// Sets or clears one of the water's images.
    pub fn set_image(&mut self, queue: &wgpu::Queue, slot: ImageSlot, image: Option<&GreyImage>) {
        self.water.set_image(slot, image);
        self.executor.flush(queue);
    }

    /// Sets or clears the normal map of one of the water's layers.
    ///
    /// **Experimental.**
    pub fn set_normal_map(
        &mut self,
        queue: &wgpu::Queue,
        slot: LayerSlot,
        map: Option<&NormalMap>,
    ) {
        self.water.set_normal_map(slot, map);
        self.executor.flush(queue);
    }

    /// Sets or clears an image for the caustics, as [`Materials::set_caustics_image`] does.
    ///
    /// [`Materials::set_caustics_image`]: crate::Materials::set_caustics_image
    pub fn set_caustics_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.effects.set_caustics_image(image);
        self.executor.flush(queue);
    }

    /// Sets or clears an image for waterfalls, as [`Whitewater::set_falls_image`] does.
    ///
    /// [`Whitewater::set_falls_image`]: crate::Whitewater::set_falls_image
    pub fn set_falls_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.effects.set_falls_image(image);
        self.executor.flush(queue);
    }

    /// Drapes colours over the terrain, from the first sample of the bed's map to the last, with the
    /// top row at the least z. Where alpha is 0 the terrain's own materials show.
    pub fn set_terrain_texture(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        texture: Option<&Texture>,
    ) -> Result<(), Error> {
        texture.iter().try_for_each(|texture| upload::check_texture(texture, &device.limits()))?;
        self.land
            .drape(texture.map(|texture| upload::upload_texture(&self.executor.plan, texture)));
        self.executor.flush(queue);
        Ok(())
    }

    /// Sets or clears an image that replaces the stage's own sky: as the backdrop, as the light, and
    /// in reflections. One that is too large for the device is halved until it fits.
    ///
    /// **Experimental.**
    pub fn set_panorama(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        panorama: Option<&Panorama>,
    ) -> Result<(), Error> {
        loss::check(device)?;
        panorama.map_or(Ok(()), Panorama::check)?;
        self.sky.set_image(panorama);
        self.executor.flush(queue);
        Ok(())
    }

    /// Has the water alone reflect this in place of the stage's sky. [`Stage::set_panorama`] changes
    /// the backdrop and the light too.
    pub fn set_sky_image(&mut self, sky: Option<SkyImage>) {
        self.water.sky = sky.map(|sky| sky.with(self.executor.import_texture(sky.texture())));
    }

    /// Sets or clears a texture that each frame fills with what its pixels show, and their depth. It
    /// is a render attachment of the frame's size and of [`Label::FORMAT`].
    ///
    /// **Experimental.**
    pub fn set_labels(&mut self, target: Option<&wgpu::TextureView>) {
        if target.is_some() || self.labels.is_some() {
            let labels = self.labels.get_or_insert_with(|| Labels::new(&self.lit.context));
            labels.target = target.cloned();
        }
    }

    /// Bytes of GPU memory that the water takes.
    pub fn water_memory(&self) -> u64 {
        self.water.memory()
    }

    /// The last frame's sky without the sun's disc, as mip-mapped `Rgba16Float` radiance. A
    /// direction lies at u = atan2(z, x)/2π + ½, v = acos(y)/π. Below the horizon it continues the
    /// horizon's colour, which is also the colour of fog.
    #[doc(hidden)]
    pub fn panorama(&self) -> &wgpu::TextureView {
        self.executor.view(self.sky.panorama().handle.id())
    }

    /// The last frame's light.
    #[doc(hidden)]
    pub fn daylight(&self) -> Daylight {
        self.sky.daylight()
    }

    /// The last frame's colour and depth before post-processing.
    #[doc(hidden)]
    pub fn scene(&self) -> [&wgpu::TextureView; 2] {
        self.targets.scene.views().map(|view| self.executor.view(view.handle.id()))
    }

    /// What [`Frame::mirror`] last reflected, lined up with the screen but perhaps smaller. Colour
    /// and alpha are 0 where it shows only sky.
    #[doc(hidden)]
    pub fn mirror(&self) -> [&wgpu::TextureView; 2] {
        self.targets.mirror.views().map(|view| self.executor.view(view.handle.id()))
    }

    /// Times each pass from now on. The device needs [`wgpu::Features::TIMESTAMP_QUERY`].
    pub fn start_timing(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<(), Error> {
        self.timer = Some(Timer::new(device, queue)?);
        Ok(())
    }

    /// The GPU's time in each pass of the newest frame whose timestamps have come back, which they
    /// do when the device is polled. It never waits, and is empty until then.
    pub fn timings(&mut self) -> &[(&'static str, Duration)] {
        self.timer.as_mut().map_or(&[], Timer::collect)
    }

    fn check_target(&self, target: &wgpu::Texture) -> Result<(), Error> {
        let fits = target.format().remove_srgb_suffix() == self.format.remove_srgb_suffix()
            && target.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            && target.sample_count() == 1;
        let rule = || format!("must be a {:?} render attachment with one sample", self.format);
        if fits { Ok(()) } else { Err(Error::new("target", rule())) }
    }
}

fn needs_srgb_encoding(format: TextureFormat) -> Result<bool, Error> {
    use TextureFormat::*;
    match format {
        Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm => Ok(true),
        Rgba8UnormSrgb | Bgra8UnormSrgb | Rgba16Float | Rgba32Float => Ok(false),
        _ => Err(Error::new(
            "format",
            format!("must be 8-bit RGBA or BGRA, Rgb10a2Unorm or float RGBA, got {format:?}"),
        )),
    }
}

/// The same camera, with depth d turned into 1 − d if it was standard.
fn with_reversed_z(mut view: View) -> View {
    if view.is_reversed_z() {
        return view;
    }
    let flip = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::NEG_Z, Vec4::Z + Vec4::W);
    view.projection = flip * view.projection;
    view
}
