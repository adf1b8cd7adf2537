//! Bodies thrown at still water, and the energy that they must not gain. The Rapier example runs
//! these too, with its own `Run`.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::sync::{Arc, LazyLock};
use wave_core::float::{Body, Foil, Hull, HullDesc, Probe, State, Weight};
use wave_core::glam::{DQuat, DVec3, dvec3};
use wave_core::mesh::{Mesh, Repair, Solid};
use wave_core::{GRAVITY as G, Physics, Sea, SeaDesc, WATER_DENSITY as RHO};

static HULLS: LazyLock<Vec<Arc<Hull>>> =
    LazyLock::new(|| [Physics::V1, Physics::V2].map(hulls).concat());

fn hulls(physics: Physics) -> Vec<Arc<Hull>> {
    let block = |x, y, z| Solid::cuboid(dvec3(x, y, z)).unwrap();
    let usual = HullDesc::default().physics(physics).triangles(200);
    let probes = [-1.0, 1.0].map(|x| Probe::new(dvec3(x, 0.1 * x, 0.3), 0.2));
    let hulls = [
        Hull::new(&block(1.0, 1.0, 1.0), &usual),
        Hull::new(&block(0.05, 0.05, 0.05), &usual),
        Hull::new(&block(3.0, 0.05, 1.0), &usual),
        Hull::new(&block(40.0, 6.0, 10.0), &usual),
        Hull::new(&Solid::sphere(0.3).unwrap(), &usual),
        Hull::new(&Solid::capsule(0.1, 3.0).unwrap(), &usual),
        Hull::new(&catamaran(), &usual),
        Hull::new(
            &block(4.0, 1.0, 2.0),
            &usual.clone().foil(Foil::keel(dvec3(-1.0, -1.5, 0.0), 2.0, 1.0)),
        ),
        Hull::new(&block(2.0, 1.0, 1.0), &usual.clone().probes(16)),
        Hull::from_probes(&probes, &usual),
    ];
    hulls.map(|hull| Arc::new(hull.unwrap())).into()
}

fn catamaran() -> Solid {
    let (vertices, triangles) =
        Solid::cuboid(dvec3(5.0, 0.7, 0.5)).unwrap().mesh().clone().into_parts();
    let vertices = [-1.0, 1.0].map(|z| Vec::from_iter(vertices.iter().map(|v| v + DVec3::Z * z)));
    let triangles =
        [0, 8].map(|first| Vec::from_iter(triangles.iter().map(|t| t.map(|v| v + first))));
    Solid::repair(&Mesh::new(vertices.concat(), triangles.concat()).unwrap(), &Repair::default())
        .unwrap()
        .0
}

/// The body's kinetic and potential energy, with that of buoyancy, and the kinetic energy of its
/// added mass.
fn energies(body: &Body) -> (f64, f64) {
    let State { position, rotation, velocity, angular_velocity } = body.state;
    let (spin, mass) = (rotation.inverse() * angular_velocity, body.mass);
    let kinetic = 0.5 * (mass.mass * velocity.length_squared() + spin.dot(mass.inertia * spin));
    let still = body.hull.hydrostatics(position, rotation).unwrap();
    let buoyancy =
        -RHO * G * still.displaced_volume * still.centre_of_buoyancy.unwrap_or_default().y;

    let motion =
        [(rotation.inverse() * velocity - spin.cross(mass.centre)).to_array(), spin.to_array()]
            .concat();
    let entrained: f64 =
        (0..36).map(|i| 0.5 * motion[i / 6] * still.added_mass[i / 6][i % 6] * motion[i % 6]).sum();
    (kinetic + mass.mass * G * (position + rotation * mass.centre).y + buoyancy, entrained)
}

/// Vectors up to this length, with as many near it and near zero as between.
fn vector(most: f64) -> impl Strategy<Value = DVec3> {
    let length = prop_oneof![Just(most), 0.0..most, 0.0..0.03 * most, Just(0.0)];
    ([-1.0..1.0, -1.0..1.0, -1.0..1.0], length)
        .prop_map(|(v, length)| DVec3::from(v).normalize_or_zero() * length)
}

prop_compose! {
    /// `height` is in units of the hull's reach from its origin.
    fn thrown(height: std::ops::Range<f64>)(
        hull in 0..HULLS.len(),
        density in prop_oneof![Just(10.0), 10.0..100.0, 100.0..2000.0, Just(2000.0)],
        ballast in vector(0.3),
        height in height,
        turn in vector(3.2),
        velocity in vector(100.0),
        angular_velocity in vector(20.0),
    ) -> (usize, f64, DVec3, State) {
        let [low, high] = HULLS[hull].bounds();
        let position = DVec3::Y * height * low.abs().max(high.abs()).length();
        (hull, density, ballast * (high - low), State { position, rotation: DQuat::from_scaled_axis(turn), velocity, angular_velocity })
    }
}

fn build((hull, density, ballast, state): (usize, f64, DVec3, State)) -> Body {
    let mut body =
        Body::new(HULLS[hull].clone(), HULLS[hull].mass(Weight::Density(density)).unwrap());
    body.mass.centre += ballast;
    body.state(state)
}

fn step() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.1), 0.002..0.1]
}

/// A billionth of the energy that it takes to submerge the hull.
fn rounding(body: &Body) -> f64 {
    1e-9 * RHO * G * body.hull.volume() * body.hull.bounds()[0].distance(body.hull.bounds()[1])
}

/// Steps a body in a sea for a duration at a step, and shows it to a watcher with the time.
type Run = fn(&mut Body, &Sea, f64, f64, &mut dyn FnMut(&Body, f64));

/// Gives `test` bodies at these heights, each with a step.
pub fn for_all(height: std::ops::Range<f64>, cases: u32, test: impl Fn(Body, f64)) {
    let config =
        Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() };
    // PROPTEST_CASES asks for a longer search.
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { config.cases } else { cases };
    let outcome = TestRunner::new(Config { cases, ..config }).run(
        &(thrown(height), step()),
        |(case, step)| {
            test(build(case), step);
            Ok(())
        },
    );
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// The body's own energy never rises above its start.
pub fn from_the_air(run: Run) {
    for_all(1.0..3.0, 800, |mut body, step| {
        body.state.velocity.y = -body.state.velocity.y.abs();
        let start = energies(&body).0 * (1.0 + 1e-12) + rounding(&body);
        run(
            &mut body,
            &Sea::new(&SeaDesc::default()).unwrap(),
            100.0 * step,
            step,
            &mut |body, time| {
                assert!(energies(body).0 <= start, "{start} to {} at {time} s", energies(body).0);
            },
        );
    });
}

/// A body that starts moving under water has water moving with it, whose energy counts. The sum
/// never rises above its start, nor from one step to the next if `monotonic`.
pub fn from_the_water(run: Run, monotonic: bool) {
    for_all(-2.0..1.0, 800, |mut body, step| {
        let total = |body: &Body| <[f64; 2]>::from(energies(body)).iter().sum::<f64>();
        let (mut most, rounding) = (total(&body), rounding(&body));
        run(
            &mut body,
            &Sea::new(&SeaDesc::default()).unwrap(),
            100.0 * step,
            step,
            &mut |body, time| {
                let now = total(body);
                assert!(now <= most + 1e-9 * most.abs() + rounding, "{most} to {now} at {time} s");
                most = if monotonic { now } else { most };
            },
        );
    });
}
