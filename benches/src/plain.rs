//! The plain loop, a baseline: a typical engine's sum of waves, in scalar f32 with std's sine.

use std::f64::consts::TAU;
use wave_core::Surface;
use wave_core::glam::{Vec2, Vec3, Vec3Swizzles};

/// A wave at one time, with the terms that do not depend on position precomputed.
#[derive(Clone, Copy, Debug)]
pub struct FloatWave {
    /// In rad/m.
    pub wave_vector: Vec2,
    /// At the origin, in radians.
    pub phase: f32,
    /// In metres.
    pub amplitude: f32,
    /// Horizontal amplitude along X and Z, in metres.
    pub horizontal: Vec2,
}

/// A surface's waves, for the plain loop.
#[derive(Clone, Debug)]
pub struct Plain {
    /// Every wave of the surface.
    pub waves: Vec<FloatWave>,
    /// The waves' constant offset to the level, in metres.
    pub lift: f32,
    level: f32,
}

impl Plain {
    /// Takes the waves of a surface, at its time.
    pub fn new(surface: &Surface<'_>) -> Self {
        let waves = surface.waves().map(|wave| FloatWave {
            wave_vector: wave.wave_vector.as_vec2(),
            phase: (wave.phase - wave.omega * surface.time()).rem_euclid(TAU) as f32,
            amplitude: wave.amplitude as f32,
            horizontal: (wave.wave_vector.normalize() * wave.horizontal).as_vec2(),
        });
        let lift = surface.summary().lift as f32;
        Self { waves: waves.collect(), lift, level: surface.level() as f32 }
    }

    /// As [`Surface::displacement`].
    #[inline]
    pub fn displacement(&self, rest: Vec2) -> Vec3 {
        self.waves.iter().fold(Vec3::Y * self.lift, |sum, wave| {
            let (sin, cos) = (wave.wave_vector.dot(rest) + wave.phase).sin_cos();
            let sideways = wave.horizontal * sin;
            sum + Vec3::new(-sideways.x, wave.amplitude * cos, -sideways.y)
        })
    }

    /// As [`Surface::height`]: four fixed-point steps, and the height where they end.
    pub fn height(&self, point: Vec2) -> f32 {
        let rest = (0..4).fold(point, |rest, _| point - self.displacement(rest).xz());
        self.level + self.displacement(rest).y
    }
}
