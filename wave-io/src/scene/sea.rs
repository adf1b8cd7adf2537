//! `[sea]` and its `[[sea.wave]]` tables.

use super::{Format, Table, Writer, keys, spectrum};
use crate::Error;
use wave_core::{Sea, SeaDesc, Spectrum, Wave, limits};

pub(super) fn read(root: &Table<'_>, format: Format) -> Result<SeaDesc, Error> {
    let others = ["physics", "wave", "spectrum", "surf", "noise"];
    let table = root.table("sea", &keys::<SeaDesc>(&others))?;
    let physics = format.read_physics(table.as_ref())?;
    match table {
        Some(table) => with_waves(&table, table.settings::<SeaDesc>()?.physics(physics)),
        None => Ok(SeaDesc::default().physics(physics)),
    }
}

/// Adds the waves and spectra of the sea's or a lake's table to `desc`, and checks the whole.
pub(super) fn with_waves(water: &Table<'_>, mut desc: SeaDesc) -> Result<SeaDesc, Error> {
    let waves = wave_tables(water)?;
    let spectra = water.tables("spectrum", &spectrum::keys(), limits::WAVES)?;
    desc.waves = waves.iter().map(Table::settings).collect::<Result<_, _>>()?;
    desc.spectra = spectra.iter().map(spectrum::read).collect::<Result<_, _>>()?;
    Sea::new(&desc).map_err(|error| {
        let item = match error.item() {
            Some(("wave", index)) => waves.get(index),
            Some(("spectrum", index)) => spectra.get(index),
            _ => None,
        };
        item.unwrap_or(water).blame_core(&error)
    })?;
    Ok(desc)
}

pub(super) fn wave_tables<'a>(water: &Table<'a>) -> Result<Vec<Table<'a>>, Error> {
    water.tables("wave", &keys::<Wave>(&[]), limits::WAVES)
}

pub(super) fn write(out: &mut Writer, desc: &SeaDesc, format: Format) {
    out.table("sea");
    out.set_some("physics", format.physics_key(desc.physics));
    out.settings(desc);
    write_waves(out, "sea", &desc.waves, &desc.spectra);
}

/// `water` is the name of the table that they belong to.
pub(super) fn write_waves(out: &mut Writer, water: &str, waves: &[Wave], spectra: &[Spectrum]) {
    for wave in waves {
        out.item(&format!("{water}.wave"));
        out.settings(wave);
    }
    for spectrum in spectra {
        out.item(&format!("{water}.spectrum"));
        spectrum::write(out, spectrum);
    }
}
