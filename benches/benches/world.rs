//! What wakes cost: a fleet's step beside the same with none, and queries near them and far away.

use benches::{Baseline, Runner, TIME, points, sea};
use std::sync::Arc;
use std::time::{Duration, Instant};
use wave_core::float::{Body, Hull, HullDesc, State, Step, Weight};
use wave_core::glam::{DVec2, DVec3, dvec2, dvec3};
use wave_core::world::{Behaviour, World};
use wave_core::{Physics, Sample, Sea, Surface};

/// 32 hulls of 8 m that a host has towed round circles at 5 m/s, in a 500 m square, until `TIME`.
fn fleet(sea: &Sea, physics: Physics, behaviour: Behaviour) -> World {
    let solid = benches::ellipsoid(dvec3(8.0, 1.4, 2.4));
    let desc = HullDesc::default().triangles(200).physics(physics);
    let hull = Arc::new(Hull::new(&solid, &desc).unwrap());
    let boat = Body::new(hull.clone(), hull.mass(Weight::Draft(0.55)).unwrap());
    let mut world = World::new(TIME - 30.0).unwrap();
    (0..32).for_each(|id| world.add_body(id, boat.clone(), behaviour).unwrap());
    for _ in 0..600 {
        let surface = sea.at(world.time()).unwrap();
        for id in 0..32 {
            let angle = 2.4 * f64::from(id) + world.time() * 5.0 / 60.0;
            let centre = dvec2((id % 6).into(), (id / 6).into()) * 76.0 - 190.0;
            let place = centre - 60.0 * DVec2::from_angle(angle).perp();
            let position = dvec3(place.x, surface.height(place) + 0.15, place.y);
            let mut state = State::at(position, State::rotation_of(angle.to_degrees(), 0.0, 0.0));
            state.velocity = state.rotation * DVec3::X * 5.0;
            world.set_state(id, state).unwrap();
        }
        world.step_for_host(sea, Step::new(0.05)).unwrap();
    }
    world
}

/// Times ten steps from the same start in each call.
fn stepping<'a>(start: &'a World, sea: &'a Sea) -> impl FnMut(u64) -> Duration + 'a {
    move |calls| {
        let time = |mut world: World| {
            world.step(sea, 1.0 / 60.0).unwrap();
            let began = Instant::now();
            (0..10).for_each(|_| world.step(sea, 1.0 / 60.0).unwrap());
            began.elapsed()
        };
        (0..calls).map(|_| time(start.clone())).sum()
    }
}

fn main() {
    let (mut runner, sea) = (Runner::from_args(), sea(64));
    let (wakes, none) =
        (fleet(&sea, Physics::V2, Behaviour::default()), fleet(&sea, Physics::V2, Behaviour::LONE));
    let first = fleet(&sea, Physics::V1, Behaviour::LONE);
    println!("{} events", wakes.disturbances().events().len());
    let alone = Baseline::timed("no wakes", 10, stepping(&none, &sea));
    let released = Baseline::timed("no wakes, physics 1", 10, stepping(&first, &sea));
    runner.run_timed("a step of 32 boats", 10, &[&alone, &released], stepping(&wakes, &sea));
    let (saved, mut restored) = (wakes.to_bytes(), wakes.clone());
    runner.run("saving them", 1, &[&alone], || wakes.to_bytes());
    runner.run("restoring them", 1, &[&alone], || restored.restore(&saved).unwrap());
    runner.run("making their surface", 1, &[&alone], || wakes.surface(&sea).unwrap().disturbed());

    let (plain, disturbed) = (sea.at(wakes.time()).unwrap(), wakes.surface(&sea).unwrap());
    let patch = Vec::from_iter((0..1024).map(|n| dvec2((n % 32).into(), (n / 32).into()) * 0.5));
    let far = Vec::from_iter(points(1024).into_iter().map(|point| point + 1e4));
    for (name, points) in [("among wakes", &patch), ("far from wakes", &far)] {
        let batch = |surface: &Surface| {
            let mut samples = [Sample::default(); 1024];
            surface.sample_into(points, &mut samples).map(|()| samples[9].crest)
        };
        let undisturbed = Baseline::new("undisturbed", 1024, || batch(&plain));
        runner.run(&format!("samples {name}"), 1024, &[&undisturbed], || batch(&disturbed));
        let singly = |surface: &Surface| points.iter().map(|&at| surface.height(at)).sum::<f64>();
        let undisturbed = Baseline::new("undisturbed", 1024, || singly(&plain));
        runner.run(&format!("one height {name}"), 1024, &[&undisturbed], || singly(&disturbed));
    }
    runner.report("a step or a point, in 64 waves");
}
