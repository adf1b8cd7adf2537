//! A wooden crate.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine3A, Vec3, dvec3, vec3};

use super::Floater;
use super::materials::{BLACK, MaterialKind, PINE, TintedMaterial};
use super::mesh_builder::{MeshBuilder, at, cube_faces};

const FRAME: TintedMaterial = MaterialKind::Timber.coloured(0.42, 0.245, 0.11);
const IRON: TintedMaterial = MaterialKind::Metal.coloured(0.16, 0.15, 0.15);
const PLANKS: u32 = 5;
/// Width of the frame's battens, in metres.
const BATTEN: f32 = 0.11;

/// A planked and braced cube of 1 m, centred on the origin. Its load lies low, so it floats level.
pub fn wooden_crate() -> Floater {
    let mut builder = MeshBuilder::default();
    // The dark inside, seen between the planks.
    builder.cuboid(BLACK, Affine3A::IDENTITY, [0.91; 3]);
    for (face, [along, up, out]) in (0..).zip(cube_faces()) {
        // Planks lie level on the walls.
        let (along, up) = if along == Vec3::Y { (up, -along) } else { (along, up) };
        let transform =
            Affine3A::from_cols(along.into(), up.into(), out.into(), (0.5 * out).into());
        side(&mut builder, transform, 16 * face);
    }
    for corner in 0..8 {
        let [x, y, z] = [1, 2, 4].map(|bit| if corner & bit == 0 { -0.442 } else { 0.442 });
        builder.cuboid(IRON, at(x, y, z), [0.128; 3]);
    }
    let outline = [[0.5, 0.5], [0.5, -0.5], [-0.5, -0.5], [-0.5, 0.5]];
    let ring = |y| outline.map(|[x, z]| vec3(x, y, z)).to_vec();
    let floater =
        Floater::new(builder.build(), &[ring(-0.5), ring(0.5)], 410.0, dvec3(0.0, -0.22, 0.0));
    Floater { waterline: -0.1, ..floater }
}

/// One side, facing +Z from the origin of `transform`.
fn side(builder: &mut MeshBuilder, transform: Affine3A, key: u32) {
    let opening = 1.0 - 2.0 * BATTEN;
    let pitch = opening / PLANKS as f32;
    for plank in 0..PLANKS {
        let y = (plank as f32 + 0.5) * pitch - opening / 2.0;
        let size = [0.9, pitch - 0.007, 0.02];
        builder.cuboid(PINE.varied(key + plank, 0.3), transform * at(0.0, y, -0.045), size);
    }
    let nail = |builder: &mut MeshBuilder, transform: Affine3A| {
        let head = [[0.01, 0.0], [0.0, 0.004]];
        builder.lathe(IRON, transform * Affine3A::from_rotation_x(FRAC_PI_2), &head);
    };
    for turn in 0..4 {
        let transform = transform * Affine3A::from_rotation_z(FRAC_PI_2 * turn as f32);
        // Each edge belongs to two sides, whose battens meet under a narrow rebate.
        let batten = transform * at(0.0, 0.5 - BATTEN / 2.0 - 0.004, -0.018);
        builder.cuboid(FRAME.varied(key + 8 + turn, 0.15), batten, [0.86, BATTEN - 0.008, 0.036]);
        for x in [-0.3, 0.0, 0.3] {
            nail(builder, transform * at(x, 0.5 - BATTEN / 2.0, 0.0));
        }
    }
    let brace = transform * Affine3A::from_rotation_z(FRAC_PI_4);
    builder.cuboid(FRAME.varied(key + 12, 0.15), brace * at(0.0, 0.0, -0.022), [1.16, 0.1, 0.03]);
    for x in [-0.42, 0.0, 0.42] {
        nail(builder, brace * at(x, 0.0, -0.007));
    }
}
