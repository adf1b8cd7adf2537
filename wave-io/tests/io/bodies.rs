//! `[[body]]`, and floating a scene's bodies.

use crate::refused;
use glam::{DVec3, dvec3};
use std::sync::Arc;
use wave_core::Sea;
use wave_io::Scene;
use wave_io::body::Simulation;

fn scene(text: &str) -> Result<Scene, wave_io::Error> {
    Scene::parse(&format!("format = 1\n{text}"), ".")
}

fn afloat(text: &str, seconds: f64) -> Simulation {
    let scene = scene(text).unwrap();
    let sea = Sea::new(&scene.sea).unwrap();
    let mut simulation = Simulation::new(&scene, &sea, 0.0, 0.05).unwrap();
    simulation.advance_to(&sea, seconds).unwrap();
    simulation
}

const EVERY_KEY: &str = r#"
[[body]]
mesh = "ship.glb"
scale = 0.01
up = "z"
draft = 1.5
centre_of_mass = [0.1, 0.2, 0.3]
inertia = [10, 20, 25]
position = [1, 2, 3]
rotation = [0.3, 2, 0.1, 2]
velocity = [4, 5, 6]
angular_velocity = [0.4, 0.5, 0.6]
throttle = 0.7
rudder = -0.2
[body.hull]
exclude = ["sail*", "flag"]
below = 4
proxy = "always"
proxy_triangles = 200
triangles = 900
shortest_wave = 6
pressure_drag = 1.1
skin_drag = 1.2
wave_damping = 1.3
added_mass = 1.4
[[body.propeller]]
position = [-3, -1, 0]
direction = [0, 0, 1]
thrust = 500
diameter = 0.4
top_speed = 9
control = 2
[[body.foil]]
position = [-4, -1, 0]
direction = [0, 0, -1]
axis = [1, 0, 0]
span = 0.8
chord = 0.3
max_angle = 25
control = 3

[[body]]
model = "buoy"
hull = { capsule = [0.5, 2], offset = [0, -0.25, 0], probes = 12 }

[[body]]
sphere = 0.5
mass = 100
[[body.probe]]
position = [0, 0.1, 0]
volume = 0.5
size = [1, 0.5, 1]
"#;

#[test]
fn every_key_is_read_and_written_back() {
    let read = scene(EVERY_KEY).unwrap();
    let written = read.to_toml();
    assert_eq!(Scene::parse(&written, "elsewhere").unwrap(), read);
    let keys = EVERY_KEY
        .lines()
        .filter_map(|line| line.split_once(" = "))
        .filter(|(key, _)| *key != "hull");
    for (key, value) in keys.filter(|(key, _)| !["mesh", "rotation"].contains(key)) {
        assert!(
            written.replace(".0,", ",").replace(".0]", "]").contains(&format!("{key} = {value}")),
            "{key}"
        );
    }
    assert!((read.bodies[0].state.rotation.length() - 1.0).abs() < 1e-15);
}

#[test]
fn faults_are_refused_on_their_line() {
    let cases = [
        ("density = 5", 2, "body 1: shape is missing"),
        ("box = [1, 1, 1]\nsphere = 1", 4, "sphere cannot be given with box"),
        ("box = [1, 0, 1]", 3, "box must be from 0.001"),
        ("capsule = [1]", 3, "capsule must be a list of 2 numbers"),
        ("model = 'yacht'", 3, "model must be one of boat, buoy, crate"),
        ("sphere = 1\nscale = 2", 4, "scale goes only with mesh"),
        ("sphere = 1\nmass = 1\ndraft = 1", 5, "draft cannot be given with mass"),
        ("mesh = 'a.obj'\nmass = 0", 4, "mass must be positive"),
        ("sphere = 1\ndensity = nan", 4, "density must be"),
        ("box = [1, 1, 1]\ndraft = 2", 4, "draft must be from 0.0001 to 1 m"),
        ("sphere = 1\nrotation = [0, 0, 0, 0]", 4, "rotation must be"),
        ("sphere = 1\ninertia = [1, -1, 1]", 4, "inertia must be"),
        ("sphere = 1\ncenter_of_mass = [0, 0, 0]", 4, "did you mean centre_of_mass?"),
        ("mesh = 'a.obj'\n[body.hull]\nprobes = 2", 5, "probes must be from 4"),
        ("sphere = 1\n[body.hull]\nexclude = 'mast'", 5, "exclude goes only with mesh"),
        (
            "sphere = 1\n[[body.foil]]\nposition = [0, 0, 0]\nspan = 1\nchord = 0",
            7,
            "foil 1: chord",
        ),
        ("sphere = 1\n[[body.probe]]\nposition = [0, 0, 0]\nvolume = -1", 6, "probe 1: volume"),
    ];
    for (text, line, words) in cases {
        refused(scene(&format!("[[body]]\n{text}")), Some(line), words);
    }
    let missing = scene("[[body]]\nsphere = 1\n[[body]]\nmesh = 'nowhere.obj'").unwrap();
    refused(
        Simulation::new(&missing, &Sea::new(&missing.sea).unwrap(), 0.0, 0.1),
        Some(5),
        "nowhere.obj: cannot read",
    );
}

