//! `[[river]]`, with its `[[river.point]]` tables or its `[river.flow]`.

use super::{bed, blame};
use crate::Error;
use crate::map::FlowFile;
use crate::scene::body::one_of;
use crate::scene::{Table, Writer, keys, sea};
use crate::site::{CourseSource, RiverSource};
use wave_core::limits::{CURRENT, WAVES};
use wave_core::site::{FlowMap, River, RiverPoint, SiteDesc};
use wave_core::{FRESH_WATER_DENSITY, Wave};

pub(super) const KEYS: &[&str] = &["point", "flow", "carve", "density", "wave"];
const FLOW_KEYS: &[&str] = &["file", "origin", "extent", "speed", "level", "depth", "flip_rows"];

/// `trial` holds a stand-in for the scene's bed, if it has one.
pub(super) fn read(
    table: &Table<'_>,
    trial: &SiteDesc,
    context: sea::Context,
) -> Result<RiverSource, Error> {
    context.need_physics_2(table, &["density"])?;
    let missing =
        || table.refuse("point", "is missing: give [[river.point]] tables, or [river.flow]");
    one_of(table, &["point", "flow"])?.ok_or_else(missing)?;
    let (course, stand_in) = match table.table("flow", FLOW_KEYS)? {
        Some(flow) => {
            read_flow(&flow).map(|(file, map)| (CourseSource::Flow(file), River::flow(map)))?
        }
        None => {
            let points = table.tables("point", &keys::<RiverPoint>(&[]), usize::MAX)?;
            let points: Vec<_> = points.iter().map(Table::settings).collect::<Result<_, _>>()?;
            (CourseSource::Spline(points.clone()), River::spline(points))
        }
    };
    let mut river = RiverSource::new(course);
    river.carve = table.get("carve")?.unwrap_or(river.carve);
    river.density = table.get("density")?.unwrap_or(river.density);
    if table.has("wave") {
        let waves = table.tables("wave", &keys::<Wave>(&[]), WAVES)?;
        river.waves =
            Some(waves.iter().map(|wave| sea::read_wave(wave, context)).collect::<Result<_, _>>()?);
    }
    trial.clone().river(river.along(stand_in)).check().map_err(|error| blame(table, &error))?;
    Ok(river)
}

/// The file, and a small map that is like it in all but its current.
fn read_flow(table: &Table<'_>) -> Result<(FlowFile, FlowMap), Error> {
    let [origin, extent] = bed::read_area(table, None)?;
    let mut file = FlowFile::new(table.absolute_path("file")?, origin, extent);
    file.speed = table.get_in("speed", 0.01..=*CURRENT.end(), "m/s")?.unwrap_or(file.speed);
    file.level = table.get("level")?;
    file.depth = table.get("depth")?.unwrap_or(file.depth);
    file.flip_rows = table.get("flip_rows")?.unwrap_or(file.flip_rows);
    file.check().map_err(|error| table.blame("file", error))?;
    let map = FlowMap::new([2; 2], vec![[1.0; 2]; 4], origin, extent, file.level, file.depth);
    Ok((file, map.map_err(|error| table.blame_core(&error))?))
}

pub(super) fn write(out: &mut Writer, river: &RiverSource) {
    out.item("river");
    out.set("carve", river.carve);
    out.set_some("density", Some(river.density).filter(|&given| given != FRESH_WATER_DENSITY));
    if river.waves.as_ref().is_some_and(Vec::is_empty) {
        out.set("wave", Vec::<f64>::new());
    }
    match &river.course {
        CourseSource::Spline(points) => {
            for point in points {
                out.item("river.point");
                out.settings(point);
            }
        }
        CourseSource::Flow(file) => {
            out.table("river.flow");
            out.set_path("file", Some(&file.path));
            out.set_list("origin", file.origin);
            out.set_list("extent", file.extent);
            out.set("speed", file.speed);
            out.set_some("level", file.level);
            out.set("depth", file.depth);
            out.set_some("flip_rows", file.flip_rows.then_some(true));
        }
    }
    sea::write_waves(out, "river", river.waves.as_deref().unwrap_or_default(), &[]);
}
