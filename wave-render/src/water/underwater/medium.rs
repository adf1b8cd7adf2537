//! Absorption and scattering in the water.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wave_core::look::{Look, Style};
use wave_core::site::Basin;

use crate::Host;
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
    scattering: Vec4,
}

impl Medium {
    /// The direction towards the sun under water, after refraction.
    pub fn sun(&self) -> Vec3 {
        self.sun.truncate()
    }

    /// The water of a basin, in the host's light.
    pub fn new(look: &Look, basin: Basin, host: &Host) -> Self {
        let (sun, (real, toon)) = (host.sun_direction.normalize(), look.styles_of(basin));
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
        let light = (host.sun_irradiance * sunshine + host.sky_irradiance) / PI;
        let haze = deep.lerp(haze, look.underwater.scatter).max(Vec3::ZERO);
        let refracted = sun.with_y(0.0) / REFRACTIVE_INDEX;
        Self {
            absorption: absorption.extend(0.0),
            deep: (deep * light).extend(0.0),
            haze: (haze * light).extend(0.0),
            sun: refracted.with_y((1.0 - refracted.length_squared()).sqrt()).extend(0.0),
            // Water that absorbs more must scatter more in each metre to be as bright.
            scattering: (haze * (0.02 + 0.3 * absorption.min_element())).extend(0.0),
        }
    }
}
