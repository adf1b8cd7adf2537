//! A frame as plain data.
//!
//! The renderers are made on a [`Device`], which only keeps lists. For each frame a back end
//!
//! 1. makes the resources of [`Device::take_creations`];
//! 2. uploads [`Device::take_writes`];
//! 3. runs the [`Command`]s that the renderers have recorded;
//! 4. destroys the resources of [`Device::take_released`], once the GPU has finished with them.
//!
//! Conventions are WebGPU's: new textures hold zeros, clip space has +Y at a texture's first row and
//! depth from 0 to 1, and each pass sees the results of all before it.

mod commands;
mod device;
mod resources;

pub use commands::*;
pub use device::*;
pub use resources::*;

/// Names a resource. It is never 0, which stands for none. The numbers are small, and one is used
/// again after it has been released.
pub type Id = u32;
