//! The thin layer that every pass is written against. It adds to a [`Device`]'s plan.
//!
//! A pass declares its bindings with [`bind_group!`], and describes its shader as a [`Shader`].
//! A [`RenderContext`] turns them into pipelines, and a [`Recorder`] begins the passes that use them.

mod bindings;
mod buffers;
mod cached;
mod composer;
mod context;
mod mip_pyramid;
mod pipeline;
mod recorder;
mod texture_pass;
mod textures;

pub use crate::bind_group;
pub use crate::plan::{Command, Device, LoadOp, Texture, TextureDesc};
pub use bindings::*;
pub use buffers::*;
pub use cached::Cached;
pub use composer::{Shader, ShaderSources};
pub use context::RenderContext;
pub use mip_pyramid::{MipFilter, MipPyramid};
pub use pipeline::*;
pub use recorder::*;
pub use texture_pass::{TextureJob, TexturePass, TextureTarget};
pub use textures::*;
pub use wgpu_types::{
    AddressMode, BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState,
    BufferUsages, ColorTargetState, ColorWrites, CompareFunction, DepthBiasState,
    DepthStencilState, IndexFormat, PrimitiveTopology, ShaderStages, TextureDimension,
    TextureFormat, TextureSampleType, TextureUsages, TextureViewDimension, VertexFormat,
};
