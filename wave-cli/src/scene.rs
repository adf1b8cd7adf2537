//! The SCENE argument.

use anyhow::Result;
use std::path::Path;
use wave_core::Sea;
use wave_io::Scene;

/// The argument's help, which lists the presets.
pub fn help() -> String {
    format!("A scene file, or a preset: {}", Scene::presets().collect::<Vec<_>>().join(", "))
}

/// The sea of a scene file or preset.
pub fn sea(scene: &Path) -> Result<Sea> {
    Ok(Sea::new(&Scene::open(scene)?.sea)?)
}
