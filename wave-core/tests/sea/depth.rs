//! Pressure and orbital velocity under the surface, against linear theory.

use crate::{assert_near, scatter};
use wave_core::glam::{DVec2, dvec3};
use wave_core::{GRAVITY, Sea, SeaDesc, WATER_DENSITY, Wave};

#[test]
fn pressure_and_flow_decay_as_cosh_and_sinh() {
    let (amplitude, k) = (0.05, std::f64::consts::TAU / 64.0);
    for bed in [3.0, 20.0, 500.0] {
        let sea = Sea::from_waves(&[Wave::new(64.0).amplitude(amplitude)], 7.0, Some(bed)).unwrap();
        let surface = sea.at(0.0).unwrap();
        let omega = (GRAVITY * k * (k * bed).tanh()).sqrt();
        for share in [0.02, 0.05, 0.3, 0.7, 1.0] {
            let (depth, above_bed) = (share * bed, (1.0 - share) * bed);
            let (even, odd) = (
                (k * above_bed).cosh() / (k * bed).cosh(),
                (k * above_bed).sinh() / (k * bed).sinh(),
            );
            let crest = surface.water(dvec3(0.0, 7.0 - depth, 0.0));
            assert_near(
                crest.pressure / (WATER_DENSITY * GRAVITY) - depth,
                amplitude * even,
                0.01 * amplitude,
            );
            assert_near(crest.velocity.x, amplitude * omega * even, 0.01 * amplitude * omega);
            let rising = surface.water(dvec3(16.0, 7.0 - depth, 0.0));
            assert_near(rising.velocity.y, amplitude * omega * odd, 0.01 * amplitude * omega);
        }
    }
}

#[test]
fn the_water_meets_the_surface_without_a_jump() {
    for desc in [SeaDesc::from_wind(12.0), SeaDesc::from_wind(12.0).depth(15.0)] {
        let sea = Sea::new(&desc).unwrap();
        let surface = sea.at(31.0).unwrap();
        for point in scatter(DVec2::ZERO, 500.0, 300) {
            let sample = surface.sample(point);
            let (under, over) = (
                surface.water(sample.position - dvec3(0.0, 1e-4, 0.0)),
                surface.water(sample.position + 1.0 * dvec3(0.0, 1.0, 0.0)),
            );
            assert_near(under.pressure / (WATER_DENSITY * GRAVITY), 0.0, 3e-3);
            assert!(
                under.velocity.distance(sample.velocity) < 5e-3
                    && over.velocity.distance(sample.velocity) < 5e-3
            );
            assert_eq!(over.pressure, 0.0);
        }
    }
}

#[test]
fn deep_down_the_water_is_still() {
    let sea = Sea::new(&SeaDesc::from_wind(15.0)).unwrap();
    let water = sea.at(5.0).unwrap().water(dvec3(3.0, -900.0, 4.0));
    assert_near(water.pressure / (WATER_DENSITY * GRAVITY), 900.0, 1e-3);
    assert!(water.velocity.length() < 1e-3);
}
