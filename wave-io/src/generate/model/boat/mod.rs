//! A small clinker-built fishing boat.

mod fittings;
mod lines;
mod planking;
mod wheelhouse;

use glam::{Vec3, dvec3, vec3};

use super::Floater;
use super::materials::{MaterialKind, TintedMaterial};
use super::mesh_builder::{MeshBuilder, linspace};

const TEAL: TintedMaterial = MaterialKind::Paint.coloured(0.015, 0.25, 0.30);
const BOTTOM: TintedMaterial = MaterialKind::Paint.coloured(0.30, 0.045, 0.03);
const MAHOGANY: TintedMaterial = MaterialKind::Varnish.coloured(0.36, 0.135, 0.045);
const BRASS: TintedMaterial = MaterialKind::Metal.coloured(0.8, 0.56, 0.24);

const PROPELLER: Vec3 = vec3(-2.95, -0.43, 0.0);
const RUDDER: Vec3 = vec3(-3.3, -0.42, 0.0);

/// A fishing boat 7 m long and 2.5 m wide, with its bow along +X and its waterline at y = 0.
pub fn boat() -> Floater {
    let mut builder = MeshBuilder::default();
    planking::build(&mut builder);
    wheelhouse::build(&mut builder);
    fittings::build(&mut builder);
    let sections: Vec<_> = stations(11).map(lines::section).collect();
    Floater {
        propeller: Some(PROPELLER.as_dvec3()),
        rudder: Some(RUDDER.as_dvec3()),
        ..Floater::new(builder.build(), &sections, 2537.0, dvec3(-0.512, 0.1, 0.0))
    }
}

/// From the transom to the stem, closer together where the bow curves.
fn stations(steps: usize) -> impl DoubleEndedIterator<Item = f32> + Clone {
    linspace(steps)
        .map(|fraction| fraction * (1.4 - 0.4 * fraction))
        .map(|station| station.min(1.0))
}
