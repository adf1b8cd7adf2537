//! Kinds of water, and the looks of single lakes and rivers.

use super::{Cartoon, Look, Realistic, hex};
use crate::Error;
use crate::site::Basin;

super::choice! {
    /// Colours and a clarity for both styles.
    ///
    /// **Experimental.**
    WaterKind {
        /// The deep blue of the open sea.
        #[default]
        Ocean "ocean",
        /// Very clear, and turquoise over sand.
        Tropical "tropical",
        /// Green with plankton.
        Coastal "coastal",
        /// Clear, but stained as brown as tea, and black where it is deep.
        Peat "peat",
        /// Opaque with silt.
        Muddy "muddy",
    }
}

impl WaterKind {
    /// Sets the colours and the clarity of both styles, and leaves their other settings.
    pub fn apply(self, real: &mut Realistic, toon: &mut Cartoon) {
        let (colours, clarity, palette, shallow_depth) = match self {
            Self::Ocean => {
                let (real, toon) = (Realistic::default(), Cartoon::default());
                let Cartoon { near, far, shallow, crest, trough, subsurface_colour, .. } = toon;
                let palette = [near, far, shallow, crest, trough, subsurface_colour];
                (
                    [real.colour, real.tint, real.glow_colour],
                    real.clarity,
                    palette,
                    toon.shallow_depth,
                )
            }
            Self::Tropical => (
                [0x05567E, 0x70DCE0, 0x18BCBC].map(hex),
                9.0,
                [0x10C4D8, 0x0A86D8, 0x6CF2DC, 0x62EAF0, 0x0A8CC4, 0x7AFFE0].map(hex),
                5.0,
            ),
            Self::Coastal => (
                [0x1C463C, 0x84BC88, 0x4A9460].map(hex),
                2.0,
                [0x2A9C86, 0x1A7480, 0x86D8A0, 0x62CCA4, 0x176C68, 0xA0E890].map(hex),
                2.0,
            ),
            Self::Peat => (
                [0x140E06, 0xB89C64, 0x40280C].map(hex),
                0.7,
                [0x4A3422, 0x2E2A30, 0xB87A34, 0x7A5430, 0x2A1C14, 0xC8782A].map(hex),
                1.5,
            ),
            Self::Muddy => (
                [0x75603F, 0xB09C74, 0x6A5028].map(hex),
                0.15,
                [0xA67C48, 0x8E6E48, 0xC8A468, 0xC49C62, 0x80592F, 0xDDB060].map(hex),
                0.4,
            ),
        };
        [real.colour, real.tint, real.glow_colour] = colours;
        [toon.near, toon.far, toon.shallow, toon.crest, toon.trough, toon.subsurface_colour] =
            palette;
        (real.clarity, toon.shallow_depth) = (clarity, shallow_depth);
    }
}

/// The settings of both styles for one lake or river. Their gloss ramps are not read: all basins have
/// the [`Look`]'s.
///
/// **Experimental.**
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct BasinLook {
    /// The lake or river.
    pub basin: Basin,
    /// In place of the look's.
    pub realistic: Realistic,
    /// In place of the look's.
    pub cartoon: Cartoon,
}

impl BasinLook {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.realistic.check_own().and(self.cartoon.check_own())
    }
}

impl Look {
    /// The settings of both styles that a basin is drawn with.
    ///
    /// **Experimental.**
    pub fn styles_of(&self, basin: Basin) -> (&Realistic, &Cartoon) {
        let own = self.basins.iter().find(|own| own.basin == basin);
        own.map_or((&self.realistic, &self.cartoon), |own| (&own.realistic, &own.cartoon))
    }

    /// The same, to change. A lake or river that has none of its own is first given a copy of the look's.
    ///
    /// **Experimental.**
    pub fn styles_of_mut(&mut self, basin: Basin) -> (&mut Realistic, &mut Cartoon) {
        if basin == Basin::Sea {
            return (&mut self.realistic, &mut self.cartoon);
        }
        let index = self.basins.iter().position(|own| own.basin == basin).unwrap_or_else(|| {
            let realistic =
                Realistic { gloss: Realistic::default().gloss, ..self.realistic.clone() };
            let cartoon = Cartoon { gloss: Cartoon::default().gloss, ..self.cartoon.clone() };
            self.basins.push(BasinLook { basin, realistic, cartoon });
            self.basins.len() - 1
        });
        let own = &mut self.basins[index];
        (&mut own.realistic, &mut own.cartoon)
    }
}
