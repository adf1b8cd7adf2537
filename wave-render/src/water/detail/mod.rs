//! Detail that only shades the surface: ripples, foam and their patterns.

pub mod foam;
pub mod images;
pub mod layers;
pub mod ripples;
mod tiling;
