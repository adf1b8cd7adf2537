//! An open rowing boat.

use glam::{Affine3A, Vec3, dvec3, vec3};

use super::Floater;
use super::materials::{MaterialKind, PINE, TintedMaterial, WHITE};
use super::mesh_builder::{MeshBuilder, at, linspace};

const STRAKES: usize = 6;
const GREEN: TintedMaterial = MaterialKind::Paint.coloured(0.02, 0.22, 0.26);
const OILED: TintedMaterial = MaterialKind::Varnish.coloured(0.42, 0.2, 0.07);

/// A point of the port side: `along` runs from the bow, at 0, to the stern, and `up` from the keel
/// to the gunwale.
fn lines(along: f32, up: f32) -> Vec3 {
    let x = 1.0 - 2.0 * along;
    let beam = 0.72 * (1.0 - x * x).powf(0.7) * (1.0 - (1.0 - up).powi(2)).max(0.0).sqrt();
    vec3(x * (1.75 + 0.35 * up), -0.2 + up.powf(1.6) * (0.58 + 0.22 * x * x), -beam)
}

/// A double-ended clinker boat 4.2 m long, with its waterline at y = 0 and its floor below that.
pub fn dinghy() -> Floater {
    let mut builder = MeshBuilder::default();
    let line = |up: f32, out: f32| -> Vec<Vec3> {
        linspace(24).map(|along| lines(along, up) * vec3(1.0, 1.0, out)).collect()
    };
    for strake in 0..STRAKES {
        let [low, high] = [0, 1].map(|edge| (strake + edge) as f32 / STRAKES as f32);
        let material = if strake + 1 == STRAKES { GREEN } else { WHITE };
        builder.mirrored_surface(
            material,
            &[line(low, 1.0), line(low, 1.03), line(high, 1.0)],
            &[0.4, 1.0, 0.85],
        );
        let inside = [high, low].map(|up| line(up.max(0.08), 0.96));
        builder.mirrored_surface(PINE.varied(strake as u32, 0.15), &inside, &[1.0, 0.7]);
    }
    for side in [-1.0, 1.0] {
        builder.sweep(OILED, [0.035, 0.022], &line(1.0, 0.98 * side));
        for along in linspace(10).skip(1).take(9) {
            let rib = |up: f32| lines(along, 0.1 + 0.9 * up) * vec3(1.0, 1.0, 0.94 * side);
            builder.tube(OILED, 0.016, &linspace(6).map(rib).collect::<Vec<_>>());
        }
        let stem: Vec<_> = linspace(6).map(|up| lines(0.5 + 0.5 * side, 1.06 * up)).collect();
        builder.sweep(OILED, [0.025, 0.04], &stem);
        let oar = at(0.0, 0.27, 0.3 * side) * Affine3A::from_rotation_y(0.07 * side);
        builder.tube(PINE, 0.02, &[-1.1, 1.2].map(|x| oar.transform_point3(x * Vec3::X)));
        builder.cuboid(PINE, oar * at(-1.2, 0.0, 0.0), [0.5, 0.016, 0.12]);
    }
    for (x, width) in [(-1.05, 1.08), (0.0, 1.36), (1.05, 1.08)] {
        builder.cuboid(OILED, at(x, 0.22, 0.0), [0.24, 0.035, width]);
    }
    builder.cuboid(
        MaterialKind::Deck.coloured(0.4, 0.26, 0.13),
        at(0.0, -0.125, 0.0),
        [2.3, 0.02, 0.62],
    );
    let ring = |up: f32| {
        let starboard =
            linspace(10).rev().take(10).map(|along| lines(along, up) * vec3(1.0, 1.0, -1.0));
        linspace(10).take(10).map(|along| lines(along, up)).chain(starboard).collect()
    };
    Floater::new(
        builder.build(),
        &[0.08, 0.3, 0.55, 0.8, 1.0].map(ring),
        504.6,
        dvec3(0.012, 0.0, 0.0),
    )
}
