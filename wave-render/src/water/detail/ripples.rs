//! Waves too short for the mesh, baked each frame into tiling slope textures.
//!
//! Each band spans two octaves. Its texture sums a few dozen wave trains, and each train is a
//! carrier under a random envelope that travels at the group speed. That is a narrow band of
//! hundreds of waves with the right dispersion, for one sine and one tap.

use std::f64::consts::TAU;

use crate::gpu::{BindGroup, TextureView};
use glam::{DVec2, Vec2, Vec4};
use wave_core::look::{Detail, DetailKind};
use wave_core::{GRAVITY, dispersion};

use super::tiling::{tiles_per_metre, wrap_to_tile};
use crate::gpu::{self, Recorder, RenderContext, TextureJob, TexturePass, TextureTarget};
use crate::water::basin::SeaState;
use crate::water::quality::Quality;
use crate::water::uniforms::Uniforms;

pub const BANDS: usize = 7;
/// Each band's waves are this many times longer than the last's. It is no ratio of small whole
/// numbers, so their tiles never line up.
const BAND_RATIO: f64 = 4.13;
/// The first band's shortest wavelength, in metres, where surface tension takes over.
const SHORTEST: f64 = 0.02;
/// A band's shortest wave is four texels long, so its longest is gone by the fourth mip level.
const MIPS: u32 = 4;
/// The longest wave that the wind adds, in metres. Longer ones come from the sea's own spectrum.
const LONGEST_ADDED: f64 = 5.8;
/// The distance after which the pattern of gusts repeats, in metres.
const GUST_TILE: f64 = 4096.0;

/// A low-discrepancy sequence from 0 to 1: the fraction of `index` times an irrational `step`.
fn low_discrepancy(index: usize, step: f64) -> f64 {
    (0.5 + index as f64 * step).fract()
}

/// Mean square slope for each e-fold of wavelength that a wind raises, and the longest wave that it
/// raises so. The whole is Cox and Munk's, less the part that they saw in a dead calm.
fn wind_slopes(speed: f64) -> (f64, f64) {
    let peak = (8.0 * speed * speed / GRAVITY).max(10.0 * SHORTEST);
    (0.00512 * speed / (peak / SHORTEST).ln(), (peak / 5.0).min(LONGEST_ADDED))
}

gpu::bind_group! {
    struct Inputs(rows: usize) {
        trains: gpu::uniform(&format!("array<vec4f, {rows}>")),
        envelope: gpu::TEXTURE_2D,
    }
}

pub struct Ripples {
    pub texture: TextureView,
    slices: Vec<TextureTarget>,
    trains: gpu::Buffer,
    train_rows: Vec<[Vec4; 2]>,
    inputs: BindGroup,
    pass: TexturePass,
    quality: Quality,
    /// Whether each band has any slope.
    active: [bool; BANDS],
}

impl Ripples {
    pub fn new(context: &RenderContext, quality: Quality, envelope: &TextureView) -> Self {
        let size = quality.ripple_size;
        let mut descriptor = gpu::texture_desc("water ripples", [size; 2], gpu::HDR);
        (descriptor.size.depth_or_array_layers, descriptor.mip_level_count) = (BANDS as u32, MIPS);
        let texture = context.texture(descriptor);
        let rows = 2 * BANDS * quality.ripple_trains;
        let trains = gpu::uniform_buffer(&context.device, rows * size_of::<Vec4>());
        let shader = context
            .shader("water/detail/ripples.wgsl")
            .constant("TRAINS", quality.ripple_trains as u32);
        let pass =
            TexturePass::new(context, shader, "sum_trains", Some(Inputs::layout(rows)), gpu::HDR);
        Self {
            slices: (0..BANDS as u32 * MIPS)
                .map(|index| TextureTarget::new(context, &texture, index / MIPS, index % MIPS))
                .collect(),
            inputs: Inputs { trains: &trains, envelope }.bind(&context.device, &pass.inputs),
            pass,
            quality,
            active: [false; BANDS],
            train_rows: vec![[Vec4::ZERO; 2]; rows / 2],
            texture,
            trains,
        }
    }

    /// A band's shortest wavelength in metres, and its tiles per metre.
    fn band(quality: &Quality, band: usize) -> (f64, f64) {
        let shortest = SHORTEST * BAND_RATIO.powi(band as i32);
        (shortest, tiles_per_metre(shortest * f64::from(quality.ripple_size) / 4.0))
    }

    pub fn prepare(&mut self, sea: &SeaState, time: f64) {
        let trains = &mut self.train_rows;
        for (band, trains) in trains.chunks_mut(self.quality.ripple_trains).enumerate() {
            let scale = Self::band(&self.quality, band).1;
            write_trains(&self.quality, trains, band, scale, sea.wind_heading, time);
        }
        self.trains.write(0, bytemuck::cast_slice(trains));
        self.active = [false; BANDS];
    }

