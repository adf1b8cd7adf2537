//! Thrusters, their wash, and the lift of foils and sails.

use super::Forces;
use crate::AIR_DENSITY;
use crate::float::fittings::turned;
use crate::float::probes::immersion;
use crate::float::spatial::Vec6;
use crate::float::wetted::WaterSample;
use crate::float::{Body, Fitting, Foil, Thruster};
use core::f64::consts::FRAC_PI_4;
use glam::DVec3;

/// The share of the delivered power that an ideal actuator disc would need for the same thrust.
const FIGURE_OF_MERIT: f64 = 0.7;

/// A thruster that is given by its power loses its thrust over this last share of its top speed.
const OVERSPEED: f64 = 0.1;

/// The wash reaches this many diameters downstream.
const WASH_LENGTH: f64 = 6.0;

/// A thruster's slipstream, by momentum theory.
#[derive(Clone, Copy, Debug)]
pub(in crate::float) struct Jet {
    disc: DVec3,
    radius: f64,
    /// The way that it flows.
    direction: DVec3,
    /// The water's speed into the disc from far ahead, and what it has gained far behind.
    inflow: f64,
    gain: f64,
}

/// The thrusters' load. It is a function of the body's state and controls alone.
pub(super) fn thrust(
    body: &Body,
    samples: &[WaterSample],
    motion: Vec6,
    forces: &Forces,
    jets: &mut alloc::vec::Vec<Jet>,
) -> Vec6 {
    jets.clear();
    let (mut total, controls) = (Vec6::default(), &body.input.controls);
    let thrusters =
        body.hull.fittings.iter().zip(samples).filter_map(|(fitting, water)| match fitting {
            Fitting::Thruster(thruster) if controls[thruster.control] != 0.0 => {
                Some((thruster, water))
            }
            _ => None,
        });
    let count = thrusters.clone().count() as f64;
    for (thruster, water) in thrusters {
        let Thruster { position, diameter, top_speed, .. } = *thruster;
        let (throttle, angle) =
            (controls[thruster.control], thruster.max_angle * controls[thruster.steering]);
        let direction = turned(thruster.direction, thruster.axis, angle) * throttle.signum();
        let relative = motion - Vec6::new(water.flow, DVec3::ZERO);
        let advance = relative.velocity_at(position).dot(direction);
        let (inflow, disc) =
            (advance.max(0.0), 2.0 * forces.density * FRAC_PI_4 * diameter * diameter);
        let slack = 1.0 - advance / top_speed;
        let full = match (thruster.thrust, thruster.power) {
            (Some(thrust), _) => thrust * slack.clamp(0.0, 1.0),
            (_, power) => {
                from_power(power.unwrap_or(0.0), disc, inflow) * (slack / OVERSPEED).clamp(0.0, 1.0)
            }
        };
        let most = most_impulse(body, relative, (position, direction), top_speed)
            / (forces.seconds * count);
        let force = (full * throttle.abs() * immersion(water.depth, diameter)).min(most);
        total += Vec6::force_at(position, direction * force);
        let gain = (libm::sqrt(inflow * inflow + 4.0 * force / disc) - inflow).min(top_speed);
        jets.push(Jet {
            disc: position,
            radius: 0.5 * diameter,
            direction: -direction,
            inflow,
            gain,
        });
    }
    total
}

/// Solves P = T·w and T = 2ρA·w·(w − u) for the speed w through the disc, by Newton's method.
fn from_power(power: f64, disc: f64, inflow: f64) -> f64 {
    let useful = FIGURE_OF_MERIT * power;
    let mut speed = inflow + libm::cbrt(useful / disc) + 1e-9;
    for _ in 0..5 {
        speed -= (speed * speed * (speed - inflow) - useful / disc)
            / (speed * (3.0 * speed - 2.0 * inflow));
    }
    useful / speed
}

