//! Columns of samples under a hull, from which the water's acceleration and velocity are
//! interpolated anywhere on it.
//!
//! The columns stand at Chebyshev's nodes, and the interpolation between them is Lagrange's. Down a
//! column, dynamic head is quadratic in the depth under the moving surface, and velocity is linear.

use crate::GRAVITY;
use crate::float::smoothstep;
use crate::float::spatial::Vec6;
use crate::float::wetted::WaterSample;
use crate::mesh::clip::WorldAxes;
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::PI;
use core::ops::Range;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

/// The depths of a column's two samples, in drafts.
const DEPTHS: [f64; 2] = [0.45, 1.2];

/// The most columns along either axis.
const MOST: usize = 10;

/// The least half-width and depth of a lattice, in metres. Closer samples would differ by little
/// more than the kernel's rounding.
const LEAST: f64 = 0.08;

/// What one column reads: the head's three coefficients by depth, then the velocity and its
/// derivative by depth.
pub(in crate::float) type Column = [f64; 9];

/// The load over ρ for a unit of each number of a [`Column`].
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::float) struct Weights(pub [Vec6; 9]);

impl Weights {
    /// The terms that come from the added mass, and those that come from the damping.
    pub(super) const TERMS: [Range<usize>; 2] = [0..3, 3..9];
}

#[derive(Clone, Debug)]
pub(in crate::float) struct Lattice {
    middle: DVec2,
    half: DVec2,
    /// Along X and Z, from the middle.
    nodes: [Vec<f64>; 2],
    /// Each column's place from the middle, and its weight in a mean and in a mean gradient.
    columns: Vec<(DVec2, f64, DVec2)>,
}

/// The water's mean motion under a hull, in the lattice's axes.
#[derive(Clone, Copy, Default)]
pub(in crate::float) struct MeanWater {
    pub velocity: DVec3,
    pub acceleration: DVec3,
    /// The gradients along X and Z of the surface's height, and of the vertical velocity.
    pub slope: DVec2,
    pub slope_rate: DVec2,
}

/// The columns along X and Z that resolve this wave, or more if there is a `budget` for them.
pub(super) fn counts(size: DVec2, wave: f64, budget: usize) -> [usize; 2] {
    let mut counts = size.to_array().map(|side| ((2.0 + 3.0 * side / wave) as usize).min(MOST));
    loop {
        let axis = usize::from(size.y / (counts[1] - 1) as f64 > size.x / (counts[0] - 1) as f64);
        if counts[axis] == MOST || (counts[axis] + 1) * counts[1 - axis] > budget {
            return counts;
        }
        counts[axis] += 1;
    }
}

impl Lattice {
    pub(super) fn new([low, high]: [DVec3; 2], counts: [usize; 2]) -> Self {
        let half = (0.5 * (high - low).xz()).max(DVec2::splat(LEAST));
        let angles = |axis: usize| {
            (0..counts[axis])
                .map(move |index| libm::sincos(PI * (index as f64 + 0.5) / counts[axis] as f64))
        };
        let column =
            |(x, z): ((f64, f64), (f64, f64))| (dvec2(x.1, z.1) * half, x.0 * z.0, DVec2::ZERO);
        let mut columns: Vec<_> =
            angles(0).flat_map(|x| angles(1).map(move |z| (x, z))).map(column).collect();
        let total: f64 = columns.iter().map(|column| column.1).sum();
        let spread: DVec2 = columns.iter().map(|&(place, weight, _)| place * place * weight).sum();
        for (place, weight, gradient) in &mut columns {
            (*weight, *gradient) = (*weight / total, *place * *weight / spread);
        }
        let nodes = [0, 1].map(|axis| angles(axis).map(|(_, cos)| cos * half[axis]).collect());
        Self { middle: 0.5 * (low + high).xz(), half, nodes, columns }
    }

    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn radius(&self) -> f64 {
        self.half.length()
    }

    /// The depth that the samples span. Under a shallow hull it is that of the added mass.
    fn reach(&self, draft: f64) -> f64 {
        draft.max(0.25 * self.half.min_element()).max(LEAST)
    }

    /// Each column's two points, for a hull that floats with this waterline and draft.
    pub fn points(&self, waterline: f64, draft: f64) -> impl Iterator<Item = DVec3> {
        let heights = DEPTHS.map(|depth| waterline - depth * self.reach(draft));
        self.columns.iter().flat_map(move |&(place, ..)| {
            heights.map(|y| dvec3(self.middle.x + place.x, y, self.middle.y + place.y))
        })
    }

