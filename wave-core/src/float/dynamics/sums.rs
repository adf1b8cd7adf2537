//! Integrals over the wetted surface: buoyancy, pressure drag, and the bottom that a hull planes on.

use crate::GRAVITY;
use crate::float::geometry::Geometry;
use crate::float::lanes::{LANES, LaneArray};
use crate::float::spatial::Vec6;
use crate::float::tables::{FACE_PRESSURE, Tables};
use crate::float::wetted::{Coupling, CouplingSums, Volumes, WaterSample, WetLanes};
use crate::kernel::simd::vectorized;
use crate::mesh::clip::{Displaced, Waterplane, WorldAxes};
use core::hint::select_unpredictable as choose;
use glam::DVec3;

/// How a hull's faces meet the flow.
#[derive(Clone, Copy, Default)]
pub(super) struct Inflow {
    pub motion: Vec6,
    /// The hull's long axis, and the one across it.
    pub ahead: DVec3,
    pub abeam: DVec3,
    /// The share of the normal's component along the hull that causes no drag, on faces that look
    /// ahead and on those that look astern. Flow that stays attached recovers its pressure.
    pub recovery: [f64; 2],
    /// From 0 to 1. Savitsky's lift replaces this much of the bottom's pressure drag.
    pub planing: f64,
}

impl Inflow {
    pub fn new(tables: &Tables, motion: Vec6, planing: f64) -> Self {
        let (axes, bluntness) = (tables.upright().axes, tables.form.bluntness);
        // Flow separates more readily from the end that trails.
        let leading = usize::from(motion.linear().dot(axes.x) < 0.0);
        let kept = [0, 1]
            .map(|end| if end == leading { bluntness[end] } else { libm::sqrt(bluntness[end]) });
        Self {
            motion,
            ahead: axes.x,
            abeam: axes.z,
            recovery: kept.map(|kept| 1.0 - kept),
            planing,
        }
    }
}

/// The faces that look down, on one side of the centre plane. Each is weighted by its area in plan.
#[derive(Clone, Copy)]
pub(super) struct Bottom {
    pub plan: f64,
    pub normal: DVec3,
    pub moment: DVec3,
}

pub(super) struct Wetted {
    pub displaced: Displaced,
    pub waterplane: Waterplane,
    /// The pressure's force and torque, over ρg.
    pub pressure: Vec6,
    /// Quadratic drag over ½ρ, linearised.
    pub drag: Coupling,
    /// ∫ flow and ∫ r over the wet area.
    pub flow: DVec3,
    pub moment: DVec3,
    /// Measured only when the hull planes.
    pub bottoms: [Bottom; 2],
}

#[derive(Default)]
struct Sums {
    volumes: Volumes,
    drag: CouplingSums,
    moments: LaneArray<6>,
    bottoms: [LaneArray<7>; 2],
}

impl Wetted {
    pub fn new(
        geometry: &Geometry,
        samples: &[WaterSample],
        axes: WorldAxes,
        inflow: Inflow,
    ) -> Self {
        vectorized(
            #[inline(always)]
            || {
                let mut sums = Sums::default();
                geometry.visit_wet::<true>(
                    samples,
                    axes,
                    #[inline(always)]
                    |parts| sums.add(parts, inflow),
                );
                let (displaced, waterplane, pressure) = sums.volumes.finish();
                let moments = Vec6(sums.moments.totals());
                let bottom = |sums: &LaneArray<7>| {
                    let [plan, vectors @ ..] =
                        if inflow.planing > 0.0 { sums.totals() } else { [0.0; 7] };
                    Bottom { plan, normal: Vec6(vectors).linear(), moment: Vec6(vectors).angular() }
                };
                let (drag, bottoms) =
                    (sums.drag.finish(), [bottom(&sums.bottoms[0]), bottom(&sums.bottoms[1])]);
                Self {
                    displaced,
                    waterplane,
                    pressure,
                    drag,
                    flow: moments.linear(),
                    moment: moments.angular(),
                    bottoms,
                }
            },
        )
    }
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, parts: &WetLanes, inflow: Inflow) {
        let Inflow { motion, ahead, abeam, recovery, planing } = inflow;
        let [front, back] = FACE_PRESSURE;
        for lane in 0..LANES {
            self.volumes.add(lane, &parts.volumes);
            let (patch, head, flow) = parts.patch(lane);
            let along = patch.normal.dot(ahead);
            let normal =
                patch.normal - ahead * (along * choose(along > 0.0, recovery[0], recovery[1]));
            let (axis, water_speed) = (Vec6::force_at(patch.point, normal), normal.dot(flow));
            let speed = axis.dot(motion) - water_speed;
            // Ventilation: suction on a face is limited to the static pressure there. So a transom
            // runs dry at speed, and a hull that leaps is not held back.
            let (suction, most) = (-back * speed, 2.0 * GRAVITY * head / (1e-300 - speed));
            let slip = choose(speed < 0.0, choose(most < suction, most, suction), front * speed);
            // A probe's patch stands for both its front and its back.
            let slip = choose(head == f64::INFINITY, 0.5 * (front + back) * speed.abs(), slip);
            let share = choose(patch.normal.y < -0.5, 1.0 - planing, 1.0);
            self.drag.add(lane, axis, water_speed, patch.area * slip * share);
            self.moments.add(lane, (Vec6::new(flow, patch.point) * patch.area).0);
        }
        if planing > 0.0 {
            for lane in 0..LANES {
                let patch = parts.patch(lane).0;
                let plan = choose(patch.normal.y < -0.5, -patch.normal.y * patch.area, 0.0);
                // A face that spans the centre plane is shared between the two sides.
                let offset = patch.point.dot(abeam) / libm::sqrt(patch.area + 1e-300);
                let starboard =
                    (0.5 + 2.0 * offset + 4.0 * patch.normal.dot(abeam)).clamp(0.0, 1.0);
                let [a, b, c, d, e, f] = Vec6::new(patch.normal, patch.point).0;
                let weighted = |w: f64| [w, w * a, w * b, w * c, w * d, w * e, w * f];
                self.bottoms[0].add(lane, weighted(plan * (1.0 - starboard)));
                self.bottoms[1].add(lane, weighted(plan * starboard));
            }
        }
    }
}
