//! A quantity with its gradient, so that the surface's normal is true wherever maps move it.

use super::STEEPEST_MAP;
use crate::kernel::arithmetic::{scale, times};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::value::{Int, Operand};
use core::ops::{Add, Mul};

/// A value, and how much it grows in a metre along X and along Z. `*` is for fine units.
#[derive(Clone, Copy)]
pub(super) struct Field<B: Backend> {
    pub value: Int<B>,
    pub x: Int<B>,
    pub z: Int<B>,
}

impl<B: Backend> Add for Field<B> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, x: self.x + other.x, z: self.z + other.z }
    }
}

impl<B: Backend> Mul for Field<B> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            value: times(self.value, other.value),
            x: times(self.x, other.value) + times(other.x, self.value),
            z: times(self.z, other.value) + times(other.z, self.value),
        }
    }
}

const BILINEAR: Function = Function {
    name: "site_bilinear",
    doc: "Interpolates between a cell's corners: the value, and its gradient in a metre.",
    inputs: &[("corners", 4), ("fraction", 2), ("per_metre", 2), ("width", 1)],
    outputs: &[("field", 3)],
};

impl<B: Backend> Field<B> {
    /// `fraction` is in Q15. `per_metre` counts cells along each axis, and `width` is a cell's.
    #[inline(always)]
    pub fn bilinear(
        [a, b, c, d]: [Int<B>; 4],
        [across, down]: [Int<B>; 2],
        [per_x, per_z]: [Int<B>; 2],
        width: Int<B>,
    ) -> Self {
        let [value, x, z] = a.0.function(
            &BILINEAR,
            [a, b, c, d, across, down, per_x, per_z, width],
            #[inline(always)]
            |[a, b, c, d, across, down, per_x, per_z, width]| {
                let (near_step, far_step) = ((b - a).named("near_step"), (d - c).named("far_step"));
                let near = (a + scale(near_step, across, 15)).named("near");
                let step = (c + scale(far_step, across, 15) - near).named("step_z");
                let most = (width * STEEPEST_MAP).named("most");
                let near_step = near_step.clamp(-most, most).named("near_step");
                let sideways = near_step + scale(far_step.clamp(-most, most) - near_step, down, 15);
                [
                    near + scale(step, down, 15),
                    times(sideways, per_x),
                    times(step.clamp(-most, most), per_z),
                ]
            },
        );
        Self { value, x, z }
    }

    #[inline(always)]
    pub fn map(self, each: impl Fn(Int<B>) -> Int<B>) -> Self {
        Self { value: each(self.value), x: each(self.x), z: each(self.z) }
    }

    /// Clamps the value, and levels the gradient where that bites.
    #[inline(always)]
    pub fn clamp(self, low: impl Operand<Int<B>>, high: impl Operand<Int<B>>) -> Self {
        let (low, high) = (low.like(self.value), high.like(self.value));
        let value = self.value.named("unclamped");
        let free = low.if_less(value, value.if_less(high, -1, 0), 0).named("free");
        Self { value: value.clamp(low, high).named("clamped"), x: self.x & free, z: self.z & free }
    }

    #[inline(always)]
    pub fn with_slope_under(self, most: i32) -> Self {
        Self { x: self.x.clamp(-most, most), z: self.z.clamp(-most, most), ..self }
    }

    /// How fast it grows for something that moves at this velocity.
    #[inline(always)]
    pub fn along(self, [x, z]: [Int<B>; 2]) -> Int<B> {
        times(self.x, x) + times(self.z, z)
    }
}
