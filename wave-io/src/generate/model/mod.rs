//! Generated scenery. Things that float come from [`Shape`](crate::body::Shape).
//!
//! ```
//! assert!(!wave_io::model::Scenery::Rock.model(3).parts.is_empty());
//! ```

mod boat;
mod building;
mod buoy;
mod cargo;
mod dinghy;
mod floater;
mod materials;
mod mesh_builder;
mod mountain;
pub(crate) mod noise;
mod plant;
mod pool;
mod rock;
mod scenery;
mod shapes;
mod speedboat;
#[cfg(test)]
mod tests;
mod toys;

pub(crate) use boat::boat;
pub(crate) use buoy::buoy;
pub(crate) use cargo::wooden_crate;
pub(crate) use dinghy::dinghy;
pub(crate) use floater::Floater;
pub(crate) use rock::unshaded_rock;
pub use scenery::Scenery;
pub use shapes::rope;
pub(crate) use shapes::{capsule, cuboid, sphere};
pub(crate) use speedboat::speedboat;
pub(crate) use toys::{ball, duck, ring};
