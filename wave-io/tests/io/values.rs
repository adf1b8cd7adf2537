//! Scenes and bodies that are read from values in memory.

use crate::refused;
use glam::dvec3;
use std::fmt::Write;
use std::sync::Arc;
use wave_core::Sea;
use wave_core::mesh::{Mesh, Solid};
use wave_io::body::{BodyDesc, Shape, SharedMesh};
use wave_io::{Scene, Value};

fn numbers<const N: usize>(values: [f64; N]) -> Value {
    Vec::from(values.map(Value::from)).into()
}

fn capsule() -> Mesh {
    Solid::capsule(0.7, 3.1).unwrap().mesh().clone()
}

#[test]
fn values_give_the_scene_that_text_gives() {
    let text = "format = 1\nsea.seed = 18446744073709551615\nlook.tier = 'low'\n\
                [[body]]\nbox = [4, 1, 2]\ndry = true\nhull.triangles = 500";
    let hull = Value::table([("triangles", 500.0.into())]);
    let body =
        Value::table([("box", numbers([4.0, 1.0, 2.0])), ("dry", true.into()), ("hull", hull)]);
    let values = Value::table([
        ("format", 1_u64.into()),
        ("sea", Value::table([("seed", u64::MAX.into())])),
        ("look", Value::table([("tier", String::from("low").into())])),
        ("body", vec![body.clone()].into()),
    ]);
    let parsed = Scene::parse(text, ".").unwrap();
    assert_eq!(Scene::from_values(&values, ".").unwrap(), parsed);
    assert_eq!(BodyDesc::from_values(&body, ".").unwrap().shape, parsed.bodies[0].shape);
}

#[test]
fn merging_joins_tables_and_replaces_lists() {
    let base = "format = 1\ncamera = { fov = 30, eye = [1, 2, 3] }\nbody = [{ sphere = 1 }]";
    let mut values = Value::parse(base).unwrap();
    values.merge(Value::parse("camera.fov = 60\nbody = [{ sphere = 2 }]").unwrap());
    let merged = "format = 1\ncamera = { fov = 60, eye = [1, 2, 3] }\nbody = [{ sphere = 2 }]";
    assert_eq!(Scene::from_values(&values, ".").unwrap(), Scene::parse(merged, ".").unwrap());
}

#[test]
fn errors_name_the_key_and_show_the_value_but_have_no_line() {
    for (key, value, words) in [
        ("densty", 1.0.into(), "unknown key \"densty\"; did you mean density?"),
        ("inertia", numbers([1.0, 2.5]), "inertia must be a list of 3 numbers, got [1.0, 2.5]"),
        ("position", numbers([0.0; 99]), "got a list of 99"),
        ("mass", String::from("a\nlot").into(), "mass must be a number, got \"a\\nlot\""),
        ("mass", capsule().into(), "mass must be a number, got a mesh"),
        ("hull", Value::table([("triangles", (-1.0).into())]), "hull: triangles must be a whole"),
    ] {
        let body = Value::table([("sphere", 1.0.into()), (key, value)]);
        refused(BodyDesc::from_values(&body, "."), None, words);
    }
    refused(Scene::from_values(&true.into(), "."), None, "expected a table, got true");
}

#[test]
fn a_mesh_in_memory_floats_and_is_drawn_as_its_obj_file_is() {
    let (mesh, folder, mut obj) = (capsule(), tempfile::tempdir().unwrap(), String::new());
    // An OBJ reader numbers vertices by first use, so give each triangle its own in both.
    let corners: Vec<_> = mesh.corners().flatten().collect();
    let triangles = (0..corners.len() as u32 / 3).map(|face| [0, 1, 2].map(|i| 3 * face + i));
    let mesh = Mesh::new(corners, triangles.collect()).unwrap();
    mesh.vertices().iter().for_each(|v| writeln!(obj, "v {} {} {}", v.x, v.y, v.z).unwrap());
    for [a, b, c] in mesh.triangles() {
        writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
    }
    std::fs::write(folder.path().join("hull.obj"), obj).unwrap();

    let sea = Sea::new(&Default::default()).unwrap();
    let [direct, from_file] = [mesh.into(), String::from("hull.obj").into()].map(|shape| {
        let desc = BodyDesc::from_values(&Value::table([("mesh", shape)]), folder.path()).unwrap();
        let (body, warnings) = desc.build(&sea.at(0.0).unwrap()).unwrap();
        let geometry = (body.hull.points().collect::<Vec<_>>(), body.hull.triangles().to_vec());
        (desc.shape.model().unwrap(), desc.is_dry(), geometry, body.mass, warnings)
    });
    assert!(direct == from_file);
}

#[test]
fn equal_meshes_share_a_model_and_a_scene_with_one_is_not_saved() {
    let cube = Solid::cuboid(dvec3(1.0, 1.0, 1.0)).unwrap().mesh().clone();
    let slab = Solid::cuboid(dvec3(1.0, 0.5, 1.0)).unwrap().mesh().clone();
    let mut scene = Scene::default();
    let body = |mesh| BodyDesc::new(Shape::Triangles(SharedMesh::new(mesh)));
    scene.bodies = [cube.clone(), slab, cube].map(body).into();
    let models = scene.models().unwrap();
    assert!(Arc::ptr_eq(&models[0], &models[2]) && models[0] != models[1]);
    let folder = tempfile::tempdir().unwrap();
    refused(scene.save(folder.path().join("scene.toml")), None, "not saved: body 1: shape");
}
