//! Draws what each pixel shows and how far away that is, for labelled pictures.

use super::Frame;
use super::models::{self, Models};
use super::targets::{Canvas, G_BUFFER};
use crate::Error;
use crate::gpu::{self, BindGroup, Cached, LoadOp, Pipeline, PipelineDesc, Recorder};
use crate::gpu::{RenderContext, TextureView, loaded};

/// What a pixel shows, in a texture given to [`Stage::set_labels`](super::Stage::set_labels).
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// Nothing but the sky.
    Sky,
    /// The water's surface, from either side.
    Water,
    /// The ground, or an instance that has no label.
    Scenery,
    /// An instance with this [`label`](super::Instance::label).
    Instance(u16),
}

impl Label {
    /// The format of such a texture.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;

    /// The label in a texel, and its reversed depth, which is 0 for the sky.
    pub fn of_texel([label, depth]: [u32; 2]) -> (Self, f32) {
        let kind = [Self::Sky, Self::Water, Self::Scenery].get(label as usize).copied();
        (kind.unwrap_or_else(|| Self::Instance((label - 3) as u16)), f32::from_bits(depth))
    }
}

gpu::bind_group! {
    struct LabelBindings {
        scene_depth: gpu::unfiltered(false),
        opaque: gpu::UINT_TEXTURE,
    }
}

struct Textures {
    /// The labels before the water was drawn.
    opaque: TextureView,
    /// Sorts the labelled instances among themselves.
    depth: TextureView,
    /// Before the water is drawn, and after.
    groups: [BindGroup; 2],
}

pub struct Labels {
    pub target: Option<wgpu::TextureView>,
    opaque: Pipeline,
    water: Pipeline,
    instances: Pipeline,
    placements: gpu::VertexStream,
    /// By the scene's depth.
    textures: Cached<TextureView, Textures>,
}

impl Labels {
    pub fn new(context: &RenderContext) -> Self {
        let module = context.module(context.shader("labels.wgsl").group(&LabelBindings::layout()));
        let pipeline =
            |desc| module.render_pipeline(PipelineDesc { target: Some(G_BUFFER.into()), ..desc });
        let depth = Some(gpu::depth_test(gpu::CompareFunction::Greater));
        Self {
            target: None,
            opaque: pipeline(PipelineDesc { fragment: "label_opaque", ..Default::default() }),
            water: pipeline(PipelineDesc { fragment: "label_water", ..Default::default() }),
            instances: pipeline(PipelineDesc { depth, ..models::drawn("label_instance") }),
            placements: gpu::VertexStream::default(),
            textures: Cached::default(),
        }
    }

    pub fn check(&self, size: [u32; 2]) -> Result<(), Error> {
        let fits = self.target.as_ref().map(wgpu::TextureView::texture).is_none_or(|target| {
            target.format() == Label::FORMAT
                && [target.width(), target.height()] == size
                && target.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
                && target.sample_count() == 1
        });
        let rule = "must be an Rg32Uint render attachment of the frame's size, with one sample";
        if fits { Ok(()) } else { Err(Error::new("labels", rule)) }
    }

    /// Call it before the water is drawn.
    pub fn record_opaque(&mut self, device: &gpu::Device, recorder: &mut Recorder, scene: &Canvas) {
        let textures = self.textures.get_or_make(scene.depth.clone(), |scene_depth| {
            let size = [scene_depth.texture().width(), scene_depth.texture().height()];
            let [opaque, depth] = [G_BUFFER, gpu::DEPTH]
                .map(|format| gpu::texture(device, &gpu::texture_desc("labels", size, format)));
            // The first pass cannot bind the texture that it draws to, and reads no other in its place.
            let groups = [&scene.g_buffer, &opaque].map(|opaque| {
                LabelBindings { scene_depth, opaque }.bind(device, &LabelBindings::layout())
            });
            Textures { opaque, depth, groups }
        });
        let group = Some(&textures.groups[0]);
        recorder.fullscreen("labels", loaded(&textures.opaque), &self.opaque, group);
    }

    /// Call it after the water is drawn.
    pub fn record(
        &mut self,
        (device, recorder): (&gpu::Device, &mut Recorder),
        (models, frame): (&Models, &Frame),
        target: &TextureView,
    ) {
        let Some(Textures { depth, groups: [_, group], .. }) = self.textures.get() else { return };
        let labelled = frame.instances.iter().filter_map(|it| Some((it, it.label?)));
        let placements = Vec::from_iter(labelled.clone().map(|(instance, label)| {
            models::placement(
                instance,
                (instance.position - frame.view.eye).as_vec3(),
                label.into(),
            )
        }));
        self.placements.write(device, bytemuck::cast_slice(&placements));
        recorder.fullscreen("labels", loaded(target), &self.water, Some(group));
        let depth = Some((depth, LoadOp::Clear(0.0)));
        let mut pass = recorder.pass("labels", Some(loaded(target)), depth);
        pass.set_pipeline(&self.instances);
        pass.set_bind_group(1, group);
        for (index, (instance, _)) in labelled.enumerate() {
            self.placements.bind(&mut pass, 1, index * size_of::<models::Placement>());
            models.draw_whole(&mut pass, instance.model);
        }
    }
}
