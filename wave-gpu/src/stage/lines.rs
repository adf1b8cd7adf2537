//! Debug lines.

use glam::Vec3;

use super::{Frame, ToneMap};
use crate::gpu::{self, PipelineDesc, Recorder, RenderContext, loaded};

pub struct Lines {
    pipeline: gpu::Pipeline,
    ends: gpu::VertexStream,
}

impl Lines {
    pub fn new(context: &RenderContext) -> Self {
        let pipeline = PipelineDesc {
            vertex: "place_end",
            buffers: const { &[gpu::per_vertex(&[gpu::VertexFormat::Float32x3; 2])] },
            topology: gpu::PrimitiveTopology::LineList,
            fragment: "paint_line",
            ..Default::default()
        };
        let pipeline = context.module(context.shader("lines.wgsl")).render_pipeline(pipeline);
        Self { pipeline, ends: gpu::VertexStream::default() }
    }

    pub fn prepare(&mut self, device: &gpu::Device, frame: &Frame, exposure: f32) {
        let gain = if frame.tone_map == ToneMap::Raw { 1.0 } else { exposure.recip() };
        let mut ends = Vec::with_capacity(2 * frame.lines.len());
        for line in frame.lines {
            let colour = Vec3::from(line.colour) * gain;
            ends.extend(line.ends.map(|end| [(end - frame.view.eye).as_vec3(), colour]));
        }
        self.ends.write(device, bytemuck::cast_slice(&ends));
    }

    pub fn record(&self, recorder: &mut Recorder, colour: &gpu::TextureView, frame: &Frame) {
        if !frame.lines.is_empty() {
            let mut pass = recorder.pass("lines", Some(loaded(colour)), None);
            pass.set_pipeline(&self.pipeline);
            self.ends.bind(&mut pass, 0, 0);
            pass.draw(2 * frame.lines.len() as u32, 1);
        }
    }
}
