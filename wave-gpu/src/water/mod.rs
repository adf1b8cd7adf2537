//! The water renderer.

mod basin;
mod detail;
mod frame;
mod host;
mod mesh;
mod objects;
mod quality;
mod shading;
mod underwater;
mod uniforms;

use std::sync::Arc;

use wave_core::Surface;
use wave_core::look::{DetailKind, GreyImage, Look, Reflections, Tier};

pub use basin::mirror_level;
pub use detail::images::ImageSlot;
pub use host::{Host, ShadowMap, SkyImage, Target};
pub use objects::{Object, ObjectShape};
pub use shading::DebugView;
pub(crate) use {
    basin::SeaState, detail::foam, detail::images, underwater::Medium, uniforms::linear,
};

use crate::gpu::{self, RenderContext, ShaderSources};
use crate::{Error, FrameInputs, Timer, View, frame_inputs, shaders};
use basin::{BasinBindings, ShoreTexture};
use frame::Prepared;
use quality::Quality;
use shading::pipelines::{self, PipelineCache};
use shading::textures::Textures;
use uniforms::CameraAtTime;

/// Draws a sea into one view of a host's frame. It borrows the host's device, encoder, colour and
/// depth, and never submits.
///
/// Each frame, draw the opaque scene and end that pass; [`prepare`](Self::prepare); then
/// [`draw`](Self::draw) in a pass that loads the scene's colour and depth. A renderer prepares once
/// for each submission, so give every further view a [`fork`](Self::fork).
pub struct WaterRenderer {
    context: RenderContext,
    quality: Quality,
    pipelines: PipelineCache,
    /// One for each basin in view.
    basin_bindings: Vec<BasinBindings>,
    shore: Option<Arc<ShoreTexture>>,
    indices: wgpu::Buffer,
    tiles: gpu::VertexStream,
    textures: Textures,
    last_camera: Option<CameraAtTime>,
    prepared: Option<Prepared>,
}

impl WaterRenderer {
    /// The name and text of each WGSL source, for [`WaterRenderer::with_shaders`].
    pub const SHADERS: &[(&str, &str)] = shaders::WATER;

    /// A renderer for passes with these attachments. Every tier runs within WebGL2's limits.
    pub fn new(device: &wgpu::Device, target: Target, tier: Tier) -> Result<Self, Error> {
        Self::with_shaders(device, target, tier, &|_| None)
    }

    /// As [`WaterRenderer::new`], but asks `replacement` for each of [`WaterRenderer::SHADERS`]
    /// first. wgpu reports a broken shader to the device, here or when a frame first needs it.
    pub fn with_shaders(
        device: &wgpu::Device,
        target: Target,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        crate::check_adapter(&device.adapter_info())?;
        gpu::loss::check(device)?;
        target.check(device)?;
        let (limits, needed) = (device.limits(), wgpu::Limits::downlevel_webgl2_defaults());
        let mut too_low = None;
        needed.check_limits_with_fail_fn(&limits, true, |name, _, _| too_low = Some(name));
        if let Some(limit) = too_low {
            return Err(Error::unsupported(
                "device",
                format!("must reach WebGL2's limits, but falls short in {limit}"),
            ));
        }
        let (quality, sources) =
            (Quality::from(tier), ShaderSources::new(Self::SHADERS, replacement));
        let use_compute = quality.full_shading && gpu::can_compute(device, mesh::TILE_VERTICES);
        let mut context =
            RenderContext::new(device, sources, pipelines::base_shader(&quality, use_compute));
        context.use_compute = use_compute;
        Ok(Self::assemble(context, quality, PipelineCache::new(target)))
    }

    /// A renderer for another view, with this one's target, tier, shaders, images and site.
    pub fn fork(&self) -> Self {
        let mut fork = Self::assemble(self.context.clone(), self.quality, self.pipelines.clone());
        fork.textures.images = self.textures.images.clone();
        fork.shore.clone_from(&self.shore);
        fork
    }

    fn assemble(context: RenderContext, quality: Quality, pipelines: PipelineCache) -> Self {
        Self {
            indices: mesh::vertex_pass::indices(&context),
            tiles: gpu::VertexStream::default(),
            basin_bindings: Vec::new(),
            shore: None,
            textures: Textures::new(&context, quality),
            quality,
            last_camera: None,
            prepared: None,
            context,
            pipelines,
        }
    }

    /// Sets or clears one of the user's images.
    pub fn set_image(&mut self, queue: &wgpu::Queue, slot: ImageSlot, image: Option<&GreyImage>) {
        self.textures.images[slot as usize] =
            image.map(|image| images::upload(&self.context.device, queue, slot, image));
    }

    /// Records the passes that the water needs first: ripples, foam, the sky, and a copy of the
    /// host's scene. A refused frame records nothing, and [`WaterRenderer::draw`] then draws nothing.
    ///
    /// A pipeline is made when a style, a kind of reflection or a debug view is first used, and a
    /// texture when the host's size or the site changes. A steady frame makes neither.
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

    /// As [`WaterRenderer::prepare`], stamping each pass with a timer if there is one.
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

    /// As [`WaterRenderer::prepare_timed`], with the frame's inputs in one struct.
    ///
    /// **Experimental.** It may change with [`FrameInputs`].
    pub fn prepare_frame(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        timer: Option<&mut Timer>,
        inputs: &FrameInputs,
    ) -> Result<(), Error> {
        self.prepared = None;
        self.check(inputs.view, inputs.look, inputs.host)?;
        self.prepared = self.record_passes(queue, encoder, timer, inputs)?;
        Ok(())
    }

    /// Checks a frame's inputs as [`WaterRenderer::prepare`] will, without recording anything.
    pub fn check(&self, view: &View, look: &Look, host: &Host) -> Result<(), Error> {
        gpu::loss::check(&self.context.device)?;
        frame_inputs::check_settings(&self.context.device, view, look, host)?;
        if look.reflections == Reflections::Planar && host.mirror.is_none() {
            return Err(Error::new("mirror", "must be given for planar reflections"));
        }
        if look.detail.kind == DetailKind::Maps
            && self.textures.images[ImageSlot::FirstLayer as usize].is_none()
        {
            return Err(Error::new(
                "kind",
                "of detail is maps, so the first layer must have an image",
            ));
        }
        Ok(())
    }

    /// Draws the prepared water over the whole of a pass with the [`Target`]'s attachments. It
    /// changes the pass's pipeline, bind groups 0 to 2, vertex buffer 0 and index buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let Some(prepared) = &self.prepared else { return };
        pass.set_bind_group(2, &prepared.textures, &[]);
        prepared.draws.iter().for_each(|draw| self.record_draw(pass, draw));
    }

    /// Bytes of GPU memory in this renderer's textures and buffers.
    pub fn memory(&self) -> u64 {
        let shore = self.shore.as_ref().map_or(0, |shore| shore.memory());
        let basin_bindings: u64 = self.basin_bindings.iter().map(BasinBindings::memory).sum();
        self.textures.memory() + shore + self.tiles.size() + self.indices.size() + basin_bindings
    }
}
