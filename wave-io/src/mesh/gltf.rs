//! glTF and GLB: the default scene's meshes, where its nodes put them.

use super::drawn::{Paint, Picture};
use super::{Contents, Piece};
use crate::Error;
use crate::limits::MESH_BYTES;
use glam::{DAffine3, DVec3, Mat4, Quat, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use gltf::scene::Transform;
use gltf::{Accessor, Document, Gltf, Node, Primitive, buffer};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wave_core::limits::TRIANGLES;

type Buffer = Arc<Vec<u8>>;

fn invalid(cause: impl Display) -> Error {
    Error::new(format_args!("not a valid glTF file: {cause}"))
}

pub(super) fn read(bytes: &[u8], folder: &Path) -> Result<Contents, Error> {
    let (document, blob) = parse(bytes)?;
    let buffers = buffers(&document, blob, folder)?;
    let mut contents = Contents::default();
    for image in document.as_json().images.iter() {
        contents.pictures.push(picture(image, &document, &buffers, folder)?);
    }

    let scene = document.default_scene().or_else(|| document.scenes().next());
    let roots = scene.ok_or_else(|| Error::new("mesh is empty: the file has no scene"))?.nodes();
    let mut pending: Vec<_> = roots.map(|node| (node, None, DAffine3::IDENTITY)).collect();
    let (mut seen, mut instances) = (vec![false; document.nodes().len()], Vec::new());
    while let Some((node, parent, outer)) = pending.pop() {
        if std::mem::replace(&mut seen[node.index()], true) {
            return Err(invalid(format_args!("node {} has more than one parent", node.index())));
        }
        let group = contents.group(node.name().unwrap_or_default(), parent);
        let placement = outer * transform(&node);
        pending.extend(node.children().map(|child| (child, Some(group), placement)));
        let Some(mesh) = node.mesh() else { continue };
        let group = contents.group(mesh.name().unwrap_or_default(), Some(group));
        instances.push((mesh, group, placement));
    }

    // Instances multiply a small file, so all are counted before any is read.
    let mut vertices = 0;
    for primitive in instances.iter().flat_map(|(mesh, ..)| mesh.primitives()) {
        let (its_vertices, its_triangles) = measure(&primitive, &buffers)?;
        contents.admit(its_triangles)?;
        vertices += its_vertices + 1;
        if vertices > 4 * TRIANGLES {
            let most = 4 * TRIANGLES;
            return Err(Error::new(format_args!("mesh must have at most {most} vertices")));
        }
    }
    for (mesh, group, placement) in instances {
        for primitive in mesh.primitives().filter(has_faces) {
            contents.pieces.push(Piece { group, ..piece(&primitive, &buffers, placement)? });
        }
    }
    Ok(contents)
}

/// The library's validation indexes by a position's accessor, and subtracts a GLB's header from
/// its stated length, before it checks either.
fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), Error> {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] = bytes {
        return Err(invalid("its stated length is less than its header"));
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(invalid)?;
    let json = document.into_json();
    if let Some(name) = json.extensions_required.first() {
        return Err(Error::new(format_args!(
            "the extension {name:?} is not supported: export without it"
        )));
    }
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives
        .flat_map(|p| p.attributes.values())
        .any(|index| index.value() >= json.accessors.len())
    {
        return Err(invalid("a mesh names an accessor that the file does not have"));
    }
    Ok((Document::from_json(json).map_err(invalid)?, blob))
}

fn buffers(
    document: &Document,
    mut blob: Option<Vec<u8>>,
    folder: &Path,
) -> Result<Vec<Buffer>, Error> {
    let mut total = 0;
    let load = |buffer: gltf::Buffer<'_>| {
        let bytes = match buffer.source() {
            buffer::Source::Bin => {
                blob.take().ok_or_else(|| invalid("its binary chunk is missing"))?
            }
            buffer::Source::Uri(uri) if uri.starts_with("data:") => embedded(uri, folder)?,
            buffer::Source::Uri(uri) => {
                let path = linked(uri, folder);
                super::bytes(&path).map_err(|error| error.in_file(&path).reason_for("buffer"))?
            }
        };
        total += bytes.len() as u64;
        crate::input::check_size(total, MESH_BYTES).map(|()| Arc::new(bytes))
    };
    document.buffers().map(load).collect()
}

