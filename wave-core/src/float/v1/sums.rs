//! Physics 1's integrals over the wetted surface.

use crate::GRAVITY;
use crate::float::geometry::Geometry;
use crate::float::lanes::{LANES, LaneArray};
use crate::float::spatial::Vec6;
use crate::float::wetted::{Coupling, CouplingSums, Patch, Volumes, WaterSample, WetLanes};
use crate::kernel::simd::vectorized;
use crate::mesh::clip::{Displaced, Waterplane, WorldAxes};
use glam::{DMat3, DVec3};

/// The pressure coefficient of a face, front or back. It gives a cube a drag coefficient of 1.1 and
/// a sphere 0.55.
pub(super) const FACE_PRESSURE: f64 = 0.55;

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

impl WettedIntegrals {
    /// Integrates over the wetted surface, for a body with this velocity.
    pub fn new(
        geometry: &Geometry,
        samples: &[WaterSample],
        axes: WorldAxes,
        motion: Vec6,
    ) -> Self {
        vectorized(
            #[inline(always)]
            || {
                let mut sums = WettedSums::default();
                geometry.visit_wet::<false>(
                    samples,
                    axes,
                    #[inline(always)]
                    |parts| sums.add(parts, motion),
                );
                sums.finish()
            },
        )
    }
}

/// A [`WettedIntegrals`] while it is being summed.
#[derive(Default)]
struct WettedSums {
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
    fn add(&mut self, parts: &WetLanes, motion: Vec6) {
        for lane in 0..LANES {
            self.volumes.add(lane, &parts.volumes);
            let (patch, head, flow) = parts.patch(lane);
            self.add_patch(lane, &patch, head, flow, motion);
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
    fn finish(&self) -> WettedIntegrals {
        let (displaced, waterplane, pressure) = self.volumes.finish();
        let [xx, yy, zz, xy, yz, zx] = self.second.totals();
        WettedIntegrals {
            displaced,
            waterplane,
            pressure,
            added_volume: self.added_volume.finish(),
            pressure_drag: self.pressure_drag.finish(),
            flow: self.flow.totals().into(),
            first: self.first.totals().into(),
            second: DMat3::from_cols_array(&[xx, xy, zx, xy, yy, yz, zx, yz, zz]),
        }
    }
}
