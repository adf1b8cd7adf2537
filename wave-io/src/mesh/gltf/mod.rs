//! glTF and GLB: what a viewer shows of the default scene at rest.

mod accessor;
mod buffers;
mod material;
mod pose;
mod primitive;
mod scene;
mod schema;

use super::contents::{Contents, Submesh};
use crate::Error;
use crate::error::quote;
use crate::limits::{DEFORMATIONS, JOINTS, MESH_VERTICES};
use accessor::Usage;
use buffers::Buffers;
use glam::DVec2;
use material::{MappedMaterial, Materials};
use primitive::Geometry;
use scene::MeshNode;
use schema::{Document, Header};
use std::fmt::Display;
use std::path::Path;

/// The extensions that change the shape, all of which are read.
const SHAPE_EXTENSIONS: [&str; 6] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
];

/// How the names of extensions that cannot change the shape begin, after the vendor's prefix.
const HARMLESS_EXTENSIONS: [&str; 19] = [
    "animation",
    "audio",
    "implicit_shapes",
    "instance_features",
    "interactivity",
    "light",
    "lod",
    "material",
    "mesh_features",
    "mesh_manifold",
    "node_hoverability",
    "node_selectability",
    "packing",
    "physics",
    "single_root",
    "structural_metadata",
    "technique",
    "texture",
    "xmp",
];

fn invalid(cause: impl Display) -> Error {
    Error::new(format_args!("not a valid glTF file: {cause}"))
}

fn wrong_version(version: impl Display) -> Error {
    Error::new(format_args!("the file must be glTF 2, got version {version}"))
}

pub(super) fn read(bytes: &[u8], folder: &Path) -> Result<Contents, Error> {
    let (json, binary_chunk) = buffers::split_glb(bytes)?;
    let document = parse(json)?;
    let buffers = Buffers::new(&document, binary_chunk, folder);
    let mut contents = Contents::default();
    let mesh_nodes = scene::mesh_nodes(&document, &mut contents)?;
    let mut size = Size::default();
    for mesh_node in &mesh_nodes {
        size.count_declared(mesh_node, &buffers, &mut contents)?;
    }

    let has_skins = mesh_nodes.iter().any(|mesh_node| mesh_node.node.skin.is_some());
    let transforms = if has_skins { scene::world_transforms(&document)? } else { Vec::new() };
    let mut materials = Materials::default();
    for mesh_node in &mesh_nodes {
        let skin = mesh_node.node.skin.map(|skin| document.skins.get("skin", skin)).transpose()?;
        let joints = match skin {
            Some(skin) => pose::joint_matrices(skin, &transforms, mesh_node.to_world, &buffers)?,
            None => None,
        };
        let instances = mesh_node.instances(&buffers)?;
        for primitive in &mesh_node.mesh.primitives {
            let Some(positions) = primitive.face_positions() else { continue };
            let mut geometry = Geometry::read(primitive, positions, &buffers)?;
            // Draco may split vertices at seams, and so give more than were declared.
            let extra = geometry.positions.len().saturating_sub(buffers.declared_count(positions)?);
            size.count_vertices(extra, instances.len(), primitive, mesh_node)?;

            let material = materials.get(&primitive.material, &buffers, &mut contents);
            let mut submesh = morphed(&mut geometry, mesh_node, material, &buffers, &mut contents)?;
            // A skinned mesh goes where its joints are, whatever its own node's transform.
            match joints.as_ref().filter(|_| primitive.joint_sets().next().is_some()) {
                Some(joints) => pose::skin(&mut submesh, &geometry, joints)?,
                None => submesh = pose::instantiate(submesh, &instances),
            }
            contents.submeshes.push(submesh);
        }
    }
    Ok(contents)
}

fn parse(json: &[u8]) -> Result<Document, Error> {
    let document: Document = serde_json::from_slice(json).map_err(|cause| {
        let header = serde_json::from_slice::<Header>(json).ok();
        match header.as_ref().and_then(|header| header.asset["version"].as_str()) {
            Some(version) if !version.starts_with('2') => wrong_version(quote(version)),
            _ => invalid(cause),
        }
    })?;
    let is_known = |name: &str| {
        let topic = name.split_once('_').map_or("", |(_, topic)| topic);
        SHAPE_EXTENSIONS.contains(&name) || HARMLESS_EXTENSIONS.iter().any(|h| topic.starts_with(h))
    };
    match document.extensions_required.iter().find(|name| !is_known(name)) {
        Some(name) => Err(Error::new(format_args!(
            "the extension {} is not supported: export without it",
            quote(name)
        ))),
        None => Ok(document),
    }
}

