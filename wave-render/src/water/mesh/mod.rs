//! The mesh: a clipmap of tiles, in rings whose cells double in size with distance.
//!
//! Tiles are snapped to the world in the kernel's integer grid. Towards its outer edge each ring
//! morphs its odd vertices onto its even ones, so that it meets the next ring in identical points.

pub mod vertex_pass;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, DVec4, Vec3Swizzles, Vec4, dvec2};

use wave_core::Surface;

use super::basin::{BasinState, Coverage};
use super::objects::dry_hulls::MAX_HULLS;
use super::quality::Quality;
use super::underwater::{NearPlane, Submersion};
use crate::View;
use crate::arena::{Bump, List};
use crate::gpu::{VertexFormat, VertexLayout, per_instance};
use crate::view::Frustum;

/// Grid units in a metre.
pub const GRID: f64 = 4096.0;
/// Cells along a tile's side.
pub const CELLS: u32 = 8;
pub const TILE_VERTICES: u32 = (CELLS + 1) * (CELLS + 1);
pub const TILE_INDICES: u32 = 6 * CELLS * CELLS;
/// The coarsest cells are 2²⁵ grid units, or 8 km. A skirt carries their rim to the horizon.
const ROOT: usize = 25;
/// A camera that would see more tiles than this gets coarser ones.
const MAX_TILES: usize = 12_000;
/// The bit of [`Tile::neighbours`] that is set if another basin may share the tile.
pub const BORDER: u32 = 1 << MAX_HULLS;

/// Two triangles for each cell of a tile.
pub fn indices() -> impl Iterator<Item = u16> {
    let row = CELLS as u16 + 1;
    let corners = (0..row - 1).flat_map(move |z| (0..row - 1).map(move |x| z * row + x));
    corners.flat_map(move |at| [at, at + row, at + row + 1, at, at + row + 1, at + 1])
}

/// `Tile` in `tile.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tile {
    /// From the eye's grid position.
    corner: [i32; 2],
    cell: i32,
    /// A bit for each dry hull that it may touch, and [`BORDER`].
    neighbours: u32,
    /// The distance at which vertices start to morph, and the share morphed for each metre more.
    morph: [f32; 2],
}

pub const TILE_LAYOUT: VertexLayout =
    per_instance(&[VertexFormat::Sint32x4, VertexFormat::Float32x2]);

/// The width that cells should have at a distance. `cell_at` in `tile.wgsl` reads the same numbers.
#[derive(Clone, Copy)]
struct CellSize {
    base: f64,
    near: f64,
    far: f64,
    /// Past this distance the water is seen so nearly edge on that it needs fewer cells.
    knee: f64,
}

impl CellSize {
    fn cell_at(&self, distance: f64) -> f64 {
        let far = distance * distance / (distance * distance + self.knee * self.knee);
        self.base + distance * (self.near + (self.far - self.near) * far)
    }

    fn distance_of(&self, cell: f64) -> f64 {
        // It lies between those at which the two rates of growth, each alone, would give the cell.
        let alone = |rate: f64| ((cell - self.base).max(0.0) / rate.max(1e-30)).min(1e9);
        let (mut low, mut high) = (alone(self.near.max(self.far)), alone(self.near.min(self.far)));
        for _ in 0..12 {
            let centre = 0.5 * (low + high);
            *(if self.cell_at(centre) < cell { &mut low } else { &mut high }) = centre;
        }
        low
    }
}

fn overlap([a_low, a_high]: [DVec2; 2], [b_low, b_high]: [DVec2; 2]) -> bool {
    a_low.cmplt(b_high).all() && b_low.cmplt(a_high).all()
}

/// The least corners of a square's quarters, from the nearest to the anchor to the farthest.
fn quarters(low: DVec2, side: f64) -> impl Iterator<Item = DVec2> {
    let nearest = (low + 0.5 * side).cmplt(DVec2::ZERO).bitmask();
    let corner = move |quarter: u32| dvec2(f64::from(quarter & 1), f64::from(quarter >> 1));
    (0..4).map(move |turn| low + 0.5 * side * corner(turn ^ nearest))
}

fn cell_of(level: usize) -> f64 {
    (1_u64 << level) as f64 / GRID
}

/// What a frame asks of every basin's mesh. Rectangles are in the world.
pub struct MeshInputs<'a> {
    pub view: &'a View,
    pub quality: &'a Quality,
    pub patch: Option<[f64; 4]>,
    pub near_plane: Option<NearPlane>,
    pub dry_hulls: &'a [[DVec2; 2]],
    pub wake_map: &'a [[DVec2; 2]],
}

