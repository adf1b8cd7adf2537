//! Models to draw: plain shapes, and a generated boat, buoy, crate and rock.
//!
//! ```
//! let boat = wave_io::model::boat();
//! assert!(boat.propeller.is_some() && !boat.model.parts.is_empty());
//! ```

mod boat;
mod buoy;
mod cargo;
mod finish;
mod floater;
mod noise;
mod rock;
mod shapes;
mod workbench;

pub use boat::boat;
pub use buoy::buoy;
pub use cargo::wooden_crate;
pub use floater::Floater;
pub use rock::rock;
pub use shapes::{capsule, cuboid, sphere};
