//! A closed surface round the dry nodes of a lattice, by dual contouring.

use super::grid::VoxelGrid;
use super::shapes::split_quad;
use super::simplify::Quadric;
use super::{Mesh, area_vector};
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec3;

/// The surface, with a vertex in each cell that it passes through, and for each vertex the planes
/// of `model` that it should lie on. The planes let simplification recover the model's own edges.
pub(super) fn contour(grid: &VoxelGrid, mut dry: Vec<bool>, model: &Mesh) -> (Mesh, Vec<Quadric>) {
    make_manifold(grid, &mut dry);
    let mut vertex_in = vec![u32::MAX; grid.nodes()];
    let mut sums: Vec<(DVec3, f64)> = Vec::new();
    let (mut quadrics, mut triangles) = (Vec::new(), Vec::new());
    for axis in 0..3 {
        let (u, v) = (grid.strides[(axis + 1) % 3], grid.strides[(axis + 2) % 3]);
        let area = grid.cell.element_product() / grid.cell[axis];
        for (node, (point, normal)) in boundary(grid, &dry, model, axis) {
            let mut quad = [node - u - v, node - v, node, node - u].map(|cell| {
                if vertex_in[cell] == u32::MAX {
                    vertex_in[cell] = sums.len() as u32;
                    sums.push((DVec3::ZERO, 0.0));
                    quadrics.push(Quadric::ZERO);
                }
                let vertex = vertex_in[cell] as usize;
                sums[vertex] = (sums[vertex].0 + point, sums[vertex].1 + 1.0);
                quadrics[vertex] += Quadric::plane(point, normal, area);
                vertex as u32
            });
            if !dry[node] {
                quad.reverse();
            }
            triangles.extend(split_quad(quad));
        }
    }
    let vertices = sums.into_iter().map(|(sum, count)| sum / count).collect();
    (Mesh { vertices, triangles }, quadrics)
}

/// For each edge along `axis` with one dry end, where the water meets the model and the normal
/// there. Where it meets nothing, as on the lid of an open boat, that is the edge's middle.
fn boundary(
    grid: &VoxelGrid,
    dry: &[bool],
    model: &Mesh,
    axis: usize,
) -> BTreeMap<usize, (DVec3, DVec3)> {
    let stride = grid.strides[axis];
    let changes = (0..dry.len() - stride).filter(|&node| dry[node] != dry[node + stride]);
    let mut outermost: BTreeMap<_, Option<(f64, usize)>> =
        changes.map(|node| (node, None)).collect();
    grid.crossings(model, axis, |hit| {
        if let Some(best) = outermost.get_mut(&hit.node)
            && best.is_none_or(|(along, _)| (hit.along > along) == dry[hit.node])
        {
            *best = Some((hit.along, hit.triangle));
        }
    });
    let direction = DVec3::AXES[axis];
    let meeting = |(node, hit): (usize, Option<(f64, usize)>)| {
        let (along, normal) = hit.map_or((0.5, direction), |(along, triangle)| {
            (along, area_vector(model.face(model.triangles[triangle])).normalize_or(direction))
        });
        (node, (grid.position(node) + direction * grid.cell * along, normal))
    };
    outermost.into_iter().map(meeting).collect()
}

/// Makes the contour manifold. It fills each cell whose dry or wet corners touch only diagonally,
/// where two sheets of the surface would share an edge or a vertex.
fn make_manifold(grid: &VoxelGrid, dry: &mut [bool]) {
    let [x, y, z] = grid.strides;
    let offsets = [0, x, y, x + y, z, x + z, y + z, x + y + z];
    let non_manifold: [bool; 256] = core::array::from_fn(|corners| is_non_manifold(corners as u8));
    let mut changed = true;
    while core::mem::take(&mut changed) {
        for cell in 0..dry.len() - offsets[7] {
            let corners = (0..8).fold(0, |set, i| set | usize::from(dry[cell + offsets[i]]) << i);
            if non_manifold[corners] {
                // One corner if that is enough; else any, and the next sweep looks again.
                let wet = (0..8).filter(|i| corners >> i & 1 == 0);
                let corner = wet.min_by_key(|i| non_manifold[corners | 1 << i]).unwrap_or(0);
                dry[cell + offsets[corner]] = true;
                changed = true;
            }
        }
    }
}

/// `corners` has a bit for each dry corner of a cell, numbered x + 2y + 4z.
fn is_non_manifold(corners: u8) -> bool {
    let dry = |corner: u8| corners >> corner & 1 == 1;
    let chequered_face = (0..8).any(|c| {
        let mut faces = [(1, 2), (2, 4), (4, 1)].into_iter();
        dry(c) && faces.any(|(u, v)| dry(c ^ u ^ v) && !dry(c ^ u) && !dry(c ^ v))
    });
    let opposite_pair = |set: u8| (0..4).any(|c| set == 1 << c | 1 << (7 - c));
    chequered_face || opposite_pair(corners) || opposite_pair(!corners)
}
