//! Sine and cosine together, in 16 bits.

use super::backend::{Backend, Function};
use super::value::Pair;

/// The amplitude of [`sin_cos`], in Q15. At about 2/π every coefficient of its polynomials fits
/// Q15, which saves an operation in each. The table's coefficients are divided by it.
pub(crate) const GAIN: f64 = 20864.0 / 32768.0;

const SIN_COS: Function = Function {
    name: "sin_cos",
    doc: "20864 times the sine and cosine of two phases, each in turns of 2^16.",
    inputs: &[("turn", 2)],
    outputs: &[("sine", 1), ("cosine", 1)],
};

/// `GAIN`·sin θ and `GAIN`·cos θ in Q15, with 2¹⁶ to a turn. Divided by [`GAIN`], both are within
/// 1.5·10⁻⁴.
///
/// With u = 1 - |θ|/(π/2), cos θ is sin(uπ/2) and |sin θ| is cos(uπ/2): one fold and one square
/// serve both polynomials. Their coefficients came from a search over all 65,536 phases.
#[inline(always)]
pub(super) fn sin_cos<B: Backend>(turn: Pair<B>) -> [Pair<B>; 2] {
    turn.0.function_of_pair(
        &SIN_COS,
        turn,
        #[inline(always)]
        |turn| {
            let sign = (turn >> 15).named("negative");
            // Negative phases are folded by complement, not negation, which centres u in the
            // interval that truncating the phase to 16 bits leaves.
            let u = Pair(turn.0, turn.0.fold(turn.1, sign.1)).named("u");
            let square = (u * u).named("square");

            let odd = (square * 1498 - 13396).named("odd");
            let odd = (square * odd + 32763).named("odd");
            let even = (square * -401 + 5272).named("even");
            let even = (square * even - 25734).named("even");
            let even = (square * even + 20862).named("even");
            [even ^ sign, u * odd]
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::scalar::Scalar;

    #[test]
    fn every_phase_is_within_the_bound() {
        for top in i32::from(i16::MIN)..=i32::from(i16::MAX) {
            let phases = [top << 16, (top << 16) | 0xFFFF];
            let [sin, cos] = sin_cos(Pair(Scalar, [top as i16; 2]));
            for (lane, phase) in phases.into_iter().enumerate() {
                let angle = f64::from(phase) * core::f64::consts::PI / 2_147_483_648.0;
                for (got, expected) in
                    [(sin.1[lane], libm::sin(angle)), (cos.1[lane], libm::cos(angle))]
                {
                    assert!((f64::from(got) / 32768.0 / GAIN - expected).abs() < 1.5e-4, "{angle}");
                }
            }
        }
    }
}
