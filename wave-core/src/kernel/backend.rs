//! The small set of operations that a back end supplies, each in about one instruction.

use super::sum::{At, phase};
use super::value::{Int, Pair};

/// A parameter or a result of a printed function: its name and its width. 1 is a scalar.
pub(crate) type Field = (&'static str, usize);

/// The name, comment and signature under which a part of the kernel is printed as shader text.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only the printer reads it"))]
pub(crate) struct Function {
    pub name: &'static str,
    pub doc: &'static str,
    pub inputs: &'static [Field],
    pub outputs: &'static [Field],
}

/// A wave's phase as a linear function of position: `per_x * x + per_z * z + offset`, wrapping,
/// with 2³² to a turn.
#[derive(Clone, Copy)]
pub(crate) struct PhaseRamp<T> {
    pub per_x: T,
    pub per_z: T,
    pub offset: T,
    /// `per_x` and `per_z` again, as [`halves`](super::sum::halves) splits them.
    #[allow(dead_code, reason = "only x86 reads it")]
    pub halves: [T; 2],
}

/// Lanes of `Int`, a 32-bit integer, and of `Pair`, two 16-bit integers for two waves.
///
/// Only the `wrapping` operations may overflow. The scalar back end uses Rust's checked operators
/// for the rest, so that tests prove the kernel's ranges.
pub(crate) trait Backend: Copy {
    type Int: Copy;
    type Pair: Copy;

    /// Whether it prints shader text, in which one function serves callers that need more and less.
    const PRINTS: bool = false;

    fn int(self, value: i32) -> Self::Int;
    fn add(self, a: Self::Int, b: Self::Int) -> Self::Int;
    fn sub(self, a: Self::Int, b: Self::Int) -> Self::Int;
    fn mul(self, a: Self::Int, b: Self::Int) -> Self::Int;
    fn and(self, a: Self::Int, b: Self::Int) -> Self::Int;
    fn min(self, a: Self::Int, b: Self::Int) -> Self::Int;
    fn max(self, a: Self::Int, b: Self::Int) -> Self::Int;
    fn abs(self, a: Self::Int) -> Self::Int;
    fn shl(self, a: Self::Int, bits: u32) -> Self::Int;
    /// Arithmetic shift.
    fn shr(self, a: Self::Int, bits: u32) -> Self::Int;
    /// `if a < b { yes } else { no }`
    fn if_less(self, a: Self::Int, b: Self::Int, yes: Self::Int, no: Self::Int) -> Self::Int;

    #[inline(always)]
    fn wrapping_add(self, a: Self::Int, b: Self::Int) -> Self::Int {
        self.add(a, b)
    }

    #[inline(always)]
    fn wrapping_mul(self, a: Self::Int, b: Self::Int) -> Self::Int {
        self.mul(a, b)
    }

    fn pair(self, value: i16) -> Self::Pair;
    /// The top 16 bits of each of two integers.
    fn high_halves(self, first: Self::Int, second: Self::Int) -> Self::Pair;
    fn pair_add(self, a: Self::Pair, b: Self::Pair) -> Self::Pair;
    fn pair_sub(self, a: Self::Pair, b: Self::Pair) -> Self::Pair;
    fn pair_xor(self, a: Self::Pair, b: Self::Pair) -> Self::Pair;
    fn pair_min(self, a: Self::Pair, b: Self::Pair) -> Self::Pair;
    fn pair_max(self, a: Self::Pair, b: Self::Pair) -> Self::Pair;
    fn pair_shr(self, a: Self::Pair, bits: u32) -> Self::Pair;
    /// `(a * b + 16384) >> 15`. Instruction sets disagree on -32768 × -32768, so it never occurs.
    fn pair_mul(self, a: Self::Pair, b: Self::Pair) -> Self::Pair;
    /// `a.first * low + a.second * high`, where `low` and `high` are the halves of `packed`.
    fn dot(self, a: Self::Pair, packed: Self::Int) -> Self::Int;

    // A back end replaces these four only where it has a quicker way to the same bits.

    #[inline(always)]
    fn dot_add(self, total: Self::Int, a: Self::Pair, packed: Self::Int) -> Self::Int {
        self.add(total, self.dot(a, packed))
    }

    /// Two waves' phases at a point, with 2¹⁶ to a turn. Wrapping does the range reduction, so no
    /// precision is lost with distance.
    #[inline(always)]
    fn phases(
        self,
        x: Self::Int,
        z: Self::Int,
        [first, second]: [PhaseRamp<Self::Int>; 2],
    ) -> Self::Pair {
        let (x, z) = (Int(self, x), Int(self, z));
        let (first, second) = (phase(x, z, first), phase(x, z, second));
        Pair::high_halves(first.named("first_phase"), second.named("second_phase")).1
    }

    /// As [`Backend::phases`], for waves of 32 m and longer, whose `per_x` and `per_z` fit 16 bits.
    #[inline(always)]
    fn long_wave_phases(
        self,
        x: Self::Int,
        z: Self::Int,
        ramps: [PhaseRamp<Self::Int>; 2],
    ) -> Self::Pair {
        self.phases(x, z, ramps)
    }

    /// The sine's argument reduction: `32767 - 2 * (a ^ sign)`, where `sign` is `a >> 15`.
    #[inline(always)]
    fn fold(self, a: Self::Pair, sign: Self::Pair) -> Self::Pair {
        let size = (Pair(self, a) ^ Pair(self, sign)).named("size");
        (32767 - size - size).1
    }

    /// Replaces `state` by `step(state)` until its first entry is 1, at most `limit` times. Each
    /// lane stops by itself, so that a point's result never depends on its neighbours.
    fn iterate<const N: usize>(
        self,
        names: &'static [&'static str; N],
        limit: u32,
        state: [Int<Self>; N],
        step: impl FnMut([Int<Self>; N]) -> [Int<Self>; N],
    ) -> [Int<Self>; N];

    /// What `body` returns where `flag` is positive, and elsewhere `otherwise`. It is skipped if no
    /// lane needs it, but may run in lanes that do not.
    fn when<const N: usize>(
        self,
        names: &'static [&'static str; N],
        flag: Int<Self>,
        otherwise: [Int<Self>; N],
        body: impl FnOnce() -> [Int<Self>; N],
    ) -> [Int<Self>; N];

    // The remaining methods only shape the shader text. On the CPU they cost nothing.

    #[inline(always)]
    fn clamp(self, a: Self::Int, low: Self::Int, high: Self::Int) -> Self::Int {
        self.min(self.max(a, low), high)
    }

    #[inline(always)]
    fn name(self, _name: &'static str, value: Self::Int) -> Self::Int {
        value
    }

    #[inline(always)]
    fn name_pair(self, _name: &'static str, value: Self::Pair) -> Self::Pair {
        value
    }

    /// Prints `body` as a function and calls it. `body` must capture no kernel value.
    #[cfg_attr(optimised, inline(always))]
    fn function<const I: usize, const O: usize>(
        self,
        _function: &'static Function,
        arguments: [Int<Self>; I],
        body: impl FnOnce([Int<Self>; I]) -> [Int<Self>; O],
    ) -> [Int<Self>; O] {
        body(arguments)
    }

    /// A function whose outputs are pairs.
    #[cfg_attr(optimised, inline(always))]
    fn pair_function<const I: usize, const O: usize>(
        self,
        _function: &'static Function,
        arguments: [Int<Self>; I],
        body: impl FnOnce([Int<Self>; I]) -> [Pair<Self>; O],
    ) -> [Pair<Self>; O] {
        body(arguments)
    }

    /// A function of one pair, whose outputs are pairs.
    #[cfg_attr(optimised, inline(always))]
    fn function_of_pair<const O: usize>(
        self,
        _function: &'static Function,
        argument: Pair<Self>,
        body: impl FnOnce(Pair<Self>) -> [Pair<Self>; O],
    ) -> [Pair<Self>; O] {
        body(argument)
    }

    /// A function of a point, which is printed with whichever of its optional parts `at` has.
    #[cfg_attr(optimised, inline(always))]
    fn point_function<const O: usize>(
        self,
        _function: &'static Function,
        at: At<Self>,
        body: impl FnOnce(At<Self>) -> [Int<Self>; O],
    ) -> [Int<Self>; O] {
        body(at)
    }
}