#[test]
fn the_hull_can_differ_from_what_is_drawn() {
    let text =
        "[[body]]\nsphere = 3\nmass = 2050\nhull = { box = [4, 1, 2], offset = [0, -1, 0] }\n"
            .repeat(2);
    let simulation = afloat(&text, 30.0);
    assert!(simulation.bodies[0].state.position.abs_diff_eq(dvec3(0.0, 1.25, 0.0), 1e-3));
    assert!(Arc::ptr_eq(&simulation.bodies[0].hull, &simulation.bodies[1].hull));
    let models = scene(&text).unwrap().models().unwrap();
    assert!(Arc::ptr_eq(&models[0], &models[1]));
    assert!(
        models[0].parts[0]
            .vertices
            .iter()
            .all(|v| (glam::Vec3::from(v.position).length() - 3.0).abs() < 1e-3)
    );
}

#[test]
fn bodies_that_will_not_float_are_warned_of() {
    let doomed = afloat("body = [{ box = [1, 3, 1] }, { sphere = 1, density = 2000 }]", 0.0);
    assert!(doomed.notes()[0].starts_with("warning: body 1: it is unstable upright"));
    assert!(doomed.notes()[1].starts_with("warning: body 2: it will sink"));
}

#[test]
fn the_generated_boat_drives_and_steers() {
    let state = |rudder: f64| {
        afloat(&format!("[[body]]\nmodel = 'boat'\nthrottle = 1\nrudder = {rudder}"), 30.0).bodies
            [0]
        .state
    };
    let (straight, turning) = (state(0.0), state(1.0));
    println!("{straight:?} {turning:?}");
    assert!(
        (5.0..12.0).contains(&straight.velocity.x)
            && straight.position.z.abs() < 0.02 * straight.position.x
    );
    assert!(turning.angular_velocity.y < -0.2 && (turning.rotation * DVec3::Y).y > 0.95);
}

#[test]
fn a_picture_sees_bodies_where_the_simulation_has_them() {
    let falling =
        scene("start = 5\n[[body]]\nsphere = 1\nposition = [0, 100, 0]\nvelocity = [2, 0, 0]")
            .unwrap();
    let sea = Sea::new(&falling.sea).unwrap();
    let mut simulation = Simulation::for_picture(&falling, &sea, 1e6).unwrap();
    for (time, x) in [(1.0, 0.0), (5.0, 0.0), (5.004, 0.008), (7.11, 4.22)] {
        simulation.advance_to(&sea, time).unwrap();
        assert!((simulation.states_at(time).next().unwrap().position.x - x).abs() < 1e-9);
    }
    refused(simulation.advance_to(&sea, 1e6), None, "time must be at most 86400 s after");
    let usual = scene("[[body]]\nsphere = 1").unwrap();
    assert_eq!(Simulation::for_picture(&usual, &sea, 1e6).unwrap().time(), 1e6 - 20.0);
}

#[test]
fn a_neutral_body_that_starts_deep_stays_there_for_a_picture() {
    let text = "format = 1\nsea.spectrum = [{ kind = 'wind', speed = 4 }]\n\
                body = [{ box = [6, 3.1, 6], density = 1025, position = [0, -6, 0] }]";
    let scene = Scene::parse(text, "").unwrap();
    let sea = scene.build_sea(&mut |_| ()).unwrap();
    let mut simulation = Simulation::for_picture(&scene, &sea, 0.0).unwrap();
    simulation.advance_to(&sea, 0.0).unwrap();
    let position = simulation.bodies[0].state.position;
    assert!(position.distance(glam::dvec3(0.0, -6.0, 0.0)) < 0.4, "{position}");
}
