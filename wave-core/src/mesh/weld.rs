//! Joins vertices that a file keeps apart, and drops triangles that add nothing.

use super::{Diagnosis, Mesh};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use glam::DVec3;

/// Vertices closer than this share of the mesh's diagonal are one. It covers rounding to f32.
const TOLERANCE: f64 = 1e-6;

/// The mesh with its seams joined, less collapsed triangles and second copies of any triangle.
pub(super) fn weld(mesh: &Mesh, diagnosis: &mut Diagnosis) -> Mesh {
    let names = representatives(mesh);
    diagnosis.welded_vertices = names.iter().zip(0..).filter(|&(&name, i)| name != i).count();

    let mut triangles: Vec<_> =
        mesh.triangles.iter().map(|triangle| triangle.map(|v| names[v as usize])).collect();
    triangles.retain(|&[a, b, c]| a != b && b != c && c != a);
    diagnosis.collapsed_triangles = mesh.triangles.len() - triangles.len();

    let unordered = |triangle: &[u32; 3]| {
        let mut sorted = *triangle;
        sorted.sort_unstable();
        sorted
    };
    let before = triangles.len();
    triangles.sort_by_key(unordered);
    triangles.dedup_by_key(|triangle| unordered(triangle));
    diagnosis.repeated_triangles = before - triangles.len();
    Mesh::compact(&mesh.vertices, triangles)
}

/// For each vertex, the first one that lies at the same place.
fn representatives(mesh: &Mesh) -> Vec<u32> {
    let [low, high] = mesh.bounds();
    let reach = TOLERANCE * low.distance(high);
    // With cells twice the reach, whatever is in reach lies in the eight cells round a corner.
    let cell = |point: DVec3| {
        let [x, y, z] = ((point - low) / (2.0 * reach) + 1.0).to_array().map(|i| i as u64);
        x << 42 | y << 21 | z
    };
    let mut first_in: BTreeMap<u64, u32> = BTreeMap::new();
    let named = mesh.vertices.iter().zip(0..).map(|(&vertex, index)| {
        let home = cell(vertex);
        if let Some(&name) = first_in.get(&home) {
            return name;
        }
        let corner = cell(vertex - reach);
        let near = (0..8)
            .filter_map(|i| first_in.get(&(corner + ((i >> 2) << 42 | (i >> 1 & 1) << 21 | i & 1))))
            .find(|&&name| mesh.vertices[name as usize].distance(vertex) <= reach);
        let name = near.copied().unwrap_or(index);
        first_in.insert(home, name);
        name
    });
    named.collect()
}
