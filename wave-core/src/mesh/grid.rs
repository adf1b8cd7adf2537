//! A voxel grid round a mesh, and where the mesh's triangles cross its lines.

use super::Mesh;
use alloc::vec::Vec;
use glam::{DVec2, DVec3, dvec2, dvec3};

/// Nodes between the mesh's bounds and the lattice's.
const MARGIN: usize = 4;

/// Shifts the nodes, by this share of a cell, off the round numbers where models have vertices.
const SHIFT: DVec3 = dvec3(0.500_318_309, 0.500_577_215, 0.499_585_786);

pub(crate) struct VoxelGrid {
    origin: DVec3,
    pub cell: DVec3,
    /// Nodes along each axis.
    pub counts: [usize; 3],
    /// The change in a node's index for a step along each axis. Y is slowest.
    pub strides: [usize; 3],
}

/// A triangle's passage through the edge that runs from `node` along an axis.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub node: usize,
    /// How far along the edge, from 0 to 1.
    pub along: f64,
    /// The triangle faces back along the axis, so the line enters a solid here.
    pub enters: bool,
    pub triangle: usize,
}

impl VoxelGrid {
    /// About `resolution`³ cells inside the bounds. Long sides get both more and longer cells.
    pub fn around([low, high]: [DVec3; 2], resolution: f64) -> Self {
        let size = high - low;
        let typical = libm::cbrt(size.element_product());
        let cells =
            size.map(|side| libm::round(resolution * libm::sqrt(side / typical).clamp(0.4, 2.5)));
        let cell = size / cells;
        let counts = cells.to_array().map(|cells| cells as usize + 2 * MARGIN);
        let origin = low + cell * (SHIFT - MARGIN as f64);
        Self { origin, cell, counts, strides: [1, counts[0] * counts[2], counts[0]] }
    }

    pub fn nodes(&self) -> usize {
        self.counts.iter().product()
    }

    pub fn coordinates(&self, node: usize) -> [usize; 3] {
        [0, 1, 2].map(|axis| node / self.strides[axis] % self.counts[axis])
    }

    /// Whether a node lies within the bounds, not in the margin.
    pub fn is_inner(&self, node: usize) -> bool {
        let mut axes = self.coordinates(node).into_iter().zip(self.counts);
        axes.all(|(i, count)| (MARGIN..count - MARGIN).contains(&i))
    }

    /// The highest layer of nodes within the bounds, and the margin over it.
    pub fn top_layers(&self) -> core::ops::RangeFrom<usize> {
        (self.counts[1] - MARGIN - 1) * self.strides[1]..
    }

    pub fn position(&self, node: usize) -> DVec3 {
        self.origin + self.cell * DVec3::from(self.coordinates(node).map(|i| i as f64))
    }

    /// Visits every crossing of the lines along `axis`. A line through an edge or a vertex is
    /// given to one side of it, so a closed mesh is left as often as it is entered. Only edges
    /// with an end inside the bounds are visited.
    pub fn crossings(&self, mesh: &Mesh, axis: usize, mut visit: impl FnMut(Crossing)) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let last = self.counts.map(|count| (count - MARGIN - 1) as f64);
        for (triangle, face) in mesh.corners().enumerate() {
            let corners = face.map(|corner| (corner - self.origin) / self.cell);
            let [low, high] = super::bounds(corners.into_iter());
            let lines = |k: usize| {
                libm::ceil(low[k].max(MARGIN as f64)) as usize..=high[k].min(last[k]) as usize
            };
            for j in lines(v) {
                for i in lines(u) {
                    let [a, b, c] = corners.map(|p| dvec2(p[u] - i as f64, p[v] - j as f64));
                    let enters = passes_right(a, b);
                    if passes_right(b, c) != enters || passes_right(c, a) != enters {
                        continue;
                    }
                    let weights = dvec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                    let at = weights.dot(corners.map(|p| p[axis]).into()) / weights.element_sum();
                    if (MARGIN as f64 - 1.0..last[axis] + 1.0).contains(&at) {
                        let start = i * self.strides[u] + j * self.strides[v];
                        let node = start + at as usize * self.strides[axis];
                        visit(Crossing {
                            node,
                            along: at - (at as usize) as f64,
                            enters,
                            triangle,
                        });
                    }
                }
            }
        }
    }

    /// The winding number of a closed mesh at each node: 0 outside, 1 inside, more where pieces
    /// overlap.
    pub fn windings(&self, mesh: &Mesh) -> Vec<i32> {
        let (mut windings, layer) = (alloc::vec![0; self.nodes()], self.strides[1]);
        self.crossings(mesh, 1, |hit| {
            windings[hit.node + layer] += if hit.enters { 1 } else { -1 }
        });
        for node in layer..windings.len() {
            windings[node] += windings[node - layer];
        }
        windings
    }
}

/// Whether the origin lies to the right of the edge. Reversing the edge reverses the answer.
fn passes_right(from: DVec2, to: DVec2) -> bool {
    let turn = from.perp_dot(to);
    turn < 0.0 || (turn == 0.0 && (from.y, -from.x) < (to.y, -to.x))
}
