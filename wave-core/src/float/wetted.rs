//! Integrals over the wetted surface, which triangles and probes accumulate in the same way.
//!
//! All are in the hull's frame and about its centre, and leave out the density of water.

use super::lanes::{LANES, LaneArray};
use super::spatial::{Mat6, Vec6};
use crate::GRAVITY;
use crate::mesh::clip::{Displaced, Waterplane};
use glam::{DMat3, DVec3, dvec2, dvec3};

/// The pressure coefficient of a face, front or back. It gives a cube a drag coefficient of 1.1 and
/// a sphere 0.55.
pub(super) const FACE_PRESSURE: f64 = 0.55;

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

pub(super) struct WettedIntegrals {
    pub displaced: Displaced,
    pub waterplane: Waterplane,
    /// Force and torque of the pressure, over ρg.
    pub pressure: Vec6,
    /// Added mass over its density: each patch is weighted by the volume of its layer.
    pub added_volume: Coupling,
    /// Quadratic drag, linearised: each patch is weighted by its area times its normal speed
    /// through the water.
    pub pressure_drag: Coupling,
    /// ∫ flow, ∫ r and ∫ r·rᵀ over the wet area.
    pub flow: DVec3,
    pub first: DVec3,
    pub second: DMat3,
}

/// [`Displaced`], [`Waterplane`] and the pressure's load, in lanes.
#[derive(Default)]
struct Volumes {
    displaced: LaneArray<8>,
    waterplane: LaneArray<6>,
    pressure: LaneArray<6>,
}

/// The wet part of one piece of hull in each lane.
#[derive(Default)]
pub(super) struct WetLanes {
    volumes: Volumes,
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
}

/// A [`WettedIntegrals`] while it is being summed.
#[derive(Default)]
pub(super) struct WettedSums {
    volumes: Volumes,
    added_volume: CouplingSums,
    pressure_drag: CouplingSums,
    flow: LaneArray<3>,
    first: LaneArray<3>,
    second: LaneArray<6>,
}

impl WettedSums {
    /// Adds every lane of `parts`, for a body in this motion.
    #[inline(always)]
    pub fn add(&mut self, parts: &WetLanes, motion: Vec6) {
        for lane in 0..LANES {
            self.volumes.displaced.add(lane, parts.volumes.displaced.get(lane));
            self.volumes.waterplane.add(lane, parts.volumes.waterplane.get(lane));
            self.volumes.pressure.add(lane, parts.volumes.pressure.get(lane));
            let [area, layer, head] = parts.scalars.get(lane);
            let patch = Patch {
                point: parts.points.vector(lane),
                normal: parts.normals.vector(lane),
                area,
                layer,
            };
            self.add_patch(lane, &patch, head, parts.flows.vector(lane), motion);
        }
    }

    #[inline(always)]
    fn add_patch(&mut self, lane: usize, patch: &Patch, head: f64, flow: DVec3, motion: Vec6) {
        let (axis, water_speed) = (patch.axis(), patch.normal.dot(flow));
        let normal_speed = axis.dot(motion) - water_speed;
        // Ventilation: suction on a face is limited to the static pressure there. So a transom runs
        // dry at speed, and a hull that leaps is not held back.
        let ventilation_limit = head * (2.0 * GRAVITY / FACE_PRESSURE);
        let slip = if (normal_speed < 0.0) & (normal_speed * normal_speed > ventilation_limit) {
            ventilation_limit / -normal_speed
        } else {
            normal_speed.abs()
        };
        self.added_volume.add(lane, axis, water_speed, patch.added_volume());
        self.pressure_drag.add(lane, axis, water_speed, patch.area * slip);

        let (r, first) = (patch.point, patch.point * patch.area);
        self.flow.add(lane, (flow * patch.area).to_array());
        self.first.add(lane, first.to_array());
        self.second.add(
            lane,
            [
                first.x * r.x,
                first.y * r.y,
                first.z * r.z,
                first.x * r.y,
                first.y * r.z,
                first.z * r.x,
            ],
        );
    }

    #[inline(always)]
    pub fn finish(&self) -> WettedIntegrals {
        let [volume, wetted_area, vectors @ ..] = self.volumes.displaced.totals();
        let (moment, depth_moment) = (Vec6(vectors).linear(), Vec6(vectors).angular());
        let [area, x, z, xx, xz, zz] = self.volumes.waterplane.totals();
        let waterplane = Waterplane { area, first: dvec2(x, z), second: dvec3(xx, xz, zz) };
        let [xx, yy, zz, xy, yz, zx] = self.second.totals();
        WettedIntegrals {
            displaced: Displaced { volume, moment, depth_moment, wetted_area },
            waterplane,
            pressure: Vec6(self.volumes.pressure.totals()),
            added_volume: self.added_volume.finish(),
            pressure_drag: self.pressure_drag.finish(),
            flow: self.flow.totals().into(),
            first: self.first.totals().into(),
            second: DMat3::from_cols_array(&[xx, xy, zx, xy, yy, yz, zx, yz, zz]),
        }
    }
}

/// A [`Coupling`] in lanes. The matrix is symmetric, so four cyclic diagonals hold all of it.
#[derive(Default)]
struct CouplingSums {
    diagonals: [LaneArray<6>; 4],
    drive: LaneArray<6>,
}

impl CouplingSums {
    #[inline(always)]
    fn add(&mut self, lane: usize, axis: Vec6, water_speed: f64, strength: f64) {
        let (weighted, [a, b, c, d, e, f]) = (axis * strength, axis.0);
        self.diagonals[0].add(lane, weighted.scaled(axis).0);
        self.diagonals[1].add(lane, weighted.scaled(Vec6([b, c, d, e, f, a])).0);
        self.diagonals[2].add(lane, weighted.scaled(Vec6([c, d, e, f, a, b])).0);
        self.diagonals[3].add(lane, weighted.scaled(Vec6([d, e, f, a, b, c])).0);
        self.drive.add(lane, (weighted * water_speed).0);
    }

    #[inline(always)]
    fn finish(&self) -> Coupling {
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
