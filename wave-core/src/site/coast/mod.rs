//! A baked coast: where its planes lie, and what the kernel reads for the weather at one time.

mod precise;

pub use precise::LocalWaves;
pub(crate) use precise::PreciseCoast;
pub(super) use precise::between;

use super::Grid;
use super::bake::PER_CELL;
use super::basin::fade_length;
use crate::dispersion::{group_speed, wave_number};
use crate::kernel::site::coast::{DIRECTIONS, MARGIN, PERIOD_RATIOS, PERIODS, PLANES, SHAPE, list};
use crate::kernel::site::{MAX_MAP_POSITION, SITE_SETTINGS, SiteSetting::*};
use crate::kernel::units::{FINE, from_fine, round, to_grid};
use crate::waves::blend::Blend;
use crate::{GRAVITY, limits};
use arrayvec::ArrayVec;
use core::f64::consts::TAU;
use glam::DVec2;

/// The run-up that 2% of waves pass is at most this many significant heights.
pub(super) const MOST_RUN_UP: f64 = 1.5;

const BANDS: usize = DIRECTIONS * PERIODS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Coast {
    /// Its grid without the margin, which begins where the site's does.
    pub grid: Grid,
    /// The longest band's period, and the depth that the sea's waves come from.
    pub period: f64,
    pub depth: Option<f64>,
    /// The lowest and the highest level that it is baked for, and how many there are.
    pub tides: [f64; 2],
    pub levels: usize,
    /// For each axis, whether open water lies beyond its low and its high side. Otherwise the rim's
    /// values run on.
    pub is_open: [[bool; 2]; 2],
    /// The width of a cell of the margin, in metres.
    pub margin_cell: f64,
    /// The index of its first texel.
    pub start: usize,
}

/// The direction of a band, as a unit vector.
pub(super) fn heading(direction: usize) -> DVec2 {
    const COSINES: [f64; 7] =
        [1.0, 0.866_025_403_784_438_6, 0.5, 0.0, -0.5, -0.866_025_403_784_438_6, -1.0];
    let cosine = |step: usize| COSINES[step.min(DIRECTIONS - step)];
    DVec2::new(cosine(direction), cosine((direction + 9) % DIRECTIONS))
}

impl Coast {
    pub(super) fn band_period(&self, period: usize) -> f64 {
        self.period * from_fine(PERIOD_RATIOS[period])
    }

    /// How lengths compare with those of a coast at full size, by Froude's law.
    pub(super) fn scale(&self) -> f64 {
        (self.period / 13.5) * (self.period / 13.5)
    }

    /// Waves shoal and slow down no further than in water this deep, in metres.
    pub(super) fn least_depth(&self) -> f64 {
        0.4 * self.scale()
    }

    /// The unit of the limits on sideways motion, in metres: a 512th of the longest band's length.
    pub(super) fn length_unit(&self) -> f64 {
        GRAVITY / TAU * self.period * self.period / 512.0
    }

    pub(super) fn level(&self, index: usize) -> f64 {
        let [low, high] = self.tides;
        low + (high - low) * index as f64 / (self.levels - 1).max(1) as f64
    }

    /// Nodes along X and Z, with the margin.
    pub(super) fn size(&self) -> [usize; 2] {
        self.grid.size.map(|side| side + 2 * MARGIN)
    }

    pub(super) fn nodes(&self) -> usize {
        self.size()[0] * self.size()[1]
    }

    /// The index of the first texel of the planes, which follow the table of shapes.
    pub(crate) fn planes_start(&self) -> usize {
        self.start + SHAPE * SHAPE
    }

    /// How many texels the planes have.
    pub(crate) fn planes_length(&self) -> usize {
        (1 + self.levels * PLANES) * self.nodes()
    }

    /// The wave numbers that lie between one band's and the next.
    fn band_edges(&self) -> [f64; PERIODS - 1] {
        let edge = |period| TAU * libm::sqrt(1.5) / self.band_period(period);
        core::array::from_fn(|period| wave_number(edge(period), self.depth))
    }

