//! From the frame's radiance to the caller's target: bloom, tone mapping and FXAA.

use wgpu::{BindGroup, RenderPipeline, TextureFormat, TextureView};

use super::ToneMap;
use crate::gpu::{self, Pipeline, cleared, kept};
use crate::recorder::Recorder;
use crate::workshop::Workshop;

/// As in `post.wgsl`. The first level is a quarter of the frame's size.
const BLOOM_LEVELS: usize = 5;
const TONED: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Post {
    layout: wgpu::BindGroupLayout,
    gather: RenderPipeline,
    shrink: RenderPipeline,
    spread: RenderPipeline,
    tone: RenderPipeline,
    antialias: RenderPipeline,
    pass_through: RenderPipeline,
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
    pub fn new(shop: &Workshop, format: TextureFormat) -> Self {
        let module = shop.module(&["post.wgsl"]);
        let layout = gpu::layout(&shop.device, &[gpu::PICTURE; 2]);
        let make = |fragment, target| {
            let pipeline = Pipeline { fragment, target: Some(target), ..Default::default() };
            shop.pipeline(&module, &[&layout], pipeline)
        };
        let color =
            wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..Default::default() };
        let blend = Some(wgpu::BlendState { color, ..wgpu::BlendState::REPLACE });
        Self {
            gather: make("gather_bloom", gpu::HDR.into()),
            shrink: make("blur", gpu::HDR.into()),
            spread: make("blur", wgpu::ColorTargetState { blend, ..gpu::HDR.into() }),
            tone: make("tone", TONED.into()),
            antialias: make("antialias", format.into()),
            pass_through: make("pass_through", format.into()),
            layout,
        }
    }

    pub fn targets(
        &self,
        device: &wgpu::Device,
        size: [u32; 2],
        radiance: &TextureView,
    ) -> PostTargets {
        let link = |label, divisor: u32, format| {
            let size = size.map(|side| side.div_ceil(divisor));
            let view = gpu::texture(device, &gpu::describe(label, size, format));
            Link { as_source: gpu::bind_textures(device, &self.layout, [&view; 2]), view }
        };
        let bloom: [Link; BLOOM_LEVELS] =
            std::array::from_fn(|level| link("bloom", 4 << level, gpu::HDR));
        PostTargets {
            radiance: gpu::bind_textures(device, &self.layout, [radiance; 2]),
            radiance_and_bloom: gpu::bind_textures(
                device,
                &self.layout,
                [radiance, &bloom[0].view],
            ),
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
        if tone_map == ToneMap::Raw {
            return recorder.fill("output", cleared(output), &self.pass_through, radiance);
        }
        recorder.fill("bloom", cleared(&bloom[0].view), &self.gather, radiance);
        for pair in bloom.windows(2) {
            recorder.fill("bloom", cleared(&pair[1].view), &self.shrink, &pair[0].as_source);
        }
        for pair in bloom.windows(2).rev() {
            recorder.fill("bloom", kept(&pair[0].view), &self.spread, &pair[1].as_source);
        }
        recorder.fill("tone", cleared(&toned.view), &self.tone, radiance_and_bloom);
        recorder.fill("fxaa", cleared(output), &self.antialias, &toned.as_source);
    }
}
