//! A mesh in memory, as a body's shape.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;
use wave_core::mesh::Mesh;

/// A mesh that is cheap to clone and to print, for [`Shape::Triangles`](super::Shape::Triangles).
///
/// **Experimental.**
#[derive(Clone, PartialEq)]
pub struct SharedMesh {
    /// Of the vertices and the triangles. Caches of models are keyed by a shape's `Debug` text, in
    /// which this stands for them.
    hash: u64,
    mesh: Arc<Mesh>,
}

impl SharedMesh {
    /// Takes a mesh, or a share of one.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let (mesh, mut hasher) = (mesh.into(), DefaultHasher::new());
        for vertex in mesh.vertices() {
            vertex.to_array().map(f64::to_bits).hash(&mut hasher);
        }
        mesh.triangles().hash(&mut hasher);
        Self { hash: hasher.finish(), mesh }
    }
}

impl Deref for SharedMesh {
    type Target = Mesh;

    fn deref(&self) -> &Mesh {
        &self.mesh
    }
}

impl fmt::Debug for SharedMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SharedMesh({} triangles, hash {:016x})", self.triangles().len(), self.hash)
    }
}
