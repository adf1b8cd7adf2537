//! Models to draw: plain shapes, and generated things that float or stand still.
//!
//! ```
//! let boat = wave_io::model::boat();
//! assert!(boat.propeller.is_some() && !boat.model.parts.is_empty());
//! ```

mod boat;
mod building;
mod buoy;
mod cargo;
mod dinghy;
mod finish;
mod floater;
mod mountain;
pub(crate) mod noise;
mod plant;
mod pool;
mod rock;
mod scenery;
mod shapes;
mod toys;
mod workbench;

pub use boat::boat;
pub use buoy::buoy;
pub use cargo::wooden_crate;
pub use dinghy::dinghy;
pub use floater::Floater;
pub use scenery::Scenery;
pub use shapes::{capsule, cuboid, sphere};
pub use toys::{ball, duck, ring};
