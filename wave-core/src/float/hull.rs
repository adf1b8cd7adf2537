//! A hull: the shape that the water acts on, with its fittings.

use super::facets::Facets;
use super::geometry::Geometry;
use super::probes::{Probes, generate};
use super::spatial::Vec6;
use super::tables::{Surface, Tables};
use super::{Coefficients, Fitting, HullDesc, Probe, Thruster};
use crate::error::check;
use crate::mesh::simplify::simplify;
use crate::mesh::subdivide::subdivide;
use crate::mesh::{Solid, bounds, outer};
use crate::settings::{check_physics, check_ranges};
use crate::{Error, Physics, limits};
use alloc::vec::Vec;
use glam::{DMat3, DVec3};

/// Edges to a wavelength. Pressure is linear along each, which loses at most 5% of the wave.
const EDGES_PER_WAVE: f64 = 8.0;

/// The wavelength that every hull resolves unless told otherwise, in metres.
const DEFAULT_WAVELENGTH: f64 = 8.0;

/// The shape that the water acts on: triangles or probes. It never changes, so any number of
/// bodies and threads can share one.
#[derive(Clone, Debug)]
pub struct Hull {
    physics: Physics,
    pub(super) geometry: Geometry,
    /// The centroid in the body's frame. The shape and the fittings are placed about it.
    pub(super) centre: DVec3,
    pub(super) volume: f64,
    /// The volume's covariance: the mean of r·rᵀ about the centroid.
    pub(super) covariance: DMat3,
    pub(super) bounds: [DVec3; 2],
    /// For each degree of freedom, the factor on a face's speed in its added mass.
    pub(super) added_mass_scale: Vec6,
    /// The facets stand for a smooth, round surface.
    pub(super) round: bool,
    pub(super) coefficients: Coefficients,
    /// The description's propellers, foils and other fittings, in that order.
    pub(super) fittings: Vec<Fitting>,
    /// What physics 2 works out beforehand.
    pub(super) tables: Option<Tables>,
}

impl Hull {
    /// A hull of the solid's triangles, or of probes that stand for it.
    ///
    /// # Errors
    /// If a field of `desc` is out of range.
    pub fn new(solid: &Solid, desc: &HullDesc) -> Result<Self, Error> {
        desc.check()?;
        let centre =
            super::check_vector("mesh centre", solid.centroid(), limits::BODY_OFFSET, "m")?;
        let bounds = solid.mesh().bounds();
        let mut mesh = solid.mesh().clone().shifted(-centre);
        let length = (bounds[1] - bounds[0]).max_element();
        let wave = desc.shortest_wave.unwrap_or(length.max(DEFAULT_WAVELENGTH));
        let faces = if desc.physics == Physics::V1 { Vec::new() } else { Surface::faces(&mesh) };
        let geometry = if let Some(count) = desc.probes {
            let (whole, probes) = (Facets::new(mesh), generate(solid, count));
            if probes.is_empty() {
                return Err(Error::new(
                    "probes",
                    "cannot stand for so thin a mesh: use its triangles",
                ));
            }
            Geometry::Probes(Probes::new(
                &probes,
                centre,
                Some((whole.facing_areas(), whole.layers)),
            ))
        } else {
            if mesh.triangles().len() > desc.triangles {
                mesh = simplify(&mesh, desc.triangles);
            }
            // However long the waves, drag needs a few patches on each face to resist a spin.
            let edge = (wave / EDGES_PER_WAVE).min(length);
            Geometry::Facets(Facets::new(subdivide(&mesh, edge, desc.triangles)))
        };
        let hull =
            Self::assemble(geometry, centre, solid.volume(), solid.covariance(), bounds, desc)?;
        Self { round: solid.round, ..hull }.with_tables(Surface::Closed(faces), wave, desc)
    }

