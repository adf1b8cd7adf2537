//! Generates the scene's images: a normal map, a height map, a gloss ramp and a panorama.

use std::error::Error;
use std::f32::consts::{PI, TAU};
use std::path::{Path, PathBuf};
use wave_core::glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use wave_scene::image::{ImageBuffer, Luma, Rgb, Rgba};

/// Writes the scene and its images, and returns the scene's path. The maps are `side` pixels wide.
pub fn write_scene(folder: &Path, side: u32) -> Result<PathBuf, Box<dyn Error>> {
    std::fs::create_dir_all(folder)?;
    let uv = |x: u32, y: u32| (vec2(x as f32, y as f32) + 0.5) / side as f32;
    let code = |value: f32| (65535.0 * value) as u16;
    let normal = |x, y| Rgb((0.5 + 0.5 * ripple_normal(uv(x, y))).to_array().map(code));
    ImageBuffer::from_fn(side, side, normal).save(folder.join("ripples-normal.png"))?;
    let height = |x, y| Luma([code(chop_height(uv(x, y)))]);
    ImageBuffer::from_fn(side, side, height).save(folder.join("chop-height.png"))?;
    let stop = |x, _| Rgba(gloss(x as f32 / 255.0).map(code));
    ImageBuffer::from_fn(256, 1, stop).save(folder.join("gloss.png"))?;
    let radiance = |x, y| Rgb(sky(uv(x, y) / vec2(8.0, 4.0)).to_array());
    ImageBuffer::from_fn(8 * side, 4 * side, radiance).save(folder.join("sky.exr"))?;
    let path = folder.join("scene.toml");
    std::fs::write(&path, include_str!("scene.toml"))?;
    Ok(path)
}

/// A hash of two whole numbers, from 0 to 1.
fn random(a: i32, b: i32) -> f32 {
    let bits = (a as u32).wrapping_mul(0x9E37_79B1) ^ (b as u32).wrapping_mul(0x85EB_CA6B);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    ((bits ^ bits >> 13).wrapping_mul(0x297A_2D39) >> 8) as f32 / 16_777_216.0
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Octaves of value noise, from 0 to 1. It repeats after `period` cells.
fn noise(point: Vec2, period: i32, octaves: i32) -> f32 {
    let octave = |octave: i32| {
        let at = point * (1 << octave) as f32;
        let (cell, ease) = (at.floor(), (at - at.floor()).map(|t| smoothstep(0.0, 1.0, t)));
        let wrap = |index: i32| index.rem_euclid(period << octave);
        let corner =
            |x, y| random(wrap(cell.x as i32 + x), wrap(cell.y as i32 + y) + 7919 * octave);
        let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * ease.x;
        (row(0) + (row(1) - row(0)) * ease.y - 0.5) * 0.55_f32.powi(octave)
    };
    0.5 + 0.5 * (0..octaves).map(octave).sum::<f32>()
}

/// Tiling ripples in tangent space, with green towards the top of the image.
fn ripple_normal(uv: Vec2) -> Vec3 {
    let slope_of = |wave: i32| {
        let heading = Vec2::from_angle(2.6 * (random(wave, 1) - 0.5));
        let cycles = (heading * 3.0 * 14_f32.powf(random(wave, 2))).round();
        0.02 * cycles.normalize() * (TAU * (cycles.dot(uv) + random(wave, 3))).cos()
    };
    let slope: Vec2 = (0..80).map(slope_of).sum();
    vec3(-slope.x, slope.y, 1.0).normalize()
}

/// Tiling chop with thin ridges, which come and go. Foam lies on the highest.
fn chop_height(uv: Vec2) -> f32 {
    let ridge = 1.0 - (5.0 * (noise(uv * vec2(12.0, 6.0), 6, 3) - 0.5)).abs().min(1.0);
    ridge * smoothstep(0.2, 0.8, noise(4.0 * uv + 2.0, 4, 2))
}

/// More reflection than real water has, and warmer towards the horizon.
fn gloss(fresnel: f32) -> [f32; 4] {
    let tint = vec3(0.8, 0.95, 1.0).lerp(vec3(1.0, 0.95, 0.88), fresnel);
    tint.extend(0.04 + 0.8 * fresnel.powf(1.3)).to_array()
}

/// An evening sky with clouds, distant hills, and a sun that is as bright as a real one.
fn sky(uv: Vec2) -> Vec3 {
    let towards = |azimuth: f32, elevation: f32| {
        (Vec2::from_angle(azimuth) * elevation.cos()).extend(elevation.sin()).xzy()
    };
    let ray = towards(TAU * (uv.x - 0.5), PI * (0.5 - uv.y).max(0.0));
    let to_sun = ray.distance(towards(0.0, 0.2));
    let warmth = (-1.1 * to_sun).exp();
    let horizon = vec3(0.62, 0.48, 0.55).lerp(vec3(1.7, 0.85, 0.32), warmth);
    let clear = vec3(0.1, 0.27, 0.62).lerp(horizon, (-6.0 * ray.y).exp());

    let overhead = ray.xz() / (ray.y + 0.12);
    let cloud = noise(overhead * vec2(1.5, 0.9), 256, 6);
    let lit = vec3(0.95, 0.62, 0.55).lerp(vec3(2.4, 1.3, 0.55), warmth);
    let shaded = lit.lerp(vec3(0.3, 0.27, 0.38), smoothstep(0.55, 0.78, cloud));
    let cover = smoothstep(0.5, 0.62, cloud) * smoothstep(0.02, 0.12, ray.y);
    let glare = 1.2 * (-14.0 * to_sun).exp() + 3500.0 * smoothstep(0.02, 0.012, to_sun);
    let mut radiance = clear.lerp(shaded, cover) + vec3(1.0, 0.68, 0.36) * glare;

    // Two ranges of hills, the further one paler.
    for (row, tallest, haze) in [(3.0, 0.2, 0.5), (11.0, 0.11, 0.22)] {
        let top = tallest * (noise(vec2(16.0 * uv.x, row), 16, 6) - 0.42);
        let hill = vec3(0.07, 0.1, 0.19).lerp(horizon, haze + 0.25 * (-90.0 * ray.y).exp());
        radiance = radiance.lerp(hill, smoothstep(0.0, 0.002, top - ray.y));
    }
    radiance
}
