//! Static models: placed one by one, or scattered over the ground.

use crate::body::Shape;
use crate::model::Scenery;
use crate::model::noise::Rng;
use crate::terrain::noise::fractal;
use crate::{Error, Scene};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use std::f64::consts::TAU;
use wave_core::Sea;
use wave_core::model::Model;
use wave_core::site::Site;

/// How many different rocks or plants a scatter has.
const VARIETIES: u32 = 4;
/// Rejection sampling attempts for each instance requested.
const ATTEMPTS: usize = 200;
/// The width of a grove, in metres.
const GROVE: f64 = 35.0;

/// A static model placed in the scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// What is drawn.
    pub source: PropSource,
    /// Where its origin is, in metres.
    pub position: DVec3,
    /// The rotation from model to world axes. It need not be of unit length.
    pub rotation: DQuat,
    /// The scale along each of the model's axes.
    pub scale: DVec3,
    /// Whether `position.y` is measured from the bed.
    pub grounded: bool,
    /// Whether its top is part of the bed, so that it has a shore and bodies ground on it.
    pub bed: bool,
}

impl Prop {
    /// A prop at the origin, with no rotation or scaling.
    pub fn new(source: PropSource) -> Self {
        let (position, rotation, scale) = (DVec3::ZERO, DQuat::IDENTITY, DVec3::ONE);
        Self { source, position, rotation, scale, grounded: false, bed: false }
    }
}

/// Where a prop's model comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropSource {
    /// A generated model, and its seed.
    Scenery(Scenery, u32),
    /// Any shape that a body can have. In a file, a mesh uses the prop's scale and has none of its
    /// own.
    Shape(Shape),
}

impl PropSource {
    /// Generates or reads the model.
    ///
    /// # Errors
    /// If its file cannot be read.
    pub fn model(&self) -> Result<Model, Error> {
        match self {
            Self::Scenery(scenery, seed) => Ok(scenery.model(*seed)),
            Self::Shape(shape) => shape.model(),
        }
    }
}

/// Random instances of one model, placed by height, slope and distance from the shore. They are
/// visual only.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scatter {
    /// What is drawn. A generated model's seed also chooses the places.
    pub source: PropSource,
    /// The number of instances. There may be fewer if little ground meets the limits.
    pub count: usize,
    /// The x, z and radius of a circle that holds them, in metres. `None` is the site's map.
    pub within: Option<[f64; 3]>,
    /// Circles that are kept empty.
    pub clearings: Vec<[f64; 3]>,
    /// The least and greatest height of their ground, in metres.
    pub height: [f64; 2],
    /// The range of distance from the waterline, in metres. It is negative under water.
    pub inland: [f64; 2],
    /// The range of the ground's slope, in degrees.
    pub slope: [f64; 2],
    /// The range of scale, biased towards the small end.
    pub scale: [f64; 2],
    /// Clustering: 0 is uniform, and 1 gives groves with gaps between.
    pub clump: f64,
}

impl Scatter {
    /// `count` instances, anywhere on land.
    pub fn new(source: PropSource, count: usize) -> Self {
        let (height, inland) = ([f64::NEG_INFINITY, f64::INFINITY], [0.0, f64::INFINITY]);
        let (slope, scale, clearings) = ([0.0, 90.0], [0.8, 1.2], Vec::new());
        Self { source, count, within: None, clearings, height, inland, slope, scale, clump: 0.0 }
    }

    /// Every model that it may place.
    pub fn sources(&self) -> Vec<PropSource> {
        match self.source {
            PropSource::Scenery(scenery, seed) => (0..VARIETIES)
                .map(|step| PropSource::Scenery(scenery, seed.wrapping_add(step)))
                .collect(),
            PropSource::Shape(_) => vec![self.source.clone()],
        }
    }

    fn props<'a>(&'a self, site: &'a Site, number: u32) -> impl Iterator<Item = Prop> + 'a {
        let (sources, grid) = (self.sources(), site.grid());
        let (seed, rocks) = match self.source {
            PropSource::Scenery(scenery, seed) => (seed ^ (number << 16), scenery == Scenery::Rock),
            PropSource::Shape(_) => (number << 16, false),
        };
        let whole = [grid.origin, grid.extent()];
        let square = |[x, z, radius]: [f64; 3]| [dvec2(x, z) - radius, DVec2::splat(2.0 * radius)];
        let [origin, extent] = self.within.map_or(whole, square);
        let mut rng = Rng::new(seed);
        let attempt = move |index: usize| {
            // Every attempt draws six numbers, so a terrain edit moves only the props that it
            // affects.
            let [x, z, chance, size, turn, tall] = [(); 6].map(|()| f64::from(rng.range(0.0, 1.0)));
            let point = origin + extent * dvec2(x, z);
            let contains_point = |&[x, z, radius]: &[f64; 3]| point.distance(dvec2(x, z)) <= radius;
            let place = site.place(point);
            let slope = place.bed_normal.y.min(1.0).acos().to_degrees();
            let rules =
                [(place.bed_height, self.height), (-place.shore, self.inland), (slope, self.slope)];
            let is_accepted = self.within.iter().all(contains_point)
                && !self.clearings.iter().any(contains_point)
                && rules.iter().all(|(value, [least, most])| (least..=most).contains(&value))
                && chance > self.clump * (0.8 - 3.0 * fractal(point / GROVE, seed, 2, 0.0));
            let scale = self.scale[0] + (self.scale[1] - self.scale[0]) * size * size;
            let (tilt, stretch) = match rocks {
                true => (tall - 0.5, dvec3(1.2, 0.6 + 0.4 * tall, 1.0)),
                false => (0.08 * (tall - 0.5), dvec3(1.0, 0.9 + 0.2 * tall, 1.0)),
            };
            is_accepted.then(|| Prop {
                source: sources[index % sources.len()].clone(),
                position: dvec3(point.x, place.bed_height, point.y),
                rotation: DQuat::from_rotation_y(TAU * turn) * DQuat::from_rotation_x(tilt),
                scale: (scale * stretch).clamp(DVec3::splat(1e-6), DVec3::splat(1e6)),
                grounded: false,
                bed: false,
            })
        };
        (0..ATTEMPTS * self.count).filter_map(attempt).take(self.count)
    }
}

impl Scene {
    /// Every prop in world coordinates: the scene's own in order, then the scattered ones. `sea`
    /// must be built from this scene.
    pub fn scenery(&self, sea: &Sea) -> Vec<Prop> {
        let mut props = self.props.clone();
        let Some(site) = sea.site().filter(|_| self.site.bed.is_some()) else { return props };
        for prop in props.iter_mut().filter(|prop| prop.grounded) {
            prop.position.y += site.place(prop.position.xz()).bed_height;
            prop.grounded = false;
        }
        for (scatter, number) in self.scatters.iter().zip(1..) {
            props.extend(scatter.props(site, number));
        }
        props
    }
}
