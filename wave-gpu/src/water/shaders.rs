//! The one table through which all of the water's WGSL passes.

use std::collections::HashMap;

use super::uniforms::Uniforms;
use crate::gpu;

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
pub struct Shaders(HashMap<&'static str, String>);

impl Shaders {
    pub fn new(replacement: &dyn Fn(&str) -> Option<String>) -> Self {
        Self(
            SOURCES
                .iter()
                .map(|&(name, text)| (name, replacement(name).unwrap_or_else(|| text.into())))
                .collect(),
        )
    }

    /// A module of `head`, the uniforms, `medium.wgsl`, `common.wgsl` and the named sources.
    pub fn module(&self, device: &wgpu::Device, head: &str, names: &[&str]) -> wgpu::ShaderModule {
        let sources = ["medium", "common"]
            .iter()
            .chain(names)
            .map(|name| &*self.0[&*format!("water/{name}.wgsl")]);
        let uniforms = Uniforms::wgsl();
        let text: Vec<&str> = [head, &uniforms].into_iter().chain(sources).collect();
        gpu::module(device, names[names.len() - 1], text.join("\n"))
    }
}
