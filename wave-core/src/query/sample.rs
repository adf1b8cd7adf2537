//! What queries answer, and how the kernel's integers become those answers.

use crate::GRAVITY;
use crate::kernel::backend::Backend;
use crate::kernel::cpu::{Answer, Datum, Query};
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::{FINE, NORMAL, from_fine, round};
use crate::kernel::value::Int;
use crate::kernel::{query, site};
use glam::{DVec2, DVec3};

/// All about one point of the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// Where the point is in the world, in metres. Its `y` is the height of the water.
    pub position: DVec3,
    /// Where this water would lie, along X and Z, if there were no waves.
    pub rest: DVec2,
    /// The displaced surface's unit normal. It always points upward.
    pub normal: DVec3,
    /// The water's velocity, in m/s, including what changing weather adds.
    pub velocity: DVec3,
    /// How far the surface is squeezed: 1 minus the determinant of the horizontal Jacobian, kept
    /// between 0 (a trough or flat water) and 1 (a cusp). It is at least the
    /// [intensity](crate::Breaker::intensity) of breaking.
    pub crest: f64,
    /// Whether the surface folds over itself here, so that it has no single height. A world query
    /// answers from an upright sheet: it reports a fold where that sheet is squeezed below 0.1 in a
    /// sea that can fold, and so may miss the outer part of a deep one.
    pub folded: bool,
    /// Whether there is water here. A dry point has the bed's height, an upright normal and no
    /// velocity.
    pub wet: bool,
    /// From the surface down to the bed, in metres: 0 where it is dry, and infinite in deep open
    /// water.
    pub depth: f64,
    /// Height of still water here, in metres: the sea's with its tide, a lake's or a river's.
    pub level: f64,
    /// The sea's or a river's current along X and Z, in m/s. `velocity` includes it.
    pub current: DVec2,
    /// How far, along X or Z in metres, the water found by a world query lies from the point asked
    /// for. It is 0 for a query at a rest point.
    pub residual: f64,
}

/// The water at a point under the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// Height of the surface over the point, in metres. On dry land it is under the bed.
    pub surface_height: f64,
    /// Height of the bed under the point, in metres: minus infinity in deep open water.
    pub bed_height: f64,
    /// Pressure above the air's, in pascals: 0 on and above the surface. Each wave's share decays
    /// with depth by its own length, as in linear theory.
    pub pressure: f64,
    /// Orbital velocity in m/s, decaying likewise, with any current. Above the surface it is the surface's.
    pub velocity: DVec3,
    /// Density of the basin's water, in kg/m³.
    pub density: f64,
}

/// How many integers a whole sample is.
pub(crate) const WORDS: usize = site::query::SAMPLE_WORDS;

#[inline(always)]
fn vector(x: i32, y: i32, z: i32) -> DVec3 {
    DVec3::new(from_fine(x), from_fine(y), from_fine(z))
}

/// Open water's outputs, with zeros for those that only a site has.
#[inline(always)]
pub(super) fn padded<B: Backend, const N: usize, const O: usize>(
    words: [Int<B>; N],
) -> [Int<B>; O] {
    let mut padded = [Int::constant(words[0].0, 0); O];
    padded[..N].copy_from_slice(&words);
    padded
}

impl Datum {
    #[inline(always)]
    fn bed(self, word: i32) -> f64 {
        self.flat_bed.unwrap_or(self.level + from_fine(word))
    }

    /// Open water is wet however deep its troughs.
    #[inline(always)]
    fn is_wet(self, height: i32, bed: i32) -> bool {
        self.flat_bed.is_some() || height > bed
    }
}

/// Implements both of a query's `run` methods.
macro_rules! runs {
    ($outputs:expr, |$waves:ident, $at:ident, $y:pat_param, $datum:pat_param| $open:expr, $site:expr) => {
        runs!(@ run, $outputs, $waves, $at, $y, $datum, padded($open));
        runs!(@ run_on_site, $outputs, $waves, $at, $y, $datum, $site);
    };
    (@ $name:ident, $outputs:expr, $waves:ident, $at:ident, $y:pat, $datum:pat, $body:expr) => {
        #[inline(always)]
        fn $name<B: Backend>(
            self,
            $waves: impl Waves<B>,
            $at: At<B>,
            $y: Int<B>,
            $datum: Datum,
        ) -> [Int<B>; $outputs] {
            $body
        }
    };
}

pub(super) use runs;

#[derive(Clone, Copy)]
pub(crate) struct DisplacementQuery;

impl Query<3> for DisplacementQuery {
    type Point = DVec2;
    type Answer = DVec3;
    const WORDS: Option<Answer> = Some(Answer::Displacement);

    runs!(
        3,
        |waves, at, _, _| query::displacement(waves, at),
        site::query::displacement(waves, at)
    );

