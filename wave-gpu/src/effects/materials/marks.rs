//! Nested maps round the eye of how high the water stands, and how high it has lately been.
//!
//! They hold heights and not wetness, so a coarse map still draws a sharp line on any slope or
//! model. The sea is known at any time, so after a jump they are run in again from a while back.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec4};
use wave_core::look::Tier;
use wave_core::site::{Basin, Site};
use wave_core::{Surface, shader};
use wgpu::TextureView;

use super::marker::Marker;
use crate::recorder::Recorder;
use crate::workshop::Sources;
use crate::{Error, SiteMaps, gpu};

pub const MAPS: usize = 4;
/// Width of the finest map, in metres. Each of the others is `RATIO` times wider than the last.
const WIDTH: f64 = 24.0;
pub const RATIO: f64 = 3.0;
/// The marks sink on the ticks of a clock, and shaders smooth over the time between. So half floats
/// round them alike at any frame rate. The drying time has this many ticks.
const TICKS: f64 = 16.0;
/// In how many ticks the film, and the damp, sink by a factor of e.
const LIVES: DVec2 = DVec2::new(2.0, TICKS);
/// A jump runs the marks in over this many ticks.
const RUN_IN: usize = 20;
/// The most lakes and rivers whose waves leave marks: the nearest. The rest are taken as still.
const MOST_INLAND: usize = 7;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Step {
    /// For each map, in grid units: its first texel, a texel's width, and the cutoff.
    grids: [[i32; 4]; MAPS],
    /// For each map, its first texel's place on the site.
    places: [[i32; 4]; MAPS],
    /// For each map, where its least corner lay on the last step: in its texels, then in the next's.
    moves: [Vec4; MAPS],
    /// What the old marks are multiplied by, and the new: by what they will sink until the next tick.
    kept: Vec2,
    raised: Vec2,
    /// Its number in shaders.
    basin: i32,
    padding: [u32; 3],
}

/// What the last step left.
#[derive(Clone, Copy)]
struct Past {
    time: f64,
    /// Each map's least corner, in its texels.
    corners: [DVec2; MAPS],
}

pub struct Marks {
    pub maps: [TextureView; 2],
    front: usize,
    device: wgpu::Device,
    sources: Sources,
    /// Made when first needed.
    marker: Option<Marker>,
    /// With the drying time, and something that tells one sea from another.
    past: Option<(Past, f64, DVec3)>,
}

impl Marks {
    pub fn new(device: &wgpu::Device, sources: Sources, tier: Tier) -> Self {
        let limits = device.limits();
        let computes = tier != Tier::Low
            && limits.max_storage_textures_per_shader_stage > 0
            && limits.max_compute_invocations_per_workgroup >= 64
            && device.adapter_info().backend != wgpu::Backend::Gl;
        let size = match tier {
            Tier::Low => 32,
            Tier::Medium => 48,
            _ => 64,
        };
        let mut descriptor = gpu::describe("marks", [MAPS as u32 * size, size], gpu::HDR);
        descriptor.usage.set(wgpu::TextureUsages::STORAGE_BINDING, computes);
        let maps = [(); 2].map(|()| gpu::texture(device, &descriptor));
        Self { maps, front: 0, device: device.clone(), sources, marker: None, past: None }
    }

    /// Which of the maps is the newer.
    pub fn front(&self) -> usize {
        self.front
    }

    /// Takes up a sea's site, or open water.
    pub fn follow(&mut self, queue: &wgpu::Queue, site: Option<&Site>) -> Result<(), Error> {
        let held = self.marker.as_ref().map(|marker| marker.site.as_ref());
        let maps = match (held, site) {
            (Some(None), None) => return Ok(()),
            (Some(Some(maps)), Some(site)) if maps.holds(site) => return Ok(()),
            _ => site.map(|site| SiteMaps::new(&self.device, queue, site)).transpose()?,
        };
        match (&mut self.marker, maps) {
            (Some(marker), Some(maps)) if marker.site.is_some() => marker.move_to(maps),
            (marker, maps) => {
                *marker = Some(Marker::new(&self.device, &self.sources, &self.maps, maps))
            }
        }
        self.past = None;
        Ok(())
    }

