//! A background mountain.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, dvec2, dvec3, vec2, vec3};
use wave_core::model::{Model, Texture};

use super::materials::MaterialKind;
use super::mesh_builder::{MeshBuilder, vertex};
use super::noise::{Rng, random};
use crate::terrain::noise::fractal;
use crate::terrain::{Form, FormKind, Heightfield};

/// Samples along a side of the height map and the texture, and samples per mesh cell.
const SIDE: usize = 385;
const STRIDE: usize = 3;
/// In metres.
const WIDTH: f32 = 1000.0;
const CELL: f32 = WIDTH / (SIDE - 1) as f32;

/// In sRGB.
const FOREST: Vec3 = vec3(0.15, 0.24, 0.14);
const MEADOW: Vec3 = vec3(0.33, 0.42, 0.19);
const STONE: Vec3 = vec3(0.42, 0.41, 0.41);
const SNOW: Vec3 = vec3(0.95, 0.96, 0.98);

/// A massif 1 km across and about 250 m high, wooded below. With `snow` it is bare and white above.
pub fn mountain(seed: u32, snow: bool) -> Model {
    let heights = heights(seed);
    let height = |x: usize, z: usize| heights[z.min(SIDE - 1) * SIDE + x.min(SIDE - 1)];
    let around = |x: usize, z: usize, by: usize| {
        [
            height(x.saturating_sub(by), z),
            height(x + by, z),
            height(x, z.saturating_sub(by)),
            height(x, z + by),
        ]
    };
    let normal = |x: usize, z: usize, by: usize| {
        let [west, east, north, south] = around(x, z, by);
        vec3(west - east, 2.0 * by as f32 * CELL, north - south).normalize()
    };
    let texel = |index: usize| {
        let (x, z) = (index % SIDE, index / SIDE);
        let patches = fractal(dvec2(x as f64, z as f64) / 24.0, seed, 4, 0.0) as f32;
        let concavity = (around(x, z, 2).iter().sum::<f32>() / 4.0 - height(x, z)) / CELL;
        let (level, altitude) = (normal(x, z, 1).y, height(x, z) + 35.0 * patches);
        let step = |from: f32, to: f32, value: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let (tree_line, cliff) = if snow { (70.0, 0.66) } else { (240.0, 0.58) };
        let trees = FOREST * (0.8 + 0.4 * random(index as u32));
        let green = trees.lerp(MEADOW, step(-12.0, 12.0, altitude + 70.0 * patches - tree_line));
        let bare =
            step(cliff + 0.05, cliff - 0.05, level).max(step(25.0, 70.0, altitude - tree_line));
        let colour =
            green.lerp(STONE * (1.0 + 0.2 * patches - (0.6 * concavity).clamp(-0.15, 0.35)), bare);
        let snow_cover =
            step(135.0, 147.0, altitude + 25.0 * concavity + 170.0 * (normal(x, z, 2).y - 0.7));
        let [r, g, b] = colour.lerp(SNOW, f32::from(snow) * snow_cover).to_array();
        [r, g, b, 1.0].map(|channel| (255.0 * channel) as u8)
    };
    let corner = |x: usize, z: usize| {
        let sample = vec2(x as f32, z as f32);
        let (level, uv) = (sample * CELL - WIDTH / 2.0, (sample + 0.5) / SIDE as f32);
        vertex(vec3(level.x, height(x, z), level.y), normal(x, z, 2), uv, Vec3::ONE)
    };
    let lines = || (0..SIDE).step_by(STRIDE);
    let mut builder = MeshBuilder::default();
    builder.grid(
        MaterialKind::Matt,
        lines().map(|x| lines().map(|z| corner(x, z)).collect()).collect(),
    );
    let mut model = builder.build();
    let rgba = (0..SIDE * SIDE).flat_map(texel).collect();
    model.parts[0].material.texture = Some(Arc::new(Texture::new([SIDE as u32; 2], rgba)));
    model.parts[0].material.roughness = 1.0;
    model
}

fn heights(seed: u32) -> Vec<f32> {
    let mut rng = Rng::new(seed);
    let mut summit =
        |x: f64, y: f64| dvec3(x, y, 0.0) + rng.vector().as_dvec3() * dvec3(25.0, 20.0, 70.0);
    let ridge = [(-150.0, -50.0), (-80.0, -70.0), (0.0, 20.0), (70.0, -55.0), (150.0, -35.0)];
    let flanks =
        vec![[0.0, 245.0, 25.0], [15.0, 230.0, 32.0], [120.0, 125.0, 42.0], [240.0, 50.0, 20.0]];
    let mut massif = Form::new(FormKind::Set, ridge.map(|(x, y)| summit(x, y)).to_vec(), flanks);
    (massif.fade, massif.wander, massif.grain, massif.ridged) = (105.0, 25.0, 190.0, 1.0);
    let rain = Form::new(FormKind::Erode, vec![DVec3::ZERO], vec![[490.0, 0.6, 0.0]]);
    let extent = DVec2::splat(WIDTH.into());
    let mut ground = Heightfield {
        size: [SIDE; 2],
        heights: vec![-10.0; SIDE * SIDE],
        origin: -extent / 2.0,
        extent,
    };
    ground.apply(&[massif, rain], seed, &mut |_| {});
    ground.heights
}
