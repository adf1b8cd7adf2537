//! The interface that the two kinds of hull share.

use super::facets::Facets;
use super::probes::Probes;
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

    /// Sums over all that is wet.
    pub fn gather(&self, readings: &[Reading], axes: Axes, wetted: &mut Wetted) {
        match self {
            Self::Facets(facets) => facets.gather(readings, axes, wetted),
            Self::Probes(probes) => probes.gather(readings, axes, wetted),
        }
    }

    /// Visits each patch that is wet when the points lie at these depths, with its index and its
    /// part of ∫ depth dV.
    #[inline(always)]
    pub fn patches(&self, depths: &[f64], up: DVec3, visit: impl FnMut(usize, Patch, f64)) {
        match self {
            Self::Facets(facets) => facets.patches(depths, up, visit),
            Self::Probes(probes) => probes.patches(depths, up, visit),
        }
    }

    /// The wet area of one patch.
    pub fn wet_area(&self, index: usize, readings: &[Reading], up: DVec3) -> f64 {
        match self {
            Self::Facets(facets) => facets.wet_area(index, readings),
            Self::Probes(probes) => probes.wet_area(index, readings, up),
        }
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
