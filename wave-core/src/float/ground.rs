//! Bodies run aground: the bed pushes on a hull's points, with friction and no bounce.

use super::six::{Mat6, Vec6};
use super::{Body, Step};
use crate::{GRAVITY, Sea, Water};
use alloc::vec::Vec;
use glam::{DVec3, Vec3Swizzles};

/// Of wet wood or steel on sand.
const FRICTION: f64 = 0.6;

/// A point that has sunk in comes out by this share of the way in a step, and no faster in m/s.
const RECOVERY: f64 = 0.2;
const FASTEST_RECOVERY: f64 = 1.0;

/// How far a point may sink in and stay, in metres.
const SLOP: f64 = 0.001;

const ROUNDS: usize = 12;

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

impl Body {
    /// Adds this body's contacts, given the water at each of its `places`.
    pub(super) fn find_contacts(
        &self,
        sea: &Sea,
        (places, water): (&[DVec3], &[Water]),
        seconds: f64,
        contacts: &mut Vec<Contact>,
    ) {
        if water[0].bed_height == f64::NEG_INFINITY {
            return;
        }
        let (axes, state) = (self.axes(), &self.state);
        let centre = state.position + axes.to_world(self.hull.centre);
        let fall = 2.0 * GRAVITY * seconds;
        for (&place, water) in places.iter().zip(water).take(self.hull.shape.readings()) {
            let velocity = state.velocity + state.angular_velocity.cross(place - centre);
            let above = place.y - water.bed_height;
            if above < 2.0 * (velocity.abs().element_sum() + fall) * seconds + 0.01 {
                let normal = sea.site().map_or(DVec3::Y, |site| site.place(place.xz()).bed_normal);
                let along = DVec3::new(normal.y, -normal.x, 0.0).normalize();
                contacts.push(Contact {
                    point: axes.to_body(place - centre),
                    axes: [normal, along, normal.cross(along)].map(|axis| axes.to_body(axis)),
                    gap: above * normal.y,
                    impulse: [0.0; 3],
                });
            }
        }
    }
}

/// Changes `motion` so that no contact ends the step in the bed, by sequential impulses, and returns
/// their sum.
#[cold]
pub(super) fn resist(
    contacts: &mut [Contact],
    inertia: &Mat6,
    motion: &mut Vec6,
    step: Step,
) -> Vec6 {
    let yielding = Mat6(core::array::from_fn(|index| inertia.solve(Vec6::unit(index))));
    let mut total = Vec6::default();
    for _ in 0..ROUNDS {
        for Contact { point, axes, gap, impulse } in contacts.iter_mut() {
            let least = if *gap > 0.0 {
                -*gap / step.seconds
            } else {
                (RECOVERY * (-*gap - SLOP) / step.seconds).clamp(0.0, FASTEST_RECOVERY)
            };
            for axis in 0..3 {
                let push = Vec6::through(*point, axes[axis]);
                let (wanted, low, high) = match axis {
                    0 => (least, 0.0, f64::INFINITY),
                    _ => (0.0, -FRICTION * impulse[0], FRICTION * impulse[0]),
                };
                let lacking = wanted - push.dot(*motion);
                if impulse[axis] == 0.0 && (high == 0.0 || (axis == 0 && lacking <= 0.0)) {
                    continue;
                }
                let response = yielding * push;
                let new = (impulse[axis] + lacking / push.dot(response)).clamp(low, high);
                *motion += response * (new - impulse[axis]);
                total += push * (new - impulse[axis]);
                impulse[axis] = new;
            }
        }
    }
    total
}
