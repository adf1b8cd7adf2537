//! However a body is thrown at still water, it gains no energy.

use crate::*;
use proptest::prelude::*;
use std::sync::{Arc, LazyLock};
use wave_core::float::{Foil, Probe};
use wave_core::glam::dvec3;

static HULLS: LazyLock<Vec<Arc<Hull>>> = LazyLock::new(|| {
    let block = |x, y, z| Solid::cuboid(dvec3(x, y, z)).unwrap();
    let coarse = HullDesc::default().triangles(200);
    let probes = [-1.0, 1.0].map(|x| Probe::new(dvec3(x, 0.1 * x, 0.3), 0.2));
    let hulls = [
        Ok(cuboid(DVec3::ONE)),
        Ok(cuboid(DVec3::splat(0.05))),
        Ok(cuboid(dvec3(3.0, 0.05, 1.0))),
        Ok(hull(&Solid::sphere(0.3).unwrap())),
        Ok(hull(&Solid::capsule(0.1, 3.0).unwrap())),
        Hull::new(&block(40.0, 6.0, 10.0), &coarse),
        Hull::new(&reference_solid("catamaran.obj"), &coarse),
        Hull::new(&reference_solid("torus.obj"), &coarse),
        Hull::new(
            &block(4.0, 1.0, 2.0),
            &coarse.foil(Foil::keel(dvec3(-1.0, -1.5, 0.0), 2.0, 1.0)),
        ),
        Hull::new(&block(2.0, 1.0, 1.0), &HullDesc::default().probes(16)),
        Hull::from_probes(&probes, &HullDesc::default()),
    ];
    hulls.map(|hull| Arc::new(hull.unwrap())).into()
});

/// The body's kinetic and potential energy with buoyancy's, and that of the water that moves with it.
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

/// A billionth of the energy that it takes to duck the hull.
fn rounding(body: &Body) -> f64 {
    1e-9 * RHO * G * body.hull.volume() * body.hull.bounds()[0].distance(body.hull.bounds()[1])
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_body_thrown_in_never_has_more_energy_than_at_first(case in thrown(1.0..3.0), step in step()) {
        let mut body = build(case);
        body.state.velocity.y = -body.state.velocity.y.abs();
        let start = energies(&body).0 * (1.0 + 1e-12) + rounding(&body);
        run(&mut body, &calm(), 100.0 * step, step, |body, time| assert!(energies(body).0 <= start, "at {time} s"));
    }

    /// A body that starts moving under water has water moving with it, whose energy counts.
    #[test]
    fn with_the_water_that_it_carries_no_step_gains_energy(case in thrown(-2.0..1.0), step in step()) {
        let mut body = build(case);
        let total = |body: &Body| <[f64; 2]>::from(energies(body)).iter().sum::<f64>();
        let (mut before, rounding) = (total(&body), rounding(&body));
        run(&mut body, &calm(), 100.0 * step, step, |body, time| {
            let after = total(body);
            assert!(after <= before + 1e-9 * before.abs() + rounding, "{before} to {after} at {time} s");
            before = after;
        });
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn thrown_into_a_storm_it_slows_to_the_pace_of_the_water(case in thrown(-2.0..3.0), step in 0.05..0.1) {
        let mut body = build(case);
        body.state.velocity.y = -body.state.velocity.y.abs();
        let fastest = body.state.velocity.length() + body.state.angular_velocity.length() * body.hull.bounds()[1].length();
        run(&mut body, &storm(), 100.0 * step, step, |body, time| {
            assert!(body.state.velocity.length() < fastest + 35.0, "{:?} at {time} s", body.state);
        });
    }
}