    /// The index of the level below a tide, and how far that is towards the next.
    fn between(&self, tide: f64) -> (usize, f64) {
        let [low, high] = self.tides;
        let steps = (self.levels - 1) as f64;
        let position = if self.levels > 1 {
            ((tide - low) / (high - low) * steps).clamp(0.0, steps)
        } else {
            0.0
        };
        let lower = (position as usize).min(self.levels.saturating_sub(2));
        (lower, position - lower as f64)
    }

    /// Writes the kernel's settings, and the list that sorts the waves into bands.
    #[inline(never)]
    pub(crate) fn write_weather(
        &self,
        blend: &Blend<'_>,
        [tide, rate]: [f64; 2],
        settings: &mut [i32; SITE_SETTINGS],
        entries: &mut ArrayVec<u16, { list::ENTRIES }>,
    ) {
        let (edges, mut bands) = (self.band_edges(), ArrayVec::<u8, { 2 * limits::WAVES }>::new());
        // Flat water has every share, so that nothing divides by zero.
        let (mut energies, mut weighted_period) = ([1e-30; DIRECTIONS], 0.0);
        for wave in blend.by_length().take(bands.capacity()) {
            let (band, energy) =
                (band_of(wave.carrier.wave_vector(), edges), wave.size.x * wave.size.x);
            bands.push(band as u8);
            energies[band / PERIODS] += energy;
            weighted_period += energy * TAU / wave.carrier.omega().abs().max(0.1);
        }
        settings[CoastDirections as usize] = write_list(&bands, entries);
        let energy: f64 = energies.iter().sum();
        for word in 0..DIRECTIONS / 2 {
            let first = word / 2 * 4 + word % 2;
            let [low, high] = [first, first + 2].map(|at| round(energies[at] / energy * 16384.0));
            settings[CoastShares0 as usize + word] = low | high << 16;
        }
        // A spectrum's peak period is about a tenth longer than its mean by energy.
        let period = (1.1 * weighted_period / energy).clamp(0.1, 100.0);
        self.write_breaking(libm::sqrt(8.0 * energy), period, settings);

        let (lower, share) = self.between(tide);
        let per_level = (self.levels - 1) as f64 / (self.tides[1] - self.tides[0]).max(1e-3);
        let level_start = self.planes_start() + (1 + lower * PLANES) * self.nodes();
        settings[CoastLevel as usize] = level_start as i32;
        settings[CoastHasTide as usize] = (self.levels > 1).into();
        settings[CoastTideShare as usize] = round(share * 32768.0);
        settings[CoastTideRate as usize] = round((rate * per_level).clamp(-32.0, 32.0) * FINE);
        self.write_layout(settings);
    }

    /// `height` and `period` are the significant height and the peak period.
    fn write_breaking(&self, height: f64, period: f64, settings: &mut [i32; SITE_SETTINGS]) {
        // Stockdon's run-up is a coefficient times √(H·L). At the waterline, 2% of waves have a |Z|
        // above 0.7·H times the shoaling coefficient, and the run-up is K times that.
        let speed = |depth| group_speed(wave_number(TAU / period, depth), depth);
        let per_height =
            1.0 / (0.7 * libm::sqrt(speed(self.depth) / speed(Some(self.least_depth()))));
        let deep_length = GRAVITY / TAU * period * period;
        let [front, per_front] = fade_length((0.12 * deep_length).max(0.05));
        for (setting, value) in [
            (CoastRunUp, round((libm::sqrt(deep_length / height) * per_height).min(256.0) * FINE)),
            (CoastMostRunUp, round((MOST_RUN_UP * per_height).min(3.0) * FINE)),
            (CoastFront, front),
            (CoastPerFront, per_front),
            (CoastPerFrequency, round(period / TAU * FINE)),
        ] {
            settings[setting as usize] = value;
        }
    }

