//! Breaking, the shape of waves in the surf, and run-up, against empirical laws.

use super::models::{battjes_janssen, ruessink, stockdon, travel};
use super::*;
use crate::{assert_near, assert_worst};
use wave_core::GRAVITY;
use wave_core::glam::dvec3;
use wave_core::site::Surf;

fn long_crested(height: f64, period: f64) -> SeaDesc {
    jonswap(height, period, 0.0)
}

fn range(record: &[f64]) -> f64 {
    record.iter().copied().fold(f64::MIN, f64::max)
        - record.iter().copied().fold(f64::MAX, f64::min)
}

#[test]
fn a_regular_wave_breaks_at_the_depth_and_the_height_of_the_textbooks() {
    let (mut indices, mut heights) = (vec![], vec![]);
    for (slope, height, period) in [
        (0.033, 1.0, 8.0),
        (0.033, 2.0, 10.0),
        (0.02, 1.0, 13.0),
        (0.05, 1.5, 6.5),
        (0.015, 2.5, 9.0),
    ] {
        let sea = baked(&regular(height, period, 0.0), &beach(slope, 15.0));
        let points = line(dvec2(-7.0 / slope, 0.0), dvec2(-0.8 / slope, 0.0), 150);
        let found =
            records(&sea, &points, period / 100.0, 100).into_iter().map(|record| range(&record));
        let (highest, point) = found.zip(&points).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        indices.push(highest / (-point.x * slope) - 0.775);
        // Komar and Gaughan (1972).
        heights.push(
            highest / (0.39 * GRAVITY.powf(0.2) * (period * height * height).powf(0.4)) - 1.0,
        );
    }
    println!("{indices:.3?} {heights:.3?}");
    assert_worst("the breaker index, from 0.775", indices, 0.075);
    assert_worst("the breaker's height", heights, 0.2);
}

/// The RMS height at each metre where the depth is from 0.5 to 8 m, over Battjes and Janssen's, less 1.
fn height_errors(height: f64, period: f64, depth: impl Fn(f64) -> f64 + Copy) -> f64 {
    let points: Vec<_> =
        (-720..0).map(|x| dvec2(x.into(), 0.0)).take_while(|p| depth(p.x) > 0.5).collect();
    let depths: Vec<_> = points.iter().map(|point| depth(point.x)).collect();
    let sea =
        baked(&long_crested(height, period).depth(depths[0]), &profile([-720.0, 80.0], depth));
    let expected = battjes_janssen(height / 2_f64.sqrt(), period, &depths);
    let chosen: Vec<_> = (0..points.len()).step_by(6).filter(|&at| depths[at] < 8.0).collect();
    let found = significant_heights(&sea, &chosen.iter().map(|&at| points[at]).collect::<Vec<_>>());
    rms(chosen.iter().zip(found).map(|(&at, found)| found / 2_f64.sqrt() / expected[at] - 1.0))
}

#[test]
fn random_waves_decay_as_battjes_and_janssen_say() {
    let seas = [(1.0, 7.0), (2.0, 10.0), (1.5, 8.5)];
    let plane = seas.map(|(height, period)| height_errors(height, period, |x| -x / 40.0));
    let unfitted = seas.map(|(height, period)| height_errors(height, period, |x| -x / 60.0));
    assert_worst("heights on a plane beach, RMS", [plane, unfitted].concat(), 0.25);
    let barred = |x: f64| -x / 40.0 - 3.2 * (-((x + 200.0) / 35.0).powi(2)).exp();
    assert_worst(
        "heights on a barred beach, RMS",
        seas.map(|(height, period)| height_errors(height, period, barred)),
        0.4,
    );
}

/// The skewness of a record, and that of its Hilbert transform.
fn skewness_and_asymmetry(record: &[f64]) -> DVec2 {
    let (middle, scale) = (mean(record.iter().copied()), deviation(record));
    let at = |index: usize| (record[index] - middle) / scale;
    let hilbert = |index: usize| {
        let tap = |gap: usize| {
            (at(index - gap) - at(index + gap)) * 4.0 / (TAU * gap as f64)
                * (1.0 - (gap as f64 / 200.0).powi(2))
        };
        (1..200).step_by(2).map(tap).sum::<f64>()
    };
    let inner = || 200..record.len() - 200;
    dvec2(
        mean(inner().map(|index| at(index).powi(3))),
        mean(inner().map(|index| hilbert(index).powi(3))),
    )
}

#[test]
fn waves_grow_skewed_and_then_pitch_forward_as_ruessink_found() {
    let mut errors = vec![];
    for (slope, height, period) in [(0.025, 1.0, 7.0), (0.025, 2.0, 10.0), (0.015, 1.4, 8.0)] {
        let depths: Vec<_> = (1..16).map(|step| 0.5 * f64::from(step) + 0.25).collect();
        let points: Vec<_> = depths.iter().map(|depth| dvec2(-depth / slope, 0.0)).collect();
        let records = records(
            &baked(&long_crested(height, period), &beach(slope, 18.0)),
            &points,
            0.25,
            4000,
        );
        let error = |(record, &depth): (&Vec<f64>, &f64)| {
            skewness_and_asymmetry(record) - ruessink(4.0 * deviation(record), period, depth)
        };
        let found: Vec<_> = records.iter().zip(&depths).map(error).collect();
        errors.extend([0, 1].map(|part| rms(found.iter().map(|error| error[part]))));
    }
    println!("{errors:.2?}");
    assert_worst("skewness and asymmetry, RMS", errors, 0.4);
}

