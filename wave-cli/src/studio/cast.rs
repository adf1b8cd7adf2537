//! Where a world's props and bodies stand, for the stage to draw and for the water to meet.

use super::World;
use super::assets::{Assets, Key};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::sync::Arc;
use wave_core::float::{Hull, State};
use wave_gpu::stage::{Instance, ModelId};
use wave_gpu::{Object, ObjectShape};
use wave_io::model::Scenery;
use wave_io::{Camera, PropSource};

/// A rock or plant is drawn coarse once its reach is less than this share of the picture's height.
const SMALL: f64 = 0.11;

/// Each asset's model on the stage, and its coarse one if it has one.
pub type Models = HashMap<Key, (ModelId, Option<ModelId>)>;

pub fn instances(
    world: &World,
    assets: &Assets,
    models: &Models,
    camera: &Camera,
) -> Result<Vec<Instance>> {
    let find = |key: &Key| models.get(key).context("a model is not loaded");
    let span = 2.0 * (camera.fov.to_radians() / 2.0).tan();
    let props = world.props.iter().map(|prop| {
        let key = Key::of(&prop.source);
        let (fine, coarse) = *find(&key)?;
        let reach = assets.figure(&key)?.reach * prop.scale.max_element();
        let small = reach < SMALL * span * prop.position.distance(camera.eye);
        let model = coarse.filter(|_| small).unwrap_or(fine);
        let mut instance = Instance::new(model, prop.position, prop.rotation);
        instance.is_landscape = matches!(prop.source, PropSource::Scenery(Scenery::Mountain, _));
        Ok(instance.scaled(prop.scale.as_vec3()))
    });
    let bodies = world.scene.bodies.iter().zip(world.states()).map(|(body, state)| {
        Ok(Instance::new(find(&Key::of_shape(&body.shape))?.0, state.position, state.rotation)
            .afloat())
    });
    props.chain(bodies).collect()
}

/// The shapes of hulls that keep water out, by the hull's address. Each holds its hull, so that no
/// other can take that address.
#[derive(Default)]
pub struct DryHulls(HashMap<*const Hull, (Arc<Hull>, ObjectShape)>);

impl DryHulls {
    /// Makes the shapes that `world` needs, and drops those of hulls that are gone.
    pub fn update(&mut self, world: &World) -> Result<()> {
        self.0.retain(|_, (hull, _)| Arc::strong_count(hull) > 1);
        for (desc, body) in world.scene.bodies.iter().zip(&world.bodies.bodies) {
            let address = Arc::as_ptr(&body.hull);
            if desc.is_dry() && !body.hull.triangles().is_empty() && !self.0.contains_key(&address)
            {
                self.0.insert(address, (body.hull.clone(), ObjectShape::of_hull(&body.hull)?));
            }
        }
        Ok(())
    }
}

/// All that has foam round it. Bodies come first, so that each keeps its number.
pub fn objects<'a>(
    world: &World,
    assets: &'a Assets,
    dry: &'a DryHulls,
) -> Result<Vec<Object<'a>>> {
    let mut objects = Vec::new();
    let bodies = world.scene.bodies.iter().zip(&world.bodies.bodies);
    for (((desc, body), state), id) in bodies.zip(world.states()).zip(0..) {
        let hull = dry.0.get(&Arc::as_ptr(&body.hull)).filter(|_| desc.is_dry());
        let drawn = assets.figure(&Key::of_shape(&desc.shape))?.shape.as_ref();
        objects.extend(
            hull.map(|(_, shape)| shape).or(drawn).map(|shape| Object::new(id, shape, state)),
        );
    }
    for (prop, id) in world.props.iter().zip(1 << 32..) {
        // The site already has the shores of the user's terrain.
        if prop.bed && !matches!(prop.source, PropSource::Scenery(Scenery::Rock, _)) {
            continue;
        }
        if let Some(shape) = &assets.figure(&Key::of(&prop.source))?.shape {
            let state = State::at(prop.position, prop.rotation.normalize());
            objects.push(Object::new(id, shape, state).scaled(prop.scale.as_vec3()));
        }
    }
    Ok(objects)
}
