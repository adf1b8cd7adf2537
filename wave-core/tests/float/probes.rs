//! Hulls of probes.

use crate::*;
use wave_core::float::Probe;
use wave_core::glam::dvec3;

#[test]
fn generated_probes_displace_what_their_mesh_does() {
    let (cases, mut errors) = (rows(include_str!("data/cases.csv"), 145), Vec::new());
    for mesh in rows(include_str!("data/meshes.csv"), 4) {
        let hull =
            Hull::new(&reference_solid(mesh.0["mesh"]), &HullDesc::default().probes(64)).unwrap();
        assert!((16..=64).contains(&hull.points().len()) && hull.triangles().is_empty());
        for case in cases.iter().filter(|case| case.0["mesh"] == mesh.0["mesh"]) {
            let rotation =
                DQuat::from_array(["qx", "qy", "qz", "qw"].map(|column| case.get(column)));
            let still = hull.hydrostatics(DVec3::Y * case.get("ty_m"), rotation).unwrap();
            errors.push((still.displaced_volume - case.get("volume_m3")) / mesh.get("volume_m3"));
        }
    }
    assert_worst("64 probes' displacement, as a share of the mesh", errors, 0.023);
}

#[test]
fn a_box_of_probes_settles_level_at_its_draft() {
    for (count, step) in [(4, 0.1), (4, 0.01), (40, 0.05)] {
        let hull = Hull::new(
            &Solid::cuboid(dvec3(4.0, 1.0, 2.0)).unwrap(),
            &HullDesc::default().probes(count),
        )
        .unwrap();
        let mut raft = body(hull, Weight::Density(0.3 * RHO), 1.0);
        raft.state.rotation = DQuat::from_rotation_x(0.3);
        run(&mut raft, &calm(), 60.0, step, |_, _| {});
        assert_near(raft.state.position.y, 0.2, 1e-3);
        assert_near(tilt(&raft), 0.0, 0.05);
    }
}

#[test]
fn probes_placed_by_hand_share_the_weight_and_can_be_read() {
    let corners = [(-2.0, -1.0), (-2.0, 1.0), (2.0, -1.0), (2.0, 1.0)];
    let drums = corners.map(|(x, z)| Probe::new(dvec3(x, 0.0, z), 0.25).size(dvec3(0.5, 1.0, 0.5)));
    let mut raft = body(
        Hull::from_probes(&drums, &HullDesc::default()).unwrap(),
        Weight::Mass(0.25 * RHO),
        2.0,
    );
    let (sea, mut scratch) = (calm(), Scratch::default());
    run(&mut raft, &sea, 60.0, 0.05, |_, _| {});
    let surface = sea.at(0.0).unwrap();
    let states: Vec<_> = raft.probes(&surface, &mut scratch).unwrap().collect();
    assert_eq!(states.len(), 4);
    for (state, (x, z)) in states.into_iter().zip(corners) {
        assert!(state.position.abs_diff_eq(dvec3(x, 0.25, z), 1e-3), "{state:?}");
        assert_near(state.depth, -0.25, 1e-3);
        assert_near(state.immersion, 0.25, 1e-3);
    }
    assert_eq!(raft.waterline(&surface, &mut scratch).unwrap().count(), 0);
}
