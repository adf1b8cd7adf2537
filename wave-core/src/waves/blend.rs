//! The waves that are alive at one time: a weighted sum of sets.

use crate::waves::component::{Component, Snapped};
use crate::waves::set::WaveSet;
use arrayvec::ArrayVec;
use glam::DVec2;

/// The most sets that blend at once.
pub(crate) const MAX_SETS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Share<'a> {
    pub set: &'a WaveSet,
    pub weight: f64,
    /// The weight's rate of change, per second.
    pub rate: f64,
}

/// Weights sum to 1, so a blend of sets within the steepness budget is within it too.
#[derive(Clone, Debug)]
pub(crate) struct Blend<'a>(pub ArrayVec<Share<'a>, MAX_SETS>);

impl<'a> Blend<'a> {
    pub fn steady(set: &'a WaveSet) -> Self {
        Self([Share { set, weight: 1.0, rate: 0.0 }].into_iter().collect())
    }

    /// The only set, unless the weather is changing.
    pub fn only_set(&self) -> Option<&'a WaveSet> {
        match self.0[..] {
            [share] => Some(share.set),
            _ => None,
        }
    }

    /// The waves in the order written, or from the longest down while the weather changes.
    pub fn components(&self) -> impl Iterator<Item = Component> + Clone + '_ {
        let steady = self.only_set().map(|set| set.as_written());
        let changing = steady.is_none().then(|| self.by_length());
        let waves = steady.into_iter().flatten().chain(changing.into_iter().flatten());
        waves.map(|wave| wave.component())
    }

    /// Every wave from the longest down. Sets that share a carrier share the wave.
    pub fn by_length(&self) -> impl Iterator<Item = Snapped> + Clone + '_ {
        let mut ranks = [0; MAX_SETS];
        core::iter::from_fn(move || {
            let mut longest = None;
            for (share, &rank) in self.0.iter().zip(&ranks) {
                if let Some((head, _)) = share.set.by_length(rank) {
                    longest = Some(longest.map_or(head, |longest| head.min(longest)));
                }
            }
            let carrier = *longest?;
            let mut merged = Snapped { carrier, size: DVec2::ZERO, rate: DVec2::ZERO };
            for (share, rank) in self.0.iter().zip(&mut ranks) {
                if let Some((_, size)) = share.set.by_length(*rank).filter(|wave| wave.0 == carrier)
                {
                    merged.size += *size * share.weight;
                    merged.rate += *size * share.rate;
                    *rank += 1;
                }
            }
            Some(merged)
        })
    }
}
