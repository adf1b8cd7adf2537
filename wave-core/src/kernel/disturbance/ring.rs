//! The Cauchy-Poisson ring, by stationary phase. At age t and radius r the waves have ω = g·t/2r, so
//! s = ω/ω_max is the inner radius over r. The height is spectrum(s)·gate·sin(ωt/2).

use super::{GROWTH_WITH_DEPTH, Leaf, TERM_NAMES, WAVE_SUMS, Wavelength, both, in_basin};
use crate::kernel::backend::Backend;
use crate::kernel::sine::sin_cos;
use crate::kernel::site::Ground;
use crate::kernel::sum::At;
use crate::kernel::value::{Int, Pair};
use crate::kernel::weight::smooth_step;

/// Offsets are scaled so that the radius of the shortest waves is this. A ring's square reaches at
/// most 7.5 times as far.
pub(crate) const INNER_RADIUS: i32 = 4096;

/// Entries of a spectrum, for s from 0 to 1. Each has a Q15 value in its low 16 bits, and the
/// difference to the next in its high 16.
pub(crate) const SPECTRUM: usize = 64;

/// 0.8/0.6 in Q15. The gate is shut at a mismatch of 0.8 turns between events, and open at 0.2.
const GATE: i32 = 43691;

/// [`INNER_RADIUS`] over the root of a square of at least its own, in Q15.
#[inline(always)]
fn inverse_radius<B: Backend>(square: Int<B>) -> Int<B> {
    // Dividing by 16 and by 4 brings it to between 1 and 4, in Q13.
    let near = square.if_less(1 << 28, square, square >> 4).named("near");
    let x = near.if_less(1 << 26, near >> 11, near >> 13).named("x");
    let mut root = (43700 - ((x * (13310 - ((x * 1660) >> 13))) >> 13)).named("root");
    for _ in 0..2 {
        let deficit = 32768 - ((x * ((root * root) >> 15)) >> 13);
        root = (root + ((root * deficit) >> 16)).named("root");
    }
    let root = near.if_less(1 << 26, root << 1, root).named("root");
    square.if_less(1 << 28, root << 2, root).round_shift(3).min(32767)
}

/// A ring's words are:
///
/// | Texel | Words |
/// |---|---|
/// | 0 | The scale of offsets in Q16; the phase at s = 1 in turns of 2¹⁷; ω_max·U/g along X and Z in Q10 |
/// | 1 | The gate's scale in Q13; the spectrum's texel; the basin; [`Wavelength::per_length`] |
/// | 2 | [`Wavelength::longest`]; the amplitude over the sine's gain in Q12; that times ω_max; that times k_max |
#[cfg_attr(optimised, inline(always))]
pub(super) fn ring<B: Backend>(
    leaf: impl Leaf<B>,
    [x, z, inside]: [Int<B>; 3],
    at: At<B>,
    ground: Ground<B>,
) -> [Int<B>; WAVE_SUMS] {
    let [scale, turns, speed_x, speed_z] = leaf.texel(0);
    let [gate, spectrum, basin, per_length] = leaf.texel(1);
    let (x, z) = ((x * scale).round_shift(16).named("x"), (z * scale).round_shift(16).named("z"));
    let square = (x * x + z * z).named("square");
    let s = inverse_radius(square.max(INNER_RADIUS * INNER_RADIUS)).named("s");
    let (out_x, out_z) = (((x * s) >> 14).named("out_x"), ((z * s) >> 14).named("out_z"));

    // Waves that do not keep up with the hull would cancel between events, if those were denser.
    let outward = (out_x * speed_x + out_z * speed_z) >> 13;
    let mismatch = (s * (1024 - ((s * outward) >> 15))) >> 15;
    let open = (GATE - ((mismatch.abs().min(32767) * gate) >> 8)).min(32767).named("open");

    let zero = Int::constant(x.0, 0);
    let flag = in_basin(inside.min(open).min(square - INNER_RADIUS * INNER_RADIUS), basin, ground);
    x.0.when(
        TERM_NAMES,
        flag,
        [zero; WAVE_SUMS],
        #[inline(always)]
        || {
            let [longest, height, speed, slope] = leaf.texel(2);
            let share = ((s * s) >> 15).named("share");
            let weights = Wavelength { per_length, longest, share }.weights(at, ground);
            let entry = leaf.spectrum(spectrum, s >> 9).named("entry");
            let size = ((entry << 16) >> 16) + (((entry >> 16) * (s & 511)) >> 9);
            let size = weights.filtered(both(size) * smooth_step(both(open))).named("size");

            // The halves are the sine and the cosine, and then those times s, and times s².
            let phase = s.wrapping_mul(turns).named("phase");
            let [_, wave] = sin_cos(Pair::high_halves(phase.wrapping_add(-(1 << 30)), phase));
            let deep = (wave * size).named("deep");
            let wave = weights.over_bed(deep).named("wave");
            let moving = (weights.decayed(wave) * both(s)).named("moving");
            let share = both(share).named("share");
            let sloping = (wave * share).named("sloping");

            let flow = moving.dot_add(zero, speed).round_shift(12).named("flow");
            let falling = sloping.dot_add(zero, slope << 16).round_shift(12).named("falling");
            let growth = (deep * share * weights.shallow).dot_add(zero, slope) >> 14;
            let growth = ((growth * GROWTH_WITH_DEPTH) >> 16).named("growth");
            [
                wave.dot_add(zero, height).round_shift(11),
                ((growth * ground.depth[1]) >> 4) - (falling * out_x).round_shift(12),
                ((growth * ground.depth[2]) >> 4) - (falling * out_z).round_shift(12),
                moving.dot_add(zero, speed << 16).round_shift(11),
                (flow * out_x).round_shift(12),
                (flow * out_z).round_shift(12),
                sloping.dot_add(zero, slope).round_shift(11),
                weights.decayed(wave).dot_add(zero, height).round_shift(11),
            ]
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::scalar::Scalar;

    #[test]
    fn the_inverse_radius_is_within_three_units() {
        for square in ((1 << 24)..=2 * 30_720 * 30_720).step_by(9973) {
            let got = f64::from(inverse_radius(Int(Scalar, square)).1);
            let expected = 32768.0 * 4096.0 / libm::sqrt(f64::from(square));
            assert!((got - expected).abs() < 3.0, "{square}: {got} for {expected}");
        }
    }
}
