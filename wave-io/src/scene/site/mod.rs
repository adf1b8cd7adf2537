//! A site's tables. Each is put to the core as it is read, so that a fault gets its line. Maps can
//! be large, so only their headers are read until the sea is built.

mod bed;
mod lake;
mod river;
mod surf;

use super::sea::Context;
use super::{Table, Writer, keys};
use crate::site::{NoiseSource, SiteSource};
use crate::{Error, Prop};
use glam::DVec2;
use wave_core::Physics;
use wave_core::limits::BASINS;
use wave_core::site::{HeightMap, SiteDesc};

pub(super) fn read(
    root: &Table<'_>,
    props: &[Prop],
    context: Context,
) -> Result<SiteSource, Error> {
    let bed = bed::read(root, props.iter().any(|prop| prop.bed))?;
    let mut site = SiteSource { bed, ..SiteSource::default() };
    if let Some(sea) = root.open_table("sea")? {
        (site.surf, site.noise) = (surf::read(&sea)?, read_noise(&sea)?);
        if context.physics != Physics::V1 && site.bed.is_some() && site.noise.is_none() {
            surf::note_unused(&sea)?;
        }
    }
    if let Some(table) = root.table("site", &keys::<SiteDesc>(&["bake"]))? {
        context.need_physics_2(
            &table,
            &["coast_cell", "coast_period", "low_tide", "high_tide", "bake"],
        )?;
        let settings: SiteDesc = table.settings()?;
        settings.check().map_err(|error| table.blame_core(&error))?;
        site.set_settings(&settings);
        site.bake = table.has("bake").then(|| table.absolute_path("bake")).transpose()?;
    }
    site.lakes = root
        .tables("lake", &lake::keys(), BASINS)?
        .iter()
        .map(|table| lake::read(table, context))
        .collect::<Result<_, _>>()?;
    let mut trial = SiteDesc::default();
    if site.bed.is_some() {
        trial.bed = HeightMap::new([2; 2], vec![0.0; 4], DVec2::ZERO, DVec2::ONE).ok();
    }
    for table in root.tables("river", river::KEYS, BASINS)? {
        site.rivers.push(river::read(&table, &trial, context)?);
    }
    Ok(site)
}

/// Puts the core's refusal of a lone lake or river on its line, within `table`.
fn blame(table: &Table<'_>, error: &wave_core::Error) -> Error {
    let inner = error
        .inner_item()
        .and_then(|(list, index)| table.open_tables(list, usize::MAX).ok()?.into_iter().nth(index));
    // The core counts this one as the first, and the table knows better.
    inner.as_ref().unwrap_or(table).refuse(error.field(), error.rule())
}

fn read_noise(sea: &Table<'_>) -> Result<Option<NoiseSource>, Error> {
    let keys = &["file", "seed", "tile", "amplitude", "velocity"];
    let Some(table) = sea.table("noise", keys)? else { return Ok(None) };
    let mut noise = NoiseSource::default();
    if super::body::one_of(&table, &["file", "seed"])? == Some("file") {
        noise.file = Some(table.absolute_path("file")?);
    }
    noise.seed = table.get("seed")?.unwrap_or(noise.seed);
    noise.tile = table.get("tile")?.unwrap_or(noise.tile);
    noise.amplitude = table.get("amplitude")?.unwrap_or(noise.amplitude);
    noise.velocity = table.get::<[f64; 2]>("velocity")?.map_or(noise.velocity, DVec2::from);
    let map = noise.noise().map_err(|error| table.blame("file", error))?;
    SiteDesc::default().noise(map).check().map_err(|error| table.blame_core(&error))?;
    Ok(Some(noise))
}

pub(super) fn write(out: &mut Writer, site: &SiteSource) {
    surf::write(out, "sea", site.surf);
    if let Some(noise) = &site.noise {
        out.table("sea.noise");
        match &noise.file {
            Some(path) => out.set_path("file", Some(path)),
            None => out.set_u64("seed", noise.seed),
        }
        out.set("tile", noise.tile);
        out.set("amplitude", noise.amplitude);
        out.set_list("velocity", noise.velocity);
    }
    if site.settings() != SiteDesc::default() || site.bake.is_some() {
        out.table("site");
        out.changed_settings(&site.settings());
        out.set_path("bake", site.bake.as_deref());
    }
    site.bed.iter().for_each(|bed| bed::write(out, bed));
    site.lakes.iter().for_each(|lake| lake::write(out, lake));
    site.rivers.iter().for_each(|river| river::write(out, river));
}
