//! Passes, draws and dispatches.

use wgpu_types::IndexFormat;

use super::Id;

/// The most bind groups in a pipeline.
pub const GROUPS: usize = 4;

/// One step of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Begins a render pass.
    BeginRender {
        /// For timers and debuggers.
        name: &'static str,
        /// The colour attachment. A clear is to transparent black, whatever its value.
        colour: Option<(Id, LoadOp)>,
        /// The depth attachment.
        depth: Option<(Id, LoadOp)>,
    },
    /// Begins a compute pass, with this name.
    BeginCompute(&'static str),
    /// Ends a pass.
    End,
    /// Draws, in a render pass.
    Draw(Draw),
    /// Dispatches, in a compute pass.
    Dispatch(Dispatch),
    /// Copies a 2D texture to one slice of a 3D one, between passes. The water has no need of it.
    CopyToSlice {
        /// The 2D texture.
        from: Id,
        /// The 3D texture.
        to: Id,
        /// Its slice.
        slice: u32,
    },
}

/// What an attachment holds as a pass begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoadOp {
    /// What it held before.
    Load,
    /// This value.
    Clear(f32),
}

/// A pipeline and all that it reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bindings {
    /// The pipeline.
    pub pipeline: Id,
    /// One group for each of the pipeline's, and then zeros.
    pub groups: [Id; GROUPS],
    /// Bytes to add to the offset of every buffer that is bound with a dynamic offset.
    pub dynamic_offset: u32,
}

/// A draw. It needs no state from earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draw {
    /// What to draw with.
    pub bindings: Bindings,
    /// Each of the pipeline's vertex buffers, with an offset in bytes, and then zeros.
    pub vertex_buffers: [(Id, u64); 2],
    /// The index buffer, if the draw is indexed.
    pub indices: Option<(Id, IndexFormat)>,
    /// Vertices or indices, from the first.
    pub count: u32,
    /// The first instance. It is always 0 for the water.
    pub first_instance: u32,
    /// How many instances.
    pub instances: u32,
    /// The first column and row, the width and the height, unless it is the pass's own.
    pub viewport: Option<[u32; 4]>,
}

/// A dispatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dispatch {
    /// What to run.
    pub bindings: Bindings,
    /// Workgroups along x and y.
    pub workgroups: [u32; 2],
    /// Whether it may overlap the earlier dispatches of its pass. If not, it needs a barrier first.
    pub is_independent: bool,
}
