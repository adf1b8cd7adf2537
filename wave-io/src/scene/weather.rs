//! `[[weather]]`, and the weather that a range of a buoy's records makes.

use super::sea::{self, Context};
use super::{Table, Writer, measured};
use crate::Error;
use crate::limits::{WEATHER_DENSITIES, WEATHER_FILES};
use wave_core::{Change, Sea, SeaDesc, SpectrumKind, limits};

const KEYS: &[&str] = &["start", "duration", "seed", "current", "wind", "tide", "wave", "spectrum"];

/// Each change keeps what it leaves out from the one that starts before it.
pub(super) fn read(
    root: &Table<'_>,
    first: &SeaDesc,
    context: Context,
) -> Result<Vec<Change>, Error> {
    context.need_physics_2(root, &["weather"])?;
    let (mut timed, mut files, mut total) = (Vec::new(), 0, 0);
    for table in root.tables("weather", KEYS, limits::CHANGES)? {
        let spectra = table.open_tables("spectrum", limits::WAVES)?;
        files += spectra.iter().filter(|spectrum| spectrum.has("file")).count();
        if files > WEATHER_FILES {
            let rule = format_args!("may name at most {WEATHER_FILES} files in all the weather");
            return Err(table.refuse("spectrum", rule));
        }
        timed.push((table.check("start", table.require("start")?, limits::TIME, "s")?, table));
    }
    timed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut changes = from_records(root, first, context, timed.is_empty())?;
    for (start, table) in timed {
        if changes.last().is_some_and(|last| last.start == start) {
            return Err(table.refuse("start", "must differ from every other change's"));
        }
        let longest = *limits::TIME.end();
        let duration = table.check("duration", table.require("duration")?, 0.01..=longest, "s")?;
        let mut target = changes.last().map_or(first, |last| &last.target).clone();
        target.seed = table.get("seed")?.unwrap_or(target.seed);
        target.current = table.get::<[f64; 2]>("current")?.map_or(target.current, Into::into);
        let target = sea::with_waves(&table, target, context)?;
        total += densities(&target);
        check_densities(total, &table, "spectrum")?;
        changes.push(Change::new(target, start, duration));
    }
    Ok(changes)
}

fn densities(desc: &SeaDesc) -> usize {
    let each = desc.spectra.iter().map(|spectrum| match &spectrum.kind {
        SpectrumKind::Table { density, .. }
        | SpectrumKind::Directional { density, .. }
        | SpectrumKind::Moments { density, .. } => density.len(),
        _ => 0,
    });
    each.sum()
}

fn check_densities(total: usize, table: &Table<'_>, key: &str) -> Result<(), Error> {
    if total <= WEATHER_DENSITIES {
        return Ok(());
    }
    let rule = format_args!(
        "makes over {WEATHER_DENSITIES} measured densities in all the weather, where each change \
         counts those that it keeps: use fewer changes or smaller tables"
    );
    Err(table.refuse(key, rule))
}

/// The changes that follow the first record, if one of the sea's spectra is a range of records.
fn from_records(
    root: &Table<'_>,
    first: &SeaDesc,
    context: Context,
    is_only_weather: bool,
) -> Result<Vec<Change>, Error> {
    let Some(water) = root.open_table("sea")? else { return Ok(Vec::new()) };
    let tables = water.open_tables("spectrum", limits::WAVES)?;
    let mut ranges = tables
        .iter()
        .enumerate()
        .filter_map(|(index, table)| Some((index, table, measured::range_key(table)?)));
    let Some((index, table, key)) = ranges.next() else { return Ok(Vec::new()) };
    if ranges.next().is_some() || !is_only_weather {
        return Err(
            table.refuse(key, "makes the weather, so there can be no [[weather]] or second range")
        );
    }
    let (_, mut changes) =
        measured::records(table, context, |record| SeaDesc::default().spectrum(record))?;
    check_densities(changes.len().saturating_mul(densities(first)), table, key)?;
    for change in &mut changes {
        let record = std::mem::replace(&mut change.target, first.clone()).spectra.remove(0);
        change.target.spectra[index].kind = record.kind;
        Sea::new(&change.target).map_err(|error| table.blame(key, Error::new(error)))?;
    }
    Ok(changes)
}

/// Writes what each change alters.
pub(super) fn write(out: &mut Writer, first: &SeaDesc, changes: &[Change]) {
    let (mut before, mut changes) = (first, Vec::from_iter(changes));
    changes.sort_by(|a, b| a.start.total_cmp(&b.start));
    for Change { target, start, duration, .. } in changes {
        out.item("weather");
        out.set("start", *start);
        out.set("duration", *duration);
        if target.seed != before.seed {
            out.set_u64("seed", target.seed);
        }
        if target.current != before.current {
            out.set_list("current", target.current);
        }
        let waves = (target.waves != before.waves).then_some(&target.waves[..]);
        let spectra = (target.spectra != before.spectra).then_some(&target.spectra[..]);
        for (key, count) in [("wave", waves.map(<[_]>::len)), ("spectrum", spectra.map(<[_]>::len))]
        {
            out.set_some(key, (count == Some(0)).then(Vec::<f64>::new));
        }
        sea::write_wind(out, "weather", target.wind, before.wind);
        sea::write_tide(out, "weather", target.tide, before.tide);
        sea::write_waves(out, "weather", waves.unwrap_or_default(), spectra.unwrap_or_default());
        before = target;
    }
}

impl super::Scene {
    /// Adds the scene's changes of weather to a sea that was built from its `sea`.
    /// [`build_sea`](Self::build_sea) does this itself.
    ///
    /// # Errors
    /// If the core refuses a change.
    pub fn apply_weather(&self, sea: &mut Sea) -> Result<(), Error> {
        for (change, number) in self.weather.iter().zip(1..) {
            let (mut change, own) = (change.clone(), &self.sea);
            let target = &mut change.target;
            (target.level, target.depth) = (own.level, own.depth);
            (target.density, target.repeat) = (own.density, own.repeat);
            let refuse = |error| Error::new(error).reason_for(format_args!("weather {number}"));
            sea.apply(&change).map_err(refuse)?;
        }
        Ok(())
    }
}
