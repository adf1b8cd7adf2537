//! Lines, events and wakes in scenes.

use crate::refused;
use glam::{DVec2, dvec2};
use wave_core::{Physics, Sea};
use wave_io::Scene;
use wave_io::body::Simulation;

fn after(text: &str, seconds: f64) -> (Simulation, Sea) {
    let scene = Scene::parse(text, ".").unwrap();
    let sea = scene.build_sea(&mut |_| {}).unwrap();
    let mut simulation = Simulation::new(&scene, &sea, 0.0, 1.0 / 30.0).unwrap();
    simulation.advance_to(&sea, seconds).unwrap();
    (simulation, sea)
}

#[test]
fn every_key_of_a_world_is_read_and_written_back() {
    let read = Scene::parse(include_str!("../../../fuzz/scenes/world.toml"), ".").unwrap();
    assert_eq!(Scene::parse(&read.to_toml(), ".").unwrap(), read);
    assert_eq!((read.lines[0].to_body, read.lines[1].damping), (Some(1), Some(90.0)));
    assert_eq!((read.events.len(), read.bodies[0].behaviour.lag), (3, 1.0));
}

#[test]
fn a_scene_anchors_a_body_and_places_a_wave() {
    let text = "format = 2\nsea.current = [1.0, 0.0]\n[[body]]\nmodel = 'buoy'\n\
                [[line]]\nbody = 0\nto = [0.0, -3.0, 0.0]\nlength = 5.0\nstiffness = 1e5\n\
                [[great_wave]]\nposition = [500.0, 0.0]\ntime = 40.0\nheight = 3.0\n";
    let (simulation, sea) = after(text, 40.0);
    assert!((simulation.bodies[0].state.position.x - 4.0).abs() < 0.5);
    let crest = simulation.surface(&sea, 40.0).unwrap().height(dvec2(500.0, 0.0));
    assert!((crest - 3.0).abs() < 0.01);
}

#[test]
fn the_stock_boats_keep_their_speed_and_make_wakes_only_under_physics_2() {
    for (model, throttle) in [("boat", 0.4), ("boat", 1.0), ("speedboat", 1.0)] {
        let body = format!("[[body]]\nmodel = '{model}'\nthrottle = {throttle}\n");
        let [with, without] = [true, false].map(|wake| {
            let simulation = after(&format!("format = 2\n{body}wake = {wake}"), 30.0).0;
            assert_eq!(simulation.world().disturbances().events().len() > 0, wake);
            simulation.bodies[0].state.position.x
        });
        println!("{model} at {throttle}: {:+.2}%", 100.0 * (with / without - 1.0));
        assert!((with / without - 1.0).abs() < 0.01);
    }
    let (released, sea) = after("format = 1\n[[body]]\nmodel = 'boat'\nthrottle = 1.0", 9.0);
    let surface = released.surface(&sea, 9.0).unwrap();
    assert!(sea.physics() == Physics::V1 && surface.disturbed().is_none());
    assert_eq!(surface.height(DVec2::ONE), 0.0);
}

#[test]
fn a_picture_starts_a_lakes_bodies_on_the_lake() {
    let text = "format = 2\nsea.level = -100\n[[body]]\nmodel = 'dinghy'\n\
                [[lake]]\nlevel = 0\ndepth = 3\noutline = [[-20, -20], [20, -20], [0, 30]]\n";
    let scene = Scene::parse(text, ".").unwrap();
    let simulation = Simulation::for_picture(&scene, &scene.build_sea(&mut |_| {}).unwrap(), 0.0);
    assert!(simulation.unwrap().bodies[0].state.position.y.abs() < 0.01);
}

#[test]
fn bad_lines_and_events_are_refused_on_their_line() {
    let scene =
        |text: &str| Scene::parse(&format!("format = 2\n[[body]]\nmodel = 'buoy'\n{text}"), ".");
    refused(scene("[[line]]\nbody = 1\nstiffness = 1.0"), Some(5), "numbered from 0");
    refused(scene("[[line]]\nbody = 0\nto_body = 0\nstiffness = 1.0"), Some(6), "must differ");
    refused(scene("[[line]]\nbody = 0"), Some(4), "stiffness");
    refused(scene("lag = -1.0"), Some(4), "lag must be from 0");
    let splash = "[[splash]]\nposition = [0.0, 0.0]\ntime = 1.0\nradius = 1.0\n";
    refused(scene(&format!("{splash}depth = 2.0")), Some(8), "depth must be at most the radius");
    refused(Scene::parse(&format!("format = 1\n{splash}"), "."), Some(2), "splash");
}

#[test]
fn a_line_whose_ends_are_too_far_apart_is_refused_on_its_line() {
    let text = "format = 2\n[[body]]\nbox = [1, 1, 1]\ndensity = 500\n\
                [[line]]\nbody = 0\nto = [200000, 0, 0]\nstiffness = 1.0\n";
    let scene = Scene::parse(text, ".").unwrap();
    let built = Simulation::new(&scene, &scene.build_sea(&mut |_| {}).unwrap(), 0.0, 0.1);
    refused(built.map(drop), Some(5), "[[line]] 1: length must be from 0 to 100000 m");
}
