//! The models and images that a scene names: loading them, and uploading them to a stage.

use crate::SceneState;
use crate::error::{Error, Result};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wave_core::glam::{DVec3, Vec3};
use wave_core::look::{GreyImage, NormalMap};
use wave_core::model::{Alpha, Model, Texture};
use wave_gpu::stage::{ModelId, Stage};
use wave_gpu::{ImageSlot, LayerSlot, ObjectShape};
use wave_io::body::Shape;
use wave_io::model::Scenery;
use wave_io::picture::{self, Panorama};
use wave_io::{PropSource, Scene};

const SLOTS: [ImageSlot; 3] = [ImageSlot::Foam, ImageSlot::FirstLayer, ImageSlot::SecondLayer];

/// Identifies a model by its description, so that equal props and bodies share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ModelKey {
    Scenery(Scenery, u32),
    Rope,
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
    /// Its shape as an object in the water. Plants and mountains have none.
    shape: Option<ObjectShape>,
}

impl LoadedModel {
    fn new(source: &PropSource) -> Result<Self, wave_io::Error> {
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
        // A model that is too large to be an object is still drawn.
        let shape =
            solid.then(|| ObjectShape::of_model(coarse.as_ref().unwrap_or(&fine)).ok()).flatten();
        Ok(Self { fine, coarse, shape })
    }
}

/// A [`LoadedModel`]'s levels of detail on the stage.
pub(crate) struct UploadedModel {
    pub fine: ModelId,
    pub coarse: Option<ModelId>,
}

pub(crate) type UploadedModels = HashMap<ModelKey, UploadedModel>;

/// A scene's models and images, in memory. They belong to no device, and a clone shares their data.
#[derive(Clone, Default)]
pub struct Assets {
    models: HashMap<ModelKey, Arc<LoadedModel>>,
    images: HashMap<ImageSlot, Arc<GreyImage>>,
    normal_maps: [Option<Arc<NormalMap>>; 2],
    caustics: Option<Arc<GreyImage>>,
    falls: Option<Arc<GreyImage>>,
    terrain: Option<Arc<Texture>>,
    panorama: Option<Arc<Panorama>>,
    warnings: Vec<String>,
}

impl Assets {
    /// The triangles that each of the scene's bodies is drawn with, in the world.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If these are not the assets of that scene.
    pub fn body_triangles(
        &self,
        state: &SceneState,
    ) -> Result<Vec<impl Iterator<Item = [DVec3; 3]>>> {
        let each = state.scene.bodies.iter().zip(state.body_states()).map(|(body, pose)| {
            let model = &ModelKey::of_shape(&body.shape).find(&self.models)?.fine;
            let rotation = pose.rotation.normalize();
            Ok(model.parts.iter().flat_map(move |part| {
                let corner = move |index: u32| {
                    pose.position
                        + rotation * Vec3::from(part.vertices[index as usize].position).as_dvec3()
                };
                part.indices
                    .as_chunks()
                    .0
                    .iter()
                    .map(move |triangle: &[u32; 3]| triangle.map(corner))
            }))
        });
        each.collect()
    }

    /// Reads the files that the scene names, and generates its built-in models.
    ///
    /// # Errors
    /// If a model or an image cannot be read.
    pub fn load(scene: &Scene) -> Result<Self> {
        let mut assets = Self::default();
        let mut add = |source: &PropSource, table: &str, number: usize| {
            assets.add(source).map_err(|error| match source {
                PropSource::Shape(Shape::Mesh(path, _)) => {
                    let located = scene.locate(path, error.clone());
                    if located == error { numbered(error, table, number) } else { located.into() }
                }
                _ => numbered(error, table, number),
            })
        };
        for (prop, number) in scene.props.iter().zip(1..) {
            add(&prop.source, "prop", number)?;
        }
        for (scatter, number) in scene.scatters.iter().zip(1..) {
            scatter.sources().iter().try_for_each(|source| add(source, "scatter", number))?;
        }
        for (body, number) in scene.bodies.iter().zip(1..) {
            add(&PropSource::Shape(body.shape.clone()), "body", number)?;
        }
        if !scene.lines.is_empty() {
            let rope = LoadedModel { fine: wave_io::model::rope(), coarse: None, shape: None };
            assets.models.insert(ModelKey::Rope, rope.into());
        }
        let (images, grey) = (&scene.images, |path| read(scene, path, |path| picture::grey(path)));
        let [first, second] = &images.layers;
        for (slot, path) in SLOTS.into_iter().zip([&images.foam, first, second]) {
            assets.images.extend(grey(path)?.map(|image| (slot, image)));
        }
        for (map, path) in assets.normal_maps.iter_mut().zip(&images.normals) {
            *map = read(scene, path, |path| picture::normal_map(path))?;
        }
        (assets.caustics, assets.falls) = (grey(&images.caustics)?, grey(&images.falls)?);
        assets.terrain = read(scene, &images.terrain, |path| picture::colours(path))?;
        assets.panorama = read(scene, &images.panorama, |path| picture::panorama(path))?;
        if let Some(files) = &images.cube {
            let locate = |error: wave_io::Error| match error.path() {
                Some(path) => scene.locate(path, error.clone()),
                None => error,
            };
            assets.panorama = Some(picture::cube_map(files).map_err(locate)?.into());
        }
        Ok(assets)
    }

