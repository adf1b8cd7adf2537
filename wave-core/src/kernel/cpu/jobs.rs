//! Converts points to the kernel's integers, runs a query, and decodes its answers.

use super::solve::solve_block;
use super::sums::{AcrossPoints, AcrossWaves};
use super::{Answer, Query, Source};
use crate::kernel::scalar::Scalar;
use crate::kernel::simd::{Interleaved, Job, Lanes, MAX_WIDTH};
use crate::kernel::solve::SOLUTION;
use crate::kernel::units::to_grid;
use crate::kernel::value::Int;
use crate::query::point::Point;

/// Points in a block. Converting a few vectors' worth at a time lets the compiler vectorise that too.
pub(super) const BLOCK: usize = 4 * MAX_WIDTH;

/// One integer for each point of a block.
pub(super) type Block = [i32; BLOCK];

/// A query at one point, vectorised across waves.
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
        let [map_x, map_z] = source.maps.map_or([0; 2], |maps| maps.map_position(flat));
        let inputs = [to_grid(flat.x), to_grid(flat.y), query.height(datum, point), map_x, map_z];
        query.decode(datum, point, source.words(backend, query, inputs))
    }
}

impl Source<'_> {
    /// The integers of a query at one point. The inputs are those of [`Source::run`].
    #[inline(always)]
    pub fn words<B: Lanes, Q: Query<O>, const O: usize>(
        &self,
        backend: B,
        query: Q,
        mut inputs: [i32; 5],
    ) -> [i32; O] {
        let (disturbances, [x, z, y, ..]) = (self.disturbances::<Q, O>(), inputs);
        if let Some((disturbed, Answer::Water)) = disturbances
            && disturbed.reach(Answer::Water, [x, z], &[])
        {
            inputs[2] = disturbed.lower_one(self, inputs);
        }
        let lanes = inputs.map(|word| Int(Scalar, word));
        let words = if const { B::WIDTH == 1 } {
            self.run(query, AcrossPoints(Scalar, self), lanes, None)
        } else {
            self.run(query, AcrossWaves(backend, self), lanes, None)
        };
        let mut words = words.map(|word| word.1);
        if let Some((disturbed, answer)) = disturbances
            && disturbed.reach(answer, [x, z], &words)
        {
            disturbed.add_one((self, answer), inputs, y, &mut words);
        }
        words
    }
}

/// A query at many points, vectorised across points. `points` and `answers` have the same length.
pub(super) struct Batch<'a, Q: Query<O>, const O: usize> {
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
        // Interleaving a full sample would run out of registers.
        if const { !B::INTERLEAVE || O > 6 } {
            return self.run_on(backend);
        }
        if const { O <= 3 } {
            return self.run_on(Interleaved(backend));
        }
        // Hulls query few points at a time, so a remainder that fits one vector is not interleaved.
        let Self { source, query, points, answers } = self;
        let remainder = points.len() % (2 * B::WIDTH);
        let most = points.len() - if remainder <= B::WIDTH { remainder } else { 0 };
        let ((points, last), (answers, rest)) = (points.split_at(most), answers.split_at_mut(most));
        Batch { source, query, points, answers }.run_on(Interleaved(backend));
        most + Batch { source, query, points: last, answers: rest }.run_on(backend)
    }
}

impl<Q: Query<O>, const O: usize> Batch<'_, Q, O> {
    #[inline(always)]
    fn run_on<B: Lanes>(self, backend: B) -> usize {
        let Self { source, query, points, answers } = self;
        let (datum, disturbances) = (source.datum(), source.disturbances::<Q, O>());
        let remainder = points.len() % B::WIDTH;
        // Among disturbances one point costs as much as a whole vector.
        let is_few = remainder <= B::WIDTH / 3
            && disturbances.is_none_or(|(disturbed, _)| !disturbed.may_reach(points.last()));
        let points = &points[..points.len() - if is_few { remainder } else { 0 }];
        let (mut inputs, mut outputs) = ([[0; BLOCK]; 5], [[0; BLOCK]; O]);
        let mut solutions = [[0; BLOCK]; SOLUTION];

        for (points, answers) in points.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
            let count = points.len().min(BLOCK);
            for lane in 0..count {
                let flat = points[lane].flat();
                (inputs[0][lane], inputs[1][lane]) = (to_grid(flat.x), to_grid(flat.y));
                inputs[2][lane] = query.height(datum, points[lane]);
            }
            if let Some(maps) = source.maps {
                for lane in 0..count {
                    [inputs[3][lane], inputs[4][lane]] = maps.map_position(points[lane].flat());
                }
            }
            let mut heights = None;
            if let Some((disturbed, Answer::Water)) = disturbances {
                heights = Some(inputs[2]);
                disturbed.lower(source, &mut inputs, count);
            }
            if const { B::WIDTH > 1 } && query.solves(source.maps.is_some()) {
                solve_block(backend, source, &inputs, count, &mut solutions);
            }
            for first in (0..count).step_by(B::WIDTH) {
                let mut lanes = [Int::constant(backend, 0); 5];
                unroll!(i < 5 => { lanes[i].1 = backend.load(&inputs[i][first..]); });
                let mut solution = [lanes[0]; SOLUTION];
                unroll!(i < SOLUTION => { solution[i].1 = backend.load(&solutions[i][first..]); });
                let words = source.run(query, AcrossPoints(backend, source), lanes, Some(solution));
                unroll!(i < O => { backend.store(words[i].1, &mut outputs[i][first..]); });
            }
            if let Some((disturbed, answer)) = disturbances {
                disturbed.add(
                    (source, answer),
                    (&mut inputs, heights.as_ref()),
                    &mut outputs,
                    count,
                );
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
