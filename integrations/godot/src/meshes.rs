//! Trochoid's beds and models as Godot's meshes.

use crate::{Result, convert};
use godot::classes::base_material_3d::{CullMode, Flags};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, StandardMaterial3D};
use godot::prelude::*;
use wave_core::site::Site;
use wave_io::body::BodyDesc;

/// The most cells along a side of a bed's mesh.
const BED_CELLS: usize = 512;

/// Adds triangles, whose front faces are clockwise.
pub fn add_surface(mesh: &mut Gd<ArrayMesh>, arrays: &[(ArrayType, Variant)]) {
    let mut all = VarArray::new();
    all.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.iter().for_each(|(kind, array)| all.set(kind.ord() as usize, array));
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &all);
}

/// The triangles of a grid whose vertices are numbered row by row.
pub fn grid_indices([columns, rows]: [usize; 2]) -> Variant {
    let firsts = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |x| row * columns + x));
    let square = |first| [0, 1, columns, 1, columns + 1, columns].map(|step| (first + step) as i32);
    PackedInt32Array::from_iter(firsts.flat_map(square)).to_variant()
}

/// A site's ground, with the channels that its rivers have cut.
pub fn bed(site: &Site) -> Gd<ArrayMesh> {
    let grid = site.grid();
    let stride = grid.size[0].max(grid.size[1]).div_ceil(BED_CELLS + 1);
    let size = grid.size.map(|nodes| nodes.div_ceil(stride).max(2));
    let (mut positions, mut normals) = (PackedVector3Array::new(), PackedVector3Array::new());
    for index in 0..size[0] * size[1] {
        let node = grid.node(index % size[0] * stride, index / size[0] * stride);
        let place = site.place(node);
        positions.push(Vector3::new(node.x as f32, place.bed_height as f32, node.y as f32));
        normals.push(convert::to_vector(place.bed_normal));
    }
    let mut mesh = ArrayMesh::new_gd();
    let (positions, normals) = (positions.to_variant(), normals.to_variant());
    let arrays = [
        (ArrayType::VERTEX, positions),
        (ArrayType::NORMAL, normals),
        (ArrayType::INDEX, grid_indices(size)),
    ];
    add_surface(&mut mesh, &arrays);
    mesh
}

/// One of the generated models, turned to face −Z.
pub fn model(name: &GString) -> Result<Gd<ArrayMesh>> {
    let model =
        BodyDesc::from_values(&convert::table(&vdict! { "model" => name })?, "")?.shape.model()?;
    let (mut mesh, turned) = (ArrayMesh::new_gd(), |[x, y, z]: [f32; 3]| Vector3::new(z, y, -x));
    for (index, part) in (0..).zip(&model.parts) {
        let vertices = || part.vertices.iter();
        let colour = |[r, g, b]: [f32; 3]| Color::from_rgb(r, g, b);
        let indices = part.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]);
        let arrays = [
            (
                ArrayType::VERTEX,
                PackedVector3Array::from_iter(vertices().map(|it| turned(it.position)))
                    .to_variant(),
            ),
            (
                ArrayType::NORMAL,
                PackedVector3Array::from_iter(vertices().map(|it| turned(it.normal))).to_variant(),
            ),
            (
                ArrayType::COLOR,
                PackedColorArray::from_iter(
                    vertices().map(|it| colour(it.colour).linear_to_srgb()),
                )
                .to_variant(),
            ),
            (
                ArrayType::INDEX,
                PackedInt32Array::from_iter(indices.map(|index| index as i32)).to_variant(),
            ),
        ];
        add_surface(&mut mesh, &arrays);
        let mut material = StandardMaterial3D::new_gd();
        material.set_albedo(colour(part.material.colour).linear_to_srgb());
        material.set_roughness(part.material.roughness);
        material.set_metallic(part.material.metallic);
        material.set_cull_mode(CullMode::DISABLED);
        material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        mesh.surface_set_material(index, &material);
    }
    Ok(mesh)
}