    /// Fits the samples of [`points`](Self::points), and leaves in `columns` what their mean does not
    /// account for. Depths are measured from `cover` under the surface. `deep` is from 0 to 1, and
    /// leaves the surface out of the fit.
    pub fn read(
        &self,
        (samples, frame): (&[WaterSample], WorldAxes),
        draft: f64,
        (cover, deep): (f64, f64),
        columns: &mut [Column],
    ) -> MeanWater {
        let (reach, middle) = (self.reach(draft), 0.5 * draft);
        let (mut mean, mut head_slope, mut lift) = (MeanWater::default(), DVec2::ZERO, 0.0);
        let (mut level, first) = (0.0, samples[0].depth);
        for (([upper, lower], column), &(_, weight, gradient)) in
            samples.as_chunks().0.iter().zip(&mut *columns).zip(&self.columns)
        {
            // The dynamic head, less the surface's height.
            let excess = |sample: &WaterSample| {
                if sample.depth > 0.0 { sample.head - sample.depth } else { 0.0 }
            };
            let (near, far) = (upper.depth.max(0.0), lower.depth.max(0.0));
            let per_gap = 1.0 / (far - near).max(0.2 * reach);
            let slope = (excess(lower) - excess(upper)) * per_gap;
            let trust = smoothstep(0.05 * reach, 0.25 * reach, near) * (1.0 - deep);
            let curve = trust * (slope * near - excess(upper)) / (near * far).max(1e-30);
            let height = upper.depth - first;
            let head = height + excess(upper) + (cover - near) * (slope + curve * (cover - far));
            let rate = slope + curve * (2.0 * cover - near - far);
            let shear = frame.to_world(lower.flow - upper.flow) * per_gap;
            let flow = frame.to_world(upper.flow) + shear * (cover - near);
            *column = [head, rate, curve, flow.x, flow.y, flow.z, shear.x, shear.y, shear.z];

            let (central, flow) = (head + middle * (rate + middle * curve), flow + shear * middle);
            level += weight * central;
            head_slope += gradient * central;
            lift += weight * (rate + 2.0 * middle * curve);
            mean.velocity += flow * weight;
            mean.slope += gradient * height;
            mean.slope_rate += gradient * flow.y;
        }
        for (column, &(place, ..)) in columns.iter_mut().zip(&self.columns) {
            column[0] -= level + head_slope.dot(place);
            column[1] -= lift;
            column[3..6]
                .iter_mut()
                .zip(mean.velocity.to_array())
                .for_each(|(flow, mean)| *flow -= mean);
        }
        mean.acceleration = dvec3(-head_slope.x, lift, -head_slope.y) * GRAVITY;
        mean
    }

    pub(super) fn no_weights(&self) -> Vec<Weights> {
        vec![Weights::default(); self.columns.len()]
    }

    /// Adds loads that are dot products with the water's acceleration and with its velocity, at two
    /// depths under a point.
    pub(super) fn add_weights(
        &self,
        all: &mut [Weights],
        point: DVec3,
        taps: [(f64, &[[DVec3; 6]; 2]); 2],
    ) {
        // What multiplies a column's basis function, and its derivatives along X and Z.
        let (mut plain, mut along, mut across) =
            (Weights::default(), [Vec6::default(); 3], [Vec6::default(); 3]);
        for (depth, [acceleration, velocity]) in taps {
            let [x, y, z] =
                [0, 1, 2].map(|axis| Vec6(acceleration.map(|load| load[axis] * GRAVITY)));
            let (powers, rates) = ([1.0, depth, depth * depth], [0.0, 1.0, 2.0 * depth]);
            for order in 0..3 {
                along[order] += x * -powers[order];
                across[order] += z * -powers[order];
                plain.0[order] += y * rates[order];
            }
            for axis in 0..3 {
                let load = Vec6(velocity.map(|load| load[axis]));
                plain.0[3 + axis] += load;
                plain.0[6 + axis] += load * depth;
            }
        }
        let place = point.xz() - self.middle;
        let [xs, zs] = [0, 1].map(|axis| lagrange(&self.nodes[axis], place[axis]));
        let bases = xs.iter().flat_map(|x| zs.iter().map(move |z| (x, z)));
        for (Weights(weights), (&[x, dx], &[z, dz])) in all.iter_mut().zip(bases) {
            weights.iter_mut().zip(plain.0).for_each(|(weight, load)| *weight += load * (x * z));
            for order in 0..3 {
                weights[order] += along[order] * (dx * z) + across[order] * (x * dz);
            }
        }
    }
}

/// Each node's basis polynomial at `x`, and its derivative.
fn lagrange(nodes: &[f64], x: f64) -> Vec<[f64; 2]> {
    let basis = |&own: &f64| {
        nodes.iter().filter(|&&node| node != own).fold([1.0, 0.0], |[value, slope], node| {
            let per_gap = 1.0 / (own - node);
            [value * (x - node) * per_gap, (slope * (x - node) + value) * per_gap]
        })
    };
    nodes.iter().map(basis).collect()
}
