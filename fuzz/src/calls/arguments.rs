//! Decodes the fuzzer's bytes as the arguments of calls.

use crate::mutation::edge;
use trochoid::Record;
use trochoid::geometry::{wave_vec2, wave_vec3};
use trochoid::status::WAVE_UNSET;

/// A byte from this one up asks for an argument that few programs would give.
pub const UNUSUAL: u8 = 224;

/// Each argument takes two bytes, so that a change to one leaves the rest as they were. Past its
/// end, the input gives usual ones.
pub struct Arguments<'a>(pub &'a [u8]);

impl Arguments<'_> {
    /// Whether the argument is unusual, and a code for it.
    fn next(&mut self) -> (bool, u8) {
        let (&[kind, code], rest) = self.0.split_first_chunk().unwrap_or((&[0, 0], &[]));
        self.0 = rest;
        (kind >= UNUSUAL, code)
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.next().1) % count
    }

    pub fn rarely(&mut self) -> bool {
        self.next().0
    }

    /// A constant below `count`, or sometimes an invalid one.
    pub fn choice(&mut self, count: u32) -> u32 {
        let (unusual, code) = self.next();
        if unusual { code.into() } else { u32::from(code) % count }
    }

    /// From `usual` to half as much again, or else an edge case.
    pub fn number(&mut self, usual: f64) -> f64 {
        let (unusual, code) = self.next();
        if unusual { edge(code) } else { usual * (1.0 + f64::from(code) / 512.0) }
    }

    pub fn optional(&mut self, usual: f64) -> f64 {
        match self.next() {
            (true, code) => edge(code),
            (false, code) => [usual, WAVE_UNSET][usize::from(code % 2)],
        }
    }

    /// A count with no array behind it: small, or far past any limit. Those between are only slow.
    pub fn count(&mut self, usual: usize) -> usize {
        let (unusual, code) = self.next();
        [usual, if code < 240 { code.into() } else { usize::MAX >> (code - 240) }]
            [usize::from(unusual)]
    }

    pub fn vec2(&mut self, [x, y]: [f64; 2]) -> wave_vec2 {
        wave_vec2 { x: self.number(x), y: self.number(y) }
    }

    pub fn vec3(&mut self, [x, y, z]: [f64; 3]) -> wave_vec3 {
        wave_vec3 { x: self.number(x), y: self.number(y), z: self.number(z) }
    }

    /// A struct's defaults, sometimes with the `size` of an older or newer header.
    pub fn record<T: Record>(&mut self) -> T {
        let mut record = T::init();
        if let (true, code) = self.next() {
            // SAFETY: a record begins with its size, and one larger than ours is refused unread.
            unsafe { (&raw mut record).cast::<usize>().write(4 * usize::from(code)) };
        }
        record
    }

    pub fn several<T>(
        &mut self,
        counts: std::ops::Range<usize>,
        mut make: impl FnMut(&mut Self, f64) -> T,
    ) -> Vec<T> {
        (0..counts.start + self.below(counts.len())).map(|index| make(self, index as f64)).collect()
    }
}
