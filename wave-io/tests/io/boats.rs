//! What physics 2 adds to `[[body]]`, and how the generated boats drive under it.

use crate::refused;
use glam::DVec3;
use wave_core::Sea;
use wave_core::float::State;
use wave_io::Scene;
use wave_io::body::Simulation;

fn scene(text: &str) -> Result<Scene, wave_io::Error> {
    Scene::parse(&format!("format = 2\n{text}"), ".")
}

/// The first body's state after each second.
fn drive(text: &str, seconds: u32) -> Vec<State> {
    let scene = scene(text).unwrap();
    let sea = scene.build_sea(&mut |_| {}).unwrap();
    let mut simulation = Simulation::new(&scene, &sea, 0.0, 1.0 / 60.0).unwrap();
    assert_eq!(simulation.notes(), [""; 0]);
    let state = |second| {
        simulation.advance_to(&sea, f64::from(second)).unwrap();
        simulation.bodies[0].state
    };
    (1..=seconds).map(state).collect()
}

fn last(model: &str, keys: &str) -> State {
    let state = drive(&format!("[[body]]\nmodel = '{model}'\n{keys}"), 40)[39];
    println!("{model}, {keys:?}: {:.2} m/s", state.velocity.length());
    state
}

#[test]
fn every_new_key_is_read_and_written_back() {
    let read = Scene::parse(include_str!("../../../fuzz/scenes/fittings.toml"), ".").unwrap();
    assert_eq!(Scene::parse(&read.to_toml(), ".").unwrap(), read);
    let (desc, sea) = (&read.bodies[0].hull.desc, Sea::new(&read.sea).unwrap());
    assert_eq!(
        (desc.fittings.len(), desc.resistance[1], desc.coefficients.windage),
        (3, [4.0, 900.0], 1.5)
    );
    assert_eq!(desc.damping_matrix.unwrap()[5][5], 200.0);
    let body = Simulation::new(&read, &sea, 0.0, 0.1).unwrap().bodies.remove(0);
    assert_eq!(body.input.controls, [1.0, 0.5, -0.3, 0.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(body.mass.inertia.y_axis, DVec3::new(10.0, 1500.0, 0.0));
    let added = body.hull.hydrostatics(DVec3::ZERO, body.state.rotation).unwrap().added_mass;
    assert!((added[1][1] - 900.0).abs() < 1e-6);
}

#[test]
fn faults_in_the_new_keys_are_refused_on_their_line() {
    let thruster = "[[body.fitting]]\nkind = 'thruster'\nposition = [0, 0, 0]\ndiameter = 1";
    for (text, line, words) in [
        ("inertia = [1, 1, 3]", 4, "inertia is impossible"),
        ("inertia = [[2, 1.5, 0], [1.5, 2, 0], [0, 0, 2]]", 4, "inertia is impossible"),
        ("inertia = [[2, 1, 0], [0, 2, 0], [0, 0, 2]]", 4, "inertia must be symmetric"),
        ("inertia = [[2, 1, 0]]", 4, "three rows of three"),
        ("controls = [0, 0, 2]", 4, "controls must be from -1 to 1"),
        ("controls = [0, 0, 0, 0, 0, 0, 0, 0, 0]", 4, "controls must be from 1 to 8"),
        ("rudder = 1\ncontrols = [1]", 5, "controls cannot be given with rudder"),
        ("hull.damping_matrix = [[1, 0, 0, 0, 0, 0]]", 4, "damping_matrix must be from 6 to 6"),
        ("hull.resistance = [[2, 1], [1, 2]]", 4, "resistance must have rising speeds"),
        ("hull.physics = 1\nhull.windage = 0", 5, "windage needs physics 2"),
        ("[[body.fitting]]\nspan = 1", 4, "kind is missing"),
        ("[[body.fitting]]\nkind = 'sail'\npower = 1", 6, "unknown key"),
        (thruster, 4, "fitting 1: thrust is missing"),
        (&format!("{thruster}\npower = -1"), 8, "fitting 1: power must be from 0"),
        (&format!("hull.physics = 1\n{thruster}\npower = 1"), 5, "fitting needs physics 2"),
    ] {
        refused(scene(&format!("[[body]]\nsphere = 1\n{text}")), Some(line), words);
    }
    let boxes = |count: usize| {
        String::from_iter(
            (1..=count)
                .map(|size| format!("[[body]]\nbox = [{size}, 1, 1]\nhull.triangles = 12\n")),
        )
    };
    assert!(scene(&boxes(1024)).is_ok());
    refused(scene(&boxes(1025)), Some(3076), "1024 different ones");
}

#[test]
fn the_boat_has_a_boats_speeds_and_runs_straight() {
    let [full, gentle] = ["throttle = 1\nangular_velocity = [0, 0.2, 0]", "throttle = 0.4"]
        .map(|keys| last("boat", keys));
    let turning = last("boat", "throttle = 1\nrudder = 1");
    assert!((12.0..20.0).contains(&(full.velocity.length() * 3600.0 / 1852.0)));
    assert!((3.5..8.0).contains(&gentle.velocity.x));
    assert!(
        full.angular_velocity.length() < 1e-3 && gentle.position.z.abs() < 1e-3 * gentle.position.x
    );
    assert!(turning.angular_velocity.y < -0.2 && (turning.rotation * DVec3::Y).y > 0.9);
}

#[test]
fn the_speedboat_planes_and_banks_into_a_tight_turn() {
    let (straight, turning) =
        (last("speedboat", "throttle = 1"), last("speedboat", "throttle = 1\nrudder = 1"));
    assert!(
        straight.velocity.x > 14.0 && straight.position.y > 0.05 && straight.position.z.abs() < 0.1
    );
    let diameter = -2.0 * turning.velocity.length() / turning.angular_velocity.y;
    assert!((10.0..40.0).contains(&diameter) && (turning.rotation * DVec3::Z).y < -0.1);

    let rough = "sea.spectrum = [{ kind = 'jonswap', height = 1.0, period = 5.0 }]";
    for rudder in [0.0, 0.5] {
        let states = drive(
            &format!("{rough}\n[[body]]\nmodel = 'speedboat'\nthrottle = 1\nrudder = {rudder}"),
            60,
        );
        assert!(states.iter().all(|state| (state.rotation * DVec3::Y).y > 0.7));
    }
}

#[test]
fn a_quay_that_is_a_prop_stops_the_boat() {
    let quay = "bed = { height = -8, extent = [50, 50] }\n[[prop]]\nbox = [2, 9.5, 44]\nposition = [1, -3.25, 0]\nbed = true";
    let states = drive(
        &format!("{quay}\n[[body]]\nmodel = 'boat'\nposition = [-22, 0, 0]\nthrottle = 1"),
        12,
    );
    assert!(
        states.iter().all(|state| state.position.x < -1.0 && state.position.y.abs() < 0.4),
        "{states:.1?}"
    );
    assert!(states[11].position.x > -4.0);
}
