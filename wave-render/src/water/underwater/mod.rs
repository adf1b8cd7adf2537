//! The view under water.

mod medium;
mod near_plane;

pub use medium::Medium;
pub use near_plane::{HEIGHTS_FORMAT, HEIGHTS_SIZE, NearPlane, Submersion};