fn embedded(uri: &str, folder: &Path) -> Result<Vec<u8>, Error> {
    Ok(buffer::Data::from_source(buffer::Source::Uri(uri), Some(folder)).map_err(invalid)?.0)
}

fn linked(uri: &str, folder: &Path) -> PathBuf {
    folder.join(
        String::from_utf8_lossy(&urlencoding::decode_binary(uri.as_bytes())).replace('\\', "/"),
    )
}

fn picture(
    image: &gltf::json::Image,
    document: &Document,
    buffers: &[Buffer],
    folder: &Path,
) -> Result<Picture, Error> {
    let view = image.buffer_view.and_then(|index| document.views().nth(index.value()));
    Ok(match (view, &image.uri) {
        (Some(view), _) => {
            let end = viewed(&view, buffers)?.len() + view.offset();
            Picture::Bytes(buffers[view.buffer().index()].clone(), view.offset()..end)
        }
        (None, Some(uri)) if uri.starts_with("data:") => {
            let bytes = Arc::new(embedded(uri, folder)?);
            Picture::Bytes(bytes.clone(), 0..bytes.len())
        }
        (None, Some(uri)) => Picture::File(linked(uri, folder)),
        (None, None) => return Err(invalid("an image has no source")),
    })
}

fn viewed<'a>(view: &buffer::View<'_>, buffers: &'a [Buffer]) -> Result<&'a [u8], Error> {
    let bytes = buffers[view.buffer().index()]
        .get(view.offset()..)
        .and_then(|rest| rest.get(..view.length()));
    bytes.ok_or_else(|| {
        invalid(format_args!("buffer view {} reaches past its buffer", view.index()))
    })
}

/// In f64 from the start, because glam's f32 matrices round differently from platform to platform.
fn transform(node: &Node<'_>) -> DAffine3 {
    match node.transform() {
        Transform::Matrix { matrix } => {
            DAffine3::from_mat4(Mat4::from_cols_array_2d(&matrix).as_dmat4())
        }
        Transform::Decomposed { translation, rotation, scale } => {
            DAffine3::from_scale_rotation_translation(
                widen(scale),
                Quat::from_array(rotation).as_dquat().normalize(),
                widen(translation),
            )
        }
    }
}

fn widen(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}

/// The library's readers trust an accessor's type and extent, so check both first.
fn check(
    accessor: &Accessor<'_>,
    buffers: &[Buffer],
    shapes: &[Dimensions],
    types: &[DataType],
) -> Result<(), Error> {
    let refuse = |fault| Err(invalid(format_args!("accessor {} {fault}", accessor.index())));
    if !shapes.contains(&accessor.dimensions()) || !types.contains(&accessor.data_type()) {
        return refuse("is of the wrong type");
    }
    if !(1..=3 * TRIANGLES).contains(&accessor.count()) {
        return refuse("is empty, or is for a mesh of over 2000000 triangles");
    }
    // With no view it is zeros but for its sparse entries, and so nothing else bounds its count.
    if accessor.view().is_none() && accessor.count() > buffers.iter().map(|b| b.len()).sum() {
        return refuse("has no buffer view, and more entries than the file has bytes");
    }
    let size = accessor.size();
    let mut runs = Vec::from_iter(
        accessor.view().map(|view| (view, accessor.offset(), accessor.count(), size)),
    );
    if let Some(sparse) = accessor.sparse() {
        let (indices, values) = (sparse.indices(), sparse.values());
        runs.push((indices.view(), indices.offset(), sparse.count(), indices.index_type().size()));
        runs.push((values.view(), values.offset(), sparse.count(), size));
    }
    for (view, offset, count, size) in runs {
        let stride = view.stride().unwrap_or(size);
        let end = count
            .checked_sub(1)
            .and_then(|n| n.checked_mul(stride)?.checked_add(offset)?.checked_add(size));
        if stride < size || end.is_none_or(|end| end > view.length()) {
            return refuse("reaches past its buffer view");
        }
        viewed(&view, buffers)?;
    }
    Ok(())
}

fn has_faces(primitive: &Primitive<'_>) -> bool {
    matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
}

