//! Lakes, pools and rivers.

use super::{baked, ground, line, swell};
use crate::{assert_near, samples, scatter};
use wave_core::glam::{DVec2, Vec3Swizzles, dvec2};
use wave_core::site::{Basin, Edge, FlowMap, Lake, River, RiverPoint, SiteDesc};
use wave_core::{SeaDesc, Wave};

fn square(centre: DVec2, half: f64) -> Vec<DVec2> {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|corner| centre + half * DVec2::from(corner))
        .to_vec()
}

#[test]
fn each_basin_has_its_own_level_outline_and_waves() {
    let diamond =
        DVec2::AXES.into_iter().chain(DVec2::AXES.map(|axis| -axis)).map(|axis| 20.3 * axis);
    let pool = Lake::new(12.0, diamond.collect()).depth(2.0).wave(Wave::new(2.0).amplitude(0.05));
    let site = SiteDesc::default()
        .lake(pool)
        .lake(Lake::new(-5.0, square(dvec2(60.0, 0.0), 10.0)))
        .cell(1.0);
    let sea = baked(&swell(2.0, 7.0), &site);
    let (site, surface) = (sea.site().unwrap(), sea.at(4.0).unwrap());

    // The outline holds to far less than a cell.
    for along in line(dvec2(2.0, 18.3), dvec2(18.3, 2.0), 77) {
        assert_eq!([-0.02, 0.02].map(|out| site.basin(along + out)), [Basin::Lake(0), Basin::Sea]);
    }
    let spread = |centre: DVec2, level: f64| {
        let found = samples(&surface, &scatter(centre, 10.0, 400));
        assert!(found.iter().all(|sample| sample.wet && sample.level == level));
        found.iter().map(|sample| (sample.position.y - level).abs()).fold(0.0, f64::max)
    };
    assert_near(spread(DVec2::ZERO, 12.0), 0.05, 2e-3);
    assert_eq!(spread(dvec2(60.0, 0.0), -5.0), 0.0);
    assert!(spread(dvec2(0.0, 300.0), 0.0) > 0.2);
    assert_near(surface.sample(DVec2::ONE).depth, 2.0, 0.051);

    let alone = surface.within(Basin::Lake(0)).unwrap();
    assert_eq!(
        (alone.level(), alone.waves().count(), alone.basin()),
        (12.0, 1, Some(Basin::Lake(0)))
    );
    assert_eq!(alone.sample(DVec2::ONE), surface.sample(DVec2::ONE));
    assert_eq!(surface.basin(), None);
    assert_eq!(surface.within(Basin::River(0)).unwrap_err().field(), "basin");
}

#[test]
fn a_river_bends_through_its_points_with_their_levels_speeds_and_depths() {
    // A quarter circle, over ground that is higher than its mouth and lower than its source.
    let at = |share: f64| 60.0 * DVec2::from_angle(share * std::f64::consts::FRAC_PI_2);
    let point = |share: f64| {
        RiverPoint::new(at(share), 10.0).level(12.0 - 4.0 * share).speed(1.0 + share).depth(1.5)
    };
    let river = River::spline((0..=8).map(|step| point(f64::from(step) / 8.0)).collect());
    let sea = baked(&SeaDesc::default(), &ground(80, |_| 10.0).river(river));
    let (site, surface) = (sea.site().unwrap(), sea.at(2.0).unwrap());
    let mut highest = 0.0_f64;
    for share in (15..85).map(|step| f64::from(step) / 100.0) {
        let (middle, out) = (surface.sample(at(share)), at(share).normalize());
        assert_near(middle.level, 12.0 - 4.0 * share, 0.01);
        assert_near(middle.depth, 1.5, 0.15);
        assert!(middle.current.distance(out.perp() * (1.0 + share)) < 0.04);
        assert_eq!(middle.velocity.xz(), middle.current);
        assert_near(site.place(at(share)).stream.x, 30.0 * std::f64::consts::PI * share, 0.1);
        for side in [-1.0, 1.0] {
            let wet = [4.5, 5.6, 7.5, 15.0]
                .map(|across| surface.sample(at(share) + out * side * across).wet);
            assert_eq!(wet, [true, false, false, false]);
        }
        highest = highest.max((middle.position.y - middle.level).abs());
    }
    assert!((0.02..0.15).contains(&highest), "{highest}");
    assert!(site.falls().is_empty());
}

/// A valley with a cliff of 6 m at x = 0, and a lake at level 20 from x = 60.
fn valley() -> SiteDesc {
    let height =
        |p: DVec2| 23.0 - 0.05 * p.x + 6.0 * (-p.x / 3.0).clamp(0.0, 1.0) + 0.002 * p.y * p.y;
    let points = [(-100.0, 0.0), (-40.0, 8.0), (10.0, 0.0), (90.0, 0.0)]
        .map(|at| RiverPoint::new(at.into(), 6.0).speed(2.0));
    let lake = Lake::new(20.0, square(dvec2(85.0, 0.0), 45.0)).wave(Wave::new(3.0).amplitude(0.08));
    ground(120, height).edge(Edge::Extend).lake(lake).river(River::spline(points.to_vec()))
}

