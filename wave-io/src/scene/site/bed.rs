//! `[bed]` and its `[[bed.form]]` tables.

use crate::Error;
use crate::map::{ByteOrder, Fill, HeightFile};
use crate::scene::body::shape::name_of;
use crate::scene::{Table, Writer};
use crate::site::Bed;
use crate::terrain::{Form, FormKind};
use glam::{DVec2, DVec3};
use wave_core::limits::{MAP_EXTENT, MAP_SIDE, POSITION};
use wave_core::site::Edge;

const KEYS: &[&str] =
    &["file", "height", "size", "origin", "extent", "edge", "drawn", "seed", "form"];
/// The keys that say how `file` is read.
const FILE_KEYS: &[&str] =
    &["range", "scale", "byte_order", "flip_rows", "channel", "no_data", "fill"];
const FORM_KEYS: &[&str] =
    &["kind", "points", "closed", "profile", "fade", "blend", "wander", "grain", "ridged"];
const EDGES: &[(&str, Edge)] = &[("sink", Edge::Sink), ("extend", Edge::Extend)];
const BYTE_ORDERS: &[(&str, ByteOrder)] = &[("little", ByteOrder::Little), ("big", ByteOrder::Big)];
const FILLS: &[(&str, Fill)] = &[("nearest", Fill::Nearest)];

/// The most forms in a bed, and the most points or rows of a profile in a form.
const FORMS: usize = 64;

/// `of_props` is whether any prop is part of the bed.
pub(super) fn read(root: &Table<'_>, of_props: bool) -> Result<Option<Bed>, Error> {
    let Some(table) = root.table("bed", &[KEYS, FILE_KEYS].concat())? else {
        return Ok(of_props.then(Bed::default));
    };
    let forms = table.tables("form", FORM_KEYS, FORMS)?;
    let mut bed = Bed {
        file: None,
        height: table.get_in("height", POSITION, "m")?,
        size: table.get("size")?,
        area: None,
        forms: forms.iter().map(read_form).collect::<Result<_, _>>()?,
        seed: table.get("seed")?.unwrap_or_default(),
        edge: table.choice("edge", EDGES)?.copied().unwrap_or_default(),
        drawn: table.get("drawn")?.unwrap_or(!of_props || table.has("file") || !forms.is_empty()),
    };
    for side in bed.size.into_iter().flatten() {
        table.check("size", side as f64, 2.0..=MAP_SIDE as f64, "samples a side")?;
    }
    if table.has("file") {
        if bed.height.is_some() {
            return Err(table.refuse("height", "cannot be given with file"));
        }
        bed.file = Some(read_file(&table, bed.size.take())?);
    } else if let Some(key) = FILE_KEYS.iter().find(|key| table.has(key)) {
        return Err(table.refuse(key, "goes only with file"));
    }
    if !of_props || ["file", "origin", "extent"].iter().any(|key| table.has(key)) {
        let from_file = bed.file.as_ref().filter(|_| !table.has("extent"));
        let extent = from_file.map(HeightFile::extent).transpose();
        bed.area = Some(read_area(&table, extent.map_err(|error| table.blame("file", error))?)?);
    }
    if bed.file.is_none() && bed.height.is_none() && !of_props {
        return Err(table.refuse("file", "or height must be given, or a prop must have bed = true"));
    }
    Ok(Some(bed))
}

/// Reads `file` and its options, and checks them against the file's header.
fn read_file(table: &Table<'_>, size: Option<[usize; 2]>) -> Result<HeightFile, Error> {
    let file = HeightFile {
        path: table.absolute_path("file")?,
        range: table.get("range")?,
        size,
        scale: table.get("scale")?,
        byte_order: table.choice("byte_order", BYTE_ORDERS)?.copied(),
        flip_rows: table.get("flip_rows")?.unwrap_or_default(),
        channel: match table.get::<u32>("channel") {
            Ok(number) => number.map(|number| number.to_string()),
            Err(_) => table.get("channel")?,
        },
        // NaN is not equal to itself, and infinity is as sure to be no height.
        no_data: table.get("no_data")?.map(|marker: f64| marker.min(f64::INFINITY)),
        fill: match (table.get("fill"), table.choice("fill", FILLS)) {
            (Ok(height), _) => height.map(Fill::Height),
            (_, Ok(fill)) => fill.copied(),
            _ => return Err(table.refuse("fill", "must be a height in metres, or \"nearest\"")),
        },
    };
    let warnings = file.warnings(!table.has("extent")).map_err(|error| {
        let key = error.message().split(' ').next().filter(|key| table.has(key));
        table.blame(key.unwrap_or("file"), error.clone())
    })?;
    warnings.into_iter().for_each(|warning| table.warn("file", warning));
    Ok(file)
}

