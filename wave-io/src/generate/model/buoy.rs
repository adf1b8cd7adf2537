//! A navigation buoy.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine3A, Vec2, Vec3, dvec3, vec3};

use super::Floater;
use super::materials::{BLACK, LAMP, MaterialKind, RED, STEEL, TintedMaterial, WHITE};
use super::mesh_builder::{MeshBuilder, at, circle};

const WEED: TintedMaterial = MaterialKind::Stone.coloured(0.07, 0.075, 0.035);
const PANEL: TintedMaterial = MaterialKind::Glass.coloured(0.03, 0.06, 0.2);
const ORIGIN: Affine3A = Affine3A::IDENTITY;

/// Radius and height up the hull: a ballasted tail, then the float.
const HULL: [[f32; 2]; 5] = [[0.2, -1.7], [0.2, -0.72], [0.9, -0.36], [0.9, 0.48], [0.55, 0.6]];
/// Heights of the tower's foot, its two girts and its platform.
const STOREYS: [f32; 4] = [0.55, 1.25, 1.9, 2.55];

/// A red pillar buoy 1.8 m across, whose lamp stands 3 m above its waterline at y = 0.
pub fn buoy() -> Floater {
    let mut builder = MeshBuilder::default();
    float(&mut builder);
    for quarter in 0..4 {
        tower_side(&mut builder, Affine3A::from_rotation_y(FRAC_PI_2 * quarter as f32), quarter);
    }
    lantern(&mut builder);
    // Scaled by 1.023, the 12-gon has the circle's area.
    let ring = |[radius, y]: [f32; 2]| {
        let point = |turn: Vec2| (1.023 * radius * vec3(turn.x, 0.0, -turn.y)).with_y(y);
        circle(12).take(12).map(point).collect()
    };
    Floater::new(builder.build(), &HULL.map(ring), 1463.0, dvec3(0.0, -0.55, 0.0))
}

fn float(builder: &mut MeshBuilder) {
    let [foot, neck, bilge, ..] = HULL;
    builder.lathe(WEED, ORIGIN, &[[0.0, foot[1]], foot, neck, bilge, [0.9, 0.06]]);
    builder.cylinder(WEED, at(0.0, -1.72, 0.0), 0.3, 0.25);
    builder.lathe(WHITE, ORIGIN, &[[0.9, 0.06], [0.9, 0.17]]);
    let shoulder = [[0.9, 0.17], [0.9, 0.42], [0.89, 0.47], [0.86, 0.51], [0.8, 0.54], [0.0, 0.64]];
    builder.lathe(RED, ORIGIN, &shoulder);
    builder.torus(BLACK, at(0.0, 0.36, 0.0), 0.91, 0.045);
    builder.cylinder(RED, at(0.0, 0.6, 0.0), 0.26, 0.1);
    for turn in circle(10).skip(1) {
        builder.cylinder(STEEL, at(0.21 * turn.x, 0.7, 0.21 * turn.y), 0.016, 0.015);
    }
}

/// A leg of the tower, on the side that faces +X, at height `y`.
fn leg(y: f32, side: f32) -> Vec3 {
    let reach = 0.47 - 0.125 * (y - STOREYS[0]);
    vec3(reach, y, side * reach)
}

fn tower_side(builder: &mut MeshBuilder, turn: Affine3A, quarter: u32) {
    let mut strut = |radius, ends: [Vec3; 2]| {
        builder.tube(RED, radius, &ends.map(|end| turn.transform_point3(end)));
    };
    strut(0.034, [leg(STOREYS[0], 1.0), leg(STOREYS[3], 1.0)]);
    for pair in STOREYS.windows(2) {
        strut(0.022, [leg(pair[1], -1.0), leg(pair[1], 1.0)]);
        for side in [-1.0, 1.0] {
            strut(0.014, [leg(pair[0] + 0.04, side), leg(pair[1], -side)]);
        }
    }
    strut(0.012, [leg(STOREYS[3], 1.0), vec3(0.283, 2.92, 0.283)]);
    builder.cylinder(RED, turn * at(0.47, 0.54, 0.47), 0.075, 0.06);
    let upright = Affine3A::from_rotation_x(FRAC_PI_2);
    builder.torus(STEEL, turn * at(0.74, 0.58, 0.0) * upright, 0.06, 0.016);

    // Day marks face two ways, and solar panels the other two.
    let board = turn * at(0.305, 2.2, 0.0) * Affine3A::from_rotation_z(0.124);
    builder.cuboid(WHITE, board, [0.025, 0.56, 0.5]);
    if quarter.is_multiple_of(2) {
        builder.cuboid(RED, board * Affine3A::from_rotation_x(FRAC_PI_4), [0.032, 0.28, 0.28]);
    } else {
        for cell in 0..6 {
            let (y, z) = (0.172 * ((cell / 2) as f32 - 1.0), 0.228 * ((cell % 2) as f32 - 0.5));
            builder.cuboid(PANEL, board * at(0.012, y, z), [0.01, 0.164, 0.22]);
        }
    }
}

fn lantern(builder: &mut MeshBuilder) {
    builder.cylinder(RED, at(0.0, STOREYS[3], 0.0), 0.38, 0.04);
    builder.torus(RED, at(0.0, 2.92, 0.0), 0.4, 0.016);
    builder.lathe(
        BLACK,
        ORIGIN,
        &[[0.13, 2.59], [0.07, 2.66], [0.07, 2.86], [0.125, 2.9], [0.0, 2.9]],
    );
    builder.lathe(LAMP, ORIGIN, &[[0.09, 2.9], [0.105, 2.96], [0.105, 3.06], [0.09, 3.12]]);
    for turn in circle(6).skip(1) {
        builder.cylinder(BLACK, at(0.112 * turn.x, 2.9, 0.112 * turn.y), 0.006, 0.22);
    }
    builder.lathe(RED, ORIGIN, &[[0.0, 3.12], [0.14, 3.12], [0.015, 3.23], [0.0, 3.45]]);
}
