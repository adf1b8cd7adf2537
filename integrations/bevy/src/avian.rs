//! Lets Avian move the floating bodies, so that they collide.

use crate::{Floater, Water, WaterSystems, convert};
use avian3d::prelude::*;
use bevy::prelude::*;
use wave_core::GRAVITY;
use wave_core::float::{self, State, Step};

#[derive(Component, Default, Deref, DerefMut)]
struct Reactions(float::Reactions);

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
        floater.enter_as(&reactions.add_to(&floater.body, time.delta_secs_f64()), entity, world);
    }
    let step = Step::new(time.delta_secs_f64()).substeps(substeps.0 as usize);
    if let Err(error) = world.step_for_host(sea, step) {
        return error_once!("the water cannot be stepped: {error}");
    }
    for (entity, mut floater, mut reactions, mut rigid) in &mut floaters {
        if floater.follow(entity, world) {
            let [force, torque] = reactions.record(&floater.body, &floater.load);
            rigid.apply_force(convert::to_vector(force));
            rigid.apply_torque(convert::to_vector(torque));
            // It floats at its draft only under the water's own gravity.
            rigid.apply_linear_acceleration(Vec3::NEG_Y * GRAVITY as f32 - gravity.0);
        }
    }
}
