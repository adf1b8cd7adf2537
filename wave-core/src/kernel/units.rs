//! The fixed-point units that the kernel works in.

/// Grid units in a metre. Positions are wrapping `i32`s of these, so the sea repeats every 2²⁰ m.
pub(crate) const GRID: f64 = 4096.0;

/// The distance after which the sea repeats, in metres. Wave vectors are whole cycles in it.
pub(crate) const REPEAT: f64 = 4_294_967_296.0 / GRID;

/// A grid unit is 2⁴ fine units.
pub(crate) const FINE_PER_GRID_BITS: u32 = 4;

/// Fine units in a metre, a metre a second, or a slope of 1.
pub(crate) const FINE: f64 = 65536.0;

/// [`FINE`] as an integer.
pub(crate) const ONE: i32 = 1 << 16;

/// The length of a unit normal.
pub(crate) const NORMAL: f64 = 4_194_304.0;

/// A horizontal stretch of 1, in Q13.
pub(crate) const STRETCH_ONE: i32 = 8192;

/// The solver's longest step, in fine units: 256 m.
pub(crate) const LONGEST_STEP: i32 = 1 << 24;

/// Ticks in a second.
pub(crate) const TICKS: f64 = (1_u64 << 28) as f64;

/// Frequency units in a hertz: ticks times frequency is in turns of 2⁶⁴.
pub(crate) const HERTZ: f64 = (1_u64 << 36) as f64;

/// Rounds to the nearest integer, ties to even, and wraps it into an `i32`. Adding 1.5·2⁵² leaves
/// that integer in the low bits, which is quick and the same everywhere, for sizes below 2⁵¹.
#[inline(always)]
pub(crate) fn round(value: f64) -> i32 {
    (value + ROUNDER).to_bits() as i32
}

const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// What [`round`] gives before it wraps.
#[inline(always)]
pub(crate) fn nearest(value: f64) -> f64 {
    (value + ROUNDER) - ROUNDER
}

/// A coordinate in metres, as the nearest grid position.
#[inline(always)]
pub(crate) fn to_grid(metres: f64) -> i32 {
    round(metres * GRID)
}

/// A quantity in fine units, as a float.
#[inline(always)]
pub(crate) fn from_fine(word: i32) -> f64 {
    f64::from(word) * (1.0 / FINE)
}
