//! A blend from one set of waves to another, whose significant height is linear in its progress.
//!
//! Each wave has an amplitude a before and b after, either of which may be 0. At the progress w,
//!
//! ```text
//! amplitude² = (a + w·(b − a))² + ρ·w·(1 − w)·(b − a)²
//! ```
//!
//! ρ = 0 blends amplitudes, and ρ = 1 blends energies. The one ρ = 1 − (|b| − |a|)²/|b − a|², taken
//! over the vectors of all amplitudes, makes the height linear.
//!
//! That holds over an area only if the waves are uncorrelated there, and two nearly equal waves are
//! not: they beat. So such a pair is never alive together. The old wave hands its energy to a
//! [bridge](super::bridge) in the first half of the blend, and that to the new wave in the second.

use super::bridge::{self, Partners};
use crate::waves::component::{Carrier, Snapped};
use crate::waves::set::{Steepness, WaveSet};
use alloc::vec::Vec;
use core::f64::consts::{FRAC_PI_2, PI};
use glam::DVec2;

/// Rounds the corner that the amplitude of a wave would have as it appears, so that the water's
/// velocity is continuous. It costs at most about this share of the energy.
const ROUNDING: f64 = 1.0 / 256.0;

/// Whose carrier a wave has, and when it is alive.
#[derive(Clone, Copy, Debug)]
enum Role {
    /// It has no bridge, and is alive throughout.
    Whole,
    /// The old wave of a bridged pair.
    Leaving,
    /// The bridge of this index.
    Bridge(u8),
    /// The new wave of a bridged pair.
    Arriving,
}

#[derive(Debug)]
pub(crate) struct Transition {
    /// From the longest down.
    waves: Vec<(Partners, Role)>,
    bridges: Vec<Carrier>,
    /// ρ.
    incoherence: f64,
    /// The progress over which corners are rounded. It is less where one sea is much the higher.
    rounding: f64,
}

/// The amplitudes (vertical, sideways) before and after.
fn sizes(sets: [&WaveSet; 2], partners: Partners) -> [DVec2; 2] {
    [0, 1].map(|end| partners.wave(sets, end).map_or(DVec2::ZERO, |wave| wave.1))
}

impl Transition {
    pub fn new(sets: [&WaveSet; 2], depth: Option<f64>) -> Self {
        let (whole, bridged) = bridge::pair_up(sets);
        let (mut squares, mut difference) = (DVec2::ZERO, 0.0);
        for &partners in whole.iter().chain(&bridged) {
            let [old, new] = sizes(sets, partners).map(|size| size.x);
            squares += DVec2::new(old * old, new * new);
            difference += (new - old) * (new - old);
        }
        let heights = squares.map(libm::sqrt);
        let growth = heights.y - heights.x;
        let rounding = ROUNDING * (heights.min_element() / heights.max_element()).max(1e-9);
        let incoherence = if difference > 0.0 { 1.0 - growth * growth / difference } else { 0.0 };

        let mut waves: Vec<_> = whole.into_iter().map(|pair| (pair, Role::Whole)).collect();
        for (&pair, index) in bridged.iter().zip(0..=u8::MAX) {
            waves.extend(
                [Role::Leaving, Role::Bridge(index), Role::Arriving].map(|role| (pair, role)),
            );
        }
        let bridges = bridge::build(sets, &bridged, depth);
        let mut this =
            Self { waves: Vec::new(), bridges, incoherence: incoherence.max(0.0), rounding };
        waves.sort_by_key(|&wave| this.carrier(sets, wave));
        this.waves = waves;
        this
    }

    fn carrier(&self, sets: [&WaveSet; 2], (pair, role): (Partners, Role)) -> Option<Carrier> {
        let wave = match role {
            Role::Whole | Role::Leaving => pair.wave(sets, 0).or(pair.wave(sets, 1)),
            Role::Bridge(index) => return Some(self.bridges[usize::from(index)]),
            Role::Arriving => pair.wave(sets, 1),
        };
        wave.map(|wave| wave.0)
    }

