//! The statistics of a sea that shading needs.

use glam::DVec2;
use wave_core::site::NoiseWaves;
use wave_core::{Component, Surface};

use crate::arena::{Bump, CollectIn, List};

pub struct SeaState<'a> {
    waves: List<'a, Component>,
    /// Noise that counts as waves.
    pub noise: Option<NoiseWaves>,
    /// With the tide.
    pub level: f64,
    /// Significant height, in metres.
    pub height: f64,
    /// The greatest horizontal (x) and vertical (y) displacement, to 5.5 standard deviations.
    pub reach: DVec2,
    /// How much of the vertical reach is the disturbances'.
    pub raised: f64,
    /// The shortest wavelength, and the mean one by energy, in metres.
    pub shortest: f64,
    pub typical: f64,
    /// The greatest change in displacement per metre, to 5.5 standard deviations.
    pub steepest: f64,
    /// Whether there is no spectrum among the waves.
    pub is_listed: bool,
    /// In m/s.
    pub wind_speed: f64,
    /// A unit vector.
    pub wind_heading: DVec2,
}

impl<'a> SeaState<'a> {
    pub fn new(surface: &Surface, arena: &'a Bump) -> Self {
        let waves: List<_> = surface.waves().collect_in(arena);
        let (mut sum, mut variance, mut lift, mut length) = (DVec2::ZERO, DVec2::ZERO, 0.0, 0.0);
        let (mut slope, mut slope_variance) = (0.0, 0.0);
        for wave in &waves {
            let size = DVec2::new(wave.horizontal, wave.amplitude);
            sum += size;
            variance += 0.5 * size * size;
            lift += wave.lift;
            let steepness = wave.wave_number() * size.max_element();
            slope += steepness;
            slope_variance += 0.5 * steepness * steepness;
            length += 0.5 * size.y * size.y * wave.wavelength();
        }
        let deviation = variance.map(f64::sqrt);
        let noise = surface.noise_waves();
        // A bow wave is drawn even where nothing else disturbs the water.
        let (raised, steeper, shortest) =
            surface.disturbed().map_or((0.0, 0.0, f64::INFINITY), |extent| {
                (extent.height + 0.5, 0.6, extent.shortest_wave.min(1.0))
            });
        Self {
            noise,
            level: surface.level() + surface.tide(),
            height: (4.0 * deviation.y).hypot(noise.map_or(0.0, |noise| noise.significant_height)),
            reach: sum.min(5.5 * deviation) + DVec2::Y * (lift + raised),
            raised,
            shortest: waves.iter().map(Component::wavelength).fold(shortest, f64::min),
            typical: if variance.y > 0.0 { length / variance.y } else { 1.0 },
            steepest: f64::min(slope, 5.5 * slope_variance.sqrt()) + steeper,
            is_listed: lift == 0.0,
            wind_speed: surface.wind().length(),
            wind_heading: surface.wind().normalize_or(DVec2::X),
            waves,
        }
    }

    /// Mean square slope of the waves whose lengths lie in a range of metres.
    pub fn slope_variance(&self, lengths: std::ops::Range<f64>) -> f64 {
        let waves = self.waves.iter().filter(|wave| lengths.contains(&wave.wavelength()));
        waves.map(|wave| 0.5 * (wave.wave_number() * wave.amplitude).powi(2)).sum()
    }

    /// Standard deviation of the waves' crest factor, roughly, with them filtered at `cutoff` metres.
    pub fn crest_deviation(&self, cutoff: f64) -> f64 {
        let variance = self.waves.iter().map(|wave| {
            let weight = (wave.wavelength() / cutoff - 1.0).clamp(0.0, 1.0);
            0.5 * weight * (wave.wave_number() * wave.horizontal).powi(2)
        });
        variance.sum::<f64>().sqrt()
    }
}
