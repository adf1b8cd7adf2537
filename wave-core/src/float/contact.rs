//! Contact between a hull's points and the bed, with Coulomb friction and no restitution.

use super::spatial::{Mat6, Vec6};
use super::{Body, Step};
use crate::mesh::clip::WorldAxes;
use crate::{GRAVITY, Sea, Water};
use alloc::vec::Vec;
use glam::{DVec3, Vec3Swizzles};

/// The coefficient of friction of wet wood or steel on sand.
const FRICTION: f64 = 0.6;

/// Baumgarte stabilisation: the share of the penetration that a step removes, and the greatest
/// speed at which it does, in m/s.
const BAUMGARTE: f64 = 0.2;
const MAX_RECOVERY_SPEED: f64 = 1.0;

/// The penetration that is left uncorrected, in metres.
const SLOP: f64 = 0.001;

/// Passes of the solver over all contacts.
const ITERATIONS: usize = 12;

/// A point of a hull that may reach the bed within the step, in the hull's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    point: DVec3,
    /// The bed's normal, and two directions along it.
    axes: [DVec3; 3],
    /// Metres from the bed; negative inside it.
    gap: f64,
    impulse: [f64; 3],
}

impl Contact {
    /// `offset` is from the hull's centroid. It and the bed's `normal` are in the world's axes.
    pub fn new(axes: WorldAxes, offset: DVec3, normal: DVec3, gap: f64) -> Self {
        let along = DVec3::new(normal.y, -normal.x, 0.0).normalize_or(DVec3::X);
        Self {
            point: axes.to_body(offset),
            axes: [normal, along, normal.cross(along)].map(|axis| axes.to_body(axis)),
            gap,
            impulse: [0.0; 3],
        }
    }

    /// Whether this motion takes no point into the bed within a step.
    pub fn all_allow(contacts: &[Self], motion: Vec6, seconds: f64) -> bool {
        let closing =
            |contact: &Self| -motion.velocity_at(contact.point).dot(contact.axes[0]) * seconds;
        contacts.iter().all(|contact| closing(contact) <= contact.gap.max(0.0))
    }
}

impl Body {
    /// Adds this body's contacts, given the water at each of its `positions`.
    pub(super) fn find_contacts(
        &self,
        sea: &Sea,
        (positions, water): (&[DVec3], &[Water]),
        seconds: f64,
        contacts: &mut Vec<Contact>,
    ) {
        if water[0].bed_height == f64::NEG_INFINITY {
            return;
        }
        let (axes, state) = (self.axes(), &self.state);
        let centre = state.position + axes.to_world(self.hull.centre);
        let fall = 2.0 * GRAVITY * seconds;
        for (&position, water) in
            positions.iter().zip(water).take(self.hull.geometry.sample_count())
        {
            let velocity = state.velocity + state.angular_velocity.cross(position - centre);
            let above = position.y - water.bed_height;
            if above < 2.0 * (velocity.abs().element_sum() + fall) * seconds + 0.01 {
                let normal =
                    sea.site().map_or(DVec3::Y, |site| site.place(position.xz()).bed_normal);
                contacts.push(Contact::new(axes, position - centre, normal, above * normal.y));
            }
        }
    }
}

/// Changes `motion` so that no contact ends the step in the bed, by sequential impulses, and returns
/// their sum.
#[cold]
pub(super) fn solve_contacts(
    contacts: &mut [Contact],
    inertia: &Mat6,
    motion: &mut Vec6,
    step: Step,
) -> Vec6 {
    let inverse_inertia = Mat6(core::array::from_fn(|index| inertia.solve(Vec6::unit(index))));
    let mut total = Vec6::default();
    for _ in 0..ITERATIONS {
        for Contact { point, axes, gap, impulse } in contacts.iter_mut() {
            let min_speed = if *gap > 0.0 {
                -*gap / step.seconds
            } else {
                (BAUMGARTE * (-*gap - SLOP) / step.seconds).clamp(0.0, MAX_RECOVERY_SPEED)
            };
            for axis in 0..3 {
                let jacobian = Vec6::force_at(*point, axes[axis]);
                let (target, low, high) = match axis {
                    0 => (min_speed, 0.0, f64::INFINITY),
                    _ => (0.0, -FRICTION * impulse[0], FRICTION * impulse[0]),
                };
                let velocity_error = target - jacobian.dot(*motion);
                if impulse[axis] == 0.0 && (high == 0.0 || (axis == 0 && velocity_error <= 0.0)) {
                    continue;
                }
                let response = inverse_inertia * jacobian;
                let new =
                    (impulse[axis] + velocity_error / jacobian.dot(response)).clamp(low, high);
                *motion += response * (new - impulse[axis]);
                total += jacobian * (new - impulse[axis]);
                impulse[axis] = new;
            }
        }
    }
    total
}
