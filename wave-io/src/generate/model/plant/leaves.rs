//! Alpha-tested foliage textures. Each maps UV to a brightness and whether the texel is opaque.
//! Stems run along U.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use crate::model::noise::{random, tiling_noise};

/// Long leaflets either side of a rib.
pub fn frond([u, v]: [f32; 2]) -> (f32, bool) {
    let out = (2.0 * v - 1.0).abs();
    let phase = 22.0 * (u - 0.13 * out) + 3.0;
    let variation = random(phase as u32 + 64 * u32::from(v > 0.5));
    let width = 0.95 * (1.0 - (out / (0.82 + 0.18 * variation)).powi(3));
    let leaflet = (2.0 * phase.fract() - 1.0).abs() < width && phase > 5.0;
    if out < 0.05 { (1.0, true) } else { (0.72 + 0.16 * variation + 0.12 * out, leaflet) }
}

/// A conifer's bough: swept twigs, thick with needles and paler at their tips.
pub fn needles([u, v]: [f32; 2]) -> (f32, bool) {
    let across = (2.0 * v - 1.0).abs();
    let out = across / (0.02 + (PI * u.powf(0.8)).sin().max(0.0).powf(0.7));
    let phase = 7.0 * (u - 0.3 * across) + 3.0 + 0.4 * f32::from(v > 0.5);
    let fuzz = tiling_noise([u, v], [30, 30]);
    let width = 1.1 - 0.75 * out * out + 0.5 * fuzz;
    let twig = (2.0 * phase.fract() - 1.0).abs();
    (0.66 + 0.26 * out.min(1.0) - 0.12 * twig + 0.14 * fuzz, out < 1.0 && twig < width)
}

/// A round spray of pointed leaves.
pub fn spray(uv: [f32; 2]) -> (f32, bool) {
    const LEAVES: u32 = 56;
    let point = Vec2::from(uv) - 0.5;
    let leaf = |index: u32| {
        let radius = 0.4 * ((index as f32 + 0.5) / LEAVES as f32).sqrt();
        if (point.length() - radius).abs() > 0.09 {
            return None;
        }
        let angle = TAU * 0.382 * index as f32;
        let offset = point - radius * Vec2::from_angle(angle);
        let axis = Vec2::from_angle(angle + 2.0 * random(index) - 1.0);
        let local = vec2(offset.dot(axis) / 0.09, offset.perp_dot(axis) / 0.04);
        let shade = 0.66 + 0.28 * random(index + LEAVES) + 0.06 * local.y.signum();
        (local.y.abs() < 1.0 - local.x * local.x).then_some(shade)
    };
    (0..LEAVES).find_map(leaf).map_or((0.78, false), |shade| (shade, true))
}

/// A tuft of bending blades.
pub fn blades([u, v]: [f32; 2]) -> (f32, bool) {
    let blade = |index: u32| {
        let (root, along) = (random(index) - 0.5, u / (0.55 + 0.45 * random(index + 32)));
        let middle =
            0.5 + 0.55 * root + (0.2 * root + 0.2 * random(index + 64) - 0.1) * along * along;
        ((v - middle).abs() < 0.016 * (1.0 - along.powi(3)))
            .then(|| 0.75 + 0.25 * random(index + 96))
    };
    (0..22).find_map(blade).map_or((0.85, false), |shade| (shade, true))
}
