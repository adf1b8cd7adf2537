//! `[[sea.spectrum]]`: each kind, and the keys that belong to it.

use super::sea::Context;
use super::{Table, Writer, measured};
use crate::Error;
use wave_core::{Spectrum, SpectrumKind};

struct Kind {
    keys: &'static [&'static str],
    read: fn(&Table<'_>, Context) -> Result<SpectrumKind, Error>,
}

const KINDS: &[(&str, Kind)] = &[
    ("jonswap", Kind { keys: &["height", "period", "gamma"], read: jonswap }),
    ("pierson-moskowitz", Kind { keys: &["height", "period"], read: pierson_moskowitz }),
    ("tma", Kind { keys: &["height", "period", "gamma"], read: tma }),
    ("wind", Kind { keys: &["speed", "fetch"], read: wind }),
    ("buoy", Kind { keys: measured::BUOY_KEYS, read: measured::buoy }),
    ("table", Kind { keys: &["file", "frequency", "density", "moments"], read: measured::table }),
    (
        "directional",
        Kind {
            keys: &["file", "frequency", "directions", "density", "angles"],
            read: measured::directional,
        },
    ),
];

/// The keys of every kind, beside the settings.
const COMMON_KEYS: &[&str] = &["kind", "coming_from"];

/// Every key that some kind has.
pub(super) fn keys() -> Vec<&'static str> {
    let mut keys = super::keys::<Spectrum>(COMMON_KEYS);
    for key in KINDS.iter().flat_map(|(_, kind)| kind.keys) {
        if !keys.contains(key) {
            keys.push(key);
        }
    }
    keys
}

pub(super) fn read(table: &Table<'_>, context: Context) -> Result<Spectrum, Error> {
    let kind = table.choice("kind", KINDS)?.ok_or_else(|| table.refuse("kind", "is missing"))?;
    if let Some(key) =
        table.first_key_outside(&super::keys::<Spectrum>(&[COMMON_KEYS, kind.keys].concat()))
    {
        let (name, own) = (table.require::<String>("kind")?, kind.keys.join(", "));
        return Err(
            table.refuse(key, format!("does not belong to kind {name:?}, which takes {own}"))
        );
    }
    let mut spectrum: Spectrum = table.settings()?;
    spectrum.kind = (kind.read)(table, context)?;
    spectrum.direction = context.bearing(table)?.unwrap_or(spectrum.direction);
    let mut unusable = ["spread", "coming_from"].into_iter().filter(|key| table.has(key));
    if let Some(key) = unusable.next().filter(|_| spectrum.kind.is_directional()) {
        return Err(table.refuse(key, "cannot be given with measured directions"));
    }
    Ok(spectrum)
}

/// Height, period and gamma.
fn peak(table: &Table<'_>) -> Result<(f64, f64, f64), Error> {
    let gamma = table.get("gamma")?.unwrap_or(Spectrum::GAMMA);
    Ok((table.require("height")?, table.require("period")?, gamma))
}

fn jonswap(table: &Table<'_>, _: Context) -> Result<SpectrumKind, Error> {
    peak(table).map(|(height, period, gamma)| SpectrumKind::Jonswap { height, period, gamma })
}

fn pierson_moskowitz(table: &Table<'_>, _: Context) -> Result<SpectrumKind, Error> {
    peak(table).map(|(height, period, _)| SpectrumKind::PiersonMoskowitz { height, period })
}

fn tma(table: &Table<'_>, _: Context) -> Result<SpectrumKind, Error> {
    peak(table).map(|(height, period, gamma)| SpectrumKind::Tma { height, period, gamma })
}

fn wind(table: &Table<'_>, _: Context) -> Result<SpectrumKind, Error> {
    Ok(SpectrumKind::Wind { speed: table.require("speed")?, fetch: table.get("fetch")? })
}

pub(super) fn write(out: &mut Writer, spectrum: &Spectrum) {
    let mut peak = |kind: &str, height: f64, period: f64, gamma: Option<f64>| {
        out.set("kind", kind);
        out.set("height", height);
        out.set("period", period);
        out.set_some("gamma", gamma);
    };
    match spectrum.kind {
        SpectrumKind::Jonswap { height, period, gamma } => {
            peak("jonswap", height, period, Some(gamma));
        }
        SpectrumKind::PiersonMoskowitz { height, period } => {
            peak("pierson-moskowitz", height, period, None);
        }
        SpectrumKind::Tma { height, period, gamma } => peak("tma", height, period, Some(gamma)),
        SpectrumKind::Wind { speed, fetch } => {
            out.set("kind", "wind");
            out.set("speed", speed);
            out.set_some("fetch", fetch);
        }
        SpectrumKind::Table { ref frequency, ref density }
        | SpectrumKind::Moments { ref frequency, ref density, .. } => {
            out.set("kind", "table");
            out.set("frequency", frequency.clone());
            out.set("density", density.clone());
            if let SpectrumKind::Moments { moments, .. } = &spectrum.kind {
                out.set_rows("moments", moments.iter().copied());
            }
        }
        SpectrumKind::Directional { ref frequency, ref directions, ref density } => {
            out.set("kind", "directional");
            out.set("frequency", frequency.clone());
            out.set("directions", directions.clone());
            out.set(
                "density",
                Vec::from_iter(density.chunks(directions.len().max(1)).map(Vec::from)),
            );
        }
        // With no `kind` the text does not load, so `save` refuses it rather than lose a spectrum.
        _ => {}
    }
    if spectrum.kind.is_directional() {
        out.changed_settings(spectrum)
    } else {
        out.settings(spectrum)
    }
}
