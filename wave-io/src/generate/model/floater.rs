//! A generated model with its buoyancy hull and mass.

use glam::{DVec3, Vec3};
use wave_core::model::Model;

/// A model that floats upright in sea water. All lengths are in metres from the model's origin.
#[derive(Clone, Debug)]
pub struct Floater {
    /// The visible model.
    pub model: Model,
    /// The vertices of a closed, coarse hull.
    pub hull_vertices: Vec<DVec3>,
    /// The hull's triangles, anticlockwise from outside.
    pub hull_triangles: Vec<[u32; 3]>,
    /// In kilograms.
    pub mass: f64,
    /// In model coordinates.
    pub centre_of_mass: DVec3,
    /// The height of the waterline in still water.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests read it"))]
    pub waterline: f64,
    /// Where thrust acts, along +X, if it has an engine.
    pub propeller: Option<DVec3>,
    /// The middle of the rudder's blade, if it has one.
    pub rudder: Option<DVec3>,
    /// The propeller of its outboard, if it has one.
    pub outboard: Option<DVec3>,
}

impl Floater {
    /// Lofts the hull through `rings`, each anticlockwise as seen from beyond the last.
    pub(super) fn new(model: Model, rings: &[Vec<Vec3>], mass: f64, centre_of_mass: DVec3) -> Self {
        let mut vertices: Vec<_> = rings.iter().flatten().map(|point| point.as_dvec3()).collect();
        let (sides, count) = (rings[0].len() as u32, vertices.len() as u32);
        for ring in [&rings[0], &rings[rings.len() - 1]] {
            vertices.push(ring.iter().sum::<Vec3>().as_dvec3() / f64::from(sides));
        }
        let mut triangles = Vec::new();
        for side in 0..sides {
            let (next, last_ring) = ((side + 1) % sides, count - sides);
            triangles
                .extend([[count, next, side], [count + 1, last_ring + side, last_ring + next]]);
            for ring in (0..last_ring).step_by(sides as usize) {
                let [a, b, c, d] = [side, next, next + sides, side + sides].map(|step| ring + step);
                // The diagonals of one half mirror the other's, or the hull would list.
                let is_first_half = 2 * side < sides;
                triangles.extend(if is_first_half {
                    [[a, b, c], [a, c, d]]
                } else {
                    [[a, b, d], [b, c, d]]
                });
            }
        }
        Self {
            model,
            hull_vertices: vertices,
            hull_triangles: triangles,
            mass,
            centre_of_mass,
            waterline: 0.0,
            propeller: None,
            rudder: None,
            outboard: None,
        }
    }
}