    /// The waves at a progress from 0 to 1, which grows at `rate` a second.
    pub fn at<'a>(&'a self, sets: [&'a WaveSet; 2], progress: f64, rate: f64) -> Mix<'a> {
        let (product, product_rate) = (progress * (1.0 - progress), (1.0 - 2.0 * progress) * rate);
        let ratio = product / (product + self.rounding);
        let rho = self.incoherence * (1.0 + 4.0 * self.rounding);

        // The handover pauses halfway, where the old waves go and the new ones come.
        let (sin, cos) = libm::sincos(2.0 * PI * progress);
        let (angle, angle_rate) = (PI * progress + 0.5 * sin, PI * (1.0 + cos) * rate);
        let (sin, cos) = libm::sincos(angle);
        let side = if angle < FRAC_PI_2 { 1.0 } else { -1.0 };

        let mut mix = Mix {
            transition: self,
            sets,
            progress: [progress, rate],
            surplus: [rho * product * ratio, rho * ratio * (2.0 - ratio) * product_rate],
            is_first_half: side > 0.0,
            end_weight: [side * cos, -side * sin * angle_rate],
            bridge_weight: [sin, cos * angle_rate],
            scale: [1.0, 0.0],
        };
        let (mut steepness, mut rank) = (Steepness::default(), 0);
        while let Some(wave) = mix.next_wave(&mut rank) {
            steepness.add(&wave.carrier, wave.size.y, wave.rate.y);
        }
        mix.scale = steepness.scale().into();
        mix
    }
}

/// A transition at one time. Each pair of numbers is a value and its rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mix<'a> {
    transition: &'a Transition,
    sets: [&'a WaveSet; 2],
    progress: [f64; 2],
    /// ρ·w·(1 − w), with its corners rounded.
    surplus: [f64; 2],
    is_first_half: bool,
    /// The factors on a bridged pair's amplitude: for whichever end is alive, and for the bridge.
    end_weight: [f64; 2],
    bridge_weight: [f64; 2],
    /// The factor on sideways amplitudes that keeps the steepness budget.
    scale: [f64; 2],
}

impl Mix<'_> {
    /// The first living wave from this rank on, which it advances.
    pub fn next_wave(&self, rank: &mut usize) -> Option<Snapped> {
        loop {
            let &(partners, role) = self.transition.waves.get(*rank)?;
            *rank += 1;
            let [weight, weight_rate] = match (role, self.is_first_half) {
                (Role::Whole, _) => [1.0, 0.0],
                (Role::Bridge(_), _) => self.bridge_weight,
                (Role::Leaving, true) | (Role::Arriving, false) => self.end_weight,
                _ => continue,
            };
            let [old, new] = sizes(self.sets, partners);
            let (linear, square) =
                (old + (new - old) * self.progress[0], (new - old) * (new - old));
            let size = (linear * linear + square * self.surplus[0]).map(libm::sqrt);
            let half_rate =
                linear * (new - old) * self.progress[1] + square * (0.5 * self.surplus[1]);
            let rate = half_rate / size.max(DVec2::splat(1e-100));

            let factor = DVec2::new(1.0, self.scale[0]);
            let factor_rate = factor * weight_rate + DVec2::new(0.0, self.scale[1] * weight);
            return Some(Snapped {
                carrier: self.transition.carrier(self.sets, (partners, role))?,
                size: size * factor * weight,
                rate: rate * factor * weight + size * factor_rate,
            });
        }
    }

    pub fn steepness_scale(&self) -> f64 {
        let [old, new] = self.sets.map(|set| set.steepness_scale);
        (old + (new - old) * self.progress[0]) * self.scale[0]
    }

    pub fn wind(&self) -> DVec2 {
        crate::wind::veer(self.sets.map(|set| set.wind), self.progress[0])
    }
}
