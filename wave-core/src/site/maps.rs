//! The maps that a site is described with: heights, currents and noise.

use crate::error::check;
use crate::random::Random;
use crate::{Error, limits};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::fmt;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Where a map's samples lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub size: [usize; 2],
    pub origin: DVec2,
    pub extent: DVec2,
}

impl Lattice {
    fn new(size: [usize; 2], origin: DVec2, extent: DVec2) -> Result<Self, Error> {
        for axis in 0..2 {
            check("size", size[axis] as f64, 2.0..=limits::MAP_SIDE as f64, "samples a side")?;
            check("origin", origin[axis], limits::POSITION, "m")?;
            check("extent", extent[axis], limits::MAP_EXTENT, "m")?;
        }
        Ok(Self { size, origin, extent })
    }

    fn holding(self, field: &'static str, count: usize) -> Result<Self, Error> {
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

    /// Interpolates between samples, holding the rim's beyond the map.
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

/// Heights of the ground on a regular grid. Clones share them.
#[derive(Clone, PartialEq)]
pub struct HeightMap {
    pub(crate) lattice: Lattice,
    heights: Arc<Vec<f32>>,
}

impl fmt::Debug for HeightMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("HeightMap").field(&self.lattice).finish_non_exhaustive()
    }
}

impl HeightMap {
    /// `size` counts samples along X and Z. `heights` are in metres, in rows of rising z. The first
    /// lies at `origin` and the last at `origin + extent`, both (x, z) in metres.
    pub fn new(
        size: [usize; 2],
        heights: Vec<f32>,
        origin: DVec2,
        extent: DVec2,
    ) -> Result<Self, Error> {
        let lattice = Lattice::new(size, origin, extent)?.holding("heights", heights.len())?;
        for (index, &height) in heights.iter().enumerate() {
            check("heights", height.into(), limits::POSITION, "m")
                .map_err(|error| error.within("row", index / size[0]))?;
        }
        Ok(Self { lattice, heights: Arc::new(heights) })
    }

    /// A map whose height at each (x, z) is what `height` returns.
    pub fn from_fn(
        size: [usize; 2],
        origin: DVec2,
        extent: DVec2,
        mut height: impl FnMut(DVec2) -> f64,
    ) -> Result<Self, Error> {
        let spacing = Lattice::new(size, origin, extent)?.spacing();
        let mut heights = Vec::with_capacity(size[0] * size[1]);
        for z in 0..size[1] {
            let row = (0..size[0]).map(|x| origin + spacing * DVec2::new(x as f64, z as f64));
            heights.extend(row.map(|point| height(point) as f32));
        }
        Self::new(size, heights, origin, extent)
    }

    /// The top of some triangles, seen from above. Where there are none it has the height of their
    /// lowest corner.
    pub fn from_triangles(
        triangles: impl IntoIterator<Item = [DVec3; 3]>,
        size: [usize; 2],
        origin: DVec2,
        extent: DVec2,
    ) -> Result<Self, Error> {
        let lattice = Lattice::new(size, origin, extent)?;
        let mut heights = vec![f32::MIN; size[0] * size[1]];
        let lowest = raise(&lattice, &mut heights, triangles)?;
        let lowest = lowest.ok_or(Error::new("triangles", "must number at least one"))?;
        heights.iter_mut().for_each(|height| *height = height.max(lowest));
        Ok(Self { lattice, heights: Arc::new(heights) })
    }

    /// This map, raised to the top of some triangles wherever they stand above it.
    pub fn raised_by(
        mut self,
        triangles: impl IntoIterator<Item = [DVec3; 3]>,
    ) -> Result<Self, Error> {
        raise(&self.lattice, Arc::make_mut(&mut self.heights).as_mut_slice(), triangles)?;
        Ok(self)
    }

    /// How many samples there are along X and Z.
    pub fn size(&self) -> [usize; 2] {
        self.lattice.size
    }

    /// Where the first sample lies, in metres.
    pub fn origin(&self) -> DVec2 {
        self.lattice.origin
    }

    /// From the first sample to the last, in metres.
    pub fn extent(&self) -> DVec2 {
        self.lattice.extent
    }

    /// The samples, in rows of rising z.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// The height at (x, z), between samples. Beyond the map it is the rim's.
    pub fn height(&self, point: DVec2) -> f64 {
        self.lattice.read(point, |index| self.heights[index])
    }
}

/// Raises each sample to the triangles over it, and returns the height of their lowest corner.
fn raise(
    lattice: &Lattice,
    heights: &mut [f32],
    triangles: impl IntoIterator<Item = [DVec3; 3]>,
) -> Result<Option<f32>, Error> {
    // A sample on an edge, as those on a terrain's own grid are, must not fall through.
    const SLACK: f64 = 1e-4;
    let (spacing, mut lowest) = (lattice.spacing(), None);
    let span = |low: f64, high: f64, axis: usize| {
        let end = libm::floor(high + SLACK) + 1.0;
        libm::ceil(low - SLACK) as usize..(end as usize).min(lattice.size[axis])
    };
    for (index, corners) in triangles.into_iter().enumerate() {
        for value in corners.iter().flat_map(DVec3::to_array) {
            check("corner", value, limits::POSITION, "m")
                .map_err(|error| error.within("triangle", index))?;
        }
        let [low, high] =
            [f64::min, f64::max].map(|f| f(f(corners[0].y, corners[1].y), corners[2].y));
        lowest = Some(lowest.unwrap_or(f32::MAX).min(low as f32));
        let [a, b, c] = corners.map(|corner| (corner.xz() - lattice.origin) / spacing);
        let area = (b - a).perp_dot(c - a);
        if area.abs() < 1e-12 {
            continue;
        }
        let (up_b, up_c) = (corners[1].y - corners[0].y, corners[2].y - corners[0].y);
        let slope = ((b - a).perp() * up_c - (c - a).perp() * up_b) / area;
        for z in span(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y), 1) {
            let (mut left, mut right) = (f64::MAX, f64::MIN);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                if from.y.min(to.y) - SLACK <= z as f64 && z as f64 <= from.y.max(to.y) + SLACK {
                    let level = (to.y - from.y).abs() <= SLACK;
                    let part = ((z as f64 - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
                    for part in if level { [0.0, 1.0] } else { [part; 2] } {
                        let x = from.x + (to.x - from.x) * part;
                        (left, right) = (left.min(x), right.max(x));
                    }
                }
            }
            for x in span(left, right, 0) {
                let top = corners[0].y + slope.dot(DVec2::new(x as f64, z as f64) - a);
                let height = &mut heights[z * lattice.size[0] + x];
                *height = height.max(top.clamp(low, high) as f32);
            }
        }
    }
    Ok(lowest)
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
    /// `velocity` is along X and Z, up to 25 m/s each, and zero outside the river. It is laid out
    /// as a [`HeightMap`] is. A `level` of `None` follows the bed. `depth` is from 0.01 to 1,000 m.
    pub fn new(
        size: [usize; 2],
        velocity: Vec<[f32; 2]>,
        origin: DVec2,
        extent: DVec2,
        level: Option<f64>,
        depth: f64,
    ) -> Result<Self, Error> {
        let lattice = Lattice::new(size, origin, extent)?.holding("velocity", velocity.len())?;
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
    /// Noise of your own.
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
            let along = crate::written::heading(TAU * random.next()) * cycles;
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
