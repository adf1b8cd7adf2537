//! From a body's description to its hull, its mass and its drawn model.

use super::{BodyDesc, Generated, HullSource, Shape};
use crate::Error;
use crate::mesh::MeshFile;
use crate::model::{self, Floater};
use glam::{DMat3, dvec3};
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use wave_core::Surface;
use wave_core::float::{Body, Foil, Hull, HullDesc, Propeller, RUDDER, THROTTLE, Weight};
use wave_core::limits::TRIANGLES;
use wave_core::mesh::{Diagnosis, Mesh, Proxy, Solid};
use wave_core::model::Model;

/// The density of a body that says nothing of its weight, in kg/m³.
const WOOD: f64 = 500.0;

/// The core's refusals name a field, by which a scene's reader finds the line.
pub(crate) enum Refusal {
    Core(wave_core::Error),
    File(Error),
}

impl From<wave_core::Error> for Refusal {
    fn from(error: wave_core::Error) -> Self {
        Self::Core(error)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Core(error) => Self::new(error),
            Refusal::File(error) => error,
        }
    }
}

impl Generated {
    fn floater(self) -> &'static Floater {
        static FLOATERS: [LazyLock<Floater>; 7] = [
            LazyLock::new(model::boat),
            LazyLock::new(model::buoy),
            LazyLock::new(model::wooden_crate),
            LazyLock::new(model::dinghy),
            LazyLock::new(model::ball),
            LazyLock::new(model::ring),
            LazyLock::new(model::duck),
        ];
        &FLOATERS[self as usize]
    }
}

impl Shape {
    /// What is drawn for it.
    ///
    /// # Errors
    /// If a length is out of range, or a model file cannot be read.
    pub fn model(&self) -> Result<Model, Error> {
        match *self {
            Self::Box(size) => model::cuboid(size),
            Self::Sphere(radius) => model::sphere(radius),
            Self::Capsule { radius, length } => model::capsule(radius, length),
            Self::Mesh(ref path, import) => MeshFile::load(path, import)?.model(),
            Self::Model(generated) => Ok(generated.floater().model.clone()),
        }
    }

    /// Boxes, spheres and capsules, which need no repair.
    pub(crate) fn primitive(&self) -> Option<Result<Solid, wave_core::Error>> {
        match *self {
            Self::Box(size) => Some(Solid::cuboid(size)),
            Self::Sphere(radius) => Some(Solid::sphere(radius)),
            Self::Capsule { radius, length } => Some(Solid::capsule(radius, length)),
            Self::Mesh(..) | Self::Model(_) => None,
        }
    }

    fn solid(&self, source: &HullSource) -> Result<(Solid, Option<Diagnosis>), Refusal> {
        let mut repair = source.repair;
        let mesh = match self {
            Self::Mesh(..) if let Some(mesh) = &source.mesh => Mesh::clone(mesh),
            Self::Mesh(path, import) => MeshFile::load(path, *import)
                .and_then(|file| file.mesh(&source.exclude))
                .map_err(Refusal::File)?,
            Self::Model(generated) => Mesh::new(
                generated.floater().hull_vertices.clone(),
                generated.floater().hull_triangles.clone(),
            )?,
            _ => self
                .primitive()
                .transpose()?
                .expect("the other shapes are primitives")
                .mesh()
                .clone(),
        };
        // Our own shapes are sound, and need not be searched for flaws.
        if !matches!(self, Self::Mesh(..))
            && repair.proxy != Proxy::Always
            && repair.below.is_none()
        {
            if let Some(solid) = self.primitive() {
                return Ok((solid?, None));
            }
            repair.proxy = Proxy::Never;
        }
        let (solid, diagnosis) = Solid::repair(&mesh, &repair)?;
        Ok((
            solid,
            Some(diagnosis).filter(|found| found.proxy.is_some() || found.flipped_triangles > 0),
        ))
    }
}

