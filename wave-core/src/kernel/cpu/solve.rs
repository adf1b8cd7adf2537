//! Finds the rest points of a block of world points.
//!
//! Most points take two Newton steps and a few take three or more. Lanes that run in step would all
//! wait for the slowest, so the unfinished points are packed into as few vectors as hold them.

use super::jobs::{BLOCK, Block};
use super::sums::AcrossPoints;
use super::{Source, splat};
use crate::kernel::simd::{Interleaved, Lanes};
use crate::kernel::solve::{MAX_STEPS, SOLUTION, STATE, Search};
use crate::kernel::sum::At;
use crate::kernel::value::Int;

/// The first `count` points' solutions, each as the first words of its state. The inputs are those
/// of [`Source::run`].
#[inline(always)]
pub(super) fn solve_block<B: Lanes>(
    backend: B,
    source: &Source,
    inputs: &[Block; 5],
    count: usize,
    solutions: &mut [Block; SOLUTION],
) {
    let block = Unsolved { source, inputs, count, solutions };
    // The constant stands alone, so that a back end that is interleaved already is not compiled again.
    #[allow(clippy::collapsible_if)]
    if const { B::INTERLEAVE } {
        if count > B::WIDTH {
            return block.solve(Interleaved(backend));
        }
    }
    block.solve(backend)
}

struct Unsolved<'a> {
    source: &'a Source<'a>,
    inputs: &'a [Block; 5],
    count: usize,
    solutions: &'a mut [Block; SOLUTION],
}

impl Unsolved<'_> {
    #[inline(always)]
    fn solve<B: Lanes>(self, backend: B) {
        if cfg!(feature = "alloc") && self.source.maps.is_some() {
            backend.out_of_line(
                #[inline(always)]
                move || self.search::<B, true>(backend),
            )
        } else {
            backend.out_of_line(
                #[inline(always)]
                move || self.search::<B, false>(backend),
            )
        }
    }

    #[inline(always)]
    fn search<B: Lanes, const ON_SITE: bool>(self, backend: B) {
        let Self { source, inputs, mut count, solutions } = self;
        let waves = AcrossPoints(backend, source);
        // The point in each of the first `count` lanes, its index in the block, and its state.
        let mut points = [inputs[0], inputs[1], inputs[3], inputs[4]];
        let mut indices: [u8; BLOCK] = core::array::from_fn(|index| index as u8);
        let mut states = [[0; BLOCK]; STATE];

        for step in 1..=MAX_STEPS {
            for first in (0..count).step_by(B::WIDTH) {
                let mut lanes = [Int::constant(backend, 0); 4];
                unroll!(i < 4 => { lanes[i].1 = backend.load(&points[i][first..]); });
                let mut world = At::new(lanes[0], lanes[1], splat(backend, source.cutoff));
                if ON_SITE {
                    world.map_position = Some([lanes[2], lanes[3]]);
                }
                let (search, mut state) = Search::start(waves, world);
                if step > 1 {
                    unroll!(i < STATE => { state[i].1 = backend.load(&states[i][first..]); });
                }
                let (done, next) = (state[0], search.step(waves, state));
                unroll!(i < STATE => {
                    backend.store(done.if_less(1, next[i], state[i]).1, &mut states[i][first..]);
                });
            }

            let finished: i32 = states[0][..count].iter().sum();
            let left = if step == MAX_STEPS { 0 } else { count - finished as usize };
            if left.div_ceil(B::WIDTH) == count.div_ceil(B::WIDTH) {
                continue;
            }
            let (mut unfinished, mut found) = ([0; BLOCK], 0);
            for lane in 0..count.min(BLOCK) {
                let index = usize::from(indices[lane]) % BLOCK;
                unroll!(i < SOLUTION => { solutions[i][index] = states[i][lane]; });
                unfinished[found % BLOCK] = lane as u8;
                found += usize::from(states[0][lane] == 0);
            }
            if left == 0 {
                return;
            }
            for (to, &from) in unfinished[..left].iter().enumerate() {
                let from = usize::from(from) % BLOCK;
                unroll!(i < 4 => { points[i][to] = points[i][from]; });
                unroll!(i < STATE => { states[i][to] = states[i][from]; });
                indices[to] = indices[from];
            }
            count = left;
        }
    }
}
