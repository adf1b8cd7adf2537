//! The pinned bodies, which wave-core's tests float too.

use crate::seas::sea_desc;
use wave_core::float::{
    self, Body, Fitting, Foil, Hull, HullDesc, Propeller, RUDDER, Scratch, State, THROTTLE,
    Thruster, Weight,
};
use wave_core::glam::{DQuat, DVec3, dvec3};
use wave_core::mesh::{Mesh, Repair, Solid};
use wave_core::{Physics, Sea, Simd, Spectrum};

fn hull_desc() -> HullDesc {
    HullDesc::default().physics(Physics::V1)
}

/// A body at rest and upright, with its origin at this height.
pub fn body(hull: Hull, weight: Weight, height: f64) -> Body {
    let mass = hull.mass(weight).unwrap();
    Body::new(hull, mass).state(State::at(DVec3::Y * height, DQuat::IDENTITY))
}

/// A sea 8 m high.
pub fn storm() -> Sea {
    Sea::new(&sea_desc().spectrum(Spectrum::jonswap(8.0, 10.0).choppiness(1.4).waves(64)).seed(11))
        .unwrap()
}

/// The launch's thrust, in newtons.
pub const THRUST: f64 = 3000.0;

/// Six metres long, with a pointed, raked bow along +X.
fn solid() -> Solid {
    let plan = [(-3.0, -1.0), (-3.0, 1.0), (1.0, 1.1), (3.0, 0.0), (1.0, -1.1)];
    let deck = plan.map(|(x, z)| dvec3(x, 0.6, z));
    let bottom = plan.map(|(x, z): (f64, f64)| dvec3(x.min(0.6 * x), -0.4, 0.75 * z));
    let mut triangles = vec![[2, 3, 4], [0, 1, 2], [0, 2, 4], [7, 8, 9], [5, 6, 7], [5, 7, 9]];
    triangles.extend(
        (0..5).flat_map(|i| [[i, (i + 1) % 5, i + 5], [(i + 1) % 5, (i + 1) % 5 + 5, i + 5]]),
    );
    Solid::repair(&Mesh::new([deck, bottom].concat(), triangles).unwrap(), &Repair::default())
        .unwrap()
        .0
}

/// A boat with a propeller, a rudder and a keel.
pub fn launch() -> Body {
    let desc = hull_desc()
        .propeller(Propeller::new(dvec3(-2.8, -0.6, 0.0), 0.3, THRUST))
        .foil(Foil::rudder(dvec3(-3.0, -0.6, 0.0), 0.5, 0.3))
        .foil(Foil::keel(dvec3(-0.8, -0.6, 0.0), 0.5, 1.0));
    let mut boat = body(Hull::new(&solid(), &desc).unwrap(), Weight::Draft(0.3), -0.3 + 0.4);
    boat.mass.centre.y = -0.1;
    boat
}

/// In seconds.
pub const STEP: f64 = 1.0 / 60.0;

/// Twenty bodies, of triangles and of probes.
pub fn flotilla() -> Vec<Body> {
    let mut boat = launch();
    (boat.input.controls[THROTTLE], boat.input.controls[RUDDER]) = (0.8, 0.3);
    let probes = Hull::new(&Solid::capsule(0.4, 3.0).unwrap(), &hull_desc().probes(8)).unwrap();
    let cube = Hull::new(&Solid::cuboid(DVec3::ONE).unwrap(), &hull_desc()).unwrap();
    let kinds =
        [boat, body(cube, Weight::Density(40.0), 9.0), body(probes, Weight::Density(600.0), 0.0)];
    let place = |number: usize| {
        let mut body = kinds[if number == 7 { 0 } else { number.min(1 + number % 2) }].clone();
        body.state.position.x = 11.0 * number as f64;
        body.state.angular_velocity.z = number as f64;
        body
    };
    (0..20).map(place).collect()
}

/// Steps through some frames, and gives the bytes of the bodies' last states.
pub fn advance(
    bodies: &mut [Body],
    sea: &Sea,
    frames: std::ops::Range<u32>,
    simd: Simd,
) -> Vec<u8> {
    let mut scratch = Scratch::default();
    for frame in frames {
        float::step(
            &sea.at(f64::from(frame) * STEP).unwrap().with_simd(simd),
            bodies,
            STEP,
            None,
            &mut scratch,
        )
        .unwrap();
    }
    bodies.iter().flat_map(|body| body.state.to_bytes()).collect()
}

pub(crate) fn trajectories(simd: Simd) -> u64 {
    crate::hash(advance(&mut flotilla()[..3], &storm(), 0..600, simd))
}

/// Under physics 2: a punt that planes, with an outboard and a sail, and a falling log of probes.
pub fn flotilla_2() -> Vec<Body> {
    let outboard = Thruster::with_power(dvec3(-2.2, -0.7, 0.0), 0.3, 30e3).max_angle(20.0);
    let sail = Foil::keel(dvec3(0.0, 1.5, 0.0), 1.5, 0.5);
    let desc =
        HullDesc::default().fitting(Fitting::Thruster(outboard)).fitting(Fitting::Sail(sail));
    let punt = Hull::new(&Solid::cuboid(dvec3(4.0, 0.8, 1.6)).unwrap(), &desc).unwrap();
    let log =
        Hull::new(&Solid::capsule(0.4, 3.0).unwrap(), &HullDesc::default().probes(8)).unwrap();
    let mut bodies =
        vec![body(punt, Weight::Density(80.0), 2.0), body(log, Weight::Density(600.0), 9.0)];
    (bodies[0].input.controls[THROTTLE], bodies[0].input.controls[RUDDER]) = (0.8, 0.3);
    bodies[1].state.angular_velocity.z = 1.0;
    bodies
}

pub(crate) fn trajectories_2(simd: Simd) -> u64 {
    crate::hash(advance(&mut flotilla_2(), &storm(), 0..600, simd))
}
