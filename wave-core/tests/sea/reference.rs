//! Dispersion and the f64 evaluator against independent tables.

use crate::{assert_near, assert_worst, rows};
use wave_core::glam::dvec2;
use wave_core::{Precise, Sea, SeaDesc, Wave, dispersion};

#[test]
fn dispersion_matches_the_roots() {
    for [omega, depth, k, group_speed] in rows(include_str!("data/dispersion.csv")) {
        assert_near(dispersion::wave_number(omega, Some(depth)), k, 1e-12 * k);
        assert_near(dispersion::angular_frequency(k, Some(depth)), omega, 1e-12 * omega);
        assert_near(dispersion::group_speed(k, Some(depth)), group_speed, 1e-12 * group_speed);
    }
}

fn gerstner(wavelength: f64, amplitude: f64, q: f64) -> SeaDesc {
    let steepness = q * amplitude * std::f64::consts::TAU / wavelength;
    SeaDesc::default().wave(Wave::new(wavelength).amplitude(amplitude).steepness(steepness))
}

#[test]
fn world_samples_match_bisection() {
    for [wavelength, amplitude, q, x, time, height, rest, nx, ny, vx, vy, jacobian] in
        rows(include_str!("data/gerstner_world_height.csv"))
    {
        let desc = gerstner(wavelength, amplitude, q);
        let sample = Precise::as_written(&desc, time).unwrap().sample(dvec2(x, 0.0));
        let got = [
            sample.position.y,
            sample.rest.x,
            sample.normal.x,
            sample.normal.y,
            sample.velocity.x,
            sample.velocity.y,
            sample.crest,
        ];
        for (got, expected) in
            got.into_iter().zip([height, rest, nx, ny, vx, vy, (1.0 - jacobian).max(0.0)])
        {
            assert_near(got, expected, 1e-7);
        }
        // Snapping shifts a wave more the further and later it is, so only the near rows suit the kernel.
        if x.abs() <= 10.0 && time == 0.0 {
            assert_near(
                Sea::new(&desc).unwrap().at(time).unwrap().height(dvec2(x, 0.0)),
                height,
                0.5e-3 + 6e-4 * amplitude,
            );
        }
    }
}

#[test]
fn trochoids_lower_the_mean_surface() {
    for [wavelength, amplitude, q, _, mean] in rows(include_str!("data/gerstner_mean_level.csv")) {
        let precise = Precise::as_written(&gerstner(wavelength, amplitude, q), 0.0).unwrap();
        let heights =
            (0..4000).map(|step| precise.height(dvec2(wavelength * f64::from(step) / 4000.0, 0.0)));
        assert_near(heights.sum::<f64>() / 4000.0, mean, 1e-4);
    }
}

#[test]
fn a_listed_wave_follows_the_conventions() {
    let wave = Wave::new(40.0).amplitude(0.5).steepness(0.0).speed(5.0).direction(90.0).phase(90.0);
    let sea = Sea::from_waves(&[wave], 1.0, None).unwrap();
    // A phase of 90° puts the crest a quarter wavelength behind the origin, heading along +Z.
    assert_near(sea.at(0.0).unwrap().height(dvec2(7.0, -10.0)), 1.5, 1e-3);
    assert_near(sea.at(3.0).unwrap().height(dvec2(-7.0, 5.0)), 1.5, 1e-3);
    assert_near(sea.at(3.0).unwrap().height(dvec2(0.0, 25.0)), 0.5, 1e-3);
}

#[test]
fn snapping_moves_a_wavelength_of_100_m_by_7_mm_at_most() {
    let errors = (0..900).map(|tenth| {
        let wave = Wave::new(100.0).amplitude(1.0).direction(0.1 * f64::from(tenth));
        let sea = Sea::from_waves(&[wave], 0.0, None).unwrap();
        sea.at(0.0).unwrap().waves().next().unwrap().wavelength() - 100.0
    });
    assert_worst("snapped wavelength, metres", errors, 0.007);
}

#[test]
fn the_sea_repeats_every_1049_km() {
    let sea = Sea::new(&SeaDesc::from_wind(12.0)).unwrap();
    let (surface, period) = (sea.at(3.0).unwrap(), 1_048_576.0);
    let height = |x: f64, z: f64| surface.height(dvec2(7.5 + x, 2.25 + z));
    assert_eq!([height(period, 0.0), height(0.0, -period)], [height(0.0, 0.0); 2]);
    assert_ne!(height(0.5 * period, 0.0), height(0.0, 0.0));
}
