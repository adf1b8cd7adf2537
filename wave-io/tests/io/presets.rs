//! The presets that have a site.

use glam::{Vec3Swizzles, dvec2};
use wave_core::site::Basin;
use wave_io::Scene;
use wave_io::body::{Generated, Shape, Simulation};

#[test]
fn each_has_a_shore_near_the_origin_and_its_bodies_afloat() {
    for name in ["island", "lake", "river", "pool", "surf", "harbour"] {
        let least_water = if name == "pool" { 0.0 } else { 0.05 };
        let scene = Scene::open(name).unwrap();
        let sea = scene.build_sea(&mut |_| {}).unwrap();
        let surface = sea.at(0.0).unwrap();
        let grid =
            (-40..=40).flat_map(|x| (-40..=40).map(move |z| 3.0 * dvec2(x.into(), z.into())));
        let wet: Vec<_> = grid
            .filter(|point| point.length() <= 120.0)
            .map(|point| surface.sample(point).wet)
            .collect();
        let share = wet.iter().filter(|&&wet| wet).count() as f64 / wet.len() as f64;
        assert!(share > least_water && share < 1.0, "{name} is {share} water");

        let mut simulation = Simulation::for_picture(&scene, &sea, 0.0).unwrap();
        assert_eq!(simulation.notes(), [""; 0], "{name}");
        simulation.advance_to(&sea, 0.0).unwrap();
        for state in simulation.states_at(0.0) {
            let sample = surface.sample(state.position.xz());
            assert!(
                sample.wet && (state.position.y - sample.position.y).abs() < 1.0,
                "{name}: {state:?}"
            );
        }
    }
}

#[test]
fn a_crate_released_upstream_goes_over_the_fall_and_reaches_the_lake() {
    let mut scene = Scene::open("river").unwrap();
    scene.bodies.retain(|body| body.shape == Shape::Model(Generated::Crate));
    scene.bodies.truncate(1);
    let sea = scene.build_sea(&mut |_| {}).unwrap();
    let site = sea.site().unwrap();
    let [fall] = site.falls() else { panic!("expected one fall, got {:?}", site.falls()) };
    let mut simulation = Simulation::new(&scene, &sea, 0.0, 1.0 / 60.0).unwrap();
    assert!(simulation.bodies[0].state.position.y > fall.lip[0].y + 2.0);
    let mut fastest_drop = 0.0_f64;
    while site.place(simulation.bodies[0].state.position.xz()).basin != Basin::Lake(0) {
        let state = simulation.bodies[0].state;
        assert!(simulation.time() < 300.0, "it is stuck at {state:?}");
        fastest_drop = fastest_drop.max(-state.velocity.y);
        simulation.step(&sea).unwrap();
    }
    // A free fall of 5 m reaches 9.9 m/s.
    assert!(fastest_drop > 9.9, "it slid down at {fastest_drop} m/s");
    assert!(simulation.bodies[0].state.position.y.abs() < 0.6);
}

#[test]
fn night_is_the_harbour() {
    let [night, harbour] = ["night", "harbour"].map(|name| Scene::open(name).unwrap());
    assert!(
        night.sea == harbour.sea && night.site == harbour.site && night.bodies == harbour.bodies
    );
    assert!(night.sky.sun_elevation < -12.0 && night.lights.len() > 8);
}
