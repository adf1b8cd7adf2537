//! Tells NDBC's files of wave directions from those of spectral density.
//!
//! A station has five files of one layout: the density, the bearings α1 and α2 in degrees, and the
//! spreading coefficients r1 and r2, which lie from 0 to 1 and which archives give in hundredths.
//! Realtime files name their quantity in the header. Archives do not, but physics tells them apart:
//! short waves break, so their density is tiny, whereas the other four do not fall with frequency.

use std::f64::consts::TAU;
use std::ops::Range;
use std::path::Path;
use wave_core::GRAVITY;

/// How the message of a file of directions ends.
pub const ADVICE: &str = "spectral densities are in the station's file that has a w before the \
                          year, or that ends in .data_spec";

/// Phillips's constant: a saturated sea has the density α·g²·(2π)⁻⁴·f⁻⁵, in m²/Hz.
const PHILLIPS: f64 = 0.0081;

/// The four quantities, as realtime headers and scene files name them.
pub const QUANTITIES: [&str; 4] = ["alpha1", "alpha2", "r1", "r2"];

/// The quantity that a column title of a realtime file of directions names.
pub fn quantity(title: &str) -> Option<&'static str> {
    QUANTITIES.into_iter().find(|&name| title.split('_').next() == Some(name))
}

/// Whether a file is named as an archive of directions: the station, one of four letters, the year.
pub fn is_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = name.split('.').next().unwrap_or_default().as_bytes();
    matches!(stem, [_, _, _, _, _, b'd' | b'i' | b'j' | b'k', _, _, _, _])
        && stem[..5].iter().chain(&stem[6..]).all(u8::is_ascii_digit)
}

/// Whether a row's values cannot be densities, or `None` if it has too few high frequencies to tell.
/// Each bin is a frequency in hertz and its value.
pub fn is_directional(bins: &[[f64; 2]]) -> Option<bool> {
    let count = |band: &Range<f64>| bins.iter().filter(|[f, _]| band.contains(f)).count();
    // Whether a band has at least `least` bins, of which most are above `level`.
    let is_above = |band: Range<f64>, least: usize, level: &dyn Fn(f64) -> f64| {
        let above = bins.iter().filter(|&&[f, value]| band.contains(&f) && value > level(f));
        count(&band) >= least && 2 * above.count() > count(&band)
    };
    let saturated = |f: f64| PHILLIPS * GRAVITY * GRAVITY / TAU.powi(4) / f.powi(5);
    // Bearings and hundredths are far above any sea's tail, which reaches about 3 times saturation.
    let is_large = is_above(0.15..f64::MAX, 1, &|f| (10.0 * saturated(f)).max(5.0));
    // As fractions, r1 and r2 would be a small sea with strong ripples, or with those and 20 s swell.
    let has_ripples = |level: f64| is_above(0.35..f64::MAX, 3, &|_| level);
    let is_fraction = bins.iter().all(|&[_, value]| value <= 1.0)
        && (has_ripples(0.2) || has_ripples(0.05) && is_above(0.0..0.05, 2, &|_| 0.05));
    let is_directional = is_large || is_fraction;
    (is_directional || count(&(0.25..f64::MAX)) >= 2).then_some(is_directional)
}
