//! A baked site's basins, places and waterfalls
//!
//! Each point of the world belongs to one basin. They are numbered: the sea is 0, then come the lakes
//! and then the rivers. Queries pick the basin by themselves; a renderer draws each in turn.

use crate::batch::Points;
use crate::geometry::{wave_points, wave_vec2, wave_vec3};
use crate::memory::{Out, OutArray, need, records, write_record};
use crate::sea::wave_sea;
use crate::site::wave_grid;
use crate::status::{Failure, Result, WAVE_UNSET, guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use wave_core::Sea;
use wave_core::axes::Conversion;
use wave_core::glam::DVec2;
use wave_core::site::{Basin, Place, Site};

/// A sea's site. With none, all is 0 but basin_count.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_site_info {
    /// Set by WAVE_SITE_INFO_INIT.
    pub size: usize,
    /// A hash of all that it was baked from, as a cache key for what you upload.
    pub id: u64,
    /// The baked nodes. All between them is interpolated bilinearly.
    pub grid: wave_grid,
    /// The sea, the lakes and the rivers.
    pub basin_count: usize,
    /// How many of them are lakes.
    pub lake_count: usize,
}

/// A body of water.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_basin {
    /// Set by WAVE_BASIN_INIT.
    pub size: usize,
    /// The minimum corner of its bounds. Both are all WAVE_UNSET for the sea, and for a basin that others hide.
    pub low: wave_vec2,
    /// The maximum corner.
    pub high: wave_vec2,
    /// Its lowest and its highest still level. Only a river's differ.
    pub levels: [f64; 2],
}

/// The static data at a point of a site: bed, level, shore and current.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_place {
    /// Set by WAVE_PLACE_INIT.
    pub size: usize,
    /// The water that the point belongs to, even if it is dry.
    pub basin: usize,
    /// Height of the bed, once rivers have carved it.
    pub bed_height: f64,
    /// Of unit length.
    pub bed_normal: wave_vec3,
    /// Height of still water. On land it is under the bed.
    pub level: f64,
    /// Distance to the still waterline, which is negative on land.
    pub shore: f64,
    /// A river's current, in units/s.
    pub current: wave_vec2,
    /// In a river, the distance downstream and across. Its waves lie in these coordinates.
    pub stream: wave_vec2,
    /// The seconds that a shore wave here still needs to reach the waterline.
    pub lag: f64,
    /// How far shore waves have grown here, from 0 to 1.
    pub surf: f64,
}

/// A waterfall: where a river drops by half a metre or more, more steeply than 1 in 2.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_fall {
    /// Set by WAVE_FALL_INIT.
    pub size: usize,
    /// The river.
    pub basin: usize,
    /// The ends of the edge that the water pours over.
    pub lip: [wave_vec3; 2],
    /// Midstream where the river levels out again.
    pub foot: wave_vec3,
    /// The water's velocity at the lip, in units/s.
    pub velocity: wave_vec3,
}

/// A basin's shore waves at one time, for drawing their foam. A crest passes a wave_place whenever
/// phase + lag / period is whole, and breaking begins a tenth of a period before that.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_shore_waves {
    /// Set by WAVE_SHORE_WAVES_INIT.
    pub size: usize,
    /// In s.
    pub period: f64,
    /// Periods elapsed, from 0 to 4: the waves come in sets of four.
    pub phase: f64,
    /// From trough to crest before they break, in units. It is 0 if the basin has none.
    pub height: f64,
    /// How far above the level they run up the beach, in units.
    pub run_up: f64,
}

records!(wave_site_info, wave_basin, wave_place, wave_fall, wave_shore_waves);

/// Describes a sea's site.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_describe_site(
    sea: Option<&wave_sea>,
    info: *mut wave_site_info,
) -> wave_status {
    let describe = || {
        let sea = need(sea, "sea")?;
        let now = sea.now();
        let Some(site) = now.site() else {
            return Ok(wave_site_info { basin_count: 1, ..Default::default() });
        };
        let (grid, to) = (site.grid(), sea.axes.outward());
        let [low, _] = corners([grid.origin, grid.origin + grid.extent()], to);
        let extent = grid.extent().map(|side| to.length(side)).into();
        Ok(wave_site_info {
            size: 0,
            id: site.id(),
            grid: wave_grid { columns: grid.size[0], rows: grid.size[1], origin: low, extent },
            basin_count: site.basins().len(),
            lake_count: site.desc().lakes.len(),
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(info, "info", describe) })
}

/// Lists a sea's basins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_basins(
    sea: Option<&wave_sea>,
    basins: *mut wave_basin,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let sea = need(sea, "sea")?;
        let (now, to) = (sea.now(), sea.axes.outward());
        let describe = |number| {
            let found = now.site().zip(basin(&now, number).ok());
            let bounds = found.and_then(|(site, basin)| site.bounds(basin));
            let nowhere = wave_vec2 { x: WAVE_UNSET, y: WAVE_UNSET };
            let [low, high] = bounds.map_or([nowhere; 2], |bounds| corners(bounds, to));
            let levels =
                found.and_then(|(site, basin)| site.levels(basin)).unwrap_or([now.level(); 2]);
            wave_basin { size: 0, low, high, levels: levels.map(|level| to.length(level)) }
        };
        let all = (0..now.site().map_or(1, |site| site.basins().len())).map(describe);
        // SAFETY: the caller has room for `capacity` records.
        unsafe { OutArray::records(basins, capacity, 0, "basins")? }.list(all, count)
    })
}

