//! The kinds of `[[sea.spectrum]]` that were measured: buoy records and tables.

use super::Table;
use super::body::one_of;
use super::sea::Context;
use crate::Error;
use crate::buoy::{BuoyFile, QUANTITIES, Time};
use wave_core::{Change, SeaDesc, Spectrum, SpectrumKind};

pub(super) const BUOY_KEYS: &[&str] =
    &["file", "row", "time", "rows", "until", "directional", "alpha1", "alpha2", "r1", "r2"];

/// The key that makes a buoy's table a range of records.
pub(super) fn range_key(table: &Table<'_>) -> Option<&'static str> {
    ["rows", "until"].into_iter().find(|key| table.has(key))
}

fn open(table: &Table<'_>, context: Context) -> Result<BuoyFile, Error> {
    context.need_physics_2(table, &BUOY_KEYS[3..])?;
    let path = table.path("file")?;
    let file = BuoyFile::load(&path).map_err(|e| table.blame("file", e))?;
    let named = QUANTITIES.into_iter().find(|key| table.has(key));
    let (key, paths) = match (table.get("directional")?, named) {
        (Some(false), Some(key)) => return Err(table.refuse(key, "needs directional = true")),
        (None | Some(false), None) => return Ok(file),
        (_, None) => (
            "directional",
            BuoyFile::direction_files(&path).map_err(|e| table.blame("directional", e))?,
        ),
        (_, Some(key)) => {
            let [a, b, c, d] = QUANTITIES.map(|key| table.path(key));
            (key, [a?, b?, c?, d?])
        }
    };
    file.with_directions(&paths, context.compass).map_err(|e| table.blame(key, e))
}

fn time(table: &Table<'_>, key: &str) -> Result<Time, Error> {
    table.require::<String>(key)?.parse().map_err(|e| table.blame(key, e))
}

/// The weather of a table that has a [`range_key`].
pub(super) fn records(
    table: &Table<'_>,
    context: Context,
    sea: impl Fn(Spectrum) -> SeaDesc,
) -> Result<(SeaDesc, Vec<Change>), Error> {
    let file = open(table, context)?;
    one_of(table, &["row", "rows", "until"])?;
    let (key, times) = match one_of(table, &["time", "rows"])? {
        Some("rows") => {
            ("rows", file.span(table.require("rows")?).map_err(|e| table.blame("rows", e))?)
        }
        _ => ("until", time(table, "time")?..=time(table, "until")?),
    };
    file.weather(times, sea).map_err(|e| table.blame(key, e))
}

/// One record, or the first of a range.
pub(super) fn buoy(table: &Table<'_>, context: Context) -> Result<SpectrumKind, Error> {
    if let Some(key) = range_key(table) {
        if !table.is_under("sea") {
            return Err(table.refuse(key, "can be given only in [[sea.spectrum]]"));
        }
        let (mut first, _) = records(table, context, |record| SeaDesc::default().spectrum(record))?;
        return Ok(first.spectra.remove(0).kind);
    }
    let file = open(table, context)?;
    let (key, spectrum) = match (table.get("row")?, table.has("time")) {
        (Some(_), true) => return Err(table.refuse("time", "and row cannot both be given")),
        (Some(row), false) => ("row", file.row(row)),
        (None, true) => ("time", file.at(time(table, "time")?)),
        (None, false) if file.times().len() == 1 => ("file", file.row(1)),
        (None, false) => {
            let rows = file.times().len();
            return Err(table.refuse("row", format!("or time must choose among {rows} rows")));
        }
    };
    Ok(spectrum.map_err(|e| table.blame(key, e))?.kind)
}

/// Whether the table names a file in place of these keys.
fn is_in_file(table: &Table<'_>, keys: &[&str], listed: &str) -> Result<bool, Error> {
    match (table.has("file"), keys.iter().any(|key| table.has(key))) {
        (file, inline) if file != inline => Ok(file),
        _ => Err(table.refuse("file", format_args!("must be given, or {listed}, but not both"))),
    }
}

pub(super) fn table(table: &Table<'_>, context: Context) -> Result<SpectrumKind, Error> {
    if is_in_file(table, &["frequency", "density", "moments"], "frequency and density")? {
        let spectrum = crate::spectrum::load(table.path("file")?);
        return Ok(spectrum.map_err(|e| table.blame("file", e))?.kind);
    }
    context.need_physics_2(table, &["moments"])?;
    let (frequency, density) = (table.require("frequency")?, table.require("density")?);
    Ok(match table.get("moments")? {
        Some(moments) => SpectrumKind::Moments { frequency, density, moments },
        None => SpectrumKind::Table { frequency, density },
    })
}

pub(super) fn directional(table: &Table<'_>, context: Context) -> Result<SpectrumKind, Error> {
    context.need_physics_2(table, &["kind"])?;
    let from = context.compass.coming_from(0.0);
    let turns = [("coming-from", from), ("going-to", from - 180.0), ("scene", 0.0)];
    let turn = table.choice("angles", &turns)?.copied();
    let inline = ["frequency", "directions", "density"];
    let mut kind = if is_in_file(table, &inline, "frequency, directions and density")? {
        if turn.is_none() {
            let rule = "must say what the file's directions are: compass bearings that waves are \
                        \"coming-from\" or \"going-to\", or the \"scene\"'s own";
            return Err(table.refuse("angles", rule));
        }
        let spectrum = crate::spectrum::load_directional(table.path("file")?);
        spectrum.map_err(|e| table.blame("file", e))?.kind
    } else {
        let (frequency, directions): (_, Vec<f64>) =
            (table.require("frequency")?, table.require("directions")?);
        let rows: Vec<Vec<f64>> = table.require("density")?;
        if let Some(row) = rows.iter().position(|row| row.len() != directions.len()) {
            let rule = format!("must have a value for each direction in row {}", row + 1);
            return Err(table.refuse("density", rule));
        }
        SpectrumKind::Directional { frequency, directions, density: rows.concat() }
    };
    if let SpectrumKind::Directional { directions, .. } = &mut kind {
        directions.iter_mut().for_each(|direction| *direction += turn.unwrap_or_default());
    }
    Ok(kind)
}
