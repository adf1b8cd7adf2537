//! Lakes' outlines: which holds a point, and which nodes each covers. Both use the even-odd rule.

use super::grid::{UNREACHED, bounds, length};
use super::layers::{BORDER, Inland, Layers, Terrain};
use crate::site::Lake;
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec2;

/// The depth of a deep lake that has no bed, in metres.
const DEEP_LAKE: f64 = 100.0;

/// With no bed, a lake's flat bottom reaches this many cells past its outline.
const BOTTOM_MARGIN: f64 = 1.5;

/// An edge of an outline.
#[derive(Clone, Copy)]
struct Edge {
    from: DVec2,
    to: DVec2,
}

impl Edge {
    fn crosses(&self, z: f64) -> bool {
        (self.from.y <= z) != (self.to.y <= z)
    }

    /// Its x at a z that it crosses. Even with rounding, this is monotonic in z.
    fn x_at(&self, z: f64) -> f64 {
        let Self { from, to } = self;
        from.x + (to.x - from.x) * (z - from.y) / (to.y - from.y)
    }
}

fn edges(lake: &Lake) -> impl Iterator<Item = Edge> {
    let next = lake.outline.iter().cycle().skip(1);
    lake.outline.iter().zip(next).map(|(&from, &to)| Edge { from, to })
}

/// One bit for each basin: whether an odd number of its edges lie to the left of a point.
#[derive(Clone, Copy, Default)]
struct Parities([u64; 4]);

impl Parities {
    fn flip(&mut self, basin: u8) {
        self.0[usize::from(basin / 64)] ^= 1 << (basin % 64);
    }

    /// The last basin that is odd, or 0.
    fn topmost(&self) -> u8 {
        let word = self.0.iter().rposition(|&word| word != 0);
        word.map_or(0, |word| (64 * word as u32 + self.0[word].ilog2()) as u8)
    }
}

/// The edges of all lakes, each with its basin.
pub struct Outlines(Vec<(Edge, u8)>);

impl Outlines {
    pub fn new(lakes: &[Lake]) -> Self {
        let numbered = lakes.iter().zip(1..=u8::MAX);
        Self(
            numbered.flat_map(|(lake, basin)| edges(lake).map(move |edge| (edge, basin))).collect(),
        )
    }

    /// For each point of a path, the basin of the topmost lake that holds it, or 0.
    pub fn locate(&self, path: &[DVec2], progress: &mut dyn FnMut()) -> Vec<u8> {
        let mut basins = vec![0; path.len()];
        locate(&self.0, Parities::default(), path, &mut basins, progress);
        basins
    }
}

/// Divide and conquer: an edge that counts alike for every point of `path` is settled once, so each
/// half of the path sees only the edges near it.
fn locate(
    edges: &[(Edge, u8)],
    mut parities: Parities,
    path: &[DVec2],
    basins: &mut [u8],
    progress: &mut dyn FnMut(),
) {
    if edges.is_empty() {
        return basins.fill(parities.topmost());
    }
    if path.len() <= 8 || edges.len() <= 2 {
        for (point, basin) in path.iter().zip(basins) {
            let mut parities = parities;
            let to_the_left = |edge: &Edge| edge.crosses(point.y) && edge.x_at(point.y) < point.x;
            edges
                .iter()
                .filter(|(edge, _)| to_the_left(edge))
                .for_each(|&(_, of)| parities.flip(of));
            *basin = parities.topmost();
        }
        return;
    }
    let ([low, high], mut near) = (bounds(path.iter().copied(), 0.0), Vec::new());
    for &(edge, basin) in edges {
        let (top, bottom) = (edge.from.y.min(edge.to.y), edge.from.y.max(edge.to.y));
        if top == bottom || bottom <= low.y || top > high.y {
            continue;
        }
        let [a, b] = [low.y.max(top), high.y.min(bottom)].map(|z| edge.x_at(z));
        if a.max(b) < low.x && top <= low.y && high.y < bottom {
            parities.flip(basin);
        } else if a.min(b) < high.x {
            near.push((edge, basin));
        }
    }
    if path.len() * edges.len() > 1 << 20 {
        progress();
    }
    let (first, second) = basins.split_at_mut(path.len() / 2);
    locate(&near, parities, &path[..first.len()], first, progress);
    locate(&near, parities, &path[first.len()..], second, progress);
}

