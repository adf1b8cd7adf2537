//! The thin layer over wgpu that every pass is written against.
//!
//! A pass declares its bindings with [`bind_group!`], and describes its shader as a [`Shader`].
//! Both are plain data. A [`RenderContext`] turns them into pipelines, and a [`Recorder`] begins
//! the passes that use them.

pub mod adapter;
mod bindings;
mod buffers;
mod cached;
mod composer;
mod context;
pub mod host_depth;
#[cfg(all(test, feature = "stage"))]
mod import_tests;
pub mod loss;
mod mip_pyramid;
mod pipeline;
mod recorder;
mod texture_pass;
mod textures;
pub mod timer;

pub use bindings::*;
pub use buffers::*;
pub use cached::Cached;
pub use composer::{Shader, ShaderSources};
pub use context::{RenderContext, can_compute};
pub use mip_pyramid::{MipFilter, MipPyramid};
pub use pipeline::*;
pub use recorder::{Recorder, cleared, loaded};
pub use texture_pass::{TextureJob, TexturePass, TextureTarget};
pub use textures::*;
