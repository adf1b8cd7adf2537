//! The sky as the water reads it: the upper hemisphere on a disc, blurred level by level.
//!
//! One map serves a panorama, a cube map and the procedural sky, and holds nothing from below the
//! horizon for a reflection to find.

use wgpu::{BindGroup, TextureViewDimension};

use super::filler::Filler;
use super::host::SkyImage;
use super::pyramid::Pyramid;
use super::workshop::{Cached, Workshop};
use crate::gpu;
use crate::recorder::Recorder;

pub struct Dome {
    pub map: Pyramid,
    pipeline: Cached<Option<TextureViewDimension>, (wgpu::BindGroupLayout, Filler)>,
    inputs: Cached<Option<SkyImage>, BindGroup>,
}

impl Dome {
    pub fn new(shop: &Workshop) -> Self {
        // The last level is eight texels across.
        let (size, levels) = (shop.quality.sky_size, shop.quality.sky_size.ilog2() - 2);
        let map = Pyramid::new(
            shop,
            gpu::describe("water sky", [size; 2], gpu::HDR),
            levels,
            "shrink_clamped",
        );
        Self { map, pipeline: Cached::default(), inputs: Cached::default() }
    }

    pub fn record(&mut self, shop: &Workshop, recorder: &mut Recorder, sky: &Option<SkyImage>) {
        let (source, fragment) = match sky {
            None => (None, "from_light"),
            Some(SkyImage::Panorama(texture)) => {
                (Some((texture, TextureViewDimension::D2)), "from_panorama")
            }
            Some(SkyImage::Cube(texture)) => {
                (Some((texture, TextureViewDimension::Cube)), "from_cube")
            }
        };
        let dimension = source.map(|(_, dimension)| dimension);
        let (layout, pipeline) = self.pipeline.get_or(dimension, |_| {
            let types = dimension.map(|dimension| gpu::sampled(gpu::FILTERED, dimension));
            let layout = shop.layout(types.as_slice());
            let pipeline = shop.filler("", ["sky", fragment], Some(&layout), gpu::HDR);
            (layout, pipeline)
        });
        let inputs = self.inputs.get_or(sky.clone(), |_| {
            let view = source.map(|(texture, _)| {
                texture
                    .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
            });
            gpu::bind(&shop.device, layout, view.iter().map(wgpu::BindingResource::TextureView))
        });
        self.map.record(recorder, "water sky", pipeline, Some(inputs));
    }
}
