//! From a body's description to its hull, its mass and its drawn model.

use super::{BodyDesc, Generated, HullSource, Shape};
use crate::Error;
use crate::mesh::{self, MeshFile};
use crate::model::{self, Floater};
use glam::dvec3;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use wave_core::float::{Body, Fitting, Foil, Hull, HullDesc, Propeller, Thruster, Weight};
use wave_core::limits::TRIANGLES;
use wave_core::mesh::{Mesh, Proxy, Solid};
use wave_core::model::Model;
use wave_core::{Physics, Surface};

/// The density of a body that is given no weight, in kg/m³: that of softwood.
const DEFAULT_DENSITY: f64 = 500.0;

/// Why a body could not be built. The core's errors name a field, from which a scene's reader finds
/// the line.
pub(crate) enum BuildError {
    Core(wave_core::Error),
    File(Error),
}

impl From<wave_core::Error> for BuildError {
    fn from(error: wave_core::Error) -> Self {
        Self::Core(error)
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::File(error)
    }
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Core(error) => Self::new(error),
            BuildError::File(error) => error,
        }
    }
}

impl Generated {
    fn floater(self) -> &'static Floater {
        static FLOATERS: [LazyLock<Floater>; 8] = [
            LazyLock::new(model::boat),
            LazyLock::new(model::buoy),
            LazyLock::new(model::wooden_crate),
            LazyLock::new(model::dinghy),
            LazyLock::new(model::ball),
            LazyLock::new(model::ring),
            LazyLock::new(model::duck),
            LazyLock::new(model::speedboat),
        ];
        &FLOATERS[self as usize]
    }
}

impl Shape {
    /// The model that is drawn for this shape.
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
            Self::Triangles(ref mesh) => Ok(mesh::flat_shaded(mesh)),
        }
    }

    /// Boxes, spheres and capsules, which need no repair.
    pub(crate) fn primitive(&self) -> Option<Result<Solid, wave_core::Error>> {
        match *self {
            Self::Box(size) => Some(Solid::cuboid(size)),
            Self::Sphere(radius) => Some(Solid::sphere(radius)),
            Self::Capsule { radius, length } => Some(Solid::capsule(radius, length)),
            Self::Mesh(..) | Self::Model(_) | Self::Triangles(_) => None,
        }
    }

    /// The solid, and notes on what was in doubt or was repaired.
    fn solid(&self, source: &HullSource) -> Result<(Solid, Vec<String>), BuildError> {
        let (mut repair, mut notes) = (source.repair, Vec::new());
        let mesh = match self {
            Self::Mesh(..) if let Some(mesh) = &source.mesh => Mesh::clone(mesh),
            Self::Mesh(path, import) => {
                let file = MeshFile::load(path, *import)?;
                notes = file.shape_warnings();
                file.mesh(&source.exclude)?
            }
            Self::Triangles(mesh) => Mesh::clone(mesh),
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
        // Built-in shapes are watertight, and need no search for flaws.
        if !self.is_mesh() && repair.proxy != Proxy::Always && repair.below.is_none() {
            if let Some(solid) = self.primitive() {
                return Ok((solid?, notes));
            }
            repair.proxy = Proxy::Never;
        }
        let (solid, diagnosis) = Solid::repair(&mesh, &repair)?;
        if diagnosis.proxy.is_some() || diagnosis.flipped_triangles > 0 {
            notes.push(diagnosis.to_string());
        }
        Ok((solid, notes))
    }
}

/// Builds a scene's bodies, so that those with the same hull description share one hull.
#[derive(Default)]
pub(crate) struct HullCache {
    hulls: HashMap<String, Arc<Hull>>,
    triangles: usize,
}

