//! Turns a site's description into integer maps. All of it is IEEE arithmetic and `libm` in a fixed
//! order, so every platform bakes the same bits.

mod coast;
mod course;
mod fetch;
mod grid;
mod junction;
mod lake;
mod layers;
mod nearest;
mod profile;
mod river;
mod shore;
mod stages;

pub(super) use profile::HIGHEST_CREST;
pub use {coast::BakeTask, stages::Bake};

use super::basin::BasinData;
use super::{Course, Edge, Grid, Noise, NoiseWaves, Site, SiteDesc, Surf};
use crate::error::check;
use crate::kernel::site::{PROFILE, SITE_SETTINGS, SiteSetting, Texel, ground, water};
use crate::kernel::units::{FINE, GRID, nearest, round, to_grid};
use crate::waves::blend::Blend;
use crate::waves::set::WaveSet;
use crate::{Error, GRAVITY, Physics, Sea, Summary, limits};
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use course::Station;
use glam::DVec2;
use grid::bounds;
use junction::Junctions;
use lake::Outlines;
use layers::{BORDER, Layers, Terrain};

/// The depth that the ground sinks to under a deep sea, in metres.
const DEEP_SEA: f64 = 4000.0;

/// The limit on the estimated work of rasterising the rivers: see [`nearest::work`].
const MOST_WORK: f64 = 1e10;

/// The description with the defaults that follow from the sea: its shore waves' and its tides.
pub(crate) fn completed(sea: &Sea, desc: &SiteDesc) -> Result<SiteDesc, Error> {
    desc.check_physics(sea.physics)?;
    desc.check()?;
    let (mut desc, [low, high]) = (desc.clone(), sea.weather.tides());
    // Both ends are kept or neither, so that a saved site never takes one from later weather.
    if desc.low_tide.or(desc.high_tide).is_some() || low.abs().max(high.abs()) > 1e-9 {
        (desc.low_tide, desc.high_tide) =
            (desc.low_tide.or(Some(low)), desc.high_tide.or(Some(high)));
    }
    for (tide, field, is_outside) in [
        (low, "low_tide", low < desc.low_tide.unwrap_or(0.0) - 1e-9),
        (high, "high_tide", high > desc.high_tide.unwrap_or(0.0) + 1e-9),
    ] {
        if is_outside {
            return Err(
                Error::new(field, "must allow for every tide of the sea's weather").got(tide)
            );
        }
    }
    // An end that was given may lie just past one that was not.
    desc.check()?;
    desc.surf = with_defaults(desc.surf, &sea.weather.last().set);
    Ok(desc)
}

