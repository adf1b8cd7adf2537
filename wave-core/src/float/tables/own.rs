//! A user's own added mass, damping and resistance.

use super::lattice::Weights;
use super::modes::Seakeeping;
use crate::error::check;
use crate::float::spatial::{Mat6, Vec6};
use crate::float::{Hull, HullDesc};
use crate::mesh::clip::WorldAxes;
use crate::{Error, WATER_DENSITY, limits};
use alloc::vec::Vec;
use core::array::from_fn;
use glam::dvec3;

/// How far a matrix may be from symmetric or from positive, as a share of its largest entry. That
/// allows for a panel code's errors.
const TOLERANCE: f64 = 0.02;

/// The most by which a matrix scales the estimated wave force.
const MOST_SCALE: f64 = 4.0;

/// The user's matrices over ρ, about the hull's centroid.
pub(super) struct OwnMatrices([Option<Mat6>; 2]);

impl OwnMatrices {
    pub fn new(hull: &Hull, desc: &HullDesc) -> Result<Self, Error> {
        let arm = 0.5 * hull.bounds[0].distance(hull.bounds[1]);
        let checked = |field, rows: [[f64; 6]; 6], symmetric: bool| {
            rows.as_flattened()
                .iter()
                .try_for_each(|&x| check(field, x, limits::FORCE, "").map(drop))?;
            let matrix = Mat6(rows.map(Vec6)).moved(-hull.centre) * (1.0 / WATER_DENSITY);
            let largest = |matrix: Mat6| {
                let scaled = matrix.scaled(Vec6([arm, arm, arm, 1.0, 1.0, 1.0]));
                scaled.0.iter().flat_map(|row| row.0).fold(0.0, |most, x| x.abs().max(most))
            };
            let (skew, positive) =
                ((matrix - matrix.transposed()) * 0.5, matrix.positive_part(arm));
            if symmetric && largest(skew) > TOLERANCE * largest(matrix) {
                return Err(Error::new(field, "must be symmetric"));
            }
            let is_negative = |i: usize| {
                let reach = if i < 3 { arm * arm } else { 1.0 };
                matrix.0[i].0[i] * reach < -0.01 * TOLERANCE * largest(matrix)
            };
            if (0..6).any(is_negative)
                || largest(matrix - skew - positive) > TOLERANCE * largest(matrix)
            {
                return Err(Error::new(
                    field,
                    "must be positive semidefinite, or it would create energy",
                ));
            }
            Ok(if symmetric { positive } else { positive + skew })
        };
        Ok(Self([
            desc.added_mass_matrix
                .map(|rows| checked("added_mass_matrix", rows, true))
                .transpose()?,
            desc.damping_matrix.map(|rows| checked("damping_matrix", rows, false)).transpose()?,
        ]))
    }

    /// Puts them in place of the estimates, which are in these axes, and applies the hull's factors.
    /// The wave force scales with the matrix that it comes from.
    pub fn apply(&self, hull: &Hull, axes: WorldAxes, estimates: &mut Seakeeping) {
        let [x, up, z] = [0, 1, 2].map(|i| dvec3(axes.x[i], axes.up[i], axes.z[i]));
        let Seakeeping { added_mass, damping, diffraction } = estimates;
        for ((own, estimate), terms) in self.0.iter().zip([added_mass, damping]).zip(Weights::TERMS)
        {
            let Some(own) = own.map(|own| own.to_body(WorldAxes { x, up, z })) else { continue };
            let ratio = |i: usize| (own.0[i].0[i] / estimate.0[i].0[i].max(1e-30)).min(MOST_SCALE);
            let scale = Vec6(from_fn(ratio));
            for weights in diffraction.iter_mut() {
                weights.0[terms.clone()]
                    .iter_mut()
                    .for_each(|weight| *weight = weight.scaled(scale));
            }
            *estimate = own;
        }
        estimates.scale([hull.coefficients.added_mass, hull.coefficients.wave_damping]);
    }
}

/// Speeds and resistances, with the speeds rising.
#[derive(Clone, Debug)]
pub(in crate::float) struct ResistanceCurve(Vec<[f64; 2]>);

impl ResistanceCurve {
    pub(super) fn new(points: &[[f64; 2]]) -> Result<Option<Self>, Error> {
        check("resistance", points.len() as f64, 0.0..=limits::RESISTANCE_POINTS as f64, "points")?;
        let mut before = -1.0;
        for &[speed, force] in points {
            check("resistance", speed, 0.0..=1000.0, "m/s")?;
            check("resistance", force, 0.0..=*limits::FORCE.end(), "N")?;
            if speed <= before || (speed < 1e-3 && (force > 0.0 || points.len() == 1)) {
                let rule = "must have rising speeds, one of them above 0, and no force at rest";
                return Err(Error::new("resistance", rule).got(speed));
            }
            before = speed;
        }
        let moving = Vec::from_iter(points.iter().copied().filter(|point| point[0] >= 1e-3));
        Ok((!moving.is_empty()).then_some(Self(moving)))
    }

    /// The resistance over the speed. The curve is straight between its points, and goes as the
    /// square of the speed outside them.
    pub fn damping(&self, speed: f64) -> f64 {
        let next = self.0.partition_point(|point| point[0] < speed);
        let ([slow, low], [fast, high]) =
            (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        if slow == fast {
            return low * speed / (slow * slow);
        }
        (low + (high - low) * (speed - slow) / (fast - slow)) / speed
    }
}
