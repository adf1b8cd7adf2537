//! Shader modules, and the pipelines that are made from them.

use std::sync::Arc;

use wgpu_types::{VertexAttribute, VertexStepMode};

use super::{ColorTargetState, CompareFunction, DepthStencilState, PrimitiveTopology};
use super::{DEPTH, Device, GroupLayout, HDR, Shader, ShaderSources, VertexFormat};
use crate::plan::{self, Creation, Handle, RenderState, ShaderSource, VertexBuffer};

/// A vertex buffer of tightly packed attributes. Their locations follow those of the buffer before.
pub type VertexLayout = (VertexStepMode, &'static [VertexFormat]);

pub const fn per_vertex(attributes: &'static [VertexFormat]) -> VertexLayout {
    (VertexStepMode::Vertex, attributes)
}

pub const fn per_instance(attributes: &'static [VertexFormat]) -> VertexLayout {
    (VertexStepMode::Instance, attributes)
}

/// The state of a render pipeline. The default is a full-screen triangle over an HDR target.
#[derive(Clone)]
pub struct PipelineDesc {
    pub vertex: &'static str,
    pub buffers: &'static [VertexLayout],
    pub topology: PrimitiveTopology,
    pub fragment: &'static str,
    pub target: Option<ColorTargetState>,
    /// Further colour targets.
    pub extra_targets: Vec<ColorTargetState>,
    pub depth: Option<DepthStencilState>,
    pub samples: u32,
    pub is_in_host_pass: bool,
}

impl Default for PipelineDesc {
    fn default() -> Self {
        Self {
            vertex: "cover_screen",
            buffers: &[],
            topology: PrimitiveTopology::TriangleList,
            fragment: "",
            target: Some(HDR.into()),
            extra_targets: Vec::new(),
            depth: None,
            samples: 1,
            is_in_host_pass: false,
        }
    }
}

/// Tests and writes a [`DEPTH`] attachment.
pub fn depth_test(compare: CompareFunction) -> DepthStencilState {
    DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(true),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

#[derive(Clone)]
pub struct Pipeline {
    pub handle: Handle,
    pub is_compute: bool,
    pub(super) groups: usize,
    pub(super) vertex_buffers: usize,
}

/// A composed [`Shader`]. Its pipelines are laid out by the groups that its bindings came from.
pub struct Module {
    device: Device,
    source: Arc<ShaderSource>,
    groups: Vec<GroupLayout>,
}

impl Module {
    pub fn new(device: &Device, sources: &ShaderSources, shader: Shader) -> Self {
        let (label, wgsl, groups) = (shader.root, shader.compose(sources), shader.groups.clone());
        Self {
            device: device.clone(),
            source: Arc::new(ShaderSource { label, wgsl, shader }),
            groups,
        }
    }

    /// The same module with other groups, for entry points that use only some of its bindings.
    pub fn with_groups(&self, groups: &[&GroupLayout]) -> Self {
        let groups = groups.iter().copied().cloned().collect();
        Self { device: self.device.clone(), source: self.source.clone(), groups }
    }

    pub fn render_pipeline(&self, desc: PipelineDesc) -> Pipeline {
        let PipelineDesc { vertex, fragment, topology, depth, samples, is_in_host_pass, .. } = desc;
        let mut locations = 0..;
        let buffer = |&(step_mode, formats): &VertexLayout| {
            let (mut attributes, mut stride) = (Vec::new(), 0);
            for (&format, shader_location) in formats.iter().zip(&mut locations) {
                attributes.push(VertexAttribute { format, offset: stride, shader_location });
                stride += format.size();
            }
            VertexBuffer { stride, step_mode, attributes }
        };
        let buffers = desc.buffers.iter().map(buffer).collect();
        let targets = desc.target.into_iter().chain(desc.extra_targets).collect();
        self.pipeline(Some(RenderState {
            vertex,
            fragment,
            buffers,
            topology,
            targets,
            depth,
            samples,
            is_in_host_pass,
        }))
    }

    /// A pipeline that runs `fragment` over the whole of an HDR target.
    pub fn fullscreen_pipeline(&self, fragment: &'static str) -> Pipeline {
        self.render_pipeline(PipelineDesc { fragment, ..Default::default() })
    }

    /// The pipeline of the module's one compute entry point.
    pub fn compute_pipeline(&self) -> Pipeline {
        self.pipeline(None)
    }

    fn pipeline(&self, render: Option<RenderState>) -> Pipeline {
        let (is_compute, vertex_buffers) =
            (render.is_none(), render.as_ref().map_or(0, |state| state.buffers.len()));
        let groups = self.groups.iter().map(|group| group.entries().collect()).collect();
        let pipeline = Box::new(plan::Pipeline { source: self.source.clone(), groups, render });
        let handle = self.device.create(Creation::Pipeline(pipeline), Vec::new());
        Pipeline { handle, is_compute, groups: self.groups.len(), vertex_buffers }
    }
}
