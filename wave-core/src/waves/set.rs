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

impl WaveSet {
    /// Takes at most [`limits::WAVES`] waves.
    pub fn new(written: impl Iterator<Item = CheckedWave>, depth: Option<f64>) -> Self {
        let mut waves = List::new();
        let (mut listed, mut drawn) = (0.0, 0.0);
        for wave in written.take(limits::WAVES) {
            let carrier =
                Carrier::snap(wave.wave_vector(), |k| wave.omega(k, depth), wave.phase, wave.drawn);
            let steepness = carrier.wave_number() * wave.horizontal;
            if wave.drawn {
                drawn += 0.5 * steepness * steepness;
            } else {
                listed += steepness;
            }
            waves.push((carrier, DVec2::new(wave.amplitude, wave.horizontal)));
        }

        // Each kind spends its share of its own budget, and the shares must not pass 1.
        let spent = listed / STRICT_BUDGET + libm::sqrt(drawn) / STATISTICAL_BUDGET;
        let steepness_scale = if spent > 1.0 { 1.0 / spent } else { 1.0 };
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
