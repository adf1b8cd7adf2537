//! Anchors, tows, springs and dampers.

use super::*;
use proptest::prelude::*;
use wave_core::float::Input;
use wave_core::world::Line;

/// A body that hangs in the air, far above the water.
fn hanging(mass: f64, line: Line) -> World {
    let hull = airless_box(DVec3::ONE, Physics::V2);
    let mut world = world_of([body(hull, Weight::Mass(mass), 100.0)], Behaviour::default());
    world.set_line(0, line).unwrap();
    world
}

fn peak_tension(world: &mut World, duration: f64, step: f64) -> f64 {
    let mut peak = 0.0;
    advance(world, &still(), duration, step, |world| {
        peak = world.tension(0).unwrap().peak.max(peak)
    });
    peak
}

#[test]
fn a_dropped_weight_snatches_as_energy_says_at_any_step() {
    let line = Line::to_ground(0, DVec3::ZERO, DVec3::Y * 110.0, 1e6).length(11.0).damping(0.0);
    let weight = 2000.0 * G;
    let expected = weight * (1.0 + (1.0 + 2e6 / weight).sqrt());
    let errors = [0.1, 1.0 / 30.0, 1.0 / 240.0]
        .map(|step| peak_tension(&mut hanging(2000.0, line), 0.8, step) / expected - 1.0);
    assert_worst("peak tension, relative", errors, 0.02);
}

#[test]
fn a_boat_that_runs_out_its_line_has_one_peak_tension_at_any_step() {
    for length in [20.0, 20.17, 20.31] {
        let peak = |step| {
            let mut world = world_of([launch(DVec2::ZERO, 0.0, 0.0)], Behaviour::default());
            let line = Line::to_ground(0, dvec3(-4.0, 0.9, 0.3), dvec3(-10.0, -3.0, 0.0), 1e6);
            world.set_line(0, line.length(length)).unwrap();
            peak_tension(&mut world, 5.0, step)
        };
        let (coarse, fine) = (peak(0.1), peak(1.0 / 240.0));
        assert!(fine > 1e5);
        assert_worst(
            "peak tension at 1/10 s over that at 1/240 s, less 1",
            [coarse / fine - 1.0],
            0.05,
        );
    }
}

#[test]
fn a_spring_and_a_damper_give_the_textbook_oscillator() {
    let line = Line::to_ground(0, DVec3::ZERO, DVec3::Y * 90.0, 4000.0).damping(120.0).pushes(true);
    let (mut world, omega, decay) = (hanging(100.0, line), 40_f64.sqrt(), 0.6_f64);
    let damped = (omega * omega - decay * decay).sqrt();
    advance(&mut world, &still(), 4.0, 1.0 / 60.0, |world| {
        let (sin, cos) = (damped * world.time()).sin_cos();
        let expected =
            -G / 40.0 * (1.0 - (-decay * world.time()).exp() * (cos + decay / damped * sin));
        assert_near(state(world, 0).position.y - 100.0, expected, 0.004);
    });
    assert!(world.tension(0).unwrap().mean < 0.0);
}

#[test]
fn a_line_holds_a_light_float_under_with_its_buoyancy() {
    for step in [0.1, 1.0 / 60.0] {
        let mut world = world_of(
            [body(cuboid(DVec3::splat(0.3)), Weight::Density(30.0), -2.0)],
            Behaviour::default(),
        );
        world
            .set_line(0, Line::to_ground(0, dvec3(0.0, -0.15, 0.0), DVec3::Y * -9.0, 1e5))
            .unwrap();
        advance(&mut world, &still(), 20.0, step, |_| ());
        assert_near(world.tension(0).unwrap().mean / (995.0 * 0.027 * G), 1.0, 0.01);
    }
}

