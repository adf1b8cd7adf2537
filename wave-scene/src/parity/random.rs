//! The long check: any number of samples, over random seas, coasts, tides and wakes.

use super::differences;
use crate::error::Result;
use crate::sampling::Engine;
use wave_core::cases::{Generator, Kind};
use wave_core::{Physics, Simd};

/// Samples in a case: half at world points, and half at rest points.
const CASE_SAMPLES: u64 = 1 << 17;

/// How one engine did over some cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many samples were compared.
    pub samples: u64,
    /// How many of them differ.
    pub differing: u64,
    /// The least seed of a case in which any does.
    pub first_seed: Option<u64>,
}

impl Tally {
    /// Both together.
    pub fn and(self, other: Self) -> Self {
        Self {
            samples: self.samples + other.samples,
            differing: self.differing + other.differing,
            first_seed: self.first_seed.into_iter().chain(other.first_seed).min(),
        }
    }
}

/// The seed and the count of samples of each case, which add up to `samples`.
pub fn cases(samples: u64, first_seed: u64) -> impl Iterator<Item = (u64, usize)> + Clone {
    // A short check has many small cases, so that it still meets every kind.
    let each = samples.div_ceil(32).clamp(1, CASE_SAMPLES);
    let case = move |index: u64| {
        (first_seed.wrapping_add(index), each.min(samples - index * each) as usize)
    };
    (0..samples.div_ceil(each)).map(case)
}

/// Compares each engine with the CPU's widest SIMD level, on one of [`cases`]. The seed chooses its
/// kind in turn, and three times in four it has physics 2.
pub fn check_case((seed, samples): (u64, usize), engines: &mut [Engine]) -> Result<Vec<Tally>> {
    let (mut random, kinds) = (Generator::new(seed), Kind::ALL.len() as u64);
    let physics = if seed / kinds % 4 == 3 { Physics::V1 } else { Physics::V2 };
    let case = random.case(Kind::ALL[(seed % kinds) as usize].1, physics, [samples; 2]);
    let sea = case.sea()?;
    let (surface, mut points) = (case.surface(&sea)?, case.points);
    if let Some(site) = sea.site() {
        // Lakes and rivers are small, so each gets points of its own.
        let own = random.points_on(site, samples / 4);
        points.iter_mut().step_by(4).zip(own).for_each(|(point, own)| *point = own);
    }
    let mut tallies = vec![Tally::default(); engines.len()];
    let (world, rest) = points.split_at(samples / 2);
    for (points, is_rest) in [(world, false), (rest, true)] {
        let wanted = Engine::Cpu(Simd::widest()).sample(&surface, points, is_rest)?;
        for (engine, tally) in engines.iter_mut().zip(&mut tallies) {
            let got = engine.sample(&surface, points, is_rest)?;
            let differing = differences(&got, &wanted).filter(|&bits| bits > 0).count() as u64;
            let first_seed = (differing > 0).then_some(seed);
            *tally = tally.and(Tally { samples: points.len() as u64, differing, first_seed });
        }
    }
    Ok(tallies)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cases_add_up_to_the_count() {
        for samples in [1, 31, 33, 5000, 1_000_000_000] {
            assert_eq!(cases(samples, u64::MAX).map(|case| case.1 as u64).sum::<u64>(), samples);
        }
        assert_eq!(Vec::from_iter(cases(2, 7)), [(7, 1), (8, 1)]);
    }

    #[test]
    fn a_tally_keeps_the_least_seed_that_differs() {
        let tally = |differing, first_seed| Tally { samples: 5, differing, first_seed };
        let sum = tally(0, None).and(tally(2, Some(9))).and(tally(1, Some(4)));
        assert_eq!(sum, Tally { samples: 15, differing: 3, first_seed: Some(4) });
    }
}
