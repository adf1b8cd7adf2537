//! Adds disturbances to a block of answers, while they are still integers.

use super::Source;
use super::jobs::{BLOCK, Block};
use super::sums::AcrossPoints;
use super::walk::{MOST_NEAR, Walk, near_leaves};
use crate::kernel::disturbance::query::Disturbance;
use crate::kernel::disturbance::{ROOT, Tree, locate};
use crate::kernel::scalar::Scalar;
use crate::kernel::simd::{Interleaved, Job, Lanes, Simd};
use crate::kernel::site::Texel;
use crate::kernel::site::query::displaced;
use crate::kernel::sum::At;
use crate::kernel::units::{FINE_PER_GRID_BITS, to_grid};
use crate::kernel::value::Int;
use crate::query::point::Point;

/// Disturbances change only this many of an answer's first words.
const CHANGED: usize = 10;

/// What a query's words are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Displacement,
    Height,
    Sample,
    SampleAtRest,
    Water,
}

/// A surface's disturbances, of which there is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Disturbed<'a> {
    pub texels: &'a [Texel],
    pub has_patches: bool,
    pub simd: Simd,
}

impl Disturbed<'_> {
    /// Whether any can reach an answer at this point. A rest point's water has moved by `words`.
    #[inline(always)]
    pub fn reach(&self, answer: Answer, [x, z]: [i32; 2], words: &[i32]) -> bool {
        let mut at = At::new(Int(Scalar, x), Int(Scalar, z), None);
        if let (Answer::Displacement | Answer::SampleAtRest, &[x, _, z, ..]) = (answer, words) {
            at = displaced(at, Int(Scalar, x), Int(Scalar, z));
        }
        locate(at, self.texels[ROOT as usize].map(|word| Int(Scalar, word)))[2].1 > 0
    }

    /// The same for a point that has not moved, if there is one.
    #[inline(always)]
    pub fn may_reach(&self, point: Option<&impl Point>) -> bool {
        point.is_some_and(|point| {
            self.reach(Answer::Height, point.flat().to_array().map(to_grid), &[])
        })
    }

    /// Lowers the heights of a water query's points by the height of the patches over them, so that
    /// every wave's pressure decays from the surface that a great wave has lifted.
    #[inline(never)]
    pub fn lower(&self, source: &Source, inputs: &mut [Block; 5], count: usize) {
        if self.has_patches {
            let heights = &mut [[0; BLOCK]];
            self.run(source, Stage::Patches, inputs, heights, count);
            inputs[2].iter_mut().zip(heights[0]).for_each(|(y, lift)| *y -= lift);
        }
    }

    /// `inputs` are those of [`Source::run`], and `words` what that gave for the first `count`. A water
    /// query also has the heights of its points from before [`Disturbed::lower`].
    #[inline(never)]
    pub fn add(
        &self,
        (source, answer): (&Source, Answer),
        (inputs, heights): (&mut [Block; 5], Option<&Block>),
        words: &mut [Block],
        count: usize,
    ) {
        let Some(heights) = heights else {
            return self.run(source, Stage::Answer(answer), inputs, words, count);
        };
        let undisturbed = words[0];
        self.run(source, Stage::Answer(answer), inputs, words, count);
        for lane in 0..count {
            let assumed_depth = i64::from(undisturbed[lane]) - i64::from(inputs[2][lane]);
            words[1][lane] =
                stretched(words[1][lane], [heights[lane], words[0][lane]], assumed_depth);
        }
    }

    /// [`Disturbed::lower`] for one point. It returns the height.
    #[inline(never)]
    pub fn lower_one(&self, source: &Source, inputs: [i32; 5]) -> i32 {
        let inputs = &mut inputs.map(|word| [word; BLOCK]);
        self.lower(source, inputs, 1);
        inputs[2][0]
    }

    /// [`Disturbed::add`] for one point.
    #[inline(never)]
    pub fn add_one(
        &self,
        query: (&Source, Answer),
        inputs: [i32; 5],
        height: i32,
        words: &mut [i32],
    ) {
        let (mut blocks, count) = ([[0; BLOCK]; CHANGED], words.len().min(CHANGED));
        blocks.iter_mut().zip(&*words).for_each(|(block, &word)| block[0] = word);
        let heights = (query.1 == Answer::Water).then_some([height; BLOCK]);
        let inputs = &mut inputs.map(|word| [word; BLOCK]);
        self.add(query, (inputs, heights.as_ref()), &mut blocks[..count], 1);
        words.iter_mut().zip(&blocks).for_each(|(word, block)| *word = block[0]);
    }

    fn run(
        &self,
        source: &Source,
        stage: Stage,
        inputs: &mut [Block; 5],
        words: &mut [Block],
        count: usize,
    ) {
        // Spare lanes repeat the last point, so that they bring in no other leaf.
        if (2..BLOCK).contains(&count) {
            for block in inputs.iter_mut().chain(words.iter_mut()) {
                let last = block[count - 1];
                block[count..].fill(last);
            }
        }
        let mut room = [0; MOST_NEAR];
        // The water of a rest point has moved, so it is not where the inputs say.
        let may_cull = count > 8 && !stage.is_at_rest();
        let (texels, [x, z, ..]) = (self.texels, &*inputs);
        let near = may_cull.then(|| near_leaves(texels, [x, z], &mut room)).flatten();
        let simd = if count == 1 { Simd::SCALAR } else { self.simd };
        if near.is_none_or(|near| !near.is_empty()) {
            simd.run(Disturb { source, texels, near, stage, inputs, words, count });
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Answer(Answer),
    /// The height of the patches alone.
    Patches,
}

impl Stage {
    #[inline(always)]
    fn is_at_rest(self) -> bool {
        matches!(self, Self::Answer(Answer::Displacement | Answer::SampleAtRest))
    }
}

struct Disturb<'a> {
    source: &'a Source<'a>,
    texels: &'a [Texel],
    near: Option<&'a [i32]>,
    stage: Stage,
    inputs: &'a [Block; 5],
    words: &'a mut [Block],
    count: usize,
}

