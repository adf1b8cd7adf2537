//! Materials and procedural textures for the generated models.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use wave_core::model::{Material, Texture};

use super::noise::{random, tiling_noise};
use super::plant::leaves;

/// Texels along a side of each texture, which covers a square metre.
const TEXELS: u32 = 192;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MaterialKind {
    Paint,
    /// Its grain runs along the first texture coordinate.
    Timber,
    Varnish,
    /// Caulked planks. The seams are in the texture, since modelled ones would alias at a distance.
    Deck,
    Stone,
    Metal,
    Glass,
    Matt,
    Vinyl,
    Tile,
    Paving,
    /// A palm's bark.
    Ringed,
    Frond,
    Needles,
    Leaves,
    Blades,
    Lamp,
}

/// A material and a vertex colour.
#[derive(Clone, Copy)]
pub struct TintedMaterial {
    pub kind: MaterialKind,
    /// Linear RGB.
    pub colour: Vec3,
}

impl TintedMaterial {
    /// Scales the brightness by a random factor within 1 ± `spread`.
    pub fn varied(self, key: u32, spread: f32) -> Self {
        let shade = 1.0 + spread * (2.0 * random(key) - 1.0);
        Self { colour: (self.colour * shade).min(Vec3::ONE), ..self }
    }
}

pub const WHITE: TintedMaterial = MaterialKind::Paint.coloured(0.84, 0.82, 0.76);
pub const RED: TintedMaterial = MaterialKind::Paint.coloured(0.62, 0.035, 0.02);
pub const BLACK: TintedMaterial = MaterialKind::Matt.coloured(0.018, 0.018, 0.02);
pub const PINE: TintedMaterial = MaterialKind::Timber.coloured(0.60, 0.39, 0.19);
pub const STEEL: TintedMaterial = MaterialKind::Metal.coloured(0.5, 0.52, 0.54);
pub const LAMP: TintedMaterial = MaterialKind::Lamp.coloured(0.9, 0.7, 0.35);

impl MaterialKind {
    pub const fn coloured(self, red: f32, green: f32, blue: f32) -> TintedMaterial {
        TintedMaterial { kind: self, colour: Vec3::new(red, green, blue) }
    }

    pub fn material(self) -> Material {
        static CACHE: [OnceLock<Material>; MaterialKind::Lamp as usize + 1] =
            [const { OnceLock::new() }; _];
        CACHE[self as usize].get_or_init(|| self.make()).clone()
    }

    fn make(self) -> Material {
        let mut material = Material::default();
        (material.roughness, material.texture) = match self {
            Self::Paint => (0.38, Some(opaque_texture(weathering))),
            Self::Timber => (0.75, Some(opaque_texture(grain))),
            Self::Varnish => (0.3, Some(opaque_texture(grain))),
            Self::Deck => (0.7, Some(opaque_texture(planks))),
            Self::Stone => (0.85, Some(opaque_texture(speckle))),
            Self::Metal => (0.4, None),
            Self::Glass => (0.06, None),
            Self::Matt => (0.7, None),
            Self::Vinyl => (0.25, None),
            Self::Tile => (0.25, Some(opaque_texture(tiles))),
            Self::Paving => (0.8, Some(opaque_texture(flagstones))),
            Self::Ringed => (0.9, Some(opaque_texture(rings))),
            Self::Frond => (0.85, Some(cutout_texture(leaves::frond))),
            Self::Needles => (1.0, Some(cutout_texture(leaves::needles))),
            Self::Leaves => (0.85, Some(cutout_texture(leaves::spray))),
            Self::Blades => (1.0, Some(cutout_texture(leaves::blades))),
            Self::Lamp => (0.2, None),
        };
        match self {
            Self::Metal => material.metallic = 1.0,
            // Approximates the reflections from both faces of a pane, and from the pane opposite.
            Self::Glass => material.metallic = 0.6,
            Self::Frond | Self::Leaves | Self::Blades => material.translucency = 0.5,
            Self::Needles => material.translucency = 0.3,
            Self::Lamp => material.emission = [2.4, 1.4, 0.4],
            _ => {}
        }
        material
    }
}

