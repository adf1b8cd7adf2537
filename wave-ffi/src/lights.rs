//! Lights

use crate::geometry::wave_vec3;
use crate::memory::records;
use crate::status::{WAVE_UNSET, given_length};
use wave_core::axes::Axes;
use wave_core::look::Light;

/// A point light, or with a cone under 180 degrees a spot light. It glints on the water, lights its foam and
/// spray, and glows within it. It casts no shadows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_light {
    /// Set by WAVE_LIGHT_INIT.
    pub size: usize,
    /// Where it is. It may be under water.
    pub position: wave_vec3,
    /// Where a spot light points. Unset, it points down.
    pub direction: wave_vec3,
    /// sRGB from 0 to 1. It multiplies the intensity.
    pub colour: wave_vec3,
    /// The irradiance one metre away, whatever the unit of length: candelas, where light is in lux.
    pub intensity: f64,
    /// Its light falls with the square of the distance, and has faded out by this one. Unset, it is 150 m.
    pub range: f64,
    /// The size of the lamp, which sets the least width of its reflection. Unset, it is 0.15 m.
    pub radius: f64,
    /// The angle from its direction to the edge of its beam, from 1 to 180 degrees.
    pub cone: f64,
    /// The share of that angle over which a spot light fades.
    pub softness: f64,
}

records!(wave_light);

impl Default for wave_light {
    fn default() -> Self {
        let Light { intensity, cone, softness, .. } = Light::default();
        Self {
            size: 0,
            position: wave_vec3::default(),
            direction: wave_vec3::UNSET,
            colour: wave_vec3 { x: 1.0, y: 1.0, z: 1.0 },
            intensity: intensity.into(),
            range: WAVE_UNSET,
            radius: WAVE_UNSET,
            cone: cone.into(),
            softness: softness.into(),
        }
    }
}

impl wave_light {
    pub(crate) fn to_core(self, axes: Axes) -> Light {
        let to = axes.inward();
        let mut light = Light::point(to.vector(self.position.into()), self.intensity as f32);
        light.direction =
            self.direction.given().map_or(light.direction, |own| to.direction(own).into());
        light.colour = [self.colour.x, self.colour.y, self.colour.z].map(|channel| channel as f32);
        light.range = given_length(self.range, to).map_or(light.range, |range| range as f32);
        light.radius = given_length(self.radius, to).map_or(light.radius, |radius| radius as f32);
        (light.cone, light.softness) = (self.cone as f32, self.softness as f32);
        light
    }
}
