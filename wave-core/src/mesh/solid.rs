//! A closed surface, and the volume that it holds.

use super::{Mesh, area_vector, check_vector, tetrahedron_volume};
use crate::{Error, limits};
use glam::{DMat3, DVec3};

/// A closed mesh whose triangles wind counter-clockwise seen from outside. It may be concave and
/// in several pieces. Make one from a shape, or from any mesh with [`Solid::repair`].
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub(super) mesh: Mesh,
    volume: f64,
    centroid: DVec3,
    covariance: DMat3,
    /// The facets stand for a smooth, round surface.
    pub(crate) round: bool,
}

impl Solid {
    /// Measures a mesh that is known to be closed and wound outward.
    pub(super) fn measure(mesh: Mesh) -> Self {
        // An apex near the mesh keeps precision when the mesh is far from its origin.
        let [low, high] = mesh.bounds();
        let apex = 0.5 * (low + high);
        let (mut volume, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
        for face in mesh.corners() {
            let part = tetrahedron_volume(face, apex);
            let [a, b, c] = face.map(|corner| corner - apex);
            volume += part;
            first += part / 4.0 * (a + b + c);
            second += (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (part / 20.0);
        }
        let offset = first / volume;
        let covariance = second * (1.0 / volume) - outer(offset);
        Self { mesh, volume, centroid: apex + offset, covariance, round: false }
    }

    /// The same solid, moved by this many metres.
    ///
    /// # Errors
    /// If the offset is NaN or over 100 km along an axis.
    pub fn translated(self, offset: DVec3) -> Result<Self, Error> {
        check_vector("offset", offset, limits::BODY_OFFSET, "m")?;
        Ok(Self { mesh: self.mesh.shifted(offset), centroid: self.centroid + offset, ..self })
    }

    /// The surface.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The volume inside, in m³.
    pub fn volume(&self) -> f64 {
        self.volume
    }

    /// The area of the surface, in m².
    pub fn area(&self) -> f64 {
        self.mesh.corners().map(|face| area_vector(face).length()).sum()
    }

    /// The centre of the volume, in metres.
    pub fn centroid(&self) -> DVec3 {
        self.centroid
    }

    /// The mean of r·rᵀ over the volume, with r measured from the centroid, in m².
    pub(crate) fn covariance(&self) -> DMat3 {
        self.covariance
    }
}

/// v·vᵀ.
pub(crate) fn outer(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}
