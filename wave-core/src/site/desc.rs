//! Plain data that describes a site. Maps are checked when they are made, and the rest when the
//! site is baked.

use super::{FlowMap, HeightMap, Noise};
use crate::settings::{Declared, declare};
use crate::{FRESH_WATER_DENSITY, Physics, Spectrum, Wave, limits};
use alloc::vec::Vec;
use glam::DVec2;

declare! {
    /// Where a sea lies: its bed, its shores, and the lakes and rivers beside it. The default is open
    /// water.
    #[derive(Clone, Debug, PartialEq)]
    SiteDesc;
    settings {
        /// Width of a baked cell. By default it is the bed's, or with no bed a 512th of the width of
        /// the lakes and rivers.
        cell: Option<f64> = None, limits::CELL, "m" => unset("the bed's");
        /// Width of a cell of the coast's maps. By default it is 3 m or a 48th of the site, and wider
        /// where that would give over 65,536 nodes.
        coast_cell: Option<f64> = None, limits::CELL, "m"
            => unset("to suit the site").slider(1.0..=20.0).first(3.0).since(Physics::V2);
        /// The longest of the four periods that the coast is baked for. Each of the others is two
        /// thirds of the last. Lower it for a model basin.
        coast_period: f64 = 13.5, limits::SURF_PERIOD, "s" => slider(2.0..=20.0).since(Physics::V2);
        /// The lowest tide that the sea may have. By default it is that of its weather so far.
        low_tide: Option<f64> = None, limits::TIDE, "m"
            => unset("the weather's").slider(-3.0..=0.0).first(-1.0).since(Physics::V2);
        /// The highest, likewise. Each metre between them, up to eight, takes one more bake of the coast.
        high_tide: Option<f64> = None, limits::TIDE, "m"
            => unset("the weather's").slider(0.0..=3.0).first(1.0).since(Physics::V2);
    }
    others {
        /// The ground, under water and above it.
        bed: Option<HeightMap> = None;
        /// What the ground does beyond the bed's map.
        edge: Edge = Edge::Sink;
        /// The sea's shore waves.
        surf: Surf = Surf::default();
        /// Lakes and pools. Where two overlap, the later one lies on top.
        lakes: Vec<Lake> = Vec::new();
        /// Rivers, which lie on top of lakes. Where two overlap, the earlier one lies on top, so list
        /// a river before its tributaries.
        rivers: Vec<River> = Vec::new();
        /// A scrolling map that displaces the sea.
        noise: Option<Noise> = None;
    }
}

impl Default for SiteDesc {
    fn default() -> Self {
        Self::blank()
    }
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

    /// Sets the width of a cell of the coast's maps, in metres.
    pub fn coast_cell(self, metres: f64) -> Self {
        Self { coast_cell: Some(metres), ..self }
    }

