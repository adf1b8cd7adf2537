//! Steady motion through calm water, and drift in a current or a wind.

use crate::*;
use wave_core::glam::{dvec2, dvec3};
use wave_core::site::{Lake, SiteDesc};
use wave_core::{AIR_DENSITY, Wind};

/// The ITTC's friction line of 1957.
pub fn ittc(speed: f64, length: f64) -> f64 {
    0.075 / ((speed * length / 1.19e-6).log10() - 2.0).powi(2)
}

fn drag(body: &mut Body, velocity: DVec3) -> f64 {
    body.state.velocity = velocity;
    -captive_load(body, &calm()).force.dot(velocity.normalize())
}

#[test]
fn a_wigley_hull_has_the_resistance_of_friction_and_michells_integral() {
    let errors = [4.0, 100.0].into_iter().flat_map(|length: f64| {
        let solid = scaled(&reference_mesh("wigley"), DVec3::splat(length / 30.0));
        let mut wigley = afloat(hull(&solid), Weight::Draft(length / 16.0));
        rows(include_str!("data/wigley_michell.csv"), 11).into_iter().map(move |row| {
            let speed = row.get("Fn") * (G * length).sqrt();
            let expected =
                (1.1 * ittc(speed, length) + row.get("Cw_Michell")) * 0.1488 * length * length;
            drag(&mut wigley, DVec3::X * speed) / (0.5 * RHO * speed * speed * expected) - 1.0
        })
    });
    let errors: Vec<_> = errors.collect();

    assert_worst("the Wigley's resistance, relative", errors, 0.12);
}

#[test]
fn a_trawler_meets_a_hump_and_a_ship_little_but_friction() {
    let mut trawler = afloat(hull(&reference_solid("trawler")), Weight::Draft(2.1));
    let mut coefficient =
        |froude: f64| drag(&mut trawler, DVec3::X * froude * (G * 20.0).sqrt()) / (froude * froude);
    assert!(coefficient(0.45) > 2.0 * coefficient(0.3) && coefficient(0.3) > coefficient(0.15));

    let mut ship = afloat(hull(&reference_solid("ship")), Weight::Draft(13.0));
    let area = ship.hull.upright(&ship.mass).unwrap().unwrap().hydrostatics.wetted_area;
    let over_friction =
        drag(&mut ship, DVec3::X * 7.0) / (0.5 * RHO * 49.0 * area * ittc(7.0, 300.0));
    println!("the ship's resistance is {over_friction:.2} times a flat plate's");
    assert!((1.2..1.7).contains(&over_friction));
}

#[test]
fn steady_motion_feels_no_radiation_damping() {
    let mut barge = afloat(cuboid(dvec3(40.0, 4.5, 12.0)), Weight::Draft(2.5));
    for speed in [0.1, 0.5] {
        assert_near(
            drag(&mut barge, DVec3::Z * speed) / (0.5 * RHO * speed * speed * 100.0),
            1.2,
            0.1,
        );
    }
}

#[test]
fn a_body_drifts_with_the_current_and_sinks_in_fresh_water() {
    let mut desc = HullDesc::default();
    desc.coefficients.windage = 0.0;
    let block = Hull::new(&Solid::cuboid(dvec3(1.0, 0.4, 1.0)).unwrap(), &desc).unwrap();
    let mut drifter = afloat(block.clone(), Weight::Density(500.0));
    run(&mut drifter, &sea_2(SeaDesc::default().current(dvec2(0.6, -0.8))), 200.0, 0.1, |_, _| ());
    assert!(drifter.state.velocity.abs_diff_eq(dvec3(0.6, 0.0, -0.8), 0.01), "{:?}", drifter.state);

    let outline = [(-9.0, -9.0), (9.0, -9.0), (9.0, 9.0), (-9.0, 9.0)].map(Into::into);
    let site = SiteDesc::default().lake(Lake::new(0.0, outline.to_vec()));
    let lake = sea_2(SeaDesc::default().level(-100.0)).with_site(&site, &mut |_| ()).unwrap();
    for (sea, sinks) in [(lake, true), (calm(), false)] {
        let mut heavy = afloat(block.clone(), Weight::Density(1010.0));
        run(&mut heavy, &sea, 30.0, 0.05, |_, _| ());
        assert_eq!(heavy.state.position.y < -0.5, sinks, "{:?}", heavy.state);
    }
}

#[test]
fn the_wind_drives_a_box_at_the_speed_where_its_drag_equals_the_waters() {
    let sea = sea_2(SeaDesc::default().wind(Wind::new().speed(12.0).direction(90.0)));
    let mut pontoon = afloat(cuboid(dvec3(12.0, 4.0, 10.0)), Weight::Draft(1.0));
    run(&mut pontoon, &sea, 400.0, 0.1, |_, _| ());
    // Both drag coefficients are a box's, and three times as much of it is in the air.
    let (wind, ratio) =
        (sea.at(0.0).unwrap().wind_at(DVec3::Y * 1.5).z, (3.0 * AIR_DENSITY / RHO).sqrt());
    assert_near(pontoon.state.velocity.z / (wind * ratio / (1.0 + ratio)), 1.0, 0.05);
}
