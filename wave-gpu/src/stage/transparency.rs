//! Draws the see-through parts of models, round the water's own pass.
//!
//! The water writes depth, which would hide whatever is blended under it later, and it reads depth,
//! which blended parts do not write. So the fragments that are seen through water are first drawn to a layer of their
//! own, already fogged. After the water, that layer is composited, and then the rest are drawn.

use crate::gpu::{BindGroup, LoadOp, Pass, Pipeline, TextureView};

use super::lit::Lit;
use super::models::{self, Models};
use super::targets::Canvas;
use super::upload::MaterialBindings;
use crate::gpu::{self, Cached, PipelineDesc, Recorder, cleared, loaded};
use wave_render::Materials;

pub struct Transparency {
    submerged: Pipeline,
    emerged: Pipeline,
    composite: Pipeline,
    /// By its size. Its colour is premultiplied.
    layer: Cached<[u32; 2], (TextureView, BindGroup)>,
}

/// What both passes draw with.
pub struct Inputs<'a> {
    pub models: &'a Models,
    pub lit: &'a Lit,
    pub materials: &'a Materials,
    pub scene: &'a Canvas,
}

gpu::bind_group! {
    struct LayerBindings {
        layer: gpu::TEXTURE_2D,
    }
}

impl Transparency {
    pub fn new(lit: &Lit) -> Self {
        let blend = Some(gpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let target = Some(gpu::ColorTargetState { blend, ..gpu::HDR.into() });
        let depth = Some(gpu::DepthStencilState {
            depth_write_enabled: Some(false),
            ..gpu::depth_test(gpu::CompareFunction::Greater)
        });
        let module = lit.module(lit.shader("models.wgsl"), &MaterialBindings::layout());
        let [submerged, emerged] = ["blend_submerged", "blend_emerged"].map(|fragment| {
            let (target, depth) = (target.clone(), depth.clone());
            module.render_pipeline(PipelineDesc { target, depth, ..models::drawn(fragment) })
        });
        let shader = lit.context.shader("transparency.wgsl").group(&LayerBindings::layout());
        let composite = PipelineDesc { fragment: "composite", target, ..Default::default() };
        let composite = lit.context.module(shader).render_pipeline(composite);
        Self { submerged, emerged, composite, layer: Cached::default() }
    }

    /// Call it before the water is drawn.
    pub fn record_submerged(&mut self, recorder: &mut Recorder, inputs: &Inputs) {
        let (device, scene) = (&inputs.lit.context.device, inputs.scene.depth.texture());
        let (layer, _) = self.layer.get_or_make([scene.width(), scene.height()], |&size| {
            let layer = gpu::texture(device, &gpu::texture_desc("transparent", size, gpu::HDR));
            let group = LayerBindings { layer: &layer }.bind(device, &LayerBindings::layout());
            (layer, group)
        });
        let depth = Some((&inputs.scene.depth, LoadOp::Load));
        inputs.draw(recorder.pass("transparent", Some(cleared(layer)), depth), &self.submerged);
    }

    /// Call it after the water is drawn.
    pub fn record_emerged(&self, recorder: &mut Recorder, inputs: &Inputs) {
        let [colour, depth] = inputs.scene.views();
        if let Some((_, layer)) = self.layer.get() {
            recorder.fullscreen("transparent", loaded(colour), &self.composite, Some(layer));
        }
        let depth = Some((depth, LoadOp::Load));
        inputs.draw(recorder.pass("transparent", Some(loaded(colour)), depth), &self.emerged);
    }
}

impl Inputs<'_> {
    fn draw(&self, mut pass: Pass, pipeline: &Pipeline) {
        pass.set_pipeline(pipeline);
        self.lit.bind(&mut pass, self.materials);
        self.models.draw_blended(&mut pass);
    }
}
