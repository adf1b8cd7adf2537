//! Puts a primitive in its pose at rest: morph targets, then the skin or the node's instances.

use super::accessor::Usage;
use super::buffers::Buffers;
use super::invalid;
use super::primitive::Geometry;
use super::schema::{Attributes, Skin};
use crate::Error;
use crate::mesh::contents::Submesh;
use glam::{DAffine3, DMat3, DMat4, DVec3};

/// Joint matrices within this share of the node's own transform are taken to equal it. Exporters
/// store inverse bind matrices in f32, so a skin in its bind pose is otherwise never quite rigid.
const BIND_POSE_TOLERANCE: f64 = 1e-4;

/// Adds the weighted displacements of one attribute's morph targets to `vectors`.
pub(super) fn morph(
    targets: &[Attributes],
    weights: &[f32],
    semantic: &str,
    vectors: &mut [DVec3],
    buffers: &Buffers<'_>,
) -> Result<(), Error> {
    for (target, &weight) in targets.iter().zip(weights).filter(|(_, w)| **w != 0.0) {
        let Some(&index) = target.get(semantic) else { continue };
        let displacements = buffers.read(index, Usage::Vector(3), vectors.len())?;
        for (vector, &displacement) in vectors.iter_mut().zip(displacements.as_chunks().0) {
            *vector += f64::from(weight) * DVec3::from_array(displacement);
        }
    }
    Ok(())
}

/// Each joint's transform from the mesh to the world, or `None` if they all equal `rigid`, the
/// transform of the mesh's node. `nodes` holds each node's world transform.
pub(super) fn joint_matrices(
    skin: &Skin,
    nodes: &[Option<DAffine3>],
    rigid: DAffine3,
    buffers: &Buffers<'_>,
) -> Result<Option<Vec<DAffine3>>, Error> {
    let read = |index| buffers.read(index, Usage::Vector(16), skin.joints.len());
    let inverse_binds = skin.inverse_bind_matrices.map(read).transpose()?;
    let tolerance = BIND_POSE_TOLERANCE * rigid.matrix3.x_axis.length();
    let (mut matrices, mut is_rigid) = (Vec::new(), true);
    for (index, &joint) in skin.joints.iter().enumerate() {
        let missing = || invalid(format_args!("a skin names node {joint}, which is under no root"));
        let to_world = nodes.get(joint).copied().flatten().ok_or_else(missing)?;
        let matrix = inverse_binds.as_ref().map_or(to_world, |numbers| {
            to_world * DAffine3::from_mat4(DMat4::from_cols_slice(&numbers[16 * index..]))
        });
        is_rigid &= matrix.abs_diff_eq(rigid, tolerance);
        matrices.push(matrix);
    }
    Ok((!is_rigid).then_some(matrices))
}

/// Moves each vertex by the weighted mean of its joints' matrices (linear blend skinning).
pub(super) fn skin(
    submesh: &mut Submesh,
    geometry: &Geometry<'_>,
    joints: &[DAffine3],
) -> Result<(), Error> {
    let mut sums = vec![(DAffine3::ZERO, 0.0); submesh.positions.len()];
    for [indices, weights] in geometry.primitive.joint_sets() {
        let read = |semantic| geometry.attribute(semantic, Usage::Vector(4));
        let (indices, weights) =
            (read(&indices)?.unwrap_or_default(), read(&weights)?.unwrap_or_default());
        for (influence, (index, weight)) in indices.into_iter().zip(weights).enumerate() {
            if weight == 0.0 {
                continue;
            }
            let count = joints.len();
            let missing = || invalid(format_args!("a vertex names joint {index} of only {count}"));
            let joint = joints.get(index as usize).ok_or_else(missing)?;
            let (sum, total) = &mut sums[influence / 4];
            sum.matrix3 += joint.matrix3 * weight;
            sum.translation += joint.translation * weight;
            *total += weight;
        }
    }
    let mut mirrored = 0;
    for (index, (sum, total)) in sums.into_iter().enumerate() {
        // Viewers give a vertex with no weights to the first joint.
        let matrix = match total {
            0.0 => joints[0],
            _ => DAffine3::from_mat3_translation(sum.matrix3 / total, sum.translation / total),
        };
        submesh.positions[index] = matrix.transform_point3(submesh.positions[index]);
        if let Some(normal) = submesh.normals.get_mut(index) {
            *normal = normal_matrix(matrix) * *normal;
        }
        mirrored += usize::from(mirrors(matrix));
    }
    if 2 * mirrored > submesh.positions.len() {
        submesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    Ok(())
}

/// One submesh that holds a copy of `local` for each transform.
pub(super) fn instantiate(local: Submesh, instances: &[DAffine3]) -> Submesh {
    let mut all = Submesh {
        uvs: local.uvs.repeat(instances.len()),
        colours: local.colours.repeat(instances.len()),
        appearance: local.appearance,
        group: local.group,
        ..Submesh::default()
    };
    for &to_world in instances {
        let (first, for_normals) = (all.positions.len() as u32, normal_matrix(to_world));
        let order = if mirrors(to_world) { [0, 2, 1] } else { [0, 1, 2] };
        all.triangles
            .extend(local.triangles.iter().map(|corners| order.map(|i| first + corners[i])));
        all.positions.extend(local.positions.iter().map(|&point| to_world.transform_point3(point)));
        all.normals.extend(local.normals.iter().map(|&normal| for_normals * normal));
    }
    all
}

/// Whether a transform turns faces inside out.
fn mirrors(transform: DAffine3) -> bool {
    transform.matrix3.determinant() < 0.0
}

/// The inverse transpose, up to a positive factor. Cofactors give it even for a flattened node.
fn normal_matrix(transform: DAffine3) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3;
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
        * if mirrors(transform) { -1.0 } else { 1.0 }
}
