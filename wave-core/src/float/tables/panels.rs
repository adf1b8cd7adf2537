//! A wetted surface, gathered into a few panels for the boundary-element method.

use super::cut::{Face, bounds, centre, cut, halves};
use crate::float::spatial::Vec6;
use crate::mesh::area_vector;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::{DVec3, dvec3};

/// Reflection in the plane z = 0, of a point and of a load.
pub(super) const MIRROR: DVec3 = dvec3(1.0, 1.0, -1.0);
pub(super) const PARITY: Vec6 = Vec6([1.0, 1.0, -1.0, -1.0, -1.0, 1.0]);

/// The part of the surface that lies in one cell of a lattice and faces along one axis.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    /// A point on it, near its middle.
    pub point: DVec3,
    pub area: f64,
    /// ∫ n dS and ∫ r × n dS.
    pub normal: Vec6,
}

pub(super) struct Panels {
    /// If the surface is symmetric, the second half of these mirrors the first.
    pub panels: Vec<Panel>,
    /// The triangles of each panel that is not a mirror image.
    pub pieces: Vec<Vec<Face>>,
}

impl Panels {
    /// About `count` panels, or that many on each side of a surface that is symmetric about z = 0.
    pub fn new(wet: &[Face], symmetric: bool, count: usize) -> Self {
        let half = symmetric.then(|| halves(wet, 2, 0.0));
        let faces = half.as_ref().map_or(wet, |[_, starboard]| starboard);
        let pieces = gather(faces, count);
        let mut panels: Vec<_> = pieces.iter().map(|pieces| Panel::of(pieces)).collect();
        for index in 0..if symmetric { panels.len() } else { 0 } {
            let Panel { point, area, normal } = panels[index];
            panels.push(Panel { point: point * MIRROR, area, normal: normal.scaled(PARITY) });
        }
        Self { panels, pieces }
    }
}

impl Panel {
    fn of(pieces: &[Face]) -> Self {
        let (mut area, mut moment, mut normal) = (0.0, DVec3::ZERO, Vec6::default());
        for &piece in pieces {
            let vector = area_vector(piece);
            area += vector.length();
            moment += centre(piece) * vector.length();
            normal += Vec6::force_at(centre(piece), vector);
        }
        let middle = moment / area;
        let distance = |piece| centre(piece).distance_squared(middle);
        let nearest =
            pieces.iter().fold(pieces[0], |a, &b| if distance(b) < distance(a) { b } else { a });
        let outward = area_vector(nearest).normalize();
        Self { point: middle + outward * outward.dot(nearest[0] - middle), area, normal }
    }
}

fn gather(faces: &[Face], count: usize) -> Vec<Vec<Face>> {
    let [low, high] = bounds(faces);
    // The flow varies more slowly along a hull than round it, so the cells are longer that way.
    let size = (high - low).max(DVec3::splat(1e-6));
    let shape = size.map(libm::sqrt);
    let facing: DVec3 = faces.iter().map(|&face| area_vector(face).abs()).sum();
    let per_unit = facing.dot(shape) / shape.element_product();
    let mut density = libm::sqrt(count as f64 / per_unit.max(1e-30));
    loop {
        let cells = (shape * density).map(libm::round).clamp(DVec3::ONE, DVec3::splat(32.0));
        let planes = [0, 1, 2].map(|axis| {
            // Cells are smaller at the ends, where the flow turns round edges.
            let graded = |t: f64| t - 0.08 * libm::sin(TAU * t);
            let plane = |index| low[axis] + size[axis] * graded(f64::from(index) / cells[axis]);
            Vec::from_iter((1..cells[axis] as u32).map(plane))
        });
        let mut groups = BTreeMap::<usize, Vec<Face>>::new();
        cut(faces, [&planes[0], &planes[1], &planes[2]], &mut |[x, y, z], piece| {
            // The weights settle a tie, such as a face at 45°, the same way for all its pieces.
            let normal = area_vector(piece);
            let axis = (normal.abs() * dvec3(1.0, 1.02, 1.01)).max_position();
            let facing = 2 * axis + usize::from(normal[axis] < 0.0);
            groups.entry(((x * 32 + y) * 32 + z) * 6 + facing).or_default().push(piece);
        });
        if 2 * groups.len() <= 3 * count {
            return groups.into_values().collect();
        }
        density *= 0.85;
    }
}
