//! The gloss ramp, which each style has.

use super::{Colour, check_colour, check_number};
use crate::Error;

/// One point of the gloss ramp. The ramp is straight between stops, so two close ones make an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Stop {
    /// The Fresnel term: 0 looking straight into the water and 1 along it.
    pub at: f32,
    /// Tints the reflection.
    pub colour: Colour,
    /// How much reflection shows, from 0 to 1.
    pub opacity: f32,
}

impl Stop {
    /// A stop with these fields.
    pub fn new(at: f32, colour: Colour, opacity: f32) -> Self {
        Self { at, colour, opacity }
    }
}

/// Checks a ramp that must have at least `fewest` stops.
pub(super) fn check(stops: &[Stop], fewest: u8) -> Result<(), Error> {
    check_number("gloss", stops.len() as f32, fewest.into()..=256.0, "stops long")?;
    let mut last = 0.0;
    for (index, stop) in stops.iter().enumerate() {
        check_number("at", stop.at, last..=1.0, "")
            .and(check_colour("colour", stop.colour))
            .and(check_number("opacity", stop.opacity, 0.0..=1.0, ""))
            .map_err(|error| error.within("gloss", index))?;
        last = stop.at;
    }
    Ok(())
}
