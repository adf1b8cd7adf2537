//! One definition of a water surface that gives the same bits on every CPU and GPU.
//!
//! A [`SeaDesc`] is plain data. [`Sea::new`] checks it, [`Sea::at`] gives the [`Surface`] at a time,
//! and that answers queries. Units are metres, seconds and kilograms; axes are right-handed, Y up.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod axes;
mod blend;
mod component;
#[cfg(feature = "alloc")]
mod desc;
pub mod dispersion;
mod error;
#[cfg(feature = "alloc")]
pub mod float;
mod kernel;
pub mod limits;
#[cfg(feature = "alloc")]
pub mod look;
#[cfg(feature = "alloc")]
pub mod mesh;
#[cfg(feature = "alloc")]
pub mod model;
mod point;
#[cfg(feature = "alloc")]
mod precise;
#[cfg(feature = "alloc")]
mod random;
mod ray;
mod sample;
#[cfg(feature = "alloc")]
mod save;
mod sea;
#[cfg(feature = "alloc")]
mod series;
mod set;
pub mod shader;
#[cfg(feature = "alloc")]
pub mod site;
#[cfg(feature = "alloc")]
mod spectrum;
#[cfg(feature = "proptest")]
pub mod strategy;
mod summary;
mod surface;
mod table;
mod units;
mod wave;
#[cfg(feature = "alloc")]
mod weather;
mod written;

pub use component::Component;
#[cfg(feature = "alloc")]
pub use desc::{SeaDesc, Spectrum, SpectrumKind};
pub use error::Error;
pub use glam;
pub use kernel::simd::Simd;
pub use point::check_points;
#[cfg(feature = "alloc")]
pub use precise::Precise;
pub use ray::Hit;
pub use sample::{Sample, Water};
pub use sea::Sea;
#[cfg(feature = "alloc")]
pub use series::Series;
pub use summary::Summary;
pub use surface::Surface;
pub use wave::Wave;
#[cfg(feature = "alloc")]
pub use weather::Change;

/// Acceleration of gravity, in m/s².
pub const GRAVITY: f64 = 9.80665;

/// Density of sea water, in kg/m³.
pub const WATER_DENSITY: f64 = 1025.0;
