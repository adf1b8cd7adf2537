//! A primitive's vertices and triangles in its mesh's own frame, plain or Draco-compressed.

use super::accessor::{Array, Format, Usage};
use super::buffers::Buffers;
use super::invalid;
use super::schema::{Draco, Primitive};
use crate::Error;
use draco_gltf::{DecodeLimits, DracoPrimitiveContract, DracoPrimitiveExtension};
use draco_gltf::{JsonValue, PackedGeometry};
use glam::DVec3;

/// The values of a primitive's `mode` that have faces.
const TRIANGLE_LIST: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

impl Primitive {
    fn mode(&self) -> u32 {
        self.mode.unwrap_or(TRIANGLE_LIST)
    }

    /// The accessor of its positions, unless it has none or is made of points or lines.
    pub fn face_positions(&self) -> Option<usize> {
        let has_faces = matches!(self.mode(), TRIANGLE_LIST | TRIANGLE_STRIP | TRIANGLE_FAN);
        self.attributes.get("POSITION").copied().filter(|_| has_faces)
    }

    /// How many vertices and triangles it declares, without reading them.
    pub fn declared_size(&self, buffers: &Buffers<'_>) -> Result<(usize, usize), Error> {
        let Some(positions) = self.face_positions() else { return Ok((0, 0)) };
        let vertices = buffers.declared_count(positions)?;
        let corners = self.indices.map_or(Ok(vertices), |index| buffers.declared_count(index))?;
        let is_list = self.mode() == TRIANGLE_LIST;
        Ok((vertices, if is_list { corners / 3 } else { corners.saturating_sub(2) }))
    }

    /// The accessors' semantics for each set of four joints and their weights.
    pub fn joint_sets(&self) -> impl Iterator<Item = [String; 2]> {
        let sets = (0..).map(|set| [format!("JOINTS_{set}"), format!("WEIGHTS_{set}")]);
        sets.take_while(|set| set.iter().all(|semantic| self.attributes.contains_key(semantic)))
    }
}

/// A primitive whose positions and triangles have been read, and whose other attributes can be.
pub(super) struct Geometry<'a> {
    pub primitive: &'a Primitive,
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    vertex_count: usize,
    buffers: &'a Buffers<'a>,
    decompressed: Option<PackedGeometry>,
}

impl<'a> Geometry<'a> {
    /// `positions` is the primitive's accessor of them.
    pub fn read(
        primitive: &'a Primitive,
        positions: usize,
        buffers: &'a Buffers<'a>,
    ) -> Result<Self, Error> {
        // A compressed primitive may have an uncompressed copy too, which is more precise.
        let is_stored =
            buffers.document.accessors.get("accessor", positions)?.buffer_view.is_some();
        let draco = primitive.extensions.as_ref().and_then(|extensions| extensions.draco.as_ref());
        let decompressed = match draco.filter(|_| !is_stored) {
            Some(draco) => Some(decompress(primitive, draco, buffers)?),
            None => None,
        };
        let mut geometry = Self {
            primitive,
            positions: Vec::new(),
            triangles: Vec::new(),
            vertex_count: 0,
            buffers,
            decompressed,
        };
        geometry.positions = vectors(&match geometry.unpack("POSITION", Usage::Vector(3))? {
            Some(numbers) => numbers,
            None => buffers.read_all(positions, Usage::Vector(3))?,
        });
        geometry.vertex_count = geometry.positions.len();
        geometry.triangles = geometry.read_triangles()?;
        Ok(geometry)
    }

    /// The numbers of an attribute, for every vertex. `None` if the primitive does not have it.
    pub fn attribute(&self, semantic: &str, usage: Usage) -> Result<Option<Vec<f64>>, Error> {
        match (self.unpack(semantic, usage)?, self.primitive.attributes.get(semantic)) {
            (None, Some(&index)) => self.buffers.read(index, usage, self.vertex_count).map(Some),
            (unpacked, _) => Ok(unpacked),
        }
    }

