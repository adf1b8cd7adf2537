//! Sites: beds, shores, lakes and rivers
//!
//! A site is the fixed geography of a sea. Every query, body and shader follows it, and it is saved
//! and hashed with the sea. Its lengths are in units.

mod convert;

use crate::fenv::Environment;
use crate::geometry::{wave_points, wave_vec2};
use crate::hull::wave_mesh;
use crate::memory::{need, read, read_or_default, records};
use crate::sea::wave_sea;
use crate::status::{Result, guard, wave_status};
use crate::surf::wave_surf;
use crate::waves::{wave_spectrum, wave_wave};
use crate::world::wave_threads;
use std::ffi::c_void;
use wave_core::Sea;
use wave_core::site::{Bake, BakeTask};

/// Where a map's samples lie. Each row runs along X, and the rows rise along your second axis.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_grid {
    /// Samples in a row, from 2 to 8192.
    pub columns: usize,
    /// Likewise.
    pub rows: usize,
    /// Of the first sample.
    pub origin: wave_vec2,
    /// From the first sample to the last.
    pub extent: wave_vec2,
}

/// A lake or a pool: water with its own level, outline and waves. The weather does not change it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_lake {
    /// Set by WAVE_LAKE_INIT.
    pub size: usize,
    /// Height of still water.
    pub level: f64,
    /// 3 to 4096 corners. It may run anywhere through the bank, since the bed makes the shore.
    pub outline: wave_points,
    /// It sets the waves' speed, and with no bed makes a flat bottom. WAVE_UNSET, the default, is deep.
    pub depth: f64,
    /// This and the next four are as in wave_sea_desc.
    pub seed: u64,
    /// Waves that are taken as written.
    pub waves: *const wave_wave,
    /// How many there are.
    pub wave_count: usize,
    /// Spectra, such as that of a breeze over a short fetch.
    pub spectra: *const wave_spectrum,
    /// How many there are.
    pub spectrum_count: usize,
    /// Its shore waves, or NULL for the default.
    pub surf: *const wave_surf,
    /// Of its water, in kg/m^3. The default is 1000. Under physics 1 all water is sea water.
    pub density: f64,
}

/// A point that a river passes through.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_river_point {
    /// Set by WAVE_RIVER_POINT_INIT.
    pub size: usize,
    /// In midstream.
    pub position: wave_vec2,
    /// From bank to bank.
    pub width: f64,
    /// Of the water, which must not rise downstream. WAVE_UNSET, the default, follows the bed.
    pub level: f64,
    /// Of the current in midstream, in units/s. WAVE_UNSET, the default, is 1 m/s.
    pub speed: f64,
    /// In midstream. WAVE_UNSET, the default, is 1 m.
    pub depth: f64,
}

/// A map of a river's current.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_flow_map {
    /// Set by WAVE_FLOW_MAP_INIT.
    pub size: usize,
    /// Where its samples lie.
    pub grid: wave_grid,
    /// Two for each sample, as in a wave_vec2, in units/s. Zero is outside the river.
    pub velocities: *const f32,
    /// Of the water. WAVE_UNSET, the default, follows the bed.
    pub level: f64,
    /// Of the channel.
    pub depth: f64,
}

/// Water that flows. Give it points or a flow map.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_river {
    /// Set by WAVE_RIVER_INIT.
    pub size: usize,
    /// A smooth curve from source to mouth. End it out in a lake or the sea, and it takes that level.
    pub points: *const wave_river_point,
    /// From 2 to 4096.
    pub point_count: usize,
    /// Or NULL.
    pub flow_map: *const wave_flow_map,
    /// They bend with the river: a direction of 0 is downstream. Each needs an amplitude and no
    /// steepness. NULL gives a few that suit the river; for none, pass any other pointer and 0.
    pub waves: *const wave_wave,
    /// How many there are.
    pub wave_count: usize,
    /// Unless it is 0, the river cuts its channel into the bed and raises low banks. The default is 1.
    pub carve: u32,
    /// Of its water, in kg/m^3. The default is 1000. Under physics 1 all water is sea water.
    pub density: f64,
}

/// A tiling map that scrolls over the sea and moves it up and down, for less regular waves.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_noise {
    /// Set by WAVE_NOISE_INIT.
    pub size: usize,
    /// `side` rows of `side` values from -1 to 1, or NULL for smooth noise made from the seed.
    pub values: *const f32,
    /// From 2 to 1024.
    pub side: usize,
    /// Chooses that noise.
    pub seed: u64,
    /// Width of the map.
    pub tile: f64,
    /// How far a value of 1 raises the water. Like the velocity, it starts as 0.
    pub amplitude: f64,
    /// How fast it scrolls, in units/s.
    pub velocity: wave_vec2,
}

