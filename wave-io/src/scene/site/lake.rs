//! `[[lake]]`.

use super::{blame, surf};
use crate::Error;
use crate::scene::body::one_of;
use crate::scene::{Table, Writer, sea};
use glam::{DVec2, dvec2};
use std::f64::consts::TAU;
use wave_core::SeaDesc;
use wave_core::limits::POSITION;
use wave_core::site::{Lake, SiteDesc};

pub(super) fn keys() -> Vec<&'static str> {
    crate::scene::keys::<Lake>(&["outline", "rectangle", "circle", "surf", "wave", "spectrum"])
}

/// Corners of the outline that stands for a circle.
const CORNERS: u32 = 48;

pub(super) fn read(table: &Table<'_>, context: sea::Context) -> Result<Lake, Error> {
    context.need_physics_2(table, &["density"])?;
    let mut lake: Lake = table.settings()?;
    lake.outline = read_outline(table)?;
    let mut water = SeaDesc::default().physics(context.physics);
    water.depth = lake.depth;
    SeaDesc { waves: lake.waves, spectra: lake.spectra, .. } =
        sea::with_waves(table, water, context)?;
    lake.surf = surf::read(table)?;
    SiteDesc::default().lake(lake.clone()).check().map_err(|error| blame(table, &error))?;
    Ok(lake)
}

fn read_outline(table: &Table<'_>) -> Result<Vec<DVec2>, Error> {
    match one_of(table, &["outline", "rectangle", "circle"])? {
        Some(key @ "rectangle") => {
            let sides @ [west, north, east, south] = table.require(key)?;
            table.check_all(key, &sides, POSITION, "m")?;
            if west >= east || north >= south {
                return Err(table.refuse(key, "must be its least x and z, and then its greatest"));
            }
            Ok(vec![dvec2(west, north), dvec2(east, north), dvec2(east, south), dvec2(west, south)])
        }
        Some(key @ "circle") => {
            let numbers @ [x, z, radius] = table.require(key)?;
            table.check_all(key, &numbers, POSITION, "m")?;
            if radius <= 0.0 {
                return Err(table.refuse(key, "must be x, z and a positive radius"));
            }
            let corner = |index: u32| {
                let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(CORNERS));
                dvec2(x + radius * cos, z + radius * sin)
            };
            Ok((0..CORNERS).map(corner).collect())
        }
        Some(key) => {
            Ok(table.require::<Vec<[f64; 2]>>(key)?.into_iter().map(DVec2::from).collect())
        }
        None => {
            Err(table.refuse("outline", "is missing: give one of outline, rectangle or circle"))
        }
    }
}

pub(super) fn write(out: &mut Writer, lake: &Lake) {
    out.item("lake");
    out.settings(lake);
    out.set_rows("outline", lake.outline.iter().map(DVec2::to_array));
    surf::write(out, "lake", lake.surf);
    sea::write_waves(out, "lake", &lake.waves, &lake.spectra);
}
