//! Hulls that drift and turn.

use crate::*;
use std::f64::consts::PI;
use wave_core::float::{Fitting, Foil, RUDDER, THROTTLE, Thruster};
use wave_core::glam::dvec3;

#[test]
fn a_spheroid_has_lambs_added_mass_and_munks_moment() {
    let (mut masses, mut moments) = (Vec::new(), Vec::new());
    for row in &rows(include_str!("data/lamb_spheroids.csv"), 5)[1..] {
        let ratio = row.get("length_over_diameter");
        let solid = scaled(&reference_mesh("sphere"), dvec3(ratio, 1.0, 1.0) / 10.0);
        let mut spheroid = body(hull(&solid), Weight::Density(RHO), -30.0);
        let (displaced, drift) = (RHO * ratio * PI / 6.0, 10_f64.to_radians());
        let added = spheroid
            .hull
            .hydrostatics(spheroid.state.position, DQuat::IDENTITY)
            .unwrap()
            .added_mass;
        masses.push(added[2][2] / (displaced * row.get("k_lateral")) - 1.0);
        spheroid.state.velocity = 2.0 * dvec3(drift.cos(), 0.0, drift.sin());
        let munk =
            2.0 * displaced * (row.get("k_lateral") - row.get("k_axial")) * (2.0 * drift).sin();
        moments.push(captive_load(&spheroid, &calm()).torque.y / munk - 1.0);
    }

    assert_worst("lateral added mass, relative", masses, 0.04);
    assert_worst("Munk's moment, relative", moments, 0.15);
}

/// What a boat settles to, some time after its rudder is put over.
#[derive(Debug)]
struct Turn {
    speed: f64,
    /// Of its circle, which is positive to starboard.
    diameter: f64,
    heel: f64,
}

fn turn(boat: &Body, rudder: f64, duration: f64, step: f64) -> Turn {
    let mut boat = boat.clone();
    boat.input.controls[RUDDER] = rudder;
    run(&mut boat, &calm(), duration, step, |boat, _| {
        assert!(tilt(boat) < 45.0, "{:?}", boat.state)
    });
    let speed = boat.state.velocity.length();
    let turn = Turn {
        speed,
        diameter: -2.0 * speed / boat.state.angular_velocity.y,
        heel: trim_and_heel(&boat)[1],
    };
    println!("rudder {rudder}: {turn:.2?}");
    turn
}

fn under_way(name: &str, fittings: &[Fitting], weight: Weight, duration: f64, step: f64) -> Body {
    let desc = fittings.iter().copied().fold(HullDesc::default(), HullDesc::fitting);
    let mut boat = afloat(Hull::new(&reference_solid(name), &desc).unwrap(), weight);
    boat.input.controls[THROTTLE] = 1.0;
    run(&mut boat, &calm(), duration, step, |_, _| ());
    boat
}

#[test]
fn a_ship_turns_within_five_lengths_and_heels_outward() {
    // The rudder has 1.6% of the length times the draft.
    let rudder = Foil::rudder(dvec3(-150.0, 5.5, 0.0), 10.0, 6.2).max_angle(35.0);
    let screw = Thruster::with_power(dvec3(-143.0, 5.0, 0.0), 8.5, 25e6);
    let ship = under_way(
        "ship",
        &[Fitting::Thruster(screw), Fitting::Foil(rudder)],
        Weight::Draft(13.0),
        1500.0,
        1.0,
    );

    let hard = turn(&ship, 1.0, 900.0, 0.5);

    assert!(
        (750.0..1050.0).contains(&hard.diameter)
            && hard.heel < 0.0
            && hard.speed < 0.8 * ship.state.velocity.x
    );
}

#[test]
fn a_speedboat_banks_into_a_tight_turn_and_holds_a_straight_course() {
    let drive = Thruster::with_power(dvec3(-2.6, -0.15, 0.0), 0.33, 60e3);
    let outboard = [Fitting::Thruster(drive.max_angle(30.0))];
    let inboard =
        [Fitting::Thruster(drive), Fitting::Foil(Foil::rudder(dvec3(-2.8, -0.15, 0.0), 0.3, 0.2))];
    let all = [&outboard[..], &inboard].map(|fittings| {
        let mut boat = under_way("speedboat", fittings, Weight::Mass(900.0), 20.0, 1.0 / 60.0);

        let [hard, coarse, fine] =
            [60.0, 30.0, 240.0].map(|rate| turn(&boat, 1.0, 12.0, 1.0 / rate));
        boat.state.angular_velocity.y = 0.3;
        let [nudged, finely] = [30.0, 240.0].map(|rate| turn(&boat, 0.0, 12.0, 1.0 / rate));
        (hard, [coarse.speed / fine.speed - 1.0, nudged.speed / finely.speed - 1.0], nudged)
    });
    for (hard, speeds, nudged) in all {
        assert!((15.0..30.0).contains(&hard.diameter) && hard.speed > 7.0 && hard.heel > 10.0);
        assert!(nudged.speed > 15.0 && nudged.diameter.abs() > 1e4);
        assert_worst("speed at 1/30 s over that at 1/240 s", speeds, 0.01);
    }
}

#[test]
fn a_trawler_keeps_to_its_hull_speed_and_its_course() {
    let screw = Thruster::with_power(dvec3(-8.8, 0.6, 0.0), 1.4, 300e3);
    let rudder = Foil::rudder(dvec3(-9.7, 0.8, 0.0), 1.5, 0.9);
    let mut trawler = under_way(
        "trawler",
        &[Fitting::Thruster(screw), Fitting::Foil(rudder)],
        Weight::Draft(2.1),
        100.0,
        0.1,
    );

    trawler.state.angular_velocity.y = 0.05;
    let nudged = turn(&trawler, 0.0, 100.0, 0.1);
    assert!((4.5..6.5).contains(&nudged.speed) && nudged.diameter.abs() > 2000.0);
}
