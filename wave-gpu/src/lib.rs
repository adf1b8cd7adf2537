//! Trochoid on wgpu.

mod error;
mod gpu;
mod sampler;
#[cfg(feature = "stage")]
pub mod stage;
mod table;
mod view;

pub use error::Error;
pub use sampler::{Pending, Query, Sampler, SamplerStage};
pub use table::WaveTable;
pub use view::View;
