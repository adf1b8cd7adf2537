//! The water close to a hull under way, which is only drawn: a wake's exact waves rise a length astern.

use glam::{DVec2, Vec2, Vec3Swizzles, Vec4};
use wave_core::GRAVITY;

use crate::water::objects::{Object, Waterline};

/// The most hulls that have a bow wave: the largest on the screen.
pub const MAX_BOWS: usize = 8;

/// The drawn waves end this many lengths behind the stem. It is `REACH` in `bow.wgsl`.
const REACH: f32 = 3.4;

/// A hull that is making way.
#[derive(Clone, Copy)]
pub struct Bow {
    /// The foremost point of its waterline, in the world.
    pub stem: DVec2,
    /// Through the water.
    pub heading: Vec2,
    pub speed: f32,
    pub length: f32,
    pub half_beam: f32,
    /// Of its bow wave, in metres.
    pub height: f32,
    /// Of its track, in radians for each metre.
    curvature: f32,
}

impl Bow {
    pub fn of(object: &Object, line: &Waterline) -> Option<Self> {
        // A ship's own speed hardly changes, where the water at one point of it swings to and fro.
        let size = object.extent().1.xz().length();
        let orbital = (line.water.velocity.xz() - line.water.current) / (1.0 + 0.01 * size * size);
        let relative = (object.state.velocity.xz() - line.water.current - orbital).as_vec2();
        let (heading, speed) = (relative.normalize_or(Vec2::X), relative.length());
        let strength = line.wake_strength(speed);
        if line.segments.is_empty() || strength == 0.0 || object.state.velocity == glam::DVec3::ZERO
        {
            return None;
        }
        let (middle, half) = line.rectangle(heading);
        // It grows as the stagnation head does, until the beam limits it.
        let height = 0.5 * half.y.min(half.x) * (speed * speed / (GRAVITY as f32 * half.y)).tanh();
        Some(Self {
            stem: middle + (heading * half.x).as_dvec2(),
            heading,
            speed,
            length: 2.0 * half.x,
            half_beam: half.y,
            height: strength.sqrt() * height,
            curvature: (-object.state.angular_velocity.y as f32 / speed)
                .clamp(-0.2 / half.x, 0.2 / half.x),
        })
    }

    /// Its three rows of `bows` in the uniforms, as `bow.wgsl` reads them.
    pub fn rows(&self, eye: DVec2) -> [Vec4; 3] {
        let froude = self.speed / (GRAVITY as f32 * self.length).sqrt();
        // A fast hull's waves hug its track, and its transom leaves a hollow.
        let (spread, transom) =
            ((0.27 / froude).clamp(0.16, 0.36), (2.5 * froude - 0.2).clamp(0.2, 1.0));
        let hump = (0.6 * self.speed * self.speed / GRAVITY as f32)
            .min(0.6 * self.length + self.half_beam);
        [
            Vec4::from(((self.stem - eye).as_vec2(), self.heading)),
            Vec4::new(self.length, self.half_beam, self.height, self.curvature),
            Vec4::new(spread, 0.62 * transom * self.height, hump.max(1.5 * self.height), 0.0),
        ]
    }

    /// A rectangle in the world that holds its waves.
    pub fn bounds(&self) -> [DVec2; 2] {
        let middle = self.stem - (self.heading * (0.5 * REACH * self.length)).as_dvec2();
        let half = f64::from(0.8 * REACH * self.length + 2.0 * self.half_beam);
        [middle - half, middle + half]
    }
}
