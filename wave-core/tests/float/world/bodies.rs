//! What bodies in a world do to each other.

use super::*;
use wave_core::disturbance::Disturbance;
use wave_core::float::Input;

const STEP: f64 = 1.0 / 30.0;

#[test]
fn a_dinghy_rocks_when_a_launch_passes() {
    let rock = |behaviour| {
        let mut dinghy = afloat(cuboid(dvec3(3.0, 0.6, 1.3)), Weight::Draft(0.12));
        dinghy.state.position.z = 6.0;
        let (mut world, mut most) =
            (world_of([dinghy, launch(dvec2(-60.0, 0.0), 0.0, 0.0)], behaviour), 0.0);
        advance(&mut world, &still(), 25.0, STEP, |world| {
            most = tilt(world.body(0).unwrap()).max(most)
        });
        most
    };
    let (rocked, alone) = (rock(Behaviour::default()), rock(Behaviour::LONE));
    println!("the dinghy tilts {rocked:.1}°");
    assert!((3.0..40.0).contains(&rocked) && alone < 1e-3);
}

#[test]
fn a_boat_keeps_its_speed_on_a_straight_course_and_feels_its_wake_when_it_turns() {
    let run = |rudder: f64, behaviour| {
        let (mut world, mut pitch) =
            (world_of([launch(DVec2::ZERO, 0.0, rudder)], behaviour), Vec::new());
        advance(&mut world, &still(), 60.0, STEP, |world| {
            pitch.push(trim_and_heel(world.body(0).unwrap())[0])
        });
        let late = &pitch[900..];
        (state(&world, 0).velocity.length(), largest(late.iter().map(|trim| trim - late[0])))
    };
    let ((speed, _), (alone, _)) = (run(0.0, Behaviour::default()), run(0.0, Behaviour::LONE));
    println!("{speed} m/s");
    assert_worst("speed, relative", [speed / alone - 1.0], 0.01);

    // It comes about, and crosses what it left.
    let mut world = world_of([launch(DVec2::ZERO, 0.0, 0.0)], Behaviour::default());
    advance(&mut world, &still(), 20.0, STEP, |_| ());
    let back = State {
        position: state(&world, 0).position + dvec3(-20.0, 0.0, -25.0),
        ..launch(DVec2::ZERO, 90.0, 0.0).state
    };
    world.set_state(0, back).unwrap();
    let mut unfelt = world.clone();
    unfelt.disturbances_mut().retain(|_| false);
    let mut most = 0.0;
    advance(&mut world, &still(), 7.0, STEP, |world| {
        unfelt.step(&still(), STEP).unwrap();
        most = (state(world, 0).rotation.angle_between(state(&unfelt, 0).rotation).to_degrees())
            .max(most);
    });
    println!("its own wake turns it {most:.1}°");
    assert!(most > 2.0);
}

#[test]
fn ten_boats_that_circle_for_an_hour_gain_no_energy() {
    let boats = || {
        (0..10).map(|n| launch(DVec2::from_angle(f64::from(n)) * 25.0, 77.0 * f64::from(n), 0.5))
    };
    let energy = |world: &World| {
        let of = |body: &Body| {
            let spin = body.state.rotation.inverse() * body.state.angular_velocity;
            0.5 * (body.mass.mass * body.state.velocity.length_squared()
                + spin.dot(body.mass.inertia * spin))
        };
        world.bodies().map(|(_, body)| of(body)).sum::<f64>()
    };
    let (mut world, mut lone, sea) =
        (world_of(boats(), Behaviour::default()), world_of(boats(), Behaviour::LONE), still());
    // They start faster than they can circle.
    for world in [&mut lone, &mut world] {
        advance(world, &sea, 100.0, 0.125, |_| ());
    }
    let mut shares = Vec::new();
    advance(&mut world, &sea, 3600.0, 0.125, |world| shares.push(energy(world) / energy(&lone)));
    let means = Vec::from_iter(shares.chunks(4800).map(|chunk| chunk.iter().sum::<f64>() / 4800.0));
    println!("kinetic energy over that with no wakes, by ten minutes: {means:.3?}");
    // While they are bunched they ride each other's waves a little, but nothing builds up.
    assert!(means.iter().all(|mean| (0.97..1.03).contains(mean)));
    assert_near(means[3..].iter().sum::<f64>() / 3.0, 1.0, 0.01);
}

#[test]
fn a_body_that_falls_in_splashes_once_and_settles() {
    let (mut world, mut splashes) = (
        world_of(
            [body(cuboid(dvec3(1.0, 0.6, 1.0)), Weight::Density(500.0), 3.0)],
            Behaviour::default(),
        ),
        Vec::new(),
    );
    advance(&mut world, &still(), 20.0, 1.0 / 60.0, |world| {
        splashes.extend_from_slice(world.new_events())
    });
    let [event] = splashes[..] else { panic!("{splashes:?}") };
    let Disturbance::Splash(splash) = event.disturbance else { panic!("{event:?}") };
    assert_near(splash.time, (2.0 * 2.7 / G).sqrt(), 0.04);
    assert!(event.body == Some(0) && splash.radius == 0.5 && splash.cavity_depth() > 0.2);
    assert!(state(&world, 0).velocity.length() < 0.02 && world.disturbances().events().len() == 0);
}

#[test]
fn floaters_in_a_storm_make_few_events() {
    let floaters = (0..8).map(|n| {
        let mut floater = afloat(cuboid(dvec3(1.0, 0.6, 1.0)), Weight::Density(500.0));
        floater.state.position.x = 10.0 * f64::from(n);
        floater
    });
    let (mut world, sea, mut count) = (world_of(floaters, Behaviour::default()), storm(), 0);
    advance(&mut world, &sea, 15.0, STEP, |_| ());
    advance(&mut world, &sea, 60.0, STEP, |world| count += world.new_events().len());
    assert!(count < 8 * 30, "{count}");
}

#[test]
fn thrust_lags_the_throttle_and_the_rudder_does_not() {
    let mut boat = launch(DVec2::ZERO, 0.0, 0.0);
    (boat.state.velocity, boat.input) = (DVec3::ZERO, Input::default());
    let (mut world, mut input) =
        (world_of([boat], Behaviour::default().lag(2.0)), Input::default());
    (input.controls[THROTTLE], input.controls[RUDDER]) = (1.0, 1.0);
    world.set_input(0, input).unwrap();
    // A host holds it still.
    (0..200).for_each(|_| world.step_for_host(&still(), Step::new(0.01)).unwrap());
    let lagged = *world.load(0).unwrap();
    let mut prompt = world.body(0).unwrap().clone();
    prompt.input.controls[THROTTLE] = 1.0 - (-1_f64).exp();
    let expected =
        prompt.load(&still().at(0.0).unwrap(), Step::new(0.01), &mut Scratch::default()).unwrap();
    assert!(expected.thrust.x > 2000.0 && lagged.force.abs_diff_eq(expected.force, 1e-6));
}

#[test]
fn with_no_wake_and_no_lag_a_body_moves_as_it_would_alone() {
    let (mut alone, sea) = (launch(DVec2::ZERO, 10.0, 0.3), storm());
    let mut world = world_of([alone.clone()], Behaviour::LONE);
    advance(&mut world, &sea, 5.0, STEP, |_| ());
    run(&mut alone, &sea, 5.0, STEP, |_, _| ());
    assert_eq!(state(&world, 0).to_bytes(), alone.state.to_bytes());
}