/// For wave_site_desc.edge: beyond the map the ground falls away, so the map is an island.
pub const WAVE_EDGE_SINK: u32 = 0;
/// The map's rim runs on for ever, as an endless coast does.
pub const WAVE_EDGE_EXTEND: u32 = 1;

/// Where a sea lies. The default is open water.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_site_desc {
    /// Set by WAVE_SITE_DESC_INIT.
    pub size: usize,
    /// Where the bed's samples lie, if there are heights or meshes.
    pub grid: wave_grid,
    /// The height of the ground at each, under water and above it, or NULL.
    pub heights: *const f32,
    /// Terrain, rocks and piers in the world's frame. Their top raises the bed, or alone makes it.
    pub meshes: *const wave_mesh,
    /// How many there are.
    pub mesh_count: usize,
    /// The sea's shore waves, or NULL for the default.
    pub surf: *const wave_surf,
    /// Where two overlap, the later lies on top.
    pub lakes: *const wave_lake,
    /// How many there are.
    pub lake_count: usize,
    /// They lie on top of lakes. List a river before its tributaries.
    pub rivers: *const wave_river,
    /// With the lakes, 255 at most.
    pub river_count: usize,
    /// Or NULL.
    pub noise: *const wave_noise,
    /// Width of a baked cell. WAVE_UNSET, the default, is the bed's, or a 512th of the inland water's.
    pub cell: f64,
    /// NULL, or called now and then on this thread with the share done. It must return normally.
    pub progress: Option<unsafe extern "C" fn(done: f64, context: *mut c_void)>,
    /// Passed to it.
    pub context: *mut c_void,
    /// What the ground does beyond the bed's map.
    pub edge: u32,
    /// The longest of the four periods that the coast is baked for, in s. The default is 13.5. It and
    /// the next three need physics 2. If it is 0, as an initialiser that omits it leaves it, then it and
    /// any zero after it stand for their defaults.
    pub coast_period: f64,
    /// Width of a cell of the coast's maps. WAVE_UNSET, the default, suits the site.
    pub coast_cell: f64,
    /// The lowest tide that the sea may have. WAVE_UNSET, the default, is that of its weather so far.
    pub low_tide: f64,
    /// The highest, likewise.
    pub high_tide: f64,
    /// NULL, or your own threads to bake the coast on. Its `run` is called several times.
    pub threads: *const wave_threads,
}

records!(wave_lake, wave_river_point, wave_flow_map, wave_river, wave_noise, wave_site_desc);

/// Bakes a site, and puts the sea there in place of any that it had. It takes time in proportion to
/// the map, and other threads may use the sea meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_set_site(
    sea: *mut wave_sea,
    site: *const wave_site_desc,
) -> wave_status {
    let host = Environment::current();
    guard(|| {
        // SAFETY: the caller passes a sea, which is only ever shared, and a record.
        let (sea, site) = unsafe { (need(sea.as_ref(), "sea")?, read(site, "site")?) };
        // SAFETY: the caller's arrays are as the description says.
        let desc = unsafe { site.to_core(sea.axes)? };
        let mut progress = |done| {
            if let Some(call) = site.progress {
                // SAFETY: the caller's function takes its context.
                host.call_back(&mut || unsafe { call(done, site.context) });
            }
        };
        // SAFETY: the caller passes a record or null.
        let threads: wave_threads = unsafe { read_or_default(site.threads, "threads")? };
        let mut bake = Bake::new(Sea::clone(&sea.now()), &desc, &mut progress)?;
        let count = if threads.run.is_some() { bake.tasks().len() } else { 0 };
        let round = threads.count.clamp(1, count.max(1));
        for first in (0..count).step_by(round) {
            let tasks = &mut bake.tasks()[first..count.min(first + round)];
            // SAFETY: the caller's function does as it says.
            unsafe { threads.spread(host, tasks, BakeTask::run) };
            progress(bake.progress());
        }
        share(sea, &bake.finish(&mut progress))
    })
}

/// Puts a sea at another's site, or at none if that has none, without baking. The two must have the
/// same level and depth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_share_site(
    sea: *mut wave_sea,
    other: Option<&wave_sea>,
) -> wave_status {
    // SAFETY: the caller passes a sea, which is only ever shared.
    guard(|| share(need(unsafe { sea.as_ref() }, "sea")?, &need(other, "other")?.now()))
}

fn share(sea: &wave_sea, other: &Sea) -> Result {
    Ok(sea.edit(|sea| sea.clone().with_site_of(other).map(|moved| *sea = moved))?)
}
