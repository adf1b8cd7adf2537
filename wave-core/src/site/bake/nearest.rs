//! Finds the reach of a spline river that is nearest to each node, with a bounding volume hierarchy.
//!
//! A *reach* runs from one station to the next. The search is exact: it only skips reaches that
//! cannot win, so its result is that of trying every reach at every node within its bounds.

use super::course::Station;
use super::grid::{UNREACHED, bounds, length};
use super::river::influence;
use crate::kernel::simd::vectorized;
use crate::site::Grid;
use alloc::vec::Vec;
use core::ops::Range;
use glam::DVec2;

/// Nodes along a side of the square that is searched at once.
const TILE: usize = 4;
const LANES: usize = TILE * TILE;
/// Nodes along a side of the square that is skipped at once.
const BLOCK: usize = 32;
/// The most reaches in a leaf.
const LEAF: usize = 4;

/// A run of reaches. A branch's first child follows it.
struct Branch {
    /// The box of nodes that they may change, in cells from the grid's origin.
    area: [DVec2; 2],
    /// They all lie within this many metres of the chord from their first station to their last.
    radius: f64,
    second_child: usize,
}

/// A square of nodes, and the best reach so far for each.
struct Tile {
    /// In cells.
    node: [[f64; LANES]; 2],
    /// In metres.
    point: [[f64; LANES]; 2],
    /// The squared distance, rounded to `f32`.
    score: [f64; LANES],
    reach: [f64; LANES],
    part: [f64; LANES],
}

/// A river's reaches, arranged for searching.
pub struct ReachTree<'a> {
    grid: Grid,
    stations: &'a [Station],
    branches: Vec<Branch>,
}

/// The line between two stations.
#[derive(Clone, Copy)]
struct Chord {
    from: DVec2,
    span: DVec2,
    per_length_squared: f64,
}

impl Chord {
    #[inline(always)]
    fn distance_squared(&self, x: f64, z: f64) -> f64 {
        let (x, z) = (x - self.from.x, z - self.from.y);
        let part = ((x * self.span.x + z * self.span.y) * self.per_length_squared).clamp(0.0, 1.0);
        let (x, z) = (x - part * self.span.x, z - part * self.span.y);
        x * x + z * z
    }

    fn distance(&self, point: DVec2) -> f64 {
        libm::sqrt(self.distance_squared(point.x, point.y))
    }
}

#[inline(always)]
fn halves(reaches: &Range<usize>) -> [Range<usize>; 2] {
    let middle = reaches.start + (reaches.len() / 2).next_multiple_of(LEAF);
    [reaches.start..middle, middle..reaches.end]
}

impl<'a> ReachTree<'a> {
    pub fn new(grid: Grid, stations: &'a [Station]) -> Self {
        let branches = Vec::with_capacity(2 * stations.len() / LEAF + 1);
        let mut tree = Self { grid, stations, branches };
        tree.build(0..stations.len() - 1);
        tree
    }

    /// Adds a branch and all below it, and returns its index.
    fn build(&mut self, reaches: Range<usize>) -> usize {
        let (index, chord) = (self.branches.len(), self.chord(&reaches));
        self.branches.push(Branch { area: [DVec2::ZERO; 2], radius: 0.0, second_child: 0 });
        self.branches[index] = if reaches.len() <= LEAF {
            let inner = self.stations[reaches.start + 1..reaches.end].iter();
            let squares = inner.map(|at| chord.distance_squared(at.position.x, at.position.y));
            let area = self.in_cells(bounds(reaches.flat_map(|reach| self.area(reach)), 0.0));
            // The margin covers rounding at the greatest coordinates.
            Branch { area, radius: libm::sqrt(squares.fold(0.0, f64::max)) + 1e-5, second_child: 0 }
        } else {
            let [first, second] = halves(&reaches);
            let bend = chord.distance(self.stations[first.end].position);
            let children = [self.build(first), self.build(second)];
            let [a, b] = children.map(|child| &self.branches[child]);
            let area = [a.area[0].min(b.area[0]), a.area[1].max(b.area[1])];
            Branch { area, radius: bend + a.radius.max(b.radius), second_child: children[1] }
        };
        index
    }