/// One basin's tiles. Each comes before those behind it, so that the depth test skips shading hidden water.
pub struct Mesh<'a> {
    /// Tiles near a wake, a dry hull or another basin, which need a costlier pipeline; and the rest.
    pub with_objects: List<'a, Tile>,
    pub plain: List<'a, Tile>,
    /// Tiles over or under a near plane that the surface may cross, whether in view or not.
    pub at_near_plane: List<'a, Tile>,
    /// [`CellSize`], for the shader.
    pub cell_size: Vec4,
    /// The eye's height over the waves, which counts towards every distance.
    pub height: f32,
    /// The least x and z of the coarsest tiles, then the greatest, from the eye's grid position.
    pub rim: [i32; 4],
}

struct SelectedTile {
    low: DVec2,
    level: usize,
    /// Where in the world its water may have moved to.
    bounds: [DVec2; 2],
    is_border: bool,
}

/// Decides whether each tile is drawn, split or culled. Positions are relative to the anchor.
struct TileSelector<'a> {
    basin: &'a BasinState<'a>,
    /// The basin's surface without its rings, which are low and slow to ask about.
    surface: &'a Surface<'a>,
    anchor: DVec2,
    frustum: Frustum,
    /// In the world.
    near_plane: Option<[DVec2; 2]>,
    /// How far the water can be from its middle level, and from its rest along the other axes.
    margin: DVec3,
    level: f64,
    height: f64,
    patch: Option<[DVec2; 2]>,
    rim: [DVec2; 2],
    has_horizon: bool,
    finest: usize,
    /// For each level, the distances at which its vertices start and finish morphing.
    morphs: [[f64; 2]; ROOT + 1],
    selected: List<'a, SelectedTile>,
}

impl TileSelector<'_> {
    fn set_cell_size(&mut self, cell_size: CellSize, finest: usize) {
        self.finest = finest;
        let mut inner = 0.0;
        for level in finest..ROOT {
            // A ring must not morph where it can touch the ring inside it: within a tile's diagonal.
            let (cell, outer) = (cell_of(level), cell_size.distance_of(2.0 * cell_of(level)));
            let start = (inner + 1.5 * f64::from(CELLS) * cell).max(0.5 * (inner + outer));
            inner = outer.max(start + 4.0 * cell);
            self.morphs[level] = [start, inner];
        }
        self.morphs[ROOT] = [1e30, 2e30];
    }

    /// The world rectangle that a tile's displaced water stays in, or `None` if it is out of view.
    /// `is_inside` says that all of its parent is in view, and is set if all of it is.
    fn visible_bounds(&self, low: DVec2, high: DVec2, is_inside: &mut bool) -> Option<[DVec2; 2]> {
        if self.patch.is_some_and(|patch| !overlap(patch, [low, high])) {
            return None;
        }
        let (rest, half) = (0.5 * (low + high), 0.5 * (high - low));
        let (mut centre, mut margin) = (DVec3::new(rest.x, self.level, rest.y), self.margin);
        // In open water, a small tile stays close to its displaced centre.
        let spread = 2.0 * half.x * self.basin.sea.steepest + 0.01;
        if spread + self.basin.sea.raised < margin.y && self.basin.site.is_none() {
            centre +=
                self.surface.displacement(self.anchor + rest) - DVec3::Y * self.surface.tide();
            margin = DVec3::splat(spread).with_y(spread + self.basin.sea.raised);
        }
        let extent = DVec3::new(half.x, 0.0, half.y) + margin;
        let bounds = [centre - extent, centre + extent].map(|corner| self.anchor + corner.xz());
        // Tiles on the rim are stretched to the horizon, so they cannot be culled.
        let on_rim = low.cmple(self.rim[0] + 1.0).any() || high.cmpge(self.rim[1] - 1.0).any();
        *is_inside = *is_inside || self.frustum.holds(centre, extent);
        let is_seen = *is_inside
            || self.patch.is_none() && self.has_horizon && on_rim
            || self.frustum.sees(centre, extent)
            || self.near_plane.is_some_and(|near_plane| overlap(near_plane, bounds));
        is_seen.then_some(bounds)
    }

    fn visit(&mut self, low: DVec2, level: usize, mut is_inside: bool) {
        let side = f64::from(CELLS) * cell_of(level);
        let Some(bounds) = self.visible_bounds(low, low + side, &mut is_inside) else { return };
        let coverage = self.basin.coverage(bounds);
        if self.selected.len() > MAX_TILES || coverage == Coverage::None {
            return;
        }
        let distance = DVec2::ZERO.clamp(low, low + side).extend(self.height).length();
        if level > self.finest && distance < self.morphs[level - 1][1] {
            for quarter in quarters(low, side) {
                self.visit(quarter, level - 1, is_inside);
            }
        } else {
            self.selected.push(SelectedTile {
                low,
                level,
                bounds,
                is_border: coverage == Coverage::Part,
            });
        }
    }
}

/// The grid point nearest the eye, in metres. The shader's integer positions are relative to it.
pub fn anchor(view: &View) -> DVec2 {
    (view.eye.xz() * GRID).map(f64::round_ties_even) / GRID
}

