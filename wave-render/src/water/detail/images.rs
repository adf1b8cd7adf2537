//! Textures made from the user's images and from the look.

use crate::gpu::{TextureFormat, TextureView};
use glam::{Vec2, Vec4};
use half::f16;
use wave_core::look::{GreyImage, NormalMap, Stop};

use crate::gpu;
use crate::water::uniforms::linear;

/// The largest side that every adapter takes. Larger images are halved until they fit.
const MAX_SIZE: usize = 2048;
pub const RAMP_WIDTH: usize = 256;
/// The least upward part of a map's normal, which keeps its slope finite.
const MIN_UPWARD: f32 = 0.2;

/// Which of the user's images to set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageSlot {
    /// Replaces the pattern that erodes foam.
    Foam,
    /// The height map of the first scrolling layer, and of the second if that has no map.
    FirstLayer,
    /// The height map of the second scrolling layer.
    SecondLayer,
}

/// A tiling grid of values.
struct Grid<T> {
    size: [usize; 2],
    texels: Vec<T>,
}

impl<T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>> Grid<T> {
    fn new(size: [usize; 2], texel: impl Fn(usize, usize) -> T) -> Self {
        Self {
            size,
            texels: (0..size[0] * size[1])
                .map(|index| texel(index % size[0], index / size[0]))
                .collect(),
        }
    }

    /// An image's texels, halved until they fit [`MAX_SIZE`].
    fn fitted(size: [u32; 2], texels: Vec<T>) -> Self {
        let mut grid = Self { size: size.map(|side| side as usize), texels };
        while grid.size[0].max(grid.size[1]) > MAX_SIZE {
            grid = grid.halved();
        }
        grid
    }

    /// A texel of this grid, once it is enlarged to `size` with bilinear filtering.
    fn enlarged(&self, size: [usize; 2], x: usize, y: usize) -> T {
        let [(x, across), (y, down)] = [(0, x), (1, y)].map(|(axis, index)| {
            let side = self.size[axis] as f32;
            // One whole tile is added, so that the first texels wrap round.
            let at = (index as f32 + 0.5) * side / size[axis] as f32 - 0.5 + side;
            (at as usize, at.fract())
        });
        let row = |y| self.at(x, y) * (1.0 - across) + self.at(x + 1, y) * across;
        row(y) * (1.0 - down) + row(y + 1) * down
    }

    fn at(&self, x: usize, y: usize) -> T {
        self.texels[y % self.size[1] * self.size[0] + x % self.size[0]]
    }

    fn halved(&self) -> Self {
        let at = |x, y| self.at(x, y);
        Self::new(self.size.map(|side| (side / 2).max(1)), |x, y| {
            (at(2 * x, 2 * y)
                + at(2 * x + 1, 2 * y)
                + at(2 * x, 2 * y + 1)
                + at(2 * x + 1, 2 * y + 1))
                * 0.25
        })
    }

    /// With every mip level, as half floats.
    fn upload<const N: usize>(
        self,
        device: &gpu::Device,
        channels: impl Fn(T) -> [f32; N],
    ) -> TextureView {
        let format = if N == 1 { TextureFormat::R16Float } else { gpu::HDR };
        let mut descriptor =
            gpu::texture_desc("water image", self.size.map(|side| side as u32), format);
        descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
        let levels = std::iter::successors(Some(self), |level| {
            (level.texels.len() > 1).then(|| level.halved())
        });
        let bytes: Vec<u8> =
            levels.flat_map(|level| level.texels).flat_map(channels).flat_map(half_bytes).collect();
        gpu::texture_with(device, &descriptor, &bytes)
    }
}

pub fn half_bytes(value: f32) -> [u8; 2] {
    f16::from_f32(value.min(6e4)).to_le_bytes()
}

fn grey(image: &GreyImage) -> Grid<f32> {
    let texels = image.values().iter().map(|&value| f32::from(value) / 65535.0).collect();
    Grid::fitted(image.size(), texels)
}

