//! Hulls in flat water, against trimesh and manifold3d.

use crate::*;
use std::f64::consts::PI;
use wave_core::float::{Step, Warning};
use wave_core::glam::{DMat3, dvec3};

#[test]
fn every_reference_pose_matches_both_at_rest_and_as_a_load() {
    let (cases, sea) = (rows(include_str!("data/cases.csv"), 145), calm());
    let (surface, mut scratch) = (sea.at(0.0).unwrap(), Scratch::default());
    let mut errors = Vec::new();
    for mesh in rows(include_str!("data/meshes.csv"), 4) {
        let (solid, diagnosis) =
            Solid::repair(&reference_mesh(mesh.0["mesh"]), &Repair::default()).unwrap();
        assert_eq!((diagnosis.proxy, diagnosis.pieces as f64), (None, mesh.get("bodies")));
        let (volume, area, diagonal) =
            (mesh.get("volume_m3"), mesh.get("area_m2"), mesh.get("diagonal_m"));
        errors.extend([solid.volume() / volume - 1.0, solid.area() / area - 1.0]);
        errors.push(solid.centroid().distance(mesh.vector(["cx", "cy", "cz"])) / diagonal);

        let mut body = body(hull(&solid), Weight::Density(500.0), 0.0);
        for case in cases.iter().filter(|case| case.0["mesh"] == mesh.0["mesh"]) {
            let rotation =
                DQuat::from_array(["qx", "qy", "qz", "qw"].map(|column| case.get(column)));
            body.state = State::at(DVec3::Y * case.get("ty_m"), rotation);
            let still = body.hull.hydrostatics(body.state.position, rotation).unwrap();
            let load = body.load(&surface, Step::new(0.01), &mut scratch).unwrap();

            let displaced = case.get("volume_m3");
            let lifted = load.pressure_force / (RHO * G);
            errors.extend(
                [still.displaced_volume, load.displaced_volume, lifted.y]
                    .map(|v| (v - displaced) / volume),
            );
            errors.extend([
                lifted.x / volume,
                lifted.z / volume,
                (still.draft - case.get("draft_m")) / diagonal,
            ]);
            let centre = case.vector(["cob_x", "cob_y", "cob_z"]);
            if centre.is_finite() {
                let centres = [still.centre_of_buoyancy.unwrap(), load.centre_of_buoyancy];
                errors.extend(centres.map(|got| got.distance(centre) / diagonal));
                let arm = centre - body.state.position - rotation * solid.centroid();
                let torque = arm.cross(DVec3::Y * displaced);
                errors
                    .push(torque.distance(load.pressure_torque / (RHO * G)) / (volume * diagonal));
            }
            let areas = [
                (load.wetted_area, "wetted_area_m2"),
                (still.waterplane_area, "waterplane_area_m2"),
            ];
            let defined = areas.into_iter().filter(|(_, column)| !case.get(column).is_nan());
            errors.extend(defined.map(|(got, column)| (got - case.get(column)) / area));
        }
    }
    assert_worst("hydrostatics, as a share of the mesh", errors, 1e-12);
}

#[test]
fn shapes_have_their_textbook_volume_and_inertia() {
    let inertia = |solid: &Solid| hull(solid).mass(Weight::Mass(12.0)).unwrap().inertia;
    let block =
        Solid::cuboid(dvec3(4.0, 1.0, 2.0)).unwrap().translated(dvec3(900.0, -5.0, 7.0)).unwrap();
    assert!(inertia(&block).abs_diff_eq(DMat3::from_diagonal(dvec3(5.0, 20.0, 17.0)), 1e-12));
    assert_eq!(block.centroid(), dvec3(900.0, -5.0, 7.0));

    let ball = Solid::sphere(2.0).unwrap();
    assert_near(ball.volume(), 32.0 / 3.0 * PI, 1e-12);
    assert!(inertia(&ball).abs_diff_eq(DMat3::IDENTITY * 19.2, 0.3));

    let log = Solid::capsule(0.5, 5.0).unwrap();
    assert_near(log.volume(), PI + PI / 6.0, 1e-12);
    assert_near(log.mesh().bounds()[1].x, 2.5, 0.03);

    // A ring of radius 2 round a tube of 0.5: m(R² + ¾r²) about its axis.
    assert_near(inertia(&reference_solid("torus.obj")).y_axis.y, 12.0 * 4.1875, 0.6);
}

#[test]
fn a_tilted_solid_has_the_tilted_inertia() {
    let turn = DMat3::from_axis_angle(dvec3(1.0, 2.0, 3.0).normalize(), 0.7);
    let (vertices, triangles) =
        Solid::cuboid(dvec3(4.0, 1.0, 2.0)).unwrap().mesh().clone().into_parts();
    let mesh = Mesh::new(vertices.into_iter().map(|v| turn * v).collect(), triangles).unwrap();
    let mass = hull(&Solid::repair(&mesh, &Repair::default()).unwrap().0)
        .mass(Weight::Mass(12.0))
        .unwrap();
    assert!(mass.inertia.abs_diff_eq(
        turn * DMat3::from_diagonal(dvec3(5.0, 20.0, 17.0)) * turn.transpose(),
        1e-12
    ));
}

#[test]
fn added_mass_is_near_potential_flow() {
    let submerged = |solid: Solid| {
        hull(&solid).hydrostatics(DVec3::NEG_Y * 50.0, DQuat::IDENTITY).unwrap().added_mass
    };
    let ball = submerged(Solid::sphere(1.0).unwrap());
    for axis in 0..3 {
        assert_near(ball[axis][axis] / (RHO * 4.0 / 3.0 * PI), 0.5, 0.05);
        assert_near(ball[axis + 3][axis + 3] / RHO, 0.0, 0.01);
    }
    let rod = submerged(Solid::capsule(0.5, 40.0).unwrap());
    assert_near(rod[1][1] / (RHO * PI * 0.25 * 40.0), 1.0, 0.1);
    assert!(rod[0][0] < 0.02 * rod[1][1]);
}

#[test]
fn bodies_that_sink_or_capsize_are_warned_of() {
    let warning =
        |hull: Hull, density| hull.warning(&hull.mass(Weight::Density(density)).unwrap()).unwrap();
    let Some(Warning::Unstable { metacentric_height, .. }) = warning(cuboid(DVec3::ONE), 512.5)
    else {
        panic!()
    };
    assert_near(metacentric_height, -1.0 / 12.0, 1e-9);
    let Some(Warning::Sinks { capacity, .. }) = warning(cuboid(DVec3::ONE), 1026.0) else {
        panic!()
    };
    assert_near(capacity, RHO, 1e-9);
    assert_eq!(warning(cuboid(dvec3(4.0, 1.0, 2.0)), 500.0), None);
    for density in [30.0, 200.0, 500.0, 800.0, 1000.0] {
        assert_eq!(warning(hull(&Solid::sphere(1.0).unwrap()), density), None, "{density}");
        assert_eq!(warning(hull(&Solid::capsule(0.3, 4.0).unwrap()), density), None, "{density}");
    }
}
