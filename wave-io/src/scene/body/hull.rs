//! `[body.hull]`: the geometry that floats, where it differs from the drawn shape.

use super::{Format, Table, Writer, fittings, list, non_default, shape};
use crate::body::{HullSource, Shape};
use crate::scene::from_value::FromValue;
use crate::{Error, Value};
use glam::DVec3;
use wave_core::float::{Coefficients, HullDesc};
use wave_core::limits::RESISTANCE_POINTS;
use wave_core::mesh::Proxy;

/// The keys that choose and repair the hull's shape.
const SHAPE_KEYS: &[&str] = &[
    "box",
    "sphere",
    "capsule",
    "mesh",
    "model",
    "scale",
    "up",
    "offset",
    "exclude",
    "below",
    "proxy",
    "proxy_triangles",
];

/// The keys that also go with probes placed by hand.
fn force_keys() -> Vec<&'static str> {
    crate::scene::keys::<Coefficients>(&[
        "physics",
        "added_mass_matrix",
        "damping_matrix",
        "resistance",
    ])
}

pub(super) fn keys() -> Vec<&'static str> {
    [SHAPE_KEYS, &crate::scene::keys::<HullDesc>(&force_keys())].concat()
}

/// One pattern or a list of them.
struct Patterns(Vec<String>);

impl FromValue for Patterns {
    fn expected() -> String {
        "a list of names in quotes".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        let items = value.as_list().unwrap_or(std::slice::from_ref(value));
        items.iter().map(String::from_value).collect::<Result<_, _>>().map(Self)
    }
}

pub(super) fn read(body: &Table<'_>, drawn: &Shape, format: Format) -> Result<HullSource, Error> {
    let mut hull = HullSource::default();
    let table = body.table("hull", &keys())?;
    if let Some(table) = &table {
        hull.desc = table.settings()?;
        hull.desc.coefficients = table.settings()?;
        let matrix =
            |key| Ok::<_, Error>(table.rows(key, 6..=6)?.and_then(|rows| rows.try_into().ok()));
        hull.desc.added_mass_matrix = matrix("added_mass_matrix")?;
        hull.desc.damping_matrix = matrix("damping_matrix")?;
        hull.desc.resistance = table.rows("resistance", 1..=RESISTANCE_POINTS)?.unwrap_or_default();
    }
    hull.desc.physics = format.read_physics(table.as_ref())?;
    fittings::read(body, &mut hull)?;
    let Some(table) = table else { return Ok(hull) };
    if let Some(key) = table.first_key_outside(&force_keys()).filter(|_| !hull.probes.is_empty()) {
        return Err(table.refuse(key, "cannot be given with [[body.probe]]"));
    }
    hull.shape = shape::read(&table)?;
    if table.has("exclude") && !hull.shape.as_ref().unwrap_or(drawn).is_mesh() {
        return Err(table.refuse("exclude", "goes only with mesh"));
    }
    hull.offset = table.get("offset")?.unwrap_or_default();
    hull.exclude = table.get("exclude")?.map_or_else(Vec::new, |Patterns(names)| names);
    hull.repair.below = table.get("below")?;
    hull.repair.proxy = table.choice("proxy", Proxy::ALL)?.copied().unwrap_or_default();
    hull.repair.triangles = table.get("proxy_triangles")?.unwrap_or(hull.repair.triangles);
    hull.repair.check().map_err(|error| table.blame_core(&error))?;
    Ok(hull)
}

pub(super) fn write(out: &mut Writer, hull: &HullSource, format: Format) {
    let usual = HullSource::default();
    let mut bare = HullSource { probes: Vec::new(), mesh: None, ..hull.clone() };
    (bare.desc.propellers, bare.desc.foils, bare.desc.fittings) = Default::default();
    bare.desc.physics = usual.desc.physics;
    let physics = format.physics_key(hull.desc.physics);
    if bare != usual || physics.is_some() {
        let count =
            |value: usize, usual: usize| non_default(value, usual).map(|count| count as i64);
        out.table("body.hull");
        out.set_some("physics", physics);
        hull.shape.iter().for_each(|shape| shape::write(out, shape));
        out.set_some("offset", non_default(hull.offset, DVec3::ZERO).map(list));
        out.set_some("exclude", non_default(bare.exclude, Vec::new()));
        out.set_some("below", hull.repair.below);
        out.set_some(
            "proxy",
            non_default(hull.repair.proxy, Proxy::Auto)
                .and_then(|p| shape::name_of(&p, Proxy::ALL)),
        );
        out.set_some("proxy_triangles", count(hull.repair.triangles, usual.repair.triangles));
        out.changed_settings(&hull.desc);
        out.changed_settings(&hull.desc.coefficients);
        let HullDesc { added_mass_matrix, damping_matrix, ref resistance, .. } = hull.desc;
        for (key, matrix) in
            [("added_mass_matrix", added_mass_matrix), ("damping_matrix", damping_matrix)]
        {
            matrix.into_iter().for_each(|rows| out.set_rows(key, rows.into_iter()));
        }
        if !resistance.is_empty() {
            out.set_rows("resistance", resistance.iter().copied());
        }
    }
    fittings::write(out, hull);
}
