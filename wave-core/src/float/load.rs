//! The hydrodynamic load on one body, from its samples of the water.

use super::contact::{Contact, solve_contacts};
use super::hydrodynamics::Hydrodynamics;
use super::implicit::Problem;
use super::spatial::{Mat6, Vec6};
use super::wetted::{WaterSample, WettedIntegrals};
use super::{Body, State};
use crate::error::check;
use crate::mesh::clip::WorldAxes;
use crate::{Error, GRAVITY, limits};
use glam::{DMat3, DVec3};

/// The step that a physics engine is about to take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Its length, from a microsecond to a second.
    pub seconds: f64,
    /// Into how many parts the engine splits it while it holds the force constant. The default of
    /// 1 is right for Bullet, Jolt and MuJoCo's Euler; Rapier's is its `num_solver_iterations`.
    pub substeps: usize,
    /// Whether the load includes the bed's push. The default is false, for an engine that collides
    /// with its own terrain.
    pub grounding: bool,
}

impl Step {
    /// A step of this many seconds, taken in one part.
    pub fn new(seconds: f64) -> Self {
        Self { seconds, substeps: 1, grounding: false }
    }

    /// Sets into how many parts the engine splits the step.
    pub fn substeps(self, substeps: usize) -> Self {
        Self { substeps, ..self }
    }

    /// Sets whether the load includes the bed's push.
    pub fn grounding(self, grounding: bool) -> Self {
        Self { grounding, ..self }
    }

    /// Checks that this step can be taken.
    ///
    /// # Errors
    /// If its length is out of range, or its substeps are not from 1 to 1,000.
    pub fn check(&self) -> Result<(), Error> {
        check("step", self.seconds, limits::STEP, "s")?;
        check("substeps", self.substeps as f64, 1.0..=1000.0, "").map(drop)
    }

    /// The share of the step's change in velocity that enters its change in position, under
    /// semi-implicit Euler: 1 for one substep, tending to 1/2 for many.
    pub(super) fn position_weight(&self) -> f64 {
        0.5 + 0.5 / self.substeps as f64
    }
}

/// The water's force and torque on a body over one step, in the world's frame. Torques are about
/// the centre of mass. Gravity is not included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// The force to apply at the centre of mass for this step, in newtons: pressure, drag, damping,
    /// added mass, foils and propellers together.
    pub force: DVec3,
    /// The torque to apply with it, in N·m.
    pub torque: DVec3,
    /// The force of the undisturbed pressure alone, in newtons: buoyancy plus the Froude-Krylov
    /// force.
    pub pressure_force: DVec3,
    /// The torque of that pressure, in N·m.
    pub pressure_torque: DVec3,
    /// The propellers' part of `force`, in newtons.
    pub thrust: DVec3,
    /// The bed's part of `force`, in newtons. It is zero unless the body is aground.
    pub ground_force: DVec3,
    /// The hull's volume under the surface, in m³.
    pub displaced_volume: f64,
    /// The centre of that volume, in metres; the centre of mass if there is none.
    pub centre_of_buoyancy: DVec3,
    /// The hull's area under the surface, in m².
    pub wetted_area: f64,
    /// The water's mean velocity over that area, in m/s; if there is none, that of the surface
    /// nearest the hull.
    pub water_velocity: DVec3,
}

/// What integrates the body's motion once its load is known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Integrator {
    /// A physics engine, which applies gyroscopic torque itself.
    Host,
    /// This crate's stepper.
    Own,
}

