//! The repair of meshes that are not watertight.

use crate::*;
use proptest::prelude::*;
use wave_core::glam::dvec3;
use wave_core::mesh::{Diagnosis, Flaw, Proxy};

type Faces = Vec<[DVec3; 3]>;

fn faces(name: &str) -> Faces {
    reference_mesh(name).corners().collect()
}

fn block(size: DVec3, centre: DVec3) -> Faces {
    Solid::cuboid(size).unwrap().translated(centre).unwrap().mesh().corners().collect()
}

/// Every triangle with vertices of its own, as in an STL file.
fn soup(faces: &[[DVec3; 3]]) -> Mesh {
    Mesh::new(
        faces.concat(),
        (0..faces.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
    )
    .unwrap()
}

/// Also asserts that the solid is sound in its own right.
fn repair(faces: &[[DVec3; 3]], options: Repair) -> (Solid, Diagnosis) {
    let (solid, diagnosis) = Solid::repair(&soup(faces), &options).unwrap();
    let again = Solid::repair(solid.mesh(), &Repair::default().proxy(Proxy::Never)).unwrap().1;
    assert_eq!((again.flipped_triangles, again.welded_vertices), (0, 0));
    assert!(diagnosis.proxy.is_none() || solid.mesh().triangles().len() <= options.triangles);
    (solid, diagnosis)
}

fn displaced(solid: &Solid, draft: f64) -> f64 {
    hull(solid).hydrostatics(DVec3::NEG_Y * draft, DQuat::IDENTITY).unwrap().displaced_volume
}

#[test]
fn seams_backs_and_inside_out_faces_are_mended_without_a_proxy() {
    let mut faces = faces("catamaran.obj");
    for (index, face) in faces.iter_mut().enumerate() {
        face[index % 3] += 1e-7;
        // All of one hull, and a third of the other.
        if face[0].z > 0.0 || index % 3 == 0 {
            face.swap(0, 1);
        }
    }
    let backs: Faces = faces[..50].iter().map(|&[a, b, c]| [b, a, c]).collect();
    faces.extend(backs.into_iter().chain([[faces[0][0], faces[0][0], faces[0][1]]]));

    let (solid, found) = repair(&faces, Repair::default());
    assert_eq!(
        (found.proxy, found.pieces, found.repeated_triangles, found.collapsed_triangles),
        (None, 2, 50, 1)
    );
    assert_eq!((found.welded_vertices, found.flipped_triangles), (3 * 879 - 418, 552));
    assert_near(solid.volume(), 7.068_333_333, 1e-5);
}

#[test]
fn an_open_boat_floats_as_a_boat() {
    let top = reference_mesh("wigley.obj").bounds()[1].y;
    let mut shell = faces("wigley.obj");
    shell.retain(|face| face.iter().any(|corner| corner.y < top));
    let (solid, found) = repair(&shell, Repair::default());
    assert!(found.proxy == Some(Flaw::NotWatertight) && found.open_edges > 0);
    assert!(found.to_string().contains("a closed proxy of 300 triangles"), "{found}");
    assert_near(displaced(&solid, 0.625) / 2.76829, 1.0, 0.01);
    assert_near(solid.volume() / 5.26585, 1.0, 0.01);
}

#[test]
fn a_watertight_tub_floats_as_a_boat_unless_told_not_to() {
    let is_lid = |face: &[DVec3; 3]| face.iter().all(|corner| corner.y == 1.0);
    let skins = [
        block(dvec3(4.0, 1.0, 2.0), DVec3::Y * 0.5),
        block(dvec3(3.8, 0.875, 1.8), DVec3::Y * 0.5625),
    ];
    let mut tub: Faces = skins.concat().into_iter().filter(|face| !is_lid(face)).collect();
    let rim = |x: f64, z: f64| {
        [dvec3(x, 1.0, z), dvec3(-x, 1.0, z), dvec3(-x, 1.0, -z), dvec3(x, 1.0, -z)]
    };
    let (outer, inner) = (rim(2.0, 1.0), rim(1.9, 0.9));
    tub.extend((0..4).flat_map(|i| {
        [
            [outer[i], outer[(i + 1) % 4], inner[i]],
            [outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]],
        ]
    }));

    let (solid, found) = repair(&tub, Repair::default());
    assert_eq!(found.proxy, Some(Flaw::OpenTopped));
    assert_near(displaced(&solid, 0.5), 4.0, 0.01);
    assert_near(solid.volume(), 8.0, 0.1);
    assert_near(
        repair(&tub, Repair::default().proxy(Proxy::Never)).0.volume(),
        8.0 - 3.8 * 0.875 * 1.8,
        1e-9,
    );
}

