//! What physics 2 works out when a hull is built: its hydrodynamic coefficients at several
//! waterlines, with each of its six sides up, and far under the surface.
//!
//! Upright and submerged, they come from the boundary-element method. With another side up they are
//! estimates, in which each face moves a layer of water.

mod blend;
mod complex;
mod cut;
mod form;
mod green;
mod lattice;
mod level;
mod michell;
mod modes;
mod own;
mod panels;
mod radiation;

pub(super) use blend::Blend;
pub(super) use form::{FACE_PRESSURE, Form};
pub(super) use lattice::{Column, MeanWater};
pub(super) use level::Level;

use super::geometry::Geometry;
use super::mass::inertia_of;
use super::spatial::Vec6;
use super::wetted::WaterSample;
use super::{Hull, HullDesc, dynamics};
use crate::Error;
use crate::mesh::clip::WorldAxes;
use crate::mesh::simplify::simplify;
use crate::mesh::{Mesh, area_vector};
use alloc::vec::Vec;
use cut::{Face, bounds, halves};
use form::Windage;
use glam::{DMat3, DVec3, Vec3Swizzles};
use lattice::Lattice;
use level::Builder;
use own::{OwnMatrices, ResistanceCurve};

/// The waterlines of the upright side and of the others, each as the mean of its share of the
/// hull's height and its share of the hull's volume.
const UPRIGHT_LEVELS: [f64; 8] = [0.04, 0.14, 0.26, 0.38, 0.5, 0.63, 0.77, 0.92];
const OTHER_LEVELS: [f64; 3] = [0.06, 0.5, 0.92];

/// The waterline at which a hull's form is measured.
const USUAL_LEVEL: f64 = 0.35;

/// The most added mass of a hull that is just awash, over its volume. A plate under a thin layer of
/// water has little at the frequencies of waves, and with more a sheet would not regain the surface.
const AWASH: f64 = 4.0;

/// A mesh with more triangles is simplified for the tables.
const MOST_FACES: usize = 2048;

/// The least and the most panels on half a hull. A finer mesh gets more, and so does one with much
/// surface for its volume.
const PANELS: [usize; 2] = [48, 96];

/// The index of the side that has +Y up.
const UPRIGHT: usize = 2;

/// The triangles that a hull's tables are made from, about its centroid.
pub(super) enum Surface {
    Closed(Vec<Face>),
    /// Blocks that may touch and overlap, which the boundary-element method cannot take.
    Blocks(Vec<Face>),
}

