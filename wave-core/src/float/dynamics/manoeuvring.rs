//! The forces of potential flow on a hull that drifts and turns: Munk's moment, and lift.

use super::Forces;
use crate::float::spatial::{Mat6, Vec6};
use crate::float::tables::Blend;
use glam::DVec3;

/// Adds the lift at the trailing end, times `factor`.
pub(super) fn add_lift(blend: &Blend<'_>, factor: f64, forces: &mut Forces) {
    for part in &blend.parts {
        let speed = forces.relative.linear().dot(part.frame.x);
        let end = usize::from(speed < 0.0);
        let point = part.frame.to_body(part.mix(|level| level.tails[end].centre));
        for (index, normal) in [part.frame.up, part.frame.z].into_iter().enumerate() {
            let section = part.mix(|level| level.tails[end].sections[index]) * part.weight * factor;
            forces.damp(point, forces.at_mid_step(normal), forces.density * speed.abs() * section);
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