impl Job for Disturb<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: Lanes>(self, backend: B) {
        // Only hulls ask often enough to repay the compiling of an interleaved copy.
        if self.stage != Stage::Answer(Answer::Water) {
            self.run_on::<_, false>(backend)
        } else if const { B::INTERLEAVE && B::WIDTH <= 8 } {
            // A ring is one long chain of products, which needs 32 lanes to keep the CPU busy.
            self.run_on::<_, true>(Interleaved(Interleaved(backend)))
        } else if const { B::INTERLEAVE } {
            self.run_on::<_, true>(Interleaved(backend))
        } else {
            self.run_on::<_, true>(backend)
        }
    }
}

impl Disturb<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn run_on<B: Lanes, const IS_WATER: bool>(self, backend: B) {
        let Self { source, texels, near, stage, inputs, words, count } = self;
        let waves = AcrossPoints(backend, source);
        let tree = Walk { backend, texels, near, has_rings: stage != Stage::Patches };
        for first in (0..count).step_by(B::WIDTH) {
            let mut given = [Int::constant(backend, 0); 5];
            unroll!(i < 5 => { given[i].1 = backend.load(&inputs[i][first..]); });
            let [x, z, y, map_x, map_z] = given;
            let mut lanes = [Int::constant(backend, 0); CHANGED];
            unroll!(i < CHANGED => {
                if let Some(block) = words.get(i) {
                    lanes[i].1 = backend.load(&block[first..]);
                }
            });
            let mut at = At::new(x, z, super::splat(backend, source.cutoff));
            at.map_position = source.maps.is_some().then_some([map_x, map_z]);
            if !IS_WATER && stage.is_at_rest() {
                at = displaced(at, lanes[0], lanes[2]);
            }
            if !tree.holds(locate(at, tree.texel(ROOT))) {
                continue;
            }
            if IS_WATER {
                let half_depth = ((lanes[0] >> 1) - (y >> 1)).round_shift(FINE_PER_GRID_BITS);
                at.half_depth = Some(half_depth.max(0));
            }
            // The other stages share one copy of the walk, which is slow to compile.
            let found = Disturbance::at(waves, tree, at);
            match stage {
                _ if IS_WATER => add_to_water(found, &mut lanes),
                Stage::Answer(Answer::Displacement) => lanes[1] = found.raise(lanes[1]),
                Stage::Answer(Answer::Height) => lanes[0] = found.raise(lanes[0]),
                Stage::Patches => lanes[0] = found.height,
                Stage::Answer(_) => found.add_to(&mut lanes),
            }
            unroll!(i < CHANGED => {
                if let Some(block) = words.get_mut(i) {
                    backend.store(lanes[i].1, &mut block[first..]);
                }
            });
        }
    }
}

/// Changes the surface's height, the waves' pressure head and the water's velocity.
#[cfg_attr(optimised, inline(always))]
fn add_to_water<B: Lanes>(found: Disturbance<B>, words: &mut [Int<B>; CHANGED]) {
    words[0] = found.raise(words[0]);
    words[1] = found.calmed(words[1], found.level[0]) + found.head;
    words[2] = found.calmed(words[2], found.current[0]) + found.flow[0];
    words[3] = found.calmed(words[3], Int::constant(found.rate.0, 0)) + found.rate;
    words[4] = found.calmed(words[4], found.current[1]) + found.flow[1];
}

/// A water query's pressure head, given its height `y`, the disturbed `surface`, and the depth from
/// which its waves decayed. Where that depth is too great, the loss is scaled down to the true
/// depth, so that the pressure on the surface is zero.
#[inline(always)]
fn stretched(head: i32, [y, surface]: [i32; 2], assumed_depth: i64) -> i32 {
    let depth = (i64::from(surface) - i64::from(y)).max(0);
    if depth >= assumed_depth {
        return head;
    }
    surface - (i64::from(surface - head) * depth / assumed_depth) as i32
}