    #[inline(always)]
    fn chord(&self, reaches: &Range<usize>) -> Chord {
        let from = self.stations[reaches.start].position;
        let span = self.stations[reaches.end].position - from;
        Chord { from, span, per_length_squared: 1.0 / span.length_squared().max(1e-30) }
    }

    /// The box that a reach may change, in metres.
    #[inline(always)]
    fn area(&self, reach: usize) -> [DVec2; 2] {
        let (from, to, cell) = (&self.stations[reach], &self.stations[reach + 1], self.grid.cell);
        let margin = influence(from, cell).max(influence(to, cell));
        [from.position.min(to.position) - margin, from.position.max(to.position) + margin]
    }

    #[inline(always)]
    fn in_cells(&self, [low, high]: [DVec2; 2]) -> [DVec2; 2] {
        [(low - self.grid.origin) / self.grid.cell, (high - self.grid.origin) / self.grid.cell]
    }

    /// Calls `visit` with each node that the river may change, its (x, z), and the cross-section
    /// that is nearest to it.
    pub fn for_each_node(
        &self,
        progress: &mut dyn FnMut(f64),
        mut visit: impl FnMut(usize, DVec2, &Station),
    ) {
        let ([low, high], size) = (self.branches[0].area, self.grid.size);
        let [columns, rows] =
            [0, 1].map(|axis| low[axis] as usize..((high[axis] + 1.0) as usize).min(size[axis]));
        let mut stack = Vec::new();
        for top in rows.clone().step_by(BLOCK) {
            for left in columns.clone().step_by(BLOCK) {
                let corner = DVec2::new(left as f64, top as f64);
                if !self.touches(0, [corner, corner + BLOCK as f64]) {
                    continue;
                }
                for top in (top..rows.end.min(top + BLOCK)).step_by(TILE) {
                    for left in (left..columns.end.min(left + BLOCK)).step_by(TILE) {
                        let tile = vectorized(
                            #[inline(always)]
                            || self.search([left, top], &mut stack),
                        );
                        for i in (0..LANES).filter(|&i| tile.score[i] < f64::from(UNREACHED)) {
                            let (column, row) = (left + i % TILE, top + i / TILE);
                            if column < size[0] && row < size[1] {
                                let pair = &self.stations[tile.reach[i] as u32 as usize..];
                                let station =
                                    pair[0].toward(&pair[1], (tile.part[i] as f32).into());
                                let point = DVec2::new(tile.point[0][i], tile.point[1][i]);
                                visit(row * size[0] + column, point, &station);
                            }
                        }
                    }
                }
                progress((top - rows.start) as f64 / rows.len() as f64);
            }
        }
    }

    /// Whether any leaf below a branch overlaps a box of nodes.
    fn touches(&self, index: usize, nodes @ [low, high]: [DVec2; 2]) -> bool {
        let Branch { area, second_child, .. } = self.branches[index];
        area[0].cmple(high).all()
            && area[1].cmpge(low).all()
            && (second_child == 0
                || self.touches(index + 1, nodes)
                || self.touches(second_child, nodes))
    }

    /// Wider vectors give the same bits here: every lane does the same IEEE operations in order.
    #[inline(always)]
    fn search(&self, corner: [usize; 2], stack: &mut Vec<(usize, Range<usize>)>) -> Tile {
        let zero = [0.0; LANES];
        let score = [UNREACHED.into(); LANES];
        let mut tile = Tile { node: [zero; 2], point: [zero; 2], score, reach: zero, part: zero };
        for i in 0..LANES {
            tile.node[0][i] = corner[0] as f64 + (i % TILE) as f64;
            tile.node[1][i] = corner[1] as f64 + (i / TILE) as f64;
            tile.point[0][i] = self.grid.origin.x + tile.node[0][i] * self.grid.cell;
            tile.point[1][i] = self.grid.origin.y + tile.node[1][i] * self.grid.cell;
        }
        let (x, z) = (tile.point[0][TILE + 1], tile.point[1][TILE + 1]);
        stack.push((0, 0..self.stations.len() - 1));
        while let Some((index, reaches)) = stack.pop() {
            let branch = &self.branches[index];
            if !tile.could_improve(branch, self.chord(&reaches)) {
                continue;
            }
            if branch.second_child == 0 {
                for reach in reaches {
                    self.try_reach(reach, &mut tile);
                }
                continue;
            }
            // The nearer half goes first, so that the other is more often skipped.
            let [first, second] = halves(&reaches);
            let first_is_nearer = self.chord(&first).distance_squared(x, z)
                < self.chord(&second).distance_squared(x, z);
            let (first, second) = ((index + 1, first), (branch.second_child, second));
            let (near, far) = if first_is_nearer { (first, second) } else { (second, first) };
            stack.push(far);
            stack.push(near);
        }
        tile
    }

