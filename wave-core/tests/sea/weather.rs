//! Weather that changes while the sea runs: under physics 1, and the promises of every physics.

use crate::{assert_near, probe, scatter, seeded, with_changes};
use proptest::prelude::*;
use wave_core::glam::{DVec2, dvec2};
use wave_core::{Change, Physics, Sea, SeaDesc, Spectrum, Wave};

fn wind(speed: f64, direction: f64, waves: usize) -> SeaDesc {
    SeaDesc::default().spectrum(Spectrum::wind(speed, None).direction(direction).waves(waves))
}

/// The fastest that the surface rises or falls at some world points, from heights alone.
pub fn peak_vertical_speed(sea: &Sea, centre: DVec2, from: f64, seconds: f64) -> f64 {
    let (points, step) = (scatter(centre, 1500.0, 128), 1.0 / 50.0);
    let heights = |frame: i32| {
        let mut heights = vec![0.0; points.len()];
        sea.at(from + f64::from(frame) * step).unwrap().height_into(&points, &mut heights).unwrap();
        heights
    };
    let frames: Vec<_> = (0..(seconds / step) as i32).map(heights).collect();
    let changes =
        frames.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]).map(|(a, b)| (b - a).abs()));
    changes.fold(0.0, f64::max) / step
}

#[test]
fn turning_and_doubling_the_wind_makes_no_jump() {
    let (calm, gale, far, day) =
        (wind(8.0, 0.0, 64), wind(16.0, 180.0, 64), dvec2(50e3, 0.0), 86_400.0);
    let sea = with_changes(&calm, [&Change::new(gale.clone(), day, 10.0)]);
    let steady = [&calm, &gale]
        .map(|desc| peak_vertical_speed(&Sea::new(desc).unwrap(), far, day - 1.0, 12.0));
    assert!(peak_vertical_speed(&sea, far, day - 1.0, 12.0) < 1.5 * steady[0].max(steady[1]));
    assert_eq!(probe(&sea, day), probe(&Sea::new(&calm).unwrap(), day));
    assert_eq!(probe(&sea, day + 10.0), probe(&Sea::new(&gale).unwrap(), day + 10.0));
}

#[test]
fn amplitude_blends_in_place_and_other_edits_cross_fade_one_wave() {
    let desc = SeaDesc::default()
        .wave(Wave::new(50.0).amplitude(1.0))
        .wave(Wave::new(20.0).amplitude(0.2));
    let mut sea = Sea::new(&desc).unwrap();
    let amplitudes = |sea: &Sea, time| {
        sea.at(time).unwrap().waves().map(|wave| wave.amplitude).collect::<Vec<_>>()
    };

    let mut target = sea.desc().clone();
    target.waves[0].amplitude = Some(2.0);
    sea.apply(&Change::new(target, 10.0, 4.0)).unwrap();
    assert_eq!(amplitudes(&sea, 12.0), [1.5, 0.2]);

    let mut target = sea.desc().clone();
    target.waves[1].wavelength = 10.0;
    sea.apply(&Change::new(target, 20.0, 4.0)).unwrap();
    assert_eq!(amplitudes(&sea, 22.0), [2.0, 0.1, 0.1]);

    let spectrum = |height| SeaDesc::default().spectrum(Spectrum::jonswap(height, 9.0).waves(256));
    let sea = with_changes(&spectrum(2.0), [&Change::new(spectrum(4.0), 0.0, 2.0)]);
    let halfway = sea.at(1.0).unwrap().summary();
    assert_eq!(halfway.waves, 256);
    assert_near(halfway.significant_height, 3.0, 1e-9);
}

#[test]
fn between_unrelated_seas_of_one_height_it_dips_to_71_percent() {
    let desc = |seed| SeaDesc::default().spectrum(Spectrum::jonswap(3.0, 9.0)).seed(seed);
    let sea = with_changes(&desc(1), [&Change::new(desc(2), 0.0, 10.0)]);
    assert_near(sea.at(5.0).unwrap().summary().significant_height / 3.0, 0.71, 0.005);
}

/// A change every tenth of a second.
fn drag(seconds: i32, waves: usize, duration: f64) -> Vec<Change> {
    let change = |time: f64| {
        Change::new(wind(10.0 + 2.0 * (0.4 * time).sin(), 6.0 * time, waves), time, duration)
    };
    (0..10 * seconds).map(|tenth| change(f64::from(tenth) / 10.0)).collect()
}

