//! The forces of potential flow on a hull that drifts and turns: Munk's moment, and lift.

use super::Forces;
use crate::float::spatial::{Mat6, Vec6};
use crate::float::tables::Blend;
use glam::DVec3;

/// Two points this far from the ends have the yaw damping of drag that is spread along the hull.
const CROSS_FLOW: f64 = 0.185;

/// Adds the lift at the trailing end, and the drag of flow across the keel, times these factors.
/// On a bottom that planes they are pressure on its sloping sides, so by the share `planing` they
/// act at the centre of mass's `height`.
pub(super) fn add_lift(
    blend: &Blend<'_>,
    [lift, drag]: [f64; 2],
    (planing, height): (f64, f64),
    forces: &mut Forces,
) {
    for part in blend.parts.iter().filter(|part| part.levels[1].0.tails[0].sections != [0.0; 2]) {
        let speed = forces.relative.linear().dot(part.frame.x);
        let ends = [0, 1].map(|end| {
            let point = part.side.axes.to_body(part.mix(|level| level.tails[end].centre));
            point.with_y(point.y + planing * (height - point.y))
        });
        let (trailing, weight) = (usize::from(speed < 0.0), forces.density * part.weight);
        let normals = [part.frame.up, part.frame.z].map(|normal| forces.at_mid_step(normal));
        for (index, normal) in normals.into_iter().enumerate() {
            let section = part.mix(|level| level.tails[trailing].sections[index]);
            forces.damp(ends[trailing], normal, weight * lift * speed.abs() * section);
        }
        let area = part.mix(|level| level.keel_drag);
        for point in [CROSS_FLOW, 1.0 - CROSS_FLOW].map(|share| ends[0].lerp(ends[1], share)) {
            let slip = forces.relative.velocity_at(point).dot(normals[1]).abs();
            forces.damp(point, normals[1], 0.25 * weight * drag * slip * area);
        }
    }
}

/// The terms of Kirchhoff's equations that come from the added mass's turning with the hull. They do
/// no net work. Afloat it turns only about the surface's `normal`; `deep` is from 0 to 1.
pub(super) fn kirchhoff(
    (added_mass, inertia): (&Mat6, &Mat6),
    relative: Vec6,
    (normal, deep): (DVec3, f64),
    seconds: f64,
) -> Vec6 {
    let turning = |vector: DVec3| (normal * normal.dot(vector)).lerp(vector, deep);
    let (velocity, spin, momentum) =
        (relative.linear(), relative.angular(), *added_mass * relative);
    let rate = turning(spin);
    let torque = turning(momentum.linear().cross(velocity) + momentum.angular().cross(spin));
    let load = *added_mass * Vec6::new(rate.cross(velocity), DVec3::ZERO)
        + Vec6::new(momentum.linear().cross(rate), torque);
    // They are explicit, so they fade where they would turn the body far within a step.
    let moments = DVec3::from([3, 4, 5].map(|i| inertia.0[i].0[i]));
    let angle = spin.length() * seconds + 4.0 * (torque / moments).length() * seconds * seconds;
    load * (1.0 / (1.0 + angle * angle))
}
