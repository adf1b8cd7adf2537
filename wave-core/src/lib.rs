//! One definition of a water surface that gives the same bits on every CPU and GPU.
//!
//! A [`SeaDesc`] is plain data. [`Sea::new`] checks it, [`Sea::at`] gives the [`Surface`] at a time,
//! and that answers queries. Units are metres, seconds and kilograms; axes are right-handed, Y up.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod axes;
#[cfg(feature = "alloc")]
pub mod cases;
#[cfg(feature = "alloc")]
pub mod disturbance;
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
mod query;
#[cfg(feature = "alloc")]
mod save;
mod sea;
pub mod settings;
pub mod shader;
#[cfg(feature = "alloc")]
pub mod site;
#[cfg(feature = "alloc")]
mod spectrum;
#[cfg(feature = "proptest")]
pub mod strategy;
mod table;
#[cfg(feature = "alloc")]
mod tide;
mod waves;
#[cfg(feature = "alloc")]
mod weather;
#[cfg(feature = "alloc")]
mod wind;
#[cfg(feature = "alloc")]
pub mod world;

pub use error::{Error, ErrorKind};
pub use glam;
pub use kernel::simd::Simd;
pub use query::breaker::Breaker;
pub use query::point::check_points;
pub use query::ray::Hit;
pub use query::sample::{Sample, Water};
pub use query::surface::Surface;
#[cfg(feature = "alloc")]
pub use query::{precise::Precise, series::Series, snapshot::Snapshot};
pub use sea::Sea;
#[cfg(feature = "alloc")]
pub use sea::desc::{SeaDesc, Spectrum, SpectrumKind};
pub use sea::physics::Physics;
pub use sea::summary::Summary;
#[cfg(feature = "alloc")]
pub use sea::too_high::TooHigh;
#[cfg(feature = "alloc")]
pub use tide::Tide;
pub use waves::compass::Compass;
pub use waves::component::Component;
pub use waves::dispersion;
pub use waves::listed::Wave;
#[cfg(feature = "alloc")]
pub use weather::Change;
#[cfg(feature = "alloc")]
pub use wind::Wind;

/// Acceleration of gravity, in m/s².
pub const GRAVITY: f64 = 9.80665;

/// Density of sea water, in kg/m³.
pub const WATER_DENSITY: f64 = 1025.0;

/// Density of fresh water, in kg/m³.
pub const FRESH_WATER_DENSITY: f64 = 1000.0;

/// Density of air at sea level and 15 °C, in kg/m³.
pub const AIR_DENSITY: f64 = 1.225;
