//! Triangulates a face: as a fan if that covers it, and otherwise by constrained Delaunay
//! triangulation. Unlike ear clipping, that keeps collinear corners, so a closed mesh stays closed.

use glam::{DMat3, DVec3};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

/// How far rounding in a text file may move a corner: six decimals, or about six digits of the
/// face's size.
const ROUNDING: f64 = 1e-6;
const RELATIVE_ROUNDING: f64 = 1e-5;

/// The largest share of a face's area that is ever put down to rounding.
const NEGLIGIBLE_AREA: f64 = 1e-3;

/// The triangles that join the first of `count` corners to each edge.
pub(super) fn fan(count: usize) -> impl Iterator<Item = [usize; 3]> {
    (2..count).map(|corner| [0, corner - 1, corner])
}

/// The area vector of each triangle of the fan. Their sum is the face's own (Newell's method).
fn fan_areas(corners: &[DVec3]) -> impl Iterator<Item = DVec3> {
    fan(corners.len())
        .map(|[a, b, c]| 0.5 * (corners[b] - corners[a]).cross(corners[c] - corners[a]))
}

/// Whether the fan covers the face once and nothing else, which it does unless one of its triangles
/// is reversed. That holds for every convex face, and for some concave ones.
pub(super) fn fan_covers(corners: &[DVec3]) -> bool {
    let Some(normal) = fan_areas(corners).sum::<DVec3>().try_normalize() else { return true };
    let signed_areas = || fan_areas(corners).map(|area| area.dot(normal));
    let reversed: f64 = signed_areas().map(|area| (-area).max(0.0)).sum();
    let size = corners.iter().map(|corner| corner.distance(corners[0])).fold(0.0, f64::max);
    let rounding = size * (ROUNDING + RELATIVE_ROUNDING * size);
    reversed <= rounding.min(NEGLIGIBLE_AREA * signed_areas().sum::<f64>())
}

/// Triangles that cover a face and wind as it does, or `None` if its outline crosses itself.
pub(super) fn triangulate(corners: &[DVec3]) -> Option<Vec<[usize; 3]>> {
    let normal = fan_areas(corners).sum::<DVec3>().try_normalize()?;
    // Projecting along the normal suits a warped face. Projecting along an axis does not round, so
    // it suits an outline that touches itself.
    let axis = DMat3::IDENTITY.col(normal.abs().max_position());
    [normal, axis * normal.dot(axis).signum()]
        .into_iter()
        .find_map(|direction| triangulate_along(corners, direction))
}

struct ProjectedCorner {
    index: usize,
    position: Point2<f64>,
}

impl HasPosition for ProjectedCorner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.position
    }
}

type Cdt = ConstrainedDelaunayTriangulation<ProjectedCorner>;

fn triangulate_along(corners: &[DVec3], direction: DVec3) -> Option<Vec<[usize; 3]>> {
    let (right, up) = direction.any_orthonormal_pair();
    // A biased randomised insertion order (Amenta, Choi and Rote, 2003): rounds of doubling size keep
    // edge flips few, and the outline's order within a round keeps each search short.
    let round =
        |index: usize| (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).leading_zeros();
    let mut order = Vec::from_iter(0..corners.len());
    order.sort_by_key(|&index| std::cmp::Reverse(round(index)));
    let (mut cdt, mut vertices) = (Cdt::new(), vec![None; corners.len()]);
    for index in order {
        let position = Point2::new(corners[index].dot(right), corners[index].dot(up));
        let corner = ProjectedCorner { index, position: spade::mitigate_underflow(position) };
        vertices[index] = Some(cdt.insert(corner).ok()?);
    }

    // How much the winding number rises on crossing each directed edge from right to left. The two
    // sides of a keyhole's slit cancel.
    let mut steps = vec![0_i32; cdt.num_directed_edges()];
    for (index, corner) in corners.iter().enumerate() {
        let (from, to) = (vertices[index]?, vertices[(index + 1) % corners.len()]?);
        // Corners that coincide only in projection would leave a crack.
        if corners[cdt.vertex(from).data().index] != *corner {
            return None;
        }
        if from == to {
            continue;
        }
        let edges = cdt.try_add_constraint(from, to);
        // An outline runs along an edge at most once each way, so this also bounds the work.
        if edges.is_empty() || edges.iter().any(|edge| steps[edge.index()] > 0) {
            return None;
        }
        for edge in edges {
            steps[edge.index()] += 1;
            steps[edge.rev().index()] -= 1;
        }
    }

    let windings = winding_numbers(&cdt, &steps);
    let inside = cdt.inner_faces().filter(|face| windings[face.fix().index()] == Some(1));
    let triangles = inside.map(|face| face.vertices().map(|vertex| vertex.data().index));
    windings.iter().flatten().all(|winding| (0..=1).contains(winding)).then(|| triangles.collect())
}

/// The outline's winding number round each face of `cdt`, by flood fill from the outside.
fn winding_numbers(cdt: &Cdt, steps: &[i32]) -> Vec<Option<i32>> {
    let mut windings = vec![None; cdt.num_all_faces()];
    windings[cdt.outer_face().fix().index()] = Some(0);
    let mut pending = Vec::from_iter(cdt.convex_hull().map(|edge| (edge.rev(), 0)));
    while let Some((edge, on_right)) = pending.pop() {
        let on_left = &mut windings[edge.face().fix().index()];
        if on_left.is_none() {
            let winding = *on_left.insert(on_right + steps[edge.fix().index()]);
            pending.extend([(edge.next().rev(), winding), (edge.prev().rev(), winding)]);
        }
    }
    windings
}
