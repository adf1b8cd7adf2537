//! `[[body]]`: things that float.

mod fittings;
mod hull;
pub(super) mod shape;

use super::{Document, Format, Table, Writer};
use crate::body::{BodyDesc, BuildError, HullCache, Shape};
use crate::limits::{BODIES, HULLS};
use crate::{Error, Value};
use glam::{DQuat, DVec3};
use std::collections::HashSet;
use std::path::Path;
use wave_core::Physics;
use wave_core::float::{CONTROLS, Coefficients, State, Weight};
use wave_core::world::Behaviour;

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
    "controls",
    "dry",
    "wake",
    "wake_density",
    "lag",
    "hull",
    "probe",
    "propeller",
    "foil",
    "fitting",
];

pub(super) fn read(root: &Table<'_>, format: Format) -> Result<Vec<BodyDesc>, Error> {
    let mut cache = HullCache::default();
    let mut tabulated = HashSet::new();
    let read = |table: &Table<'_>| {
        let body = read_checked(table, format, &mut cache)?;
        if body.hull.desc.physics != Physics::V1 {
            tabulated.insert(format!("{:?}", (&body.shape, &body.hull)));
        }
        if tabulated.len() > HULLS {
            let rule =
                format!("is one too many: a scene may have {HULLS} different ones under physics 2");
            return Err(table.refuse("hull", rule));
        }
        Ok(body)
    };
    root.tables("body", KEYS, BODIES)?.iter().map(read).collect()
}

impl BodyDesc {
    /// Reads a table that has the keys of one `[[body]]`, with the checks of a scene file. Its paths
    /// are relative to `folder`.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If a key is unknown, or a value has the wrong type or is out of range.
    pub fn from_values(values: &Value, folder: impl AsRef<Path>) -> Result<Self, Error> {
        let document = Document::new(values, None, folder.as_ref());
        let table = document.root()?;
        table.allow(KEYS)?;
        read_checked(&table, Format::V2, &mut HullCache::default())
    }
}

/// Reads a body and builds it once, so that any error can be given its line. A unit cube replaces
/// a mesh in this trial: a mesh can be large, and a query of the sea never needs it.
fn read_checked(
    table: &Table<'_>,
    format: Format,
    cache: &mut HullCache,
) -> Result<BodyDesc, Error> {
    let body = read_body(table, format)?;
    let mut trial = body.clone();
    if body.hull_shape().is_mesh() && body.hull.probes.is_empty() {
        trial.hull.shape = Some(Shape::Box(DVec3::ONE));
        (trial.hull.repair, trial.weight, trial.inertia) = Default::default();
        (trial.hull.desc.added_mass_matrix, trial.hull.desc.damping_matrix) = (None, None);
    }
    // Physics 1 checks all that it knows of, and builds far more quickly.
    let desc = &mut trial.hull.desc;
    let has_own_numbers =
        desc.added_mass_matrix.or(desc.damping_matrix).is_some() || !desc.resistance.is_empty();
    let is_usual = desc.fittings.is_empty() && desc.coefficients == Coefficients::default();
    if is_usual && !has_own_numbers && trial.inertia.is_none() {
        desc.physics = Physics::V1;
    }
    match cache.build(&trial, None) {
        Ok(_) => Ok(body),
        Err(BuildError::Core(error)) => Err(blame(table, &error)?),
        Err(BuildError::File(error)) => Err(table.blame("hull", error)),
    }
}

/// Puts the core's error on the line of the field that it names, in `body` or a table under it.
fn blame(body: &Table<'_>, error: &wave_core::Error) -> Result<Error, Error> {
    let table = match error.item() {
        Some((list, index)) => fittings::tables(body, list)?.into_iter().nth(index),
        None => body.table("hull", &hull::keys())?.filter(|hull| hull.has(error.field())),
    };
    Ok(table.as_ref().unwrap_or(body).blame_core(error))
}

fn read_body(table: &Table<'_>, format: Format) -> Result<BodyDesc, Error> {
    let missing =
        || table.refuse("shape", "is missing: give one of box, sphere, capsule, mesh or model");
    let mut body = BodyDesc::new(shape::read(table)?.ok_or_else(missing)?);
    body.hull = hull::read(table, &body.shape, format)?;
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
    read_inertia(table, &mut body)?;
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
    if let Some(mut controls) = table.get::<Vec<f64>>("controls")? {
        one_of(table, &["throttle", "controls"])?;
        one_of(table, &["rudder", "controls"])?;
        table.check("controls", controls.len() as f64, 1.0..=CONTROLS as f64, "in number")?;
        table.check_all("controls", &controls, -1.0..=1.0, "")?;
        controls.resize(CONTROLS, 0.0);
        body.set_controls(std::array::from_fn(|index| controls[index]));
    }
    body.dry = table.get("dry")?;
    body.behaviour = table.settings()?;
    body.behaviour.check().map_err(|error| table.blame_core(&error))?;
    Ok(body)
}

/// Three moments, or the tensor's three rows.
fn read_inertia(table: &Table<'_>, body: &mut BodyDesc) -> Result<(), Error> {
    let Ok(Some(rows)) = table.get::<Vec<[f64; 3]>>("inertia") else {
        body.inertia = table.get("inertia")?;
        return Ok(());
    };
    let [[x, xy, xz], [yx, y, yz], [zx, zy, z]] = rows[..] else {
        return Err(table.refuse("inertia", "must be three moments, or three rows of three"));
    };
    let skew = (xy - yx).abs() + (yz - zy).abs() + (zx - xz).abs();
    if skew.is_nan() || skew > 1e-5 * (x + y + z).abs() {
        return Err(table.refuse("inertia", "must be symmetric"));
    }
    (body.inertia, body.inertia_off_diagonal) = (Some(DVec3::new(x, y, z)), DVec3::new(xy, yz, zx));
    Ok(())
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

fn list(vector: DVec3) -> Vec<f64> {
    vector.to_array().to_vec()
}

/// `None` for a default value, which need not be written.
fn non_default<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

pub(super) fn write(out: &mut Writer, bodies: &[BodyDesc], format: Format) {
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
        match body.inertia_tensor().filter(|_| body.inertia_off_diagonal != DVec3::ZERO) {
            Some(tensor) => out.set_rows("inertia", tensor.to_cols_array_2d().into_iter()),
            None => out.set_some("inertia", body.inertia.map(list)),
        }
        out.set("position", list(body.state.position));
        out.set_some(
            "rotation",
            non_default(body.state.rotation, DQuat::IDENTITY).map(|q| q.to_array().to_vec()),
        );
        out.set_some("velocity", non_default(body.state.velocity, DVec3::ZERO).map(list));
        out.set_some(
            "angular_velocity",
            non_default(body.state.angular_velocity, DVec3::ZERO).map(list),
        );
        if body.other_controls.iter().any(|&control| control != 0.0) {
            out.set_list("controls", body.controls());
        } else {
            out.set_some("throttle", non_default(body.throttle, 0.0));
            out.set_some("rudder", non_default(body.rudder, 0.0));
        }
        out.set_some("dry", body.dry);
        out.changed_settings(&match body.hull.desc.physics {
            Physics::V1 => body.behaviour.lag(Behaviour::default().lag),
            _ => body.behaviour,
        });
        hull::write(out, &body.hull, format);
    }
}
