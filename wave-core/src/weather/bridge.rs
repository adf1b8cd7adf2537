//! Finds the waves of two sets that would beat, and for each such pair a third wave, its *bridge*,
//! that is like them and beats with neither.
//!
//! Over a square of side L, two waves whose wave vectors differ by Δk have a correlation of up to
//! 2/(Δk·L). Opposite waves are correlated too, since they make a standing wave.

use crate::waves::checked::heading;
use crate::waves::component::Carrier;
use crate::waves::random::Random;
use crate::waves::set::WaveSet;
use crate::{dispersion, limits};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::f64::consts::TAU;
use glam::DVec2;

/// The side of the square over which a blend keeps its energy, in metres.
const SIDE: f64 = 5000.0;

/// The gap, in rad/m, at which two waves that hold all the energy have a correlation of 5%.
const WIDEST_GAP: f64 = 40.0 / SIDE;

/// Waves that are closer than this share of their wave number also make long, visible groups.
const LEAST_RELATIVE_GAP: f64 = 0.05;

/// How many places round a pair are tried for its bridge.
const CANDIDATES: u32 = 8;

/// The ranks of a wave in the old set and in the new one. It may be in only one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Partners([Option<u8>; 2]);

impl Partners {
    fn new(old: Option<usize>, new: Option<usize>) -> Self {
        Self([old, new].map(|rank| rank.map(|rank| rank as u8)))
    }

    /// The wave at one end: 0 for the old, 1 for the new.
    #[inline]
    pub fn wave(self, sets: [&WaveSet; 2], end: usize) -> Option<&(Carrier, DVec2)> {
        sets[end].by_length(self.0[end]?.into())
    }
}

/// A wave's place in the plane of wave vectors.
#[derive(Clone, Copy)]
struct Peak {
    vector: DVec2,
    number: f64,
    /// Its amplitude, where the squares of its set's sum to 1.
    weight: f64,
}

impl Peak {
    fn all(set: &WaveSet) -> Vec<Self> {
        let waves = (0..set.len()).flat_map(|rank| set.by_length(rank));
        let norm = libm::sqrt(waves.clone().map(|wave| wave.1.x * wave.1.x).sum()).max(1e-100);
        let peak = |(carrier, size): &(Carrier, DVec2)| Self {
            vector: carrier.wave_vector(),
            number: carrier.wave_number(),
            weight: size.x / norm,
        };
        waves.map(peak).collect()
    }

    fn gap_squared(&self, other: DVec2) -> f64 {
        self.vector.distance_squared(other).min(self.vector.distance_squared(-other))
    }

    /// The gap that a wave of this weight needs from this one. Weak waves may be closer, because
    /// many small correlations mostly cancel.
    fn clearance(&self, weight: f64) -> f64 {
        let for_energy = WIDEST_GAP * libm::sqrt(libm::sqrt(self.weight * weight));
        for_energy.clamp(LEAST_RELATIVE_GAP * self.number, 0.5 * self.number)
    }
}

/// The waves that need no bridge, and the pairs that do. Equal carriers are one wave.
pub(super) fn pair_up(sets: [&WaveSet; 2]) -> (Vec<Partners>, Vec<Partners>) {
    let (mut whole, mut bridged) = (Vec::new(), Vec::new());
    let mut is_free = sets.map(|set| vec![true; set.len()]);
    let (mut i, mut j) = (0, 0);
    while let (Some(old), Some(new)) = (sets[0].by_length(i), sets[1].by_length(j)) {
        let order = old.0.cmp(&new.0);
        if order == Ordering::Equal {
            whole.push(Partners::new(Some(i), Some(j)));
            (is_free[0][i], is_free[1][j]) = (false, false);
        }
        (i, j) = (i + usize::from(order.is_le()), j + usize::from(order.is_ge()));
    }

    let ([olds, news], mut close) = (sets.map(Peak::all), Vec::new());
    for (j, new) in news.iter().enumerate().filter(|&(j, _)| is_free[1][j]) {
        let reach = new.clearance(1.0);
        let first = olds.partition_point(|old| old.number < new.number - reach);
        let end = olds.partition_point(|old| old.number <= new.number + reach);
        for i in (first..end).filter(|&i| is_free[0][i]) {
            let (gap, weight) = (libm::sqrt(new.gap_squared(olds[i].vector)), olds[i].weight);
            if weight * new.weight > 0.0 && gap < new.clearance(weight) {
                close.push((weight * new.weight / (gap + 0.1 / SIDE), i, j));
            }
        }
    }
    // The most strongly correlated pairs go first.
    close.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, i, j) in close {
        if is_free[0][i] && is_free[1][j] {
            bridged.push(Partners::new(Some(i), Some(j)));
            (is_free[0][i], is_free[1][j]) = (false, false);
        }
    }
    whole.extend((0..olds.len()).filter(|&i| is_free[0][i]).map(|i| Partners::new(Some(i), None)));
    whole.extend((0..news.len()).filter(|&j| is_free[1][j]).map(|j| Partners::new(None, Some(j))));
    (whole, bridged)
}

/// A bridge for each pair: one clearance from the new wave, on the side with the least energy.
pub(super) fn build(sets: [&WaveSet; 2], pairs: &[Partners], depth: Option<f64>) -> Vec<Carrier> {
    let [olds, news] = sets.map(Peak::all);
    let (mut taken, mut near) = ([&olds[..], &news].concat(), Vec::<Peak>::new());
    let numbers = TAU / limits::WAVELENGTH.end()..=TAU / limits::WAVELENGTH.start();
    let bridge = |pair: &Partners| {
        let (old, new) = (olds[usize::from(pair.0[0]?)], news[usize::from(pair.0[1]?)]);
        let (gap, carrier) = (new.clearance(old.weight), pair.wave(sets, 1)?.0);
        near.clear();
        near.extend(taken.iter().filter(|peak| (peak.number - new.number).abs() < 3.0 * gap));
        let crowding = |vector: DVec2| {
            let squared_correlation = |peak: &Peak| {
                peak.weight * peak.weight / (peak.gap_squared(vector) + 4.0 / (SIDE * SIDE))
            };
            (near.iter().map(squared_correlation).sum::<f64>(), vector)
        };
        let mut random = Random::new(carrier.cycles.map(|cycles| cycles as u64));
        let first = random.next();
        let angles = (0..CANDIDATES).map(|n| TAU * (first + f64::from(n)) / f64::from(CANDIDATES));
        let places = angles.map(|angle| new.vector + heading(angle) * gap);
        let places = places.filter(|vector| numbers.contains(&libm::sqrt(vector.length_squared())));
        let vector =
            places.map(crowding).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(new.vector, |it| it.1);

        // It keeps any speed that its author gave the new wave, in proportion.
        let free = |k: f64| dispersion::angular_frequency(k, depth);
        let omega = |k: f64| carrier.omega() * free(k) / free(new.number);
        let bridge = Carrier::snap(vector, omega, TAU * random.next(), carrier.lifted);
        taken.push(Peak { vector, number: bridge.wave_number(), ..new });
        Some(bridge)
    };
    pairs.iter().filter_map(bridge).collect()
}
