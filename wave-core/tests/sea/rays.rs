//! Ray casts against a fine march over the f64 surface.

use crate::{assert_near, scatter};
use wave_core::glam::{DVec2, DVec3, Vec3Swizzles, dvec3};
use wave_core::{Precise, Sea, SeaDesc, Spectrum, Wave};

#[test]
fn a_ray_meets_flat_water_where_geometry_says() {
    let sea = Sea::new(&SeaDesc::default().level(1.0)).unwrap();
    let surface = sea.at(0.0).unwrap();
    let cast = |origin, direction, most| {
        surface.cast_ray(origin, direction, most).unwrap().map(|hit| hit.distance)
    };
    assert_near(
        cast(dvec3(0.0, 4.0, 0.0), dvec3(8.0, -6.0, 0.0), f64::INFINITY).unwrap(),
        5.0,
        1e-4,
    );
    assert_near(cast(dvec3(0.0, -1.0, 0.0), DVec3::Y, 10.0).unwrap(), 2.0, 1e-4);
    assert_eq!(cast(dvec3(0.0, 4.0, 0.0), dvec3(8.0, -6.0, 0.0), 4.9), None);
    assert_eq!(cast(dvec3(0.0, 4.0, 0.0), DVec3::Y, f64::INFINITY), None);
    assert_eq!(cast(dvec3(0.0, 1.0005, 0.0), DVec3::X, f64::INFINITY), None);
}

#[test]
fn a_grazing_ray_hits_the_first_crest() {
    let sea =
        Sea::new(&SeaDesc::default().spectrum(Spectrum::jonswap(3.0, 7.0).waves(24))).unwrap();
    let surface = sea.at(11.0).unwrap();
    let precise = Precise::new(&surface);
    for (index, start) in scatter(DVec2::ZERO, 2000.0, 24).into_iter().enumerate() {
        let side = if index % 3 == 0 { -1.0 } else { 1.0 };
        let heading = DVec2::from_angle(index as f64);
        let (origin, direction) = (
            dvec3(start.x, 3.5 * side, start.y),
            dvec3(heading.x, -0.06 * side, heading.y).normalize(),
        );
        let gap = |distance: f64| {
            let point = origin + direction * distance;
            (point.y - precise.height(point.xz())) * side
        };
        let hit = surface.cast_ray(origin, direction, 500.0).unwrap().unwrap();
        assert_near(gap(hit.distance), 0.0, 2e-3);
        assert!(hit.sample.position.distance(origin + direction * hit.distance) < 1e-3);
        assert!((0..(hit.distance * 20.0) as i32).all(|step| gap(f64::from(step) / 20.0) > -2e-3));
    }
}

#[test]
fn a_ray_among_the_waves_is_followed_for_100_km() {
    let sea = Sea::new(&SeaDesc::default()).unwrap();
    let hits = |distance: f64| {
        let (origin, direction) = (DVec3::Y * 5e-4, dvec3(distance, -5e-4, 0.0));
        sea.at(0.0).unwrap().cast_ray(origin, direction, f64::INFINITY).unwrap().is_some()
    };
    assert_eq!([99_900.0, 100_100.0].map(hits), [true, false]);
}

#[test]
fn a_ray_hits_a_crest_that_is_just_over_5_mm_thick() {
    let (wavelength, amplitude, thickness) = (0.0625, 0.01, 0.0056);
    let wave = Wave::new(wavelength).amplitude(amplitude).steepness(0.0);
    let sea = Sea::from_waves(&[wave], 0.0, None).unwrap();
    let height = amplitude * (std::f64::consts::PI * thickness / wavelength).cos();
    for start in (10..50).map(|millimetres| -0.001 * f64::from(millimetres)) {
        let hit = sea.at(0.0).unwrap().cast_ray(dvec3(start, height, 0.0), DVec3::X, 1.0).unwrap();
        assert_near(start + hit.unwrap().distance, -0.5 * thickness, 3e-4);
    }
}
