//! Disturbances in the kernel: rings, patches and calm zones, read at the world point once the sea's
//! own waves have been found there.
//!
//! They are the leaves of a bounding volume hierarchy, kept in depth-first order in one list of
//! texels. Each adds nothing outside its square and the sums wrap, so neither the shape of the tree
//! nor the order of its leaves can change a bit.
//!
//! | Texels | Hold |
//! |---|---|
//! | [`HEADER`] | The index that ends the tree, and the depth of open water in grid units |
//! | From [`ROOT`] | Each node: minus its centre, half its side, and the index that follows it, times 4, plus its [`Kind`]. A leaf's own texels come next |
//! | The rest | The rings' spectra |

mod patch;
pub(crate) mod query;
mod ring;

use super::backend::Backend;
use super::site::Ground;
use super::sum::At;
use super::value::{Int, Pair};
use super::weight::{fade_of_ratio, loss_of_ratio};

pub(crate) use ring::SPECTRUM;
#[cfg(feature = "alloc")]
pub(crate) use {patch::PATCH_SHARE, ring::INNER_RADIUS};

/// The index of the header, and of the tree's first node.
pub(crate) const HEADER: i32 = 0;
pub(crate) const ROOT: i32 = 1;

/// What a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Branch,
    /// Cauchy-Poisson waves that spread from a point.
    Ring,
    /// A plane wave under an elliptical envelope.
    Patch,
    /// An ellipse in which the sea's own waves are lower.
    Calm,
}

/// The sums over the leaves, in fine units. `head` is the height as it has decayed with depth, and
/// `calm` the share of the sea's own waves that is lost.
pub(crate) const SUM_NAMES: &[&str; SUMS] = &[
    "height",
    "slope_x",
    "slope_z",
    "rate",
    "flow_x",
    "flow_z",
    "crest",
    "head",
    "calm",
    "calm_x",
    "calm_z",
    "calm_rate",
];
pub(crate) const SUMS: usize = 12;

/// How many of them a wave adds to. A calm zone adds to the rest.
const WAVE_SUMS: usize = 8;

/// The tree, as a back end walks it.
pub(crate) trait Tree<B: Backend>: Copy {
    /// The texel at a constant index.
    fn texel(self, index: i32) -> [Int<B>; 4];

    /// Runs [`add_leaf`] on each leaf whose square may hold the point.
    fn sum(self, at: At<B>, ground: Ground<B>) -> [Int<B>; SUMS];
}

/// One leaf's data.
pub(crate) trait Leaf<B: Backend>: Copy {
    /// One of the texels that follow its node, from 0.
    fn texel(self, index: i32) -> [Int<B>; 4];

    /// An entry of the spectrum that begins at the texel `start`, which is one of its own words.
    fn spectrum(self, start: Int<B>, index: Int<B>) -> Int<B>;
}

/// A point's offset from a node's centre in grid units, and a flag that is positive inside its square.
#[inline(always)]
pub(crate) fn locate<B: Backend>(at: At<B>, [x, z, half, _]: [Int<B>; 4]) -> [Int<B>; 3] {
    let x = at.x.wrapping_add(x).max(-i32::MAX).named("offset_x");
    let z = at.z.wrapping_add(z).max(-i32::MAX).named("offset_z");
    [x, z, (half - x.abs().max(z.abs())).named("inside")]
}

/// Adds a leaf to the sums, given what [`locate`] returned for it.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn add_leaf<B: Backend>(
    (kind, leaf): (Kind, impl Leaf<B>),
    located: [Int<B>; 3],
    (at, ground): (At<B>, Ground<B>),
    totals: &mut [Int<B>; SUMS],
) {
    if kind == Kind::Calm {
        let terms = patch::calm(leaf, located);
        unroll!(i < 4 => { totals[WAVE_SUMS + i] = totals[WAVE_SUMS + i].wrapping_add(terms[i]); });
        return;
    }
    let terms = match kind {
        Kind::Ring => ring::ring(leaf, located, at, ground),
        _ => patch::wave(leaf, located, at, ground),
    };
    unroll!(i < WAVE_SUMS => { totals[i] = totals[i].wrapping_add(terms[i]); });
}

/// What one wave adds, as it is named in shader text.
const TERM_NAMES: &[&str; WAVE_SUMS] = &[
    "its_height",
    "its_slope_x",
    "its_slope_z",
    "its_rate",
    "its_flow_x",
    "its_flow_z",
    "its_crest",
    "its_head",
];

/// A 16-bit value in both halves of a pair.
#[inline(always)]
fn both<B: Backend>(value: Int<B>) -> Pair<B> {
    let high = (value << 16).named("high");
    Pair::high_halves(high, high)
}

/// A leaf's shortest wavelength, in the form that divides a length by it: 2¹³ over it in metres, and
/// the longest length in grid units whose product with that fits.
#[derive(Clone, Copy)]
struct Wavelength<B: Backend> {
    per_length: Int<B>,
    longest: Int<B>,
    /// The shortest wavelength over the one at this point, in Q15.
    share: Int<B>,
}

/// How the filter, the bed and the depth under the surface weaken a wave. All are in Q15.
struct Weights<B: Backend> {
    /// Minus the filter's weight.
    filter: Option<Pair<B>>,
    /// 1 − 8·depth/wavelength, or 0. The bed takes its square from the wave.
    shallow: Pair<B>,
    loss_with_depth: Option<Pair<B>>,
}

/// 16/2π in Q13: the bed's weight grows with depth by this, times `shallow`, times the wave number.
const GROWTH_WITH_DEPTH: i32 = 20861;

impl<B: Backend> Wavelength<B> {
    /// A length in grid units over the wavelength, in Q15. It saturates at 1.
    #[inline(always)]
    fn ratio(self, length: Int<B>) -> Pair<B> {
        let scaled = (length.min(self.longest) * self.per_length) >> 15;
        both(((scaled * self.share) >> 10).min(32767)).named("ratio")
    }

    #[inline(always)]
    #[allow(clippy::manual_map, reason = "a closure would lose the back end's target features")]
    fn weights(self, at: At<B>, ground: Ground<B>) -> Weights<B> {
        Weights {
            filter: match at.cutoff {
                Some(cutoff) => Some(fade_of_ratio(self.ratio(cutoff))),
                None => None,
            },
            shallow: (32767 - self.ratio(ground.depth[0] << 3)).named("shallow"),
            loss_with_depth: match at.half_depth {
                Some(depth) => Some(loss_of_ratio(self.ratio(depth))),
                None => None,
            },
        }
    }
}

impl<B: Backend> Weights<B> {
    #[inline(always)]
    fn filtered(&self, value: Pair<B>) -> Pair<B> {
        match self.filter {
            Some(filter) => -(value * filter),
            None => value,
        }
    }

    #[inline(always)]
    fn over_bed(&self, value: Pair<B>) -> Pair<B> {
        value - value * (self.shallow * self.shallow)
    }

    #[inline(always)]
    fn decayed(&self, value: Pair<B>) -> Pair<B> {
        match self.loss_with_depth {
            Some(loss) => value - value * loss,
            None => value,
        }
    }
}

/// A flag that is positive where `flag` is, if the point lies in the leaf's basin.
#[inline(always)]
fn in_basin<B: Backend>(flag: Int<B>, basin: Int<B>, ground: Ground<B>) -> Int<B> {
    flag.min(1 - (basin - ground.basin).abs())
}