    #[inline(always)]
    fn decode(self, datum: Datum, _: DVec2, [x, y, z]: [i32; 3]) -> DVec3 {
        DVec3::new(from_fine(x), from_fine(y) + datum.level_offset, from_fine(z))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct HeightQuery;

impl Query<2> for HeightQuery {
    type Point = DVec2;
    type Answer = f64;
    const WORDS: Option<Answer> = Some(Answer::Height);

    runs!(2, |waves, at, _, _| query::height(waves, at), site::query::height(waves, at));

    #[inline(always)]
    fn decode(self, datum: Datum, _: DVec2, [height, bed]: [i32; 2]) -> f64 {
        datum.level + from_fine(if datum.is_wet(height, bed) { height } else { bed })
    }
}

/// A whole sample, at a world point or else at a rest point.
#[derive(Clone, Copy)]
pub(crate) struct SampleQuery<const WORLD: bool>;

impl<const WORLD: bool> Query<WORDS> for SampleQuery<WORLD> {
    type Point = DVec2;
    type Answer = Sample;
    const WORDS: Option<Answer> = Some(if WORLD { Answer::Sample } else { Answer::SampleAtRest });

    runs!(
        WORDS,
        |waves, at, _, _| if WORLD {
            query::sample(waves, at)
        } else {
            query::sample_rest(waves, at)
        },
        if WORLD { site::query::sample(waves, at) } else { site::query::sample_rest(waves, at) }
    );

    #[inline(always)]
    fn decode(self, datum: Datum, point: DVec2, words: [i32; WORDS]) -> Sample {
        let [x, y, z, nx, ny, nz, vx, vy, vz, crest, folded, residual, bed, level, cx, cz] = words;
        let moved = DVec2::new(from_fine(x), from_fine(z));
        let (rest, world) = if WORLD { (point - moved, point) } else { (point, point + moved) };
        let height = datum.level + from_fine(y);
        // A caller's own words, from `read_sample`, may be anything.
        let current = [cx.wrapping_add(datum.current[0]), cz.wrapping_add(datum.current[1])];
        let sample = Sample {
            position: DVec3::new(world.x, height, world.y),
            rest,
            normal: vector(nx, ny, nz) * (FINE / NORMAL),
            velocity: vector(vx, vy, vz),
            crest: from_fine(crest),
            folded: folded != 0,
            wet: true,
            depth: (height - datum.bed(bed)).max(0.0) + 0.0,
            level: datum.level + from_fine(level.wrapping_add(datum.tide)),
            current: DVec2::new(from_fine(current[0]), from_fine(current[1])),
            residual: from_fine(residual),
        };
        if datum.is_wet(y, bed) { sample } else { sample.dried(datum.bed(bed)) }
    }
}

impl Sample {
    /// This sample, where the bed stands at or above it.
    #[inline(always)]
    pub(crate) fn dried(self, bed: f64) -> Self {
        let Self { position, rest, level, .. } = self;
        Self { position: position.with_y(bed), rest, normal: DVec3::Y, level, ..Self::default() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WaterQuery;

impl Query<6> for WaterQuery {
    type Point = DVec3;
    type Answer = Water;
    const WORDS: Option<Answer> = Some(Answer::Water);

    #[inline(always)]
    fn height(self, datum: Datum, point: DVec3) -> i32 {
        // No wave reaches 16 km down.
        round((point.y - datum.level).clamp(-16_000.0, 16_000.0) * FINE)
    }

    runs!(
        6,
        |waves, at, y, datum| query::water(waves, at, y, datum.has_bed),
        site::query::water(waves, at, y, datum.has_bed)
    );

    #[inline(always)]
    fn decode(
        self,
        datum: Datum,
        point: DVec3,
        [height, head, vx, vy, vz, bed]: [i32; 6],
    ) -> Water {
        let surface_height = datum.level + from_fine(height);
        let head = from_fine(head) - (point.y - datum.level);
        let under = point.y < surface_height && head > 0.0;
        let (density, velocity) = (datum.density, vector(vx, vy, vz));
        let pressure = if under { density * GRAVITY * head } else { 0.0 };
        Water { surface_height, bed_height: datum.bed(bed), pressure, velocity, density }
    }
}

/// The index of the basin that a point lies in.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
pub(crate) struct BasinQuery;

#[cfg(feature = "alloc")]
impl Query<1> for BasinQuery {
    type Point = DVec2;
    type Answer = u8;
    const WORDS: Option<Answer> = None;

    runs!(
        1,
        |_waves, at, _, _| [Int::constant(at.x.0, 0)],
        [site::basin(_waves, at.map_position())]
    );

    #[inline(always)]
    fn decode(self, _: Datum, _: DVec2, [basin]: [i32; 1]) -> u8 {
        basin as u8
    }
}
