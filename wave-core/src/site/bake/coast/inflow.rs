//! How waves enter the map.
//!
//! If its rim slopes, they have come over straight contours, and follow Snell's law. Otherwise they
//! keep their direction, and take only the local wavelength.

use super::seabed::{Medium, Water};
use crate::site::Grid;
use alloc::vec::Vec;
use glam::DVec2;

pub struct Inflow<'a> {
    grid: Grid,
    water: &'a Water,
    medium: &'a Medium,
    /// Across the contours, towards the shallows.
    onshore: Option<DVec2>,
    /// Whether the rim runs on for ever, and whether it also has land.
    is_endless: bool,
    has_endless_land: bool,
    deepest: f32,
}

/// A wave at a node of the rim.
#[derive(Clone, Copy)]
pub struct Entering {
    /// In radians per cell.
    pub wave_vector: DVec2,
    /// The density of its rays: the square of the refraction coefficient.
    pub density: f64,
    /// The least depth that it has crossed.
    pub sill: f32,
}

impl<'a> Inflow<'a> {
    pub fn new(grid: Grid, water: &'a Water, medium: &'a Medium, is_endless: bool) -> Self {
        // The mean gradient over the map, which is the difference between its opposite edges.
        let rises = DVec2::from([0, 1].map(|axis| {
            let sum = |is_high| -> f64 {
                grid.edge(axis, is_high)
                    .map(|node| libm::log(medium.wave_number[node].into()))
                    .sum()
            };
            (sum(true) - sum(false)) / grid.size[1 - axis] as f64
        }));
        let slope = rises / grid.extent();
        let onshore =
            (rises.abs().max_element() > 0.02).then(|| slope / libm::sqrt(slope.length_squared()));
        let rim = || (0..4).flat_map(|side| grid.edge(side / 2, side % 2 == 1));
        let has_endless_land = is_endless && rim().any(|node| water.depth[node] <= 0.0);
        let deepest = rim().map(|node| water.depth[node]).fold(0.0, f32::max);
        Self { grid, water, medium, onshore, is_endless, has_endless_land, deepest }
    }

    /// Whether waves with this heading would have to come from an endless shore.
    pub fn is_blocked(&self, heading: DVec2) -> bool {
        self.has_endless_land && self.onshore.is_some_and(|onshore| onshore.dot(heading) < -0.01)
    }

    fn wave(&self, heading: DVec2, node: usize) -> Entering {
        let offshore = f64::from(self.medium.offshore);
        let local =
            if self.water.is_wet[node] { self.medium.wave_number[node].into() } else { offshore };
        let sill = f32::MAX;
        let Some(onshore) = self.onshore.filter(|onshore| onshore.dot(heading) > -0.01) else {
            return Entering { wave_vector: heading * local, density: 1.0, sill };
        };
        let along = offshore * heading.dot(onshore.perp());
        let across = libm::sqrt((local * local - along * along).max(0.0));
        // The small terms keep the ratio of the cosines finite for waves that run along the contours.
        let density = (heading.dot(onshore).abs() + 0.005) / (across / local + 0.005);
        Entering {
            wave_vector: onshore * across + onshore.perp() * along,
            density: density.min(4.0),
            sill,
        }
    }

    /// For each axis, whether waves with this heading enter by its high edge.
    pub fn enters_high(&self, heading: DVec2) -> [bool; 2] {
        let bent = self.onshore.filter(|onshore| onshore.dot(heading) > -0.01).unwrap_or_default();
        (heading + 0.02 * bent).to_array().map(|part| part < 0.0)
    }

    /// The nodes of the edge that waves enter by, across an axis, from its up-wave end.
    pub fn edge(&self, heading: DVec2, axis: usize) -> Vec<(usize, Entering)> {
        let high = self.enters_high(heading);
        let mut edge: Vec<_> =
            self.grid.edge(axis, high[axis]).map(|node| (node, self.wave(heading, node))).collect();
        if high[1 - axis] {
            edge.reverse();
        }
        // Shallow water behind an endless bar is a lagoon, which the waves cannot reach.
        let is_wet = |node: usize| self.water.is_wet[node];
        for (index, stretch) in edge.chunk_by_mut(|a, b| is_wet(a.0) == is_wet(b.0)).enumerate() {
            let is_shallow =
                stretch.iter().all(|&(node, _)| self.water.depth[node] < 0.5 * self.deepest);
            if !is_wet(stretch[0].0) || (self.has_endless_land && index > 0 && is_shallow) {
                stretch.iter_mut().for_each(|(_, wave)| wave.density = 0.0);
            }
            // A bar that meets an endless rim runs on beyond it.
            let mut sill = f32::MAX;
            for (node, wave) in stretch.iter_mut().filter(|_| self.is_endless) {
                sill = sill.min(self.water.depth[*node]);
                wave.sill = sill;
            }
        }
        edge
    }
}
