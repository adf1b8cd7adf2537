//! A boat makes way and turns.

use crate::*;
use golden::bodies::{THRUST, launch};
use wave_core::float::{Foil, RUDDER, Step, THROTTLE};

/// Speed ahead and rate of turn to starboard, in degrees a second, after half a minute.
fn speed_and_turn_rate(throttle: f64, rudder: f64, step: f64) -> (f64, f64) {
    let mut boat = launch();
    (boat.input.controls[THROTTLE], boat.input.controls[RUDDER]) = (throttle, rudder);
    run(&mut boat, &calm(), 30.0, step, |boat, _| assert!(tilt(boat) < 20.0));
    (
        boat.state.velocity.dot(boat.state.rotation * DVec3::X),
        -boat.state.angular_velocity.y.to_degrees(),
    )
}

#[test]
fn a_boat_makes_way_and_turns_the_same_at_any_step() {
    let (ahead, drift_rate) = speed_and_turn_rate(1.0, 0.0, 1.0 / 60.0);
    let (turning, starboard) = speed_and_turn_rate(1.0, 0.6, 1.0 / 60.0);
    println!(
        "ahead at {ahead:.2} m/s; turning at {turning:.2} m/s and {starboard:.1} degrees a second"
    );
    assert!((2.0..8.0).contains(&ahead) && drift_rate.abs() < 0.5, "{ahead} {drift_rate}");
    assert!(turning < ahead && starboard > 5.0);
    assert_near(speed_and_turn_rate(1.0, -0.6, 1.0 / 60.0).1, -starboard, 0.1 * starboard);
    assert_near(speed_and_turn_rate(1.0, 0.6, 0.1).1, starboard, 0.05 * starboard);
    assert_near(speed_and_turn_rate(1.0, 0.0, 0.1).0, ahead, 0.02 * ahead);
    assert!(speed_and_turn_rate(-0.5, 0.0, 0.05).0 < -0.5);
    assert_near(speed_and_turn_rate(0.0, 1.0, 0.05).1, 0.0, 1e-3);
}

#[test]
fn a_propeller_loses_its_thrust_in_air() {
    let (mut boat, sea) = (launch(), calm());
    boat.input.controls[THROTTLE] = 1.0;
    for (height, share) in [(0.1, 1.0), (0.6, 0.5), (0.76, 0.0)] {
        boat.state.position.y = height;
        let load =
            boat.load(&sea.at(0.0).unwrap(), Step::new(0.01), &mut Scratch::default()).unwrap();
        assert!(
            load.thrust.abs_diff_eq(DVec3::X * THRUST * share, 1e-6),
            "{} at {height}",
            load.thrust
        );
    }
}

#[test]
fn a_foil_lifts_as_a_finite_wing_does_and_then_stalls() {
    let foil = Foil::keel(DVec3::ZERO, 3.0, 0.5).max_angle(90.0);
    let tiny_hull =
        Hull::new(&Solid::sphere(0.001).unwrap(), &HullDesc::default().foil(foil)).unwrap();
    let mut wing = body(tiny_hull, Weight::Density(RHO), -20.0);
    // Too heavy to give way during the step.
    (wing.mass.mass, wing.mass.inertia) = (1e9, wave_core::glam::DMat3::IDENTITY * 1e9);
    wing.state.velocity.x = 10.0;
    let mut coefficients = |degrees: f64| {
        wing.input.controls[RUDDER] = degrees / 90.0;
        let load =
            wing.load(&calm().at(0.0).unwrap(), Step::new(1e-4), &mut Scratch::default()).unwrap();
        -load.force / (0.5 * RHO * 100.0 * 1.5)
    };
    // Lifting-surface theory gives a rectangular wing of aspect 6 about 4.3 a radian.
    assert_near(coefficients(4.0).z / 4_f64.to_radians(), 4.3, 0.3);
    // The normal force over sin α keeps its slope up to 20°, and is a flat plate's from 41°.
    let mut slope = |degrees: f64| coefficients(degrees).length() / degrees.to_radians().sin();
    assert_near(slope(20.0), slope(4.0), 0.01);
    assert!(slope(22.0) < slope(20.0) - 0.2 && slope(39.0) > 1.4);
    assert_near(slope(41.0), 1.2, 0.01);
    assert!(coefficients(45.0).z < 0.5 * coefficients(20.0).z);
    assert_near(coefficients(90.0).x, 1.2, 0.1);
}
