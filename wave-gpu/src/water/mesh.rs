//! Chooses the tiles of the mesh: rings of cells that double in size with distance.
//!
//! Tiles are snapped to the world in the kernel's integer grid. Towards its outer edge each ring
//! slides its odd vertices onto its even ones, so that it meets the next ring in identical points.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, DVec4, Vec3Swizzles, Vec4, dvec2};

use super::basin::{Body, Share};
use super::hulls::MOST_HULLS;
use super::lens::{Dip, Lens};
use super::quality::Quality;
use crate::View;
use crate::view::Frustum;

/// Grid units in a metre.
pub const GRID: f64 = 4096.0;
/// Cells along a tile's side.
pub const CELLS: u32 = 8;
pub const TILE_VERTICES: u32 = (CELLS + 1) * (CELLS + 1);
pub const TILE_INDICES: u32 = 6 * CELLS * CELLS;
/// The coarsest cells are 2²⁵ grid units, or 8 km. A skirt carries their rim to the horizon.
const ROOT: usize = 25;
/// An odd camera that sees more tiles than this gets coarser ones.
const MOST_TILES: usize = 12_000;
/// The bit of a tile that another basin may share.
pub const BORDER: u32 = 1 << MOST_HULLS;

/// Two triangles for each cell of a tile.
pub fn indices() -> impl Iterator<Item = u16> {
    let row = CELLS as u16 + 1;
    let corners = (0..row - 1).flat_map(move |z| (0..row - 1).map(move |x| z * row + x));
    corners.flat_map(move |at| [at, at + row, at + row + 1, at, at + row + 1, at + 1])
}

/// `Tile` in `mesh.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tile {
    /// From the eye's grid position.
    corner: [i32; 2],
    cell: i32,
    /// A bit for each dry hull that it may touch, and [`BORDER`].
    neighbours: u32,
    /// The distance at which vertices start to slide, and the share slid for each metre more.
    morph: [f32; 2],
}

pub const TILE_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Tile>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Sint32x4, 1 => Float32x2],
};

/// The width that cells should have at a distance. `cell_at` in `mesh.wgsl` is its twin.
#[derive(Clone, Copy)]
struct Density {
    base: f64,
    near: f64,
    far: f64,
    /// Past this distance the water is seen so nearly edge on that it needs fewer cells.
    knee: f64,
}

impl Density {
    fn cell_at(&self, distance: f64) -> f64 {
        let far = distance * distance / (distance * distance + self.knee * self.knee);
        self.base + distance * (self.near + (self.far - self.near) * far)
    }

