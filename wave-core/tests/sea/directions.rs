//! Spectra with measured directions.

use crate::{assert_near, assert_worst, calm};
use wave_core::glam::DVec2;
use wave_core::{Compass, Sea, Spectrum};

/// The height, and the mean of e^(i·n·θ), of the drawn waves whose frequency in hertz passes `keep`.
fn drawn(spectrum: Spectrum, seed: u64, n: f64, keep: fn(f64) -> bool) -> (f64, DVec2) {
    let sea = Sea::new(&calm().spectrum(spectrum).seed(seed)).unwrap();
    let (mut variance, mut moment) = (0.0, DVec2::ZERO);
    for wave in sea.at(0.0).unwrap().waves().filter(|wave| keep(wave.omega / std::f64::consts::TAU))
    {
        variance += 0.5 * wave.amplitude.powi(2);
        moment += 0.5 * wave.amplitude.powi(2) * DVec2::from_angle(n * wave.wave_vector.to_angle());
    }
    (4.0 * variance.sqrt(), moment / variance)
}

fn frequencies() -> Vec<f64> {
    (5..35).map(|row| f64::from(row) / 100.0).collect()
}

fn bump(x: f64, centre: f64, width: f64) -> f64 {
    (-0.5 * ((x - centre) / width).powi(2)).exp()
}

#[test]
fn a_table_keeps_a_swell_and_a_wind_sea_apart() {
    // The directions fall, and wrap, as a wave model lists them.
    let directions: Vec<_> = (0..36).map(|n| f64::from((450 - 10 * n) % 360)).collect();
    let lobe = |at: f64, mean: f64, power| (0.5 * (at - mean).to_radians()).cos().powi(power);
    let cell = |f, at| {
        0.2 * bump(f, 0.08, 0.01) * lobe(at, 350.0, 40)
            + 0.03 * bump(f, 0.2, 0.03) * lobe(at, 100.0, 8)
    };
    let cells = frequencies().into_iter().flat_map(|f| directions.iter().map(move |&at| (f, at)));
    let density: Vec<_> = cells.clone().map(|(f, at)| cell(f, at)).collect();
    let total: f64 = density.iter().sum();
    let moment: DVec2 = cells.map(|(f, at)| DVec2::from_angle(at.to_radians()) * cell(f, at)).sum();
    let spectrum = Spectrum::directional(frequencies(), directions, density);
    for seed in 0..20 {
        let (height, found) = drawn(spectrum.clone(), seed, 1.0, |_| true);
        assert_near(height / (4.0 * (total * 0.1).sqrt()), 1.0, 1e-9);
        assert!(found.distance(moment / total) < 1e-3);
        let heading = |keep| drawn(spectrum.clone(), seed, 1.0, keep).1.to_angle().to_degrees();
        assert_near(heading(|f| f < 0.12), -10.0, 6.0);
        assert_near(heading(|f| f > 0.12), 100.0, 8.0);
    }
    let turned = drawn(spectrum.direction(40.0), 0, 1.0, |_| true).1;
    assert_near(moment.angle_to(turned).to_degrees(), 40.0, 0.1);
}

#[test]
fn a_buoys_moments_come_back_from_the_waves() {
    let density: Vec<_> = frequencies().into_iter().map(|f| 5.0 * bump(f, 0.12, 0.04)).collect();
    // Narrow, broad, two opposed seas, and moments that no distribution has.
    for moments @ [alpha1, r1, alpha2, r2] in [
        [30.0, 0.95, 30.0, 0.82],
        [200.0, 0.5, 190.0, 0.2],
        [0.0, 0.1, 80.0, 0.7],
        [10.0, 1.0, 100.0, 1.0],
    ] {
        let spectrum = Spectrum::moments(frequencies(), density.clone(), vec![moments; 30]);
        let errors = |n: f64, angle: f64, length: f64| {
            let (spectrum, wanted) =
                (spectrum.clone(), DVec2::from_angle(n * angle.to_radians()) * length);
            (0..20).map(move |seed| drawn(spectrum.clone(), seed, n, |_| true).1.distance(wanted))
        };
        assert_worst("the first moment", errors(1.0, alpha1, r1), 5e-3);
        if r1 < 1.0 {
            assert_worst("the second moment", errors(2.0, alpha2, r2), 0.2);
        }
    }
}

#[test]
fn a_sector_that_was_not_measured_has_no_energy() {
    let spectrum = Spectrum::directional(vec![0.1, 0.2], vec![-20.0, 0.0, 20.0], vec![0.1; 6]);
    let sea = Sea::new(&calm().spectrum(spectrum)).unwrap();
    let surface = sea.at(0.0).unwrap();
    assert_near(surface.summary().significant_height, 4.0 * (0.1_f64 * 60.0 * 0.2).sqrt(), 1e-9);
    assert!(surface.waves().all(|wave| wave.wave_vector.to_angle().to_degrees().abs() < 33.0));
}

#[test]
fn bad_tables_are_refused_by_name() {
    let table = |directions: &[f64], density: &[f64]| {
        Spectrum::directional(vec![0.1, 0.2], directions.to_vec(), density.to_vec())
    };
    let buoy =
        |moments: &[[f64; 4]]| Spectrum::moments(vec![0.1, 0.2], vec![1.0; 2], moments.to_vec());
    for (spectrum, field) in [
        (table(&[0.0], &[1.0; 2]), "directions"),
        (table(&[0.0, 360.0], &[0.01; 4]), "directions"),
        (table(&[0.0, f64::NAN], &[0.01; 4]), "directions"),
        (table(&[0.0, 90.0], &[0.01; 3]), "density"),
        (table(&[0.0, 90.0], &[-1.0; 4]), "density"),
        (table(&[0.0, 90.0], &[0.01; 4]).spread(10.0), "spread"),
        (buoy(&[[0.0; 4]]), "moments"),
        (buoy(&[[0.0, 55.0, 0.0, 0.0]; 2]), "moments"),
    ] {
        assert_eq!(Sea::new(&calm().spectrum(spectrum)).unwrap_err().field(), field);
    }
}

#[test]
fn bearings_run_clockwise_from_north() {
    // North is −Z and east is +X, so a northerly travels along +Z.
    assert_eq!(
        [0.0, 90.0, 225.0].map(|from| Compass::default().coming_from(from)),
        [90.0, 180.0, 315.0]
    );
    assert_eq!(Compass { north: 0.0 }.coming_from(180.0), 0.0);
}