impl Body {
    /// The load, and the state with the velocities that the body has at the end of the step.
    pub(super) fn respond(
        &self,
        samples: &[WaterSample],
        (depths, contacts): (&mut [f64], &mut [Contact]),
        step: Step,
        integrator: Integrator,
    ) -> (Load, State) {
        let (hull, axes) = (&*self.hull, self.axes());
        let centre_of_mass = self.mass.centre - hull.centre;
        let spin = axes.to_body(self.state.angular_velocity);
        let mut motion =
            Vec6::new(axes.to_body(self.state.velocity) - spin.cross(centre_of_mass), spin);

        let (on_hull, on_fittings) = samples.split_at(hull.geometry.sample_count());
        let (on_propellers, on_foils) = on_fittings.split_at(hull.propellers.len());
        let wetted = hull.geometry.integrate(on_hull, axes, motion);
        let flow = mean_flow(&wetted, on_hull);
        let mut water = Hydrodynamics::new(hull, &wetted, axes, motion, flow, centre_of_mass);

        let (mut thrust, controls) = (Vec6::default(), &self.input.controls);
        for (propeller, sample) in hull.propellers.iter().zip(on_propellers) {
            thrust += propeller.load(sample, motion, controls);
        }
        for (foil, sample) in hull.foils.iter().zip(on_foils) {
            foil.add_damping(sample, motion, axes.up, controls, &mut water.damping);
        }
        let force = axes.to_body(self.input.force) - axes.up * (self.mass.mass * GRAVITY);
        let torque = Vec6::new(DVec3::ZERO, axes.to_body(self.input.torque));
        let applied = thrust + Vec6::force_at(centre_of_mass, force) + torque;

        let inertia =
            Mat6::rigid(self.mass.mass, centre_of_mass, self.mass.inertia) + water.added_mass;
        if integrator == Integrator::Own {
            motion = apply_gyroscopic_torque(motion, &inertia, self.mass.inertia, step.seconds);
        }
        let displaced = &wetted.displaced;
        let (water, samples, up) = (&water, on_hull, axes.up);
        let problem = Problem {
            tensor: self.mass.inertia,
            hull,
            samples,
            displaced,
            water,
            up,
            centre_of_mass,
            inertia,
            motion,
            applied,
            step,
        };
        let mut solution = problem.solve(depths);
        let mut ground = Vec6::default();
        if !contacts.is_empty() {
            let free = solution.motion;
            ground = solve_contacts(contacts, &inertia, &mut solution.motion, step)
                * (1.0 / step.seconds);
            // The added mass takes its share of the contact impulse.
            solution.load +=
                ground - water.added_mass * (solution.motion - free) * (1.0 / step.seconds);
        }

        let about_mass =
            |load: Vec6| axes.to_world(load.angular() - centre_of_mass.cross(load.linear()));
        let (total, buoyancy_at) =
            (solution.load + thrust, displaced.centre(up).unwrap_or(centre_of_mass));
        let load = Load {
            force: axes.to_world(total.linear()),
            torque: about_mass(total),
            pressure_force: axes.to_world(water.pressure.linear()),
            pressure_torque: about_mass(water.pressure),
            thrust: axes.to_world(thrust.linear()),
            ground_force: axes.to_world(ground.linear()),
            displaced_volume: displaced.volume.max(0.0),
            centre_of_buoyancy: self.state.position + axes.to_world(buoyancy_at + hull.centre),
            wetted_area: displaced.wetted_area,
            water_velocity: axes.to_world(flow),
        };
        // Adding zero clears the sign of a zero, which `min` and `max` leave to the platform.
        let velocity = axes.to_world(solution.motion.velocity_at(centre_of_mass)) + 0.0;
        let angular_velocity = axes.to_world(solution.motion.angular()) + 0.0;
        (load, State { velocity, angular_velocity, ..self.state })
    }

    pub(super) fn axes(&self) -> WorldAxes {
        WorldAxes::of(self.state.rotation.normalize())
    }
}

fn mean_flow(wetted: &WettedIntegrals, samples: &[WaterSample]) -> DVec3 {
    if wetted.displaced.wetted_area > 1e-30 {
        return wetted.flow / wetted.displaced.wetted_area;
    }
    samples
        .iter()
        .fold(&samples[0], |lowest, next| if next.depth > lowest.depth { next } else { lowest })
        .flow
}

/// The motion after a step of gyroscopic torque, by the implicit midpoint rule. The torque is
/// perpendicular to the mean angular velocity, so each iteration conserves kinetic energy at any
/// step.
fn apply_gyroscopic_torque(motion: Vec6, inertia: &Mat6, tensor: DMat3, seconds: f64) -> Vec6 {
    let iterations = if motion.angular().length() * seconds < 0.02 { 1 } else { 3 };
    let mut change = Vec6::default();
    for _ in 0..iterations {
        let impulse = tensor * (motion + change * 0.5).angular() * seconds;
        let mut system = *inertia;
        for (row, axis) in system.0[3..].iter_mut().zip(DVec3::AXES) {
            *row += Vec6::new(DVec3::ZERO, 0.5 * impulse.cross(axis));
        }
        change = system.solve(Vec6::new(DVec3::ZERO, impulse.cross(motion.angular())));
    }
    motion + change
}
