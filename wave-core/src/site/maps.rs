//! Where a map's samples lie, and the maps of currents and of noise.

use crate::error::check;
use crate::waves::random::Random;
use crate::{Error, limits};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::fmt;
use glam::DVec2;

/// Where a map's samples lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub size: [usize; 2],
    pub origin: DVec2,
    pub extent: DVec2,
}

impl Lattice {
    pub fn new(size: [usize; 2], origin: DVec2, extent: DVec2) -> Result<Self, Error> {
        for axis in 0..2 {
            check("size", size[axis] as f64, 2.0..=limits::MAP_SIDE as f64, "samples a side")?;
            check("origin", origin[axis], limits::POSITION, "m")?;
            check("extent", extent[axis], limits::MAP_EXTENT, "m")?;
        }
        Ok(Self { size, origin, extent })
    }

    pub fn check_count(self, field: &'static str, count: usize) -> Result<Self, Error> {
        if count == self.size[0] * self.size[1] {
            Ok(self)
        } else {
            Err(Error::new(field, "must number the map's width times its height").got(count as f64))
        }
    }

    /// The distance between samples along X and Z.
    pub fn spacing(&self) -> DVec2 {
        self.extent / (DVec2::from(self.size.map(|side| side as f64)) - 1.0)
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        [self.origin, self.origin + self.extent]
    }

    /// Bilinear interpolation, clamped to the map's edge.
    pub fn read(&self, point: DVec2, sample: impl Fn(usize) -> f32) -> f64 {
        let at = (point - self.origin) / self.spacing();
        let [(x, across), (z, down)] = [0, 1].map(|axis| {
            let at = at[axis].clamp(0.0, (self.size[axis] - 1) as f64);
            let first = (at as usize).min(self.size[axis] - 2);
            (first, at - first as f64)
        });
        let [near, far] = [z, z + 1].map(|z| {
            let [a, b] = [x, x + 1].map(|x| f64::from(sample(z * self.size[0] + x)));
            a + (b - a) * across
        });
        near + (far - near) * down
    }
}

/// A river's current on a regular grid. Clones share it.
#[derive(Clone, PartialEq)]
pub struct FlowMap {
    pub(crate) lattice: Lattice,
    velocity: Arc<Vec<[f32; 2]>>,
    level: Option<f64>,
    depth: f64,
}

impl fmt::Debug for FlowMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("FlowMap");
        tuple.field(&self.lattice).field(&self.level).field(&self.depth).finish_non_exhaustive()
    }
}

impl FlowMap {
    /// A flow map from its samples. `velocity` is along X and Z, up to 25 m/s each, and zero
    /// outside the river. It is laid out as a [`HeightMap`](super::HeightMap) is. A `level` of
    /// `None` follows the bed. `depth` is from 0.01 to 1,000 m.
    pub fn new(
        size: [usize; 2],
        velocity: Vec<[f32; 2]>,
        origin: DVec2,
        extent: DVec2,
        level: Option<f64>,
        depth: f64,
    ) -> Result<Self, Error> {
        let lattice =
            Lattice::new(size, origin, extent)?.check_count("velocity", velocity.len())?;
        let fastest = *limits::CURRENT.end();
        for (index, &part) in velocity.as_flattened().iter().enumerate() {
            check("velocity", part.into(), -fastest..=fastest, "m/s")
                .map_err(|error| error.within("row", index / 2 / size[0]))?;
        }
        if velocity.iter().all(|&velocity| velocity == [0.0; 2]) {
            return Err(Error::new("velocity", "must not be zero everywhere"));
        }
        level.map(|level| check("level", level, limits::POSITION, "m")).transpose()?;
        check("depth", depth, limits::RIVER_DEPTH, "m")?;
        Ok(Self { lattice, velocity: Arc::new(velocity), level, depth })
    }

    /// The samples, in rows of rising z.
    pub(crate) fn velocity(&self) -> &[[f32; 2]] {
        &self.velocity
    }

    /// Height of the water in metres, or `None` if it follows the bed.
    pub fn level(&self) -> Option<f64> {
        self.level
    }

    /// Depth in metres.
    pub fn depth(&self) -> f64 {
        self.depth
    }
}

/// A tiling map that scrolls over the sea and moves it up and down, for less regular waves.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Samples along a side, from 2 to 1,024.
    pub size: usize,
    /// `size` rows of `size` values, each from -1 to 1. The last joins the first.
    pub values: Vec<f32>,
    /// Width of the map, from 1 to 10,000 m.
    pub tile: f64,
    /// How far a value of 1 raises the water, from 0 to 50 m.
    pub amplitude: f64,
    /// How fast it scrolls along X and Z, each up to 100 m/s.
    pub velocity: DVec2,
}

impl fmt::Debug for Noise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, tile, amplitude, velocity, .. } = self;
        write!(f, "Noise({size}, {tile}, {amplitude}, {velocity}, ..)")
    }
}

impl Noise {
    /// Noise from your own samples. The arguments are the fields of the same names.
    pub fn new(size: usize, values: Vec<f32>, tile: f64, amplitude: f64, velocity: DVec2) -> Self {
        Self { size, values, tile, amplitude, velocity }
    }

    /// Smooth, seeded noise, whose bumps are from a half to a twelfth of `tile` apart.
    pub fn generated(seed: u64, tile: f64, amplitude: f64, velocity: DVec2) -> Self {
        const SIZE: usize = 256;
        let mut random = Random::new([seed, u64::from_le_bytes(*b"noisemap")]);
        let sine: [f32; SIZE] =
            core::array::from_fn(|step| libm::sin(step as f64 * TAU / SIZE as f64) as f32);
        let mut values = vec![0.0_f32; SIZE * SIZE];
        for _ in 0..48 {
            let cycles = 2.0 * libm::pow(6.0, random.next());
            let along = crate::waves::checked::heading(TAU * random.next()) * cycles;
            let [per_x, per_z] = along.to_array().map(|n| (libm::rint(n) + SIZE as f64) as usize);
            let (start, size) = ((random.next() * SIZE as f64) as usize, 1.0 / cycles as f32);
            for (index, value) in values.iter_mut().enumerate() {
                *value += size * sine[(index % SIZE * per_x + index / SIZE * per_z + start) % SIZE];
            }
        }
        let largest = values.iter().fold(0.0_f32, |largest, value| largest.max(value.abs()));
        values.iter_mut().for_each(|value| *value /= largest);
        Self::new(SIZE, values, tile, amplitude, velocity)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check("size", self.size as f64, 2.0..=1024.0, "samples a side")?;
        if self.values.len() != self.size * self.size {
            let count = self.values.len() as f64;
            return Err(Error::new("values", "must number the square of the size").got(count));
        }
        for &value in &self.values {
            check("values", value.into(), -1.0..=1.0, "")?;
        }
        check("tile", self.tile, 1.0..=10_000.0, "m")?;
        check("amplitude", self.amplitude, limits::AMPLITUDE, "m")?;
        for part in self.velocity.to_array() {
            check("velocity", part, -100.0..=100.0, "m/s")?;
        }
        Ok(())
    }
}
