//! Waves and spectra
//!
//! A sea state is written in metres whatever your unit, as in a scene file. A direction is where
//! waves travel to: 0 degrees along +X, and 90 along your second axis.

use crate::geometry::{read_axes, wave_axes};
use crate::memory::{Out, at_most, read_all, read_slice, records, write_output};
use crate::status::{Failure, Result, WAVE_UNSET, choose, given, guard, wave_status};
use std::f64::consts::TAU;
use wave_core::axes::Conversion;
use wave_core::{Compass, Sea, Spectrum, SpectrumKind, Wave, dispersion, limits};

/// One Gerstner wave. Give an amplitude, a steepness or both; with only one it is a true trochoid.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_wave {
    /// Set by WAVE_WAVE_INIT.
    pub size: usize,
    /// From crest to crest: 0.05 to 2000 m. Leave it at 0 if you give a period.
    pub wavelength: f64,
    /// Half the height from trough to crest: 0 to 50 m, or WAVE_UNSET.
    pub amplitude: f64,
    /// Wave number times sideways amplitude, from 0 (a sine) through 1 (a cusp), or WAVE_UNSET.
    pub steepness: f64,
    /// Of the crests, in m/s. WAVE_UNSET, the default, follows from wavelength and depth.
    pub speed: f64,
    /// In degrees.
    pub direction: f64,
    /// At the origin at time 0, in degrees: 0 puts a crest there.
    pub phase: f64,
    /// In s, in place of a wavelength, or WAVE_UNSET. It needs physics 2.
    pub period: f64,
}

/// For wave_spectrum.kind: a growing sea. It reads height, period and gamma.
pub const WAVE_JONSWAP: u32 = 0;
/// A fully grown sea. It reads height and period.
pub const WAVE_PIERSON_MOSKOWITZ: u32 = 1;
/// JONSWAP reshaped by the sea's depth. It reads height, period and gamma.
pub const WAVE_TMA: u32 = 2;
/// What a wind raises over deep water. It reads wind_speed and fetch.
pub const WAVE_WIND: u32 = 3;
/// A measured spectrum. It reads frequency, density and row_count.
pub const WAVE_SPECTRUM_TABLE: u32 = 4;
/// A spectrum measured by frequency and direction. It reads frequency, row_count, directions,
/// direction_count, and a density in m^2/Hz per degree for each row and direction. It needs physics 2.
pub const WAVE_SPECTRUM_DIRECTIONAL: u32 = 5;
/// A directional buoy's record: a table that also reads moments. It needs physics 2.
pub const WAVE_SPECTRUM_MOMENTS: u32 = 6;

/// A sea state from which waves are drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_spectrum {
    /// Set by WAVE_SPECTRUM_INIT.
    pub size: usize,
    /// How energy is shared among frequencies. The default is WAVE_JONSWAP.
    pub kind: u32,
    /// How many waves are drawn. The default is 64, and a sea may have 256 in all.
    pub wave_count: u32,
    /// Significant height: 0 to 100 m.
    pub height: f64,
    /// At the peak: 0.1 to 100 s.
    pub period: f64,
    /// Sharpens the peak: 1 to 20. The default is 3.3.
    pub gamma: f64,
    /// 10 m above the water: 0 to 60 m/s.
    pub wind_speed: f64,
    /// Length of open water upwind, in m. WAVE_UNSET, the default, is unlimited.
    pub fetch: f64,
    /// The mean, in degrees. It turns a spectrum that has measured directions.
    pub direction: f64,
    /// Standard deviation of direction: 0 to 180 degrees. The default is 30.
    pub spread: f64,
    /// Sideways amplitude over amplitude: 0 to 10. The default is 1, and more sharpens crests.
    pub choppiness: f64,
    /// Rising, in Hz.
    pub frequency: *const f64,
    /// Variance density at each frequency, in m^2/Hz.
    pub density: *const f64,
    /// How many frequencies there are.
    pub row_count: usize,
    /// Where the waves travel to, in degrees clockwise from +X seen from above, whatever your axes.
    pub directions: *const f64,
    /// How many there are: 2 to 720.
    pub direction_count: usize,
    /// Four numbers a row: alpha1, r1, alpha2 and r2. The angles are measured as `directions` are.
    pub moments: *const f64,
}

records!(wave_wave, wave_spectrum);

/// The period in s of a wave of this length in m, over a depth in m or WAVE_UNSET for deep water.
#[unsafe(no_mangle)]
pub extern "C" fn wave_period_of(wavelength: f64, depth: f64, period: Out<f64>) -> wave_status {
    disperse(wavelength, depth, period, "period", |k, depth| {
        TAU / dispersion::angular_frequency(k, depth)
    })
}