#[test]
fn a_proxy_keeps_tunnels_and_holes_and_covers_leaks() {
    for (name, volume, pieces) in [("catamaran.obj", 7.068, 2), ("torus.obj", 9.556, 1)] {
        let leaky: Faces = faces(name)
            .into_iter()
            .enumerate()
            .filter(|(i, _)| i % 23 != 0)
            .map(|(_, face)| face)
            .collect();
        let (solid, found) = repair(&leaky, Repair::default());
        assert_eq!((found.proxy, found.pieces), (Some(Flaw::NotWatertight), pieces));
        assert_near(solid.volume() / volume, 1.0, 0.03);
    }
}

#[test]
fn loose_planks_with_cracks_between_them_keep_the_water_out() {
    let shrunk =
        |face: [DVec3; 3]| face.map(|corner| corner.lerp(face.iter().sum::<DVec3>() / 3.0, 0.01));
    let planks: Faces = faces("box.obj").into_iter().map(shrunk).collect();
    assert_near(repair(&planks, Repair::default()).0.volume(), 12.0, 0.1);
}

#[test]
fn overlapping_pieces_count_their_water_once() {
    let cross =
        [block(dvec3(4.0, 1.0, 1.0), DVec3::ZERO), block(dvec3(1.0, 0.8, 4.0), DVec3::ZERO)]
            .concat();
    let (solid, found) = repair(&cross, Repair::default());
    assert_eq!((found.proxy, found.pieces), (Some(Flaw::Overlapping), 1));
    assert_near(solid.volume(), 4.0 + 2.4, 0.02);
}

#[test]
fn a_proxy_drops_sails_and_masts_can_be_cut_off() {
    let sail = [dvec3(0.0, 2.0, 0.0), dvec3(0.0, 6.0, 0.0), dvec3(-2.0, 2.0, 0.7)];
    let rigged = [faces("box.obj"), vec![sail]].concat();
    let solid = repair(&rigged, Repair::default()).0;
    assert_near(solid.volume(), 12.0, 0.02);
    assert_near(solid.mesh().bounds()[1].y, 1.5, 0.01);

    let masted = [faces("box.obj"), block(dvec3(0.5, 8.0, 0.5), DVec3::Y * 5.0)].concat();
    let (solid, found) = repair(&masted, Repair::default().below(1.25));
    assert_eq!(found.proxy, Some(Flaw::Cut));
    assert_near(solid.volume(), 10.0, 0.02);
}

#[test]
fn a_detailed_mesh_is_simplified_to_the_hulls_budget() {
    let solid = reference_solid("wigley.obj");
    let hull = Hull::new(&solid, &HullDesc::default().triangles(200)).unwrap();
    assert_eq!(hull.triangles().len(), 200);
    let still = hull.hydrostatics(DVec3::NEG_Y * 0.625, DQuat::IDENTITY).unwrap();
    assert_near(still.displaced_volume / 2.76829, 1.0, 0.02);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Corners on a coarse lattice make shared edges, repeats and slivers likely.
    #[test]
    fn any_soup_gives_a_sound_solid_or_a_refusal(corners in prop::collection::vec([0..3, 0..3, 0..3], 3..90)) {
        let corners: Vec<DVec3> = corners.into_iter().map(|corner| corner.map(f64::from).into()).collect();
        match Solid::repair(&soup(corners.as_chunks().0), &Repair::default()) {
            Ok((solid, _)) => {
                prop_assert!(solid.volume() > 0.0 && solid.volume() < 8.1);
                let mut body = body(hull(&solid), Weight::Density(500.0), 0.0);
                run(&mut body, &calm(), 1.0, 0.1, |body, _| body.check().unwrap());
            }
            Err(error) => prop_assert!(error.field() == "mesh", "{error}"),
        }
    }
}
