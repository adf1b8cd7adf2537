//! The mast, propeller, rudder and deck equipment.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec3, vec3};

use super::lines::{deck, sheer, side};
use super::wheelhouse::EAVES;
use super::{BOTTOM, BRASS, MAHOGANY, PROPELLER, RUDDER, TEAL};
use crate::model::materials::{BLACK, LAMP, MaterialKind, PINE, RED, STEEL, TintedMaterial, WHITE};
use crate::model::mesh_builder::{MeshBuilder, at, linspace};
use crate::model::shapes::capsule_profile;

const SPRUCE: TintedMaterial = MaterialKind::Varnish.coloured(0.62, 0.33, 0.11);
const ROPE: TintedMaterial = MaterialKind::Matt.coloured(0.5, 0.4, 0.25);
const FENDER: TintedMaterial = MaterialKind::Paint.coloured(0.9, 0.24, 0.03);

pub fn build(builder: &mut MeshBuilder) {
    mast(builder);
    stern_gear(builder);
    deck_gear(builder);
    for sign in [vec3(1.0, 1.0, -1.0), Vec3::ONE] {
        for station in [0.13, 0.33, 0.53] {
            let rail = side(station, sheer(station));
            let centre = sign * (rail + vec3(0.0, -0.37, 0.115));
            builder.lathe(FENDER, Affine3A::from_translation(centre), &capsule_profile(0.09, 0.24));
            let lanyard =
                [[-0.18, 0.115], [0.01, 0.08], [0.04, 0.03], [0.035, -0.09], [-0.1, -0.11]];
            builder.tube(ROPE, 0.009, &lanyard.map(|[y, z]| sign * (rail + vec3(0.0, y, z))));
        }
        pulpit(builder, sign);
    }
}

fn mast(builder: &mut MeshBuilder) {
    let on_mast = |y: f32| vec3(-0.42, y, 0.0);
    let transform = |y| Affine3A::from_translation(on_mast(y));
    builder.sweep(SPRUCE, [0.05; 2], &[on_mast(0.45), on_mast(3.3)]);
    builder.lathe(WHITE, transform(3.3), &[[0.052, 0.0], [0.035, 0.65], [0.0, 0.65]]);
    builder.cylinder(LAMP, transform(3.95), 0.04, 0.08);
    builder.cylinder(BLACK, transform(4.03), 0.05, 0.025);
    builder.cuboid(SPRUCE, transform(3.2), [0.05, 0.04, 1.0]);

    let boom_end = vec3(-2.5, EAVES + 0.15, 0.0);
    builder.tube(SPRUCE, 0.036, &[on_mast(1.45), boom_end]);
    for joint in [boom_end, on_mast(1.45) - 0.04 * Vec3::X] {
        builder.lathe(STEEL, Affine3A::from_translation(joint), &capsule_profile(0.05, 0.0));
    }
    builder.tube(ROPE, 0.01, &[on_mast(3.75), boom_end]);
    builder.tube(ROPE, 0.01, &[boom_end, vec3(-3.45, sheer(0.0), 0.0)]);
    builder.tube(STEEL, 0.009, &[on_mast(3.85), side(1.0, sheer(1.0) + 0.15).with_z(0.0)]);
    for sign in [-1.0, 1.0] {
        let (spreader, plate) = (on_mast(3.2).with_z(0.49 * sign), side(0.42, sheer(0.42)));
        for end in [on_mast(3.85), plate.with_z(sign * plate.z)] {
            builder.tube(STEEL, 0.009, &[spreader, end]);
        }
    }
    let pennant = |edge: f32| -> Vec<_> {
        let point = |t: f32| {
            vec3(-0.04 - 0.5 * t, edge * (1.0 - t) - 0.05 * t * t, 0.05 * t * (9.0 * t).sin())
        };
        linspace(10).map(|t| on_mast(3.83) + point(t)).collect()
    };
    builder.surface(RED, &[pennant(-0.09), pennant(0.09)]);
}