/// `shade` maps UV to sRGB from 0 to 1.
fn opaque_texture(shade: fn([f32; 2]) -> [f32; 3]) -> Arc<Texture> {
    texture(|uv| (shade(uv), true))
}

/// An alpha-tested texture. `shade` maps UV to a grey and whether the texel is opaque.
fn cutout_texture(shade: fn([f32; 2]) -> (f32, bool)) -> Arc<Texture> {
    texture(|uv| {
        let (grey, solid) = shade(uv);
        ([grey; 3], solid)
    })
}

fn texture(shade: impl Fn([f32; 2]) -> ([f32; 3], bool)) -> Arc<Texture> {
    let texel = |index: u32| {
        let uv = [index % TEXELS, index / TEXELS].map(|at| at as f32 / TEXELS as f32);
        let ([r, g, b], solid) = shade(uv);
        [r, g, b, solid.into()].map(|channel| (255.0 * channel) as u8)
    };
    Arc::new(Texture::new([TEXELS; 2], (0..TEXELS * TEXELS).flat_map(texel).collect()))
}

/// Faint vertical rust stains.
fn weathering(uv: [f32; 2]) -> [f32; 3] {
    let stain = (tiling_noise(uv, [13, 2]) - 0.1).max(0.0).powi(2);
    [1.0 - 0.22 * stain, 1.0 - 0.3 * stain, 1.0 - 0.42 * stain]
}

/// Growth rings cut lengthwise, over fine fibres.
fn grain(uv: [f32; 2]) -> [f32; 3] {
    let ring = (24.0 * uv[1] + 2.2 * tiling_noise(uv, [1, 5])).rem_euclid(1.0);
    let dark = 0.14 * ring.powi(3) + 0.1 * (0.7 + tiling_noise(uv, [2, 23]));
    [1.0 - 0.85 * dark, 1.0 - dark, 1.0 - 1.2 * dark]
}

fn planks([u, v]: [f32; 2]) -> [f32; 3] {
    let (plank, across) = ((8.0 * v) as u32, (8.0 * v).fract());
    let shade = if across < 0.07 { 0.3 } else { 0.86 + 0.14 * random(plank) };
    grain([u + random(plank + 8), v]).map(|channel| channel * shade)
}

fn speckle(uv: [f32; 2]) -> [f32; 3] {
    let crack = (1.0 - 22.0 * tiling_noise(uv, [3, 4]).abs()).max(0.0)
        * tiling_noise(uv, [2, 2]).clamp(0.0, 0.3);
    [0.84 + 0.14 * tiling_noise(uv, [23, 23]) + 0.14 * tiling_noise(uv, [5, 5]) - crack; 3]
}

/// A random value from 0 to 1 for each tile of a `count` by `count` grid, or `None` in a joint.
fn tile_value(uv: [f32; 2], count: f32, joint: f32) -> Option<f32> {
    let [u, v] = uv.map(|at| count * at + 1e-3);
    (u.fract().min(v.fract()) > count * joint).then(|| random(u as u32 + 16 * v as u32))
}

fn tiles(uv: [f32; 2]) -> [f32; 3] {
    tile_value(uv, 8.0, 0.008)
        .map_or([0.7; 3], |glaze| [0.84 + 0.16 * glaze, 0.92 + 0.08 * glaze, 1.0])
}

fn flagstones(uv: [f32; 2]) -> [f32; 3] {
    let stone = |tone: f32| 0.91 + 0.06 * tone + 0.04 * tiling_noise(uv, [4, 14]);
    [tile_value(uv, 2.0, 0.008).map_or(0.68, stone); 3]
}

fn rings(uv: [f32; 2]) -> [f32; 3] {
    let ring = (5.0 * uv[1] + 0.3 * tiling_noise(uv, [3, 3])).rem_euclid(1.0);
    [0.92 - 0.35 * ring.powi(4) + 0.1 * tiling_noise(uv, [24, 4]); 3]
}
