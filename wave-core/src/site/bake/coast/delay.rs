//! A band's phase delay D, from the eikonal equation |∇S| = k.

use super::super::grid::{UNREACHED, smooth};
use super::inflow::Inflow;
use super::seabed::{Medium, Water};
use crate::site::Coast;
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec2;

/// Each round of sweeps follows the waves round one more right angle.
const MOST_ROUNDS: usize = 6;

/// Up the beach the phase grows at this share of the rate in the shallowest water. A quicker swash
/// keeps its front in view, and leaves no pools behind.
const SWASH_SLOWNESS: f32 = 0.35;

/// D = S − k₀·x at each node, in radians.
pub fn delays(
    coast: &Coast,
    water: &Water,
    medium: &Medium,
    inflow: &Inflow<'_>,
    heading: DVec2,
) -> Vec<f32> {
    let (grid, high) = (coast.grid, inflow.enters_high(heading));
    let corner =
        DVec2::from([0, 1].map(|axis| if high[axis] { (grid.size[axis] - 1) as f64 } else { 0.0 }));
    let unbent = |node: usize| {
        let cells = DVec2::new((node % grid.size[0]) as f64, (node / grid.size[0]) as f64);
        (heading.dot(cells - corner) * f64::from(medium.offshore)) as f32
    };
    let mut phases = vec![UNREACHED; grid.nodes()];
    for axis in 0..2 {
        let (sign, mut phase) = (if high[1 - axis] { -1.0 } else { 1.0 }, 0.0);
        for (step, (node, wave)) in inflow.edge(heading, axis).into_iter().enumerate() {
            phase += if step > 0 { sign * wave.wave_vector[1 - axis] } else { 0.0 };
            if wave.density > 0.0 {
                phases[node] = phase as f32;
            }
        }
    }
    for _ in 0..MOST_ROUNDS {
        let before = phases.clone();
        grid.sweep(&mut phases, |node| {
            if water.is_wet[node] { medium.wave_number[node] } else { 2.0 * UNREACHED }
        });
        if phases.iter().zip(before).all(|(after, before)| before - after < 0.01) {
            break;
        }
    }
    for (node, phase) in phases.iter_mut().enumerate().filter(|(_, phase)| **phase > 1e7) {
        *phase = unbent(node);
    }

    water.fill_land(grid, &mut phases, |node, seaward| {
        let slowness = if water.depth[node] > 0.0 { 1.0 } else { SWASH_SLOWNESS };
        let step = medium.wave_number[node] * slowness * if seaward.len() > 1 { 0.7 } else { 1.0 };
        seaward.iter().sum::<f32>() / seaward.len() as f32
            + if water.inland[node] < 32 { step } else { 0.0 }
    });
    smooth_waterline(coast, water, &mut phases);
    phases.iter().enumerate().map(|(node, phase)| phase - unbent(node)).collect()
}

/// Without this, the steps of the grid's waterline would show in the swash.
fn smooth_waterline(coast: &Coast, water: &Water, phases: &mut [f32]) {
    let (grid, [columns, rows]) = (coast.grid, coast.grid.size);
    let weight = |node: usize| {
        let shallow = smooth(1.0 - f64::from(water.depth[node]) / (0.9 * coast.scale())) as f32;
        if water.is_wet[node] { shallow } else { f32::from(water.inland[node] < 32) }
    };
    let nodes: Vec<_> = (0..grid.nodes())
        .map(|node| (node, weight(node)))
        .filter(|(_, weight)| *weight > 0.0)
        .collect();
    for _ in 0..8 {
        for &(node, weight) in &nodes {
            let curvature = |is_inside: bool, stride: usize| match is_inside {
                true => phases[node - stride] + phases[node + stride] - 2.0 * phases[node],
                false => 0.0,
            };
            let along_x = curvature((1..columns - 1).contains(&(node % columns)), 1);
            phases[node] += 0.2
                * weight
                * (along_x + curvature((1..rows - 1).contains(&(node / columns)), columns));
        }
    }
}
