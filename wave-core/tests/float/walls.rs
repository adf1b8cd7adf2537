//! Quays, piers and cliffs stop a body.

use crate::*;
use wave_core::glam::{DVec2, dvec2, dvec3};
use wave_core::site::{HeightMap, SiteDesc};

/// Water 8 m deep, with ground at this height where `is_wall` says.
fn harbour(cell: f64, top: f64, is_wall: impl Fn(DVec2) -> bool) -> Sea {
    let (nodes, height) = ((48.0 / cell) as usize + 1, |at| if is_wall(at) { top } else { -8.0 });
    let bed =
        HeightMap::from_fn([nodes; 2], DVec2::splat(-24.0), DVec2::splat(48.0), height).unwrap();
    sea_2(SeaDesc::default()).with_site(&SiteDesc::default().bed(bed), &mut |_| ()).unwrap()
}

/// Throws a body at x = 0 and keeps pushing it. Gives how far its origin got, and its last height.
fn ram(body: &Body, sea: &Sea, speed: f64, step: f64) -> [f64; 2] {
    let (mut body, rest, mut farthest) = (body.clone(), body.state.position.y, f64::MIN);
    (body.state.position.x, body.state.velocity.x, body.input.force.x) =
        (-12.0, speed, body.mass.mass);
    run(&mut body, sea, 8.0, step, |body, _| farthest = farthest.max(body.state.position.x));
    [farthest, body.state.position.y - rest]
}

#[test]
fn a_quay_stops_a_body_at_any_speed_and_cell_size() {
    let probes =
        Hull::new(&Solid::cuboid(dvec3(3.0, 1.0, 2.0)).unwrap(), &HullDesc::default().probes(8))
            .unwrap();
    let bodies = [
        afloat(hull(&reference_solid("speedboat")), Weight::Mass(900.0)),
        afloat(cuboid(dvec3(0.8, 0.5, 0.8)), Weight::Density(500.0)),
        afloat(probes, Weight::Density(500.0)),
    ];

    for cell in [0.125, 0.5, 2.0] {
        let [low, high] =
            [1.5, 30.0].map(|top| harbour(cell, top, |at| (-0.01..2.01).contains(&at.x)));
        for (body, (speed, step)) in bodies.iter().flat_map(|body| {
            [(2.0, 1.0 / 60.0), (8.0, 1.0 / 60.0), (15.0, 0.1), (100.0, 1.0 / 30.0)]
                .map(|run| (body, run))
        }) {
            // At the highest speed, a body skips over a low wall.
            let [farthest, height] =
                ram(body, if speed > 20.0 { &high } else { &low }, speed, step);
            assert!(
                farthest < 0.0 && height.abs() < 0.8,
                "{cell} m, {speed} m/s: {farthest} {height}"
            );
        }
    }
}

#[test]
fn a_thin_pier_does_not_pass_between_a_barges_points() {
    let hull = Hull::new(
        &Solid::cuboid(dvec3(16.0, 3.0, 12.0)).unwrap(),
        &HullDesc::default().triangles(12),
    )
    .unwrap();
    let barge = afloat(hull, Weight::Draft(1.0));
    for cell in [0.125, 1.0] {
        let sea = harbour(cell, 1.5, |at| at.x > -0.01 && at.y.abs() < 0.1);
        for (speed, step) in [(1.0, 1.0 / 60.0), (30.0, 0.1)] {
            let [farthest, height] = ram(&barge, &sea, speed, step);
            assert!(
                farthest < -7.9 && farthest > -8.3 && height.abs() < 0.2,
                "{farthest} {height}"
            );
        }
    }
}

#[test]
fn a_body_rests_on_a_quays_edge_and_slides_along_its_face() {
    let sea = harbour(0.125, 1.5, |at| at.x > -0.01);
    let mut ashore = body(cuboid(DVec3::ONE), Weight::Density(500.0), 2.0);
    ashore.state.position.x = 0.55;
    run(&mut ashore, &sea, 3.0, 1.0 / 60.0, |_, _| ());
    assert!(ashore.state.position.abs_diff_eq(dvec3(0.55, 2.0, 0.0), 0.01), "{:?}", ashore.state);

    let distances = [&sea, &calm()].map(|sea| {
        let mut raft = afloat(cuboid(dvec3(2.0, 1.0, 4.0)), Weight::Draft(0.4));
        (raft.state.position.x, raft.state.velocity.z) = (-1.4, 2.0);
        run(&mut raft, sea, 5.0, 1.0 / 60.0, |_, _| ());
        dvec2(raft.state.position.x, raft.state.position.z)
    });
    assert!(distances[0].abs_diff_eq(distances[1], 0.05), "{distances:?}");
}
