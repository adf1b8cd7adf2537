//! Chooses the terrain's tiles: a quadtree whose cells double with distance (Strugar, 2009).

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::heights::Heights;
use crate::stage::frustum::Frustum;

/// Cells along a side of a tile. As in `mesh.wgsl`.
pub const CELLS: u16 = 16;
/// The least that the terrain reaches from its map's corner, in metres.
const REACH: f32 = 20_000.0;
/// The finest cells, in the map's. Finer triangles lie closer to the bilinear bed that queries see.
const FINEST: f32 = 0.5;

/// Its least corner and the width of a cell, in the map's cells.
pub type Tile = Vec3;

pub struct Choice<'a> {
    pub heights: &'a Heights,
    /// The map's origin, from the eye.
    pub origin: Vec3,
    /// Counts towards every distance.
    pub eye_height: f32,
    /// A cell is split when it is nearer than this many of its widths. Under 40, a tile could meet
    /// one that has begun to slide.
    pub fineness: f32,
    pub frustum: Frustum,
}

impl Choice<'_> {
    /// Adds the tiles in view, roughly from near to far.
    pub fn choose(&self, tiles: &mut Vec<Tile>) {
        let cells = (REACH / self.heights.cell).max(2.0 * self.heights.last().max_element());
        let width = cells.log2().ceil().exp2();
        self.split(Vec2::splat(-width), width, tiles);
    }

    /// Visits the four squares of this width that begin at `corner`.
    fn split(&self, corner: Vec2, width: f32, tiles: &mut Vec<Tile>) {
        let (metres, eye) = (self.heights.cell, -self.origin.xz() / self.heights.cell);
        let nearest = eye.cmpgt(corner + width).bitmask();
        for quarter in (0..4).map(|turn| turn ^ nearest) {
            let corner = corner + width * Vec2::new((quarter & 1) as f32, (quarter >> 1) as f32);
            let (range, middle) =
                (self.heights.range(corner, width), (corner + 0.5 * width) * metres);
            let centre = self.origin + Vec3::new(middle.x, range.x.midpoint(range.y), middle.y);
            let radius =
                0.5 * Vec3::new(width * metres, range.y - range.x, width * metres).length();
            if !self.frustum.sees((centre, radius)) {
                continue;
            }
            let gap = (eye.clamp(corner, corner + width) - eye) * metres;
            let cell = width / f32::from(CELLS);
            if cell > FINEST && gap.extend(self.eye_height).length() < self.fineness * cell * metres
            {
                self.split(corner, 0.5 * width, tiles);
            } else {
                tiles.push(corner.extend(cell));
            }
        }
    }
}
