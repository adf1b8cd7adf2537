//! Floating bodies, and moving them when there is no physics engine.

use crate::{Water, convert};
use bevy::ecs::{lifecycle::HookContext, world::DeferredWorld};
use bevy::prelude::*;
use wave_core::float::{Body, Hull, HullDesc, Load, State, Weight};
use wave_core::mesh::{self, Repair, Solid};
use wave_core::world::{Behaviour, World};
use wave_gpu::ObjectShape;

/// A body that floats, makes a wake and throws spray. Its entity must have no parent and no scale.
/// Set its `Transform` to put it somewhere else.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[component(on_discard = leave)]
pub struct Floater {
    /// Its hull and mass, its state at the last fixed step, and the controls and forces that you set.
    pub body: Body,
    /// Whether it makes a wake, and how its thrusters lag. It is read at its first step.
    pub behaviour: Behaviour,
    /// The water's load on it in the last step.
    pub load: Load,
    /// Its shape for foam and spray. With [`ObjectShape::of_hull`], no water is drawn inside it.
    pub shape: ObjectShape,
    /// The `Transform` that it was last given here.
    placed: Option<Transform>,
}

impl Floater {
    /// Any body, such as one with thrusters, or one that a scene's `BodyDesc` builds.
    ///
    /// # Errors
    /// If the body fails its check, or its hull has probes in place of triangles.
    pub fn new(body: Body) -> Result<Self> {
        body.check()?;
        let points = Vec::from_iter(body.hull.points());
        let corners = |triangle: &[u32; 3]| triangle.map(|index| points[index as usize]);
        let shape = ObjectShape::new(body.hull.triangles().iter().map(corners))?;
        let (behaviour, load) = Default::default();
        Ok(Self { body, behaviour, load, shape, placed: None })
    }

    /// A body with the shape of a mesh, which is repaired if it is not watertight. It can take a
    /// fraction of a second, so clone one for many.
    ///
    /// # Errors
    /// If the mesh is not a list of triangles that enclose something, or the weight is out of range.
    pub fn from_mesh(mesh: &Mesh, weight: Weight) -> Result<Self> {
        let corners = mesh.triangles()?.flat_map(|triangle| triangle.vertices);
        let vertices = Vec::from_iter(corners.map(convert::vector));
        let triangles = (0..vertices.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
        let (solid, _) = Solid::repair(&mesh::Mesh::new(vertices, triangles)?, &Repair::default())?;
        let hull = Hull::new(&solid, &HullDesc::default())?;
        let mass = hull.mass(weight)?;
        Self::new(Body::new(hull, mass))
    }

    /// Gives the world its body, as it is for this step. One that the world refuses is left out.
    pub(crate) fn enter_as(&self, body: &Body, entity: Entity, world: &mut World) {
        let id = entity.index_u32();
        let entered = match world.body(id) {
            Some(_) => world.replace_body(id, body),
            None => world.add_body(id, body.clone(), self.behaviour),
        };
        if let Err(error) = entered {
            world.remove_body(id);
            error_once!("the Floater of {entity} cannot float: {error}");
        }
    }

    /// Takes its state and its load from the world, and returns whether it is there.
    pub(crate) fn follow(&mut self, entity: Entity, world: &World) -> bool {
        let found = world.body(entity.index_u32()).zip(world.load(entity.index_u32()));
        found.inspect(|(body, load)| (self.body.state, self.load) = (body.state, **load)).is_some()
    }

    fn is_moved(&self, transform: &Transform) -> bool {
        self.placed != Some(*transform)
    }
}

fn leave(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut water) = world.get_resource_mut::<Water>() {
        water.world.remove_body(context.entity.index_u32());
    }
}

pub fn step(
    mut water: ResMut<Water>,
    time: Res<Time>,
    mut floaters: Query<(Entity, &mut Floater, &Transform)>,
) {
    let Water { sea, world, .. } = &mut *water;
    for (entity, mut floater, transform) in &mut floaters {
        if floater.is_moved(transform) {
            floater.body.state.position = convert::vector(transform.translation);
            floater.body.state.rotation = convert::rotation(transform.rotation);
            floater.placed = Some(*transform);
        }
        floater.enter_as(&floater.body, entity, world);
    }
    if let Err(error) = world.step(sea, time.delta_secs_f64()) {
        error_once!("the water cannot be stepped: {error}");
    }
    for (entity, mut floater, _) in &mut floaters {
        floater.follow(entity, world);
    }
}

/// Puts each where it was at the time that is drawn.
pub fn place(
    water: Res<Water>,
    fixed: Res<Time<Fixed>>,
    mut floaters: Query<(Entity, &mut Floater, &mut Transform)>,
) {
    let later = water.drawn_time(&fixed) - water.world.time();
    for (entity, mut floater, mut transform) in &mut floaters {
        if !floater.is_moved(&transform) && water.world.body(entity.index_u32()).is_some() {
            let State { position, rotation, .. } =
                floater.body.state.coasted(floater.body.mass.centre, later);
            transform.translation = convert::to_vector(position);
            transform.rotation = convert::to_rotation(rotation);
            floater.placed = Some(*transform);
        }
    }
}
