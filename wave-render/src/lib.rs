//! The water renderer. It calls no graphics API: it [plans](plan) each frame as plain data, and a
//! back end executes that. `wave-gpu` is the back end for wgpu, and `libtrochoid` hands the plan to C.
//!
//! **Experimental.** What `wave-gpu` re-exports from here is stable under that name.

mod arena;
mod effects;
#[doc(hidden)]
pub mod error;
mod frame_inputs;
#[doc(hidden)]
pub mod gpu;
mod host;
#[doc(hidden)]
pub mod kernel;
pub mod plan;
#[doc(hidden)]
pub mod shaders;
#[cfg(feature = "translate")]
pub mod translate;
#[doc(hidden)]
pub mod view;
mod water;

pub use effects::{Materials, Whitewater};
pub use error::{Error, ErrorKind};
pub use frame_inputs::FrameInputs;
#[doc(hidden)]
pub use host::Lights;
pub use host::{CloudMap, Host, ShadowCascade, ShadowMap, SkyImage, Target};
pub use shaders::EFFECT_SHADERS;
pub use view::View;
pub use water::{
    DebugView, ImageSlot, LayerSlot, Object, ObjectShape, WaterRenderer, is_in_water, mirror_level,
};
pub use wgpu_types as types;
