//! Wakes, splashes and placed waves: what is added to a sea by things that happen in it.
//!
//! **Experimental.** A [`World`](crate::world::World) keeps [`Disturbances`] and adds its bodies'
//! own. A client that only hears events keeps them by themselves:
//!
//! ```
//! use wave_core::disturbance::{Disturbances, Event, Splash};
//! use wave_core::{Physics, Sea, SeaDesc, glam::dvec2};
//!
//! let message = Event::from(Splash::new(dvec2(3.0, 4.0), 1.0, 0.5)).to_bytes();
//! let mut heard = Disturbances::default();
//! heard.add(Event::from_bytes(&message)?)?;
//! let sea = Sea::new(&SeaDesc::default().physics(Physics::V2))?;
//! assert!(sea.at(1.25)?.with_disturbances(&heard).height(dvec2(3.0, 4.0)) < -0.3);
//! # Ok::<(), wave_core::Error>(())
//! ```

mod event;
mod field;
mod placed;
mod spectrum;
mod splash;
mod term;
mod tree;
mod wake;

pub use event::{Disturbance, Event};
pub(crate) use field::Field;
pub use field::{Extent, TrackPoint};
pub use placed::{Calm, GreatWave};
pub use splash::Splash;
pub(crate) use term::Sum;
pub(crate) use tree::{MOST_TEXELS, NO_TEXELS};
pub use wake::Wake;
pub(crate) use wake::{LEAST_FROUDE, rounded, spacing};

use crate::{Error, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use spectrum::Spectrum;

/// A new event looks for its spectrum among this many of the latest, before it works out its own.
const SHARED_SPECTRA: usize = 256;

/// A set of events. The order in which they are added makes no difference, and nor does adding one twice.
#[derive(Clone, Debug)]
pub struct Disturbances {
    /// In the order of [`Entry::order`].
    entries: Vec<Entry>,
    /// Events that end before this time have been forgotten.
    horizon: f64,
    placed: usize,
}

/// An event, with what is worked out from it once.
#[derive(Clone, Debug)]
struct Entry {
    event: Event,
    hash: u64,
    /// When it begins to move the water, and when it is gone.
    span: [f64; 2],
    /// Only wakes and splashes have rings.
    rings: Option<term::Rings>,
}

impl Entry {
    fn order(&self, other: &Self) -> Ordering {
        self.span[0].total_cmp(&other.span[0]).then(self.hash.cmp(&other.hash))
    }
}

impl Default for Disturbances {
    fn default() -> Self {
        Self { entries: Vec::new(), horizon: f64::MIN, placed: 0 }
    }
}

impl Disturbances {
    /// Adds an event, unless it is there already or ended in the forgotten past. Past
    /// [`limits::EVENTS`] the weakest wake or splash is dropped.
    ///
    /// # Errors
    /// If a field is out of range, or there would be more than [`limits::PLACED`] great waves and calm zones.
    pub fn add(&mut self, event: impl Into<Event>) -> Result<(), Error> {
        let event = event.into().checked()?;
        let find = |shape| {
            let recent = self.entries.iter().rev().take(SHARED_SPECTRA);
            let known = recent.filter_map(|entry| Some(&entry.rings.as_ref()?.spectrum));
            let found = known.into_iter().find(|spectrum| spectrum.shape == shape);
            found.cloned().unwrap_or_else(|| Arc::new(Spectrum::new(shape)))
        };
        let (span, rings) = match &event.disturbance {
            Disturbance::Wake(wake) => wake.rings(find).with_span(),
            Disturbance::Splash(splash) => (splash.span(), Some(splash.rings(find))),
            Disturbance::GreatWave(wave) => (wave.span(), None),
            Disturbance::Calm(calm) => (calm.span(), None),
        };
        let entry = Entry { hash: event.hash(), event, span, rings };
        let place = self.entries.binary_search_by(|other| other.order(&entry));
        let (Err(place), true) = (place, span[1] >= self.horizon) else { return Ok(()) };
        if entry.rings.is_none() {
            let count = (self.placed + 1) as f64;
            crate::error::check(
                "great waves and calm zones",
                count,
                0.0..=limits::PLACED as f64,
                "",
            )?;
            self.placed += 1;
        }
        self.entries.insert(place, entry);
        if self.entries.len() > limits::EVENTS {
            let strength =
                |entry: &Entry| entry.rings.as_ref().map_or(f64::MAX, term::Rings::strength);
            let entries = self.entries.iter().map(strength).enumerate();
            let weakest = entries.min_by(|a, b| a.1.total_cmp(&b.1));
            self.entries.remove(weakest.map_or(0, |(index, _)| index));
        }
        Ok(())
    }

    /// The events, in the order in which they begin to move the water.
    pub fn events(&self) -> impl ExactSizeIterator<Item = &Event> {
        self.entries.iter().map(|entry| &entry.event)
    }

    /// Keeps only the events for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&Event) -> bool) {
        self.retain_entries(|entry| keep(&entry.event));
    }

    /// Drops the events that are over by a time in seconds. The water keeps its bits from then on.
    pub fn forget_before(&mut self, time: f64) {
        let horizon = self.horizon.max(time);
        self.horizon = horizon;
        self.retain_entries(|entry| entry.span[1] >= horizon);
    }

    fn retain_entries(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        self.entries.retain(|entry| {
            let is_kept = keep(entry);
            self.placed -= usize::from(!is_kept && entry.rings.is_none());
            is_kept
        });
    }

    /// The time before which events have been forgotten.
    pub(crate) fn horizon(&self) -> f64 {
        self.horizon
    }
}

/// 3x² − 2x³, for x clamped to between 0 and 1.
fn smoothstep(x: f64) -> f64 {
    crate::float::smoothstep(0.0, 1.0, x)
}

/// The derivative of [`smoothstep`].
fn smoothstep_rate(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    6.0 * x * (1.0 - x)
}
