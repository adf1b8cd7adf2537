//! A beach ball, a swimming ring and a rubber duck.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3, dvec3, vec3};

use super::Floater;
use super::materials::{BLACK, MaterialKind, TintedMaterial};
use super::mesh_builder::{MeshBuilder, at, circle, linspace};

const SNOW: TintedMaterial = MaterialKind::Vinyl.coloured(0.88, 0.88, 0.86);
const SCARLET: TintedMaterial = MaterialKind::Vinyl.coloured(0.85, 0.04, 0.03);
const YELLOW: TintedMaterial = MaterialKind::Vinyl.coloured(0.95, 0.62, 0.01);
const BLUE: TintedMaterial = MaterialKind::Vinyl.coloured(0.02, 0.2, 0.8);
const ORANGE: TintedMaterial = MaterialKind::Vinyl.coloured(0.95, 0.2, 0.01);

/// Revolves a profile of radius and height about Y, with one sector for each material.
fn gores(builder: &mut MeshBuilder, materials: &[TintedMaterial], profile: &[[f32; 2]]) {
    for (&material, gore) in materials.iter().zip(0..) {
        let arc = |&[radius, y]: &[f32; 2]| {
            let turn = |fraction| {
                Vec2::from_angle(TAU * (gore as f32 + fraction) / materials.len() as f32)
            };
            linspace(6).map(turn).map(|turn| vec3(radius * turn.x, y, -radius * turn.y)).collect()
        };
        builder.surface(material, &profile.iter().map(arc).collect::<Vec<_>>());
    }
}

fn sphere_profile(radius: f32, steps: usize) -> Vec<[f32; 2]> {
    linspace(steps).map(|t| [radius * (PI * t).sin().max(0.0), -radius * (PI * t).cos()]).collect()
}

fn hull(profile: &[[f32; 2]]) -> Vec<Vec<Vec3>> {
    let ring = |&[radius, y]: &[f32; 2]| {
        circle(12).take(12).map(|turn| vec3(radius * turn.x, y, -radius * turn.y)).collect()
    };
    profile.iter().map(ring).collect()
}

/// A beach ball 60 cm across, centred on the origin.
pub fn ball() -> Floater {
    let mut builder = MeshBuilder::default();
    gores(&mut builder, &[SCARLET, SNOW, BLUE, SNOW, YELLOW, SNOW], &sphere_profile(0.3, 16));
    let rings = hull(&sphere_profile(0.305, 8)[1..8]);
    Floater {
        waterline: -0.21,
        ..Floater::new(builder.build(), &rings, 6.6, dvec3(0.0, -0.1, 0.0))
    }
}

/// A swimming ring 1.1 m across. Its hull is a disc.
pub fn ring() -> Floater {
    let mut builder = MeshBuilder::default();
    let tube: Vec<_> = circle(16).map(|turn| [0.4 + 0.15 * turn.x, 0.15 * turn.y]).collect();
    gores(&mut builder, &[[SCARLET, SNOW]; 4].concat(), &tube);
    let rings = hull(&[[0.42, -0.15], [0.55, -0.05], [0.55, 0.05], [0.42, 0.15]]);
    Floater {
        waterline: -0.09,
        ..Floater::new(builder.build(), &rings, 39.0, dvec3(0.0, -0.05, 0.0))
    }
}

/// A rubber duck 70 cm long, facing +X.
pub fn duck() -> Floater {
    let mut builder = MeshBuilder::default();
    let mut ellipsoid = |material, transform: Affine3A, pitch: f32, radii: [f32; 3]| {
        let transform = transform
            * Affine3A::from_rotation_z(pitch)
            * Affine3A::from_scale(radii.map(|r| 4.0 * r).into());
        builder.lathe(material, transform, &sphere_profile(0.25, 12));
    };
    ellipsoid(YELLOW, at(0.0, 0.07, 0.0), 0.0, [0.32, 0.19, 0.25]);
    ellipsoid(YELLOW, at(-0.25, 0.18, 0.0), -0.9, [0.17, 0.09, 0.12]);
    ellipsoid(YELLOW, at(0.15, 0.35, 0.0), 0.0, [0.16, 0.155, 0.15]);
    ellipsoid(ORANGE, at(0.31, 0.32, 0.0), 0.15, [0.09, 0.03, 0.085]);
    for side in [-1.0, 1.0] {
        ellipsoid(YELLOW, at(-0.04, 0.12, 0.2 * side), -0.3, [0.19, 0.1, 0.07]);
        ellipsoid(BLACK, at(0.255, 0.4, 0.085 * side), 0.0, [0.022, 0.028, 0.022]);
    }
    let rings = hull(&[[0.12, -0.12], [0.25, -0.03], [0.28, 0.08], [0.18, 0.24]]);
    Floater::new(builder.build(), &rings, 15.82, dvec3(0.0, -0.08, 0.0))
}