    /// Scores a reach at each node, and keeps it where it is best. The first of equals wins.
    #[inline(always)]
    fn try_reach(&self, reach: usize, tile: &mut Tile) {
        let (from, to) = (&self.stations[reach], &self.stations[reach + 1]);
        let (is_first, is_last) = (reach == 0, reach + 2 == self.stations.len());
        let (area, reach) = (self.in_cells(self.area(reach)), reach as f64);
        let positive = |value: f64| if value > 0.0 { value } else { 0.0 };
        let (a, b) = (from.position, to.position);
        for i in 0..LANES {
            let (x, z) = (tile.point[0][i], tile.point[1][i]);
            // Interpolating by the distances from the two cross-sections is continuous round a bend.
            let past = positive((x - a.x) * from.tangent.x + (z - a.y) * from.tangent.y);
            let short = positive((b.x - x) * to.tangent.x + (b.y - z) * to.tangent.y);
            let part = past / if past + short > 1e-30 { past + short } else { 1e-30 };
            let x = x - (a.x * (1.0 - part) + b.x * part);
            let z = z - (a.y * (1.0 - part) + b.y * part);
            let square = x * x + z * z;
            // A reach whose cross-sections enclose the node is preferred.
            let is_between = ((past > 0.0) | is_first) & ((short > 0.0) | is_last);
            let score = f64::from(if is_between { square } else { 1.05 * square + 1e-9 } as f32);
            let is_better =
                (score < tile.score[i]) | ((score == tile.score[i]) & (reach < tile.reach[i]));
            let wins = is_better & tile.is_within(i, &area);
            tile.score[i] = if wins { score } else { tile.score[i] };
            tile.reach[i] = if wins { reach } else { tile.reach[i] };
            tile.part[i] = if wins { part } else { tile.part[i] };
        }
    }
}

impl Tile {
    #[inline(always)]
    fn is_within(&self, i: usize, [low, high]: &[DVec2; 2]) -> bool {
        let (column, row) = (self.node[0][i], self.node[1][i]);
        (column >= low.x) & (column <= high.x) & (row >= low.y) & (row <= high.y)
    }

    /// Whether a reach of this branch could score as well as the best so far, at any node.
    #[inline(always)]
    fn could_improve(&self, branch: &Branch, chord: Chord) -> bool {
        let (radius_squared, mut could) = (branch.radius * branch.radius, 0_u64);
        for i in 0..LANES {
            // distance > √best + radius, without the root. The factor covers rounding to `f32`.
            let best = 1.000_001 * self.score[i];
            let excess =
                chord.distance_squared(self.point[0][i], self.point[1][i]) - best - radius_squared;
            let is_far = (excess > 0.0) & (excess * excess > 4.0 * best * radius_squared);
            could |= u64::from(!is_far & self.is_within(i, &branch.area));
        }
        could != 0
    }
}

/// An upper estimate of the work of searching for a river, in scores of one reach at one node.
pub fn work(stations: &[Station], cell: f64) -> f64 {
    let (mut every_reach, mut turning, mut whole) = (0.0, 0.0, [DVec2::MAX, DVec2::MIN]);
    for pair in stations.windows(2) {
        let [low, high] = bounds([pair[0].position, pair[1].position], influence(&pair[0], cell));
        every_reach += (high - low).element_product() / (cell * cell);
        turning += length(pair[1].tangent - pair[0].tangent);
        whole = [whole[0].min(low), whole[1].max(high)];
    }
    if stations.is_empty() {
        return 0.0;
    }
    // Each time that the river doubles back, there is another local minimum to search.
    let nodes = (whole[1] - whole[0]).element_product() / (cell * cell);
    f64::min(every_reach, nodes * (128.0 + 16.0 * turning))
}
