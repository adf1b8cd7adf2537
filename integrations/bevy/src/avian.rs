//! Lets Avian move the floating bodies, so that they collide.

use crate::{Floater, Water, WaterSystems, convert};
use avian3d::prelude::*;
use bevy::prelude::*;
use wave_core::GRAVITY;
use wave_core::float::{Acceleration, Body, State, Step};
use wave_core::glam::DVec3;

/// The share of a step's unexplained load that goes into the estimate. More would feed back through contacts.
const SMOOTHING: f64 = 0.1;

/// The force and torque of contacts and joints, estimated from how the body moved. The water must know
/// of them, or its added mass would make a cargo seem heavier than it is.
#[derive(Component, Default)]
struct Reactions {
    estimate: [DVec3; 2],
    /// The state before the last step, and the force and torque that were known to act in it.
    last: Option<(State, [DVec3; 2])>,
}

impl Reactions {
    fn update(&mut self, body: &Body, seconds: f64) {
        let Some((before, known)) = self.last.take() else { return };
        let found = Acceleration::between(&before, &body.state, seconds);
        let turn = before.rotation.normalize();
        let torque = turn * (body.mass.inertia * (turn.inverse() * found.angular));
        let whole = [found.linear * body.mass.mass, torque];
        self.estimate = [0, 1].map(|i| self.estimate[i].lerp(whole[i] - known[i], SMOOTHING));
    }
}

/// Returns whether the app has Avian.
pub fn register(app: &mut App) -> bool {
    let has_avian = app.world().contains_resource::<SubstepCount>();
    if has_avian {
        app.configure_sets(
            FixedPostUpdate,
            WaterSystems.after(PhysicsSystems::Prepare).before(PhysicsSystems::StepSimulation),
        );
        app.add_systems(FixedPreUpdate, make_rigid);
        app.add_systems(FixedPostUpdate, push.in_set(WaterSystems));
    }
    has_avian
}

/// The load is solved for the floater's own mass, so Avian must have the same.
fn make_rigid(floaters: Query<(Entity, &Floater), Added<Floater>>, mut commands: Commands) {
    for (entity, Floater { body, .. }) in &floaters {
        let inertia = Mat3::from_cols_array(&body.mass.inertia.as_mat3().to_cols_array());
        commands.entity(entity).insert((
            RigidBody::Dynamic,
            (Mass(body.mass.mass as f32), NoAutoMass),
            (CenterOfMass(convert::to_vector(body.mass.centre)), NoAutoCenterOfMass),
            (AngularInertia::from_mat3_unchecked(inertia), NoAutoAngularInertia),
            (SleepingDisabled, TransformInterpolation, Reactions::default()),
        ));
    }
}

fn push(
    mut water: ResMut<Water>,
    (time, substeps, gravity): (Res<Time>, Res<SubstepCount>, Res<Gravity>),
    mut floaters: Query<(Entity, &mut Floater, &mut Reactions, Forces)>,
) {
    let Water { sea, world, .. } = &mut *water;
    for (entity, mut floater, mut reactions, rigid) in &mut floaters {
        floater.body.state = State {
            position: convert::vector(rigid.position()),
            rotation: convert::rotation(rigid.rotation()),
            velocity: convert::vector(rigid.linear_velocity()),
            angular_velocity: convert::vector(rigid.angular_velocity()),
        };
        reactions.update(&floater.body, time.delta_secs_f64());
        let own = floater.body.input;
        floater.body.input.force += reactions.estimate[0];
        floater.body.input.torque += reactions.estimate[1];
        floater.enter(entity, world);
        floater.body.input = own;
    }
    let step = Step::new(time.delta_secs_f64()).substeps(substeps.0 as usize);
    if let Err(error) = world.step_for_host(sea, step) {
        return error_once!("the water cannot be stepped: {error}");
    }
    for (entity, mut floater, mut reactions, mut rigid) in &mut floaters {
        if floater.follow(entity, world) {
            let Floater { load, body, .. } = &*floater;
            let (force, torque) = (load.force + body.input.force, load.torque + body.input.torque);
            let weight = DVec3::NEG_Y * (GRAVITY * body.mass.mass);
            reactions.last = Some((body.state, [force + weight, torque]));
            rigid.apply_force(convert::to_vector(force));
            rigid.apply_torque(convert::to_vector(torque));
            // It floats at its draft only under the water's own gravity.
            rigid.apply_linear_acceleration(Vec3::NEG_Y * GRAVITY as f32 - gravity.0);
        }
    }
}
