//! Debug lines.

use glam::Vec3;

use super::{Frame, ToneMap};
use crate::gpu::{self, PipelineDesc, Recorder, RenderContext, loaded};

pub struct Lines {
    pipeline: wgpu::RenderPipeline,
    ends: gpu::VertexStream,
}

impl Lines {
    pub fn new(context: &RenderContext) -> Self {
        let pipeline = PipelineDesc {
            vertex: "place_end",
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<[Vec3; 2]>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
            })],
            topology: wgpu::PrimitiveTopology::LineList,
            fragment: "paint_line",
            ..Default::default()
        };
        let pipeline = context.module(context.shader("lines.wgsl")).render_pipeline(pipeline);
        Self { pipeline, ends: gpu::VertexStream::default() }
    }

    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        frame: &Frame,
        exposure: f32,
    ) {
        let gain = if frame.tone_map == ToneMap::Raw { 1.0 } else { exposure.recip() };
        let mut ends = Vec::with_capacity(2 * frame.lines.len());
        for line in frame.lines {
            let colour = Vec3::from(line.colour) * gain;
            ends.extend(line.ends.map(|end| [(end - frame.view.eye).as_vec3(), colour]));
        }
        self.ends.write(device, queue, bytemuck::cast_slice(&ends));
    }

    pub fn record(&self, recorder: &mut Recorder, colour: &wgpu::TextureView, frame: &Frame) {
        if !frame.lines.is_empty() {
            let mut pass = recorder.pass("lines", Some(loaded(colour)), None);
            pass.set_pipeline(&self.pipeline);
            self.ends.bind(&mut pass, 0, 0);
            pass.draw(0..2 * frame.lines.len() as u32, 0..1);
        }
    }
}
