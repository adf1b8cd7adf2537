//! The water renderer.

mod basin;
mod detail;
mod disturbance;
mod frame;
mod host;
mod mesh;
mod objects;
mod quality;
mod shading;
mod underwater;
mod uniforms;
mod warm_up;

use std::sync::Arc;

use wave_core::look::{DetailKind, GreyImage, Look, NormalMap, Tier};

pub use basin::mirror_level;
pub use detail::{images::ImageSlot, layers::LayerSlot};
pub use objects::{Object, ObjectShape, is_in_water};
pub use shading::DebugView;
pub(crate) use {
    basin::SeaState, basin::river_breaking, detail::foam, detail::images, disturbance::bow::Bow,
    objects::Waterline, underwater::Medium, uniforms::foam_colour, uniforms::linear,
    uniforms::rain_strength,
};

use crate::arena::Arena;
use crate::gpu::{self, Command, RenderContext, ShaderSources};
use crate::kernel::DisturbanceTexture;
use crate::{Error, FrameInputs, Host, Target, View, frame_inputs, shaders};
use basin::{BasinBindings, ShoreTexture};
use quality::Quality;
use shading::pipelines::{self, PipelineCache};
use shading::textures::Textures;
use uniforms::CameraAtTime;

/// Plans the water for one view of a host's frame.
///
/// Each frame, after the opaque scene, run the passes of [`prepare_frame`](Self::prepare_frame), and
/// then the [`draws`](Self::draws) in a pass that loads the scene's colour and depth.
pub struct WaterRenderer {
    context: RenderContext,
    quality: Quality,
    pipelines: PipelineCache,
    /// One for each basin in view.
    basin_bindings: Vec<BasinBindings>,
    shore: Option<Arc<ShoreTexture>>,
    disturbances: DisturbanceTexture,
    indices: gpu::Buffer,
    tiles: gpu::VertexStream,
    textures: Textures,
    last_camera: Option<CameraAtTime>,
    draws: Vec<Command>,
    arena: Arena,
}

impl WaterRenderer {
    /// The name and text of each WGSL source, for [`WaterRenderer::with_shaders`].
    pub const SHADERS: &[(&str, &str)] = shaders::WATER;

    /// A renderer for passes with these attachments. It asks `replacement` for each of
    /// [`WaterRenderer::SHADERS`] first.
    pub fn with_shaders(
        device: &gpu::Device,
        target: Target,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        target.check()?;
        let (quality, sources) =
            (Quality::from(tier), ShaderSources::new(Self::SHADERS, replacement));
        let use_compute = device.capabilities().compute;
        let mut context =
            RenderContext::new(device, sources, pipelines::base_shader(&quality, use_compute));
        context.use_compute = use_compute;
        Ok(Self::assemble(context, quality, PipelineCache::new(target)))
    }

    /// A renderer for another view, with this one's target, tier, shaders, images and site.
    pub fn fork(&self) -> Self {
        let mut fork = Self::assemble(self.context.clone(), self.quality, self.pipelines.clone());
        fork.textures.foam_image.clone_from(&self.textures.foam_image);
        fork.textures.layers = self.textures.layers.clone();
        fork.shore.clone_from(&self.shore);
        fork
    }

    fn assemble(context: RenderContext, quality: Quality, pipelines: PipelineCache) -> Self {
        Self {
            indices: mesh::vertex_pass::indices(&context),
            tiles: gpu::VertexStream::default(),
            basin_bindings: Vec::new(),
            shore: None,
            disturbances: DisturbanceTexture::default(),
            textures: Textures::new(&context, quality),
            quality,
            last_camera: None,
            draws: Vec::new(),
            arena: Arena::default(),
            context,
            pipelines,
        }
    }

    /// Sets or clears one of the user's images.
    pub fn set_image(&mut self, slot: ImageSlot, image: Option<&GreyImage>) {
        let (device, textures) = (&self.context.device, &mut self.textures);
        match slot {
            ImageSlot::Foam => {
                textures.foam_image = image.map(|image| images::pattern(device, image))
            }
            ImageSlot::FirstLayer => textures.layers.set_heights(device, LayerSlot::First, image),
            ImageSlot::SecondLayer => textures.layers.set_heights(device, LayerSlot::Second, image),
        }
    }

    /// Sets or clears a layer's normal map. It gives the layer's slopes, in place of any height map.
    pub fn set_normal_map(&mut self, slot: LayerSlot, map: Option<&NormalMap>) {
        self.textures.layers.set_normals(&self.context.device, slot, map);
    }

    /// Records the passes that the water needs first: ripples, foam, the sky, and a copy of the
    /// host's scene. A refused frame records nothing, and has no draws.
    ///
    /// A pipeline is made when a style, a kind of reflection or a debug view is first used, and a
    /// texture when the host's size or the site changes. A steady frame makes neither.
    pub fn prepare_frame(
        &mut self,
        commands: &mut Vec<Command>,
        inputs: &FrameInputs,
    ) -> Result<(), Error> {
        self.draws.clear();
        self.check(inputs.view, inputs.look, inputs.host)?;
        let mut arena = std::mem::take(&mut self.arena);
        let outcome = self.record_passes(commands, inputs, arena.reset());
        self.arena = arena;
        outcome
    }

    /// Checks a frame's inputs as [`WaterRenderer::prepare_frame`] will, without recording anything.
    pub fn check(&self, view: &View, look: &Look, host: &Host) -> Result<(), Error> {
        frame_inputs::check_settings(&self.context.device, view, look, host)?;
        if look.detail.kind == DetailKind::Maps && !self.textures.layers.has_maps() {
            return Err(Error::new(
                "kind",
                "of detail is maps, so the first layer must have an image or a normal map",
            ));
        }
        Ok(())
    }

    /// The prepared water, for a pass with the [`Target`]'s attachments.
    pub fn draws(&self) -> &[Command] {
        &self.draws
    }

    /// Bytes of GPU memory in this renderer's textures and buffers.
    pub fn memory(&self) -> u64 {
        let shore = self.shore.as_ref().map_or(0, |shore| shore.memory());
        let basin_bindings: u64 = self.basin_bindings.iter().map(BasinBindings::memory).sum();
        let buffers = self.tiles.size() + self.indices.size() + basin_bindings;
        self.textures.memory() + self.disturbances.memory() + shore + buffers
    }
}