#[test]
fn a_river_takes_its_level_from_the_ground_falls_and_blends_into_a_lake() {
    let sea = baked(&SeaDesc::default(), &valley());
    let (site, surface) = (sea.site().unwrap(), sea.at(9.0).unwrap());
    let [fall] = site.falls() else { panic!("{:?}", site.falls()) };
    assert_near(fall.lip[0].y - fall.foot.y, 6.0, 0.6);
    assert_near(fall.lip[0].distance(fall.lip[1]), 6.0, 1e-6);
    assert!(fall.foot.x.abs() < 2.5 && fall.velocity.x > 1.9);
    assert_near(site.place(dvec2(-40.0, 8.0)).level, 31.0, 0.2);

    let found = samples(&surface, &line(dvec2(10.0, 0.0), dvec2(115.0, 0.0), 10_500));
    for pair in found.windows(2) {
        assert!(pair[0].wet && pair[1].level <= pair[0].level + 1e-4, "{pair:?}");
        assert!(pair[0].position.distance(pair[1].position) < 0.012, "{pair:?}");
        assert!(pair[0].current.distance(pair[1].current) < 0.01, "{pair:?}");
    }
    assert_eq!([30.0, 80.0].map(|x| site.basin(dvec2(x, 0.0))), [Basin::River(0), Basin::Lake(0)]);
    let current = |x: f64| site.place(dvec2(x, 0.0)).current.x;
    assert!(current(80.0) > 1.9 && (0.3..1.7).contains(&current(99.0)) && current(106.0) > 0.0);
    // Three widths past the last point.
    assert_eq!(current(108.0), 0.0);
}

#[test]
fn a_flow_map_makes_a_river_where_it_is_not_still() {
    let velocity = (0..21 * 21)
        .map(|index| if (7..14).contains(&(index / 21)) { [1.5, 0.0] } else { [0.0; 2] });
    let map = FlowMap::new(
        [21; 2],
        velocity.collect(),
        DVec2::splat(-40.0),
        DVec2::splat(80.0),
        None,
        2.0,
    );
    let sea = baked(
        &SeaDesc::default(),
        &ground(60, |p| 9.0 - 0.02 * p.x).river(River::flow(map.unwrap())),
    );
    let surface = sea.at(0.0).unwrap();
    for x in [-25.0, 0.0, 25.0] {
        let sample = surface.sample(dvec2(x, 3.0));
        assert!(sample.wet && sample.current == dvec2(1.5, 0.0));
        assert_near(sample.level, 8.6 - 0.02 * x, 0.01);
        assert_near(sample.depth, 2.0, 0.15);
        assert!(!surface.sample(dvec2(x, 17.0)).wet && !surface.sample(dvec2(x, -30.0)).wet);
    }
}

#[test]
fn queries_on_a_site_do_not_allocate() {
    let sea = baked(&swell(1.0, 6.0), &valley());
    let (points, mut heights) = (scatter(dvec2(50.0, 0.0), 60.0, 500), [0.0; 500]);
    let allocations = allocation_counter::measure(|| {
        let surface = sea.at(1.0).unwrap();
        surface.height_into(&points, &mut heights).unwrap();
        assert!(surface.within(Basin::River(0)).unwrap().sample(dvec2(20.0, 0.0)).wet);
    });
    assert_eq!(allocations.count_total, 0);
}

/// A river along X, 20 m wide and 2 m deep, through points of (x, level).
fn straight(points: &[(f64, f64)]) -> River {
    let point = |&(x, level)| RiverPoint::new(dvec2(x, 0.0), 20.0).level(level).depth(2.0);
    River::spline(points.iter().map(point).collect())
}

#[test]
fn carving_cuts_a_parabola_with_banks_of_0_6_and_without_it_the_river_lies_on_the_ground() {
    let plateau = || ground(40, |_| 10.0);
    let carved =
        baked(&SeaDesc::default(), &plateau().river(straight(&[(-30.0, 5.0), (30.0, 5.0)])));
    for (across, height) in
        [(0.0, 3.0), (5.0, 3.5), (-8.0, 4.28), (10.0, 5.0), (11.0, 5.6), (-13.0, 6.8)]
    {
        assert_near(carved.site().unwrap().place(dvec2(0.0, across)).bed_height, height, 1e-3);
    }
    let points = [-30.0, 30.0].map(|x| RiverPoint::new(dvec2(x, 0.0), 20.0).depth(2.0));
    let uncarved =
        baked(&SeaDesc::default(), &plateau().river(River::spline(points.into()).carve(false)));
    let place = uncarved.site().unwrap().place(DVec2::ZERO);
    assert_eq!((place.bed_height, place.level), (10.0, 12.0));
}

#[test]
fn a_waterfall_drops_half_a_metre_more_steeply_than_1_in_2() {
    let falls = |run: f64, drop: f64| {
        let river = straight(&[(0.0, 5.0 + drop), (run, 5.0)]);
        baked(&SeaDesc::default(), &ground(20, |_| 10.0).river(river)).site().unwrap().falls().len()
    };
    assert_eq!([falls(0.5, 0.51), falls(0.5, 0.49)], [1, 0]);
    assert_eq!([falls(8.0, 4.1), falls(8.0, 3.9)], [1, 0]);
}

#[test]
fn the_maps_take_16_bytes_a_node_or_32_with_a_lake() {
    let bytes = |half: usize, lakes: usize| {
        let lake = Lake::new(1.0, square(DVec2::ZERO, 2.0));
        let site = (0..lakes).fold(ground(half, |_| -1.0), |site, _| site.lake(lake.clone()));
        size_of_val(wave_core::shader::texels(baked(&SeaDesc::default(), &site).site().unwrap()))
    };
    let nodes = 41 * 41 - 21 * 21;
    assert_eq!([0, 1].map(|lakes| bytes(20, lakes) - bytes(10, lakes)), [16 * nodes, 32 * nodes]);
}
