//! Beds, and what is baked from them.

use super::{baked, ground};
use crate::{assert_near, scatter};
use wave_core::glam::{DVec2, DVec3, dvec2, dvec3};
use wave_core::site::{Edge, HeightMap, SiteDesc};
use wave_core::{Sea, SeaDesc};

#[test]
fn a_cone_has_its_height_normal_and_distance_to_shore() {
    let sea = baked(&SeaDesc::default().level(2.0), &ground(100, |p| 22.0 - 0.5 * p.length()));
    for point in scatter(DVec2::ZERO, 200.0, 2000).into_iter().filter(|point| point.length() > 15.0)
    {
        let (place, out) = (sea.site().unwrap().place(point), point.normalize());
        assert_near(place.bed_height, 22.0 - 0.5 * point.length(), 0.01);
        assert!(place.bed_normal.distance(dvec3(out.x, 2.0, out.y).normalize()) < 0.02);
        let shore = point.length() - 40.0;
        assert_near(
            place.shore,
            shore,
            if shore.abs() < 3.0 { 0.15 } else { 1.0 + 0.03 * shore.abs() },
        );

        let sample = sea.at(0.0).unwrap().sample(point);
        assert_eq!((sample.wet, sample.level), (place.bed_height < 2.0, 2.0));
        assert_eq!(sample.position.y, place.bed_height.max(2.0));
        assert!(sample.wet || (sample.normal, sample.velocity) == (DVec3::Y, DVec3::ZERO));
    }
}

#[test]
fn beyond_the_map_the_ground_sinks_or_runs_on() {
    let bed = |edge, x: f64| {
        let sea = baked(&SeaDesc::default().depth(30.0), &ground(10, |_| 5.0).edge(edge));
        sea.site().unwrap().place(dvec2(x, 0.0)).bed_height
    };
    assert_eq!([30.0, 70.0, 1e7].map(|x| bed(Edge::Sink, x)), [0.0, -10.0, -30.0]);
    assert_eq!([30.0, -1e7].map(|x| bed(Edge::Extend, x)), [5.0; 2]);
}

#[test]
fn a_map_of_oblong_cells_far_from_the_origin_keeps_its_place() {
    let (origin, plane) = (dvec2(7e6 + 0.123, -3e6), |p: DVec2| 0.1 * p.x - 0.03 * p.y - 20.0);
    let bed =
        HeightMap::from_fn([301, 12], origin, dvec2(211.0, 97.0), |p| plane(p - origin)).unwrap();
    let sea = baked(&SeaDesc::default(), &SiteDesc::default().bed(bed));
    for offset in scatter(dvec2(160.0, 48.0), 90.0, 300) {
        assert_near(sea.site().unwrap().place(origin + offset).bed_height, plane(offset), 2e-4);
    }
}

#[test]
fn triangles_give_their_top_with_no_holes_along_their_edges() {
    let (peak, base) = (dvec3(0.0, 5.0, 0.0), [(-8.0, -8.0), (8.0, -8.0), (8.0, 8.0), (-8.0, 8.0)]);
    let base = base.map(|(x, z)| dvec3(x, -3.0, z));
    let sides = (0..4).map(|side| [base[side], base[(side + 1) % 4], peak]);
    let triangles = sides.chain([[base[0], base[1], base[2]], [base[0], base[0], peak]]);
    let map = HeightMap::from_triangles(
        triangles.clone(),
        [41; 2],
        DVec2::splat(-10.0),
        DVec2::splat(20.0),
    )
    .unwrap();
    let plain = HeightMap::from_fn([41; 2], map.origin(), map.extent(), |_| 1.0)
        .unwrap()
        .raised_by(triangles)
        .unwrap();
    for index in 0..41 * 41 {
        let point = dvec2((index % 41) as f64, (index / 41) as f64) * 0.5 - 10.0;
        let pyramid = 5.0 - point.abs().max_element();
        assert_near(map.heights()[index].into(), pyramid.max(-3.0), 1e-5);
        assert_near(plain.heights()[index].into(), pyramid.max(1.0), 1e-5);
    }
}

#[test]
fn baking_reports_its_progress_and_the_site_is_hashed_and_shared() {
    let (plain, mut reports) = (Sea::new(&SeaDesc::default()).unwrap(), Vec::new());
    let sea =
        plain.clone().with_site(&ground(20, |p| p.x), &mut |done| reports.push(done)).unwrap();
    assert!(
        reports.len() > 8
            && reports.is_sorted()
            && (reports[0], reports[reports.len() - 1]) == (0.0, 1.0)
    );

    let other = baked(&SeaDesc::default(), &ground(20, |p| p.x + f64::from(p == DVec2::ONE)));
    assert!(sea.hash() != plain.hash() && sea.hash() != other.hash());
    assert_eq!(plain.with_site_of(&sea).unwrap().hash(), sea.hash());
    let higher = Sea::new(&SeaDesc::default().level(1.0)).unwrap();
    assert_eq!(higher.with_site_of(&sea).unwrap_err().field(), "level");
}
