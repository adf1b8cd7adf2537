//! The linear wave field: the sum over waves, each with its band's delay and gain.

use super::PERIOD_RATIOS;
use super::jet::Jet;
use super::map::Cell;
use crate::kernel::arithmetic::mul_q16;
use crate::kernel::backend::{Backend, PhaseRamp};
use crate::kernel::sine::sin_cos;
use crate::kernel::site::SiteSetting::{CoastDirections, CoastSpeed};
use crate::kernel::sum::{At, Bands, add_group, attenuate, phase};
use crate::kernel::units::ONE;
use crate::kernel::value::{Int, Pair};
use crate::kernel::weight::{fade, loss_with_depth};
use crate::table::Word::{self, *};

/// Sums of heights, slopes and velocities are clamped to this.
const MAX_SUM: i32 = 128 * ONE;

/// 2π in Q16.
const RADIANS_PER_TURN: i32 = 411_775;

/// The real and imaginary parts of Z with their derivatives, those of the flow along X and Z, and
/// the squeeze.
const SUMS: usize = 13;

const NAMES: &[&str; SUMS] = &[
    "real",
    "real_x",
    "real_z",
    "real_rate",
    "imaginary",
    "imaginary_x",
    "imaginary_z",
    "imaginary_rate",
    "flow_x",
    "flow_z",
    "late_flow_x",
    "late_flow_z",
    "squeeze",
];

const REAL: usize = 0;
const IMAGINARY: usize = 4;
const FLOW: usize = 8;
const LATE_FLOW: usize = 10;
const SQUEEZE: usize = 12;

/// What each coefficient adds to: the sum's index, whether it takes the sine, and whether it is negated.
const TERMS: [(Word, usize, bool, bool); 16] = [
    (OffsetY, REAL, false, false),
    (OffsetY, IMAGINARY, true, false),
    (SlopeX, REAL + 1, true, false),
    (SlopeX, IMAGINARY + 1, false, true),
    (SlopeZ, REAL + 2, true, false),
    (SlopeZ, IMAGINARY + 2, false, true),
    (VelocityY, REAL + 3, true, false),
    (VelocityY, IMAGINARY + 3, false, true),
    (GrowthY, REAL + 3, false, false),
    (GrowthY, IMAGINARY + 3, true, false),
    (VelocityX, FLOW, false, false),
    (VelocityX, LATE_FLOW, true, false),
    (VelocityZ, FLOW + 1, false, false),
    (VelocityZ, LATE_FLOW + 1, true, false),
    (StrainXX, SQUEEZE, false, true),
    (StrainZZ, SQUEEZE, false, true),
];

/// The complex amplitude Z. Unless `FULL` is set, only its value is computed.
#[derive(Clone, Copy)]
pub(super) struct Amplitude<B: Backend, const FULL: bool> {
    pub real: Jet<B, FULL>,
    pub imaginary: Jet<B, FULL>,
    /// The real and then the imaginary part of the horizontal orbital velocity.
    pub flow: [[Int<B>; 2]; 2],
    pub squeeze: Int<B>,
}

/// The entry of a period.
#[inline(always)]
fn pick<B: Backend>([a, b, c, d]: [Int<B>; 4], period: Int<B>) -> Int<B> {
    period.if_less(2, period.if_less(1, a, b), period.if_less(3, c, d))
}

/// An item of the list: its direction or period, and the range of its bands or waves.
#[inline(always)]
fn item<B: Backend>(waves: impl Bands<B>, index: Int<B>) -> (Int<B>, [Int<B>; 2]) {
    (waves.listed(index, [2, 0]), [waves.listed(index, [2, 1]), waves.listed(index, [2, 3])])
}

