//! Particles that fill the space round the eye: raindrops in the air, and specks in the water.
//!
//! They have no state. A shader scatters them through a box that tiles the world, and draws the copy
//! of each that is nearest to the eye.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3, Vec3Swizzles};

use super::bursts::SprayFrame;
use crate::Object;
use crate::water::{SeaState, rain_strength};

/// The width of each kind's box in metres, and how many it holds at a setting of 1 on the high tier.
const RAIN: (f64, f64) = (24.0, 30_000.0);
const SPECKS: (f64, f64) = (8.0, 4_000.0);
/// How fast specks sink, in m/s.
const SINKING: f64 = 0.01;

/// `Particles` in `common.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Particles {
    offset: Vec3,
    width: f32,
}

impl Particles {
    /// The particles round the eye, and how many there are. A dry room has none.
    pub fn new(frame: &SprayFrame, sea: &SeaState, objects: &[Object]) -> (Self, u32) {
        let (surface, eye) = (frame.surface, frame.eye);
        let ((width, count), amount, moved) = if frame.eye_depth > 0.0 {
            // They follow the orbits of the surface over them, which shrink with depth.
            let orbit =
                surface.displacement(eye.xz()) * (-TAU * frame.eye_depth / sea.typical).exp();
            let drift = surface.drift().extend(-SINKING * surface.time()).xzy();
            (SPECKS, frame.look.underwater.specks, orbit + drift)
        } else {
            let amount = rain_strength(frame.look);
            let is_sheltered = amount > 0.0 && objects.iter().any(|object| object.keeps_dry(eye));
            (RAIN, if is_sheltered { 0.0 } else { amount }, DVec3::ZERO)
        };
        let offset = ((moved - eye) / width).fract_gl().as_vec3();
        (
            Self { offset, width: width as f32 },
            (count * f64::from(amount) * frame.sprite_share()) as u32,
        )
    }
}
