//! The one table through which all of the stage's WGSL passes.

use crate::{EFFECT_SHADERS, WaterRenderer};

macro_rules! table {
    ($($name:literal),*) => { &[$(($name, include_str!($name))),*] };
}

/// Each source by its path under this folder.
const SOURCES: &[(&str, &str)] = table![
    "common.wgsl",
    "ground.wgsl",
    "lighting.wgsl",
    "lines.wgsl",
    "models.wgsl",
    "post.wgsl",
    "sand.wgsl",
    "sky/backdrop.wgsl",
    "sky/clouds.wgsl",
    "sky/noise.wgsl",
    "sky/sky.wgsl",
    "terrain/cartoon.wgsl",
    "terrain/land.wgsl",
    "terrain/mesh.wgsl",
    "terrain/natural.wgsl",
    "terrain/pool.wgsl",
    "terrain/relief.wgsl",
    "terrain/swatches.wgsl"
];

/// The stage's sources, then the water's, then its effects'.
pub const ALL: [(&str, &str); SOURCES.len() + WaterRenderer::SHADERS.len() + EFFECT_SHADERS.len()] = {
    let mut all = [("", ""); _];
    let (own, others) = all.split_at_mut(SOURCES.len());
    let (waters, effects) = others.split_at_mut(WaterRenderer::SHADERS.len());
    own.copy_from_slice(SOURCES);
    waters.copy_from_slice(WaterRenderer::SHADERS);
    effects.copy_from_slice(EFFECT_SHADERS);
    all
};
