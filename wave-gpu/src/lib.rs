//! Trochoid on wgpu: a [`WaterRenderer`] that draws into your frame, a [`Sampler`] that answers
//! queries with the CPU's bits, and an optional stage that hosts the renderer.
//!
//! The passes and shaders are [`wave_render`]'s. This crate executes its plans.

mod adapter;
mod executor;
mod host;
mod kernel;
mod loss;
mod materials;
mod prepare;
mod sampler;
#[cfg(feature = "stage")]
pub mod stage;
mod timer;
mod water;
mod whitewater;

pub use host::{CloudMap, FrameInputs, Host, ShadowMap, SkyImage};
pub use kernel::{SiteMaps, WaveTable};
pub use sampler::{Pending, Query, Sampler, SamplerStage};
pub use wave_render::{
    DebugView, EFFECT_SHADERS, Error, ErrorKind, ImageSlot, LayerSlot, Object, ObjectShape,
    ShadowCascade, Target, View, is_in_water, mirror_level,
};
pub use {adapter::check_adapter, loss::unless_lost, timer::Timer};
pub use {materials::Materials, water::WaterRenderer, whitewater::Whitewater};
pub use {wave_core, wgpu};

use wave_render::{error, gpu};

/// A buffer that no plan knows of.
fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let label = Some("trochoid");
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}