/// Builds a scene's bodies. Those that are alike share one hull.
#[derive(Default)]
pub(crate) struct Yard {
    hulls: HashMap<String, Arc<Hull>>,
    triangles: usize,
}

impl Yard {
    /// The body, and the diagnosis of its mesh if that is new and had to be changed. The hull is
    /// made fine enough for `waves`.
    pub fn build(
        &mut self,
        desc: &BodyDesc,
        waves: Option<&Surface<'_>>,
    ) -> Result<(Body, Option<Diagnosis>), Refusal> {
        let (mesh, rest) =
            (desc.hull.mesh.as_ref(), HullSource { mesh: None, ..desc.hull.clone() });
        let key = format!("{:?}", (&desc.shape, mesh.map(Arc::as_ptr), rest));
        let (hull, diagnosis) = match self.hulls.get(&key) {
            Some(hull) => (hull.clone(), None),
            None => {
                let (hull, diagnosis) = hull(desc, waves)?;
                self.triangles += hull.triangles().len().max(hull.points().len());
                if self.triangles > TRIANGLES {
                    let rule = format!(
                        "the scene's different hulls must have at most {TRIANGLES} triangles in all"
                    );
                    return Err(Refusal::File(Error::new(rule)));
                }
                (self.hulls.entry(key).or_insert(Arc::new(hull)).clone(), diagnosis)
            }
        };

        let floater = desc.floater();
        let own_weight =
            floater.map_or(Weight::Density(WOOD), |floater| Weight::Mass(floater.mass));
        let mut mass = hull.mass(desc.weight.unwrap_or(own_weight))?;
        mass.centre = desc
            .centre_of_mass
            .or(floater.map(|floater| floater.centre_of_mass))
            .unwrap_or(mass.centre);
        mass.inertia = desc.inertia.map_or(mass.inertia, DMat3::from_diagonal);
        let mut body = Body::new(hull, mass).state(desc.state);
        (body.input.controls[THROTTLE], body.input.controls[RUDDER]) = (desc.throttle, desc.rudder);
        body.check()?;
        Ok((body, diagnosis))
    }
}

impl BodyDesc {
    /// The shape that floats, unless probes do.
    pub(crate) fn hull_shape(&self) -> &Shape {
        self.hull.shape.as_ref().unwrap_or(&self.shape)
    }

    fn floater(&self) -> Option<&'static Floater> {
        match self.shape {
            Shape::Model(generated) => Some(generated.floater()),
            _ => None,
        }
    }
}

fn hull(
    body: &BodyDesc,
    waves: Option<&Surface<'_>>,
) -> Result<(Hull, Option<Diagnosis>), Refusal> {
    let mut desc = body.hull.desc.clone();
    if let Some(floater) = body.floater() {
        fit_out(floater, &mut desc);
    }
    if !body.hull.probes.is_empty() {
        return Ok((Hull::from_probes(&body.hull.probes, &desc)?, None));
    }
    if let Some(surface) = waves.filter(|_| desc.shortest_wave.is_none()) {
        desc = desc.for_waves(surface);
    }
    let (solid, diagnosis) = body.hull_shape().solid(&body.hull)?;
    Ok((Hull::new(&solid.translated(body.hull.offset)?, &desc)?, diagnosis))
}

/// Gives a generated boat its gear, unless the scene has given it other.
fn fit_out(floater: &Floater, desc: &mut HullDesc) {
    if let Some(position) = floater.propeller.filter(|_| desc.propellers.is_empty()) {
        desc.propellers.push(Propeller::new(position, 0.45, 9000.0).top_speed(16.0));
    }
    if let Some(position) = floater.rudder.filter(|_| desc.foils.is_empty()) {
        let keel = Foil::keel(dvec3(-0.6, position.y, 0.0), 0.7, 2.5);
        desc.foils.extend([Foil::rudder(position, 0.7, 0.5), keel]);
    }
}
