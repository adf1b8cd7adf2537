//! Bad sites are refused by name.

use super::ground;
use wave_core::glam::{DVec2, DVec3, dvec2};
use wave_core::site::{FlowMap, HeightMap, Lake, Noise, River, RiverPoint, SiteDesc, Surf};
use wave_core::{Sea, SeaDesc, Wave};

#[test]
fn bad_maps_are_refused() {
    let map = |size, heights, side| HeightMap::new(size, heights, DVec2::ZERO, DVec2::splat(side));
    let flow =
        |velocity| FlowMap::new([2, 2], vec![velocity; 4], DVec2::ZERO, DVec2::ONE, None, 1.0);
    let refusals = [
        (
            map([2, 2], vec![0.0, 0.0, f32::NAN, 0.0], 1.0).err(),
            "row 2: heights must be from -1e9 to 1e9 m, got NaN",
        ),
        (
            map([2, 3], vec![0.0; 4], 1.0).err(),
            "heights must number the map's width times its height, got 4",
        ),
        (map([8193, 2], vec![], 1.0).err(), "size must be from 2 to 8192 samples a side, got 8193"),
        (map([2, 2], vec![0.0; 4], 0.0).err(), "extent must be from 0.01 to 100000 m, got 0"),
        (
            HeightMap::from_triangles([], [2, 2], DVec2::ZERO, DVec2::ONE).err(),
            "triangles must number at least one",
        ),
        (
            HeightMap::from_triangles([[DVec3::NAN; 3]], [2, 2], DVec2::ZERO, DVec2::ONE).err(),
            "triangle 1: corner must",
        ),
        (flow([0.0; 2]).err(), "velocity must not be zero everywhere"),
        (flow([f32::NAN; 2]).err(), "row 1: velocity must be from -25 to 25 m/s"),
    ];
    for (error, expected) in refusals {
        assert!(error.as_ref().unwrap().to_string().starts_with(expected), "{error:?}");
    }
}

#[test]
fn bad_descriptions_are_refused() {
    let (empty, slope) = (SiteDesc::default, || ground(20, |p| 10.0 + 0.2 * p.x));
    let point = |x: f64| RiverPoint::new(dvec2(x, 0.0), 2.0);
    let river = |points: &[RiverPoint]| River::spline(points.to_vec());
    let downhill = || river(&[point(15.0), point(-15.0)]);
    let lake = |corners: &[(f64, f64)]| {
        Lake::new(1.0, corners.iter().map(|&corner| corner.into()).collect())
    };
    let triangle = || lake(&[(0.0, 0.0), (9.0, 0.0), (0.0, 9.0)]);
    let upward = FlowMap::new(
        [2, 2],
        vec![[1.0, 0.0]; 4],
        DVec2::splat(-9.0),
        DVec2::splat(18.0),
        None,
        1.0,
    );
    let refusals = [
        (
            slope().river(river(&[point(0.0)])),
            "river 1: points must be from 2 to 4096 in number, got 1",
        ),
        (
            slope().river(river(&[point(0.0).level(5.0), point(5.0), point(9.0).level(6.0)])),
            "river 1: point 3: level must not be above a level upstream: the river would run uphill, got 6",
        ),
        (
            slope().river(downhill()).river(river(&[point(-15.0), point(15.0)])),
            "river 2: point 2: position must not lie higher than the ground upstream: the river would run uphill",
        ),
        (
            slope().river(River::flow(upward.unwrap())),
            "river 1: velocity must follow the ground down",
        ),
        (
            empty().river(river(&[point(0.0).level(-3.0), point(9.0).level(-4.0)])),
            "river 1: point 1: level must not be below the water that the river ends in",
        ),
        (empty().river(downhill()), "river 1: point 1: level must be given where there is no bed"),
        (
            slope().river(river(&[point(1.0), point(1.0)])),
            "river 1: point 2: position must be at least 1 cm",
        ),
        (
            slope().river(river(&[point(1.0).speed(f64::NAN), point(0.0)])),
            "river 1: point 1: speed must be from 0 to 25",
        ),
        (
            slope().river(downhill().waves(vec![Wave::new(1.0).steepness(0.5)])),
            "river 1: wave 1: steepness must be left out",
        ),
        (
            empty().lake(lake(&[(0.0, 0.0), (1.0, 1.0)])),
            "lake 1: outline must be from 3 to 4096 corners",
        ),
        (
            empty().lake(lake(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)])),
            "lake 1: outline must enclose some area",
        ),
        (
            empty().lake(lake(&[(0.0, 0.0), (1e6, 0.0), (0.0, 9.0)])),
            "extent must be from 0 to 100000 m for the whole site",
        ),
        (empty().lake(triangle().wave(Wave::new(0.0))), "lake 1: wave 1: wavelength must be"),
        (
            empty().lake(Lake::new(2e4, triangle().outline)),
            "lake 1: level must be from -10000 to 10000 m above",
        ),
        (ground(50, |_| 0.0).cell(0.01), "cell must be wide enough for 8,192 to span the site"),
        (ground(1, |_| -3e4), "heights must be from -10000 to 10000 m above the sea's level"),
        (empty().surf(Surf::new(1.0).period(0.0)), "period must be from 0.5 to 60 s"),
        (
            empty().noise(Noise::new(2, vec![0.0; 3], 9.0, 1.0, DVec2::ZERO)),
            "values must number the square of the size",
        ),
    ];
    for (site, expected) in refusals {
        let error = Sea::new(&SeaDesc::default())
            .unwrap()
            .with_site(&site, &mut |_| ())
            .expect_err(expected);
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
