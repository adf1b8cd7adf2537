//! Begins a frame's passes: named, timed, and with group 0 bound.

use wgpu::{LoadOp, RenderPassColorAttachment, TextureView};

use crate::Timer;

pub struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timer: Option<&'a mut Timer>,
    /// Group 0 of every pass.
    pub globals: &'a wgpu::BindGroup,
}

impl Recorder<'_> {
    pub fn pass(
        &mut self,
        name: &'static str,
        colour: Option<RenderPassColorAttachment>,
        depth: Option<(&TextureView, LoadOp<f32>)>,
    ) -> wgpu::RenderPass<'_> {
        let count = usize::from(colour.is_some());
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[colour][..count],
            depth_stencil_attachment: depth.map(|(view, load)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
                    stencil_ops: None,
                }
            }),
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.stamps(name)),
            ..Default::default()
        });
        pass.set_bind_group(0, self.globals, &[]);
        pass
    }

    /// Begins a compute pass, with nothing bound.
    pub fn compute_pass(&mut self, name: &'static str) -> wgpu::ComputePass<'_> {
        let stamps = self.timer.as_mut().and_then(|timer| timer.stamps(name));
        let timestamp_writes = stamps.map(|stamps| wgpu::ComputePassTimestampWrites {
            query_set: stamps.query_set,
            beginning_of_pass_write_index: stamps.beginning_of_pass_write_index,
            end_of_pass_write_index: stamps.end_of_pass_write_index,
        });
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(name),
            timestamp_writes,
        })
    }

    /// Records a pass of one triangle over the whole of `colour`, which reads `inputs` as group 1.
    pub fn fullscreen(
        &mut self,
        name: &'static str,
        colour: RenderPassColorAttachment,
        pipeline: &wgpu::RenderPipeline,
        inputs: Option<&wgpu::BindGroup>,
    ) {
        let mut pass = self.pass(name, Some(colour), None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, inputs, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// An attachment that keeps what `view` holds.
pub fn loaded(view: &TextureView) -> RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// An attachment that starts as transparent black.
pub fn cleared(view: &TextureView) -> RenderPassColorAttachment<'_> {
    RenderPassColorAttachment { ops: Default::default(), ..loaded(view) }
}
