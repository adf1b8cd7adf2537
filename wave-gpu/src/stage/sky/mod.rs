//! The sky: its settings, the light that it gives, and its pictures.

mod atmosphere;
mod cartoon;
mod daylight;
mod renderer;

use glam::Vec3;

pub use daylight::{Daylight, SkyUniform};
pub use renderer::{Backdrop, SkyRenderer};

use crate::error::{Error, check};

/// The sun and the weather. The default is a fair afternoon.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// Where the sun stands, in degrees from −360 to 360: 0 towards +X, 90 towards +Z.
    pub sun_azimuth: f32,
    /// The sun's height above the horizon, in degrees from −10 to 90.
    pub sun_elevation: f32,
    /// From 0, clear, through 0.4, fair-weather cumulus, and 0.85, a closed deck, to 1, a storm.
    pub cloud_cover: f32,
    /// From 0, mountain air, to 1, a mist that hides all past 2 km.
    pub haze: f32,
    /// Stops from −10 to 10, added to an exposure that follows the sun's height and the clouds.
    pub exposure: f32,
    /// Painted gradients and soft two-tone clouds in place of physical ones.
    pub cartoon: bool,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            sun_azimuth: 230.0,
            sun_elevation: 35.0,
            cloud_cover: 0.35,
            haze: 0.2,
            exposure: 0.0,
            cartoon: false,
        }
    }
}

impl Sky {
    /// Refuses, by name, a setting that is out of its range.
    pub fn validate(&self) -> Result<(), Error> {
        check("sun_azimuth", self.sun_azimuth, -360.0..=360.0, "degrees")?;
        check("sun_elevation", self.sun_elevation, -10.0..=90.0, "degrees")?;
        check("cloud_cover", self.cloud_cover, 0.0..=1.0, "")?;
        check("haze", self.haze, 0.0..=1.0, "")?;
        check("exposure", self.exposure, -10.0..=10.0, "stops")
    }

    fn sun_direction(&self) -> Vec3 {
        direction(self.sun_azimuth.to_radians(), self.sun_elevation.to_radians())
    }
}

fn direction(azimuth: f32, elevation: f32) -> Vec3 {
    Vec3::new(azimuth.cos() * elevation.cos(), elevation.sin(), azimuth.sin() * elevation.cos())
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A sky without clouds, for a sun towards +X: what both the physical and the painted one provide.
trait ClearSky {
    /// Radiance along a unit `ray`: the smooth part, and the part that gathers round the sun and
    /// has yet to be multiplied by its phase function.
    fn radiance(&self, ray: Vec3) -> [Vec3; 2];

    /// Irradiance from the sun, facing it, `height` km up.
    fn sunlight(&self, height: f32) -> Vec3;
}
