//! Selects the terrain's tiles: a CDLOD quadtree whose cells double with distance (Strugar, 2009).

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::heights::Heights;
use crate::stage::frustum::Frustum;

/// Cells along a side of a tile. As in `mesh.wgsl`.
pub const CELLS: u16 = 16;
/// The terrain's minimum extent from the map's corner, in metres.
const MIN_EXTENT: f32 = 20_000.0;
/// The smallest cell, in map cells. Finer triangles lie closer to the bilinear bed that queries
/// use.
const MIN_CELL: f32 = 0.5;
/// The least `lod_ratio`. Under it, a tile could meet a coarser one that has begun to morph.
pub const MIN_LOD_RATIO: f32 = 40.0;

/// XY: the minimum corner. Z: the width of a cell. All are in map cells. W: its `lod_ratio`.
pub type Tile = Vec4;

pub struct TileSelector<'a> {
    pub heights: &'a Heights,
    /// The map's origin, relative to the eye.
    pub origin: Vec3,
    /// The vertical part of every level-of-detail distance.
    pub eye_height: f32,
    /// A cell is split when it is nearer than this many of its widths.
    pub lod_ratio: f32,
    /// A cell no wider than this, in metres, is never split.
    pub finest: f32,
    pub frustum: Frustum,
    /// For a shadow map. Ground that faces the sun everywhere casts no shadow, and is left out.
    pub to_sun: Option<Vec3>,
}

impl TileSelector<'_> {
    /// Adds the tiles in view, roughly from near to far.
    pub fn select(&self, tiles: &mut Vec<Tile>) {
        let cells = (MIN_EXTENT / self.heights.cell).max(2.0 * self.heights.last().max_element());
        let width = cells.log2().ceil().exp2();
        self.split(Vec2::splat(-width), width, tiles);
    }

    /// Visits the four child nodes of this width whose minimum corner is `corner`.
    fn split(&self, corner: Vec2, width: f32, tiles: &mut Vec<Tile>) {
        let (metres, eye) = (self.heights.cell, -self.origin.xz() / self.heights.cell);
        let nearest = eye.cmpgt(corner + width).bitmask();
        for quarter in (0..4).map(|turn| turn ^ nearest) {
            let corner = corner + width * Vec2::new((quarter & 1) as f32, (quarter >> 1) as f32);
            let (range, middle) =
                (self.heights.range(corner, width), (corner + 0.5 * width) * metres);
            let centre = self.origin + Vec3::new(middle.x, range.x.midpoint(range.y), middle.y);
            let half = 0.5 * Vec3::new(width * metres, range.y - range.x, width * metres);
            let is_all_lit = |to_sun| !self.heights.may_face_away(corner, width, to_sun);
            if !self.frustum.sees_box(centre, half) || self.to_sun.is_some_and(is_all_lit) {
                continue;
            }
            let gap = (eye.clamp(corner, corner + width) - eye) * metres;
            let cell = width / f32::from(CELLS);
            if cell > MIN_CELL.max(self.finest / metres)
                && !self.heights.is_on_floor(corner, width)
                && gap.extend(self.eye_height).length() < self.lod_ratio * cell * metres
            {
                self.split(corner, 0.5 * width, tiles);
            } else {
                tiles.push(corner.extend(cell).extend(self.lod_ratio));
            }
        }
    }
}
