//! Procedural models and terrain.

pub mod model;
pub mod terrain;
