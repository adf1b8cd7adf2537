//! The kernel on a coast, where the bed refracts, shoals, shelters and breaks the sea's own waves.
//!
//! Each wave belongs to one of 48 *bands*, by its direction and its length. The maps hold a phase
//! delay D and a gain G for each band. At a rest point, the complex amplitude
//!
//! ```text
//! Z = Σ a·G·exp(i·(θ + D))
//! ```
//!
//! is the linear wave field, and the height is a function of Z and the depth. That height replaces
//! the waves' own. Their sideways motion is not refracted, so it fades where they bend.
//!
//! A coast's texels are the [`SHAPE`] table, a plane of [`sideways`] limits, and for each level of
//! the tide a plane for each direction and one of [`depth`]. A direction's texel has a word for each
//! period. Its high 22 bits are D in Q13 turns, and its low 10 are G in Q8.

mod bands;
mod jet;
mod map;
mod shape;

use super::SiteSetting::*;
use crate::kernel::backend::{Backend, Field, Function};
use crate::kernel::sum::{At, Bands, Part, Waves};
use crate::kernel::units::ONE;
use crate::kernel::value::Int;
use bands::Amplitude;
use map::Cell;
use shape::Shape;

pub(crate) const DIRECTIONS: usize = 12;
pub(crate) const PERIODS: usize = 4;

/// Each band's period over the longest, in Q16. Each is two thirds of the last.
pub(crate) const PERIOD_RATIOS: [i32; PERIODS] = [ONE, 43_691, 29_127, 19_418];

/// Planes for each level of the tide.
pub(crate) const PLANES: usize = DIRECTIONS + 1;

/// Wider cells on each side of the map, in which the coast gives way to open water.
pub(crate) const MARGIN: usize = 16;

/// Nodes along a side of the table of breaking waves' shapes, which covers the unit disc.
pub(crate) const SHAPE: usize = 129;

/// The greatest wave height that a depth can carry, over that depth.
pub(crate) const BREAKER_INDEX: f64 = 0.9;

/// The plane that limits sideways motion. Its first three words have a byte for each direction: the
/// longest wavelength that keeps all of it, in [`CoastLengthUnit`]s.
pub(crate) mod sideways {
    /// High 16 bits: metres that are added to that length. Low 16: the nearness of a wall, in Q15.
    pub const EXTRA: usize = 3;
}

/// The plane of depths. Its first three words have a byte for each direction, 255·√ρ, where ρ is
/// the share of the depth's breaker height that a bar up-wave lets through.
pub(crate) mod depth {
    /// High 22 bits: the depth that breaks waves, in Q8 metres. Low 10: the run-up coefficient, in Q12.
    pub const DEPTH: usize = 3;
}

/// The list that sorts waves into bands, as 16-bit entries. It has an item for each direction that
/// has waves, an item for each such band, and then the waves' indices. An item is two entries: its
/// direction or period, and the index of its first band or wave. The next item's is where they end.
pub(crate) mod list {
    use super::{DIRECTIONS, PERIODS};

    pub const FIRST_BAND: usize = DIRECTIONS + 1;
    pub const FIRST_WAVE: usize = 2 * (FIRST_BAND + DIRECTIONS * PERIODS + 1);
    pub const ENTRIES: usize = FIRST_WAVE + 2 * crate::limits::WAVES;
}

/// Positive if the coast reaches a point.
#[inline(always)]
pub(in crate::kernel) fn covers<B: Backend>(waves: impl Waves<B>, at: At<B>) -> Int<B> {
    let [x, z] = at.map_position();
    let along_x = waves.site(CoastLowX).if_less(x, x.if_less(waves.site(CoastHighX), 1, 0), 0);
    let along_z = waves.site(CoastLowZ).if_less(z, z.if_less(waves.site(CoastHighZ), 1, 0), 0);
    (along_x & along_z).named("on_coast")
}

/// The longest wavelength that keeps all its sideways motion, in grid units, and its gradient in Q16.
#[inline(always)]
pub(super) fn sideways_limit<B: Backend>(waves: impl Waves<B>, place: [Int<B>; 2]) -> [Int<B>; 3] {
    Cell::at(waves, place).sideways_limit(waves)
}

const AT_REST: &[Field] = &[("rest", 2), ("place", 2), ("cutoff", 1)];

const HEIGHT: Function = Function {
    name: "site_coast_height",
    doc: "The height of the refracted and broken waves at `rest`.",
    inputs: AT_REST,
    outputs: &[("height", 1)],
};

/// How many integers [`Coast`] is.
pub(super) const WORDS: usize = 7 + BREAKER_WORDS;

/// How many of those describe the breaker.
pub(crate) const BREAKER_WORDS: usize = 9;

pub(super) const NAMES: &[&str; WORDS] = &[
    "coast_height",
    "coast_x",
    "coast_z",
    "coast_rate",
    "flow_x",
    "flow_z",
    "squeeze",
    "intensity",
    "broken",
    "wave_height",
    "amplitude_real",
    "amplitude_imaginary",
    "heading_x",
    "heading_z",
    "excursion_x",
    "excursion_z",
];

