//! `[[body.probe]]`, `[[body.propeller]]`, `[[body.foil]]` and `[[body.fitting]]`.

use crate::Error;
use crate::body::HullSource;
use crate::scene::{Table, Writer, keys};
use wave_core::float::{Fitting, Foil, Probe, Propeller, Thruster};
use wave_core::limits::{FITTINGS, PROBES};
use wave_core::settings::Declared;

/// The body's tables in the list of this name.
pub(super) fn tables<'a>(body: &Table<'a>, name: &str) -> Result<Vec<Table<'a>>, Error> {
    match name {
        "probe" => body.tables(name, &keys::<Probe>(&[]), PROBES),
        "propeller" => body.tables(name, &keys::<Propeller>(&[]), FITTINGS),
        "fitting" => body.open_tables(name, FITTINGS),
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
    hull.desc.fittings =
        tables(body, "fitting")?.iter().map(read_fitting).collect::<Result<_, _>>()?;
    Ok(())
}

fn read_fitting(table: &Table<'_>) -> Result<Fitting, Error> {
    fn settings<T: Declared>(table: &Table<'_>) -> Result<T, Error> {
        table.allow(&keys::<T>(&["kind"]))?;
        table.settings()
    }
    type Reader = fn(&Table<'_>) -> Result<Fitting, Error>;
    let kinds: [(&str, Reader); _] = [
        ("thruster", |table| settings::<Thruster>(table).map(Fitting::Thruster)),
        ("foil", |table| settings(table).map(Fitting::Foil)),
        ("sail", |table| settings(table).map(Fitting::Sail)),
    ];
    let missing = || table.refuse("kind", "is missing: give thruster, foil or sail");
    table.choice("kind", &kinds)?.ok_or_else(missing)?(table)
}

fn read_list<T: Declared>(body: &Table<'_>, name: &str) -> Result<Vec<T>, Error> {
    tables(body, name)?.iter().map(Table::settings).collect()
}

pub(super) fn write(out: &mut Writer, hull: &HullSource) {
    write_list(out, "body.probe", &hull.probes);
    write_list(out, "body.propeller", &hull.desc.propellers);
    write_list(out, "body.foil", &hull.desc.foils);
    for fitting in &hull.desc.fittings {
        out.item("body.fitting");
        match fitting {
            Fitting::Thruster(thruster) => {
                out.set("kind", "thruster");
                out.settings(thruster);
            }
            Fitting::Foil(foil) | Fitting::Sail(foil) => {
                out.set("kind", if matches!(fitting, Fitting::Sail(_)) { "sail" } else { "foil" });
                out.settings(foil);
            }
            // A table with no kind is refused when the scene is saved or parsed.
            _ => {}
        }
    }
}

fn write_list(out: &mut Writer, path: &str, items: &[impl Declared]) {
    for item in items {
        out.item(path);
        out.settings(item);
    }
}
