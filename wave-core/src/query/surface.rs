//! The sea at one time, and the queries on it.

use crate::error::check;
use crate::kernel::cpu::{MapView, Query, Single, Source};
use crate::kernel::units::to_grid;
use crate::query::point::{Point, check_all};
use crate::query::sample::{DisplacementQuery, HeightQuery, SampleQuery, WaterQuery};
use crate::sea::Weather;
use crate::table::Table;
use crate::{Component, Error, Sample, Sea, Simd, Summary, Water};
use glam::{DVec2, DVec3};

/// The sea at one time. Queries never allocate, and give the same bits singly, in batches, on any
/// thread and in a shader.
///
/// Points are (x, z) in metres. A *rest* point names the water that would lie there in a calm; a
/// *world* point is a place, whichever water has moved to it.
///
/// On a site, each point is answered by the sea, lake or river that it lies in.
///
/// The `_into` queries refuse points past [`limits::POSITION`](crate::limits::POSITION) or slices of unlike length, and
/// then write nothing. A query for one point cannot fail: it reads such a coordinate as 0, so pass
/// points that you do not trust through [`check_points`](crate::check_points).
#[derive(Clone, Debug)]
pub struct Surface<'a> {
    pub(crate) sea: &'a Sea,
    pub(crate) weather: Weather<'a>,
    /// The mean wind over its own basin.
    pub(crate) wind: DVec2,
    pub(crate) time: f64,
    /// In grid units.
    pub(crate) cutoff: Option<i32>,
    pub(crate) simd: Simd,
    pub(crate) table: Table,
    pub(crate) level: f64,
    pub(crate) depth: Option<f64>,
    pub(crate) density: f64,
    pub(crate) maps: Option<MapView<'a>>,
    /// The index of the one basin that answers for every point.
    #[cfg(feature = "alloc")]
    pub(crate) within: Option<u8>,
    #[cfg(feature = "alloc")]
    pub(crate) field: Option<alloc::sync::Arc<crate::disturbance::Field>>,
}

