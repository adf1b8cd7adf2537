//! The sky's lighting and rendering.

mod atmosphere;
mod cartoon;
mod daylight;
mod image;
mod image_light;
mod night;
mod passes;
mod renderer;

use glam::Vec3;

pub use daylight::{Daylight, SkyUniform};
pub use passes::Backdrop;
pub use renderer::SkyRenderer;
pub use wave_core::look::Sky;

fn sun_direction(sky: &Sky) -> Vec3 {
    direction(sky.sun_azimuth.to_radians(), sky.sun_elevation.to_radians())
}

fn direction(azimuth: f32, elevation: f32) -> Vec3 {
    Vec3::new(azimuth.cos() * elevation.cos(), elevation.sin(), azimuth.sin() * elevation.cos())
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A cloudless sky model, physical or cartoon, with the sun towards +X.
trait ClearSky {
    /// Radiance along a unit `ray`: the smooth part, and the Mie halo before its phase function.
    fn radiance(&self, ray: Vec3) -> [Vec3; 2];

    /// Direct normal irradiance from the sun, `height` km up.
    fn sunlight(&self, height: f32) -> Vec3;
}
