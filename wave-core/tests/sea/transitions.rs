//! Changes of weather under physics 2, which keep the sea's energy.

use crate::weather::peak_vertical_speed;
use crate::{assert_worst, calm, probe, scatter, with_changes};
use wave_core::glam::{DVec2, dvec2};
use wave_core::{Change, Sea, SeaDesc, Spectrum, Wave};

fn wind(speed: f64, direction: f64) -> SeaDesc {
    calm().spectrum(Spectrum::wind(speed, None).direction(direction))
}

/// Four standard deviations of the height over a 5 km square.
fn measured_height(sea: &Sea, centre: DVec2, time: f64) -> f64 {
    let points = scatter(centre, 5000.0, 20_000);
    let mut heights = vec![0.0; points.len()];
    sea.at(time).unwrap().height_into(&points, &mut heights).unwrap();
    let mean = |power| heights.iter().map(|y: &f64| y.powi(power)).sum::<f64>() / 20_000.0;
    4.0 * (mean(2) - mean(1).powi(2)).sqrt()
}

/// Pairs of seas that differ by very little, by a lot, and in kind.
fn pairs(seed: u64) -> Vec<[SeaDesc; 2]> {
    let swell =
        |direction| Spectrum::jonswap(2.0, 14.0).direction(direction).spread(10.0).waves(32);
    let listed = |direction| calm().wave(Wave::new(100.0).amplitude(1.0).direction(direction));
    let veered = [0.001, 0.1, 1.0, 5.0, 40.0, 180.0].map(|by| [wind(12.0, 0.0), wind(12.0, by)]);
    let others = [
        [wind(12.0, 30.0), wind(12.01, 30.0)],
        [wind(5.0, 0.0), wind(18.0, 20.0)],
        [wind(20.0, 0.0), wind(15.0, 0.0)],
        [calm(), wind(10.0, 0.0)],
        [wind(8.0, 0.0).spectrum(swell(60.0)), wind(11.0, 0.0).spectrum(swell(60.5))],
        [wind(12.0, 0.0), wind(12.0, 0.0).current(dvec2(0.5, 0.0))],
        [listed(0.0), listed(0.01)],
        [listed(0.0), listed(2.0)],
        [listed(0.0), wind(10.0, 0.0)],
    ];
    let mut pairs: Vec<_> =
        veered.into_iter().chain(others).map(|pair| pair.map(|it| it.seed(seed))).collect();
    pairs.push([wind(12.0, 0.0).seed(seed), wind(12.0, 0.0).seed(seed + 100)]);
    pairs
}

#[test]
fn the_height_over_5_km_follows_the_blend_of_the_two_ends() {
    let mut errors = Vec::new();
    for (seed, centre, start) in
        [(0, DVec2::ZERO, 0.0), (1, dvec2(2e5, -7e4), 86_400.0), (2, dvec2(-9e6, 3e6), 3e9)]
    {
        for [from, to] in pairs(seed) {
            let ends =
                [&from, &to].map(|end| measured_height(&Sea::new(end).unwrap(), centre, start));
            let sea = with_changes(&from, [&Change::new(to, start, 30.0)]);
            errors.extend([0.1_f64, 0.3, 0.5, 0.62, 0.8].map(|x| {
                let expected = ends[0] + (ends[1] - ends[0]) * x * x * (3.0 - 2.0 * x);
                measured_height(&sea, centre, start + 30.0 * x) / expected - 1.0
            }));
        }
    }
    assert_worst("height in a blend", errors, 0.03);
}

#[test]
fn a_wandering_wind_holds_its_height_with_at_most_twice_the_waves() {
    let change = |n: i32| {
        Change::new(wind(12.0, 8.0 * (0.3 * f64::from(n)).sin()), 5.0 * f64::from(n), 30.0)
    };
    let changes: Vec<_> = (0..60).map(change).collect();
    let sea = with_changes(&wind(12.0, 0.0), &changes);
    let steady = measured_height(&Sea::new(&wind(12.0, 0.0)).unwrap(), DVec2::ZERO, 0.0);
    let times = (0..48).map(|step| 7.3 * f64::from(step));
    assert!(times.clone().all(|time| sea.at(time).unwrap().waves().count() <= 128));
    let errors = times.map(|time| measured_height(&sea, DVec2::ZERO, time) / steady - 1.0);
    assert_worst("height under a wandering wind", errors, 0.03);
    assert_eq!(probe(&sea, 345.0), probe(&Sea::new(&changes[59].target).unwrap(), 345.0));
}