impl Layers {
    pub fn add_lake(
        &mut self,
        terrain: &Terrain<'_>,
        lake: &Lake,
        basin: u8,
        progress: &mut dyn FnMut(f64),
    ) {
        let level = lake.level - terrain.sea_level;
        let bottom = (level - lake.depth.unwrap_or(DEEP_LAKE)) as f32;
        let bottom = terrain.desc.bed.is_none().then_some(bottom);
        self.fill_outline(lake, |inland, bed| {
            *inland = Inland { basin, border: UNREACHED, level: level as f32, ..*inland };
            *bed = bottom.unwrap_or(*bed);
        });
        for (index, edge) in edges(lake).enumerate() {
            self.add_border(edge, bottom);
            if index % 256 == 0 {
                progress(index as f64 / lake.outline.len() as f64);
            }
        }
    }

    /// Scan conversion: calls `fill` for each node inside the outline or on it.
    fn fill_outline(&mut self, lake: &Lake, mut fill: impl FnMut(&mut Inland, &mut f32)) {
        // Bits of a node: the parity changes before it, and a crossing falls exactly on it.
        const FLIPS: u8 = 1;
        const ON_EDGE: u8 = 2;
        let grid = self.grid;
        let [low, high] = bounds(lake.outline.iter().copied(), grid.cell);
        let (columns, rows) = (grid.span(0, low.x, high.x), grid.span(1, low.y, high.y));
        let [low, high] = bounds(lake.outline.iter().copied(), 0.0);
        let (filled, width) = (grid.span(1, low.y, high.y), columns.len() + 1);
        let mut flags = vec![0; width * rows.len()];
        for edge in edges(lake) {
            let [low, high] = bounds([edge.from, edge.to], grid.cell);
            for row in grid.span(1, low.y, high.y) {
                let z = grid.node(0, row).y;
                if edge.crosses(z) {
                    let cells = (edge.x_at(z) - grid.origin.x) / grid.cell;
                    let flags = &mut flags[(row - rows.start) * width..][..width];
                    let before = cells as u32 as usize;
                    let after = before + usize::from(cells >= 0.0);
                    flags[after.clamp(columns.start, columns.end) - columns.start] ^= FLIPS;
                    if cells == before as f64 && columns.contains(&before) {
                        flags[before - columns.start] |= ON_EDGE;
                    }
                }
            }
        }
        for row in filled {
            let mut parity = 0;
            for (column, &flag) in columns.clone().zip(&flags[(row - rows.start) * width..]) {
                parity ^= flag & FLIPS;
                if parity | flag & ON_EDGE != 0 {
                    let node = row * grid.size[0] + column;
                    fill(&mut self.inland[node], &mut self.bed[node]);
                }
            }
        }
    }

    /// Lowers the distance to the border of the nodes near an edge, and extends a flat `bottom`.
    fn add_border(&mut self, Edge { from, to }: Edge, bottom: Option<f32>) {
        /// Covers rounding in the distance from the edge's line, in cells.
        const SLACK: f64 = 1e-3;
        let (grid, along) = (self.grid, to - from);
        let [low, high] = bounds([from, to], BORDER * grid.cell);
        let columns = grid.span(0, low.x, high.x);
        let (normal, start) =
            (along.perp() / length(along).max(1e-30), (from - grid.origin) / grid.cell);
        let per_column = 1.0 / normal.x.abs().max(1e-9).copysign(normal.x);
        let half_band = (BORDER + SLACK) * per_column.abs();
        for row in grid.span(1, low.y, high.y) {
            // The signed distance from the line is this at column 0, in cells.
            let offset = normal.y * (row as f64 - start.y) - normal.x * start.x;
            let middle = -offset * per_column;
            let first = ((middle - half_band) as u32 as usize).max(columns.start);
            let end = ((middle + half_band + 1.0) as u32 as usize).min(columns.end);
            for column in first..end {
                let node = row * grid.size[0] + column;
                let (inland, bed) = (&mut self.inland[node], &mut self.bed[node]);
                let at_least = (offset + normal.x * column as u32 as f64).abs() - SLACK;
                let deepens = inland.basin == 0 && bottom.is_some_and(|bottom| bottom != *bed);
                if at_least > f64::from(inland.border) && !deepens {
                    continue;
                }
                let point = grid.node(column, row);
                let share = (point - from).dot(along) / along.length_squared().max(1e-30);
                let cells = length(point - from - along * share.clamp(0.0, 1.0)) / grid.cell;
                inland.border = inland.border.min(cells as f32);
                if cells < BOTTOM_MARGIN && deepens {
                    *bed = bottom.unwrap_or(*bed);
                }
            }
        }
    }
}
