//! Boxes, spheres and capsules, centred on the origin.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, DVec3, Vec3};
use wave_core::model::Model;

use super::materials::{MaterialKind, TintedMaterial};
use super::mesh_builder::{MeshBuilder, linspace};
use crate::Error;

const ORANGE: TintedMaterial = MaterialKind::Paint.coloured(0.85, 0.26, 0.03);

/// A box of this full size, from 1 mm to 10 km a side.
pub fn cuboid(size: DVec3) -> Result<Model, Error> {
    let size = [length("box", size.x)?, length("box", size.y)?, length("box", size.z)?];
    let mut builder = MeshBuilder::default();
    builder.cuboid(ORANGE, Affine3A::IDENTITY, size);
    Ok(builder.build())
}

/// A sphere of this radius, from 1 mm to 10 km.
pub fn sphere(radius: f64) -> Result<Model, Error> {
    Ok(rounded(length("sphere", radius)?, 0.0))
}

/// A capsule along X that measures `tip_to_tip`, at least twice its radius. Both are from 1 mm to
/// 10 km.
pub fn capsule(radius: f64, tip_to_tip: f64) -> Result<Model, Error> {
    let radius = length("capsule radius", radius)?;
    let shaft = length("capsule length", tip_to_tip)? - 2.0 * radius;
    if shaft < 0.0 {
        let rule = "capsule length must be at least twice the radius";
        return Err(Error::new(format_args!("{rule}, got {tip_to_tip}")));
    }
    Ok(rounded(radius, shaft))
}

fn length(field: &str, metres: f64) -> Result<f32, Error> {
    if !(0.001..=10_000.0).contains(&metres) {
        return Err(Error::new(format_args!(
            "{field} must be from 0.001 to 10000 m, got {metres}"
        )));
    }
    Ok(metres as f32)
}

fn rounded(radius: f32, shaft: f32) -> Model {
    let mut builder = MeshBuilder::default();
    builder.lathe(ORANGE, Affine3A::from_rotation_z(FRAC_PI_2), &capsule_profile(radius, shaft));
    builder.build()
}

/// The lathe profile of two hemispheres `shaft` apart.
pub(super) fn capsule_profile(radius: f32, shaft: f32) -> Vec<[f32; 2]> {
    let cap = linspace(10).map(|fraction| (FRAC_PI_2 * fraction).sin_cos());
    let cap = cap.map(|(sin, cos)| [radius * sin, radius * cos.max(0.0) + shaft / 2.0]);
    let mut profile: Vec<_> = cap.clone().map(|[r, y]| [r, -y]).chain(cap.rev()).collect();
    profile.dedup();
    profile
}

/// A piece of rope of radius 1, from the origin to 1 along Y.
#[doc(hidden)]
pub fn rope() -> Model {
    let mut builder = MeshBuilder::default();
    let hemp = MaterialKind::Timber.coloured(0.5, 0.4, 0.24);
    builder.tube(hemp, 1.0, &[Vec3::ZERO, Vec3::Y]);
    builder.build()
}
