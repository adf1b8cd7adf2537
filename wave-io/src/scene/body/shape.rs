//! The keys that give a body or its hull a shape.

use super::{Table, Writer, list, non_default, one_of};
use crate::Error;
use crate::body::{Generated, Shape};
use crate::mesh::{FileUp, Import};

pub(in crate::scene) const MODELS: &[(&str, Generated)] = &[
    ("boat", Generated::Boat),
    ("buoy", Generated::Buoy),
    ("crate", Generated::Crate),
    ("dinghy", Generated::Dinghy),
    ("ball", Generated::Ball),
    ("ring", Generated::Ring),
    ("duck", Generated::Duck),
    ("speedboat", Generated::Speedboat),
];

pub(super) fn read(table: &Table<'_>) -> Result<Option<Shape>, Error> {
    let mut shape = read_unscaled(table)?;
    match (&mut shape, table.get_in("scale", Import::SCALE, "")?) {
        (Some(Shape::Mesh(_, import)), Some(scale)) => import.scale = scale,
        (_, Some(_)) => return Err(table.refuse("scale", "goes only with mesh")),
        (_, None) => {}
    }
    Ok(shape)
}

/// Leaves `scale` to the caller.
pub(in crate::scene) fn read_unscaled(table: &Table<'_>) -> Result<Option<Shape>, Error> {
    let key = one_of(table, &["box", "sphere", "capsule", "mesh", "model"])?;
    if key != Some("mesh") && table.has("up") {
        return Err(table.refuse("up", "goes only with mesh"));
    }
    let shape = match key {
        Some(key @ "box") => Some(Shape::Box(table.require(key)?)),
        Some(key @ "sphere") => Some(Shape::Sphere(table.require(key)?)),
        Some(key @ "capsule") => {
            table.get(key)?.map(|[radius, length]: [f64; 2]| Shape::Capsule { radius, length })
        }
        Some(key @ "model") => table.choice(key, MODELS)?.copied().map(Shape::Model),
        Some(key) if let Ok(Some(mesh)) = table.get(key) => {
            if table.has("up") {
                return Err(table.refuse("up", "goes only with a model file"));
            }
            Some(Shape::Triangles(mesh))
        }
        Some(key) => {
            let path = table.absolute_path(key)?;
            let up = table.choice("up", FileUp::ALL)?.copied().unwrap_or_default();
            Some(Shape::Mesh(path, Import::default().up(up)))
        }
        None => None,
    };
    shape
        .as_ref()
        .and_then(Shape::primitive)
        .transpose()
        .map_err(|error| table.blame_core(&error))?;
    Ok(shape)
}

pub(in crate::scene) fn write(out: &mut Writer, shape: &Shape) {
    match shape {
        Shape::Box(size) => out.set("box", list(*size)),
        Shape::Sphere(radius) => out.set("sphere", *radius),
        Shape::Capsule { radius, length } => out.set("capsule", vec![*radius, *length]),
        Shape::Model(model) => out.set_some("model", name_of(model, MODELS)),
        // Text cannot hold it. With no shape, the scene is refused when it is saved or parsed.
        Shape::Triangles(_) => {}
        Shape::Mesh(path, import) => {
            out.set_path("mesh", Some(path));
            out.set_some("scale", non_default(import.scale, 1.0));
            out.set_some(
                "up",
                non_default(import.up, FileUp::Y).and_then(|up| name_of(&up, FileUp::ALL)),
            );
        }
    }
}

pub(in crate::scene) fn name_of<T: PartialEq>(
    value: &T,
    choices: &[(&'static str, T)],
) -> Option<&'static str> {
    choices.iter().find(|(_, choice)| choice == value).map(|(name, _)| *name)
}
