//! Spectra against their closed forms, and the waves drawn from them.

use crate::{assert_near, rows, scatter, seeded};
use proptest::prelude::*;
use std::f64::consts::TAU;
use wave_core::glam::DVec2;
use wave_core::{Sea, SeaDesc, Spectrum, SpectrumKind, Summary};

fn summary(desc: &SeaDesc) -> Summary {
    Sea::new(desc).unwrap().at(0.0).unwrap().summary()
}

fn one(spectrum: Spectrum) -> SeaDesc {
    SeaDesc::default().spectrum(spectrum)
}

#[test]
fn densities_match_the_closed_forms() {
    let check = |kind, depth, frequency, expected: f64| {
        let density = Spectrum::new(kind).density(depth).unwrap();
        assert_near(density(frequency), expected, 1e-6 * expected + 1e-12);
    };
    for [height, period, _, f, expected] in rows(include_str!("data/pierson_moskowitz.csv")) {
        check(SpectrumKind::PiersonMoskowitz { height, period }, None, f, expected);
    }
    for [height, period, gamma, f, expected] in rows(include_str!("data/jonswap.csv")) {
        check(SpectrumKind::Jonswap { height, period, gamma }, None, f, expected);
    }
    for [height, period, gamma, depth, f, expected] in rows(include_str!("data/tma.csv")) {
        check(SpectrumKind::Tma { height, period, gamma }, Some(depth), f, expected);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn height_and_periods_hold_for_every_seed_and_spread(seed: u64, spread in 0.0..=180.0) {
        for [_, height, period, gamma, mean, _, energy] in rows(include_str!("data/moments.csv")) {
            let spectrum = Spectrum::new(SpectrumKind::Jonswap { height, period, gamma }).spread(spread);
            let summary = summary(&one(spectrum).seed(seed));
            assert_near(summary.significant_height, height, 1e-9);
            assert_near(summary.energy_period, energy, 0.01 * energy);
            assert_near(summary.mean_period, mean, 0.01 * mean);
            assert_near(summary.peak_period, period, 0.05 * period);
        }
    }

    #[test]
    fn directions_have_the_mean_and_spread_asked_for(seed: u64, spread in 0.0..40.0) {
        let sea = Sea::new(&one(Spectrum::jonswap(4.0, 9.0).direction(20.0).spread(spread)).seed(seed)).unwrap();
        let (mut mean, mut variance) = (0.0, 0.0);
        for wave in sea.at(0.0).unwrap().waves() {
            let aside = DVec2::from_angle(20_f64.to_radians()).angle_to(wave.wave_vector).to_degrees();
            mean += aside * wave.amplitude.powi(2) / 2.0;
            variance += aside * aside * wave.amplitude.powi(2) / 2.0;
        }
        assert_near(mean, 0.0, 0.1);
        assert_near(variance.sqrt(), spread, 0.1);
    }

    #[test]
    fn any_spectrum_stays_within_the_wavelength_limits_and_keeps_its_height(
        period in prop_oneof![0.1..0.5, 0.5..100.0],
        depth in prop::option::of(0.01..50.0),
        waves in 1..=256_usize,
    ) {
        let mut desc = one(Spectrum::tma(0.7, period).waves(waves));
        desc.depth = depth;
        let sea = Sea::new(&desc).unwrap();
        let surface = sea.at(0.0).unwrap();
        prop_assert_eq!(surface.waves().filter(|wave| (0.05..=2000.0).contains(&wave.wavelength())).count(), waves);
        assert_near(surface.summary().significant_height, 0.7, 1e-9);
    }
}

#[test]
fn the_drawn_surface_has_the_height_and_lies_on_the_level() {
    let swell = Spectrum::jonswap(3.0, 14.0).direction(70.0).spread(8.0).waves(16);
    let sea =
        Sea::new(&one(Spectrum::pierson_moskowitz(4.0, 8.0)).spectrum(swell).level(5.0)).unwrap();
    let surface = sea.at(77.0).unwrap();
    let points = scatter(DVec2::ZERO, 3e5, 200_000);
    let mut heights = vec![0.0; points.len()];
    surface.height_into(&points, &mut heights).unwrap();
    let mean = |of: fn(f64) -> f64| {
        heights.iter().map(|height| of(height - 5.0)).sum::<f64>() / heights.len() as f64
    };
    assert!(surface.summary().lift > 0.08);
    assert_near(mean(|y| y), 0.0, 0.01);
    assert_near(4.0 * mean(|y| y * y).sqrt(), 5.0, 0.05);
}

#[test]
fn frequencies_are_jittered_and_reach_short() {
    let lengths = |seed| {
        let sea = Sea::new(&one(Spectrum::jonswap(4.0, 9.0)).seed(seed)).unwrap();
        sea.at(0.0).unwrap().waves().map(|wave| wave.wavelength()).collect::<Vec<_>>()
    };
    let (first, second) = (lengths(1), lengths(2));
    assert!(first.iter().zip(&second).all(|(a, b)| a != b));
    assert!(first[0] > 160.0 && first[63] < 1.6, "{first:?}");
}

#[test]
fn wind_follows_the_growth_laws() {
    // By hand from the Shore Protection Manual: 15 m/s over 50 km, then fully grown.
    for (fetch, height, period) in
        [(Some(50e3), 1.714, 5.666), (None, 5.582, 12.45), (Some(1e7), 5.582, 12.45)]
    {
        let sea = Sea::new(&one(Spectrum::wind(15.0, fetch).direction(90.0))).unwrap();
        let surface = sea.at(0.0).unwrap();
        assert_near(surface.summary().significant_height, height, 0.002);
        assert_near(surface.summary().peak_period, period, 0.05 * period);
        assert!(surface.wind().distance(DVec2::Y * 15.0) < 1e-9);
    }
    for fetch in [None, Some(100.0)] {
        assert_eq!(summary(&one(Spectrum::wind(0.0, fetch))).significant_height, 0.0);
    }
}

#[test]
fn a_table_keeps_its_height_and_energy_period() {
    // Bands 0.02, 0.03, 0.07 and 0.1 Hz wide hold 0.04, 0.24, 0.07 and 0.05 m².
    let table = Spectrum::table(vec![0.08, 0.10, 0.14, 0.24], vec![2.0, 8.0, 1.0, 0.5]);
    let inverse_moment = 2.0 * (9_f64 / 7.0).ln()
        + 8.0 * (12_f64 / 9.0).ln()
        + (19_f64 / 12.0).ln()
        + 0.5 * (29_f64 / 19.0).ln();
    let summary = summary(&one(table));
    assert_near(summary.significant_height, 4.0 * 0.4_f64.sqrt(), 1e-9);
    assert_near(summary.energy_period, inverse_moment / 0.4, 0.015 * inverse_moment / 0.4);
}

/// Each wave's frequency in Hz, and its variance.
fn lines(spectrum: Spectrum) -> Vec<(f64, f64)> {
    let sea = Sea::new(&one(spectrum.waves(256))).unwrap();
    sea.at(0.0)
        .unwrap()
        .waves()
        .map(|wave| (wave.omega / TAU, 0.5 * wave.amplitude.powi(2)))
        .collect()
}

#[test]
fn waves_reach_ten_times_the_peak_frequency() {
    let highest = lines(Spectrum::jonswap(4.0, 9.0)).iter().map(|line| line.0).fold(0.0, f64::max);
    assert!((9.7..=10.0).contains(&(highest * 9.0)), "{highest}");
}

#[test]
fn a_tables_tail_holds_a_hundredth_of_its_energy_unless_it_ends_in_three_zeros() {
    // Ten rows 0.02 Hz apart, so the last band ends at 0.29 Hz.
    let tail = |last_three: f64| {
        let frequency = (0..10).map(|row| 0.1 + 0.02 * f64::from(row)).collect();
        let lines = lines(Spectrum::table(frequency, [vec![2.0; 7], vec![last_three; 3]].concat()));
        let above = |hertz: f64| lines.iter().filter(|l| l.0 > hertz).map(|l| l.1).sum::<f64>();
        above(0.29) / above(0.0)
    };
    // Uncapped, this tail would hold a fifth. One wave's band may straddle the edge.
    assert_near(tail(2.0), 0.01, 0.002);
    assert_eq!(tail(0.0), 0.0);
}
