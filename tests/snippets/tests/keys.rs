//! Generates the manual's tables of keys from the core's declarations, and checks that the committed
//! ones have not drifted. `cargo xtask manual` writes them.
//!
//! A table is found by its header. Rows for declared keys come first, and are generated. Any other
//! rows, for lists, files and nested tables, are written by hand and kept.

use serde::Serialize;
use std::ops::RangeInclusive;
use std::path::Path;
use std::{env, fs};
use wave_core::disturbance::{Calm, GreatWave, Splash};
use wave_core::float::{Coefficients, Foil, HullDesc, Probe, Propeller, Thruster};
use wave_core::look::{self, Settings};
use wave_core::settings::{Declared, Value};
use wave_core::site::{Lake, River, RiverPoint, SiteDesc, Surf};
use wave_core::world::{Behaviour, Line};
use wave_core::{SeaDesc, Spectrum, Tide, Wave, Wind};

/// Each table's name in a scene file, with its generated rows.
fn tables() -> Vec<(&'static str, Vec<String>)> {
    vec![
        ("[sea]", physical::<SeaDesc>()),
        ("[[sea.wave]]", physical::<Wave>()),
        ("[[sea.spectrum]]", physical::<Spectrum>()),
        ("[sea.wind]", physical::<Wind>()),
        ("[sea.tide]", physical::<Tide>()),
        ("[sea.surf]", physical::<Surf>()),
        ("[site]", physical::<SiteDesc>()),
        ("[[lake]]", physical::<Lake>()),
        ("[[river]]", physical::<River>()),
        ("[[river.point]]", physical::<RiverPoint>()),
        ("[body.hull]", [physical::<HullDesc>(), physical::<Coefficients>()].concat()),
        ("[[body.probe]]", physical::<Probe>()),
        ("[[body.propeller]]", physical::<Propeller>()),
        ("[[body.foil]]", physical::<Foil>()),
        ("[[body.fitting]]", physical::<Thruster>()),
        ("[[body]]", physical::<Behaviour>()),
        ("[[line]]", physical::<Line>()),
        ("[[splash]]", physical::<Splash>()),
        ("[[great_wave]]", physical::<GreatWave>()),
        ("[[calm]]", physical::<Calm>()),
        ("[sky]", visual::<look::Sky>()),
        ("[[light]]", visual::<look::Light>()),
        ("[terrain]", visual::<look::Terrain>()),
        ("[look]", visual::<look::Look>()),
        ("[look.realistic]", visual::<look::Realistic>()),
        ("[look.cartoon]", visual::<look::Cartoon>()),
        ("[look.foam]", visual::<look::Foam>()),
        ("[look.shore]", visual::<look::Shore>()),
        ("[look.wakes]", visual::<look::Wakes>()),
        ("[look.underwater]", visual::<look::Underwater>()),
        ("[look.effects]", visual::<look::Effects>()),
        ("[look.detail]", visual::<look::Detail>()),
        ("[[look.detail.layer]]", visual::<look::Layer>()),
    ]
}

/// A number as a scene file would have it.
fn number(value: f64) -> String {
    let is_count = value == f64::from(u32::MAX);
    let is_plain = is_count || value == 0.0 || (1e-3..1e6).contains(&value.abs());
    if is_plain { format!("{value}") } else { format!("{value:e}") }
}

fn range(range: &RangeInclusive<f64>, unit: &str) -> String {
    let (low, high) = (*range.start(), *range.end());
    let span = if low == -high {
        format!("±{}", number(high))
    } else {
        format!("{} to {}", number(low), number(high))
    };
    format!("{span} {unit}")
        .replace(" degrees", "°")
        .replace('-', "−")
        .replace("e−", "e-")
        .trim()
        .into()
}

fn row(key: &str, default: &str, range: &str, meaning: &str) -> String {
    format!("| `{key}` | {default} | {range} | {} |", meaning.trim_end_matches('.'))
        .replace("  ", " ")
}

fn physical<T: Declared>() -> Vec<String> {
    let blank = T::blank();
    let rows = blank.values().map(|(setting, value)| {
        let default = match (setting.unset, value) {
            _ if setting.required => "required".into(),
            (Some(words), _) => words.into(),
            (None, Value::Number(value)) => number(value),
            (None, Value::Count(count)) => count.to_string(),
            (None, Value::Seed(seed)) => seed.to_string(),
            (None, Value::Switch(on)) => format!("`{on}`"),
            (None, Value::Point(point)) => format!("`{point}`"),
            (None, Value::Vector(vector)) => format!("`{vector}`"),
            (None, _) => panic!("{} must say what leaving it out means", setting.name),
        };
        let limits = setting.range.as_ref().map(|limits| range(limits, setting.unit));
        row(setting.name, &default, &limits.unwrap_or_default(), setting.about)
    });
    rows.collect()
}

fn visual<T: Settings + Default + Serialize>() -> Vec<String> {
    let wide = |value: f32| value.to_string().parse::<f64>().unwrap();
    let mut table = T::default();
    let others = toml::Table::try_from(&table).unwrap();
    let rows = T::MEANINGS.iter().filter_map(|&(key, meaning)| {
        if let Some(setting) = table.numbers().find(|setting| setting.name == key) {
            let limits = wide(*setting.range.start())..=wide(*setting.range.end());
            return Some(row(
                key,
                &number(wide(*setting.value)),
                &range(&limits, setting.unit),
                meaning,
            ));
        }
        if let Some((_, colour)) = table.colours().find(|colour| colour.0 == key) {
            let [r, g, b] = colour.map(|channel| (255.0 * channel).round() as u8);
            return Some(row(key, &format!("`\"#{r:02x}{g:02x}{b:02x}\"`"), "", meaning));
        }
        let default = others.get(key).filter(|value| value.is_bool() || value.is_str())?;
        Some(row(key, &format!("`{default}`"), "", meaning))
    });
    rows.collect()
}

/// The page with this table's rows made anew, if it has the table.
fn regenerate(page: &str, name: &str, rows: &[String]) -> Option<String> {
    let header = format!("| `{name}` | Default | Range | Meaning |\n|---|---|---|---|\n");
    let (before, rest) = page.split_once(&header)?;
    let key = |row: &str| row.split('|').nth(1).map(str::to_owned);
    let mut lines = rest.split_inclusive('\n').peekable();
    let old = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('|')));
    let by_hand: String = old.filter(|old| rows.iter().all(|new| key(new) != key(old))).collect();
    Some(format!("{before}{header}{}\n{by_hand}{}", rows.join("\n"), lines.collect::<String>()))
}

#[test]
fn the_tables_of_keys_are_what_the_declarations_give() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let mut paths: Vec<_> =
        fs::read_dir(docs).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    for (name, rows) in tables() {
        let mut found = 0;
        for path in &paths {
            let page = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
            let Some(fresh) = regenerate(&page, name, &rows) else { continue };
            found += 1;
            if env::var_os("TROCHOID_ACCEPT").is_some() {
                fs::write(path, fresh).unwrap();
            } else {
                assert!(fresh == page, "the table {name} has drifted: run cargo xtask manual");
            }
        }
        assert_eq!(found, 1, "the manual must have one table headed {name}");
    }
}
