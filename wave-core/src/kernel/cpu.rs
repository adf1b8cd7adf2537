//! Runs a query on the CPU: a batch with SIMD across points, one point with SIMD across waves.

use super::backend::Backend;
use super::scalar::Scalar;
use super::simd::{Job, Lanes, MAX_WIDTH, Simd, Twice};
use super::site::{FAR, SITE_SETTINGS, SiteSetting, Texel};
use super::sum::{At, Sums, Waves, add_group, add_pair, add_turns, ramps};
use super::value::{Int, Pair};
use crate::kernel::units::{GRID, nearest, round, to_grid};
use crate::query::point::Point;
use crate::table::{GROUP_PAIRS, Group, Rows, Setting, Word};
use glam::DVec2;

/// A query with `O` outputs, and how it meets the API's types.
pub(crate) trait Query<const O: usize>: Copy {
    type Point: Point;
    type Answer: Copy + Default;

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

/// What a basin's integers are measured from.
#[derive(Clone, Copy)]
pub(crate) struct Datum {
    pub level: f64,
    /// The level above that of the surface that was asked.
    pub raised: f64,
    /// The height of open water's bed. On a site the kernel gives it instead.
    pub floor: Option<f64>,
    /// Whether any wave feels the basin's stated depth.
    pub has_bed: bool,
}

/// A site's maps, as one basin reads them at one time.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub texels: &'a [Texel],
    /// In grid units.
    pub origin: DVec2,
    pub settings: [i32; SITE_SETTINGS],
}

impl core::fmt::Debug for Ground<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Ground").finish_non_exhaustive()
    }
}

impl Ground<'_> {
    #[inline(always)]
    pub fn place(&self, point: DVec2) -> [i32; 2] {
        let [x, z] = [nearest(point.x * GRID), nearest(point.y * GRID)];
        let far = f64::from(FAR);
        [round((x - self.origin.x).clamp(-far, far)), round((z - self.origin.y).clamp(-far, far))]
    }
}

/// All that a query reads.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub rows: Rows<'a>,
    /// In grid units.
    pub cutoff: Option<i32>,
    pub level: f64,
    pub raised: f64,
    pub floor: f64,
    pub ground: Option<&'a Ground<'a>>,
}

impl Source<'_> {
    /// `points` are sound, and as many as `answers`.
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
        let floor = self.ground.is_none().then_some(self.floor);
        Datum { level: self.level, raised: self.raised, floor, has_bed: self.rows.has_bed() }
    }

    #[inline(always)]
    fn site(&self, setting: SiteSetting) -> i32 {
        self.ground.map_or(0, |ground| ground.settings[setting as usize])
    }

    #[cfg_attr(optimised, inline(always))]
    fn texels(&self) -> &[Texel] {
        self.ground.map_or(&[], |ground| ground.texels)
    }

    /// `inputs` are the point, its height and its place.
    #[inline(always)]
    fn run<B: Backend, Q: Query<O>, const O: usize>(
        &self,
        query: Q,
        waves: impl Waves<B>,
        [x, z, y, place_x, place_z]: [Int<B>; 5],
    ) -> [Int<B>; O] {
        let (at, datum) = (At::new(x, z, splat(x.0, self.cutoff)), self.datum());
        if cfg!(feature = "alloc") && self.ground.is_some() {
            return waves.apart(
                #[inline(always)]
                move || {
                    let at = At { place: Some([place_x, place_z]), ..at.in_open_water() };
                    query.run_on_site(waves, at, y, datum)
                },
            );
        }
        query.run(waves, at, y, datum)
    }
}

/// `Option::map` would leave a closure outside the function that enables the instructions.
#[inline(always)]
#[allow(clippy::manual_map)]
fn splat<B: Backend>(backend: B, value: Option<i32>) -> Option<Int<B>> {
    match value {
        Some(value) => Some(Int::constant(backend, value)),
        None => None,
    }
}

/// Evaluates `$body` twice over, with and without a cutoff, to keep that test out of its loops.
macro_rules! split_on_cutoff {
    ($at:ident => $body:expr) => {
        match $at.cutoff {
            Some(cutoff) => {
                let $at = At { cutoff: Some(cutoff), ..$at };
                $body
            }
            None => {
                let $at = At { cutoff: None, ..$at };
                $body
            }
        }
    };
}

/// Each lane is a point.
#[derive(Clone, Copy)]
pub(crate) struct AcrossPoints<'a, B>(pub B, pub &'a Source<'a>);

