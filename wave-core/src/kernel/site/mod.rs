//! The kernel on a site. Waves are weighed by the depth at their rest point. All else that moves
//! the surface (a river's level, shore waves and noise) is a *rise*, read at the world point.
//!
//! The maps are one list of texels: the shore waves' profile, a plane of ground, a plane of water
//! if there are lakes or rivers, and the noise. Planes are in rows of rising z, and their heights
//! are in fine units above the sea's level.

mod field;
mod map;
pub(crate) mod query;
mod rise;
mod shoal;

#[cfg(feature = "alloc")]
pub(crate) use map::basin;
pub(super) use shoal::Shoal;

/// Four channels of a map at one node.
pub(crate) type Texel = [i32; 4];

/// Channels of the ground's plane.
pub(crate) mod ground {
    pub const BED: usize = 0;
    /// The depth that waves feel: no more than the true one, never steep, and 0 between basins.
    pub const FELT: usize = 1;
    /// Turns of 2²⁰ that a shore wave needs to reach the shore. In a river, grid units downstream.
    pub const LAG: usize = 2;
    /// The distance to shore in 64ths of a cell, over 12 bits of the shore waves' envelope.
    pub const SHORE: usize = 3;
}

/// Channels of the water's plane.
pub(crate) mod water {
    /// The level of the nearest river.
    pub const LEVEL: usize = 0;
    /// The current in 1,024ths of a metre a second: X in the low half, Z in the high.
    pub const CURRENT: usize = 1;
    /// Grid units across the river.
    pub const ACROSS: usize = 2;
    /// The distance to the basin's border in 4,096ths of a cell, over 8 bits of its index.
    pub const BASIN: usize = 3;
}

/// Texels in the profile, which is four waves long. Its channels are the round wave, what
/// steepening adds, and breaking. Each has a Q14 value in its low half, and in its high half the
/// step to the next.
pub(crate) const PROFILE: i32 = 1024;

/// Places are clamped to this, in grid units: 262 km.
pub(crate) const FAR: i32 = 1 << 30;

/// Slopes read from maps are clamped to this.
pub(crate) const STEEPEST_MAP: i32 = 64;

/// Values for one basin at one time, in the order that a shader reads them. They are in fine units
/// unless they say otherwise.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SiteSetting {
    /// Nodes in a row, and the index of the first texel of water, or 0 if there is none.
    Columns,
    WaterStart,
    /// The map's size in grid units.
    ExtentX,
    ExtentZ,
    /// The last coordinates that lie in a cell, in 2¹⁶ths of a cell.
    LastX,
    LastZ,
    /// 2²⁰ over a cell's width in metres, and that width.
    PerCell,
    Cell,
    /// All ones if the ground sinks beyond the map, and the height that it sinks to.
    Sinks,
    Floor,
    /// The sea's level above the basin's.
    Datum,
    /// All ones for a river.
    IsRiver,
    /// The shore waves' amplitude, and one over the depth at which they begin to break.
    SurfHeight,
    SurfPerDepth,
    /// Turns of 2²⁰, turns a second, and gravity times the period.
    SurfPhase,
    SurfRate,
    SurfSurge,
    /// The cutoff in grid units at which shore waves are gone, and 2³³ over that.
    SurfLength,
    SurfPerLength,
    NoiseHeight,
    /// The index of its first texel, and texels along a side.
    NoiseStart,
    NoiseSize,
    /// Whole tiles in the distance after which the sea repeats, and its offsets in turns of 2³².
    NoiseCycles,
    NoiseX,
    NoiseZ,
    /// Texels in a metre, and a texel's width.
    NoisePerCell,
    NoiseCell,
    NoiseSpeedX,
    NoiseSpeedZ,
    /// As for shore waves.
    NoiseLength,
    NoisePerLength,
}

pub(crate) const SITE_SETTINGS: usize = SiteSetting::NoisePerLength as usize + 1;