/// The impulse that would give the body the kinetic energy of moving at `top_speed`. So no thrust,
/// however great, drives it faster.
fn most_impulse(
    body: &Body,
    relative: Vec6,
    (point, direction): (DVec3, DVec3),
    top_speed: f64,
) -> f64 {
    let (mass, centre, spin) = (body.mass, body.centre_of_mass(), relative.angular());
    let speed_squared = relative.velocity_at(centre).length_squared();
    let spare = (mass.mass * (top_speed * top_speed - speed_squared)
        - spin.dot(mass.inertia * spin))
    .max(0.0);
    let arm = (point - centre).cross(direction);
    let compliance = 1.0 / mass.mass + arm.dot(mass.inertia.inverse() * arm);
    let advance = relative.velocity_at(point).dot(direction);
    (libm::sqrt(advance * advance + spare * compliance) - advance) / compliance
}

/// Adds the lift of the foils, the sails and the thrusters' legs. `wind` gives the air's velocity at a point.
pub(super) fn add_foils(
    body: &Body,
    samples: &[WaterSample],
    (motion, up): (Vec6, DVec3),
    (jets, wind): (&[Jet], &dyn Fn(DVec3) -> DVec3),
    forces: &mut Forces,
) {
    for (fitting, water) in body.hull.fittings.iter().zip(samples) {
        let foil = match fitting {
            Fitting::Foil(foil) | Fitting::Sail(foil) => foil,
            Fitting::Thruster(thruster) if thruster.max_angle != 0.0 => &leg(thruster),
            Fitting::Thruster(_) => continue,
        };
        let normal = forces.at_mid_step(foil.normal(&body.input.controls));
        let (area, wet) = (foil.span * foil.chord, foil.immersion(water.depth, up));
        let mut lift = |flow: DVec3, density: f64, area: f64| {
            if area > 0.0 {
                foil.add_lift(normal, motion, flow, (density, area), &mut forces.damping);
            }
        };
        if matches!(fitting, Fitting::Sail(_)) {
            lift(wind(foil.position), AIR_DENSITY, area * (1.0 - wet));
        } else {
            let (washed, wash) = if area > 0.0 { wash(foil, jets) } else { continue };
            lift(water.flow, forces.density, area * wet * (1.0 - washed));
            lift(water.flow + wash, forces.density, area * wet * washed);
        }
    }
}

/// The leg or the pod that a steering thruster hangs on, which is a rudder too.
fn leg(thruster: &Thruster) -> Foil {
    let Thruster { position, direction, axis, diameter, max_angle, steering, .. } = *thruster;
    let chord = if direction.cross(axis).length() > 0.1 { 0.5 * diameter } else { 0.0 };
    let ahead = direction.reject_from_normalized(axis).normalize_or(direction);
    Foil::keel(position, diameter, chord)
        .direction(ahead)
        .axis(axis)
        .max_angle(max_angle)
        .control(steering)
}

/// The share of a foil's span that lies in the jets, and the velocity that they add there.
fn wash(foil: &Foil, jets: &[Jet]) -> (f64, DVec3) {
    let (mut washed, mut wash) = (0.0, DVec3::ZERO);
    for jet in jets {
        let offset = foil.position - jet.disc;
        let behind = offset.dot(jet.direction);
        if behind <= 0.0 || behind > 2.0 * WASH_LENGTH * jet.radius || jet.gain <= 0.0 {
            continue;
        }
        // The jet speeds up and contracts over about a diameter.
        let gain =
            0.5 * jet.gain * (1.0 + behind / libm::sqrt(behind * behind + jet.radius * jet.radius));
        let radius_squared =
            jet.radius * jet.radius * (jet.inflow + 0.5 * jet.gain) / (jet.inflow + gain);
        let aside = offset - jet.direction * behind;
        let along = aside.dot(foil.axis);
        let half_chord =
            libm::sqrt((radius_squared - aside.length_squared() + along * along).max(0.0));
        let covered =
            half_chord.min(along + 0.5 * foil.span) - (-half_chord).max(along - 0.5 * foil.span);
        let share = covered.max(0.0) / foil.span;
        washed += share;
        // A foil can do no more than turn the whole jet, however long its chord.
        let useful = libm::sqrt((libm::sqrt(radius_squared) / foil.chord).min(1.0));
        wash += jet.direction * (gain * useful * share);
    }
    (washed.min(1.0), wash / washed.max(1e-30))
}
