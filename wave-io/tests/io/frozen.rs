//! Files of formats 1 and 2, which every release must open whole and to the same bits.
//!
//! Neither the files nor these hashes are ever regenerated. If a test here fails, the change that
//! made it fail has broken users' files.

use std::path::PathBuf;
use wave_core::disturbance::Event;
use wave_core::glam::{DVec3, dvec2};
use wave_core::world::World;
use wave_core::{Change, Sea};
use wave_io::Scene;
use wave_io::body::Simulation;

fn file(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", name].iter().collect()
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(file(name)).unwrap()
}

/// FNV-1a, as text.
fn hash(bytes: impl IntoIterator<Item = u8>) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    format!("{:016x}", bytes.into_iter().fold(0xCBF2_9CE4_8422_2325, step))
}

/// The sea's own hash, and that of its answers over the site and 9,000 km from it.
fn hashes(sea: &Sea) -> [String; 2] {
    let mut numbers = Vec::new();
    for (time, centre) in [(12.5, 0.0), (31.0, 0.0), (3e8, 9e6)] {
        let surface = sea.at(time).unwrap();
        for (column, row) in (-20..=20).flat_map(|x| (-16..=16).map(move |z| (x, z))) {
            let here = surface.sample(dvec2(column.into(), row.into()) * 5.3 + centre);
            let water = surface.water(here.position - DVec3::Y * 0.5);
            let vectors = [here.position, here.normal, here.velocity, water.velocity];
            numbers.extend(vectors.iter().flat_map(DVec3::to_array));
            numbers.extend(here.current.to_array());
            numbers.extend([here.crest, here.depth, here.level, water.pressure]);
            numbers.push(u8::from(here.wet).into());
        }
    }
    [format!("{:016x}", sea.hash()), hash(numbers.into_iter().flat_map(f64::to_le_bytes))]
}

#[test]
fn a_scene_gives_the_same_water_and_the_same_paths() {
    let scene = Scene::load(file("format-1/scene.toml")).unwrap();
    let sea = scene.build_sea(&mut |_| ()).unwrap();
    assert_eq!(hashes(&sea), ["004b36b7249fc8d9", "f3fe8a9f85df79c5"]);
    let mut afloat = Simulation::new(&scene, &sea, 0.0, 1.0 / 32.0).unwrap();
    afloat.advance_to(&sea, 3.0).unwrap();
    assert_eq!(
        hash(afloat.bodies.iter().flat_map(|body| body.state.to_bytes())),
        "3ed8863a8b523b29"
    );
}

/// `saved.toml` is `scene.toml` as it was saved, with a line for every setting of its look.
#[test]
fn a_saved_scene_opens_as_the_one_that_it_was_saved_from() {
    let [mut saved, written] =
        ["format-1/saved.toml", "format-1/scene.toml"].map(|name| Scene::load(file(name)).unwrap());
    // Defaults that only shade may change.
    (saved.look, saved.sky, saved.terrain) = (written.look.clone(), written.sky, written.terrain);
    assert_eq!(saved, written);
}

/// It has that scene's site with a flow map and a map of noise, and is part way through its weather.
#[test]
fn a_saved_sea_and_a_change_give_the_same_water() {
    let mut sea = Sea::from_bytes(&read("format-1/sea.bin")).unwrap();
    assert_eq!(hashes(&sea), ["7d41341a46bf5660", "f1ad08a998b23de2"]);
    sea.apply(&Change::from_bytes(&read("format-1/change.bin")).unwrap()).unwrap();
    assert_eq!(hashes(&sea), ["68926061ed50f47b", "df4baab85cb2e1fd"]);
}

/// A world's own hash, and that of the disturbed water round its bodies.
fn world_hashes(world: &World, sea: &Sea) -> [String; 2] {
    let surface = world.surface(sea).unwrap();
    let points =
        (0..900).map(|n| dvec2((n % 30).into(), (n / 30).into()) * 2.3 - dvec2(100.0, 35.0));
    let samples = points.map(|point| surface.sample(point));
    let numbers =
        samples.flat_map(|it| [it.position, it.normal, it.velocity].map(|it| it.to_array()));
    [format!("{:016x}", world.hash()), hash(numbers.flatten().flat_map(f64::to_le_bytes))]
}

/// `saved.toml` is `scene.toml` as it was saved. `world.bin` is its world after a few seconds.
#[test]
fn a_scene_of_format_2_and_its_saved_world_give_the_same_water_and_the_same_paths() {
    let [mut saved, scene] =
        ["format-2/saved.toml", "format-2/scene.toml"].map(|name| Scene::load(file(name)).unwrap());
    (saved.look, saved.sky, saved.terrain) = (scene.look.clone(), scene.sky, scene.terrain);
    assert_eq!(saved, scene);

    let sea = scene.build_sea(&mut |_| ()).unwrap();
    assert_eq!(hashes(&sea), ["c5219a56a12d727c", "c7804358a7c6a07b"]);
    let mut afloat = Simulation::new(&scene, &sea, 0.0, 1.0 / 32.0).unwrap();
    afloat.advance_to(&sea, 3.0).unwrap();
    let mut world = afloat.world().clone();
    assert_eq!(world_hashes(&world, &sea), ["8ca66a7b201d29b2", "2e6c0d73c95abe62"]);

    let bytes = read("format-2/world.bin");
    world.restore(&bytes).unwrap();
    assert_eq!(world.to_bytes(), bytes);
    for name in ["format-2/wake.bin", "format-2/great-wave.bin"] {
        let event = Event::from_bytes(&read(name)).unwrap();
        assert_eq!(event.to_bytes(), read(name));
        world.disturbances_mut().add(event).unwrap();
    }
    (0..32).for_each(|_| world.step(&sea, 1.0 / 32.0).unwrap());
    assert_eq!(world_hashes(&world, &sea), ["8864239b14eb7d40", "ca31a364609b1f66"]);
}

#[test]
fn a_buoys_directional_records_give_the_same_weather() {
    let scene = Scene::load(file("format-2/records.toml")).unwrap();
    assert_eq!(
        hashes(&scene.build_sea(&mut |_| ()).unwrap()),
        ["eda8f61a4fc3bed8", "a5c70cfe434f8cd9"]
    );
}

/// A tidal beach with a lake and a river, part way through its weather, saved in each of three ways.
#[test]
fn a_saved_sea_and_a_change_of_version_2_give_the_same_water() {
    let mut sea = Sea::from_bytes(&read("format-2/sea.bin")).unwrap();
    let packed = read("format-2/baked.bin.gz");
    let mut baked = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(&packed[..]), &mut baked).unwrap();
    let without_site = read("format-2/sea-without-site.bin");
    for sea in [
        &sea,
        &Sea::from_bytes(&baked).unwrap(),
        &Sea::from_bytes_with_site_of(&without_site, &sea).unwrap(),
    ] {
        assert_eq!(hashes(sea), ["e2d466b251079fc2", "4a24cf5fdd667e9b"]);
    }
    sea.apply(&Change::from_bytes(&read("format-2/change.bin")).unwrap()).unwrap();
    assert_eq!(hashes(&sea), ["95a2ca7a6ec68c52", "2374e5227d732f33"]);
}
