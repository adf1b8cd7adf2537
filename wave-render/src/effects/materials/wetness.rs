//! The wetness map: nested levels round the eye of how high the water stands, and how high it has
//! recently been.
//!
//! It holds heights and not wetness, so a coarse level still gives a sharp line on any slope or
//! model. The sea is known at any time, so after a jump it is simulated again from a while back.

use crate::gpu::TextureView;
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec4};
use wave_core::look::Tier;
use wave_core::site::{Basin, Site};
use wave_core::{Surface, shader};

use super::wetness_pass::WetnessPass;
use crate::Error;
use crate::gpu::{self, Recorder, ShaderSources};
use crate::kernel::SiteMaps;

pub const LEVELS: usize = 4;
/// Width of the finest level, in metres. Each of the others is `RATIO` times wider than the last.
const WIDTH: f64 = 24.0;
pub const RATIO: f64 = 3.0;
/// Heights decay on the ticks of a fixed clock, and shaders interpolate between ticks. So half floats
/// round them alike at any frame rate. The drying time has this many ticks.
const TICKS: f64 = 16.0;
/// In how many ticks the film, and the damp, decay by a factor of e.
const DECAY_TICKS: DVec2 = DVec2::new(2.0, TICKS);
/// After a jump, this many ticks are simulated.
const WARM_UP_TICKS: usize = 20;
/// Only this many lakes and rivers, the nearest, have their waves in the map. The rest count as still.
const MAX_INLAND: usize = 7;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Step {
    /// For each level, in grid units: its first texel, a texel's width, and the cutoff.
    grids: [[i32; 4]; LEVELS],
    /// For each level, its first texel in the site's own grid.
    site_origins: [[i32; 4]; LEVELS],
    /// For each level, where its least corner lay on the last step: in its texels, then in the next's.
    shifts: [Vec4; LEVELS],
    /// Factors for the old heights and for the new. The new are boosted to undo the decay that
    /// shaders apply since the last tick.
    retained: Vec2,
    boost: Vec2,
    /// The basin's number in shaders.
    basin: i32,
    padding: [u32; 3],
}

/// What the last step left.
#[derive(Clone, Copy)]
struct History {
    time: f64,
    /// Each level's least corner, in its texels.
    corners: [DVec2; LEVELS],
}

pub struct WetnessMap {
    pub maps: [TextureView; 2],
    front: usize,
    device: gpu::Device,
    sources: ShaderSources,
    /// Made when first needed.
    pass: Option<WetnessPass>,
    /// The basins in this frame's map, each with its number in shaders.
    basins: Vec<(Basin, i32)>,
    /// With the drying time, and the displacement at the origin, which tells one sea from another.
    history: Option<(History, f64, DVec3)>,
}

impl WetnessMap {
    pub fn new(device: &gpu::Device, sources: ShaderSources, tier: Tier) -> Self {
        let use_compute = device.capabilities().compute;
        let size = match tier {
            Tier::Low => 32,
            Tier::Medium => 48,
            _ => 64,
        };
        let mut descriptor =
            gpu::texture_desc("water wetness", [LEVELS as u32 * size, size], gpu::HDR);
        descriptor.usage.set(gpu::TextureUsages::STORAGE_BINDING, use_compute);
        let maps = [(); 2].map(|()| gpu::texture(device, &descriptor));
        Self {
            maps,
            front: 0,
            device: device.clone(),
            sources,
            pass: None,
            basins: Vec::new(),
            history: None,
        }
    }

    /// Which of the maps is the newer.
    pub fn front(&self) -> usize {
        self.front
    }

    /// Switches to a sea's site, or to open water, unless it is already the current one.
    pub fn set_site(&mut self, site: Option<&Site>) -> Result<(), Error> {
        let current = self.pass.as_ref().map(|pass| pass.site.as_ref());
        let maps = match (current, site) {
            (Some(None), None) => return Ok(()),
            (Some(Some(maps)), Some(site)) if maps.holds(site) => return Ok(()),
            _ => site.map(|site| SiteMaps::new(&self.device, site)).transpose()?,
        };
        match (&mut self.pass, maps) {
            (Some(pass), Some(maps))
                if pass.site.as_ref().is_some_and(|last| last.has_coast == maps.has_coast) =>
            {
                pass.set_site(maps)
            }
            (pass, maps) => {
                *pass = Some(WetnessPass::new(&self.device, &self.sources, &self.maps, maps))
            }
        }
        self.history = None;
        Ok(())
    }

