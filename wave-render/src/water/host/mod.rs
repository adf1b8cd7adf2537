//! The passes that copy from the host's frame.

mod environment;
mod scene_copy;

pub use {environment::EnvironmentMap, scene_copy::SceneCopy};
