//! From the frame's radiance to the caller's target: bloom, tone mapping and FXAA.

use crate::gpu::{BindGroup, Pipeline, TextureFormat, TextureView};

use super::ToneMap;
use crate::gpu::{self, PipelineDesc, Recorder, RenderContext, cleared, loaded};

gpu::bind_group! {
    struct PostInputs {
        source: gpu::TEXTURE_2D,
        bloom: gpu::TEXTURE_2D,
    }
}

/// As in `post.wgsl`. The first level is a quarter of the frame's size.
const BLOOM_LEVELS: usize = 5;
const TONED: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Post {
    gather: Pipeline,
    shrink: Pipeline,
    spread: Pipeline,
    tone: Pipeline,
    antialias: Pipeline,
    pass_through: Pipeline,
}

/// A texture that one pass draws and the next reads.
struct Link {
    view: TextureView,
    as_source: BindGroup,
}

/// The textures for one size of frame.
pub struct PostTargets {
    radiance: BindGroup,
    radiance_and_bloom: BindGroup,
    bloom: [Link; BLOOM_LEVELS],
    toned: Link,
}

impl Post {
    pub fn new(context: &RenderContext, format: TextureFormat) -> Self {
        let module = context.module(context.shader("post.wgsl").group(&PostInputs::layout()));
        let make = |fragment, target| {
            let pipeline = PipelineDesc { fragment, target: Some(target), ..Default::default() };
            module.render_pipeline(pipeline)
        };
        let color = gpu::BlendComponent { dst_factor: gpu::BlendFactor::One, ..Default::default() };
        let blend = Some(gpu::BlendState { color, ..gpu::BlendState::REPLACE });
        Self {
            gather: make("gather_bloom", gpu::HDR.into()),
            shrink: make("blur", gpu::HDR.into()),
            spread: make("blur", gpu::ColorTargetState { blend, ..gpu::HDR.into() }),
            tone: make("tone", TONED.into()),
            antialias: make("antialias", format.into()),
            pass_through: make("pass_through", format.into()),
        }
    }

    pub fn targets(
        &self,
        device: &gpu::Device,
        size: [u32; 2],
        radiance: &TextureView,
    ) -> PostTargets {
        let bind = |source: &TextureView, bloom: &TextureView| {
            PostInputs { source, bloom }.bind(device, &PostInputs::layout())
        };
        let link = |label, divisor: u32, format| {
            let size = size.map(|side| side.div_ceil(divisor));
            let view = gpu::texture(device, &gpu::texture_desc(label, size, format));
            Link { as_source: bind(&view, &view), view }
        };
        let bloom: [Link; BLOOM_LEVELS] =
            std::array::from_fn(|level| link("bloom", 4 << level, gpu::HDR));
        PostTargets {
            radiance: bind(radiance, radiance),
            radiance_and_bloom: bind(radiance, &bloom[0].view),
            bloom,
            toned: link("toned", 1, TONED),
        }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        targets: &PostTargets,
        tone_map: ToneMap,
        output: &TextureView,
    ) {
        let PostTargets { radiance, radiance_and_bloom, bloom, toned } = targets;
        let mut draw = |name, target, pipeline, inputs| {
            recorder.fullscreen(name, target, pipeline, Some(inputs))
        };
        if tone_map == ToneMap::Raw {
            return draw("output", cleared(output), &self.pass_through, radiance);
        }
        draw("bloom", cleared(&bloom[0].view), &self.gather, radiance);
        for pair in bloom.windows(2) {
            draw("bloom", cleared(&pair[1].view), &self.shrink, &pair[0].as_source);
        }
        for pair in bloom.windows(2).rev() {
            draw("bloom", loaded(&pair[0].view), &self.spread, &pair[1].as_source);
        }
        draw("tone", cleared(&toned.view), &self.tone, radiance_and_bloom);
        draw("fxaa", cleared(output), &self.antialias, &toned.as_source);
    }
}
