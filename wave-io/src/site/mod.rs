//! A scene's site as its author writes it, with files and landforms where the core takes maps.

mod bed;

pub use bed::Bed;

use crate::map::{self, FlowFile};
use crate::{Error, Scene};
use glam::DVec2;
use std::path::PathBuf;
use wave_core::site::{HeightMap, Lake, Noise, River, RiverPoint, SiteDesc, Surf};
use wave_core::{Sea, Wave};

/// The share of a build that making the bed is taken to be.
const BED_SHARE: f64 = 0.4;

/// What [`SiteDesc`] describes. The default is open water.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SiteSource {
    /// The ground.
    pub bed: Option<Bed>,
    /// The sea's shore waves.
    pub surf: Surf,
    /// Lakes and pools.
    pub lakes: Vec<Lake>,
    /// Rivers.
    pub rivers: Vec<RiverSource>,
    /// A scrolling map that displaces the sea.
    pub noise: Option<NoiseSource>,
    /// Width of a baked cell, in metres.
    pub cell: Option<f64>,
}

/// What [`River`] describes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RiverSource {
    /// Where it runs.
    pub course: CourseSource,
    /// `None` gives a few that suit it.
    pub waves: Option<Vec<Wave>>,
    /// Whether it cuts its channel into the bed.
    pub carve: bool,
}

/// Where a river runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CourseSource {
    /// Through points, from source to mouth.
    Spline(Vec<RiverPoint>),
    /// As a flow map says.
    Flow(FlowFile),
}

impl RiverSource {
    /// A river that carves its channel and has waves of its own.
    pub fn new(course: CourseSource) -> Self {
        Self { course, waves: None, carve: true }
    }

    fn river(&self) -> Result<River, Error> {
        Ok(self.along(match &self.course {
            CourseSource::Spline(points) => River::spline(points.clone()),
            CourseSource::Flow(file) => River::flow(file.load()?),
        }))
    }

    /// Its waves and carving, on the course of `river`.
    pub(crate) fn along(&self, mut river: River) -> River {
        river.waves.clone_from(&self.waves);
        river.carve(self.carve)
    }
}

/// What [`Noise`] describes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoiseSource {
    /// An image for [`map::noise`]. With none, the map is generated.
    pub file: Option<PathBuf>,
    /// Chooses the generated map.
    pub seed: u64,
    /// Width of the map, in metres.
    pub tile: f64,
    /// How far white raises the water, in metres.
    pub amplitude: f64,
    /// How fast it scrolls along X and Z, in m/s.
    pub velocity: DVec2,
}

impl Default for NoiseSource {
    fn default() -> Self {
        Self { file: None, seed: 0, tile: 100.0, amplitude: 0.2, velocity: DVec2::X }
    }
}

impl NoiseSource {
    pub(crate) fn noise(&self) -> Result<Noise, Error> {
        match &self.file {
            Some(path) => map::noise(path, self.tile, self.amplitude, self.velocity),
            None => Ok(Noise::generated(self.seed, self.tile, self.amplitude, self.velocity)),
        }
    }
}

impl SiteSource {
    /// Whether there is nothing to bake.
    pub fn is_open_water(&self) -> bool {
        self.bed.is_none()
            && self.lakes.is_empty()
            && self.rivers.is_empty()
            && self.noise.is_none()
    }

    fn desc(&self, bed: Option<HeightMap>) -> Result<SiteDesc, Error> {
        let mut desc = SiteDesc::default().surf(self.surf);
        (desc.bed, desc.cell, desc.lakes) = (bed, self.cell, self.lakes.clone());
        desc.edge = self.bed.as_ref().map_or(desc.edge, |bed| bed.edge);
        for (river, number) in self.rivers.iter().zip(1..) {
            desc.rivers
                .push(river.river().map_err(|e| e.reason_for(format_args!("river {number}")))?);
        }
        let noise = self.noise.as_ref().map(NoiseSource::noise);
        desc.noise = noise.transpose().map_err(|error| error.reason_for("noise"))?;
        Ok(desc)
    }
}

impl Scene {
    /// Builds the scene's whole sea, with its bed, lakes and rivers. `progress` is told the share
    /// that is done, from 0 to 1.
    ///
    /// # Errors
    /// If a map or a model cannot be read, or the core refuses the site.
    pub fn build_sea(&self, progress: &mut dyn FnMut(f64)) -> Result<Sea, Error> {
        let bed = self.build_bed(&mut |done| progress(BED_SHARE * done))?;
        self.build_sea_on(bed, &mut |done| progress(BED_SHARE + (1.0 - BED_SHARE) * done))
    }

    /// The first half of [`build_sea`](Self::build_sea): reads, generates and joins the ground.
    ///
    /// # Errors
    /// If a map or a model cannot be read.
    pub fn build_bed(&self, progress: &mut dyn FnMut(f64)) -> Result<Option<HeightMap>, Error> {
        let bed = self.site.bed.as_ref().map(|bed| bed.map(&self.props, progress));
        bed.transpose().map_err(|error| error.reason_for("bed"))
    }

    /// The second half, for an editor that keeps the bed while the water changes.
    ///
    /// # Errors
    /// As [`build_sea`](Self::build_sea).
    pub fn build_sea_on(
        &self,
        bed: Option<HeightMap>,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Sea, Error> {
        let mut sea = Sea::new(&self.sea).map_err(Error::new)?;
        if !self.site.is_open_water() {
            sea = sea.with_site(&self.site.desc(bed)?, progress).map_err(Error::new)?;
        }
        progress(1.0);
        Ok(sea)
    }
}
