//! The water as something that light goes through.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wave_core::look::{Look, Style};

use super::uniforms::linear;

/// Water's index of refraction.
const INDEX: f32 = 1.333;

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
    /// The struct, `trochoid_scattered` and `trochoid_through_water`.
    pub const WGSL: &str = include_str!("shaders/medium.wgsl");

    /// Towards the sun, as the surface bends it.
    pub fn sun(&self) -> Vec3 {
        self.sun.truncate()
    }

    /// The light is as in a [`Host`](super::Host).
    pub fn new(
        look: &Look,
        sun_direction: Vec3,
        sun_irradiance: Vec3,
        sky_irradiance: Vec3,
    ) -> Self {
        let (sun, real, toon) = (sun_direction.normalize(), &look.realistic, &look.cartoon);
        let absorbed = |left: Vec3, metres: f32| left.map(|c| -c.clamp(1e-4, 0.99).ln() / metres);
        let (absorption, deep, haze, sunshine) = if look.style == Style::Cartoon {
            let (shallow, near) = (linear(toon.shallow), linear(toon.near));
            let left = (shallow / shallow.max_element().max(1e-4)).powf(0.4) * 0.72;
            (
                absorbed(left, 1.5 * toon.shallow_depth),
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
        let bent = sun.with_y(0.0) / INDEX;
        Self {
            absorption: absorption.extend(0.0),
            deep: (deep * light).extend(0.0),
            haze: (deep.lerp(haze, look.underwater.scatter).max(Vec3::ZERO) * light).extend(0.0),
            sun: bent.with_y((1.0 - bent.length_squared()).sqrt()).extend(0.0),
        }
    }
}
