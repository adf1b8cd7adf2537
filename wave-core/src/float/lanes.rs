//! Sums kept in eight lanes, so that the compiler can work on eight triangles at once.
//!
//! There are eight on every CPU, whatever its registers hold, and they are added up in one order.
//! So SIMD changes the speed and never the bits.

use glam::{DVec3, dvec3};

pub(super) const LANES: usize = 8;

/// `N` numbers for each lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct LaneArray<const N: usize>(pub [[f64; LANES]; N]);

impl<const N: usize> Default for LaneArray<N> {
    #[inline(always)]
    fn default() -> Self {
        Self([[0.0; LANES]; N])
    }
}

impl<const N: usize> LaneArray<N> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> [f64; N] {
        let mut values = [0.0; N];
        each_row::<N>(
            #[inline(always)]
            |row| values[row] = self.0[row][lane],
        );
        values
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, values: [f64; N]) {
        each_row::<N>(
            #[inline(always)]
            |row| self.0[row][lane] = values[row],
        );
    }

    #[inline(always)]
    pub fn add(&mut self, lane: usize, values: [f64; N]) {
        each_row::<N>(
            #[inline(always)]
            |row| self.0[row][lane] += values[row],
        );
    }

    #[inline(always)]
    pub fn totals(&self) -> [f64; N] {
        let mut totals = [0.0; N];
        for (total, &[a, b, c, d, e, f, g, h]) in totals.iter_mut().zip(&self.0) {
            *total = ((a + e) + (c + g)) + ((b + f) + (d + h));
        }
        totals
    }
}

/// Unrolled by hand: the compiler vectorises a loop over lanes only if it has no inner loop.
#[inline(always)]
fn each_row<const N: usize>(mut visit: impl FnMut(usize)) {
    const { assert!(N <= 8) };
    macro_rules! rows {
        ($($row:literal)*) => { $(if $row < N { visit($row) })* };
    }
    rows!(0 1 2 3 4 5 6 7);
}

impl LaneArray<3> {
    #[inline(always)]
    pub fn vector(&self, lane: usize) -> DVec3 {
        dvec3(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }
}
