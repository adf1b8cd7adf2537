//! Shelter in a lake. Its waves grow with their fetch, so they are low under the up-wave shore and
//! behind islands.

use super::layers::Layers;
use crate::site::Grid;
use crate::site::basin::BasinData;
use crate::waves::blend::Blend;
use crate::waves::checked::heading;
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec2;

/// Waves are at their full height after this many mean wavelengths of open water.
const FULL_FETCH: f64 = 12.0;

/// The fetch is averaged over directions this far to each side, in radians.
const SPREAD: f64 = 0.45;

/// The steepest that the limit on wavelengths is, so that the surface cannot fold where it changes.
const LIMIT_SLOPE: f32 = 0.5;

impl Layers {
    /// Limits a lake's waves by their fetch, unless they have no one direction. Returns whether it did.
    pub fn shelter(&mut self, basin: u8, lake: &BasinData) -> bool {
        let (Some((set, _)), Some(bounds)) = (&lake.waves, lake.bounds) else { return false };
        let (mut energy, mut flux, mut length) = (0.0, DVec2::ZERO, 0.0);
        for wave in Blend::Steady(set).components() {
            let square = wave.amplitude * wave.amplitude;
            energy += square;
            flux += wave.wave_vector * (square / wave.wave_number());
            length += square * wave.wavelength();
        }
        let size = libm::sqrt(flux.length_squared());
        let [columns, rows] =
            [0, 1].map(|axis| self.grid.span(axis, bounds[0][axis], bounds[1][axis]));
        if size <= 0.5 * energy || columns.len() < 2 || rows.len() < 2 {
            return false;
        }
        let (part, length) =
            (Grid { size: [columns.len(), rows.len()], ..self.grid }, length / energy);
        let nodes: Vec<usize> = self.grid.within(bounds).map(|(node, _)| node).collect();
        let is_wet: Vec<bool> =
            nodes.iter().map(|&node| self.basin(node) == basin && self.depth(node) > 0.0).collect();

        let mut exposure = vec![0.0; nodes.len()];
        for turn in [-SPREAD, 0.0, SPREAD] {
            let fetches = fetches(part, &is_wet, (flux / size).rotate(heading(turn)));
            let full = (FULL_FETCH * length / part.cell) as f32;
            exposure
                .iter_mut()
                .zip(fetches)
                .for_each(|(sum, cells)| *sum += libm::sqrtf((cells / full).min(1.0)) / 3.0);
        }
        part.fill(&mut exposure, |node| is_wet[node]);

        // A wave of the mean length keeps about the exposure's share of its height.
        let limit = |(index, &share): (usize, &f32)| {
            let is_border = part.neighbours(index).any(|other| self.basin(nodes[other]) != basin);
            let fourth = (share * share) * (share * share);
            if is_border {
                0.0
            } else {
                length as f32 * (0.4 * share + 8.0 * (fourth * fourth) * (fourth * fourth))
            }
        };
        let mut limits: Vec<f32> = exposure.iter().enumerate().map(limit).collect();
        part.sweep(&mut limits, |_| LIMIT_SLOPE * part.cell as f32);
        for (index, &node) in nodes.iter().enumerate() {
            if let Some(inland) = self.inland.get_mut(node).filter(|inland| inland.basin == basin) {
                (inland.exposure, inland.stream[1]) = (exposure[index], limits[index]);
            }
        }
        true
    }
}

/// The length of water up-wave of each node, in cells, by upwind differences.
fn fetches(grid: Grid, is_wet: &[bool], along: DVec2) -> Vec<f32> {
    let ([columns, rows], mut fetches) = (grid.size, vec![0.0_f32; is_wet.len()]);
    let [x, z] = along.abs().to_array().map(|part| part as f32);
    let node = |column: usize, row: usize| {
        let column = if along.x < 0.0 { columns - 1 - column } else { column };
        column + columns * if along.y < 0.0 { rows - 1 - row } else { row }
    };
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        if is_wet[node(column, row)] {
            let beside = column.checked_sub(1).map_or(0.0, |column| fetches[node(column, row)]);
            let behind = row.checked_sub(1).map_or(0.0, |row| fetches[node(column, row)]);
            fetches[node(column, row)] = (x * beside + z * behind + 1.0) / (x + z);
        }
    }
    fetches
}
