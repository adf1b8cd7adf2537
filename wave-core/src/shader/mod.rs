//! The kernel as shader text, and the table that the text reads.
//!
//! The [`Library`] binds nothing. Its host defines one function, `trochoid_row(block, row)`, that
//! returns a row of the [`Table`], and uploads a new table each frame. Weather therefore needs no
//! recompile, and the rows may live in uniform blocks, a storage buffer or a texture.

#[cfg(feature = "alloc")]
mod backend;
#[cfg(feature = "alloc")]
mod bands;
#[cfg(feature = "alloc")]
mod calls;
#[cfg(feature = "alloc")]
mod dialect;
#[cfg(feature = "alloc")]
mod disturbances;
#[cfg(feature = "alloc")]
mod evaluate;
#[cfg(feature = "alloc")]
mod expression;
#[cfg(feature = "alloc")]
mod helpers;
#[cfg(feature = "alloc")]
mod library;
#[cfg(feature = "alloc")]
mod printer;
#[cfg(feature = "alloc")]
mod sums;
mod table;

pub use table::{ROWS, Table};
#[cfg(feature = "alloc")]
pub use {
    dialect::Dialect, evaluate::Function, evaluate::evaluate, library::Library, library::Part,
};

use crate::kernel::cpu::Query;
use crate::kernel::units::{from_fine, to_grid};
use crate::query::sample::{HeightQuery, SampleQuery};
use crate::{Sample, Surface};
use glam::{DVec2, DVec3};

/// A shader's `TrochoidSiteSample` as integers, in the order of its fields; or its
/// `TrochoidSample`, and then zeros. Neither will gain a field.
pub type Words = [i32; crate::query::sample::WORDS];

/// A point (x, z) in metres as the shader takes it: wrapping integers in units of 2⁻¹² m.
pub fn position(point: DVec2) -> [i32; 2] {
    point.to_array().map(to_grid)
}

/// A point's `place`, as the site's functions take it: its offset from the origin of the maps in
/// units of 2⁻¹² m, clamped to ±2³⁰. With no site it is 0.
pub fn place(surface: &Surface<'_>, point: DVec2) -> [i32; 2] {
    surface.maps.map_or([0; 2], |maps| maps.map_position(point))
}

/// A site's maps: `trochoid_texel(index)` is `texels(site)[index]`. The layout belongs to the shader
/// text of the same release, so upload them whole, once.
#[cfg(feature = "alloc")]
pub fn texels(site: &crate::site::Site) -> &[[i32; 4]] {
    &site.texels
}

/// A surface's disturbances: `trochoid_disturbance_texel(index)` is `disturbance_texels(surface)[index]`.
/// Upload them whole in each frame. There are at most [`DISTURBANCE_TEXELS`], and two if the surface
/// has no disturbances.
///
/// **Experimental.**
#[cfg(feature = "alloc")]
pub fn disturbance_texels<'a>(surface: &'a Surface<'_>) -> &'a [[i32; 4]] {
    surface.field.as_ref().map_or(&crate::disturbance::NO_TEXELS, |field| &field.texels)
}

/// The most that [`disturbance_texels`] returns.
///
/// **Experimental.**
#[cfg(feature = "alloc")]
pub const DISTURBANCE_TEXELS: usize = crate::disturbance::MOST_TEXELS;

/// The filter of [`Surface::without_waves_below`], as the `_filtered` functions take it. With no
/// filter it is 0, which leaves every wave in.
pub fn cutoff(surface: &Surface<'_>) -> i32 {
    surface.cutoff.unwrap_or(0)
}

/// What `trochoid_displacement` returned, as [`Surface::displacement`] would give it.
pub fn read_displacement(words: [i32; 3]) -> DVec3 {
    DVec3::from(words.map(from_fine))
}

/// What `trochoid_site_height` returned, or `trochoid_height` and then 0, as [`Surface::height`]
/// would give it.
pub fn read_height(surface: &Surface<'_>, words: [i32; 2]) -> f64 {
    HeightQuery.decode(surface.source().datum(), DVec2::ZERO, words)
}

/// What `trochoid_sample` returned for a world point, as [`Surface::sample`] would give it.
pub fn read_sample(surface: &Surface<'_>, point: DVec2, words: Words) -> Sample {
    SampleQuery::<true>.decode(surface.source().datum(), point, words)
}

/// What `trochoid_sample_rest` returned, as [`Surface::sample_rest`] would give it.
pub fn read_sample_rest(surface: &Surface<'_>, rest: DVec2, words: Words) -> Sample {
    SampleQuery::<false>.decode(surface.source().datum(), rest, words)
}
