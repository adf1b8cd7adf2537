//! The few materials that generated models are made of.

use std::sync::Arc;

use glam::Vec3;
use wave_core::model::{Material, Texture};

use super::noise::{random, tiling};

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
            Self::Lamp => (0.2, None),
        };
        match self {
            Self::Metal => material.metallic = 1.0,
            // Stands in for the reflections from both faces of a pane, and from the pane opposite.
            Self::Glass => material.metallic = 0.6,
            Self::Lamp => material.emission = [2.4, 1.4, 0.4],
            _ => {}
        }
        material
    }
}

/// `shade` gives sRGB from 0 to 1 at a place in the unit square.
fn paint(shade: fn([f32; 2]) -> [f32; 3]) -> Arc<Texture> {
    let texel = |index: u32| {
        let [r, g, b] = shade([index % TEXELS, index / TEXELS].map(|at| at as f32 / TEXELS as f32));
        [r, g, b, 1.0].map(|channel| (255.0 * channel) as u8)
    };
    Arc::new(Texture { size: [TEXELS; 2], rgba: (0..TEXELS * TEXELS).flat_map(texel).collect() })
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
    [0.84 + 0.16 * tiling(uv, [23, 23]) + 0.08 * tiling(uv, [5, 5]); 3]
}
