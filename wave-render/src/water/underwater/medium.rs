//! Absorption and scattering in the water.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wave_core::look::{Look, Style};

use crate::water::uniforms::linear;

/// Water's index of refraction.
const REFRACTIVE_INDEX: f32 = 1.333;

/// `TrochoidMedium` in `medium.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Medium {
    absorption: Vec4,
    deep: Vec4,
    haze: Vec4,
    sun: Vec4,
}

impl Medium {
    /// The direction towards the sun under water, after refraction.
    pub fn sun(&self) -> Vec3 {
        self.sun.truncate()
    }

    /// The light is as in a [`Host`](crate::Host).
    pub fn new(
        look: &Look,
        sun_direction: Vec3,
        sun_irradiance: Vec3,
        sky_irradiance: Vec3,
    ) -> Self {
        let (sun, real, toon) = (sun_direction.normalize(), &look.realistic, &look.cartoon);
        let absorbed = |transmittance: Vec3, metres: f32| {
            transmittance.map(|c| -c.clamp(1e-4, 0.99).ln() / metres)
        };
        let (absorption, deep, haze, sunshine) = if look.style == Style::Cartoon {
            let (shallow, near) = (linear(toon.shallow), linear(toon.near));
            let transmittance = (shallow / shallow.max_element().max(1e-4)).powf(0.4) * 0.72;
            (
                absorbed(transmittance, 1.5 * toon.shallow_depth),
                linear(toon.trough),
                near.lerp(shallow, 0.15),
                0.75,
            )
        } else {
            let deep = linear(real.colour);
            let haze = 1.8 * deep + 0.26 * linear(real.glow_colour);
            (absorbed(linear(real.tint), real.clarity), deep, haze, sun.y.max(0.0))
        };
        let light = (sun_irradiance * sunshine + sky_irradiance) / PI;
        let refracted = sun.with_y(0.0) / REFRACTIVE_INDEX;
        Self {
            absorption: absorption.extend(0.0),
            deep: (deep * light).extend(0.0),
            haze: (deep.lerp(haze, look.underwater.scatter).max(Vec3::ZERO) * light).extend(0.0),
            sun: refracted.with_y((1.0 - refracted.length_squared()).sqrt()).extend(0.0),
        }
    }
}
