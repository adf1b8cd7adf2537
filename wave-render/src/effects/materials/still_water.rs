//! A filtered map of a site's still water: its level and its current.

use glam::{DVec2, Vec4};
use half::f16;
use wave_core::Surface;
use wave_core::site::{Basin, Site};

use crate::gpu;

/// The most texels along a side.
const MAX_SIZE: usize = 1024;

pub struct StillWaterMap {
    /// RG: the level above `base`, as the sum of two half floats, since one is too coarse.
    /// BA: the current.
    pub map: gpu::TextureView,
    /// The sea's level, in metres.
    pub base: f64,
    /// The map's least corner and its extent, in metres.
    bounds: [DVec2; 2],
    site: Option<u64>,
}

impl StillWaterMap {
    pub fn new(device: &gpu::Device) -> Self {
        let map = gpu::texture(device, &gpu::texture_desc("levels", [1, 1], gpu::HDR));
        Self { map, base: 0.0, bounds: [DVec2::ZERO, DVec2::INFINITY], site: None }
    }

    /// Bakes the map again if the site has changed, and returns whether it did.
    pub fn update(&mut self, device: &gpu::Device, surface: &Surface) -> bool {
        let sea = surface.sea();
        let site = sea.site().filter(|site| site.basins().count() > 1);
        if site.map(Site::id) == self.site && (site.is_none() || self.base == sea.level()) {
            self.base = sea.level();
            return false;
        }
        *self = Self { base: sea.level(), site: site.map(Site::id), ..Self::new(device) };
        let Some(site) = site else { return true };

        let grid = site.grid();
        let stride = (grid.size[0].max(grid.size[1]) - 1).div_ceil(MAX_SIZE - 1);
        let size = grid.size.map(|side| (side - 1).div_ceil(stride) + 1);
        let step = grid.cell * stride as f64;
        self.bounds = [grid.origin - 0.5 * step, step * DVec2::from(size.map(|side| side as f64))];
        let node = |index: usize| {
            site.place(grid.node(index % size[0] * stride, index / size[0] * stride))
        };
        let places: Vec<_> = (0..size[0] * size[1]).map(node).collect();
        let texel = |index: usize| {
            // Inland water is dilated by a texel, so that filtering leaves it level up to its outline.
            let (x, z, mut place) = (index % size[0], index / size[0], &places[index]);
            if place.basin == Basin::Sea {
                let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
                for z in around(z, size[1]) {
                    for other in &places[z * size[0]..][around(x, size[0])] {
                        place = if other.level > place.level { other } else { place };
                    }
                }
            }
            let level = (place.level - self.base).clamp(-6e4, 6e4);
            let residual = level - f16::from_f64(level).to_f64();
            [level, residual, place.current.x, place.current.y]
                .map(|value| f16::from_f64(value).to_bits())
        };
        let texels: Vec<_> = (0..size[0] * size[1]).map(texel).collect();
        let descriptor = gpu::texture_desc("levels", size.map(|side| side as u32), gpu::HDR);
        let bytes = bytemuck::cast_slice(&texels);
        self.map = gpu::texture_with(device, &descriptor, bytes);
        true
    }

    /// The offset and the scale that take a position relative to `eye` into the map.
    pub fn mapping(&self, eye: DVec2) -> Vec4 {
        let [corner, extent] = self.bounds;
        Vec4::from((((eye - corner) / extent).as_vec2(), extent.recip().as_vec2()))
    }
}
