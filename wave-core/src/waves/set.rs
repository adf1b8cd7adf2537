//! A set of waves as the kernel evaluates them: snapped, and within the steepness budget.

use crate::waves::checked::CheckedWave;
use crate::waves::component::{Carrier, Snapped};
use crate::{GRAVITY, limits};
use glam::DVec2;

/// The most that listed waves' steepnesses may sum to. At 1 a crest would be a cusp.
const STRICT_BUDGET: f64 = 0.99;

/// The most that a spectrum's root-mean-square steepness may be.
const STATISTICAL_BUDGET: f64 = 0.3;

/// g·height/wind² of a fully grown sea (Shore Protection Manual, 1984).
pub(crate) const GROWN_HEIGHT: f64 = 0.2433;

#[cfg(feature = "alloc")]
type List<T> = alloc::vec::Vec<T>;
#[cfg(not(feature = "alloc"))]
type List<T> = arrayvec::ArrayVec<T, { limits::WAVES }>;

#[derive(Clone, Debug)]
pub(crate) struct WaveSet {
    /// Carriers and their amplitudes (vertical, sideways), in the order written.
    waves: List<(Carrier, DVec2)>,
    /// Indices of `waves`, by carrier.
    order: List<u8>,
    pub steepness_scale: f64,
    /// In m/s, along X and Z.
    pub wind: DVec2,
}

/// The steepness that waves spend of their two budgets.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steepness {
    /// The sum of the listed waves' steepnesses.
    listed: f64,
    /// The mean square steepness of the spectra's waves.
    drawn: f64,
    listed_rate: f64,
    drawn_rate: f64,
}

impl Steepness {
    /// Adds a wave with this sideways amplitude, and its rate.
    pub fn add(&mut self, carrier: &Carrier, horizontal: f64, rate: f64) {
        let k = carrier.wave_number();
        let steepness = k * horizontal;
        if carrier.lifted {
            self.drawn += 0.5 * steepness * steepness;
            self.drawn_rate += steepness * k * rate;
        } else {
            self.listed += steepness;
            self.listed_rate += k * rate;
        }
    }

    /// The factor on sideways amplitudes that keeps the budget, and its rate. Each kind spends its
    /// share of its own budget, and the shares must not pass 1.
    pub fn scale(&self) -> (f64, f64) {
        let deviation = libm::sqrt(self.drawn);
        let spent = self.listed / STRICT_BUDGET + deviation / STATISTICAL_BUDGET;
        if spent <= 1.0 {
            return (1.0, 0.0);
        }
        let deviation_rate = if deviation > 0.0 { 0.5 * self.drawn_rate / deviation } else { 0.0 };
        let rate = self.listed_rate / STRICT_BUDGET + deviation_rate / STATISTICAL_BUDGET;
        (1.0 / spent, -rate / (spent * spent))
    }
}

impl WaveSet {
    /// The waves of a description, with its wind.
    #[cfg(feature = "alloc")]
    pub fn of(desc: &crate::SeaDesc) -> Result<Self, crate::Error> {
        Self::checked(super::checked::all_waves(desc)?.into_iter(), desc)
    }

    /// These waves, in the water and under the wind of a description.
    #[cfg(feature = "alloc")]
    pub fn checked(
        waves: impl Iterator<Item = CheckedWave>,
        desc: &crate::SeaDesc,
    ) -> Result<Self, crate::Error> {
        let snap = |wave: &CheckedWave| {
            let carrier = wave.carrier(desc.depth);
            desc.repeat.map_or(carrier, |period| carrier.repeating(period, desc.current))
        };
        let mut set = Self::new(waves, snap);
        if desc.physics >= crate::Physics::V2 {
            crate::table::check_speeds(&set, desc.depth)?;
        }
        set.wind = desc.wind.over(crate::wind::of_spectra(&desc.spectra).unwrap_or(set.wind));
        Ok(set)
    }

    /// Takes at most [`limits::WAVES`] waves.
    pub fn new(
        written: impl Iterator<Item = CheckedWave>,
        snap: impl Fn(&CheckedWave) -> Carrier,
    ) -> Self {
        let (mut waves, mut steepness) = (List::new(), Steepness::default());
        for wave in written.take(limits::WAVES) {
            let carrier = snap(&wave);
            steepness.add(&carrier, wave.horizontal, 0.0);
            waves.push((carrier, DVec2::new(wave.amplitude, wave.horizontal)));
        }
        let steepness_scale = steepness.scale().0;
        for (_, size) in &mut waves {
            size.y *= steepness_scale;
        }

        let mut order: List<u8> = (0..waves.len()).map(|index| index as u8).collect();
        order.sort_unstable_by_key(|&index| (waves[usize::from(index)].0, index));
        let mut set = Self { waves, order, steepness_scale, wind: DVec2::ZERO };
        set.wind = set.likely_wind();
        set
    }

    #[cfg(feature = "alloc")]
    pub fn len(&self) -> usize {
        self.waves.len()
    }

    pub fn as_written(&self) -> impl Iterator<Item = Snapped> + Clone + '_ {
        self.waves.iter().map(|&(carrier, size)| Snapped { carrier, size, rate: DVec2::ZERO })
    }

    /// The wave at this rank, counting from the longest.
    #[inline]
    pub fn by_length(&self, rank: usize) -> Option<&(Carrier, DVec2)> {
        self.order.get(rank).map(|&index| &self.waves[usize::from(index)])
    }

    /// The wind that would raise this sea. It blows with the steep waves, and is light where they
    /// are gentle, as under a swell.
    fn likely_wind(&self) -> DVec2 {
        const WIND_SEA_SLOPE: f64 = 0.12;
        let (mut variance, mut slope_variance, mut along) = (0.0, 0.0, DVec2::ZERO);
        for wave in self.as_written().map(|wave| wave.component()) {
            let (k, share) = (wave.wave_number(), 0.5 * wave.amplitude * wave.amplitude);
            variance += share;
            slope_variance += share * k * k;
            along += wave.wave_vector * (share * k);
        }
        let speed = libm::sqrt(4.0 * libm::sqrt(variance) * GRAVITY / GROWN_HEIGHT);
        let length = libm::sqrt(along.length_squared());
        let direction = if length > 0.0 { along / length } else { DVec2::X };
        direction * speed * (libm::sqrt(slope_variance) / WIND_SEA_SLOPE).min(1.0)
    }
}
