//! Runs a query on the CPU: a batch with SIMD across points, one point with SIMD across waves.

use super::backend::Backend;
use super::scalar::Scalar;
use super::simd::{Job, Lanes, MAX_WIDTH, Twice};
use super::sum::{At, Sums, Waves, add_group, add_pair};
use super::value::Int;
use crate::table::{Setting, Table, Word};

/// A query with `O` outputs, and how it meets the API's types.
pub(crate) trait Query<const O: usize>: Copy {
    type Point: Copy;
    type Answer;

    /// Grid x, grid z, and a height in fine units for queries that take one.
    fn encode(self, point: Self::Point) -> [i32; 3];
    fn run<B: Backend>(self, waves: impl Waves<B>, at: At<B>, y: Int<B>) -> [Int<B>; O];
    fn decode(self, point: Self::Point, words: [i32; O]) -> Self::Answer;
}

/// The table, and the cutoff in grid units if it is filtered.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub table: &'a Table,
    pub cutoff: Option<i32>,
}

impl Source<'_> {
    #[inline(always)]
    fn at<B: Backend>(self, x: Int<B>, z: Int<B>) -> At<B> {
        At { x, z, cutoff: splat(x.0, self.cutoff), half_depth: None }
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
struct AcrossPoints<'a, B>(B, &'a Table);

impl<B: Lanes> Waves<B> for AcrossPoints<'_, B> {
    #[inline(always)]
    fn apart<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.apart(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<B> {
        Int::constant(self.0, self.1.settings[setting as usize])
    }

    #[inline(always)]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<B>) -> [Int<B>; N] {
        let Self(backend, table) = self;
        let zeros = [Int::constant(backend, 0); N];
        let mut totals = zeros;
        for group in &table.groups {
            let mut partial = zeros;
            split_on_cutoff!(at => for pair in 0..group.pairs() {
                add_pair(sums, at, #[inline(always)] |word: Word| Int::constant(backend, group.words[word as usize][pair]), &mut partial);
            });
            unroll!(i < N => {
                totals[i] = add_group(totals[i], partial[i] >> group.shift(sums.words[i]));
            });
        }
        totals
    }
}

/// Each lane is a pair of waves.
#[derive(Clone, Copy)]
struct AcrossWaves<'a, B>(B, &'a Table);

impl<B: Lanes> Waves<Scalar> for AcrossWaves<'_, B> {
    #[inline(always)]
    fn apart<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.apart(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<Scalar> {
        Int(Scalar, self.1.settings[setting as usize])
    }

    #[inline(always)]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<Scalar>) -> [Int<Scalar>; N] {
        let Self(backend, table) = self;
        let at = At {
            x: Int::constant(backend, at.x.1),
            z: Int::constant(backend, at.z.1),
            cutoff: splat(backend, at.cutoff.map(|cutoff| cutoff.1)),
            half_depth: splat(backend, at.half_depth.map(|depth| depth.1)),
        };
        let mut totals = [Int(Scalar, 0); N];
        split_on_cutoff!(at => for group in &table.groups {
            let mut partial = [Int::constant(backend, 0); N];
            for first in (0..group.words[0].len()).step_by(B::WIDTH) {
                if first > 0 && first >= group.pairs() {
                    break;
                }
                add_pair(sums, at, #[inline(always)] |word: Word| Int(backend, backend.load(&group.words[word as usize][first..])), &mut partial);
            }
            let mut lanes = [backend.int(0); 16];
            unroll!(i < N => { lanes[i] = partial[i].1; });
            let mut summed = [[0; 4]; 4];
            unroll!(i < N.div_ceil(4) => { summed[i] = backend.totals(lanes.as_chunks().0[i]); });
            unroll!(i < N => {
                let sum = Int(Scalar, summed[i / 4][i % 4]);
                totals[i] = add_group(totals[i], sum >> group.shift(sums.words[i]));
            });
        });
        totals
    }
}

pub(crate) struct Single<'a, Q: Query<O>, const O: usize> {
    pub source: Source<'a>,
    pub query: Q,
    pub point: Q::Point,
}

impl<Q: Query<O>, const O: usize> Job for Single<'_, Q, O> {
    type Output = Q::Answer;

    #[inline(always)]
    fn run<B: Lanes>(self, backend: B) -> Q::Answer {
        let Self { source, query, point } = self;
        let [x, z, y] = query.encode(point).map(|word| Int(Scalar, word));
        let words = if const { B::WIDTH == 1 } {
            query.run(AcrossPoints(Scalar, source.table), source.at(x, z), y)
        } else {
            query.run(AcrossWaves(backend, source.table), source.at(x, z), y)
        };
        query.decode(point, words.map(|word| word.1))
    }
}

/// `points` and `answers` have the same length.
pub(crate) struct Batch<'a, Q: Query<O>, const O: usize> {
    pub source: Source<'a>,
    pub query: Q,
    pub points: &'a [Q::Point],
    pub answers: &'a mut [Q::Answer],
}

impl<Q: Query<O>, const O: usize> Job for Batch<'_, Q, O> {
    /// How many points were answered. The few that are left are quicker one by one.
    type Output = usize;

    #[inline(always)]
    fn run<B: Lanes>(self, backend: B) -> usize {
        // Queries with more outputs would run out of registers.
        if const { B::TWICE && O <= 3 } {
            self.run_on(Twice(backend))
        } else {
            self.run_on(backend)
        }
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
        let (mut inputs, mut outputs) = ([[0; BLOCK]; 3], [[0; BLOCK]; O]);

        for (points, answers) in points.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
            let count = points.len().min(BLOCK);
            for lane in 0..count {
                [inputs[0][lane], inputs[1][lane], inputs[2][lane]] = query.encode(points[lane]);
            }
            for first in (0..count).step_by(B::WIDTH) {
                let x = Int(backend, backend.load(&inputs[0][first..]));
                let z = Int(backend, backend.load(&inputs[1][first..]));
                let y = Int(backend, backend.load(&inputs[2][first..]));
                let words = query.run(AcrossPoints(backend, source.table), source.at(x, z), y);
                unroll!(i < O => { backend.store(words[i].1, &mut outputs[i][first..]); });
            }
            for lane in 0..count.min(answers.len()) {
                let mut words = [0; O];
                unroll!(i < O => { words[i] = outputs[i][lane]; });
                answers[lane] = query.decode(points[lane], words);
            }
        }
        points.len()
    }
}
