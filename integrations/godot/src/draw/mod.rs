//! Draws the water.
//!
//! In Forward+ and Mobile, a compositor [`effect`] runs the renderer's plan for each view, between Godot's
//! opaque and transparent passes. Godot lends no shadow map, so its shadows and its fog are [`deferred`]
//! to a material. Compatibility cannot run a plan, and gets a [`compatibility`] material of its own.

mod compatibility;
mod deferred;
mod effect;
mod executor;
mod light;
mod sky;
mod view;

use crate::Result;
use compatibility::Compatibility;
use effect::Effect;
use godot::classes::RenderingServer;
use godot::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::Sea;
use wave_core::disturbance::Disturbances;
use wave_core::float::State;
use wave_core::look::{GreyImage, Look, NormalMap, Tier};
use wave_io::picture;
use wave_render::ObjectShape;

/// Half the width of a box that no camera culls, in metres.
const EVERYWHERE: f32 = 1e8;

/// What every view of a frame draws.
pub struct Frame {
    pub sea: Arc<Sea>,
    pub time: f64,
    pub disturbances: Disturbances,
    pub look: Look,
    pub images: Arc<Images>,
    pub tier: Tier,
    pub objects: Vec<(u64, ObjectShape, State)>,
}

/// The images that a scene's look names.
#[derive(Default)]
pub struct Images {
    foam: Option<GreyImage>,
    layers: [Option<GreyImage>; 2],
    normals: [Option<NormalMap>; 2],
    falls: Option<GreyImage>,
}

impl Images {
    pub fn read(files: &picture::Images) -> Result<Self> {
        let grey = |path: &Option<PathBuf>| path.as_ref().map(picture::grey).transpose();
        let normal = |path: &Option<PathBuf>| path.as_ref().map(picture::normal_map).transpose();
        Ok(Self {
            foam: grey(&files.foam)?,
            layers: [grey(&files.layers[0])?, grey(&files.layers[1])?],
            normals: [normal(&files.normals[0])?, normal(&files.normals[1])?],
            falls: grey(&files.falls)?,
        })
    }
}

pub enum Drawing {
    Full(Box<Effect>),
    Simple(Compatibility),
    /// On a server.
    Headless,
}

impl Drawing {
    pub fn new(node: &Gd<Node3D>) -> Self {
        let (server, Some(world)) = (RenderingServer::singleton(), node.get_world_3d()) else {
            return Self::Headless;
        };
        if server.get_rendering_device().is_some() {
            Self::Full(Effect::new(node, world).into())
        } else if godot::classes::DisplayServer::singleton().get_name() == "headless" {
            Self::Headless
        } else {
            Self::Simple(Compatibility::new(world.get_scenario()))
        }
    }

    pub fn show(&mut self, node: &Gd<Node3D>, frame: Frame, sky_is_animated: bool) {
        match self {
            Self::Full(effect) => effect.show(node, frame, sky_is_animated),
            Self::Simple(simple) => simple.show(&frame),
            Self::Headless => {}
        }
    }
}

/// Draws a mesh for every camera of a scenario. It casts no shadow.
struct Instance(Rid);

impl Instance {
    fn new(scenario: Rid, mesh: Rid, material: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let rid = server.instance_create2(mesh, scenario);
        server.instance_set_custom_aabb(
            rid,
            Aabb::new(Vector3::splat(-EVERYWHERE), Vector3::splat(2.0 * EVERYWHERE)),
        );
        server.instance_geometry_set_material_override(rid, material);
        server.instance_geometry_set_cast_shadows_setting(
            rid,
            godot::classes::rendering_server::ShadowCastingSetting::OFF,
        );
        Self(rid)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
