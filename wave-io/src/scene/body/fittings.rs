//! `[[body.probe]]`, `[[body.propeller]]` and `[[body.foil]]`.

use super::{Table, Writer, list};
use crate::Error;
use crate::body::HullSource;
use wave_core::float::{Foil, Probe, Propeller};
use wave_core::limits::{FITTINGS, PROBES};

/// The body's tables in the list of this name.
pub(super) fn tables<'a>(body: &Table<'a>, name: &str) -> Result<Vec<Table<'a>>, Error> {
    match name {
        "probe" => body.tables(name, &["position", "volume", "size"], PROBES),
        "propeller" => body.tables(
            name,
            &["position", "direction", "thrust", "diameter", "top_speed", "control"],
            FITTINGS,
        ),
        _ => body.tables(
            name,
            &["position", "direction", "axis", "span", "chord", "max_angle", "control"],
            FITTINGS,
        ),
    }
}

pub(super) fn read(body: &Table<'_>, hull: &mut HullSource) -> Result<(), Error> {
    for table in tables(body, "probe")? {
        let probe = Probe::new(table.require("position")?, table.require("volume")?);
        hull.probes.push(probe.size(table.get("size")?.unwrap_or(probe.size)));
    }
    for table in tables(body, "propeller")? {
        let mut propeller = Propeller::new(
            table.require("position")?,
            table.require("diameter")?,
            table.require("thrust")?,
        );
        propeller.direction = table.get("direction")?.unwrap_or(propeller.direction);
        propeller.top_speed = table.get("top_speed")?.unwrap_or(propeller.top_speed);
        propeller.control = table.get("control")?.unwrap_or(propeller.control);
        hull.desc.propellers.push(propeller);
    }
    for table in tables(body, "foil")? {
        let mut foil =
            Foil::keel(table.require("position")?, table.require("span")?, table.require("chord")?);
        foil.direction = table.get("direction")?.unwrap_or(foil.direction);
        foil.axis = table.get("axis")?.unwrap_or(foil.axis);
        foil.max_angle = table.get("max_angle")?.unwrap_or(foil.max_angle);
        foil.control = table.get("control")?.unwrap_or(foil.control);
        hull.desc.foils.push(foil);
    }
    Ok(())
}

pub(super) fn write(out: &mut Writer, hull: &HullSource) {
    for probe in &hull.probes {
        out.item("body.probe");
        out.set("position", list(probe.position));
        out.set("volume", probe.volume);
        out.set("size", list(probe.size));
    }
    for propeller in &hull.desc.propellers {
        out.item("body.propeller");
        out.set("position", list(propeller.position));
        out.set("direction", list(propeller.direction));
        out.set("thrust", propeller.thrust);
        out.set("diameter", propeller.diameter);
        out.set("top_speed", propeller.top_speed);
        out.set_whole("control", propeller.control as u64);
    }
    for foil in &hull.desc.foils {
        out.item("body.foil");
        out.set("position", list(foil.position));
        out.set("direction", list(foil.direction));
        out.set("axis", list(foil.axis));
        out.set("span", foil.span);
        out.set("chord", foil.chord);
        out.set("max_angle", foil.max_angle);
        out.set_whole("control", foil.control as u64);
    }
}