    /// An attribute that came out of the Draco stream.
    fn unpack(&self, semantic: &str, usage: Usage) -> Result<Option<Vec<f64>>, Error> {
        let mut attributes = self.decompressed.iter().flat_map(PackedGeometry::attributes);
        let Some(packed) = attributes.find(|packed| packed.semantic() == semantic) else {
            return Ok(None);
        };
        let (component, width) = (packed.component_type().to_gltf(), packed.components().into());
        let format =
            Format::new(component, width, packed.normalized()).and_then(|f| usage.accept(f));
        let format =
            format.ok_or_else(|| invalid(format_args!("{semantic} is of the wrong type")))?;
        let array = Array { bytes: packed.bytes(), format, stride: format.element_size() };
        Ok(Some(array.read(usage, packed.count())))
    }

    fn read_triangles(&self) -> Result<Vec<[u32; 3]>, Error> {
        // Draco always gives a list of 32-bit indices, which it has checked.
        if let Some(packed) = self.decompressed.as_ref().and_then(PackedGeometry::indices) {
            let triangles = packed.bytes().as_chunks().0.as_chunks::<3>().0;
            return Ok(triangles.iter().map(|corners| corners.map(u32::from_le_bytes)).collect());
        }
        let count = self.vertex_count;
        let indices: Vec<u32> = match self.primitive.indices {
            Some(index) => {
                self.buffers.read_all(index, Usage::Index)?.iter().map(|&i| i as u32).collect()
            }
            None => (0..count as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            return Err(invalid(format_args!("a triangle names vertex {index} of only {count}")));
        }
        let runs = indices.array_windows();
        Ok(match self.primitive.mode() {
            TRIANGLE_STRIP => runs
                .enumerate()
                .map(|(i, &[a, b, c])| if i % 2 == 0 { [a, b, c] } else { [b, a, c] })
                .collect(),
            TRIANGLE_FAN => runs.map(|&[_, b, c]| [indices[0], b, c]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        })
    }
}

pub(super) fn vectors(numbers: &[f64]) -> Vec<DVec3> {
    numbers.as_chunks().0.iter().copied().map(DVec3::from_array).collect()
}

fn decompress(
    primitive: &Primitive,
    draco: &Draco,
    buffers: &Buffers<'_>,
) -> Result<PackedGeometry, Error> {
    /// The most that one corner's attributes may take. Real files take under 100 bytes.
    const CORNER_BYTES: u64 = 512;
    const USED: [&str; 6] = ["POSITION", "NORMAL", "COLOR_0", "TEXCOORD_", "JOINTS_", "WEIGHTS_"];

    // The stream may hold no more triangles than were declared and counted.
    let triangles = primitive.declared_size(buffers)?.1 as u64;
    let most_bytes = buffers.decompression_allowance().min(3 * triangles * CORNER_BYTES);
    let limits = DecodeLimits::default().with_max_faces(triangles).with_max_points(3 * triangles);
    let mut contract =
        DracoPrimitiveContract::new().with_limits(limits.with_max_decoded_bytes(most_bytes));
    let mut ids = Vec::new();
    for (semantic, &id) in &draco.attributes {
        if let Some(&index) = primitive.attributes.get(semantic)
            && let Ok(accessor) = buffers.document.accessors.get("accessor", index)
            && USED.iter().any(|start| semantic.starts_with(start))
        {
            contract = contract.with_attribute(semantic, 0, accessor.normalized);
            ids.push((semantic, JsonValue::from(id)));
        }
    }
    if ids.len() as u64 > CORNER_BYTES / 16 {
        let most = CORNER_BYTES / 16;
        return Err(Error::new(format_args!("a Draco mesh must have at most {most} attributes")));
    }
    let extension = JsonValue::object([
        ("bufferView", draco.buffer_view.into()),
        ("attributes", JsonValue::object(ids)),
    ]);
    let stream = buffers.view(draco.buffer_view)?;
    let geometry = DracoPrimitiveExtension::from_json(&extension)
        .and_then(|extension| extension.decode(stream, &contract))
        .map_err(|cause| invalid(format_args!("buffer view {}: {cause}", draco.buffer_view)))?;
    let bytes: usize = geometry.attributes().iter().map(|packed| packed.bytes().len()).sum();
    buffers.count_decompressed((bytes + stream.len()) as u64).map(|()| geometry)
}
