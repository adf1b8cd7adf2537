//! The realistic style's settings.

super::table! {
    /// The realistic style.
    Realistic;
    numbers {
        /// The length of water over which white light takes on `tint`.
        clarity = 5.0, 0.05..=100.0, "m";
        /// How much light comes through thin crests.
        glow = 1.0, 0.0..=4.0, "";
        /// How far waves bend what lies under them, relative to real water.
        refraction = 1.0, 0.0..=4.0, "";
        /// Brightness of the sun's glitter, relative to the default.
        glitter = 1.0, 0.0..=4.0, "";
    }
    colours {
        /// Water too deep to see through, in white light.
        colour = 0x06304A;
        /// White, seen through `clarity` metres of water.
        tint = 0x64CDD2;
        /// Light that has come through a crest.
        glow_colour = 0x14A0A0;
    }
    others {}
}
