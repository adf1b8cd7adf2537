//! `[[sea.spectrum]]`: each kind, and the keys that belong to it.

use super::{Table, Writer};
use crate::Error;
use crate::buoy::BuoyFile;
use wave_core::{Spectrum, SpectrumKind};

struct Kind {
    keys: &'static [&'static str],
    read: fn(&Table<'_>) -> Result<SpectrumKind, Error>,
}

const KINDS: &[(&str, Kind)] = &[
    ("jonswap", Kind { keys: &["height", "period", "gamma"], read: jonswap }),
    ("pierson-moskowitz", Kind { keys: &["height", "period"], read: pierson_moskowitz }),
    ("tma", Kind { keys: &["height", "period", "gamma"], read: tma }),
    ("wind", Kind { keys: &["speed", "fetch"], read: wind }),
    ("buoy", Kind { keys: &["file", "row", "time"], read: buoy }),
    ("table", Kind { keys: &["file", "frequency", "density"], read: measured }),
];

/// Every key that some kind has.
pub(super) fn keys() -> Vec<&'static str> {
    let mut keys = super::keys::<Spectrum>(&["kind"]);
    for key in KINDS.iter().flat_map(|(_, kind)| kind.keys) {
        if !keys.contains(key) {
            keys.push(key);
        }
    }
    keys
}

pub(super) fn read(table: &Table<'_>) -> Result<Spectrum, Error> {
    let kind = table.choice("kind", KINDS)?.ok_or_else(|| table.refuse("kind", "is missing"))?;
    if let Some(key) =
        table.first_key_outside(&super::keys::<Spectrum>(&[&["kind"], kind.keys].concat()))
    {
        let (name, own) = (table.require::<String>("kind")?, kind.keys.join(", "));
        return Err(
            table.refuse(key, format!("does not belong to kind {name:?}, which takes {own}"))
        );
    }
    let mut spectrum: Spectrum = table.settings()?;
    spectrum.kind = (kind.read)(table)?;
    Ok(spectrum)
}

/// Height, period and gamma.
fn peak(table: &Table<'_>) -> Result<(f64, f64, f64), Error> {
    let gamma = table.get("gamma")?.unwrap_or(Spectrum::GAMMA);
    Ok((table.require("height")?, table.require("period")?, gamma))
}

fn jonswap(table: &Table<'_>) -> Result<SpectrumKind, Error> {
    peak(table).map(|(height, period, gamma)| SpectrumKind::Jonswap { height, period, gamma })
}

fn pierson_moskowitz(table: &Table<'_>) -> Result<SpectrumKind, Error> {
    peak(table).map(|(height, period, _)| SpectrumKind::PiersonMoskowitz { height, period })
}

fn tma(table: &Table<'_>) -> Result<SpectrumKind, Error> {
    peak(table).map(|(height, period, gamma)| SpectrumKind::Tma { height, period, gamma })
}

fn wind(table: &Table<'_>) -> Result<SpectrumKind, Error> {
    Ok(SpectrumKind::Wind { speed: table.require("speed")?, fetch: table.get("fetch")? })
}

fn buoy(table: &Table<'_>) -> Result<SpectrumKind, Error> {
    let file = BuoyFile::load(table.path("file")?).map_err(|e| table.blame("file", e))?;
    let (key, spectrum) = match (table.get("row")?, table.get::<String>("time")?) {
        (Some(_), Some(_)) => return Err(table.refuse("time", "and row cannot both be given")),
        (Some(row), None) => ("row", file.row(row)),
        (None, Some(time)) => ("time", time.parse().and_then(|time| file.at(time))),
        (None, None) if file.times().len() == 1 => ("file", file.row(1)),
        (None, None) => {
            let rows = file.times().len();
            return Err(table.refuse("row", format!("or time must choose among {rows} rows")));
        }
    };
    Ok(spectrum.map_err(|e| table.blame(key, e))?.kind)
}

fn measured(table: &Table<'_>) -> Result<SpectrumKind, Error> {
    match (table.has("file"), table.has("frequency") || table.has("density")) {
        (true, false) => {
            let spectrum = crate::spectrum::load(table.path("file")?);
            Ok(spectrum.map_err(|e| table.blame("file", e))?.kind)
        }
        (false, true) => Ok(SpectrumKind::Table {
            frequency: table.require("frequency")?,
            density: table.require("density")?,
        }),
        _ => Err(table.refuse("file", "must be given, or frequency and density, but not both")),
    }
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
        SpectrumKind::Table { ref frequency, ref density } => {
            out.set("kind", "table");
            out.set("frequency", frequency.clone());
            out.set("density", density.clone());
        }
        // With no `kind` the text does not load, so `save` refuses it rather than lose a spectrum.
        _ => {}
    }
    out.settings(spectrum);
}
