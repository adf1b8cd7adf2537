//! Shader modules, and the pipelines that are made from them.

use super::{DEPTH, GroupLayout, HDR, Shader, ShaderSources};

/// The state of a render pipeline. The default is a full-screen triangle over an HDR target.
#[derive(Clone)]
pub struct PipelineDesc<'a> {
    pub vertex: &'a str,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: wgpu::PrimitiveTopology,
    pub fragment: &'a str,
    pub target: Option<wgpu::ColorTargetState>,
    /// A second colour target.
    pub extra_target: Option<wgpu::ColorTargetState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl Default for PipelineDesc<'_> {
    fn default() -> Self {
        Self {
            vertex: "cover_screen",
            buffers: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            fragment: "",
            target: Some(HDR.into()),
            extra_target: None,
            depth: None,
            samples: 1,
        }
    }
}

/// Tests and writes a [`DEPTH`] attachment.
pub fn depth_test(compare: wgpu::CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(true),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// The layout of a vertex buffer with one `T` for each instance.
pub const fn instances<T>(
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    })
}

/// A compiled [`Shader`]. Its pipelines are laid out by the groups that its bindings came from.
pub struct Module {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    groups: Vec<GroupLayout>,
}

impl Module {
    pub fn new(device: &wgpu::Device, sources: &ShaderSources, shader: Shader) -> Self {
        #[cfg(all(test, feature = "stage"))]
        super::import_tests::note(&shader);
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(shader.root),
            source: wgpu::ShaderSource::Wgsl(shader.compose(sources).into()),
        });
        Self { device: device.clone(), module, groups: shader.groups }
    }

    /// The same module with other groups, for entry points that use only some of its bindings.
    pub fn with_groups(&self, groups: &[&GroupLayout]) -> Self {
        let groups = groups.iter().copied().cloned().collect();
        Self { device: self.device.clone(), module: self.module.clone(), groups }
    }

    pub fn render_pipeline(&self, desc: PipelineDesc) -> wgpu::RenderPipeline {
        let targets: Vec<_> = desc.target.into_iter().chain(desc.extra_target).map(Some).collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(desc.fragment),
            layout: Some(&self.layout()),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(desc.vertex),
                compilation_options: Default::default(),
                buffers: desc.buffers,
            },
            primitive: wgpu::PrimitiveState { topology: desc.topology, ..Default::default() },
            depth_stencil: desc.depth,
            multisample: wgpu::MultisampleState { count: desc.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(desc.fragment),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    /// A pipeline that runs `fragment` over the whole of an HDR target.
    pub fn fullscreen_pipeline(&self, fragment: &str) -> wgpu::RenderPipeline {
        self.render_pipeline(PipelineDesc { fragment, ..Default::default() })
    }

    /// The pipeline of the module's one compute entry point.
    pub fn compute_pipeline(&self) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("trochoid"),
            layout: Some(&self.layout()),
            module: &self.module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }

    fn layout(&self) -> wgpu::PipelineLayout {
        let layouts: Vec<_> = self.groups.iter().map(|group| group.create(&self.device)).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &Vec::from_iter(layouts.iter().map(Some)),
            ..Default::default()
        })
    }
}

/// The pipeline of a pass that can run either way.
pub enum AnyPipeline {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}
