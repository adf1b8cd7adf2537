//! `[sea.surf]` and `[lake.surf]`.

use crate::Error;
use crate::scene::{Table, Writer};
use wave_core::site::{SiteDesc, Surf};

pub(super) fn read(water: &Table<'_>) -> Result<Surf, Error> {
    let mut surf = Surf::default();
    let Some(table) = water.table("surf", &["strength", "period", "reach"])? else {
        return Ok(surf);
    };
    surf.strength = table.get("strength")?.unwrap_or(surf.strength);
    (surf.period, surf.reach) = (table.get("period")?, table.get("reach")?);
    SiteDesc::default().surf(surf).check().map_err(|error| table.blame_core(&error))?;
    Ok(surf)
}

pub(super) fn write(out: &mut Writer, water: &str, surf: Surf) {
    if surf != Surf::default() {
        out.table(&format!("{water}.surf"));
        out.set("strength", surf.strength);
        out.set_some("period", surf.period);
        out.set_some("reach", surf.reach);
    }
}
