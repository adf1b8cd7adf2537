//! `[look]` and its sub-tables, and `[sky]`.

use super::settings::{self, Listed, Written, short};
use super::{Scene, Table, Writer};
use crate::{Error, picture, raster};
use std::path::PathBuf;
use wave_core::look::{Detail, DetailKind, Stop, Tier};

pub(super) fn read(root: &Table<'_>, scene: &mut Scene) -> Result<(), Error> {
    if let Some(sky) = section(root, "sky", &mut scene.sky, &["panorama"])? {
        scene.sky.check().map_err(|error| sky.blame_core(&error))?;
        scene.images.panorama = image(&sky, "panorama")?;
    }
    let Scene { look, images, tier, .. } = scene;
    let Some(top) = section(root, "look", look, &["tier", "patch"])? else { return Ok(()) };
    *tier = top.choice("tier", Tier::ALL)?.copied().unwrap_or_default();
    look.patch = top.get("patch")?;
    let detail = section(&top, "detail", &mut look.detail, &[])?;
    let foam = section(&top, "foam", &mut look.foam, &["image"])?;
    let shore = section(&top, "shore", &mut look.shore, &[])?;
    let wakes = section(&top, "wakes", &mut look.wakes, &[])?;
    let underwater = section(&top, "underwater", &mut look.underwater, &[])?;
    let effects = section(&top, "effects", &mut look.effects, &["caustics_image", "falls_image"])?;
    let realistic = section(&top, "realistic", &mut look.realistic, &[])?;
    let cartoon = section(&top, "cartoon", &mut look.cartoon, &[])?;

    let (mut layers, mut stops) = (Vec::new(), Vec::new());
    if let Some(table) = &detail {
        layers = read_layers(table, &mut look.detail, &mut images.layers)?;
    }
    if let Some(table) = &foam {
        images.foam = image(table, "image")?;
    }
    if let Some(table) = &effects {
        images.caustics = image(table, "caustics_image")?;
        images.falls = image(table, "falls_image")?;
    }
    if let Some(table) = cartoon.as_ref().filter(|table| table.has("gloss")) {
        stops = read_gloss(table, &mut look.cartoon.gloss)?;
    }

    look.check().map_err(|error| {
        let sections = [detail, foam, shore, wakes, underwater, effects, realistic, cartoon];
        let table = match error.item() {
            Some(("layer", index)) => layers.get(index),
            Some((_, index)) => stops.get(index),
            None => sections.iter().flatten().find(|table| table.has(error.field())),
        };
        table.unwrap_or(&top).blame_core(&error)
    })
}

/// Reads the table `[key]`, if there is one, into `values`.
fn section<'a>(
    parent: &Table<'a>,
    key: &str,
    values: &mut impl Listed,
    extra: &[&str],
) -> Result<Option<Table<'a>>, Error> {
    let table = parent.open_table(key)?;
    table.map(|table| settings::read(&table, values, extra).map(|()| table)).transpose()
}

fn read_layers<'a>(
    table: &Table<'a>,
    detail: &mut Detail,
    maps: &mut [Option<PathBuf>; 2],
) -> Result<Vec<Table<'a>>, Error> {
    let tables = table.open_tables("layer", maps.len())?;
    for ((table, layer), map) in tables.iter().zip(&mut detail.layers).zip(&mut *maps) {
        settings::read(table, layer, &["image"])?;
        *map = image(table, "image")?;
    }
    if !table.has("kind") && maps.iter().any(Option::is_some) {
        detail.kind = DetailKind::Maps;
    }
    if detail.kind == DetailKind::Maps && maps[0].is_none() {
        return Err(table.refuse("kind", "maps needs an image in the first [[look.detail.layer]]"));
    }
    Ok(tables)
}

/// The ramp is an image's name or a list of stops, whose tables are returned.
fn read_gloss<'a>(table: &Table<'a>, gloss: &mut Vec<Stop>) -> Result<Vec<Table<'a>>, Error> {
    if table.get::<String>("gloss").is_ok() {
        *gloss = picture::ramp(table.path("gloss")?).map_err(|e| table.blame("gloss", e))?;
        return Ok(Vec::new());
    }
    let stops = table.tables("gloss", &["at", "colour", "opacity"], 256)?;
    let stop = |table: &Table<'_>| {
        let colour = table.get("colour")?.map_or([1.0; 3], |Written(colour)| colour);
        Ok(Stop::new(table.require("at")?, colour, table.require("opacity")?))
    };
    *gloss = stops.iter().map(stop).collect::<Result<_, Error>>()?;
    Ok(stops)
}

/// The image path under `key`, if given. Its header is read now, so that an error has a line
/// number.
pub(super) fn image(table: &Table<'_>, key: &str) -> Result<Option<PathBuf>, Error> {
    if !table.has(key) {
        return Ok(None);
    }
    let path = table.absolute_path(key)?;
    raster::open(&path).map_err(|error| table.blame(key, error))?;
    Ok(Some(path))
}

pub(super) fn write(out: &mut Writer, Scene { sky, look, tier, images, .. }: &Scene) {
    out.table("sky");
    settings::write(out, sky);
    out.set_path("panorama", images.panorama.as_deref());
    out.table("look");
    out.set_some("tier", Tier::ALL.iter().find(|(_, known)| known == tier).map(|(name, _)| *name));
    settings::write(out, look);
    out.set_some("patch", look.patch.map(Vec::from));
    out.table("look.detail");
    settings::write(out, &look.detail);
    for (layer, map) in look.detail.layers.iter().zip(&images.layers) {
        out.item("look.detail.layer");
        settings::write(out, layer);
        out.set_path("image", map.as_deref());
    }
    out.table("look.foam");
    settings::write(out, &look.foam);
    out.set_path("image", images.foam.as_deref());
    out.table("look.shore");
    settings::write(out, &look.shore);
    out.table("look.wakes");
    settings::write(out, &look.wakes);
    out.table("look.underwater");
    settings::write(out, &look.underwater);
    out.table("look.effects");
    settings::write(out, &look.effects);
    out.set_path("caustics_image", images.caustics.as_deref());
    out.set_path("falls_image", images.falls.as_deref());
    out.table("look.realistic");
    settings::write(out, &look.realistic);
    out.table("look.cartoon");
    settings::write(out, &look.cartoon);
    if look.cartoon.gloss.is_empty() {
        // If omitted, it would be read back as the default ramp instead of being rejected.
        out.set("gloss", Vec::<f64>::new());
    }
    for stop in &look.cartoon.gloss {
        out.item("look.cartoon.gloss");
        out.set("at", short(stop.at));
        out.set("colour", Written(stop.colour));
        out.set("opacity", short(stop.opacity));
    }
}
