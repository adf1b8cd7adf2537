//! The sea, its look and its clock.

use crate::convert;
use bevy::prelude::*;
use std::sync::Arc;
use wave_core::glam::Vec3Swizzles;
use wave_core::look::Look;
use wave_core::world::World;
use wave_core::{Error, Sea, Surface};
use wave_io::Scene;

/// The water. Its clock runs with `Time<Fixed>`.
#[derive(Resource, Clone, Debug)]
pub struct Water {
    /// The sea, with its weather and its site. `Arc::make_mut` changes it.
    pub sea: Arc<Sea>,
    /// How it is drawn. Planar reflections are drawn as screen-space ones.
    pub look: Look,
    /// The clock, the wakes and the lines. Its bodies are the [`Floater`](crate::Floater)s, and the id of
    /// each is its entity's index.
    pub world: World,
}

impl Water {
    /// This sea at time 0, with the default look.
    pub fn new(sea: Sea) -> Self {
        let world = World::new(0.0).expect("time 0 is in range");
        Self { sea: sea.into(), look: Look::default(), world }
    }

    /// The water of a preset or a scene file, read at once. See [`WaterSource`](crate::WaterSource)
    /// for one that loads as an asset.
    ///
    /// # Errors
    /// If the scene cannot be read, or its sea cannot be built.
    pub fn open(name: &str) -> Result<Self, wave_io::Error> {
        Self::of_scene(&Scene::open(name)?)
    }

    pub(crate) fn of_scene(scene: &Scene) -> Result<Self, wave_io::Error> {
        scene.warnings().iter().for_each(|warning| warn!("{warning}"));
        Ok(Self { look: scene.look.clone(), ..Self::new(scene.build_sea(&mut |_| ())?) })
    }

    /// The surface at the last fixed step, with its wakes, for any number of queries.
    ///
    /// # Errors
    /// If the sea has been told to forget that time.
    pub fn surface(&self) -> Result<Surface<'_>, Error> {
        self.world.surface(&self.sea)
    }

    /// The height of that surface over or under a point, in metres.
    ///
    /// # Errors
    /// As [`surface`](Self::surface).
    pub fn height(&self, point: Vec3) -> Result<f32, Error> {
        Ok(self.surface()?.height(convert::vector(point).xz()) as f32)
    }

    /// The time that this frame draws, in seconds. It lies within the last fixed step, so that
    /// bodies are drawn between two states that they have had.
    pub fn drawn_time(&self, fixed: &Time<Fixed>) -> f64 {
        self.world.time() - fixed.timestep().saturating_sub(fixed.overstep()).as_secs_f64()
    }
}
