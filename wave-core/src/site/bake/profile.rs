//! The shape of a shore wave, as it passes a point.

use crate::kernel::site::{PROFILE, Texel};
use crate::kernel::units::round;
use alloc::vec::Vec;
use core::f64::consts::TAU;

/// The heights of the four waves of a set.
const SET: [f64; 4] = [1.0, 0.72, 1.12, 0.85];

/// The highest that the steep profile stands, in amplitudes.
pub const HIGHEST_CREST: f64 = 1.54;

/// The sum of a pulse for each wave, at a time in periods. The pulse takes the time since its crest.
fn train(time: f64, pulse: impl Fn(f64) -> f64) -> f64 {
    (-4..8).map(|wave: i32| SET[wave.rem_euclid(4) as usize] * pulse(time - f64::from(wave))).sum()
}

fn bell(x: f64) -> f64 {
    libm::exp(-x * x)
}

pub fn texels() -> Vec<Texel> {
    let times = || (0..PROFILE).map(|index| f64::from(index) * 4.0 / f64::from(PROFILE));
    let centred = |pulse: &dyn Fn(f64) -> f64| {
        let heights: Vec<f64> = times().map(|time| 2.0 * train(time, pulse)).collect();
        let mean = heights.iter().sum::<f64>() / f64::from(PROFILE);
        heights.into_iter().map(move |height| height - mean).collect::<Vec<f64>>()
    };
    // Offshore it is a swell. Near the shore it has a sudden front and a long, hollow back.
    let swell = centred(&|since| bell(since / 0.24));
    let steep = centred(&|since| match since < 0.0 {
        true => bell(since / 0.08),
        false => libm::exp(0.25 - libm::sqrt(0.0625 + since * since * (TAU * 2.0))),
    });
    let breaking = times().map(|time| {
        train(time, |since| {
            if since < -0.03 {
                bell((since + 0.03) / 0.04)
            } else {
                libm::exp(-(since + 0.03) / 0.18)
            }
        })
    });

    let words = swell.iter().zip(&steep).zip(breaking).map(|((&swell, &steep), breaking)| {
        [swell, steep - swell, breaking.min(1.0), 0.0].map(|value| round(value * 16384.0))
    });
    let words: Vec<Texel> = words.collect();
    let with_step = |(own, next): (&Texel, &Texel)| {
        core::array::from_fn(|channel| {
            (own[channel] & 0xFFFF) | (next[channel] - own[channel]) << 16
        })
    };
    words.iter().zip(words.iter().cycle().skip(1)).map(with_step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_profile_keeps_the_ranges_that_the_kernel_counts_on() {
        let steep = |texel: &Texel| f64::from(texel[0] as i16) + f64::from(texel[1] as i16);
        let highest = texels().iter().map(steep).fold(0.0, f64::max) / 16384.0;
        assert!((highest - HIGHEST_CREST).abs() < 0.005, "{highest}");
        for texel in texels() {
            // 32 amplitudes in a turn.
            assert!(((texel[0] >> 16) + (texel[1] >> 16)).abs() <= 2048);
        }
    }
}
