//! The water renderer on wgpu.

use wave_core::look::{GreyImage, Look, NormalMap, Reflections, Tier};

use crate::executor::{Backend, HostTextures};
use crate::prepare::prepare_methods;
use crate::{Error, FrameInputs, Host, ImageSlot, LayerSlot, Target, Timer, View, adapter, loss};

/// Draws a sea into one view of a host's frame. It borrows the host's device, encoder, colour and
/// depth, and never submits.
///
/// Each frame, draw the opaque scene and end that pass; [`prepare`](Self::prepare); then
/// [`draw`](Self::draw) in a pass that loads the scene's colour and depth. A renderer prepares once
/// for each submission, so give every further view a [`fork`](Self::fork).
pub struct WaterRenderer {
    planner: wave_render::WaterRenderer,
    backend: Backend,
}

impl WaterRenderer {
    /// The name and text of each WGSL source, for [`WaterRenderer::with_shaders`].
    pub const SHADERS: &[(&str, &str)] = wave_render::WaterRenderer::SHADERS;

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
        let backend = Backend::new(device)?;
        adapter::check_target(device, target)?;
        adapter::check_limits(device)?;
        let plan = backend.executor().plan.clone();
        let planner = wave_render::WaterRenderer::with_shaders(&plan, target, tier, replacement)?;
        backend.executor().create();
        Ok(Self { planner, backend })
    }

    /// A renderer for another view, with this one's target, tier, shaders, images and site.
    pub fn fork(&self) -> Self {
        let mut executor = self.backend.executor();
        let planner = self.planner.fork();
        executor.create();
        Self { planner, backend: self.backend.fork() }
    }

    /// Sets or clears one of the user's images.
    pub fn set_image(&mut self, queue: &wgpu::Queue, slot: ImageSlot, image: Option<&GreyImage>) {
        let mut executor = self.backend.executor();
        self.planner.set_image(slot, image);
        executor.flush(queue);
    }

    /// Sets or clears a layer's normal map. It gives the layer's slopes, in place of any height map.
    ///
    /// **Experimental.**
    pub fn set_normal_map(
        &mut self,
        queue: &wgpu::Queue,
        slot: LayerSlot,
        map: Option<&NormalMap>,
    ) {
        let mut executor = self.backend.executor();
        self.planner.set_normal_map(slot, map);
        executor.flush(queue);
    }

    prepare_methods! {
        /// Records the passes that the water needs first: ripples, foam, the sky, and a copy of the
        /// host's scene. A refused frame records nothing, and [`WaterRenderer::draw`] then draws nothing.
        ///
        /// A pipeline is made when a style, a kind of reflection or a debug view is first used, and a
        /// texture when the host's size or the site changes. A steady frame makes neither.
    }

    /// As [`Self::prepare_timed`], with the frame's inputs in one struct.
    ///
    /// **Experimental.** It may change with [`FrameInputs`].
    pub fn prepare_frame(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        timer: Option<&mut Timer>,
        inputs: &FrameInputs,
    ) -> Result<(), Error> {
        let planner = &mut self.planner;
        self.backend.prepare(queue, (encoder, timer), inputs, |commands, inputs| {
            check_mirror(inputs.look, inputs.host)?;
            planner.prepare_frame(commands, inputs).map(|()| planner.draws())
        })
    }

    /// Checks a frame's inputs as [`WaterRenderer::prepare`] will, without recording anything.
    pub fn check(&self, view: &View, look: &Look, host: &Host) -> Result<(), Error> {
        let executor = &mut *self.backend.executor();
        loss::check(&executor.device)?;
        self.planner.check(view, look, &HostTextures::default().import(executor, host))?;
        check_mirror(look, host)
    }

    /// Draws the prepared water into a pass with the [`Target`]'s attachments. It changes the pass's
    /// pipeline, bind groups 0 to 2, vertex buffer 0 and index buffer, and its viewport if the host
    /// gave one.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.backend.draws.record(pass);
    }

    /// Bytes of GPU memory in this renderer's textures and buffers.
    pub fn memory(&self) -> u64 {
        self.planner.memory()
    }
}

fn check_mirror<T, Sky>(look: &Look, host: &wave_render::Host<T, Sky>) -> Result<(), Error> {
    if look.reflections == Reflections::Planar && host.mirror.is_none() {
        return Err(Error::new("mirror", "must be given for planar reflections"));
    }
    Ok(())
}
