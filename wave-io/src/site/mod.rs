//! The description of a scene's site, with files and landforms where the core takes maps.

mod bed;
mod blame;
mod props;
mod threads;

pub use bed::Bed;
pub use threads::bake_on_threads;

use crate::limits::BAKE_BYTES;
use crate::map::{self, FlowFile};
use crate::{Error, Scene, input};
use glam::DVec2;
use std::path::PathBuf;
use wave_core::site::{HeightMap, Lake, Noise, River, RiverPoint, SiteDesc, Surf};
use wave_core::{Sea, Wave};

/// The share of a build's progress that is given to making the bed.
const BED_SHARE: f64 = 0.4;

/// A site, from which a [`SiteDesc`] is built. The default is open water.
#[derive(Clone, Debug, PartialEq)]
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
    /// Width of a cell of the coast's maps, in metres.
    pub coast_cell: Option<f64>,
    /// The longest period that the coast is baked for, in seconds.
    pub coast_period: f64,
    /// The lowest tide that the sea may have, in metres.
    pub low_tide: Option<f64>,
    /// The highest.
    pub high_tide: Option<f64>,
    /// A file that [`Sea::to_baked_bytes`] wrote for this site, which saves baking its coast.
    pub bake: Option<PathBuf>,
}

impl Default for SiteSource {
    fn default() -> Self {
        let SiteDesc { surf, cell, coast_cell, coast_period, low_tide, high_tide, .. } =
            SiteDesc::default();
        Self {
            bed: None,
            surf,
            lakes: Vec::new(),
            rivers: Vec::new(),
            noise: None,
            cell,
            coast_cell,
            coast_period,
            low_tide,
            high_tide,
            bake: None,
        }
    }
}

/// A river, from which the core's [`River`] is built.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RiverSource {
    /// Its course.
    pub course: CourseSource,
    /// Its waves. `None` gives a few that suit its width and speed.
    pub waves: Option<Vec<Wave>>,
    /// Whether it cuts its channel into the bed.
    pub carve: bool,
    /// Density of its water, in kg/m³.
    pub density: f64,
}

/// A river's course.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CourseSource {
    /// A spline through points, from source to mouth.
    Spline(Vec<RiverPoint>),
    /// A flow map.
    Flow(FlowFile),
}

impl RiverSource {
    /// A river that carves its channel and has waves of its own.
    pub fn new(course: CourseSource) -> Self {
        Self { course, waves: None, carve: true, density: wave_core::FRESH_WATER_DENSITY }
    }

    fn river(&self) -> Result<River, Error> {
        Ok(self.along(match &self.course {
            CourseSource::Spline(points) => River::spline(points.clone()),
            CourseSource::Flow(file) => River::flow(file.load()?),
        }))
    }

    /// Its waves, density and carving, on the course of `river`.
    pub(crate) fn along(&self, mut river: River) -> River {
        river.waves.clone_from(&self.waves);
        river.density = self.density;
        river.carve(self.carve)
    }
}

/// A noise map, from which the core's [`Noise`] is built.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoiseSource {
    /// An image for [`map::noise`]. With none, the map is generated.
    pub file: Option<PathBuf>,
    /// The seed of the generated map.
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
    /// A description with only the settings of `[site]`.
    #[doc(hidden)]
    pub fn settings(&self) -> SiteDesc {
        let mut desc = SiteDesc::default();
        (desc.cell, desc.coast_cell, desc.coast_period) =
            (self.cell, self.coast_cell, self.coast_period);
        (desc.low_tide, desc.high_tide) = (self.low_tide, self.high_tide);
        desc
    }

    /// Takes those settings from a description.
    #[doc(hidden)]
    pub fn set_settings(&mut self, desc: &SiteDesc) {
        (self.cell, self.coast_cell, self.coast_period) =
            (desc.cell, desc.coast_cell, desc.coast_period);
        (self.low_tide, self.high_tide) = (desc.low_tide, desc.high_tide);
    }

    /// Whether there is nothing to bake.
    pub fn is_open_water(&self) -> bool {
        self.bed.is_none()
            && self.lakes.is_empty()
            && self.rivers.is_empty()
            && self.noise.is_none()
    }
}

