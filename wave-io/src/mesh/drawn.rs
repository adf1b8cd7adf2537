//! A model file as it is drawn: normals, colours and textures.

use super::{MeshFile, Piece};
use crate::{Error, raster};
use glam::DVec3;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::model::{Material, Model, Part, Texture, Vertex};

/// A material, with its texture as an index into the file's pictures.
#[derive(Clone, Debug, Default)]
pub(super) struct Paint {
    pub material: Material,
    pub picture: Option<usize>,
}

/// A PNG or a JPEG that has not been decoded.
#[derive(Debug)]
pub(super) enum Picture {
    File(PathBuf),
    /// A part of a buffer, which any number of pictures may share.
    Bytes(Arc<Vec<u8>>, Range<usize>),
}

impl Picture {
    /// `None` if its file is missing. Models are often passed on without their textures.
    fn decode(&self) -> Result<Option<Arc<Texture>>, Error> {
        match self {
            Self::Bytes(buffer, part) => decode(&buffer[part.clone()]).map(Some),
            Self::File(path) => match super::bytes(path) {
                Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => Ok(None),
                bytes => {
                    bytes.and_then(|bytes| decode(&bytes)).map(Some).map_err(|e| e.in_file(path))
                }
            },
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Arc<Texture>, Error> {
    let picture = raster::decode_bytes(bytes)?;
    Ok(Arc::new(Texture::new([picture.width(), picture.height()], picture.into_rgba8().into_raw())))
}

impl MeshFile {
    /// All of the file, to be drawn, with its base colours and textures. Parts with no normals are
    /// shaded flat, and a texture whose file is missing is left out.
    ///
    /// # Errors
    /// If a texture cannot be decoded.
    pub fn model(&self) -> Result<Model, Error> {
        let mut textures = vec![None; self.contents.pictures.len()];
        let mut parts = Vec::new();
        for piece in self.contents.pieces.iter().filter(|piece| !piece.triangles.is_empty()) {
            let mut part = piece.part();
            if let Some(index) = piece.paint.picture {
                if textures[index].is_none() {
                    let texture = self.contents.pictures[index].decode();
                    textures[index] =
                        texture.map_err(|error| error.reason_for("texture").in_file(&self.path))?;
                }
                part.material.texture = textures[index].clone();
            }
            parts.push(part);
        }
        Ok(Model::new(parts))
    }
}

/// A mesh as a model file with no normals or materials would be drawn.
pub(crate) fn flat_shaded(mesh: &wave_core::mesh::Mesh) -> Model {
    let (positions, triangles) = mesh.clone().into_parts();
    Model::new(vec![Piece { positions, triangles, ..Piece::default() }.part()])
}

impl Piece {
    fn part(&self) -> Part {
        let count = self.positions.len();
        let vertex = |index: usize, normal: DVec3| {
            Vertex::new(
                self.positions[index].as_vec3().into(),
                normal.normalize_or(DVec3::Y).as_vec3().into(),
                if self.uvs.len() == count { self.uvs[index].map(finite) } else { [0.0; 2] },
                if self.colours.len() == count { self.colours[index].map(share) } else { [1.0; 3] },
            )
        };
        let (vertices, indices) = if self.normals.len() == count {
            let smooth =
                self.normals.iter().enumerate().map(|(index, &normal)| vertex(index, normal));
            (smooth.collect(), self.triangles.as_flattened().to_vec())
        } else {
            let flat = self.triangles.iter().flat_map(|triangle| {
                let [a, b, c] = triangle.map(|corner| self.positions[corner as usize]);
                triangle.map(|corner| vertex(corner as usize, (b - a).cross(c - a)))
            });
            (flat.collect(), (0..3 * self.triangles.len() as u32).collect())
        };
        let mut material = self.paint.material.clone();
        material.colour = material.colour.map(share);
        (material.roughness, material.metallic) =
            (share(material.roughness), share(material.metallic));
        Part::new(vertices, indices, material)
    }
}

fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

fn share(value: f32) -> f32 {
    finite(value).clamp(0.0, 1.0)
}
