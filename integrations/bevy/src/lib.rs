//! Trochoid's water in Bevy. Add [`TrochoidPlugin`], insert a [`Water`], and give each camera that
//! should draw it a [`WaterCamera`]. A [`Floater`] floats.
//!
//! **Experimental.**

#[cfg(feature = "avian")]
mod avian;
mod convert;
mod extract;
mod floater;
mod light;
mod render;
mod scene;
mod water;

pub use extract::WaterCamera;
pub use floater::Floater;
pub use scene::{WaterScene, WaterSource};
pub use water::Water;
pub use {wave_core, wave_gpu, wave_io};

use bevy::prelude::*;

/// Steps the water and what floats on it, and draws it if the app renders. Add it after Bevy's own
/// plugins. With `MinimalPlugins` it serves for a server.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrochoidPlugin;

/// The systems in `FixedPostUpdate` that step the water. Set a [`Floater`]'s controls before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WaterSystems;

impl Plugin for TrochoidPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, extract::share_depth);
        if app.is_plugin_added::<AssetPlugin>() {
            scene::register(app);
        }
    }

    // By now it is known whether a physics engine moves the bodies, and what else draws.
    fn finish(&self, app: &mut App) {
        render::register(app);
        let has_water = resource_exists::<Water>;
        app.configure_sets(FixedPostUpdate, WaterSystems.run_if(has_water));
        #[cfg(feature = "avian")]
        if avian::register(app) {
            return;
        }
        app.add_systems(FixedPostUpdate, floater::step.in_set(WaterSystems));
        let after_steps = RunFixedMainLoopSystems::AfterFixedMainLoop;
        app.add_systems(RunFixedMainLoop, floater::place.in_set(after_steps).run_if(has_water));
    }
}
