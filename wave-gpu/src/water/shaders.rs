//! The one table through which all of the water's WGSL passes.

use super::uniforms::Uniforms;
use crate::gpu;
use crate::workshop::Sources;

macro_rules! table {
    ($($name:literal),*) => {
        &[$((concat!("water/", $name, ".wgsl"), include_str!(concat!("shaders/", $name, ".wgsl")))),*]
    };
}

pub const SOURCES: &[(&str, &str)] = table![
    "canvas",
    "cartoon",
    "common",
    "copy",
    "debug",
    "foam",
    "lens",
    "marks",
    "medium",
    "mesh",
    "open",
    "paint",
    "patterns",
    "pixel",
    "placer",
    "realistic",
    "ripples",
    "scene",
    "site",
    "sky",
    "solid",
    "underside",
    "veil"
];

/// The text of each source, as built in or as replaced.
#[derive(Clone)]
pub struct Shaders(Sources);

impl Shaders {
    pub fn new(replacement: &dyn Fn(&str) -> Option<String>) -> Self {
        Self(Sources::new(SOURCES, replacement))
    }

    /// A module of `head`, the uniforms, `medium.wgsl`, `common.wgsl` and the named sources.
    pub fn module(&self, device: &wgpu::Device, head: &str, names: &[&str]) -> wgpu::ShaderModule {
        let files: Vec<_> = ["medium", "common"]
            .iter()
            .chain(names)
            .map(|name| format!("water/{name}.wgsl"))
            .collect();
        let written = self.0.join(&Vec::from_iter(files.iter().map(String::as_str)));
        gpu::module(device, names[names.len() - 1], [head, &Uniforms::wgsl(), &written].join("\n"))
    }
}
