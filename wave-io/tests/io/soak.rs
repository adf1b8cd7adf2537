//! An hour of the `harbour` preset: `cargo xtask test memory`.

use std::f64::consts::TAU;

use wave_core::float::{Input, RUDDER, State, THROTTLE};
use wave_core::glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use wave_core::world::World;
use wave_core::{Change, Sea, Spectrum};
use wave_io::Scene;
use wave_io::body::Simulation;

const STEP: f64 = 1.0 / 60.0;

/// Two boats, which are driven round a circle in the basin.
const BOATS: &str = "format = 2
body = [{ model = 'boat', position = [30, 0, 10], heading = 90 }, { model = 'speedboat', position = [-20, 0, 10], heading = 270 }]";
const CENTRE: DVec2 = dvec2(5.0, 10.0);
const RADIUS: f64 = 25.0;

/// Steers for a point of the circle that is a little way ahead.
fn helm(state: &State, throttle: f64) -> Input {
    let from_centre = state.position.xz() - CENTRE;
    let mark = DVec2::from_angle(0.6).rotate(from_centre.normalize()) * RADIUS;
    let mut input = Input::default();
    input.controls[THROTTLE] = throttle;
    input.controls[RUDDER] =
        (state.rotation * DVec3::X).xz().angle_to(mark - from_centre).clamp(-1.0, 1.0);
    input
}

/// Steps for a second, and returns the laps that the two boats made in it.
fn drive(world: &mut World, sea: &Sea) -> DVec2 {
    let driven = [4, 5];
    let place = |world: &World, id| world.body(id).unwrap().state.position.xz() - CENTRE;
    let before = driven.map(|id| place(world, id));
    for _ in 0..60 {
        for (id, throttle) in driven.into_iter().zip([0.6, 0.25]) {
            world.set_input(id, helm(&world.body(id).unwrap().state, throttle)).unwrap();
        }
        world.step(sea, STEP).unwrap();
    }
    DVec2::from([0, 1].map(|index| before[index].angle_to(place(world, driven[index])) / TAU))
}

/// Plays a minute, in which the weather changes and one second in ten is rolled back and played again.
fn play_minute(world: &mut World, sea: &mut Sea, minute: u32) -> DVec2 {
    let mut weather = sea.desc().clone();
    let height = 3.0 + 2.0 * f64::from(minute).sin();
    let direction = 25.0 * (0.37 * f64::from(minute)).sin();
    weather.spectra = vec![Spectrum::jonswap(height, 5.0 + height).direction(direction)];
    sea.apply(&Change::new(weather, world.time() + 5.0, 40.0)).unwrap();
    sea.forget_before(world.time() - 1.0).unwrap();

    let mut laps = DVec2::ZERO;
    for second in 0..60 {
        let saved = (second % 10 == 0).then(|| world.to_bytes());
        laps += drive(world, sea);
        if let Some(saved) = saved {
            let first_time = world.hash();
            world.restore(&saved).unwrap();
            drive(world, sea);
            assert_eq!(world.hash(), first_time, "at {} s", world.time());
        }
        for (id, body) in world.bodies() {
            let State { position, velocity, angular_velocity, .. } = body.state;
            let is_sane = position.length() < 100.0
                && position.y.abs() < 4.0
                && velocity.length() < 15.0
                && angular_velocity.length() < 10.0;
            assert!(is_sane, "body {id} at {} s: {:?}", world.time(), body.state);
        }
        assert!(world.lines().all(|(_, _, tension)| tension.peak.is_finite()));
    }
    laps
}

#[test]
#[ignore = "it takes 15 minutes"]
fn an_hour_of_the_harbour_with_boats_weather_and_rollbacks_holds_its_memory() {
    let mut scene = Scene::open("harbour").unwrap();
    scene.bodies.extend(Scene::parse(BOATS, "").unwrap().bodies);
    let mut sea = scene.build_sea(&mut |_| ()).unwrap();
    let mut world = Simulation::new(&scene, &sea, 0.0, STEP).unwrap().world().clone();

    let (mut laps, mut held, mut most) = (DVec2::ZERO, 0, [0; 6]);
    for minute in 0..60 {
        let play = || laps += play_minute(&mut world, &mut sea, minute);
        held += allocation_counter::measure(play).bytes_current;
        most[minute as usize / 10] = most[minute as usize / 10].max(held);
    }
    println!("{laps} laps; the most bytes held, in each ten minutes: {most:?}");
    assert!(laps.min_element() > 40.0, "{laps}");
    assert!(most.iter().all(|&bytes| bytes < most[0] + (64 << 10)), "{most:?}");
}