#[test]
fn a_tow_pulls_both_ways_and_a_slack_line_changes_no_bit() {
    let barge = || {
        let mut barge = afloat(cuboid(dvec3(6.0, 1.0, 3.0)), Weight::Draft(0.3));
        barge.state.position.x = -25.0;
        world_of([launch(DVec2::ZERO, 0.0, 0.0), barge], Behaviour::LONE)
    };
    let tow =
        Line::between((0, dvec3(-1.0, 0.5, 0.0)), (1, dvec3(3.0, 0.0, 0.0)), 2e4).damping(4e3);
    let (mut taut, mut slack, mut free) = (barge(), barge(), barge());
    taut.set_line(0, tow).unwrap();
    slack.set_line(0, tow.length(1e3)).unwrap();
    for world in [&mut taut, &mut slack, &mut free] {
        advance(world, &still(), 60.0, 1.0 / 30.0, |_| ());
    }
    assert_eq!(state(&slack, 0).to_bytes(), state(&free, 0).to_bytes());
    let (tug, towed) = (state(&taut, 0).velocity, state(&taut, 1).velocity);
    assert!(
        tug.distance(towed) < 0.1
            && (1.0..0.8 * state(&free, 0).velocity.length()).contains(&tug.length())
    );
    assert!(
        (0.3..1.0)
            .contains(&(taut.tension(0).unwrap().mean / taut.load(0).unwrap().thrust.length()))
    );
    taut.remove_body(1);
    assert_eq!(taut.lines().len(), 0);
}

#[test]
fn a_host_gets_the_pull_in_its_load() {
    let line = Line::to_ground(0, DVec3::ZERO, DVec3::Y * 110.0, 1e6);
    let (mut world, step) = (hanging(50.0, line), 1.0 / 60.0);
    for _ in 0..120 {
        world.step_for_host(&still(), Step::new(step)).unwrap();
        let mut next = state(&world, 0);
        next.velocity += (world.load(0).unwrap().force / 50.0 - G * DVec3::Y) * step;
        world.set_state(0, next.coasted(DVec3::ZERO, step)).unwrap();
    }
    assert_near(state(&world, 0).position.y, 100.0 - 50.0 * G / 1e6, 1e-6);
    assert_near(world.tension(0).unwrap().mean, 50.0 * G, 0.01);
}

#[test]
fn bad_lines_are_refused_by_name() {
    let mut world =
        world_of([launch(DVec2::ZERO, 0.0, 0.0), golden::bodies::launch()], Behaviour::LONE);
    let mut refusal = |line| world.set_line(0, line).unwrap_err().to_string();
    let to = |body| Line::to_ground(body, DVec3::ZERO, DVec3::ZERO, 1.0);
    assert_eq!(refusal(to(9)), "body must be the id of one in the world, got 9");
    assert_eq!(refusal(to(1)), "line needs physics 2 in each hull that it holds");
    assert!(refusal(to(0).length(f64::NAN)).starts_with("length must be from 0"));
    assert!(
        refusal(Line::between((0, DVec3::X), (0, DVec3::Y), 1.0))
            .starts_with("to_body must differ")
    );
    let mut input = Input::default();
    input.controls[3] = 2.0;
    assert_eq!(world.set_input(0, input).unwrap_err().field(), "controls");
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Whatever the lines, a chain of bodies that starts at rest and unstretched stays about as slow as a fall would make it.
    #[test]
    fn no_chain_explodes(
        links in prop::collection::vec((0.0..7.0_f64, 1.0..11.0_f64, any::<bool>(), -0.5..0.5_f64), 1..5),
        step in prop::sample::select(vec![0.1, 1.0 / 60.0]),
    ) {
        let shared = std::sync::Arc::new(cuboid(dvec3(1.0, 0.6, 1.0)));
        let mut world = World::new(0.0).unwrap();
        for (id, &(mass, stiffness, pushes, off)) in (0..).zip(&links) {
            let mass = shared.mass(Weight::Mass(mass.exp())).unwrap();
            let pose = State::at(dvec3(2.0 * f64::from(id + 1), 2.0, off), DQuat::IDENTITY);
            world.add_body(id, Body::new(shared.clone(), mass).state(pose), Behaviour::default()).unwrap();
            let (point, stiffness) = (dvec3(-0.5, off, 0.2), 10_f64.powf(stiffness));
            let line = match id.checked_sub(1) {
                None => Line::to_ground(0, point, DVec3::Y * 2.0, stiffness),
                Some(before) => Line::between((id, point), (before, dvec3(0.5, 0.0, off)), stiffness),
            };
            world.set_line(id, line.pushes(pushes)).unwrap();
        }
        let mut fastest = 0.0;
        advance(&mut world, &still(), 10.0, step, |world| {
            fastest = largest(world.bodies().map(|(_, body)| body.state.velocity.length())).max(fastest);
        });
        prop_assert!(fastest < 25.0, "{fastest}");
    }
}
