//! Trees, bushes and reeds, rooted at the origin. Foliage is alpha-tested cards whose normals point
//! out of the whole crown, which softens the lighting.

pub(super) mod leaves;

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};
use wave_core::model::Model;

use super::materials::{MaterialKind, TintedMaterial};
use super::mesh_builder::{MeshBuilder, circle, linspace, vertex};
use super::noise::Rng;

/// The golden angle, in radians.
const GOLDEN_ANGLE: f32 = 0.382 * TAU;

const BARK: TintedMaterial = MaterialKind::Stone.coloured(0.13, 0.085, 0.055);

fn horizontal(angle: f32) -> Vec3 {
    vec3(angle.cos(), 0.0, angle.sin())
}

/// A trunk through `path`, each of whose points has a radius.
fn trunk(builder: &mut MeshBuilder, material: TintedMaterial, sides: usize, path: &[(Vec3, f32)]) {
    let ring = |&(centre, radius): &(Vec3, f32)| {
        circle(sides).map(|turn| centre + radius * vec3(turn.x, 0.0, -turn.y)).collect()
    };
    builder.surface(material, &path.iter().map(ring).collect::<Vec<_>>());
}

/// A coconut palm about 9 m tall, leaning towards +X.
pub fn palm(seed: u32, coarse: bool) -> Model {
    let (mut builder, mut rng) = (MeshBuilder::default(), Rng::new(seed));
    let (height, lean) = (rng.range(7.0, 10.0), rng.range(1.0, 3.6));
    let stem = |t: f32| {
        let radius = 0.13 + 0.06 * (1.0 - t) + 0.14 * (1.0 - t).powi(8);
        (vec3(lean * t * (1.8 - 0.8 * t), (height + 0.5) * t - 0.5, 0.0), radius)
    };
    let (sides, steps) = if coarse { (5, 3) } else { (8, 7) };
    let path: Vec<_> = linspace(steps).map(stem).collect();
    trunk(&mut builder, MaterialKind::Ringed.coloured(0.4, 0.31, 0.21), sides, &path);

    const FRONDS: u32 = 21;
    let crown = stem(1.0).0;
    for index in 0..FRONDS {
        // The oldest fronds hang lowest, and yellow.
        let age = index as f32 / (FRONDS - 1) as f32;
        let out = horizontal(GOLDEN_ANGLE * index as f32 + rng.range(-0.2, 0.2));
        let (length, droop) =
            (rng.range(3.5, 4.3) * (0.8 + 0.2 * (PI * age).sin()), rng.range(1.1, 1.6));
        let colour = vec3(0.22, 0.38, 0.03).lerp(vec3(0.1, 0.25, 0.025), (2.0 * age).min(1.0));
        let colour = colour.lerp(vec3(0.32, 0.24, 0.05), (6.0 * age - 5.0).max(0.0));
        let (side, mut rib) = (out.cross(Vec3::Y), crown);
        let row = |t: f32| {
            let pitch = 1.35 - 1.6 * age - droop * t.powf(1.3);
            let heading = out * pitch.cos() + Vec3::Y * pitch.sin();
            let up = side.cross(heading);
            let width = 0.12 + 0.68 * (PI * (0.06 + 0.88 * t).powf(0.7)).sin();
            let corner = |across: f32| {
                let position =
                    rib + width * (across * side - (0.3 + 0.4 * age) * across.abs() * up);
                let normal = up + 0.5 * across * side + 0.4 * (Vec3::Y + out);
                vertex(
                    position,
                    normal,
                    vec2(0.99 * t, 0.5 + 0.49 * across),
                    colour * (0.7 + 0.5 * t),
                )
            };
            let row = [1.0, 0.0, -1.0].map(corner).to_vec();
            rib += heading * length / steps as f32;
            row
        };
        builder.grid(MaterialKind::Frond, linspace(steps).map(row).collect());
    }
    for nut in 0..if coarse { 0 } else { 5 } {
        let centre = crown + 0.22 * horizontal(GOLDEN_ANGLE * nut as f32) - 0.3 * Vec3::Y;
        let husk = [(-0.15, 0.0), (-0.08, 0.12), (0.08, 0.12), (0.15, 0.0)];
        let husk = husk.map(|(y, radius)| (centre + y * Vec3::Y, radius));
        trunk(&mut builder, MaterialKind::Ringed.coloured(0.2, 0.17, 0.04), 5, &husk);
    }
    builder.build()
}

/// A spruce about 14 m tall.
pub fn pine(seed: u32, coarse: bool) -> Model {
    let (mut builder, mut rng) = (MeshBuilder::default(), Rng::new(seed));
    let (height, spread) = (rng.range(12.0, 16.0), rng.range(2.7, 3.4));
    let green = vec3(0.06, 0.15, 0.045).lerp(vec3(0.14, 0.22, 0.04), rng.range(0.0, 1.0));
    trunk(
        &mut builder,
        BARK,
        if coarse { 3 } else { 6 },
        &[(-Vec3::Y, 0.27), (0.9 * height * Vec3::Y, 0.02)],
    );
    let (boughs, steps, breadth) = if coarse { (36, 1, 0.56) } else { (96, 2, 0.38) };
    for index in 0..boughs {
        let rise = index as f32 / (boughs - 1) as f32;
        let out = horizontal(GOLDEN_ANGLE * index as f32 + rng.range(-0.3, 0.3));
        let reach = (0.35 + spread * (1.0 - rise).powf(0.9)) * rng.range(0.8, 1.15);
        let (root, side) = (height * (0.2 + 0.8 * rise) * Vec3::Y, out.cross(Vec3::Y));
        let (sag, shade) = (rng.range(0.45, 0.75) + 1.6 * rise.powi(8), rng.range(0.8, 1.2));
        let row = |t: f32| {
            let corner = |across: f32| {
                let drop = sag * t * (1.5 - 0.5 * t) + 0.55 * breadth * across.abs();
                let position = root + reach * (t * out + breadth * across * side - drop * Vec3::Y);
                let normal = out + 0.7 * Vec3::Y + 0.4 * across * side;
                let colour = green * shade * (0.4 + 0.75 * t) * (0.8 + 0.4 * rise);
                vertex(position, normal, vec2(0.99 * t, 0.5 + 0.49 * across), colour)
            };
            [1.0, 0.0, -1.0].map(corner).to_vec()
        };
        builder.grid(MaterialKind::Needles, linspace(steps).map(row).collect());
    }
    builder.build()
}

