//! Foam's memory: nested maps round the eye of how lately each bit of water was on a breaking crest.
//!
//! The maps are indexed by rest position, so foam rides the water. The sea is known at any time, so
//! after a jump they are simply run in again from one lifetime back.

use glam::{DVec2, DVec3, Vec4};
use wave_core::look::Foam;
use wave_core::site::Basin;
use wave_core::{Surface, shader};
use wgpu::BindGroup;

use super::conditions::{Conditions, REPEAT, tiles_per_metre, wrapped};
use super::filler::{Canvas, Filler, Job};
use super::mesh::GRID;
use super::uniforms::Uniforms;
use super::workshop::Workshop;
use crate::recorder::Recorder;
use crate::{WaveTable, gpu};

pub const LEVELS: usize = 5;
/// Each level's texels are this many times wider than the last's.
const LEVEL_RATIO: f64 = 3.0;
/// A longer step, in seconds, would leave gaps in a crest's trail.
const LONGEST_STEP: f64 = 0.125;
/// Foam fades in steps of one part in this many, which half floats subtract without rounding. So it
/// lasts just as long at any frame rate.
const QUANTA: f64 = 2048.0;
/// Fresh foam lasts this share of the lifetime.
const FRESH_SHARE: f64 = 0.2;

const BLOCK: u64 = 16 * shader::ROWS as u64;
/// Each step has a wave table and a row of its own, at an offset that every adapter accepts.
const SLOT: u64 = 2 * BLOCK + 256;

/// What the last frame left.
#[derive(Clone, Copy)]
struct Past {
    time: f64,
    eye: DVec2,
    /// Each level's least corner, in its texels.
    corners: [DVec2; LEVELS],
    /// The eye's place in the pattern, in metres along and across the wind.
    pattern: DVec2,
    wind: DVec2,
    /// Tells whether the next frame is of the same sea.
    probe: DVec3,
    basin: Option<Basin>,
}

pub struct Memory {
    pub maps: [Canvas; 2],
    /// Which map is the newest.
    pub front: usize,
    pub steps: wgpu::Buffer,
    /// Each reads one map.
    inputs: [BindGroup; 2],
    filler: Filler,
    past: Option<Past>,
    pending: u64,
}

/// The crest factor above which waves break, where it has this standard deviation.
pub fn threshold(sea: &Conditions, amount: f64, deviation: f64) -> f32 {
    // Monahan's whitecap cover. Nothing breaks under 4 m/s, and a gale's share levels off.
    let cover = 3.84e-6 * sea.wind_speed.powf(3.41) * (sea.wind_speed - 4.0).clamp(0.0, 1.0);
    let share = amount * cover / (1.0 + cover / 0.1);
    let mut crest =
        if share > 0.0 { ((-2.0 * share.ln()).sqrt() - 0.7) * deviation } else { f64::MAX };
    // A few listed waves never stray far from their mean, but a crest near a cusp still breaks.
    if sea.is_listed {
        crest = crest.min(0.55 / amount.sqrt());
    }
    crest.clamp(0.1, 2.0) as f32
}

/// The foam that needs no memory: whitecaps, and a gale's streaks.
pub fn set_whitecaps(uniforms: &mut Uniforms, sea: &Conditions, foam: &Foam) {
    let amount = f64::from(foam.amount);
    uniforms.breaking = threshold(sea, amount, sea.crest_deviation(1e-3));
    uniforms.streaks = (((sea.wind_speed - 13.0) / 5.5).clamp(0.0, 1.0) * amount.min(2.0)) as f32;
}

/// The same basin at another time.
fn then<'a>(surface: &Surface<'a>, time: f64) -> Result<Surface<'a>, wave_core::Error> {
    let whole = surface.sea().at(time)?;
    match surface.basin() {
        None | Some(Basin::Sea) => Ok(whole),
        Some(basin) => whole.within(basin),
    }
}

