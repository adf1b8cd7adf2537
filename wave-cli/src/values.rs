//! Parses the values of options that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wave_core::glam::DVec3;

/// One of a list of named choices, in any letter case.
pub fn choice<T: Copy + Send + Sync + 'static>(
    all: &[(&'static str, T)],
) -> impl TypedValueParser<Value = T> + use<T> {
    let all = all.to_vec();
    PossibleValuesParser::new(all.iter().map(|(name, _)| *name)).try_map(move |word| {
        let found = all.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        found.map(|(_, choice)| *choice).ok_or("no such choice")
    })
}

/// `WxH`. The adapter decides how large a side may be.
pub fn size(text: &str) -> Result<[u32; 2], &'static str> {
    list(text, &['x', 'X', '×']).ok_or("expected a width and a height, such as 1280x720")
}

/// `X,Y,Z`.
pub fn point(text: &str) -> Result<DVec3, &'static str> {
    list(text, &[',']).map(DVec3::from_array).ok_or("expected three numbers, such as 30,7,-12.5")
}

/// `AZIMUTH,ELEVATION`.
pub fn sun(text: &str) -> Result<[f32; 2], &'static str> {
    list(text, &[',']).ok_or("expected two numbers, such as 200,4")
}

/// `N` numbers, separated by commas.
pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    list(text, &[',']).ok_or(format!("must be {N} numbers with commas between"))
}

fn list<T: std::str::FromStr, const N: usize>(text: &str, separators: &[char]) -> Option<[T; N]> {
    let items: Option<Vec<T>> =
        text.split(separators).map(|item| item.trim().parse().ok()).collect();
    items?.try_into().ok()
}
