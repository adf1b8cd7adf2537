//! How a site's bed is painted.

use crate::Error;

super::choice! {
    /// What the land is made of.
    TerrainKind {
        /// Pale sand, weathered limestone and lush green.
        #[default]
        Tropical "tropical",
        /// Shingle, brown rock and meadow.
        Temperate "temperate",
        /// Granite, scree and thin turf.
        Alpine "alpine",
        /// A tiled basin, a paved deck and a lawn.
        Pool "pool",
    }
}

super::table! {
    /// The ground's materials, which follow its slope and its height over the water.
    #[derive(Copy)]
    Terrain;
    numbers {
        /// Height over the sea at which grass starts; it comes closer to lakes and rivers. For a
        /// pool, the width of the deck.
        beach = 1.8, 0.0..=100.0, "m";
        /// The slope at which bare rock starts.
        cliff = 40.0, 0.0..=90.0, "degrees";
        /// The height over which snow lies.
        snow_line = 9000.0, -9000.0..=9000.0, "m";
        /// Width of a pool's tiles.
        tile = 0.25, 0.01..=10.0, "m";
    }
    colours {}
    others {
        /// The materials: `"tropical"`, `"temperate"`, `"alpine"`, or `"pool"` for a tiled basin, a
        /// paved deck and a lawn.
        kind: TerrainKind = TerrainKind::Tropical;
    }
}

impl Terrain {
    /// Refuses, by name, a setting that is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_own()
    }
}
