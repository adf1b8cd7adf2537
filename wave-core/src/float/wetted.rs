//! Integrals over the wetted surface, which triangles and probes accumulate in the same way.
//!
//! All are in the hull's frame and about its centre, and leave out the density of water.

use super::lanes::LaneArray;
use super::spatial::{Mat6, Vec6};
use crate::mesh::clip::{Displaced, Waterplane};
use glam::{DVec3, dvec2, dvec3};

/// The water at one of a hull's points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WaterSample {
    /// Metres under the surface; negative in air.
    pub depth: f64,
    /// Pressure, as metres of water.
    pub head: f64,
    /// The water's velocity, in the hull's frame.
    pub flow: DVec3,
}

impl WaterSample {
    pub fn still(depth: f64) -> Self {
        Self { depth, head: depth, flow: DVec3::ZERO }
    }
}

/// A small, flat, wet part of a hull.
pub(super) struct Patch {
    pub point: DVec3,
    pub normal: DVec3,
    pub area: f64,
    /// The thickness of its added-mass layer: the water that moves with it along its normal.
    pub layer: f64,
}

impl Patch {
    /// The vector whose dot product with the body's velocity is the patch's speed along its normal.
    #[inline(always)]
    pub fn axis(&self) -> Vec6 {
        Vec6::force_at(self.point, self.normal)
    }

    /// Twice the kinetic energy of its added mass, divided by that mass's density.
    #[inline(always)]
    pub fn added_energy(&self, motion: Vec6) -> f64 {
        let speed = self.axis().dot(motion);
        self.added_volume() * speed * speed
    }

    /// The volume of its added-mass layer.
    #[inline(always)]
    pub fn added_volume(&self) -> f64 {
        self.area * self.layer
    }
}

/// A load of `drive` − `matrix`·motion, which pulls a body's motion towards the water's.
#[derive(Clone, Copy, Default)]
pub(super) struct Coupling {
    pub matrix: Mat6,
    pub drive: Vec6,
}

impl Coupling {
    /// Ties the body's speed along `axis` to the water's speed that way.
    #[inline(always)]
    pub fn add(&mut self, axis: Vec6, water_speed: f64, strength: f64) {
        self.matrix.add_outer(axis, strength);
        self.drive += axis * (strength * water_speed);
    }

    pub fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.matrix += other.matrix * factor;
        self.drive += other.drive * factor;
    }
}

/// [`Displaced`], [`Waterplane`] and the pressure's load, in lanes.
#[derive(Default)]
pub(super) struct Volumes {
    displaced: LaneArray<8>,
    waterplane: LaneArray<6>,
    pressure: LaneArray<6>,
}

impl Volumes {
    #[inline(always)]
    pub fn add(&mut self, lane: usize, other: &Self) {
        self.displaced.add(lane, other.displaced.get(lane));
        self.waterplane.add(lane, other.waterplane.get(lane));
        self.pressure.add(lane, other.pressure.get(lane));
    }

    /// The totals. The last is the pressure's force and torque, over ρg.
    #[inline(always)]
    pub fn finish(&self) -> (Displaced, Waterplane, Vec6) {
        let [volume, wetted_area, vectors @ ..] = self.displaced.totals();
        let (moment, depth_moment) = (Vec6(vectors).linear(), Vec6(vectors).angular());
        let [area, x, z, xx, xz, zz] = self.waterplane.totals();
        (
            Displaced { volume, moment, depth_moment, wetted_area },
            Waterplane { area, first: dvec2(x, z), second: dvec3(xx, xz, zz) },
            Vec6(self.pressure.totals()),
        )
    }
}

/// The wet part of one piece of hull in each lane.
#[derive(Default)]
pub(super) struct WetLanes {
    pub volumes: Volumes,
    points: LaneArray<3>,
    normals: LaneArray<3>,
    flows: LaneArray<3>,
    /// Area, layer and head.
    scalars: LaneArray<3>,
}

impl WetLanes {
    #[inline(always)]
    pub fn set_volume(
        &mut self,
        lane: usize,
        displaced: Displaced,
        plane: Waterplane,
        pressure: Vec6,
    ) {
        let Displaced { volume, moment: m, depth_moment: s, wetted_area } = displaced;
        self.volumes.displaced.set(lane, [volume, wetted_area, m.x, m.y, m.z, s.x, s.y, s.z]);
        let Waterplane { area, first, second } = plane;
        self.volumes.waterplane.set(lane, [area, first.x, first.y, second.x, second.y, second.z]);
        self.volumes.pressure.set(lane, pressure.0);
    }

    /// `head` and `flow` are the water's pressure head and velocity on the patch.
    #[inline(always)]
    pub fn set_patch(&mut self, lane: usize, patch: &Patch, head: f64, flow: DVec3) {
        self.points.set(lane, patch.point.to_array());
        self.normals.set(lane, patch.normal.to_array());
        self.flows.set(lane, flow.to_array());
        self.scalars.set(lane, [patch.area, patch.layer, head]);
    }

    /// What [`set_patch`](Self::set_patch) was given.
    #[inline(always)]
    pub fn patch(&self, lane: usize) -> (Patch, f64, DVec3) {
        let [area, layer, head] = self.scalars.get(lane);
        let (point, normal) = (self.points.vector(lane), self.normals.vector(lane));
        (Patch { point, normal, area, layer }, head, self.flows.vector(lane))
    }
}

/// A [`Coupling`] in lanes. The matrix is symmetric, so four cyclic diagonals hold all of it.
#[derive(Default)]
pub(super) struct CouplingSums {
    diagonals: [LaneArray<6>; 4],
    drive: LaneArray<6>,
}

impl CouplingSums {
    #[inline(always)]
    pub fn add(&mut self, lane: usize, axis: Vec6, water_speed: f64, strength: f64) {
        let (weighted, [a, b, c, d, e, f]) = (axis * strength, axis.0);
        self.diagonals[0].add(lane, weighted.scaled(axis).0);
        self.diagonals[1].add(lane, weighted.scaled(Vec6([b, c, d, e, f, a])).0);
        self.diagonals[2].add(lane, weighted.scaled(Vec6([c, d, e, f, a, b])).0);
        self.diagonals[3].add(lane, weighted.scaled(Vec6([d, e, f, a, b, c])).0);
        self.drive.add(lane, (weighted * water_speed).0);
    }

    #[inline(always)]
    pub fn finish(&self) -> Coupling {
        let mut matrix = Mat6::default();
        for (offset, diagonal) in self.diagonals.iter().enumerate() {
            for (i, total) in diagonal.totals().into_iter().enumerate() {
                let j = (i + offset) % 6;
                (matrix.0[i].0[j], matrix.0[j].0[i]) = (total, total);
            }
        }
        Coupling { matrix, drive: Vec6(self.drive.totals()) }
    }
}

/// The water's mean velocity over the wetted area, given its integral. If nothing is wet, it is
/// that of the surface nearest the hull.
pub(super) fn mean_flow(integral: DVec3, area: f64, samples: &[WaterSample]) -> DVec3 {
    if area > 1e-30 {
        return integral / area;
    }
    samples
        .iter()
        .fold(&samples[0], |lowest, next| if next.depth > lowest.depth { next } else { lowest })
        .flow
}