/// Likewise the speed in m/s at which its energy travels.
#[unsafe(no_mangle)]
pub extern "C" fn wave_group_speed_of(wavelength: f64, depth: f64, speed: Out<f64>) -> wave_status {
    disperse(wavelength, depth, speed, "speed", dispersion::group_speed)
}

/// The length in m of a wave of this period, from 0.1 to 100 s, over such a depth.
#[unsafe(no_mangle)]
pub extern "C" fn wave_wavelength_of(period: f64, depth: f64, wavelength: Out<f64>) -> wave_status {
    guard(|| {
        write_output(wavelength, "wavelength", || {
            if !(0.1..=100.0).contains(&period) {
                return Err(Failure::value(format_args!(
                    "period must be from 0.1 to 100 s, got {period}"
                )));
            }
            let depth = Sea::from_waves(&[], 0.0, given(depth))?.depth();
            Ok(TAU / dispersion::wave_number(TAU / period, depth))
        })
    })
}

/// The direction in degrees of waves or a wind that come from a compass bearing. `north` is the
/// direction in which north lies. Both directions are in your axes.
#[unsafe(no_mangle)]
pub extern "C" fn wave_coming_from(
    bearing: f64,
    north: f64,
    axes: Option<&wave_axes>,
    direction: Out<f64>,
) -> wave_status {
    guard(|| {
        write_output(direction, "direction", || {
            if !(limits::ANGLE.contains(&bearing) && limits::ANGLE.contains(&north)) {
                return Err(Failure::value("bearing and north must be from -1e6 to 1e6 degrees"));
            }
            let axes = read_axes(axes)?;
            let compass = Compass { north: axes.inward().heading(north) };
            Ok(axes.outward().heading(compass.coming_from(bearing)))
        })
    })
}

fn disperse(
    wavelength: f64,
    depth: f64,
    out: Out<f64>,
    name: &str,
    formula: fn(f64, Option<f64>) -> f64,
) -> wave_status {
    guard(|| {
        write_output(out, name, || {
            // A sea of this wave has the rules for both numbers.
            let sea = Sea::from_waves(&[Wave::new(wavelength).amplitude(0.0)], 0.0, given(depth))?;
            Ok(formula(TAU / wavelength, sea.depth()))
        })
    })
}

impl Default for wave_wave {
    fn default() -> Self {
        Self::new(&Wave::new(0.0), wave_core::axes::Axes::NATIVE.outward())
    }
}

impl wave_wave {
    pub(crate) fn new(wave: &Wave, to: Conversion) -> Self {
        Self {
            size: 0,
            wavelength: wave.wavelength,
            amplitude: wave.amplitude.unwrap_or(WAVE_UNSET),
            steepness: wave.steepness.unwrap_or(WAVE_UNSET),
            speed: wave.speed.unwrap_or(WAVE_UNSET),
            direction: to.heading(wave.direction),
            phase: wave.phase,
            period: wave.period.unwrap_or(WAVE_UNSET),
        }
    }
}

/// # Safety
/// As [`read_all`].
pub(crate) unsafe fn read_waves(
    array: (*const wave_wave, usize),
    to: Conversion,
) -> Result<Vec<Wave>> {
    let convert = |from: wave_wave| {
        let mut wave =
            Wave::new(from.wavelength).direction(to.heading(from.direction)).phase(from.phase);
        [wave.amplitude, wave.steepness, wave.speed, wave.period] =
            [from.amplitude, from.steepness, from.speed, from.period].map(given);
        wave.period.take_if(|period| *period == 0.0);
        Ok(wave)
    };
    // SAFETY: the caller's promise.
    unsafe { read_all(array, limits::WAVES, ["waves", "wave"], convert) }
}

impl Default for wave_spectrum {
    fn default() -> Self {
        let usual = Spectrum::jonswap(0.0, 0.0);
        Self {
            size: 0,
            kind: WAVE_JONSWAP,
            wave_count: usual.waves as u32,
            height: 0.0,
            period: 0.0,
            gamma: Spectrum::GAMMA,
            wind_speed: 0.0,
            fetch: WAVE_UNSET,
            direction: usual.direction,
            spread: usual.spread,
            choppiness: usual.choppiness,
            frequency: std::ptr::null(),
            density: std::ptr::null(),
            row_count: 0,
            directions: std::ptr::null(),
            direction_count: 0,
            moments: std::ptr::null(),
        }
    }
}