/// A primitive in its mesh's frame, with its morph targets applied. An attribute that only shades
/// is left out, with a warning, if it cannot be read.
fn morphed(
    geometry: &mut Geometry<'_>,
    mesh_node: &MeshNode<'_>,
    material: MappedMaterial,
    buffers: &Buffers<'_>,
    contents: &mut Contents,
) -> Result<Submesh, Error> {
    let targets = geometry.primitive.targets.as_deref().unwrap_or_default();
    let morph = |semantic, vectors: &mut [_]| {
        pose::morph(targets, mesh_node.morph_weights(), semantic, vectors, buffers)
    };
    let mut optional = |semantic: &str, usage| {
        let numbers = geometry.attribute(semantic, usage).inspect_err(|cause| {
            contents.drawing_warnings.add(format_args!("{semantic} is left out: {cause}"));
        });
        numbers.ok().flatten().unwrap_or_default()
    };
    let mut normals = primitive::vectors(&optional("NORMAL", Usage::Vector(3)));
    let uvs = optional(&format!("TEXCOORD_{}", material.uv_set), Usage::Vector(2));
    let colours = optional("COLOR_0", Usage::Colour);
    if morph("NORMAL", &mut normals).is_err() {
        normals.clear();
    }
    let mut positions = std::mem::take(&mut geometry.positions);
    morph("POSITION", &mut positions)?;
    let transform_uv = |&uv| material.uv_transform.transform_point2(DVec2::from_array(uv));
    Ok(Submesh {
        group: mesh_node.group,
        positions,
        triangles: std::mem::take(&mut geometry.triangles),
        normals,
        uvs: uvs.as_chunks().0.iter().map(|uv| transform_uv(uv).as_vec2().into()).collect(),
        colours: colours.as_chunks::<3>().0.iter().map(|rgb| rgb.map(|c| c as f32)).collect(),
        appearance: material.appearance,
    })
}

/// What the scene will cost. Nodes and instances multiply a small file, so all are counted before
/// any is read.
#[derive(Default)]
struct Size {
    vertices: usize,
    deformations: usize,
}

impl Size {
    fn count_declared(
        &mut self,
        mesh_node: &MeshNode<'_>,
        buffers: &Buffers<'_>,
        contents: &mut Contents,
    ) -> Result<(), Error> {
        if let Some(skin) = mesh_node.node.skin {
            let joints = buffers.document.skins.get("skin", skin)?.joints.len();
            if joints > JOINTS {
                let rule = format_args!("a skin must have at most {JOINTS} joints");
                return Err(Error::new(format_args!("{rule}, got {joints}")));
            }
            self.count_deformations(joints)?;
        }
        // An instance or a primitive with no vertices still takes time, so each counts as one.
        let instances = mesh_node.instance_count(buffers)?;
        self.add_vertices(instances)?;
        for primitive in &mesh_node.mesh.primitives {
            let (vertices, triangles) = primitive.declared_size(buffers)?;
            contents.count_triangles(triangles.saturating_mul(instances.max(1)))?;
            self.count_vertices(vertices.max(1), instances, primitive, mesh_node)?;
        }
        Ok(())
    }

    /// Counts vertices of a primitive, and the work of morphing and skinning them.
    fn count_vertices(
        &mut self,
        vertices: usize,
        instances: usize,
        primitive: &schema::Primitive,
        mesh_node: &MeshNode<'_>,
    ) -> Result<(), Error> {
        self.add_vertices(vertices.saturating_mul(instances.max(1)))?;
        let weights = mesh_node.morph_weights();
        let weights = &weights[..weights.len().min(primitive.targets.as_ref().map_or(0, Vec::len))];
        let joint_sets = mesh_node.node.skin.map_or(0, |_| primitive.joint_sets().count());
        let layers = weights.iter().filter(|&&weight| weight != 0.0).count() + joint_sets;
        self.count_deformations(vertices.saturating_mul(layers).saturating_add(weights.len()))
    }

    fn add_vertices(&mut self, count: usize) -> Result<(), Error> {
        self.vertices = self.vertices.saturating_add(count);
        if self.vertices > MESH_VERTICES {
            return Err(Error::new(format_args!(
                "mesh must have at most {MESH_VERTICES} vertices"
            )));
        }
        Ok(())
    }

    fn count_deformations(&mut self, count: usize) -> Result<(), Error> {
        self.deformations = self.deformations.saturating_add(count);
        if self.deformations > DEFORMATIONS {
            return Err(Error::new(format_args!(
                "vertices times their weighted morph targets and sets of joints must be at most \
                 {DEFORMATIONS}: export the mesh with its pose applied"
            )));
        }
        Ok(())
    }
}
