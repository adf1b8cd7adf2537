//! Compass bearings.

/// Where north lies, for turning compass bearings into directions.
///
/// ```
/// // A westerly wind blows east, along +X.
/// assert_eq!(wave_core::Compass::default().coming_from(270.0), 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compass {
    /// The direction of north, in degrees: 0 along +X, 90 along +Z. The default is −90, along −Z,
    /// which is the top of a map.
    pub north: f64,
}

impl Default for Compass {
    fn default() -> Self {
        Self { north: -90.0 }
    }
}

impl Compass {
    /// The direction of travel, from 0 to 360°, of waves or a wind that come from this bearing.
    /// Bearings are in degrees clockwise from north, seen from above.
    pub fn coming_from(self, bearing: f64) -> f64 {
        let direction = libm::fmod(self.north + bearing + 180.0, 360.0);
        direction + if direction < 0.0 { 360.0 } else { 0.0 }
    }
}