#[test]
fn waves_run_up_as_far_as_stockdon_says() {
    let mut errors = vec![];
    for slope in [0.02, 0.05, 0.1] {
        let site = baked(&calm(), &beach(slope, 20.0));
        for (height, period) in [(1.0, 7.0), (2.0, 10.0), (1.0, 12.0)] {
            let expected = stockdon(height, period, slope);
            let points = line(dvec2(-0.2 / slope, 0.0), dvec2(1.6 * expected / slope, 0.0), 95);
            let records = records(
                &on_site_of(&site, &long_crested(height, period)),
                &points,
                period / 16.0,
                2400,
            );
            let edge = |time: usize| {
                (0..points.len()).find(|&at| records[at][time] < points[at].x * slope + 1e-3)
            };
            let edges: Vec<_> =
                (0..2400).map(|time| points[edge(time).unwrap()].x * slope).collect();
            let middle = mean(edges.iter().copied());
            let swashes = edges.split(|&edge| edge < middle).filter(|swash| !swash.is_empty());
            let mut peaks: Vec<_> =
                swashes.map(|swash| swash.iter().copied().fold(0.0, f64::max)).collect();
            peaks.sort_by(f64::total_cmp);
            errors.push(peaks[peaks.len() * 98 / 100] / expected - 1.0);
        }
    }
    println!("{errors:.2?}");
    assert_worst("run-up", errors, 0.25);
}

#[test]
fn a_wave_breaks_on_a_bar_reforms_behind_it_and_breaks_again() {
    let depth = |x: f64| -x / 40.0 - 4.5 * (-((x + 240.0) / 30.0).powi(2)).exp();
    let sea = baked(&regular(1.6, 9.0, 0.0), &profile([-720.0, 80.0], depth));
    let over_a_period = |x: f64| {
        (0..60)
            .map(|step| sea.at(0.15 * f64::from(step)).unwrap().breaker(dvec2(x, 0.0)))
            .collect::<Vec<_>>()
    };
    let hardest = |x| {
        over_a_period(x).into_iter().max_by(|a, b| a.intensity.total_cmp(&b.intensity)).unwrap()
    };
    let [offshore, bar, trough, shore] = [-400.0, -245.0, -160.0, -30.0].map(hardest);
    println!("{offshore:?}\n{bar:?}\n{trough:?}\n{shore:?}");
    assert!(
        offshore.intensity == 0.0
            && bar.intensity > 0.8
            && trough.intensity < 0.1
            && shore.intensity > 0.8
    );
    // The white water is on the front, which faces the shore.
    assert!(bar.phase.abs() < 0.15 && bar.direction.x > 0.999);
    assert!(trough.height < 0.65 * offshore.height);
    assert_near(offshore.height, range(&records(&sea, &[dvec2(-400.0, 0.0)], 0.1, 90)[0]), 0.1);
}

#[test]
fn surf_carries_water_in_and_its_pressure_is_that_of_a_long_wave() {
    let sea = baked(&regular(1.5, 9.0, 0.0), &beach(0.025, 15.0));
    let drift = |from: f64| {
        (0..1800).fold(from, |x, step| {
            x + 0.02 * sea.at(0.02 * f64::from(step)).unwrap().sample(dvec2(x, 0.0)).velocity.x
        }) - from
    };
    println!("drift {} {}", drift(-90.0), drift(-500.0));
    assert!(drift(-90.0) > 8.0 && drift(-500.0) < 1.0);

    // Linear theory, for a low wave in 4 m of water.
    let sea = on_site_of(&sea, &regular(0.1, 9.0, 0.0));
    let (k, point) = (travel(9.0, Some(4.0)).0, dvec2(-160.0, 0.0));
    let amplitude = amplitudes(&sea, &[point])[0].length();
    let errors = [0.5, 2.0, 3.9].into_iter().flat_map(|below: f64| {
        let waters: Vec<_> = (0..90)
            .map(|step| sea.at(0.1 * f64::from(step)).unwrap().water(dvec3(point.x, -below, 0.0)))
            .collect();
        let heads: Vec<_> =
            waters.iter().map(|water| water.pressure / (water.density * GRAVITY)).collect();
        assert_near(mean(heads.iter().copied()), below, 0.005);
        let decay = (k * (4.0 - below)).cosh() / (k * 4.0).cosh();
        [0.5 * range(&heads) / (amplitude * decay) - 1.0]
    });
    assert_worst("pressure under a shoaling wave", errors, 0.05);
    let sea = on_site_of(&sea, &calm().wave(Wave::with_period(9.0).amplitude(0.05)));
    let speeds: Vec<_> = (0..90)
        .map(|step| {
            sea.at(0.1 * f64::from(step)).unwrap().water(dvec3(point.x, -2.0, 0.0)).velocity.x
        })
        .collect();
    let expected = amplitude * GRAVITY * k * 9.0 / TAU * (2.0 * k).cosh() / (4.0 * k).cosh();
    assert_worst(
        "orbital speed under a shoaling wave",
        [0.5 * range(&speeds) / expected - 1.0],
        0.05,
    );
}

#[test]
fn strength_scales_the_breakers() {
    let highest = |strength: f64| {
        let sea = baked(&regular(1.0, 9.0, 0.0), &beach(0.025, 15.0).surf(Surf::new(strength)));
        let records = records(&sea, &line(dvec2(-120.0, 0.0), dvec2(-10.0, 0.0), 55), 0.2, 45);
        records.iter().map(|record| range(record)).fold(0.0, f64::max)
    };
    let [none, half, whole] = [0.0, 0.5, 1.0].map(highest);
    assert!(none == 0.0 && (0.45..0.7).contains(&(half / whole)), "{none} {half} {whole}");
}
