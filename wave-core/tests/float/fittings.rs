//! Thrusters, wash and sails.

use crate::*;
use std::f64::consts::PI;
use wave_core::Wind;
use wave_core::float::{Fitting, Foil, Propeller, RUDDER, THROTTLE, Thruster};
use wave_core::glam::dvec3;

fn raft(desc: &HullDesc) -> Body {
    let hull = Hull::new(&Solid::cuboid(dvec3(4.0, 1.0, 2.0)).unwrap(), desc).unwrap();
    let mut raft = afloat(hull, Weight::Density(300.0));
    raft.input.controls[THROTTLE] = 1.0;
    raft
}

#[test]
fn a_thruster_steers_and_turns_power_into_thrust_as_an_actuator_disc_does() {
    let outboard = Thruster::with_power(dvec3(-2.0, -1.0, 0.0), 0.4, 20e3).max_angle(90.0);
    let mut raft = raft(&HullDesc::default().fitting(Fitting::Thruster(outboard)));
    let disc = 2.0 * RHO * PI * 0.04;
    for speed in [0.0, 3.0, 15.0] {
        raft.state.velocity.x = speed;
        let thrust = captive_load(&raft, &calm()).thrust.x;
        let through_disc = 0.5 * speed + (0.25 * speed * speed + thrust / disc).sqrt();
        assert_near(thrust * through_disc / 20e3, 0.7, 1e-4);
    }
    (raft.state.velocity.x, raft.input.controls[RUDDER]) = (0.0, 0.5);
    let load = captive_load(&raft, &calm());
    assert!(
        load.thrust.normalize().abs_diff_eq(dvec3(1.0, 0.0, -1.0).normalize(), 1e-9)
            && load.torque.y < 0.0
    );
}

#[test]
fn no_thrust_drives_a_body_past_its_top_speed() {
    for step in [1.0 / 240.0, 1.0 / 60.0, 0.1] {
        let mut raft =
            raft(&HullDesc::default().propeller(Propeller::new(dvec3(-2.0, -0.6, 0.0), 0.4, 1e10)));
        run(&mut raft, &calm(), 15.0, step, |raft, _| {
            assert!(raft.state.velocity.length() < 30.0 + G * step, "{:?}", raft.state)
        });
    }
}

#[test]
fn wash_lets_a_rudder_steer_a_boat_at_rest() {
    let side_force = |z: f64, throttle: f64| {
        let desc = HullDesc::default()
            .propeller(Propeller::new(dvec3(-1.6, -1.0, 0.0), 0.4, 1000.0))
            .foil(Foil::rudder(dvec3(-2.0, -1.0, z), 0.5, 0.3));
        let mut raft = raft(&desc);
        (raft.input.controls[THROTTLE], raft.input.controls[RUDDER]) = (throttle, 0.6);
        -captive_load(&raft, &calm()).force.z
    };
    // At most, it turns the whole jet by its 18°.
    let ideal = 1000.0 * 18_f64.to_radians().sin();

    assert!((0.5..1.0).contains(&(side_force(0.0, 1.0) / ideal)));
    assert!(side_force(0.5, 1.0).abs() < 1e-6 && side_force(0.0, -1.0).abs() < 1e-6);
}

#[test]
fn a_keeled_boat_sails_to_windward() {
    let mut sail = Foil::keel(dvec3(0.0, 4.0, 0.0), 7.0, 2.0).max_angle(90.0).control(2);
    sail.position.x = 0.3;
    let desc = HullDesc::default()
        .fitting(Fitting::Sail(sail))
        .foil(Foil::keel(dvec3(0.2, -0.7, 0.0), 1.4, 0.8))
        .foil(Foil::rudder(dvec3(-3.0, -0.3, 0.0), 0.9, 0.35));
    let solid = scaled(&reference_mesh("trawler"), dvec3(0.35, 0.25, 0.38));
    let mut yacht = afloat(Hull::new(&solid, &desc).unwrap(), Weight::Mass(1800.0));
    yacht.mass.centre.y = -0.1;
    // The wind comes from +X, and the boat steers 50° off it, with its sail 15° from its centre line.
    let sea = sea_2(SeaDesc::default().wind(Wind::new().speed(6.0).direction(180.0)));
    (yacht.state.rotation, yacht.input.controls[2]) =
        (State::rotation_of(50.0, 0.0, 0.0), 15.0 / 90.0);
    let (surface, mut scratch) = (sea.at(0.0).unwrap(), Scratch::default());
    for _ in 0..120 * 30 {
        let bow = yacht.state.rotation * DVec3::X;
        let error = 50_f64.to_radians() - bow.z.atan2(bow.x);
        yacht.input.controls[RUDDER] =
            (3.0 * error + 2.0 * yacht.state.angular_velocity.y).clamp(-0.6, 0.6);
        yacht.step(&surface, 1.0 / 30.0, &mut scratch).unwrap();
    }
    println!("{:.2?}, heeled {:.1}°", yacht.state.velocity, tilt(&yacht));
    assert!(
        yacht.state.velocity.x > 0.8
            && yacht.state.position.x > 70.0
            && trim_and_heel(&yacht)[1] > 3.0
    );
}
