//! Turns a site's description into integer maps. All of it is IEEE arithmetic and `libm` in a fixed
//! order, so every platform bakes the same bits.

mod course;
mod plane;
mod profile;
mod river;
mod shore;
mod survey;

pub(super) use profile::HIGHEST_CREST;

use super::basin::BasinData;
use super::{Course, Edge, Grid, Noise, Site, SiteDesc, Surf};
use crate::error::check;
use crate::kernel::site::{PROFILE, SITE_SETTINGS, SiteSetting, Texel, ground, water};
use crate::kernel::units::{FINE, GRID, nearest, round, to_grid};
use crate::waves::blend::Blend;
use crate::waves::checked::all_waves;
use crate::waves::set::WaveSet;
use crate::{Error, GRAVITY, Sea, Summary, limits};
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use course::Station;
use glam::DVec2;
use plane::bounds;
use survey::{BORDER, Survey, Terrain};

/// The depth that the ground sinks to under a deep sea, in metres.
const ABYSS: f64 = 4000.0;

/// Nodes that laying the rivers may visit: about a minute's work.
const MOST_WORK: f64 = 1e10;

pub(super) fn bake(
    sea: &Sea,
    desc: &SiteDesc,
    progress: &mut dyn FnMut(f64),
) -> Result<Site, Error> {
    desc.check()?;
    let (mut desc, sea_level) = (desc.clone(), sea.level);
    desc.surf = settled(desc.surf, &WaveSet::new(all_waves(sea.desc())?.into_iter(), sea.depth));
    let mut bodies = vec![BasinData::new(sea_level, sea_level, sea.depth, desc.surf)];
    for (index, lake) in desc.lakes.iter_mut().enumerate() {
        relief("level", lake.level - sea_level).map_err(|error| error.within("lake", index))?;
        let set = WaveSet::new(all_waves(&lake.sea_desc())?.into_iter(), lake.depth);
        lake.surf = settled(lake.surf, &set);
        bodies.push(BasinData::new(lake.level, sea_level, lake.depth, lake.surf).with_waves(set));
    }
    for &height in desc.bed.iter().flat_map(|bed| bed.heights()) {
        relief("heights", f64::from(height) - sea_level)?;
    }

    let floor = -sea.depth.unwrap_or(ABYSS).min(*limits::RELIEF.end());
    let terrain = Terrain { desc: &desc, sea_level, floor };
    let courses = trace(&terrain)?;
    let grid = choose_grid(&desc, &courses)?;
    progress(0.0);
    let survey = survey(&terrain, grid, &courses, &mut bodies)?;
    progress(0.1);

    let sinks = desc.edge == Edge::Sink;
    let mut texels = profile::texels();
    let noise = desc.noise.as_ref().map_or(0, |noise| noise.values.len());
    texels.reserve_exact(grid.nodes() + survey.inland.len() + noise);
    pack_ground(&survey, &bodies, sinks, &mut texels, progress);
    let water_start = if survey.inland.is_empty() { 0 } else { texels.len() };
    pack_water(&survey, &bodies, &mut texels);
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
    let id = crate::save::hash_site(&desc, sea_level, sea.depth);
    let summit = sea_level + f64::from(survey.bed.iter().copied().fold(f32::MIN, f32::max));
    progress(1.0);
    Ok(Site { desc, id, grid, texels, settings, basin_data: bodies, falls, summit })
}

fn relief(field: &'static str, height: f64) -> Result<f64, Error> {
    check(field, height, limits::RELIEF, "m above the sea's level")
}

/// Fills in the defaults that suit these waves.
fn settled(surf: Surf, set: &WaveSet) -> Surf {
    let peak = || {
        let blend = Blend::steady(set);
        let peak = Summary::new(blend.by_length().map(|wave| wave.component()), 1.0).peak_period;
        // Flat water may yet get weather.
        if peak > 0.0 { peak.clamp(1.5, 25.0) } else { 6.0 }
    };
    let period = surf.period.unwrap_or_else(peak);
    let reach = (GRAVITY / TAU * period * period).clamp(4.0, *limits::SURF_REACH.end());
    Surf { period: Some(period), reach: surf.reach.or(Some(reach)), ..surf }
}

/// Each river's stations. A flow map has none.
fn trace(terrain: &Terrain<'_>) -> Result<Vec<Vec<Station>>, Error> {
    let mut courses = Vec::new();
    for (index, river) in terrain.desc.rivers.iter().enumerate() {
        let level = |level: f64| relief("level", level - terrain.sea_level).map(drop);
        let course = match &river.course {
            Course::Flow(map) => map.level().map_or(Ok(()), level).map(|()| Vec::new()),
            Course::Spline(points) => {
                (points.iter().filter_map(|point| point.level).try_for_each(level))
                    .and_then(|()| course::trace(terrain, points, river.carve, &courses))
            }
        };
        courses.push(course.map_err(|error| error.within("river", index))?);
    }
    Ok(courses)
}

/// A cell's width is this over a whole number, which the kernel multiplies by.
const PER_CELL: f64 = 1_048_576.0;