impl wave_spectrum {
    /// A measured one points into `spectrum`.
    pub(crate) fn new(spectrum: &Spectrum, to: Conversion) -> Result<Self> {
        let rest = Self {
            wave_count: spectrum.waves as u32,
            direction: to.heading(spectrum.direction),
            spread: spectrum.spread,
            choppiness: spectrum.choppiness,
            ..Self::default()
        };
        let measured = |kind, frequency: &[f64], density: &[f64]| Self {
            kind,
            frequency: frequency.as_ptr(),
            density: density.as_ptr(),
            row_count: frequency.len(),
            ..rest
        };
        Ok(match spectrum.kind {
            SpectrumKind::Jonswap { height, period, gamma } => {
                Self { kind: WAVE_JONSWAP, height, period, gamma, ..rest }
            }
            SpectrumKind::PiersonMoskowitz { height, period } => {
                Self { kind: WAVE_PIERSON_MOSKOWITZ, height, period, ..rest }
            }
            SpectrumKind::Tma { height, period, gamma } => {
                Self { kind: WAVE_TMA, height, period, gamma, ..rest }
            }
            SpectrumKind::Wind { speed, fetch } => Self {
                kind: WAVE_WIND,
                wind_speed: speed,
                fetch: fetch.unwrap_or(WAVE_UNSET),
                ..rest
            },
            SpectrumKind::Table { ref frequency, ref density } => {
                measured(WAVE_SPECTRUM_TABLE, frequency, density)
            }
            SpectrumKind::Directional { ref frequency, ref directions, ref density } => Self {
                directions: directions.as_ptr(),
                direction_count: directions.len(),
                ..measured(WAVE_SPECTRUM_DIRECTIONAL, frequency, density)
            },
            SpectrumKind::Moments { ref frequency, ref density, ref moments } => Self {
                moments: moments.as_ptr().cast(),
                ..measured(WAVE_SPECTRUM_MOMENTS, frequency, density)
            },
            _ => {
                return Err(Failure::value(
                    "the sea has a kind of spectrum that C cannot describe",
                ));
            }
        })
    }
}

/// # Safety
/// As [`read_all`], and each measured spectrum's arrays are as long as its counts say.
pub(crate) unsafe fn read_spectra(
    array: (*const wave_spectrum, usize),
    to: Conversion,
) -> Result<Vec<Spectrum>> {
    let convert = |from: wave_spectrum| {
        let wave_spectrum { height, period, gamma, row_count, .. } = from;
        let kinds = [
            WAVE_JONSWAP,
            WAVE_PIERSON_MOSKOWITZ,
            WAVE_TMA,
            WAVE_WIND,
            WAVE_SPECTRUM_TABLE,
            WAVE_SPECTRUM_DIRECTIONAL,
            WAVE_SPECTRUM_MOMENTS,
        ];
        let kind = match choose("kind", from.kind, &kinds)? {
            WAVE_JONSWAP => SpectrumKind::Jonswap { height, period, gamma },
            WAVE_PIERSON_MOSKOWITZ => SpectrumKind::PiersonMoskowitz { height, period },
            WAVE_TMA => SpectrumKind::Tma { height, period, gamma },
            WAVE_WIND => SpectrumKind::Wind { speed: from.wind_speed, fetch: given(from.fetch) },
            measured => {
                at_most(row_count, limits::TABLE_ROWS, "rows")?;
                // SAFETY: the caller's promise.
                let array =
                    |first, count, name| unsafe { read_slice(first, count, name).map(Vec::from) };
                let frequency = array(from.frequency, row_count, "frequency")?;
                if measured == WAVE_SPECTRUM_DIRECTIONAL {
                    at_most(from.direction_count, limits::DIRECTIONS, "directions")?;
                    let cells = row_count * from.direction_count;
                    at_most(cells, limits::DIRECTIONAL_CELLS, "densities")?;
                    let directions = array(from.directions, from.direction_count, "directions")?;
                    let density = array(from.density, cells, "density")?;
                    SpectrumKind::Directional { frequency, directions, density }
                } else if measured == WAVE_SPECTRUM_MOMENTS {
                    let density = array(from.density, row_count, "density")?;
                    let moments =
                        array(from.moments, 4 * row_count, "moments")?.as_chunks().0.to_vec();
                    SpectrumKind::Moments { frequency, density, moments }
                } else {
                    SpectrumKind::Table {
                        frequency,
                        density: array(from.density, row_count, "density")?,
                    }
                }
            }
        };
        let spectrum =
            Spectrum::new(kind).direction(to.heading(from.direction)).spread(from.spread);
        Ok(spectrum.choppiness(from.choppiness).waves(from.wave_count as usize))
    };
    // SAFETY: the caller's promise.
    unsafe { read_all(array, limits::WAVES, ["spectra", "spectrum"], convert) }
}
