//! Spatial vectors and matrices: a rigid body's three linear and three angular degrees of freedom.

use crate::mesh::clip::WorldAxes;
use core::array::from_fn;
use core::ops::{Add, AddAssign, Mul, Sub};
use glam::{DMat3, DVec3, dvec3};

/// Enough for a 6 by 6 matrix to converge to rounding error.
const JACOBI_SWEEPS: usize = 8;

/// A linear and an angular velocity, or a force and a torque.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vec6(pub [f64; 6]);

impl Vec6 {
    #[inline(always)]
    pub fn new(linear: DVec3, angular: DVec3) -> Self {
        Self([linear.x, linear.y, linear.z, angular.x, angular.y, angular.z])
    }

    pub fn unit(index: usize) -> Self {
        Self(from_fn(|i| if i == index { 1.0 } else { 0.0 }))
    }

    /// A force applied at a point, with its torque. For a unit force, the dot product with a
    /// velocity is that point's speed along the force.
    #[inline(always)]
    pub fn force_at(point: DVec3, force: DVec3) -> Self {
        Self::new(force, point.cross(force))
    }

    #[inline(always)]
    pub fn linear(self) -> DVec3 {
        dvec3(self.0[0], self.0[1], self.0[2])
    }

    #[inline(always)]
    pub fn angular(self) -> DVec3 {
        dvec3(self.0[3], self.0[4], self.0[5])
    }

    /// The velocity of a point of a body with this spatial velocity.
    #[inline(always)]
    pub fn velocity_at(self, point: DVec3) -> DVec3 {
        self.linear() + self.angular().cross(point)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        let product = |i: usize| self.0[i] * other.0[i];
        (product(0) + product(2) + product(4)) + (product(1) + product(3) + product(5))
    }

    /// The vector in the hull's axes, given it in those of `frame`.
    #[inline]
    pub fn to_body(self, frame: WorldAxes) -> Self {
        Self::new(frame.to_body(self.linear()), frame.to_body(self.angular()))
    }

