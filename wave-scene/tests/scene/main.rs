//! Tests of the public API. Those that draw need an adapter.

mod animation;
mod drawing;
mod own_assets;
mod state;

use wave_io::Scene;
use wave_scene::SceneState;

/// A scene that is quick to draw, with these lines added.
fn scene(lines: &str) -> Scene {
    Scene::parse(&format!("format = 1\nlook.tier = 'low'\nsky.cloud_cover = 0\n{lines}"), "")
        .unwrap()
}

fn state_at(scene: &Scene, time: f64) -> SceneState {
    SceneState::new(scene.clone(), scene.build_sea(&mut |_| ()).unwrap(), time).unwrap()
}
