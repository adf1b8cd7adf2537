//! Waves that meet a shore.

use super::{baked, beach, ground, line, swell};
use crate::{assert_near, assert_worst, samples, scatter};
use wave_core::glam::{DVec2, DVec3, dvec2};
use wave_core::site::{Edge, Noise, Surf};
use wave_core::{Change, GRAVITY, Sample, Sea, SeaDesc, Wave};

#[test]
fn far_from_any_shore_the_bits_are_those_of_open_water() {
    let desc = swell(4.0, 9.0).level(3.0).depth(200.0);
    let island = ground(400, |p| (23.0 - p.length() / 3.0).max(-80.0));
    let (open, sited) = (Sea::new(&desc).unwrap(), baked(&desc, &island));
    // On the map, beyond it, and where the waves repeat but the island must not.
    for centre in
        [dvec2(330.0, -330.0), dvec2(900.0, 0.0), dvec2(1_048_576.0, 0.0), dvec2(-9e6, 5e6)]
    {
        let points = scatter(centre, 100.0, 500);
        let [open, sited] = [&open, &sited].map(|sea| {
            let surface = sea.at(31.0).unwrap();
            let each = samples(&surface, &points).into_iter().map(|sample| {
                let Sample { position, rest, normal, velocity, crest, .. } = sample;
                let water = surface.water(position - DVec3::Y);
                (
                    position,
                    normal,
                    velocity,
                    crest,
                    surface.displacement(rest),
                    water.pressure,
                    water.velocity,
                )
            });
            format!("{:?}", each.collect::<Vec<_>>())
        });
        assert!(open == sited, "{centre}");
    }
}

#[test]
fn each_wave_is_attenuated_as_the_manual_says_on_a_beach_and_before_a_cliff() {
    let cliff = ground(60, |p| if p.x < 0.0 { -80.0 } else { 5.0 }).edge(Edge::Extend);
    // The effective depth falls at 1 in 4 to nothing at the last wet node.
    let on_beach: fn(f64) -> f64 = |x| -x / 20.0;
    let sites = [(beach(), on_beach), (cliff, |x| (-1.0 - x) / 4.0)];
    let mut errors = Vec::new();
    for (site, depth) in sites {
        for wavelength in [5.0, 30.0, 100.0] {
            let (amplitude, height) = (0.2, 0.2 * 8_f64.sqrt());
            let desc = SeaDesc::default().wave(Wave::new(wavelength).amplitude(amplitude));
            let sea = baked(&desc, &site.clone().surf(Surf::new(0.0)));
            for rest in line(dvec2(-200.0, 0.0), dvec2(2.0, 0.0), 202) {
                let depth = depth(rest.x).max(0.0);
                let unattenuated = depth * (2.0 + depth / height);
                let expected = 1.0 - (1.0 - unattenuated / wavelength).max(0.0).powi(3);
                // A trochoid's water moves in a circle.
                errors
                    .push(sea.at(1.0).unwrap().displacement(rest).length() / amplitude - expected);
            }
        }
    }
    assert_worst("share of a wave that is kept", errors, 0.003);
}

#[test]
fn shore_waves_come_in_sets_of_four_and_are_limited_by_the_depth() {
    let [with, without] =
        [1.0, 0.0].map(|strength| baked(&swell(4.0, 8.0), &beach().surf(Surf::new(strength))));
    let waves = with.at(0.0).unwrap().shore_waves().unwrap();
    assert_near(waves.period, 8.0, 0.4);
    let reach = with.site().unwrap().desc().surf.reach.unwrap();
    assert_near(reach, GRAVITY * waves.period.powi(2) / std::f64::consts::TAU, 1e-9);

    let surf = |x: f64, periods: f64| {
        let [with, without] = [&with, &without]
            .map(|sea| sea.at(periods * waves.period).unwrap().height(dvec2(x, 0.0)));
        with - without
    };
    let times = || (0..800).map(|step| f64::from(step) / 200.0);
    let change =
        |by: f64| times().map(|t| (surf(-60.0, t + by) - surf(-60.0, t)).abs()).fold(0.0, f64::max);
    assert!(change(4.0) < 1e-3 && change(1.0) > 0.3 && change(2.0) > 0.1);

    // Near the waterline the envelope hardly varies, so crests are in proportion to the limit.
    let crest = |depth: f64| times().map(|time| surf(-20.0 * depth, time)).fold(0.0, f64::max);
    let limit = |depth: f64| 5.0 / 8.0 * depth + 5.0 / 16.0 * 2.0;
    let errors =
        [0.1, 0.25, 0.5].map(|depth| crest(depth) / crest(0.0) / (limit(depth) / limit(0.0)) - 1.0);
    assert_worst("crest over the depth's limit, relative", errors, 0.05);
}

#[test]
fn noise_moves_the_sea_by_a_quarter_of_the_depth_at_most() {
    let noise = Noise::new(2, vec![-1.0; 4], 50.0, 2.0, DVec2::ZERO);
    let sea = baked(&SeaDesc::default(), &beach().noise(noise));
    for depth in [0.5_f64, 4.0, 8.0, 20.0] {
        let height = sea.at(0.0).unwrap().height(dvec2(-20.0 * depth, 0.0));
        assert_near(height, -(depth / 4.0).min(2.0), 1e-3);
    }
}

