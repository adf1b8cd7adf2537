//! `[look]` and its sub-tables.

use super::settings::{self, Listed, Written, short};
use super::{Scene, Table, Writer};
use crate::picture::{self, Images};
use crate::{Error, raster};
use std::path::PathBuf;
use wave_core::look::{Detail, DetailKind, Look, Stop, Tier, WaterKind};
use wave_core::{limits::BASINS, site::Basin};

pub(super) fn read(root: &Table<'_>, scene: &mut Scene) -> Result<(), Error> {
    let Scene { look, images, tier, .. } = scene;
    let Some(top) = section(root, "look", look, &["tier", "patch", "water"])? else {
        return Ok(());
    };
    if let Some(kind) = top.choice("water", WaterKind::ALL)? {
        kind.apply(&mut look.realistic, &mut look.cartoon);
    }
    *tier = top.choice("tier", Tier::ALL)?.copied().unwrap_or_default();
    look.patch = top.get("patch")?;
    check(look, &top, &[])?;

    if let Some(table) = section(&top, "detail", &mut look.detail, &[])? {
        let layers = read_layers(&table, &mut look.detail, images)?;
        check(look, &table, &layers)?;
    }
    if let Some(table) = section(&top, "foam", &mut look.foam, &["image"])? {
        images.foam = image(&table, "image")?;
        check(look, &table, &[])?;
        let has_heights = match look.detail.kind {
            DetailKind::Maps => images.layers.iter().any(Option::is_some),
            kind => kind == DetailKind::Noise,
        };
        if look.foam.peak_threshold < 1.0 && !has_heights {
            table.warn("peak_threshold", "peak_threshold gives no foam: it needs layers of noise, or a height map as a layer's image");
        }
    }
    if let Some(table) = section(&top, "shore", &mut look.shore, &[])? {
        check(look, &table, &[])?;
    }
    if let Some(table) = section(&top, "wakes", &mut look.wakes, &[])? {
        check(look, &table, &[])?;
    }
    if let Some(table) = section(&top, "underwater", &mut look.underwater, &[])? {
        check(look, &table, &[])?;
    }
    if let Some(table) =
        section(&top, "effects", &mut look.effects, &["caustics_image", "falls_image"])?
    {
        images.caustics = image(&table, "caustics_image")?;
        images.falls = image(&table, "falls_image")?;
        check(look, &table, &[])?;
    }
    if let Some(table) = section(&top, "realistic", &mut look.realistic, &[])? {
        let stops = read_gloss(&table, &mut look.realistic.gloss)?;
        check(look, &table, &stops)?;
    }
    if let Some(table) = section(&top, "cartoon", &mut look.cartoon, &[])? {
        let stops = read_gloss(&table, &mut look.cartoon.gloss)?;
        check(look, &table, &stops)?;
    }
    let basins =
        top.tables("basin", &["lake", "river", "water", "realistic", "cartoon"], BASINS)?;
    basins.iter().try_for_each(|table| read_basin(root, table, look))
}

/// One `[[look.basin]]`, which starts from the rest of the look.
fn read_basin(root: &Table<'_>, table: &Table<'_>, look: &mut Look) -> Result<(), Error> {
    let missing = || table.refuse("lake", "is missing: give the number of a lake or a river");
    let key = super::body::one_of(table, &["lake", "river"])?.ok_or_else(missing)?;
    let (number, count) = (table.require::<usize>(key)?, root.open_tables(key, BASINS)?.len());
    if number >= count {
        let rule =
            format_args!("must be under {count}, since {key}s are numbered from 0, got {number}");
        return Err(table.refuse(key, rule));
    }
    let basin = if key == "lake" { Basin::Lake(number) } else { Basin::River(number) };
    if look.basins.iter().any(|own| own.basin == basin) {
        return Err(table.refuse(key, format_args!("{number} has a look already")));
    }
    let (real, toon) = look.styles_of_mut(basin);
    if let Some(kind) = table.choice("water", WaterKind::ALL)? {
        kind.apply(real, toon);
    }
    let styles = [section(table, "realistic", real, &[])?, section(table, "cartoon", toon, &[])?];
    let styles = || styles.iter().flatten();
    if let Some(style) = styles().find(|style| style.has("gloss")) {
        return Err(style.refuse("gloss", "cannot differ between basins: give it under [look]"));
    }
    look.check().map_err(|error| {
        styles()
            .find(|style| style.has(error.field()))
            .unwrap_or(table)
            .refuse(error.field(), error.rule())
    })
}

