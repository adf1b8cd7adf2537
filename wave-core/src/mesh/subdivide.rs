//! Subdivides long triangles, so that a hull's vertices are close enough to resolve the waves.

use super::{Mesh, area_vector, edges, undirected};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The same surface with no edge over `longest`, or with edges as short as `budget` triangles allow.
pub(crate) fn subdivide(mesh: &Mesh, mut longest: f64, budget: usize) -> Mesh {
    let budget = budget.max(mesh.triangles.len());
    // No triangle covers more than half the square of its longest edge.
    let area: f64 = mesh.corners().map(|face| area_vector(face).length()).sum();
    longest = longest.max(libm::sqrt(2.0 * area / budget as f64));
    loop {
        match bisect(mesh, longest, budget) {
            Some(fine) => return fine,
            None => longest *= 1.2,
        }
    }
}

/// Longest-edge bisection, until all edges are short. Whether an edge is split depends on that edge
/// alone, so neighbours agree and the surface stays closed.
fn bisect(mesh: &Mesh, longest: f64, budget: usize) -> Option<Mesh> {
    let mut vertices = mesh.vertices.clone();
    let mut middles = BTreeMap::new();
    let mut pending: Vec<_> = mesh.triangles.iter().rev().copied().collect();
    let mut triangles = Vec::new();
    while let Some(mut triangle) = pending.pop() {
        let lengths =
            edges(triangle).map(|[a, b]| vertices[a as usize].distance(vertices[b as usize]));
        let worst = (1..3).fold(0, |worst, i| if lengths[i] > lengths[worst] { i } else { worst });
        // Models are full of edges of just the limit, which rounding should not split at random.
        if lengths[worst] <= longest * (1.0 + 1e-6) {
            triangles.push(triangle);
            continue;
        }
        triangle.rotate_left(worst);
        let [a, b, c] = triangle;
        let middle = *middles.entry(undirected([a, b])).or_insert_with(|| {
            vertices.push(0.5 * (vertices[a as usize] + vertices[b as usize]));
            vertices.len() as u32 - 1
        });
        pending.extend([[middle, b, c], [a, middle, c]]);
        if triangles.len() + pending.len() > budget {
            return None;
        }
    }
    Some(Mesh { vertices, triangles })
}
