//! Weather, wind and current in scene files.

use crate::limits::{MIB, under};
use crate::refused;
use wave_core::glam::dvec2;
use wave_core::{Change, Physics, Sea, SeaDesc, Spectrum, Wave, Wind};
use wave_io::Scene;

const SCENE: &str = "format = 2
[sea]
depth = 40
north = 0
current = [0.5, 0]
density = 1010
repeat = 90
wind = { coming_from = 270, gusts = 0.1 }
wave = [{ period = 11, amplitude = 0.4, coming_from = 180 }]
spectrum = [{ kind = 'wind', speed = 6 }]

[[weather]]
start = 200
duration = 20
wave = []
wind = { speed = 'auto' }

[[weather]]
start = 60
duration = 30
seed = 4
current = [0, -1]
wind.speed = 17
[[weather.spectrum]]
kind = 'wind'
speed = 15
";

#[test]
fn each_change_keeps_what_it_leaves_out_and_a_saved_scene_is_equal() {
    let water = SeaDesc::default().physics(Physics::V2).depth(40.0).density(1010.0).repeat(90.0);
    let (wind, swell) =
        (Wind::new().direction(90.0).gusts(0.1), Wave::with_period(11.0).amplitude(0.4));
    let first = water.clone().current(dvec2(0.5, 0.0)).wind(wind).wave(swell);
    let last =
        water.seed(4).current(dvec2(0.0, -1.0)).wind(wind).spectrum(Spectrum::wind(15.0, None));
    let mut expected = Sea::new(&first.spectrum(Spectrum::wind(6.0, None))).unwrap();
    expected
        .apply(&Change::new(last.clone().wave(swell).wind(wind.speed(17.0)), 60.0, 30.0))
        .unwrap();
    expected.apply(&Change::new(last, 200.0, 20.0)).unwrap();

    let scene = Scene::parse(SCENE, "").unwrap();
    assert_eq!(scene.build_sea(&mut |_| ()).unwrap().hash(), expected.hash());
    assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
}

#[test]
fn faults_have_their_lines() {
    for (old, new, line, words) in [
        ("start = 200", "start = 60", 19, "start must differ"),
        ("duration = 20", "duration = 0", 14, "weather 1: duration must be from 0.01"),
        ("duration = 20", "", 12, "weather 1: duration is missing"),
        ("seed = 4", "depth = 3", 21, "unknown key \"depth\""),
        ("wind.speed = 17", "wind.speed = 70", 23, "speed must be from 0 to 60"),
        ("speed = 15", "speed = -1", 26, "speed must be from 0 to 60"),
        ("[0, -1]", "[0, -30]", 22, "current must be from -25 to 25"),
        ("period = 11", "period = 11, wavelength = 9", 9, "cannot be given with wavelength"),
        ("period = 11", "period = 900", 9, "period must imply a wavelength"),
        ("gusts = 0.1", "direction = 3", 8, "coming_from cannot be given with direction"),
    ] {
        refused(Scene::parse(&SCENE.replace(old, new), ""), Some(line), words);
    }
}

#[test]
fn physics_1_refuses_each_key_of_2() {
    for (key, text) in [
        ("current", "sea.current = [1, 0]"),
        ("density", "sea.density = 1000"),
        ("repeat", "sea.repeat = 60"),
        ("north", "sea.north = 0"),
        ("wind", "sea.wind.gusts = 0.1"),
        ("period", "sea.wave = [{ period = 5, amplitude = 1 }]"),
        ("coming_from", "sea.spectrum = [{ kind = 'wind', speed = 5, coming_from = 0 }]"),
        ("weather", "weather = [{ start = 0, duration = 1 }]"),
        ("density", "lake = [{ level = 1, circle = [0, 0, 5], density = 1000 }]"),
    ] {
        Scene::parse(&format!("format = 2\n{text}"), "").unwrap();
        refused(
            Scene::parse(&format!("format = 1\n{text}"), ""),
            Some(2),
            &format!("{key} needs physics 2"),
        );
    }
}

#[test]
fn a_sea_that_is_too_high_is_warned_of_on_its_line() {
    let text =
        "format = 2\nsea.depth = 4\n[[sea.spectrum]]\nkind = 'jonswap'\nheight = 5\nperiod = 10";
    let [warning] = &Scene::parse(text, "").unwrap().warnings()[..] else { panic!("not one") };
    assert!(
        warning.contains("5: spectrum 1: height 5.00 m is too high for the depth"),
        "{warning}"
    );
    assert!(Scene::parse(&text.replace("= 2", "= 1"), "").unwrap().warnings().is_empty());
    for preset in Scene::presets() {
        assert_eq!(Scene::open(preset).unwrap().warnings(), [""; 0], "{preset}");
    }
}

#[test]
fn a_tide_that_is_too_slow_to_repeat_is_warned_of() {
    let scene = |period: u32| {
        let tide = format!("sea.tide = {{ amplitude = 1, period = {period} }}");
        Scene::parse(&format!("format = 2\nsea.repeat = 60\n{tide}"), "").unwrap()
    };
    let tide = |scene: &Scene| scene.build_sea(&mut |_| ()).unwrap().at(15.0).unwrap().tide();
    let (slow, quick) = (scene(121), scene(119));
    assert_eq!((tide(&slow), tide(&quick)), (0.0, 1.0));
    assert!(slow.warnings()[0].contains("the tide stands still") && quick.warnings().is_empty());
}

#[test]
fn a_hull_of_physics_1_refuses_a_lag() {
    let text = "format = 2\n[[body]]\nmodel = 'boat'\nlag = 2";
    refused(Scene::parse(&format!("{text}\nhull.physics = 1"), ""), Some(4), "lag needs physics 2");
    let mut scene = Scene::parse(text, "").unwrap();
    scene.bodies[0].hull.desc.physics = Physics::V1;
    assert!(Scene::parse(&scene.to_toml(), "").is_ok());
}

#[test]
fn the_tables_and_files_of_all_the_weather_are_limited() {
    let folder = tempfile::tempdir().unwrap();
    let rows = (0..16_384).map(|row| format!("{},0.01\n", 0.05 + f64::from(row) * 2e-5));
    std::fs::write(folder.path().join("s.csv"), format!("f,S\n{}", String::from_iter(rows)))
        .unwrap();
    let table = "spectrum = [{ kind = 'table', file = 's.csv', waves = 4 }]\n";
    let scene = |changes: usize, each: &str| {
        let weather =
            (0..changes).map(|at| format!("[[weather]]\nstart = {at}\nduration = 1\n{each}"));
        let text = format!("format = 2\n[sea]\n{table}{}", String::from_iter(weather));
        under(200 * MIB, || Scene::parse(&text, folder.path()))
    };
    // 512 changes keep 2²³ densities.
    refused(scene(16_384, ""), Some(4 + 3 * 512), "over 8388608 measured densities");
    refused(scene(1025, table), Some(7 + 4 * 1024), "at most 1024 files");
}
