//! Files of format 1, which every release must open whole and to the same bits.
//!
//! Neither the files nor these hashes are ever regenerated. If a test here fails, the change that
//! made it fail has broken users' files.

use std::path::PathBuf;
use wave_core::glam::{DVec3, dvec2};
use wave_core::{Change, Sea};
use wave_io::Scene;
use wave_io::body::Simulation;

fn file(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "format-1", name].iter().collect()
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
    let scene = Scene::load(file("scene.toml")).unwrap();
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
        ["saved.toml", "scene.toml"].map(|name| Scene::load(file(name)).unwrap());
    // Defaults that only shade may change.
    (saved.look, saved.sky, saved.terrain) = (written.look.clone(), written.sky, written.terrain);
    assert_eq!(saved, written);
}

/// It has that scene's site with a flow map and a map of noise, and is part way through its weather.
#[test]
fn a_saved_sea_and_a_change_give_the_same_water() {
    let read = |name| std::fs::read(file(name)).unwrap();
    let mut sea = Sea::from_bytes(&read("sea.bin")).unwrap();
    assert_eq!(hashes(&sea), ["7d41341a46bf5660", "f1ad08a998b23de2"]);
    sea.apply(&Change::from_bytes(&read("change.bin")).unwrap()).unwrap();
    assert_eq!(hashes(&sea), ["68926061ed50f47b", "df4baab85cb2e1fd"]);
}
