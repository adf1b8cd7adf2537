//! Keeps tiling patterns precise far from the origin.

use glam::DVec2;

/// The distance after which the sea repeats, in metres. Every pattern repeats with it.
pub const REPEAT: f64 = 1_048_576.0;

/// Tiles in a metre, for the tile nearest to `size` metres that repeats with the sea.
pub fn tiles_per_metre(size: f64) -> f64 {
    (REPEAT / size).round().max(1.0) / REPEAT
}

/// The fractional part of a position in tiles, taken in f64 so that it is precise 9,000 km out.
pub fn wrap_to_tile(tiles: DVec2) -> glam::Vec2 {
    (tiles - tiles.floor()).as_vec2()
}
