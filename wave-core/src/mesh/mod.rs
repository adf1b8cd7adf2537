//! Triangle meshes, and their repair into a closed [`Solid`].
//!
//! ```
//! use wave_core::{glam::dvec3, mesh::{Mesh, Repair, Solid}};
//!
//! // A box with no lid, as a game would model a crate.
//! let closed = Solid::cuboid(dvec3(2.0, 1.0, 1.0))?;
//! let (vertices, mut triangles) = closed.mesh().clone().into_parts();
//! triangles.retain(|t| t.iter().any(|&v| vertices[v as usize].y < 0.0));
//!
//! let (solid, diagnosis) = Solid::repair(&Mesh::new(vertices, triangles)?, &Repair::default())?;
//! assert_eq!(diagnosis.open_edges, 4);
//! assert!((solid.volume() - 2.0).abs() < 0.02);
//! # Ok::<(), wave_core::Error>(())
//! ```

pub(crate) mod clip;
mod contour;
mod diagnosis;
mod flood;
pub(crate) mod grid;
mod repair;
mod shapes;
mod shells;
pub(crate) mod simplify;
mod solid;
pub(crate) mod subdivide;
mod weld;

pub use diagnosis::{Diagnosis, Flaw};
pub use repair::{Proxy, Repair};
pub use solid::Solid;
pub(crate) use solid::outer;

use crate::error::check;
use crate::{Error, limits};
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use glam::DVec3;

/// Triangles over shared vertices, in metres with Y up. They need not form a closed surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Takes vertices, and triangles as indices into them.
    ///
    /// # Errors
    /// If there are no triangles or more than 2 million, an index names no vertex, or a
    /// coordinate is NaN or beyond ±10⁹ m.
    pub fn new(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Result<Self, Error> {
        if triangles.is_empty() {
            return Err(Error::new("mesh", "is empty: it must have at least one triangle"));
        }
        Self::check_size(triangles.len())?;
        for (index, vertex) in vertices.iter().enumerate() {
            check_vector("mesh coordinate", *vertex, limits::POSITION, "m")
                .map_err(|error| error.within("vertex", index))?;
        }
        for (index, triangle) in triangles.iter().enumerate() {
            if let Some(&corner) = triangle.iter().find(|&&v| v as usize >= vertices.len()) {
                let error = Error::new("mesh index", "must be less than the number of vertices");
                return Err(error.got(corner.into()).within("triangle", index));
            }
        }
        Ok(Self { vertices, triangles })
    }

    /// Checks a count of triangles, so that a file reader can refuse it before allocating.
    ///
    /// # Errors
    /// If there are more than 2 million.
    pub fn check_size(triangles: usize) -> Result<(), Error> {
        check("mesh", triangles as f64, 0.0..=limits::TRIANGLES as f64, "triangles").map(drop)
    }

    /// The vertices, in metres.
    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// The triangles, as indices into [`vertices`](Self::vertices).
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Returns the vertices and the triangles.
    pub fn into_parts(self) -> (Vec<DVec3>, Vec<[u32; 3]>) {
        (self.vertices, self.triangles)
    }

    /// The triangles' bounding box: its least and greatest corner, in metres.
    pub fn bounds(&self) -> [DVec3; 2] {
        bounds(self.corners().flatten())
    }

    /// The corners of each triangle, in metres.
    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> + Clone + '_ {
        self.triangles.iter().map(|&triangle| self.face(triangle))
    }

    fn face(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|vertex| self.vertices[vertex as usize])
    }

    pub(crate) fn shifted(mut self, offset: DVec3) -> Self {
        self.vertices.iter_mut().for_each(|vertex| *vertex += offset);
        self
    }

    /// A mesh of these triangles, without the vertices that none of them uses.
    fn compact(vertices: &[DVec3], mut triangles: Vec<[u32; 3]>) -> Self {
        let mut new_indices = alloc::vec![u32::MAX; vertices.len()];
        let mut used = Vec::new();
        for corner in triangles.as_flattened_mut() {
            let new_index = &mut new_indices[*corner as usize];
            if *new_index == u32::MAX {
                *new_index = used.len() as u32;
                used.push(vertices[*corner as usize]);
            }
            *corner = *new_index;
        }
        Self { vertices: used, triangles }
    }
}

pub(crate) fn bounds(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], p| [low.min(p), high.max(p)])
}

/// The triangle's normal times its area.
pub(crate) fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    0.5 * (b - a).cross(c - a)
}

/// The signed volume of the tetrahedron between a triangle and `apex`.
fn tetrahedron_volume(corners: [DVec3; 3], apex: DVec3) -> f64 {
    area_vector(corners).dot(corners[0] - apex) / 3.0
}

/// A triangle's three edges, each from a corner to the next.
fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// An edge's key, which does not depend on its direction.
fn undirected([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// Returns the vector if each of its components lies in `range`.
pub(crate) fn check_vector(
    field: &'static str,
    vector: DVec3,
    range: RangeInclusive<f64>,
    unit: &'static str,
) -> Result<DVec3, Error> {
    for component in vector.to_array() {
        check(field, component, range.clone(), unit)?;
    }
    Ok(vector)
}
