//! Models to draw, as plain data. `wave-io` reads or generates them, and `wave-gpu` draws them.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// A drawn object, in metres about its own origin, with Y up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// One part for each material.
    pub parts: Vec<Part>,
    /// Lines for the user on what was left out of its file, such as a texture that cannot be read.
    pub warnings: Vec<String>,
}

impl Model {
    /// A model of these parts.
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts, warnings: Vec::new() }
    }
}

/// Triangles that share a material. Both sides of a triangle are drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The vertices that `indices` refers to.
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, anticlockwise from outside.
    pub indices: Vec<u32>,
    /// The material of every triangle.
    pub material: Material,
}

impl Part {
    /// The triangles that `indices` make of `vertices`.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>, material: Material) -> Self {
        Self { vertices, indices, material }
    }
}

/// A vertex of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// In metres.
    pub position: [f32; 3],
    /// A unit vector out of the surface.
    pub normal: [f32; 3],
    /// Texture coordinates, from (0, 0) at the top left to (1, 1). The texture repeats.
    pub uv: [f32; 2],
    /// Linear RGB from 0 to 1, which multiplies the material's colour.
    pub colour: [f32; 3],
}

impl Vertex {
    /// A vertex with these fields.
    pub fn new(position: [f32; 3], normal: [f32; 3], uv: [f32; 2], colour: [f32; 3]) -> Self {
        Self { position, normal, uv, colour }
    }
}

/// A material in glTF's metallic-roughness model. The default is matt white.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Base colour, in linear RGB from 0 to 1.
    pub colour: [f32; 3],
    /// From 0, a mirror, to 1, chalk.
    pub roughness: f32,
    /// 0 for paint, wood and stone; 1 for bare metal.
    pub metallic: f32,
    /// For foliage, from 0 to 1: how much light wraps round it and passes through. Above 0, the back
    /// of a triangle keeps the front's normal.
    pub translucency: f32,
    /// Light given off, in linear RGB, where 1 is as bright as white paint under the noon sun.
    pub emission: [f32; 3],
    /// Multiplies the base colour.
    pub texture: Option<Arc<Texture>>,
    /// How transparent it is. By default, texels whose alpha is under a half are holes. **Experimental.**
    pub alpha: Alpha,
}

/// How a material uses its texture's alpha, as glTF's `alphaMode` does.
///
/// **Experimental.** How blended materials are sorted and lit may change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Alpha {
    /// Alpha is ignored.
    Opaque,
    /// Each texel is either opaque or a hole.
    Mask {
        /// Texels whose alpha is under this, from 0 to 1, are holes.
        cutoff: f32,
    },
    /// What lies behind shows through, as with glass.
    Blend {
        /// From 0, invisible, to 1. The texture's alpha multiplies it.
        opacity: f32,
    },
}

impl Default for Material {
    fn default() -> Self {
        Self {
            colour: [1.0; 3],
            roughness: 0.7,
            metallic: 0.0,
            translucency: 0.0,
            emission: [0.0; 3],
            texture: None,
            alpha: Alpha::Mask { cutoff: 0.5 },
        }
    }
}

/// An sRGB image with alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Width and height, in texels.
    pub size: [u32; 2],
    /// Four bytes to a texel, in rows from the top.
    pub rgba: Vec<u8>,
}

impl Texture {
    /// A texture of this width and height, from its texels.
    pub fn new(size: [u32; 2], rgba: Vec<u8>) -> Self {
        Self { size, rgba }
    }
}
