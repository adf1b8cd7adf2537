//! A swimming pool in its terrace, and its furniture.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Vec3, vec2, vec3};
use wave_core::model::Model;

use super::materials::{MaterialKind, STEEL, TintedMaterial, WHITE};
use super::mesh_builder::{MeshBuilder, at, cube_faces, linspace, vertex};

const TILE: TintedMaterial = MaterialKind::Tile.coloured(0.42, 0.74, 0.86);
const TRIM: TintedMaterial = MaterialKind::Tile.coloured(0.03, 0.16, 0.45);
const PAVING: TintedMaterial = MaterialKind::Paving.coloured(0.66, 0.53, 0.39);
const COPING: TintedMaterial = MaterialKind::Paving.coloured(0.8, 0.76, 0.68);
const PLASTER: TintedMaterial = MaterialKind::Matt.coloured(0.82, 0.8, 0.75);
const TEAK: TintedMaterial = MaterialKind::Timber.coloured(0.36, 0.18, 0.07);
const CANVAS: TintedMaterial = MaterialKind::Matt.coloured(0.85, 0.82, 0.74);
const CORAL: TintedMaterial = MaterialKind::Matt.coloured(0.85, 0.2, 0.07);

/// An axis-aligned box with model-space UVs, so that neighbours match. Its vertices are
/// bit-identical on every platform, so a bed can be baked from it.
fn slab(builder: &mut MeshBuilder, material: TintedMaterial, from: [f32; 3], to: [f32; 3]) {
    let (least, most) = (Vec3::from(from).min(to.into()), Vec3::from(from).max(to.into()));
    for [along, up, out] in cube_faces() {
        let corner = |u: f32, v: f32| {
            let position = Vec3::select((u * along + v * up + out).cmpgt(Vec3::ZERO), most, least);
            vertex(position, out, vec2(position.dot(along), position.dot(up)), material.colour)
        };
        builder.grid(
            material.kind,
            [-1.0, 1.0].map(|v| vec![corner(-1.0, v), corner(1.0, v)]).to_vec(),
        );
    }
}

/// A tiled pool of 12 m along X by 6 m, 1.75 m deep, with steps at its +X end. It is sunk in a
/// walled terrace of 24 m by 16 m, whose paving is at y = 0 and whose walls go 20 m down.
pub fn pool() -> Model {
    let builder = &mut MeshBuilder::default();
    slab(builder, TILE, [-6.0, -2.0, -3.0], [6.0, -1.75, 3.0]);
    for step in 0..4 {
        let (x, y) = (5.5 - 0.5 * step as f32, -0.375 - 0.25 * step as f32);
        slab(builder, TILE, [x + 0.125, -1.75, -3.0], [x + 0.5, y, 3.0]);
        slab(builder, TRIM, [x, y - 0.125, -3.0], [x + 0.125, y, 3.0]);
        slab(builder, TILE, [x, -1.75, -3.0], [x + 0.125, y - 0.125, 3.0]);
    }
    for side in [-1.0, 1.0] {
        slab(builder, TRIM, [-4.75, -1.75, side * 1.125], [2.5, -1.745, side * 1.375]);
        for x in [-5.0, 2.5] {
            slab(builder, TRIM, [x, -1.75, side * 0.875], [x + 0.25, -1.745, side * 1.625]);
        }
        // Rectangular frames: material, inner and outer half size, and bottom and top heights.
        for (material, [inner, outer], [bottom, top]) in [
            (TILE, [[6.0, 3.0], [6.5, 3.5]], [-2.0, -0.25]),
            (TRIM, [[6.0, 3.0], [6.5, 3.5]], [-0.25, -0.03]),
            (COPING, [[5.97, 2.97], [6.5, 3.5]], [-0.03, 0.03]),
            (PAVING, [[6.5, 3.5], [11.6, 7.6]], [-2.0, 0.0]),
            (PLASTER, [[11.6, 7.6], [12.0, 8.0]], [-20.0, 0.4]),
            (COPING, [[11.55, 7.55], [12.05, 8.05]], [0.4, 0.46]),
        ] {
            slab(
                builder,
                material,
                [-outer[0], bottom, side * inner[1]],
                [outer[0], top, side * outer[1]],
            );
            slab(
                builder,
                material,
                [side * inner[0], bottom, -inner[1]],
                [side * outer[0], top, inner[1]],
            );
        }
    }
    std::mem::take(builder).build()
}

/// A steel ladder that hangs on the +X side of an edge at the origin.
pub fn ladder() -> Model {
    let mut builder = MeshBuilder::default();
    for z in [-0.26, 0.26] {
        let bend =
            linspace(10).map(|t| vec3(-0.15 - 0.3 * (PI * t).cos(), 0.5 + 0.3 * (PI * t).sin(), z));
        let foot =
            [vec3(0.15, 0.4, z), vec3(0.15, -1.1, z), vec3(0.12, -1.2, z), vec3(0.0, -1.25, z)];
        let path: Vec<_> = [vec3(-0.45, 0.0, z)].into_iter().chain(bend).chain(foot).collect();
        builder.tube(STEEL, 0.024, &path);
        builder.cylinder(STEEL, at(-0.45, 0.0, z), 0.06, 0.05);
    }
    for rung in 0..3 {
        builder.cuboid(STEEL, at(0.15, -0.35 - 0.3 * rung as f32, 0.0), [0.1, 0.03, 0.52]);
    }
    builder.build()
}

/// A teak sun bed with its feet towards +X.
pub fn lounger() -> Model {
    let mut builder = MeshBuilder::default();
    let back = at(-0.3, 0.3, 0.0) * Affine3A::from_rotation_z(-0.6) * at(-0.37, 0.0, 0.0);
    for (transform, length) in [(at(0.35, 0.3, 0.0), 1.3), (back, 0.76)] {
        builder.cuboid(TEAK, transform, [length, 0.04, 0.68]);
        builder.cuboid(CANVAS, transform * at(0.0, 0.055, 0.0), [length - 0.02, 0.07, 0.62]);
    }
    builder.cuboid(CORAL, at(0.6, 0.385, 0.0), [0.42, 0.03, 0.64]);
    let bolster = back * at(-0.2, 0.13, -0.24) * Affine3A::from_rotation_x(FRAC_PI_2);
    builder.cylinder(CORAL, bolster, 0.07, 0.48);
    for z in [-0.31, 0.31] {
        builder.cuboid(TEAK, at(0.0, 0.25, z), [2.0, 0.07, 0.05]);
        for x in [-0.8, 0.8] {
            builder.cuboid(TEAK, at(x, 0.11, z), [0.06, 0.22, 0.05]);
        }
    }
    builder.build()
}

/// A striped parasol 3 m across.
pub fn parasol() -> Model {
    const GORES: usize = 12;
    let mut builder = MeshBuilder::default();
    builder.cylinder(WHITE, Affine3A::IDENTITY, 0.25, 0.07);
    builder.cylinder(TEAK, Affine3A::IDENTITY, 0.025, 2.8);
    for gore in 0..GORES {
        let rib = |side: usize, [radius, y]: [f32; 2]| {
            let angle = TAU * (gore + side) as f32 / GORES as f32;
            vec3(radius * angle.cos(), y, -radius * angle.sin())
        };
        let cut = [[1.5, 2.02], [1.5, 2.15], [1.0, 2.38], [0.5, 2.56], [0.01, 2.7]];
        builder.surface(
            [CANVAS, CORAL][gore % 2],
            &cut.map(|point| vec![rib(0, point), rib(1, point)]),
        );
    }
    builder.build()
}
