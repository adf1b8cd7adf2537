//! The load on one body over a step, and what both versions of the physics share in finding it.

use super::spatial::{Mat6, Vec6};
use super::state::rotation_from_vector;
use super::{Body, State};
use crate::error::check;
use crate::mesh::clip::{Displaced, WorldAxes};
use crate::{Error, GRAVITY, limits};
use glam::{DMat3, DQuat, DVec3};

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

    /// The inverse of the step's rotation, composed over substeps as the angular velocity changes.
    pub(super) fn inverse_rotation(&self, spin: DVec3, change: DVec3) -> DQuat {
        let parts = self.substeps as f64;
        (1..=self.substeps).fold(DQuat::IDENTITY, |so_far, part| {
            let spin = spin + change * (part as f64 / parts);
            so_far * rotation_from_vector(spin * (-self.seconds / parts))
        })
    }
}

/// The water's force and torque on a body over one step, in the world's frame. Torques are about
/// the centre of mass. Gravity is not included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// The force to apply at the centre of mass for this step, in newtons: pressure, drag, damping,
    /// added mass and fittings together, with the wind's under physics 2.
    pub force: DVec3,
    /// The torque to apply with it, in N·m.
    pub torque: DVec3,
    /// The force of the undisturbed pressure alone, in newtons: buoyancy plus the Froude-Krylov
    /// force.
    pub pressure_force: DVec3,
    /// The torque of that pressure, in N·m.
    pub pressure_torque: DVec3,
    /// The propellers' and thrusters' part of `force`, in newtons.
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

/// What a step found, in the hull's frame and about its centroid.
pub(super) struct Outcome {
    /// The whole load, and its parts.
    pub total: Vec6,
    pub pressure: Vec6,
    pub thrust: Vec6,
    pub ground: Vec6,
    pub displaced: Displaced,
    /// The water's mean velocity on the hull.
    pub flow: DVec3,
}

impl Body {
    pub(super) fn axes(&self) -> WorldAxes {
        WorldAxes::of(self.state.rotation.normalize())
    }

    /// The centre of mass, measured from the hull's centroid.
    pub(super) fn centre_of_mass(&self) -> DVec3 {
        self.mass.centre - self.hull.centre
    }

    /// The velocity of the hull's centroid, and the angular velocity, in the hull's frame.
    pub(super) fn motion(&self, axes: WorldAxes) -> Vec6 {
        let spin = axes.to_body(self.state.angular_velocity);
        Vec6::new(axes.to_body(self.state.velocity) - spin.cross(self.centre_of_mass()), spin)
    }

    /// The sum of `thrust`, gravity and the caller's own load.
    pub(super) fn applied(&self, axes: WorldAxes, thrust: Vec6) -> Vec6 {
        let force = axes.to_body(self.input.force) - axes.up * (self.mass.mass * GRAVITY);
        let torque = Vec6::new(DVec3::ZERO, axes.to_body(self.input.torque));
        thrust + Vec6::force_at(self.centre_of_mass(), force) + torque
    }

    /// The state with this motion, in the same pose.
    pub(super) fn moving(&self, axes: WorldAxes, motion: Vec6) -> State {
        // Adding zero clears the sign of a zero, which `min` and `max` leave to the platform.
        let velocity = axes.to_world(motion.velocity_at(self.centre_of_mass())) + 0.0;
        State { velocity, angular_velocity: axes.to_world(motion.angular()) + 0.0, ..self.state }
    }

    /// The outcome in the world's frame.
    pub(super) fn report(&self, axes: WorldAxes, outcome: &Outcome) -> Load {
        let Outcome { total, pressure, thrust, ground, displaced, flow } = *outcome;
        let centre_of_mass = self.centre_of_mass();
        let about_mass =
            |load: Vec6| axes.to_world(load.angular() - centre_of_mass.cross(load.linear()));
        let buoyancy_at = displaced.centre(axes.up).unwrap_or(centre_of_mass);
        Load {
            force: axes.to_world(total.linear()),
            torque: about_mass(total),
            pressure_force: axes.to_world(pressure.linear()),
            pressure_torque: about_mass(pressure),
            thrust: axes.to_world(thrust.linear()),
            ground_force: axes.to_world(ground.linear()),
            displaced_volume: displaced.volume.max(0.0),
            centre_of_buoyancy: self.state.position + axes.to_world(buoyancy_at + self.hull.centre),
            wetted_area: displaced.wetted_area,
            water_velocity: axes.to_world(flow),
        }
    }
}

/// The motion after a step of gyroscopic torque, by the implicit midpoint rule. The torque is
/// perpendicular to the mean angular velocity, so each iteration conserves kinetic energy at any
/// step.
pub(super) fn apply_gyroscopic_torque(
    motion: Vec6,
    inertia: &Mat6,
    tensor: DMat3,
    seconds: f64,
) -> Vec6 {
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