/// A sphere of `cards` leaf cards. `crown_centre` is the centre of the whole crown.
fn clump(
    builder: &mut MeshBuilder,
    rng: &mut Rng,
    [centre, crown_centre]: [Vec3; 2],
    radius: f32,
    cards: u32,
    colour: Vec3,
) {
    let half = radius * 2.6 / (cards as f32).sqrt();
    for index in 0..cards {
        let y = 1.0 - 1.7 * (index as f32 + 0.5) / cards as f32;
        let out = (1.0 - y * y).sqrt() * horizontal(GOLDEN_ANGLE * index as f32) + y * Vec3::Y;
        let facing = (out + 0.7 * rng.vector()).normalize_or(Vec3::Y);
        let (right, up) = facing.any_orthonormal_pair();
        let middle = centre + radius * rng.range(0.55, 0.85) * out;
        let colour = colour * rng.range(0.85, 1.15) * (0.8 + 0.3 * y);
        let corner = |uv: Vec2| {
            let position = middle + half * ((2.0 * uv.x - 1.0) * right + (2.0 * uv.y - 1.0) * up);
            let round = |about: Vec3| (position - about).normalize_or(Vec3::Y);
            vertex(
                position,
                round(centre) + round(crown_centre) + 0.5 * Vec3::Y,
                uv,
                colour.min(Vec3::ONE),
            )
        };
        builder.grid(
            MaterialKind::Leaves,
            [0.0, 1.0].map(|v| [0.0, 1.0].map(|u| corner(vec2(u, v))).to_vec()).to_vec(),
        );
    }
}

/// A random green, from light to dark.
fn leaf_colour(rng: &mut Rng) -> Vec3 {
    vec3(0.1, 0.25, 0.035).lerp(vec3(0.3, 0.39, 0.04), rng.range(0.0, 1.0))
}

/// A broad-leaved tree about 8 m tall.
pub fn tree(seed: u32, coarse: bool) -> Model {
    let (mut builder, mut rng) = (MeshBuilder::default(), Rng::new(seed));
    let (colour, height) = (leaf_colour(&mut rng), rng.range(4.4, 5.6));
    let (fork, crown_centre) = (vec3(0.15, 0.4 * height, 0.1), height * Vec3::Y);
    let (sides, cards) = if coarse { (3, 9) } else { (6, 26) };
    trunk(&mut builder, BARK, sides, &[(-Vec3::Y, 0.3), (0.5 * Vec3::Y, 0.2), (fork, 0.16)]);
    for index in 0..8 {
        let rise = index as f32 / 7.0;
        let out = (1.0 - rise * rise).sqrt()
            * rng.range(1.6, 2.4)
            * horizontal(GOLDEN_ANGLE * index as f32);
        let centre = crown_centre + out + (3.4 * rise - 1.2) * Vec3::Y;
        trunk(&mut builder, BARK, 3, &[(fork - 0.3 * Vec3::Y, 0.12), (centre, 0.03)]);
        clump(&mut builder, &mut rng, [centre, crown_centre], 1.6, cards, colour);
    }
    builder.build()
}

/// A bush about 2.5 m across.
pub fn bush(seed: u32, coarse: bool) -> Model {
    let (mut builder, mut rng) = (MeshBuilder::default(), Rng::new(seed));
    let colour = leaf_colour(&mut rng);
    for index in 0..3 {
        let (radius, out) = (rng.range(0.65, 1.0), 0.6 * horizontal(GOLDEN_ANGLE * index as f32));
        let centres = [out + 0.5 * radius * Vec3::Y, Vec3::ZERO];
        clump(&mut builder, &mut rng, centres, radius, if coarse { 8 } else { 22 }, colour);
    }
    builder.build()
}

/// A stand of reeds about 1.5 m tall. At a third of the size it is grass.
pub fn reeds(seed: u32, coarse: bool) -> Model {
    let (mut builder, mut rng) = (MeshBuilder::default(), Rng::new(seed));
    let tip = vec3(0.2, 0.33, 0.05).lerp(vec3(0.4, 0.38, 0.1), rng.range(0.0, 1.0));
    for index in 0..if coarse { 4 } else { 10 } {
        let out = horizontal(GOLDEN_ANGLE * index as f32);
        let (root, height) = (rng.range(0.0, 0.7) * out, rng.range(1.2, 1.9));
        let row = |t: f32| {
            let corner = |v: f32| {
                let spine = root + (height * t - 0.1) * Vec3::Y + 0.35 * t * out;
                let colour = vec3(0.06, 0.13, 0.025).lerp(tip, t);
                vertex(
                    spine + (1.3 * v - 0.65) * out.cross(Vec3::Y),
                    Vec3::Y + 0.4 * out,
                    vec2(0.02 + 0.97 * t, v),
                    colour,
                )
            };
            [1.0, 0.0].map(corner).to_vec()
        };
        builder.grid(MaterialKind::Blades, linspace(1).map(row).collect());
    }
    builder.build()
}
