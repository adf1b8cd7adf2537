//! Splashes, placed waves, and what every query makes of any disturbance.

use crate::*;
use std::f64::consts::{PI, TAU};
use wave_core::cases::{Generator, Kind};
use wave_core::disturbance::{Calm, Disturbances, Event, GreatWave, Splash};
use wave_core::glam::{DVec3, Vec3Swizzles, dvec3};
use wave_core::site::{Basin, HeightMap, Lake, River, RiverPoint, SiteDesc};
use wave_core::{GRAVITY, Precise, Spectrum, limits};

fn set(events: impl IntoIterator<Item = impl Into<Event>>) -> Disturbances {
    let mut set = Disturbances::default();
    events.into_iter().for_each(|event| set.add(event).unwrap());
    set
}

fn at<'a>(sea: &'a Sea, time: f64, disturbances: &Disturbances) -> Surface<'a> {
    sea.at(time).unwrap().with_disturbances(disturbances)
}

fn rms(values: impl Iterator<Item = f64> + Clone) -> f64 {
    (values.clone().map(|value| value * value).sum::<f64>() / values.count() as f64).sqrt()
}

/// Cauchy and Poisson's integral for a Gaussian impulse, with Bessel's function by its own integral.
fn exact_splash(radius: f64, depth: f64, range: f64, time: f64) -> f64 {
    let bessel = |x: f64| {
        (0..200).map(|n| (x * (PI * (f64::from(n) + 0.5) / 200.0).sin()).cos()).sum::<f64>() / 200.0
    };
    let term = |n: i32| {
        let x = 0.005 * f64::from(n);
        let phase = (GRAVITY * x / radius).sqrt() * time;
        0.5 * x * (-0.25 * x * x).exp() * x.sqrt() / 1.2
            * phase.sin()
            * bessel(x * range / radius)
            * 0.005
    };
    -depth * (1..1400).map(term).sum::<f64>()
}

#[test]
fn a_splash_follows_cauchy_and_poissons_integral() {
    let (sea, splash) =
        (Sea::new(&calm()).unwrap(), set([Splash::new(DVec2::ZERO, 0.0, 0.5).depth(0.3)]));
    assert_near(
        at(&sea, 0.25, &splash).height(DVec2::ZERO),
        exact_splash(0.5, 0.3, 0.0, 0.25),
        0.005,
    );
    assert_near(exact_splash(0.5, 0.3, 0.0, 0.25), -0.3, 0.005);
    for (time, limit) in [(2.0, 0.51), (5.0, 0.22)] {
        let (surface, ranges) =
            (at(&sea, time, &splash), (1..60).map(|n| f64::from(n) * time / 30.0));
        let exact = Vec::from_iter(ranges.clone().map(|range| exact_splash(0.5, 0.3, range, time)));
        let errors = ranges
            .zip(&exact)
            .map(|(range, exact)| surface.height(dvec2(0.6, 0.8) * range) - exact);
        assert_worst("splash, rms error", [rms(errors) / rms(exact.iter().copied())], limit);
    }
}

#[test]
fn a_great_wave_peaks_where_and_when_it_is_told() {
    let (sea, place) = (Sea::new(&calm().current(dvec2(1.0, -0.5))).unwrap(), dvec2(300.0, -40.0));
    let wave = set([GreatWave::new(place, 60.0, 9.0).direction(30.0)]);
    assert_near(at(&sea, 60.0, &wave).height(place), 9.0, 0.003);
    for step in (-70..=70_i32).filter(|&step| step != 0) {
        let found =
            samples(&at(&sea, 60.0 + 0.5 * f64::from(step), &wave), &scatter(place, 700.0, 2000));
        let highest = found.iter().fold(0.0, |most, sample| sample.position.y.max(most));
        assert!(highest < 9.0 && (step.abs() < 59 || highest == 0.0), "{highest} at {step}");
    }
    // Under its crest the water moves forward at ω·a, and the pressure's part decays as in linear theory.
    let (surface, k) = (at(&sea, 60.0, &wave), TAU / 144.0);
    let first = ((1.0 + 18.0 * k).sqrt() - 1.0) / k;
    let flow = surface.sample(place).velocity.xz() - dvec2(1.0, -0.5);
    assert_near(flow.to_angle().to_degrees(), 30.0, 0.1);
    assert_near(flow.length(), (GRAVITY * k).sqrt() * (first + 2.0 * (9.0 - first)), 0.01);
    let head = surface.water(dvec3(place.x, -11.0, place.y)).pressure / (1025.0 * GRAVITY) - 11.0;
    assert_near(head, first * (-20.0 * k).exp() + (9.0 - first) * (-40.0 * k).exp(), 0.02);
}

