//! Point and spot lights, as shaders read them.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3, Vec3Swizzles};
use wave_core::Surface;
use wave_core::look::Light;

use crate::View;
use crate::error::{Error, check};
use crate::water::linear;

/// The most that one view is shaded with. `lights.wgsl` has the same number.
const MAX_SHADED: usize = 32;
/// The most that a frame may list.
const MAX_LISTED: usize = 4096;
/// How far away a light stands in for the sun or the moon, in metres, and their angular radius.
const DISTANT: f32 = 1e6;
const DISC: f32 = 0.0047;

/// `Light` in `lights.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Packed {
    position: Vec3,
    inverse_square_range: f32,
    intensity: Vec3,
    radius: f32,
    axis: Vec3,
    cone_offset: f32,
}

/// `Lights` in `lights.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Lights {
    count: u32,
    /// A bit for each light that is under water.
    submerged: u32,
    padding: [u32; 2],
    all: [Packed; MAX_SHADED],
}

impl Lights {
    /// Refuses too many lights, or one that is out of range.
    pub fn check(lights: &[Light]) -> Result<(), Error> {
        check("lights", lights.len(), 0..=MAX_LISTED, "in number")?;
        lights.iter().zip(1..).try_for_each(|(light, number)| {
            let refuse = |error: wave_core::Error| {
                Error::new(error.field(), format!("of light {number} {}", error.rule()))
            };
            light.check().map_err(refuse)
        })
    }

    /// Of the lights that reach into the view, those that are brightest at the eye. Their intensity is
    /// multiplied by `factor`.
    pub fn new(lights: &[Light], factor: f32, view: &View, surface: Option<&Surface>) -> Self {
        let (mut chosen, frustum) = ([(0.0, 0); MAX_SHADED], view.frustum());
        for (index, light) in lights.iter().enumerate() {
            let offset = DVec3::from(light.position) - view.eye;
            let rank = f64::from(light.intensity) / (1.0 + offset.length_squared());
            let place = chosen.partition_point(|&(other, _)| other >= rank);
            if place < MAX_SHADED && frustum.sees(offset, DVec3::splat(light.range.into())) {
                chosen[place..].rotate_right(1);
                chosen[place] = (rank, index);
            }
        }
        let mut packed = Self::zeroed();
        for &(_, index) in chosen.iter().take_while(|(rank, _)| *rank > 0.0) {
            let (light, position) = (&lights[index], DVec3::from(lights[index].position));
            let [outer, inner] =
                [1.0, 1.0 - light.softness].map(|share| (share * light.cone).to_radians().cos());
            let slope = if light.cone < 180.0 { (inner - outer).max(1e-4).recip() } else { 0.0 };
            let is_submerged =
                surface.is_some_and(|surface| position.y < surface.height(position.xz()));
            packed.submerged |= u32::from(is_submerged) << packed.count;
            packed.push(Packed {
                position: (position - view.eye).as_vec3(),
                inverse_square_range: light.range.powi(-2),
                intensity: linear(light.colour) * (light.intensity * factor),
                radius: light.radius,
                axis: DVec3::from(light.direction).normalize().as_vec3() * slope,
                cone_offset: if slope > 0.0 { -outer * slope } else { 1.0 },
            });
        }
        packed
    }

    /// Adds a light that has this direction and irradiance everywhere, in place of the faintest if need be.
    pub(crate) fn add_distant(&mut self, direction: Vec3, irradiance: Vec3) {
        self.count = self.count.min(MAX_SHADED as u32 - 1);
        self.submerged &= !(1 << self.count);
        self.push(Packed {
            position: direction * DISTANT,
            intensity: irradiance * (DISTANT * DISTANT),
            radius: DISC * DISTANT,
            cone_offset: 1.0,
            ..Packed::zeroed()
        });
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        self.count
    }

    fn push(&mut self, light: Packed) {
        self.all[self.count as usize] = light;
        self.count += 1;
    }
}