impl<'a> Mesh<'a> {
    pub fn is_empty(&self) -> bool {
        self.with_objects.is_empty() && self.plain.is_empty()
    }

    pub fn new(inputs: &MeshInputs, basin: &BasinState, arena: &'a Bump) -> Self {
        let (&MeshInputs { view, quality, patch, .. }, sea, [lowest, highest]) =
            (inputs, &basin.sea, basin.levels);
        let (level, spread) = (lowest.midpoint(highest) - view.eye.y, 0.5 * (highest - lowest));
        let height = (level.abs() - spread - 0.5 * sea.height).max(0.0);

        // Half the height of the view: in metres if it is orthographic, and otherwise as a tangent.
        let half_view = 1.0 / f64::from(view.projection.y_axis.truncate().length());
        let mut cell_size = if view.is_orthographic() {
            CellSize { base: 2.0 * half_view / quality.cells[0], near: 0.0, far: 0.0, knee: 1.0 }
        } else {
            // A narrow field of view has fewer tiles in it, so it can afford finer cells.
            let zoom = (0.4 / half_view).clamp(1.0, 16.0).sqrt();
            let [near, far] = quality.cells.map(|cells| 1.0 / (cells * zoom));
            CellSize {
                base: 0.0,
                near,
                far,
                knee: 6.5 * zoom * zoom * (level.abs() + spread + sea.height).max(2.0),
            }
        };

        let (anchor, root) = (anchor(view), f64::from(CELLS) * cell_of(ROOT));
        let first = ((anchor / root).round() - 2.0) * root - anchor;
        let near_plane =
            inputs.near_plane.filter(|near_plane| near_plane.submersion == Submersion::Partial);
        let ringless = basin.surface.disturbed().filter(|_| basin.site.is_none());
        let ringless =
            ringless.and_then(|_| basin.surface.without_rings(basin.surface.time()).ok());
        let mut selector = TileSelector {
            basin,
            surface: ringless.as_ref().unwrap_or(&basin.surface),
            anchor,
            frustum: view.frustum(),
            near_plane: near_plane.map(|near_plane| {
                [near_plane.centre - near_plane.half, near_plane.centre + near_plane.half]
            }),
            margin: DVec3::new(sea.reach.x, sea.reach.y + spread, sea.reach.x) + 0.01,
            level,
            height,
            patch: patch.map(|[a, b, c, d]| [dvec2(a, b) - anchor, dvec2(c, d) - anchor]),
            rim: [first, first + 4.0 * root],
            has_horizon: !view.is_orthographic(),
            finest: 0,
            morphs: [[0.0; 2]; ROOT + 1],
            selected: List::new_in(arena),
        };
        let mut finest_cell = basin.finest_cell();
        loop {
            let finest = ((finest_cell.max(cell_size.base) * GRID).log2() as usize).min(ROOT);
            selector.set_cell_size(cell_size, finest);
            selector.selected.clear();
            for low in quarters(first, 4.0 * root).flat_map(|low| quarters(low, 2.0 * root)) {
                selector.visit(low, ROOT, false);
            }
            if selector.selected.len() <= MAX_TILES {
                break;
            }
            finest_cell *= 1.5;
            cell_size = CellSize {
                base: 1.5 * cell_size.base,
                near: 1.2 * cell_size.near,
                far: 1.2 * cell_size.far,
                ..cell_size
            };
        }

        let to_grid = |offset: DVec2| (offset * GRID).to_array().map(|units| units as i32);
        let [mut with_objects, mut plain, mut at_near_plane] =
            [0, selector.selected.len(), 0].map(|count| List::with_capacity_in(count, arena));
        for &SelectedTile { low, level, bounds, is_border } in &selector.selected {
            let dry_hulls = (0..)
                .zip(inputs.dry_hulls)
                .map(|(bit, &hull)| u32::from(overlap(hull, bounds)) << bit);
            let neighbours = dry_hulls.sum::<u32>() + BORDER * u32::from(is_border);
            // Finishing the morph 2% early keeps the shader's rounding from leaving a crack.
            let [start, end] = selector.morphs[level];
            let morph = [start as f32, (1.02 / (end - start)) as f32];
            let tile = Tile { corner: to_grid(low), cell: 1 << level, neighbours, morph };
            let has_objects =
                neighbours != 0 || inputs.wake_map.iter().any(|&mark| overlap(mark, bounds));
            if has_objects { &mut with_objects } else { &mut plain }.push(tile);
            at_near_plane.extend(
                selector
                    .near_plane
                    .is_some_and(|near_plane| overlap(near_plane, bounds))
                    .then_some(tile),
            );
        }
        Self {
            with_objects,
            plain,
            at_near_plane,
            cell_size: DVec4::new(cell_size.base, cell_size.near, cell_size.far, cell_size.knee)
                .as_vec4(),
            height: height as f32,
            rim: bytemuck::cast(selector.rim.map(to_grid)),
        }
    }
}
