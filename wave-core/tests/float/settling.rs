//! Bodies come to rest where Archimedes says, at any size and step.

use crate::*;
use wave_core::glam::dvec3;

const STEPS: [f64; 4] = [1.0 / 240.0, 1.0 / 60.0, 1.0 / 30.0, 0.1];

#[test]
fn boxes_of_any_size_settle_at_their_draft_at_any_step() {
    for (physics, limit) in [(Physics::V1, 0.0004), (Physics::V2, 0.0007)] {
        let mut errors = Vec::new();
        for (length, density) in
            [(0.03, 500.0), (1.0, 10.0), (1.0, 500.0), (1.0, 950.0), (100.0, 10.0), (100.0, 500.0)]
        {
            let size = dvec3(1.0, 0.4, 0.8) * length;
            let hull = airless_box(size, physics);
            for step in STEPS {
                let mut dropped = body(hull.clone(), Weight::Density(density), 0.7 * size.y);
                dropped.state.rotation = DQuat::from_rotation_x(0.05);
                run(
                    &mut dropped,
                    &calm(),
                    (40.0 * length.sqrt()).clamp(20.0, 150.0),
                    step,
                    |_, _| {},
                );
                let draft = 0.5 * size.y - dropped.state.position.y;
                errors.push(draft / (size.y * density / RHO) - 1.0);
                assert!(tilt(&dropped) < 1.5, "{length} m at {step} s tilts {}", tilt(&dropped));
            }
        }
        assert_worst("settled draft, relative", errors, limit);
    }
}

#[test]
fn a_wanted_draft_is_reached_on_an_even_keel() {
    // A wedge, whose centroid is not over the middle of what it displaces.
    let (vertices, triangles) =
        Solid::cuboid(dvec3(6.0, 1.0, 3.0)).unwrap().mesh().clone().into_parts();
    let raked =
        vertices.into_iter().map(|v| if v.x > 0.0 && v.y < 0.0 { v.with_x(0.5) } else { v });
    let solid = Solid::repair(&Mesh::new(raked.collect(), triangles).unwrap(), &Repair::default())
        .unwrap()
        .0;
    let mut punt = body(hull(&solid), Weight::Draft(0.3), 1.0);
    run(&mut punt, &calm(), 60.0, 0.05, |_, _| {});
    assert_near(punt.state.position.y, 0.2, 1e-4);
    assert_near(tilt(&punt), 0.0, 0.01);
}

#[test]
fn a_cube_sinks_at_the_speed_that_its_drag_coefficient_gives() {
    let mut cube = body(cuboid(DVec3::ONE), Weight::Density(2000.0), -5.0);
    run(&mut cube, &calm(), 8.0, 0.02, |_, _| {});
    let measured_in_tunnels = 1.05;
    let terminal = (2.0 * (2000.0 - RHO) * G / (RHO * measured_in_tunnels)).sqrt();
    assert_near(-cube.state.velocity.y / terminal, 1.0, 0.05);
}

#[test]
fn a_nearly_massless_ball_accelerates_upward_at_two_g() {
    // Half its displacement moves with a sphere, so (ρ − s)/(s + ρ/2) · g.
    let mut ball = body(hull(&Solid::sphere(0.5).unwrap()), Weight::Density(1.0), -10.0);
    run(&mut ball, &calm(), 0.01, 0.01, |_, _| {});
    assert_near(ball.state.velocity.y / 0.01 / G, 2.0, 0.2);
}

#[test]
fn a_flat_slam_shares_the_momentum_with_the_added_mass() {
    for (physics, limit) in [(Physics::V1, 0.3), (Physics::V2, 0.4)] {
        let mut slab =
            body(airless_box(dvec3(4.0, 1.5, 2.0), physics), Weight::Mass(4100.0), 0.751);
        slab.state.velocity.y = -10.0;
        run(&mut slab, &calm(), 0.003, 0.001, |_, _| {});
        // Capytaine gives this box 1.3 times that mass.
        assert_near(slab.state.velocity.y, -10.0 / 2.3, limit);
    }
}

#[test]
fn a_body_in_the_air_feels_nothing_and_keeps_its_angular_momentum() {
    for physics in [Physics::V1, Physics::V2] {
        let mut brick =
            body(airless_box(dvec3(3.0, 1.0, 2.0), physics), Weight::Density(500.0), 1000.0);
        brick.state.angular_velocity = dvec3(1.0, 0.5, 3.0);
        let momentum = |brick: &Body| {
            let rotation = brick.state.rotation;
            rotation * (brick.mass.inertia * (rotation.inverse() * brick.state.angular_velocity))
        };
        let before = momentum(&brick);
        run(&mut brick, &calm(), 10.0, 1.0 / 120.0, |brick, time| {
            assert_near(brick.state.velocity.y, -G * time, 1e-9);
            assert!(momentum(brick).distance(before) < 0.02 * before.length());
        });
        let load = brick.step(&calm().at(0.0).unwrap(), 0.01, &mut Scratch::default()).unwrap();
        assert_eq!((load.force, load.torque, load.wetted_area), (DVec3::ZERO, DVec3::ZERO, 0.0));
    }
}

#[test]
fn your_own_force_and_torque_sink_and_heel_it_as_the_formulas_say() {
    let mut barge = body(cuboid(dvec3(10.0, 2.0, 4.0)), Weight::Draft(0.5), 0.5);
    barge.input.force.y = -0.5 * 40.0 * RHO * G;
    // At a draft of 1 m, with the load at the centre of mass, GM is 5/6 m.
    barge.input.torque.x = 40.0 * RHO * G * (5.0 / 6.0) * 0.01;
    run(&mut barge, &calm(), 120.0, 0.05, |_, _| {});
    assert_near(barge.state.position.y, 0.0, 1e-4);
    assert_near(tilt(&barge).to_radians(), 0.01, 1e-5);
}
