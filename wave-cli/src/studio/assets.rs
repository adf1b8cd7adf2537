//! The models and images that a scene names: in memory, and on a stage.

use super::cast::Models;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::glam::Vec3;
use wave_core::look::GreyImage;
use wave_core::model::{Model, Texture};
use wave_gpu::stage::Stage;
use wave_gpu::{ImageSlot, ObjectShape, SkyImage};
use wave_io::body::Shape;
use wave_io::model::Scenery;
use wave_io::picture::{self, Panorama};
use wave_io::{PropSource, Scene};
use wgpu::util::DeviceExt;

/// Things that are described alike share a model.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Scenery(Scenery, u32),
    /// Descriptions hold floats, so their text is hashed.
    Described(String),
}

impl Key {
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
}

/// All that is kept of one model.
pub struct Figure {
    model: Model,
    coarse: Option<Model>,
    /// How far it reaches from its origin, in metres.
    pub reach: f64,
    /// What the water meets, unless it is a plant or a landscape.
    pub shape: Option<ObjectShape>,
}

impl Figure {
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
        let model = source.model()?;
        let vertices = model.parts.iter().flat_map(|part| &part.vertices);
        let reach = vertices.map(|vertex| Vec3::from(vertex.position).length()).fold(0.0, f32::max);
        // One that is too large to be an object is still drawn.
        let shape =
            solid.then(|| ObjectShape::of_model(coarse.as_ref().unwrap_or(&model)).ok()).flatten();
        Ok(Self { model, coarse, reach: reach.into(), shape })
    }
}

/// A clone shares the data.
#[derive(Clone, Default)]
pub struct Assets {
    figures: HashMap<Key, Arc<Figure>>,
    images: HashMap<ImageSlot, Arc<GreyImage>>,
    caustics: Option<Arc<GreyImage>>,
    falls: Option<Arc<GreyImage>>,
    terrain: Option<Arc<Texture>>,
    panorama: Option<Arc<Panorama>>,
}

impl Assets {
    /// Reads the scene's files. `spare` are the shapes of bodies that may be added later.
    pub fn load(scene: &Scene, spare: &[Shape]) -> Result<Self> {
        let mut assets = Self::default();
        for (prop, number) in scene.props.iter().zip(1..) {
            assets.add(&prop.source).with_context(|| format!("prop {number}"))?;
        }
        for (scatter, number) in scene.scatters.iter().zip(1..) {
            let added = scatter.sources().iter().try_for_each(|source| assets.add(source));
            added.with_context(|| format!("scatter {number}"))?;
        }
        let shapes = scene.bodies.iter().map(|body| &body.shape).chain(spare);
        for (shape, number) in shapes.zip(1..) {
            let source = PropSource::Shape(shape.clone());
            assets.add(&source).with_context(|| format!("body {number}"))?;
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

    fn add(&mut self, source: &PropSource) -> Result<()> {
        if let Entry::Vacant(place) = self.figures.entry(Key::of(source)) {
            place.insert(Figure::new(source)?.into());
        }
        Ok(())
    }

    pub(super) fn figure(&self, key: &Key) -> Result<&Figure> {
        self.figures.get(key).map(Arc::as_ref).context("a model is not loaded")
    }

    /// Gives the stage these images in place of its own, and adds the models. A failure leaves it
    /// as it was.
    pub(super) fn upload(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        stage: &mut Stage,
    ) -> Result<Models> {
        let sky = self.panorama.as_ref().map(|sky| sky_image(device, queue, sky)).transpose()?;
        let mut added = Vec::new();
        let mut add = |model| stage.add_model(device, queue, model).inspect(|&id| added.push(id));
        let ids = self.figures.iter().map(|(key, figure)| {
            Ok((
                key.clone(),
                (add(&figure.model)?, figure.coarse.as_ref().map(&mut add).transpose()?),
            ))
        });
        let ids = ids.collect::<Result<Models>>().and_then(|ids| {
            stage.set_terrain_texture(device, queue, self.terrain.as_deref())?;
            Ok(ids)
        });
        let ids = ids.inspect_err(|_| added.into_iter().for_each(|id| stage.remove_model(id)))?;
        for slot in SLOTS {
            stage.set_image(queue, slot, self.images.get(&slot).map(Arc::as_ref));
        }
        stage.set_caustics_image(queue, self.caustics.as_deref());
        stage.set_falls_image(queue, self.falls.as_deref());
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
