//! The SCENE argument.

use crate::output;
use anyhow::Result;
use std::path::Path;
use wave_core::Sea;
use wave_io::Scene;
use web_time::{Duration, Instant};

/// How long a bake goes without saying how far it has come.
const QUIET: Duration = Duration::from_secs(2);

/// The argument's help, which lists the presets.
pub fn help() -> String {
    format!("A scene file, or a preset: {}", Scene::presets().collect::<Vec<_>>().join(", "))
}

/// The sea of a scene file or preset.
pub fn sea(scene: &Path) -> Result<Sea> {
    build(&Scene::open(scene)?)
}

/// Builds a scene's sea, with progress on standard error if that is slow.
pub fn build(scene: &Scene) -> Result<Sea> {
    let mut said = Instant::now();
    let progress = &mut |done: f64| {
        if done < 1.0 && said.elapsed() >= QUIET {
            output::note(format_args!("Baking the site: {:.0}%", 100.0 * done));
            said = Instant::now();
        }
    };
    Ok(scene.build_sea(progress)?)
}
