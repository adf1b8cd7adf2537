//! A scene's bodies and props as objects in the water, which get contact foam and wakes.

use crate::assets::ModelKey;
use crate::error::Result;
use crate::{Assets, SceneState};
use std::collections::HashMap;
use std::sync::Arc;
use wave_core::float::{Hull, State};
use wave_gpu::{Object, ObjectShape};
use wave_io::PropSource;
use wave_io::model::Scenery;

/// Bodies are numbered from 0 and props from here, so that adding a body renumbers nothing.
const FIRST_PROP_ID: u64 = 1 << 32;

/// The shapes of hulls that keep water out, by the hull's address. Each entry keeps its hull alive,
/// so that the address is not reused.
#[derive(Default)]
pub struct DryHulls(HashMap<usize, (Arc<Hull>, ObjectShape)>);

fn address(hull: &Arc<Hull>) -> usize {
    Arc::as_ptr(hull).addr()
}

impl DryHulls {
    /// Makes the shapes that `state` needs, and drops those of hulls that are gone.
    pub fn update(&mut self, state: &SceneState) -> Result<()> {
        self.0.retain(|_, (hull, _)| Arc::strong_count(hull) > 1);
        for (desc, body) in state.scene.bodies.iter().zip(&state.bodies.bodies) {
            let key = address(&body.hull);
            if desc.is_dry() && !body.hull.triangles().is_empty() && !self.0.contains_key(&key) {
                self.0.insert(key, (body.hull.clone(), ObjectShape::of_hull(&body.hull)?));
            }
        }
        Ok(())
    }
}

pub fn of<'a>(
    state: &SceneState,
    assets: &'a Assets,
    dry_hulls: &'a DryHulls,
) -> Result<Vec<Object<'a>>> {
    let mut objects = Vec::new();
    let bodies = state.scene.bodies.iter().zip(&state.bodies.bodies);
    for (((desc, body), pose), id) in bodies.zip(state.body_states()).zip(0..) {
        let key = ModelKey::of_shape(&desc.shape);
        // With the water cut out of a see-through hull, the sky would show from under the sea.
        let is_dry = desc.is_dry() && !assets.is_transparent(&key)?;
        let hull = dry_hulls.0.get(&address(&body.hull)).filter(|_| is_dry);
        let drawn = assets.object_shape(&key)?;
        let shape = hull.map(|(_, shape)| shape).or(drawn);
        objects.extend(shape.map(|shape| Object::new(id, shape, pose)));
    }
    for (prop, id) in state.props.iter().zip(FIRST_PROP_ID..) {
        // Terrain that is part of the bed gets its foam from the site's shore.
        if prop.bed && !matches!(prop.source, PropSource::Scenery(Scenery::Rock, _)) {
            continue;
        }
        if let Some(shape) = assets.object_shape(&ModelKey::of(&prop.source))? {
            let pose = State::at(prop.position, prop.rotation.normalize());
            objects.push(Object::new(id, shape, pose).scaled(prop.scale.as_vec3()));
        }
    }
    Ok(objects)
}
