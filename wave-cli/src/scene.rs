//! The SCENE argument: opening it, building its sea and simulating its bodies. Warnings and
//! progress go to standard error.

use crate::output::{self, Progress};
use anyhow::Result;
use std::path::Path;
use wave_core::Sea;
use wave_io::Scene;
use wave_scene::{Assets, SceneState};

/// The argument's help, which lists the presets.
pub fn help() -> String {
    format!("A scene file, or a preset: {}", Scene::presets().collect::<Vec<_>>().join(", "))
}

/// The sea of a scene file or preset.
pub fn sea(scene: &Path) -> Result<Sea> {
    build_sea(&Scene::open(scene)?)
}

pub fn assets(scene: &Scene) -> Result<Assets> {
    Ok(Assets::load(scene).inspect(|assets| output::warn(assets.warnings()))?)
}

pub fn build_sea(scene: &Scene) -> Result<Sea> {
    output::warn(&scene.warnings());
    let mut progress = Progress::start();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    Ok(scene.build_sea_on_threads(threads, &mut |done| {
        if done < 1.0 {
            progress.report(format_args!("Baking the site: {:.0}%", 100.0 * done));
        }
    })?)
}

/// Builds the sea and the bodies, and simulates up to `time` in seconds.
pub fn state_at(scene: Scene, time: f64) -> Result<SceneState> {
    let mut state = start(scene, time)?;
    advance(&mut state, time)?;
    Ok(state)
}

/// The first half of [`state_at`], which simulates nothing.
pub fn start(scene: Scene, first_frame: f64) -> Result<SceneState> {
    let sea = build_sea(&scene)?;
    let state = SceneState::at_start(scene, sea, first_frame)?;
    state.bodies.notes().iter().for_each(output::note);
    Ok(state)
}

/// Simulates up to `time` in seconds.
pub fn advance(state: &mut SceneState, time: f64) -> Result<()> {
    let (start, mut progress) = (state.time(), Progress::start());
    while !state.advance_towards(time)? {
        progress.simulated(state.time() - start, time - start);
    }
    Ok(())
}
