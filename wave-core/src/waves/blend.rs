//! The waves that are alive at one time.

use crate::waves::component::{Component, Snapped};
use crate::waves::set::WaveSet;
#[cfg(feature = "alloc")]
use crate::weather::{CrossFade, Mix};
use glam::DVec2;

/// The most sets that blend at once.
pub(crate) const MAX_SETS: usize = 16;

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "making a surface must not allocate")]
pub(crate) enum Blend<'a> {
    Steady(&'a WaveSet),
    /// Changing weather.
    #[cfg(feature = "alloc")]
    Changing(Mix<'a>),
    /// Changing weather under physics 1.
    #[cfg(feature = "alloc")]
    CrossFade(CrossFade<'a>),
}

impl<'a> Blend<'a> {
    /// The only set, unless the weather is changing.
    pub fn only_set(&self) -> Option<&'a WaveSet> {
        match *self {
            Self::Steady(set) => Some(set),
            #[cfg(feature = "alloc")]
            _ => None,
        }
    }

    /// The waves in the order written, or from the longest down while the weather changes. Their
    /// frequencies are those through the water.
    pub fn components(&self) -> impl Iterator<Item = Component> + Clone + '_ {
        let steady = self.only_set().map(|set| set.as_written());
        let changing = steady.is_none().then(|| self.by_length());
        let waves = steady.into_iter().flatten().chain(changing.into_iter().flatten());
        waves.map(|wave| wave.component())
    }

    /// Every wave from the longest down.
    pub fn by_length(&self) -> impl Iterator<Item = Snapped> + Clone + '_ {
        let mut ranks = [0; MAX_SETS];
        core::iter::from_fn(move || match self {
            Self::Steady(set) => {
                let &(carrier, size) = set.by_length(ranks[0])?;
                ranks[0] += 1;
                Some(Snapped { carrier, size: size + 0.0, rate: DVec2::ZERO })
            }
            #[cfg(feature = "alloc")]
            Self::Changing(mix) => mix.next_wave(&mut ranks[0]),
            #[cfg(feature = "alloc")]
            Self::CrossFade(fade) => fade.next_wave(&mut ranks),
        })
    }

    /// What the steepness budget multiplied sideways amplitudes by.
    pub fn steepness_scale(&self) -> f64 {
        match self {
            Self::Steady(set) => set.steepness_scale,
            #[cfg(feature = "alloc")]
            Self::Changing(mix) => mix.steepness_scale(),
            #[cfg(feature = "alloc")]
            Self::CrossFade(fade) => fade.mean(|set| set.steepness_scale),
        }
    }

    /// The wind that goes with the waves, in m/s.
    pub fn wind(&self) -> DVec2 {
        match self {
            Self::Steady(set) => set.wind + 0.0,
            #[cfg(feature = "alloc")]
            Self::Changing(mix) => mix.wind(),
            #[cfg(feature = "alloc")]
            Self::CrossFade(fade) => fade.mean(|set| set.wind),
        }
    }
}
