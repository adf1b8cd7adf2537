//! `[ground]`, `[terrain]`, `[[prop]]` and `[[scatter]]`: how the land looks, and what stands on it.

use super::body::shape::{self, name_of};
use super::{Scene, Table, Writer, look, settings};
use crate::body::Shape;
use crate::limits::{PROPS, SCATTERED};
use crate::model::Scenery;
use crate::{Error, Prop, PropSource, Scatter};
use glam::{DQuat, DVec3};
use std::ops::RangeInclusive;
use wave_core::limits::POSITION;

const SHAPE_KEYS: &[&str] = &["mesh", "up", "box", "sphere", "capsule"];
const PROP_KEYS: &[&str] =
    &["model", "seed", "position", "rotation", "heading", "scale", "grounded", "bed"];
const SCATTER_KEYS: &[&str] = &[
    "model",
    "seed",
    "count",
    "within",
    "clearings",
    "height",
    "inland",
    "slope",
    "scale",
    "clump",
];
const SCALE: RangeInclusive<f64> = 1e-6..=1e6;
const ANY: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;
/// The most `[[scatter]]` tables, and the most clearings in each.
const SCATTERS: usize = 64;

pub(super) fn read(root: &Table<'_>, scene: &mut Scene) -> Result<(), Error> {
    if let Some(ground) = root.table("ground", &["height"])? {
        scene.ground = Some(ground.check("height", ground.require("height")?, POSITION, "m")?);
    }
    if let Some(table) = root.open_table("terrain")? {
        settings::read(&table, &mut scene.terrain, &["image"])?;
        scene.terrain.check().map_err(|error| table.blame_core(&error))?;
        scene.images.terrain = look::image(&table, "image")?;
    }
    let props = root.tables("prop", &[PROP_KEYS, SHAPE_KEYS].concat(), PROPS)?;
    scene.props = props.iter().map(read_prop).collect::<Result<_, _>>()?;
    let has_bed = root.has("bed") || scene.props.iter().any(|prop| prop.bed);
    if let Some(index) = scene.props.iter().position(|prop| prop.grounded && !has_bed) {
        return Err(props[index].refuse("grounded", "needs a [bed] to stand on"));
    }
    let mut room = SCATTERED;
    for table in root.tables("scatter", &[SCATTER_KEYS, SHAPE_KEYS].concat(), SCATTERS)? {
        let scatter = read_scatter(&table)?;
        if !has_bed {
            return Err(table.refuse("count", "needs a [bed] to scatter over"));
        }
        let full =
            || table.refuse("count", format_args!("must come to at most {SCATTERED} in all"));
        room = room.checked_sub(scatter.count).ok_or_else(full)?;
        scene.scatters.push(scatter);
    }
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
        table.check("scale", scale[axis], SCALE, "")?;
    }
    let rotation = table.rotation()?;
    if !(1e-12..=1e12).contains(&rotation.length_squared()) {
        return Err(table.refuse("rotation", "must be a finite quaternion that is not zero"));
    }
    let (grounded, bed) = (table.get("grounded")? == Some(true), table.get("bed")? == Some(true));
    if bed && grounded {
        return Err(
            table.refuse("grounded", "cannot be given with bed: give the prop's own height")
        );
    }
    // The others are made with the platform's trigonometry, and the sea's hash would vary.
    let portable = matches!(
        source,
        PropSource::Scenery(Scenery::Rock | Scenery::Pool, _)
            | PropSource::Shape(Shape::Mesh(..) | Shape::Triangles(_) | Shape::Box(_))
    );
    if bed && !portable {
        return Err(table.refuse("bed", "goes only with a mesh, a box, a rock or a pool"));
    }
    Ok(Prop { source, position: position.into(), rotation, scale: scale.into(), grounded, bed })
}

