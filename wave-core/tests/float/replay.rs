//! The same inputs give the same bits: alone or in a batch, now or after a rollback.

use crate::*;
use golden::bodies::{STEP, advance};
use wave_core::Simd;
use wave_core::float::{self, Load, Step};
use wave_core::glam::dvec3;

/// Bodies of both versions, and first one of physics 1.
fn flotilla() -> Vec<Body> {
    static BODIES: std::sync::LazyLock<Vec<Body>> = std::sync::LazyLock::new(|| {
        [golden::bodies::flotilla(), golden::bodies::flotilla_2()].concat()
    });
    BODIES.clone()
}

fn widest() -> Simd {
    Simd::widest()
}

#[test]
fn a_restored_state_replays_to_equal_bits() {
    let (mut bodies, sea) = (flotilla(), storm());
    let saved = advance(&mut bodies, &sea, 0..60, widest());
    let expected = advance(&mut bodies, &sea, 60..150, widest());

    let mut restored = flotilla();
    for (body, bytes) in restored.iter_mut().zip(saved.as_chunks().0) {
        body.state = State::from_bytes(bytes).unwrap();
    }
    assert_eq!(advance(&mut restored, &sea, 60..150, widest()), expected);
    assert_ne!(saved, expected);
}

#[test]
fn a_batch_gives_each_body_the_bits_that_it_gets_alone() {
    let (mut together, sea) = (flotilla(), storm());
    let alone =
        flotilla().into_iter().flat_map(|body| advance(&mut [body], &sea, 0..100, widest()));
    assert_eq!(advance(&mut together, &sea, 0..100, widest()), alone.collect::<Vec<_>>());

    let (surface, mut loads) =
        (sea.at(100.0 * STEP).unwrap(), vec![Load::default(); together.len()]);
    float::loads(&surface, &together, Step::new(STEP), &mut loads, &mut Scratch::default())
        .unwrap();
    for (body, load) in together.iter().zip(loads) {
        assert_eq!(body.load(&surface, Step::new(STEP), &mut Scratch::default()).unwrap(), load);
    }
}

#[test]
fn stepping_at_a_time_gives_the_bits_of_stepping_on_its_surface() {
    let mut sea = storm();
    sea.apply(&wave_core::Change::new(SeaDesc::from_wind(9.0), 0.2, 0.3)).unwrap();
    let (mut bodies, mut scratch) = (flotilla(), Scratch::default());
    for frame in 0..60 {
        let time = f64::from(frame) * STEP;
        float::step_at(&sea, time, &mut bodies, STEP, None, &mut scratch).unwrap();
    }
    let bytes: Vec<_> = bodies.iter().flat_map(|body| body.state.to_bytes()).collect();
    assert_eq!(bytes, advance(&mut flotilla(), &sea, 0..60, widest()));
}

#[test]
fn the_load_in_any_engine_gives_the_steppers_velocity() {
    let (mut boat, sea, mut scratch) = (flotilla().remove(0), storm(), Scratch::default());
    boat.input.force = dvec3(500.0, -900.0, 200.0);
    boat.input.torque = dvec3(-300.0, 100.0, 700.0);
    for frame in 0..200 {
        // Gyroscopic torque is left to the engine.
        boat.state.angular_velocity = DVec3::ZERO;
        let (surface, before) = (sea.at(f64::from(frame) * STEP).unwrap(), boat.state);
        let load = boat.load(&surface, Step::new(STEP), &mut scratch).unwrap();
        boat.step(&surface, STEP, &mut scratch).unwrap();
        let acceleration = (load.force + boat.input.force) / boat.mass.mass - G * DVec3::Y;
        let torque = before.rotation.inverse() * (load.torque + boat.input.torque);
        assert!(boat.state.velocity.abs_diff_eq(before.velocity + acceleration * STEP, 1e-9));
        assert!(
            boat.state
                .angular_velocity
                .abs_diff_eq(before.rotation * (boat.mass.inertia.inverse() * torque) * STEP, 1e-9)
        );
    }
}

#[test]
fn no_step_allocates() {
    let (mut bodies, sea, mut scratch) = (flotilla(), storm(), Scratch::default());
    bodies.push(body(hull(&reference_solid("wigley.obj")), Weight::Density(400.0), 5.0));
    bodies.iter().for_each(|body| scratch.reserve(&body.hull));
    let mut loads = vec![Load::default(); bodies.len()];
    let allocations = allocation_counter::measure(|| {
        for frame in 0..120 {
            let surface = sea.at(f64::from(frame) * STEP).unwrap();
            float::loads(&surface, &bodies, Step::new(STEP), &mut loads, &mut scratch).unwrap();
            float::step(&surface, &mut bodies, STEP, Some(&mut loads), &mut scratch).unwrap();
            bodies[0].waterline(&surface, &mut scratch).unwrap().count();
        }
    });
    assert_eq!(allocations.count_total, 0);
}
