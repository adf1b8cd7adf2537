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

/// Notes the keys that a coast has no use for.
pub(super) fn note_unused(sea: &Table<'_>) -> Result<(), Error> {
    let Some(table) = sea.open_table("surf")? else { return Ok(()) };
    for key in ["period", "reach"].into_iter().filter(|key| table.has(key)) {
        table.warn(
            key,
            format_args!("{key} has no effect under physics 2, where the sea's own waves break"),
        );
    }
    Ok(())
}

pub(super) fn write(out: &mut Writer, water: &str, surf: Surf) {
    if surf != Surf::default() {
        out.table(&format!("{water}.surf"));
        out.settings(&surf);
    }
}