fn read_source(table: &Table<'_>) -> Result<PropSource, Error> {
    let still = Scenery::ALL.iter().map(|&(name, scenery)| (name, Some(scenery)));
    let models: Vec<_> = still.chain(shape::MODELS.iter().map(|&(name, _)| (name, None))).collect();
    if let Some(&Some(scenery)) = table.choice("model", &models)? {
        if let Some(key) = SHAPE_KEYS.iter().find(|key| table.has(key)) {
            return Err(table.refuse(key, "cannot be given with model"));
        }
        return Ok(PropSource::Scenery(scenery, table.get("seed")?.unwrap_or(0)));
    }
    if table.has("seed") {
        return Err(table.refuse("seed", "goes only with a rock, a plant or other scenery"));
    }
    let missing = "is missing: give one of model, mesh, box, sphere or capsule";
    shape::read_unscaled(table)?
        .map(PropSource::Shape)
        .ok_or_else(|| table.refuse("shape", missing))
}

fn read_scatter(table: &Table<'_>) -> Result<Scatter, Error> {
    let mut scatter = Scatter::new(read_source(table)?, table.require("count")?);
    for (key, span, allowed) in [
        ("height", &mut scatter.height, ANY),
        ("inland", &mut scatter.inland, ANY),
        ("slope", &mut scatter.slope, 0.0..=90.0),
        ("scale", &mut scatter.scale, SCALE),
    ] {
        let [least, most] = table.get(key)?.unwrap_or(*span);
        table.check(key, least, allowed.clone(), "")?;
        if table.check(key, most, allowed, "")? < least {
            return Err(
                table.refuse(key, format_args!("must give its least first, got [{least}, {most}]"))
            );
        }
        *span = [least, most];
    }
    scatter.clump = table.get_in("clump", 0.0..=1.0, "")?.unwrap_or(scatter.clump);
    scatter.within = table.get("within")?;
    table.check_all("within", scatter.within.as_slice().as_flattened(), POSITION, "m")?;
    scatter.clearings = table.rows("clearings", 0..=SCATTERS)?.unwrap_or_default();
    table.check_all("clearings", scatter.clearings.as_flattened(), POSITION, "m")?;
    Ok(scatter)
}

pub(super) fn write(out: &mut Writer, scene: &Scene) {
    if let Some(height) = scene.ground {
        out.table("ground");
        out.set("height", height);
    }
    if scene.site.bed.is_some()
        || scene.terrain != Default::default()
        || scene.images.terrain.is_some()
    {
        out.table("terrain");
        settings::write(out, &scene.terrain);
        out.set_path("image", scene.images.terrain.as_deref());
    }
    for prop in &scene.props {
        out.item("prop");
        write_source(out, &prop.source);
        out.set_list("position", prop.position);
        out.set_some(
            "rotation",
            (prop.rotation != DQuat::IDENTITY).then(|| prop.rotation.to_array().to_vec()),
        );
        out.set_some("scale", (prop.scale != DVec3::ONE).then(|| prop.scale.to_array().to_vec()));
        out.set_some("grounded", prop.grounded.then_some(true));
        out.set_some("bed", prop.bed.then_some(true));
    }
    for scatter in &scene.scatters {
        out.item("scatter");
        write_source(out, &scatter.source);
        out.set_u64("count", scatter.count as u64);
        out.set_some("within", scatter.within.map(Vec::from));
        out.set_rows("clearings", scatter.clearings.iter().copied());
        out.set_list("height", scatter.height);
        out.set_list("inland", scatter.inland);
        out.set_list("slope", scatter.slope);
        out.set_list("scale", scatter.scale);
        out.set("clump", scatter.clump);
    }
}

fn write_source(out: &mut Writer, source: &PropSource) {
    match source {
        PropSource::Scenery(scenery, seed) => {
            out.set_some("model", name_of(scenery, Scenery::ALL));
            out.set("seed", *seed);
        }
        PropSource::Shape(shape) => shape::write(out, shape),
    }
}
