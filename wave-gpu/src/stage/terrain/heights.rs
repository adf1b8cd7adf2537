//! A site's bed as a texture, with a min/max pyramid of heights and slopes for culling.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, vec3};
use wave_core::site::{Edge, Site};

use crate::gpu;

/// The maximum samples along a side. A larger bed is subsampled.
const MAX_SIDE: u32 = 4097;
/// Cells along a side of a block in the pyramid's finest level.
const BLOCK: usize = 16;

pub struct Heights {
    /// Height over `origin`, and distance to the waterline, in metres.
    pub map: gpu::TextureView,
    /// The first sample's x and z. Its y is the middle sample's height.
    pub origin: DVec3,
    /// Metres between samples.
    pub cell: f32,
    /// Beyond the map the ground falls with slope `sink`, until it reaches `floor`.
    pub sink: f32,
    pub floor: f32,
    /// The min/max pyramid, indexed by level, row and column. Blocks double in width at each level.
    ranges: Vec<Vec<Vec<Bounds>>>,
}

/// The least and the greatest of the slope along X, the height, and the slope along Z.
type Bounds = [Vec3; 2];

fn merged(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].max(b[1])]
}

const NO_BOUNDS: Bounds = [Vec3::MAX, Vec3::MIN];

impl Heights {
    pub fn new(device: &gpu::Device, site: &Site) -> Self {
        let grid = site.grid();
        let most = MAX_SIDE.min(device.capabilities().max_texture_size) as usize;
        let stride = (grid.size[0].max(grid.size[1]) - 1).div_ceil(most - 1);
        let [width, depth] = grid.size.map(|side| (side - 1).div_ceil(stride) + 1);
        let cell = grid.cell * stride as f64;
        let at = |x: usize, z: usize| site.place(grid.node(x * stride, z * stride));
        let base = at(width / 2, depth / 2).bed_height;
        let mut texels = Vec::with_capacity(width * depth);
        for z in 0..depth {
            let row = (0..width).map(|x| at(x, z));
            texels.extend(row.map(|place| {
                [(place.bed_height - base) as f32, place.shore.clamp(-1e4, 1e4) as f32]
            }));
        }

        // A block includes the samples on its far sides.
        let span = |block: usize, side: usize| block * BLOCK..side.min((block + 1) * BLOCK + 1);
        let height = |x: usize, z: usize| texels[z.min(depth - 1) * width + x.min(width - 1)][0];
        let sample = |x, z| {
            let (here, cell) = (height(x, z), cell as f32);
            [vec3((height(x + 1, z) - here) / cell, here, (height(x, z + 1) - here) / cell); 2]
        };
        let block = |x: usize, z: usize| {
            let samples = span(z, depth).flat_map(|z| span(x, width).map(move |x| sample(x, z)));
            samples.fold(NO_BOUNDS, merged)
        };
        let row = |z| (0..width.div_ceil(BLOCK)).map(|x| block(x, z)).collect();
        let finest: Vec<Vec<_>> = (0..depth.div_ceil(BLOCK)).map(row).collect();
        let ranges = std::iter::successors(Some(finest), |rows| {
            let halved = |pair: &[Vec<Bounds>]| {
                let both = pair[0].iter().zip(&pair[pair.len() - 1]).map(|(&a, &b)| merged(a, b));
                both.collect::<Vec<_>>()
                    .chunks(2)
                    .map(|two| merged(two[0], two[two.len() - 1]))
                    .collect()
            };
            (rows.len() * rows[0].len() > 1).then(|| rows.chunks(2).map(halved).collect())
        });

        let size = [width as u32, depth as u32];
        let descriptor = gpu::texture_desc("heights", size, gpu::TextureFormat::Rg32Float);
        let bytes = bytemuck::cast_slice(&texels);
        let map = gpu::texture_with(device, &descriptor, bytes);
        let far_off = site.place(grid.origin - 1e5).bed_height;
        Self {
            map,
            origin: DVec3::new(grid.origin.x, base, grid.origin.y),
            cell: cell as f32,
            sink: if site.desc().edge == Edge::Sink { 0.25 } else { 0.0 },
            floor: (far_off - base) as f32,
            ranges: ranges.collect(),
        }
    }

    /// Samples along X and Z.
    pub fn size(&self) -> [u32; 2] {
        [self.map.texture().width(), self.map.texture().height()]
    }

    /// The last sample's coordinates, in cells.
    pub fn last(&self) -> Vec2 {
        Vec2::from(self.size().map(|side| side as f32 - 1.0))
    }

    /// The bounds of a quadtree node, or of the rim that is nearest to it. Here and below, `corner`
    /// and `width` are in cells.
    fn bounds(&self, corner: Vec2, width: f32) -> Bounds {
        let level = ((width / BLOCK as f32).max(1.0).log2() as usize).min(self.ranges.len() - 1);
        let within = corner.clamp(Vec2::ZERO, self.last()).to_array();
        let [x, z] = within.map(|cells| (cells as usize / BLOCK) >> level);
        self.ranges[level][z][x]
    }

    /// Whether any ground in a node may face away from the sun.
    pub fn may_face_away(&self, corner: Vec2, width: f32, to_sun: Vec3) -> bool {
        let [least, most] = self.bounds(corner, width).map(|bound| bound.xz() * to_sun.xz());
        let is_on_map = corner.min_element() >= 0.0 && (corner + width).cmple(self.last()).all();
        let sinking = if is_on_map { 0.0 } else { self.sink * to_sun.xz().abs().element_sum() };
        // Beyond the map, one of the rim's two slopes is gone.
        least.max(most).max(Vec2::ZERO).element_sum() + sinking >= to_sun.y
    }

    /// Bounds on the height in a node.
    pub fn range(&self, corner: Vec2, width: f32) -> Vec2 {
        let range = Vec2::from(self.bounds(corner, width).map(|bound| bound.y));
        let beyond = (-corner).max(corner + width - self.last()).max(Vec2::ZERO).element_sum();
        let sunk = (range.x - self.sink * beyond * self.cell).max(self.floor);
        range.with_x(range.x.min(sunk))
    }

    /// Whether all of a quadtree node lies beyond the map, where the ground has sunk to its floor and
    /// is flat.
    pub fn is_on_floor(&self, corner: Vec2, width: f32) -> bool {
        let beyond = (-corner - width).max(corner - self.last()).max(Vec2::ZERO).element_sum();
        let rim = self.range(corner, width);
        rim.x >= self.floor && rim.y - self.sink * beyond * self.cell <= self.floor
    }

    /// The centre and radius of the map's bounding sphere, in metres.
    pub fn sphere(&self) -> (DVec3, f64) {
        let (range, half) = (
            Vec2::from(self.ranges[self.ranges.len() - 1][0][0].map(|bound| bound.y)),
            0.5 * self.cell * self.last(),
        );
        let middle = vec3(half.x, range.x.midpoint(range.y), half.y);
        (self.origin + middle.as_dvec3(), middle.with_y(0.5 * (range.y - range.x)).length().into())
    }
}
