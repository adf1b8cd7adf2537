//! Reads a coast's planes, between their nodes and between two levels of the tide.

use super::jet::Jet;
use super::{MARGIN, PLANES, SHAPE, sideways};
use crate::kernel::arithmetic::{mul_q16, mul_shift};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::site::dual::Dual;
use crate::kernel::site::{MAX_MAP_POSITION, SiteSetting, SiteSetting::*};
use crate::kernel::sum::Waves;
use crate::kernel::units::{FINE_PER_GRID_BITS, ONE};
use crate::kernel::value::{Int, Pair};
use crate::table::Setting::{CurrentX, CurrentZ};

/// The texels at a cell's corners.
pub(super) type Corners<B> = [[Int<B>; 4]; 4];

/// Derivatives that are read from the maps are clamped to this.
const MAX_PART: i32 = 16 * ONE;

/// The cell of the coast's grid that holds a map position, or the nearest one.
#[derive(Clone, Copy)]
pub(super) struct Cell<B: Backend> {
    index: Int<B>,
    /// The position within the cell, in Q15.
    fraction: [Int<B>; 2],
    /// Cells per metre, in Q16; 0 along an axis on which the position is past the margin.
    per_metre: [Int<B>; 2],
}

const CELL: Function = Function {
    name: "site_coast_cell",
    doc: "The cell of the coast's maps that is nearest to `place`. Those of the margin are wider.",
    inputs: &[("place", 2)],
    outputs: &[("index", 1), ("fraction", 2), ("per_metre", 2)],
};

const READ: Function = Function {
    name: "site_coast_read",
    doc: "Interpolates between a cell's corners and two levels of the tide, with the gradient and the rate.",
    inputs: &[("lower", 4), ("upper", 4), ("fraction", 2), ("per_metre", 2)],
    outputs: &[("field", 4)],
};

const MEAN: Function = Function {
    name: "site_coast_mean",
    doc: "The mean of a byte for each direction, weighted by the waves' energy, in Q8.",
    inputs: &[("bytes", 3)],
    outputs: &[("mean", 1)],
};

/// The mean of a texel's twelve bytes by each direction's share of the energy, in Q8.
#[inline(always)]
pub(super) fn weighted_mean<B: Backend>(waves: impl Waves<B>, [a, b, c, _]: [Int<B>; 4]) -> Int<B> {
    const SHARES: [SiteSetting; 6] =
        [CoastShares0, CoastShares1, CoastShares2, CoastShares3, CoastShares4, CoastShares5];
    let [mean] = a.0.function(
        &MEAN,
        [a, b, c],
        #[inline(always)]
        |words| {
            let mut sum = Int::constant(words[0].0, 0);
            unroll!(i < 6 => {
                let (shares, word) = (waves.site(SHARES[i]), words[i / 2]);
                let bytes = if i.is_multiple_of(2) { word } else { word >> 8 } & 0x00FF_00FF;
                sum = Pair::high_halves(shares << 16, shares).dot_add(sum, bytes).named("sum");
            });
            [sum >> 6]
        },
    );
    mean
}

#[inline(always)]
fn each<B: Backend>([a, b, c, d]: Corners<B>, of: impl Fn([Int<B>; 4]) -> Int<B>) -> [Int<B>; 4] {
    [of(a), of(b), of(c), of(d)]
}

#[inline(always)]
fn flatten<B: Backend>(corners: Corners<B>) -> [Int<B>; 16] {
    let mut words = [corners[0][0]; 16];
    words.copy_from_slice(corners.as_flattened());
    words
}

impl<B: Backend> Cell<B> {
    #[inline(always)]
    pub fn at(waves: impl Waves<B>, map_position: [Int<B>; 2]) -> Self {
        let [index, across, down, per_x, per_z] = map_position[0].0.function(
            &CELL,
            map_position,
            #[inline(always)]
            |map_position| {
                let (per_cell, per_margin) = (waves.site(CoastPerCell), waves.site(CoastPerMargin));
                let (mut cells, mut per_metre, reach) = (map_position, map_position, waves.site(CoastReach));
                unroll!(i < 2 => {
                    let wide = map_position[i].clamp(-MAX_MAP_POSITION, MAX_MAP_POSITION).named("wide");
                    let inside = wide.clamp(0, waves.site([CoastExtentX, CoastExtentZ][i])).named("inside");
                    let beyond = (wide - inside).clamp(-reach, reach).named("beyond");
                    let from_corner = mul_q16(inside, per_cell) + mul_q16(beyond, per_margin) + ((MARGIN as i32) << 16);
                    cells[i] = from_corner.clamp(0, waves.site([CoastLastX, CoastLastZ][i])).named("cells");
                    per_metre[i] = beyond.abs().if_less(1, per_cell, beyond.abs().if_less(reach, per_margin, 0)) >> 4;
                });
                [
                    (cells[1] >> 16) * waves.site(CoastColumns) + (cells[0] >> 16),
                    (cells[0] & 0xFFFF) >> 1,
                    (cells[1] & 0xFFFF) >> 1,
                    per_metre[0],
                    per_metre[1],
                ]
            },
        );
        Self { index, fraction: [across, down], per_metre: [per_x, per_z] }
    }

