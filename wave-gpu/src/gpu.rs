//! Short ways to make the few kinds of wgpu object that this crate needs.

use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const NEAREST: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
pub const FILTERED: wgpu::TextureSampleType = wgpu::TextureSampleType::Float { filterable: true };
pub const PICTURE: wgpu::BindingType = sampled(FILTERED, wgpu::TextureViewDimension::D2);

pub const fn storage(read_only: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Storage { read_only },
        has_dynamic_offset: false,
        min_binding_size: None,
    }
}

pub const fn sampled(
    sample_type: wgpu::TextureSampleType,
    view_dimension: wgpu::TextureViewDimension,
) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A layout whose bindings are numbered in order.
pub fn layout(device: &wgpu::Device, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    layout_for(device, wgpu::ShaderStages::VERTEX_FRAGMENT, types)
}

pub fn layout_for(
    device: &wgpu::Device,
    visibility: wgpu::ShaderStages,
    types: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("trochoid"),
        entries: &entries,
    })
}

pub fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    let label = Some("trochoid");
    device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries: &entries })
}

pub fn bind_textures<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    views: [&TextureView; N],
) -> wgpu::BindGroup {
    bind(device, layout, views.map(BindingResource::TextureView))
}

/// A flat texture that can be drawn into, sampled and copied.
pub fn describe(
    label: &'static str,
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    }
}

pub fn texture(device: &wgpu::Device, descriptor: &wgpu::TextureDescriptor) -> TextureView {
    device.create_texture(descriptor).create_view(&Default::default())
}

pub fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("trochoid"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// Vertices that are written anew each frame, in a buffer that only grows.
#[derive(Default)]
pub struct Stream(Option<wgpu::Buffer>);

impl Stream {
    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, bytes: &[u8]) {
        let size = bytes.len() as u64;
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        self.0.take_if(|held| held.size() < size);
        let held =
            self.0.get_or_insert_with(|| buffer(device, size.max(4096).next_power_of_two(), usage));
        queue.write_buffer(held, 0, bytes);
    }

    pub fn size(&self) -> u64 {
        self.0.as_ref().map_or(0, wgpu::Buffer::size)
    }

    /// Binds what was written, from byte `start` on.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, slot: u32, start: usize) {
        if let Some(held) = &self.0 {
            pass.set_vertex_buffer(slot, held.slice(start as u64..));
        }
    }
}

/// What a pipeline draws. The default is one triangle over the whole of an HDR target.
#[derive(Clone)]
pub struct Pipeline<'a> {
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

impl Default for Pipeline<'_> {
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

pub fn depth_test(compare: wgpu::CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(true),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

pub fn module(device: &wgpu::Device, label: &str, text: String) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(text.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

pub fn pipeline_layout(
    device: &wgpu::Device,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    let groups: Vec<_> = groups.iter().copied().map(Some).collect();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &groups,
        ..Default::default()
    })
}

pub fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    groups: &[&wgpu::BindGroupLayout],
    pipeline: Pipeline,
) -> wgpu::RenderPipeline {
    let targets: Vec<_> =
        pipeline.target.into_iter().chain(pipeline.extra_target).map(Some).collect();
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(pipeline.fragment),
        layout: Some(&pipeline_layout(device, groups)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(pipeline.vertex),
            compilation_options: Default::default(),
            buffers: pipeline.buffers,
        },
        primitive: wgpu::PrimitiveState { topology: pipeline.topology, ..Default::default() },
        depth_stencil: pipeline.depth,
        multisample: wgpu::MultisampleState { count: pipeline.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(pipeline.fragment),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}

pub type Colour<'a> = wgpu::RenderPassColorAttachment<'a>;

/// Draws over what `view` holds.
pub fn kept(view: &TextureView) -> Colour<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    Colour { view, depth_slice: None, resolve_target: None, ops }
}

/// Starts from transparent black.
pub fn cleared(view: &TextureView) -> Colour<'_> {
    Colour { ops: Default::default(), ..kept(view) }
}

pub fn compute_pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("trochoid"),
        layout: Some(&pipeline_layout(device, groups)),
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}