#[test]
fn a_storm_on_a_beach_is_continuous_and_cuts_neither_land_nor_bed() {
    let sea = baked(&swell(8.0, 12.0), &beach());
    let run_up = sea.at(0.0).unwrap().shore_waves().unwrap().run_up;
    let points = line(dvec2(-300.0, 0.0), dvec2(100.0, 0.0), 8000);
    let (mut highest, mut lowest) = (f64::MIN, f64::MAX);
    for step in 0..192 {
        let found = samples(&sea.at(0.25 * f64::from(step)).unwrap(), &points);
        for pair in found.windows(2) {
            assert!((pair[0].position.y - pair[1].position.y).abs() < 0.1, "{pair:?}");
        }
        for Sample { position, wet, depth, .. } in found {
            assert_near(position.y - depth, position.x / 20.0, 1e-4);
            assert_eq!(wet, depth > 0.0);
            (highest, lowest) = if wet {
                (highest.max(position.x), lowest)
            } else {
                (highest, lowest.min(position.x))
            };
        }
    }
    // It runs up about a fifth of the significant height, as Stockdon and others (2006) found, and
    // drains back.
    assert!((1.0..=run_up).contains(&(highest / 20.0)), "{highest} {run_up}");
    assert!((-80.0..-5.0).contains(&lowest), "{lowest}");
}

#[test]
fn shore_waves_run_toward_every_side_of_an_island_and_steepen() {
    let site = ground(300, |p| (100.0 - p.length()) / 20.0).surf(Surf::new(1.0).period(7.0));
    let [with, without] =
        [site.clone(), site.surf(Surf::new(0.0))].map(|site| baked(&swell(1.0, 7.0), &site));
    let surf = |point: DVec2, time: f64| {
        let [with, without] =
            [&with, &without].map(|sea| sea.at(time).unwrap().displacement(point).y);
        with - without
    };
    let times = || (0..1400).map(|step| 0.02 * f64::from(step));
    for side in (0..8).map(|eighth| DVec2::from_angle(0.785 * f64::from(eighth))) {
        let crest = |radius: f64| {
            times().max_by(|&a, &b| surf(side * radius, a).total_cmp(&surf(side * radius, b)))
        };
        // A long wave in a metre of water, and its own height, runs at about 3.7 m/s.
        let speed = 6.0 / (crest(117.0).unwrap() - crest(123.0).unwrap()).rem_euclid(28.0);
        assert_near(speed, 3.7, 0.9);

        let skew = |radius: f64| {
            let rates =
                || times().map(|time| surf(side * radius, time + 0.02) - surf(side * radius, time));
            rates().fold(0.0, f64::max) / -rates().fold(0.0, f64::min)
        };
        assert!(skew(108.0) > 2.0 && skew(165.0) < 1.3, "{} {}", skew(108.0), skew(165.0));
        let breaks = |radius: f64| {
            times()
                .map(|time| with.at(time).unwrap().sample(side * radius).crest)
                .fold(0.0, f64::max)
        };
        assert!(breaks(110.0) > 0.7 && breaks(160.0) < 0.6);
    }
}

#[test]
fn shore_waves_follow_the_weather() {
    let mut sea = baked(&swell(1.0, 7.0), &beach());
    sea.apply(&Change::new(swell(3.0, 7.0), 10.0, 5.0)).unwrap();
    for (time, height) in [(0.0, 1.0), (20.0, 3.0)] {
        assert_near(sea.at(time).unwrap().shore_waves().unwrap().height, height, 0.03);
    }
}

#[test]
fn noise_scrolls_at_its_velocity_and_keeps_its_amplitude() {
    let velocity = dvec2(3.0, -1.0);
    let site = wave_core::site::SiteDesc::default().noise(Noise::generated(9, 64.0, 0.5, velocity));
    let sea = baked(&SeaDesc::default(), &site);
    let (now, later, mut highest) = (sea.at(1e6).unwrap(), sea.at(1e6 + 4.0).unwrap(), 0.0_f64);
    for point in scatter(dvec2(5e4, 0.0), 64.0, 20_000) {
        assert_near(later.height(point + 4.0 * velocity), now.height(point), 1e-3);
        highest = highest.max(now.height(point).abs());
    }
    assert_near(highest, 0.49, 0.011);
}

#[test]
fn a_ray_stops_at_water_or_at_dry_ground() {
    let sea = baked(&swell(1.0, 7.0), &beach());
    let surface = sea.at(3.0).unwrap();
    for (x, wet) in [(-100.0, true), (60.0, false)] {
        let direction = DVec3::new(1.0, -1.0, 0.0);
        let hit = surface.cast_ray(DVec3::new(x, 24.0, 0.0), direction, 1e3).unwrap().unwrap();
        assert_eq!(hit.sample.wet, wet);
        assert_near(hit.sample.position.y, 24.0 - hit.distance / 2_f64.sqrt(), 1e-3);
        assert_near(
            hit.sample.position.y,
            if wet { 0.0 } else { 4.0 },
            if wet { 1.0 } else { 1e-3 },
        );
    }
}
