//! The bed on a coast's grid, and the water over it at one level of the tide.

use super::super::grid::smooth;
use super::super::layers::Layers;
use crate::dispersion::{group_speed, wave_number};
use crate::kernel::site::coast::PERIODS;
use crate::site::{Coast, Grid, Lattice};
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::DVec2;

/// A wave feels the depth d at a distance r as d − r²/this, in metres at full size. That leaves a
/// beach as it is, and lets a wave reach a cliff in deep water.
const FELT_LENGTH: f64 = 30.0;

/// How far a wave looks for that, in metres at full size.
const FELT_REACH: f64 = 27.0;

/// What no tide changes. Heights are in metres above the sea's level.
pub struct Seabed {
    pub grid: Grid,
    /// The depth that refracts and breaks waves. It is the true one but near steep slopes.
    pub felt_depth: Vec<f32>,
    /// The highest ground nearer to each node than to another, so that no thin wall is lost. It is
    /// infinite in a lake or a river.
    pub peak: Vec<f32>,
    /// Stockdon's run-up over √(H·L), from the bed's slope.
    pub run_up: Vec<f32>,
    /// How near a wall is, from 0 to 1.
    pub wall: Vec<f32>,
    /// 0 in every cell that a lake or a river reaches into, rising to 1 a few cells away.
    pub clear: Vec<f32>,
}

impl Seabed {
    pub fn new(layers: &Layers, grid: Grid, scale: f64) -> Self {
        let fine = layers.grid;
        let lattice = Lattice { size: fine.size, origin: fine.origin, extent: fine.extent() };
        let bed: Vec<f32> = grid
            .all()
            .map(|(_, point)| lattice.read(point, |node| layers.bed[node]) as f32)
            .collect();
        let (mut peak, mut clear) = (bed.clone(), vec![f32::MAX; bed.len()]);
        let nearest = |point: DVec2| {
            let [x, z] = [0, 1].map(|axis| {
                (((point - grid.origin)[axis] / grid.cell + 0.5) as usize).min(grid.size[axis] - 1)
            });
            z * grid.size[0] + x
        };
        for (node, point) in fine.all() {
            let own = nearest(point);
            peak[own] = peak[own].max(layers.bed[node]);
            if layers.basin(node) > 0 {
                peak[own] = f32::INFINITY;
                let reach = DVec2::splat(fine.cell + grid.cell);
                grid.within([point - reach, point + reach]).for_each(|(near, _)| clear[near] = 0.0);
            }
        }
        clear.iter_mut().for_each(|cells| *cells = cells.min(3.0));
        grid.sweep(&mut clear, |_| 1.0);
        clear.iter_mut().for_each(|share| *share = smooth(f64::from(*share) / 3.0) as f32);

        let felt_depth = felt_depth(grid, &bed, scale);
        let wall_at = |(&felt, &bed): (&f32, &f32)| {
            let (excess, depth) = (f64::from(felt + bed) / scale, f64::from(-bed) / scale);
            (smooth((excess - 1.0) / 4.0) * smooth(1.0 - depth / 12.0)) as f32
        };
        let mut wall: Vec<f32> = felt_depth.iter().zip(&bed).map(wall_at).collect();
        grid.blur(&mut wall, 1);
        wall.iter_mut().for_each(|near| *near = (1.5 * *near).clamp(0.0, 1.0));

        let mut run_up: Vec<f32> = grid
            .gradients(&bed)
            .map(|[x, z]| (libm::sqrtf(x * x + z * z) / grid.cell as f32).min(0.2))
            .collect();
        (0..2).for_each(|_| grid.blur(&mut run_up, 2));
        run_up.iter_mut().for_each(|slope| {
            *slope = 1.1 * (0.35 * *slope + 0.5 * libm::sqrtf(0.563 * *slope * *slope + 0.004));
        });
        Self { grid, felt_depth, peak, run_up, wall, clear }
    }
}