#[test]
fn a_slider_dragged_for_a_minute_stays_smooth_and_bounded() {
    for (waves, duration) in [(256, 10.0), (64, 3.0), (8, 30.0)] {
        let changes = drag(60, waves, duration);
        let sea = with_changes(&wind(10.0, 0.0, waves), &changes);
        let alive = (0..1300).map(|step| sea.at(f64::from(step) / 20.0).unwrap().waves().count());
        assert_eq!(alive.max(), Some(usize::min(512, 16 * waves)));
        let steady = peak_vertical_speed(
            &Sea::new(&wind(12.0, 0.0, waves)).unwrap(),
            DVec2::ZERO,
            0.0,
            10.0,
        );
        let dragged = peak_vertical_speed(&sea, DVec2::ZERO, -1.0, 63.0);
        // A hurried fade moves at most 1.5 of its weight a second, between surfaces that are within
        // one and a half significant heights of each other. A jump would show as ten times that.
        let hurry = 1.5
            * 1.5
            * Sea::new(&wind(12.0, 0.0, waves))
                .unwrap()
                .at(0.0)
                .unwrap()
                .summary()
                .significant_height;
        assert!(dragged < steady + hurry, "{waves} waves: {dragged} against {steady}");
        let (last, settled) = (&changes[changes.len() - 1], 61.0 + duration);
        assert_eq!(probe(&sea, settled), probe(&Sea::new(&last.target).unwrap(), settled));
    }
}

#[test]
fn a_change_past_the_limit_hurries_the_oldest_set_and_the_newest_waiting_one_wins() {
    let [a, b, c, d] = [0.0, 40.0, 80.0, 120.0].map(|direction| wind(10.0, direction, 256));
    let (to_b, to_c) = (Change::new(b.clone(), 0.0, 100.0), Change::new(c, 5.0, 2.0));
    let sea = with_changes(&a, [&to_b, &to_c, &Change::new(d.clone(), 5.5, 2.0)]);
    assert_eq!(probe(&sea, 5.0), probe(&with_changes(&a, [&to_b]), 5.0));
    assert_eq!(probe(&sea, 6.0), probe(&Sea::new(&b).unwrap(), 6.0));
    assert_eq!(probe(&sea, 7.0), probe(&with_changes(&b, [&Change::new(d, 6.0, 2.0)]), 7.0));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_client_that_joins_mid_storm_and_gets_messages_late_gets_the_servers_bits(
        (changes, arrivals) in prop::collection::vec((0..60_i32, 0.01..6.0_f64, prop_oneof![1..64_usize, Just(256)]), 1..24)
            .prop_map(|plan| {
                let change = |(start, duration, waves)| Change::new(wind(9.0 + duration, duration * 50.0, waves), f64::from(start) / 10.0, duration);
                plan.into_iter().map(change).collect::<Vec<_>>()
            })
            .prop_flat_map(|changes| (Just(changes.clone()), Just(changes).prop_shuffle())),
        joined in 0.0..6.0,
        physics in prop_oneof![Just(Physics::V1), Just(Physics::V2)],
    ) {
        let first = wind(9.0, 0.0, 200).physics(physics);
        let (mut changes, mut arrivals) = (changes, arrivals);
        for change in changes.iter_mut().chain(&mut arrivals).filter(|_| physics == Physics::V2) {
            change.target.current = dvec2(change.duration, -change.start);
            change.target.wind.gusts = 0.1;
        }
        let mut server = with_changes(&first, &changes);
        let mut snapshot = with_changes(&first, changes.iter().filter(|change| change.start < joined));
        snapshot.forget_before(joined).unwrap();

        let mut client = Sea::from_bytes(&snapshot.to_bytes()).unwrap();
        // Each message comes twice.
        for change in arrivals.iter().chain(&arrivals).filter(|change| change.start >= joined) {
            client.apply(&Change::from_bytes(&change.to_bytes()).unwrap()).unwrap();
        }
        for step in 0..30 {
            let time = joined + 0.23 * f64::from(step);
            prop_assert_eq!(probe(&client, time), probe(&server, time));
            let gust = |sea: &Sea| sea.at(time).unwrap().wind_at([5.0; 3].into());
            prop_assert_eq!(gust(&client), gust(&server));
        }
        prop_assert_eq!(client.desc(), server.desc());
        server.forget_before(joined).unwrap();
        prop_assert_eq!(client.hash(), server.hash());
    }
}

#[test]
fn forgetting_keeps_a_sea_small_and_refuses_the_past() {
    let mut sea = with_changes(&wind(10.0, 0.0, 64), &drag(20, 64, 1.0));
    assert!(sea.to_bytes().len() > 15_000);
    sea.forget_before(30.0).unwrap();
    assert!(sea.to_bytes().len() < 150);
    assert_eq!(sea.at(29.0).unwrap_err().field(), "time");
    assert_eq!(
        sea.apply(&Change::new(SeaDesc::default(), 29.0, 5.0)).unwrap_err().field(),
        "start"
    );
    assert!(Change::new(wind(10.0, 0.0, 256), 0.0, 1.0).to_bytes().len() < 100);
}

#[test]
fn a_late_change_allocates_no_more_in_a_long_history_than_in_a_short_one() {
    let allocated = |seconds| {
        let mut sea = with_changes(&wind(10.0, 0.0, 64), &drag(seconds, 64, 3.0));
        let late = Change::new(wind(9.0, 0.0, 64), f64::from(seconds) - 0.25, 3.0);
        allocation_counter::measure(|| sea.apply(&late).unwrap()).bytes_total
    };
    let (short, long) = (allocated(5), allocated(200));
    assert!(long <= short && short < 100_000, "{short} and {long} bytes");
}
