//! Trochoid on wgpu: a [`WaterRenderer`] that draws into your frame, a [`Sampler`] that answers
//! queries with the CPU's bits, and an optional stage that hosts the renderer.

mod adapter;
mod effects;
mod error;
mod gpu;
mod loss;
mod maps;
mod pyramid;
mod recorder;
mod sampler;
#[cfg(feature = "stage")]
pub mod stage;
mod table;
mod timer;
mod view;
mod water;
mod workshop;

pub use adapter::check_adapter;
pub use effects::{EFFECT_SHADERS, Materials, Whitewater};
pub use error::{Error, ErrorKind};
pub use loss::unless_lost;
pub use maps::SiteMaps;
pub use sampler::{Pending, Query, Sampler, SamplerStage};
pub use table::WaveTable;
pub use timer::Timer;
pub use view::View;
pub use water::{
    DebugView, Host, ImageSlot, Object, ObjectShape, ShadowMap, SkyImage, Target, WaterRenderer,
    mirror_level,
};
pub use {wave_core, wgpu};
