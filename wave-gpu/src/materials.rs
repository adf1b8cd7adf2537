//! The functions for a host's own materials, on wgpu.

use wave_core::axes::Axes;
use wave_core::look::{GreyImage, Tier};

use crate::executor::{Backend, Executor};
use crate::prepare::prepare_methods;
use crate::{Error, FrameInputs, Timer};

/// Caustics, a wet band and underwater fog, as WGSL functions for your own materials.
///
/// Put [`wgsl`](Self::wgsl) in your shader and [`layout`](Self::layout) in its pipeline. Each frame,
/// [`prepare`](Self::prepare) before your opaque pass, and then bind
/// [`bind_group`](Self::bind_group). It serves one eye in each submission, and never submits.
pub struct Materials {
    planner: wave_render::Materials,
    backend: Backend,
    group: wgpu::BindGroup,
}

impl Materials {
    /// Makes the textures for a tier. Every tier runs within WebGL2's limits. Until the first
    /// [`prepare`](Self::prepare), everything is dry.
    pub fn new(device: &wgpu::Device, tier: Tier) -> Result<Self, Error> {
        Self::with_shaders(device, tier, &|_| None)
    }

    /// As [`Materials::new`], but asks `replacement` for each of
    /// [`EFFECT_SHADERS`](crate::EFFECT_SHADERS) first.
    pub fn with_shaders(
        device: &wgpu::Device,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let backend = Backend::new(device)?;
        let planner =
            wave_render::Materials::with_shaders(&backend.executor().plan, tier, replacement);
        backend.executor().create();
        Ok(Self { group: current_group(&planner, &backend), planner, backend })
    }

    /// The WGSL of the functions, reading bind group number `group`. All names begin with
    /// `trochoid_` or `Trochoid`.
    pub fn wgsl(group: u32) -> String {
        Self::wgsl_with_shaders(group, &|_| None)
    }

    /// As [`Materials::wgsl`], but asks `replacement` for its text first.
    pub fn wgsl_with_shaders(group: u32, replacement: &dyn Fn(&str) -> Option<String>) -> String {
        wave_render::Materials::wgsl(group, Axes::NATIVE, replacement)
    }

    /// The layout of the functions' bind group. It is the same on every tier, and visible to
    /// fragment shaders.
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        Executor::group_layout(
            device,
            &Vec::from_iter(wave_render::Materials::group_layout().entries()),
        )
    }

    /// The group as last prepared. It changes from frame to frame, so ask for it each time.
    pub fn bind_group(&self) -> &wgpu::BindGroup {
        &self.group
    }

    /// Sets or clears a tiling image that stands in for the generated caustics. Its mean is taken as
    /// plain sunlight.
    pub fn set_caustics_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.planner.set_caustics_image(image);
        self.backend.executor().flush(queue);
        self.group = current_group(&self.planner, &self.backend);
    }

    prepare_methods! {
        /// Records the passes that draw the caustics and update the wetness map.
        /// Of `host` it uses only the light. A refused frame records nothing.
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
        self.backend.prepare(queue, (encoder, timer), inputs, |commands, inputs| {
            self.planner.prepare_frame(commands, inputs).map(|()| &[][..])
        })?;
        self.group = current_group(&self.planner, &self.backend);
        Ok(())
    }

    /// Makes everything dry again, for a frame with no water.
    pub fn drain(&mut self, queue: &wgpu::Queue) {
        self.planner.drain();
        self.backend.executor().flush(queue);
    }
}

fn current_group(planner: &wave_render::Materials, backend: &Backend) -> wgpu::BindGroup {
    backend.executor().group(planner.group().id()).0.clone()
}
