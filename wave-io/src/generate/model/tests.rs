//! Generated models are well formed, and float at their stated waterlines.

use std::collections::HashSet;

use crate::model::{self, Floater, Scenery};
use glam::{DQuat, DVec3, Vec3, dvec3};
use wave_core::WATER_DENSITY;
use wave_core::model::Model;

/// Displaced volume and its centre, by summing thin upright columns under each triangle.
fn buoyancy(floater: &Floater, tilt: DQuat) -> (f64, DVec3) {
    const CUTS: u32 = 24;
    let (mut volume, mut moment) = (0.0, DVec3::ZERO);
    for triangle in &floater.hull_triangles {
        let [a, b, c] = triangle.map(|corner| {
            tilt * (floater.hull_vertices[corner as usize] - floater.waterline * DVec3::Y)
        });
        let [along, across] = [b - a, c - a].map(|edge| edge / f64::from(CUTS));
        let area = 0.5 * along.cross(across).y;
        for (i, j) in (0..CUTS).flat_map(|i| (0..CUTS - i).map(move |j| (i, j))) {
            for third in [1.0, 2.0].into_iter().take(if i + j + 1 < CUTS { 2 } else { 1 }) {
                let point = a
                    + along * (f64::from(i) + third / 3.0)
                    + across * (f64::from(j) + third / 3.0);
                let column = area * point.y.min(0.0);
                volume += column;
                moment += column * point.with_y(point.y / 2.0);
            }
        }
    }
    (volume, moment / volume)
}

/// The volume that a model's triangles enclose, after checking that its normals agree with them.
fn enclosed_volume(model: &Model) -> f32 {
    let (mut volume, mut area, mut agreement) = (0.0, 0.0, 0.0);
    for part in &model.parts {
        for vertex in &part.vertices {
            assert!(
                Vec3::from(vertex.position).is_finite()
                    && Vec3::from(vertex.normal).is_normalized()
            );
            assert!(vertex.colour.iter().all(|channel| (0.0..=1.0).contains(channel)));
        }
        for triangle in part.indices.chunks(3) {
            let corners = [0, 1, 2].map(|corner| part.vertices[triangle[corner] as usize]);
            let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
            let normal = (b - a).cross(c - a);
            volume += normal.dot(a) / 6.0;
            area += normal.length();
            agreement += normal.dot(corners[0].normal.into());
        }
    }
    assert!(agreement > 0.85 * area, "{agreement} of {area}");
    volume
}

#[test]
fn floaters_are_closed_and_float_upright_on_their_waterlines() {
    for floater in [model::boat(), model::buoy(), model::wooden_crate()] {
        assert!(enclosed_volume(&floater.model) > 0.5);
    }
    for make in [
        model::boat,
        model::buoy,
        model::wooden_crate,
        model::dinghy,
        model::ball,
        model::ring,
        model::duck,
        model::speedboat,
    ] {
        let floater = make();
        let triangles = floater.hull_triangles.iter();
        let edges: HashSet<_> = triangles.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        assert_eq!(edges.len(), 3 * floater.hull_triangles.len());
        assert!(edges.iter().all(|&[a, b]| edges.contains(&[b, a])));
        assert!(floater.hull_triangles.len() <= 220);

        let weight = floater.centre_of_mass - floater.waterline * DVec3::Y;
        let (volume, centre) = buoyancy(&floater, DQuat::IDENTITY);
        let displaced = volume * WATER_DENSITY;
        assert!((displaced / floater.mass - 1.0).abs() < 0.005, "{displaced} kg at {centre}");
        assert!((centre - weight).with_y(0.0).length() < 0.005, "{centre}");
        for axis in [DVec3::X, DVec3::Z] {
            let tilt = DQuat::from_axis_angle(axis, 0.3);
            let lever = buoyancy(&floater, tilt).1 - tilt * weight;
            assert!(lever.cross(DVec3::Y).dot(axis) < -0.02, "{lever} about {axis}");
        }
    }
}

#[test]
fn shapes_have_their_volumes_and_refuse_bad_sizes() {
    let ball = 4.0 / 3.0 * std::f32::consts::PI;
    for (shape, volume) in [
        (model::cuboid(dvec3(4.0, 1.0, 2.0)), 8.0),
        (model::sphere(1.0), ball),
        (model::capsule(1.0, 5.0), ball + 3.0 * std::f32::consts::PI),
    ] {
        assert!((enclosed_volume(&shape.unwrap()) / volume - 1.0).abs() < 0.02);
    }
    for (shape, words) in [
        (model::cuboid(dvec3(1.0, f64::NAN, 1.0)), "box must"),
        (model::sphere(0.0), "sphere must"),
        (model::capsule(1.0, 1.5), "twice the radius"),
    ] {
        assert!(shape.unwrap_err().message().contains(words));
    }
}

#[test]
fn each_seed_gives_its_own_rock() {
    let [first, last] = [0, u32::MAX].map(|seed| enclosed_volume(&Scenery::Rock.model(seed)));
    assert!(first != last && (2.0..5.0).contains(&first) && (2.0..5.0).contains(&last));
}

#[test]
fn scenery_is_finite_and_coarse_models_are_lighter() {
    let triangles =
        |model: &Model| model.parts.iter().map(|part| part.indices.len() / 3).sum::<usize>();
    for &(name, scenery) in Scenery::ALL {
        let (fine, coarse) = (scenery.model(u32::MAX), scenery.coarse_model(u32::MAX));
        for vertex in coarse
            .iter()
            .chain([&fine])
            .flat_map(|model| &model.parts)
            .flat_map(|part| &part.vertices)
        {
            assert!(
                Vec3::from(vertex.position).is_finite()
                    && Vec3::from(vertex.normal).is_normalized(),
                "{name}"
            );
            assert!(vertex.colour.iter().all(|channel| (0.0..=1.0).contains(channel)), "{name}");
        }
        assert!(coarse.is_none_or(|coarse| 2 * triangles(&coarse) < triangles(&fine)), "{name}");
    }
}

#[test]
fn the_simulation_floats_them_at_their_waterlines() {
    let text = "format = 1\nbody = [{ model = 'boat' }, { model = 'buoy' }, { model = 'crate' }]";
    let scene = crate::Scene::parse(text, ".").unwrap();
    let sea = wave_core::Sea::new(&scene.sea).unwrap();
    let mut simulation = crate::body::Simulation::new(&scene, &sea, 0.0, 1.0 / 60.0).unwrap();
    simulation.advance_to(&sea, 60.0).unwrap();
    assert_eq!(simulation.notes(), [""; 0]);
    let floaters = [model::boat(), model::buoy(), model::wooden_crate()];
    for (body, floater) in simulation.bodies.iter().zip(floaters) {
        assert!((body.state.position.y + floater.waterline).abs() < 0.02, "{:?}", body.state);
        assert!((body.state.rotation * DVec3::Y).y > 0.999, "{:?}", body.state);
    }
}
