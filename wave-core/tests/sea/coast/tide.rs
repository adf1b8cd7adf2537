//! The tide, in open water and on a site.

use super::*;
use crate::{assert_near, assert_worst, scatter, with_changes};
use wave_core::glam::dvec3;
use wave_core::site::{Lake, River, RiverPoint};
use wave_core::{Change, GRAVITY, Physics, Precise, Tide};

#[test]
fn in_open_water_it_lifts_the_whole_sea() {
    let desc = jonswap(1.5, 7.0, 20.0).level(3.0);
    let tide = Tide::new(0.5).cycle(1.5, 600.0).phase(30.0);
    let [still, tidal] = [desc.clone(), desc.tide(tide)].map(|desc| Sea::new(&desc).unwrap());
    let (time, point) = (40.0, dvec2(12.0, -7.0));
    let (sin, cos) = (TAU * time / 600.0 + 30_f64.to_radians()).sin_cos();
    let ([still, now], height) =
        ([&still, &tidal].map(|sea| sea.at(time).unwrap()), 0.5 + 1.5 * sin);
    assert_near(now.tide(), height, 1e-5);
    assert_eq!((now.level(), now.height(point) - still.height(point)), (3.0, now.tide()));
    for sample in [now.sample(point), Precise::new(&now).sample(point)] {
        assert_near(sample.level, 3.0 + height, 1e-5);
        assert_near(sample.position.y, still.height(point) + height, 1e-3);
        assert_near(
            sample.velocity.y - still.sample(point).velocity.y,
            1.5 * TAU / 600.0 * cos,
            1e-3,
        );
    }
    let deep = now.water(dvec3(0.0, -200.0, 0.0));
    assert_near(deep.pressure / (deep.density * GRAVITY), 203.0 + height, 0.002);
    let mut heights = [0.0; 2];
    tidal.series(&[0.0, time]).unwrap().height_into(&[point; 2], &mut heights).unwrap();
    assert_eq!(heights[1], now.height(point));
}

#[test]
fn it_blends_with_the_weather_repeats_and_is_saved() {
    let surge = Change::new(calm().tide(Tide::new(2.0)), 10.0, 100.0);
    let sea = with_changes(&calm(), [&Change::from_bytes(&surge.to_bytes()).unwrap()]);
    let sea = Sea::from_bytes(&sea.to_bytes()).unwrap();
    assert_eq!(
        [0.0, 60.0, 110.0].map(|time| sea.at(time).unwrap().height(DVec2::ZERO)),
        [0.0, 1.0, 2.0]
    );
    assert_near(sea.at(60.0).unwrap().sample(DVec2::ZERO).velocity.y, 1.5 * 2.0 / 100.0, 1e-4);
    let looped = Sea::new(&calm().repeat(120.0).tide(Tide::new(0.0).cycle(1.0, 55.0))).unwrap();
    assert_eq!(looped.at(7.3).unwrap().tide(), looped.at(127.3).unwrap().tide());
}

#[test]
fn the_waterline_and_the_breakers_follow_it() {
    let (slope, desc) = (0.03, regular(1.0, 9.0, 30.0));
    let site = baked(&calm(), &beach(slope, 20.0).tides(-1.0, 1.0));
    let breaks_at = |tide: f64| {
        let sea = on_site_of(&site, &desc.clone().tide(Tide::new(tide)));
        let surface = sea.at(0.0).unwrap();
        let flat = on_site_of(&site, &calm().tide(Tide::new(tide)));
        let wet = |x: f64| flat.at(0.0).unwrap().sample(dvec2(tide / slope + x, 0.0)).wet;
        assert!(wet(-0.1) && !wet(0.1));
        line(dvec2(-200.0, 0.0), DVec2::ZERO, 400)
            .into_iter()
            .find(|&point| surface.breaker(point).broken > 0.5)
            .unwrap()
            .x
    };
    let tides = [-1.0, -0.45, 0.5, 1.0];
    assert_worst(
        "the break point under a tide, m",
        tides.map(|tide| breaks_at(tide) - breaks_at(0.0) - tide / slope),
        2.0,
    );
}