/// Bakes all but the coast, which it only lays out.
fn bake_ground(
    sea: &Sea,
    desc: &SiteDesc,
    progress: &mut dyn FnMut(f64),
) -> Result<(Site, Layers), Error> {
    let (mut desc, sea_level) = (completed(sea, desc)?, sea.level);
    progress(0.0);
    let own = BasinData::new(sea, sea_level, sea.depth, sea.density, desc.surf);
    let mut basin_data = vec![BasinData { is_tidal: true, ..own }];
    for (index, lake) in desc.lakes.iter_mut().enumerate() {
        let set = relief("level", lake.level - sea_level)
            .and_then(|_| WaveSet::of(&lake.sea_desc(sea.desc())))
            .map_err(|error| error.within("lake", index))?;
        lake.surf = with_defaults(lake.surf, &set);
        let data = BasinData::new(sea, lake.level, lake.depth, lake.density, lake.surf);
        basin_data.push(data.with_waves(set));
        progress(0.0);
    }
    for &height in desc.bed.iter().flat_map(|bed| bed.heights()) {
        relief("heights", f64::from(height) - sea_level)?;
    }

    let floor = -sea.depth.unwrap_or(DEEP_SEA).min(*limits::RELIEF.end());
    let terrain =
        Terrain { sea, desc: &desc, sea_level, floor, outlines: Outlines::new(&desc.lakes) };
    let courses = trace(&terrain, &mut |done| progress(0.05 * done))?;
    let grid = choose_grid(&desc, &courses)?;
    let report = &mut |done| progress(0.05 + 0.25 * done);
    let mut layers = rasterise(&terrain, grid, &courses, &mut basin_data, report)?;
    let coast = coast::plan(sea, &desc, &layers)?;
    if sea.physics != Physics::V1 && desc.bed.is_some() {
        for (lake, basin) in basin_data[1..=desc.lakes.len()].iter_mut().zip(1..=u8::MAX) {
            lake.has_fetch = lake.strength > 0.0 && layers.shelter(basin, lake);
        }
    }
    progress(0.3);

    let sinks = desc.edge == Edge::Sink;
    let mut texels = profile::texels();
    let noise = desc.noise.as_ref().map_or(0, |noise| noise.values.len());
    texels.reserve_exact(grid.nodes() + layers.inland.len() + noise);
    let flood = desc.high_tide.unwrap_or(0.0) as f32;
    pack_ground(&layers, &basin_data, (sinks, flood), &mut texels, progress);
    let water_start = if layers.inland.is_empty() { 0 } else { texels.len() };
    pack_water(&layers, &basin_data, &mut texels);
    let noise_start = texels.len();
    texels.extend(desc.noise.iter().flat_map(noise_texels));

    let mut settings = [0; SITE_SETTINGS];
    let last = |axis: usize| ((grid.size[axis] as i32 - 1) << 16) - 1;
    for (setting, value) in [
        (SiteSetting::Columns, grid.size[0] as i32),
        (SiteSetting::WaterStart, water_start as i32),
        (SiteSetting::ExtentX, to_grid(grid.extent().x)),
        (SiteSetting::ExtentZ, to_grid(grid.extent().y)),
        (SiteSetting::LastX, last(0)),
        (SiteSetting::LastZ, last(1)),
        (SiteSetting::PerCell, round(PER_CELL / grid.cell)),
        (SiteSetting::Cell, round(grid.cell * FINE)),
        (SiteSetting::Sinks, -i32::from(sinks)),
        (SiteSetting::Floor, round(floor * FINE)),
        (SiteSetting::NoiseStart, noise_start as i32),
    ] {
        settings[setting as usize] = value;
    }
    let falls = courses.iter().enumerate();
    let falls = falls.flat_map(|(river, course)| course::falls(course, river, sea_level)).collect();
    let id = crate::save::hash_site(&desc, sea.desc());
    let block_peaks = super::walls::block_peaks(grid, &texels);
    let summit = sea_level + f64::from(layers.bed.iter().copied().fold(f32::MIN, f32::max));
    let noise_waves = desc.noise.as_ref().map(NoiseWaves::new);
    progress(1.0);
    let (physics, repeat) = (sea.physics, sea.desc().repeat);
    let site = Site {
        desc,
        id,
        physics,
        repeat,
        grid,
        texels,
        settings,
        basin_data,
        coast,
        falls,
        noise_waves,
        summit,
        block_peaks,
    };
    Ok((site, layers))
}

fn relief(field: &'static str, height: f64) -> Result<f64, Error> {
    check(field, height, limits::RELIEF, "m above the sea's level")
}

/// Fills in the shore waves' period and reach from these waves.
fn with_defaults(surf: Surf, set: &WaveSet) -> Surf {
    let peak = || {
        let blend = Blend::Steady(set);
        let peak = Summary::new(blend.by_length().map(|wave| wave.component()), 1.0).peak_period;
        // Flat water may get waves from a later change of weather.
        if peak > 0.0 { peak.clamp(1.5, 25.0) } else { 6.0 }
    };
    let period = surf.period.unwrap_or_else(peak);
    let reach = (GRAVITY / TAU * period * period).clamp(4.0, *limits::SURF_REACH.end());
    Surf { period: Some(period), reach: surf.reach.or(Some(reach)), ..surf }
}

/// Each river's stations. A flow map has none.
fn trace(terrain: &Terrain<'_>, progress: &mut dyn FnMut(f64)) -> Result<Vec<Vec<Station>>, Error> {
    let mut courses = Vec::new();
    for (index, river) in terrain.desc.rivers.iter().enumerate() {
        let level = |level: f64| relief("level", level - terrain.sea_level).map(drop);
        let report = &mut || progress(index as f64 / terrain.desc.rivers.len() as f64);
        let course = match &river.course {
            Course::Flow(map) => map.level().map_or(Ok(()), level).map(|()| Vec::new()),
            Course::Spline(points) => {
                (points.iter().filter_map(|point| point.level).try_for_each(level))
                    .and_then(|()| course::trace(terrain, points, river.carve, &courses, report))
            }
        };
        courses.push(course.map_err(|error| error.within("river", index))?);
    }
    Ok(courses)
}

/// A cell's width is this over a whole number, which the kernel multiplies by.
pub(super) const PER_CELL: f64 = 1_048_576.0;

