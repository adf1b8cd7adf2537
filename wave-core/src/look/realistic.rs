//! The realistic style's settings.

use super::{Stop, gloss};
use crate::Error;
use alloc::vec::Vec;

super::table! {
    /// The realistic style.
    Realistic;
    numbers {
        /// Absorption distance: the path length over which white light takes on `tint`.
        clarity = 5.0, 0.05..=100.0, "m";
        /// Strength of subsurface scattering in thin crests.
        glow = 1.0, 0.0..=4.0, "";
        /// Strength of refraction, relative to real water.
        refraction = 1.0, 0.0..=4.0, "";
        /// Brightness of the sun's glitter, relative to the default.
        glitter = 1.0, 0.0..=4.0, "";
        /// Reflection and refraction fade out where the view is steeper than this below the
        /// horizon, which clears the water round the player. 90 turns the mask off.
        mask_angle = 90.0, 0.0..=90.0, "degrees";
    }
    colours {
        /// The colour of deep water, in white light.
        colour = 0x06304A;
        /// Transmittance: the colour of white seen through `clarity` metres of water.
        tint = 0x64CDD2;
        /// The colour of subsurface scattering in crests.
        glow_colour = 0x14A0A0;
    }
    others {
        /// The gloss ramp: up to 256 stops, in order. With none, the water reflects as Fresnel's
        /// equations say.
        gloss: Vec<Stop> = Vec::new();
    }
}

impl Realistic {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_own()?;
        gloss::check(&self.gloss, 0)
    }
}
