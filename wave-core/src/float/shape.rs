//! The interface that the two kinds of hull share.

use super::facets::Facets;
use super::lanes::vectorized;
use super::probes::Probes;
use super::six::{Mat6, Vec6};
use super::wetted::{Patch, Reading, Wetted};
use crate::mesh::cut::Axes;
use glam::DVec3;

/// A hull's shape, in its own axes and about its centre.
#[derive(Clone, Debug)]
pub(super) enum Shape {
    Facets(Facets),
    Probes(Probes),
}

impl Shape {
    /// The points whose depths say what is wet: vertices, or the probes' centres.
    pub fn points(&self) -> &[DVec3] {
        match self {
            Self::Facets(facets) => facets.mesh.vertices(),
            Self::Probes(probes) => &probes.centres,
        }
    }

    /// How many places the water is read at.
    pub fn readings(&self) -> usize {
        match self {
            Self::Facets(_) => self.points().len(),
            Self::Probes(probes) => probes.readings(),
        }
    }

    /// Those places as offsets in the world's axes. The first are the [`points`](Self::points).
    pub fn places(&self, axes: Axes, places: &mut impl Extend<DVec3>) {
        places.extend(self.points().iter().map(|&point| axes.to_world(point)));
        if let Self::Probes(probes) = self {
            places.extend(probes.feet(axes));
        }
    }

    /// Sums over all that is wet, for a body in this motion.
    pub fn gather(&self, readings: &[Reading], axes: Axes, motion: Vec6) -> Wetted {
        match self {
            Self::Facets(facets) => vectorized(
                #[inline(always)]
                || facets.gather(readings, axes, motion),
            ),
            Self::Probes(probes) => vectorized(
                #[inline(always)]
                || probes.gather(readings, axes, motion),
            ),
        }
    }

    /// With the points at these depths: ∫ depth dV, and the sum of [`Patch::stirred`].
    pub fn energies(&self, depths: &[f64], up: DVec3, motion: Vec6) -> [f64; 2] {
        match self {
            Self::Facets(facets) => facets.energies(depths, up, motion),
            Self::Probes(probes) => probes.energies(depths, up, motion),
        }
    }

    /// The inertia of the water that patches take on as the hull goes from one pose to another,
    /// over its density. Each pose is the points' depths and the way up.
    pub fn gained(&self, before: (&[Reading], DVec3), after: (&[f64], DVec3)) -> Mat6 {
        let mut gained = Mat6::default();
        let visit = |before: Patch, after: Patch| {
            if after.area > before.area {
                gained.add_outer(after.axis(), after.carried() - before.carried());
            }
        };
        match self {
            Self::Facets(facets) => facets.changes(before.0, after.0, visit),
            Self::Probes(probes) => probes.changes(before, after, visit),
        }
        gained
    }

    /// The heights of the lowest and the highest point, measured along `up`.
    pub fn span(&self, up: DVec3) -> [f64; 2] {
        let heights = self.points().iter().enumerate().map(|(index, point)| {
            let thickness = match self {
                Self::Facets(_) => 0.0,
                Self::Probes(probes) => probes.thickness(index, up),
            };
            [-0.5, 0.5].map(|side| point.dot(up) + side * thickness)
        });
        heights.fold([f64::INFINITY, f64::NEG_INFINITY], |a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}
