//! One thing that disturbs the water.

use super::{Calm, GreatWave, Splash, Wake};
use crate::Error;
use crate::settings::check_ranges;

/// The kinds of disturbance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Disturbance {
    /// A short stretch of a hull's track.
    Wake(Wake),
    /// Something that struck the water.
    Splash(Splash),
    /// One wave that peaks at a chosen place and time.
    GreatWave(GreatWave),
    /// A zone in which the sea is calmer.
    Calm(Calm),
}

/// A disturbance, and what made it. Its bytes are the message that peers send.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What it does to the water.
    pub disturbance: Disturbance,
    /// The id of the body that made it, if one did.
    pub body: Option<u32>,
}

macro_rules! from {
    ($($Kind:ident),*) => {$(
        impl From<$Kind> for Event {
            fn from(disturbance: $Kind) -> Self {
                Self { disturbance: Disturbance::$Kind(disturbance), body: None }
            }
        }
    )*};
}

from!(Wake, Splash, GreatWave, Calm);

impl Event {
    /// The event as it is kept and sent, if it is in range.
    pub(crate) fn checked(mut self) -> Result<Self, Error> {
        match &mut self.disturbance {
            Disturbance::Wake(wake) => *wake = wake.checked()?,
            Disturbance::Splash(splash) => check_ranges(splash).and_then(|()| splash.check())?,
            Disturbance::GreatWave(wave) => check_ranges(wave).and_then(|()| wave.check())?,
            Disturbance::Calm(calm) => check_ranges(calm).and_then(|()| calm.check())?,
        }
        Ok(self)
    }

    /// Checks that [`Disturbances::add`](super::Disturbances::add) would take it.
    ///
    /// # Errors
    /// If a field is out of range.
    pub fn check(&self) -> Result<(), Error> {
        self.checked().map(drop)
    }
}
