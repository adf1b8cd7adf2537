use crate::harness::start;
use bevy::prelude::*;
use bevy_trochoid::wave_core::float::Weight;
use bevy_trochoid::wave_core::world::{Behaviour, World};
use bevy_trochoid::wave_core::{Physics, Sea, SeaDesc, Simd, glam::dvec3};
use bevy_trochoid::{Floater, Water};

/// A crate 1 m high of 410 kg/m³ has a draft of 0.4 m, so its middle is 0.1 m above the water.
const AFLOAT: f32 = 0.1;

fn server() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin));
    app.insert_resource(Water::new(Sea::new(&SeaDesc::default().physics(Physics::V2)).unwrap()));
    app
}

fn a_crate() -> Floater {
    Floater::from_mesh(&Cuboid::new(3.0, 1.0, 2.0).into(), Weight::Density(410.0)).unwrap()
}

fn place_after(app: &mut App, entity: Entity, steps: u32) -> Vec3 {
    (0..steps).for_each(|_| app.update());
    app.world().get::<Transform>(entity).unwrap().translation
}

#[test]
fn a_crate_settles_at_archimedes_draft_wherever_it_is_put_and_leaves_with_its_entity() {
    let mut app = start(server());
    let entity = app.world_mut().spawn((a_crate(), Transform::from_xyz(5.0, 1.0, 0.0))).id();
    assert!(place_after(&mut app, entity, 1500).abs_diff_eq(vec3(5.0, AFLOAT, 0.0), 0.002));
    app.world_mut().get_mut::<Transform>(entity).unwrap().translation = vec3(-90.0, 0.3, 7.0);
    assert!(place_after(&mut app, entity, 1500).abs_diff_eq(vec3(-90.0, AFLOAT, 7.0), 0.002));
    app.world_mut().despawn(entity);
    assert_eq!(app.world().resource::<Water>().world.bodies().len(), 0);
}

#[test]
fn the_sea_has_the_golden_hashes_and_a_body_the_cores_bits() {
    Simd::available().for_each(|simd| golden::check(simd).unwrap());
    let (mut app, water, mut floater) = (start(server()), Water::open("ocean").unwrap(), a_crate());
    floater.body.input.force = dvec3(2000.0, 0.0, 0.0);
    let (mut alone, sea) = (World::new(0.0).unwrap(), water.sea.clone());
    app.insert_resource(water);
    let entity = app.world_mut().spawn(floater.clone()).id();
    alone.add_body(entity.index_u32(), floater.body, Behaviour::default()).unwrap();
    place_after(&mut app, entity, 300);
    let world = &app.world().resource::<Water>().world;
    while alone.time() < world.time() {
        alone.step(&sea, 1.0 / 64.0).unwrap();
    }
    assert!(world.time() > 4.0 && world.hash() == alone.hash());
}

#[test]
fn a_body_that_is_refused_does_not_stop_the_others() {
    let mut app = start(server());
    app.world_mut().spawn((a_crate(), Transform::from_translation(Vec3::NAN)));
    let entity = app.world_mut().spawn((a_crate(), Transform::from_xyz(0.0, 50.0, 0.0))).id();
    assert!(place_after(&mut app, entity, 70).y < 46.0);
}

#[cfg(feature = "avian")]
#[test]
fn under_avian_a_crate_settles_at_that_draft_and_sinks_lower_under_a_load() {
    use avian3d::prelude::*;
    let mut app = server();
    app.add_plugins(PhysicsPlugins::default());
    let mut app = start(app);
    let raft = (a_crate(), Collider::cuboid(3.0, 1.0, 2.0), Transform::from_xyz(5.0, 1.0, 0.0));
    let entity = app.world_mut().spawn(raft).id();
    let place = place_after(&mut app, entity, 1500);
    assert!(place.abs_diff_eq(vec3(5.0, AFLOAT, 0.0), 0.005), "{place}");
    // 615 kg displaces 0.1 m over its 6 m².
    let cargo = (RigidBody::Dynamic, Collider::cuboid(1.0, 0.2, 1.0), Mass(615.0));
    app.world_mut().spawn((cargo, Transform::from_xyz(5.0, 0.75, 0.0)));
    let place = place_after(&mut app, entity, 1500);
    assert!((place.y - (AFLOAT - 0.1)).abs() < 0.005, "{place}");
}
