//! Traces a band's rays, whose density is the square of the refraction coefficient.

use super::inflow::Inflow;
use super::seabed::{Medium, Water};
use crate::kernel::site::coast::DIRECTIONS;
use crate::site::Grid;
use crate::waves::checked::heading;
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::DVec2;

/// Directions that are traced across a band.
const FAN: usize = 7;

/// It spreads the rays' starting points evenly.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// What the rays leave at each node.
pub struct Rays {
    pub density: Vec<f32>,
    /// The same, weighted by the least depth that each ray has met over its depth here. It is empty
    /// unless it was asked for.
    pub sill: Vec<f32>,
}

struct Tracer<'a> {
    size: [usize; 2],
    water: &'a Water,
    turning: &'a [[f32; 2]],
    least_depth: f32,
    rays: Rays,
}

/// `least_depth` is given if the sill is wanted.
pub fn trace(
    grid: Grid,
    (water, medium): (&Water, &Medium),
    inflow: &Inflow<'_>,
    middle: DVec2,
    least_depth: Option<f64>,
) -> Rays {
    let rays = Rays {
        density: vec![0.0; grid.nodes()],
        sill: vec![0.0; least_depth.map_or(0, |_| grid.nodes())],
    };
    let mut tracer = Tracer {
        size: grid.size,
        water,
        turning: &medium.turning,
        least_depth: least_depth.unwrap_or(0.0) as f32,
        rays,
    };
    for member in 0..FAN {
        let turn = ((member as f64 + 0.5) / FAN as f64 - 0.5) * TAU / DIRECTIONS as f64;
        let direction = middle.rotate(heading(turn));
        for axis in (0..2).filter(|_| !inflow.is_blocked(direction)) {
            let inward = if inflow.enters_high(direction)[axis] { -1.0 } else { 1.0 };
            let (edge, part) = (inflow.edge(direction, axis), (member as f64 + 0.5) / FAN as f64);
            for (index, pair) in edge.windows(2).enumerate() {
                let [from, to] = [0, 1].map(|end| {
                    DVec2::new(
                        (pair[end].0 % grid.size[0]) as f64,
                        (pair[end].0 / grid.size[0]) as f64,
                    )
                });
                let wave_vector = pair[0].1.wave_vector.lerp(pair[1].1.wave_vector, part);
                let along = wave_vector / libm::sqrt(wave_vector.length_squared()).max(1e-12);
                let density = pair[0].1.density + (pair[1].1.density - pair[0].1.density) * part;
                let weight = density * along[axis] * inward / FAN as f64;
                let lead = libm::fmod((index * FAN + member) as f64 * GOLDEN_RATIO + 0.5, 1.0);
                if weight > 0.0 {
                    let [start, along] = [from.lerp(to, part) + along * lead, along]
                        .map(|vector| vector.to_array().map(|part| part as f32));
                    tracer.follow([start, along], weight as f32, lead as f32, pair[0].1.sill);
                }
            }
        }
    }
    tracer.finish()
}

impl Tracer<'_> {
    /// Follows a ray in steps of one cell, until it meets land or leaves the map. It has come `lead`
    /// cells already, over a least depth of `sill`.
    fn follow(
        &mut self,
        [[mut x, mut z], [mut along_x, mut along_z]]: [[f32; 2]; 2],
        weight: f32,
        lead: f32,
        sill: f32,
    ) {
        let ([columns, rows], mut least, mut step) =
            (self.size, sill.max(self.least_depth), 0.5 + lead);
        for _ in 0..2 * (columns + rows) {
            if !(x >= 0.0 && z >= 0.0 && x < (columns - 1) as f32 && z < (rows - 1) as f32) {
                return;
            }
            let (column, row) = (x as u32, z as u32);
            let (across, down, first) =
                (x - column as f32, z - row as f32, row as usize * columns + column as usize);
            if !self.water.is_wet
                [first + usize::from(across > 0.5) + usize::from(down > 0.5) * columns]
            {
                return;
            }
            let nodes = [first, first + 1, first + columns, first + columns + 1];
            let shares = [
                (1.0 - across) * (1.0 - down),
                across * (1.0 - down),
                (1.0 - across) * down,
                across * down,
            ];
            let (mut turning_x, mut turning_z) = (0.0, 0.0);
            for corner in 0..4 {
                self.rays.density[nodes[corner]] += weight * shares[corner];
                turning_x += self.turning[nodes[corner]][0] * shares[corner];
                turning_z += self.turning[nodes[corner]][1] * shares[corner];
            }
            if !self.rays.sill.is_empty() {
                let depth: f32 =
                    (0..4).map(|corner| self.water.depth[nodes[corner]] * shares[corner]).sum();
                let depth = depth.max(self.least_depth);
                least = least.min(depth);
                (0..4).for_each(|corner| {
                    self.rays.sill[nodes[corner]] += weight * shares[corner] * (least / depth)
                });
            }
            let turn = ((along_x * turning_z - along_z * turning_x) * step).clamp(-0.5, 0.5);
            // A rotation by about `turn`, and a Newton step towards unit length.
            let (keep, square) = (1.0 - 0.5 * turn * turn, along_x * along_x + along_z * along_z);
            let (keep, turn) = (keep * (1.5 - 0.5 * square), turn * (1.5 - 0.5 * square));
            (along_x, along_z) = (along_x * keep - along_z * turn, along_z * keep + along_x * turn);
            (x, z, step) = (x + along_x, z + along_z, 1.0);
        }
    }

    /// A node beside land or the map's edge gathers from less water, so it is scaled up.
    fn finish(mut self) -> Rays {
        let ([columns, rows], is_wet) = (self.size, &self.water.is_wet);
        let taps = |at: usize, count: usize| {
            let (before, after) = (f32::from(at > 0), f32::from(at + 1 < count));
            [
                (at.saturating_sub(1), before / 8.0),
                (at, 0.375 * (before + after)),
                ((at + 1).min(count - 1), after / 8.0),
            ]
        };
        for node in 0..is_wet.len() {
            let mut gathered = 0.0;
            for (row, row_share) in taps(node / columns, rows) {
                for (column, share) in taps(node % columns, columns) {
                    gathered += row_share * share * f32::from(is_wet[row * columns + column]);
                }
            }
            let factor = if is_wet[node] { 1.0 / gathered } else { 0.0 };
            self.rays.density[node] *= factor;
            self.rays.sill.get_mut(node).into_iter().for_each(|sill| *sill *= factor);
        }
        self.rays
    }
}
