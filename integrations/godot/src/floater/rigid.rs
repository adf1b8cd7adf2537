//! Reads a rigid body's state, and applies the water's load to it.

use super::hull::Built;
use crate::{Result, convert};
use godot::classes::physics_server_3d::{BodyParameter, BodyState};
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use std::rc::Rc;
use wave_core::GRAVITY;
use wave_core::float::{Body, Load, MassProperties, Reactions, State, Weight};
use wave_core::glam::{DMat3, DVec3};

/// A rigid body's mass, and its centre and its inertia where the user has set those.
#[derive(Clone, Copy, PartialEq)]
pub struct GivenMass(f32, Option<Vector3>, Vector3);

impl GivenMass {
    pub fn of(rigid: &RigidBody3D) -> Self {
        let is_custom = rigid.get_center_of_mass_mode() == CenterOfMassMode::CUSTOM;
        Self(rigid.get_mass(), is_custom.then(|| rigid.get_center_of_mass()), rigid.get_inertia())
    }

    /// The hull's own fill in what is not given. Returns them in the hull's frame, with the moments
    /// about the rigid body's axes: Godot has no products of inertia.
    pub fn complete(
        self,
        built: &Built,
        from_hull: Transform3D,
    ) -> Result<(MassProperties, DVec3)> {
        let mut mass = built.body.hull.mass(Weight::Mass(self.0.into()))?;
        let turn = DMat3::from_quat(convert::rotation(from_hull.basis));
        let (own, given) =
            ((turn * mass.inertia * turn.transpose()).diagonal(), convert::vector(self.2));
        let moments = DVec3::select(given.cmpgt(DVec3::ZERO), given, own);
        let inertia = turn.transpose() * DMat3::from_diagonal(moments) * turn;
        mass.inertia = (inertia + inertia.transpose()) * 0.5;
        if let Some(centre) = self.1 {
            mass.centre = convert::vector(from_hull.affine_inverse() * centre);
        }
        mass.check()?;
        Ok((mass, moments))
    }
}

/// A body that floats.
pub struct Afloat {
    pub built: Rc<Built>,
    pub body: Body,
    pub load: Load,
    /// Its velocity a step earlier, before the water slowed it.
    pub last_velocity: DVec3,
    rigid: Gd<RigidBody3D>,
    /// From the hull's frame to the rigid body's.
    from_hull: Transform3D,
    given: Option<GivenMass>,
    reactions: Reactions,
}

impl Afloat {
    pub fn new(built: Rc<Built>, rigid: Gd<RigidBody3D>, from_hull: Transform3D) -> Self {
        let (body, (load, last_velocity, reactions)) = (built.body.clone(), Default::default());
        Self { built, body, load, last_velocity, rigid, from_hull, given: None, reactions }
    }

    /// The load is solved for one mass, so the engine must have the same. The project's damping is
    /// turned off, since the water has its own.
    fn agree_on_mass(&mut self, given: GivenMass) -> Result {
        let (mass, moments) = given.complete(&self.built, self.from_hull)?;
        let (mut server, rid) = (PhysicsServer3D::singleton(), self.rigid.get_rid());
        let replace = godot::classes::physics_server_3d::BodyDampMode::REPLACE.to_variant();
        for (parameter, value) in [
            (
                BodyParameter::CENTER_OF_MASS,
                (self.from_hull * convert::to_vector(mass.centre)).to_variant(),
            ),
            (BodyParameter::INERTIA, convert::to_vector(moments).to_variant()),
            (BodyParameter::LINEAR_DAMP_MODE, replace.clone()),
            (BodyParameter::ANGULAR_DAMP_MODE, replace),
        ] {
            server.body_set_param(rid, parameter, &value);
        }
        server.body_set_state(rid, BodyState::CAN_SLEEP, &false.to_variant());
        (self.body.mass, self.given) = (mass, Some(given));
        Ok(())
    }

    /// The hull's state when the rigid body is here.
    fn state_at(&self, place: Transform3D) -> State {
        let place = place * self.from_hull;
        State {
            position: convert::vector(place.origin),
            rotation: convert::rotation(place.basis),
            velocity: convert::vector(self.rigid.get_linear_velocity()),
            angular_velocity: convert::vector(self.rigid.get_angular_velocity()),
        }
    }

    pub fn drawn_state(&self) -> State {
        self.state_at(self.rigid.clone().get_global_transform_interpolated())
    }

    /// The body to find the load on, for a step of this length.
    pub fn before_step(&mut self, seconds: f64) -> Result<Body> {
        let given = GivenMass::of(&self.rigid);
        if self.given != Some(given) {
            self.agree_on_mass(given)?;
        }
        if self.rigid.is_freeze_enabled() {
            self.reactions = Reactions::default();
        }
        self.last_velocity = self.body.state.velocity;
        self.body.state = self.state_at(self.rigid.get_global_transform());
        Ok(self.reactions.add_to(&self.body, seconds))
    }

    pub fn apply(&mut self, load: Load) {
        let [force, torque] = self.reactions.record(&self.body, &load);
        // It floats at its draft only under the water's own gravity.
        let gravity = DVec3::NEG_Y * GRAVITY - convert::vector(self.rigid.get_gravity());
        self.rigid.apply_central_force(convert::to_vector(force + gravity * self.body.mass.mass));
        self.rigid.apply_torque(convert::to_vector(torque));
        self.load = load;
    }
}