    fn distance_of(&self, cell: f64) -> f64 {
        let (mut low, mut high) = (0.0, 1e9);
        for _ in 0..48 {
            let middle = 0.5 * (low + high);
            *(if self.cell_at(middle) < cell { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

fn overlap([a_low, a_high]: [DVec2; 2], [b_low, b_high]: [DVec2; 2]) -> bool {
    a_low.cmplt(b_high).all() && b_low.cmplt(a_high).all()
}

fn cell_of(level: usize) -> f64 {
    (1_u64 << level) as f64 / GRID
}

/// What a frame asks of every basin's mesh. Rectangles are in the world.
pub struct Scope<'a> {
    pub view: &'a View,
    pub quality: &'a Quality,
    pub patch: Option<[f64; 4]>,
    pub lens: Option<Lens>,
    pub hulls: &'a [[DVec2; 2]],
    pub marks: &'a [[DVec2; 2]],
}

/// Tiles come nearest first, so that the depth test spares hidden water its shading.
pub struct Mesh {
    /// Those by a mark, a dry hull or another basin, which take a dearer pipeline; and the rest.
    pub busy: Vec<Tile>,
    pub plain: Vec<Tile>,
    /// Those over or under a lens that the surface may cross, whether they are seen or not.
    pub over_lens: Vec<Tile>,
    /// [`Density`], for the shader.
    pub density: Vec4,
    /// The eye's height over the waves, which counts towards every distance.
    pub height: f32,
    /// The least x and z of the coarsest tiles, then the greatest, from the eye's grid position.
    pub rim: [i32; 4],
}

struct Choice {
    distance: f64,
    low: DVec2,
    level: usize,
    /// Where in the world its water may have moved to.
    swept: [DVec2; 2],
    is_border: bool,
}

/// What decides whether a tile is drawn, split or dropped. Places are measured from the eye.
struct Chooser<'a> {
    body: &'a Body<'a>,
    anchor: DVec2,
    frustum: Frustum,
    /// In the world.
    lens: Option<[DVec2; 2]>,
    /// How far the water can be from its middle level, and from its rest along the other axes.
    margin: DVec3,
    level: f64,
    height: f64,
    patch: Option<[DVec2; 2]>,
    rim: [DVec2; 2],
    has_horizon: bool,
    finest: usize,
    /// For each level, where its vertices start to slide and where they have all arrived.
    morphs: [[f64; 2]; ROOT + 1],
    chosen: Vec<Choice>,
}

impl Chooser<'_> {
    fn set_density(&mut self, density: Density, finest: usize) {
        self.finest = finest;
        let mut inner = 0.0;
        for level in finest..ROOT {
            // A ring must be at rest wherever it can touch the one inside it: a tile's diagonal out.
            let (cell, outer) = (cell_of(level), density.distance_of(2.0 * cell_of(level)));
            let start = (inner + 1.5 * f64::from(CELLS) * cell).max(0.5 * (inner + outer));
            inner = outer.max(start + 4.0 * cell);
            self.morphs[level] = [start, inner];
        }
        self.morphs[ROOT] = [1e30, 2e30];
    }

    /// Where in the world a tile's water may be, unless none of it is seen.
    fn sweep(&self, low: DVec2, high: DVec2) -> Option<[DVec2; 2]> {
        if self.patch.is_some_and(|patch| !overlap(patch, [low, high])) {
            return None;
        }
        let (middle, half) = (0.5 * (low + high), 0.5 * (high - low));
        let (mut centre, mut margin) = (DVec3::new(middle.x, self.level, middle.y), self.margin);
        // In open water, a small tile stays close to wherever its middle has gone.
        let stray = 2.0 * half.x * self.body.sea.steepest + 0.01;
        if stray < margin.y && self.body.site.is_none() {
            centre += self.body.surface.displacement(self.anchor + middle);
            margin = DVec3::splat(stray);
        }
        let extent = DVec3::new(half.x, 0.0, half.y) + margin;
        let swept = [centre - extent, centre + extent].map(|corner| self.anchor + corner.xz());
        // A skirt could be anywhere.
        let on_rim = low.cmple(self.rim[0] + 1.0).any() || high.cmpge(self.rim[1] - 1.0).any();
        let is_seen = self.patch.is_none() && self.has_horizon && on_rim
            || self.frustum.sees(centre, extent)
            || self.lens.is_some_and(|lens| overlap(lens, swept));
        is_seen.then_some(swept)
    }

    fn visit(&mut self, low: DVec2, level: usize) {
        let side = f64::from(CELLS) * cell_of(level);
        let Some(swept) = self.sweep(low, low + side) else { return };
        let share = self.body.share(swept);
        if self.chosen.len() > MOST_TILES || share == Share::None {
            return;
        }
        let distance = DVec2::ZERO.clamp(low, low + side).extend(self.height).length();
        if level > self.finest && distance < self.morphs[level - 1][1] {
            for quarter in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
                self.visit(low + quarter * (0.5 * side), level - 1);
            }
        } else {
            self.chosen.push(Choice {
                distance,
                low,
                level,
                swept,
                is_border: share == Share::Part,
            });
        }
    }
}

/// The grid point nearest the eye, in metres. The shader measures integer places from it.
pub fn anchor(view: &View) -> DVec2 {
    (view.eye.xz() * GRID).map(f64::round_ties_even) / GRID
}

impl Mesh {
    pub fn is_empty(&self) -> bool {
        self.busy.is_empty() && self.plain.is_empty()
    }

