//! A weighted sum of sets of waves.

use crate::waves::blend::{Blend, MAX_SETS};
use crate::waves::component::Snapped;
use crate::waves::set::WaveSet;
use arrayvec::ArrayVec;
use core::iter::Sum;
use core::ops::Mul;
use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Share<'a> {
    pub set: &'a WaveSet,
    pub weight: f64,
    /// The weight's rate of change, per second.
    pub rate: f64,
}

/// Weights sum to 1, so a blend of sets within the steepness budget is within it too.
#[derive(Clone, Debug)]
pub(crate) struct CrossFade<'a>(pub(super) ArrayVec<Share<'a>, MAX_SETS>);

impl<'a> CrossFade<'a> {
    pub(super) fn into_blend(self) -> Blend<'a> {
        match self.0[..] {
            [share] => Blend::Steady(share.set),
            _ => Blend::CrossFade(self),
        }
    }

    /// The weighted mean of a property of the sets.
    pub fn mean<T: Mul<f64, Output = T> + Sum>(&self, of: fn(&WaveSet) -> T) -> T {
        self.0.iter().map(|share| of(share.set) * share.weight).sum()
    }

    /// The longest wave at these ranks of the sets, which it advances. Sets that share a carrier
    /// share the wave.
    pub fn next_wave(&self, ranks: &mut [usize; MAX_SETS]) -> Option<Snapped> {
        let heads = self.0.iter().zip(&*ranks).filter_map(|(share, &at)| share.set.by_length(at));
        let carrier = heads.map(|head| head.0).min()?;
        let mut merged = Snapped { carrier, size: DVec2::ZERO, rate: DVec2::ZERO };
        for (share, rank) in self.0.iter().zip(ranks) {
            if let Some((_, size)) = share.set.by_length(*rank).filter(|wave| wave.0 == carrier) {
                merged.size += *size * share.weight;
                merged.rate += *size * share.rate;
                *rank += 1;
            }
        }
        Some(merged)
    }
}
