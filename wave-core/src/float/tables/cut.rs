//! Triangles cut by planes that are square to the axes.

use crate::mesh::area_vector;
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use glam::DVec3;

/// A triangle's corners, anticlockwise from outside.
pub(in crate::float) type Face = [DVec3; 3];

/// Six planes leave a triangle at most nine corners.
type Polygon = ArrayVec<DVec3, 12>;

/// Cuts the faces at these rising coordinates along each axis, and shows `visit` each piece with
/// its cell. A piece that lies in a plane belongs to the higher cell.
pub(super) fn cut(faces: &[Face], planes: [&[f64]; 3], visit: &mut dyn FnMut([usize; 3], Face)) {
    for face in faces {
        cut_from(0, face.iter().copied().collect(), planes, [0; 3], visit);
    }
}

/// The parts of the faces below and above a coordinate.
pub(super) fn halves(faces: &[Face], axis: usize, level: f64) -> [Vec<Face>; 2] {
    let (mut planes, level): ([&[f64]; 3], _) = ([&[]; 3], [level]);
    planes[axis] = &level;
    let mut halves = [Vec::new(), Vec::new()];
    cut(faces, planes, &mut |cell, piece| halves[cell[axis]].push(piece));
    halves
}

/// The planes that divide a range into equal cells.
pub(super) fn even_planes(low: f64, high: f64, cells: usize) -> Vec<f64> {
    (1..cells).map(|index| low + (high - low) * index as f64 / cells as f64).collect()
}

pub(super) fn centre([a, b, c]: Face) -> DVec3 {
    (a + b + c) * (1.0 / 3.0)
}

pub(super) fn bounds(faces: &[Face]) -> [DVec3; 2] {
    crate::mesh::bounds(faces.as_flattened().iter().copied())
}

fn cut_from(
    axis: usize,
    mut polygon: Polygon,
    planes: [&[f64]; 3],
    mut cell: [usize; 3],
    visit: &mut dyn FnMut([usize; 3], Face),
) {
    if axis == 3 {
        for index in 2..polygon.len() {
            let piece = [polygon[0], polygon[index - 1], polygon[index]];
            let side =
                (piece[1] - piece[0]).length_squared() + (piece[2] - piece[0]).length_squared();
            // A sliver's normal is only rounding error.
            if area_vector(piece).length_squared() > 1e-20 * side * side + 1e-60 {
                visit(cell, piece);
            }
        }
        return;
    }
    let [low, high] = crate::mesh::bounds(polygon.iter().copied()).map(|corner| corner[axis]);
    cell[axis] = planes[axis].partition_point(|&plane| plane <= low);
    while let Some(&plane) = planes[axis].get(cell[axis]).filter(|&&plane| plane < high) {
        let [below, above] = split(&polygon, axis, plane);
        cut_from(axis + 1, below, planes, cell, visit);
        (polygon, cell[axis]) = (above, cell[axis] + 1);
    }
    cut_from(axis + 1, polygon, planes, cell, visit);
}

/// Sutherland and Hodgman's clipping, keeping both sides.
fn split(polygon: &Polygon, axis: usize, plane: f64) -> [Polygon; 2] {
    let mut sides = [Polygon::new(), Polygon::new()];
    let mut keep = |side: usize, point| sides[side].try_push(point).unwrap_or(());
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (from[axis] - plane, to[axis] - plane);
        if here <= 0.0 {
            keep(0, from);
        }
        if here >= 0.0 {
            keep(1, from);
        }
        if here * there < 0.0 {
            let mut crossing = from + (to - from) * (here / (here - there));
            crossing[axis] = plane;
            keep(0, crossing);
            keep(1, crossing);
        }
    }
    sides
}