    pub fn new(scope: &Scope, body: &Body) -> Self {
        let (&Scope { view, quality, patch, .. }, sea, [lowest, highest]) =
            (scope, &body.sea, body.levels);
        let (level, spread) = (lowest.midpoint(highest) - view.eye.y, 0.5 * (highest - lowest));
        let height = (level.abs() - spread - 0.5 * sea.height).max(0.0);

        // Half the height of the view: in metres if it is orthographic, and otherwise as a tangent.
        let half_view = 1.0 / f64::from(view.projection.y_axis.truncate().length());
        let mut density = if view.is_orthographic() {
            Density { base: 2.0 * half_view / quality.cells[0], near: 0.0, far: 0.0, knee: 1.0 }
        } else {
            // A narrow lens sees a narrow wedge, which pays for finer cells.
            let zoom = (0.4 / half_view).clamp(1.0, 16.0).sqrt();
            let [near, far] = quality.cells.map(|cells| 1.0 / (cells * zoom));
            Density {
                base: 0.0,
                near,
                far,
                knee: 6.5 * zoom * zoom * (level.abs() + spread + sea.height).max(2.0),
            }
        };

        let (anchor, root) = (anchor(view), f64::from(CELLS) * cell_of(ROOT));
        let first = ((anchor / root).round() - 2.0) * root - anchor;
        let lens = scope.lens.filter(|lens| lens.dip == Dip::Across);
        let mut chooser = Chooser {
            body,
            anchor,
            frustum: view.frustum(),
            lens: lens.map(|lens| [lens.middle - lens.half, lens.middle + lens.half]),
            margin: DVec3::new(sea.reach.x, sea.reach.y + spread, sea.reach.x) + 0.01,
            level,
            height,
            patch: patch.map(|[a, b, c, d]| [dvec2(a, b) - anchor, dvec2(c, d) - anchor]),
            rim: [first, first + 4.0 * root],
            has_horizon: !view.is_orthographic(),
            finest: 0,
            morphs: [[0.0; 2]; ROOT + 1],
            chosen: Vec::new(),
        };
        let mut finest_cell = body.finest_cell();
        loop {
            let finest = ((finest_cell.max(density.base) * GRID).log2() as usize).min(ROOT);
            chooser.set_density(density, finest);
            chooser.chosen.clear();
            for index in 0..16 {
                chooser
                    .visit(first + dvec2(f64::from(index % 4), f64::from(index / 4)) * root, ROOT);
            }
            if chooser.chosen.len() <= MOST_TILES {
                break;
            }
            finest_cell *= 1.5;
            density = Density {
                base: 1.5 * density.base,
                near: 1.2 * density.near,
                far: 1.2 * density.far,
                ..density
            };
        }

        chooser.chosen.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let to_grid = |place: DVec2| (place * GRID).to_array().map(|units| units as i32);
        let (mut busy, mut plain, mut over_lens) = (Vec::new(), Vec::new(), Vec::new());
        for &Choice { low, level, swept, is_border, .. } in &chooser.chosen {
            let hulls =
                (0..).zip(scope.hulls).map(|(bit, &hull)| u32::from(overlap(hull, swept)) << bit);
            let neighbours = hulls.sum::<u32>() + BORDER * u32::from(is_border);
            // Arriving a little early leaves no doubt in the shader's rounding.
            let [start, end] = chooser.morphs[level];
            let morph = [start as f32, (1.02 / (end - start)) as f32];
            let tile = Tile { corner: to_grid(low), cell: 1 << level, neighbours, morph };
            let is_busy = neighbours != 0 || scope.marks.iter().any(|&mark| overlap(mark, swept));
            if is_busy { &mut busy } else { &mut plain }.push(tile);
            over_lens.extend(chooser.lens.is_some_and(|lens| overlap(lens, swept)).then_some(tile));
        }
        Self {
            busy,
            plain,
            over_lens,
            density: DVec4::new(density.base, density.near, density.far, density.knee).as_vec4(),
            height: height as f32,
            rim: bytemuck::cast(chooser.rim.map(to_grid)),
        }
    }
}
