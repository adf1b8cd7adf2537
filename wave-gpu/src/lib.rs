//! Trochoid on wgpu.

mod error;
mod view;

pub use error::Error;
pub use view::View;
