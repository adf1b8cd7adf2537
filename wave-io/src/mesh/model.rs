//! A model file as it is drawn: normals, colours and textures.

use super::MeshFile;
use super::contents::{Submesh, Warnings};
use super::texture::TextureSource;
use crate::Error;
use glam::DVec3;
use std::collections::BTreeSet;
use std::sync::Arc;
use wave_core::model::{Alpha, Model, Part, Vertex};

/// The largest texture coordinate and emission that the renderer takes.
const MAX_UV: f32 = 1e7;
const MAX_EMISSION: f32 = 1000.0;

impl MeshFile {
    /// The whole file as a model to draw, with its base colours and textures. Parts with no normals
    /// are shaded flat. A material or texture that cannot be read is left out, with a line in
    /// [`Model::warnings`].
    ///
    /// # Errors
    /// None at present.
    pub fn model(&self) -> Result<Model, Error> {
        let mut textures = vec![None; self.contents.textures.len()];
        let texture_warnings = self.visit_textures(|index, source, total_bytes| {
            textures[index] = Some(Arc::new(source.decode(total_bytes)?));
            Ok(())
        });
        let parts = self.drawn_submeshes().map(|submesh| {
            let mut part = submesh.part();
            let appearance = &submesh.appearance;
            part.material.texture = appearance.texture.and_then(|index| textures[index].clone());
            if let (None, Some(colour)) = (&part.material.texture, appearance.untextured_colour) {
                part.material.colour = colour.map(unit);
            }
            part
        });
        let mut model = Model::new(parts.collect());
        let contents = &self.contents;
        model.warnings =
            self.lines(&[&contents.shape_warnings, &texture_warnings, &contents.drawing_warnings]);
        Ok(model)
    }

    /// Lines for the user: faces whose shape is in doubt, and textures that cannot be opened. No
    /// texture is decoded, so [`model`](Self::model) may find more.
    pub fn warnings(&self) -> Vec<String> {
        let textures = self.visit_textures(|_, source, total| source.open(total).map(drop));
        self.lines(&[&self.contents.shape_warnings, &textures])
    }

    /// Those of the [warnings](Self::warnings) that matter to a hull.
    pub(crate) fn shape_warnings(&self) -> Vec<String> {
        self.lines(&[&self.contents.shape_warnings])
    }

    fn drawn_submeshes(&self) -> impl Iterator<Item = &Submesh> {
        self.contents.submeshes.iter().filter(|submesh| !submesh.triangles.is_empty())
    }

    /// Calls `visit` with the index and source of each texture in use and a running total of bytes,
    /// and makes a warning of each failure.
    fn visit_textures(
        &self,
        mut visit: impl FnMut(usize, &TextureSource, &mut u64) -> Result<(), Error>,
    ) -> Warnings {
        let used = self.drawn_submeshes().filter_map(|submesh| submesh.appearance.texture);
        let (mut warnings, mut total_bytes) = (Warnings::default(), 0);
        for index in BTreeSet::from_iter(used) {
            let source = &self.contents.textures[index];
            if let Err(cause) = visit(index, source, &mut total_bytes) {
                warnings.add(source.warning(&cause));
            }
        }
        warnings
    }

    fn lines(&self, lists: &[&Warnings]) -> Vec<String> {
        let lines = lists.iter().flat_map(|warnings| warnings.lines());
        lines.map(|line| format!("{}: {line}", self.path.display())).collect()
    }
}

/// A mesh as a model file with no normals or materials would be drawn.
pub(crate) fn flat_shaded(mesh: &wave_core::mesh::Mesh) -> Model {
    let (positions, triangles) = mesh.clone().into_parts();
    Model::new(vec![Submesh { positions, triangles, ..Submesh::default() }.part()])
}

impl Submesh {
    /// The submesh with no texture, and with every number in the renderer's range.
    fn part(&self) -> Part {
        let count = self.positions.len();
        let (has_uvs, has_colours) = (self.uvs.len() == count, self.colours.len() == count);
        let vertex = |index: usize, normal: DVec3| {
            Vertex::new(
                self.positions[index].as_vec3().into(),
                normal.normalize_or(DVec3::Y).as_vec3().into(),
                if has_uvs { self.uvs[index].map(|x| clamp(x, -MAX_UV, MAX_UV)) } else { [0.0; 2] },
                if has_colours { self.colours[index].map(unit) } else { [1.0; 3] },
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
        let mut material = self.appearance.material.clone();
        material.colour = material.colour.map(unit);
        (material.roughness, material.metallic) =
            (unit(material.roughness), unit(material.metallic));
        material.emission = material.emission.map(|channel| clamp(channel, 0.0, MAX_EMISSION));
        if let Alpha::Mask { cutoff: value } | Alpha::Blend { opacity: value } = &mut material.alpha
        {
            *value = unit(*value);
        }
        Part::new(vertices, indices, material)
    }
}

/// Clamps a value, or gives 0 if it is not finite.
fn clamp(value: f32, low: f32, high: f32) -> f32 {
    if value.is_finite() { value.clamp(low, high) } else { 0.0 }
}

fn unit(value: f32) -> f32 {
    clamp(value, 0.0, 1.0)
}