impl<B: Lanes> Waves<B> for AcrossPoints<'_, B> {
    #[inline(always)]
    fn apart<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.apart(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<B> {
        Int::constant(self.0, self.1.rows.settings[setting as usize])
    }

    #[inline(always)]
    fn site(self, setting: SiteSetting) -> Int<B> {
        Int::constant(self.0, self.1.site(setting))
    }

    #[cfg_attr(optimised, inline(always))]
    fn texel(self, index: Int<B>) -> [Int<B>; 4] {
        let [a, b, c, d] = self.0.texels(self.1.texels(), index.1);
        [Int(self.0, a), Int(self.0, b), Int(self.0, c), Int(self.0, d)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<B>) -> [Int<B>; N] {
        let Self(backend, Source { rows, .. }) = self;
        sum_across_points(
            (sums, at),
            (rows.groups, rows.phases),
            #[inline(always)]
            |group, phases, word, pair| {
                Int::constant(backend, group.entries(phases, word as usize)[pair])
            },
        )
    }
}

/// A sum in which each lane is a point. `entry` reads a word of a pair of a group, given its phases.
///
/// A group's phases are all found before its sines. Two short chains of dependent instructions
/// keep a CPU busier than one long one.
#[cfg_attr(optimised, inline(always))]
#[allow(clippy::needless_range_loop, reason = "it indexes the group too")]
pub(super) fn sum_across_points<B: Lanes, P, const N: usize>(
    (sums, at): (&Sums<N>, At<B>),
    (groups, phases): (&[Group], &[P]),
    entry: impl Fn(&Group, &P, Word, usize) -> Int<B>,
) -> [Int<B>; N] {
    let (backend, x, z) = (at.x.0, at.x.1, at.z.1);
    let zeros = [Int::constant(backend, 0); N];
    // Zeros here would become a call to memset, and spill every register.
    let (mut totals, mut turns) = (zeros, [backend.pair(1); GROUP_PAIRS]);
    for (group, phases) in groups.iter().zip(phases) {
        let (pairs, long) = (group.pairs(), if B::LONG_TURNS { group.long_pairs() } else { 0 });
        for pair in 0..long {
            let ramps = ramps(
                #[inline(always)]
                |word| entry(group, phases, word, pair),
            );
            turns[pair] = backend.long_turns(x, z, ramps);
        }
        for pair in long..pairs {
            let ramps = ramps(
                #[inline(always)]
                |word| entry(group, phases, word, pair),
            );
            turns[pair] = backend.turns(x, z, ramps);
        }
        let mut partial = zeros;
        split_on_cutoff!(at => for pair in 0..pairs {
            add_turns(sums, at, Pair(backend, turns[pair]), #[inline(always)] |word| entry(group, phases, word, pair), &mut partial);
        });
        unroll!(i < N => {
            let word = sums.words[i];
            totals[i] = add_group(totals[i], at.signed(word, partial[i]) >> group.shift(word));
        });
    }
    totals
}

/// Each lane is a pair of waves.
#[derive(Clone, Copy)]
struct AcrossWaves<'a, B>(B, &'a Source<'a>);

impl<B: Lanes> Waves<Scalar> for AcrossWaves<'_, B> {
    #[inline(always)]
    fn apart<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.apart(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<Scalar> {
        Int(Scalar, self.1.rows.settings[setting as usize])
    }

    #[inline(always)]
    fn site(self, setting: SiteSetting) -> Int<Scalar> {
        Int(Scalar, self.1.site(setting))
    }

    #[cfg_attr(optimised, inline(always))]
    fn texel(self, index: Int<Scalar>) -> [Int<Scalar>; 4] {
        AcrossPoints(Scalar, self.1).texel(index)
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<Scalar>) -> [Int<Scalar>; N] {
        let Self(backend, Source { rows, .. }) = self;
        let point = at;
        let at = At {
            x: Int::constant(backend, at.x.1),
            z: Int::constant(backend, at.z.1),
            cutoff: splat(backend, at.cutoff.map(|cutoff| cutoff.1)),
            half_depth: splat(backend, at.half_depth.map(|depth| depth.1)),
            place: None,
            room: splat(backend, at.room.map(|room| room.1)),
        };
        let mut totals = [Int(Scalar, 0); N];
        split_on_cutoff!(at => for (group, phases) in rows.groups.iter().zip(rows.phases) {
            let mut partial = [Int::constant(backend, 0); N];
            for first in (0..GROUP_PAIRS).step_by(B::WIDTH) {
                if first > 0 && first >= group.pairs() {
                    break;
                }
                add_pair(sums, at, #[inline(always)] |word: Word| Int(backend, backend.load(&group.entries(phases, word as usize)[first..])), &mut partial);
            }
            let mut lanes = [backend.int(0); 20];
            unroll!(i < N => { lanes[i] = partial[i].1; });
            let mut summed = [[0; 4]; 5];
            unroll!(i < N.div_ceil(4) => { summed[i] = backend.totals(lanes.as_chunks().0[i]); });
            unroll!(i < N => {
                let sum = point.signed(sums.words[i], Int(Scalar, summed[i / 4][i % 4]));
                totals[i] = add_group(totals[i], sum >> group.shift(sums.words[i]));
            });
        });
        totals
    }
}

pub(crate) struct Single<'a, Q: Query<O>, const O: usize> {
    pub source: &'a Source<'a>,
    pub query: Q,
    pub point: Q::Point,
}

impl<Q: Query<O>, const O: usize> Job for Single<'_, Q, O> {
    type Output = Q::Answer;

    #[inline(always)]
    fn run<B: Lanes>(self, backend: B) -> Q::Answer {
        let Self { source, query, point } = self;
        let (datum, flat) = (source.datum(), point.flat());
        let [place_x, place_z] = source.ground.map_or([0; 2], |ground| ground.place(flat));
        let inputs =
            [to_grid(flat.x), to_grid(flat.y), query.height(datum, point), place_x, place_z]
                .map(|word| Int(Scalar, word));
        let words = if const { B::WIDTH == 1 } {
            source.run(query, AcrossPoints(Scalar, source), inputs)
        } else {
            source.run(query, AcrossWaves(backend, source), inputs)
        };
        query.decode(datum, point, words.map(|word| word.1))
    }
}

/// `points` and `answers` have the same length.
pub(crate) struct Batch<'a, Q: Query<O>, const O: usize> {
    pub source: &'a Source<'a>,
    pub query: Q,
    pub points: &'a [Q::Point],
    pub answers: &'a mut [Q::Answer],
}

