//! The sky that the water lies under.

use crate::Error;

super::table! {
    /// The sun and the weather. The default is a fair afternoon.
    #[derive(Copy)]
    Sky;
    numbers {
        /// Where the sun stands: 0 towards +X, 90 towards +Z.
        sun_azimuth = 230.0, -360.0..=360.0, "degrees";
        /// The sun's height above the horizon.
        sun_elevation = 35.0, -10.0..=90.0, "degrees";
        /// From 0, clear, through 0.4, fair-weather cumulus, and 0.85, a closed deck, to 1, a storm.
        cloud_cover = 0.35, 0.0..=1.0, "";
        /// From 0, mountain air, to 1, a mist that hides all past 2 km.
        haze = 0.2, 0.0..=1.0, "";
        /// Added to an exposure that follows the sun's height and the clouds.
        exposure = 0.0, -10.0..=10.0, "stops";
    }
    colours {}
    others {
        /// Painted gradients and soft two-tone clouds in place of physical ones. The cartoon style
        /// always has them.
        cartoon: bool = false;
    }
}

impl Sky {
    /// Refuses, by name, a setting that is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_own()
    }
}
