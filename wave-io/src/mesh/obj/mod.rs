//! Wavefront OBJ. Only a fault in a position or in a face's list of positions is an error.

mod mtl;
mod statements;

use super::contents::{Contents, Submesh};
use super::polygon;
use crate::Error;
use crate::limits::CONCAVE_CORNERS;
use glam::{DVec2, DVec3, dvec2, dvec3};
use mtl::{Libraries, Material};
use statements::{Statement, statements};
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

/// A corner's indices of position, texture coordinate and normal, from 0.
type Corner = [u32; 3];

/// An index that a corner does not give.
const ABSENT: u32 = u32::MAX;

struct Face {
    /// Its part of [`Obj::corners`].
    corners: Range<usize>,
    line: usize,
    group: usize,
    /// An index into [`Obj::material_uses`].
    material_use: usize,
}

/// A `usemtl`: the name, and the material that had that name at the time.
type MaterialUse = (String, Option<usize>);

#[derive(Default)]
struct Obj {
    /// The `v` statements in the whole file, which a face may name before they come.
    position_count: usize,
    positions: Vec<DVec3>,
    /// Empty, or as long as the last position with a colour needs.
    colours: Vec<[f32; 3]>,
    uvs: Vec<DVec2>,
    normals: Vec<Option<DVec3>>,
    corners: Vec<Corner>,
    faces: Vec<Face>,
    group_name: String,
    /// The current group's index, once it has a face or a line.
    group: Option<usize>,
    material_uses: Vec<MaterialUse>,
    libraries: Libraries,
}

pub(super) fn read(text: &str, folder: &Path) -> Result<Contents, Error> {
    let mut contents = Contents::default();
    let mut obj = Obj { material_uses: vec![MaterialUse::default()], ..Obj::default() };
    let mut triangles = 0;
    for statement in statements(text) {
        match &*statement.keyword() {
            "v" => obj.position_count += 1,
            "f" | "fo" => triangles += statement.arguments().count().saturating_sub(2),
            "surf" => {
                let advice = "free-form surfaces are not read: export them as polygons";
                contents.shape_warnings.add(advice);
            }
            _ => {}
        }
    }
    contents.count_triangles(triangles)?;
    if let (0, Some(advice)) = (triangles, contents.shape_warnings.lines().next()) {
        return Err(Error::new(format_args!("mesh is empty: {advice}")));
    }

    for statement in statements(text) {
        obj.apply(&statement, folder, &mut contents)?;
    }
    obj.current_group(&mut contents);
    obj.normalise_colours();

    let libraries = &obj.libraries;
    let materials = obj.material_uses.iter().map(|(name, known)| known.or(libraries.find(name)));
    let materials = Vec::from_iter(materials);
    let key = |face: &Face| (face.group, materials[face.material_use]);
    for faces in obj.faces.chunk_by(|a, b| key(a) == key(b)) {
        let (group, material) = key(&faces[0]);
        let material = material.map(|index| &libraries.materials[index]);
        let submesh = obj.submesh(faces, material, &mut contents)?;
        contents.submeshes.push(Submesh { group, ..submesh });
    }
    Ok(contents)
}

impl Obj {
    fn apply(
        &mut self,
        statement: &Statement<'_>,
        folder: &Path,
        contents: &mut Contents,
    ) -> Result<(), Error> {
        match &*statement.keyword() {
            "v" => self.add_position(statement)?,
            "vt" => {
                let [u, v] = statement.numbers();
                if u.is_none() {
                    let rule = "a texture coordinate must be vt and numbers with decimal points";
                    contents.drawing_warnings.add(statement.error(rule));
                }
                self.uvs.push(dvec2(u.unwrap_or(0.0), v.unwrap_or(0.0)));
            }
            "vn" => self.normals.push(match statement.numbers() {
                [Some(x), Some(y), Some(z)] => Some(dvec3(x, y, z)),
                _ => None,
            }),
            "f" | "fo" => self.add_face(statement, contents)?,
            // Lines have no area, but `exclude` may name their group.
            "l" => _ = self.current_group(contents),
            "o" | "g" => (self.group_name, self.group) = (statement.rest().to_owned(), None),
            "usemtl" => {
                let name = statement.rest();
                self.material_uses.push((name.to_owned(), self.libraries.find(name)));
            }
            "mtllib" => self.libraries.load(statement.rest(), folder, contents),
            _ => {}
        }
        Ok(())
    }

    fn current_group(&mut self, contents: &mut Contents) -> usize {
        *self.group.get_or_insert_with(|| contents.add_group(&self.group_name, None))
    }

    /// After x, y and z may come a homogeneous weight, or a colour with or without alpha.
    fn add_position(&mut self, statement: &Statement<'_>) -> Result<(), Error> {
        let [Some(x), Some(y), Some(z), rest @ ..] = statement.numbers::<6>() else {
            return Err(
                statement.error("a vertex must be v and three numbers, with decimal points")
            );
        };
        let mut position = dvec3(x, y, z);
        match rest {
            [Some(weight), None, None] if weight != 0.0 => position /= weight,
            [Some(red), Some(green), Some(blue)] => {
                self.colours.resize(self.positions.len(), [f32::NAN; 3]);
                self.colours.push([red, green, blue].map(|channel| channel as f32));
            }
            _ => {}
        }
        self.positions.push(position);
        Ok(())
    }

