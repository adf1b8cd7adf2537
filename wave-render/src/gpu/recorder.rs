//! Records a frame's passes as commands.

use super::{BindGroup, Buffer, Command, IndexFormat, LoadOp, Pipeline, Texture, TextureView};
use crate::plan::{Bindings, Dispatch, Draw, Id};

pub struct Recorder<'a> {
    pub commands: &'a mut Vec<Command>,
    /// Group 0 of every pass.
    pub globals: &'a BindGroup,
}

/// A view to draw into, and what it holds at first.
pub type Attachment<'a> = (&'a TextureView, LoadOp);

impl Recorder<'_> {
    pub fn pass(
        &mut self,
        name: &'static str,
        colour: Option<Attachment>,
        depth: Option<Attachment>,
    ) -> Pass<'_> {
        let [colour, depth] =
            [colour, depth].map(|each| each.map(|(view, load)| (view.handle.id(), load)));
        self.begin(Command::BeginRender { name, colour, depth })
    }

    pub fn compute_pass(&mut self, name: &'static str) -> Pass<'_> {
        self.begin(Command::BeginCompute(name))
    }

    fn begin(&mut self, command: Command) -> Pass<'_> {
        self.commands.push(command);
        let mut pass = Pass::in_host_pass(self.commands);
        pass.needs_end = true;
        pass.set_bind_group(0, self.globals);
        pass
    }

    /// Records a pass of one triangle over the whole of `colour`, which reads `inputs` as group 1.
    pub fn fullscreen(
        &mut self,
        name: &'static str,
        colour: Attachment,
        pipeline: &Pipeline,
        inputs: Option<&BindGroup>,
    ) {
        let mut pass = self.pass(name, Some(colour), None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, inputs);
        pass.draw(3, 1);
    }

    pub fn copy_to_slice(&mut self, from: &Texture, to: &Texture, slice: u32) {
        let [from, to] = [from, to].map(|texture| texture.handle.id());
        self.commands.push(Command::CopyToSlice { from, to, slice });
    }
}

/// An attachment that keeps what `view` holds.
pub fn loaded(view: &TextureView) -> Attachment<'_> {
    (view, LoadOp::Load)
}

/// An attachment that starts as transparent black.
pub fn cleared(view: &TextureView) -> Attachment<'_> {
    (view, LoadOp::Clear(0.0))
}

/// A render or compute pass, which ends when it is dropped. It keeps what has been set, and gives
/// each draw or dispatch the part of that which its pipeline uses.
pub struct Pass<'a> {
    commands: &'a mut Vec<Command>,
    needs_end: bool,
    state: Draw,
    /// How many groups and vertex buffers the pipeline has.
    used: [usize; 2],
}

impl<'a> Pass<'a> {
    /// For draws in a pass that the host begins and ends.
    pub fn in_host_pass(commands: &'a mut Vec<Command>) -> Self {
        Self { commands, needs_end: false, state: Draw::default(), used: [0; 2] }
    }

    pub fn set_pipeline(&mut self, pipeline: &Pipeline) {
        self.state.bindings.pipeline = pipeline.handle.id();
        self.used = [pipeline.groups, pipeline.vertex_buffers];
    }

    pub fn set_bind_group<'g>(&mut self, index: usize, group: impl Into<Option<&'g BindGroup>>) {
        self.state.bindings.groups[index] = group.into().map_or(0, BindGroup::id);
    }

    pub fn set_dynamic_offset(&mut self, bytes: u32) {
        self.state.bindings.dynamic_offset = bytes;
    }

    pub fn set_vertex_buffer(&mut self, slot: usize, buffer: &Buffer, offset: u64) {
        self.state.vertex_buffers[slot] = (buffer.handle.id(), offset);
    }

    /// Once a pass has a viewport, every later draw in it must have one.
    pub fn set_viewport(&mut self, viewport: Option<[u32; 4]>) {
        self.state.viewport = viewport;
    }

    pub fn set_first_instance(&mut self, first: u32) {
        self.state.first_instance = first;
    }

    pub fn draw(&mut self, vertices: u32, instances: u32) {
        self.push_draw(None, vertices, instances);
    }

    pub fn draw_indexed(&mut self, indices: (&Buffer, IndexFormat), count: u32, instances: u32) {
        self.push_draw(Some((indices.0.handle.id(), indices.1)), count, instances);
    }

    /// Adds draws that were recorded earlier.
    pub fn append(&mut self, draws: &[Command]) {
        self.commands.extend_from_slice(draws);
    }

    pub fn dispatch(&mut self, workgroups: [u32; 2], is_independent: bool) {
        let bindings = self.bindings();
        self.commands.push(Command::Dispatch(Dispatch { bindings, workgroups, is_independent }));
    }

    fn push_draw(&mut self, indices: Option<(Id, IndexFormat)>, count: u32, instances: u32) {
        let mut draw = Draw { bindings: self.bindings(), indices, count, instances, ..self.state };
        draw.vertex_buffers[self.used[1]..].fill((0, 0));
        self.commands.push(Command::Draw(draw));
    }

    fn bindings(&self) -> Bindings {
        let mut bindings = self.state.bindings;
        bindings.groups[self.used[0]..].fill(0);
        bindings
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.commands.extend(self.needs_end.then_some(Command::End));
    }
}
