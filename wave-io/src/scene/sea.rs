//! `[sea]`, and the tables of waves and wind that it shares with lakes and the weather.

use super::body::one_of;
use super::{Format, Table, Writer, keys, spectrum};
use crate::Error;
use wave_core::settings::Declared;
use wave_core::{Compass, Physics, Sea, SeaDesc, Spectrum, Tide, Wave, Wind, limits};

/// What `[sea]` settles for every table of water.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub physics: Physics,
    pub compass: Compass,
}

impl Context {
    /// Refuses these keys under physics 1.
    pub fn need_physics_2(self, table: &Table<'_>, keys: &[&str]) -> Result<(), Error> {
        match keys.iter().find(|key| table.has(key)) {
            Some(key) if self.physics == Physics::V1 => Err(table.refuse(key, "needs physics 2")),
            _ => Ok(()),
        }
    }

    /// The direction that `coming_from` gives, if the table has that.
    pub fn bearing(self, table: &Table<'_>) -> Result<Option<f64>, Error> {
        one_of(table, &["direction", "coming_from"])?;
        self.need_physics_2(table, &["coming_from"])?;
        let bearing = table.get_in("coming_from", -360.0..=360.0, "degrees")?;
        Ok(bearing.map(|bearing| self.compass.coming_from(bearing)))
    }
}

pub(super) fn read(root: &Table<'_>, format: Format) -> Result<(SeaDesc, Context), Error> {
    let others = ["physics", "north", "wind", "tide", "wave", "spectrum", "surf", "noise"];
    let table = root.table("sea", &keys::<SeaDesc>(&others))?;
    let physics = format.read_physics(table.as_ref())?;
    let mut context = Context { physics, compass: Compass::default() };
    let Some(table) = table else { return Ok((SeaDesc::default().physics(physics), context)) };
    context.need_physics_2(&table, &["north", "wind", "tide"])?;
    let north = table.get_in("north", -360.0..=360.0, "degrees")?;
    context.compass.north = north.unwrap_or(context.compass.north);
    let desc = table.settings::<SeaDesc>()?.physics(physics);
    Ok((with_waves(&table, desc, context)?, context))
}

/// Gives `desc` whichever of waves, spectra, wind and tide the table of the sea, a lake or a change has,
/// and checks the whole.
pub(super) fn with_waves(
    water: &Table<'_>,
    mut desc: SeaDesc,
    context: Context,
) -> Result<SeaDesc, Error> {
    let waves = water.tables("wave", &keys::<Wave>(&["coming_from"]), limits::WAVES)?;
    let spectra = water.tables("spectrum", &spectrum::keys(), limits::WAVES)?;
    let wind = water.table("wind", &keys::<Wind>(&["coming_from"]))?;
    let tide = water.table("tide", &keys::<Tide>(&[]))?;
    if water.has("wave") {
        desc.waves = waves.iter().map(|wave| read_wave(wave, context)).collect::<Result<_, _>>()?;
    }
    if water.has("spectrum") {
        let each = spectra.iter().map(|table| spectrum::read(table, context));
        desc.spectra = each.collect::<Result<_, _>>()?;
    }
    if let Some(table) = &wind {
        desc.wind = read_wind(table, desc.wind, context)?;
    }
    if let Some(table) = &tide {
        desc.tide = table.settings_over(desc.tide)?;
        let Tide { amplitude, period, .. } = desc.tide;
        if amplitude > 0.0 && desc.repeat.is_some_and(|repeat| repeat <= 0.5 * period) {
            table.warn("amplitude", "the tide stands still, as its period is over twice repeat");
        }
    }
    Sea::new(&desc).map_err(|error| {
        let item = match error.item() {
            Some(("wave", index)) => waves.get(index),
            Some(("spectrum", index)) => spectra.get(index),
            _ => [&wind, &tide].into_iter().flatten().find(|table| table.has(error.field())),
        };
        item.unwrap_or(water).blame_core(&error)
    })?;
    for warning in desc.warnings().into_iter().filter(|_| context.physics >= Physics::V2) {
        let (list, index) = warning.item;
        if let Some(table) = if list == "wave" { waves.get(index) } else { spectra.get(index) } {
            // The table's label names the item already.
            table.warn("height", warning.to_string().split_once(": ").unwrap_or_default().1);
        }
    }
    Ok(desc)
}

pub(super) fn read_wave(table: &Table<'_>, context: Context) -> Result<Wave, Error> {
    let mut wave: Wave = table.settings()?;
    context.need_physics_2(table, &["period"])?;
    one_of(table, &["wavelength", "period"])?
        .ok_or_else(|| table.refuse("wavelength", "is missing"))?;
    wave.direction = context.bearing(table)?.unwrap_or(wave.direction);
    Ok(wave)
}

/// What stands for a wind's speed or direction that follows from the spectra.
const FROM_SPECTRA: &str = "auto";

/// `wind` with the table's keys.
fn read_wind(table: &Table<'_>, mut wind: Wind, context: Context) -> Result<Wind, Error> {
    for (key, field) in [("speed", &mut wind.speed), ("direction", &mut wind.direction)] {
        *field = match table.get::<String>(key) {
            Ok(Some(word)) if word.trim().eq_ignore_ascii_case(FROM_SPECTRA) => None,
            _ => table.get(key)?.or(*field),
        };
    }
    wind.direction = context.bearing(table)?.or(wind.direction);
    wind.gusts = table.get("gusts")?.unwrap_or(wind.gusts);
    Ok(wind)
}

pub(super) fn write(out: &mut Writer, desc: &SeaDesc, format: Format) {
    out.table("sea");
    out.set_some("physics", format.physics_key(desc.physics));
    out.settings(desc);
    write_wind(out, "sea", desc.wind, Wind::blank());
    write_tide(out, "sea", desc.tide, Tide::blank());
    write_waves(out, "sea", &desc.waves, &desc.spectra);
}

/// Writes the keys in which `wind` differs from the one before.
pub(super) fn write_wind(out: &mut Writer, water: &str, wind: Wind, before: Wind) {
    if wind == before {
        return;
    }
    out.table(&format!("{water}.wind"));
    for (key, [new, old]) in [
        ("speed", [wind.speed, before.speed]),
        ("direction", [wind.direction, before.direction]),
        ("gusts", [wind.gusts, before.gusts].map(Some)),
    ] {
        match new {
            _ if new == old => {}
            Some(number) => out.set(key, number),
            None => out.set(key, FROM_SPECTRA),
        }
    }
}

/// Writes the keys in which `tide` differs from the one before.
pub(super) fn write_tide(out: &mut Writer, water: &str, tide: Tide, before: Tide) {
    if tide != before {
        out.table(&format!("{water}.tide"));
        out.settings_over(&tide, &before, |_| false);
    }
}

/// `water` is the name of the table that they belong to.
pub(super) fn write_waves(out: &mut Writer, water: &str, waves: &[Wave], spectra: &[Spectrum]) {
    for wave in waves {
        out.item(&format!("{water}.wave"));
        if wave.period.is_some() { out.changed_settings(wave) } else { out.settings(wave) }
    }
    for spectrum in spectra {
        out.item(&format!("{water}.spectrum"));
        spectrum::write(out, spectrum);
    }
}