impl HullCache {
    /// The body, and any notes on its mesh if that was not in the cache.
    /// The hull is subdivided to resolve the waves of `surface`.
    pub fn build(
        &mut self,
        desc: &BodyDesc,
        surface: Option<&Surface<'_>>,
    ) -> Result<(Body, Vec<String>), BuildError> {
        let (mesh, rest) =
            (desc.hull.mesh.as_ref(), HullSource { mesh: None, ..desc.hull.clone() });
        let key = format!("{:?}", (&desc.shape, mesh.map(Arc::as_ptr), rest));
        let (hull, notes) = match self.hulls.get(&key) {
            Some(hull) => (hull.clone(), Vec::new()),
            None => {
                let (hull, notes) = build_hull(desc, surface)?;
                self.triangles += hull.triangles().len().max(hull.points().len());
                if self.triangles > TRIANGLES {
                    let rule = format!(
                        "the scene's different hulls must have at most {TRIANGLES} triangles in all"
                    );
                    return Err(BuildError::File(Error::new(rule)));
                }
                (self.hulls.entry(key).or_insert(Arc::new(hull)).clone(), notes)
            }
        };

        let floater = desc.floater();
        let own_weight =
            floater.map_or(Weight::Density(DEFAULT_DENSITY), |floater| Weight::Mass(floater.mass));
        let mut mass = hull.mass(desc.weight.unwrap_or(own_weight))?;
        mass.centre = desc
            .centre_of_mass
            .or(floater.map(|floater| floater.centre_of_mass))
            .unwrap_or(mass.centre);
        mass.inertia = desc.inertia_tensor().unwrap_or(mass.inertia);
        let mut body = Body::new(hull, mass).state(desc.state);
        body.input.controls = desc.controls();
        body.check()?;
        Ok((body, notes))
    }
}

impl BodyDesc {
    /// Builds this body alone, with a hull that resolves the waves of `surface`. Also returns
    /// warnings for the user: that its mesh was repaired, or that it will sink or capsize.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If a mesh cannot be read or cannot float, or a number is out of range.
    pub fn build(&self, surface: &Surface<'_>) -> Result<(Body, Vec<String>), Error> {
        let (body, mut warnings) = HullCache::default().build(self, Some(surface))?;
        let stability = body.hull.warning(&body.mass).map_err(Error::new)?;
        warnings.extend(stability.map(|warning| warning.to_string()));
        Ok((body, warnings))
    }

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

fn build_hull(
    body: &BodyDesc,
    surface: Option<&Surface<'_>>,
) -> Result<(Hull, Vec<String>), BuildError> {
    let mut desc = body.hull.desc.clone();
    if let Some(floater) = body.floater() {
        add_default_fittings(floater, &mut desc);
    }
    if !body.hull.probes.is_empty() {
        return Ok((Hull::from_probes(&body.hull.probes, &desc)?, Vec::new()));
    }
    if let Some(surface) = surface.filter(|_| desc.shortest_wave.is_none()) {
        desc = desc.for_waves(surface);
    }
    let (solid, notes) = body.hull_shape().solid(&body.hull)?;
    Ok((Hull::new(&solid.translated(body.hull.offset)?, &desc)?, notes))
}

/// Gives a generated boat what drives it and its foils, unless the scene lists its own of each.
fn add_default_fittings(floater: &Floater, desc: &mut HullDesc) {
    let has = |is: fn(&Fitting) -> bool| desc.fittings.iter().any(is);
    let needs_drive = desc.propellers.is_empty() && !has(|it| matches!(it, Fitting::Thruster(_)));
    let needs_foils = desc.foils.is_empty() && !has(|it| matches!(it, Fitting::Foil(_)));
    if let Some(position) = floater.propeller.filter(|_| needs_drive) {
        // Physics 1 gives the hull more drag at speed.
        let top_speed = if desc.physics == Physics::V1 { 16.0 } else { 12.0 };
        desc.propellers.push(Propeller::new(position, 0.45, 9000.0).top_speed(top_speed));
    }
    if let Some(position) = floater.rudder.filter(|_| needs_foils) {
        let keel = |x, span, chord| Foil::keel(dvec3(x, position.y, 0.0), span, chord);
        desc.foils.push(Foil::rudder(position, 0.7, 0.5));
        match desc.physics {
            Physics::V1 => desc.foils.push(keel(-0.6, 0.7, 2.5)),
            // A long keel resists yaw, which one foil amidships would not. So it is a skeg and a forefoot.
            _ => desc.foils.extend([keel(-2.5, 0.85, 1.0), keel(2.0, 0.68, 1.0)]),
        }
    }
    let Some(position) = floater.outboard.filter(|_| needs_drive) else { return };
    if desc.physics == Physics::V1 {
        desc.propellers.push(Propeller::new(position, 0.33, 5000.0));
        desc.foils.extend(needs_foils.then(|| Foil::rudder(position, 0.35, 0.18)));
    } else {
        let outboard = Thruster::with_power(position, 0.33, 50e3).max_angle(25.0);
        desc.fittings.push(Fitting::Thruster(outboard));
    }
}