#[test]
fn a_change_makes_no_jump_and_ends_in_the_bits_of_its_target() {
    let (far, day) = (dvec2(50e3, 0.0), 86_400.0);
    for [from, to] in [[wind(8.0, 0.0), wind(16.0, 180.0)], [wind(12.0, 0.0), wind(12.0, 1.0)]] {
        let sea = with_changes(&from, [&Change::new(to.clone(), day, 10.0)]);
        let ends = [from, to].map(|desc| Sea::new(&desc).unwrap());
        let steady = ends.each_ref().map(|end| peak_vertical_speed(end, far, day - 1.0, 12.0));
        assert!(peak_vertical_speed(&sea, far, day - 1.0, 12.0) < 1.5 * steady[0].max(steady[1]));
        assert_eq!(probe(&sea, day), probe(&ends[0], day));
        assert_eq!(probe(&sea, day + 10.0), probe(&ends[1], day + 10.0));
    }
}

#[test]
fn velocity_is_the_rate_of_displacement_through_blends_that_wait_and_are_hurried() {
    let steep = |direction| calm().wave(Wave::new(30.0).steepness(0.95).direction(direction));
    let changes = [
        Change::new(wind(12.0, 1.0), 0.0, 6.0),
        Change::new(steep(0.0), 3.0, 8.0),
        Change::new(steep(1.0), 12.0, 600.0),
        Change::new(steep(50.0), 13.0, 4.0),
        Change::new(wind(9.0, 0.0), 18.0, 20.0),
        Change::new(wind(9.0, 3.0), 30.0, 3.0),
    ];
    let (sea, step) = (with_changes(&wind(12.0, 0.0), &changes), 1.0 / 256.0);
    let errors = (-10..350).flat_map(|tenth| {
        let [before, now, after] =
            [-step, 0.0, step].map(|by| sea.at(0.1 * f64::from(tenth) + by).unwrap());
        // Listed waves alone never fold.
        let listed = now.waves().filter(|wave| wave.lift == 0.0);
        assert!(listed.map(|wave| wave.wave_number() * wave.horizontal).sum::<f64>() < 0.9901);
        scatter(DVec2::ZERO, 300.0, 4).into_iter().map(move |rest| {
            let moved = (after.displacement(rest) - before.displacement(rest)) / (2.0 * step);
            moved.distance(now.sample_rest(rest).velocity)
        })
    });
    assert_worst("velocity in a blend", errors, 0.25);
}

#[test]
fn a_slow_blend_is_hurried_to_its_nearer_end_and_the_newest_waiting_change_wins() {
    let [a, b, c, d] = [6.0, 20.0, 9.0, 11.0].map(|speed| wind(speed, 0.0));
    let steady = |desc: &SeaDesc, time| probe(&Sea::new(desc).unwrap(), time);
    let slow = Change::new(b.clone(), 0.0, 1000.0);
    for (start, nearer) in [(100.0, &a), (900.0, &b)] {
        let sea = with_changes(&a, [&slow, &Change::new(c.clone(), start, 4.0)]);
        assert_eq!(probe(&sea, start), probe(&with_changes(&a, [&slow]), start));
        assert_eq!(probe(&sea, start + 2.0), steady(nearer, start + 2.0));
        assert_eq!(probe(&sea, start + 4.0), steady(&c, start + 4.0));
    }
    let [first, replaced, newest] = [(b, 0.0), (c, 6.0), (d.clone(), 8.0)]
        .map(|(target, start)| Change::new(target, start, 10.0));
    let sea = with_changes(&a, [&first, &replaced, &newest]);
    assert_eq!(probe(&sea, 13.0), probe(&with_changes(&a, [&first, &newest]), 13.0));
    assert_eq!(probe(&sea, 18.0), steady(&d, 18.0));
}

#[test]
fn a_change_of_height_alone_keeps_the_waves() {
    let desc = |height| calm().spectrum(Spectrum::jonswap(height, 9.0));
    let sea = with_changes(&desc(2.0), [&Change::new(desc(4.0), 0.0, 2.0)]);
    let halfway = sea.at(1.0).unwrap().summary();
    assert_eq!(halfway.waves, 64);
    crate::assert_near(halfway.significant_height, 3.0, 1e-9);
}
