//! `[sea]` and its `[[sea.wave]]` tables.

use super::{Format, Table, Writer, spectrum};
use crate::Error;
use wave_core::{Sea, SeaDesc, Spectrum, Wave, limits};

const KEYS: &[&str] = &["seed", "level", "depth", "physics", "wave", "spectrum", "surf", "noise"];
pub(super) const WAVE_KEYS: &[&str] =
    &["wavelength", "amplitude", "steepness", "speed", "direction", "phase"];

pub(super) fn read(root: &Table<'_>, format: Format) -> Result<SeaDesc, Error> {
    let table = root.table("sea", KEYS)?;
    let physics = format.read_physics(table.as_ref())?;
    Ok(table.as_ref().map_or(Ok(SeaDesc::default()), read_water)?.physics(physics))
}

/// The keys that the sea and a lake share.
pub(super) fn read_water(sea: &Table<'_>) -> Result<SeaDesc, Error> {
    let mut desc = SeaDesc::default();
    let waves = sea.tables("wave", WAVE_KEYS, limits::WAVES)?;
    let spectra = sea.tables("spectrum", &spectrum::keys(), limits::WAVES)?;
    desc.seed = sea.get("seed")?.unwrap_or(desc.seed);
    desc.level = sea.get("level")?.unwrap_or(desc.level);
    desc.depth = sea.get("depth")?;
    desc.waves = waves.iter().map(read_wave).collect::<Result<_, _>>()?;
    desc.spectra = spectra.iter().map(spectrum::read).collect::<Result<_, _>>()?;
    Sea::new(&desc).map_err(|error| {
        let item = match error.item() {
            Some(("wave", index)) => waves.get(index),
            Some(("spectrum", index)) => spectra.get(index),
            _ => None,
        };
        item.unwrap_or(sea).blame_core(&error)
    })?;
    Ok(desc)
}

pub(super) fn read_wave(table: &Table<'_>) -> Result<Wave, Error> {
    let mut wave = Wave::new(table.require("wavelength")?);
    wave.amplitude = table.get("amplitude")?;
    wave.steepness = table.get("steepness")?;
    wave.speed = table.get("speed")?;
    wave.direction = table.get("direction")?.unwrap_or(wave.direction);
    wave.phase = table.get("phase")?.unwrap_or(wave.phase);
    Ok(wave)
}

pub(super) fn write(out: &mut Writer, desc: &SeaDesc, format: Format) {
    out.table("sea");
    out.set_some("physics", format.physics_key(desc.physics));
    out.set_whole("seed", desc.seed);
    out.set("level", desc.level);
    out.set_some("depth", desc.depth);
    write_waves(out, "sea", &desc.waves, &desc.spectra);
}

/// `water` is the name of the table that they belong to.
pub(super) fn write_waves(out: &mut Writer, water: &str, waves: &[Wave], spectra: &[Spectrum]) {
    for wave in waves {
        out.item(&format!("{water}.wave"));
        out.set("wavelength", wave.wavelength);
        out.set_some("amplitude", wave.amplitude);
        out.set_some("steepness", wave.steepness);
        out.set_some("speed", wave.speed);
        out.set("direction", wave.direction);
        out.set("phase", wave.phase);
    }
    for spectrum in spectra {
        out.item(&format!("{water}.spectrum"));
        spectrum::write(out, spectrum);
    }
}
