//! Keeps models on the GPU and draws their instances.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;
use wave_core::model::Model;

use super::frustum::Frustum;
use super::globals::{CAMERAS, Frusta, MAIN, MIRROR};
use super::lit::Lit;
use super::quality::Quality;
use super::upload::{self, GpuModel, GpuPart};
use super::{Frame, Instance, ModelId};
use crate::Error;
use crate::gpu::{self, PipelineDesc};

/// Position, rotation, scale, and a tag: 1 if it is afloat, or in the pass for labels its label.
pub type Placement = [f32; 11];

pub fn placement(instance: &Instance, Vec3 { x, y, z }: Vec3, tag: f32) -> Placement {
    let ([i, j, k, w], [a, b, c]) =
        (instance.rotation.normalize().as_quat().to_array(), instance.scale.to_array());
    [x, y, z, i, j, k, w, a, b, c, tag]
}

/// In the mirror and in shadows, a model is coarse while its radius is under this many pixels.
const COARSE_PIXELS: f32 = 100.0;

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
    is_afloat: bool,
    model: ModelId,
}

impl Batch {
    /// Whether a part is lit as it is drawn. The G-buffer has no room to say that it floats.
    fn is_forward(&self, part: &GpuPart) -> bool {
        self.is_afloat || !part.fits_g_buffer
    }
}

/// The pipeline and the group 1 that paint landscape, if there is a terrain to match.
pub type Land<'a> = Option<(&'a gpu::Pipeline, &'a gpu::BindGroup)>;

/// The level of detail of an instance that is in view, or `None` if it is too small to draw.
fn level_of_detail(
    instance: &Instance,
    (centre, radius): (Vec3, f32),
    (camera, frusta): (usize, &Frusta),
    quality: &Quality,
) -> Option<ModelId> {
    let Some(coarse) = instance.coarse else { return Some(instance.model) };
    let (distance, [main, own]): (f32, [Frustum; 2]) =
        (centre.length(), [frusta[MAIN]?, frusta[camera]?]);
    let pixels = radius / own.pixel_at(distance);
    let is_coarse = radius < quality.coarse_below * main.height_at(distance)
        || camera != MAIN && pixels < COARSE_PIXELS;
    (pixels >= quality.smallest_radius).then_some(if is_coarse { coarse } else { instance.model })
}

pub struct Models {
    forward: gpu::Pipeline,
    /// Each for whole parts, and for cut ones.
    deferred: [gpu::Pipeline; 2],
    casting: [gpu::Pipeline; 2],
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
        let module = lit.module(lit.shader("models.wgsl"), &layout);
        Self {
            forward: Lit::forward(&module, drawn("paint_model")),
            deferred: ["write_model", "write_cut_model"]
                .map(|name| Lit::deferred(&module, drawn(name))),
            casting: ["cast_shadow", "cast_cut_shadow"]
                .map(|name| lit.caster(&module, &layout, drawn(name))),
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
            instance
                .coarse
                .iter()
                .try_for_each(|id| self.held.get(id).map(drop).ok_or_else(unknown))?;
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
        let (quality, mut placements, mut seen) = (Quality::of(frame), Vec::new(), Vec::new());
        for (camera, batches) in self.batches.iter_mut().enumerate() {
            batches.clear();
            let Some(frustum) = frusta[camera] else { continue };
            let in_view = frame.instances.iter().zip(bounds).filter(|each| frustum.sees(*each.1));
            seen.clear();
            seen.extend(in_view.filter_map(|(instance, &sphere)| {
                let model = level_of_detail(instance, sphere, (camera, frusta), &quality)?;
                let Instance { is_landscape, is_afloat, .. } = *instance;
                Some((
                    Batch { is_landscape, is_afloat, model },
                    sphere.0.length() as u32,
                    sphere.0,
                    instance,
                ))
            }));
            // Nearest first, so that the depth test rejects what is behind.
            seen.sort_by_key(|&(batch, distance, ..)| (batch, distance));
            for run in seen.chunk_by(|a, b| a.0 == b.0) {
                batches.push((run[0].0, placements.len()..placements.len() + run.len()));
                placements.extend(run.iter().map(|&(.., position, instance)| {
                    placement(instance, position, instance.is_afloat.into())
                }));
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

    /// Draws every part of one instance, with all that is bound.
    pub fn draw_whole(&self, pass: &mut gpu::Pass, model: ModelId) {
        self.held[&model].parts.iter().for_each(|part| part.draw(pass, 1));
    }

    /// Draws all opaque parts into a shadow map.
    pub fn draw_casters(&self, pass: &mut gpu::Pass, camera: usize) {
        self.draw(pass, camera, |_, part| {
            Some((&self.casting[usize::from(part.is_cut)], &part.material))
        });
    }

    /// Draws the parts that go in the G-buffer.
    pub fn draw_deferred<'a>(&'a self, pass: &mut gpu::Pass, camera: usize, land: Land<'a>) {
        self.draw(pass, camera, |batch, part| {
            // The mirror cuts everything at the waterline.
            let own = &self.deferred[usize::from(part.is_cut || camera == MIRROR)];
            let own = (!batch.is_forward(part)).then_some((own, &part.material));
            land.filter(|_| batch.is_landscape).or(own)
        });
    }

    /// Draws the other opaque parts.
    pub fn draw_forward(&self, pass: &mut gpu::Pass, camera: usize, land: Land) {
        self.draw(pass, camera, |batch, part| {
            let is_drawn = batch.is_forward(part) && !(batch.is_landscape && land.is_some());
            is_drawn.then_some((&self.forward, &part.material))
        });
    }

    /// Draws each opaque part for which `choose` gives a pipeline and a group 1.
    fn draw<'a>(
        &'a self,
        pass: &mut gpu::Pass,
        camera: usize,
        choose: impl Fn(&Batch, &'a GpuPart) -> Option<(&'a gpu::Pipeline, &'a gpu::BindGroup)>,
    ) {
        for (batch, placements) in &self.batches[camera] {
            self.placements.bind(pass, 1, placements.start * size_of::<Placement>());
            for part in self.held[&batch.model].parts.iter().filter(|part| part.has_opaque) {
                let Some((pipeline, group)) = choose(batch, part) else { continue };
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, group);
                part.draw(pass, placements.len());
            }
        }
    }
}
