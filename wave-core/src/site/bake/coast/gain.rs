//! A band's gain G, from the density of its rays. Diffusion through the water stands in for
//! diffraction: it rounds caustics, and leaks energy into shadows and harbours but never over land.

use super::super::grid::smooth;
use super::seabed::{Medium, Seabed, Water};
use crate::site::{Coast, Grid};
use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::TAU;

/// All the energy spreads by this many wavelengths, as a standard deviation.
const NEAR: f32 = 0.2;

/// And no water has less than this share of the energy that lies within about this many wavelengths.
const LEAK: f32 = 0.1;
const FAR: f32 = 1.2;

/// What the wave that a wall reflects adds to the height beside it.
const REFLECTED: f32 = 0.25;

/// Waves are gone this far inland, in metres at full size.
const INLAND: f64 = 120.0;

/// `Surf::strength` applies wholly in water shallower than this many offshore wavelengths, and not
/// at all in three times that.
const SURF_DEPTH: f64 = 0.025;

pub fn gains(
    coast: &Coast,
    (seabed, water, medium): (&Seabed, &Water, &Medium),
    mut density: Vec<f32>,
    strength: f64,
) -> Vec<f32> {
    let grid = coast.grid;
    let spread = |wavelengths: f32| {
        move |node: usize| (wavelengths * TAU / medium.wave_number[node]).max(1.0)
    };
    diffuse(grid, &water.is_wet, &mut density, 2, spread(NEAR));
    let mut far = density.clone();
    diffuse(grid, &water.is_wet, &mut far, 3, spread(FAR));
    density.iter_mut().zip(far).for_each(|(near, far)| *near = libm::sqrtf(near.max(LEAK * far)));
    // The least, so that a wall's sheltered side takes nothing from the other.
    water.fill_land(grid, &mut density, |_, seaward| {
        seaward.iter().copied().fold(f32::MAX, f32::min)
    });

    let surf_depth = SURF_DEPTH * f64::from(TAU / medium.offshore) * grid.cell;
    let gain = |(node, refraction): (usize, f32)| {
        let inland =
            f64::from(water.inland[node].saturating_sub(2)) * grid.cell / (INLAND * coast.scale());
        let shallow = smooth(1.5 - 0.5 * f64::from(water.depth[node]) / surf_depth);
        let share = smooth(2.0 - 2.0 * inland) * (1.0 + (strength - 1.0) * shallow);
        refraction
            * medium.shoaling[node]
            * (1.0 + REFLECTED * seabed.wall[node])
            * seabed.clear[node]
            * share as f32
    };
    density.into_iter().enumerate().map(gain).collect()
}

/// √ρ at each node, where ρ is the share of the depth's breaker height that the shallowest water
/// up-wave lets through. By Green's law that is (sill/depth)^(5/4).
pub fn bars(grid: Grid, water: &Water, mut density: Vec<f32>, mut sill: Vec<f32>) -> Vec<f32> {
    for values in [&mut density, &mut sill] {
        diffuse(grid, &water.is_wet, values, 2, |_| 1.5);
    }
    // Where no ray arrives there is no bar.
    let ratio = |(sill, density): (f32, f32)| {
        let root = libm::sqrtf(((sill + 0.002) / (density + 0.002)).clamp(0.0, 1.0));
        root * libm::sqrtf(libm::sqrtf(root))
    };
    let mut bars: Vec<f32> = sill.into_iter().zip(density).map(ratio).collect();
    water.fill_land(grid, &mut bars, |_, seaward| {
        seaward.iter().sum::<f32>() / seaward.len() as f32
    });
    bars
}

/// Diffuses through wet nodes, to a standard deviation in cells. Each pass is an implicit step
/// along X and one along Z, so the cost does not grow with the distance.
fn diffuse(
    grid: Grid,
    is_wet: &[bool],
    values: &mut [f32],
    passes: usize,
    deviation: impl Fn(usize) -> f32,
) {
    let (count, columns) = (values.len(), grid.size[0]);
    let rate = |node: usize| {
        let cells = if is_wet[node] { deviation(node).min(300.0) } else { 0.0 };
        cells * cells / (2 * passes) as f32
    };
    let rates: Vec<f32> = (0..count).map(rate).collect();
    // The Thomas algorithm. For each node: its link to the one before, and one over its pivot.
    let factors = [1, columns].map(|stride| {
        let mut factors = vec![[0.0_f32; 2]; count];
        for node in (stride..count).filter(|node| stride > 1 || node % columns > 0) {
            factors[node][0] = rates[node].min(rates[node - stride]);
        }
        // The pivot less the link to the next node, which keeps a large link from cancelling.
        let mut own = vec![1.0_f32; count];
        for node in 0..count {
            if node >= stride {
                own[node] += factors[node][0] * own[node - stride] * factors[node - stride][1];
            }
            factors[node][1] =
                1.0 / (own[node] + factors.get(node + stride).map_or(0.0, |next| next[0]));
        }
        (stride, factors)
    });
    for (stride, factors) in factors.iter().cycle().take(2 * passes) {
        for node in 0..count {
            let before = node.checked_sub(*stride).map_or(0.0, |before| values[before]);
            // The tiny term keeps the tails from becoming subnormal, which is slow.
            values[node] = (values[node] + factors[node][0] * before + 1e-20) * factors[node][1];
        }
        for node in (0..count - stride).rev() {
            values[node] += factors[node + stride][0] * factors[node][1] * values[node + stride];
        }
    }
}
