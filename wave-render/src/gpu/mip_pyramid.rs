//! A texture whose mip levels are each downsampled from the one before, on the GPU.

use crate::gpu::{AddressMode, BindGroup, TextureView};

use super::{Recorder, RenderContext, TextureJob, TexturePass, TextureTarget, bind_group};
use crate::gpu;

/// The width at which a blurred pyramid ends. A smaller level would cost a pass and show only the mean.
const MIN_BLURRED_WIDTH: u32 = 8;

bind_group! {
    struct Downsample {
        finer_level: gpu::TEXTURE_2D,
        level_sampler: gpu::LINEAR_SAMPLER,
    }
}

/// The filters of `downsample.wgsl`.
#[derive(Clone, Copy)]
pub enum MipFilter {
    /// Averages 2 × 2 texels, down to a level of one texel.
    Box,
    /// These two blur as they downsample, and end at [`MIN_BLURRED_WIDTH`].
    Tent,
    WideTent,
}

pub struct MipPyramid {
    /// A view of all the levels.
    pub view: TextureView,
    /// Each level, with the group that reads it.
    levels: Vec<(TextureTarget, BindGroup)>,
    downsample: TexturePass,
}

impl MipPyramid {
    /// `address_modes` says what the filter finds beyond the edges, along u and v.
    pub fn new(
        context: &RenderContext,
        descriptor: gpu::TextureDesc,
        filter: MipFilter,
        address_modes: [AddressMode; 2],
    ) -> Self {
        let (function, min_width) = match filter {
            MipFilter::Box => ("box_filter", 1),
            MipFilter::Tent => ("tent_filter", MIN_BLURRED_WIDTH),
            MipFilter::WideTent => ("wide_tent_filter", MIN_BLURRED_WIDTH),
        };
        let (shader, inputs) = (context.shader("gpu/downsample.wgsl"), Downsample::layout());
        let downsample =
            TexturePass::new(context, shader, function, Some(inputs), descriptor.format);
        let mip_level_count = (descriptor.size.width / min_width).max(1).ilog2() + 1;
        let view = context.texture(gpu::TextureDesc { mip_level_count, ..descriptor });
        let level_sampler = &gpu::sampler(&context.device, address_modes);
        let level = |level| {
            let target = TextureTarget::new(context, &view, 0, level);
            let group = Downsample { finer_level: &target.view, level_sampler }
                .bind(&context.device, &downsample.inputs);
            (target, group)
        };
        Self { levels: (0..mip_level_count).map(level).collect(), downsample, view }
    }

    /// An HDR pyramid with the [`MipFilter::Tent`] filter.
    pub fn blurred(
        context: &RenderContext,
        label: &'static str,
        size: [u32; 2],
        address_modes: [AddressMode; 2],
    ) -> Self {
        Self::new(context, gpu::texture_desc(label, size, gpu::HDR), MipFilter::Tent, address_modes)
    }

    /// Fills the largest level with a texture pass, and then the others.
    pub fn fill(
        &self,
        recorder: &mut Recorder,
        name: &'static str,
        pass: &TexturePass,
        inputs: Option<&BindGroup>,
    ) {
        pass.record(recorder, name, [TextureJob::new(&self.levels[0].0, inputs)]);
        self.downsample(recorder, name);
    }

    /// Draws the largest level with a full-screen pipeline that reads `inputs` as group 1, and then
    /// fills the others.
    pub fn draw(
        &self,
        recorder: &mut Recorder,
        name: &'static str,
        pipeline: &gpu::Pipeline,
        inputs: Option<&BindGroup>,
    ) {
        recorder.fullscreen(name, gpu::cleared(&self.levels[0].0.view), pipeline, inputs);
        self.downsample(recorder, name);
    }

    fn downsample(&self, recorder: &mut Recorder, name: &'static str) {
        let jobs = self.levels.windows(2).map(|pair| TextureJob::new(&pair[1].0, Some(&pair[0].1)));
        self.downsample.record(recorder, name, jobs);
    }
}
