//! From the frame's radiance to the caller's target: bloom, tone mapping and FXAA.

use super::ToneMap;
use crate::gpu::{self, BindGroup, Pipeline, PipelineDesc, TextureFormat, TextureView, cleared};
use crate::gpu::{Recorder, RenderContext, TextureJob, TexturePass, TextureTarget};

gpu::bind_group! {
    struct ToneInputs {
        source: gpu::TEXTURE_2D,
        bloom: gpu::TEXTURE_2D,
    }
}

gpu::bind_group! {
    struct OutputInputs {
        source: gpu::TEXTURE_2D,
    }
}

/// As in `tone.wgsl`. The first level is a quarter of the frame's size.
const BLOOM_LEVELS: usize = 5;
const TONED: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Post {
    gather: TexturePass,
    shrink: TexturePass,
    spread: TexturePass,
    tone: TexturePass,
    antialias: Pipeline,
    pass_through: Pipeline,
}

/// A texture to fill, and what is read to fill it.
struct Step {
    target: TextureTarget,
    inputs: BindGroup,
}

impl Step {
    fn job(&self) -> TextureJob<'_> {
        TextureJob::new(&self.target, Some(&self.inputs))
    }
}

/// The textures for one size of frame.
pub struct PostTargets {
    /// The levels of bloom from the largest, and then their sums back up to it.
    down: Vec<Step>,
    up: Vec<Step>,
    tone: Step,
    radiance: BindGroup,
    toned: BindGroup,
}

impl Post {
    pub fn new(context: &RenderContext, format: TextureFormat) -> Self {
        let pass = |function, format| {
            let shader = context.shader("post/tone.wgsl");
            TexturePass::new(context, shader, function, Some(ToneInputs::layout()), format)
        };
        let module =
            context.module(context.shader("post/output.wgsl").group(&OutputInputs::layout()));
        let output = |fragment| {
            let target = Some(format.into());
            module.render_pipeline(PipelineDesc { fragment, target, ..Default::default() })
        };
        Self {
            gather: pass("gather_bloom", gpu::HDR),
            shrink: pass("blur", gpu::HDR),
            spread: pass("spread", gpu::HDR),
            tone: pass("tone", TONED),
            antialias: output("antialias"),
            pass_through: output("pass_through"),
        }
    }

    pub fn targets(
        &self,
        context: &RenderContext,
        size: [u32; 2],
        radiance: &TextureView,
    ) -> PostTargets {
        let step = |divisor: u32, format, source: &TextureView, bloom: &TextureView| {
            let size = size.map(|side| side.div_ceil(divisor));
            Step {
                target: TextureTarget::create(context, gpu::texture_desc("post", size, format)),
                inputs: ToneInputs { source, bloom }.bind(&context.device, &self.tone.inputs),
            }
        };
        let (mut down, mut up, mut last) = (Vec::new(), Vec::new(), radiance.clone());
        for level in 0..BLOOM_LEVELS {
            down.push(step(4 << level, gpu::HDR, &last, &last));
            last = down[level].target.view.clone();
        }
        for level in (0..BLOOM_LEVELS - 1).rev() {
            let sum = step(4 << level, gpu::HDR, &last, &down[level].target.view);
            last = sum.target.view.clone();
            up.push(sum);
        }
        let tone = step(1, TONED, radiance, &last);
        let [radiance, toned] = [radiance, &tone.target.view]
            .map(|source| OutputInputs { source }.bind(&context.device, &OutputInputs::layout()));
        PostTargets { down, up, tone, radiance, toned }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        PostTargets { down, up, tone, radiance, toned }: &PostTargets,
        tone_map: ToneMap,
        output: &TextureView,
    ) {
        let output = cleared(output);
        if tone_map == ToneMap::Raw {
            return recorder.fullscreen("output", output, &self.pass_through, Some(radiance));
        }
        self.gather.record(recorder, "bloom", [down[0].job()]);
        self.shrink.record(recorder, "bloom", down[1..].iter().map(Step::job));
        self.spread.record(recorder, "bloom", up.iter().map(Step::job));
        self.tone.record(recorder, "tone", [tone.job()]);
        recorder.fullscreen("fxaa", output, &self.antialias, Some(toned));
    }
}