impl<'a> Surface<'a> {
    /// The sea that this is a moment of.
    pub fn sea(&self) -> &'a Sea {
        self.sea
    }

    /// The time, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Height of still water with no tide, in metres.
    pub fn level(&self) -> f64 {
        self.level
    }

    /// The waves as evaluated: snapped, budgeted and blended, but not filtered. They come in the
    /// order written, or from the longest down while the weather changes.
    pub fn waves(&self) -> impl Iterator<Item = Component> + Clone + '_ {
        self.weather.blend.components().map(|wave| self.weather.clock.carried(wave, self.time))
    }

    /// The wind's mean velocity along X and Z at 10 m, in m/s: as the sea or a wind spectrum gives
    /// it, and otherwise estimated from the waves.
    pub fn wind(&self) -> DVec2 {
        self.wind
    }

    /// The sea's uniform current along X and Z, in m/s. Within a lake or a river it is zero.
    pub fn current(&self) -> DVec2 {
        self.weather.clock.current
    }

    /// How far that current has carried the water along X and Z, in metres. Subtract
    /// it from a point to look up a texture that rides the current.
    pub fn drift(&self) -> DVec2 {
        self.weather.clock.drift(self.time)
    }

    /// Density of the water, in kg/m³: the sea's, or that of the basin that was chosen.
    pub fn density(&self) -> f64 {
        self.density
    }

    /// Height, periods, steepness scale and error bounds. Periods are those through the water.
    pub fn summary(&self) -> Summary {
        let blend = &self.weather.blend;
        let summary = Summary::new(blend.components(), blend.steepness_scale());
        #[cfg(feature = "alloc")]
        let summary = Summary {
            significant_height: crate::site::NoiseWaves::added_to(
                self.noise_waves(),
                summary.significant_height,
            ),
            ..summary
        };
        summary
    }

    /// Leaves out waves of this length in metres and shorter, which makes queries quicker. Waves
    /// fade in smoothly from there, and are whole from twice the length. It suits big ships and
    /// distant meshes. Filtering twice keeps the longer of the two lengths.
    pub fn without_waves_below(mut self, wavelength: f64) -> Result<Self, Error> {
        self.drop_waves_below(wavelength)?;
        Ok(self)
    }

    /// [`Surface::without_waves_below`] in place.
    pub fn drop_waves_below(&mut self, wavelength: f64) -> Result<(), Error> {
        let cutoff = to_grid(check("wavelength", wavelength, 0.0..=100_000.0, "m")?);
        self.cutoff = self.cutoff.max(Some(cutoff).filter(|&cutoff| cutoff > 0));
        self.table.trim(cutoff);
        Ok(())
    }

    /// Runs queries on this instruction set rather than the widest.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// How far the water at a rest point has moved, in metres. `y` is measured from
    /// [`Surface::level`]. On a site the surface carries on under dry ground, as a mesh needs.
    pub fn displacement(&self, rest: DVec2) -> DVec3 {
        self.single(DisplacementQuery, rest)
    }

    /// [`Surface::displacement`] for many points.
    pub fn displacement_into(&self, rest: &[DVec2], out: &mut [DVec3]) -> Result<(), Error> {
        self.batch(DisplacementQuery, rest, out)
    }

    /// The water's height at a world point, in metres; where it is dry, the bed's.
    pub fn height(&self, point: DVec2) -> f64 {
        self.single(HeightQuery, point)
    }

    /// [`Surface::height`] for many points.
    pub fn height_into(&self, points: &[DVec2], out: &mut [f64]) -> Result<(), Error> {
        self.batch(HeightQuery, points, out)
    }

    /// Height, normal, velocity and crest factor at a world point.
    pub fn sample(&self, point: DVec2) -> Sample {
        self.single(SampleQuery::<true>, point)
    }

    /// [`Surface::sample`] for many points.
    pub fn sample_into(&self, points: &[DVec2], out: &mut [Sample]) -> Result<(), Error> {
        self.batch(SampleQuery::<true>, points, out)
    }

    /// Position, normal, velocity and crest factor of the water at a rest point.
    pub fn sample_rest(&self, rest: DVec2) -> Sample {
        self.single(SampleQuery::<false>, rest)
    }

    /// [`Surface::sample_rest`] for many points.
    pub fn sample_rest_into(&self, rest: &[DVec2], out: &mut [Sample]) -> Result<(), Error> {
        self.batch(SampleQuery::<false>, rest, out)
    }

    /// Pressure and orbital velocity at a point in the world, with the surface's height over it.
    pub fn water(&self, point: DVec3) -> Water {
        self.single(WaterQuery, point)
    }

    /// [`Surface::water`] for many points.
    pub fn water_into(&self, points: &[DVec3], out: &mut [Water]) -> Result<(), Error> {
        self.batch(WaterQuery, points, out)
    }

    /// What the surface's own basin answers from.
    #[inline]
    pub(crate) fn source(&self) -> Source<'_> {
        Source {
            rows: self.table.rows(),
            cutoff: self.cutoff,
            level: self.level,
            level_offset: 0.0,
            flat_bed: self.level - self.depth.unwrap_or(f64::INFINITY),
            density: self.density,
            maps: self.maps.as_ref(),
            bands: &self.table.bands,
            #[cfg(feature = "alloc")]
            disturbed: self.field.as_ref().and_then(|field| field.view(self.simd)),
            #[cfg(not(feature = "alloc"))]
            disturbed: None,
        }
    }

    pub(crate) fn single<Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        point: Q::Point,
    ) -> Q::Answer {
        #[cfg(feature = "alloc")]
        if let Some(site) = self.shared_site() {
            return self.route(site, query, point.tamed());
        }
        self.simd.run(Single { source: &self.source(), query, point: point.tamed() })
    }

    pub(crate) fn batch<Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) -> Result<(), Error> {
        check_batch(self.simd, points, answers.len())?;
        #[cfg(feature = "alloc")]
        if let Some(site) = self.shared_site() {
            self.route_all(site, query, points, answers);
            return Ok(());
        }
        self.answer_all(&self.source(), query, points, answers);
        Ok(())
    }

    /// Answers sound points from one basin.
    pub(crate) fn answer_all<Q: Query<O>, const O: usize>(
        &self,
        source: &Source<'_>,
        query: Q,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) {
        source.answer_all(self.simd, query, points, answers);
    }
}

/// Refuses a point that is out of range, or room for another number of answers.
pub(crate) fn check_batch<P: Point>(simd: Simd, points: &[P], answers: usize) -> Result<(), Error> {
    if points.len() != answers {
        return Err(Error::new("out", "must have one entry for each point").got(answers as f64));
    }
    check_all(simd, points)
}
