//! The generator's random numbers, and how they are simplified.

use crate::waves::random::Random;
use alloc::vec::Vec;
use glam::DVec2;

/// Draws random inputs from a seed. They are the same on every platform.
#[derive(Debug)]
pub struct Generator {
    random: Random,
    longest_list: usize,
    /// Draws are whole multiples of one over this.
    steps: f64,
}

impl Generator {
    /// The greatest `longest_list` and `bits` of [`Generator::simplified`], which change nothing.
    pub const FULL_DETAIL: [u32; 2] = [u32::MAX, f64::MANTISSA_DIGITS];

    /// A generator in full detail.
    pub fn new(seed: u64) -> Self {
        Self::simplified(seed, Self::FULL_DETAIL)
    }

    /// A generator of simpler versions of the seed's inputs, for shrinking a failing test. Lists of
    /// waves, points and so on are cut to `longest_list` where they may be that short, and each
    /// random number is rounded down to `bits` bits.
    pub fn simplified(seed: u64, [longest_list, bits]: [u32; 2]) -> Self {
        let steps = (1_u64 << bits.min(f64::MANTISSA_DIGITS)) as f64;
        Self { random: Random::new([seed, 0]), longest_list: longest_list as usize, steps }
    }

    /// Uniform in [0, 1). Each use of it gives the simplest choice for 0.
    fn unit(&mut self) -> f64 {
        libm::floor(self.random.next() * self.steps) / self.steps
    }

    /// Uniform from `low` up to `high`.
    pub(super) fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Uniform within `reach` of 0.
    pub(super) fn signed(&mut self, reach: f64) -> f64 {
        let turn = self.uniform(0.0, 2.0);
        reach * if turn < 1.0 { turn } else { turn - 2.0 }
    }

    /// Spread evenly over the orders of magnitude.
    pub(super) fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        (low * libm::pow(high / low, self.unit())).clamp(low, high)
    }

    /// A point in the square of this side round `centre`.
    pub(super) fn spot(&mut self, centre: DVec2, side: f64) -> DVec2 {
        centre + DVec2::new(self.signed(0.5), self.signed(0.5)) * side
    }

    /// A whole number from `low` to `high`, both included.
    pub fn count(&mut self, [low, high]: [usize; 2]) -> usize {
        low + (self.unit() * (high.saturating_sub(low) as f64 + 1.0)) as usize
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() >= 1.0 - probability
    }

    pub(super) fn seed(&mut self) -> u64 {
        let [low, high] = [(); 2].map(|()| self.uniform(0.0, 4_294_967_296.0) as u64);
        high << 32 | low
    }

    pub(super) fn option<T>(
        &mut self,
        chance: f64,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        self.chance(chance).then(|| draw(self))
    }

    /// A length, cut to the longest that is allowed.
    pub(super) fn length(&mut self, [low, high]: [usize; 2]) -> usize {
        self.count([low, high]).min(self.longest_list.max(low))
    }

    /// Items are drawn from a stream of their own, so that a shorter list changes no later draw.
    pub(super) fn list<T>(
        &mut self,
        lengths: [usize; 2],
        mut draw: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let length = self.length(lengths);
        let mut items = Self { random: Random::new([self.random.next().to_bits(), 0]), ..*self };
        (0..length).map(|_| draw(&mut items)).collect()
    }
}
