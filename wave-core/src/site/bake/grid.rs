//! Passes over a value at each node of the grid, all in linear time, and some plane geometry.

use crate::site::Grid;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use glam::DVec2;

/// A distance that nothing has reached yet.
pub const UNREACHED: f32 = 1e9;

impl Grid {
    pub(super) fn nodes(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// Each node's index and (x, z), within a box that may reach past the grid.
    pub(super) fn within(&self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = (usize, DVec2)> {
        let (grid, columns) = (*self, self.span(0, low.x, high.x));
        self.span(1, low.y, high.y).flat_map(move |row| {
            columns.clone().map(move |column| (row * grid.size[0] + column, grid.node(column, row)))
        })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (usize, DVec2)> {
        self.within([DVec2::MIN, DVec2::MAX])
    }

    /// The columns or rows that lie from `low` to `high`, in metres.
    pub(super) fn span(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let cells = |metres: f64| (metres - self.origin[axis]) / self.cell;
        libm::ceil(cells(low)) as usize
            ..((libm::floor(cells(high)) + 1.0) as usize).min(self.size[axis])
    }

    /// Calls `visit` with every two nodes that are neighbours along X (axis 0) or Z.
    pub(super) fn pairs(&self, mut visit: impl FnMut(usize, usize, usize)) {
        let [columns, rows] = self.size;
        for row in 0..rows {
            let first = row * columns;
            (first + 1..first + columns).for_each(|node| visit(node - 1, node, 0));
            if row > 0 {
                (first..first + columns).for_each(|node| visit(node - columns, node, 1));
            }
        }
    }

    /// A node's neighbours along X and Z.
    pub(super) fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, column) = (self.size[0], node % self.size[0]);
        let all = [
            (column > 0, node.wrapping_sub(1)),
            (column + 1 < columns, node + 1),
            (node >= columns, node.wrapping_sub(columns)),
            (node + columns < self.nodes(), node + columns),
        ];
        all.into_iter().filter_map(|(exists, other)| exists.then_some(other))
    }

    /// The nodes of the low or the high edge across an axis, in order along the other.
    pub(super) fn edge(
        &self,
        axis: usize,
        is_high: bool,
    ) -> impl DoubleEndedIterator<Item = usize> + Clone + use<> {
        let strides = [1, self.size[0]];
        let first = usize::from(is_high) * (self.size[axis] - 1) * strides[axis];
        (0..self.size[1 - axis]).map(move |step| first + step * strides[1 - axis])
    }

    /// The gradient per cell at each node, by central differences.
    pub(super) fn gradients(&self, values: &[f32]) -> impl Iterator<Item = [f32; 2]> {
        let size = self.size;
        (0..values.len()).map(move |node| {
            [(node % size[0], size[0], 1), (node / size[0], size[1], size[0])].map(
                |(along, count, stride)| {
                    let (back, on) = (usize::from(along > 0), usize::from(along + 1 < count));
                    (values[node + on * stride] - values[node - back * stride]) / (back + on) as f32
                },
            )
        })
    }

    /// Solves the eikonal equation by fast sweeping (Zhao, 2005): lowers each value to the cost of
    /// the cheapest path from any other node, where crossing a node costs `cost`. Four sweeps follow
    /// every path that turns by less than a right angle.
    pub(super) fn sweep(&self, values: &mut [f32], cost: impl Fn(usize) -> f32) {
        let [columns, rows] = self.size;
        for sweep in 0..4 {
            let flip = |index: usize, count: usize, bit| {
                if sweep & bit == 0 { index } else { count - 1 - index }
            };
            for row in (0..rows).map(|row| flip(row, rows, 2)) {
                let first = row * columns;
                let above = if row > 0 { first - columns } else { first + columns };
                let below = if row + 1 < rows { first + columns } else { above };
                for column in (0..columns).map(|column| flip(column, columns, 1)) {
                    let left = if column > 0 { column - 1 } else { 1 };
                    let right = if column + 1 < columns { column + 1 } else { left };
                    let a = lesser(values[first + left], values[first + right]);
                    let b = lesser(values[above + column], values[below + column]);
                    let (node, least) = (first + column, lesser(a, b));
                    let (step, gap) = (cost(node), a - b);
                    // No step costs less than a diagonal wavefront's, 1/√2.
                    if least + 0.7 * step < values[node] {
                        let reached = if gap.abs() >= step {
                            least + step
                        } else {
                            0.5 * (a + b + libm::sqrtf(2.0 * step * step - gap * gap))
                        };
                        values[node] = lesser(values[node], reached);
                    }
                }
            }
        }
    }

    /// Each node's distance in cells to where `depth` crosses zero, for the nodes beside that line.
    pub(super) fn waterline(&self, depth: &[f32]) -> Vec<f32> {
        let mut closeness = vec![[0.0_f32; 2]; depth.len()];
        self.pairs(|a, b, axis| {
            if (depth[a] > 0.0) != (depth[b] > 0.0) {
                let part = depth[a] / (depth[a] - depth[b]);
                for (node, part) in [(a, part), (b, 1.0 - part)] {
                    closeness[node][axis] = closeness[node][axis].max(1.0 / part.max(1e-6));
                }
            }
        });
        let distance = |[x, z]: [f32; 2]| (1.0 / libm::sqrtf(x * x + z * z)).min(UNREACHED);
        closeness
            .iter()
            .map(|&both| if both == [0.0; 2] { UNREACHED } else { distance(both) })
            .collect()
    }

    /// A box blur of this radius in nodes, clamped at the edges.
    pub(super) fn blur(&self, values: &mut [f32], radius: usize) {
        let [columns, rows] = self.size;
        let (radius, width) = (radius as isize, 2.0 * radius as f64 + 1.0);
        let mut rowwise = vec![0.0; values.len()];
        for (from, to) in values.chunks(columns).zip(rowwise.chunks_mut(columns)) {
            let at =
                |column: isize| f64::from(from[column.clamp(0, columns as isize - 1) as usize]);
            let mut sum: f64 = (-radius..radius).map(at).sum();
            for (column, mean) in (0..).zip(to) {
                sum += at(column + radius);
                *mean = (sum / width) as f32;
                sum -= at(column - radius);
            }
        }
        let line = |row: isize| &rowwise[row.clamp(0, rows as isize - 1) as usize * columns..];
        let mut sums = vec![0.0; columns];
        for row in -radius..radius {
            sums.iter_mut().zip(line(row)).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        for (row, to) in (0..).zip(values.chunks_mut(columns)) {
            let ends = line(row + radius).iter().zip(line(row - radius));
            for ((sum, mean), (&entering, &leaving)) in sums.iter_mut().zip(to).zip(ends) {
                *sum += f64::from(entering);
                *mean = (*sum / width) as f32;
                *sum -= f64::from(leaving);
            }
        }
    }

    /// Gives each node that is not `known` the value of the nearest that is, by Manhattan distance.
    pub(super) fn fill(&self, values: &mut [f32], known: impl Fn(usize) -> bool) {
        let (columns, count) = (self.size[0], values.len());
        let mut steps: Vec<u16> =
            (0..count).map(|node| if known(node) { 0 } else { u16::MAX }).collect();
        let mut take = |node: usize, from: usize| {
            if steps[from].saturating_add(1) < steps[node] {
                (steps[node], values[node]) = (steps[from] + 1, values[from]);
            }
        };
        self.pairs(|earlier, later, _| take(later, earlier));
        for first in (0..count).step_by(columns).rev() {
            if first + columns < count {
                (first..first + columns).for_each(|node| take(node, node + columns));
            }
            (first..first + columns - 1).rev().for_each(|node| take(node, node + 1));
            (first + 1..first + columns).for_each(|node| take(node, node - 1));
        }
    }
}

/// Unlike `min` it is one instruction, and the same for both zeros everywhere.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Smoothstep from 0 to 1.
pub fn smooth(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

pub fn length(vector: DVec2) -> f64 {
    libm::sqrt(vector.length_squared())
}

/// The bounding box of some points, widened by a margin.
pub fn bounds(points: impl IntoIterator<Item = DVec2>, margin: f64) -> [DVec2; 2] {
    let [low, high] = points
        .into_iter()
        .fold([DVec2::MAX, DVec2::MIN], |[low, high], point| [low.min(point), high.max(point)]);
    [low - margin, high + margin]
}
