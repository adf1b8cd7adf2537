//! Makes a plan's resources.

use std::sync::Arc;

use wave_render::plan::{self, Creation, GroupEntry, RenderState, SamplerDesc, ShaderSource};
use wgpu::{AddressMode, BindingResource, BindingType};

use super::{Executor, Resource};

const LABEL: Option<&str> = Some("trochoid");

impl Executor {
    /// Makes the resources that have been planned. Unlike their uploads, that needs no queue.
    pub fn create(&mut self) {
        let mut modules = Vec::new();
        for (id, creation) in self.plan.take_creations() {
            let device = &self.device;
            let resource = match creation {
                Creation::Buffer(size, usage) => {
                    let desc = wgpu::BufferDescriptor {
                        label: LABEL,
                        size,
                        usage,
                        mapped_at_creation: false,
                    };
                    Resource::Buffer(device.create_buffer(&desc))
                }
                Creation::Texture(desc) => {
                    Resource::Texture(device.create_texture(&wgpu::TextureDescriptor {
                        label: Some(desc.label),
                        size: desc.size,
                        mip_level_count: desc.mip_level_count,
                        sample_count: desc.sample_count,
                        dimension: desc.dimension,
                        format: desc.format,
                        usage: desc.usage,
                        view_formats: &[],
                    }))
                }
                Creation::View(desc) => Resource::View(self.texture(desc.texture).create_view(
                    &wgpu::TextureViewDescriptor {
                        dimension: Some(desc.dimension),
                        aspect: desc.aspect,
                        base_mip_level: desc.levels.start,
                        mip_level_count: Some(desc.levels.len() as u32),
                        base_array_layer: desc.layers.start,
                        array_layer_count: Some(desc.layers.len() as u32),
                        ..Default::default()
                    },
                )),
                Creation::Sampler(desc) => Resource::Sampler(device.create_sampler(&sampler(desc))),
                Creation::Group(entries) => self.create_group(&entries),
                Creation::Pipeline(pipeline) => {
                    let module = self.module(&pipeline.source, &mut modules);
                    self.create_pipeline(&pipeline, &module)
                }
            };
            self.insert(id, resource);
        }
    }

    pub fn group_layout(
        device: &wgpu::Device,
        entries: &[wgpu::BindGroupLayoutEntry],
    ) -> wgpu::BindGroupLayout {
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: LABEL, entries })
    }

    fn create_group(&self, entries: &[GroupEntry]) -> Resource {
        let entry = |&GroupEntry { layout, resource, bytes: [offset, size] }: &GroupEntry| {
            let resource = match layout.ty {
                BindingType::Buffer { .. } => BindingResource::Buffer(wgpu::BufferBinding {
                    buffer: self.buffer(resource),
                    offset,
                    size: size.try_into().ok(),
                }),
                BindingType::Sampler(_) => BindingResource::Sampler(self.sampler(resource)),
                _ => BindingResource::TextureView(self.view(resource)),
            };
            wgpu::BindGroupEntry { binding: layout.binding, resource }
        };
        let layout = Vec::from_iter(entries.iter().map(|entry| entry.layout));
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: LABEL,
            layout: &Self::group_layout(&self.device, &layout),
            entries: &Vec::from_iter(entries.iter().map(entry)),
        });
        Resource::Group((
            group,
            layout.iter().filter(|entry| entry.ty.has_dynamic_offset()).count(),
        ))
    }

    /// Compiles a source, unless it is among those that are `known`.
    fn module(
        &self,
        source: &Arc<ShaderSource>,
        known: &mut Vec<(Arc<ShaderSource>, wgpu::ShaderModule)>,
    ) -> wgpu::ShaderModule {
        if let Some((_, module)) = known.iter().find(|(other, _)| Arc::ptr_eq(other, source)) {
            return module.clone();
        }
        #[cfg(all(test, feature = "stage"))]
        crate::stage::import_tests::note(&source.shader);
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(source.label),
            source: wgpu::ShaderSource::Wgsl(source.wgsl.as_str().into()),
        });
        known.push((source.clone(), module.clone()));
        module
    }

    fn create_pipeline(&self, pipeline: &plan::Pipeline, module: &wgpu::ShaderModule) -> Resource {
        let device = &self.device;
        let groups =
            Vec::from_iter(pipeline.groups.iter().map(|group| Self::group_layout(device, group)));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &Vec::from_iter(groups.iter().map(Some)),
            ..Default::default()
        });
        let Some(RenderState {
            vertex, fragment, buffers, topology, targets, depth, samples, ..
        }) = &pipeline.render
        else {
            return Resource::Compute(device.create_compute_pipeline(
                &wgpu::ComputePipelineDescriptor {
                    label: Some(pipeline.source.label),
                    layout: Some(&layout),
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    cache: None,
                },
            ));
        };
        let buffers = buffers.iter().map(|buffer| {
            let plan::VertexBuffer { stride, step_mode, attributes } = buffer;
            Some(wgpu::VertexBufferLayout {
                array_stride: *stride,
                step_mode: *step_mode,
                attributes,
            })
        });
        Resource::Render(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &Vec::from_iter(buffers),
            },
            primitive: wgpu::PrimitiveState { topology: *topology, ..Default::default() },
            depth_stencil: depth.clone(),
            multisample: wgpu::MultisampleState { count: *samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &Vec::from_iter(targets.iter().cloned().map(Some)),
            }),
            multiview_mask: None,
            cache: None,
        }))
    }
}

fn sampler(desc: SamplerDesc) -> wgpu::SamplerDescriptor<'static> {
    let trilinear = |[u, v]: [AddressMode; 2]| wgpu::SamplerDescriptor {
        address_mode_u: u,
        address_mode_v: v,
        address_mode_w: v,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    };
    match desc {
        SamplerDesc::Nearest => Default::default(),
        SamplerDesc::Linear(address_modes) => trilinear(address_modes),
        SamplerDesc::Comparison => wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..trilinear([AddressMode::ClampToEdge; 2])
        },
    }
}
