//! The sea at one time, and the queries on it.

use crate::blend::Blend;
use crate::error::check;
use crate::kernel::cpu::{Batch, Query, Single, Source};
use crate::kernel::simd::{Job, Lanes};
use crate::sample::{DisplacementQuery, HeightQuery, SampleQuery, WaterQuery};
use crate::table::Table;
use crate::units::to_grid;
use crate::{Component, Error, Sample, Sea, Simd, Summary, Water, limits};
use glam::{DVec2, DVec3};

/// The sea at one time. Queries never allocate, and give the same bits singly, in batches, on any
/// thread and in a shader.
///
/// Points are (x, z) in metres. A *rest* point names the water that would lie there in a calm; a
/// *world* point is a place, whichever water has moved to it.
///
/// The `_into` queries refuse points past [`limits::POSITION`] or slices of unlike length, and
/// then write nothing. A query for one point cannot fail: it reads such a coordinate as 0, so pass
/// points that you do not trust through [`check_points`].
#[derive(Clone, Debug)]
pub struct Surface<'a> {
    pub(crate) sea: &'a Sea,
    pub(crate) blend: Blend<'a>,
    pub(crate) time: f64,
    /// In grid units.
    pub(crate) cutoff: Option<i32>,
    pub(crate) simd: Simd,
    pub(crate) table: Table,
}

/// Refuses the first point with a coordinate that is NaN or past [`limits::POSITION`].
pub fn check_points(points: &[DVec2]) -> Result<(), Error> {
    check_all(Simd::widest(), points)
}

trait Point: Copy {
    fn coordinates(self) -> impl Iterator<Item = (&'static str, f64)>;
    fn is_sound(self) -> bool;
    fn tamed(self) -> Self;
}

#[inline(always)]
fn is_sound(coordinate: f64) -> bool {
    coordinate.abs() <= *limits::POSITION.end()
}

#[inline(always)]
fn tame(coordinate: f64) -> f64 {
    if is_sound(coordinate) { coordinate } else { 0.0 }
}

impl Point for DVec2 {
    fn coordinates(self) -> impl Iterator<Item = (&'static str, f64)> {
        [("x", self.x), ("z", self.y)].into_iter()
    }

    #[inline(always)]
    fn is_sound(self) -> bool {
        is_sound(self.x) & is_sound(self.y)
    }

    fn tamed(self) -> Self {
        self.map(tame)
    }
}

impl Point for DVec3 {
    fn coordinates(self) -> impl Iterator<Item = (&'static str, f64)> {
        [("x", self.x), ("y", self.y), ("z", self.z)].into_iter()
    }

    #[inline(always)]
    fn is_sound(self) -> bool {
        is_sound(self.x) & is_sound(self.y) & is_sound(self.z)
    }

    fn tamed(self) -> Self {
        self.map(tame)
    }
}

/// Whether every point is sound. With no early exit the compiler vectorises it.
struct AllSound<'a, P>(&'a [P]);

impl<P: Point> Job for AllSound<'_, P> {
    type Output = bool;

    #[inline(always)]
    fn run<B: Lanes>(self, _: B) -> bool {
        let mut all = true;
        for point in self.0 {
            all &= point.is_sound();
        }
        all
    }
}

