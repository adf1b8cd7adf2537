//! Gradient noise and its fractal sums, on arrays of points so that the compiler vectorises them.

use crate::model::noise::hash;
use glam::DVec2;

/// The x and the z of `N` points.
pub(super) type Points<const N: usize> = [[f64; N]; 2];

/// A bound on the magnitude of a sum of up to four octaves that is not ridged.
pub(super) const PEAK: f64 = 1.5;

/// The dot product of (x, z) with a lattice corner's gradient: one of eight unit vectors, 45° apart
/// and off the axes.
#[inline(always)]
fn corner(key: u32, x: f64, z: f64) -> f64 {
    // The hash's top three bits are the octant. In Gray code they are two signs and a swap.
    let octant = hash(key);
    let code = octant ^ (octant >> 1);
    let (long, short) = (0.9239, 0.3827);
    let (along_x, along_z) = if code & 1 << 29 == 0 { (long, short) } else { (short, long) };
    let signed = |value: f64, bit: u32| if code & 1 << bit == 0 { value } else { -value };
    signed(along_x, 30) * x + signed(along_z, 31) * z
}

/// A coordinate's lattice cell, wrapped to 32 bits, and its offset in that cell.
#[inline(always)]
fn lattice_cell(value: f64) -> (u32, f64) {
    // Adding this rounds to a whole number, and leaves it in the low bits.
    const ROUND: f64 = (3_u64 << 51) as f64;
    let nearest = value + ROUND - ROUND;
    // A negative whole number belongs to the cell below it.
    let is_above = (nearest > value) | ((nearest == value) & (value < 0.0));
    let cell = nearest - if is_above { 1.0 } else { 0.0 };
    ((cell + ROUND).to_bits() as u32, value - cell)
}

/// From about −1 to 1, with features a unit apart.
#[inline(always)]
fn gradient(x: f64, z: f64, seed: u32) -> f64 {
    let ((column, x), (row, z)) = (lattice_cell(x), lattice_cell(z));
    let (left, top) = (column.wrapping_mul(0x85eb_ca6b), row.wrapping_mul(0xc2b2_ae35));
    let (right, bottom) = (left.wrapping_add(0x85eb_ca6b), top.wrapping_add(0xc2b2_ae35));
    let ease = |t: f64| t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let mix = |a: f64, b: f64, t: f64| a + (b - a) * t;
    let (top, bottom, across) = (top ^ seed, bottom ^ seed, ease(x));
    let near = mix(corner(left ^ top, x, z), corner(right ^ top, x - 1.0, z), across);
    let far =
        mix(corner(left ^ bottom, x, z - 1.0), corner(right ^ bottom, x - 1.0, z - 1.0), across);
    1.6 * mix(near, far, ease(z))
}

/// From about −1 to 1. `ridged` turns rolling hills, at 0, into sharp ridges with smooth valleys
/// between, at 1.
pub fn fractal(point: DVec2, seed: u32, octaves: u32, ridged: f64) -> f64 {
    fractals([[point.x], [point.y]], seed, octaves, ridged)[0]
}

/// [`fractal`] at each point.
#[inline(always)]
pub(super) fn fractals<const N: usize>(
    [mut x, mut z]: Points<N>,
    seed: u32,
    octaves: u32,
    ridged: f64,
) -> [f64; N] {
    let (mut sum, mut amplitude, mut above) = ([0.0; N], 0.7, [1.0; N]);
    for octave in 0..octaves {
        let seed = seed.wrapping_mul(0x27d4_eb2f).wrapping_add(octave << 20);
        for i in 0..N {
            let smooth = gradient(x[i], z[i], seed);
            let crest = (1.0 - smooth.abs()) * (1.0 - smooth.abs());
            sum[i] +=
                amplitude * ((1.0 - ridged) * smooth + ridged * above[i] * (2.0 * crest - 1.0));
            above[i] = (0.35 + 1.3 * crest * above[i]).min(1.0);
            // Rotating each octave hides the lattice.
            (x[i], z[i]) = (1.62 * x[i] - 1.21 * z[i] + 7.3, 1.21 * x[i] + 1.62 * z[i]);
        }
        amplitude *= 0.5;
    }
    sum
}
