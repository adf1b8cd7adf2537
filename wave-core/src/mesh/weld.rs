//! Welds coincident vertices, and drops degenerate and duplicate triangles.

use super::{Diagnosis, Mesh};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use glam::DVec3;

/// Vertices closer than this share of the mesh's diagonal are one. It covers rounding to f32.
const TOLERANCE: f64 = 1e-6;

/// The mesh with its seams joined, less collapsed triangles and second copies of any triangle.
pub(super) fn weld(mesh: &Mesh, diagnosis: &mut Diagnosis) -> Mesh {
    let merged_into = representatives(mesh);
    diagnosis.welded_vertices =
        merged_into.iter().zip(0..).filter(|&(&representative, i)| representative != i).count();

    let mut triangles: Vec<_> =
        mesh.triangles.iter().map(|triangle| triangle.map(|v| merged_into[v as usize])).collect();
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
    let tolerance = TOLERANCE * low.distance(high);
    // With cells of twice the tolerance, every vertex in range lies in the eight cells round one
    // corner.
    let cell = |point: DVec3| {
        let [x, y, z] = ((point - low) / (2.0 * tolerance) + 1.0).to_array().map(|i| i as u64);
        x << 42 | y << 21 | z
    };
    let mut first_in: BTreeMap<u64, u32> = BTreeMap::new();
    let found = mesh.vertices.iter().zip(0..).map(|(&vertex, index)| {
        let home = cell(vertex);
        if let Some(&representative) = first_in.get(&home) {
            return representative;
        }
        let corner = cell(vertex - tolerance);
        let near = (0..8)
            .filter_map(|i| first_in.get(&(corner + ((i >> 2) << 42 | (i >> 1 & 1) << 21 | i & 1))))
            .find(|&&representative| {
                mesh.vertices[representative as usize].distance(vertex) <= tolerance
            });
        let representative = near.copied().unwrap_or(index);
        first_in.insert(home, representative);
        representative
    });
    found.collect()
}
