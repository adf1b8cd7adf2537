//! A floating hull's full step, beside the plain loop's heights at its vertices, and how the cost
//! grows with the number of hulls.

use benches::{Baseline, Plain, Runner, TIME, ellipsoid, points, sea};
use std::sync::Arc;
use wave_core::float::{self, Body, Hull, HullDesc, Scratch, Weight};
use wave_core::glam::{DQuat, DVec3, Vec2, Vec3Swizzles, dvec3};
use wave_core::{Physics, Sea};

const STEP: f64 = 1.0 / 60.0;
const SIZE: DVec3 = dvec3(5.0, 1.2, 1.8);

/// Bodies that are timed in turn, so that neither one pose nor branch prediction sets a figure.
const POSES: usize = 100;

/// Half-sunk bodies that have been afloat for five seconds by `TIME`.
fn fleet(sea: &Sea, desc: &HullDesc) -> Vec<Body> {
    let hull = Arc::new(Hull::new(&ellipsoid(SIZE), desc).unwrap());
    let (mass, start) = (hull.mass(Weight::Density(500.0)).unwrap(), sea.at(TIME - 5.0).unwrap());
    let launch = |point| {
        let (mut body, water) = (Body::new(hull.clone(), mass), start.sample(point));
        (body.state.position, body.state.velocity) = (water.position, water.velocity);
        body.state.rotation = DQuat::from_rotation_y(water.position.x + water.position.z);
        body
    };
    let (mut bodies, mut scratch) =
        (Vec::from_iter(points(POSES).into_iter().map(launch)), Scratch::default());
    for frame in -300..0 {
        float::step(
            &sea.at(TIME + f64::from(frame) * STEP).unwrap(),
            &mut bodies,
            STEP,
            None,
            &mut scratch,
        )
        .unwrap();
    }
    bodies
}

fn main() {
    let (mut runner, sea, mut scratch) = (Runner::from_args(), sea(64), Scratch::default());
    let surface = sea.at(TIME).unwrap();
    let boats = fleet(&sea, &HullDesc::default().triangles(200));
    assert_eq!((boats[0].hull.triangles().len(), boats[0].hull.points().len()), (200, 102));

    let place = |body: &Body| {
        Vec::from_iter(body.hull.points().map(|p| body.state.position + body.state.rotation * p))
    };
    let vertices: Vec<Vec<DVec3>> = boats.iter().map(place).collect();
    let plan: Vec<Vec2> =
        vertices[..10].concat().iter().map(|vertex| vertex.xz().as_vec2()).collect();
    let plain = Plain::new(&surface);
    let heights = Baseline::new("plain heights", 10, || {
        plan.iter().map(|&point| plain.height(point)).sum::<f32>()
    });

    let mut water = [Default::default(); 102];
    runner.run("water at the vertices", POSES, &[&heights], || {
        vertices.iter().for_each(|v| surface.water_into(v, &mut water).unwrap())
    });
    runner.run("step", POSES, &[&heights], || {
        boats
            .iter()
            .map(|boat| boat.clone().step(&surface, STEP, &mut scratch).unwrap().force)
            .sum::<DVec3>()
    });
    let released = fleet(&sea, &HullDesc::default().triangles(200).physics(Physics::V1));
    runner.run("step under physics 1", POSES, &[&heights], || {
        released
            .iter()
            .map(|boat| boat.clone().step(&surface, STEP, &mut scratch).unwrap().force)
            .sum::<DVec3>()
    });
    let (solid, fine) = (ellipsoid(SIZE), HullDesc::default().triangles(2000).shortest_wave(0.05));
    runner.run("building a hull of 2,000 triangles", 1, &[&heights], || {
        Hull::new(&solid, &fine).unwrap().volume()
    });
    runner.run("step with its own surface", POSES, &[&heights], || {
        let step = |boat: &Body| {
            boat.clone().step(&sea.at(TIME).unwrap(), STEP, &mut scratch).unwrap().force
        };
        boats.iter().map(step).sum::<DVec3>()
    });

    let probes = fleet(&sea, &HullDesc::default().probes(8));
    let fleets = [
        ("100 hulls", &boats, 100),
        ("1000 hulls", &boats, 1000),
        ("10000 hulls", &boats, 10_000),
        ("1000 of 8 probes", &probes, 1000),
    ];
    for (name, kinds, count) in fleets {
        let mut bodies: Vec<_> = kinds.iter().cycle().take(count).cloned().collect();
        runner.run(name, count, &[&heights], || {
            bodies
                .iter_mut()
                .zip(kinds.iter().cycle())
                .for_each(|(body, kind)| body.state = kind.state);
            float::step(&surface, &mut bodies, STEP, None, &mut scratch).unwrap();
        });
    }
    runner.report("a hull in 64 waves");
}
