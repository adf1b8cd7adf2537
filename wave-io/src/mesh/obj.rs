//! Wavefront OBJ, with the colours and textures of its MTL file if that is there.

use super::drawn::{Paint, Picture};
use super::{Contents, Piece};
use crate::error::quote;
use crate::limits::MESH_BYTES;
use crate::{Error, input};
use glam::DVec3;
use std::iter::{once, repeat_n};
use std::mem::take;
use std::path::{Path, PathBuf};
use tobj::LoadError;

pub(super) fn read(text: &str, folder: &Path) -> Result<Contents, Error> {
    let (mut contents, text) = (Contents::default(), &evenly_coloured(statements(text)));
    let faces = text.lines().map(str::split_whitespace).filter_map(|mut words| {
        (words.next() == Some("f")).then(|| words.count().saturating_sub(2))
    });
    contents.admit(faces.sum())?;
    check_indices(text)?;

    let mut unread = text.as_bytes();
    let (models, materials) = tobj::load_obj_buf(&mut unread, &tobj::GPU_LOAD_OPTIONS, |library| {
        let load = |text: &str| Ok(tobj::load_mtl_buf(&mut text.as_bytes()));
        input::parse_file(&beside(folder, &library.to_string_lossy()), MESH_BYTES, load)
            .unwrap_or(Err(LoadError::OpenFileFailed))
    })
    .map_err(|error| explain(error, text, text.len() - unread.len()))?;

    let materials = materials.unwrap_or_default();
    let paints: Vec<_> =
        materials.iter().map(|material| paint(material, folder, &mut contents)).collect();
    for tobj::Model { mesh, name } in models {
        let vectors =
            |flat: &[f64]| flat.as_chunks().0.iter().copied().map(DVec3::from_array).collect();
        let piece = Piece {
            group: contents.group(if name == "unnamed_object" { "" } else { &name }, None),
            positions: vectors(&mesh.positions),
            triangles: mesh.indices.as_chunks().0.to_vec(),
            normals: vectors(&mesh.normals),
            uvs: mesh
                .texcoords
                .as_chunks()
                .0
                .iter()
                .map(|&[u, v]| [u as f32, 1.0 - v as f32])
                .collect(),
            colours: mesh
                .vertex_color
                .as_chunks()
                .0
                .iter()
                .map(|rgb| rgb.map(|c| c as f32))
                .collect(),
            paint: mesh.material_id.and_then(|id| paints.get(id)).cloned().unwrap_or_default(),
        };
        contents.pieces.push(piece);
    }
    Ok(contents)
}

/// The text with one statement to a line and no comment after a list of numbers, as the parser
/// needs it. A continued line leaves empty ones after it, so that the rest keep their numbers.
fn statements(text: &str) -> String {
    let (mut plain, mut joined) = (String::with_capacity(text.len()), 0);
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let numeric = joined > 0 || line.trim_start().starts_with(['v', 'f', 'l']);
        let line = line.split_once('#').filter(|_| numeric).map_or(line, |(numbers, _)| numbers);
        joined += 1;
        match line.trim_end().strip_suffix('\\').filter(|_| numeric) {
            Some(start) => plain.extend([start, " "]),
            None => plain.extend(once(line).chain(repeat_n("\n", take(&mut joined)))),
        }
    }
    plain
}

/// The parser needs a colour for every vertex or for none, but a file of several objects may have
/// them for some. The rest are made white.
fn evenly_coloured(text: String) -> String {
    let numbers = |line: &str| {
        let mut words = line.split_whitespace();
        if words.next() == Some("v") { words.count() } else { 0 }
    };
    if !text.lines().any(|line| numbers(line) == 6) {
        return text;
    }
    let end = |line| if numbers(line) == 3 { " 1 1 1\n" } else { "\n" };
    text.lines().flat_map(|line| [line, end(line)]).collect()
}

/// The parser's arithmetic overflows on an index that is huge, or that counts back too far.
fn check_indices(text: &str) -> Result<(), Error> {
    const KINDS: [(&str, &str); 3] =
        [("v", "a vertex"), ("vt", "a texture coordinate"), ("vn", "a normal")];
    let count = |counts: &mut [i64; 3], line: &str| {
        let keyword = line.split_whitespace().next();
        KINDS.iter().zip(counts).for_each(|(kind, n)| *n += i64::from(keyword == Some(kind.0)));
    };
    let (mut all, mut so_far) = ([0; 3], [0; 3]);
    text.lines().for_each(|line| count(&mut all, line));
    for (line, number) in text.lines().zip(1..) {
        count(&mut so_far, line);
        let mut words = line.split_whitespace();
        if !matches!(words.next(), Some("f" | "l")) {
            continue;
        }
        for (kind, index) in words.flat_map(|corner| (0..3).zip(corner.split('/'))) {
            // Exporters often strip normals or texture coordinates, and leave their indices.
            let is_read = kind == 0 || all[kind] > 0;
            if is_read && index.parse().is_ok_and(|i: i64| i < -so_far[kind] || i > all[kind]) {
                let rule =
                    format_args!("a face names {} that the file does not have", KINDS[kind].1);
                return Err(Error::new(format_args!("{rule}, got {}", quote(line))).on_line(number));
            }
        }
    }
    Ok(())
}

fn beside(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

fn paint(material: &tobj::Material, folder: &Path, contents: &mut Contents) -> Paint {
    let mut paint = Paint::default();
    if let Some(name) = &material.diffuse_texture {
        paint.picture = Some(contents.pictures.len());
        contents.pictures.push(Picture::File(beside(folder, name)));
    } else if let Some(colour) = material.diffuse {
        paint.material.colour = colour.map(|channel| channel as f32);
    }
    paint
}

/// `read` is how many bytes the parser had taken when it failed.
fn explain(error: LoadError, text: &str, read: usize) -> Error {
    let rule = match error {
        LoadError::PositionParseError
        | LoadError::ColorParseError
        | LoadError::ScalingByZeroError => {
            "a vertex must be v and three numbers, with decimal points"
        }
        LoadError::NormalParseError => "a normal must be vn and three numbers, with decimal points",
        LoadError::TexcoordParseError => {
            "a texture coordinate must be vt and two numbers, with decimal points"
        }
        LoadError::FaceParseError => "a face must be f and the numbers of its vertices",
        // These are found only at the end of a group, so the line says nothing.
        LoadError::FaceVertexOutOfBounds => {
            return Error::new("a face names a vertex that the file does not have");
        }
        other => return Error::new(format_args!("not a valid OBJ file: {other}")),
    };
    let before = text[..read].trim_end();
    let line = before.lines().next_back().unwrap_or_default();
    Error::new(format_args!("{rule}, got {}", quote(line))).at_byte(text, before.len())
}
