//! Trochoid on wgpu: a [`WaterRenderer`] that draws into your frame, a [`Sampler`] that answers
//! queries with the CPU's bits, and an optional stage that hosts the renderer.

mod effects;
mod error;
mod frame_inputs;
mod gpu;
mod kernel;
mod sampler;
mod shaders;
#[cfg(feature = "stage")]
pub mod stage;
mod view;
mod water;

pub use effects::{Materials, Whitewater};
pub use error::{Error, ErrorKind};
pub use frame_inputs::FrameInputs;
pub use gpu::{adapter::check_adapter, loss::unless_lost, timer::Timer};
pub use kernel::{SiteMaps, WaveTable};
pub use sampler::{Pending, Query, Sampler, SamplerStage};
pub use shaders::EFFECT_SHADERS;
pub use view::View;
pub use water::{
    DebugView, Host, ImageSlot, Object, ObjectShape, ShadowMap, SkyImage, Target, WaterRenderer,
    mirror_level,
};
pub use {wave_core, wgpu};