    /// Brings the marks up to the time of a surface whose site they follow. Gives each map's least corner from `eye` and its
    /// texels in a metre, and what the two marks must be multiplied by.
    pub fn record(
        &mut self,
        queue: &wgpu::Queue,
        recorder: &mut Recorder,
        surface: &Surface,
        eye: DVec2,
        drying: f64,
    ) -> ([Vec4; MAPS], Vec2) {
        let (sea, now, tick) = (surface.sea(), surface.time(), drying / TICKS);
        let size = f64::from(self.maps[0].texture().height());
        let texels: [f64; MAPS] = std::array::from_fn(|map| WIDTH / size * RATIO.powi(map as i32));
        let corners = texels.map(|texel| (eye / texel).round() - 0.5 * size);
        let probe = |surface: &Surface| surface.displacement(DVec2::ZERO);
        let follows = |&(past, dried, probed): &(Past, f64, DVec3)| {
            (0.0..RUN_IN as f64 * tick).contains(&(now - past.time))
                && past.corners[0].distance(corners[0]) < size
                && dried == drying
                && sea.at(past.time).map_or(true, |then| probe(&then) == probed)
        };
        let mut past = self.past.filter(follows).map(|(past, ..)| past);
        self.past = Some((Past { time: now, corners }, drying, probe(surface)));

        let span = past.map_or(RUN_IN as f64 * tick, |past| now - past.time);
        let count = ((span / tick).ceil() as usize).clamp(1, RUN_IN);
        let sunk = |ticks: f64| (-ticks / LIVES).exp().as_vec2();
        let basins = basins_near(sea.site(), eye, size * texels[MAPS - 1]);
        let Some(marker) = &mut self.marker else { return Default::default() };
        marker.reserve(RUN_IN * basins.len());
        for left in (0..count).rev() {
            let time = now - span * left as f64 / count as f64;
            // The sea may have forgotten that time.
            let Ok(then) = (if left == 0 { Ok(surface.clone()) } else { sea.at(time) }) else {
                continue;
            };
            let last = past.map_or(corners, |past| past.corners);
            let step = Step {
                grids: std::array::from_fn(|map| {
                    let [x, z] = shader::position((corners[map] + 0.5) * texels[map]);
                    let [texel, cutoff] = shader::position(DVec2::new(1.0, 1.5) * texels[map]);
                    [x, z, texel, cutoff.max(shader::cutoff(surface))]
                }),
                places: std::array::from_fn(|map| {
                    let [x, z] = shader::place(surface, (corners[map] + 0.5) * texels[map]);
                    [x, z, 0, 0]
                }),
                moves: std::array::from_fn(|map| {
                    let coarser = corners[map] / RATIO - last[(map + 1).min(MAPS - 1)];
                    Vec4::from(((corners[map] - last[map]).as_vec2(), coarser.as_vec2()))
                }),
                kept: past.map_or(Vec2::ZERO, |past| {
                    sunk((time / tick).floor() - (past.time / tick).floor())
                }),
                raised: sunk(-(time / tick).rem_euclid(1.0)),
                ..Step::zeroed()
            };
            let mut tables = Vec::new();
            for &(basin, number) in &basins {
                let step = Step { basin: number, ..step };
                tables.extend(then.within(basin).map(|own| (shader::Table::new(&own), step)));
            }
            self.front = 1 - self.front;
            marker.fill(queue, recorder, self.front, left * basins.len(), &tables);
            past = Some(Past { time, corners });
        }
        let places = std::array::from_fn(|map| {
            let corner = (corners[map] * texels[map] - eye).as_vec2();
            Vec4::from((corner, texels[map].recip() as f32, 0.0))
        });
        (places, sunk((now / tick).rem_euclid(1.0)))
    }
}

/// The sea and then the nearest other basins within `reach` metres, each with its number in shaders.
fn basins_near(site: Option<&Site>, eye: DVec2, reach: f64) -> Vec<(Basin, i32)> {
    let gap = |basin| site?.bounds(basin).map(|[least, most]| eye.distance(eye.clamp(least, most)));
    let numbered = site.into_iter().flat_map(Site::basins).zip(0..);
    let mut inland: Vec<_> =
        numbered.filter(|&(basin, _)| gap(basin).is_some_and(|gap| gap < reach)).collect();
    inland.sort_by_key(|&(basin, _)| gap(basin).map(|gap| gap as u64));
    [(Basin::Sea, 0)].into_iter().chain(inland.into_iter().take(MOST_INLAND)).collect()
}