    /// Lines for the user on what was left out of the models, such as a texture that cannot be read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Loads the model of a body that may be added to the scene later.
    ///
    /// # Errors
    /// If the model cannot be read.
    pub fn add_shape(&mut self, shape: &Shape) -> Result<()> {
        Ok(self.add(&PropSource::Shape(shape.clone()))?)
    }

    fn add(&mut self, source: &PropSource) -> Result<(), wave_io::Error> {
        if let Entry::Vacant(entry) = self.models.entry(ModelKey::of(source)) {
            let model = entry.insert(LoadedModel::new(source)?.into());
            self.warnings.extend_from_slice(&model.fine.warnings);
        }
        Ok(())
    }

    pub(crate) fn object_shape(&self, key: &ModelKey) -> Result<Option<&ObjectShape>> {
        Ok(key.find(&self.models)?.shape.as_ref())
    }

    /// Whether every part of a model is see-through.
    pub(crate) fn is_transparent(&self, key: &ModelKey) -> Result<bool> {
        let mut parts = key.find(&self.models)?.fine.parts.iter();
        Ok(parts
            .all(|part| matches!(part.material.alpha, Alpha::Blend { opacity } if opacity < 1.0)))
    }

    /// Replaces the stage's images and adds the models to it. A failure leaves it as it was.
    pub(crate) fn upload(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        stage: &mut Stage,
    ) -> Result<UploadedModels> {
        let mut added = Vec::new();
        let mut add = |model| stage.add_model(device, queue, model).inspect(|&id| added.push(id));
        let models = self.models.iter().map(|(key, model)| {
            let fine = add(&model.fine)?;
            let coarse = model.coarse.as_ref().map(&mut add).transpose()?;
            Ok((key.clone(), UploadedModel { fine, coarse }))
        });
        let models = models.collect::<Result<UploadedModels>>().and_then(|models| {
            stage.set_terrain_texture(device, queue, self.terrain.as_deref())?;
            stage.set_panorama(device, queue, self.panorama.as_deref())?;
            Ok(models)
        });
        let models =
            models.inspect_err(|_| added.into_iter().for_each(|id| stage.remove_model(id)))?;
        for slot in SLOTS {
            stage.set_image(queue, slot, self.images.get(&slot).map(Arc::as_ref));
        }
        for (slot, map) in [LayerSlot::First, LayerSlot::Second].into_iter().zip(&self.normal_maps)
        {
            stage.set_normal_map(queue, slot, map.as_deref());
        }
        stage.set_caustics_image(queue, self.caustics.as_deref());
        stage.set_falls_image(queue, self.falls.as_deref());
        Ok(models)
    }
}

fn numbered(error: wave_io::Error, table: &str, number: usize) -> Error {
    Error::from(error).context(format_args!("{table} {number}"))
}

/// Reads an image if the scene names one. An error has the line that does.
fn read<T>(
    scene: &Scene,
    path: &Option<PathBuf>,
    reader: fn(&Path) -> Result<T, wave_io::Error>,
) -> Result<Option<Arc<T>>> {
    let read = |path| reader(path).map(Arc::new).map_err(|error| scene.locate(path, error).into());
    path.as_deref().map(read).transpose()
}