    /// Sets the lowest and the highest tide that the sea may have, in metres.
    pub fn tides(self, low: f64, high: f64) -> Self {
        Self { low_tide: Some(low), high_tide: Some(high), ..self }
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

declare! {
    /// Shore waves, which follow the coast, steepen, break, and run up the beach and back. On a
    /// [coast](super::Site::has_coast) the sea's own waves do that instead: `strength` scales them in
    /// the shallows, and `period` and `reach` do not affect them.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Surf;
    settings {
        /// Their height over the significant height offshore, which follows the weather.
        strength: f64 = 1.0, 0.0..=4.0, "" => slider(0.0..=4.0);
        /// Time between them. By default it is the water's peak period when the site is baked.
        period: Option<f64> = None, limits::SURF_PERIOD, "s"
            => unset("the peak period").slider(0.5..=20.0).first(6.0);
        /// How far from the shore they begin. By default it is a deep-water wavelength of that
        /// period, and at least 4 m.
        reach: Option<f64> = None, limits::SURF_REACH, "m"
            => unset("a wavelength").slider(1.0..=300.0).first(40.0);
    }
}

impl Default for Surf {
    fn default() -> Self {
        Self::blank()
    }
}

impl Surf {
    /// Shore waves of this strength, with the default period and reach.
    pub const fn new(strength: f64) -> Self {
        Self { strength, ..Self::with_defaults() }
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

declare! {
    /// A lake or a pool: water with its own level, outline and waves. The weather does not change it.
    #[derive(Clone, Debug, PartialEq)]
    Lake;
    settings {
        /// Chooses the spectra's frequencies, directions and phases.
        seed: u64 = 0;
        /// Height of still water.
        level: f64, limits::POSITION, "m";
        /// Sets its waves' speed, which without it is that of deep water. With no bed it is also the
        /// depth of a flat bottom.
        depth: Option<f64> = None, limits::DEPTH, "m" => unset("deep").slider(0.1..=100.0).first(3.0);
        /// Density of its water. Under physics 1 all water is sea water.
        density: f64 = FRESH_WATER_DENSITY, limits::WATER_DENSITY, "kg/m³"
            => slider(990.0..=1250.0).since(Physics::V2);
    }
    others {
        /// Three or more corners (x, z), in metres. It may run anywhere through the bank, since the
        /// bed makes the shore.
        outline: Vec<DVec2> = Vec::new();
        /// Waves that are taken as written.
        waves: Vec<Wave> = Vec::new();
        /// Spectra, such as that of a breeze over a short fetch.
        spectra: Vec<Spectrum> = Vec::new();
        /// Its shore waves.
        surf: Surf = Surf::default();
    }
}

impl Lake {
    /// A still lake at this level in metres.
    pub fn new(level: f64, outline: Vec<DVec2>) -> Self {
        Self { level, outline, ..Self::blank() }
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

declare! {
    /// Water that flows.
    #[derive(Clone, Debug, PartialEq)]
    River;
    settings {
        /// Whether it cuts its channel into the bed, and raises banks that are too low.
        carve: bool = true;
        /// Density of its water. Under physics 1 all water is sea water.
        density: f64 = FRESH_WATER_DENSITY, limits::WATER_DENSITY, "kg/m³"
            => slider(990.0..=1250.0).since(Physics::V2);
    }
    others {
        /// Where it runs.
        course: Course = Course::Spline(Vec::new());
        /// Its waves, which bend with it and move the surface only up and down, so each needs an
        /// amplitude and no steepness. A direction of 0 is downstream, and by default they ride the
        /// current. `None` gives a few that suit its width and speed.
        waves: Option<Vec<Wave>> = None;
    }
}

impl River {
    /// A river through two or more points, from its source to its mouth.
    pub fn spline(points: Vec<RiverPoint>) -> Self {
        Self::with_defaults(Course::Spline(points), None)
    }

    /// A river wherever a flow map is not still.
    pub fn flow(map: FlowMap) -> Self {
        Self::with_defaults(Course::Flow(map), None)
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

declare! {
    /// A point that a river passes through.
    #[derive(Clone, Copy, Debug, PartialEq)]
    RiverPoint;
    settings {
        /// Its x and z, in midstream.
        position: DVec2, limits::POSITION, "m";
        /// From bank to bank.
        width: f64, 0.1..=5000.0, "m" => slider(0.5..=100.0);
        /// Height of the water, which must not rise downstream. Without it the water follows the bed.
        level: Option<f64> = None, limits::POSITION, "m" => unset("from the bed").slider(-10.0..=50.0);
        /// Speed of the current in midstream.
        speed: f64 = 1.0, limits::CURRENT, "m/s" => slider(0.0..=8.0);
        /// Depth in midstream.
        depth: f64 = 1.0, limits::RIVER_DEPTH, "m" => slider(0.1..=10.0);
    }
}

impl RiverPoint {
    /// A point at (x, z) where the river has this width, all in metres.
    pub const fn new(position: DVec2, width: f64) -> Self {
        Self { position, width, ..Self::with_defaults() }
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
