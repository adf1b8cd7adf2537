//! Keeps models on the GPU and draws their instances.

use std::collections::BTreeMap;

use glam::Vec3;
use wave_core::model::Model;
use wgpu::CompareFunction::{Greater, Less};

use super::gpu::{self, Pipeline, Workshop};
use super::upload::{self, GpuModel};
use super::{Frame, ModelId};
use crate::Error;

/// Position, rotation and scale.
type Placement = [f32; 10];

pub struct Models {
    material_layout: wgpu::BindGroupLayout,
    lit: wgpu::RenderPipeline,
    casting: wgpu::RenderPipeline,
    /// Stands in for the lighting's textures while one of them, the shadow map, is being drawn.
    unlit: wgpu::BindGroup,
    held: BTreeMap<ModelId, GpuModel>,
    added: u64,
    placements: gpu::Stream,
    /// Each instance's bounding sphere, about the eye.
    pub bounds: Vec<(Vec3, f32)>,
}

impl Models {
    pub fn new(shop: &Workshop, lighting: &wgpu::BindGroupLayout) -> Self {
        let module = shop.module(&["lighting.wgsl", "models.wgsl"]);
        let material_layout = gpu::layout(shop.device, &[gpu::UNIFORM, gpu::PICTURE]);
        let nothing = gpu::layout(shop.device, &[]);
        let buffers = &[
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<upload::Corner>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![
                    0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x3
                ],
            }),
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Placement>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![
                    4 => Float32x3, 5 => Float32x4, 6 => Float32x3
                ],
            }),
        ];
        let lit = Pipeline {
            vertex: "place_in_view",
            buffers,
            fragment: "paint_model",
            depth: Some(gpu::depth_test(Greater)),
            ..Default::default()
        };
        let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 1.0, clamp: 0.0 };
        let casting = Pipeline {
            vertex: "place_in_light",
            fragment: "cast_shadow",
            target: None,
            depth: Some(wgpu::DepthStencilState { bias, ..gpu::depth_test(Less) }),
            ..lit.clone()
        };
        Self {
            lit: shop.pipeline(&module, &[lighting, &material_layout], lit),
            casting: shop.pipeline(&module, &[&nothing, &material_layout], casting),
            unlit: gpu::bind(shop.device, &nothing, []),
            material_layout,
            held: BTreeMap::new(),
            added: 0,
            placements: gpu::Stream::default(),
            bounds: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        model: &Model,
    ) -> Result<ModelId, Error> {
        let model = upload::upload(device, queue, &self.material_layout, model)?;
        self.added += 1;
        self.held.insert(ModelId(self.added), model);
        Ok(ModelId(self.added))
    }

    pub fn remove(&mut self, id: ModelId) {
        self.held.remove(&id);
    }

    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        frame: &Frame,
    ) -> Result<(), Error> {
        self.bounds.clear();
        let mut placements = Vec::with_capacity(frame.instances.len() * size_of::<Placement>() / 4);
        for instance in frame.instances {
            let unknown = || Error::new("model", "must be one that this stage holds");
            let model = self.held.get(&instance.model).ok_or_else(unknown)?;
            let position = (instance.position - frame.view.eye).as_vec3();
            self.bounds.push((position, model.radius * instance.scale.max_element()));
            placements.extend(position.to_array());
            placements.extend(instance.rotation.normalize().as_quat().to_array());
            placements.extend(instance.scale.to_array());
        }
        self.placements.write(device, queue, bytemuck::cast_slice(&placements));
        Ok(())
    }

    pub fn cast_shadows(&self, pass: &mut wgpu::RenderPass, frame: &Frame) {
        pass.set_pipeline(&self.casting);
        pass.set_bind_group(1, &self.unlit, &[]);
        self.draw_parts(pass, frame);
    }

    /// The lighting must be bound as group 1.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, frame: &Frame) {
        pass.set_pipeline(&self.lit);
        self.draw_parts(pass, frame);
    }

    fn draw_parts(&self, pass: &mut wgpu::RenderPass, frame: &Frame) {
        let mut first = 0;
        for run in frame.instances.chunk_by(|a, b| a.model == b.model) {
            self.placements.bind(pass, 1, first * size_of::<Placement>());
            first += run.len();
            for part in &self.held[&run[0].model].parts {
                pass.set_bind_group(2, &part.material, &[]);
                pass.set_vertex_buffer(0, part.corners.slice(..));
                pass.set_index_buffer(part.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..part.index_count, 0, 0..run.len() as u32);
            }
        }
    }
}
