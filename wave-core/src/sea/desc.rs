//! Plain data that describes a sea. Nothing here is checked until a sea is built from it.

use crate::settings::{Declared, check_physics, declare};
use crate::{Error, Physics, Tide, WATER_DENSITY, Wave, Wind, limits};
use alloc::vec::Vec;
use glam::DVec2;

declare! {
    /// A sea's description: listed waves and spectra, summed. The default is flat, deep water.
    ///
    /// ```
    /// use wave_core::{Physics, SeaDesc, Spectrum};
    ///
    /// let swell = Spectrum::jonswap(1.5, 14.0).direction(60.0).spread(10.0).waves(16);
    /// let desc = SeaDesc::from_wind(9.0).spectrum(swell).seed(7).physics(Physics::V2);
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    SeaDesc;
    settings {
        /// Chooses the spectra's frequencies, directions and phases.
        seed: u64 = 0;
        /// Height of still water.
        level: f64 = 0.0, limits::POSITION, "m";
        /// Depth of the water, which slows long waves. Without it the water is deep.
        depth: Option<f64> = None, limits::DEPTH, "m" => unset("deep").slider(0.5..=500.0).first(30.0);
        /// Velocity of the water along X and Z, the same all over the sea. Waves and bodies ride it.
        current: DVec2 = DVec2::ZERO, limits::SEA_CURRENT, "m/s"
            => slider(-3.0..=3.0).since(Physics::V2);
        /// Density of the water.
        density: f64 = WATER_DENSITY, limits::WATER_DENSITY, "kg/m³"
            => slider(990.0..=1250.0).since(Physics::V2);
        /// Makes steady weather repeat after this long, to the bit. Each frequency is rounded to
        /// whole cycles in it.
        repeat: Option<f64> = None, 1.0..=1e6, "s"
            => unset("never").slider(10.0..=600.0).first(120.0).since(Physics::V2);
    }
    others {
        /// The version of the physical model. The default is [`Physics::V1`], so that a program's
        /// hashes stay the same from release to release. New programs should name [`Physics::V2`].
        physics: Physics = Physics::V1;
        /// Waves that are taken as written.
        waves: Vec<Wave> = Vec::new();
        /// Spectra, such as a wind sea and a swell.
        spectra: Vec<Spectrum> = Vec::new();
        /// The wind. By default it follows from the spectra.
        wind: Wind = Wind::new();
        /// The tide. By default there is none.
        tide: Tide = Tide::new(0.0);
    }
}

impl Default for SeaDesc {
    fn default() -> Self {
        Self::blank()
    }
}

impl SeaDesc {
    /// The fully grown sea under a wind of this speed in m/s, blowing along +X.
    pub fn from_wind(speed: f64) -> Self {
        Self::default().spectrum(Spectrum::wind(speed, None))
    }

