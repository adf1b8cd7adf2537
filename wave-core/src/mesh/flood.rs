//! A flood fill of a voxel grid: which nodes rising water can reach.
//!
//! Water spreads sideways and upward but never pours down, so the inside of an open boat stays
//! dry up to its gunwale, while the hole in a ring and the tunnel of a catamaran flood. It needs a
//! gap a few cells wide, so cracks do not leak. Nothing depends on winding, and a sheet with water
//! on both sides, such as a sail, leaves no trace.

use super::Mesh;
use super::grid::VoxelGrid;
use alloc::vec;
use alloc::vec::Vec;

/// The fill first stays this many nodes clear of the triangles, and is then dilated by as many.
/// That closes small gaps.
const CLEARANCE: usize = 2;

pub(super) struct Flood<'a> {
    grid: &'a VoxelGrid,
    /// Per axis, whether a triangle crosses the edge that starts at each node.
    blocked: [Vec<bool>; 3],
    /// Nodes within the clearance of a triangle.
    near: Vec<bool>,
    wet: Vec<bool>,
}

impl<'a> Flood<'a> {
    pub fn new(grid: &'a VoxelGrid, mesh: &Mesh) -> Self {
        let mut near = vec![false; grid.nodes()];
        let blocked = [0, 1, 2].map(|axis| {
            let mut blocked = vec![false; grid.nodes()];
            grid.crossings(mesh, axis, |hit| {
                blocked[hit.node] = true;
                near[hit.node] = true;
                near[hit.node + grid.strides[axis]] = true;
            });
            blocked
        });
        for stride in grid.strides {
            dilate(&mut near, stride, |_| true);
        }
        let mut flood = Self { grid, blocked, near, wet: vec![false; grid.nodes()] };
        flood.fill();
        flood
    }

    /// Floods from a bottom corner, which the lattice's margin keeps clear. A step that wraps
    /// round the lattice goes from margin to margin, and does no harm.
    fn fill(&mut self) {
        let [across, up, along] = self.grid.strides;
        let mut frontier = vec![0_usize];
        self.wet[0] = true;
        while let Some(node) = frontier.pop() {
            let back = [across, along].map(|stride| node.saturating_sub(stride));
            for next in back.into_iter().chain([node + across, node + along, node + up]) {
                if next < self.wet.len() && !self.wet[next] && !self.near[next] {
                    self.wet[next] = true;
                    frontier.push(next);
                }
            }
        }
    }

    /// Whether a node is well clear of every triangle, and yet stays dry.
    pub fn sheltered(&self, node: usize) -> bool {
        !self.wet[node] && !self.near[node]
    }

    /// Dilates the fill up to the triangles, and returns which nodes stay dry.
    pub fn into_dry(mut self) -> Vec<bool> {
        // Where the bounds cut the mesh off, the top is open, so block the dilation from above.
        self.blocked[1][self.grid.top_layers()].fill(true);
        for _ in 0..CLEARANCE {
            for (stride, blocked) in self.grid.strides.into_iter().zip(&self.blocked) {
                dilate(&mut self.wet, stride, |node| !blocked[node]);
            }
        }
        self.wet.iter().map(|wet| !wet).collect()
    }
}

/// Dilates a set by one node each way along an axis, through the edges that are `open`.
fn dilate(set: &mut [bool], stride: usize, open: impl Fn(usize) -> bool) {
    let before = set.to_vec();
    for node in 0..set.len() - stride {
        if before[node] != before[node + stride] && open(node) {
            (set[node], set[node + stride]) = (true, true);
        }
    }
}