impl<Q: Query<O>, const O: usize> Job for Batch<'_, Q, O> {
    /// How many points were answered. The few that are left are quicker one by one.
    type Output = usize;

    #[inline(always)]
    fn run<B: Lanes>(self, backend: B) -> usize {
        // Whole samples would run out of registers.
        if const { !B::TWICE || O > 6 } {
            return self.run_on(backend);
        }
        if const { O <= 3 } {
            return self.run_on(Twice(backend));
        }
        // Hulls ask for little water at a time, so what would not reach a second vector takes one.
        let Self { source, query, points, answers } = self;
        let spare = points.len() % (2 * B::WIDTH);
        let most = points.len() - if spare <= B::WIDTH { spare } else { 0 };
        let ((points, last), (answers, rest)) = (points.split_at(most), answers.split_at_mut(most));
        Batch { source, query, points, answers }.run_on(Twice(backend));
        most + Batch { source, query, points: last, answers: rest }.run_on(backend)
    }
}

impl<Q: Query<O>, const O: usize> Batch<'_, Q, O> {
    #[inline(always)]
    fn run_on<B: Lanes>(self, backend: B) -> usize {
        // Converting a few vectors' worth at a time lets the compiler vectorise that too.
        const BLOCK: usize = 4 * MAX_WIDTH;
        let Self { source, query, points, answers } = self;
        let spare = points.len() % B::WIDTH;
        let points = &points[..points.len() - if spare <= B::WIDTH / 3 { spare } else { 0 }];
        let (mut inputs, mut outputs) = ([[0; BLOCK]; 5], [[0; BLOCK]; O]);
        let datum = source.datum();

        for (points, answers) in points.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
            let count = points.len().min(BLOCK);
            for lane in 0..count {
                let flat = points[lane].flat();
                (inputs[0][lane], inputs[1][lane]) = (to_grid(flat.x), to_grid(flat.y));
                inputs[2][lane] = query.height(datum, points[lane]);
            }
            if let Some(ground) = source.ground {
                for lane in 0..count {
                    [inputs[3][lane], inputs[4][lane]] = ground.place(points[lane].flat());
                }
            }
            for first in (0..count).step_by(B::WIDTH) {
                let mut lanes = [Int::constant(backend, 0); 5];
                unroll!(i < 5 => { lanes[i].1 = backend.load(&inputs[i][first..]); });
                let words = source.run(query, AcrossPoints(backend, source), lanes);
                unroll!(i < O => { backend.store(words[i].1, &mut outputs[i][first..]); });
            }
            for lane in 0..count.min(answers.len()) {
                let mut words = [0; O];
                unroll!(i < O => { words[i] = outputs[i][lane]; });
                answers[lane] = query.decode(datum, points[lane], words);
            }
        }
        points.len()
    }
}
