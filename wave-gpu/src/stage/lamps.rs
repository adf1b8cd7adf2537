//! Point and spot lights in the stage's unit, and the lamps that show where they are.

use bytemuck::Zeroable;
use wave_core::look::Light;
use wave_render::Lights;

use super::Frame;
use super::targets::Canvas;
use crate::gpu::{self, LoadOp, Pipeline, PipelineDesc, Recorder, RenderContext, loaded};

/// The stage's irradiance for one lux of lamplight. Its noon sun gives about 3 and its full moon about
/// 0.02, a far smaller range than nature's, and this puts a street lamp between them.
const LUX: f32 = 0.01;

pub struct Lamps {
    pub lights: Vec<Light>,
    pub in_view: Lights,
    /// Made when a frame first has a light.
    pipeline: Option<Pipeline>,
}

impl Lamps {
    pub fn new() -> Self {
        Self { lights: Vec::new(), in_view: Lights::zeroed(), pipeline: None }
    }

    pub fn prepare(&mut self, frame: &Frame) {
        self.lights.clear();
        self.lights.extend_from_slice(frame.lights);
        self.lights.iter_mut().for_each(|light| light.intensity *= LUX);
        self.in_view =
            Lights::new(&self.lights, 1.0, &frame.view, frame.water.map(|water| water.surface));
    }

    pub fn record(&mut self, context: &RenderContext, recorder: &mut Recorder, scene: &Canvas) {
        if self.lights.is_empty() {
            return;
        }
        let pipeline = self.pipeline.get_or_insert_with(|| {
            let blend = Some(gpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let depth = gpu::depth_test(gpu::CompareFunction::Greater);
            context.module(context.shader("lamps.wgsl")).render_pipeline(PipelineDesc {
                vertex: "place_lamp",
                topology: gpu::PrimitiveTopology::TriangleStrip,
                fragment: "paint_lamp",
                target: Some(gpu::ColorTargetState { blend, ..gpu::HDR.into() }),
                depth: Some(gpu::DepthStencilState { depth_write_enabled: Some(false), ..depth }),
                ..Default::default()
            })
        });
        let depth = Some((&scene.depth, LoadOp::Load));
        let mut pass = recorder.pass("lamps", Some(loaded(&scene.colour.view)), depth);
        pass.set_pipeline(pipeline);
        pass.draw(4, self.in_view.count());
    }
}
