//! Steps the world with the floaters that are in it.

use crate::Result;
use crate::floater::{GROUP, Hulls, TrochoidFloater};
use godot::prelude::*;
use std::collections::HashMap;
use wave_core::float::{State, Step};
use wave_core::world::World;
use wave_core::{Sea, Surface};
use wave_render::ObjectShape;

/// A floater that has entered the water at some speed, or has left it.
pub type Crossing = (Gd<TrochoidFloater>, Option<f64>);

#[derive(Default)]
pub struct Bodies {
    hulls: Hulls,
    /// Each floater's id in the world.
    ids: HashMap<InstanceId, u32>,
    next_id: u32,
}

fn floaters(water: &Gd<Node3D>) -> Vec<Gd<TrochoidFloater>> {
    let all = water.get_tree().get_nodes_in_group(GROUP);
    let all = all.iter_shared().filter_map(|node| node.try_cast::<TrochoidFloater>().ok());
    all.filter(|floater| floater.get_world_3d() == water.get_world_3d()).collect()
}

impl Bodies {
    pub fn step(
        &mut self,
        water: &Gd<Node3D>,
        world: &mut World,
        sea: &Sea,
        step: Step,
    ) -> Result<Vec<Crossing>> {
        let (surface, mut entered) = (sea.boxed_at(world.time())?, Vec::new());
        let mut absent = std::mem::take(&mut self.ids);
        for mut floater in floaters(water).into_iter().filter(|floater| floater.can_process()) {
            let id = absent.get(&floater.instance_id()).copied().unwrap_or_else(|| {
                self.next_id = self.next_id.wrapping_add(1);
                self.next_id
            });
            let outcome = self.enter(&mut floater.bind_mut(), id, (world, &surface), step.seconds);
            match outcome {
                Ok(true) => {
                    absent.remove(&floater.instance_id());
                    self.ids.insert(floater.instance_id(), id);
                    entered.push((floater, id));
                }
                Ok(false) => {}
                Err(error) => {
                    godot_error!("{} cannot float: {error}", floater.get_path());
                    floater.bind_mut().afloat = None;
                }
            }
        }
        absent.into_values().for_each(|id| drop(world.remove_body(id)));
        world.step_for_host(sea, step)?;

        let mut crossings = Vec::new();
        for (mut node, id) in entered {
            let mut floater = node.bind_mut();
            let was_in_water = floater.is_in_water();
            let Some((afloat, &load)) = floater.afloat.as_mut().zip(world.load(id)) else {
                continue;
            };
            afloat.apply(load);
            let speed = (load.water_velocity.y - afloat.last_velocity.y).max(0.0);
            if floater.is_in_water() != was_in_water {
                crossings.push((floater.to_gd(), (!was_in_water).then_some(speed)));
            }
        }
        Ok(crossings)
    }

    /// Gives the world a floater's body, and returns whether it has one.
    fn enter(
        &mut self,
        floater: &mut TrochoidFloater,
        id: u32,
        (world, surface): (&mut World, &Surface),
        seconds: f64,
    ) -> Result<bool> {
        let Some(afloat) = floater.prepare(&mut self.hulls, surface)? else { return Ok(false) };
        let body = afloat.before_step(seconds)?;
        match world.body(id).filter(|old| std::sync::Arc::ptr_eq(&old.hull, &body.hull)) {
            Some(_) => world.replace_body(id, &body)?,
            None => {
                world.remove_body(id);
                world.add_body(id, body, afloat.built.behaviour)?;
            }
        }
        Ok(true)
    }
}

/// Each floater's id, shape and drawn state, for foam and spray.
pub fn objects(water: &Gd<Node3D>) -> Vec<(u64, ObjectShape, State)> {
    let object = |floater: Gd<TrochoidFloater>| {
        let (id, floater) = (floater.instance_id().to_i64() as u64, floater.bind());
        floater.afloat.as_ref().map(|it| (id, it.built.shape.clone(), it.drawn_state()))
    };
    floaters(water).into_iter().filter_map(object).collect()
}