impl Scene {
    /// Builds the scene's whole sea, with its weather, bed, lakes and rivers. `progress` is told the share
    /// that is done, from 0 to 1.
    ///
    /// # Errors
    /// If a map or a model cannot be read, or the core refuses the site.
    pub fn build_sea(&self, progress: &mut dyn FnMut(f64)) -> Result<Sea, Error> {
        self.build_sea_on_threads(1, progress)
    }

    /// [`build_sea`](Self::build_sea), which bakes a coast on up to this many threads. The bits are the same.
    ///
    /// # Errors
    /// As [`build_sea`](Self::build_sea).
    pub fn build_sea_on_threads(
        &self,
        threads: usize,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Sea, Error> {
        let bed = self.build_bed(&mut |done| progress(BED_SHARE * done))?;
        self.bake(bed, threads, &mut |done| progress(BED_SHARE + (1.0 - BED_SHARE) * done))
    }

    /// Builds the bed alone, which is the first half of [`build_sea`](Self::build_sea).
    ///
    /// # Errors
    /// If a map or a model cannot be read.
    pub fn build_bed(&self, progress: &mut dyn FnMut(f64)) -> Result<Option<HeightMap>, Error> {
        let bed = self.site.bed.as_ref().map(|bed| bed.build(self, progress));
        bed.transpose()
    }

    /// Builds the sea on a bed that is already built, for an editor that keeps the bed while the
    /// water changes.
    ///
    /// # Errors
    /// As [`build_sea`](Self::build_sea).
    pub fn build_sea_on(
        &self,
        bed: Option<HeightMap>,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Sea, Error> {
        self.bake(bed, 1, progress)
    }

    fn bake(
        &self,
        bed: Option<HeightMap>,
        threads: usize,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Sea, Error> {
        let mut sea = Sea::new(&self.sea).map_err(Error::new)?;
        // The weather comes first, so that the site allows for its tides.
        self.apply_weather(&mut sea)?;
        if !self.site.is_open_water() {
            let desc = self.site_desc(bed)?;
            let baked = match &self.site.bake {
                Some(path) => {
                    let read = input::open(path, BAKE_BYTES)
                        .and_then(|file| input::bytes(file, BAKE_BYTES));
                    let blame = |error: Error| {
                        self.blame(error.reason_for(path.display()), &[("site", None)], &["bake"])
                    };
                    sea.with_baked_site(&desc, &read.map_err(blame)?)
                }
                None => bake_on_threads(sea, &desc, threads, progress),
            };
            sea = baked.map_err(|error| self.blame_bake(&error))?;
        }
        progress(1.0);
        Ok(sea)
    }

    /// Reads the maps of the rivers and the noise.
    fn site_desc(&self, bed: Option<HeightMap>) -> Result<SiteDesc, Error> {
        let (site, mut desc) = (&self.site, self.site.settings().surf(self.site.surf));
        (desc.bed, desc.lakes) = (bed, site.lakes.clone());
        desc.edge = site.bed.as_ref().map_or(desc.edge, |bed| bed.edge);
        for (index, river) in site.rivers.iter().enumerate() {
            desc.rivers.push(river.river().map_err(|error| {
                let error = error.reason_for(format_args!("river {}", index + 1));
                self.blame(error, &[("river", Some(index))], &["file"])
            })?);
        }
        desc.noise = site.noise.as_ref().map(NoiseSource::noise).transpose().map_err(|error| {
            self.blame(error.reason_for("noise"), &[("sea", None), ("noise", None)], &["file"])
        })?;
        Ok(desc)
    }
}