fn choose_grid(desc: &SiteDesc, courses: &[Vec<Station>]) -> Result<Grid, Error> {
    let bed = desc.bed.as_ref().map(|bed| bed.lattice);
    let cover = |cell: f64| {
        let lakes = desc.lakes.iter().map(|lake| bounds(lake.outline.iter().copied(), 0.0));
        let splines =
            courses.iter().flatten().map(|at| bounds([at.position], river::outer(at, cell)));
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
    let work: f64 = courses.iter().map(|course| river::work(course, cell)).sum();
    if work + 20.0 * courses.len() as f64 * cells.element_product() > MOST_WORK {
        return Err(Error::new("cell", "must be wider, or the rivers fewer or shorter").got(wanted));
    }
    Ok(Grid { origin, cell, size: cells.to_array().map(|cells| cells as usize + 1) })
}

/// Lays the lakes and rivers on the bed, and adds the rivers to `bodies`.
fn survey(
    terrain: &Terrain<'_>,
    grid: Grid,
    courses: &[Vec<Station>],
    bodies: &mut Vec<BasinData>,
) -> Result<Survey, Error> {
    let (desc, mut survey) = (terrain.desc, Survey::new(terrain, grid));
    for (lake, basin) in desc.lakes.iter().zip(1..=u8::MAX) {
        survey.add_lake(terrain, lake, basin);
    }
    let mut sets = Vec::new();
    for (index, (river, course)) in desc.rivers.iter().zip(courses).enumerate().rev() {
        let basin = (bodies.len() + index) as u8;
        let mean =
            |of: fn(&Station) -> f64| course.iter().map(of).sum::<f64>() / course.len() as f64;
        let (width, speed) = match &river.course {
            Course::Spline(_) => {
                survey.add_spline(terrain, course, river.carve, basin);
                (mean(|at| 2.0 * at.half_width), mean(|at| at.speed))
            }
            Course::Flow(map) => {
                let speed = survey.add_flow(terrain, map, river.carve, basin);
                (6.0 * map.depth(), speed.map_err(|error| error.within("river", index))?)
            }
        };
        sets.push(river::waves(river, width, speed));
    }

    let mut spans =
        vec![([DVec2::MAX, DVec2::MIN], [f32::MAX, f32::MIN]); bodies.len() + sets.len()];
    for ((_, point), inland) in
        grid.all().zip(&survey.inland).filter(|(_, inland)| inland.basin > 0)
    {
        let ([low, high], [lowest, highest]) = spans[usize::from(inland.basin)];
        let levels = [lowest.min(inland.level), highest.max(inland.level)];
        spans[usize::from(inland.basin)] = ([low.min(point), high.max(point)], levels);
    }
    for set in sets.into_iter().rev() {
        let levels = spans[bodies.len()].1;
        let [lowest, highest] = if levels[0] <= levels[1] { levels } else { [0.0; 2] }
            .map(|level| terrain.sea_level + f64::from(to_fine(level)) / FINE);
        let body = BasinData::new(lowest, terrain.sea_level, None, Surf::new(0.0)).with_waves(set);
        bodies.push(BasinData { highest, is_river: true, ..body });
    }
    for (body, (area, _)) in bodies.iter_mut().zip(spans) {
        body.bounds = (area[0].x <= area[1].x).then(|| bounds(area, grid.cell));
    }
    Ok(survey)
}

fn to_fine(height: f32) -> i32 {
    round(f64::from(height).clamp(*limits::RELIEF.start(), *limits::RELIEF.end()) * FINE)
}

fn pack_ground(
    survey: &Survey,
    bodies: &[BasinData],
    sinks: bool,
    texels: &mut Vec<Texel>,
    progress: &mut dyn FnMut(f64),
) {
    let [lag, envelope] = survey.surf(bodies, sinks, &mut |done| progress(0.1 + 0.55 * done));
    texels.extend((0..lag.len()).map(|node| {
        let mut texel = [0; 4];
        texel[ground::BED] = to_fine(survey.bed[node]);
        texel[ground::SHORE] = round(f64::from(envelope[node]) * 4095.0);
        texel[ground::LAG] = match bodies[usize::from(survey.basin(node))].is_river {
            true => to_grid(survey.inland[node].stream[0].into()),
            false => round(f64::from(lag[node].clamp(-500.0, 500.0)) * 1_048_576.0),
        };
        texel
    }));
    drop((lag, envelope));
    progress(0.7);
    let plane = &mut texels[PROFILE as usize..];
    plane
        .iter_mut()
        .zip(survey.felt())
        .for_each(|(texel, felt)| texel[ground::EFFECTIVE_DEPTH] = to_fine(felt));
    progress(0.8);
    let farthest = (20_000.0 / survey.grid.cell).min(8000.0);
    for (texel, cells) in plane.iter_mut().zip(survey.shore()) {
        texel[ground::SHORE] |= round(f64::from(cells).clamp(-farthest, farthest) * 64.0) << 12;
    }
    progress(0.9);
}

fn pack_water(survey: &Survey, bodies: &[BasinData], texels: &mut Vec<Texel>) {
    // A coarse mesh has vertices well outside its river, which must not drag it under the ground.
    let mut levels: Vec<f32> = survey.inland.iter().map(|inland| inland.level).collect();
    if bodies.iter().any(|body| body.is_river) {
        survey.grid.fill(&mut levels, |node| bodies[usize::from(survey.basin(node))].is_river);
    }
    texels.extend(survey.inland.iter().zip(levels).map(|(inland, level)| {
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
