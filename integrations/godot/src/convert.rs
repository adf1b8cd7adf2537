//! Godot's types to Trochoid's, and back. Both have Y up, right-handed, in metres.

use crate::Result;
use godot::classes::Mesh;
use godot::prelude::*;
use wave_core::glam::{DQuat, DVec2, DVec3, Mat4, Vec3};
use wave_io::Value;

/// How deeply a dictionary may nest, and how many values it may hold in all.
const DEPTH: usize = 8;
const VALUES: usize = 1 << 20;

pub fn vector(vector: Vector3) -> DVec3 {
    Vec3::from(vector.to_array()).as_dvec3()
}

pub fn to_vector(vector: DVec3) -> Vector3 {
    Vector3::from_array(vector.as_vec3().to_array())
}

pub fn horizontal(point: Vector3) -> DVec2 {
    DVec2::new(point.x.into(), point.z.into())
}

pub fn rotation(basis: Basis) -> DQuat {
    let Quaternion { x, y, z, w } = basis.orthonormalized().get_quaternion();
    DQuat::from_array([x, y, z, w].map(f64::from)).normalize()
}

pub fn matrix(matrix: Projection) -> Mat4 {
    Mat4::from_cols_array_2d(&matrix.cols.map(|column| column.to_array()))
}

/// From sRGB.
pub fn linear(colour: Color) -> Vec3 {
    let Color { r, g, b, .. } = colour.srgb_to_linear();
    Vec3::new(r, g, b)
}

/// A mesh's triangles, placed, and wound anticlockwise.
pub fn triangles(mesh: &Gd<Mesh>, place: Transform3D) -> Vec<[DVec3; 3]> {
    let corners = |&[a, b, c]: &[Vector3; 3]| [a, c, b].map(|corner| vector(place * corner));
    mesh.get_faces().as_slice().as_chunks().0.iter().map(corners).collect()
}

/// The children of a node that are of one class.
pub fn children<T: Inherits<Node>>(node: &Gd<Node>) -> Vec<Gd<T>> {
    node.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
}

/// A dictionary as the table of a scene file.
pub fn table(dictionary: &impl ToGodot) -> Result<Value> {
    value(&dictionary.to_variant(), "it", DEPTH, &mut { VALUES })
}

fn value(variant: &Variant, key: &str, depth: usize, left: &mut usize) -> Result<Value> {
    if depth == 0 || *left == 0 {
        return Err(
            format!("{key} must nest under {DEPTH} deep, in at most {VALUES} values").into()
        );
    }
    *left -= 1;
    let numbers =
        |all: &[f32]| Vec::from_iter(all.iter().map(|&each| Value::from(f64::from(each)))).into();
    Ok(match variant.get_type() {
        VariantType::BOOL => variant.to::<bool>().into(),
        VariantType::INT => {
            let whole = variant.to::<i64>();
            u64::try_from(whole).map_or((whole as f64).into(), Value::from)
        }
        VariantType::FLOAT => variant.to::<f64>().into(),
        VariantType::STRING | VariantType::STRING_NAME => variant.to_string().into(),
        VariantType::VECTOR2 => numbers(&variant.to::<Vector2>().to_array()),
        VariantType::VECTOR3 => numbers(&variant.to::<Vector3>().to_array()),
        VariantType::COLOR => {
            let Color { r, g, b, .. } = variant.to();
            numbers(&[r, g, b])
        }
        VariantType::DICTIONARY => {
            let mut entries = Vec::new();
            for (key, item) in variant.to::<AnyDictionary>().iter_shared() {
                let key = key.to_string();
                entries.push((key.clone(), value(&item, &key, depth - 1, left)?));
            }
            Value::table(entries)
        }
        _ => {
            let refuse =
                |_| format!("{key} must be a number, text, a vector, an array or a dictionary");
            let items = variant.try_to_relaxed::<AnyArray>().map_err(refuse)?;
            let each = items.iter_shared().map(|item| value(&item, key, depth - 1, left));
            each.collect::<Result<Vec<_>>>()?.into()
        }
    })
}
