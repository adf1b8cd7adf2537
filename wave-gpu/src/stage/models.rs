//! Keeps models on the GPU and draws their instances.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;
use wave_core::model::Model;

use super::globals::{CAMERAS, Frusta, MAIN, SUN};
use super::lit::Lit;
use super::upload::{self, GpuModel};
use super::{Frame, Instance, ModelId};
use crate::Error;
use crate::gpu::{self, PipelineDesc};

/// Position, rotation, scale, and 1 if it is afloat.
type Placement = [f32; 11];

/// A pipeline for instances of models, with this fragment shader.
pub fn drawn(fragment: &'static str) -> PipelineDesc {
    use gpu::VertexFormat::{Float32x2, Float32x3, Float32x4};
    const BUFFERS: &[gpu::VertexLayout] = &[
        gpu::per_vertex(&[Float32x3, Float32x3, Float32x2, Float32x3]),
        gpu::per_instance(&[Float32x3, Float32x4, Float32x4]),
    ];
    PipelineDesc { vertex: "place_model", buffers: BUFFERS, fragment, ..Default::default() }
}

/// Instances that are drawn in one call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    is_landscape: bool,
    model: ModelId,
}

pub struct Models {
    lit: gpu::Pipeline,
    casting: gpu::Pipeline,
    held: BTreeMap<ModelId, GpuModel>,
    added: u64,
    placements: gpu::VertexStream,
    /// For each camera, the placements of each model that it sees.
    batches: [Vec<(Batch, Range<usize>)>; CAMERAS],
    /// The placements with blended parts that the main camera sees, from the farthest.
    blended: Vec<(ModelId, usize)>,
}

impl Models {
    pub fn new(lit: &Lit) -> Self {
        let layout = upload::MaterialBindings::layout();
        let module = lit.module("models.wgsl", &layout);
        Self {
            lit: Lit::pipeline(&module, drawn("paint_model")),
            casting: lit.caster(&module, &layout, drawn("cast_shadow")),
            held: BTreeMap::new(),
            added: 0,
            placements: gpu::VertexStream::default(),
            batches: Default::default(),
            blended: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        device: &gpu::Device,
        limits: &wgpu::Limits,
        model: &Model,
    ) -> Result<ModelId, Error> {
        let model = upload::upload(device, limits, model)?;
        self.added += 1;
        self.held.insert(ModelId(self.added), model);
        Ok(ModelId(self.added))
    }

    pub fn remove(&mut self, id: ModelId) {
        self.held.remove(&id);
    }

    /// Each instance's bounding sphere, about the eye.
    pub fn bounds(&self, frame: &Frame) -> Result<Vec<(Vec3, f32)>, Error> {
        let sphere = |instance: &Instance| {
            let unknown = || Error::new("model", "must be one that this stage holds");
            let model = self.held.get(&instance.model).ok_or_else(unknown)?;
            let position = (instance.position - frame.view.eye).as_vec3();
            Ok((position, model.radius * instance.scale.max_element()))
        };
        frame.instances.iter().map(sphere).collect()
    }

    pub fn prepare(
        &mut self,
        device: &gpu::Device,
        frame: &Frame,
        bounds: &[(Vec3, f32)],
        frusta: &Frusta,
    ) {
        let placed = frame.instances.iter().zip(bounds).map(|(instance, &sphere)| {
            let ([x, y, z], [i, j, k, w], [a, b, c]) = (
                sphere.0.to_array(),
                instance.rotation.normalize().as_quat().to_array(),
                instance.scale.to_array(),
            );
            let batch = Batch { is_landscape: instance.is_landscape, model: instance.model };
            (batch, sphere, [x, y, z, i, j, k, w, a, b, c, instance.is_afloat.into()])
        });
        // Nearest first, so that depth spares the shading of what is behind.
        let mut placed: Vec<(_, _, Placement)> = placed.collect();
        placed.sort_by_cached_key(|(batch, (centre, _), _)| (*batch, centre.length() as u32));
        let mut placements = Vec::new();
        for (batches, frustum) in self.batches.iter_mut().zip(frusta) {
            batches.clear();
            let Some(frustum) = frustum else { continue };
            for run in placed.chunk_by(|a, b| a.0 == b.0) {
                let first = placements.len();
                placements
                    .extend(run.iter().filter(|each| frustum.sees(each.1)).map(|each| each.2));
                if placements.len() > first {
                    batches.push((run[0].0, first..placements.len()));
                }
            }
        }
        self.placements.write(device, bytemuck::cast_slice(&placements));

        self.blended.clear();
        for (Batch { model, .. }, run) in &self.batches[MAIN] {
            if self.held[model].parts.iter().any(|part| part.has_blended) {
                self.blended.extend(run.clone().map(|placement| (*model, placement)));
            }
        }
        let distance = |index: usize| Vec3::from_slice(&placements[index]).length_squared();
        self.blended.sort_by(|a, b| distance(b.1).total_cmp(&distance(a.1)));
    }

    pub fn has_blended(&self) -> bool {
        !self.blended.is_empty()
    }

    /// Draws the blended parts, with the pipeline that is bound.
    pub fn draw_blended(&self, pass: &mut gpu::Pass) {
        for (model, placement) in &self.blended {
            self.placements.bind(pass, 1, placement * size_of::<Placement>());
            for part in self.held[model].parts.iter().filter(|part| part.has_blended) {
                pass.set_bind_group(1, &part.material);
                part.draw(pass, 1);
            }
        }
    }

    /// `land` is the pipeline and the group 1 that paint landscape, if there is a terrain to match.
    pub fn draw(
        &self,
        pass: &mut gpu::Pass,
        camera: usize,
        land: Option<(&gpu::Pipeline, &gpu::BindGroup)>,
    ) {
        let own = if camera < SUN { &self.lit } else { &self.casting };
        for (batch, placements) in &self.batches[camera] {
            let land = land.filter(|_| batch.is_landscape && camera < SUN);
            pass.set_pipeline(land.map_or(own, |(pipeline, _)| pipeline));
            self.placements.bind(pass, 1, placements.start * size_of::<Placement>());
            for part in self.held[&batch.model].parts.iter().filter(|part| part.has_opaque) {
                pass.set_bind_group(1, land.map_or(&part.material, |(_, group)| group));
                part.draw(pass, placements.len());
            }
        }
    }
}