/// Checks the look as read so far. Any fault is in the table just read, or in one of its `items`.
fn check(look: &Look, table: &Table<'_>, items: &[Table<'_>]) -> Result<(), Error> {
    look.check().map_err(|error| {
        let item = error.item().and_then(|(_, index)| items.get(index));
        item.unwrap_or(table).blame_core(&error)
    })
}

/// Reads the table `[key]`, if there is one, into `values`.
pub(super) fn section<'a>(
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
    Images { layers: heights, normals, .. }: &mut Images,
) -> Result<Vec<Table<'a>>, Error> {
    let tables = table.open_tables("layer", heights.len())?;
    for (index, table) in tables.iter().enumerate() {
        settings::read(table, &mut detail.layers[index], &["image", "normal"])?;
        (heights[index], normals[index]) = (image(table, "image")?, image(table, "normal")?);
        if heights[index].as_deref().is_some_and(picture::resembles_normal_map) {
            table.warn(
                "image",
                "image looks like a normal map, but is read as heights: give it as normal",
            );
        }
        if let Some(path) = &normals[index] {
            picture::check_normal_map(path).map_err(|error| table.blame("normal", error))?;
        }
    }
    if !table.has("kind") && heights.iter().chain(&*normals).any(Option::is_some) {
        detail.kind = DetailKind::Maps;
    }
    if detail.kind == DetailKind::Maps && heights[0].is_none() && normals[0].is_none() {
        return Err(table
            .refuse("kind", "maps needs an image or a normal in the first [[look.detail.layer]]"));
    }
    Ok(tables)
}

/// The ramp is an image's name or a list of stops, whose tables are returned.
fn read_gloss<'a>(table: &Table<'a>, gloss: &mut Vec<Stop>) -> Result<Vec<Table<'a>>, Error> {
    if !table.has("gloss") {
        return Ok(Vec::new());
    }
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

pub(super) fn write(out: &mut Writer, Scene { look, tier, images, .. }: &Scene) {
    out.table("look");
    out.set_some("tier", Tier::ALL.iter().find(|(_, known)| known == tier).map(|(name, _)| *name));
    settings::write(out, look);
    out.set_some("patch", look.patch.map(Vec::from));
    out.table("look.detail");
    settings::write(out, &look.detail);
    for (index, layer) in look.detail.layers.iter().enumerate() {
        out.item("look.detail.layer");
        settings::write(out, layer);
        out.set_path("image", images.layers[index].as_deref());
        out.set_path("normal", images.normals[index].as_deref());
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
    write_gloss(out, "look.realistic.gloss", &look.realistic.gloss);
    out.table("look.cartoon");
    settings::write(out, &look.cartoon);
    if look.cartoon.gloss.is_empty() {
        // If omitted, it would be read back as the default ramp instead of being rejected.
        out.set("gloss", Vec::<f64>::new());
    }
    write_gloss(out, "look.cartoon.gloss", &look.cartoon.gloss);
    for own in &look.basins {
        let (key, number) = match own.basin {
            Basin::Lake(number) => ("lake", number),
            Basin::River(number) => ("river", number),
            _ => continue,
        };
        out.item("look.basin");
        out.set_u64(key, number as u64);
        out.table("look.basin.realistic");
        settings::write(out, &own.realistic);
        out.table("look.basin.cartoon");
        settings::write(out, &own.cartoon);
    }
}

fn write_gloss(out: &mut Writer, path: &str, stops: &[Stop]) {
    for stop in stops {
        out.item(path);
        out.set("at", short(stop.at));
        out.set("colour", Written(stop.colour));
        out.set("opacity", short(stop.opacity));
    }
}
