//! `[body.hull]`: the geometry that floats, where it differs from the drawn shape.

use super::{Format, Table, Writer, fittings, list, non_default, shape};
use crate::body::{HullSource, Shape};
use crate::scene::from_value::FromValue;
use crate::{Error, Value};
use glam::DVec3;
use wave_core::float::Coefficients;
use wave_core::mesh::Proxy;

pub(super) const KEYS: &[&str] = &[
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
    "triangles",
    "probes",
    "shortest_wave",
    "physics",
    "pressure_drag",
    "skin_drag",
    "wave_damping",
    "added_mass",
];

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

fn coefficients(all: &mut Coefficients) -> [(&'static str, &mut f64); 4] {
    [
        ("pressure_drag", &mut all.pressure_drag),
        ("skin_drag", &mut all.skin_drag),
        ("wave_damping", &mut all.wave_damping),
        ("added_mass", &mut all.added_mass),
    ]
}

pub(super) fn read(body: &Table<'_>, drawn: &Shape, format: Format) -> Result<HullSource, Error> {
    let mut hull = HullSource::default();
    fittings::read(body, &mut hull)?;
    let table = body.table("hull", KEYS)?;
    hull.desc.physics = format.read_physics(table.as_ref())?;
    let Some(table) = table else { return Ok(hull) };
    let for_probes = &KEYS[KEYS.len() - 5..];
    if let Some(key) = table.first_key_outside(for_probes).filter(|_| !hull.probes.is_empty()) {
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
    hull.desc.triangles = table.get("triangles")?.unwrap_or(hull.desc.triangles);
    hull.desc.probes = table.get("probes")?;
    hull.desc.shortest_wave = table.get("shortest_wave")?;
    for (key, coefficient) in coefficients(&mut hull.desc.coefficients) {
        *coefficient = table.get(key)?.unwrap_or(*coefficient);
    }
    Ok(hull)
}

pub(super) fn write(out: &mut Writer, hull: &HullSource, format: Format) {
    let usual = HullSource::default();
    let mut bare = HullSource { probes: Vec::new(), mesh: None, ..hull.clone() };
    (bare.desc.propellers, bare.desc.foils) = Default::default();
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
        out.set_some("triangles", count(hull.desc.triangles, usual.desc.triangles));
        out.set_some("probes", hull.desc.probes.map(|count| count as i64));
        out.set_some("shortest_wave", hull.desc.shortest_wave);
        for (key, coefficient) in coefficients(&mut bare.desc.coefficients) {
            out.set_some(key, non_default(*coefficient, 1.0));
        }
    }
    fittings::write(out, hull);
}
