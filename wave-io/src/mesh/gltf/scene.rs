//! The node hierarchy: which meshes are shown, and where.

use super::accessor::Usage;
use super::buffers::Buffers;
use super::invalid;
use super::schema::{Document, Instancing, Mesh, Node};
use crate::Error;
use crate::mesh::contents::Contents;
use glam::{DAffine3, DQuat, DVec3, Mat4, Quat, Vec3};

/// A visible node that has a mesh.
pub(super) struct MeshNode<'a> {
    pub node: &'a Node,
    pub mesh: &'a Mesh,
    pub group: usize,
    pub to_world: DAffine3,
}

/// The meshes of the default scene. Each node and mesh becomes a group of `contents`.
pub(super) fn mesh_nodes<'a>(
    document: &'a Document,
    contents: &mut Contents,
) -> Result<Vec<MeshNode<'a>>, Error> {
    let mut found = Vec::new();
    traverse(document, &scene_roots(document)?, (None, true), |_, node, to_world, parent| {
        let group = contents.add_group(node.name.as_str().unwrap_or_default(), parent.0);
        let visibility = node.extensions.as_ref().and_then(|e| e.visibility.as_ref()?.visible);
        let is_visible = parent.1 && visibility.unwrap_or(true);
        if let Some(mesh) = node.mesh {
            let mesh = document.meshes.get("mesh", mesh)?;
            let group = contents.add_group(mesh.name.as_str().unwrap_or_default(), Some(group));
            found.extend(is_visible.then_some(MeshNode { node, mesh, group, to_world }));
        }
        Ok((Some(group), is_visible))
    })?;
    Ok(found)
}

/// The world transform of every node that hangs from a root, whether or not a scene holds it.
pub(super) fn world_transforms(document: &Document) -> Result<Vec<Option<DAffine3>>, Error> {
    let mut transforms = vec![None; document.nodes.len()];
    traverse(document, &parentless_nodes(document), (), |index, _, to_world, ()| {
        transforms[index] = Some(to_world);
        Ok(())
    })?;
    Ok(transforms)
}

/// With no default scene, the first that is not empty is shown; with no scenes, every node.
fn scene_roots(document: &Document) -> Result<Vec<usize>, Error> {
    let Some(index) = document.scene else {
        let scene = document.scenes.valid().find(|scene| !scene.nodes.is_empty());
        return Ok(scene.map_or_else(|| parentless_nodes(document), |scene| scene.nodes.clone()));
    };
    match &document.scenes.get("scene", index)?.nodes[..] {
        [] => {
            Err(Error::new(format_args!("mesh is empty: its default scene, {index}, has no nodes")))
        }
        roots => Ok(roots.to_vec()),
    }
}

fn parentless_nodes(document: &Document) -> Vec<usize> {
    let mut is_child = vec![false; document.nodes.len()];
    for &child in document.nodes.valid().flat_map(|node| &node.children) {
        if let Some(is_child) = is_child.get_mut(child) {
            *is_child = true;
        }
    }
    (0..is_child.len()).filter(|&index| !is_child[index]).collect()
}

/// Gives `visit` each node's index, the node, its world transform and what it returned for the
/// node's parent. Later siblings come first, which fixes the order of a hull's vertices.
fn traverse<'a, T: Copy>(
    document: &'a Document,
    roots: &[usize],
    for_roots: T,
    mut visit: impl FnMut(usize, &'a Node, DAffine3, T) -> Result<T, Error>,
) -> Result<(), Error> {
    let mut pending =
        Vec::from_iter(roots.iter().map(|&root| (root, DAffine3::IDENTITY, for_roots)));
    let mut seen = vec![false; document.nodes.len()];
    while let Some((index, parent_to_world, inherited)) = pending.pop() {
        let node = document.nodes.get("node", index)?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(invalid(format_args!("node {index} has more than one parent")));
        }
        let to_world = parent_to_world * node.local_transform();
        let passed_on = visit(index, node, to_world, inherited)?;
        pending.extend(node.children.iter().map(|&child| (child, to_world, passed_on)));
    }
    Ok(())
}

impl Node {
    /// In f64 from the start, because glam's f32 matrices round differently on each platform.
    fn local_transform(&self) -> DAffine3 {
        match self.matrix {
            Some(matrix) => DAffine3::from_mat4(Mat4::from_cols_array(&matrix).as_dmat4()),
            None => compose(
                self.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
                self.rotation.map_or(Quat::IDENTITY, Quat::from_array).as_dquat(),
                self.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            ),
        }
    }

    fn instancing(&self) -> Option<&Instancing> {
        self.extensions.as_ref()?.instancing.as_ref()
    }
}

fn compose(translation: DVec3, rotation: DQuat, scale: DVec3) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(scale, rotation.normalize(), translation)
}

impl MeshNode<'_> {
    /// How many copies of the mesh the node shows.
    pub fn instance_count(&self, buffers: &Buffers<'_>) -> Result<usize, Error> {
        let accessor = self.node.instancing().and_then(|it| it.attributes.values().next());
        accessor.map_or(Ok(1), |&index| buffers.declared_count(index))
    }

    /// The transform from the mesh to the world, for each copy.
    pub fn instances(&self, buffers: &Buffers<'_>) -> Result<Vec<DAffine3>, Error> {
        let Some(Instancing { attributes }) = self.node.instancing() else {
            return Ok(vec![self.to_world]);
        };
        let count = self.instance_count(buffers)?;
        let read = |semantic, width| {
            let read = |&index| buffers.read(index, Usage::Vector(width), count);
            attributes.get(semantic).map(read).transpose()
        };
        let (translations, scales) = (read("TRANSLATION", 3)?, read("SCALE", 3)?);
        let rotations = read("ROTATION", 4)?;
        let instance = |i: usize| {
            let vector = |numbers: &Vec<f64>| DVec3::from_slice(&numbers[3 * i..]);
            let rotation = |numbers: &Vec<f64>| DQuat::from_slice(&numbers[4 * i..]);
            self.to_world
                * compose(
                    translations.as_ref().map_or(DVec3::ZERO, vector),
                    rotations.as_ref().map_or(DQuat::IDENTITY, rotation),
                    scales.as_ref().map_or(DVec3::ONE, vector),
                )
        };
        Ok((0..count).map(instance).collect())
    }

    /// The weight of each morph target at rest.
    pub fn morph_weights(&self) -> &[f32] {
        self.node.weights.as_ref().or(self.mesh.weights.as_ref()).map_or(&[], Vec::as_slice)
    }
}
