//! The ranges that input must lie in. What lies past them is refused by name.

use core::ops::RangeInclusive;

/// Waves in one sea. Twice as many may be alive while the weather changes.
pub const WAVES: usize = 256;

/// Wavelength, in metres.
pub const WAVELENGTH: RangeInclusive<f64> = 0.05..=2000.0;

/// One wave's amplitude, in metres.
pub const AMPLITUDE: RangeInclusive<f64> = 0.0..=50.0;

/// A spectrum's significant height, in metres.
pub const HEIGHT: RangeInclusive<f64> = 0.0..=100.0;

/// Depth of water, in metres.
pub const DEPTH: RangeInclusive<f64> = 0.01..=100_000.0;

/// A coordinate of a position, in metres.
pub const POSITION: RangeInclusive<f64> = -1e9..=1e9;

/// Time, in seconds: over 300 years either way.
pub const TIME: RangeInclusive<f64> = -1e10..=1e10;

/// An angle, in degrees.
pub const ANGLE: RangeInclusive<f64> = -1e6..=1e6;

/// Rows in a measured spectrum.
pub const TABLE_ROWS: usize = 16_384;

/// Changes of weather that a sea remembers. Forget its past to make room.
pub const CHANGES: usize = 16_384;
