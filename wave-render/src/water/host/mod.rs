//! The passes that copy from the host's frame.

pub mod bearings;
mod environment;
mod scene_copy;

pub use {environment::EnvironmentMap, scene_copy::SceneCopy};
