//! Gradient noise and its fractal sums.

use crate::model::noise::random;
use glam::{DVec2, dvec2};

/// Unit vectors, 45° apart and off the axes.
const GRADIENTS: [DVec2; 8] = {
    let (long, short) = (0.9239, 0.3827);
    [
        dvec2(long, short),
        dvec2(short, long),
        dvec2(-short, long),
        dvec2(-long, short),
        dvec2(-long, -short),
        dvec2(-short, -long),
        dvec2(short, -long),
        dvec2(long, -short),
    ]
};

/// From about −1 to 1, with features a unit apart.
fn gradient(point: DVec2, seed: u32) -> f64 {
    // Casts are quicker than `floor` where that is a call.
    let floor = |value: f64| value as i64 - i64::from(value < 0.0);
    let (column, row) = (floor(point.x), floor(point.y));
    let (x, z) = (point.x - column as f64, point.y - row as f64);
    let corner = |right: i64, down: i64| {
        let key = ((column + right) as u32).wrapping_mul(0x85eb_ca6b)
            ^ ((row + down) as u32).wrapping_mul(0xc2b2_ae35)
            ^ seed;
        let slope = GRADIENTS[(8.0 * random(key)) as usize];
        slope.x * (x - right as f64) + slope.y * (z - down as f64)
    };
    let ease = |t: f64| t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let mix = |a: f64, b: f64, t: f64| a + (b - a) * t;
    let (across, along) = (ease(x), ease(z));
    let near = mix(corner(0, 0), corner(1, 0), across);
    1.6 * mix(near, mix(corner(0, 1), corner(1, 1), across), along)
}

/// From about −1 to 1. `ridged` turns rolling hills, at 0, into sharp ridges with smooth valleys
/// between, at 1.
pub fn fractal(mut point: DVec2, seed: u32, octaves: u32, ridged: f64) -> f64 {
    let (mut sum, mut amplitude, mut above) = (0.0, 0.7, 1.0_f64);
    for octave in 0..octaves {
        let smooth = gradient(point, seed.wrapping_mul(0x27d4_eb2f).wrapping_add(octave << 20));
        let crest = (1.0 - smooth.abs()) * (1.0 - smooth.abs());
        sum += amplitude * ((1.0 - ridged) * smooth + ridged * above * (2.0 * crest - 1.0));
        above = (0.35 + 1.3 * crest * above).min(1.0);
        amplitude *= 0.5;
        // Turning each octave hides the lattice.
        point = dvec2(1.62 * point.x - 1.21 * point.y + 7.3, 1.21 * point.x + 1.62 * point.y);
    }
    sum
}