/// Checks a primitive's accessors, and counts its vertices and its triangles without reading them.
fn measure(primitive: &Primitive<'_>, buffers: &[Buffer]) -> Result<(usize, usize), Error> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    if !has_faces(primitive) {
        return Ok((0, 0));
    }
    let expected: [(_, &[_], &[_]); _] = [
        (primitive.indices(), &[Scalar], &[U8, U16, U32]),
        (primitive.get(&Semantic::Positions), &[Vec3], &[F32]),
        (primitive.get(&Semantic::Normals), &[Vec3], &[F32]),
        (primitive.get(&Semantic::TexCoords(0)), &[Vec2], &[U8, U16, F32]),
        (primitive.get(&Semantic::Colors(0)), &[Vec3, Vec4], &[U8, U16, F32]),
    ];
    for (accessor, shapes, types) in expected {
        accessor.map_or(Ok(()), |accessor| check(&accessor, buffers, shapes, types))?;
    }
    let vertices = primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count());
    let corners = primitive.indices().map_or(vertices, |indices| indices.count());
    let is_list = primitive.mode() == Mode::Triangles;
    Ok((vertices, if is_list { corners / 3 } else { corners.saturating_sub(2) }))
}

/// Reads a primitive that has been [measured](measure).
fn piece(
    primitive: &Primitive<'_>,
    buffers: &[Buffer],
    placement: DAffine3,
) -> Result<Piece, Error> {
    let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()][..]));
    let positions = reader.read_positions().into_iter().flatten();
    let positions: Vec<_> =
        positions.map(|position| placement.transform_point3(widen(position))).collect();
    let count = positions.len();
    let indices = reader
        .read_indices()
        .map_or_else(|| (0..count as u32).collect(), |i| Vec::from_iter(i.into_u32()));
    if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
        return Err(invalid(format_args!("a triangle names vertex {index} of only {count}")));
    }
    let mut triangles = triangles(&indices, primitive.mode());

    // Normals go by the cofactors, which a squashed node has too. A mirror turns faces inside out.
    let (m, mirrored) = (placement.matrix3, placement.matrix3.determinant() < 0.0);
    let cofactors = glam::DMat3::from_cols(
        m.y_axis.cross(m.z_axis),
        m.z_axis.cross(m.x_axis),
        m.x_axis.cross(m.y_axis),
    );
    let normal = |normal| cofactors * widen(normal) * if mirrored { -1.0 } else { 1.0 };
    if mirrored {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    Ok(Piece {
        group: 0,
        normals: reader.read_normals().into_iter().flatten().take(count).map(normal).collect(),
        uvs: reader
            .read_tex_coords(0)
            .into_iter()
            .flat_map(|uvs| uvs.into_f32())
            .take(count)
            .collect(),
        colours: reader
            .read_colors(0)
            .into_iter()
            .flat_map(|rgb| rgb.into_rgb_f32())
            .take(count)
            .collect(),
        paint: paint(&primitive.material()),
        positions,
        triangles,
    })
}

fn triangles(indices: &[u32], mode: Mode) -> Vec<[u32; 3]> {
    let runs = indices.array_windows();
    match mode {
        Mode::TriangleStrip => runs
            .enumerate()
            .map(|(i, &[a, b, c])| if i % 2 == 0 { [a, b, c] } else { [b, a, c] })
            .collect(),
        Mode::TriangleFan => runs.map(|&[_, b, c]| [indices[0], b, c]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    }
}

fn paint(material: &gltf::Material<'_>) -> Paint {
    let mut paint = Paint::default();
    if material.index().is_some() {
        let pbr = material.pbr_metallic_roughness();
        let [red, green, blue, _] = pbr.base_color_factor();
        paint.material.colour = [red, green, blue];
        paint.picture = pbr.base_color_texture().map(|info| info.texture().source().index());
        // These factors scale maps that are not drawn. Alone, they would make everything metal or aglow.
        if pbr.metallic_roughness_texture().is_none() {
            (paint.material.roughness, paint.material.metallic) =
                (pbr.roughness_factor(), pbr.metallic_factor());
        }
        if material.emissive_texture().is_none() {
            paint.material.emission =
                material.emissive_factor().map(|channel| channel.clamp(0.0, 1.0));
        }
    }
    paint
}