impl<B: Backend, const FULL: bool> Amplitude<B, FULL> {
    #[inline(always)]
    pub fn at(waves: impl Bands<B>, cell: Cell<B>, at: At<B>) -> Self {
        let zero = Int::constant(at.x.0, 0);
        let sums = waves.each(
            ("direction_item", NAMES),
            [zero, waves.site(CoastDirections)],
            [zero; SUMS],
            #[inline(always)]
            |index, sums| {
                let (direction, bands) = item(waves, index);
                let levels = cell.levels(waves, direction);
                waves.each(
                    ("band_item", NAMES),
                    bands,
                    sums,
                    #[inline(always)]
                    |index, sums| {
                        let (period, members) = item(waves, index);
                        waves.stop_if_filtered(waves.listed(members[0], [1, 0]), at.cutoff);
                                let mut words = levels;
                                unroll!(i < 8 => {
                                    words[i / 4][i % 4][0] = pick(levels[i / 4][i % 4], period).named("word");
                                });
                                let delay = cell.read::<FULL>(waves, words, #[inline(always)] |texel| (texel[0] >> 10) << 3);
                                let gain = cell.read::<FULL>(waves, words, #[inline(always)] |texel| (texel[0] & 1023) << 8);
                                let band = sum_band::<B, FULL>(waves, at, members, delay.value);
                                add_band(waves, sums, band, (delay, gain), period)
                    },
                )
            },
        );
        let [a, b, c, d, e, f, g, h, flow_x, flow_z, late_x, late_z, squeeze] = sums;
        let (real, imaginary) = (Jet::new([a, b, c, d]), Jet::new([e, f, g, h]));
        Self { real, imaginary, flow: [[flow_x, flow_z], [late_x, late_z]], squeeze }
    }
}

/// Sums the waves of a band, with `delay` in Q16 turns added to their phases.
#[inline(always)]
fn sum_band<B: Backend, const FULL: bool>(
    waves: impl Bands<B>,
    at: At<B>,
    members: [Int<B>; 2],
    delay: Int<B>,
) -> [Int<B>; SUMS] {
    let (zero, delay) = (Int::constant(at.x.0, 0), (delay << 16).named("delay"));
    let ([mut first, end], mut sums) = (members, [zero; SUMS]);
    // A CPU finds two sines as quickly as one. The whole sum has no registers to spare for that.
    if !FULL && !B::PRINTS {
        let pairs = (end - first) >> 1;
        sums = waves.each(
            ("pair", NAMES),
            [zero, pairs],
            sums,
            #[inline(always)]
            |pair, sums| {
                let index = first + (pair << 1);
                let both = [waves.listed(index, [1, 0]), waves.listed(index, [1, 1])];
                add_waves::<B, FULL, 2>(waves, at, both, delay, sums)
            },
        );
        first = first + (pairs << 1);
    }
    waves.each(
        ("member", NAMES),
        [first, end],
        sums,
        #[inline(always)]
        |index, sums| {
            let wave = waves.listed(index, [1, 0]);
            waves.stop_if_filtered(wave, at.cutoff);
            add_waves::<B, FULL, 1>(waves, at, [wave], delay, sums)
        },
    )
}

/// Adds one wave or two to a band's sums.
#[inline(always)]
fn add_waves<B: Backend, const FULL: bool, const N: usize>(
    waves: impl Bands<B>,
    at: At<B>,
    members: [Int<B>; N],
    delay: Int<B>,
    mut sums: [Int<B>; SUMS],
) -> [Int<B>; SUMS] {
    let (mut turns, mut lengths, mut pers) = (members, members, members);
    unroll!(i < N => {
        let (per_x, per_z) = (waves.entry(members[i], CyclesX0).1, waves.entry(members[i], CyclesZ0).1);
        let offset = waves.entry(members[i], Phase0).wrapping_add(delay).1;
        let ramp = PhaseRamp { per_x, per_z, offset, halves: [Int::constant(at.x.0, 0).1; 2] };
        turns[i] = phase(at.x, at.z, ramp).named("turn");
    });
    let [mut sin, mut cos] = sin_cos(Pair::high_halves(turns[0], turns[N - 1]));
    if at.cutoff.is_some() || at.half_depth.is_some() {
        unroll!(i < N => {
            (lengths[i], pers[i]) = (waves.entry(members[i], Length0), waves.entry(members[i], PerLength0));
        });
        let (lengths, mut weight) = ([lengths[0], lengths[N - 1], pers[0], pers[N - 1]], None);
        if let Some(cutoff) = at.cutoff {
            weight = Some(fade(cutoff, lengths));
        }
        if let Some(half_depth) = at.half_depth {
            weight = Some(attenuate(weight, loss_with_depth(half_depth, lengths)));
        }
        if let Some(weight) = weight {
            (sin, cos) = ((-(sin * weight)).named("sin"), (-(cos * weight)).named("cos"));
        }
    }
    unroll!(half < N => {
        unroll!(i < 16 => {
            if FULL || i < 2 {
                let (word, sum, is_sine, is_negated) = TERMS[i];
                let term = waves.term(members[half], word, if is_sine { sin } else { cos }, half);
                sums[sum] = add_group(sums[sum], if is_negated { -term } else { term });
            }
        });
    });
    sums
}

/// Adds G times a band's sums, and what the derivatives of G and D give by the product rule.
#[inline(always)]
fn add_band<B: Backend, const FULL: bool>(
    waves: impl Bands<B>,
    mut sums: [Int<B>; SUMS],
    mut band: [Int<B>; SUMS],
    (delay, gain): (Jet<B, FULL>, Jet<B, FULL>),
    period: Int<B>,
) -> [Int<B>; SUMS] {
    unroll!(i < SUMS => {
        if FULL || i == REAL || i == IMAGINARY {
            band[i] = band[i].clamp(-MAX_SUM, MAX_SUM).named(NAMES[i]);
            sums[i] = sums[i] + mul_q16(band[i], gain.value);
        }
    });
    if FULL {
        let (real, imaginary, delay) = (band[REAL], band[IMAGINARY], delay.limit_parts(4 * ONE));
        let to_radians = mul_q16(gain.value, Int::constant(real.0, RADIANS_PER_TURN));
        let mut ratios = [period; 4];
        unroll!(i < 4 => { ratios[i] = Int::constant(real.0, PERIOD_RATIOS[i]); });
        let deep_speed = mul_q16(waves.site(CoastSpeed), pick(ratios, period));
        unroll!(i < 3 => {
            let (turning, growth) = (mul_q16(delay.parts[i], to_radians), gain.parts[i]);
            sums[REAL + 1 + i] = sums[REAL + 1 + i] + mul_q16(real, growth) - mul_q16(imaginary, turning);
            sums[IMAGINARY + 1 + i] = sums[IMAGINARY + 1 + i] + mul_q16(imaginary, growth) + mul_q16(real, turning);
            if i < 2 {
                // Linear theory: u = g·k·height/ω, and the delay's gradient is what the bed adds to k.
                let per_height = mul_q16(turning, deep_speed).clamp(-32 * ONE, 32 * ONE).named("per_height");
                sums[FLOW + i] = sums[FLOW + i] + mul_q16(real, per_height);
                sums[LATE_FLOW + i] = sums[LATE_FLOW + i] + mul_q16(imaginary, per_height);
            }
        });
    }
    unroll!(i < SUMS => {
        if FULL || i == REAL || i == IMAGINARY {
            sums[i] = sums[i].clamp(-MAX_SUM, MAX_SUM);
        }
    });
    sums
}
