//! The exact kernel: the surface in 32-bit integers, written once for every back end.
//!
//! Floats are useless for parity, because a GPU driver may round, fuse and reorder them. Integer
//! sums are associative, so SIMD across points, SIMD across waves and a shader all agree.

/// Runs a block for each index below a constant of at most 20. Unlike a loop it is sure to be
/// unrolled, which keeps arrays of vectors in registers.
macro_rules! unroll {
    ($i:ident < $n:expr => $body:block) => {
        unroll!(@ $i, $n, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19)
    };
    (@ $i:ident, $n:expr, $body:block, $($index:literal)*) => {{
        const { assert!($n <= 20) };
        // A constant test keeps the unused copies from the optimiser.
        $(#[allow(unconditional_panic, reason = "indices past the constant are never reached")]
        if const { $index < $n } { let $i: usize = $index; $body })*
    }};
}

mod arithmetic;
pub(crate) mod backend;
pub(crate) mod cpu;
mod frame;
pub(crate) mod query;
pub(crate) mod scalar;
#[cfg(feature = "alloc")]
pub(crate) mod series;
pub(crate) mod simd;
pub(crate) mod sine;
pub(crate) mod site;
mod solve;
pub(crate) mod sum;
pub(crate) mod units;
pub(crate) mod value;
pub(crate) mod weight;
