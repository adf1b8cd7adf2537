//! A boulder. Its vertices are bit-identical on every platform, so a bed can be baked from it.

use std::f32::consts::TAU;

use glam::{Vec3, vec2, vec3};
use wave_core::model::Model;

use super::materials::MaterialKind;
use super::mesh_builder::{MeshBuilder, cube_faces, linspace, vertex};
use super::noise::{noise_3d, random};

const FRACTURES: u32 = 19;

const DARK: Vec3 = vec3(0.11, 0.095, 0.08);
const PALE: Vec3 = vec3(0.36, 0.31, 0.25);
const LICHEN: Vec3 = vec3(0.2, 0.23, 0.09);

/// A fractured, weathered boulder about 2 m across, centred on the origin. Each seed gives another.
pub fn rock(seed: u32, coarse: bool) -> Model {
    generate(seed, coarse, true)
}

/// The triangles of the fine [`rock`] with no normals or colours, which take most of its time.
pub fn unshaded_rock(seed: u32) -> Model {
    generate(seed, false, false)
}

fn generate(seed: u32, coarse: bool, shaded: bool) -> Model {
    // Cells along each side of the cube that is projected onto the surface.
    let cells = if coarse { 6 } else { 26 };
    let draw = |index: u32| random(seed.wrapping_mul(4 * FRACTURES).wrapping_add(index));
    // Cutting planes, as normal / distance. A golden-angle spiral spreads them evenly.
    let fractures: Vec<_> = (0..FRACTURES)
        .map(|index| {
            let y = 1.0 - 2.0 * (index as f32 + draw(3 * index)) / FRACTURES as f32;
            let (sin, cos) =
                libm::sincosf(TAU * (0.382 * index as f32 + 0.2 * draw(3 * index + 1)));
            let level = (1.0 - y * y).sqrt();
            vec3(level * cos, y, level * sin) / (0.66 + 0.34 * draw(3 * index + 2))
        })
        .collect();
    let offset = Vec3::splat(100.0 * draw(3 * FRACTURES));
    let strata = |point: Vec3| {
        noise_3d(offset + vec3(0.5 * point.x, 3.5 * point.y + 1.2 * point.x, 0.5 * point.z))
    };
    let surface = |direction: Vec3| {
        let ray = direction.normalize();
        // The 128-norm is a smooth maximum: it picks the nearest plane and rounds the edges.
        let sum: f32 =
            fractures.iter().map(|plane| (0..7).fold(plane.dot(ray).max(0.0), |x, _| x * x)).sum();
        let point = ray * libm::powf(sum, -1.0 / 128.0);
        // Strata form ledges.
        let ledges = (7.0 * strata(point)).clamp(-1.0, 1.0);
        point * (1.0 + 0.03 * noise_3d(offset + 4.0 * point) + 0.02 * ledges)
    };

    let mut builder = MeshBuilder::default();
    for [along, up, out] in cube_faces() {
        let corner = |u: f32, v: f32| {
            let direction = out + along * (2.0 * u - 1.0) + up * (2.0 * v - 1.0);
            let point = surface(direction);
            if !shaded {
                return vertex(point, out, vec2(u, v), DARK);
            }
            // Finite differences that depend only on direction, so normals match across the cube's
            // edges.
            let (first, second) = direction.normalize().any_orthonormal_pair();
            let step = |axis: Vec3| surface(direction + 0.6 * axis / cells as f32) - point;
            let normal = step(first).cross(step(second)).normalize_or(out);
            let stone = DARK.lerp(PALE, (0.5 + 0.8 * strata(point)).clamp(0.0, 1.0));
            let growth = 4.0 * noise_3d(4.0 * point - offset) + 2.0 * normal.y - 2.0;
            vertex(point, normal, 0.8 * vec2(u, v), stone.lerp(LICHEN, growth.clamp(0.0, 0.7)))
        };
        let row = |v| linspace(cells).map(|u| corner(u, v)).collect();
        builder.grid(MaterialKind::Stone, linspace(cells).map(row).collect());
    }
    builder.build()
}
