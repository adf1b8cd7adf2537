//! The bed and the basins on the grid, before their shores are worked out. Heights are in metres
//! above the sea's level.

use super::plane::{UNREACHED, bounds, length};
use crate::site::{Edge, Grid, Lake, SiteDesc};
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec2;

/// Nodes know their distance from their basin's border up to this many cells.
pub const BORDER: f64 = 3.0;

/// The depth of a deep lake that has no bed, in metres.
const DEEP_LAKE: f64 = 100.0;

/// The ground as described, before rivers carve it.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub desc: &'a SiteDesc,
    pub sea_level: f64,
    /// The height that the ground sinks to beyond the bed's map.
    pub floor: f64,
}

impl Terrain<'_> {
    pub fn height(&self, point: DVec2) -> f64 {
        let Some(bed) = &self.desc.bed else { return self.floor };
        let (rim, [low, high]) = (bed.height(point) - self.sea_level, bed.lattice.bounds());
        let beyond = (point - point.clamp(low, high)).abs().element_sum();
        match self.desc.edge {
            Edge::Sink => (rim - beyond / 4.0).max(self.floor.min(rim)),
            Edge::Extend => rim,
        }
    }

    /// The topmost lake whose outline holds a point.
    pub fn lake(&self, point: DVec2) -> Option<&Lake> {
        let holds =
            |lake: &&Lake| crossings(lake, point.y).filter(|&x| x < point.x).count() % 2 == 1;
        self.desc.lakes.iter().rev().find(holds)
    }
}

fn edges(lake: &Lake) -> impl Iterator<Item = (DVec2, DVec2)> {
    lake.outline.iter().copied().zip(lake.outline.iter().copied().cycle().skip(1))
}

/// Where a lake's outline crosses the line of this z.
fn crossings(lake: &Lake, z: f64) -> impl Iterator<Item = f64> {
    let crossing = edges(lake).filter(move |(from, to)| (from.y <= z) != (to.y <= z));
    crossing.map(move |(from, to)| from.x + (to.x - from.x) * (z - from.y) / (to.y - from.y))
}

/// What a node has if the site has lakes or rivers.
#[derive(Clone, Copy)]
pub struct Inland {
    pub basin: u8,
    /// Cells to the basin's border.
    pub border: f32,
    /// Still water's height.
    pub level: f32,
    pub current: [f32; 2],
    /// Metres along and across a river.
    pub stream: [f32; 2],
}

pub struct Survey {
    pub grid: Grid,
    pub bed: Vec<f32>,
    /// Empty if all is sea.
    pub inland: Vec<Inland>,
}

impl Survey {
    pub fn new(terrain: &Terrain<'_>, grid: Grid) -> Self {
        let mut bed = Vec::with_capacity(grid.nodes());
        grid.all().for_each(|(_, point)| bed.push(terrain.height(point) as f32));
        let sea =
            Inland { basin: 0, border: UNREACHED, level: 0.0, current: [0.0; 2], stream: [0.0; 2] };
        let is_all_sea = terrain.desc.lakes.is_empty() && terrain.desc.rivers.is_empty();
        Self { grid, bed, inland: vec![sea; if is_all_sea { 0 } else { grid.nodes() }] }
    }

    #[inline]
    pub fn basin(&self, node: usize) -> u8 {
        self.inland.get(node).map_or(0, |inland| inland.basin)
    }

    /// Of still water; negative on land.
    #[inline]
    pub fn depth(&self, node: usize) -> f32 {
        self.inland.get(node).map_or(0.0, |inland| inland.level) - self.bed[node]
    }

    pub fn add_lake(&mut self, terrain: &Terrain<'_>, lake: &Lake, basin: u8) {
        let (grid, level) = (self.grid, lake.level - terrain.sea_level);
        // With no bed it has a flat bottom, which reaches a little past the outline.
        let bottom = (level - lake.depth.unwrap_or(DEEP_LAKE)) as f32;
        let bottom = terrain.desc.bed.is_none().then_some(bottom);

        let ([low, high], mut xs) = (bounds(lake.outline.iter().copied(), 0.0), Vec::new());
        for row in grid.span(1, low.y, high.y) {
            xs.clear();
            xs.extend(crossings(lake, grid.node(0, row).y));
            xs.sort_unstable_by(f64::total_cmp);
            let columns = xs.chunks_exact(2).flat_map(|ends| grid.span(0, ends[0], ends[1]));
            for node in columns.map(|column| row * grid.size[0] + column) {
                let old = self.inland[node];
                self.inland[node] = Inland { basin, border: UNREACHED, level: level as f32, ..old };
                self.bed[node] = bottom.unwrap_or(self.bed[node]);
            }
        }

        let near = BORDER * grid.cell;
        for (from, to) in edges(lake) {
            let (along, parts) = (to - from, (length(to - from) / (2.0 * near)) as usize + 1);
            for part in 0..parts {
                let ends = [part, part + 1].map(|end| from + along * (end as f64 / parts as f64));
                for (node, point) in grid.within(bounds(ends, near)) {
                    let share = (point - from).dot(along) / along.length_squared().max(1e-30);
                    let cells = length(point - from - along * share.clamp(0.0, 1.0)) / grid.cell;
                    let inland = &mut self.inland[node];
                    inland.border = inland.border.min(cells as f32);
                    if cells < 1.5 && inland.basin == 0 {
                        self.bed[node] = bottom.unwrap_or(self.bed[node]);
                    }
                }
            }
        }
    }
}
