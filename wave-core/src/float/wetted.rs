//! Sums over the wet part of a hull, which either kind of hull fills in the same way.
//!
//! All are in the hull's frame and about its centre, and leave out the density of water.

use super::six::{Mat6, Vec6};
use crate::GRAVITY;
use crate::mesh::cut::{Displaced, Waterplane};
use crate::mesh::outer;
use glam::{DMat3, DVec3};

/// Pressure on a face over ½ρv², front or back. It gives a cube a drag coefficient of 1.1 and a
/// sphere 0.55.
pub(super) const FACE_PRESSURE: f64 = 0.55;

/// The water at one of a hull's points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    /// Metres under the surface; negative in air.
    pub depth: f64,
    /// Pressure, as metres of water.
    pub head: f64,
    /// The water's velocity, in the hull's frame.
    pub flow: DVec3,
}

impl Reading {
    pub fn still(depth: f64) -> Self {
        Self { depth, head: depth, flow: DVec3::ZERO }
    }
}

/// A small, flat, wet part of a hull.
pub(super) struct Patch {
    pub point: DVec3,
    pub normal: DVec3,
    pub area: f64,
    /// How thick a layer of water moves with the patch when it moves along its normal.
    pub layer: f64,
}

impl Patch {
    /// Its dot with a motion is the patch's speed along its normal.
    #[inline(always)]
    pub fn axis(&self) -> Vec6 {
        Vec6::through(self.point, self.normal)
    }

    /// The volume of water that moves with the patch.
    #[inline(always)]
    pub fn carried(&self) -> f64 {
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

#[derive(Clone, Copy)]
pub(super) struct Wetted {
    /// The body's motion, which drag depends on.
    motion: Vec6,
    pub displaced: Displaced,
    pub waterplane: Waterplane,
    /// Force and torque of the pressure, over ρg.
    pub pressure: Vec6,
    /// Weighted by the volume that each patch carries.
    pub carried: Coupling,
    /// Weighted by each patch's area times its speed through the water along its normal.
    pub rammed: Coupling,
    /// ∫ flow, ∫ r and ∫ r·rᵀ over the wet area.
    pub flow: DVec3,
    pub first: DVec3,
    pub second: DMat3,
}

impl Wetted {
    pub fn new(motion: Vec6) -> Self {
        Self {
            motion,
            displaced: Displaced::default(),
            waterplane: Waterplane::default(),
            pressure: Vec6::default(),
            carried: Coupling::default(),
            rammed: Coupling::default(),
            flow: DVec3::ZERO,
            first: DVec3::ZERO,
            second: DMat3::ZERO,
        }
    }

    /// `head` and `flow` are the water's means over the patch.
    #[inline(always)]
    pub fn add(&mut self, patch: &Patch, head: f64, flow: DVec3) {
        let (axis, water_speed) = (patch.axis(), patch.normal.dot(flow));
        let advance = axis.dot(self.motion) - water_speed;
        // Air gets in behind a face whose suction would exceed the pressure there. So a transom
        // runs dry at speed, and the water does not hold on to a hull that leaps.
        let most = head * (2.0 * GRAVITY / FACE_PRESSURE);
        let slip =
            if advance < 0.0 && advance * advance > most { most / -advance } else { advance.abs() };
        self.carried.add(axis, water_speed, patch.carried());
        self.rammed.add(axis, water_speed, patch.area * slip);
        self.flow += flow * patch.area;
        self.first += patch.point * patch.area;
        self.second += outer(patch.point) * patch.area;
    }
}
