//! The one table through which all of the stage's WGSL passes.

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

/// Joins the named sources, after `common.wgsl`, into one module's text.
pub fn join(names: &[&str], replacement: &dyn Fn(&str) -> Option<String>) -> String {
    SOURCES
        .iter()
        .filter(|(name, _)| *name == "common.wgsl" || names.contains(name))
        .map(|&(name, text)| replacement(name).unwrap_or_else(|| text.to_owned()) + "\n")
        .collect()
}
