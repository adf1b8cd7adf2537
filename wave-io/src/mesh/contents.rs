//! What every reader produces: named groups, submeshes, texture sources and warnings.

use super::texture::TextureSource;
use crate::Error;
use glam::DVec3;
use std::fmt::Display;
use wave_core::mesh::Mesh;
use wave_core::model::Material;

/// Longer names are cut, because a glTF mesh's name is copied for each node that shows it.
const MAX_NAME_BYTES: usize = 1024;

#[derive(Debug, Default)]
pub(super) struct Contents {
    pub groups: Vec<Group>,
    pub submeshes: Vec<Submesh>,
    /// Where each texture is. It is decoded only if the model is drawn.
    pub textures: Vec<TextureSource>,
    /// Faults that change the shape, and so matter to a hull too.
    pub shape_warnings: Warnings,
    /// Faults that change only the picture.
    pub drawing_warnings: Warnings,
    triangle_count: usize,
}

impl Contents {
    /// Returns the new group's index.
    pub fn add_group(&mut self, name: &str, parent: Option<usize>) -> usize {
        let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
        self.groups.push(Group { name, parent });
        self.groups.len() - 1
    }

    /// Returns the new texture's index.
    pub fn add_texture(&mut self, source: TextureSource) -> usize {
        self.textures.push(source);
        self.textures.len() - 1
    }

    /// Counts triangles against the limit. Call it before allocating them.
    pub fn count_triangles(&mut self, triangles: usize) -> Result<(), Error> {
        self.triangle_count = self.triangle_count.saturating_add(triangles);
        Mesh::check_size(self.triangle_count).map_err(Error::new)
    }
}

/// A named part of a file. Its parent comes before it in the list.
#[derive(Debug)]
pub(super) struct Group {
    pub name: String,
    pub parent: Option<usize>,
}

/// Triangles that share a group and a material.
#[derive(Clone, Debug, Default)]
pub(super) struct Submesh {
    /// An index into [`Contents::groups`].
    pub group: usize,
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Each of these three is used only if it has an entry for every position.
    pub normals: Vec<DVec3>,
    pub uvs: Vec<[f32; 2]>,
    pub colours: Vec<[f32; 3]>,
    pub appearance: Appearance,
}

/// A material whose texture has not been decoded.
#[derive(Clone, Debug, Default)]
pub(super) struct Appearance {
    pub material: Material,
    /// An index into [`Contents::textures`].
    pub texture: Option<usize>,
    /// The colour to use in place of the material's if the texture cannot be read.
    pub untextured_colour: Option<[f32; 3]>,
}

/// The first few distinct warnings about a file, and a count of the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Warnings {
    lines: Vec<String>,
    omitted: usize,
}

impl Warnings {
    const LISTED: usize = 8;

    pub fn add(&mut self, warning: impl Display) {
        let line = warning.to_string();
        if self.lines.contains(&line) {
            return;
        }
        if self.lines.len() < Self::LISTED { self.lines.push(line) } else { self.omitted += 1 }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let rest = (self.omitted > 0).then(|| format!("{} more warnings", self.omitted));
        self.lines.iter().cloned().chain(rest)
    }
}