    /// Sets the version of the physical model.
    pub fn physics(self, physics: Physics) -> Self {
        Self { physics, ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the height of still water, in metres.
    pub fn level(self, level: f64) -> Self {
        Self { level, ..self }
    }

    /// Sets the depth, in metres.
    pub fn depth(self, depth: f64) -> Self {
        Self { depth: Some(depth), ..self }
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

    /// Sets the current along X and Z, in m/s.
    pub fn current(self, current: DVec2) -> Self {
        Self { current, ..self }
    }

    /// Sets the water's density, in kg/m³.
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Makes the sea repeat after this many seconds.
    pub fn repeat(self, seconds: f64) -> Self {
        Self { repeat: Some(seconds), ..self }
    }

    /// Sets the wind. It raises no waves: for those, add a [`Spectrum::wind`].
    pub fn wind(self, wind: Wind) -> Self {
        Self { wind, ..self }
    }

    /// Sets the tide.
    pub fn tide(self, tide: Tide) -> Self {
        Self { tide, ..self }
    }

    /// Refuses a setting that `physics` lacks.
    pub(crate) fn check_physics(&self, physics: Physics) -> Result<(), Error> {
        check_physics([self], physics)?;
        check_physics([&self.wind], physics).map_err(|_| Error::new("wind", "needs physics 2"))?;
        check_physics([&self.tide], physics).map_err(|_| Error::new("tide", "needs physics 2"))?;
        check_physics(&self.waves, physics)?;
        Spectrum::check_physics(&self.spectra, physics)
    }
}

/// How a spectrum's energy is shared among frequencies.
///
/// `height` is the significant height, from 0 to 100 m. `period` is the peak period, from 0.1 to
/// 100 s. `gamma` sharpens the peak, from 1 to 20.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields that the kinds share are documented once, above")]
pub enum SpectrumKind {
    /// A fully grown sea.
    PiersonMoskowitz { height: f64, period: f64 },
    /// A growing sea, with a sharper peak.
    Jonswap { height: f64, period: f64, gamma: f64 },
    /// JONSWAP reshaped by the sea's depth. `height` is the height at that depth.
    Tma { height: f64, period: f64, gamma: f64 },
    /// The sea that a wind raises over deep water.
    Wind {
        /// Wind speed 10 m above the water, from 0 to 60 m/s.
        speed: f64,
        /// Length of open water upwind, from 1 m to 20,000 km. `None` is unlimited.
        fetch: Option<f64>,
    },
    /// A measured spectrum. Each row stands for the band that reaches halfway to its neighbours.
    Table {
        /// Rising frequencies, in Hz.
        frequency: Vec<f64>,
        /// Variance density at each frequency, in m²/Hz.
        density: Vec<f64>,
    },
    /// A spectrum measured by frequency and direction. [`Spectrum::direction`] turns all of it,
    /// and its `spread` is its own. It needs physics 2.
    Directional {
        /// Rising frequencies, in Hz.
        frequency: Vec<f64>,
        /// Where the waves travel to, in degrees and in any order. Each stands for the sector that
        /// reaches halfway to its neighbours.
        directions: Vec<f64>,
        /// Variance density in m²/Hz per degree: for each frequency, a row of every direction.
        density: Vec<f64>,
    },
    /// What a directional buoy measures: a table, and at each frequency the first two circular
    /// moments of direction. [`Spectrum::direction`] turns all of it, and its `spread` is its own.
    /// It needs physics 2.
    Moments {
        /// Rising frequencies, in Hz.
        frequency: Vec<f64>,
        /// Variance density at each frequency, in m²/Hz.
        density: Vec<f64>,
        /// α1, r1, α2 and r2 at each frequency. The mean of e^(i·θ) is r1·e^(i·α1), and that of
        /// e^(2i·θ) is r2·e^(2i·α2), where θ is the direction of travel. Angles are in degrees.
        moments: Vec<[f64; 4]>,
    },
}

impl SpectrumKind {
    /// Whether it has measured directions.
    pub fn is_directional(&self) -> bool {
        matches!(self, Self::Directional { .. } | Self::Moments { .. })
    }
}

declare! {
    /// A sea state from which waves are drawn.
    #[derive(Clone, Debug, PartialEq)]
    Spectrum;
    settings {
        /// Where the waves travel to on average: 0 along +X, 90 along +Z.
        direction: f64 = 0.0, limits::ANGLE, "degrees" => slider(-180.0..=360.0);
        /// Standard deviation of direction. 0 gives long crests.
        spread: f64 = 30.0, 0.0..=180.0, "degrees" => slider(0.0..=90.0);
        /// Sideways amplitude over amplitude. More sharpens the crests.
        choppiness: f64 = 1.0, 0.0..=10.0, "" => slider(0.0..=3.0);
        /// How many waves are drawn.
        waves: usize = 64, 1.0..=limits::WAVES as f64, "";
    }
    others {
        /// How the energy is shared among frequencies.
        kind: SpectrumKind = SpectrumKind::Wind { speed: 0.0, fetch: None };
    }
}

impl Spectrum {
    /// The usual peak enhancement of a JONSWAP or TMA spectrum.
    pub const GAMMA: f64 = 3.3;

    /// A spectrum of this kind, with the default direction, spread, choppiness and wave count.
    pub const fn new(kind: SpectrumKind) -> Self {
        Self::with_defaults(kind)
    }

    /// Pierson-Moskowitz, by significant height in metres and peak period in seconds.
    pub const fn pierson_moskowitz(height: f64, period: f64) -> Self {
        Self::new(SpectrumKind::PiersonMoskowitz { height, period })
    }

    /// JONSWAP with the usual `gamma`, by significant height in metres and peak period in seconds.
    pub const fn jonswap(height: f64, period: f64) -> Self {
        Self::new(SpectrumKind::Jonswap { height, period, gamma: Self::GAMMA })
    }

    /// TMA with the usual `gamma`, by significant height in metres and peak period in seconds.
    pub const fn tma(height: f64, period: f64) -> Self {
        Self::new(SpectrumKind::Tma { height, period, gamma: Self::GAMMA })
    }

    /// The sea under a wind of `speed` m/s that has blown over `fetch` metres.
    pub const fn wind(speed: f64, fetch: Option<f64>) -> Self {
        Self::new(SpectrumKind::Wind { speed, fetch })
    }

    /// A measured spectrum: `density` in m²/Hz at each `frequency` in Hz.
    pub const fn table(frequency: Vec<f64>, density: Vec<f64>) -> Self {
        Self::new(SpectrumKind::Table { frequency, density })
    }

    /// A spectrum measured by frequency and direction: see [`SpectrumKind::Directional`].
    pub const fn directional(frequency: Vec<f64>, directions: Vec<f64>, density: Vec<f64>) -> Self {
        Self::new(SpectrumKind::Directional { frequency, directions, density })
    }

    /// A directional buoy's record: see [`SpectrumKind::Moments`].
    pub const fn moments(frequency: Vec<f64>, density: Vec<f64>, moments: Vec<[f64; 4]>) -> Self {
        Self::new(SpectrumKind::Moments { frequency, density, moments })
    }

    /// Sets the mean direction of travel, in degrees.
    pub fn direction(self, degrees: f64) -> Self {
        Self { direction: degrees, ..self }
    }

    /// Sets the directional spread, in degrees.
    pub fn spread(self, degrees: f64) -> Self {
        Self { spread: degrees, ..self }
    }

    /// Sets the choppiness.
    pub fn choppiness(self, choppiness: f64) -> Self {
        Self { choppiness, ..self }
    }

    /// Sets how many waves are drawn.
    pub fn waves(self, waves: usize) -> Self {
        Self { waves, ..self }
    }

    /// Refuses a setting or a kind that `physics` lacks.
    pub(crate) fn check_physics(spectra: &[Self], physics: Physics) -> Result<(), Error> {
        check_physics(spectra, physics)?;
        match spectra.iter().position(|spectrum| spectrum.kind.is_directional()) {
            Some(index) if physics == Physics::V1 => {
                Err(Error::new("directions", "need physics 2").within("spectrum", index))
            }
            _ => Ok(()),
        }
    }
}