fn check_all<P: Point>(simd: Simd, points: &[P]) -> Result<(), Error> {
    if simd.run(AllSound(points)) {
        return Ok(());
    }
    for (index, point) in points.iter().enumerate() {
        for (name, value) in point.coordinates() {
            check(name, value, limits::POSITION, "m")
                .map_err(|error| error.within("point", index))?;
        }
    }
    Ok(())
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

    /// Height of still water, in metres.
    pub fn level(&self) -> f64 {
        self.sea.level()
    }

    /// The waves as evaluated: snapped, budgeted and blended, but not filtered. They come in the
    /// order written, or from the longest down while the weather changes.
    pub fn waves(&self) -> impl Iterator<Item = Component> + Clone + '_ {
        let steady = self.blend.only_set().map(|set| set.as_written());
        let changing = steady.is_none().then(|| self.blend.by_length());
        steady
            .into_iter()
            .flatten()
            .chain(changing.into_iter().flatten())
            .map(|wave| wave.component())
    }

    /// The wind's velocity along X and Z, in m/s: as given for a wind spectrum, and otherwise
    /// estimated from the waves. It is for drawing ripples and foam, and moves nothing.
    pub fn wind(&self) -> DVec2 {
        self.blend.0.iter().map(|share| share.set.wind * share.weight).sum()
    }

    /// Height, periods, steepness scale and error bounds.
    pub fn summary(&self) -> Summary {
        let scale = self.blend.0.iter().map(|share| share.set.steepness_scale * share.weight).sum();
        Summary::new(self.waves(), scale)
    }

    /// Leaves out waves of this length in metres and shorter, which makes queries quicker. Waves
    /// fade in smoothly from there, and are whole from twice the length. It suits big ships and
    /// distant meshes. Filtering twice keeps the longer of the two lengths.
    pub fn without_waves_below(mut self, wavelength: f64) -> Result<Self, Error> {
        let cutoff = to_grid(check("wavelength", wavelength, 0.0..=100_000.0, "m")?);
        self.cutoff = self.cutoff.max(Some(cutoff).filter(|&cutoff| cutoff > 0));
        self.table.trim(cutoff);
        Ok(self)
    }

    /// Runs queries on this instruction set rather than the widest.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// How far the water at a rest point has moved, in metres. `y` is measured from the level.
    pub fn displacement(&self, rest: DVec2) -> DVec3 {
        self.single(DisplacementQuery, rest)
    }

    /// [`Surface::displacement`] for many points.
    pub fn displacement_into(&self, rest: &[DVec2], out: &mut [DVec3]) -> Result<(), Error> {
        self.batch(DisplacementQuery, rest, out)
    }

    /// The water's height at a world point, in metres.
    pub fn height(&self, point: DVec2) -> f64 {
        self.single(HeightQuery { level: self.level() }, point)
    }

    /// [`Surface::height`] for many points.
    pub fn height_into(&self, points: &[DVec2], out: &mut [f64]) -> Result<(), Error> {
        self.batch(HeightQuery { level: self.level() }, points, out)
    }

    /// Height, normal, velocity and crest factor at a world point.
    pub fn sample(&self, point: DVec2) -> Sample {
        self.single(SampleQuery::<true> { level: self.level() }, point)
    }

    /// [`Surface::sample`] for many points.
    pub fn sample_into(&self, points: &[DVec2], out: &mut [Sample]) -> Result<(), Error> {
        self.batch(SampleQuery::<true> { level: self.level() }, points, out)
    }

    /// Position, normal, velocity and crest factor of the water at a rest point.
    pub fn sample_rest(&self, rest: DVec2) -> Sample {
        self.single(SampleQuery::<false> { level: self.level() }, rest)
    }

    /// [`Surface::sample_rest`] for many points.
    pub fn sample_rest_into(&self, rest: &[DVec2], out: &mut [Sample]) -> Result<(), Error> {
        self.batch(SampleQuery::<false> { level: self.level() }, rest, out)
    }

    /// Pressure and orbital velocity at a point in the world, with the surface's height over it.
    pub fn water(&self, point: DVec3) -> Water {
        self.single(WaterQuery { level: self.level(), bed: self.table.has_bed() }, point)
    }

    /// [`Surface::water`] for many points.
    pub fn water_into(&self, points: &[DVec3], out: &mut [Water]) -> Result<(), Error> {
        self.batch(WaterQuery { level: self.level(), bed: self.table.has_bed() }, points, out)
    }

    fn source(&self) -> Source<'_> {
        Source { table: &self.table, cutoff: self.cutoff }
    }

    fn single<Q: Query<O, Point: Point>, const O: usize>(
        &self,
        query: Q,
        point: Q::Point,
    ) -> Q::Answer {
        self.simd.run(Single { source: self.source(), query, point: point.tamed() })
    }

    fn batch<Q: Query<O, Point: Point>, const O: usize>(
        &self,
        query: Q,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) -> Result<(), Error> {
        if points.len() != answers.len() {
            return Err(
                Error::new("out", "must have one entry for each point").got(answers.len() as f64)
            );
        }
        check_all(self.simd, points)?;
        let done = self.simd.run(Batch { source: self.source(), query, points, answers });
        for (&point, answer) in points.iter().zip(answers).skip(done) {
            *answer = self.single(query, point);
        }
        Ok(())
    }
}