#[test]
fn a_calm_zone_scales_the_sea_and_nothing_outside_it() {
    let sea =
        Sea::new(&calm().spectrum(Spectrum::jonswap(3.0, 8.0)).current(dvec2(0.5, 0.0))).unwrap();
    let zone = set([Calm::new(DVec2::ZERO, 100.0).scale(0.25).during(10.0, 50.0)]);
    let (whole, calmed) = (sea.at(30.0).unwrap(), at(&sea, 30.0, &zone));
    for point in scatter(DVec2::ZERO, 260.0, 500) {
        let (before, after) = (whole.sample(point), calmed.sample(point));
        if point.length() < 50.0 {
            assert_near(after.position.y, 0.25 * before.position.y, 2e-4);
            assert!((after.velocity - before.velocity.lerp(0.5 * DVec3::X, 0.75)).length() < 1e-3);
        } else if point.length() > 100.0 {
            assert_eq!(after, before);
        }
    }
    for time in [9.0, 10.0, 50.0] {
        assert_eq!(
            at(&sea, time, &zone).sample(DVec2::ONE),
            sea.at(time).unwrap().sample(DVec2::ONE)
        );
    }
}

fn mixture() -> Disturbances {
    set([
        Event::from(Splash::new(dvec2(-20.0, 5.0), -6.0, 2.0)),
        Splash::new(dvec2(10.0, 25.0), -0.7, 3.0).depth(-1.0).into(),
        GreatWave::new(dvec2(15.0, -10.0), 1.5, 2.0).wavelength(40.0).direction(70.0).into(),
        Calm::new(dvec2(-10.0, -20.0), 40.0).scale(0.2).during(-3.0, 100.0).into(),
    ])
}

#[test]
fn normals_and_velocities_are_those_of_the_moving_surface() {
    let sea =
        Sea::new(&calm().spectrum(Spectrum::jonswap(1.0, 6.0).waves(16)).current(dvec2(0.4, 0.2)))
            .unwrap();
    let (events, points, step) = (mixture(), scatter(DVec2::ZERO, 100.0, 2000), 0.02);
    let [before, now, after] = [-step, 0.0, step].map(|time| at(&sea, time, &events));
    let (mut slopes, mut rates) = (Vec::new(), Vec::new());
    for (sample, point) in samples(&now, &points).into_iter().zip(points) {
        let rise = |axis: DVec2| now.height(point + step * axis) - now.height(point - step * axis);
        let slope = dvec2(rise(DVec2::X), rise(DVec2::Y)) / (2.0 * step);
        slopes.push((slope + sample.normal.xz() / sample.normal.y).length());
        // The kinematic condition, to first order in the disturbances.
        let rate = (after.height(point) - before.height(point)) / (2.0 * step);
        rates.push(rate + slope.dot(sample.velocity.xz()) - sample.velocity.y);
        let water = now.water(sample.position - 1e-3 * DVec3::Y);
        assert!(
            water.pressure < 40.0 && (water.velocity - sample.velocity).xz().length() < 0.25,
            "{water:?} {sample:?}"
        );
    }
    assert_worst("slope, rms", [rms(slopes.into_iter())], 0.015);
    assert_worst("vertical velocity, rms", [rms(rates.into_iter())], 0.12);
}

#[test]
fn the_kernel_follows_the_oracle_over_a_beach() {
    let bed = HeightMap::from_fn([41, 41], DVec2::splat(-80.0), DVec2::splat(160.0), |p| {
        p.x / 10.0 - 4.0
    });
    let sea = Sea::new(&calm())
        .unwrap()
        .with_site(&SiteDesc::default().bed(bed.unwrap()), &mut |_| ())
        .unwrap();
    let surface = at(&sea, 0.0, &mixture());
    let (oracle, found) =
        (Precise::new(&surface), samples(&surface, &scatter(DVec2::ZERO, 100.0, 600)));
    let pairs = Vec::from_iter(found.iter().map(|got| (got, oracle.sample(got.position.xz()))));
    assert_worst("height", pairs.iter().map(|(a, b)| a.position.y - b.position.y), 0.004);
    assert_worst("velocity", pairs.iter().map(|(a, b)| a.velocity.distance(b.velocity)), 0.02);
    assert_worst(
        "normal, rms",
        [rms(pairs.iter().map(|(a, b)| a.normal.distance(b.normal)))],
        0.015,
    );
    // They fade in the shallows, so that the shore stays where it is.
    assert!(
        found.iter().all(|sample| sample.wet == (sample.position.x < 40.0)
            || (sample.position.x - 40.0).abs() < 1.0)
    );
    assert!(found.iter().any(|sample| sample.wet && sample.position.y > 0.5));
}

