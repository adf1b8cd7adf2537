//! `[ground]` and `[[prop]]`: things that are drawn and stand still. Neither moves the water.

use super::body::shape;
use super::{Scene, Table, Writer};
use crate::body::Shape;
use crate::limits::PROPS;
use crate::{Error, model};
use glam::{DQuat, DVec3};
use wave_core::limits::POSITION;
use wave_core::model::Model;

const ROCK_KEYS: &[&str] = &["model", "seed", "position", "rotation", "scale"];
const SHAPE_KEYS: &[&str] = &["mesh", "up", "box", "sphere", "capsule"];

/// A model that stands still.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// What is drawn.
    pub source: PropSource,
    /// Where its origin is, in metres.
    pub position: DVec3,
    /// Turns the model's axes into the world's. It need not be of unit length.
    pub rotation: DQuat,
    /// Stretches the model along each of its own axes.
    pub scale: DVec3,
}

/// Where a prop's model comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropSource {
    /// The generated rock of this seed.
    Rock(u32),
    /// Anything that a body can look like. In a file, a mesh takes the prop's scale and has none of its own.
    Shape(Shape),
}

impl PropSource {
    /// Generates or reads the model.
    pub fn model(&self) -> Result<Model, Error> {
        match self {
            Self::Rock(seed) => Ok(model::rock(*seed)),
            Self::Shape(shape) => shape.model(),
        }
    }
}

pub(super) fn read(root: &Table<'_>, scene: &mut Scene) -> Result<(), Error> {
    if let Some(ground) = root.table("ground", &["height"])? {
        scene.ground = Some(ground.check("height", ground.require("height")?, POSITION, "m")?);
    }
    let props = root.tables("prop", &[ROCK_KEYS, SHAPE_KEYS].concat(), PROPS)?;
    scene.props = props.iter().map(read_prop).collect::<Result<_, _>>()?;
    Ok(())
}

fn read_prop(table: &Table<'_>) -> Result<Prop, Error> {
    let source = read_source(table)?;
    let position = table.get::<[f64; 3]>("position")?.unwrap_or_default();
    let scale = match table.get::<f64>("scale") {
        Ok(factor) => [factor.unwrap_or(1.0); 3],
        Err(_) => table.require("scale")?,
    };
    for axis in 0..3 {
        table.check("position", position[axis], POSITION, "m")?;
        table.check("scale", scale[axis], 1e-6..=1e6, "")?;
    }
    let rotation = table.get("rotation")?.map_or(DQuat::IDENTITY, DQuat::from_array);
    if !(1e-12..=1e12).contains(&rotation.length_squared()) {
        return Err(table.refuse("rotation", "must be a finite quaternion that is not zero"));
    }
    Ok(Prop { source, position: position.into(), rotation, scale: scale.into() })
}

fn read_source(table: &Table<'_>) -> Result<PropSource, Error> {
    if table.choice("model", &[("rock", ())]).is_ok_and(|rock| rock.is_some()) {
        if let Some(key) = table.first_key_outside(ROCK_KEYS) {
            return Err(table.refuse(key, "cannot be given with a rock"));
        }
        let seed = table.get::<u64>("seed")?.unwrap_or(0);
        table.check("seed", seed as f64, 0.0..=u32::MAX.into(), "")?;
        return Ok(PropSource::Rock(seed as u32));
    }
    table.choice("model", &["rock", "boat", "buoy", "crate"].map(|name| (name, ())))?;
    if table.has("seed") {
        return Err(table.refuse("seed", "goes only with a rock"));
    }
    let missing = "is missing: give one of model, mesh, box, sphere or capsule";
    shape::read_unscaled(table)?
        .map(PropSource::Shape)
        .ok_or_else(|| table.refuse("shape", missing))
}

pub(super) fn write(out: &mut Writer, scene: &Scene) {
    if let Some(height) = scene.ground {
        out.table("ground");
        out.set("height", height);
    }
    for prop in &scene.props {
        out.item("prop");
        match &prop.source {
            PropSource::Rock(seed) => {
                out.set("model", "rock");
                out.set("seed", *seed);
            }
            PropSource::Shape(shape) => shape::write(out, shape),
        }
        out.set("position", prop.position.to_array().to_vec());
        out.set("rotation", prop.rotation.to_array().to_vec());
        out.set("scale", prop.scale.to_array().to_vec());
    }
}
