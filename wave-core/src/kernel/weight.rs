//! Attenuation of each wave by the filter, by the bed and by depth under the surface. Each is a
//! function of some length over the wavelength.
//!
//! Weights are stored negated, because Q15 holds −1 but not 1. So a wave at full weight keeps its
//! bits.

use super::backend::{Backend, Function};
use super::value::{Int, Pair};

/// The wavelengths of two waves in grid units, then 2³¹ over each.
pub(super) type Lengths<B> = [Int<B>; 4];

/// `length` over each wavelength, in Q15. It saturates between 32640 and 32767, depending on the
/// wavelength.
#[inline(always)]
fn ratio<B: Backend>(
    length: Int<B>,
    [first, second, per_first, per_second]: Lengths<B>,
) -> Pair<B> {
    Pair::high_halves(length.min(first) * per_first, length.min(second) * per_second).named("ratio")
}

const FADE: Function = Function {
    name: "fade",
    doc: "Minus the weight of two waves: none up to `cutoff`, whole from twice that wavelength.",
    inputs: &[("cutoff", 1), ("wavelength", 2), ("per_wavelength", 2)],
    outputs: &[("weight", 1)],
};

/// The filter's negated weight in Q15: a smoothstep from 0 at the cutoff to 1 at twice that
/// wavelength.
#[inline(always)]
pub(super) fn fade<B: Backend>(cutoff: Int<B>, [a, b, c, d]: Lengths<B>) -> Pair<B> {
    let [weight] = cutoff.0.pair_function(
        &FADE,
        [cutoff, a, b, c, d],
        #[inline(always)]
        |[cutoff, a, b, c, d]| [fade_of_ratio(ratio(cutoff, [a, b, c, d]))],
    );
    weight
}

/// [`fade`], given the cutoff over each wavelength.
#[inline(always)]
pub(super) fn fade_of_ratio<B: Backend>(ratio: Pair<B>) -> Pair<B> {
    // The ramp ends at 32640, the least value that the ratio saturates at, and is scaled to reach 1.
    let ramp = (ratio - 16384).max(0).min(16256).named("ramp");
    let x = (ramp + ramp + ramp * 514).named("x");
    (smooth_step(x) + i16::MIN + (x >> 14)).min(0)
}

/// 3x² − 2x³ in Q15, for x from 0 to 32767.
#[inline(always)]
pub(super) fn smooth_step<B: Backend>(x: Pair<B>) -> Pair<B> {
    let x = x.named("x");
    let rest = (32767 - x).named("rest");
    (x + x * rest * (x - rest)).named("smooth_step")
}

const SHOAL: Function = Function {
    name: "shoal",
    doc: "Two waves' attenuation by the bed: t^3 and t^2, for t = 1 - unattenuated / wavelength.",
    inputs: &[("unattenuated", 1), ("wavelength", 2), ("per_wavelength", 2)],
    outputs: &[("loss", 1), ("square", 1)],
};

/// [`loss_to_bed`] multiplies the ratio by this, so that a saturated ratio always reaches 1.
pub(crate) const RATIO_CORRECTION: f64 = 257.0 / 256.0;

/// The attenuation by the bed, t³, and the t² of its derivative, both in Q15. Here t = max(0, 1 −
/// `unattenuated`/wavelength).
#[inline(always)]
pub(super) fn loss_to_bed<B: Backend>(
    unattenuated: Int<B>,
    [a, b, c, d]: Lengths<B>,
) -> [Pair<B>; 2] {
    unattenuated.0.pair_function(
        &SHOAL,
        [unattenuated, a, b, c, d],
        #[inline(always)]
        |[unattenuated, a, b, c, d]| {
            let ratio = ratio(unattenuated, [a, b, c, d]);
            let t = (32767 - ratio - (ratio >> 8)).max(0).named("t");
            let square = (t * t).named("square");
            [square * t, square]
        },
    )
}

/// 1 − exp(−k·depth) for two waves, in Q15, to within 10⁻³. `half_depth` is in grid units.
#[inline(always)]
pub(super) fn loss_with_depth<B: Backend>(half_depth: Int<B>, lengths: Lengths<B>) -> Pair<B> {
    loss_of_ratio(ratio(half_depth, lengths))
}

/// [`loss_with_depth`], given half the depth over each wavelength.
#[inline(always)]
pub(super) fn loss_of_ratio<B: Backend>(x: Pair<B>) -> Pair<B> {
    // k·depth = 4π·ratio. A fitted parabola gives exp(−k·depth/16), which is then squared four
    // times.
    let mut loss = x * (25744 - x * 9680);
    for _ in 0..4 {
        loss = loss + loss * (32767 - loss);
    }
    loss
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::scalar::Scalar;
    use crate::table::wavelength_words;

    /// The weight of a wave of `wavelength` at many lengths, as (length over wavelength, weight).
    fn sweep(
        wavelength: f64,
        weight: fn(Int<Scalar>, Lengths<Scalar>) -> Pair<Scalar>,
    ) -> impl Iterator<Item = (f64, f64)> {
        let [whole, per] = wavelength_words(wavelength);
        (0..=whole * 5 / 4).step_by(whole as usize / 40_000 + 1).map(move |length| {
            let lengths = [whole, whole, per, per].map(|word| Int(Scalar, word));
            let weight = weight(Int(Scalar, length), lengths).1[0];
            (f64::from(length) / f64::from(whole), f64::from(weight) / 32768.0)
        })
    }

    #[test]
    fn fade_is_a_smooth_step_with_whole_ends() {
        for wavelength in [0.05, 1.7, 63.0, 1999.0, 2003.0] {
            for (ratio, weight) in sweep(wavelength, fade) {
                let x = (2.0 * ratio - 1.0).clamp(0.0, 1.0);
                let tolerance = if x == 0.0 || x == 1.0 { 0.0 } else { 0.012 };
                assert!((weight + 1.0 - x * x * (3.0 - 2.0 * x)).abs() <= tolerance, "{ratio}");
            }
        }
    }

    #[test]
    fn loss_follows_the_exponential() {
        for wavelength in [0.05, 1.7, 63.0] {
            for (ratio, loss) in sweep(wavelength, loss_with_depth) {
                let expected = 1.0 - libm::exp(-4.0 * core::f64::consts::PI * ratio);
                assert!((loss - expected).abs() < 1e-3, "{ratio}: {loss} against {expected}");
            }
        }
    }
}
