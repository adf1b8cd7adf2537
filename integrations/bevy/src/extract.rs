//! What a frame is drawn from, copied to the render world.

use crate::light::{Lighting, Lights, Surroundings};
use crate::{Floater, Water, convert};
use bevy::camera::Hdr;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::{Extract, render_resource::TextureUsages, sync_world::RenderEntity};
use std::sync::Arc;
use wave_core::Sea;
use wave_core::disturbance::Disturbances;
use wave_core::float::State;
use wave_core::look::{Look, Reflections, Tier};
use wave_gpu::{DebugView, ObjectShape};

/// Makes a camera draw the [`Water`].
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Camera3d, Hdr)]
pub struct WaterCamera {
    /// How much of the GPU it takes.
    pub tier: Tier,
    /// The sky's light on a level surface, as linear RGB in lux. By default it is estimated from the
    /// atmosphere, the intensity of the sky's image, or the clear colour.
    pub sky_irradiance: Option<Vec3>,
    /// Draws a signal in place of the water's colour.
    pub debug: Option<DebugView>,
}

/// The water reads the scene's depth.
pub fn share_depth(mut cameras: Query<&mut Camera3d, With<WaterCamera>>) {
    let readable = TextureUsages::TEXTURE_BINDING;
    for mut camera in &mut cameras {
        let usages = TextureUsages::from(camera.depth_texture_usages);
        if !usages.contains(readable) {
            camera.depth_texture_usages = (usages | readable).into();
        }
    }
}

pub struct Frame {
    pub sea: Arc<Sea>,
    pub time: f64,
    pub disturbances: Disturbances,
    pub look: Look,
    pub objects: Vec<(u64, ObjectShape, State)>,
    /// By their entities in the render world.
    pub cameras: EntityHashMap<(WaterCamera, Lighting)>,
}

#[derive(Resource, Default)]
pub struct Extracted(pub Option<Frame>);

pub fn extract(
    mut extracted: ResMut<Extracted>,
    water: Extract<Option<Res<Water>>>,
    fixed: Extract<Res<Time<Fixed>>>,
    floaters: Extract<Query<(Entity, &Floater, &GlobalTransform)>>,
    cameras: Extract<Query<(RenderEntity, &WaterCamera, Surroundings)>>,
    lights: Extract<Lights>,
) {
    extracted.0 = water.as_ref().map(|water| {
        let objects = floaters.iter().map(|(entity, floater, transform)| {
            let position = convert::vector(transform.translation());
            let rotation = convert::rotation(transform.rotation());
            (
                entity.to_bits(),
                floater.shape.clone(),
                State { position, rotation, ..floater.body.state },
            )
        });
        let cameras =
            cameras.iter().map(|(entity, own, seen)| (entity, (*own, lights.of(own, &seen))));
        let mut look = water.look.clone();
        if look.reflections == Reflections::Planar {
            look.reflections = Reflections::Screen;
        }
        Frame {
            sea: water.sea.clone(),
            time: water.drawn_time(&fixed),
            disturbances: water.world.disturbances().clone(),
            look,
            objects: objects.collect(),
            cameras: cameras.collect(),
        }
    });
}
