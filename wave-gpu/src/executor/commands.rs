//! Records a plan's commands into wgpu's passes.

use wave_render::plan::{self, Bindings, Command, GROUPS, Id, LoadOp};
use wgpu::{Operations, StoreOp};

use super::Executor;
use crate::Timer;

/// The most bindings of one group that have dynamic offsets.
const DYNAMIC_BINDINGS: usize = 4;

/// A draw, with the objects that its ids stand for.
struct Draw {
    planned: plan::Draw,
    pipeline: wgpu::RenderPipeline,
    groups: [Option<(wgpu::BindGroup, usize)>; GROUPS],
    vertex_buffers: [Option<wgpu::Buffer>; 2],
    indices: Option<wgpu::Buffer>,
}

/// Draws that can be recorded without their executor.
#[derive(Default)]
pub struct Draws(Vec<Draw>);

impl Draws {
    /// Replaces the draws by those among `commands`.
    pub fn resolve(&mut self, executor: &Executor, commands: &[Command]) {
        self.0.clear();
        for command in commands {
            let &Command::Draw(planned) = command else { continue };
            let buffer = |id: Id| (id != 0).then(|| executor.buffer(id).clone());
            self.0.push(Draw {
                pipeline: executor.render_pipeline(planned.bindings.pipeline).clone(),
                groups: planned
                    .bindings
                    .groups
                    .map(|id| (id != 0).then(|| executor.group(id).clone())),
                vertex_buffers: planned.vertex_buffers.map(|(id, _)| buffer(id)),
                indices: planned.indices.and_then(|(id, _)| buffer(id)),
                planned,
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// wgpu skips a pipeline or a group that is already set.
    pub fn record(&self, pass: &mut wgpu::RenderPass) {
        for Draw { planned, pipeline, groups, vertex_buffers, indices } in &self.0 {
            pass.set_pipeline(pipeline);
            let offsets = [planned.bindings.dynamic_offset; DYNAMIC_BINDINGS];
            for (index, (group, dynamic)) in (0..).zip(groups.iter().flatten()) {
                pass.set_bind_group(index, group, &offsets[..*dynamic]);
            }
            for (slot, buffer) in vertex_buffers.iter().flatten().enumerate() {
                pass.set_vertex_buffer(slot as u32, buffer.slice(planned.vertex_buffers[slot].1..));
            }
            if let Some([x, y, width, height]) =
                planned.viewport.map(|all| all.map(|each| each as f32))
            {
                pass.set_viewport(x, y, width, height, 0.0, 1.0);
            }
            let instances = planned.first_instance..planned.first_instance + planned.instances;
            match indices.as_ref().zip(planned.indices) {
                Some((buffer, (_, format))) => {
                    pass.set_index_buffer(buffer.slice(..), format);
                    pass.draw_indexed(0..planned.count, 0, instances);
                }
                None => pass.draw(0..planned.count, instances),
            }
        }
    }
}

impl Executor {
    pub(super) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        mut timer: Option<&mut Timer>,
        commands: &[Command],
    ) {
        let mut draws = Draws::default();
        // Each pass is recorded whole at its first command.
        for (index, &command) in commands.iter().enumerate() {
            let inside = || {
                commands[index + 1..].split(|each| *each == Command::End).next().unwrap_or_default()
            };
            match command {
                Command::BeginRender { name, colour, depth } => {
                    let stamps = timer.as_mut().and_then(|timer| timer.stamps(name));
                    draws.resolve(self, inside());
                    draws.record(&mut self.begin_render(encoder, name, [colour, depth], stamps));
                }
                Command::BeginCompute(name) => {
                    let stamps = timer.as_mut().and_then(|timer| timer.stamps(name));
                    self.record_compute(encoder, name, stamps, inside());
                }
                Command::CopyToSlice { from, to, slice } => {
                    let (from, mut to) = (self.texture(from), self.texture(to).as_image_copy());
                    to.origin.z = slice;
                    encoder.copy_texture_to_texture(from.as_image_copy(), to, from.size());
                }
                Command::Draw(_) | Command::Dispatch(_) | Command::End => {}
            }
        }
    }

    fn begin_render<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        name: &str,
        [colour, depth]: [Option<(Id, LoadOp)>; 2],
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        fn operations<T>(load: LoadOp, value: impl FnOnce(f32) -> T) -> Operations<T> {
            let load = match load {
                LoadOp::Load => wgpu::LoadOp::Load,
                LoadOp::Clear(clear) => wgpu::LoadOp::Clear(value(clear)),
            };
            Operations { load, store: StoreOp::Store }
        }
        let count = usize::from(colour.is_some());
        let colour = colour.map(|(id, load)| wgpu::RenderPassColorAttachment {
            view: self.view(id),
            depth_slice: None,
            resolve_target: None,
            ops: operations(load, |_| wgpu::Color::TRANSPARENT),
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[colour][..count],
            depth_stencil_attachment: depth.map(|(id, load)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view: self.view(id),
                    depth_ops: Some(operations(load, |depth| depth)),
                    stencil_ops: None,
                }
            }),
            timestamp_writes,
            ..Default::default()
        })
    }

    fn record_compute(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        name: &str,
        stamps: Option<wgpu::RenderPassTimestampWrites>,
        commands: &[Command],
    ) {
        let timestamp_writes = stamps.map(|stamps| wgpu::ComputePassTimestampWrites {
            query_set: stamps.query_set,
            beginning_of_pass_write_index: stamps.beginning_of_pass_write_index,
            end_of_pass_write_index: stamps.end_of_pass_write_index,
        });
        let descriptor = wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        for command in commands {
            let Command::Dispatch(dispatch) = command else { continue };
            let Bindings { pipeline, groups, dynamic_offset } = dispatch.bindings;
            pass.set_pipeline(self.compute_pipeline(pipeline));
            for (index, id) in (0..).zip(groups).filter(|&(_, id)| id != 0) {
                let (group, dynamic) = self.group(id);
                pass.set_bind_group(index, group, &[dynamic_offset; DYNAMIC_BINDINGS][..*dynamic]);
            }
            pass.dispatch_workgroups(dispatch.workgroups[0], dispatch.workgroups[1], 1);
        }
    }
}