    /// Brings colours written as bytes to the range from 0 to 1, and makes absent ones white.
    fn normalise_colours(&mut self) {
        let channels = self.colours.as_flattened_mut();
        let given = || channels.iter().filter(|channel| !channel.is_nan());
        let are_bytes = given().any(|&c| c > 1.0) && given().all(|c| c.fract() == 0.0);
        let white = if are_bytes { 255.0 } else { 1.0 };
        channels.iter_mut().for_each(|c| *c = if c.is_nan() { 1.0 } else { *c / white });
    }

    fn add_face(
        &mut self,
        statement: &Statement<'_>,
        contents: &mut Contents,
    ) -> Result<(), Error> {
        let start = self.corners.len();
        for word in statement.arguments() {
            let mut indices = word.split('/').map(|index| index.parse::<i64>().ok());
            let Some(position) = indices.next().flatten() else {
                return Err(statement.error("a face must be f and the numbers of its vertices"));
            };
            let position = resolve(position, self.positions.len());
            if position as usize >= self.position_count {
                return Err(statement.error("a face names a vertex that the file does not have"));
            }
            let [uv, normal] = [self.uvs.len(), self.normals.len()]
                .map(|count| indices.next().flatten().map_or(ABSENT, |i| resolve(i, count)));
            self.corners.push([position, uv, normal]);
        }
        let group = self.current_group(contents);
        let (corners, material_use) = (start..self.corners.len(), self.material_uses.len() - 1);
        match corners.len() {
            ..3 => self.corners.truncate(start),
            _ => self.faces.push(Face { corners, line: statement.line, group, material_use }),
        }
        Ok(())
    }

    /// Makes a vertex of each distinct corner, in order of first use, and triangulates the faces.
    fn submesh(
        &self,
        faces: &[Face],
        material: Option<&Material>,
        contents: &mut Contents,
    ) -> Result<Submesh, Error> {
        let appearance = material.map(Material::appearance).unwrap_or_default();
        let mut submesh = Submesh { appearance, ..Submesh::default() };
        let (mut vertices, mut indices, mut outline) = (HashMap::new(), Vec::new(), Vec::new());
        for face in faces {
            indices.clear();
            indices.extend(self.corners[face.corners.clone()].iter().map(|&corner| {
                *vertices
                    .entry(corner)
                    .or_insert_with(|| self.add_vertex(corner, material, &mut submesh))
            }));
            outline.clear();
            outline.extend(indices.iter().map(|&index| submesh.positions[index as usize]));
            let vertices_of = |triangle: [usize; 3]| triangle.map(|corner| indices[corner]);
            match concave_triangles(&outline, face.line, contents)? {
                Some(triangles) => submesh.triangles.extend(triangles.into_iter().map(vertices_of)),
                None => submesh.triangles.extend(polygon::fan(indices.len()).map(vertices_of)),
            }
        }
        Ok(submesh)
    }

    /// Exporters often strip normals or texture coordinates and leave their indices, so an index
    /// that names none is taken as absent.
    fn add_vertex(
        &self,
        corner: Corner,
        material: Option<&Material>,
        submesh: &mut Submesh,
    ) -> u32 {
        let [position, uv, normal] = corner.map(|index| index as usize);
        submesh.positions.push(self.positions[position]);
        submesh.normals.extend(self.normals.get(normal).copied().flatten());
        if !self.uvs.is_empty() {
            let uv = self.uvs.get(uv).copied().unwrap_or_default();
            let uv = material.map_or(uv, |material| material.transform_uv(uv));
            // OBJ's v runs upward.
            submesh.uvs.push([uv.x as f32, 1.0 - uv.y as f32]);
        }
        if !self.colours.is_empty() {
            submesh.colours.push(self.colours.get(position).copied().unwrap_or([1.0; 3]));
        }
        submesh.positions.len() as u32 - 1
    }
}

/// An index from 0, for one that counts from 1 or back from the end of `count` entries. If it is
/// out of range, so is the result.
fn resolve(index: i64, count: usize) -> u32 {
    let index = if index < 0 { count as i64 + index } else { index - 1 };
    i32::try_from(index).map_or(ABSENT, i32::cast_unsigned)
}

/// The triangles of a face that a fan does not cover, or `None` if it is to be a fan.
fn concave_triangles(
    outline: &[DVec3],
    line: usize,
    contents: &mut Contents,
) -> Result<Option<Vec<[usize; 3]>>, Error> {
    let count = outline.len();
    if count == 3 || polygon::fan_covers(outline) {
        return Ok(None);
    }
    if count > CONCAVE_CORNERS {
        let rule = format_args!("a concave face must have at most {CONCAVE_CORNERS} corners");
        return Err(Error::new(format_args!("{rule}, got {count}")).on_line(line));
    }
    let triangles = polygon::triangulate(outline);
    // A twisted quad is common, and either diagonal is as good as the other.
    if triangles.is_none() && count > 4 {
        let warning = "a face crosses itself, so its shape is a guess: export it as triangles";
        contents.shape_warnings.add(Error::new(warning).on_line(line));
    }
    Ok(triangles)
}
