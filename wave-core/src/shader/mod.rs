//! The kernel as shader text, and the table that the text reads.
//!
//! The library binds nothing. Its host appends one function, `trochoid_row(block, row)`, that
//! returns a row of the [`Table`], and uploads a new table each frame. Weather therefore needs no
//! recompile, and the rows may live in uniform blocks, a storage buffer or a texture.

#[cfg(feature = "alloc")]
mod library;
#[cfg(feature = "alloc")]
mod printer;
#[cfg(feature = "alloc")]
mod sums;
mod table;

#[cfg(feature = "alloc")]
pub use library::{Dialect, text, write};
pub use table::{ROWS, Table};

use crate::kernel::cpu::Query;
use crate::sample::{DisplacementQuery, HeightQuery, SampleQuery};
use crate::units::to_grid;
use crate::{Sample, Surface};
use glam::{DVec2, DVec3};

/// A shader's `TrochoidSample` as integers, in the order of its fields.
pub type Words = [i32; crate::kernel::query::SAMPLE_WORDS];

/// A point (x, z) in metres as the shader takes it: wrapping integers in units of 2⁻¹² m.
pub fn position(point: DVec2) -> [i32; 2] {
    point.to_array().map(to_grid)
}

/// The filter of [`Surface::without_waves_below`], as the `_filtered` functions take it. With no
/// filter it is 0, which leaves every wave in.
pub fn cutoff(surface: &Surface<'_>) -> i32 {
    surface.cutoff.unwrap_or(0)
}

/// What `trochoid_displacement` returned, as [`Surface::displacement`] would give it.
pub fn read_displacement(words: [i32; 3]) -> DVec3 {
    DisplacementQuery.decode(DVec2::ZERO, words)
}

/// What `trochoid_height` returned, as [`Surface::height`] would give it.
pub fn read_height(surface: &Surface<'_>, word: i32) -> f64 {
    HeightQuery { level: surface.level() }.decode(DVec2::ZERO, [word])
}

/// What `trochoid_sample` returned for a world point, as [`Surface::sample`] would give it.
pub fn read_sample(surface: &Surface<'_>, point: DVec2, words: Words) -> Sample {
    SampleQuery::<true> { level: surface.level() }.decode(point, words)
}

/// What `trochoid_sample_rest` returned, as [`Surface::sample_rest`] would give it.
pub fn read_sample_rest(surface: &Surface<'_>, rest: DVec2, words: Words) -> Sample {
    SampleQuery::<false> { level: surface.level() }.decode(rest, words)
}
