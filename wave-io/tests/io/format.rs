//! Formats 1 and 2 of the scene file, and the physics that each gives.

use crate::refused;
use wave_core::{Change, Physics};
use wave_io::Scene;
use wave_io::body::Simulation;

const BODIES: &str = "[[body]]\nbox = [1, 1, 1]\n\
                      [[body]]\nmodel = 'boat'\n\
                      [[body]]\nbox = [1, 1, 1]\nhull.physics = 1\n\
                      [[body]]\nbox = [1, 1, 1]\nhull.physics = 1\n\
                      probe = [{ position = [0, 0, 0], volume = 1 }]";

/// The physics of the sea and of each hull, once built.
fn physics(scene: &Scene) -> Vec<u32> {
    let sea = scene.build_sea(&mut |_| ()).unwrap();
    let simulation = Simulation::new(scene, &sea, 0.0, 0.1).unwrap();
    let hulls = simulation.bodies.iter().map(|body| body.hull.physics());
    [sea.physics()].into_iter().chain(hulls).map(Physics::number).collect()
}

#[test]
fn the_format_gives_the_physics_and_saving_keeps_both() {
    for (head, expected) in [
        ("format = 1\n", [1, 1, 1, 1, 1]),
        ("format = 2\n", [2, 2, 2, 1, 1]),
        ("format = 2\nsea.physics = 1\n", [1, 2, 2, 1, 1]),
        ("format = 2\nsea.physics = 2\n", [2, 2, 2, 1, 1]),
    ] {
        let scene = Scene::parse(&format!("{head}{BODIES}"), "").unwrap();
        assert_eq!(physics(&scene), expected, "{head}");
        let saved = scene.to_toml();
        assert_eq!(saved.lines().next(), head.lines().next());
        assert_eq!(Scene::parse(&saved, "").unwrap(), scene, "{saved}");
    }
}

#[test]
fn a_physics_that_the_format_lacks_is_refused() {
    for (text, words) in [
        ("format = 1\nsea.physics = 2", "sea: physics 2 needs format = 2"),
        ("format = 1\nbody = [{ sphere = 1, hull.physics = 2 }]", "physics 2 needs format = 2"),
        ("format = 2\nsea.physics = 3", "physics must be 1 or 2, got 3"),
        ("format = 2\nsea.physics = 0", "physics must be 1 or 2, got 0"),
        ("format = 2\nsea.physics = 1.5", "physics must be a whole number"),
    ] {
        refused(Scene::parse(text, ""), Some(2), words);
    }
}

#[test]
fn presets_follow_physics_2_and_ocean_with_a_change_is_small() {
    for name in Scene::presets() {
        assert_eq!(Scene::open(name).unwrap().sea.physics, Physics::V2, "{name}");
    }
    let mut sea = Scene::open("ocean").unwrap().build_sea(&mut |_| ()).unwrap();
    sea.apply(&Change::new(Scene::open("storm").unwrap().sea, 10.0, 30.0)).unwrap();
    assert!(sea.to_bytes().len() < 1200);
}
