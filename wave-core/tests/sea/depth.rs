//! Pressure and orbital velocity under the surface, against linear theory.

use crate::{assert_near, assert_worst, calm, scatter};
use wave_core::glam::{DVec2, dvec3};
use wave_core::{GRAVITY, Sea, SeaDesc, Spectrum, WATER_DENSITY, Wave};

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

#[test]
fn orbits_flatten_as_airys_do_under_physics_2() {
    let mut errors = Vec::new();
    for (length, bed) in [(100.0, 10.0), (100.0, 2.0), (32.0, 10.0), (512.0, 30.0)] {
        let (k, amplitude) = (std::f64::consts::TAU / length, 0.004 * bed);
        let omega = (GRAVITY * k * (k * bed).tanh()).sqrt();
        let by_period = Wave::with_period(std::f64::consts::TAU / omega);
        for wave in [Wave::new(length), by_period] {
            let sea = Sea::new(&calm().depth(bed).wave(wave.amplitude(amplitude))).unwrap();
            let surface = sea.at(0.0).unwrap();
            assert_near(surface.waves().next().unwrap().wavelength() / length, 1.0, 3e-4);
            errors.extend([0.0, 0.4, 1.0].map(|share: f64| {
                let airy = amplitude * omega * (k * bed * (1.0 - share)).cosh() / (k * bed).sinh();
                surface.water(dvec3(0.0, -share * bed, 0.0)).velocity.x / airy - 1.0
            }));
        }
    }
    assert_worst("horizontal velocity over Airy's", errors, 0.01);

    let sea = Sea::new(&calm().depth(8.0).spectrum(Spectrum::tma(0.5, 10.0))).unwrap();
    for wave in sea.at(0.0).unwrap().waves() {
        assert_near(wave.amplitude / wave.horizontal, (8.0 * wave.wave_number()).tanh(), 1e-3);
    }
    // The steepness budget still holds.
    let sea = Sea::new(&calm().depth(1.0).wave(Wave::new(100.0).amplitude(2.0))).unwrap();
    let wave = sea.at(0.0).unwrap().waves().next().unwrap();
    assert_near(wave.wave_number() * wave.horizontal, 0.99, 1e-9);
}

#[test]
fn a_sea_that_is_too_high_for_its_depth_or_its_period_gets_a_warning() {
    let causes =
        |desc: SeaDesc| Vec::from_iter(desc.warnings().iter().map(|it| it.is_depth_limited));
    let sea = |height, period| calm().spectrum(Spectrum::jonswap(height, period));
    assert_eq!(causes(sea(4.0, 9.0).depth(20.0)), []);
    assert_eq!(causes(sea(4.0, 9.0).depth(5.0)), [true]);
    assert_eq!(causes(sea(8.0, 6.0)), [false]);
    // The steepest regular wave is a seventh as high as it is long.
    let wave = |height: f64| calm().wave(Wave::new(70.0).amplitude(height / 2.0));
    assert_eq!((causes(wave(9.5)), causes(wave(10.5))), (vec![], vec![false]));
    assert_eq!(
        wave(10.5).warnings()[0].to_string(),
        "wave 1: height 10.50 m is too high for its period, at which waves break from 9.94 m"
    );
}

#[test]
fn a_velocity_that_would_saturate_is_refused_under_physics_2() {
    // The water's speed is 2π·amplitude·speed/wavelength.
    let sea = |speed| {
        Sea::new(&calm().wave(Wave::new(std::f64::consts::TAU).amplitude(1.0).speed(speed)))
    };
    assert_eq!(sea(170.0).unwrap_err().field(), "velocity");
    let fast = sea(129.0).unwrap();
    let rising = fast.at(0.0).unwrap().sample_rest(DVec2::X * std::f64::consts::FRAC_PI_2);
    assert_near(rising.velocity.y, 129.0, 0.2);
}
