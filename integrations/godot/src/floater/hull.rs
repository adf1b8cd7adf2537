//! From a floater's meshes and settings to a hull.

use crate::{Result, convert};
use godot::classes::Mesh;
use godot::global::var_to_bytes;
use godot::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;
use wave_core::Surface;
use wave_core::float::Body;
use wave_core::mesh;
use wave_core::world::Behaviour;
use wave_io::{Value, body::BodyDesc};
use wave_render::ObjectShape;

/// What a hull is built from, in its own frame.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub meshes: Vec<(Gd<Mesh>, Transform3D)>,
    /// The keys of a `[[body]]`.
    pub table: VarDictionary,
}

pub struct Built {
    pub body: Body,
    pub behaviour: Behaviour,
    pub shape: ObjectShape,
}

/// A hull can take a fraction of a second to build, and a world keeps each, so equal bodies share one.
#[derive(Default)]
pub struct Hulls(HashMap<Vec<u8>, Rc<Built>>);

impl Hulls {
    pub fn get(&mut self, source: &Source, surface: &Surface) -> Result<Rc<Built>> {
        let meshes = source.meshes.iter();
        let corners = meshes.flat_map(|(mesh, place)| convert::triangles(mesh, *place)).flatten();
        let corners = Vec::from_iter(corners);
        let mut key = var_to_bytes(&source.table.to_variant()).to_vec();
        key.extend(corners.iter().flat_map(|corner| corner.to_array()).flat_map(f64::to_le_bytes));
        if let Some(built) = self.0.get(&key) {
            return Ok(built.clone());
        }
        if corners.is_empty() {
            return Err("it needs a mesh, or a CollisionShape3D under its RigidBody3D".into());
        }
        let triangles =
            (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        let mut values = convert::table(&source.table)?;
        values.merge(Value::table([("mesh", mesh::Mesh::new(corners, triangles)?.into())]));
        let desc = BodyDesc::from_values(&values, "")?;
        let (body, _) = desc.build(surface)?;
        let points = Vec::from_iter(body.hull.points());
        let faces = body.hull.triangles().iter().map(|face| face.map(|at| points[at as usize]));
        let shape =
            if desc.dry == Some(true) { ObjectShape::dry(faces) } else { ObjectShape::new(faces) }?;
        let built = Rc::new(Built { body, behaviour: desc.behaviour, shape });
        Ok(self.0.entry(key).or_insert(built).clone())
    }
}