    /// Advances the map to the time of a surface on the current site. Returns each level's least
    /// corner from `eye` with its texels in a metre, and the decay since the last tick.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        surface: &Surface,
        eye: DVec2,
        drying: f64,
    ) -> ([Vec4; LEVELS], Vec2) {
        let (sea, now, tick) = (surface.sea(), surface.time(), drying / TICKS);
        let size = f64::from(self.maps[0].texture().height());
        let texels: [f64; LEVELS] =
            std::array::from_fn(|level| WIDTH / size * RATIO.powi(level as i32));
        let corners = texels.map(|texel| (eye / texel).round() - 0.5 * size);
        // It tells one sea from another, so it leaves out the disturbances.
        let fingerprint = |time: f64| sea.at(time).ok().map(|then| then.displacement(DVec2::ZERO));
        let continues = |&(history, last_drying, last_fingerprint): &(History, f64, DVec3)| {
            (0.0..WARM_UP_TICKS as f64 * tick).contains(&(now - history.time))
                && history.corners[0].distance(corners[0]) < size
                && last_drying == drying
                && fingerprint(history.time).is_none_or(|then| then == last_fingerprint)
        };
        let mut history = self.history.filter(continues).map(|(history, ..)| history);
        self.history =
            Some((History { time: now, corners }, drying, fingerprint(now).unwrap_or_default()));

        let span = history.map_or(WARM_UP_TICKS as f64 * tick, |history| now - history.time);
        let count = ((span / tick).ceil() as usize).clamp(1, WARM_UP_TICKS);
        let decay = |ticks: f64| (-ticks / DECAY_TICKS).exp().as_vec2();
        let basins = &mut self.basins;
        list_basins(sea.site(), eye, size * texels[LEVELS - 1], basins);
        let Some(pass) = &mut self.pass else { return Default::default() };
        pass.reserve(WARM_UP_TICKS * basins.len());
        for remaining in (0..count).rev() {
            let time = now - span * remaining as f64 / count as f64;
            // The sea's history may no longer reach that time.
            let Ok(then) = (if remaining == 0 { Ok(surface.clone()) } else { sea.at(time) }) else {
                continue;
            };
            let last = history.map_or(corners, |history| history.corners);
            let step = Step {
                grids: std::array::from_fn(|level| {
                    let [x, z] = shader::position((corners[level] + 0.5) * texels[level]);
                    let [texel, cutoff] = shader::position(DVec2::new(1.0, 1.5) * texels[level]);
                    [x, z, texel, cutoff.max(shader::cutoff(surface))]
                }),
                site_origins: std::array::from_fn(|level| {
                    let [x, z] = shader::place(surface, (corners[level] + 0.5) * texels[level]);
                    [x, z, 0, 0]
                }),
                shifts: std::array::from_fn(|level| {
                    let coarser = corners[level] / RATIO - last[(level + 1).min(LEVELS - 1)];
                    Vec4::from(((corners[level] - last[level]).as_vec2(), coarser.as_vec2()))
                }),
                retained: history.map_or(Vec2::ZERO, |history| {
                    decay((time / tick).floor() - (history.time / tick).floor())
                }),
                boost: decay(-(time / tick).rem_euclid(1.0)),
                ..Step::zeroed()
            };
            let tables = basins.iter().filter_map(|&(basin, number)| {
                let mut own_step = step;
                own_step.basin = number;
                Some((shader::Table::new(&then.within(basin).ok()?), own_step))
            });
            self.front = 1 - self.front;
            pass.fill(recorder, self.front, remaining * basins.len(), tables);
            history = Some(History { time, corners });
        }
        let mappings = std::array::from_fn(|level| {
            let corner = (corners[level] * texels[level] - eye).as_vec2();
            Vec4::from((corner, texels[level].recip() as f32, 0.0))
        });
        (mappings, decay((now / tick).rem_euclid(1.0)))
    }
}

/// Lists the sea and then the nearest other basins within `reach` metres.
fn list_basins(site: Option<&Site>, eye: DVec2, reach: f64, basins: &mut Vec<(Basin, i32)>) {
    let gap = |basin| site?.bounds(basin).map(|[min, max]| eye.distance(eye.clamp(min, max)));
    let numbered = site.into_iter().flat_map(Site::basins).zip(0..);
    basins.clear();
    basins.push((Basin::Sea, 0));
    basins.extend(numbered.filter(|&(basin, _)| gap(basin).is_some_and(|gap| gap < reach)));
    basins[1..].sort_unstable_by_key(|&(basin, number)| (gap(basin).map(|gap| gap as u64), number));
    basins.truncate(1 + MAX_INLAND);
}
