//! A texture that is drawn, with mip levels that are blurred from it.

use wgpu::{AddressMode, BindGroup, BindingResource, TextureView};

use crate::gpu::{self, Colour, Pipeline, cleared};
use crate::recorder::Recorder;
use crate::workshop::{FILTERING, Workshop, sampler};

/// The least width of a level. Anything smaller would cost a pass and show only the mean.
const NARROWEST: u32 = 8;

pub struct Pyramid {
    pub whole: TextureView,
    /// Each level, to draw into and to read.
    levels: Vec<(TextureView, BindGroup)>,
    halve: wgpu::RenderPipeline,
}

impl Pyramid {
    /// `edges` says what lies beyond its edges, across and down.
    pub fn new(
        shop: &Workshop,
        label: &'static str,
        size: [u32; 2],
        edges: [AddressMode; 2],
    ) -> Self {
        let device = &shop.device;
        let mip_level_count = (size[0] / NARROWEST).max(1).ilog2() + 1;
        let flat = gpu::describe(label, size, gpu::HDR);
        let whole = gpu::texture(device, &wgpu::TextureDescriptor { mip_level_count, ..flat });
        let (layout, sampler) =
            (gpu::layout(device, &[gpu::PICTURE, FILTERING]), sampler(device, edges));
        let level = |base_mip_level| {
            let view = whole.texture().create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let inputs = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
            let group = gpu::bind(device, &layout, inputs);
            (view, group)
        };
        let halve = Pipeline { fragment: "halve", ..Default::default() };
        let halve = shop.pipeline(&shop.module(&["effects/halve.wgsl"]), &[&layout], halve);
        Self { levels: (0..mip_level_count).map(level).collect(), whole, halve }
    }

    /// The largest level, to draw into.
    pub fn top(&self) -> Colour<'_> {
        cleared(&self.levels[0].0)
    }

    pub fn fill_levels(&self, recorder: &mut Recorder, name: &'static str) {
        for pair in self.levels.windows(2) {
            recorder.fill(name, cleared(&pair[1].0), &self.halve, &pair[0].1);
        }
    }

    /// Draws every level from a pipeline that reads nothing.
    pub fn paint(
        &self,
        recorder: &mut Recorder,
        name: &'static str,
        painter: &wgpu::RenderPipeline,
    ) {
        let mut pass = recorder.pass(name, Some(self.top()), None);
        pass.set_pipeline(painter);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.fill_levels(recorder, name);
    }
}
