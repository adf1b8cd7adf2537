//! The models and images that a scene names: loading them, and uploading them to a stage.

use crate::error::{Error, Result, ensure};
use crate::gpu;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::glam::Vec3;
use wave_core::look::GreyImage;
use wave_core::model::{Model, Texture};
use wave_gpu::stage::{ModelId, Stage};
use wave_gpu::{ImageSlot, ObjectShape, SkyImage};
use wave_io::body::Shape;
use wave_io::model::Scenery;
use wave_io::picture::{self, Panorama};
use wave_io::{PropSource, Scene};
use wgpu::util::DeviceExt;

const SLOTS: [ImageSlot; 3] = [ImageSlot::Foam, ImageSlot::FirstLayer, ImageSlot::SecondLayer];

/// Identifies a model by its description, so that equal props and bodies share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ModelKey {
    Scenery(Scenery, u32),
    /// The description's `Debug` text, since its floats cannot be hashed.
    Described(String),
}

impl ModelKey {
    pub fn of(source: &PropSource) -> Self {
        match source {
            PropSource::Scenery(scenery, seed) => Self::Scenery(*scenery, *seed),
            PropSource::Shape(shape) => Self::of_shape(shape),
            _ => Self::Described(format!("{source:?}")),
        }
    }

    pub fn of_shape(shape: &Shape) -> Self {
        Self::Described(format!("{shape:?}"))
    }

    pub fn find<'a, T>(&self, models: &'a HashMap<Self, T>) -> Result<&'a T> {
        models.get(self).ok_or_else(|| {
            Error::invalid("assets must hold the model of each prop and body: load this scene's")
        })
    }
}

struct LoadedModel {
    fine: Model,
    coarse: Option<Model>,
    /// The distance from its origin to its farthest vertex, in metres.
    radius: f64,
    /// Its shape as an object in the water. Plants and mountains have none.
    shape: Option<ObjectShape>,
}

impl LoadedModel {
    fn new(source: &PropSource) -> Result<Self> {
        let (coarse, solid) = match *source {
            PropSource::Scenery(scenery, seed) => (
                scenery.coarse_model(seed),
                matches!(
                    scenery,
                    Scenery::Rock | Scenery::Jetty | Scenery::Lighthouse | Scenery::Ladder
                ),
            ),
            _ => (None, true),
        };
        let fine = source.model()?;
        let vertices = fine.parts.iter().flat_map(|part| &part.vertices);
        let radius =
            vertices.map(|vertex| Vec3::from(vertex.position).length()).fold(0.0, f32::max);
        // A model that is too large to be an object is still drawn.
        let shape =
            solid.then(|| ObjectShape::of_model(coarse.as_ref().unwrap_or(&fine)).ok()).flatten();
        Ok(Self { fine, coarse, radius: radius.into(), shape })
    }
}

/// A [`LoadedModel`]'s levels of detail on the stage.
pub(crate) struct UploadedModel {
    pub fine: ModelId,
    pub coarse: Option<ModelId>,
    pub radius: f64,
}

pub(crate) type UploadedModels = HashMap<ModelKey, UploadedModel>;

/// A scene's models and images, in memory. They belong to no device, and a clone shares their data.
#[derive(Clone, Default)]
pub struct Assets {
    models: HashMap<ModelKey, Arc<LoadedModel>>,
    images: HashMap<ImageSlot, Arc<GreyImage>>,
    caustics: Option<Arc<GreyImage>>,
    falls: Option<Arc<GreyImage>>,
    terrain: Option<Arc<Texture>>,
    panorama: Option<Arc<Panorama>>,
}

