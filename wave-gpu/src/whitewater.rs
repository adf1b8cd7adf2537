//! Spray and waterfalls on wgpu.

use wave_core::look::{GreyImage, Tier};

use crate::executor::Backend;
use crate::prepare::prepare_methods;
use crate::{Error, FrameInputs, Target, Timer, adapter};

/// Draws spray from breaking crests, bows and impacts, and waterfalls with their foam and mist; rain;
/// and under water, bubbles and specks.
///
/// Each frame, once the water is drawn and its pass has ended, [`prepare`](Self::prepare); then
/// [`draw`](Self::draw) in a pass that loads the colour and has **no depth attachment**, because
/// the host's depth is read. It serves one view in each submission, and never submits.
pub struct Whitewater {
    planner: wave_render::Whitewater,
    backend: Backend,
}

impl Whitewater {
    /// A renderer for passes with the colour format and the samples of `target`, which must be one
    /// that can be blended. Every tier runs within WebGL2's limits.
    pub fn new(device: &wgpu::Device, target: Target, tier: Tier) -> Result<Self, Error> {
        Self::with_shaders(device, target, tier, &|_| None)
    }

    /// As [`Whitewater::new`], but asks `replacement` for each of
    /// [`EFFECT_SHADERS`](crate::EFFECT_SHADERS) first.
    pub fn with_shaders(
        device: &wgpu::Device,
        target: Target,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let backend = Backend::new(device)?;
        adapter::check_target(device, target)?;
        let plan = backend.executor().plan.clone();
        let planner = wave_render::Whitewater::with_shaders(&plan, target, tier, replacement)?;
        backend.executor().create();
        Ok(Self { planner, backend })
    }

    /// Sets or clears a tiling height map that displaces waterfalls, except on the low tier.
    pub fn set_falls_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.planner.set_falls_image(image);
        self.backend.executor().flush(queue);
    }

    prepare_methods! {
        /// Finds the frame's spray and waterfalls, using the host's objects for bows and impacts.
        ///
        /// A refused frame records nothing, and [`Whitewater::draw`] then draws nothing. The first
        /// frame makes the pipelines, and records a pass that generates a texture.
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
            planner.prepare_frame(commands, inputs).map(|()| planner.draws())
        })
    }

    /// Whether there is nothing to draw, so that the pass can be left out.
    pub fn is_empty(&self) -> bool {
        self.backend.draws.is_empty()
    }

    /// Blends what was prepared over the pass's colour. It changes the pass's pipeline, bind groups
    /// 0 and 1, vertex buffer 0 and index buffer, and its viewport if the host gave one.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.backend.draws.record(pass);
    }
}