#[test]
fn a_splash_stays_in_its_basin_and_rides_a_river() {
    let outline = [(-9.0, 31.0), (9.0, 31.0), (9.0, 49.0), (-9.0, 49.0)].map(DVec2::from).to_vec();
    let point = |x: f64| RiverPoint::new(dvec2(x, -60.0), 30.0).level(3.0).speed(2.0).depth(3.0);
    let site = SiteDesc::default().cell(1.0).lake(Lake::new(5.0, outline).depth(3.0));
    let site = site.river(River::spline(vec![point(-80.0), point(80.0)]));
    let sea = Sea::new(&calm()).unwrap().with_site(&site, &mut |_| ()).unwrap();
    let splashes = set([40.0, -60.0].map(|z| Splash::new(dvec2(0.0, z), 0.0, 0.6)));
    let (still, surface) = (sea.at(4.0).unwrap(), at(&sea, 4.0, &splashes));
    let moved = |point| (surface.height(point) - still.height(point)).abs();
    let highest =
        |centre, side| scatter(centre, side, 400).into_iter().map(moved).fold(0.0, f64::max);
    assert!(highest(dvec2(0.0, 40.0), 10.0) > 0.02 && highest(dvec2(0.0, 26.0), 9.0) == 0.0);
    let in_lake = dvec2(3.0, 40.0);
    assert_eq!(surface.within(Basin::Lake(0)).unwrap().sample(in_lake), surface.sample(in_lake));
    let centres = surface.splashes().iter().map(|splash| splash.position);
    assert_eq!(centres.filter(|centre| centre.distance(dvec2(8.0, -60.0)) < 0.3).count(), 1);
    assert!(highest(dvec2(13.0, -60.0), 3.0) > 0.02 && highest(dvec2(8.0, -60.0), 1.0) == 0.0);
}

#[test]
fn neither_order_nor_other_events_nor_messages_change_a_bit() {
    for seed in 0..60 {
        let mut random = Generator::new(seed);
        let case = random.case(Kind::Disturbed, Physics::V2, [50, 50]);
        let sea = case.sea().unwrap();
        let expected = samples(&case.surface(&sea).unwrap(), &case.points);
        // Events far away give the tree another shape.
        let mut events = random.events(case.points[0] + 4e5, 100.0, case.time);
        for event in case.events.iter().chain(&case.events) {
            events.insert(
                random.count([0, events.len()]),
                Event::from_bytes(&event.to_bytes()).unwrap(),
            );
        }
        let mut shuffled = set(events);
        shuffled.forget_before(case.time);
        let surface =
            at(&sea, case.time, &shuffled).without_waves_below(case.without_waves_below).unwrap();
        let got = samples(&surface, &case.points);
        let near = |point: &DVec2| case.points[0].distance(*point) < 1e4;
        for index in (0..50).filter(|&index| near(&case.points[index])) {
            assert_eq!(
                format!("{:?}", got[index]),
                format!("{:?}", expected[index]),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn past_the_limits_the_weakest_go_first_on_every_peer() {
    let place = |n: usize| dvec2((n % 128) as f64, (n / 128) as f64) * 40.0;
    let splash = |n: usize| Splash::new(place(n), 0.0, 0.5).depth(0.1 + 1e-5 * n as f64);
    let count = limits::EVENTS + 100;
    let (forward, backward) = (set((0..count).map(splash)), set((0..count).rev().map(splash)));
    assert!(forward.events().len() == limits::EVENTS && forward.events().eq(backward.events()));

    let sea = Sea::new(&calm()).unwrap();
    let crowded = at(&sea, 3.0, &forward);
    assert!(
        wave_core::shader::disturbance_texels(&crowded).len()
            <= wave_core::shader::DISTURBANCE_TEXELS
    );
    for (rank, share) in [(0, 1.0), (3583, 1.0), (3840, 0.5), (4096, 0.0), (count - 1, 0.0)] {
        let (n, offset) = (count - 1 - rank, dvec2(3.0, 0.0));
        let alone = at(&sea, 3.0, &set([splash(n)])).height(place(n) + offset);
        assert_near(crowded.height(place(n) + offset) / alone, share, 0.02);
    }
}

#[test]
fn bad_events_are_refused_by_name() {
    let refusal = |event: Event| Disturbances::default().add(event).unwrap_err().to_string();
    let splash = Splash::new(DVec2::ZERO, 0.0, 1.0);
    assert_eq!(refusal(splash.depth(2.0).into()), "depth must be at most the radius, got 2");
    assert!(refusal(Splash::new(DVec2::NAN, 0.0, 1.0).into()).starts_with("position must be from"));
    assert!(
        refusal(GreatWave::new(DVec2::ZERO, 0.0, 9.0).wavelength(50.0).into())
            .starts_with("height must")
    );
    assert!(
        refusal(Calm::new(DVec2::ZERO, 9.0).during(2.0, 1.0).into())
            .starts_with("end must be after")
    );
    let mut zones = set((0..limits::PLACED).map(|n| Calm::new(DVec2::ZERO, 9.0 + n as f64)));
    assert_eq!(
        zones.add(Calm::new(DVec2::ONE, 9.0)).unwrap_err().field(),
        "great waves and calm zones"
    );
    let mut bytes = Event::from(splash).to_bytes();
    bytes[40] ^= 1;
    assert_eq!(Event::from_bytes(&bytes).unwrap_err().kind(), wave_core::ErrorKind::Damaged);
}

#[test]
fn a_ray_hits_a_great_wave() {
    let (sea, wave) = (Sea::new(&calm()).unwrap(), set([GreatWave::new(DVec2::ZERO, 0.0, 8.0)]));
    let hit =
        at(&sea, 0.0, &wave).cast_ray(dvec3(-500.0, 6.0, 0.0), DVec3::X, 1e3).unwrap().unwrap();
    assert!((470.0..500.0).contains(&hit.distance) && (hit.sample.position.y - 6.0).abs() < 0.01);
}
