//! The exact kernel: the surface in 32-bit integers, written once for every back end.
//!
//! A GPU driver may round, fuse and reorder float arithmetic. Integer sums are associative, so SIMD
//! across points, SIMD across waves and a shader all agree.
//!
//! Q*n* is fixed point with *n* fractional bits. *Grid units* are metres in Q12, and *fine units*
//! are metres, m/s or plain ratios in Q16. `docs/number-formats.md` gives each quantity's range.

/// Runs a block for each index below a constant of at most 20. Unlike a loop it is sure to be
/// unrolled, which keeps arrays of vectors in registers.
macro_rules! unroll {
    ($i:ident < $n:expr => $body:block) => {
        unroll!(@ $i, $n, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19)
    };
    (@ $i:ident, $n:expr, $body:block, $($index:literal)*) => {{
        const { assert!($n <= 20) };
        // The constant condition drops the unused copies before the optimiser sees them.
        $(#[allow(unconditional_panic, reason = "indices past the constant are never reached")]
        if const { $index < $n } { let $i: usize = $index; $body })*
    }};
}

mod arithmetic;
pub(crate) mod backend;
pub(crate) mod cpu;
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "disturbances need alloc"))]
pub(crate) mod disturbance;
mod frame;
pub(crate) mod query;
pub(crate) mod scalar;
pub(crate) mod simd;
pub(crate) mod sine;
pub(crate) mod site;
mod solve;
pub(crate) mod sum;
pub(crate) mod units;
pub(crate) mod value;
pub(crate) mod weight;
