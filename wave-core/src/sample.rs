//! What queries answer, and how the kernel's integers become those answers.

use crate::kernel::backend::Backend;
use crate::kernel::cpu::Query;
use crate::kernel::query::{self, SAMPLE_WORDS};
use crate::kernel::sum::{At, Waves};
use crate::kernel::value::Int;
use crate::units::{FINE, NORMAL, from_fine, round, to_grid};
use crate::{GRAVITY, WATER_DENSITY};
use glam::{DVec2, DVec3};

/// All about one point of the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// Where the point is in the world, in metres. Its `y` is the height of the water.
    pub position: DVec3,
    /// Where this water would lie, along X and Z, if there were no waves.
    pub rest: DVec2,
    /// The displaced surface's unit normal. It always points upward.
    pub normal: DVec3,
    /// The water's velocity, in m/s, including what changing weather adds.
    pub velocity: DVec3,
    /// How far the surface is squeezed: 1 minus the determinant of the horizontal Jacobian, kept
    /// between 0 (a trough or flat water) and 1 (a cusp).
    pub crest: f64,
    /// Whether the surface folds over itself here, so that it has no single height. A world query
    /// answers from an upright sheet: it reports a fold where that sheet is squeezed below 0.1 in a
    /// sea that can fold, and so may miss the outer part of a deep one.
    pub folded: bool,
    /// Whether there is water here.
    pub wet: bool,
    /// How far, along X or Z in metres, the water found by a world query lies from the point asked
    /// for. It is 0 for a query at a rest point.
    pub residual: f64,
}

/// The water at a point under the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// Height of the surface over the point, in metres.
    pub surface_height: f64,
    /// Pressure above the air's, in pascals: 0 on and above the surface. Each wave's share decays
    /// with depth by its own length, as in linear theory.
    pub pressure: f64,
    /// Orbital velocity in m/s, decaying likewise. Above the surface it is the surface's.
    pub velocity: DVec3,
}

#[inline(always)]
fn encode(point: DVec2) -> [i32; 3] {
    [to_grid(point.x), to_grid(point.y), 0]
}

#[inline(always)]
fn vector(x: i32, y: i32, z: i32) -> DVec3 {
    DVec3::new(from_fine(x), from_fine(y), from_fine(z))
}

#[derive(Clone, Copy)]
pub(crate) struct DisplacementQuery;

impl Query<3> for DisplacementQuery {
    type Point = DVec2;
    type Answer = DVec3;

    #[inline(always)]
    fn encode(self, point: DVec2) -> [i32; 3] {
        encode(point)
    }

    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Waves<B>, at: At<B>, _: Int<B>) -> [Int<B>; 3] {
        query::displacement(waves, at)
    }

    #[inline(always)]
    fn decode(self, _: DVec2, [x, y, z]: [i32; 3]) -> DVec3 {
        vector(x, y, z)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct HeightQuery {
    pub level: f64,
}

impl Query<1> for HeightQuery {
    type Point = DVec2;
    type Answer = f64;

    #[inline(always)]
    fn encode(self, point: DVec2) -> [i32; 3] {
        encode(point)
    }

    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Waves<B>, at: At<B>, _: Int<B>) -> [Int<B>; 1] {
        query::height(waves, at)
    }

    #[inline(always)]
    fn decode(self, _: DVec2, [height]: [i32; 1]) -> f64 {
        self.level + from_fine(height)
    }
}

/// A whole sample, at a world point or else at a rest point.
#[derive(Clone, Copy)]
pub(crate) struct SampleQuery<const WORLD: bool> {
    pub level: f64,
}

impl<const WORLD: bool> Query<SAMPLE_WORDS> for SampleQuery<WORLD> {
    type Point = DVec2;
    type Answer = Sample;

    #[inline(always)]
    fn encode(self, point: DVec2) -> [i32; 3] {
        encode(point)
    }

    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Waves<B>, at: At<B>, _: Int<B>) -> [Int<B>; SAMPLE_WORDS] {
        if WORLD { query::sample(waves, at) } else { query::sample_rest(waves, at) }
    }

    #[inline(always)]
    fn decode(self, point: DVec2, words: [i32; SAMPLE_WORDS]) -> Sample {
        let [x, y, z, nx, ny, nz, vx, vy, vz, crest, folded, residual] = words;
        let moved = DVec2::new(from_fine(x), from_fine(z));
        let (rest, world) = if WORLD { (point - moved, point) } else { (point, point + moved) };
        Sample {
            position: DVec3::new(world.x, self.level + from_fine(y), world.y),
            rest,
            normal: vector(nx, ny, nz) * (FINE / NORMAL),
            velocity: vector(vx, vy, vz),
            crest: from_fine(crest),
            folded: folded != 0,
            wet: true,
            residual: from_fine(residual),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WaterQuery {
    pub level: f64,
    pub bed: bool,
}

impl Query<5> for WaterQuery {
    type Point = DVec3;
    type Answer = Water;

    #[inline(always)]
    fn encode(self, point: DVec3) -> [i32; 3] {
        // No wave reaches 16 km down.
        let y = (point.y - self.level).clamp(-16_000.0, 16_000.0);
        [to_grid(point.x), to_grid(point.z), round(y * FINE)]
    }

    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Waves<B>, at: At<B>, y: Int<B>) -> [Int<B>; 5] {
        query::water(waves, at, y, self.bed)
    }

    #[inline(always)]
    fn decode(self, point: DVec3, [height, head, vx, vy, vz]: [i32; 5]) -> Water {
        let surface_height = self.level + from_fine(height);
        let head = from_fine(head) - (point.y - self.level);
        let under = point.y < surface_height && head > 0.0;
        let pressure = if under { WATER_DENSITY * GRAVITY * head } else { 0.0 };
        Water { surface_height, pressure, velocity: vector(vx, vy, vz) }
    }
}
