//! Rivers that continue, fork from and end in one another.

use super::{baked, ground, line};
use crate::{assert_near, assert_worst, calm};
use wave_core::glam::{DVec2, dvec2};
use wave_core::site::{River, RiverPoint, SiteDesc};
use wave_core::{Sea, Surface};

fn river(ends: [(f64, f64, f64); 2]) -> River {
    let points = ends.map(|(x, z, level)| RiverPoint::new(dvec2(x, z), 10.0).level(level));
    River::spline(points.to_vec()).waves(Vec::new())
}

fn with_rivers(site: SiteDesc, rivers: &[&River]) -> Sea {
    let site = rivers.iter().fold(site.cell(0.5), |site, &river| site.river(river.clone()));
    baked(&calm().level(-100.0), &site)
}

/// The slope between each two wet neighbours of a fine grid round the origin.
fn slopes<'a>(surface: &'a Surface<'_>) -> impl Iterator<Item = f64> + 'a {
    let points = (0..120 * 120).map(|n| dvec2(f64::from(n % 120), f64::from(n / 120)) / 4.0 - 15.0);
    let pairs = points.flat_map(|at| DVec2::AXES.map(|axis| [at, at + axis / 4.0]));
    let pairs = pairs.map(|pair| pair.map(|at| surface.sample(at)));
    let wet = pairs.filter(|pair| pair.iter().all(|sample| sample.level > 0.0 && sample.wet));
    wet.map(|[a, b]| 4.0 * (a.position.y - b.position.y))
}

#[test]
fn there_is_no_ledge_where_rivers_meet_in_either_order() {
    let (upper, lower) =
        (river([(-40.0, 0.0, 10.0), (0.0, 0.0, 8.0)]), river([(0.0, 0.0, 8.0), (40.0, 0.0, 6.0)]));
    let (whole, fork) = (
        river([(-40.0, 0.0, 10.0), (40.0, 0.0, 6.0)]),
        river([(0.0, 0.0, 8.0), (25.0, 30.0, 6.0)]),
    );
    let tributary = river([(-20.0, -35.0, 10.0), (0.0, 0.0, 8.0)]);
    for site in [ground(50, |_| 10.0), SiteDesc::default()] {
        for rivers in [
            &[&upper, &lower][..],
            &[&lower, &upper],
            &[&upper, &lower, &fork],
            &[&whole, &fork],
            &[&fork, &whole],
            &[&whole, &tributary],
        ] {
            let sea = with_rivers(site.clone(), rivers);
            let surface = sea.at(0.0).unwrap();
            // The rivers themselves fall by 1 in 20. A ledge of 0.3 m in one cell is 0.6.
            assert_worst("slope at a junction", slopes(&surface), 0.25);
            let midstream = line(dvec2(-20.0, 0.0), dvec2(20.0, 0.0), 80);
            assert!(midstream.into_iter().all(|at| surface.sample(at).depth > 0.7));
        }
    }
    let sea = with_rivers(ground(50, |_| 10.0), &[&upper, &lower]);
    for x in [6.0, 6.25, 6.75] {
        assert_near(sea.at(0.0).unwrap().height(dvec2(x, 0.0)), 8.0 - x / 20.0, 0.005);
    }
}