impl Assets {
    /// Reads the files that the scene names, and generates its built-in models.
    ///
    /// # Errors
    /// If a model or an image cannot be read.
    pub fn load(scene: &Scene) -> Result<Self> {
        let mut assets = Self::default();
        for (prop, number) in scene.props.iter().zip(1..) {
            assets.add(&prop.source).map_err(|e| e.context(format_args!("prop {number}")))?;
        }
        for (scatter, number) in scene.scatters.iter().zip(1..) {
            let added = scatter.sources().iter().try_for_each(|source| assets.add(source));
            added.map_err(|e| e.context(format_args!("scatter {number}")))?;
        }
        for (body, number) in scene.bodies.iter().zip(1..) {
            assets.add_shape(&body.shape).map_err(|e| e.context(format_args!("body {number}")))?;
        }
        let grey = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| picture::grey(path).map(Arc::new)).transpose()
        };
        let [first, second] = &scene.images.layers;
        for (slot, path) in SLOTS.into_iter().zip([&scene.images.foam, first, second]) {
            assets.images.extend(grey(path)?.map(|image| (slot, image)));
        }
        (assets.caustics, assets.falls) =
            (grey(&scene.images.caustics)?, grey(&scene.images.falls)?);
        assets.terrain =
            scene.images.terrain.as_ref().map(picture::colours).transpose()?.map(Arc::new);
        let panorama = scene.images.panorama.as_ref().map(picture::panorama);
        assets.panorama = panorama.transpose()?.map(Arc::new);
        Ok(assets)
    }

    /// Loads the model of a body that may be added to the scene later.
    ///
    /// # Errors
    /// If the model cannot be read.
    pub fn add_shape(&mut self, shape: &Shape) -> Result<()> {
        self.add(&PropSource::Shape(shape.clone()))
    }

    fn add(&mut self, source: &PropSource) -> Result<()> {
        if let Entry::Vacant(entry) = self.models.entry(ModelKey::of(source)) {
            entry.insert(LoadedModel::new(source)?.into());
        }
        Ok(())
    }

    pub(crate) fn object_shape(&self, key: &ModelKey) -> Result<Option<&ObjectShape>> {
        Ok(key.find(&self.models)?.shape.as_ref())
    }

    /// Replaces the stage's images and adds the models to it. A failure leaves it as it was.
    pub(crate) fn upload(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        stage: &mut Stage,
    ) -> Result<UploadedModels> {
        let sky = self.panorama.as_ref().map(|sky| sky_image(device, queue, sky)).transpose()?;
        let mut added = Vec::new();
        let mut add = |model| stage.add_model(device, queue, model).inspect(|&id| added.push(id));
        let models = self.models.iter().map(|(key, model)| {
            let fine = add(&model.fine)?;
            let coarse = model.coarse.as_ref().map(&mut add).transpose()?;
            Ok((key.clone(), UploadedModel { fine, coarse, radius: model.radius }))
        });
        let models = models.collect::<Result<UploadedModels>>().and_then(|models| {
            stage.set_terrain_texture(device, queue, self.terrain.as_deref())?;
            Ok(models)
        });
        let models =
            models.inspect_err(|_| added.into_iter().for_each(|id| stage.remove_model(id)))?;
        for slot in SLOTS {
            stage.set_image(queue, slot, self.images.get(&slot).map(Arc::as_ref));
        }
        stage.set_caustics_image(queue, self.caustics.as_deref());
        stage.set_falls_image(queue, self.falls.as_deref());
        stage.set_sky_image(sky);
        Ok(models)
    }
}

fn sky_image(device: &wgpu::Device, queue: &wgpu::Queue, sky: &Panorama) -> Result<SkyImage> {
    let ([width, height], most) = (sky.size, device.limits().max_texture_dimension_2d);
    ensure!(
        width.max(height) <= most,
        "panorama must be at most {most} pixels a side on this adapter"
    );
    let half = |value: f32| half::f16::from_f32(value).min(half::f16::MAX).to_bits();
    let pixels = sky.rgb.as_chunks().0.iter();
    let texels: Vec<_> = pixels.map(|&[r, g, b]| [r, g, b, 1.0].map(half)).collect();
    let (format, usage) = (wgpu::TextureFormat::Rgba16Float, wgpu::TextureUsages::TEXTURE_BINDING);
    let descriptor = gpu::texture_2d("panorama", sky.size, format, usage);
    let bytes = bytemuck::cast_slice(&texels);
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), bytes);
    Ok(SkyImage::Panorama(texture))
}
