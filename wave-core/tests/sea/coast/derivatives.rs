//! The surface on a coast is continuous and single-valued, and its normal and velocity are its derivatives.

use super::*;
use crate::{assert_worst, samples, scatter, seeded};
use proptest::prelude::*;
use wave_core::glam::Vec3Swizzles;
use wave_core::{Change, Physics, Precise, Tide, strategy};

/// An island with a beach, a reef and a cliff, in a sea that grows and turns on a rising tide and a current.
fn busy_sea() -> Sea {
    let depth = |p: DVec2| {
        let reef = 3.0 * (-(p.distance(dvec2(-170.0, 40.0)) / 25.0).powi(2)).exp();
        (((p.length() - 70.0) / 22.0 - reef)
            * (1.0 + 20.0 * (p.y / 100.0).clamp(-1.0, 0.0).powi(2)))
        .clamp(-8.0, 14.0)
    };
    let first = jonswap(1.2, 8.0, 15.0).tide(Tide::new(-0.4)).current(dvec2(0.3, 0.2));
    let mut last = jonswap(2.2, 9.0, 15.0).tide(Tide::new(0.6)).current(dvec2(0.3, 0.2));
    last.spectra[0].direction = 25.0;
    let mut sea = baked(&first, &map(300.0, depth).coast_cell(5.0).tides(-0.4, 0.6));
    sea.apply(&Change::new(last, 0.0, 120.0)).unwrap();
    sea
}

fn percentile(mut errors: Vec<f64>, share: f64) -> f64 {
    errors.sort_by(f64::total_cmp);
    errors[(errors.len() as f64 * share) as usize]
}

/// Slopes jump at the edges of the maps' cells, so the worst few are left out.
#[test]
fn normals_and_velocities_are_the_derivatives_of_the_height() {
    let (sea, step) = (busy_sea(), 0.02);
    let (mut slopes, mut rates, mut against_f64) = (vec![], vec![], [vec![], vec![], vec![]]);
    for time in [-5.0, 37.0, 71.0] {
        let [before, now, after] = [-step, 0.0, step].map(|delay| sea.at(time + delay).unwrap());
        let precise = Precise::new(&now);
        for sample in samples(&now, &scatter(dvec2(-40.0, 0.0), 320.0, 1500))
            .into_iter()
            .filter(|sample| sample.depth > 0.1)
        {
            let (point, slope) = (sample.position.xz(), -sample.normal.xz() / sample.normal.y);
            let rise = |axis: DVec2| {
                (now.height(point + step * axis) - now.height(point - step * axis)) / (2.0 * step)
            };
            slopes.push(slope.distance(dvec2(rise(DVec2::X), rise(DVec2::Y))));
            let carried = step * sample.velocity.xz();
            rates.push(
                (sample.velocity.y
                    - (after.height(point + carried) - before.height(point - carried))
                        / (2.0 * step))
                    .abs(),
            );
            let expected = precise.sample_rest(sample.rest);
            against_f64[0].push(sample.normal.distance(expected.normal));
            against_f64[1].push(sample.velocity.distance(expected.velocity));
            against_f64[2].push((sample.position.y - expected.position.y).abs());
        }
    }
    assert_worst("slope against differences, 99th percentile", [percentile(slopes, 0.99)], 0.02);
    assert_worst("rate against differences, 99th percentile", [percentile(rates, 0.99)], 0.08);
    let [normals, velocities, heights] = against_f64;
    assert_worst("normal against f64, 99th percentile", [percentile(normals, 0.99)], 0.004);
    assert_worst("velocity against f64, 99th percentile", [percentile(velocities, 0.99)], 0.01);
    assert_worst("height against f64", heights, 0.003);
}

#[test]
fn the_surface_has_no_step_in_time() {
    let (sea, points) = (busy_sea(), scatter(dvec2(-40.0, 0.0), 300.0, 64));
    let jumps = records(&sea, &points, 0.02, 6100).into_iter().flat_map(|record| {
        record.windows(3).map(|at| at[0] - 2.0 * at[1] + at[2]).collect::<Vec<_>>()
    });
    assert_worst("second difference over 20 ms", jumps, 0.06);
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Wherever two neighbouring points differ most, halving the gap must close it.
    #[test]
    fn along_random_lines_it_is_continuous_and_single_valued(
        mut case in strategy::site_case(2).prop_filter("needs physics 2", |case| case.desc.physics == Physics::V2),
        (height, slope, reach) in (0.1..6.0_f64, 0.01..0.05_f64, 0.0..1.0_f64),
    ) {
        let spectrum = Spectrum::jonswap(height, (TAU * height / (9.81 * slope)).sqrt());
        for (desc, turn) in case.changes.iter_mut().map(|change| &mut change.target).chain([&mut case.desc]).zip(0..) {
            (desc.waves, desc.spectra) = (vec![], vec![spectrum.clone().direction(f64::from(turn) * 50.0)]);
        }
        let sea = case.sea().unwrap();
        let surface = sea.at(case.time).unwrap().within(wave_core::site::Basin::Sea).unwrap();
        let grid = sea.site().unwrap().grid();
        let from = grid.origin + grid.extent() * dvec2(reach, 0.3);
        let to = from + DVec2::from_angle(height * 100.0) * (grid.extent().length() + 9000.0 * reach.powi(4));
        let points = line(from, to, 2000);
        let rise = |rest: DVec2| surface.displacement(rest).y;
        for pair in points.windows(2).step_by(25).chain([&[from, to][..]]) {
            let [mut a, mut b] = [pair[0], pair[1]];
            while a.distance(b) > 0.001 {
                let middle = a.midpoint(b);
                if (rise(a) - rise(middle)).abs() > (rise(b) - rise(middle)).abs() { b = middle } else { a = middle }
            }
            prop_assert!((rise(a) - rise(b)).abs() < 0.004 + 0.004 * height, "{a} {} {}", rise(a), rise(b));
        }
        for sample in samples(&surface, &points) {
            prop_assert!(!sample.folded && sample.residual < 0.01, "{sample:?}");
        }
    }
}