/// A map's origin and extent. With no origin it is centred. `extent` is required unless it is `known`.
pub(super) fn read_area(table: &Table<'_>, known: Option<DVec2>) -> Result<[DVec2; 2], Error> {
    let extent: [f64; 2] =
        known.map_or_else(|| table.require("extent"), |known| Ok(known.into()))?;
    table.check_all("extent", &extent, MAP_EXTENT, "m")?;
    let origin = table.get("origin")?.unwrap_or(extent.map(|side| -side / 2.0));
    table.check_all("origin", &origin, POSITION, "m")?;
    Ok([origin.into(), extent.into()])
}

fn read_form(table: &Table<'_>) -> Result<Form, Error> {
    let rows = |key| {
        let rows: Vec<[f64; 3]> =
            table.rows(key, 1..=FORMS)?.ok_or_else(|| table.refuse(key, "is missing"))?;
        table.check_all(key, rows.as_flattened(), POSITION, "m").map(|()| rows)
    };
    let kind = table.choice("kind", FormKind::ALL)?.copied().unwrap_or_default();
    let mut form =
        Form::new(kind, rows("points")?.into_iter().map(DVec3::from).collect(), rows("profile")?);
    if !form.profile.is_sorted_by(|near, far| far[0] - near[0] >= 1e-3) {
        return Err(table
            .refuse("profile", "must be in order of distance, each at least 1 mm past the last"));
    }
    form.closed = table.get("closed")?.unwrap_or(form.closed);
    if form.closed && form.points.len() < 3 {
        return Err(table.refuse("points", "must number at least 3 to be closed"));
    }
    for (key, length) in
        [("fade", &mut form.fade), ("blend", &mut form.blend), ("wander", &mut form.wander)]
    {
        *length = table.get_in(key, 0.0..=1e5, "m")?.unwrap_or(*length);
    }
    form.grain = table.get_in("grain", 0.01..=1e5, "m")?.unwrap_or(form.grain);
    form.ridged = table.get_in("ridged", 0.0..=1.0, "")?.unwrap_or(form.ridged);
    Ok(form)
}

fn write_file(out: &mut Writer, file: &HeightFile) {
    out.set_path("file", Some(&file.path));
    out.set_some("range", file.range.map(Vec::from));
    out.set_some("scale", file.scale);
    out.set_some("byte_order", file.byte_order.and_then(|order| name_of(&order, BYTE_ORDERS)));
    out.set_some("flip_rows", file.flip_rows.then_some(true));
    out.set_some("channel", file.channel.as_deref());
    out.set_some("no_data", file.no_data);
    match file.fill {
        Some(Fill::Height(height)) => out.set("fill", height),
        fill => out.set_some("fill", fill.and_then(|fill| name_of(&fill, FILLS))),
    }
}

pub(super) fn write(out: &mut Writer, bed: &Bed) {
    out.table("bed");
    let file = bed.file.as_ref();
    file.iter().for_each(|file| write_file(out, file));
    out.set_some("height", bed.height);
    let size = file.map_or(bed.size, |file| file.size);
    out.set_some("size", size.map(|size| size.map(|side| side as i64).to_vec()));
    if let Some([origin, extent]) = bed.area {
        out.set_list("origin", origin);
        out.set_list("extent", extent);
    }
    out.set_some("edge", name_of(&bed.edge, EDGES));
    out.set("drawn", bed.drawn);
    out.set("seed", bed.seed);
    for form in &bed.forms {
        out.item("bed.form");
        out.set_some("kind", name_of(&form.kind, FormKind::ALL));
        out.set_rows("points", form.points.iter().map(DVec3::to_array));
        out.set("closed", form.closed);
        out.set_rows("profile", form.profile.iter().copied());
        out.set("fade", form.fade);
        out.set("blend", form.blend);
        out.set("wander", form.wander);
        out.set("grain", form.grain);
        out.set("ridged", form.ridged);
    }
}
