//! Green's functions of potential flow: Rankine's 1/r, and the part that a deep free surface adds.

use super::complex::Complex;
use super::cut::{Face, centre};
use crate::mesh::area_vector;
use core::f64::consts::{FRAC_2_PI, FRAC_PI_2, PI};
use glam::DVec3;

/// A flat triangle that carries sources and dipoles of unit strength.
pub(super) struct Sheet {
    corners: Face,
    centre: DVec3,
    normal: DVec3,
    area: f64,
    /// Beyond the square root of this, it acts as a point.
    near: f64,
}

impl Sheet {
    pub fn new(corners: Face) -> Self {
        let (centre, (normal, area)) =
            (centre(corners), area_vector(corners).normalize_and_length());
        let reach =
            corners.iter().fold(0.0, |most, corner| corner.distance_squared(centre).max(most));
        Self { corners, centre, normal, area, near: 9.0 * reach }
    }

    /// The integrals over it of 1/r from `point`, and of that's derivative along its normal.
    #[inline]
    pub fn rankine(&self, point: DVec3) -> [f64; 2] {
        let offset = self.centre - point;
        let square = offset.length_squared();
        if square <= self.near {
            return self.rankine_near(point);
        }
        let source = self.area / libm::sqrt(square);
        [source, -source * offset.dot(self.normal) / square]
    }

    /// Hess and Smith's integral, with Van Oosterom and Strackee's solid angle.
    fn rankine_near(&self, point: DVec3) -> [f64; 2] {
        let rays = self.corners.map(|corner| corner - point);
        let ([a, b, c], ranges) = (rays, rays.map(DVec3::length));
        let [ra, rb, rc] = ranges;
        let cosine = ra * rb * rc + a.dot(b) * rc + b.dot(c) * ra + c.dot(a) * rb;
        let angle = 2.0 * libm::atan2(a.dot(b.cross(c)), cosine);
        let mut source = -(a.dot(self.normal) * angle).abs();
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let ((along, length), both) =
                ((rays[to] - rays[from]).normalize_and_length(), ranges[from] + ranges[to]);
            let ratio = (both + length) / (both - length).max(1e-12 * length);
            source += rays[from].dot(along.cross(self.normal)) * libm::log(ratio);
        }
        [source, -angle]
    }
}

/// W = PV∫ exp(−y·t) J₀(x·t)/(t − 1) dt + iπ exp(−y) J₀(x), and its derivative in x. A pulsating
/// source's potential is 1/r + 1/r′ + 2kW, where x is k times the level distance and y is k times
/// the sum of the two depths (Wehausen and Laitone, 13.17).
pub(super) fn wave_term(x: f64, y: f64) -> [Complex; 2] {
    let (x, y) = (x.max(1e-3), y.max(1e-9));
    let (decay, [y0, y1]) = (libm::exp(-y), [libm::y0(x), libm::y1(x)]);
    let [h0, h1] = if x < 8.0 {
        struve(x)
    } else {
        [y0 + FRAC_2_PI * (1.0 - 1.0 / (x * x)) / x, y1 + FRAC_2_PI * (1.0 + 1.0 / (x * x))]
    };
    let [near, slope] = if x < 8.0 && y < 12.0 {
        depth_integrals(x, y).map(|integral| integral * decay)
    } else {
        // The rest of the integrand hardly varies where the exponential is large.
        let mean = y / (1.0 - decay) - 1.0;
        let square = x * x + mean * mean;
        let near = (1.0 - decay) / libm::sqrt(square);
        [near, near * x / square]
    };
    [
        Complex { re: -FRAC_PI_2 * decay * (h0 + y0) - near, im: PI * decay * libm::j0(x) },
        Complex {
            re: decay * (FRAC_PI_2 * (h1 + y1) - 1.0) + slope,
            im: -PI * decay * libm::j1(x),
        },
    ]
}

/// Struve's H₀ and H₁, by their power series.
fn struve(x: f64) -> [f64; 2] {
    let (mut term, mut odd, mut sums) = (FRAC_2_PI * x, 3.0, [0.0; 2]);
    while term.abs() > 1e-7 {
        let ratio = x / odd;
        sums = [sums[0] + term, sums[1] + term * ratio];
        (term, odd) = (-term * ratio * ratio, odd + 2.0);
    }
    sums
}

/// The integrals from 0 to y of exp(t)/r and of x·exp(t)/r³, where r² = x² + t², term by term of the
/// exponential's series.
fn depth_integrals(x: f64, y: f64) -> [f64; 2] {
    let r = libm::sqrt(x * x + y * y);
    let mut before = [libm::log((y + r) / x), y / (x * r)];
    let mut last = [r - x, 1.0 - x / r];
    let mut sums = [before[0] + last[0], before[1] + last[1]];
    let (mut n, mut power, mut factor) = (1.0, 1.0, 1.0);
    while power * factor > 1e-6 {
        (n, power) = (n + 1.0, power * y);
        factor /= n;
        let next =
            [(power * r - (n - 1.0) * x * x * before[0]) / n, x * (before[0] - x * before[1])];
        sums = [sums[0] + factor * next[0], sums[1] + factor * next[1]];
        (before, last) = (last, next);
    }
    sums
}
