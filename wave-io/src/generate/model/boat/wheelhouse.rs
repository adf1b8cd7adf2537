//! The wheelhouse and its fittings.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec3, vec3};

use super::{BRASS, MAHOGANY, TEAL};
use crate::model::materials::{BLACK, LAMP, MaterialKind, RED, STEEL, TintedMaterial, WHITE};
use crate::model::mesh_builder::{Grid, MeshBuilder, at, linspace};

const GLASS: TintedMaterial = MaterialKind::Glass.coloured(0.10, 0.17, 0.2);
const ORANGE: TintedMaterial = MaterialKind::Paint.coloured(0.9, 0.17, 0.02);
const GREEN: TintedMaterial = MaterialKind::Paint.coloured(0.02, 0.45, 0.12);

/// Half its length and half its width.
const HALF: [f32; 2] = [0.72, 0.64];
const MIDDLE: f32 = 0.55;
const FOOT: f32 = 0.45;
const SILL: f32 = 1.52;
pub const EAVES: f32 = 2.24;

pub fn build(builder: &mut MeshBuilder) {
    let house = at(MIDDLE, 0.0, 0.0);
    let mut storey = |material, from: f32, to: f32, proud: f32| {
        let size = [2.0 * (HALF[0] + proud), to - from, 2.0 * (HALF[1] + proud)];
        builder.cuboid(material, house * at(0.0, from.midpoint(to), 0.0), size);
    };
    storey(WHITE, FOOT, EAVES, 0.0);
    storey(MAHOGANY, FOOT, 0.76, 0.015);
    storey(TEAL, SILL - 0.09, SILL - 0.03, 0.012);

    // Each wall faces +Z from the middle of its foot.
    let wall = |turn: f32, reach| house * Affine3A::from_rotation_y(turn) * at(0.0, 0.0, reach);
    let (front, back) = (wall(FRAC_PI_2, HALF[0]), wall(-FRAC_PI_2, HALF[0]));
    for x in [-0.4, 0.0, 0.4] {
        window(builder, front * at(x, 1.85, 0.0), [0.3, 0.46]);
    }
    for (turn, light, ahead) in [(0.0, GREEN, 1.0), (PI, RED, -1.0)] {
        let side = wall(turn, HALF[1]);
        for x in [-0.33, 0.33] {
            window(builder, side * at(x, 1.85, 0.0), [0.5, 0.46]);
        }
        life_ring(builder, side * at(-0.15 * ahead, 1.1, 0.05));
        builder.cuboid(BLACK, side * at(0.35 * ahead, EAVES + 0.13, -0.12), [0.26, 0.13, 0.02]);
        builder.cylinder(light, side * at(0.35 * ahead, EAVES + 0.07, -0.07), 0.04, 0.11);
    }
    door(builder, back * at(-0.22, 0.0, 0.0));
    window(builder, back * at(0.37, 1.85, 0.0), [0.28, 0.46]);
    roof(builder, house);
}

fn window(builder: &mut MeshBuilder, transform: Affine3A, [width, height]: [f32; 2]) {
    builder.cuboid(GLASS, transform, [width, height, 0.012]);
    for sign in [-0.5, 0.5] {
        builder.cuboid(MAHOGANY, transform * at(sign * width, 0.0, 0.0), [0.04, height, 0.044]);
        builder.cuboid(
            MAHOGANY,
            transform * at(0.0, sign * height, 0.0),
            [width + 0.04, 0.04, 0.05],
        );
    }
}

fn door(builder: &mut MeshBuilder, transform: Affine3A) {
    for board in 0..5 {
        let x = 0.112 * (board as f32 - 2.0);
        builder.cuboid(
            MAHOGANY.varied(board, 0.15),
            transform * at(x, 1.38, 0.0),
            [0.11, 1.56, 0.05],
        );
    }
    let facing = Affine3A::from_rotation_x(FRAC_PI_2);
    builder.cylinder(GLASS, transform * at(0.0, 1.84, 0.0) * facing, 0.13, 0.03);
    builder.torus(BRASS, transform * at(0.0, 1.84, 0.03) * facing, 0.135, 0.02);
    builder.cylinder(BRASS, transform * at(0.21, 1.35, 0.0) * facing, 0.025, 0.07);
}

fn life_ring(builder: &mut MeshBuilder, transform: Affine3A) {
    let arc = |from: f32, span: f32| -> Vec<_> {
        let point =
            |angle: f32| transform.transform_point3(0.22 * vec3(angle.cos(), angle.sin(), 0.0));
        linspace(6).map(|fraction| point(FRAC_PI_2 * (from + span * fraction))).collect()
    };
    builder.torus(ORANGE, transform * Affine3A::from_rotation_x(FRAC_PI_2), 0.22, 0.052);
    for quarter in 0..4 {
        builder.tube(WHITE, 0.056, &arc(quarter as f32 + 0.36, 0.28));
    }
}

/// Cambered, with a visor over the windscreen.
fn roof(builder: &mut MeshBuilder, house: Affine3A) {
    let point = |along: f32, across: f32| {
        let bulge = 1.0 - (2.0 * across - 1.0).powi(2);
        let x = -HALF[0] - 0.16 + along * (2.0 * HALF[0] + 0.34 + 0.14 * bulge);
        let z = (HALF[1] + 0.1) * (1.0 - 2.0 * across);
        house.transform_point3(vec3(x, EAVES + 0.01 + 0.075 * bulge, z))
    };
    let row = |across| linspace(2).map(|along| point(along, across)).collect();
    let top: Grid<Vec3> = linspace(12).map(row).collect();
    builder.surface(WHITE, &top);
    for end in [0.0, 1.0] {
        let edge: Vec<_> =
            linspace(12).map(|across| point(end, across) - 0.025 * Vec3::Y).collect();
        let lower = edge.iter().map(|point| point.with_y(EAVES - 0.05)).collect();
        let mut fascia = [lower, edge.clone()];
        fascia.rotate_left(usize::from(end == 0.0));
        builder.surface(TEAL, &fascia);
        builder.sweep(TEAL, [0.02, 0.04], &edge);
        let middle = point(0.0, end).midpoint(point(1.0, end));
        builder.cuboid(
            TEAL,
            at(middle.x, EAVES - 0.012, middle.z),
            [2.0 * HALF[0] + 0.39, 0.085, 0.04],
        );
    }

    let searchlight = house * at(0.6, EAVES + 0.24, 0.0);
    builder.cylinder(STEEL, searchlight * at(0.0, -0.17, 0.0), 0.018, 0.12);
    let aimed = searchlight * Affine3A::from_rotation_z(-FRAC_PI_2);
    builder.lathe(BRASS, aimed, &[[0.0, -0.09], [0.05, -0.075], [0.08, -0.02], [0.085, 0.07]]);
    builder.lathe(LAMP, aimed, &[[0.082, 0.06], [0.0, 0.075]]);
    let radar = [[0.1, 0.05], [0.1, 0.14], [0.22, 0.15], [0.22, 0.23], [0.19, 0.27], [0.0, 0.29]];
    builder.lathe(WHITE, house * at(0.05, EAVES, 0.0), &radar);
    let exhaust = [[0.06, 0.0], [0.06, 0.42], [0.04, 0.44], [0.04, 0.6], [0.0, 0.55]];
    builder.lathe(BLACK, house * at(-0.55, EAVES, -0.4), &exhaust);
}
