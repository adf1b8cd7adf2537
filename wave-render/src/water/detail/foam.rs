//! Foam accumulation: nested maps round the eye of how recently the water was on a breaking crest.
//!
//! The maps are indexed by rest position less the current's drift, so foam moves with the water. The sea is known at any
//! time, so after a jump they are simulated again from one lifetime back.

use crate::gpu::{BindGroup, Cached};
use glam::{DVec2, DVec3, Vec4};
use wave_core::look::Foam;
use wave_core::site::Basin;
use wave_core::{Surface, shader};

use super::tiling::{REPEAT, tiles_per_metre, wrap_to_tile};
use crate::gpu::{self, Recorder, RenderContext, TextureJob, TexturePass, TextureTarget};
use crate::kernel::{self, SiteMaps, TableSlots};
use crate::water::basin::SeaState;
use crate::water::mesh::GRID;
use crate::water::quality::Quality;
use crate::water::uniforms::Uniforms;

pub const LEVELS: usize = 5;
/// The distance in metres after which distant whitecaps, streaks and raindrops repeat.
pub const BROAD_TILE: f64 = 8192.0;
/// Each level's texels are this many times wider than the last's.
const LEVEL_RATIO: f64 = 3.0;
/// A longer step, in seconds, would leave gaps in a crest's trail.
const LONGEST_STEP: f64 = 0.125;
/// Foam fades in steps of one part in this many, which half floats subtract without rounding. So it
/// lasts just as long at any frame rate.
const QUANTA: f64 = 2048.0;
/// Fresh foam lasts this share of the lifetime.
const FRESH_SHARE: f64 = 0.2;
/// Noise has no cusps. It breaks at about the steepness at which real waves begin to.
const NOISE_BREAKS_AT: f64 = 0.3;

/// What `foam.wgsl` imports as `crest_at`. Only a site's kernel has noise, and it costs more.
const OPEN_CREST: &str = "#import kernel
fn crest_at(rest: vec2i, cutoff: i32) -> i32 {
    return trochoid_sample_rest_filtered(rest, cutoff).crest;
}";
const SITE_CREST: &str = "#import water/common.wgsl
#import kernel
fn crest_at(rest: vec2i, cutoff: i32) -> i32 {
    return trochoid_site_sample_rest(rest, water.site_anchor + (rest - water.anchor), cutoff).crest;
}";

gpu::bind_group! {
    struct Inputs(has_noise: bool) {
        trochoid_first: gpu::dynamic_uniform(&kernel::block_type()),
        trochoid_second: gpu::dynamic_uniform(&kernel::block_type()),
        /// XY: how much old and fresh foam fade. Z: 1 if the levels have moved since the last step.
        foam_step: gpu::dynamic_uniform("vec4f"),
        previous_foam: gpu::TEXTURE_2D,
        trochoid_maps if has_noise: SiteMaps::BINDING,
    }
}

/// What the last frame left.
#[derive(Clone, Copy)]
struct History {
    time: f64,
    eye: DVec2,
    /// Each level's least corner, in its texels.
    corners: [DVec2; LEVELS],
    /// The eye's position in the foam pattern, in metres along and across the wind.
    pattern: DVec2,
    wind: DVec2,
    /// The displacement at the origin, which shows whether the next frame is of the same sea.
    fingerprint: DVec3,
    basin: Option<Basin>,
}

pub struct FoamAccumulation {
    pub maps: [TextureTarget; 2],
    /// Which map is the newest.
    pub front: usize,
    pub steps: TableSlots,
    /// Each reads one map. They are keyed by the maps of a site that has noise.
    inputs: Cached<Option<gpu::TextureView>, [BindGroup; 2]>,
    /// For a basin without noise and with it, and the index of the one that `inputs` suit.
    passes: [Option<TexturePass>; 2],
    chosen: usize,
    quality: Quality,
    history: Option<History>,
    /// Steps that have been written but not recorded.
    pending: usize,
}

/// Monahan's whitecap cover. Nothing breaks under 4 m/s, and a gale's share levels off.
fn whitecap_cover(sea: &SeaState) -> f64 {
    let cover = 3.84e-6 * sea.wind_speed.powf(3.41) * (sea.wind_speed - 4.0).clamp(0.0, 1.0);
    cover / (1.0 + cover / 0.1)
}

/// From 0 to 1 as the wind rises from a near gale to a gale, and lays foam in streaks.
pub fn gale(sea: &SeaState) -> f64 {
    ((sea.wind_speed - 13.0) / 5.5).clamp(0.0, 1.0)
}

/// The crest factor above which waves break, where it has this standard deviation.
pub fn threshold(sea: &SeaState, amount: f64, deviation: f64) -> f32 {
    let share = amount * whitecap_cover(sea);
    let mut crest =
        if share > 0.0 { ((-2.0 * share.ln()).sqrt() - 0.7) * deviation } else { f64::MAX };
    // A few listed waves never stray far from their mean, but a crest near a cusp still breaks.
    if sea.is_listed {
        crest = crest.min(0.55 / amount.sqrt());
    }
    // Noise breaks in any wind too, though not so readily that the waves under it would.
    if sea.noise.is_some() {
        crest = crest.min(NOISE_BREAKS_AT.max(4.0 * deviation) / amount.sqrt());
    }
    crest.clamp(0.1, 2.0) as f32
}