    /// The product, component by component.
    #[inline(always)]
    pub fn scaled(self, by: Self) -> Self {
        Self(from_fn(|i| self.0[i] * by.0[i]))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mat6(pub [Vec6; 6]);

impl Mat6 {
    /// The inertia of a `mass` whose centre is at `centre`, with this tensor about that centre.
    pub fn rigid(mass: f64, centre: DVec3, tensor: DMat3) -> Self {
        Self(from_fn(|i| {
            let unit = Vec6::unit(i);
            Vec6::force_at(centre, unit.velocity_at(centre) * mass)
                + Vec6::new(DVec3::ZERO, tensor * unit.angular())
        }))
    }

    /// Adds `weight`·v·vᵀ.
    #[inline(always)]
    pub fn add_outer(&mut self, v: Vec6, weight: f64) {
        let weighted = v * weight;
        for (row, factor) in self.0.iter_mut().zip(v.0) {
            *row += weighted * factor;
        }
    }

    /// D·self·D for a diagonal D.
    pub fn scaled(&self, by: Vec6) -> Self {
        Self(from_fn(|i| self.0[i].scaled(by) * by.0[i]))
    }

    /// F·self·F, for a symmetric self and a symmetric linear map F.
    pub fn congruent(&self, map: impl Fn(Vec6) -> Vec6) -> Self {
        let rows = self.0.map(&map);
        Self(from_fn(|i| map(Vec6(rows.map(|row| row.0[i])))))
    }

    pub fn transposed(&self) -> Self {
        Self(from_fn(|i| Vec6(self.0.map(|row| row.0[i]))))
    }

    /// The matrix about another point, from which the present one lies at `offset`.
    pub fn moved(&self, offset: DVec3) -> Self {
        let motions: [Vec6; 6] = from_fn(|i| {
            let unit = Vec6::unit(i);
            Vec6::new(unit.velocity_at(offset), unit.angular())
        });
        Self(motions.map(|row| Vec6(motions.map(|column| row.dot(*self * column)))))
    }

    /// The matrix in the hull's axes, given it in those of `frame`.
    pub fn to_body(self, frame: WorldAxes) -> Self {
        let mut rows = self.0;
        rows.iter_mut().for_each(|row| *row = row.to_body(frame));
        let mix = |first: usize, axis: usize| {
            rows[first] * frame.x[axis]
                + rows[first + 1] * frame.up[axis]
                + rows[first + 2] * frame.z[axis]
        };
        Self([mix(0, 0), mix(0, 1), mix(0, 2), mix(3, 0), mix(3, 1), mix(3, 2)])
    }

    /// The symmetric part, with its negative eigenvalues raised to zero, by Jacobi's method.
    /// Rotations are compared with translations at the distance `arm`.
    pub fn positive_part(&self, arm: f64) -> Self {
        let scale = |by: f64| Vec6([1.0, 1.0, 1.0, by, by, by]);
        let mut matrix = ((*self + self.transposed()) * 0.5).scaled(scale(1.0 / arm));
        let mut vectors: [Vec6; 6] = from_fn(Vec6::unit);
        for _ in 0..JACOBI_SWEEPS {
            for (p, q) in (0..6).flat_map(|p| (p + 1..6).map(move |q| (p, q))) {
                let (across, gap) = (matrix.0[p].0[q], matrix.0[q].0[q] - matrix.0[p].0[p]);
                if across.abs() <= 1e-15 * gap.abs() + 1e-100 {
                    continue;
                }
                let cotangent = 0.5 * gap / across;
                let tan = cotangent.signum()
                    / (cotangent.abs() + libm::sqrt(cotangent * cotangent + 1.0));
                let cos = 1.0 / libm::sqrt(tan * tan + 1.0);
                let rotate = |rows: &mut [Vec6; 6]| {
                    (rows[p], rows[q]) =
                        ((rows[p] - rows[q] * tan) * cos, (rows[q] + rows[p] * tan) * cos);
                };
                rotate(&mut matrix.0);
                matrix = matrix.transposed();
                rotate(&mut matrix.0);
                rotate(&mut vectors);
            }
        }
        let mut positive = Self::default();
        for (index, vector) in vectors.into_iter().enumerate() {
            positive.add_outer(vector.scaled(scale(arm)), matrix.0[index].0[index].max(0.0));
        }
        positive
    }

    /// vᵀ·self·v.
    #[inline]
    pub fn quadratic_form(&self, v: Vec6) -> f64 {
        v.dot(Vec6(from_fn(|i| self.0[i].dot(v))))
    }

    /// Solves self·x = b by Gaussian elimination. The symmetric part must be positive definite, so
    /// no pivoting is needed.
    pub fn solve(mut self, mut b: Vec6) -> Vec6 {
        let mut inverse_pivots = [0.0; 6];
        for (i, inverse) in inverse_pivots.iter_mut().enumerate() {
            let pivot_row = self.0[i];
            *inverse = 1.0 / pivot_row.0[i];
            for j in i + 1..6 {
                let factor = self.0[j].0[i] * *inverse;
                self.0[j] = self.0[j] - pivot_row * factor;
                b.0[j] -= b.0[i] * factor;
            }
        }
        let mut x = Vec6::default();
        for i in (0..6).rev() {
            x.0[i] = (b.0[i] - self.0[i].dot(x)) * inverse_pivots[i];
        }
        x
    }
}

macro_rules! linear_space {
    ($type:ty) => {
        impl Add for $type {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i] + other.0[i]))
            }
        }

        impl Sub for $type {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i] - other.0[i]))
            }
        }

        impl Mul<f64> for $type {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: f64) -> Self {
                Self(from_fn(|i| self.0[i] * factor))
            }
        }

        impl AddAssign for $type {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
    };
}

linear_space!(Vec6);
linear_space!(Mat6);

impl Mul<Vec6> for Mat6 {
    type Output = Vec6;
    #[inline(always)]
    fn mul(self, v: Vec6) -> Vec6 {
        Vec6(from_fn(|i| self.0[i].dot(v)))
    }
}