impl Surface {
    pub fn faces(mesh: &Mesh) -> Vec<Face> {
        let simpler = (mesh.triangles().len() > MOST_FACES).then(|| simplify(mesh, MOST_FACES));
        simpler.as_ref().unwrap_or(mesh).corners().collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tables {
    /// With +X, −X, +Y, −Y, +Z and −Z up.
    sides: Vec<Side>,
    /// In the upright side's axes.
    deep: Level,
    /// Under this much water, a hull no longer feels the surface.
    deep_cover: f64,
    pub form: Form,
    /// The inertia tensor of a unit of its mass, in the hull's axes, for friction's torque.
    pub gyration: DMat3,
    pub resistance: Option<ResistanceCurve>,
    pub has_own_damping: bool,
}

/// A hull with one of its sides up.
#[derive(Clone, Debug)]
pub(super) struct Side {
    /// Its axes in the hull's frame. Y is up, and X is the hull's long axis unless that is up.
    pub axes: WorldAxes,
    pub lattice: Lattice,
    /// From dry to wholly wet.
    pub levels: Vec<Level>,
}

impl Tables {
    /// `wave` is the shortest that the hull should feel.
    pub fn new(hull: &Hull, surface: &Surface, wave: f64, desc: &HullDesc) -> Result<Self, Error> {
        let (own, resistance) =
            (OwnMatrices::new(hull, desc)?, ResistanceCurve::new(&desc.resistance)?);
        let (Surface::Closed(faces) | Surface::Blocks(faces)) = surface;
        let size = hull.bounds[1] - hull.bounds[0];
        let long = if size.z > 1.5 * size.x { DVec3::Z } else { DVec3::X };
        let axes_of = |index: usize| {
            let up = DVec3::AXES[index / 2] * if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let x = if up.dot(long) == 0.0 { long } else { DVec3::Y };
            WorldAxes { x, up, z: x.cross(up) }
        };
        let in_axes = |axes: WorldAxes| {
            Vec::from_iter(faces.iter().map(|face| face.map(|p| axes.to_world(p))))
        };

        let (upright, plan) =
            (in_axes(axes_of(UPRIGHT)), axes_of(UPRIGHT).to_world(size).abs().xz());
        let usual = Waterlines::new(hull, axes_of(UPRIGHT)).height(USUAL_LEVEL);
        let wet = &halves(&upright, 1, usual)[0];
        let mut form = Form::new(&upright, if wet.is_empty() { &upright } else { wet });
        if let (Geometry::Probes(_), Surface::Closed(_)) = (&hull.geometry, surface) {
            // A probe is square to the flow, where the faces that it stands for are not.
            let mean = 0.5 * (form.bluntness[0] + form.bluntness[1]);
            form.bluntness = [mean * libm::cbrt(libm::sqrt(mean)); 2];
        }
        // The lattice costs a step about an eighth as much as the hull's own points do.
        let (wave, detail) = match &hull.geometry {
            Geometry::Facets(facets) => (wave, facets.mesh.triangles().len()),
            Geometry::Probes(probes) => (f64::INFINITY, 8 * probes.centres.len()),
        };
        let counts = lattice::counts(plan, wave, detail / 30);
        let area: f64 = faces.iter().map(|&face| area_vector(face).length()).sum();
        let intricacy = area / libm::cbrt(hull.volume * hull.volume);
        let count = (detail / 6).max((9.0 * intricacy) as usize).clamp(PANELS[0], PANELS[1]);
        let panels = matches!(surface, Surface::Closed(_)).then_some(count);

        let (mut sides, mut deep) = (Vec::new(), Level::default());
        for index in 0..6 {
            let axes = axes_of(index);
            let (faces, waterlines) = (in_axes(axes), Waterlines::new(hull, axes));
            let (lattice, symmetric) =
                (Lattice::new(bounds(&faces), counts), is_symmetric(hull, &faces, axes));
            let builder = Builder {
                faces: &faces,
                lattice: &lattice,
                symmetric,
                panels: panels
                    .filter(|_| index == UPRIGHT)
                    .map(|count| if symmetric { count } else { 3 * count / 2 }),
                layers: axes.to_world(hull.geometry.layers()).abs(),
                scale: Vec6::new(DVec3::ONE, axes.to_world(hull.added_mass_scale.angular()).abs()),
                slenderness: if axes.x == long { form.slenderness } else { 0.0 },
            };
            let level =
                |height: f64, submerged: bool| builder.level(waterlines.measure(height), submerged);
            let shares = if index == UPRIGHT { &UPRIGHT_LEVELS[..] } else { &OTHER_LEVELS };
            let mut levels =
                Vec::from_iter(shares.iter().map(|&share| level(waterlines.height(share), false)));
            let [keel, top] = waterlines.span;
            let [waterline, area, volume] = waterlines.measure(top);
            let (first, last) = (&levels[0], &levels[levels.len() - 1]);
            let dry = Level {
                waterline: keel,
                length: first.length,
                tails: first.tails.map(|tail| form::Tail { sections: [0.0; 2], ..tail }),
                windage: Windage::new(&faces),
                ..Level::default()
            };
            let windage = Windage { areas: [DVec3::ZERO; 2], ..last.windage };
            let mut awash =
                Level { waterline, area, volume, draft: top - keel, windage, ..last.clone() };
            let seakeeping = &mut awash.seakeeping;
            seakeeping
                .scale([(AWASH * volume / seakeeping.added_mass.0[1].0[1].max(1e-30)).min(1.0); 2]);
            levels.push(awash);
            if index == UPRIGHT {
                deep = level(top, true);
                own.apply(hull, axes, &mut deep.seakeeping);
            }
            levels.iter_mut().for_each(|level| own.apply(hull, axes, &mut level.seakeeping));
            levels.insert(0, dry);
            sides.push(Side { axes, lattice, levels });
        }
        let gyration = inertia_of(hull.covariance);
        Ok(Self {
            sides,
            deep,
            deep_cover: 0.5 * plan.min_element(),
            form,
            gyration,
            resistance,
            has_own_damping: desc.damping_matrix.is_some(),
        })
    }

    /// How many points the lattice samples the water at.
    pub fn sample_count(&self) -> usize {
        2 * self.upright().lattice.column_count()
    }

    pub fn upright(&self) -> &Side {
        &self.sides[UPRIGHT]
    }

    /// The side that is most nearly up.
    pub fn uppermost(&self, up: DVec3) -> &Side {
        self.side(up, up.abs().max_position())
    }

    fn side(&self, up: DVec3, axis: usize) -> &Side {
        &self.sides[2 * axis + usize::from(up[axis] < 0.0)]
    }
}

/// Whether a hull's bounds and volume show no departure from symmetry about z = 0, in these axes.
fn is_symmetric(hull: &Hull, faces: &[Face], axes: WorldAxes) -> bool {
    let [low, high] = bounds(faces);
    let moment = |a: DVec3, b: DVec3| a.dot(hull.covariance * b);
    let is_square = |a: DVec3| {
        moment(a, axes.z) * moment(a, axes.z) < 1e-4 * moment(a, a) * moment(axes.z, axes.z)
    };
    (low.z + high.z).abs() < 0.01 * (high.z - low.z) && is_square(axes.x) && is_square(axes.up)
}

/// A hull's waterlines with one side up.
struct Waterlines<'a> {
    hull: &'a Hull,
    axes: WorldAxes,
    span: [f64; 2],
    /// At even heights, the mean of the shares of the height and of the volume.
    shares: [f64; 9],
}

impl<'a> Waterlines<'a> {
    fn new(hull: &'a Hull, axes: WorldAxes) -> Self {
        let mut all = Self { hull, axes, span: hull.geometry.span(axes.up), shares: [0.0; 9] };
        let [keel, top] = all.span;
        let volumes: [f64; 9] =
            core::array::from_fn(|i| all.measure(keel + (top - keel) * i as f64 / 8.0)[2]);
        all.shares =
            core::array::from_fn(|i| 0.5 * (i as f64 / 8.0 + volumes[i] / volumes[8].max(1e-30)));
        all
    }

    fn height(&self, share: f64) -> f64 {
        let index = self.shares[1..8].iter().take_while(|&&below| below < share).count();
        let within =
            (share - self.shares[index]) / (self.shares[index + 1] - self.shares[index]).max(1e-9);
        self.span[0] + (self.span[1] - self.span[0]) * (index as f64 + within.clamp(0.0, 1.0)) / 8.0
    }

    /// The height again, the wetted area and the displaced volume. A flat top counts as wet.
    fn measure(&self, height: f64) -> [f64; 3] {
        let mut points = Vec::new();
        self.hull.geometry.positions(self.axes, &mut points);
        let surface = height + 1e-9 * (self.span[1] - self.span[0]);
        let samples =
            Vec::from_iter(points.iter().map(|point| WaterSample::still(surface - point.y)));
        let displaced = dynamics::still(self.hull, &samples, self.axes).0;
        [height, displaced.wetted_area, displaced.volume]
    }
}