fn stern_gear(builder: &mut MeshBuilder) {
    builder.cuboid(BOTTOM, at(-1.85, -0.42, 0.0), [1.9, 0.36, 0.08]);
    builder.cuboid(BOTTOM, Affine3A::from_translation(RUDDER), [0.4, 0.46, 0.04]);
    builder.tube(BRASS, 0.025, &[RUDDER + 0.12 * Vec3::X, (RUDDER + 0.12 * Vec3::X).with_y(0.0)]);
    let shaft = Affine3A::from_translation(PROPELLER) * Affine3A::from_rotation_z(FRAC_PI_2);
    builder.lathe(BRASS, shaft, &capsule_profile(0.04, 0.24));
    for blade in 0..3 {
        let pitched =
            Affine3A::from_rotation_y(TAU * blade as f32 / 3.0) * Affine3A::from_rotation_x(0.5);
        let flat = Affine3A::from_scale(vec3(1.0, 0.1, 0.65));
        builder.lathe(
            BRASS,
            shaft * pitched * at(0.1, 0.0, 0.0) * flat,
            &capsule_profile(0.09, 0.0),
        );
    }
}

fn deck_gear(builder: &mut MeshBuilder) {
    let on_deck = |station: f32, z: f32| at(side(station, deck(station)).x, deck(station), z);
    let hatch = on_deck(0.28, 0.0);
    builder.cuboid(WHITE, hatch * at(0.0, 0.1, 0.0), [1.0, 0.24, 0.85]);
    for board in 0..5 {
        let transform = hatch * at(0.0, 0.24, 0.184 * (board as f32 - 2.0));
        builder.cuboid(TEAL.varied(board, 0.1), transform, [1.08, 0.04, 0.178]);
    }
    fish_box(builder, on_deck(0.08, -0.45) * Affine3A::from_rotation_y(0.12));
    fish_box(
        builder,
        on_deck(0.085, -0.43) * at(0.0, 0.21, 0.0) * Affine3A::from_rotation_y(-0.15),
    );
    coil(builder, on_deck(0.09, 0.48));

    let post = on_deck(0.9, 0.0);
    builder.cuboid(MAHOGANY, post * at(0.0, 0.18, 0.0), [0.11, 0.44, 0.11]);
    builder.cuboid(BRASS, post * at(0.0, 0.29, 0.0), [0.03, 0.03, 0.32]);
    let forehatch = on_deck(0.8, 0.0) * Affine3A::from_rotation_z(0.2);
    builder.cuboid(WHITE, forehatch * at(0.0, 0.04, 0.0), [0.5, 0.16, 0.5]);
    builder.cuboid(MAHOGANY, forehatch * at(0.0, 0.13, 0.0), [0.56, 0.035, 0.56]);
}

fn fish_box(builder: &mut MeshBuilder, transform: Affine3A) {
    builder.cuboid(PINE, transform * at(0.0, 0.02, 0.0), [0.56, 0.02, 0.38]);
    for (key, sign) in [(1, -1.0), (2, 1.0)] {
        builder.cuboid(
            PINE.varied(key, 0.2),
            transform * at(0.29 * sign, 0.11, 0.0),
            [0.025, 0.2, 0.38],
        );
        for y in [0.055, 0.165] {
            builder.cuboid(
                PINE.varied(key + 2, 0.2),
                transform * at(0.0, y, 0.2 * sign),
                [0.6, 0.085, 0.02],
            );
        }
    }
}

fn coil(builder: &mut MeshBuilder, transform: Affine3A) {
    let point = |fraction: f32| {
        let (radius, (sin, cos)) =
            (0.21 + 0.02 * (23.0 * fraction).sin(), (5.0 * TAU * fraction).sin_cos());
        transform.transform_point3(vec3(radius * cos, 0.02 + 0.14 * fraction, radius * sin))
    };
    builder.tube(ROPE, 0.018, &linspace(100).map(point).collect::<Vec<_>>());
}

/// One half of the guard rail round the bow.
fn pulpit(builder: &mut MeshBuilder, sign: Vec3) {
    let foot = |station: f32| sign * (side(station, sheer(station)) - 0.03 * Vec3::Z);
    let top = |station: f32| {
        let rise = 1.0 - (1.0 - ((station - 0.7) / 0.05).min(1.0)).powi(2);
        foot(station) + 0.32 * rise * Vec3::Y
    };
    let rail: Vec<_> = linspace(30).map(|fraction| top(0.7 + 0.3 * fraction)).collect();
    builder.tube(STEEL, 0.015, &rail);
    for station in [0.81, 0.89, 0.96] {
        builder.tube(STEEL, 0.012, &[foot(station), top(station)]);
    }
}
