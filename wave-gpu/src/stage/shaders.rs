//! The one table through which all of the stage's WGSL passes.

use crate::WaterRenderer;

macro_rules! table {
    ($($name:literal),*) => { &[$(($name, include_str!($name))),*] };
}

/// Each source by its path under this folder.
pub const SOURCES: &[(&str, &str)] = table![
    "common.wgsl",
    "ground.wgsl",
    "lighting.wgsl",
    "lines.wgsl",
    "models.wgsl",
    "post.wgsl",
    "sky/backdrop.wgsl",
    "sky/clouds.wgsl",
    "sky/noise.wgsl",
    "sky/sky.wgsl"
];

/// The stage's sources, then the water's.
pub const ALL: [(&str, &str); SOURCES.len() + WaterRenderer::SHADERS.len()] = {
    let mut all = [("", ""); _];
    let (own, waters) = all.split_at_mut(SOURCES.len());
    own.copy_from_slice(SOURCES);
    waters.copy_from_slice(WaterRenderer::SHADERS);
    all
};

/// Joins the named sources, after `common.wgsl`, into one module's text.
pub fn join(names: &[&str], replacement: &dyn Fn(&str) -> Option<String>) -> String {
    SOURCES
        .iter()
        .filter(|(name, _)| *name == "common.wgsl" || names.contains(name))
        .map(|&(name, text)| replacement(name).unwrap_or_else(|| text.to_owned()) + "\n")
        .collect()
}
