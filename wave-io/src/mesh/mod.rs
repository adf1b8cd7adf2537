//! Model files: OBJ, STL, glTF and GLB, as triangles to float and as models to draw.
//!
//! ```no_run
//! use wave_io::mesh::{Import, MeshFile, FileUp};
//!
//! let file = MeshFile::load("ship.glb", Import::default().scale(0.01).up(FileUp::Z))?;
//! let hull = file.mesh(&["sail*", "mast*"])?;
//! let drawn = file.model()?;
//! # Ok::<(), wave_io::Error>(())
//! ```

mod contents;
mod gltf;
mod linked;
mod model;
mod obj;
mod polygon;
mod stl;
mod texture;

pub(crate) use model::flat_shaded;

use crate::error::quote;
use crate::limits::MESH_BYTES;
use crate::{Error, input};
use contents::Contents;
use glam::{DVec3, dvec3};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use wave_core::mesh::Mesh;

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileUp {
    /// The file's −Y becomes +X.
    X,
    /// As in glTF and most game models.
    #[default]
    Y,
    /// As in CAD and Blender. The file's −Y becomes +Z.
    Z,
}

impl FileUp {
    /// Every choice, with its name in files and flags.
    pub const ALL: &[(&str, Self)] = &[("x", Self::X), ("y", Self::Y), ("z", Self::Z)];
}

/// How a file's coordinates become metres with Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// Metres to one of the file's units, from 10⁻⁶ to 10⁶.
    pub scale: f64,
    /// The file's up axis.
    pub up: FileUp,
}

impl Default for Import {
    fn default() -> Self {
        Self { scale: 1.0, up: FileUp::Y }
    }
}

impl Import {
    pub(crate) const SCALE: std::ops::RangeInclusive<f64> = 1e-6..=1e6;

    /// Sets the metres to one of the file's units.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Sets the file's up axis.
    pub fn up(self, up: FileUp) -> Self {
        Self { up, ..self }
    }

    fn y_up(self, v: DVec3) -> DVec3 {
        match self.up {
            FileUp::X => dvec3(-v.y, v.x, v.z),
            FileUp::Y => v,
            FileUp::Z => dvec3(v.x, v.z, -v.y),
        }
    }
}

/// A model file that has been read, in metres with Y up.
#[derive(Debug)]
pub struct MeshFile {
    path: PathBuf,
    contents: Contents,
}

impl MeshFile {
    /// Reads a file whose name ends in `.obj`, `.stl`, `.gltf` or `.glb`. A glTF scene is taken at
    /// rest: nodes, instances, skins and morph weights are applied, and animations are not.
    ///
    /// # Errors
    /// If it cannot be read, or its shape is malformed, empty, NaN or past a limit. A fault in what
    /// only shades it is [a warning](Self::warnings) at most.
    pub fn load(path: impl AsRef<Path>, import: Import) -> Result<Self, Error> {
        if !Import::SCALE.contains(&import.scale) {
            return Err(Error::new(format_args!(
                "scale must be from 1e-6 to 1e6, got {}",
                import.scale
            )));
        }
        let path = path.as_ref();
        let mut contents = read(path).map_err(|error| error.in_file(path))?;
        for submesh in &mut contents.submeshes {
            submesh
                .positions
                .iter_mut()
                .for_each(|position| *position = import.y_up(*position) * import.scale);
            submesh.normals.iter_mut().for_each(|normal| *normal = import.y_up(*normal));
        }
        let file = Self { path: path.to_owned(), contents };
        // Refuses an empty file, and coordinates that are out of range.
        file.mesh::<&str>(&[])?;
        Ok(file)
    }

    /// The names of its parts, sorted: OBJ's objects and groups, STL's solids, glTF's nodes and meshes.
    pub fn parts(&self) -> Vec<&str> {
        let names = self.contents.groups.iter().map(|group| group.name.as_str());
        names.filter(|name| !name.is_empty()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Its triangles, without the parts that match a pattern in `exclude` or their
    /// descendants. Letter case is ignored, and `*` stands for any text.
    ///
    /// # Errors
    /// If a pattern matches no part, or nothing is left.
    pub fn mesh<S: AsRef<str>>(&self, exclude: &[S]) -> Result<Mesh, Error> {
        let excluded = self.excluded(exclude).map_err(|error| error.in_file(&self.path))?;
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for submesh in self.contents.submeshes.iter().filter(|submesh| !excluded[submesh.group]) {
            let first = vertices.len() as u32;
            triangles.extend(
                submesh.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)),
            );
            vertices.extend(&submesh.positions);
        }
        if triangles.is_empty() && !exclude.is_empty() {
            return Err(Error::new("exclude must leave some of the mesh").in_file(&self.path));
        }
        Mesh::new(vertices, triangles).map_err(|error| Error::new(error).in_file(&self.path))
    }

    fn excluded<S: AsRef<str>>(&self, patterns: &[S]) -> Result<Vec<bool>, Error> {
        let groups = &self.contents.groups;
        let mut excluded = vec![false; groups.len()];
        for pattern in patterns.iter().map(AsRef::as_ref) {
            let hits: Vec<_> =
                (0..groups.len()).filter(|&i| matches(pattern, &groups[i].name)).collect();
            if hits.is_empty() {
                let parts: Vec<_> = self.parts().into_iter().take(30).map(quote).collect();
                let (pattern, parts) = (quote(pattern), parts.join(", "));
                return Err(Error::new(format_args!(
                    "exclude must name a part, got {pattern}; the parts are [{parts}]"
                )));
            }
            hits.into_iter().for_each(|index| excluded[index] = true);
        }
        for (index, group) in groups.iter().enumerate() {
            excluded[index] |= group.parent.is_some_and(|parent| excluded[parent]);
        }
        Ok(excluded)
    }
}

fn read(path: &Path) -> Result<Contents, Error> {
    let folder = path.parent().unwrap_or(path);
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("obj") => input::parse_file(path, MESH_BYTES, |text| obj::read(text, folder)),
        Some("stl") => stl::read(&bytes(path)?),
        Some("gltf") => {
            input::parse_file(path, MESH_BYTES, |text| gltf::read(text.as_bytes(), folder))
        }
        Some("glb") => gltf::read(&bytes(path)?, folder),
        _ => Err(Error::new("a mesh must be a file whose name ends in .obj, .stl, .gltf or .glb")),
    }
}

fn bytes(path: &Path) -> Result<Vec<u8>, Error> {
    input::bytes(input::open(path, MESH_BYTES)?, MESH_BYTES)
}

/// Whether `name` matches a glob whose only wildcard is `*`, in any letter case.
fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.to_lowercase(), name.to_lowercase());
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(head).and_then(|name| name.strip_suffix(tail));
    between
        .and_then(|name| {
            middle.split('*').try_fold(name, |name, word| Some(name.split_once(word)?.1))
        })
        .is_some()
}
