//! `[sea.surf]` and `[lake.surf]`.

use crate::Error;
use crate::scene::{Table, Writer, keys};
use wave_core::site::{SiteDesc, Surf};

pub(super) fn read(water: &Table<'_>) -> Result<Surf, Error> {
    let Some(table) = water.table("surf", &keys::<Surf>(&[]))? else { return Ok(Surf::default()) };
    let surf = table.settings()?;
    SiteDesc::default().surf(surf).check().map_err(|error| table.blame_core(&error))?;
    Ok(surf)
}

pub(super) fn write(out: &mut Writer, water: &str, surf: Surf) {
    if surf != Surf::default() {
        out.table(&format!("{water}.surf"));
        out.settings(&surf);
    }
}
