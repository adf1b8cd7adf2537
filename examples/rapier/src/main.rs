//! Drops a raft into the waves, with Rapier moving it: `cargo run -p example-rapier`.

#[cfg(test)]
mod tests;

use rapier3d_f64::math::{Matrix, Pose, Rotation, Vector};
use rapier3d_f64::prelude::{MassProperties, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use wave_core::float::{Body, Hull, HullDesc, Scratch, State, Step, Weight};
use wave_core::glam::{DQuat, DVec3, dvec2, dvec3};
use wave_core::{Error, GRAVITY, Physics, Sea, SeaDesc, Surface, mesh::Solid};

/// Rapier has its own version of glam.
fn to_rapier(vector: DVec3) -> Vector {
    vector.to_array().into()
}

fn from_rapier(vector: Vector) -> DVec3 {
    vector.to_array().into()
}

fn world(step: f64) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::NEG_Y * GRAVITY;
    world.integration_parameters.dt = step;
    world
}

/// Gives Rapier a body with the same mass and state. Any colliders on it should be massless.
fn insert(world: &mut PhysicsWorld, body: &Body) -> RigidBodyHandle {
    let State { position, rotation, velocity, angular_velocity } = body.state;
    let inertia = Matrix::from_cols_array(&body.mass.inertia.to_cols_array());
    let builder = RigidBodyBuilder::dynamic()
        .additional_mass_properties(MassProperties::with_inertia_matrix(
            to_rapier(body.mass.centre),
            body.mass.mass,
            inertia,
        ))
        .pose(Pose::from_parts(to_rapier(position), Rotation::from_array(rotation.to_array())))
        .linvel(to_rapier(velocity))
        .angvel(to_rapier(angular_velocity))
        // Rapier's gyroscopic term adds energy to a fast tumble, even in free fall.
        .gyroscopic_forces_enabled(false)
        // The load is for the turn that the body really makes, so Rapier must not cap it.
        .allow_fast_rotation(true);
    world.insert_body(builder)
}

/// Applies the water's load, steps the world, and copies the body's new state back.
fn step(
    world: &mut PhysicsWorld,
    handle: RigidBodyHandle,
    body: &mut Body,
    surface: &Surface<'_>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let parameters = &world.integration_parameters;
    let step = Step::new(parameters.dt).substeps(parameters.num_solver_iterations);
    let load = body.load(surface, step, scratch)?;

    let rigid = &mut world.bodies[handle];
    rigid.reset_forces(false);
    rigid.reset_torques(false);
    rigid.add_force(to_rapier(load.force + body.input.force), true);
    rigid.add_torque(to_rapier(load.torque + body.input.torque), true);
    world.step();

    let rigid = &world.bodies[handle];
    body.state = State {
        position: from_rapier(rigid.translation()),
        rotation: DQuat::from_array(rigid.rotation().to_array()),
        velocity: from_rapier(rigid.linvel()),
        angular_velocity: from_rapier(rigid.angvel()),
    };
    Ok(())
}

fn main() -> Result<(), Error> {
    let sea = Sea::new(&SeaDesc::from_wind(8.0).physics(Physics::V2))?;
    let hull = Hull::new(&Solid::cuboid(dvec3(4.0, 1.0, 2.0))?, &HullDesc::default())?;
    let mass = hull.mass(Weight::Density(500.0))?;
    let mut raft = Body::new(hull, mass).state(State::at(DVec3::Y * 3.0, DQuat::IDENTITY));

    let (mut world, mut scratch) = (world(1.0 / 60.0), Scratch::default());
    let handle = insert(&mut world, &raft);
    println!("time,raft,water");
    for frame in 0..=1200 {
        let (surface, at) = (sea.at(f64::from(frame) / 60.0)?, raft.state.position);
        if frame % 30 == 0 {
            println!("{:.1},{:.3},{:.3}", surface.time(), at.y, surface.height(dvec2(at.x, at.z)));
        }
        step(&mut world, handle, &mut raft, &surface, &mut scratch)?;
    }
    Ok(())
}
