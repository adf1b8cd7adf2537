//! Files to core types: scenes, presets, buoy records, meshes and maps.
//!
//! ```
//! let text = "format = 2\n[[sea.wave]]\nwavelength = 50\namplitude = 1";
//! let scene = wave_io::Scene::parse(text, ".")?;
//! assert_eq!(scene.sea.waves[0].wavelength, 50.0);
//! # Ok::<(), wave_io::Error>(())
//! ```

pub mod body;
pub mod buoy;
mod columns;
mod error;
mod file_system;
mod generate;
mod input;
pub mod limits;
pub mod map;
pub mod mesh;
mod output;
pub mod picture;
pub mod points;
mod raster;
mod scene;
mod scenery;
pub mod site;
pub mod spectrum;

pub use error::{Error, ErrorKind};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use file_system::MemoryFiles;
pub use generate::{model, terrain};
pub use output::write_atomic;
pub use scene::{Camera, Lamp, Scene, Value};
pub use scenery::{Prop, PropSource, Scatter};
pub use wave_core;
