//! Queries whose points each have a time of their own.

use crate::error::check;
use crate::kernel::cpu::{Query, Source, Timed};
use crate::query::breaker::BreakerQuery;
use crate::query::point::Point;
use crate::query::sample::{DisplacementQuery, HeightQuery, SampleQuery, WaterQuery};
use crate::query::surface::check_batch;
use crate::table::{Rows, SteadyTable};
use crate::waves::clock::Clock;
use crate::{Breaker, Error, Sample, Sea, Simd, Water, limits};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

/// From this many points at one time, they are quicker as an ordinary batch.
const RUN: usize = 48;

/// A sea at many times, for a time series, a moving probe or a film. Each query gives the bits that
/// [`Surface`](crate::Surface)'s would, and never allocates.
///
/// In open water with no tide, whose last change of weather has ended, a point costs little more than in a batch
/// at one time. Otherwise each new time costs a [`Sea::at`], so keep equal times together.
///
/// ```
/// use wave_core::{Sea, SeaDesc, glam::dvec2};
///
/// let sea = Sea::new(&SeaDesc::from_wind(9.0))?;
/// let (gauge, times) = ([dvec2(12.0, -3.5); 3], [0.0, 0.5, 1.0]);
/// let mut heights = [0.0; 3];
/// sea.series(&times)?.height_into(&gauge, &mut heights)?;
/// assert_eq!(heights[1], sea.at(0.5)?.height(gauge[1]));
/// # Ok::<(), wave_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Series<'a> {
    pub(crate) sea: &'a Sea,
    times: &'a [f64],
    /// The table that serves every one of the times, if there is one.
    ready: Option<&'a SteadyTable>,
    /// Its clock.
    clock: Clock,
    simd: Simd,
}

impl Sea {
    /// The sea at these times in seconds, in any order: one for each point of a query, or one for
    /// them all. It refuses a time that [`Sea::at`] would.
    pub fn series<'a>(&'a self, times: &'a [f64]) -> Result<Series<'a>, Error> {
        let mut earliest = *limits::TIME.end();
        for &time in times {
            if !(earliest..=*limits::TIME.end()).contains(&time) {
                earliest = check("time", time, limits::TIME, "s")?;
            }
        }
        // Once the last weather has set in, it stays.
        let (weather, steady) = self.weather.at(earliest)?;
        let ready =
            steady.filter(|_| self.site.is_none() && self.desc().tide == crate::Tide::default());
        Ok(Series { sea: self, times, ready, clock: weather.clock, simd: Simd::widest() })
    }
}

impl Series<'_> {
    /// Runs queries on this instruction set rather than the widest.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// [`Surface::displacement_into`](crate::Surface::displacement_into), each at its time.
    pub fn displacement_into(&self, rest: &[DVec2], out: &mut [DVec3]) -> Result<(), Error> {
        self.batch(DisplacementQuery, rest, out)
    }

    /// [`Surface::height_into`](crate::Surface::height_into), each at its time.
    pub fn height_into(&self, points: &[DVec2], out: &mut [f64]) -> Result<(), Error> {
        self.batch(HeightQuery, points, out)
    }

    /// [`Surface::sample_into`](crate::Surface::sample_into), each at its time.
    pub fn sample_into(&self, points: &[DVec2], out: &mut [Sample]) -> Result<(), Error> {
        self.batch(SampleQuery::<true>, points, out)
    }

    /// [`Surface::sample_rest_into`](crate::Surface::sample_rest_into), each at its time.
    pub fn sample_rest_into(&self, rest: &[DVec2], out: &mut [Sample]) -> Result<(), Error> {
        self.batch(SampleQuery::<false>, rest, out)
    }

    /// [`Surface::water_into`](crate::Surface::water_into), each at its time.
    pub fn water_into(&self, points: &[DVec3], out: &mut [Water]) -> Result<(), Error> {
        self.batch(WaterQuery, points, out)
    }

    /// [`Surface::breaker_into`](crate::Surface::breaker_into), each at its time.
    ///
    /// **Experimental.**
    pub fn breaker_into(&self, points: &[DVec2], out: &mut [Breaker]) -> Result<(), Error> {
        self.batch(BreakerQuery, points, out)
    }

    /// [`Surface::wind_into`](crate::Surface::wind_into), each at its time.
    pub fn wind_into(&self, points: &[DVec3], out: &mut [DVec3]) -> Result<(), Error> {
        self.check(points, out.len())?;
        for (index, (&point, wind)) in points.iter().zip(out).enumerate() {
            let time = self.times[index.min(self.times.len() - 1)];
            *wind =
                crate::wind::velocity(self.sea, &self.sea.weather.at(time)?.0, None, point, time);
        }
        Ok(())
    }

    fn check<P: Point>(&self, points: &[P], answers: usize) -> Result<(), Error> {
        check_batch(self.simd, points, answers)?;
        if self.times.len() != 1 && self.times.len() != points.len() {
            let rule = "must have one entry, or one for each point";
            return Err(Error::new("times", rule).got(self.times.len() as f64));
        }
        Ok(())
    }

    /// Whether queries make no surface.
    pub(crate) fn is_quick(&self) -> bool {
        self.ready.is_some()
    }

    fn batch<Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) -> Result<(), Error> {
        self.check(points, answers.len())?;
        if let &[time] = self.times {
            return self.at_one_time(query, time, points, answers);
        }

        // Short runs of a time wait, from `waiting` on, to share vectors with their neighbours.
        let (mut waiting, mut start) = (0, 0);
        for run in self.times.chunk_by(|a, b| a == b) {
            let own = start..start + run.len();
            start = own.end;
            if run.len() >= RUN || !self.is_quick() {
                self.by_lane(query, waiting..own.start, points, answers);
                waiting = own.end;
                self.at_one_time(query, run[0], &points[own.clone()], &mut answers[own])?;
            }
        }
        self.by_lane(query, waiting..start, points, answers);
        Ok(())
    }

    fn source<'a>(&self, rows: Rows<'a>) -> Source<'a> {
        let Sea { level, depth, density, .. } = *self.sea;
        let flat_bed = level - depth.unwrap_or(f64::INFINITY);
        Source {
            rows,
            cutoff: None,
            level,
            level_offset: 0.0,
            flat_bed,
            density,
            maps: None,
            bands: &[],
            disturbed: None,
        }
    }

    fn by_lane<Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        range: core::ops::Range<usize>,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) {
        let Some(ready) = self.ready.filter(|_| !range.is_empty()) else { return };
        let datum =
            self.source(Rows { groups: &[], phases: &[], settings: &ready.settings }).datum();
        let (points, times) = (&points[range.clone()], &self.times[range.clone()]);
        self.simd.run(Timed {
            steady: ready,
            clock: self.clock,
            datum,
            query,
            points,
            times,
            answers: &mut answers[range],
        });
    }

    fn at_one_time<Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        time: f64,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) -> Result<(), Error> {
        let Some(ready) = self.ready else { return self.on_surface(query, time, points, answers) };
        let mut phases = ArrayVec::new();
        let source = self.source(ready.rows(self.clock.at(time), &mut phases));
        source.answer_all(self.simd, query, points, answers);
        Ok(())
    }

    /// It keeps a surface off its caller's stack.
    #[inline(never)]
    fn on_surface<Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        time: f64,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) -> Result<(), Error> {
        let mut surface = self.sea.at(time)?;
        surface.simd = self.simd;
        surface.batch(query, points, answers)
    }
}
