//! The moon, and the glow of the night sky. Both are far brighter against the sun than in nature, so
//! that one exposure curve serves day and night.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::{Sky, direction, smoothstep};

/// With the sun this many degrees up, the moon takes its place as the light that casts shadows.
/// Neither gives any direct light then.
pub const HANDOVER: f32 = -3.0;

pub struct Night {
    /// From 0 at sunset to 1 when the stars are out.
    pub darkness: f32,
    pub moon_direction: Vec3,
    /// On a surface that faces the moon.
    pub moonlight: Vec3,
    /// The sky's radiance overhead.
    glow: Vec3,
    /// What twilight adds on the horizon over the sun.
    afterglow: Vec3,
}

impl Night {
    pub fn new(sky: &Sky) -> Self {
        let moon = sky.moon_phase.powi(2) * smoothstep(-1.0, 6.0, sky.moon_elevation);
        let shown = smoothstep(HANDOVER, HANDOVER - 5.0, sky.sun_elevation);
        let (full_moon, glow) = match sky.cartoon {
            true => (PI * vec3(0.11, 0.13, 0.2), Vec3::ZERO),
            false => (vec3(0.022, 0.027, 0.035), vec3(0.0004, 0.0011, 0.0026)),
        };
        Self {
            darkness: smoothstep(-2.0, -11.0, sky.sun_elevation),
            moon_direction: direction(
                sky.moon_azimuth.to_radians(),
                sky.moon_elevation.to_radians(),
            ),
            moonlight: full_moon * moon * shown,
            afterglow: vec3(7.0, 2.6, 0.5)
                * glow.z
                * shown
                * smoothstep(-17.0, -5.0, sky.sun_elevation),
            glow: glow * (0.4 + 0.6 * moon) * smoothstep(0.0, -6.0, sky.sun_elevation),
        }
    }

    /// What the night adds to the clear sky along a unit ray, with the sun towards +X. Haze makes it paler at
    /// the horizon.
    pub fn radiance(&self, ray: Vec3) -> Vec3 {
        let haze = (self.glow + 0.1 * self.glow.z) * 1.1 * (-7.0 * ray.y).exp();
        self.glow + haze + self.afterglow * (3.0 * (ray.x - 1.0) - 20.0 * ray.y).exp()
    }
}
