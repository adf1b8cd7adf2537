//! From a spectrum to a finite set of waves.

mod bands;
mod directional;
mod parametric;

use crate::waves::checked::{CheckedWave, radians};
use crate::waves::random::Random;
use crate::{Error, Spectrum, SpectrumKind, dispersion};
use alloc::vec::Vec;
use bands::Bands;
use core::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, TAU};
use directional::Spreading;

/// A valid spectrum's significant height in metres, and its peak frequency in hertz.
pub(crate) fn height_and_peak(kind: &SpectrumKind, depth: Option<f64>) -> Option<(f64, f64)> {
    Bands::new(kind, depth).ok().map(|bands| (bands.height, bands.peak))
}

/// Appends the waves of a spectrum whose settings are in range.
///
/// Each takes the energy of one band, so the significant height holds for every seed. Only the
/// frequency within the band, the direction and the phase are random.
pub(crate) fn draw(
    spectrum: &Spectrum,
    depth: Option<f64>,
    seed: [u64; 2],
    waves: &mut Vec<CheckedWave>,
) -> Result<(), Error> {
    let bands = Bands::new(&spectrum.kind, depth)?;
    let measured = Spreading::new(&spectrum.kind)?;
    if measured.is_some() && spectrum.spread != Spectrum::wind(0.0, None).spread {
        return Err(Error::new("spread", "cannot be given with measured directions"));
    }
    let direction = radians(spectrum.direction);
    let spread = spectrum.spread * (TAU / 360.0);

    let mut random = Random::new(seed);
    let first_quantile = random.next();
    let first = waves.len();
    let (mut mean, mut mean_square) = (0.0, 0.0);
    for index in 0..spectrum.waves {
        let (share, frequency) = bands.part(index, spectrum.waves, 0.1 + 0.8 * random.next());
        // A golden-ratio sequence spreads the directions of any run of neighbouring bands evenly.
        let quantile = libm::fmod(
            first_quantile + index as f64 * 0.618_033_988_749_895 + 0.1 * random.next(),
            1.0,
        );
        // Directional spreading widens above the peak frequency, as measured at sea.
        let deviate =
            normal_deviate(quantile) * libm::pow(frequency / bands.peak, 0.4).clamp(1.0, 2.0);
        mean += share * deviate;
        mean_square += share * deviate * deviate;

        let amplitude = bands.height * libm::sqrt(share / 8.0);
        waves.push(CheckedWave {
            wave_number: dispersion::wave_number(TAU * frequency, depth),
            direction: measured.as_ref().map_or(deviate, |it| it.direction(frequency, quantile)),
            phase: TAU * random.next(),
            speed: None,
            amplitude,
            horizontal: spectrum.choppiness * amplitude,
            drawn: true,
        });
    }

    if let Some(measured) = measured {
        measured.fit(&mut waves[first..]);
        waves[first..].iter_mut().for_each(|wave| wave.direction += direction);
        return Ok(());
    }
    // Weighted by energy, the directions have just the mean and the spread that were asked for.
    let deviation = libm::sqrt((mean_square - mean * mean).max(0.25));
    for wave in &mut waves[first..] {
        wave.direction = direction + spread * (wave.direction - mean) / deviation;
    }
    Ok(())
}

/// The standard normal distribution's inverse, without its outermost 1% on each side.
fn normal_deviate(quantile: f64) -> f64 {
    let target = 0.98 * (2.0 * quantile - 1.0);
    let mut x = 0.0;
    for _ in 0..8 {
        x -= (libm::erf(x) - target) / (FRAC_2_SQRT_PI * libm::exp(-x * x));
    }
    x / FRAC_1_SQRT_2
}
