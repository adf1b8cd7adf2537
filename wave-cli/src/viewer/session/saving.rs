//! The scene that is saved or shared, and whether there is anything to save.

use super::Session;
use anyhow::Result;
use wave_core::glam::{DVec3, Vec3Swizzles};
use wave_io::Scene;

/// The remoteness within which a point is in the middle of the view, and within which it is near
/// enough to be missed.
const CENTRAL: f64 = 0.5;
const SURROUNDINGS: f64 = 3.0;

/// `name`, with `.toml` added unless it ends in that.
pub fn with_toml_extension(name: &str) -> String {
    if name.to_lowercase().ends_with(".toml") { name.into() } else { format!("{name}.toml") }
}

impl Session {
    /// The scene as edited, with the camera and the tier that it was saved with.
    pub(super) fn edited_scene(&self) -> Scene {
        let mut scene = self.world.scene.clone();
        (scene.camera, scene.tier) = (self.saved.camera, self.saved.tier);
        scene
    }

    /// Whether the scene has unsaved edits. Moving the camera or the boat is no edit.
    pub fn is_edited(&self) -> bool {
        self.edited_scene() != self.saved
    }

    /// The scene as it was when last opened or saved.
    pub fn saved(&self) -> &Scene {
        &self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.edited_scene();
    }

    /// Counts the scene as edited until it is next saved.
    #[cfg(target_arch = "wasm32")]
    pub fn mark_unsaved(&mut self) {
        // No scene starts at infinity.
        self.saved.start = Some(f64::INFINITY);
    }

    /// Records that the scene's own file now holds `scene`, which [`scene`](Self::scene) gave.
    pub fn mark_written(&mut self, scene: Scene) {
        (self.world.scene.bodies, self.world.scene.start) = (scene.bodies.clone(), scene.start);
        self.opened = scene;
    }

    /// The scene as edited, which opens on what is in view now.
    pub fn scene(&self) -> Result<Scene> {
        let mut scene = self.edited_scene();
        scene.camera = self.rig.camera;
        if !self.has_travelled() {
            return Ok(scene);
        }
        // Without a start, bodies would drift for 20 s before the first picture.
        scene.start = Some(0.0);
        let sea = self.steady_sea()?;
        let (first, now) = (sea.at(0.0)?, self.world.surface()?);
        let bodies = scene.bodies.iter_mut().zip(self.world.body_states()).enumerate();
        for (index, (body, mut state)) in bodies {
            if self.is_driven(index) || self.remoteness(state.position) < SURROUNDINGS {
                let water = first.sample(state.position.xz());
                state.position.y += water.position.y - now.height(state.position.xz());
                if body.throttle == 0.0 {
                    (state.velocity, state.angular_velocity) = (water.velocity, DVec3::ZERO);
                }
                body.state = state;
            }
        }
        Ok(scene)
    }

    fn is_driven(&self, index: usize) -> bool {
        self.driven && self.boat() == Some(index)
    }

    /// How far a point is from the camera's target on the level, over how far the eye is from that.
    fn remoteness(&self, point: DVec3) -> f64 {
        let camera = self.rig.camera;
        point.xz().distance(camera.target.xz()) / camera.eye.distance(camera.target)
    }

    /// Whether the user has driven the boat, or has followed a body away from its start.
    fn has_travelled(&self) -> bool {
        let is_central = |point| self.remoteness(point) < CENTRAL;
        let camera_moved = !is_central(self.saved.camera.target);
        let mut bodies = self.world.scene.bodies.iter().zip(self.world.body_states()).enumerate();
        bodies.any(|(index, (body, state))| {
            let followed = is_central(state.position) && !is_central(body.state.position);
            self.is_driven(index) || (camera_moved && followed)
        })
    }
}
