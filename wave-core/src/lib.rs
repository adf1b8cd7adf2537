//! One definition of a water surface that gives the same bits on every CPU and GPU.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod desc;
mod error;
pub mod limits;
#[cfg(feature = "alloc")]
pub mod model;
mod wave;

#[cfg(feature = "alloc")]
pub use desc::{SeaDesc, Spectrum, SpectrumKind};
pub use error::Error;
pub use glam;
pub use wave::Wave;

/// Acceleration of gravity, in m/s².
pub const GRAVITY: f64 = 9.80665;

/// Density of sea water, in kg/m³.
pub const WATER_DENSITY: f64 = 1025.0;