    /// Sets where the eye is in the bands' tiles and in the gusts.
    pub fn place(&self, uniforms: &mut Uniforms, detail: &Detail, (eye, time): (DVec2, f64)) {
        for (band, mapping) in uniforms.band_mappings.0.iter_mut().enumerate() {
            let (shortest, scale) = Self::band(&self.quality, band);
            *mapping =
                Vec4::from((wrap_to_tile(eye * scale), scale as f32, shortest.log2() as f32));
        }
        let scale = tiles_per_metre(GUST_TILE);
        (uniforms.gust_scale, uniforms.gusts) = (scale as f32, detail.gusts);
        uniforms.gust_offset = wrap_to_tile((eye - DVec2::new(0.9, 0.4) * time) * scale);
    }

    /// Sets each band's slope for one basin under a wind in m/s. A current excites bands 1 and 2.
    pub fn weigh(
        &mut self,
        uniforms: &mut Uniforms,
        sea: &SeaState,
        detail: &Detail,
        wind: f64,
        flows: bool,
    ) {
        let wind = wind.max(detail.least_wind.into());
        let (per_e_fold, longest) =
            wind_slopes(if detail.kind == DetailKind::Waves { wind } else { 0.0 });
        // A short fetch raises no long ripples.
        let longest = longest.min((0.25 * sea.typical).max(0.25 * LONGEST_ADDED));
        uniforms.longest_ripple = SHORTEST.log2() as f32;
        // Chop moves slope from the two finest bands to the next two, if the wind raises those.
        let choppiness = 0.25 * f64::from(detail.chop) * (longest / LONGEST_ADDED).powi(2);
        let (mut shorter, mut moved) = (Vec2::ZERO, 0.0);
        for band in 0..BANDS {
            let shortest = SHORTEST * BAND_RATIO.powi(band as i32);
            let own = sea.slope_variance(shortest..shortest * BAND_RATIO);
            let from_wind = per_e_fold * (longest / shortest).clamp(1.0, BAND_RATIO).ln();
            let mut added = (from_wind - own).max(0.0) * f64::from(detail.strength).powi(2);
            match band {
                0 | 1 => (added, moved) = (added * (1.0 - choppiness), moved + added * choppiness),
                2 | 3 => added += 0.5 * moved,
                _ => {}
            }
            let slopes = Vec2::new(added as f32, own as f32);
            uniforms.band_slopes.0[band] = Vec4::from((slopes, shorter));
            shorter += slopes;
            if added > 0.0 {
                uniforms.longest_ripple = shortest.log2() as f32 + 0.1;
            }
            self.active[band] |= added + own > 0.0 || flows && (1..=2).contains(&band);
        }
    }

    pub fn record(&self, recorder: &mut Recorder) {
        let bands =
            self.slices.chunks(MIPS as usize).zip(self.active).filter(|&(_, active)| active);
        let jobs = bands.flat_map(|(levels, _)| levels).map(|level| TextureJob {
            is_independent: true,
            ..TextureJob::new(level, Some(&self.inputs))
        });
        self.pass.record(recorder, "water ripples", jobs);
    }
}

/// Writes each train as (cycles per tile along x and z, phase, slope) and (the envelope's offset,
/// whether it takes the finer envelope, cycles). Directions are fixed and go all round, so a wind that turns
/// only changes their weights. Their slopes have a mean square of 1.
fn write_trains(
    quality: &Quality,
    trains: &mut [[Vec4; 2]],
    band: usize,
    scale: f64,
    wind: DVec2,
    time: f64,
) {
    let (count, max_cycles) = (trains.len() as f64, f64::from(quality.ripple_size) / 4.0);
    let mut total = 0.0;
    for (index, train) in trains.iter_mut().enumerate() {
        let key = index + 37 * band;
        let length = (index as f64 + 0.5) / count;
        let wanted = DVec2::from_angle(TAU * low_discrepancy(key, 0.618_034)) * 0.85 * max_cycles
            / BAND_RATIO.powf(1.0 - length);
        let cycles = wanted.round();
        let (heading, k) = (cycles.normalize(), TAU * cycles.length() * scale);
        let omega = dispersion::angular_frequency(k, None);
        // Under an envelope that moves at half its speed, a carrier keeps half its frequency.
        let phase = (-0.5 * omega * time / TAU).rem_euclid(1.0);
        let travelled = heading * (0.5 * omega / k * time * scale);
        let start = DVec2::new(low_discrepancy(key, 0.754_878), low_discrepancy(key, 0.569_840));
        // Shorter waves spread more widely about the wind's direction.
        let along = 0.5 + 0.5 * heading.dot(wind);
        let energy = (along.powf(1.5 + 0.9 * band as f64) - 0.04).max(0.0);
        total += energy;
        *train = [
            Vec4::from((cycles.as_vec2(), phase as f32, energy.sqrt() as f32)),
            Vec4::from((
                wrap_to_tile(start - travelled),
                f32::from(cycles.length() > 28.0),
                cycles.length() as f32,
            )),
        ];
    }
    trains.iter_mut().for_each(|train| train[0].w /= total.sqrt() as f32);
}