    #[inline(always)]
    fn corners(self, waves: impl Waves<B>, plane: Int<B>) -> Corners<B> {
        let near = (plane + self.index).named("near");
        let far = (near + waves.site(CoastColumns)).named("far");
        [waves.texel(near), waves.texel(near + 1), waves.texel(far), waves.texel(far + 1)]
    }

    /// The corners of a plane at the levels below and above the tide. With one level, both are its.
    #[inline(always)]
    pub fn levels(self, waves: impl Waves<B>, plane: Int<B>) -> [Corners<B>; 2] {
        const NAMES: &[&str; 16] = &["upper"; 16];
        let nodes = waves.site(CoastNodes);
        let start = (waves.site(CoastLevel) + plane * nodes).named("plane");
        let lower = self.corners(waves, start);
        let words = start.0.when(
            NAMES,
            waves.site(CoastHasTide),
            flatten(lower),
            #[inline(always)]
            || flatten(self.corners(waves, start + nodes * PLANES as i32)),
        );
        let corners = words.as_chunks().0;
        [lower, [corners[0], corners[1], corners[2], corners[3]]]
    }

    /// Interpolates what `unpack` makes of each texel. The rate is for one who drifts with the current.
    #[inline(always)]
    pub fn read<const FULL: bool>(
        self,
        waves: impl Waves<B>,
        [lower, upper]: [Corners<B>; 2],
        unpack: impl Fn([Int<B>; 4]) -> Int<B> + Copy,
    ) -> Jet<B, FULL> {
        let ([a, b, c, d], [e, f, g, h]) = (each(lower, unpack), each(upper, unpack));
        let ([across, down], [per_x, per_z]) = (self.fraction, self.per_metre);
        Jet::new(a.0.function(
            &READ,
            [a, b, c, d, e, f, g, h, across, down, per_x, per_z],
            #[inline(always)]
            |[a, b, c, d, e, f, g, h, across, down, per_x, per_z]| {
                let (cell, zero) = (
                    Self { index: a, fraction: [across, down], per_metre: [per_x, per_z] },
                    Int::constant(a.0, 0),
                );
                let has_parts = FULL || B::PRINTS;
                let [a, b, c, d, rate] = zero.0.when(
                    &["corner", "corner", "corner", "corner", "rate"],
                    waves.site(CoastHasTide),
                    [a, b, c, d, zero],
                    #[inline(always)]
                    || {
                        let (mut words, mut rises) = ([a, b, c, d, zero], [e, f, g, h]);
                        unroll!(i < 4 => {
                            let rise = (rises[i] - words[i]).named("rise");
                            words[i] = words[i] + mul_shift(rise, waves.site(CoastTideShare), 15);
                            rises[i] = rise.clamp(-256 * ONE, 256 * ONE);
                        });
                        if has_parts {
                            let rise = cell.interpolate(waves, rises).value;
                            words[4] = mul_q16(rise, waves.site(CoastTideRate));
                        }
                        words
                    },
                );
                let field = cell.interpolate(waves, [a, b, c, d]);
                if !has_parts {
                    return [field.value; 4];
                }
                let field = field.clamp_gradient(MAX_PART);
                let (x, z) = (field.x.named("x"), field.z.named("z"));
                let carried =
                    mul_q16(x, waves.setting(CurrentX)) + mul_q16(z, waves.setting(CurrentZ));
                [field.value, x, z, (rate + carried).clamp(-MAX_PART, MAX_PART)]
            },
        ))
    }

    #[inline(always)]
    fn interpolate(self, waves: impl Waves<B>, corners: [Int<B>; 4]) -> Dual<B> {
        Dual::bilinear(corners, self.fraction, self.per_metre, waves.site(CoastCell))
    }

    #[inline(always)]
    fn sideways(self, waves: impl Waves<B>) -> Corners<B> {
        self.corners(waves, waves.site(CoastStart) + (SHAPE * SHAPE) as i32)
    }

    /// The longest wavelength that keeps its sideways motion, in grid units, and its gradient in Q16.
    #[inline(always)]
    pub fn sideways_limit(self, waves: impl Waves<B>) -> [Int<B>; 3] {
        let lengths = each(
            self.sideways(waves),
            #[inline(always)]
            |texel| {
                mul_q16(weighted_mean(waves, texel) << 8, waves.site(CoastLengthUnit))
                    + (texel[sideways::EXTRA] & 0x0FFF_0000)
            },
        );
        let length = self.interpolate(waves, lengths).clamp_gradient(4 * ONE);
        [length.value >> FINE_PER_GRID_BITS, length.x, length.z]
    }

    /// How near a wall is, from 0 to 1.
    #[inline(always)]
    pub fn wall(self, waves: impl Waves<B>) -> Int<B> {
        let nearness = each(
            self.sideways(waves),
            #[inline(always)]
            |texel| (texel[sideways::EXTRA] & 0x7FFF) << 1,
        );
        self.interpolate(waves, nearness).value
    }
}
