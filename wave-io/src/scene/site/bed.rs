//! `[bed]` and its `[[bed.form]]` tables.

use crate::Error;
use crate::map::HeightFile;
use crate::scene::body::shape::name_of;
use crate::scene::{Table, Writer};
use crate::site::Bed;
use crate::terrain::{Form, FormKind};
use glam::{DVec2, DVec3};
use wave_core::limits::{MAP_EXTENT, MAP_SIDE, POSITION};
use wave_core::site::Edge;

const KEYS: &[&str] =
    &["file", "range", "height", "size", "origin", "extent", "edge", "drawn", "seed", "form"];
const FORM_KEYS: &[&str] =
    &["kind", "points", "closed", "profile", "fade", "blend", "wander", "grain", "ridged"];
const EDGES: &[(&str, Edge)] = &[("sink", Edge::Sink), ("extend", Edge::Extend)];

/// The most forms in a bed, and the most points or rows of a profile in a form.
const FORMS: usize = 64;

/// `of_props` is whether any prop is part of the bed.
pub(super) fn read(root: &Table<'_>, of_props: bool) -> Result<Option<Bed>, Error> {
    let Some(table) = root.table("bed", KEYS)? else { return Ok(of_props.then(Bed::default)) };
    let forms = table.tables("form", FORM_KEYS, FORMS)?;
    let mut bed = Bed {
        file: None,
        height: table.get_in("height", POSITION, "m")?,
        size: table.get("size")?,
        area: if of_props && !["file", "origin", "extent"].iter().any(|key| table.has(key)) {
            None
        } else {
            Some(read_area(&table)?)
        },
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
            return Err(
                table.refuse("height", "cannot be given with file, whose heights range gives")
            );
        }
        let (path, range) = (table.absolute_path("file")?, table.get("range")?);
        let file = HeightFile { path, range, size: bed.size.take() };
        file.check().map_err(|error| {
            let key = ["range", "size"].into_iter().find(|key| error.message().starts_with(key));
            table.blame(key.filter(|key| table.has(key)).unwrap_or("file"), error)
        })?;
        bed.file = Some(file);
    } else if table.has("range") {
        return Err(table.refuse("range", "goes only with file"));
    } else if bed.height.is_none() && !of_props {
        return Err(table.refuse("file", "or height must be given, or a prop must have bed = true"));
    }
    Ok(Some(bed))
}

/// A map's origin and extent. With no origin it is centred.
pub(super) fn read_area(table: &Table<'_>) -> Result<[DVec2; 2], Error> {
    let extent: [f64; 2] = table.require("extent")?;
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

pub(super) fn write(out: &mut Writer, bed: &Bed) {
    out.table("bed");
    let file = bed.file.as_ref();
    out.set_path("file", file.map(|file| file.path.as_path()));
    out.set_some("range", file.and_then(|file| file.range).map(Vec::from));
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