impl Memory {
    pub fn new(shop: &Workshop) -> Self {
        let (device, size) = (&shop.device, shop.quality.foam_size);
        let descriptor = || gpu::describe("water foam", [size * LEVELS as u32, size], gpu::HDR);
        let maps = [(); 2].map(|()| shop.canvas(&shop.texture(descriptor()), 0, 0));
        let steps = shop.uniform_buffer(shop.quality.foam_steps * SLOT as usize);
        let moving = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let layout = shop.layout(&[moving, moving, moving, gpu::PICTURE]);
        let inputs = maps.each_ref().map(|map| {
            let parts = [(0, BLOCK), (BLOCK, BLOCK), (2 * BLOCK, 16)].map(|(offset, size)| {
                wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                    buffer: &steps,
                    offset,
                    size: size.try_into().ok(),
                })
            });
            gpu::bind(
                device,
                &layout,
                parts.into_iter().chain([wgpu::BindingResource::TextureView(&map.view)]),
            )
        });
        let filler =
            shop.filler(&WaveTable::wgsl(2, 0), ["foam", "remember"], Some(&layout), gpu::HDR);
        Self { maps, front: 0, steps, inputs, filler, past: None, pending: 0 }
    }

    pub fn prepare(
        &mut self,
        shop: &Workshop,
        queue: &wgpu::Queue,
        uniforms: &mut Uniforms,
        (surface, sea): (&Surface, &Conditions),
        foam: &Foam,
        eye: DVec2,
    ) {
        let (time, lifetime, size) =
            (surface.time(), f64::from(foam.lifetime), f64::from(shop.quality.foam_size));
        let eye = eye - (eye / REPEAT).round() * REPEAT;
        let texels: [f64; LEVELS] =
            std::array::from_fn(|level| shop.quality.foam_texel * LEVEL_RATIO.powi(level as i32));
        let corners = texels.map(|texel| (eye / texel).round() - 0.5 * size);
        let is_recent = |past: &Past| {
            past.basin == surface.basin()
                && (0.0..lifetime).contains(&(time - past.time))
                && past.eye.distance(eye) < size * texels[0]
        };
        let probe =
            |time| then(surface, time).map_or(DVec3::NAN, |then| then.displacement(DVec2::ZERO));
        // A sea that has forgotten the last frame gets the benefit of the doubt.
        let is_same_sea =
            |past: &Past| !(probe(past.time) - past.probe).abs().cmpgt(DVec3::ZERO).any();
        let past = self.past.filter(is_recent).filter(is_same_sea);

        // Whitecaps come from waves of middling length, not from the ripples on them.
        let cutoffs = texels.map(|texel| (2.0 * texel).max(sea.typical / 36.0));
        let (amount, finest) = (f64::from(foam.amount), sea.crest_deviation(cutoffs[0]));
        for level in 0..LEVELS {
            let (texel, corner, coarser) =
                (texels[level], corners[level], (level + 1).min(LEVELS - 1));
            // A coarse level sees fewer crests, so it must take lower ones to show as much foam.
            let deviation = 0.08 * finest + 0.92 * sea.crest_deviation(cutoffs[level]);
            uniforms.foam_places.0[level] = Vec4::from((
                (corner * texel - eye).as_vec2(),
                1.0 / texel as f32,
                threshold(sea, amount, deviation),
            ));
            let [x, z] = shader::position((corner + 0.5) * texel);
            uniforms.foam_grids.0[level] =
                [x, z, (texel * GRID) as i32, (cutoffs[level] * GRID) as i32];
            let last = past.map_or(corners, |past| past.corners);
            let moves = [corner - last[level], corner * texel / texels[coarser] - last[coarser]];
            uniforms.foam_moves.0[level] = Vec4::from((moves[0].as_vec2(), moves[1].as_vec2()));
        }

        // The pattern lies along the wind, and turns about the eye when the wind does.
        let along =
            |wind: DVec2, offset: DVec2| DVec2::new(wind.dot(offset), wind.perp_dot(offset));
        let pattern = past.map_or(along(sea.wind_heading, eye), |past| {
            past.pattern + along(past.wind, eye - past.eye)
        });
        let scale = tiles_per_metre(foam.tile.into());
        // Shaders stretch the pattern by whole fractions, down to a sixty-fourth.
        uniforms.pattern_place = wrapped(pattern * scale / 64.0) * 64.0;
        (uniforms.pattern_scale, uniforms.wind_heading) =
            (scale as f32, sea.wind_heading.as_vec2());

        let from = past.map_or(time - lifetime, |past| past.time);
        self.write_steps(queue, surface, [from, lifetime], past.is_some(), shop.quality.foam_steps);
        self.past = Some(Past {
            time,
            eye,
            corners,
            pattern,
            wind: sea.wind_heading,
            probe: probe(time),
            basin: surface.basin(),
        });
    }

    fn write_steps(
        &mut self,
        queue: &wgpu::Queue,
        surface: &Surface,
        [from, lifetime]: [f64; 2],
        continues: bool,
        most: usize,
    ) {
        let span = surface.time() - from;
        let count = ((span / LONGEST_STEP).ceil() as usize).clamp(1, most);
        let mut last = from;
        self.pending = 0;
        for left in (0..count).rev() {
            let time = surface.time() - span * left as f64 / count as f64;
            let table = match (left > 0).then(|| then(surface, time)) {
                None => shader::Table::new(surface),
                Some(Ok(earlier)) => shader::Table::new(&earlier),
                // The sea has forgotten that time.
                Some(Err(_)) => continue,
            };
            let faded = |life: f64| {
                (((time / life * QUANTA).floor() - (last / life * QUANTA).floor()) / QUANTA) as f32
            };
            let is_first = self.pending == 0;
            let wiped = if is_first && !continues { 2.0 } else { 0.0 };
            let step = Vec4::new(
                faded(lifetime) + wiped,
                faded(FRESH_SHARE * lifetime) + wiped,
                is_first.into(),
                0.0,
            );
            queue.write_buffer(
                &self.steps,
                self.pending * SLOT,
                bytemuck::bytes_of(table.blocks()),
            );
            queue.write_buffer(
                &self.steps,
                self.pending * SLOT + 2 * BLOCK,
                bytemuck::bytes_of(&step),
            );
            self.pending += 1;
            last = time;
        }
    }

    /// For a frame that does not record: the next one runs foam in afresh.
    pub fn forget(&mut self) {
        self.past = None;
    }

    pub fn record(&mut self, recorder: &mut Recorder) {
        let steps = std::mem::take(&mut self.pending) as usize;
        let jobs = (0..steps).map(|step| {
            let front = (self.front + step) % 2;
            Job(
                &self.maps[1 - front],
                Some(&self.inputs[front]),
                vec![step as u32 * SLOT as u32; 3],
            )
        });
        recorder.fill_each("water foam", &self.filler, jobs);
        self.front = (self.front + steps) % 2;
    }
}