    /// A hull of probes that you place yourself.
    ///
    /// # Errors
    /// If there are none or more than 4,096, or a field of a probe or of `desc` is out of range.
    pub fn from_probes(probes: &[Probe], desc: &HullDesc) -> Result<Self, Error> {
        desc.check()?;
        check("probes", probes.len() as f64, 1.0..=limits::PROBES as f64, "")?;
        check_physics(probes, desc.physics)?;
        for (index, probe) in probes.iter().enumerate() {
            check_ranges(probe).map_err(|error| error.within("probe", index))?;
        }
        let volume: f64 = probes.iter().map(|probe| probe.volume).sum();
        let centre =
            probes.iter().map(|probe| probe.position * probe.volume).sum::<DVec3>() / volume;
        let covariance = probes.iter().map(|probe| {
            let own = DMat3::from_diagonal(probe.size * probe.size / 12.0);
            (outer(probe.position - centre) + own) * (probe.volume / volume)
        });
        let corners =
            probes.iter().flat_map(|p| [p.position - 0.5 * p.size, p.position + 0.5 * p.size]);
        let blocks = Probes::new(probes, centre, None);
        let geometry = Geometry::Probes(blocks.clone());
        Self::assemble(geometry, centre, volume, covariance.sum(), bounds(corners), desc)?
            .with_tables(Surface::Blocks(blocks.faces()), f64::INFINITY, desc)
    }

    /// Adds the tables that physics 2 needs, for waves down to this length.
    fn with_tables(self, surface: Surface, wave: f64, desc: &HullDesc) -> Result<Self, Error> {
        if self.physics == Physics::V1 {
            return Ok(self);
        }
        Ok(Self { tables: Some(Tables::new(&self, &surface, wave, desc)?), ..self })
    }

    fn assemble(
        geometry: Geometry,
        centre: DVec3,
        volume: f64,
        covariance: DMat3,
        bounds: [DVec3; 2],
        desc: &HullDesc,
    ) -> Result<Self, Error> {
        let propellers = desc.propellers.iter().enumerate().map(|(index, propeller)| {
            let fitted = Thruster::from(*propeller).fitted(centre);
            fitted.map(Fitting::Thruster).map_err(|error| error.within("propeller", index))
        });
        let foils = desc.foils.iter().enumerate().map(|(index, &foil)| {
            Fitting::Foil(foil).fitted(centre).map_err(|error| error.within("foil", index))
        });
        let others = desc.fittings.iter().enumerate().map(|(index, fitting)| {
            fitting.fitted(centre).map_err(|error| error.within("fitting", index))
        });
        Ok(Self {
            added_mass_scale: added_mass_scale(&geometry, bounds[1] - bounds[0]),
            geometry,
            centre,
            volume,
            covariance,
            bounds,
            physics: desc.physics,
            round: false,
            coefficients: desc.coefficients,
            fittings: propellers.chain(foils).chain(others).collect::<Result<_, _>>()?,
            tables: None,
        })
    }

    /// The version of the physical model that the hull follows.
    pub fn physics(&self) -> Physics {
        self.physics
    }

    /// The volume that the hull displaces when fully submerged, in m³.
    pub fn volume(&self) -> f64 {
        self.volume
    }

    /// The hull's bounding box: its least and greatest corner, in metres in the body's frame.
    pub fn bounds(&self) -> [DVec3; 2] {
        self.bounds
    }

    /// The vertices, or the probes' centres, in metres in the body's frame.
    pub fn points(&self) -> impl ExactSizeIterator<Item = DVec3> + '_ {
        self.geometry.points().iter().map(|&point| point + self.centre)
    }

    /// The triangles after splitting, as indices into [`points`](Self::points). Probes have none.
    pub fn triangles(&self) -> &[[u32; 3]] {
        match &self.geometry {
            Geometry::Facets(facets) => facets.mesh.triangles(),
            Geometry::Probes(_) => &[],
        }
    }

    /// How many points the water is sampled at in each step.
    pub(super) fn sample_count(&self) -> usize {
        let lattice = self.tables.as_ref().map_or(0, Tables::sample_count);
        self.geometry.sample_count() + self.fittings.len() + lattice
    }
}

/// Corrects the added mass in rotation. When a compact body turns, water flows from its advancing
/// faces to its retreating ones, so less moves than the layers predict. A flat strip and a square
/// bar both have 0.55² of the prediction; a long hull in pitch and a catamaran in roll have nearly
/// all.
fn added_mass_scale(geometry: &Geometry, size: DVec3) -> Vec6 {
    let layers = geometry.layers();
    let about = |axis: usize| {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        1.0 - 0.45 * (2.0 * layers[u].max(layers[v]) / size[u].max(size[v])).min(1.0)
    };
    Vec6([1.0, 1.0, 1.0, about(0), about(1), about(2)])
}
