//! STL, binary or text. Its normals are ignored, because files often get them wrong.

use super::contents::{Contents, Submesh};
use crate::error::quote;
use crate::limits::MESH_BYTES;
use crate::{Error, input};
use glam::DVec3;

/// Bytes before the triangles of a binary file, and in each triangle.
const HEADER: usize = 84;
const RECORD: usize = 50;

/// Binary files may begin with "solid" too, so it is their length that tells them from text.
pub(super) fn read(bytes: &[u8]) -> Result<Contents, Error> {
    let Some((&[.., a, b, c, d], records)) = bytes.split_first_chunk::<HEADER>() else {
        return input::parse_stream(bytes, MESH_BYTES, text);
    };
    let count = u32::from_le_bytes([a, b, c, d]) as usize;
    // Text, even in UTF-16, has no two zero bytes together; a binary count or record does.
    if records.len() / RECORD == count || bytes.windows(2).take(4096).any(|pair| pair == [0, 0]) {
        binary(count, records)
    } else {
        input::parse_stream(bytes, MESH_BYTES, text)
    }
}

fn binary(count: usize, records: &[u8]) -> Result<Contents, Error> {
    let mut contents = Contents::default();
    contents.count_triangles(count)?;
    let records = records.as_chunks::<RECORD>().0;
    if records.len() < count {
        let held = records.len();
        return Err(Error::new(format_args!(
            "the file is cut short: it holds {held} of its {count} triangles"
        )));
    }
    let corners = records[..count].iter().flat_map(|record| record[12..48].as_chunks::<12>().0);
    let corner = |bytes: &[u8; 12]| {
        DVec3::from([0, 1, 2].map(|i| f32::from_le_bytes(bytes.as_chunks().0[i]).into()))
    };
    add_solid(&mut contents, "", corners.map(corner).collect());
    Ok(contents)
}

fn text(text: &str) -> Result<Contents, Error> {
    let (mut contents, mut name, mut corners) = (Contents::default(), None, Vec::new());
    let mut offset = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let start = offset;
        offset += line.len();
        let refuse = |rule| {
            Error::new(format_args!("{rule}, got {}", quote(line.trim()))).at_byte(text, start)
        };
        let mut words = line.split_whitespace();
        let Some(keyword) = words.next() else { continue };
        match (keyword.to_ascii_lowercase().as_str(), name) {
            ("solid", None) => name = Some(line.trim()[keyword.len()..].trim()),
            (_, None) => {
                return Err(refuse("an STL file must be binary, or text from solid to endsolid"));
            }
            ("vertex", _) => {
                let numbers: Option<Vec<f64>> = words.map(|word| word.parse().ok()).collect();
                let corner = numbers.and_then(|numbers| <[f64; 3]>::try_from(numbers).ok());
                corners.push(
                    corner
                        .ok_or_else(|| {
                            refuse("a vertex must be three numbers, with decimal points")
                        })?
                        .into(),
                );
                contents.count_triangles(usize::from(corners.len() % 3 == 0))?;
            }
            ("endloop" | "endsolid", _) if corners.len() % 3 != 0 => {
                return Err(refuse("a facet must have three vertices"));
            }
            ("endsolid", Some(ended)) => {
                add_solid(&mut contents, ended, std::mem::take(&mut corners));
                name = None;
            }
            ("facet" | "outer" | "endloop" | "endfacet" | "color", _) => {}
            _ => return Err(refuse("a line must begin with one of STL's keywords")),
        }
    }
    if name.is_some() {
        return Err(Error::new("the file is cut short: it must end with endsolid"));
    }
    Ok(contents)
}

fn add_solid(contents: &mut Contents, name: &str, positions: Vec<DVec3>) {
    let triangles =
        (0..positions.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let group = contents.add_group(name, None);
    contents.submeshes.push(Submesh { group, positions, triangles, ..Submesh::default() });
}
