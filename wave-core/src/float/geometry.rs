//! The interface that the two kinds of hull share.

use super::facets::Facets;
use super::probes::Probes;
use super::spatial::{Mat6, Vec6};
use super::wetted::{Patch, WaterSample, WetLanes};
use crate::mesh::clip::WorldAxes;
use glam::DVec3;

/// A hull's triangles or probes, in its own axes and about its centroid.
#[derive(Clone, Debug)]
pub(super) enum Geometry {
    Facets(Facets),
    Probes(Probes),
}

impl Geometry {
    /// The points whose depths say what is wet: vertices, or the probes' centres.
    pub fn points(&self) -> &[DVec3] {
        match self {
            Self::Facets(facets) => facets.mesh.vertices(),
            Self::Probes(probes) => &probes.centres,
        }
    }

    /// How many points the water is sampled at.
    pub fn sample_count(&self) -> usize {
        match self {
            Self::Facets(_) => self.points().len(),
            Self::Probes(probes) => probes.sample_count(),
        }
    }

    /// Appends those points, as offsets in the world's axes. The first are the
    /// [`points`](Self::points).
    pub fn positions(&self, axes: WorldAxes, positions: &mut impl Extend<DVec3>) {
        positions.extend(self.points().iter().map(|&point| axes.to_world(point)));
        if let Self::Probes(probes) = self {
            positions.extend(probes.base_positions(axes));
        }
    }

    /// Shows `visit` the wet parts, several at a time. With `SHORTCUT`, triangles that are wholly
    /// wet skip the clipping, and each takes the mean velocity at all of its corners.
    #[inline(always)]
    pub fn visit_wet<const SHORTCUT: bool>(
        &self,
        samples: &[WaterSample],
        axes: WorldAxes,
        visit: impl FnMut(&WetLanes),
    ) {
        match self {
            Self::Facets(facets) => facets.visit_wet::<SHORTCUT>(samples, axes, visit),
            Self::Probes(probes) => probes.visit_wet(samples, axes, visit),
        }
    }

    /// With the points at these depths: ∫ depth dV, and the wetted area.
    pub fn potential_and_area(&self, depths: &[f64], up: DVec3) -> [f64; 2] {
        match self {
            Self::Facets(facets) => facets.potential_and_area(depths, up),
            Self::Probes(probes) => probes.potential_and_area(depths, up),
        }
    }

    /// The thickness of the added-mass layer on a face whose normal is X, Y or Z.
    pub fn layers(&self) -> DVec3 {
        match self {
            Self::Facets(facets) => facets.layers,
            Self::Probes(probes) => probes.layers(),
        }
    }

    /// With the points at these depths: ∫ depth dV, and the sum of [`Patch::added_energy`].
    pub fn energies(&self, depths: &[f64], up: DVec3, motion: Vec6) -> [f64; 2] {
        match self {
            Self::Facets(facets) => facets.energies(depths, up, motion),
            Self::Probes(probes) => probes.energies(depths, up, motion),
        }
    }

    /// The added mass that patches gain from one pose to another, divided by its density. Each pose
    /// is the points' depths and the up vector.
    pub fn added_volume_gain(
        &self,
        before: (&[WaterSample], DVec3),
        after: (&[f64], DVec3),
    ) -> Mat6 {
        let mut gained = Mat6::default();
        let visit = |before: Patch, after: Patch| {
            if after.area > before.area {
                gained.add_outer(after.axis(), after.added_volume() - before.added_volume());
            }
        };
        match self {
            Self::Facets(facets) => facets.visit_patch_changes(before.0, after.0, visit),
            Self::Probes(probes) => probes.visit_patch_changes(before, after, visit),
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