#[test]
fn a_river_still_meets_the_sea_and_a_lake_keeps_its_level() {
    let points = [(140.0, 3.0), (60.0, 0.7), (-60.0, 0.0)]
        .map(|(x, level)| RiverPoint::new(dvec2(x, 0.0), 10.0).level(level).depth(2.0));
    let pond = Lake::new(6.0, vec![dvec2(60.0, 60.0), dvec2(100.0, 60.0), dvec2(80.0, 100.0)]);
    let site = map(150.0, |p| -p.x / 20.0)
        .river(River::spline(points.to_vec()))
        .lake(pond)
        .tides(-1.0, 1.0)
        .coast_cell(5.0);
    let site = baked(&calm(), &site);
    for tide in [-1.0, -0.3, 0.0, 1.0] {
        let sea = on_site_of(&site, &jonswap(0.8, 7.0, 15.0).tide(Tide::new(tide)));
        let surface = sea.at(9.0).unwrap();
        let across = [
            line(dvec2(130.0, 0.0), dvec2(-140.0, 0.0), 27_000),
            line(dvec2(-50.0, -40.0), dvec2(-50.0, 40.0), 8000),
        ];
        for points in across {
            let heights: Vec<_> = points.iter().map(|&point| surface.height(point)).collect();
            // The grid of 2 m leaves a ledge of 1.6 cm at the mouth with no tide, and an ebb steepens it.
            let steps = heights.windows(2).map(|pair| pair[1] - pair[0]);
            assert_worst("a step of 1 cm along a tidal river", steps, 0.025);
        }
        assert_near(surface.sample(dvec2(-40.0, 0.0)).level, tide, 0.1);
        assert_near(surface.sample(dvec2(139.0, 0.0)).level, 3.0, 0.05);
        assert_eq!(surface.sample(dvec2(80.0, 70.0)).level, 6.0);
        let precise = Precise::new(&surface);
        let errors = scatter(dvec2(20.0, 0.0), 8.0, 20)
            .into_iter()
            .map(|point| surface.height(point) - precise.height(point));
        assert_worst("a tidal river against f64", errors, 0.001);
    }
}

#[test]
fn tides_that_a_site_was_not_baked_for_are_refused() {
    let refusal = |result: Result<Sea, wave_core::Error>| result.unwrap_err().to_string();
    let site = |desc: &SeaDesc, site: SiteDesc| Sea::new(desc)?.with_site(&site, &mut |_| ());
    let (high, shore) = (calm().tide(Tide::new(1.5)), || beach(0.1, 5.0));
    assert_eq!(
        site(&calm().tide(Tide::new(0.2).cycle(0.5, 60.0)), shore())
            .unwrap()
            .site()
            .unwrap()
            .tides(),
        [-0.3, 0.7]
    );
    assert!(
        refusal(site(&high, shore().tides(0.0, 1.0)))
            .starts_with("high_tide must allow for every tide")
    );
    assert!(
        refusal(site(&calm(), shore().tides(1.0, 0.0))).starts_with("low_tide must not be above")
    );
    let mut sea = site(&calm(), shore().tides(0.0, 1.0)).unwrap();
    let (hash, outside) =
        (sea.hash(), "tide must stay between the site's low_tide and high_tide, got 1.5");
    assert_eq!(sea.apply(&Change::new(high.clone(), 0.0, 1.0)).unwrap_err().to_string(), outside);
    assert_eq!(
        (refusal(Sea::new(&high).unwrap().with_site_of(&sea)), sea.hash()),
        (outside.into(), hash)
    );
    assert_eq!(refusal(Sea::new(&high.physics(Physics::V1))), "tide needs physics 2");
    assert_eq!(refusal(site(&SeaDesc::default(), shore())), "coast_cell needs physics 2");
    assert!(
        refusal(Sea::new(&calm().tide(Tide::new(15.0).cycle(15.0, 60.0))))
            .starts_with("tide must be from -20 to 20 m")
    );
}

#[test]
fn a_saved_site_keeps_its_range_of_tides_when_the_weather_has_narrowed() {
    let sea = Sea::new(&calm().tide(Tide::new(-0.25).cycle(0.25, 60.0))).unwrap();
    let mut sea = sea.with_site(&beach(0.1, 5.0), &mut |_| ()).unwrap();
    sea.apply(&Change::new(calm().tide(Tide::new(-0.2)), 0.0, 1.0)).unwrap();
    sea.forget_before(5.0).unwrap();
    let loaded = Sea::from_bytes(&sea.to_bytes()).unwrap();
    assert_eq!((loaded.site().unwrap().tides(), loaded.hash()), ([-0.5, 0.0], sea.hash()));
}

#[test]
fn any_words_can_be_read_as_a_sample() {
    let sea = Sea::new(&calm().tide(Tide::new(1.0)).current(dvec2(1.0, 1.0))).unwrap();
    let sample = wave_core::shader::read_sample(&sea.at(0.0).unwrap(), DVec2::ZERO, [i32::MAX; 16]);
    assert!(sample.level.is_finite() && sample.current.is_finite());
}
