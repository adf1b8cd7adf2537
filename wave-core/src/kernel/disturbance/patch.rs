//! What lies under an elliptical envelope: a group of plane waves, or a calm zone.

use super::{GROWTH_WITH_DEPTH, Leaf, TERM_NAMES, WAVE_SUMS, Wavelength, both, in_basin};
use crate::kernel::arithmetic::{mul_q16, mul_shift};
use crate::kernel::backend::Backend;
use crate::kernel::sine::sin_cos;
use crate::kernel::site::Ground;
use crate::kernel::sum::At;
use crate::kernel::value::{Int, Pair};
use crate::kernel::weight::smooth_step;

/// π in Q16.
const PI: i32 = 205_887;

/// A patch's [`Wavelength`] is this share of its true one, in Q15, which keeps ratios precise.
pub(crate) const PATCH_SHARE: i32 = 1024;

/// A smoothstep of `edge`·(1 − u² − v²), for coordinates u and v along the ellipse's axes.
struct Envelope<B: Backend> {
    axes: [Int<B>; 4],
    /// u and v in Q15.
    at: [Int<B>; 2],
    /// In Q15.
    value: Int<B>,
    /// Its derivatives by u and by v, in Q16.
    gradient: [Int<B>; 2],
}

impl<B: Backend> Envelope<B> {
    /// `axes` are the changes of u and then of v along X and Z, in Q31 for a grid unit. `edge` is in Q8.
    #[cfg_attr(optimised, inline(always))]
    fn at(axes: [Int<B>; 4], edge: Int<B>, [x, z]: [Int<B>; 2]) -> Self {
        let mut at = [x, z];
        unroll!(i < 2 => {
            let along = mul_q16(x, axes[2 * i]) + mul_q16(z, axes[2 * i + 1]);
            at[i] = along.clamp(-32767, 32767).named("along");
        });
        let inside = 32768 - ((at[0] * at[0] + at[1] * at[1]) >> 15);
        let ramp = ((inside * edge) >> 8).clamp(0, 32767).named("ramp");
        let steepness = ((((ramp * (32767 - ramp)) >> 15) * edge * -3) >> 5).named("steepness");
        Self {
            axes,
            at,
            value: smooth_step(both(ramp))
                .dot_add(Int::constant(x.0, 0), Int::constant(x.0, 1))
                .named("envelope"),
            gradient: [
                mul_shift(steepness, at[0], 15).named("by_u"),
                mul_shift(steepness, at[1], 15).named("by_v"),
            ],
        }
    }

    /// The derivatives by X and Z of an amplitude times something that has these by u and v.
    #[cfg_attr(optimised, inline(always))]
    fn per_metre(&self, amplitude: Int<B>, [by_u, by_v]: [Int<B>; 2]) -> [Int<B>; 2] {
        let mut axes = self.axes;
        unroll!(i < 4 => { axes[i] = mul_q16(amplitude, axes[i]) >> 3; });
        [
            mul_q16(axes[0], by_u) + mul_q16(axes[2], by_v),
            mul_q16(axes[1], by_u) + mul_q16(axes[3], by_v),
        ]
    }
}

/// A calm zone's words are its axes; then its edge, the share of the waves that it takes, and the
/// rate of that.
#[cfg_attr(optimised, inline(always))]
pub(super) fn calm<B: Backend>(leaf: impl Leaf<B>, [x, z, inside]: [Int<B>; 3]) -> [Int<B>; 4] {
    x.0.when(
        &["its_calm", "its_calm_x", "its_calm_z", "its_calm_rate"],
        inside,
        [Int::constant(x.0, 0); 4],
        #[inline(always)]
        || {
            let [edge, share, rate, _] = leaf.texel(1);
            let envelope = Envelope::at(leaf.texel(0), edge, [x, z]);
            let [by_x, by_z] = envelope.per_metre(share, envelope.gradient);
            [mul_shift(share, envelope.value, 15), by_x, by_z, mul_shift(rate, envelope.value, 15)]
        },
    )
}

/// A patch's words are:
///
/// | Texel | Words |
/// |---|---|
/// | 0 | Its axes |
/// | 1 | Its edge; the phase at its centre in turns of 2³²; the phase at u = 1 over that, in turns of 2¹⁷; the basin |
/// | 2 | The amplitude over the sine's gain; the rate of that; how fast the envelope moves in u; ω |
/// | 3 | ω times the waves' direction; [`Wavelength::per_length`]; [`Wavelength::longest`] |
#[cfg_attr(optimised, inline(always))]
pub(super) fn wave<B: Backend>(
    leaf: impl Leaf<B>,
    [x, z, inside]: [Int<B>; 3],
    at: At<B>,
    ground: Ground<B>,
) -> [Int<B>; WAVE_SUMS] {
    let ([edge, phase, turns, basin], zero) = (leaf.texel(1), Int::constant(x.0, 0));
    x.0.when(
        TERM_NAMES,
        in_basin(inside, basin, ground),
        [zero; WAVE_SUMS],
        #[inline(always)]
        || {
            let [amplitude, growth, travel, omega] = leaf.texel(2);
            let [flow_x, flow_z, per_length, longest] = leaf.texel(3);
            let envelope = Envelope::at(leaf.texel(0), edge, [x, z]);
            let share = Int::constant(x.0, PATCH_SHARE);
            let weights = Wavelength { per_length, longest, share }.weights(at, ground);

            // The halves are the sine and the cosine.
            let phase = envelope.at[0].wrapping_mul(turns).wrapping_add(phase).named("phase");
            let [_, deep] = sin_cos(Pair::high_halves(phase.wrapping_add(-(1 << 30)), phase));
            let deep = weights.filtered(deep).named("deep");
            let wave = weights.over_bed(deep).named("wave");
            let moving = weights.decayed(wave).named("moving");
            let (first, second) = (Int::constant(x.0, 1), Int::constant(x.0, 1 << 16));
            let (sin, cos) = (wave.dot_add(zero, first), wave.dot_add(zero, second).named("cos"));
            let moving_cos = moving.dot_add(zero, second).named("moving_cos");

            let size = mul_shift(amplitude, envelope.value, 15).named("size");
            let (height, head) = (mul_shift(size, cos, 15), mul_shift(size, moving_cos, 15));
            let carrier = mul_shift(
                mul_shift(mul_q16(turns, Int::constant(x.0, PI)), envelope.value, 15),
                sin,
                15,
            );
            let [by_u, by_v] = envelope.gradient;
            let by_u_and_v = [mul_shift(by_u, cos, 15) - carrier, mul_shift(by_v, cos, 15)];
            let [slope_x, slope_z] = envelope.per_metre(amplitude, by_u_and_v);
            let wave_number = mul_q16(per_length, Int::constant(x.0, PI / 2)).named("wave_number");
            let shoaling = mul_shift(size, (deep * weights.shallow).dot_add(zero, second), 15);
            let shoaling = ((mul_q16(shoaling, wave_number) >> 6) * GROWTH_WITH_DEPTH) >> 13;
            let swelling =
                mul_shift(growth, envelope.value, 15) - mul_q16(mul_q16(amplitude, travel), by_u);
            [
                height,
                slope_x + ((shoaling * ground.depth[1]) >> 4),
                slope_z + ((shoaling * ground.depth[2]) >> 4),
                mul_shift(swelling, moving_cos, 15)
                    + mul_shift(mul_q16(size, omega), moving.dot_add(zero, first), 15),
                mul_q16(head, flow_x),
                mul_q16(head, flow_z),
                mul_q16(height, wave_number),
                head,
            ]
        },
    )
}
