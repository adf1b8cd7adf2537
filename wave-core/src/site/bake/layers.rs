//! The bed and the basins on the grid, before their shores are worked out. Heights are in metres
//! above the sea's level.

use super::grid::UNREACHED;
use super::lake::Outlines;
use crate::Sea;
use crate::site::{Edge, Grid, SiteDesc};
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec2;

/// A node's distance from its basin's border is kept up to this many cells.
pub const BORDER: f64 = 3.0;

/// The ground as described, before rivers carve it.
pub struct Terrain<'a> {
    pub sea: &'a Sea,
    pub desc: &'a SiteDesc,
    pub sea_level: f64,
    /// The height that the ground sinks to beyond the bed's map.
    pub floor: f64,
    pub outlines: Outlines,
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

    /// The level of the lake that has this basin number. 0 is no lake.
    pub fn lake_level(&self, basin: u8) -> Option<f64> {
        Some(self.desc.lakes[usize::from(basin.checked_sub(1)?)].level - self.sea_level)
    }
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
    /// Metres along and across a river. In a lake the second is the longest wavelength that its fetch allows.
    pub stream: [f32; 2],
    /// The share of a lake's wave height that its fetch allows.
    pub exposure: f32,
}

/// The values at each node, in rows of rising z.
pub struct Layers {
    pub grid: Grid,
    pub bed: Vec<f32>,
    /// Empty if all is sea.
    pub inland: Vec<Inland>,
}

impl Layers {
    pub fn new(terrain: &Terrain<'_>, grid: Grid) -> Self {
        let mut bed = Vec::with_capacity(grid.nodes());
        grid.all().for_each(|(_, point)| bed.push(terrain.height(point) as f32));
        let sea = Inland {
            basin: 0,
            border: UNREACHED,
            level: 0.0,
            current: [0.0; 2],
            stream: [0.0; 2],
            exposure: 1.0,
        };
        let is_all_sea = terrain.desc.lakes.is_empty() && terrain.desc.rivers.is_empty();
        Self { grid, bed, inland: vec![sea; if is_all_sea { 0 } else { grid.nodes() }] }
    }

    #[inline]
    pub fn basin(&self, node: usize) -> u8 {
        self.inland.get(node).map_or(0, |inland| inland.basin)
    }

    /// The depth of still water; negative on land.
    #[inline]
    pub fn depth(&self, node: usize) -> f32 {
        self.inland.get(node).map_or(0.0, |inland| inland.level) - self.bed[node]
    }
}