/// Sets the uniforms of foam that is not accumulated: whitecaps, and a gale's streaks.
pub fn set_whitecaps(uniforms: &mut Uniforms, sea: &SeaState, foam: &Foam) {
    let amount = f64::from(foam.amount);
    uniforms.breaking = threshold(sea, amount, sea.crest_deviation(1e-3));
    (uniforms.gale, uniforms.streaks) = (gale(sea) as f32, (gale(sea) * amount.min(2.0)) as f32);
    uniforms.whitecap_cover = (amount * whitecap_cover(sea)) as f32;
    let range = (1.6 * sea.typical).clamp(60.0, 250.0) as f32;
    uniforms.scatter_scale = if uniforms.whitecap_cover > 0.0 { range.recip() } else { 0.0 };
    uniforms.wavelength = sea.typical as f32;
}

/// The shortest offset that differs from this one by whole repeats of the sea.
fn nearest_repeat(offset: DVec2) -> DVec2 {
    offset - (offset / REPEAT).round() * REPEAT
}

/// An offset along and across the wind.
fn to_wind_axes(wind: DVec2, offset: DVec2) -> DVec2 {
    DVec2::new(wind.dot(offset), wind.perp_dot(offset))
}

/// The same basin at another time.
fn basin_at<'a>(surface: &Surface<'a>, time: f64) -> Result<Surface<'a>, wave_core::Error> {
    let whole = surface.sea().at(time)?;
    match surface.basin() {
        None | Some(Basin::Sea) => Ok(whole),
        Some(basin) => whole.within(basin),
    }
}

impl FoamAccumulation {
    pub fn new(context: &RenderContext, quality: Quality) -> Self {
        let (device, size) = (&context.device, quality.foam_size);
        let descriptor = || gpu::texture_desc("water foam", [size * LEVELS as u32, size], gpu::HDR);
        let maps = [(); 2].map(|()| TextureTarget::create(context, descriptor()));
        let steps = TableSlots::new(device, quality.foam_steps);
        let (inputs, passes) = Default::default();
        let mut foam = Self {
            maps,
            front: 0,
            steps,
            inputs,
            passes,
            chosen: 0,
            quality,
            history: None,
            pending: 0,
        };
        foam.bind(context, None);
        foam
    }

    /// Makes the pass for a sea with or without noise.
    pub fn warm_up(&mut self, context: &RenderContext, has_noise: bool) {
        self.passes[usize::from(has_noise)].get_or_insert_with(|| {
            let shader = context
                .shader("water/detail/foam.wgsl")
                .provide("kernel", kernel::wgsl(kernel::Ground::new(has_noise, false)))
                .provide("crest_at", if has_noise { SITE_CREST } else { OPEN_CREST });
            TexturePass::new(
                context,
                shader,
                "accumulate",
                Some(Inputs::layout(has_noise)),
                gpu::HDR,
            )
        });
    }

    /// `site` is given if the sea has noise that counts as waves.
    pub fn bind(&mut self, context: &RenderContext, site: Option<&SiteMaps>) {
        self.warm_up(context, site.is_some());
        self.chosen = site.is_some().into();
        let Some(pass) = &self.passes[self.chosen] else { return };
        self.inputs.get_or_make(site.map(|site| site.view.clone()), |_| {
            let [trochoid_first, trochoid_second, foam_step] = &self.steps.bindings();
            self.maps.each_ref().map(|map| {
                let (previous_foam, trochoid_maps) = (&map.view, &site);
                Inputs { trochoid_first, trochoid_second, foam_step, previous_foam, trochoid_maps }
                    .bind(&context.device, &pass.inputs)
            })
        });
    }