fn choose_grid(desc: &SiteDesc, courses: &[Vec<Station>]) -> Result<Grid, Error> {
    let bed = desc.bed.as_ref().map(|bed| bed.lattice);
    let cover = |cell: f64| {
        let lakes = desc.lakes.iter().map(|lake| bounds(lake.outline.iter().copied(), 0.0));
        let splines = courses.iter().filter(|course| !course.is_empty()).map(|course| {
            course.iter().fold([DVec2::MAX, DVec2::MIN], |[low, high], at| {
                let margin = river::influence(at, cell);
                [low.min(at.position - margin), high.max(at.position + margin)]
            })
        });
        let maps = desc.rivers.iter().filter_map(|river| match &river.course {
            Course::Flow(map) => Some(map.lattice.bounds()),
            Course::Spline(_) => None,
        });
        let inland =
            lakes.chain(splines).chain(maps).map(|area| bounds(area, (BORDER + 1.0) * cell));
        let mut corners = inland.chain(bed.map(|bed| bed.bounds())).flatten().peekable();
        if corners.peek().is_some() {
            bounds(corners, 0.0)
        } else {
            [DVec2::ZERO, DVec2::splat(cell)]
        }
    };
    let [low, high] = cover(0.0);
    let side = check(
        "extent",
        (high - low).max_element(),
        0.0..=*limits::MAP_EXTENT.end(),
        "m for the whole site",
    )?;
    let suited = bed.map_or(side / 512.0, |bed| bed.spacing().min_element());
    let fits = bed.is_some_and(|bed| {
        bed.bounds() == cover(suited) && side / suited < limits::MAP_SIDE as f64 - 0.99
    });
    let suited = if fits { suited } else { suited.max(side / (limits::MAP_SIDE - 64) as f64) };
    let wanted = desc.cell.unwrap_or(suited.clamp(*limits::CELL.start(), *limits::CELL.end()));
    let cell = PER_CELL / nearest(PER_CELL / wanted);

    // The nodes fall on the bed's own samples wherever they can.
    let [low, high] = cover(cell);
    let anchor = bed.map_or(low, |bed| bed.origin);
    let origin =
        (anchor - ((anchor - low) / cell).map(libm::ceil) * cell).map(|x| nearest(x * GRID) / GRID);
    let cells =
        ((high - origin) / cell).map(|cells| libm::ceil(cells * (1.0 - 1e-4) - 0.02).max(1.0));
    if cells.max_element() >= limits::MAP_SIDE as f64 {
        return Err(
            Error::new("cell", "must be wide enough for 8,192 to span the site").got(wanted)
        );
    }
    let work: f64 = courses.iter().map(|course| nearest::work(course, cell)).sum();
    if work + 20.0 * courses.len() as f64 * cells.element_product() > MOST_WORK {
        return Err(Error::new("cell", "must be wider, or the rivers fewer or shorter").got(wanted));
    }
    Ok(Grid { origin, cell, size: cells.to_array().map(|cells| cells as usize + 1) })
}

/// Rasterises the bed, the lakes and the rivers, and adds the rivers to `basin_data`.
fn rasterise(
    terrain: &Terrain<'_>,
    grid: Grid,
    courses: &[Vec<Station>],
    basin_data: &mut Vec<BasinData>,
    progress: &mut dyn FnMut(f64),
) -> Result<Layers, Error> {
    let (desc, mut layers) = (terrain.desc, Layers::new(terrain, grid));
    let count = (desc.lakes.len() + desc.rivers.len()) as f64;
    for (lake, basin) in desc.lakes.iter().zip(1..=u8::MAX) {
        let report = &mut |done| progress((f64::from(basin - 1) + done) / count);
        layers.add_lake(terrain, lake, basin, report);
    }
    let (mut sets, mut junctions) = (Vec::new(), Junctions::new(terrain, grid, courses));
    for (index, (river, course)) in desc.rivers.iter().zip(courses).enumerate().rev() {
        let basin = (basin_data.len() + index) as u8;
        let before = (desc.lakes.len() + sets.len()) as f64;
        let report = &mut |done| progress((before + done) / count);
        report(0.0);
        let mean =
            |of: fn(&Station) -> f64| course.iter().map(of).sum::<f64>() / course.len() as f64;
        let (width, speed) = match &river.course {
            Course::Spline(_) => {
                layers.add_spline(terrain, course, (river.carve, basin), &mut junctions, report);
                (mean(|at| 2.0 * at.half_width), mean(|at| at.speed))
            }
            Course::Flow(map) => {
                let speed = layers.add_flow(terrain, map, river.carve, basin);
                (6.0 * map.depth(), speed.map_err(|error| error.within("river", index))?)
            }
        };
        let set = river::waves(river, width, speed, terrain.sea.desc());
        sets.push((set.map_err(|error| error.within("river", index))?, river.density));
    }

    let mut spans =
        vec![([DVec2::MAX, DVec2::MIN], [f32::MAX, f32::MIN]); basin_data.len() + sets.len()];
    for ((_, point), inland) in
        grid.all().zip(&layers.inland).filter(|(_, inland)| inland.basin > 0)
    {
        let ([low, high], [lowest, highest]) = spans[usize::from(inland.basin)];
        let levels = [lowest.min(inland.level), highest.max(inland.level)];
        spans[usize::from(inland.basin)] = ([low.min(point), high.max(point)], levels);
    }
    for (set, density) in sets.into_iter().rev() {
        let levels = spans[basin_data.len()].1;
        let [lowest, highest] = if levels[0] <= levels[1] { levels } else { [0.0; 2] }
            .map(|level| terrain.sea_level + f64::from(to_fine(level)) / FINE);
        let body =
            BasinData::new(terrain.sea, lowest, None, density, Surf::new(0.0)).with_waves(set);
        // The tide reaches a river unless that ends in a lake, or lies below the sea.
        let is_at = |level: f64| (lowest - level).abs() < 0.01;
        let is_inland =
            desc.lakes.iter().any(|lake| is_at(lake.level)) && !is_at(terrain.sea_level);
        let is_tidal = !is_inland && highest > terrain.sea_level - 0.01;
        basin_data.push(BasinData { highest, is_river: true, is_tidal, ..body });
    }
    for (body, (area, _)) in basin_data.iter_mut().zip(spans) {
        body.bounds = (area[0].x <= area[1].x).then(|| bounds(area, grid.cell));
    }
    Ok(layers)
}

