//! Chooses the channel that holds the heights, in a file that has several.

use crate::Error;
use crate::error::quote;

/// The most channels or bands in a height map.
pub const CHANNELS: usize = 64;

const HEIGHT_NAMES: &[&str] =
    &["height", "heights", "heightmap", "heightfield", "elevation", "terrain"];

/// Refuses a count of channels that is past the limit.
pub fn check_count(count: usize) -> Result<(), Error> {
    if count > CHANNELS {
        let rule = format_args!("a height map must have at most {CHANNELS} channels");
        return Err(Error::new(format_args!("{rule}, got {count}")));
    }
    Ok(())
}

/// The index of the channel that is `wanted`, by its name or its number from 1. With none it is the
/// one that plainly holds heights. A name's dots separate layers, as in `height.R`.
pub fn choose(names: &[String], wanted: Option<&str>) -> Result<usize, Error> {
    let list = || names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", ");
    if let Some(wanted) = wanted {
        let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&i| i < names.len());
        let found = (names.iter().position(|name| name == wanted))
            .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
        return found.or_else(numbered).ok_or_else(|| {
            Error::new(format_args!("channel must be one of {}, got {}", list(), quote(wanted)))
        });
    }
    // Red stands for its layer's colours, and alpha is no height.
    let has = |layer: &str, last: &str| names.iter().any(|name| split(name) == (layer, last));
    let candidates = (0..names.len()).filter(|&index| match split(&names[index]) {
        _ if names.len() == 1 => true,
        (layer, "G" | "B") => !has(layer, "R"),
        (layer, "RY" | "BY") => !has(layer, "Y"),
        (_, last) => last != "A" && !last.eq_ignore_ascii_case("alpha"),
    });
    let candidates: Vec<usize> = candidates.collect();
    let is_likely = |&index: &usize| {
        let is_height =
            |part: &str| HEIGHT_NAMES.iter().any(|name| name.eq_ignore_ascii_case(part));
        matches!(names[index].as_str(), "R" | "Y") || names[index].split('.').any(is_height)
    };
    let likely: Vec<usize> = candidates.iter().copied().filter(is_likely).collect();
    match (&candidates[..], &likely[..]) {
        (&[only], _) | (_, &[only]) => Ok(only),
        _ => Err(Error::new(format_args!(
            "channel is missing, and any of these could hold the heights: {}",
            list()
        ))),
    }
}

/// A channel's layer and its own name.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}
