//! Runs the kernel on the CPU: the interface of a query, and the data that it reads.

mod disturb;
mod jobs;
mod parts;
#[cfg(feature = "alloc")]
mod series;
mod solve;
mod sums;
mod walk;

pub(crate) use {disturb::Answer, disturb::Disturbed, jobs::Single};
#[cfg(feature = "alloc")]
pub(crate) use {series::Timed, sums::AcrossPoints};

use super::backend::Backend;
use super::simd::Simd;
use super::site::{MAX_MAP_POSITION, SITE_SETTINGS, SiteSetting, Texel};
use super::solve::SOLUTION;
use super::sum::{At, Waves};
use super::value::Int;
use crate::kernel::units::{GRID, nearest, round};
use crate::query::point::Point;
use crate::table::{Rows, Setting};
use glam::DVec2;
use jobs::Batch;

/// A query with `O` integer outputs, and its conversions from and to the API's types.
pub(crate) trait Query<const O: usize>: Copy {
    type Point: Point;
    type Answer: Copy + Default;

    /// What its words are, if disturbances change them.
    const WORDS: Option<Answer>;

    /// Whether it searches for a world point's rest point.
    #[inline(always)]
    fn solves(self, _on_site: bool) -> bool {
        !matches!(Self::WORDS, None | Some(Answer::Displacement | Answer::SampleAtRest))
    }

    /// A height in fine units, for queries that take one.
    #[inline(always)]
    fn height(self, _: Datum, _: Self::Point) -> i32 {
        0
    }

    fn run<B: Backend>(self, waves: impl Waves<B>, at: At<B>, y: Int<B>, _: Datum) -> [Int<B>; O];
    fn run_on_site<B: Backend>(
        self,
        waves: impl Waves<B>,
        at: At<B>,
        y: Int<B>,
        _: Datum,
    ) -> [Int<B>; O];
    fn decode(self, datum: Datum, point: Self::Point, words: [i32; O]) -> Self::Answer;
}

/// The reference heights that turn a basin's integers into world heights, in metres.
#[derive(Clone, Copy)]
pub(crate) struct Datum {
    pub level: f64,
    /// This basin's level minus that of the queried surface.
    pub level_offset: f64,
    /// The height of open water's bed. On a site the kernel gives it instead.
    pub flat_bed: Option<f64>,
    /// Whether any wave is longer than the basin's stated depth, and so affected by it.
    pub has_bed: bool,
    /// The current of open water, in fine units. On a site the kernel gives it instead.
    pub current: [i32; 2],
    /// Likewise its tide.
    pub tide: i32,
    /// In kg/m³.
    pub density: f64,
}

/// A site's maps, as one basin reads them at one time.
#[derive(Clone, Copy)]
pub(crate) struct MapView<'a> {
    pub texels: &'a [Texel],
    /// Where the maps begin, in grid units.
    pub origin: DVec2,
    pub settings: [i32; SITE_SETTINGS],
}

impl core::fmt::Debug for MapView<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Ground").finish_non_exhaustive()
    }
}

impl MapView<'_> {
    /// A point's offset from the origin of the maps, in grid units. It is clamped and does not
    /// wrap.
    #[inline(always)]
    pub fn map_position(&self, point: DVec2) -> [i32; 2] {
        let [x, z] = [nearest(point.x * GRID), nearest(point.y * GRID)];
        let far = f64::from(MAX_MAP_POSITION);
        [round((x - self.origin.x).clamp(-far, far)), round((z - self.origin.y).clamp(-far, far))]
    }
}

/// All that a query reads.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub rows: Rows<'a>,
    /// The filter's cutoff wavelength, in grid units.
    pub cutoff: Option<i32>,
    pub level: f64,
    pub level_offset: f64,
    pub flat_bed: f64,
    pub density: f64,
    pub maps: Option<&'a MapView<'a>>,
    /// On a coast, the [list](super::site::coast::list) of its bands.
    pub bands: &'a [u16],
    pub disturbed: Option<Disturbed<'a>>,
}

impl Source<'_> {
    /// Answers a batch. `points` have been checked, and are as many as `answers`.
    pub fn answer_all<Q: Query<O>, const O: usize>(
        &self,
        simd: Simd,
        query: Q,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) {
        let done = match points {
            [_] => 0,
            _ => simd.run(Batch { source: self, query, points, answers }),
        };
        for (&point, answer) in points.iter().zip(answers).skip(done) {
            *answer = simd.run(Single { source: self, query, point });
        }
    }

    #[inline(always)]
    pub fn datum(&self) -> Datum {
        let flat_bed = self.maps.is_none().then_some(self.flat_bed);
        let [x, z, tide] = [Setting::CurrentX, Setting::CurrentZ, Setting::Tide]
            .map(|at| if self.maps.is_none() { self.rows.settings[at as usize] } else { 0 });
        Datum {
            current: [x, z],
            tide,
            density: self.density,
            level: self.level,
            level_offset: self.level_offset,
            flat_bed,
            has_bed: self.rows.has_bed(),
        }
    }

    /// The disturbances that a query feels, and what its words are.
    #[inline(always)]
    fn disturbances<Q: Query<O>, const O: usize>(&self) -> Option<(&Disturbed<'_>, Answer)> {
        self.disturbed.as_ref().filter(|_| cfg!(feature = "alloc")).zip(Q::WORDS)
    }

    #[inline(always)]
    fn site(&self, setting: SiteSetting) -> i32 {
        self.maps.map_or(0, |maps| maps.settings[setting as usize])
    }

    #[cfg_attr(optimised, inline(always))]
    fn texels(&self) -> &[Texel] {
        self.maps.map_or(&[], |maps| maps.texels)
    }

    /// The inputs are x, z, the height, and the two coordinates of the map position.
    #[inline(always)]
    pub fn run<B: Backend, Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        waves: impl Waves<B>,
        [x, z, y, map_x, map_z]: [Int<B>; 5],
        solution: Option<[Int<B>; SOLUTION]>,
    ) -> [Int<B>; O] {
        let datum = self.datum();
        if cfg!(feature = "alloc") && self.maps.is_some() {
            return waves.out_of_line(
                #[inline(always)]
                move || {
                    let at = At::new(x, z, splat(x.0, self.cutoff));
                    let at = At { map_position: Some([map_x, map_z]), solution, ..at };
                    query.run_on_site(waves, at, y, datum)
                },
            );
        }
        query.run(waves, At { solution, ..At::new(x, z, splat(x.0, self.cutoff)) }, y, datum)
    }
}

/// Broadcasts an optional value. The closure of `Option::map` would be compiled without the back
/// end's target features.
#[inline(always)]
#[allow(clippy::manual_map)]
fn splat<B: Backend>(backend: B, value: Option<i32>) -> Option<Int<B>> {
    match value {
        Some(value) => Some(Int::constant(backend, value)),
        None => None,
    }
}