/// Lists the waterfalls of the rivers that have points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_falls(
    sea: Option<&wave_sea>,
    falls: *mut wave_fall,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let sea = need(sea, "sea")?;
        let (now, to) = (sea.now(), sea.axes.outward());
        let all = now.site().map_or(&[][..], Site::falls).iter().map(|fall| wave_fall {
            size: 0,
            basin: now.site().map_or(0, |site| number(site, Basin::River(fall.river))),
            lip: fall.lip.map(|end| to.vector(end).into()),
            foot: to.vector(fall.foot).into(),
            velocity: to.vector(fall.velocity).into(),
        });
        // SAFETY: the caller has room for `capacity` records.
        unsafe { OutArray::records(falls, capacity, 0, "falls")? }.list(all, count)
    })
}

/// The wave_place at each point, for a sea that has a site. Bake your own textures for shading from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_place_batch(
    sea: Option<&wave_sea>,
    points: wave_points,
    places: *mut wave_place,
    stride: usize,
) -> wave_status {
    guard(|| {
        let sea = need(sea, "sea")?;
        let now = sea.now();
        let site = now.site().ok_or_else(|| Failure::value("sea must have a site"))?;
        // SAFETY: the caller passes points, and room for a record for each.
        let (out, points) = unsafe {
            (
                OutArray::records(places, points.count, stride, "places")?,
                Points::new(points, sea.axes, "points")?,
            )
        };
        let query = |points: &[DVec2], found: &mut [Option<Place>]| {
            found
                .iter_mut()
                .zip(points)
                .for_each(|(found, &point)| *found = Some(site.place(point)));
            Ok(())
        };
        points.run(&out, query, |place, to| {
            place.map(|place| wave_place::new(site, place, to)).unwrap_or_default()
        })
    })
}

/// Makes a surface answer for one basin at every point, as that basin's shader does. Its table, anchor
/// and summary are then the basin's. It lasts until the surface is set again or given another basin.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_select_basin(
    surface: Option<&mut wave_surface>,
    basin: usize,
) -> wave_status {
    guard(|| {
        let basin = self::basin(borrow_surface(surface.as_deref())?.0.sea(), basin)?;
        need(surface, "surface")?.select_basin(basin)
    })
}

/// The shore waves of the sea, or of the basin that was selected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_shore_waves(
    surface: Option<&wave_surface>,
    shore_waves: *mut wave_shore_waves,
) -> wave_status {
    let describe = || {
        let (surface, axes) = borrow_surface(surface)?;
        let found = surface.shore_waves();
        Ok(found.map_or_else(wave_shore_waves::default, |waves| wave_shore_waves {
            size: 0,
            period: waves.period,
            phase: waves.phase,
            height: axes.outward().length(waves.height),
            run_up: axes.outward().length(waves.run_up),
        }))
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(shore_waves, "shore_waves", describe) })
}

fn basin(sea: &Sea, number: usize) -> Result<Basin> {
    let found =
        sea.site().map_or((number == 0).then_some(Basin::Sea), |site| site.basins().nth(number));
    found.ok_or_else(|| {
        Failure::value(format_args!("basin must be less than the sea's basin_count, got {number}"))
    })
}

fn number(site: &Site, basin: Basin) -> usize {
    site.basins().take_while(|&known| known != basin).count()
}

/// The least and the greatest of two opposite corners, in the host's axes.
fn corners(corners: [DVec2; 2], to: Conversion) -> [wave_vec2; 2] {
    let [a, b] = corners.map(|corner| to.planar(corner));
    [a.min(b).into(), a.max(b).into()]
}

impl wave_place {
    fn new(site: &Site, place: Place, to: Conversion) -> Self {
        Self {
            size: 0,
            basin: number(site, place.basin),
            bed_height: to.length(place.bed_height),
            bed_normal: to.direction(place.bed_normal).into(),
            level: to.length(place.level),
            shore: to.length(place.shore),
            current: to.planar(place.current).into(),
            stream: to.planar(place.stream).into(),
            lag: place.lag,
            surf: place.surf,
        }
    }
}
