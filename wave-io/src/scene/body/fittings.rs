//! `[[body.probe]]`, `[[body.propeller]]` and `[[body.foil]]`.

use crate::Error;
use crate::body::HullSource;
use crate::scene::{Table, Writer, keys};
use wave_core::float::{Foil, Probe, Propeller};
use wave_core::limits::{FITTINGS, PROBES};
use wave_core::settings::Declared;

/// The body's tables in the list of this name.
pub(super) fn tables<'a>(body: &Table<'a>, name: &str) -> Result<Vec<Table<'a>>, Error> {
    match name {
        "probe" => body.tables(name, &keys::<Probe>(&[]), PROBES),
        "propeller" => body.tables(name, &keys::<Propeller>(&[]), FITTINGS),
        _ => body.tables(name, &keys::<Foil>(&[]), FITTINGS),
    }
}

pub(super) fn read(body: &Table<'_>, hull: &mut HullSource) -> Result<(), Error> {
    for table in tables(body, "probe")? {
        let probe: Probe = table.settings()?;
        let cube = Probe::new(probe.position, probe.volume).size;
        hull.probes.push(if table.has("size") { probe } else { probe.size(cube) });
    }
    hull.desc.propellers = read_list(body, "propeller")?;
    hull.desc.foils = read_list(body, "foil")?;
    Ok(())
}

fn read_list<T: Declared>(body: &Table<'_>, name: &str) -> Result<Vec<T>, Error> {
    tables(body, name)?.iter().map(Table::settings).collect()
}

pub(super) fn write(out: &mut Writer, hull: &HullSource) {
    write_list(out, "body.probe", &hull.probes);
    write_list(out, "body.propeller", &hull.desc.propellers);
    write_list(out, "body.foil", &hull.desc.foils);
}

fn write_list(out: &mut Writer, path: &str, items: &[impl Declared]) {
    for item in items {
        out.item(path);
        out.settings(item);
    }
}
