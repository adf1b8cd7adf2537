//! The few materials that generated models are made of.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use wave_core::model::{Material, Texture};

use super::noise::{random, tiling};
use super::plant::leaves;

/// Texels along a side of each texture, which covers a square metre.
const TEXELS: u32 = 192;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Paint,
    /// Its grain runs along the first texture coordinate.
    Timber,
    Varnish,
    /// Caulked planks. Seams in a texture stay smooth from afar, where modelled ones would flicker.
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

/// A finish in a colour.
#[derive(Clone, Copy)]
pub struct Coat {
    pub finish: Finish,
    /// Linear RGB.
    pub colour: Vec3,
}

impl Coat {
    /// The same, a little darker or lighter, as one plank is beside the next.
    pub fn varied(self, key: u32, spread: f32) -> Self {
        let shade = 1.0 + spread * (2.0 * random(key) - 1.0);
        Self { colour: (self.colour * shade).min(Vec3::ONE), ..self }
    }
}

pub const WHITE: Coat = Finish::Paint.coloured(0.84, 0.82, 0.76);
pub const RED: Coat = Finish::Paint.coloured(0.62, 0.035, 0.02);
pub const BLACK: Coat = Finish::Matt.coloured(0.018, 0.018, 0.02);
pub const PINE: Coat = Finish::Timber.coloured(0.60, 0.39, 0.19);
pub const STEEL: Coat = Finish::Metal.coloured(0.5, 0.52, 0.54);
pub const LAMP: Coat = Finish::Lamp.coloured(0.9, 0.7, 0.35);

impl Finish {
    pub const fn coloured(self, red: f32, green: f32, blue: f32) -> Coat {
        Coat { finish: self, colour: Vec3::new(red, green, blue) }
    }

    pub fn material(self) -> Material {
        static MADE: [OnceLock<Material>; Finish::Lamp as usize + 1] =
            [const { OnceLock::new() }; _];
        MADE[self as usize].get_or_init(|| self.make()).clone()
    }

    fn make(self) -> Material {
        let mut material = Material::default();
        (material.roughness, material.texture) = match self {
            Self::Paint => (0.38, Some(paint(weathering))),
            Self::Timber => (0.75, Some(paint(grain))),
            Self::Varnish => (0.3, Some(paint(grain))),
            Self::Deck => (0.7, Some(paint(planks))),
            Self::Stone => (0.85, Some(paint(speckle))),
            Self::Metal => (0.4, None),
            Self::Glass => (0.06, None),
            Self::Matt => (0.7, None),
            Self::Vinyl => (0.25, None),
            Self::Tile => (0.25, Some(paint(tiles))),
            Self::Paving => (0.8, Some(paint(flags))),
            Self::Ringed => (0.9, Some(paint(rings))),
            Self::Frond => (0.85, Some(cut(leaves::frond))),
            Self::Needles => (1.0, Some(cut(leaves::needles))),
            Self::Leaves => (0.85, Some(cut(leaves::spray))),
            Self::Blades => (1.0, Some(cut(leaves::blades))),
            Self::Lamp => (0.2, None),
        };
        match self {
            Self::Metal => material.metallic = 1.0,
            // Stands in for the reflections from both faces of a pane, and from the pane opposite.
            Self::Glass => material.metallic = 0.6,
            Self::Frond | Self::Leaves | Self::Blades => material.translucency = 0.5,
            Self::Needles => material.translucency = 0.3,
            Self::Lamp => material.emission = [2.4, 1.4, 0.4],
            _ => {}
        }
        material
    }
}

/// `shade` gives sRGB from 0 to 1 at a place in the unit square.
fn paint(shade: fn([f32; 2]) -> [f32; 3]) -> Arc<Texture> {
    texture(|uv| (shade(uv), true))
}

/// `shade` gives a grey, and whether there is anything there.
fn cut(shade: fn([f32; 2]) -> (f32, bool)) -> Arc<Texture> {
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

/// Faint rusty runs, as rain and spray leave them.
fn weathering(uv: [f32; 2]) -> [f32; 3] {
    let stain = (tiling(uv, [13, 2]) - 0.1).max(0.0).powi(2);
    [1.0 - 0.22 * stain, 1.0 - 0.3 * stain, 1.0 - 0.42 * stain]
}

/// Growth rings cut lengthwise, over fine fibres.
fn grain(uv: [f32; 2]) -> [f32; 3] {
    let ring = (24.0 * uv[1] + 2.2 * tiling(uv, [1, 5])).rem_euclid(1.0);
    let dark = 0.14 * ring.powi(3) + 0.1 * (0.7 + tiling(uv, [2, 23]));
    [1.0 - 0.85 * dark, 1.0 - dark, 1.0 - 1.2 * dark]
}

fn planks([u, v]: [f32; 2]) -> [f32; 3] {
    let (plank, across) = ((8.0 * v) as u32, (8.0 * v).fract());
    let shade = if across < 0.07 { 0.3 } else { 0.86 + 0.14 * random(plank) };
    grain([u + random(plank + 8), v]).map(|channel| channel * shade)
}

fn speckle(uv: [f32; 2]) -> [f32; 3] {
    let crack =
        (1.0 - 22.0 * tiling(uv, [3, 4]).abs()).max(0.0) * tiling(uv, [2, 2]).clamp(0.0, 0.3);
    [0.84 + 0.14 * tiling(uv, [23, 23]) + 0.14 * tiling(uv, [5, 5]) - crack; 3]
}

/// Which of `count` by `count` squares a place is in, as a number from 0 to 1, or `None` in a
/// joint of this width.
fn square(uv: [f32; 2], count: f32, joint: f32) -> Option<f32> {
    let [u, v] = uv.map(|at| count * at + 1e-3);
    (u.fract().min(v.fract()) > count * joint).then(|| random(u as u32 + 16 * v as u32))
}

fn tiles(uv: [f32; 2]) -> [f32; 3] {
    square(uv, 8.0, 0.008).map_or([0.7; 3], |glaze| [0.84 + 0.16 * glaze, 0.92 + 0.08 * glaze, 1.0])
}

fn flags(uv: [f32; 2]) -> [f32; 3] {
    let stone = |tone: f32| 0.91 + 0.06 * tone + 0.04 * tiling(uv, [4, 14]);
    [square(uv, 2.0, 0.008).map_or(0.68, stone); 3]
}

fn rings(uv: [f32; 2]) -> [f32; 3] {
    let ring = (5.0 * uv[1] + 0.3 * tiling(uv, [3, 3])).rem_euclid(1.0);
    [0.92 - 0.35 * ring.powi(4) + 0.1 * tiling(uv, [24, 4]); 3]
}