/// A normal map's slopes along x and z, if its green points up the image, which is towards −z.
fn normal_slopes(map: &NormalMap) -> Grid<Vec2> {
    let slope = |&[red, green]: &[u16; 2]| {
        let level = Vec2::new(red.into(), green.into()) / 32767.5 - 1.0;
        let upward = (1.0 - level.length_squared()).max(MIN_UPWARD * MIN_UPWARD).sqrt();
        Vec2::new(-level.x, level.y) / upward
    };
    Grid::fitted(map.size(), map.values().iter().map(slope).collect())
}

/// XY: slope. Z: its square, from which a mip level gets the variance it has lost. W: height, from
/// −2 for black to 2 for white.
fn layer_texel(slope: Vec2, height: f32) -> Vec4 {
    Vec4::from((slope, slope.length_squared(), 4.0 * height - 2.0))
}

/// A layer's texture from heights alone. Its slopes are per tile.
fn slopes(device: &gpu::Device, heights: &Grid<f32>) -> TextureView {
    let [width, height] = heights.size;
    let texel = |x: usize, y: usize| {
        let rise = Vec2::new(
            heights.at(x + 1, y) - heights.at(x + width - 1, y),
            heights.at(x, y + 1) - heights.at(x, y + height - 1),
        );
        layer_texel(0.5 * rise * Vec2::new(width as f32, height as f32), heights.at(x, y))
    };
    Grid::new(heights.size, texel).upload(device, |texel| texel.to_array())
}

/// A layer's texture, if it has either map. With both, the normal map gives the slopes.
pub fn layer(
    device: &gpu::Device,
    heights: Option<&GreyImage>,
    normals: Option<&NormalMap>,
) -> Option<TextureView> {
    let Some(normals) = normals.map(normal_slopes) else {
        return heights.map(|heights| slopes(device, &grey(heights)));
    };
    let heights = heights.map_or_else(|| Grid::new([1; 2], |_, _| 0.5), grey);
    let size = [0, 1].map(|axis| normals.size[axis].max(heights.size[axis]));
    let texel = |x, y| layer_texel(normals.enlarged(size, x, y), heights.enlarged(size, x, y));
    Some(Grid::new(size, texel).upload(device, |texel| texel.to_array()))
}

/// A texture of one channel, such as the foam's.
pub fn pattern(device: &gpu::Device, image: &GreyImage) -> TextureView {
    grey(image).upload(device, |value| [value])
}

/// The slopes of three octaves of tiling gradient noise.
pub fn noise(device: &gpu::Device) -> TextureView {
    const SIDE: usize = 256;
    let octave = |x: usize, y: usize, cells: usize| {
        let coord = Vec2::new(x as f32, y as f32) * (cells as f32 / SIDE as f32);
        let ease = coord.fract().map(|t| t * t * t * (t * (6.0 * t - 15.0) + 10.0));
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
            let [i, j] =
                (coord.floor() + corner).to_array().map(|index| index as u32 % cells as u32);
            let key = (i + 64 * j + 4096 * cells as u32).wrapping_mul(0x9E37_79B1);
            let angle = (key ^ key >> 15).wrapping_mul(0x85EB_CA6B) >> 16;
            let weight = (1.0 - corner - ease).abs().element_product();
            weight * Vec2::from_angle(angle as f32).dot(coord.fract() - corner)
        });
        corners.iter().sum::<f32>() * 3.6 / cells as f32
    };
    slopes(
        device,
        &Grid::new([SIDE; 2], |x, y| 0.5 + octave(x, y, 6) + octave(x, y, 13) + octave(x, y, 29)),
    )
}

/// Samples the gloss ramp, which has at least one stop, at [`RAMP_WIDTH`] even steps from 0 to 1.
pub fn ramp(stops: &[Stop]) -> Vec<Vec4> {
    let entry = |index: usize| {
        let at = index as f32 / (RAMP_WIDTH - 1) as f32;
        let next = stops.partition_point(|stop| stop.at < at);
        let [low, high] =
            [next.saturating_sub(1), next.min(stops.len() - 1)].map(|index| stops[index]);
        let [from, to] = [low, high].map(|stop| linear(stop.colour).extend(stop.opacity));
        from.lerp(to, ((at - low.at) / (high.at - low.at).max(1e-6)).clamp(0.0, 1.0))
    };
    (0..RAMP_WIDTH).map(entry).collect()
}
