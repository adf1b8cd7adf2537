//! The units in a `.prj` file: well-known text (WKT) of either version, or ArcInfo's older keywords.

use super::{Crs, Horizontal, is_web_mercator, unit_named};
use crate::limits::PRJ_BYTES;
use crate::{Error, input};
use std::io::ErrorKind;
use std::path::Path;

/// The CRS in the `.prj` that has a grid's name, if there is one.
pub fn beside(grid: &Path) -> Result<Crs, Error> {
    for extension in ["prj", "PRJ"] {
        match input::parse_file(&grid.with_extension(extension), PRJ_BYTES, |text| Ok(parse(text)))
        {
            Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => {}
            other => return other.map_err(|error| error.reason_for("its .prj")),
        }
    }
    Ok(Crs::default())
}

fn parse(text: &str) -> Crs {
    let lower = text.to_lowercase().replace(['“', '”'], "\"");
    let mut crs = wkt(&lower).or_else(|| arcinfo(&lower)).unwrap_or_else(|| {
        let reason = "its .prj gives no unit that is understood".into();
        let is_blank = text.trim().is_empty();
        let horizontal = if is_blank { Horizontal::Unstated } else { Horizontal::Unusable(reason) };
        Crs { horizontal, vertical: None }
    });
    if crs.horizontal == Horizontal::Length(1.0) && is_web_mercator(text) {
        crs.horizontal = Horizontal::WebMercator;
    }
    crs
}

/// What a node of WKT belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Outside,
    Projected,
    Geographic,
    Vertical,
    /// A projection's datum or parameters, which have units of their own.
    Other,
}

/// Walks the nodes, each `KEYWORD[argument, ...]`. `None` if they are cut short or give no unit.
fn wkt(text: &str) -> Option<Crs> {
    let (mut horizontal, mut vertical, mut sign) = (None, None, 1.0);
    // The nodes that are open: each one's keyword, its scope and its arguments so far.
    let mut open: Vec<(&str, Scope, Vec<&str>)> = Vec::new();
    let (mut start, mut quoted) = (0, false);
    for (index, character) in text.char_indices() {
        quoted ^= character == '"';
        if quoted || !matches!(character, '[' | '(' | ',' | ']' | ')') {
            continue;
        }
        let word = text[start..index].trim().trim_matches('"');
        start = index + 1;
        if matches!(character, '[' | '(') {
            let keyword = word.split_whitespace().next_back().unwrap_or_default();
            let scope = match (open.last().map_or(Scope::Outside, |node| node.1), keyword) {
                (Scope::Outside, "projcs" | "projcrs" | "projectedcrs") => Scope::Projected,
                (Scope::Outside, "local_cs" | "engcrs" | "engineeringcrs") => Scope::Projected,
                (Scope::Outside, "geogcs" | "geogcrs" | "geographiccrs") => Scope::Geographic,
                (Scope::Outside, "geodcrs" | "geodeticcrs") => Scope::Geographic,
                (_, "vertcs" | "vert_cs" | "vertcrs" | "verticalcrs") => Scope::Vertical,
                (Scope::Outside, "targetcrs") => Scope::Other,
                (Scope::Outside, _) => Scope::Outside,
                (scope, "axis" | "unit" | "lengthunit")
                | (scope @ Scope::Vertical, "parameter") => scope,
                _ => Scope::Other,
            };
            open.push((keyword, scope, Vec::new()));
            continue;
        }
        let Some(node) = open.last_mut() else { continue };
        node.2.push(word);
        if character == ',' {
            continue;
        }
        let (keyword, scope, arguments) = open.pop()?;
        let number = arguments.get(1).and_then(|word| word.parse::<f64>().ok());
        // A number with a decimal comma is two arguments, of which the first is 0.
        let metres = || number.filter(|size| size.is_normal()).or_else(|| unit_named(arguments[0]));
        match (scope, keyword) {
            (Scope::Geographic, _) => horizontal = horizontal.or(Some(Horizontal::Degrees)),
            (Scope::Projected, "unit" | "lengthunit") => {
                horizontal = horizontal.or(Some(Horizontal::Length(metres()?.abs())));
            }
            (Scope::Vertical, "unit" | "lengthunit") => vertical = Some(metres()?.abs()),
            (Scope::Vertical, "axis") if arguments.get(1) == Some(&"down") => sign = -1.0,
            (Scope::Vertical, "parameter") if arguments[0] == "direction" => {
                sign = number?.signum()
            }
            _ => {}
        }
    }
    let vertical = vertical.map(|unit| sign * unit);
    horizontal.filter(|_| open.is_empty()).map(|horizontal| Crs { horizontal, vertical })
}

/// Lines such as `Projection UTM`, `Units METERS` and `Zunits NO`.
fn arcinfo(text: &str) -> Option<Crs> {
    let value = |key: &str| {
        let mut lines = input::lines(text).map(|(_, line)| line.split_whitespace());
        lines.find_map(|mut words| words.next().filter(|&first| first == key).and(words.next()))
    };
    // A number is how many units make a metre.
    let metres = |word: &str| {
        let count = word.parse::<f64>().ok().filter(|count| count.is_normal());
        unit_named(word).or(count.map(|count| 1.0 / count.abs()))
    };
    let horizontal = match (value("projection")?, value("units")) {
        ("geographic", _) | (_, Some("dd" | "ds" | "dm" | "dms")) => Horizontal::Degrees,
        (_, unit) => Horizontal::Length(metres(unit?)?),
    };
    Some(Crs { horizontal, vertical: value("zunits").and_then(metres) })
}