fn to_fine(height: f32) -> i32 {
    round(f64::from(height).clamp(*limits::RELIEF.start(), *limits::RELIEF.end()) * FINE)
}

fn pack_ground(
    layers: &Layers,
    basin_data: &[BasinData],
    (sinks, flood): (bool, f32),
    texels: &mut Vec<Texel>,
    progress: &mut dyn FnMut(f64),
) {
    let [lag, envelope] = layers.surf(basin_data, sinks, &mut |done| progress(0.3 + 0.4 * done));
    texels.extend((0..lag.len()).map(|node| {
        let mut texel = [0; 4];
        texel[ground::BED] = to_fine(layers.bed[node]);
        texel[ground::SHORE] = round(f64::from(envelope[node]) * 4095.0);
        texel[ground::LAG] = match basin_data[usize::from(layers.basin(node))].is_river {
            true => to_grid(layers.inland[node].stream[0].into()),
            false => round(f64::from(lag[node].clamp(-500.0, 500.0)) * 1_048_576.0),
        };
        texel
    }));
    drop((lag, envelope));
    progress(0.7);
    let plane = &mut texels[PROFILE as usize..];
    plane
        .iter_mut()
        .zip(layers.effective_depth(flood))
        .for_each(|(texel, depth)| texel[ground::EFFECTIVE_DEPTH] = to_fine(depth));
    progress(0.8);
    let farthest = (20_000.0 / layers.grid.cell).min(8000.0);
    for (texel, cells) in plane.iter_mut().zip(layers.shore()) {
        texel[ground::SHORE] |= round(f64::from(cells).clamp(-farthest, farthest) * 64.0) << 12;
    }
    progress(0.9);
}

fn pack_water(layers: &Layers, basin_data: &[BasinData], texels: &mut Vec<Texel>) {
    // A coarse mesh has vertices well outside its river, so the river's level extends to them.
    let mut levels: Vec<f32> = layers.inland.iter().map(|inland| inland.level).collect();
    if basin_data.iter().any(|data| data.is_river) {
        layers.grid.fill(&mut levels, |node| basin_data[usize::from(layers.basin(node))].is_river);
    }
    texels.extend(layers.inland.iter().zip(levels).map(|(inland, level)| {
        let [x, z] = inland.current.map(|part| round(f64::from(part) * 1024.0));
        let border = round(f64::from(inland.border).min(BORDER) * 4096.0).max(1);
        let mut texel = [0; 4];
        texel[water::LEVEL] = to_fine(level);
        texel[water::CURRENT] = (x & 0xFFFF) | z << 16;
        texel[water::ACROSS] = to_grid(inland.stream[1].into());
        texel[water::BASIN] = border << 8 | i32::from(inland.basin);
        texel
    }));
}

fn noise_texels(noise: &Noise) -> impl Iterator<Item = Texel> {
    let size = noise.size;
    (0..size * size).map(move |index| {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(across, down)| {
            to_fine(noise.values[(index / size + down) % size * size + (index + across) % size])
        })
    })
}
