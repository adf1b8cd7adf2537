//! A scene's coast, its tide and its saved bake.

use crate::refused;
use glam::dvec2;
use wave_io::Scene;

const BEACH: &str = "format = 2
sea.wave = [{ period = 9, amplitude = 0.5 }]
sea.tide = { height = 0.25, amplitude = 0.25, period = 400, phase = 90 }
weather = [{ start = 10, duration = 5, tide = { height = -0.5, amplitude = 0 } }]
site = { coast_cell = 6, coast_period = 9, low_tide = -0.5, high_tide = 0.5 }
[bed]
extent = [200, 20]
size = [51, 6]
edge = 'extend'
height = -8
form = [{ points = [[100, 0, -99], [100, 0, 99]], profile = [[0, 2, 0], [200, -8, 0]] }]
";

#[test]
fn every_key_acts_and_is_written_back() {
    let scene = Scene::parse(BEACH, "").unwrap();
    assert!(Scene::parse(&scene.to_toml(), "").unwrap() == scene);
    let sea = scene.build_sea_on_threads(3, &mut |_| ()).unwrap();
    assert_eq!([0.0, 20.0].map(|time| sea.at(time).unwrap().tide()), [0.5, -0.5]);
    let site = sea.site().unwrap();
    assert_eq!(site.tides(), [-0.5, 0.5]);
    assert_eq!((site.desc().coast_cell, site.desc().coast_period), (Some(6.0), 9.0));
    assert_eq!(sea.to_baked_bytes(), scene.build_sea(&mut |_| ()).unwrap().to_baked_bytes());
}

#[test]
fn mistakes_name_their_line() {
    let build = |from: &str, to: &str| {
        Scene::parse(&BEACH.replace(from, to), "")?.build_sea(&mut |_| ()).map(drop)
    };
    refused(build("period = 400", "period = 0"), Some(3), "period must be");
    refused(build("coast_cell = 6", "coast_cell = -1"), Some(5), "coast_cell must be");
    refused(
        build("low_tide = -0.5", "low_tide = 0"),
        Some(5),
        "low_tide must allow for every tide",
    );
    refused(build("format = 2", "format = 2\nsea.physics = 1"), Some(4), "physics 2");
}

#[test]
fn a_saved_bake_gives_the_same_bits_and_a_stale_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let build = |text: &str| Scene::parse(text, folder.path())?.build_sea(&mut |_| ());
    let fresh = build(BEACH).unwrap();
    std::fs::write(folder.path().join("beach.sea"), fresh.to_baked_bytes()).unwrap();
    let text = BEACH.replace("site = {", "site = { bake = 'beach.sea',");
    let sample = |sea: &wave_core::Sea| sea.at(3.0).unwrap().sample(dvec2(40.0, 1.0));
    assert_eq!(sample(&build(&text).unwrap()), sample(&fresh));
    assert!(build(&text.replace("amplitude = 0.5", "amplitude = 0.2")).is_ok());
    refused(
        build(&text.replace("[200, -8, 0]", "[200, -7, 0]")).map(drop),
        Some(5),
        "bake it again",
    );
    refused(build(&text.replace("beach.sea", "none.sea")).map(drop), Some(5), "none.sea");
}