/// Greyscale dilation of the depth by a paraboloid, along X and then along Z.
fn felt_depth(grid: Grid, bed: &[f32], scale: f64) -> Vec<f32> {
    let radius = ((FELT_REACH * scale / grid.cell) as usize).min(32);
    let per_square = (grid.cell * grid.cell / (FELT_LENGTH * scale)) as f32;
    let mut depth: Vec<f32> = bed.iter().map(|height| -height).collect();
    for (axis, stride) in [(0, 1), (1, grid.size[0])] {
        let before = depth.clone();
        for (node, depth) in depth.iter_mut().enumerate() {
            let along = node / stride % grid.size[axis];
            for other in along.saturating_sub(radius)..=(along + radius).min(grid.size[axis] - 1) {
                let gap = other.abs_diff(along) as f32;
                *depth = depth
                    .max(before[node - along * stride + other * stride] - per_square * gap * gap);
            }
        }
    }
    depth
}

/// How waves of one period travel at each node.
pub struct Medium {
    /// The wave number offshore, in radians per cell.
    pub offshore: f32,
    pub wave_number: Vec<f32>,
    /// The gradient of its logarithm, per cell, which turns rays.
    pub turning: Vec<[f32; 2]>,
    /// The shoaling coefficient.
    pub shoaling: Vec<f32>,
}

/// The water at one level of the tide.
pub struct Water {
    /// The felt depth. It is negative on land.
    pub depth: Vec<f32>,
    pub is_wet: Vec<bool>,
    /// How many steps each node is from a wet one, and the dry nodes in that order.
    pub inland: Vec<u16>,
    pub dry_nodes: Vec<u32>,
    pub media: [Medium; PERIODS],
}

impl Water {
    pub fn new(seabed: &Seabed, coast: &Coast, tide: f64) -> Self {
        let grid = seabed.grid;
        let depth: Vec<f32> = seabed.felt_depth.iter().map(|depth| depth + tide as f32).collect();
        let is_wet: Vec<bool> = seabed.peak.iter().map(|&peak| peak < tide as f32).collect();

        let mut inland: Vec<u16> =
            is_wet.iter().map(|&is_wet| if is_wet { 0 } else { u16::MAX }).collect();
        let mut order: Vec<u32> =
            (0..).zip(&is_wet).filter(|(_, is_wet)| **is_wet).map(|(node, _)| node).collect();
        let (wet, mut next) = (order.len(), 0);
        while let Some(&node) = order.get(next) {
            for other in grid.neighbours(node as usize) {
                if inland[other] == u16::MAX {
                    inland[other] = inland[node as usize] + 1;
                    order.push(other as u32);
                }
            }
            next += 1;
        }
        let media = core::array::from_fn(|period| Medium::new(coast, period, &depth));
        Self { depth, is_wet, inland, dry_nodes: order.split_off(wet), media }
    }

    /// Gives each dry node what `combine` makes of it and of its neighbours that are nearer the water.
    pub fn fill_land(
        &self,
        grid: Grid,
        values: &mut [f32],
        combine: impl Fn(usize, &[f32]) -> f32,
    ) {
        for node in self.dry_nodes.iter().map(|&node| node as usize) {
            let seaward =
                grid.neighbours(node).filter(|&other| self.inland[other] < self.inland[node]);
            let known: arrayvec::ArrayVec<f32, 4> = seaward.map(|other| values[other]).collect();
            values[node] = combine(node, &known);
        }
    }
}

impl Medium {
    fn new(coast: &Coast, period: usize, depth: &[f32]) -> Self {
        let (frequency, cell) = (TAU / coast.band_period(period), coast.grid.cell);
        let travel = |depth: Option<f64>| {
            let number = wave_number(frequency, depth);
            (number, group_speed(number, depth))
        };
        let (offshore, offshore_speed) = travel(coast.depth);
        // Past a wavelength the water is deep, and over land and plains the last answer serves.
        let (deep, mut last) = ((TAU / wave_number(frequency, None)) as f32, (f32::NAN, [0.0; 3]));
        let (mut numbers, mut logarithms, mut shoaling) = (Vec::new(), Vec::new(), Vec::new());
        for depth in depth.iter().map(|depth| depth.min(deep).max(coast.least_depth() as f32)) {
            if depth != last.0 {
                let (number, speed) = travel((depth < deep).then_some(depth.into()));
                last = (
                    depth,
                    [number * cell, libm::log(number), libm::sqrt(offshore_speed / speed)]
                        .map(|value| value as f32),
                );
            }
            numbers.push(last.1[0]);
            logarithms.push(last.1[1]);
            shoaling.push(last.1[2]);
        }
        let turning = coast.grid.gradients(&logarithms).collect();
        Self { offshore: (offshore * cell) as f32, wave_number: numbers, turning, shoaling }
    }
}
