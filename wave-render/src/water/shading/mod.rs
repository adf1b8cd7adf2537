//! Shades the surface: its pipelines, and the textures that they read.

mod debug_view;
pub mod pipelines;
pub mod textures;

pub use debug_view::DebugView;
