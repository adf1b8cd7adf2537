//! Dual numbers: values that carry their gradient, so that normals include the slopes of the maps.

use super::MAX_MAP_SLOPE;
use crate::kernel::arithmetic::{mul_q16, mul_shift};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::value::{Int, Operand};
use core::ops::{Add, Mul};

/// A value and its derivatives per metre along X and Z. `*` needs both operands in Q16.
#[derive(Clone, Copy)]
pub(super) struct Dual<B: Backend> {
    pub value: Int<B>,
    pub x: Int<B>,
    pub z: Int<B>,
}

impl<B: Backend> Add for Dual<B> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, x: self.x + other.x, z: self.z + other.z }
    }
}

impl<B: Backend> Mul for Dual<B> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            value: mul_q16(self.value, other.value),
            x: mul_q16(self.x, other.value) + mul_q16(other.x, self.value),
            z: mul_q16(self.z, other.value) + mul_q16(other.z, self.value),
        }
    }
}

const BILINEAR: Function = Function {
    name: "site_bilinear",
    doc: "Interpolates between a cell's corners: the value, and its gradient per metre.",
    inputs: &[("corners", 4), ("fraction", 2), ("per_metre", 2), ("width", 1)],
    outputs: &[("field", 3)],
};

impl<B: Backend> Dual<B> {
    /// Bilinear interpolation of a cell's corners. The fraction is in Q15. Cells per metre along
    /// each axis, and the cell's width, are in Q16. The gradient is clamped to [`MAX_MAP_SLOPE`].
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
                let near = (a + mul_shift(near_step, across, 15)).named("near");
                let step = (c + mul_shift(far_step, across, 15) - near).named("step_z");
                let limit = (width * MAX_MAP_SLOPE).named("limit");
                let near_step = near_step.clamp(-limit, limit).named("near_step");
                let sideways =
                    near_step + mul_shift(far_step.clamp(-limit, limit) - near_step, down, 15);
                [
                    near + mul_shift(step, down, 15),
                    mul_q16(sideways, per_x),
                    mul_q16(step.clamp(-limit, limit), per_z),
                ]
            },
        );
        Self { value, x, z }
    }

    #[inline(always)]
    pub fn map(self, each: impl Fn(Int<B>) -> Int<B>) -> Self {
        Self { value: each(self.value), x: each(self.x), z: each(self.z) }
    }

    /// Clamps the value. The gradient is zero wherever it is clamped.
    #[inline(always)]
    pub fn clamp(self, low: impl Operand<Int<B>>, high: impl Operand<Int<B>>) -> Self {
        let (low, high) = (low.broadcast(self.value), high.broadcast(self.value));
        let value = self.value.named("unclamped");
        let inside = low.if_less(value, value.if_less(high, -1, 0), 0).named("inside");
        Self {
            value: value.clamp(low, high).named("clamped"),
            x: self.x & inside,
            z: self.z & inside,
        }
    }

    #[inline(always)]
    pub fn clamp_gradient(self, limit: i32) -> Self {
        Self { x: self.x.clamp(-limit, limit), z: self.z.clamp(-limit, limit), ..self }
    }

    /// The gradient's dot product with a velocity.
    #[inline(always)]
    pub fn directional_derivative(self, [x, z]: [Int<B>; 2]) -> Int<B> {
        mul_q16(self.x, x) + mul_q16(self.z, z)
    }
}
