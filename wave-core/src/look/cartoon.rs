//! The cartoon style's settings.

use super::{Stop, gloss, hex};
use crate::Error;
use alloc::vec::Vec;

super::choice! {
    /// How the cartoon style is drawn.
    Finish {
        /// Flat colours with hard edges.
        #[default]
        Crisp "crisp",
        /// Soft washes and dabs of a brush.
        Painterly "painterly",
    }
}

super::table! {
    /// The cartoon style.
    Cartoon;
    numbers {
        /// Distance from the camera at which `near` has mostly become `far`.
        far_distance = 70.0, 1.0..=5000.0, "m";
        /// Depth at which `shallow` has mostly become `near`, and the bed has faded.
        shallow_depth = 3.0, 0.05..=100.0, "m";
        /// Strength of the `subsurface_colour` on waves that stand against the sun.
        subsurface = 0.6, 0.0..=1.0, "";
        /// How many sparkles there are: stars, and flecks in the sun's path.
        sparkles = 0.5, 0.0..=1.0, "";
        /// How much of the open water carries a net of foam lines.
        pattern = 0.5, 0.0..=1.0, "";
        /// How many foam lines ripple out from an object, and travel in to a shore.
        lines = 2.0, 0.0..=8.0, "";
        /// 0 reflects as a flat mirror does, and 1 follows every ripple.
        perturbation = 0.5, 0.0..=1.0, "";
        /// Reflection and wobble fade out where the view is steeper than this below the
        /// horizon, which clears the water round the player. 90 turns the mask off.
        mask_angle = 65.0, 0.0..=90.0, "degrees";
        /// How far what lies under the water sways.
        wobble = 0.08, 0.0..=1.0, "m";
    }
    colours {
        /// Deep water by the camera.
        near = 0x0B9BCB;
        /// Deep water far away.
        far = 0x0A62C0;
        /// Shallow water.
        shallow = 0x48E6DC;
        /// The tops of waves.
        crest = 0x40CFE6;
        /// The bottoms of waves.
        trough = 0x065CA8;
        /// Light that seems to come through a wave.
        subsurface_colour = 0x46F0D2;
    }
    others {
        /// `"crisp"` has flat colours with hard edges, and `"painterly"` soft washes and dabs of a brush.
        finish: Finish = Finish::Crisp;
        /// Whether the water takes the host's shadows and shades with its slope. Unlit water still
        /// follows the sun's direction and colour.
        lit: bool = false;
        /// The gloss ramp: from 1 to 256 stops, in order.
        gloss: Vec<Stop> = [(0.0, 0.0), (0.4, 0.02), (0.41, 0.09), (0.72, 0.1), (0.73, 0.2), (1.0, 0.3)]
            .map(|(at, opacity)| Stop { at, colour: hex(0x9CECFF), opacity })
            .to_vec();
    }
}

impl Cartoon {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_own()?;
        gloss::check(&self.gloss, 1)
    }
}
