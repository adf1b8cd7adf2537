//! Plain data that describes a site. Maps are checked when they are made, and the rest when the
//! site is baked.

use super::{FlowMap, HeightMap, Noise};
use crate::{Spectrum, Wave};
use alloc::vec::Vec;
use glam::DVec2;

/// Where a sea lies: its bed, its shores, and the lakes and rivers beside it. The default is open
/// water.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SiteDesc {
    /// The ground, under water and above it.
    pub bed: Option<HeightMap>,
    /// What the ground does beyond the bed's map.
    pub edge: Edge,
    /// The sea's shore waves.
    pub surf: Surf,
    /// Lakes and pools. Where two overlap, the later one lies on top.
    pub lakes: Vec<Lake>,
    /// Rivers, which lie on top of lakes. Where two overlap, the earlier one lies on top, so list
    /// a river before its tributaries.
    pub rivers: Vec<River>,
    /// A scrolling map that displaces the sea.
    pub noise: Option<Noise>,
    /// Width of a baked cell, from 0.01 to 100 m. By default it is the bed's, or with no bed a
    /// 512th of the width of the lakes and rivers.
    pub cell: Option<f64>,
}

impl SiteDesc {
    /// Sets the bed.
    pub fn bed(self, bed: HeightMap) -> Self {
        Self { bed: Some(bed), ..self }
    }

    /// Sets what the ground does beyond the bed's map.
    pub fn edge(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// Sets the sea's shore waves.
    pub fn surf(self, surf: Surf) -> Self {
        Self { surf, ..self }
    }

    /// Adds a lake.
    pub fn lake(mut self, lake: Lake) -> Self {
        self.lakes.push(lake);
        self
    }

    /// Adds a river.
    pub fn river(mut self, river: River) -> Self {
        self.rivers.push(river);
        self
    }

    /// Sets the noise.
    pub fn noise(self, noise: Noise) -> Self {
        Self { noise: Some(noise), ..self }
    }

    /// Sets the width of a baked cell, in metres.
    pub fn cell(self, metres: f64) -> Self {
        Self { cell: Some(metres), ..self }
    }
}

/// What the ground does beyond the bed's map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// It falls away at 1 in 4 to the sea's depth, so the map is an island in open water.
    #[default]
    Sink,
    /// Its rim runs on for ever, as an endless coast or plain does.
    Extend,
}

/// Shore waves, which follow the coast, steepen, break, and run up the beach and back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surf {
    /// Their height over the significant height of the water that they come from, from 0 to 4.
    /// They follow the weather. The default is 1.
    pub strength: f64,
    /// Seconds between them, from 0.5 to 60. By default it is the peak period of the water at the
    /// time of baking.
    pub period: Option<f64>,
    /// How far from the shore they begin, from 0.1 to 2,000 m. By default it is a deep-water
    /// wavelength of that period, and at least 4 m.
    pub reach: Option<f64>,
}

impl Default for Surf {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Surf {
    /// Shore waves of this strength, with the default period and reach.
    pub const fn new(strength: f64) -> Self {
        Self { strength, period: None, reach: None }
    }

    /// Sets the period, in seconds.
    pub const fn period(self, seconds: f64) -> Self {
        Self { period: Some(seconds), ..self }
    }

    /// Sets the reach, in metres.
    pub const fn reach(self, metres: f64) -> Self {
        Self { reach: Some(metres), ..self }
    }
}

/// A lake or a pool: water with its own level, outline and waves. The weather does not change it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lake {
    /// Height of still water, in metres.
    pub level: f64,
    /// Three or more corners (x, z), in metres. It may run anywhere through the bank, since the
    /// bed makes the shore.
    pub outline: Vec<DVec2>,
    /// Depth in metres, which sets its waves' speed. With no bed it is also the depth of a flat
    /// bottom. `None` is deep.
    pub depth: Option<f64>,
    /// Chooses the spectra's frequencies, directions and phases.
    pub seed: u64,
    /// Waves that are taken as written.
    pub waves: Vec<Wave>,
    /// Spectra, such as that of a breeze over a short fetch.
    pub spectra: Vec<Spectrum>,
    /// Its shore waves.
    pub surf: Surf,
}

impl Lake {
    /// A still lake at this level in metres.
    pub fn new(level: f64, outline: Vec<DVec2>) -> Self {
        let (waves, spectra) = (Vec::new(), Vec::new());
        Self { level, outline, depth: None, seed: 0, waves, spectra, surf: Surf::default() }
    }

    /// Sets the depth, in metres.
    pub fn depth(self, metres: f64) -> Self {
        Self { depth: Some(metres), ..self }
    }

    /// Adds a listed wave.
    pub fn wave(mut self, wave: Wave) -> Self {
        self.waves.push(wave);
        self
    }

    /// Adds a spectrum.
    pub fn spectrum(mut self, spectrum: Spectrum) -> Self {
        self.spectra.push(spectrum);
        self
    }

    /// Sets the shore waves.
    pub fn surf(self, surf: Surf) -> Self {
        Self { surf, ..self }
    }
}

/// Water that flows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct River {
    /// Where it runs.
    pub course: Course,
    /// Its waves, which bend with it and move the surface only up and down, so each needs an
    /// amplitude and no steepness. A direction of 0 is downstream, and by default they ride the
    /// current. `None` gives a few that suit its width and speed.
    pub waves: Option<Vec<Wave>>,
    /// Whether it cuts its channel into the bed and raises banks where they are too low. The
    /// default is true.
    pub carve: bool,
}

impl River {
    /// A river through two or more points, from its source to its mouth.
    pub fn spline(points: Vec<RiverPoint>) -> Self {
        Self { course: Course::Spline(points), waves: None, carve: true }
    }

    /// A river wherever a flow map is not still.
    pub fn flow(map: FlowMap) -> Self {
        Self { course: Course::Flow(map), waves: None, carve: true }
    }

    /// Sets the waves.
    pub fn waves(self, waves: Vec<Wave>) -> Self {
        Self { waves: Some(waves), ..self }
    }

    /// Sets whether it carves the bed.
    pub fn carve(self, carve: bool) -> Self {
        Self { carve, ..self }
    }
}

/// Where a river runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Course {
    /// A smooth curve through points, from source to mouth. End it out in a lake or the sea, and
    /// it takes that level and its current dies away there.
    Spline(Vec<RiverPoint>),
    /// A map of the current.
    Flow(FlowMap),
}

/// A point that a river passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RiverPoint {
    /// (x, z), in metres.
    pub position: DVec2,
    /// From bank to bank, from 0.1 to 5,000 m.
    pub width: f64,
    /// Height of the water in metres, which must not rise downstream. `None` follows the bed.
    pub level: Option<f64>,
    /// Speed of the current in midstream, from 0 to 25 m/s. The default is 1.
    pub speed: f64,
    /// Depth in midstream, from 0.01 to 1,000 m. The default is 1.
    pub depth: f64,
}

impl RiverPoint {
    /// A point at (x, z) where the river has this width, all in metres.
    pub const fn new(position: DVec2, width: f64) -> Self {
        Self { position, width, level: None, speed: 1.0, depth: 1.0 }
    }

    /// Sets the level, in metres.
    pub const fn level(self, metres: f64) -> Self {
        Self { level: Some(metres), ..self }
    }

    /// Sets the speed, in m/s.
    pub const fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Sets the depth, in metres.
    pub const fn depth(self, metres: f64) -> Self {
        Self { depth: metres, ..self }
    }
}
