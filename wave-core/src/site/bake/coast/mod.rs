//! Bakes a coast: for each band and each level of the tide, a phase delay and a gain.

mod delay;
mod gain;
mod inflow;
mod margin;
mod pack;
mod rays;
mod seabed;
mod shape;

use super::PER_CELL;
use super::layers::Layers;
use crate::kernel::site::Texel;
use crate::kernel::site::coast::{DIRECTIONS, PERIODS};
use crate::kernel::units::nearest;
use crate::site::coast::heading;
use crate::site::{Coast, Edge, Grid, SiteDesc};
use crate::{Error, Physics, Sea, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;
use inflow::Inflow;
use seabed::{Seabed, Water};

/// The default grid's cell in metres at full size, and the most nodes that it has.
const CELL: f64 = 3.0;
const NODES: f64 = 65536.0;

/// The most nodes along a side.
const SIDE: f64 = 8000.0;

/// Levels of the tide are at most this far apart in metres at full size, unless they would be too many.
const LEVEL_STEP: f64 = 1.0;
const MOST_LEVELS: usize = 9;

/// The period whose rays find the bars.
const BAR_PERIOD: usize = 1;

/// One level of the tide, which its bands share.
struct Level {
    coast: Coast,
    seabed: Arc<Seabed>,
    water: Water,
    is_endless: bool,
    strength: f64,
}

/// A band's maps, without the margin. Only that of [`BAR_PERIOD`] has bars.
struct Band {
    delay: Vec<f32>,
    gain: Vec<f32>,
    bar: Vec<f32>,
}

/// A part of a [`Bake`](super::Bake) that any thread may run: one band of a coast's waves, at one level of the tide.
///
/// **Experimental.**
pub struct BakeTask {
    level: Arc<Level>,
    index: usize,
    band: Option<Band>,
}

impl core::fmt::Debug for BakeTask {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("BakeTask").field("is_done", &self.band.is_some()).finish_non_exhaustive()
    }
}

impl BakeTask {
    pub(super) fn is_done(&self) -> bool {
        self.band.is_some()
    }

    /// Does the work, unless it is done. It takes some tens of milliseconds.
    pub fn run(&mut self) {
        if self.band.is_some() {
            return;
        }
        let (Level { coast, seabed, water, is_endless, strength }, period) =
            (&*self.level, self.index % PERIODS);
        let (grid, medium, heading) =
            (coast.grid, &water.media[period], heading(self.index / PERIODS));
        let inflow = Inflow::new(grid, water, medium, *is_endless);
        let delay = delay::delays(coast, water, medium, &inflow, heading);
        let least_depth = (period == BAR_PERIOD).then(|| coast.least_depth());
        let rays = rays::trace(grid, (water, medium), &inflow, heading, least_depth);
        let bar = if rays.sill.is_empty() {
            Vec::new()
        } else {
            gain::bars(grid, water, rays.density.clone(), rays.sill)
        };
        let gain = gain::gains(coast, (seabed, water, medium), rays.density, *strength);
        self.band = Some(Band { delay, gain, bar });
    }
}

/// Lays out the coast of a site, if it has one. Its `start` and its margin are not known yet.
pub(super) fn plan(sea: &Sea, desc: &SiteDesc, layers: &Layers) -> Result<Option<Coast>, Error> {
    let tides = [desc.low_tide, desc.high_tide].map(|end| end.unwrap_or(0.0));
    let is_sea = |node: usize| layers.basin(node) == 0 && f64::from(layers.bed[node]) < tides[1];
    if sea.physics == Physics::V1 || desc.bed.is_none() || !(0..layers.bed.len()).any(is_sea) {
        return Ok(None);
    }
    let fine = layers.grid;
    let mut coast = Coast {
        grid: fine,
        period: desc.coast_period,
        depth: sea.depth,
        tides,
        levels: 1,
        is_open: [0, 1].map(|axis| {
            let is_wet = |is_high| {
                fine.edge(axis, is_high).all(|node| f64::from(layers.bed[node]) < tides[0])
            };
            [false, true].map(|is_high| desc.edge == Edge::Sink || is_wet(is_high))
        }),
        margin_cell: 1.0,
        start: 0,
    };
    let steps = libm::ceil((tides[1] - tides[0]) / (LEVEL_STEP * coast.scale()) - 1e-9);
    coast.levels = (steps as usize + 1).min(MOST_LEVELS);

    let (extent, side) = (fine.extent(), fine.extent().max_element());
    let nodes = NODES.min((limits::COAST_NODES / MOST_LEVELS / 2) as f64);
    let suited = (CELL * coast.scale()).min(side / 48.0).max(desc.cell.unwrap_or(0.0));
    let suited = suited.max(libm::sqrt(extent.element_product() / nodes)).max(16.0 * side / nodes);
    let wanted = desc.coast_cell.unwrap_or(suited).max(*limits::CELL.start());
    let cell = PER_CELL / nearest(PER_CELL / wanted.min(400.0));
    let cells = (extent / cell).map(|cells| libm::ceil(cells - 0.01).max(1.0));
    coast.grid = Grid {
        origin: fine.origin,
        cell,
        size: cells.to_array().map(|cells| cells.min(SIDE) as usize + 1),
    };
    if cells.max_element() > SIDE
        || (desc.coast_cell.is_some() && coast.nodes() * coast.levels > limits::COAST_NODES)
    {
        let rule = "must be wide enough for 8,000 to span the site, and for 2,097,152 nodes over all levels of the tide";
        return Err(Error::new("coast_cell", rule).got(wanted));
    }
    Ok(Some(coast))
}

/// A task for each band at each level.
pub(super) fn tasks(
    coast: &Coast,
    desc: &SiteDesc,
    layers: &Layers,
    progress: &mut dyn FnMut(f64),
) -> Vec<BakeTask> {
    let (seabed, mut tasks) =
        (Arc::new(Seabed::new(layers, coast.grid, coast.scale())), Vec::new());
    for index in 0..coast.levels {
        let (water, is_endless) =
            (Water::new(&seabed, coast, coast.level(index)), desc.edge == Edge::Extend);
        let level = Arc::new(Level {
            coast: *coast,
            seabed: seabed.clone(),
            water,
            is_endless,
            strength: desc.surf.strength,
        });
        tasks.extend((0..DIRECTIONS * PERIODS).map(|index| BakeTask {
            level: level.clone(),
            index,
            band: None,
        }));
        progress((index + 1) as f64 / coast.levels as f64);
    }
    tasks
}

/// Adds the table of shapes, which comes before the planes.
pub(super) fn add_shapes(coast: &mut Coast, texels: &mut Vec<Texel>) {
    coast.start = texels.len();
    texels.reserve_exact(coast.planes_start() + coast.planes_length() - texels.len());
    texels.extend(shape::texels());
}

/// Adds the planes. Every task has been run.
pub(super) fn add_planes(
    coast: &mut Coast,
    tasks: &[BakeTask],
    texels: &mut Vec<Texel>,
    progress: &mut dyn FnMut(f64),
) {
    let levels = tasks.chunks(DIRECTIONS * PERIODS).map(|tasks| {
        (&*tasks[0].level, tasks.iter().filter_map(|task| task.band.as_ref()).collect())
    });
    let levels: Vec<(&Level, Vec<&Band>)> = levels.collect();
    coast.margin_cell = pack::margin_cell(coast, &levels);
    texels.extend(pack::sideways_plane(coast, &levels));
    for (index, (level, bands)) in levels.iter().enumerate() {
        pack::level_planes(coast, level, bands, texels);
        progress((index + 1) as f64 / levels.len() as f64);
    }
}
