//! The forces of physics 1, which are frozen. It knows only sea water, and no wind.

mod hydrodynamics;
mod implicit;
mod sums;

use super::contact::{Contact, solve_contacts};
use super::fittings::{Fitting, Thruster};
use super::load::{Integrator, Outcome, apply_gyroscopic_torque};
use super::probes::immersion;
use super::spatial::{Mat6, Vec6};
use super::wetted::{WaterSample, mean_flow};
use super::{Body, CONTROLS, Hull, Load, State, Step};
use crate::WATER_DENSITY;
use crate::mesh::clip::{Displaced, Waterplane, WorldAxes};
use hydrodynamics::Hydrodynamics;
use implicit::Problem;
use sums::WettedIntegrals;

/// What a hull displaces in still water, its waterplane, and its added mass about its centroid.
pub(super) fn immerse(
    hull: &Hull,
    samples: &[WaterSample],
    axes: WorldAxes,
) -> (Displaced, Waterplane, Mat6) {
    let wetted = WettedIntegrals::new(&hull.geometry, samples, axes, Vec6::default());
    (wetted.displaced, wetted.waterplane, hull.added_mass(&wetted.added_volume.matrix))
}

/// The load, and the state at the end of the step.
pub(super) fn respond(
    body: &Body,
    samples: &[WaterSample],
    (depths, contacts): (&mut [f64], &mut [Contact]),
    step: Step,
    integrator: Integrator,
) -> (Load, State) {
    let (hull, axes, centre_of_mass) = (&*body.hull, body.axes(), body.centre_of_mass());
    let mut motion = body.motion(axes);

    let (on_hull, on_fittings) = samples.split_at(hull.geometry.sample_count());
    let wetted = WettedIntegrals::new(&hull.geometry, on_hull, axes, motion);
    let flow = mean_flow(wetted.flow, wetted.displaced.wetted_area, on_hull);
    let mut water = Hydrodynamics::new(hull, &wetted, axes, motion, flow, centre_of_mass);

    let (mut thrust, controls) = (Vec6::default(), &body.input.controls);
    for (fitting, sample) in hull.fittings.iter().zip(on_fittings) {
        match fitting {
            Fitting::Thruster(propeller) => thrust += propel(propeller, sample, motion, controls),
            Fitting::Foil(foil) | Fitting::Sail(foil) => {
                let area = foil.span * foil.chord * foil.immersion(sample.depth, axes.up);
                let normal = foil.normal(controls);
                foil.add_lift(
                    normal,
                    motion,
                    sample.flow,
                    (WATER_DENSITY, area),
                    &mut water.damping,
                );
            }
        }
    }

    let inertia = Mat6::rigid(body.mass.mass, centre_of_mass, body.mass.inertia) + water.added_mass;
    if integrator == Integrator::Own {
        motion = apply_gyroscopic_torque(motion, &inertia, body.mass.inertia, step.seconds);
    }
    let problem = Problem {
        tensor: body.mass.inertia,
        hull,
        samples: on_hull,
        displaced: &wetted.displaced,
        water: &water,
        up: axes.up,
        centre_of_mass,
        inertia,
        motion,
        applied: body.applied(axes, thrust),
        step,
    };
    let mut solution = problem.solve(depths);
    let mut ground = Vec6::default();
    if !contacts.is_empty() {
        let free = solution.motion;
        ground =
            solve_contacts(contacts, &inertia, &mut solution.motion, step) * (1.0 / step.seconds);
        // The added mass takes its share of the contact impulse.
        solution.load +=
            ground - water.added_mass * (solution.motion - free) * (1.0 / step.seconds);
    }

    let (total, pressure, displaced) = (solution.load + thrust, water.pressure, wetted.displaced);
    let load = body.report(axes, &Outcome { total, pressure, thrust, ground, displaced, flow });
    (load, body.moving(axes, solution.motion).coasted(body.mass.centre, step.seconds))
}

fn propel(
    propeller: &Thruster,
    water: &WaterSample,
    motion: Vec6,
    controls: &[f64; CONTROLS],
) -> Vec6 {
    let Thruster { position, direction, diameter, top_speed, .. } = *propeller;
    let (thrust, throttle) = (propeller.thrust.unwrap_or(0.0), controls[propeller.control]);
    let advance = (motion.velocity_at(position) - water.flow).dot(direction) * throttle.signum();
    let efficiency = (1.0 - advance / top_speed).clamp(0.0, 1.0) * immersion(water.depth, diameter);
    Vec6::force_at(position, direction * (thrust * throttle * efficiency))
}
