//! The models and images that a scene names: in memory, and on a stage.

use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use wave_core::look::GreyImage;
use wave_core::model::Model;
use wave_gpu::stage::{ModelId, Stage};
use wave_gpu::{ImageSlot, SkyImage};
use wave_io::body::Shape;
use wave_io::picture::{self, Panorama};
use wave_io::{PropSource, Scene};
use wgpu::util::DeviceExt;

/// Things that are described alike share a model. Descriptions hold floats, so their text is hashed.
pub fn key(source: &PropSource) -> String {
    format!("{source:?}")
}

/// A clone shares the data.
#[derive(Clone, Default)]
pub struct Assets {
    models: HashMap<String, Arc<Model>>,
    images: HashMap<ImageSlot, Arc<GreyImage>>,
    panorama: Option<Arc<Panorama>>,
}

impl Assets {
    /// Reads the scene's files. `spare` are the shapes of bodies that may be added later.
    pub fn load(scene: &Scene, spare: &[Shape]) -> Result<Self> {
        let mut assets = Self::default();
        for (prop, number) in scene.props.iter().zip(1..) {
            assets.add(&prop.source).with_context(|| format!("prop {number}"))?;
        }
        let shapes = scene.bodies.iter().map(|body| &body.shape).chain(spare);
        for (shape, number) in shapes.zip(1..) {
            let source = PropSource::Shape(shape.clone());
            assets.add(&source).with_context(|| format!("body {number}"))?;
        }
        let [first, second] = &scene.images.layers;
        for (slot, path) in SLOTS.into_iter().zip([&scene.images.foam, first, second]) {
            if let Some(path) = path {
                assets.images.insert(slot, picture::grey(path)?.into());
            }
        }
        let panorama = scene.images.panorama.as_ref().map(picture::panorama);
        assets.panorama = panorama.transpose()?.map(Arc::new);
        Ok(assets)
    }

    fn add(&mut self, source: &PropSource) -> Result<()> {
        if let Entry::Vacant(place) = self.models.entry(key(source)) {
            place.insert(source.model()?.into());
        }
        Ok(())
    }

    /// Gives the stage these images in place of its own, and adds the models, by their [`key`].
    /// A failure leaves it as it was.
    pub(super) fn upload(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        stage: &mut Stage,
    ) -> Result<HashMap<String, ModelId>> {
        let sky = self.panorama.as_ref().map(|sky| sky_image(device, queue, sky)).transpose()?;
        let mut ids = HashMap::new();
        for (key, model) in &self.models {
            let added = stage.add_model(device, queue, model);
            let id = added.inspect_err(|_| ids.values().for_each(|&id| stage.remove_model(id)))?;
            ids.insert(key.clone(), id);
        }
        for slot in SLOTS {
            stage.set_image(queue, slot, self.images.get(&slot).map(Arc::as_ref));
        }
        stage.set_sky_image(sky);
        Ok(ids)
    }
}

const SLOTS: [ImageSlot; 3] = [ImageSlot::Foam, ImageSlot::FirstLayer, ImageSlot::SecondLayer];

fn sky_image(device: &wgpu::Device, queue: &wgpu::Queue, sky: &Panorama) -> Result<SkyImage> {
    let ([width, height], most) = (sky.size, device.limits().max_texture_dimension_2d);
    ensure!(
        width.max(height) <= most,
        "panorama must be at most {most} pixels a side on this adapter"
    );
    let half = |value: f32| half::f16::from_f32(value).min(half::f16::MAX).to_bits();
    let pixels = sky.rgb.as_chunks().0.iter();
    let texels: Vec<_> = pixels.map(|&[r, g, b]| [r, g, b, 1.0].map(half)).collect();
    let descriptor = wgpu::TextureDescriptor {
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        ..super::film::describe(sky.size, wgpu::TextureFormat::Rgba16Float)
    };
    let bytes = bytemuck::cast_slice(&texels);
    Ok(SkyImage::Panorama(device.create_texture_with_data(
        queue,
        &descriptor,
        Default::default(),
        bytes,
    )))
}
