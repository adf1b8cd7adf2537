//! What follows from the waterline: the distance to it, the effective depth, and the shore waves'
//! travel time and envelope.

use super::grid::{UNREACHED, smooth};
use super::layers::Layers;
use crate::GRAVITY;
use crate::site::basin::BasinData;
use crate::waves::random::mix;
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::DVec2;

/// The effective depth is never steeper than this, so waves die away gently at a cliff.
const EFFECTIVE_SLOPE: f32 = 0.25;

/// Negates the distances on land.
fn signed(distances: &mut [f32], depth: &[f32]) {
    distances
        .iter_mut()
        .zip(depth)
        .filter(|(_, depth)| **depth <= 0.0)
        .for_each(|(to, _)| *to = -*to);
}

impl Layers {
    fn depths(&self) -> Vec<f32> {
        (0..self.bed.len()).map(|node| self.depth(node)).collect()
    }

    /// Cells to the waterline; negative on land.
    pub fn shore(&self) -> Vec<f32> {
        let depth = self.depths();
        let mut cells = self.grid.waterline(&depth);
        self.grid.sweep(&mut cells, |_| 1.0);
        signed(&mut cells, &depth);
        cells
    }

    /// 0 for each node of a cell that two basins share, and otherwise far.
    fn boundaries(&self) -> Vec<f32> {
        let (mut boundaries, columns) = (vec![UNREACHED; self.bed.len()], self.grid.size[0]);
        for first in (0..self.inland.len().saturating_sub(columns)).step_by(columns) {
            for node in first..first + columns - 1 {
                let corners = [node, node + 1, node + columns, node + columns + 1];
                if corners.iter().any(|&corner| self.basin(corner) != self.basin(node)) {
                    corners.into_iter().for_each(|corner| boundaries[corner] = 0.0);
                }
            }
        }
        boundaries
    }

    /// The depth that attenuates waves, in metres. Where two basins meet it is 0, so both are still.
    /// The sea's is that at a tide of `flood` metres.
    pub fn effective_depth(&self, flood: f32) -> Vec<f32> {
        let depth =
            |node: usize| self.depth(node) + if self.basin(node) == 0 { flood } else { 0.0 };
        let step = EFFECTIVE_SLOPE * self.grid.cell as f32;
        let mut effective = self.boundaries();
        (0..)
            .zip(&mut effective)
            .for_each(|(node, effective)| *effective = effective.min(depth(node).max(-step)));
        self.grid.sweep(&mut effective, |_| step);

        // Beyond the map the ground sinks from the rim's true height, and so must this.
        let [columns, rows] = self.grid.size;
        let sides = (0..rows).flat_map(|row| [row * columns, (row + 1) * columns - 1]);
        for node in
            (0..columns).flat_map(|column| [column, (rows - 1) * columns + column]).chain(sides)
        {
            effective[node] = effective[node].min(depth(node));
        }
        effective
    }

    /// For each node, the periods that a shore wave needs to reach the coast, and its envelope.
    pub fn surf(
        &self,
        bodies: &[BasinData],
        sinks: bool,
        progress: &mut dyn FnMut(f64),
    ) -> [Vec<f32>; 2] {
        let (grid, cell) = (&self.grid, self.grid.cell as f32);
        let body = |node: usize| &bodies[usize::from(self.basin(node))];

        // The sea's shore waves follow a smoothed coast, not each rock and inlet.
        let mut depth = self.depths();
        depth.iter_mut().for_each(|depth| *depth = depth.clamp(-2.0, 2.0));
        let radius = (bodies[0].reach / 24.0 / grid.cell) as usize;
        (0..2).for_each(|_| grid.blur(&mut depth, radius.min(grid.size[0].max(grid.size[1]))));
        for node in (0..self.inland.len()).filter(|&node| self.basin(node) > 0) {
            depth[node] = self.depth(node);
        }
        let mut coast = grid.waterline(&depth);
        progress(0.15);

        // They run at the speed of a long wave on the depth plus about their own height.
        let periods_per_cell: Vec<f32> = (0..coast.len())
            .map(|node| {
                let period = body(node).period as f32;
                let under = self.depth(node).max(0.0) + 0.008 * period * period;
                let speed =
                    libm::sqrtf(GRAVITY as f32 * under).min((GRAVITY / TAU) as f32 * period);
                cell / (speed * period)
            })
            .collect();
        let mut lag: Vec<f32> =
            coast.iter().zip(&periods_per_cell).map(|(cells, periods)| cells * periods).collect();
        grid.sweep(&mut lag, |node| periods_per_cell[node]);
        drop(periods_per_cell);
        signed(&mut lag, &depth);
        progress(0.4);
        grid.sweep(&mut coast, |_| 1.0);
        signed(&mut coast, &depth);
        drop(depth);
        progress(0.55);

        // Water is sheltered unless wide water lies near. That also ends the waves inland.
        let reaches: Vec<f32> = bodies.iter().map(|body| cell / body.reach as f32).collect();
        let per_cell = |node: usize| reaches[usize::from(self.basin(node))];
        let narrowness = |node: usize| (1.0 - 2.0 * coast[node] * per_cell(node)).clamp(0.0, 1.0);
        let mut shelter: Vec<f32> = (0..coast.len()).map(narrowness).collect();
        grid.sweep(&mut shelter, |node| {
            per_cell(node) * if coast[node] > 0.0 { 0.25 } else { 2.0 }
        });
        progress(0.7);

        let mut boundaries = self.boundaries();
        if !self.inland.is_empty() {
            grid.sweep(&mut boundaries, |_| 1.0);
        }
        progress(0.85);
        let far_corner = grid.origin + grid.extent();
        for (node, point) in grid.all() {
            let (body, per_cell) = (body(node), f64::from(per_cell(node)));
            let rim = (point - grid.origin).min(far_corner - point).min_element() / grid.cell;
            let clear = f64::from(boundaries[node]).min(if sinks { rim } else { f64::MAX });
            let envelope = smooth(1.0 - f64::from(coast[node]) * per_cell)
                * smooth(1.25 * (1.0 - f64::from(shelter[node])))
                * smooth(4.0 * clear * per_cell);
            // A little noise along the coast keeps a wave from breaking all at once.
            let is_near = f64::from(coast[node].abs() - 2.0) * per_cell < 1.0;
            let [early, tall] = if is_near { value_noise(point / body.reach) } else { [0.0; 2] };
            lag[node] += 0.4 * (early - 0.5) as f32;
            let exposure = self.inland.get(node).map_or(1.0, |inland| inland.exposure);
            shelter[node] =
                if body.is_river { 0.0 } else { (envelope * (0.8 + 0.2 * tall)) as f32 * exposure };
        }
        [lag, shelter]
    }
}

/// Two independent channels of value noise from 0 to 1, with features about 1 apart.
fn value_noise(point: DVec2) -> [f64; 2] {
    let [x, z] = point.to_array().map(libm::floor);
    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(across, down)| {
        mix(mix((x as i64 + across) as u64).wrapping_add((z as i64 + down) as u64))
    });
    let (across, down) = (smooth(point.x - x), smooth(point.y - z));
    [0, 32].map(|shift| {
        let [a, b, c, d] = corners.map(|bits| f64::from((bits >> shift) as u16) / 65535.0);
        let (near, far) = (a + (b - a) * across, c + (d - c) * across);
        near + (far - near) * down
    })
}
