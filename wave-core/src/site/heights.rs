//! The map of a bed's heights, from samples or from triangles.

use super::Lattice;
use crate::error::check;
use crate::{Error, limits};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use glam::{DVec2, DVec3, Vec3Swizzles};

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
    /// A map from its samples. `size` counts them along X and Z. `heights` are in metres, in rows
    /// of rising z. The first lies at `origin` and the last at `origin + extent`, both (x, z) in
    /// metres.
    pub fn new(
        size: [usize; 2],
        heights: Vec<f32>,
        origin: DVec2,
        extent: DVec2,
    ) -> Result<Self, Error> {
        let lattice = Lattice::new(size, origin, extent)?.check_count("heights", heights.len())?;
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

    /// A map of the highest of some triangles over each sample. Where there is none, it has the
    /// height of their lowest corner.
    pub fn from_triangles(
        triangles: impl IntoIterator<Item = [DVec3; 3]>,
        size: [usize; 2],
        origin: DVec2,
        extent: DVec2,
    ) -> Result<Self, Error> {
        let lattice = Lattice::new(size, origin, extent)?;
        let mut heights = vec![f32::MIN; size[0] * size[1]];
        let lowest = rasterise(&lattice, &mut heights, triangles)?;
        let lowest = lowest.ok_or(Error::new("triangles", "must number at least one"))?;
        heights.iter_mut().for_each(|height| *height = height.max(lowest));
        Ok(Self { lattice, heights: Arc::new(heights) })
    }

    /// This map, raised to the top of some triangles wherever they stand above it.
    pub fn raised_by(
        mut self,
        triangles: impl IntoIterator<Item = [DVec3; 3]>,
    ) -> Result<Self, Error> {
        rasterise(&self.lattice, Arc::make_mut(&mut self.heights).as_mut_slice(), triangles)?;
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

    /// The map's size along X and Z, from the first sample to the last, in metres.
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
fn rasterise(
    lattice: &Lattice,
    heights: &mut [f32],
    triangles: impl IntoIterator<Item = [DVec3; 3]>,
) -> Result<Option<f32>, Error> {
    // In cells. A sample exactly on an edge, as on a terrain mesh's own grid, must count as
    // covered.
    const EDGE_TOLERANCE: f64 = 1e-4;
    let (spacing, mut lowest) = (lattice.spacing(), None);
    let span = |low: f64, high: f64, axis: usize| {
        let end = libm::floor(high + EDGE_TOLERANCE) + 1.0;
        libm::ceil(low - EDGE_TOLERANCE) as usize..(end as usize).min(lattice.size[axis])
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
                if from.y.min(to.y) - EDGE_TOLERANCE <= z as f64
                    && z as f64 <= from.y.max(to.y) + EDGE_TOLERANCE
                {
                    let level = (to.y - from.y).abs() <= EDGE_TOLERANCE;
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
