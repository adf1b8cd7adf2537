//! `[[body]]`: things that float.

mod fittings;
mod hull;
pub(super) mod shape;

use super::value::FromToml;
use super::{Table, Writer};
use crate::Error;
use crate::body::{BodyDesc, Refusal, Shape, Yard};
use crate::limits::BODIES;
use glam::{DQuat, DVec3};
use wave_core::float::{State, Weight};

const KEYS: &[&str] = &[
    "box",
    "sphere",
    "capsule",
    "mesh",
    "model",
    "scale",
    "up",
    "density",
    "mass",
    "draft",
    "centre_of_mass",
    "inertia",
    "position",
    "rotation",
    "heading",
    "velocity",
    "angular_velocity",
    "throttle",
    "rudder",
    "dry",
    "hull",
    "probe",
    "propeller",
    "foil",
];

/// Bodies are built once here, so that a fault gets its line. Only model files wait until they
/// are needed, for they can be large, and a query of the sea needs none.
pub(super) fn read(root: &Table<'_>) -> Result<Vec<BodyDesc>, Error> {
    let mut yard = Yard::default();
    let read = |table: &Table<'_>| {
        let body = read_body(table)?;
        let mut trial = body.clone();
        if matches!(body.hull_shape(), Shape::Mesh(..)) && body.hull.probes.is_empty() {
            trial.hull.shape = Some(Shape::Box(DVec3::ONE));
            (trial.hull.repair, trial.weight, trial.inertia) = Default::default();
        }
        match yard.build(&trial, None) {
            Ok(_) => Ok(body),
            Err(Refusal::Core(error)) => Err(blame(table, &error)?),
            Err(Refusal::File(error)) => Err(table.blame("hull", error)),
        }
    };
    root.tables("body", KEYS, BODIES)?.iter().map(read).collect()
}

/// Finds the table under `body` that holds the field that the core refused.
fn blame(body: &Table<'_>, error: &wave_core::Error) -> Result<Error, Error> {
    let table = match error.item() {
        Some((list, index)) => fittings::tables(body, list)?.into_iter().nth(index),
        None => body.table("hull", hull::KEYS)?.filter(|hull| hull.has(error.field())),
    };
    Ok(table.as_ref().unwrap_or(body).blame_core(error))
}

fn read_body(table: &Table<'_>) -> Result<BodyDesc, Error> {
    let missing =
        || table.refuse("shape", "is missing: give one of box, sphere, capsule, mesh or model");
    let mut body = BodyDesc::new(shape::read(table)?.ok_or_else(missing)?);
    body.hull = hull::read(table, &body.shape)?;
    body.weight = match one_of(table, &["density", "mass", "draft"])? {
        Some(key @ "density") => Some(Weight::Density(table.check(
            key,
            table.require(key)?,
            wave_core::limits::DENSITY,
            "kg/m³",
        )?)),
        Some(key @ "mass") => Some(Weight::Mass(positive(table, key)?)),
        Some(key) => Some(Weight::Draft(positive(table, key)?)),
        None => None,
    };
    body.centre_of_mass = table.get("centre_of_mass")?;
    body.inertia = table.get("inertia")?;
    body.state = State {
        position: table.get("position")?.unwrap_or_default(),
        rotation: table.rotation()?,
        velocity: table.get("velocity")?.unwrap_or_default(),
        angular_velocity: table.get("angular_velocity")?.unwrap_or_default(),
    };
    body.state.check().map_err(|error| table.blame_core(&error))?;
    // Normalising again could change the last digit of a rotation that was saved.
    if (body.state.rotation.length_squared() - 1.0).abs() > 1e-14 {
        body.state.rotation = body.state.rotation.normalize();
    }
    body.throttle = table.get_in("throttle", -1.0..=1.0, "")?.unwrap_or_default();
    body.rudder = table.get_in("rudder", -1.0..=1.0, "")?.unwrap_or_default();
    body.dry = table.get("dry")?;
    Ok(body)
}

fn positive(table: &Table<'_>, key: &str) -> Result<f64, Error> {
    let value: f64 = table.require(key)?;
    if value > 0.0 && value.is_finite() {
        return Ok(value);
    }
    Err(table.refuse(key, format_args!("must be positive and finite, got {value}")))
}

/// Which of `keys` the table has, if any. It may not have two.
pub(super) fn one_of(
    table: &Table<'_>,
    keys: &[&'static str],
) -> Result<Option<&'static str>, Error> {
    let mut given = keys.iter().filter(|key| table.has(key));
    match (given.next(), given.next()) {
        (Some(first), Some(second)) => {
            Err(table.refuse(second, format_args!("cannot be given with {first}")))
        }
        (first, _) => Ok(first.copied()),
    }
}

impl FromToml for DVec3 {
    fn expected() -> String {
        <[f64; 3]>::expected()
    }

    fn from_toml(
        value: &toml::Spanned<toml::de::DeValue<'_>>,
    ) -> Result<Self, std::ops::Range<usize>> {
        <[f64; 3]>::from_toml(value).map(Self::from)
    }
}

fn list(vector: DVec3) -> Vec<f64> {
    vector.to_array().to_vec()
}

/// A value, unless it is the one that goes without saying.
fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

pub(super) fn write(out: &mut Writer, bodies: &[BodyDesc]) {
    for body in bodies {
        out.item("body");
        shape::write(out, &body.shape);
        match body.weight {
            Some(Weight::Density(density)) => out.set("density", density),
            Some(Weight::Mass(mass)) => out.set("mass", mass),
            Some(Weight::Draft(draft)) => out.set("draft", draft),
            _ => {}
        }
        out.set_some("centre_of_mass", body.centre_of_mass.map(list));
        out.set_some("inertia", body.inertia.map(list));
        out.set("position", list(body.state.position));
        out.set_some(
            "rotation",
            unless(body.state.rotation, DQuat::IDENTITY).map(|q| q.to_array().to_vec()),
        );
        out.set_some("velocity", unless(body.state.velocity, DVec3::ZERO).map(list));
        out.set_some(
            "angular_velocity",
            unless(body.state.angular_velocity, DVec3::ZERO).map(list),
        );
        out.set_some("throttle", unless(body.throttle, 0.0));
        out.set_some("rudder", unless(body.rudder, 0.0));
        out.set_some("dry", body.dry);
        hull::write(out, &body.hull);
    }
}
