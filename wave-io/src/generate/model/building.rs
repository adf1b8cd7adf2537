//! A jetty, a cabin and a lighthouse.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec3, vec2, vec3};
use wave_core::model::Model;

use super::materials::{BLACK, LAMP, MaterialKind, RED, TintedMaterial, WHITE};
use super::mesh_builder::{MeshBuilder, at, circle, vertex};

const BLEACHED: TintedMaterial = MaterialKind::Timber.coloured(0.42, 0.32, 0.22);
const TARRED: TintedMaterial = MaterialKind::Timber.coloured(0.16, 0.105, 0.065);
const MASONRY: TintedMaterial = MaterialKind::Stone.coloured(0.36, 0.34, 0.31);
const PANE: TintedMaterial = MaterialKind::Glass.coloured(0.04, 0.07, 0.1);
const ORIGIN: Affine3A = Affine3A::IDENTITY;

/// A planked jetty 2 m wide, from the origin to 16 m along +X. Its deck is at y = 0, on piles 5 m
/// long.
pub fn jetty() -> Model {
    let mut builder = MeshBuilder::default();
    for plank in 0..64 {
        let skew = Affine3A::from_rotation_y(0.012 * (7.0 * plank as f32).sin());
        let transform = at(0.125 + 0.25 * plank as f32, -0.025, 0.04 * (3.0 * plank as f32).sin());
        builder.cuboid(BLEACHED.varied(plank, 0.25), transform * skew, [0.225, 0.05, 2.0]);
    }
    for side in [-1.0, 1.0] {
        builder.cuboid(TARRED, at(8.0, -0.15, 0.8 * side), [16.0, 0.2, 0.1]);
        for bay in 0..6 {
            let (x, top) = (0.5 + 3.05 * bay as f32, 0.5 + 0.12 * (side + 2.0 * bay as f32).sin());
            builder.cylinder(TARRED.varied(bay, 0.2), at(x, -5.0, 1.05 * side), 0.12, 5.0 + top);
            builder.cuboid(TARRED, at(x + 0.15 * side, -0.34, 0.0), [0.07, 0.18, 2.4]);
        }
    }
    builder.build()
}

/// A red timber cabin of 6 m by 4.4 m, with its door and porch towards +X.
pub fn cabin() -> Model {
    const BOARDS: TintedMaterial = MaterialKind::Deck.coloured(0.42, 0.05, 0.03);
    const ROOF: TintedMaterial = MaterialKind::Deck.coloured(0.09, 0.085, 0.085);
    let mut builder = MeshBuilder::default();
    builder.cuboid(MASONRY, at(0.0, -0.8, 0.0), [5.9, 2.4, 4.3]);
    builder.cuboid(BOARDS, at(0.0, 1.6, 0.0), [6.0, 2.4, 4.4]);
    builder.cuboid(BLEACHED, at(3.9, 0.33, 0.0), [1.8, 0.12, 4.4]);
    builder.cuboid(MASONRY, at(-1.2, 4.3, 0.5), [0.6, 1.6, 0.6]);
    for side in [-1.0_f32, 1.0] {
        let corner = |y: f32, z: f32| {
            vertex(vec3(3.0 * side, y, z * side), side * Vec3::X, vec2(z, y), BOARDS.colour)
        };
        builder.grid(
            BOARDS.kind,
            vec![vec![corner(2.8, 2.2), corner(2.8, -2.2)], vec![corner(4.45, 0.0); 2]],
        );
        let slope = at(0.0, 3.52, 1.32 * side) * Affine3A::from_rotation_x(0.644 * side);
        builder.cuboid(ROOF, slope, [6.9, 0.1, 3.36]);
        for end in [-1.0, 1.0] {
            builder.cuboid(WHITE, slope * at(3.46 * end, -0.04, 0.0), [0.05, 0.2, 3.38]);
            builder.cuboid(WHITE, at(2.95 * end, 1.6, 2.15 * side), [0.16, 2.42, 0.16]);
            window(&mut builder, at(1.4 * end, 1.8, 2.2 * side));
        }
        builder.cuboid(TARRED, at(4.7, -0.7, 2.1 * side), [0.12, 2.0, 0.12]);
    }
    let front = at(3.0, 0.0, 0.0) * Affine3A::from_rotation_y(FRAC_PI_2);
    window(&mut builder, front * at(-1.0, 1.8, 0.0));
    builder.cuboid(WHITE, front * at(0.9, 1.42, 0.0), [1.1, 2.1, 0.06]);
    builder.cuboid(TARRED, front * at(0.9, 1.38, 0.0), [0.86, 1.94, 0.09]);
    builder.build()
}

/// Four panes, facing along Z.
fn window(builder: &mut MeshBuilder, transform: Affine3A) {
    builder.cuboid(WHITE, transform, [1.1, 1.1, 0.08]);
    for [x, y] in [[-0.24, -0.24], [0.24, -0.24], [-0.24, 0.24], [0.24, 0.24]] {
        builder.cuboid(PANE, transform * at(x, y, 0.0), [0.41, 0.41, 0.1]);
    }
}

/// A banded lighthouse 16 m tall, whose plinth reaches 3 m under the origin.
pub fn lighthouse() -> Model {
    let mut builder = MeshBuilder::default();
    builder.lathe(MASONRY, ORIGIN, &[[3.1, -3.0], [2.7, 0.7], [0.0, 0.7]]);
    let radius = |y: f32| 2.15 - 0.07 * y;
    for band in 0..5 {
        let ends = [0.0, 2.2].map(|up| 0.7 + 2.2 * band as f32 + up);
        builder.lathe([WHITE, RED][band % 2], ORIGIN, &ends.map(|y| [radius(y), y]));
        let (y, turn) = (ends[0] + 1.1, Affine3A::from_rotation_y(0.5 * PI * band as f32));
        for side in [-1.0, 1.0] {
            builder.cuboid(PANE, turn * at(side * radius(y), y, 0.0), [0.16, 0.8, 0.45]);
        }
    }
    builder.lathe(WHITE, ORIGIN, &[[radius(11.2), 11.2], [2.0, 11.9]]);
    builder.cylinder(BLACK, at(0.0, 11.9, 0.0), 2.1, 0.15);
    for y in [12.55, 13.05] {
        builder.torus(BLACK, at(0.0, y, 0.0), 2.0, 0.035);
    }
    for turn in circle(12).skip(1) {
        builder.cylinder(BLACK, at(2.0 * turn.x, 12.0, 2.0 * turn.y), 0.035, 1.05);
        builder.cylinder(BLACK, at(1.1 * turn.x, 12.9, 1.1 * turn.y), 0.04, 1.5);
    }
    builder.cylinder(RED, at(0.0, 12.0, 0.0), 1.18, 0.9);
    builder.cylinder(LAMP, at(0.0, 12.9, 0.0), 0.6, 1.5);
    let cap = [
        [0.0, 14.4],
        [1.4, 14.4],
        [0.9, 15.0],
        [0.2, 15.5],
        [0.24, 15.75],
        [0.04, 15.95],
        [0.0, 16.8],
    ];
    builder.lathe(RED, ORIGIN, &cap);
    builder.build()
}
