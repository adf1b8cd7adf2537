//! The wind: its mean, its profile and its gusts.

use crate::{assert_near, assert_worst, calm, scatter, with_changes};
use wave_core::glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use wave_core::site::{Lake, SiteDesc};
use wave_core::{Change, Sea, SeaDesc, Spectrum, Wind};

fn blowing(speed: f64, direction: f64) -> SeaDesc {
    calm().wind(Wind::new().speed(speed).direction(direction))
}

#[test]
fn what_is_left_out_follows_from_the_spectra() {
    let desc = calm().level(3.0).spectrum(Spectrum::wind(9.0, None).direction(90.0));
    for (wind, expected) in [
        (Wind::new(), dvec2(0.0, 9.0)),
        (Wind::new().speed(4.0), dvec2(0.0, 4.0)),
        (Wind::new().direction(180.0), dvec2(-9.0, 0.0)),
    ] {
        let sea = Sea::new(&desc.clone().wind(wind)).unwrap();
        let surface = sea.at(7.0).unwrap();
        assert!(surface.wind().distance(expected) < 1e-12);
        assert!(surface.wind_at(dvec3(5.0, 13.0, 1.0)).xz().distance(expected) < 1e-12);
    }
}

/// Against the logarithmic law with Charnock's roughness, z0 = 0.0185·u*²/g, solved by iteration.
#[test]
fn the_profile_is_logarithmic() {
    let errors = [5.0, 12.0, 25.0].into_iter().flat_map(|speed: f64| {
        let roughness = |z0: f64, _| 0.0185 * (0.4 * speed / (10.0 / z0).ln()).powi(2) / 9.80665;
        let z0 = (0..50).fold(1e-4, roughness);
        let sea = Sea::new(&blowing(speed, 0.0)).unwrap();
        assert_eq!(sea.at(0.0).unwrap().wind_at(DVec3::NEG_Y), DVec3::ZERO);
        [0.5, 2.0, 30.0, 100.0].map(|y: f64| {
            let expected = speed * (y / z0).ln() / (10.0 / z0).ln();
            sea.at(0.0).unwrap().wind_at(DVec3::Y * y).x / expected - 1.0
        })
    });
    assert_worst("the wind's profile", errors, 0.02);
}

#[test]
fn gusts_have_their_intensity_and_travel_with_the_wind() {
    let desc = |seed| calm().seed(seed).wind(Wind::new().speed(10.0).direction(90.0).gusts(0.15));
    let sea = Sea::new(&desc(1)).unwrap();
    let points = scatter(DVec2::ZERO, 20_000.0, 4000).into_iter().map(|at| dvec3(at.x, 10.0, at.y));
    let (points, mut winds) = (Vec::from_iter(points), vec![DVec3::ZERO; 4000]);
    sea.series(&[5.0]).unwrap().wind_into(&points, &mut winds).unwrap();
    let mean = winds.iter().sum::<DVec3>() / 4000.0;
    let deviation =
        (winds.iter().map(|wind| (wind - mean).powf(2.0)).sum::<DVec3>() / 4000.0).powf(0.5);
    assert!(mean.distance(DVec3::Z * 10.0) < 0.1, "{mean}");
    assert!((deviation / dvec3(1.2, 0.75, 1.5)).abs_diff_eq(DVec3::ONE, 0.05), "{deviation}");

    let correlation = |sea: &Sea, time: f64, shift: DVec3| {
        let surface = sea.at(time).unwrap();
        let products = points
            .iter()
            .zip(&winds)
            .map(|(&at, wind)| (wind.z - 10.0) * (surface.wind_at(at + shift).z - 10.0));
        products.sum::<f64>() / (4000.0 * 1.5 * 1.5)
    };
    assert!(correlation(&sea, 9.0, DVec3::Z * 40.0) > 0.8);
    assert!(correlation(&sea, 9.0, DVec3::Z * -40.0) < 0.6);
    assert!(correlation(&Sea::new(&desc(2)).unwrap(), 5.0, DVec3::ZERO).abs() < 0.3);
}

#[test]
fn a_wind_that_veers_keeps_its_strength_and_its_gusts_make_no_jump() {
    let gusty = |desc: SeaDesc| desc.clone().wind(desc.wind.gusts(0.2));
    let target = gusty(blowing(14.0, 100.0)).seed(9);
    let sea = with_changes(&gusty(blowing(10.0, -20.0)), [&Change::new(target, 1e6, 10.0)]);
    let halfway = sea.at(1e6 + 5.0).unwrap().wind();
    assert_near(halfway.length(), 12.0, 1e-9);
    assert_near(halfway.to_angle().to_degrees(), 40.0, 1e-9);
    let at =
        |step: i32| sea.at(1e6 + 0.01 * f64::from(step)).unwrap().wind_at(dvec3(4e4, 10.0, 0.0));
    assert_worst(
        "a step of the wind",
        (-100..1100).map(|step| at(step).distance(at(step + 1))),
        0.25,
    );
}

#[test]
fn a_lake_has_the_wind_of_its_own_waves_unless_the_sea_names_one() {
    let lake = Lake::new(50.0, vec![DVec2::ZERO, dvec2(90.0, 0.0), dvec2(0.0, 90.0)]);
    let site = SiteDesc::default().lake(lake.spectrum(Spectrum::wind(4.0, Some(200.0))));
    for (desc, expected) in [(calm(), 4.0), (blowing(7.0, 0.0), 7.0)] {
        let sea = Sea::new(&desc).unwrap().with_site(&site, &mut |_| ()).unwrap();
        assert_near(sea.at(0.0).unwrap().wind_at(dvec3(10.0, 60.0, 10.0)).x, expected, 1e-12);
    }
}
