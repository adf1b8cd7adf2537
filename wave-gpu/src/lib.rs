//! Trochoid on wgpu.

mod error;
#[cfg(feature = "stage")]
pub mod stage;
mod view;

pub use error::Error;
pub use view::View;
