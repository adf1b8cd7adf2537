//! The props that are part of the bed, as triangles in the world.

use crate::limits::BED_TRIANGLES;
use crate::model::{Scenery, unshaded_rock};
use crate::{Error, Prop, PropSource, Scene};
use glam::{DVec3, Vec3};
use std::collections::HashMap;
use std::rc::Rc;
use wave_core::limits::TRIANGLES;
use wave_core::site::HeightMap;

/// Triangles between reports of progress.
const BATCH: usize = 4096;

/// A model's triangles in its own frame.
type Triangles = Rc<Vec<[Vec3; 3]>>;

/// Goes through a scene's props one at a time, so that memory does not grow with their number.
pub struct BedProps<'a> {
    scene: &'a Scene,
    /// Each with its index among all the props.
    props: Vec<(usize, &'a Prop)>,
    /// Models by their source's `Debug` text, for as long as they total [`TRIANGLES`] at most.
    cache: HashMap<String, Triangles>,
    cached: usize,
}

impl<'a> BedProps<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let props = scene.props.iter().enumerate().filter(|(_, prop)| prop.bed).collect();
        Self { scene, props, cache: HashMap::new(), cached: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.props.is_empty()
    }

    /// Their bounding box, if there are any.
    pub fn bounds(&mut self, progress: &mut dyn FnMut(f64)) -> Result<Option<[DVec3; 2]>, Error> {
        self.fold(None, progress, |bounds: Option<[DVec3; 2]>, triangles| {
            Ok(triangles.as_flattened().iter().fold(bounds, |bounds, &corner| {
                Some(bounds.map_or([corner; 2], |[low, high]| [low.min(corner), high.max(corner)]))
            }))
        })
    }

    /// Raises a map to their tops.
    pub fn raise(
        &mut self,
        map: HeightMap,
        progress: &mut dyn FnMut(f64),
    ) -> Result<HeightMap, Error> {
        self.fold(map, progress, |map, triangles| {
            let raised = map.raised_by(triangles.iter().copied());
            raised.map_err(|error| {
                Error::new(format_args!("each {} {}", error.field(), error.rule()))
            })
        })
    }

    /// Folds all the triangles into `state`, a batch at a time.
    fn fold<T>(
        &mut self,
        mut state: T,
        progress: &mut dyn FnMut(f64),
        mut add: impl FnMut(T, &[[DVec3; 3]]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (scene, count, mut total) = (self.scene, self.props.len(), 0);
        let mut placed = Vec::new();
        for done in 0..count {
            let (index, prop) = self.props[done];
            let blame = |error: Error, key: &str| {
                let error = error.reason_for(format_args!("bed: prop {}", index + 1));
                scene.blame(error, &[("prop", Some(index))], &[key])
            };
            let triangles = self.triangles(&prop.source).map_err(|error| blame(error, "mesh"))?;
            total += triangles.len();
            if total > BED_TRIANGLES {
                let rule =
                    format!("the bed's props must have at most {BED_TRIANGLES} triangles in all");
                return Err(blame(Error::new(rule), "bed"));
            }
            let rotation = prop.rotation.normalize();
            let place = |corner: Vec3| prop.position + rotation * (prop.scale * corner.as_dvec3());
            for batch in triangles.chunks(BATCH) {
                placed.clear();
                placed.extend(batch.iter().map(|corners| corners.map(place)));
                state = add(state, &placed).map_err(|error| blame(error, "position"))?;
                progress(done as f64 / count as f64);
            }
        }
        Ok(state)
    }

    fn triangles(&mut self, source: &PropSource) -> Result<Triangles, Error> {
        let key = format!("{source:?}");
        if let Some(known) = self.cache.get(&key) {
            return Ok(known.clone());
        }
        let model = match *source {
            PropSource::Scenery(Scenery::Rock, seed) => unshaded_rock(seed),
            _ => source.model()?,
        };
        let triangles = model.parts.iter().flat_map(|part| {
            let corner = |index: u32| Vec3::from(part.vertices[index as usize].position);
            part.indices.as_chunks().0.iter().map(move |corners: &[u32; 3]| corners.map(corner))
        });
        let triangles = Rc::new(triangles.collect::<Vec<_>>());
        if self.cached + triangles.len() <= TRIANGLES {
            self.cached += triangles.len();
            self.cache.insert(key, triangles.clone());
        }
        Ok(triangles)
    }
}
