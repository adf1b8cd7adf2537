//! Wave-making resistance in deep water, by Michell's integral.

use super::complex::Complex;
use super::cut::{Face, bounds, centre, cut, even_planes};
use crate::GRAVITY;
use crate::mesh::area_vector;
use alloc::vec::Vec;
use core::f64::consts::FRAC_2_PI;

/// Cells along the hull, down it and across it.
const STATIONS: usize = 32;
const LAYERS: usize = 5;
const BUTTOCKS: usize = 12;

/// The table's entries are this far apart in the reciprocal of the Froude number, which spaces them
/// finely over the humps.
const SPACING: f64 = 0.125;
const SPEEDS: usize = 52;

/// Directions of waves in the integral.
const ANGLES: usize = 40;

/// Linear waves never break, so Michell's integral overstates a full hull's resistance. Over ½ρU², it
/// is held to this share of (U²/g)², as for waves of a limited steepness, and to this share of the
/// hull's largest section.
const STEEPEST: f64 = 0.15;
const BLUNTEST: f64 = 0.5;

/// The resistance over ½ρU², by speed.
#[derive(Clone, Debug, Default)]
pub(in crate::float) struct WaveDrag {
    /// √(gL), in m/s.
    unit_speed: f64,
    areas: Vec<f64>,
}

impl WaveDrag {
    /// For a hull that moves along X.
    pub(super) fn new(wet: &[Face], waterline: f64) -> Self {
        let [low, high] = bounds(wet);
        let size = (high - low).max(glam::DVec3::splat(1e-6));
        let (mut sources, mut volumes) = ([[0.0; LAYERS]; STATIONS], [0.0; BUTTOCKS]);
        let planes = [even_planes(low.x, high.x, STATIONS), even_planes(low.y, high.y, LAYERS)];
        cut(wet, [&planes[0], &planes[1], &[]], &mut |[x, y, _], piece| {
            // The flow leaves a transom without closing behind it.
            let normal = area_vector(piece);
            if normal.x > -0.9 * normal.length() {
                sources[x][LAYERS - 1 - y] += normal.x;
            }
        });
        cut(wet, [&[], &[], &even_planes(low.z, high.z, BUTTOCKS)], &mut |[.., z], piece| {
            volumes[z] -= area_vector(piece).y * (waterline - centre(piece).y);
        });
        let volume = volumes.iter().sum::<f64>().max(1e-30);
        let section = 0.5 * wet.iter().map(|&face| area_vector(face).x.abs()).sum::<f64>();

        // The square of the amplitude of waves with these numbers along and across the track.
        let energy = |k: f64, along: f64, across: f64| {
            let thickness = k * size.y / LAYERS as f64;
            let decay = libm::exp(-thickness);
            let strengths = sources
                .map(|layers| layers.iter().rev().fold(0.0, |sum, layer| sum * decay + layer));
            let depth = (1.0 - decay) / thickness;
            transform(&strengths, along * size.x)
                * transform(&volumes, across * size.z)
                * (depth * depth)
                / (volume * volume)
        };
        let area = |index: usize| {
            let k0 = (index as f64 * SPACING) * (index as f64 * SPACING) / size.x;
            // With sec θ = cosh t the integrand is smooth. It ends where waves are shorter than the
            // hull is wide or deep.
            let last = libm::sqrt(40.0 / (k0 * size.z.max(2.0 * size.y))).max(2.5);
            let step = libm::log(2.0 * last) / ANGLES as f64;
            let terms = (0..ANGLES).map(|angle| {
                let growth = libm::exp((angle as f64 + 0.5) * step);
                let (secant, tangent) =
                    (0.5 * (growth + 1.0 / growth), 0.5 * (growth - 1.0 / growth));
                energy(k0 * secant * secant, k0 * secant, k0 * secant * tangent) * secant * secant
            });
            let linear = FRAC_2_PI * k0 * k0 * step * terms.sum::<f64>();
            let most = (STEEPEST / (k0 * k0)).min(BLUNTEST * section).max(1e-30);
            let square = (linear / most) * (linear / most);
            linear / libm::sqrt(libm::sqrt(1.0 + square * square))
        };
        let areas = (0..=SPEEDS).map(|index| if index == 0 { 0.0 } else { area(index) }).collect();
        Self { unit_speed: libm::sqrt(GRAVITY * size.x), areas }
    }

    /// The resistance over ½ρU² at this speed, in m².
    pub fn area(&self, speed: f64) -> f64 {
        let Some(last) = self.areas.last() else { return 0.0 };
        let place = self.unit_speed / (SPACING * speed.max(1e-9));
        if place >= SPEEDS as f64 {
            // At low speeds the coefficient goes as the fourth power of the Froude number.
            let square = (SPEEDS as f64 / place) * (SPEEDS as f64 / place);
            return last * square * square;
        }
        let index = place as usize;
        self.areas[index] + (self.areas[index + 1] - self.areas[index]) * (place - index as f64)
    }
}

/// The squared magnitude of the Fourier transform of amounts that are each spread evenly over a
/// cell, for this change of phase from the first cell's start to the last one's end.
fn transform(amounts: &[f64], phase: f64) -> f64 {
    let half = 0.5 * phase / amounts.len() as f64;
    let turn = Complex::turn(half);
    let (step, sinc) = (turn * turn, turn.im / half);
    let sum =
        amounts.iter().fold(Complex::default(), |sum, &amount| sum * step + Complex::real(amount));
    sum.norm_squared() * sinc * sinc
}
