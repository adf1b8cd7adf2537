//! Scene files: read, written back, built and floated.

use crate::mutation::{self, Rng};
use crate::properties::{accepted, check_sea, check_step, check_world};
use std::array::from_fn;
use std::sync::LazyLock;
use wave_core::Sea;
use wave_core::float::{Body, Locks, Scratch, step_locked};
use wave_io::Scene;
use wave_io::body::Simulation;

/// Small scenes that between them use the keys of the water, the ground and bodies.
const OWN: [&str; 8] = [
    include_str!("../scenes/open.toml"),
    include_str!("../scenes/bodies.toml"),
    include_str!("../scenes/shore.toml"),
    include_str!("../scenes/inland.toml"),
    include_str!("../scenes/lakes.toml"),
    include_str!("../scenes/fittings.toml"),
    include_str!("../scenes/world.toml"),
    include_str!("../scenes/coast.toml"),
];

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes");

pub(crate) fn own() -> impl Iterator<Item = Scene> {
    OWN.into_iter().map(|text| Scene::parse(text, FOLDER).unwrap())
}

/// Every error has a line that exists. A scene is written back as itself, and what it builds works.
pub fn check(input: &[u8]) -> bool {
    // With no slash, a scene names no file outside its folder.
    let text = String::from_utf8_lossy(input).replace(['/', '\\'], "_");
    let has_line = |error: &wave_io::Error| {
        let lines = 1..=text.split(['\n', '\r']).count();
        assert!(error.line().is_some_and(|line| lines.contains(&line)), "{error}");
    };
    let Some(scene) = accepted(Scene::parse(&text, FOLDER).inspect_err(has_line)) else {
        return false;
    };
    let written = scene.to_toml();
    assert!(Scene::parse(&written, FOLDER).unwrap() == scene, "{written}");

    let built = scene.build_sea(&mut |done| assert!((0.0..=1.0).contains(&done)));
    let Some(sea) = accepted(built.inspect_err(has_line)) else { return false };
    let start = scene.start.unwrap_or(12.5);
    check_sea(&sea, start, &mut Rng::from_input(input));
    // More of these is only slower.
    if scene.scatters.iter().all(|scatter| scatter.count <= 4) {
        let props = scene.scenery(&sea);
        assert!(props.iter().all(|prop| prop.position.is_finite() && prop.scale.is_finite()));
    }
    if scene.bodies.iter().any(|body| body.hull.desc.triangles > 5000) {
        return true;
    }
    let built = Simulation::new(&scene, &sea, start, 0.1);
    let Some(mut afloat) = accepted(built.inspect_err(has_line)) else { return false };
    check_world(afloat.world().clone(), &sea, &mut Rng::from_input(input));
    let surface = sea.at(start).unwrap();
    for seconds in [1.0 / 60.0, 1.0] {
        afloat.bodies.iter_mut().for_each(|body| check_step(body, &surface, seconds));
    }
    let held = Rng::from_input(input).below(64);
    check_locked(&mut afloat.bodies, (&sea, start), Locks(from_fn(|bit| held >> bit & 1 == 1)));
    true
}

/// A step with locks gives finite states, or else is refused.
fn check_locked(bodies: &mut [Body], (sea, time): (&Sea, f64), locks: Locks) {
    let scratch = &mut Scratch::default();
    if accepted(step_locked(sea, time, bodies, (0.05, locks), None, scratch)).is_some() {
        let states = format!("{:?}", Vec::from_iter(bodies.iter().map(|body| body.state)));
        assert!(!states.contains("NaN") && !states.contains("inf"), "{states}");
    }
}

/// The small scenes, noise, and the way that each preset looks.
pub fn seeds() -> Vec<Vec<u8>> {
    // The beds of some are past the fuzzer's limit.
    let looks = Scene::presets().flat_map(Scene::open).map(|preset| {
        let mut scene = Scene::default();
        (scene.look, scene.sky, scene.camera) = (preset.look, preset.sky, preset.camera);
        scene.terrain = preset.terrain;
        scene.to_toml()
    });
    let noise = "format = 2\n[sea.noise]\ntile = 40.0\namplitude = 0.2\nvelocity = [1.0, -2.0]\n";
    let art = "format = 2\nsky = { sun = 'angles', rotation = 30.0 }\n[look]\n\
               realistic = { mask_angle = 50.0, gloss = [{ at = 0.2, opacity = 0.5 }] }\n\
               foam = { contact_source = 'both', peak_threshold = 0.7 }\n\
               detail = { kind = 'noise', layer = [{ green = 'down', normal_strength = 2.0 }] }\n";
    let weather = "format = 2\n[sea]\ndepth = 20.0\nnorth = 30.0\ncurrent = [0.5, -1.0]\nrepeat = 60.0\n\
                   density = 1010.0\nwind = { speed = 9.0, coming_from = 200.0, gusts = 0.1 }\n\
                   wave = [{ period = 7.0, amplitude = 0.3 }]\n\
                   [[sea.spectrum]]\nkind = 'table'\nwaves = 6\nfrequency = [0.1, 0.2]\ndensity = [2.0, 1.0]\n\
                   moments = [[10.0, 0.9, 12.0, 0.6], [80.0, 0.5, 0.0, 0.1]]\n\
                   [[weather]]\nstart = 1.0\nduration = 30.0\ncurrent = [2.0, 0.0]\nwind.speed = 'auto'\n\
                   [[weather]]\nstart = 9.0\nduration = 5.0\n[[weather.spectrum]]\nkind = 'directional'\n\
                   waves = 6\nfrequency = [0.1, 0.2]\ndirections = [0.0, 90.0]\ndensity = [[0.1, 0.0], [0.0, 0.01]]\n";
    OWN.into_iter()
        .chain([noise, art, weather])
        .map(String::from)
        .chain(looks)
        .map(String::into_bytes)
        .collect()
}

/// Changes a number, or borrows lines from a seed, a preset or the manual.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    static OTHERS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        let preset = |name| format!("{FOLDER}/../../wave-io/presets/{name}.toml");
        let presets = Scene::presets().map(|name| std::fs::read_to_string(preset(name)).unwrap());
        let pages = [include_str!("../../docs/scenes.md"), include_str!("../../docs/sites.md")];
        let examples = pages.into_iter().flat_map(|page| page.split("```toml\n").skip(1));
        let examples = examples.filter_map(|rest| Some(rest.split_once("```")?.0.to_owned()));
        presets.chain(examples).map(String::into_bytes).chain(seeds()).collect()
    });
    mutation::text(input, &OTHERS, rng)
}