    pub fn prepare(
        &mut self,
        uniforms: &mut Uniforms,
        (surface, sea): (&Surface, &SeaState),
        foam: &Foam,
        eye: DVec2,
    ) {
        let (time, lifetime, size) =
            (surface.time(), f64::from(foam.lifetime), f64::from(self.quality.foam_size));
        let eye = nearest_repeat(eye - surface.drift());
        let texels: [f64; LEVELS] =
            std::array::from_fn(|level| self.quality.foam_texel * LEVEL_RATIO.powi(level as i32));
        let corners = texels.map(|texel| (eye / texel).round() - 0.5 * size);
        let is_recent = |history: &History| {
            history.basin == surface.basin()
                && (0.0..lifetime).contains(&(time - history.time))
                && history.eye.distance(eye) < size * texels[0]
        };
        let fingerprint = |time| {
            basin_at(surface, time).map_or(DVec3::NAN, |earlier| earlier.displacement(DVec2::ZERO))
        };
        // If the sea's history no longer reaches the last frame, it is assumed to be the same sea.
        let is_same_sea = |history: &History| {
            !(fingerprint(history.time) - history.fingerprint).abs().cmpgt(DVec3::ZERO).any()
        };
        let history = self.history.filter(is_recent).filter(is_same_sea);

        // Whitecaps come from waves of middling length, not from the ripples on them.
        let cutoffs = texels.map(|texel| (2.0 * texel).max(sea.typical / 36.0));
        let (amount, finest) = (f64::from(foam.amount), sea.crest_deviation(cutoffs[0]));
        for level in 0..LEVELS {
            let (texel, corner, coarser) =
                (texels[level], corners[level], (level + 1).min(LEVELS - 1));
            // A coarse level sees fewer crests, so it must take lower ones to show as much foam.
            let deviation = 0.08 * finest + 0.92 * sea.crest_deviation(cutoffs[level]);
            uniforms.foam_mappings.0[level] = Vec4::from((
                (corner * texel - eye).as_vec2(),
                1.0 / texel as f32,
                threshold(sea, amount, deviation),
            ));
            let [x, z] = shader::position((corner + 0.5) * texel);
            uniforms.foam_grids.0[level] =
                [x, z, (texel * GRID) as i32, (cutoffs[level] * GRID) as i32];
            let last = history.map_or(corners, |history| history.corners);
            let shifts = [corner - last[level], corner * texel / texels[coarser] - last[coarser]];
            uniforms.foam_shifts.0[level] = Vec4::from((shifts[0].as_vec2(), shifts[1].as_vec2()));
        }

        // The pattern lies along the wind, and turns about the eye when the wind does.
        let pattern = history.map_or(to_wind_axes(sea.wind_heading, eye), |history| {
            history.pattern + to_wind_axes(history.wind, eye - history.eye)
        });

        let from = history.map_or(time - lifetime, |history| history.time);
        self.write_steps(surface, [from, lifetime], history.is_some(), self.quality.foam_steps);
        self.history = Some(History {
            time,
            eye,
            corners,
            pattern,
            wind: sea.wind_heading,
            fingerprint: fingerprint(time),
            basin: surface.basin(),
        });
    }

    /// Sets where the eye is in the foam pattern. `eye` is less the basin's drift.
    pub fn place_pattern(&self, uniforms: &mut Uniforms, foam: &Foam, eye: DVec2) {
        let Some(History { pattern, wind, eye: owners_eye, .. }) = self.history else { return };
        let pattern = pattern + to_wind_axes(wind, nearest_repeat(eye - owners_eye));
        let scale = tiles_per_metre(foam.tile.into());
        // Shaders stretch the pattern by whole fractions, down to a sixty-fourth.
        uniforms.pattern_offset = wrap_to_tile(pattern * scale / 64.0) * 64.0;
        uniforms.broad_offset = wrap_to_tile(eye / BROAD_TILE);
        uniforms.streak_offset = wrap_to_tile(pattern / BROAD_TILE);
        (uniforms.pattern_scale, uniforms.wind_heading) = (scale as f32, wind.as_vec2());
    }

    fn write_steps(
        &mut self,
        surface: &Surface,
        [from, lifetime]: [f64; 2],
        continues: bool,
        max_steps: usize,
    ) {
        let span = surface.time() - from;
        let count = ((span / LONGEST_STEP).ceil() as usize).clamp(1, max_steps);
        let mut last = from;
        self.pending = 0;
        for remaining in (0..count).rev() {
            let time = surface.time() - span * remaining as f64 / count as f64;
            let table = match (remaining > 0).then(|| basin_at(surface, time)) {
                None => shader::Table::new(surface),
                Some(Ok(earlier)) => shader::Table::new(&earlier),
                // The sea's history no longer reaches that time.
                Some(Err(_)) => continue,
            };
            let faded = |life: f64| {
                (((time / life * QUANTA).floor() - (last / life * QUANTA).floor()) / QUANTA) as f32
            };
            let is_first = self.pending == 0;
            let reset = if is_first && !continues { 2.0 } else { 0.0 };
            let step = Vec4::new(
                faded(lifetime) + reset,
                faded(FRESH_SHARE * lifetime) + reset,
                is_first.into(),
                0.0,
            );
            self.steps.write(self.pending, &table, &step);
            self.pending += 1;
            last = time;
        }
    }

    /// For a frame that does not record foam: the next one simulates it from the start.
    pub fn reset(&mut self) {
        self.history = None;
    }

    pub fn record(&mut self, recorder: &mut Recorder) {
        let steps = std::mem::take(&mut self.pending);
        let Some((pass, inputs)) = self.passes[self.chosen].as_ref().zip(self.inputs.get()) else {
            return;
        };
        let jobs = (0..steps).map(|step| {
            let front = (self.front + step) % 2;
            TextureJob {
                dynamic_offset: TableSlots::offset(step),
                ..TextureJob::new(&self.maps[1 - front], Some(&inputs[front]))
            }
        });
        pass.record(recorder, "water foam", jobs);
        self.front = (self.front + steps) % 2;
    }
}
