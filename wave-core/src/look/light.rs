//! Point and spot lights.

use crate::error::check;
use crate::{Error, limits};
use glam::DVec3;

super::table! {
    /// A point light, or with a `cone` under 180° a spot light. It casts no shadows.
    ///
    /// **Experimental.**
    #[derive(Copy)]
    Light;
    numbers {
        /// The irradiance one metre away: candelas, where light is in lux.
        intensity = 500.0, 0.0..=1e8, "";
        /// Its light falls with the square of the distance, and has faded out by this one.
        range = 150.0, 0.1..=10000.0, "m";
        /// The size of the lamp, which sets the least width of its reflection.
        radius = 0.15, 0.001..=100.0, "m";
        /// The angle from `direction` to the edge of its beam.
        cone = 180.0, 1.0..=180.0, "degrees";
        /// The share of that angle over which a spot light fades.
        softness = 0.3, 0.0..=1.0, "";
    }
    colours {
        /// Multiplies its intensity.
        colour = 0xFFFFFF;
    }
    others {
        /// Where it is, in metres. It may be under water.
        position: [f64; 3] = [0.0; 3];
        /// Where a spot light points.
        direction: [f64; 3] = [0.0, -1.0, 0.0];
    }
}

impl Light {
    /// A white light that shines every way.
    pub fn point(position: DVec3, intensity: f32) -> Self {
        Self { position: position.into(), intensity, ..Self::default() }
    }

    /// The same light as a beam, which ends `cone` degrees from `direction`.
    pub fn spot(self, direction: DVec3, cone: f32) -> Self {
        Self { direction: direction.into(), cone, ..self }
    }

    /// Refuses, by name, a setting that is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_own()?;
        for coordinate in self.position {
            check("position", coordinate, limits::POSITION, "m")?;
        }
        if DVec3::from(self.direction).try_normalize().is_none() {
            return Err(Error::new("direction", "must be finite and not zero"));
        }
        Ok(())
    }
}