    fn write_layout(&self, settings: &mut [i32; SITE_SETTINGS]) {
        let (size, extent) = (self.size(), self.grid.extent());
        // The last cell of the margin is all open water.
        let bounds = |axis: usize| {
            let (reach, endless) =
                ((MARGIN - 1) as f64 * self.margin_cell, MAX_MAP_POSITION + (1 << 28));
            let [low, high] = self.is_open[axis];
            [
                if low { to_grid(-reach) } else { -endless },
                if high { to_grid(extent[axis] + reach) } else { endless },
            ]
        };
        for (setting, value) in [
            (CoastStart, self.start as i32),
            (CoastLowX, bounds(0)[0]),
            (CoastHighX, bounds(0)[1]),
            (CoastLowZ, bounds(1)[0]),
            (CoastHighZ, bounds(1)[1]),
            (CoastColumns, size[0] as i32),
            (CoastNodes, self.nodes() as i32),
            (CoastExtentX, to_grid(extent.x)),
            (CoastExtentZ, to_grid(extent.y)),
            (CoastLastX, ((size[0] as i32 - 1) << 16) - 1),
            (CoastLastZ, ((size[1] as i32 - 1) << 16) - 1),
            (CoastPerCell, round(PER_CELL / self.grid.cell)),
            (CoastCell, round(self.grid.cell * FINE)),
            (CoastPerMargin, round(PER_CELL / self.margin_cell)),
            (CoastReach, to_grid(MARGIN as f64 * self.margin_cell)),
            (CoastSpeed, round(GRAVITY / TAU * self.period * FINE)),
            (CoastLengthUnit, round(self.length_unit() * FINE)),
        ] {
            settings[setting as usize] = value;
        }
    }
}

/// The nearest band to a wave vector: its direction times [`PERIODS`], plus its period.
fn band_of(wave_vector: DVec2, edges: [f64; PERIODS - 1]) -> usize {
    const TAN_15: f64 = 0.267_949_192_431_122_7;
    let DVec2 { x, y: z } = wave_vector.abs();
    let step = usize::from(z > TAN_15 * x) + usize::from(z > x) + usize::from(TAN_15 * z > x);
    let step = if wave_vector.x < 0.0 { DIRECTIONS / 2 - step } else { step };
    let direction = if wave_vector.y < 0.0 { (DIRECTIONS - step) % DIRECTIONS } else { step };
    let square = wave_vector.length_squared();
    direction * PERIODS + edges.iter().filter(|&&edge| square > edge * edge).count()
}

/// Fills the [`list`] from each wave's band, and returns how many directions have waves.
fn write_list(bands: &[u8], entries: &mut ArrayVec<u16, { list::ENTRIES }>) -> i32 {
    entries.extend(core::iter::repeat_n(0, list::FIRST_WAVE + bands.len()));
    // Each band's count of waves, and then where its next one goes.
    let mut slots = [0_u16; BANDS];
    bands.iter().for_each(|&band| slots[usize::from(band)] += 1);
    let (mut directions, mut item, mut next) = (0, list::FIRST_BAND, list::FIRST_WAVE as u16);
    for (direction, slots) in (0..).zip(slots.chunks_mut(PERIODS)) {
        if slots.iter().all(|&count| count == 0) {
            continue;
        }
        entries[2 * directions..][..2].copy_from_slice(&[direction, item as u16]);
        directions += 1;
        for (period, slot) in (0..).zip(slots).filter(|(_, count)| **count > 0) {
            entries[2 * item..][..2].copy_from_slice(&[period, next]);
            (item, next) = (item + 1, next + core::mem::replace(slot, next));
        }
    }
    (entries[2 * directions + 1], entries[2 * item + 1]) = (item as u16, next);
    for (wave, &band) in (0..).zip(bands) {
        let slot = &mut slots[usize::from(band)];
        entries[usize::from(*slot)] = wave;
        *slot += 1;
    }
    directions as i32
}
