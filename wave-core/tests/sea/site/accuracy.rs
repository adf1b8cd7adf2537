//! The kernel on a site against f64.

use super::{baked, beach, swell};
use crate::{assert_worst, scatter, seeded};
use proptest::prelude::*;
use std::f64::consts::TAU;
use wave_core::glam::{DVec2, Vec3Swizzles, dvec2};
use wave_core::site::{Noise, River, RiverPoint};
use wave_core::{Precise, Sample, Spectrum, Surface, strategy};

/// The largest share of each bound that is used in one basin: displacement, then world height.
fn share_of_bounds(surface: &Surface<'_>, points: &[DVec2]) -> [f64; 2] {
    let (site, precise) = (surface.sea().site().unwrap(), Precise::new(surface));
    let size = surface.waves().map(|wave| wave.amplitude.max(wave.horizontal)).sum::<f64>()
        + surface.shore_waves().unwrap().height
        + site.desc().noise.as_ref().map_or(0.0, |noise| noise.amplitude);
    let bounds = [0.3e-3 + 2.5e-4 * size, 0.5e-3 + 6e-4 * size];
    let mut worst = [0.0_f64; 2];
    for &rest in points {
        let (offset, expected) = (precise.displacement(rest), precise.sample_rest(rest));
        let world = rest + offset.xz();
        if !expected.wet || precise.least_stretch(rest) < 0.1 {
            continue;
        }
        // An error sideways reads the maps at another place.
        let slope = expected.normal.xz().length() / expected.normal.y;
        let bounds = bounds.map(|bound| bound + slope * (bound + 1e-4 * site.grid().cell));
        let moved = (surface.displacement(rest) - offset).abs().max_element() / bounds[0];
        let found = surface.water(expected.position).surface_height;
        let height = (found - surface.level() - offset.y).abs() / bounds[1];
        let is_folded_over = || {
            let other = surface.sample(world).rest;
            (0..=200)
                .any(|step| precise.least_stretch(rest.lerp(other, f64::from(step) / 200.0)) < 0.0)
        };
        worst = [
            worst[0].max(moved),
            worst[1].max(if height > 1.0 && is_folded_over() { 0.0 } else { height }),
        ];
    }
    worst
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_sites_hold_the_bounds(
        mut case in strategy::site_case(300),
        (height, slope, choppiness) in (0.05..12.0_f64, 0.005..0.06_f64, 0.0..2.0),
    ) {
        let spectrum = |height: f64| {
            Spectrum::jonswap(height, (TAU * height / (9.81 * slope)).sqrt()).choppiness(choppiness)
        };
        (case.desc.waves, case.desc.spectra, case.changes) = (vec![], vec![spectrum(height)], vec![]);
        for lake in &mut case.site.as_mut().unwrap().lakes {
            (lake.waves, lake.spectra) = (vec![], vec![spectrum(0.1 * height).waves(12)]);
        }
        let sea = case.sea().unwrap();
        let (site, surface) = (sea.site().unwrap(), sea.at(case.time).unwrap());
        for basin in site.basins() {
            let own: Vec<_> = case.points.iter().copied().filter(|&point| site.basin(point) == basin).collect();
            let shares = share_of_bounds(&surface.within(basin).unwrap(), &own);
            if std::env::var_os("TROCHOID_PRINT_ERRORS").is_some() {
                println!("share of a site's bounds: {:.3} {:.3} {basin:?}", shares[0], shares[1]);
            }
            prop_assert!(shares[0] <= 1.0 && shares[1] <= 1.0, "{basin:?}: {shares:?}");
        }
    }
}

/// Bilinear maps have a gradient that jumps at each cell's edge, and the shore waves' profile has
/// one that jumps at each texel. Within the kernel's error in position of such an edge, it and f64
/// may be on different sides. So a sample that differs must match f64 at a point within `NEARBY`.
#[test]
fn normal_velocity_and_crest_follow_f64_on_a_beach_and_in_a_river() {
    let points = [(150.0, -6.0, 7.0), (80.0, 6.0, 3.0), (-30.0, 0.0, 0.0)];
    let points =
        points.map(|(x, z, level)| RiverPoint::new(dvec2(x, z), 8.0).level(level).speed(2.0));
    let site = beach().river(River::spline(points.to_vec())).noise(Noise::generated(
        1,
        30.0,
        0.3,
        dvec2(2.0, 1.0),
    ));
    let sea = baked(&swell(3.0, 9.0), &site);
    let surface = sea.at(77.7).unwrap();
    let precise = Precise::new(&surface);
    const NEARBY: f64 = 0.001;
    let parts = [
        ("normal", 3e-3, 7e-3),
        ("velocity, m/s", 2e-3, 1e-2),
        ("crest factor", 2e-4, 2e-4),
        ("depth, m", 3e-4, 3e-4),
        ("current, m/s", 2e-4, 2e-4),
    ];
    let errors = |got: &Sample, rest: DVec2| {
        let expected = precise.sample_rest(rest);
        [
            got.normal.distance(expected.normal),
            got.velocity.distance(expected.velocity),
            (got.crest - expected.crest).abs(),
            (got.depth - expected.depth).abs(),
            got.current.distance(expected.current),
        ]
    };
    let points = [scatter(dvec2(-70.0, 0.0), 150.0, 3000), scatter(dvec2(80.0, 6.0), 7.0, 3000)];
    let found = points.concat().into_iter().map(|rest| surface.sample_rest(rest));
    let found: Vec<_> =
        found.filter(|got| got.wet).map(|got| (got, errors(&got, got.rest))).collect();
    assert!(found.len() > 5500);
    for (part, (name, limit, at_an_edge)) in parts.into_iter().enumerate() {
        let best = found.iter().map(|(got, direct)| {
            let around = (0..8).map(|step| NEARBY * DVec2::from_angle(TAU * f64::from(step) / 8.0));
            let nearby = around.map(|offset| errors(got, got.rest + offset)[part]);
            nearby.fold(direct[part], f64::min)
        });
        assert_worst(&format!("on a site, {name}"), best, limit);
        assert_worst(
            &format!("at a cell's edge, {name}"),
            found.iter().map(|(_, direct)| direct[part]),
            at_an_edge,
        );
    }
}
