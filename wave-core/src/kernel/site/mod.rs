//! The kernel on a site. Waves are attenuated by the depth at their rest point. A river's level,
//! shore waves and noise add an *elevation*, which is read at the world point.
//!
//! The maps are one list of texels: the shore waves' profile, a plane of ground, a plane of water
//! if there are lakes or rivers, the noise, and the [`coast`]. Planes are in rows of rising z, and their heights
//! are in fine units above the sea's level.

pub(crate) mod coast;
mod dual;
mod elevation;
mod map;
pub(crate) mod query;
mod shoaling;
mod still;

#[cfg(feature = "alloc")]
pub(crate) use map::basin;
pub(super) use shoaling::Shoaling;
#[cfg(feature = "alloc")]
pub(crate) use still::DEEP;
pub(crate) use still::Ground;

/// Four channels of a map at one node.
pub(crate) type Texel = [i32; 4];

/// Channels of the ground's plane.
pub(crate) mod ground {
    pub const BED: usize = 0;
    /// The depth that attenuates waves. It is at most the true depth, has a limited slope, and is 0
    /// on the borders between basins.
    pub const EFFECTIVE_DEPTH: usize = 1;
    /// A shore wave's travel time to the waterline, in Q20 periods. In a river, grid units
    /// downstream.
    pub const LAG: usize = 2;
    /// High 20 bits: the distance to shore, in Q6 cells. Low 12 bits: the shore waves' envelope, in
    /// Q12.
    pub const SHORE: usize = 3;
}

/// Channels of the water's plane.
pub(crate) mod water {
    /// The level of the nearest river.
    pub const LEVEL: usize = 0;
    /// The current in Q10 m/s: X in the low 16 bits, Z in the high.
    pub const CURRENT: usize = 1;
    /// Grid units across the river. In a sheltered lake, the longest wavelength that its fetch allows.
    pub const ACROSS: usize = 2;
    /// High 24 bits: the distance to the basin's border, in Q12 cells. Low 8 bits: its index.
    pub const BASIN: usize = 3;
}

/// Texels in the shore waves' profile, which is four periods long. Its channels are the smooth
/// swell, what steepening adds to it, and the breaking factor. Each holds a Q14 value in its low 16
/// bits, and the difference to the next texel in its high 16.
pub(crate) const PROFILE: i32 = 1024;

/// Map positions are clamped to ±262 km, in grid units.
pub(crate) const MAX_MAP_POSITION: i32 = 1 << 30;

/// Slopes read from maps are clamped to this.
pub(crate) const MAX_MAP_SLOPE: i32 = 64;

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
    /// The greatest coordinates inside the last cell, in Q16 cells.
    LastX,
    LastZ,
    /// Cells per metre in Q20, and a cell's width.
    PerCell,
    Cell,
    /// A mask, all ones if the ground sinks beyond the map, and the height that it sinks to.
    Sinks,
    Floor,
    /// The sea's level above the basin's.
    Datum,
    /// A mask, all ones for a river.
    IsRiver,
    /// The shore waves' amplitude, and one over the depth at which they begin to break.
    SurfHeight,
    SurfPerDepth,
    /// The shore waves' phase in Q20 periods, their frequency, and g times their period.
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
    /// Whole tiles in the sea's repeat distance, and the scroll along X and Z with 2³² to a tile.
    NoiseCycles,
    NoiseX,
    NoiseZ,
    /// Texels in a metre, and a texel's width.
    NoisePerCell,
    NoiseCell,
    NoiseSpeedX,
    NoiseSpeedZ,
    /// The cutoff in grid units at which the noise is gone, and 2³³ over that.
    NoiseLength,
    NoisePerLength,
    /// The mean of the map's values, and its wave number, which is 0 under physics 1.
    NoiseMean,
    NoiseWaveNumber,
    /// The tide's height, if it reaches this basin.
    Tide,
    /// In a river: its rate, and one over the level at which an ebb no longer draws the river down.
    TideRate,
    TidePerReach,
    /// In the sea, its height less the highest that the site allows. The effective depth is that
    /// tide's.
    Ebb,
    /// 1 in a lake whose waves are limited by their fetch.
    HasFetch,
    /// The index of the coast's first texel, or 0 if this basin has no coast.
    CoastStart,
    /// The map positions that it lies between.
    CoastLowX,
    CoastHighX,
    CoastLowZ,
    CoastHighZ,
    /// Its grid, as for the ground's, with the margin in all but the extent.
    CoastColumns,
    CoastNodes,
    CoastExtentX,
    CoastExtentZ,
    CoastLastX,
    CoastLastZ,
    CoastPerCell,
    CoastCell,
    /// The margin's cells per metre in Q20, and its width in grid units.
    CoastPerMargin,
    CoastReach,
    /// The index of the first texel of the level below the tide, and 1 if there is a level above.
    CoastLevel,
    CoastHasTide,
    /// How far the tide is from one to the other, in Q15, and the rate of that.
    CoastTideShare,
    CoastTideRate,
    /// How many directions have waves.
    CoastDirections,
    /// Each direction's share of the energy in Q14. A word has those of the directions 4n and
    /// 4n + 2, and the next those of 4n + 1 and 4n + 3.
    CoastShares0,
    CoastShares1,
    CoastShares2,
    CoastShares3,
    CoastShares4,
    CoastShares5,
    /// The longest band's speed in deep water.
    CoastSpeed,
    CoastLengthUnit,
    /// The run-up factor K for a coefficient of 1, and the most that K may be.
    CoastRunUp,
    CoastMostRunUp,
    /// The cutoff in grid units at which breakers lose their skew, and 2³³ over that.
    CoastFront,
    CoastPerFront,
    /// One over the waves' mean angular frequency.
    CoastPerFrequency,
}

pub(crate) const SITE_SETTINGS: usize = SiteSetting::CoastPerFrequency as usize + 1;
