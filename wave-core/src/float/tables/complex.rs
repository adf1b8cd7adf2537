//! Complex numbers, and dense systems of them.

use core::ops::{Add, AddAssign, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Complex {
    pub re: f64,
    pub im: f64,
}

impl Complex {
    pub const fn real(re: f64) -> Self {
        Self { re, im: 0.0 }
    }

    /// e to the i·`angle`.
    pub fn turn(angle: f64) -> Self {
        let (im, re) = libm::sincos(angle);
        Self { re, im }
    }

    pub fn norm_squared(self) -> f64 {
        self.re * self.re + self.im * self.im
    }

    fn recip(self) -> Self {
        Self { re: self.re, im: -self.im } * (1.0 / self.norm_squared())
    }
}

impl Add for Complex {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl AddAssign for Complex {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Complex {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Mul for Complex {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let Self { re, im } = self;
        Self { re: re * other.re - im * other.im, im: re * other.im + im * other.re }
    }
}

impl Mul<f64> for Complex {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { re: self.re * factor, im: self.im * factor }
    }
}

/// Gauss-Jordan elimination with partial pivoting. Each of the `unknowns` rows is followed by its
/// right-hand sides, which become the solutions.
pub(super) fn solve(rows: &mut [Complex], unknowns: usize) {
    let width = rows.len() / unknowns.max(1);
    for column in 0..unknowns {
        let size = |row: usize| rows[row * width + column].norm_squared();
        let pivot = (column..unknowns).fold(column, |a, b| if size(b) > size(a) { b } else { a });
        for index in column..width {
            rows.swap(column * width + index, pivot * width + index);
        }
        let (above, rest) = rows.split_at_mut(column * width);
        let (own, below) = rest.split_at_mut(width);
        let inverse = own[column].recip();
        own[column..].iter_mut().for_each(|entry| *entry = *entry * inverse);
        for row in above.chunks_exact_mut(width).chain(below.chunks_exact_mut(width)) {
            let factor = row[column];
            for (entry, &pivot) in row[column..].iter_mut().zip(&own[column..]) {
                *entry = *entry - pivot * factor;
            }
        }
    }
}
