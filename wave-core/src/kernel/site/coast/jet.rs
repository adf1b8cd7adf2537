//! Values that carry their derivatives along X and Z and in time.

use crate::kernel::arithmetic::mul_q16;
use crate::kernel::backend::Backend;
use crate::kernel::value::Int;

/// A value in Q16. Unless `FULL` is set, its derivatives are not computed and mean nothing.
#[derive(Clone, Copy)]
pub(super) struct Jet<B: Backend, const FULL: bool> {
    pub value: Int<B>,
    /// Per metre along X and Z, and per second.
    pub parts: [Int<B>; 3],
}

impl<B: Backend, const FULL: bool> Jet<B, FULL> {
    #[inline(always)]
    pub fn new([value, x, z, rate]: [Int<B>; 4]) -> Self {
        Self { value, parts: [x, z, rate] }
    }

    #[inline(always)]
    pub fn named(mut self, name: &'static str) -> Self {
        self.value = self.value.named(name);
        unroll!(i < 3 => { if FULL { self.parts[i] = self.parts[i].named(name) } });
        self
    }

    #[inline(always)]
    pub fn times(mut self, other: Self) -> Self {
        unroll!(i < 3 => {
            if FULL {
                self.parts[i] = mul_q16(self.parts[i], other.value) + mul_q16(self.value, other.parts[i]);
            }
        });
        self.value = mul_q16(self.value, other.value);
        self.named("product")
    }

    /// Times a factor that is the same everywhere.
    #[inline(always)]
    pub fn scaled(mut self, factor: Int<B>) -> Self {
        unroll!(i < 3 => { if FULL { self.parts[i] = mul_q16(self.parts[i], factor) } });
        Self { value: mul_q16(self.value, factor), ..self }
    }

    /// Clamps the value. The derivatives are zero wherever it is clamped.
    #[inline(always)]
    pub fn clamp(mut self, high: Int<B>) -> Self {
        if FULL {
            let inside = self.value.if_less(1, 0, self.value.if_less(high, -1, 0)).named("inside");
            unroll!(i < 3 => { self.parts[i] = self.parts[i] & inside; });
        }
        Self { value: self.value.clamp(0, high), ..self }.named("clamped")
    }

    #[inline(always)]
    pub fn limit_parts(mut self, limit: i32) -> Self {
        unroll!(i < 3 => { if FULL { self.parts[i] = self.parts[i].clamp(-limit, limit).named("part") } });
        self
    }
}
