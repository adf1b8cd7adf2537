//! A texture that is filled, with mip levels that are blurred from it.

use wgpu::{BindGroup, TextureView};

use super::filler::{Canvas, Filler, Job};
use super::workshop::Workshop;
use crate::gpu;
use crate::recorder::Recorder;

/// A texture whose mip levels are each blurred from the one before.
pub struct Pyramid {
    pub whole: TextureView,
    /// Each with the group that reads it.
    levels: Vec<(Canvas, BindGroup)>,
    shrink: Filler,
}

impl Pyramid {
    /// `shrink` is `shrink_clamped` or `shrink_tiled`.
    pub fn new(
        shop: &Workshop,
        descriptor: wgpu::TextureDescriptor,
        mip_level_count: u32,
        shrink: &str,
    ) -> Self {
        let layout = shop.layout(&[gpu::PICTURE]);
        let whole = shop.texture(wgpu::TextureDescriptor { mip_level_count, ..descriptor });
        let level = |level| {
            let canvas = shop.canvas(&whole, 0, level);
            let group = gpu::bind_textures(&shop.device, &layout, [&canvas.view]);
            (canvas, group)
        };
        let shrink = shop.filler("", ["patterns", shrink], Some(&layout), descriptor.format);
        Self { levels: (0..mip_level_count).map(level).collect(), shrink, whole }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        name: &'static str,
        first: &Filler,
        inputs: Option<&BindGroup>,
    ) {
        recorder.fill_canvas(name, first, &self.levels[0].0, inputs);
        let jobs = self.levels.windows(2).map(|pair| Job(&pair[1].0, Some(&pair[0].1), Vec::new()));
        recorder.fill_each(name, &self.shrink, jobs);
    }
}
