//! Finds the steep parts of a site's bed near a place.

use super::{Grid, Site};
use crate::kernel::site::{PROFILE, Texel, ground};
use crate::kernel::units::from_fine;
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec2;

/// Nodes along the side of a block.
const BLOCK: usize = 16;

/// A node's height, and its greatest drop to a neighbour, in metres.
fn node(texels: &[Texel], [columns, rows]: [usize; 2], column: usize, row: usize) -> [f64; 2] {
    let bed =
        |column: usize, row: usize| texels[PROFILE as usize + row * columns + column][ground::BED];
    let along = bed(column.saturating_sub(1), row).min(bed((column + 1).min(columns - 1), row));
    let across = bed(column, row.saturating_sub(1)).min(bed(column, (row + 1).min(rows - 1)));
    let height = from_fine(bed(column, row));
    [height, height - from_fine(along.min(across))]
}

/// For each block of nodes, the greatest height and the greatest drop.
pub(super) fn block_peaks(grid: Grid, texels: &[Texel]) -> Vec<[f64; 2]> {
    let [columns, rows] = grid.size;
    let mut peaks = vec![[f64::NEG_INFINITY; 2]; columns.div_ceil(BLOCK) * rows.div_ceil(BLOCK)];
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let peak = &mut peaks[row / BLOCK * columns.div_ceil(BLOCK) + column / BLOCK];
        let [height, drop] = node(texels, grid.size, column, row);
        *peak = [peak[0].max(height), peak[1].max(drop)];
    }
    peaks
}

impl Site {
    /// Shows `visit` each node between two corners that is above `floor`, and from which the bed
    /// falls more steeply than `slope`. Heights are above the sea's level. The map's edge stands for
    /// what lies beyond it.
    pub(crate) fn visit_walls(
        &self,
        corners: [DVec2; 2],
        floor: f64,
        slope: f64,
        visit: &mut dyn FnMut(DVec2, f64),
    ) {
        let Grid { origin, cell, size } = self.grid;
        let [first, last] = corners.map(|corner| {
            [0, 1].map(|axis| {
                (((corner[axis] - origin[axis]) / cell + 0.5) as usize).min(size[axis] - 1)
            })
        });
        let is_wall = |[height, drop]: [f64; 2]| height > floor && drop > slope * cell;
        let blocks = |axis: usize| first[axis] / BLOCK..=last[axis] / BLOCK;
        let nodes = |axis: usize, block: usize| {
            (block * BLOCK).max(first[axis])..=(block * BLOCK + BLOCK - 1).min(last[axis])
        };
        for (z, x) in blocks(1).flat_map(|z| blocks(0).map(move |x| (z, x))) {
            if !is_wall(self.block_peaks[z * size[0].div_ceil(BLOCK) + x]) {
                continue;
            }
            for (row, column) in
                nodes(1, z).flat_map(|row| nodes(0, x).map(move |column| (row, column)))
            {
                let found = node(&self.texels, size, column, row);
                if is_wall(found) {
                    visit(self.grid.node(column, row), found[0]);
                }
            }
        }
    }
}
