//! Counts the distinct waves of the layers that are alive together.
//!
//! Sets that share a carrier share a wave, so the count is the size of a union. Scheduling needs it
//! for every change that it replays, and merging the sets each time would dominate a late change's
//! cost. Hash chains over a sliding window, as in LZ77, give it in at most one lookup per wave.

use super::count_work;
use super::schedule::Layer;
use crate::limits;
use crate::waves::blend::MAX_SETS;
use crate::waves::set::WaveSet;
use crate::weather::state::SeaState;
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// The most waves that may be alive at once.
const MAX_ALIVE: usize = 2 * limits::WAVES;

const BUCKET_BITS: u32 = 12;

/// Waves in a full window of layers.
const WINDOW: usize = MAX_SETS * limits::WAVES;

/// A hash of each wave's carrier, from the longest down. The low byte counts the earlier waves of
/// the set with the same carrier, since waves of one set never merge.
pub(in crate::weather) fn keys(set: &WaveSet) -> Box<[u32]> {
    const MIX: i64 = 0x1E37_79B9_7F4A_7C15;
    let (mut previous, mut copies) = (None, 0);
    let carriers = (0..set.len()).flat_map(|rank| set.by_length(rank)).map(|wave| wave.0);
    let keys = carriers.map(|carrier| {
        copies = if previous.replace(carrier) == Some(carrier) { copies + 1 } else { 0 };
        let words = [carrier.cycles[0], carrier.cycles[1], carrier.beat().phase_at(MIX), copies];
        let mix = |hash: i64, word| (hash.rotate_left(29) ^ i64::from(word)).wrapping_mul(MIX);
        (words.into_iter().fold(0, mix) >> 32) as u32 & !0xFF | copies as u32
    });
    keys.collect()
}

fn bucket(key: u32) -> usize {
    (key >> (32 - BUCKET_BITS)) as usize
}

/// An index of the waves in one schedule's most recent layers. The window may only move forward,
/// and a layer must not change its set once it is in the window.
///
/// A wave's *position* is `layer * limits::WAVES + rank`. Links hold a position plus one, or 0.
#[derive(Default)]
pub(super) struct CarrierIndex {
    /// For each bucket, a link to its newest wave. Empty until a schedule nears the limit.
    heads: Vec<u32>,
    /// For each position modulo [`WINDOW`], a link to the next older wave in its bucket.
    older: Vec<u32>,
    /// For each layer modulo [`MAX_SETS`], how many of its waves no newer layer has.
    own: [usize; MAX_SETS],
    /// The first layer that is not yet indexed.
    end: usize,
}

impl CarrierIndex {
    /// The oldest layer of `alive` that can stay alive, with all newer ones, beside `new`.
    pub fn oldest_kept(&mut self, layers: &[Layer], alive: Range<usize>, new: &SeaState) -> usize {
        let window = alive.start.max(alive.end.saturating_sub(MAX_SETS - 1))..alive.end;
        let unshared: usize =
            layers[window.clone()].iter().map(|layer| layer.state.keys.len()).sum();
        if unshared + new.keys.len() <= MAX_ALIVE {
            return window.start;
        }
        self.advance(layers, window.clone());

        // From `oldest` on, the layers fit even if they share nothing with the new set.
        let (mut oldest, mut waves) = (window.end, new.keys.len());
        while oldest > window.start && waves + self.own[(oldest - 1) % MAX_SETS] <= MAX_ALIVE {
            oldest -= 1;
            waves += self.own[oldest % MAX_SETS];
        }
        if oldest == window.start {
            return oldest;
        }

        // Older layers fit only if enough waves are shared. Stop as soon as too few can be.
        let mut spare = MAX_ALIVE + new.keys.len() - waves - self.own[(oldest - 1) % MAX_SETS];
        let mut shared = [0; MAX_SETS];
        for rank in 0..new.keys.len() {
            match self.newest_with(layers, window.start, new, rank) {
                Some(layer) => shared[layer % MAX_SETS] += 1,
                None if spare == 0 => return oldest,
                None => spare -= 1,
            }
        }
        waves = new.keys.len();
        let too_many = window.clone().rev().find(|layer| {
            waves += self.own[layer % MAX_SETS] - shared[layer % MAX_SETS];
            waves > MAX_ALIVE
        });
        too_many.map_or(window.start, |layer| layer + 1)
    }

    /// Indexes the layers of `window` that are new.
    fn advance(&mut self, layers: &[Layer], window: Range<usize>) {
        if self.heads.is_empty() {
            (self.heads, self.older) = (vec![0; 1 << BUCKET_BITS], vec![0; WINDOW]);
        }
        for layer in self.end.max(window.start)..window.end {
            let state = &*layers[layer].state;
            self.own[layer % MAX_SETS] = state.keys.len();
            for (rank, &key) in state.keys.iter().enumerate() {
                if let Some(older) = self.newest_with(layers, window.start, state, rank) {
                    self.own[older % MAX_SETS] -= 1;
                }
                let (position, head) = (layer * limits::WAVES + rank, &mut self.heads[bucket(key)]);
                self.older[position % WINDOW] = core::mem::replace(head, position as u32 + 1);
            }
        }
        self.end = window.end;
    }

    /// The newest indexed layer, from `first` on, that has the wave of this rank in `state`.
    #[inline]
    fn newest_with(
        &self,
        layers: &[Layer],
        first: usize,
        state: &SeaState,
        rank: usize,
    ) -> Option<usize> {
        let carrier = |state: &SeaState, rank| state.set.by_length(rank).map(|wave| wave.0);
        let key = state.keys[rank];
        let mut link = self.heads[bucket(key)] as usize;
        count_work();
        while link > first * limits::WAVES {
            let (layer, other_rank) = ((link - 1) / limits::WAVES, (link - 1) % limits::WAVES);
            let other = &*layers[layer].state;
            if other.keys[other_rank] == key && carrier(other, other_rank) == carrier(state, rank) {
                return Some(layer);
            }
            link = self.older[(link - 1) % WINDOW] as usize;
            count_work();
        }
        None
    }
}
