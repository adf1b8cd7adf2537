//! Draws one host's scene through wgpu, and through each back end in the C++ program of `host/`,
//! whose path is in `TROCHOID_HOST`.

mod case;
mod picture;
mod program;
mod reference;
mod scenery;

pub use case::Case;
pub use picture::Drawn;
pub use program::draw_with_program;
pub use reference::draw_with_wgpu;
pub use scenery::Scenery;
