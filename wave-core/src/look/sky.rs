//! The sky that the water lies under.

use crate::Error;

super::choice! {
    /// Where the sun comes from under a sky image.
    SunSource {
        /// The image's brightest spot, if it is far brighter than the rest. Otherwise there is none.
        #[default]
        Image "image",
        /// A clear sky's sun, at [`Sky::sun_azimuth`] and [`Sky::sun_elevation`].
        Angles "angles",
    }
}

super::table! {
    /// The sun, the moon and the weather. The default is a fair afternoon.
    #[derive(Copy)]
    Sky;
    numbers {
        /// Where the sun stands: 0 towards +X, 90 towards +Z.
        sun_azimuth = 230.0, -360.0..=360.0, "degrees";
        /// The sun's height above the horizon.
        sun_elevation = 35.0, -90.0..=90.0, "degrees";
        /// Where the moon stands. It shows once the sun has set.
        moon_azimuth = 222.0, -360.0..=360.0, "degrees";
        /// The moon's height above the horizon.
        moon_elevation = 11.0, -90.0..=90.0, "degrees";
        /// How much of the moon is lit, from 0, new, to 1, full.
        moon_phase = 0.9, 0.0..=1.0, "";
        /// From 0, clear, through 0.4, fair-weather cumulus, and 0.85, a closed deck, to 1, a storm.
        cloud_cover = 0.35, 0.0..=1.0, "";
        /// How dark the shadows of clouds are.
        cloud_shadows = 0.8, 0.0..=1.0, "";
        /// From 0, mountain air, to 1, a mist that hides all past 2 km.
        haze = 0.2, 0.0..=1.0, "";
        /// Added to an exposure that follows the sun's height and the clouds.
        exposure = 0.0, -10.0..=10.0, "stops";
        /// Turns a sky image about the vertical: 90 takes what was towards +X to +Z.
        rotation = 0.0, -360.0..=360.0, "degrees";
    }
    colours {}
    others {
        /// Painted gradients and soft two-tone clouds in place of physical ones. The cartoon style
        /// always has them.
        cartoon: bool = false;
        /// Under a sky image, the sun is the one in the `"image"`, or a clear sky's at the `"angles"`
        /// of `sun_azimuth` and `sun_elevation`.
        sun: SunSource = SunSource::Image;
    }
}

impl Sky {
    /// Refuses, by name, a setting that is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_own()
    }
}
