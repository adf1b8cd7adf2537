//! Makes the pipelines of the effects and of the stage, from sources that a user may replace.

use std::collections::HashMap;

use wgpu::AddressMode;

use crate::gpu::{self, Pipeline};

/// WGSL sources by name, as built in or as replaced.
#[derive(Clone)]
pub struct Sources(HashMap<&'static str, String>);

impl Sources {
    pub fn new(
        table: &[(&'static str, &str)],
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Self {
        let chosen = |&(name, text): &(_, &str)| (name, replacement(name).unwrap_or(text.into()));
        Self(table.iter().map(chosen).collect())
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.0.get(name).cloned()
    }

    pub fn join(&self, names: &[&str]) -> String {
        names.iter().flat_map(|&name| [&self.0[name], "\n"]).collect()
    }
}

/// Group 0 of each pipeline is `globals`, which `head` declares.
#[derive(Clone)]
pub struct Workshop {
    pub device: wgpu::Device,
    pub globals: wgpu::BindGroupLayout,
    pub sources: Sources,
    pub head: &'static [&'static str],
}

impl Workshop {
    pub fn module(&self, names: &[&str]) -> wgpu::ShaderModule {
        self.module_with("", names)
    }

    /// A module of some generated text, the head and the named sources.
    pub fn module_with(&self, generated: &str, names: &[&str]) -> wgpu::ShaderModule {
        let written = self.sources.join(&[self.head, names].concat());
        gpu::module(&self.device, names[names.len() - 1], format!("{generated}\n{written}"))
    }

    /// `groups` are numbered from 1.
    pub fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        groups: &[&wgpu::BindGroupLayout],
        description: Pipeline,
    ) -> wgpu::RenderPipeline {
        gpu::pipeline(&self.device, module, &[&[&self.globals], groups].concat(), description)
    }
}

pub const FILTERING: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const COMPARING: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
pub const SHADOW_MAP: wgpu::BindingType =
    gpu::sampled(wgpu::TextureSampleType::Depth, wgpu::TextureViewDimension::D2);
/// A float texture that is only loaded from.
pub const UNFILTERED: wgpu::BindingType = gpu::sampled(
    wgpu::TextureSampleType::Float { filterable: false },
    wgpu::TextureViewDimension::D2,
);

fn trilinear([across, down]: [AddressMode; 2]) -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        address_mode_u: across,
        address_mode_v: down,
        address_mode_w: down,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

pub fn sampler(device: &wgpu::Device, across_and_down: [AddressMode; 2]) -> wgpu::Sampler {
    device.create_sampler(&trilinear(across_and_down))
}

pub fn shadow_sampler(device: &wgpu::Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..trilinear([AddressMode::ClampToEdge; 2])
    })
}

pub fn uniform_buffer(device: &wgpu::Device, bytes: usize) -> wgpu::Buffer {
    gpu::buffer(device, bytes as u64, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST)
}

/// A vertex buffer with one item for each instance.
pub const fn instances<T>(
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    })
}

/// The triangles of a square grid whose vertices are numbered row by row.
pub struct Lattice(wgpu::Buffer);

impl Lattice {
    pub fn new(device: &wgpu::Device, cells: u16) -> Self {
        let square = |first| [0, cells + 1, 1, 1, cells + 1, cells + 2].map(|step| first + step);
        let firsts = (0..cells).flat_map(|row| (0..cells).map(move |x| row * (cells + 1) + x));
        let indices: Vec<u16> = firsts.flat_map(square).collect();
        let descriptor = wgpu::util::BufferInitDescriptor {
            label: Some("lattice"),
            contents: bytemuck::cast_slice(&indices),
            usage: wgpu::BufferUsages::INDEX,
        };
        Self(wgpu::util::DeviceExt::create_buffer_init(device, &descriptor))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: usize) {
        pass.set_index_buffer(self.0.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..self.0.size() as u32 / 2, 0, 0..instances as u32);
    }
}