const WHOLE: Function = Function {
    name: "site_coast",
    doc: "The refracted and broken waves at `rest`. `height` has its gradient and its rate.",
    inputs: AT_REST,
    outputs: &[
        ("height", 4),
        ("flow", 2),
        ("squeeze", 1),
        ("intensity", 1),
        ("broken", 1),
        ("wave_height", 1),
        ("amplitude", 2),
        ("heading", 2),
        ("excursion", 2),
    ],
};

/// The waves on a coast at a rest point, in fine units.
#[derive(Clone, Copy)]
pub(super) struct Coast<B: Backend> {
    /// Under the surface it is the pressure head.
    pub height: Int<B>,
    pub slope: [Int<B>; 2],
    /// ∂height/∂t, for one who drifts with the current.
    pub rate: Int<B>,
    pub flow: [Int<B>; 2],
    /// The crest factor that the waves would have, to first order, if they moved sideways.
    pub squeeze: Int<B>,
    /// The last fields of [`WHOLE`].
    pub breaker: [Int<B>; BREAKER_WORDS],
}

/// Z alone. It is a part of its own because a query under the surface needs it too.
#[derive(Clone, Copy)]
struct Linear {
    is_filtered: bool,
}

impl Part<6, 2> for Linear {
    const IS_LATENCY_BOUND: bool = true;

    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Bands<B>, inputs: [Int<B>; 6]) -> [Int<B>; 2] {
        let at = At::from_inputs(inputs, self.is_filtered);
        let sum = Amplitude::<B, false>::at(waves, Cell::at(waves, at.map_position()), at);
        [sum.real.value, sum.imaginary.value]
    }
}

/// The height, from the inputs of [`Linear`] and its outputs.
#[derive(Clone, Copy)]
struct Height {
    is_filtered: bool,
}

impl Part<8, 1> for Height {
    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Bands<B>, inputs: [Int<B>; 8]) -> [Int<B>; 1] {
        let [inputs @ .., real, imaginary] = inputs;
        let (at, linear) = (At::from_inputs(inputs, self.is_filtered), [real, imaginary]);
        let cell = Cell::at(waves, at.map_position());
        [Shape::<B, false>::at(waves, cell, at, linear).height(linear)]
    }
}

#[derive(Clone, Copy)]
struct Whole {
    is_filtered: bool,
    is_submerged: bool,
}

impl Part<6, WORDS> for Whole {
    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Bands<B>, inputs: [Int<B>; 6]) -> [Int<B>; WORDS] {
        let Self { is_filtered, is_submerged } = self;
        let half_depth = if is_submerged { Some(inputs[5]) } else { None };
        let at = At { half_depth, ..At::from_inputs(inputs, is_filtered) };
        let cell = Cell::at(waves, at.map_position());
        let sum = Amplitude::<B, true>::at(waves, cell, at);
        let surface = match is_submerged {
            true => waves.shared(Linear { is_filtered }, inputs),
            false => [sum.real.value, sum.imaginary.value],
        };
        Shape::<B, true>::at(waves, cell, at, surface).apply(waves, sum, cell.wall(waves))
    }
}

/// The waves' height at a rest point where `on_coast` is positive, and elsewhere `otherwise`.
#[inline(always)]
pub(super) fn height<B: Backend>(
    waves: impl Waves<B>,
    rest: At<B>,
    on_coast: Int<B>,
    otherwise: Int<B>,
) -> Int<B> {
    let [height] = rest.x.0.when(
        &["waves"],
        on_coast,
        [otherwise],
        #[inline(always)]
        || {
            rest.function(
                &HEIGHT,
                #[inline(always)]
                |rest| {
                    let (is_filtered, [a, b, c, d, e, f]) = (rest.cutoff.is_some(), rest.inputs());
                    let [real, imaginary] = waves.shared(Linear { is_filtered }, rest.inputs());
                    waves.shared(Height { is_filtered }, [a, b, c, d, e, f, real, imaginary])
                },
            )
        },
    );
    height
}

impl<B: Backend> Coast<B> {
    /// All is zero unless `on_coast` is positive. Under the surface, `rest` has a depth.
    #[inline(always)]
    pub fn at(waves: impl Waves<B>, rest: At<B>, on_coast: Int<B>) -> Self {
        let [height, x, z, rate, flow_x, flow_z, squeeze, breaker @ ..] = rest.x.0.when(
            NAMES,
            on_coast,
            [Int::constant(rest.x.0, 0); WORDS],
            #[inline(always)]
            || {
                rest.function(
                    &WHOLE,
                    #[inline(always)]
                    |rest| {
                        let (is_filtered, is_submerged) =
                            (rest.cutoff.is_some(), rest.half_depth.is_some());
                        waves.shared(Whole { is_filtered, is_submerged }, rest.inputs())
                    },
                )
            },
        );
        Self { height, slope: [x, z], rate, flow: [flow_x, flow_z], squeeze, breaker }
    }
}
