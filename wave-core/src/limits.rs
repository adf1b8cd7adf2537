//! The valid ranges of input. A value outside its range gives an error that names the field.

use core::ops::RangeInclusive;

/// Waves in one sea. Twice as many may be active during a change of weather.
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

/// Directions in a measured spectrum.
pub const DIRECTIONS: usize = 720;

/// Frequencies times directions in a measured spectrum.
pub const DIRECTIONAL_CELLS: usize = 262_144;

/// A component of the sea's current, in m/s.
pub const SEA_CURRENT: RangeInclusive<f64> = -25.0..=25.0;

/// The wind's mean speed, in m/s.
pub const WIND_SPEED: RangeInclusive<f64> = 0.0..=60.0;

/// The density of a basin's water, in kg/m³.
pub const WATER_DENSITY: RangeInclusive<f64> = 100.0..=20_000.0;

/// Changes of weather in a sea's history. Discard old ones to add more.
pub const CHANGES: usize = 16_384;

/// Triangles in a mesh.
pub const TRIANGLES: usize = 2_000_000;

/// A body's length, or a side of a shape, in metres.
pub const BODY_SIZE: RangeInclusive<f64> = 0.001..=10_000.0;

/// A coordinate in a body's own frame, in metres.
pub const BODY_OFFSET: RangeInclusive<f64> = -100_000.0..=100_000.0;

/// A coordinate of a body's position, in metres. All of its hull is then within [`POSITION`].
pub const BODY_POSITION: RangeInclusive<f64> = -9.9e8..=9.9e8;

/// Probes in a hull.
pub const PROBES: usize = 4096;

/// Propellers, foils and other fittings on a hull, together.
pub const FITTINGS: usize = 64;

/// Points in a hull's resistance curve.
pub const RESISTANCE_POINTS: usize = 256;

/// A body's mass, in kilograms.
pub const MASS: RangeInclusive<f64> = 1e-9..=1e17;

/// A body's mass over its hull's volume, in kg/m³.
pub const DENSITY: RangeInclusive<f64> = 0.01..=1e6;

/// A component of a body's velocity, in m/s.
pub const SPEED: RangeInclusive<f64> = -1e6..=1e6;

/// A component of a body's angular velocity, in rad/s.
pub const SPIN: RangeInclusive<f64> = -1e6..=1e6;

/// A component of a force on a body in newtons, or of a torque in N·m.
pub const FORCE: RangeInclusive<f64> = -1e20..=1e20;

/// A floating body's time step, in seconds.
pub const STEP: RangeInclusive<f64> = 1e-6..=1.0;

/// A host's unit of length, in metres.
pub const UNIT: RangeInclusive<f64> = 1e-4..=1000.0;

/// Samples along a side of a map.
// A fuzzer would spend all its time on baking the largest sites.
pub const MAP_SIDE: usize = if cfg!(fuzzing) { 128 } else { 8192 };

/// A side of a map, and of a whole site, in metres.
pub const MAP_EXTENT: RangeInclusive<f64> = 0.01..=100_000.0;

/// The height of a bed, a lake or a river above the sea's level, in metres.
pub const RELIEF: RangeInclusive<f64> = -10_000.0..=10_000.0;

/// Lakes and rivers in a site, together.
pub const BASINS: usize = 255;

/// Corners of a lake's outline, or points of a river.
pub const POINTS: usize = 4096;

/// Speed of a river, in m/s.
pub const CURRENT: RangeInclusive<f64> = 0.0..=25.0;

/// Depth of a river, in metres.
pub const RIVER_DEPTH: RangeInclusive<f64> = 0.01..=1000.0;

/// Width of a site's cell, in metres.
pub const CELL: RangeInclusive<f64> = 0.01..=100.0;

/// The period of shore waves, in seconds.
pub const SURF_PERIOD: RangeInclusive<f64> = 0.5..=60.0;

/// How far from the shore its waves begin, in metres.
pub const SURF_REACH: RangeInclusive<f64> = 0.1..=2000.0;

/// Events that [`Disturbances`](crate::disturbance::Disturbances) keep. Past it the weakest go.
///
/// **Experimental.**
pub const EVENTS: usize = 16_384;

/// Great waves and calm zones among those events.
///
/// **Experimental.**
pub const PLACED: usize = 128;

/// Rings of wakes and splashes that a surface holds. The weakest eighth of that many fade out.
///
/// **Experimental.**
pub const RINGS: usize = 4096;

/// The length of a hull that makes a wake, in metres.
///
/// **Experimental.**
pub const WAKE_LENGTH: RangeInclusive<f64> = 0.1..=500.0;

/// Bodies in a world.
///
/// **Experimental.**
pub const BODIES: usize = 16_384;

/// Lines in a world.
///
/// **Experimental.**
pub const LINES: usize = 4096;

/// The tide's height above the sea's level, in metres.
pub const TIDE: RangeInclusive<f64> = -20.0..=20.0;

/// The most nodes in a coast's maps, over all its levels of tide.
pub const COAST_NODES: usize = if cfg!(fuzzing) { 1 << 14 } else { 1 << 21 };
