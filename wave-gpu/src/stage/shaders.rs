//! The one table through which all of the stage's WGSL passes.

use wave_render::shaders;

macro_rules! table {
    ($($name:literal),*) => { &[$(($name, include_str!($name))),*] };
}

/// Each source by its path under this folder.
const SOURCES: &[(&str, &str)] = table![
    "common.wgsl",
    "ground.wgsl",
    "instance.wgsl",
    "labels.wgsl",
    "lamps.wgsl",
    "lighting.wgsl",
    "lines.wgsl",
    "models.wgsl",
    "post/common.wgsl",
    "post/output.wgsl",
    "post/tone.wgsl",
    "sand.wgsl",
    "shading.wgsl",
    "sky/backdrop.wgsl",
    "sky/cloud_cover.wgsl",
    "sky/clouds.wgsl",
    "sky/image.wgsl",
    "sky/night.wgsl",
    "sky/noise.wgsl",
    "sky/sky.wgsl",
    "sky/view.wgsl",
    "surface.wgsl",
    "transparency.wgsl",
    "terrain/cartoon.wgsl",
    "terrain/classify.wgsl",
    "terrain/fragment.wgsl",
    "terrain/material.wgsl",
    "terrain/mesh.wgsl",
    "terrain/pool.wgsl",
    "terrain/realistic.wgsl",
    "terrain/relief.wgsl",
    "terrain/textures.wgsl",
    "terrain/uniform.wgsl"
];

/// The stage's sources, then those of the water and its effects.
pub const ALL: [(&str, &str); SOURCES.len() + shaders::ALL.len()] =
    shaders::concat(SOURCES, shaders::ALL);
