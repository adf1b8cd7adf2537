//! Rasterises rivers: their basins, levels, currents and channels, and their own waves.

use super::course::Station;
use super::grid::{UNREACHED, bounds, length, smooth};
use super::junction::Junctions;
use super::layers::{BORDER, Inland, Layers, Terrain};
use super::nearest::ReachTree;
use crate::site::{FlowMap, River};
use crate::waves::checked::CheckedWave;
use crate::waves::set::WaveSet;
use crate::{Error, SeaDesc, Wave, dispersion};
use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::DVec2;

/// Rise over run of a carved bank.
const BANK: f64 = 0.6;

/// How far a river's basin reaches up its bank, in metres.
#[inline(always)]
fn margin(station: &Station, cell: f64) -> f64 {
    (0.3 * station.half_width).max(2.0 * cell)
}

/// How far from midstream a river changes anything, in metres.
#[inline(always)]
pub fn influence(station: &Station, cell: f64) -> f64 {
    station.half_width + 4.0 * margin(station, cell)
}

impl Layers {
    pub fn add_spline(
        &mut self,
        terrain: &Terrain<'_>,
        stations: &[Station],
        river: (bool, u8),
        junctions: &mut Junctions<'_>,
        progress: &mut dyn FnMut(f64),
    ) {
        ReachTree::new(self.grid, stations).for_each_node(progress, |node, point, station| {
            self.add_section(terrain, (node, point), station, river, junctions);
        });
    }

    /// Applies the nearest cross-section to a node.
    fn add_section(
        &mut self,
        terrain: &Terrain<'_>,
        (node, point): (usize, DVec2),
        station: &Station,
        (carve, basin): (bool, u8),
        junctions: &mut Junctions<'_>,
    ) {
        let (cell, offset, half) = (self.grid.cell, point - station.position, station.half_width);
        let (out, margin, old) = (length(offset), margin(station, cell), self.inland[node]);
        if out >= influence(station, cell) {
            return;
        }
        let (across, reach) = (offset.dot(station.tangent.perp()), half + margin);

        // The current slackens at the banks, and leans to midstream so that flotsam is not stranded.
        let heading = station.tangent - station.tangent.perp() * (0.15 * across / reach);
        let current_share = station.current_share * smooth((reach - out) / (reach - 0.5 * half));
        let current =
            DVec2::from(old.current.map(f64::from)).lerp(heading * station.speed, current_share);
        self.inland[node].current = current.to_array().map(|part| part as f32);

        let (bed, standing) = (f64::from(self.bed[node]), f64::from(old.level));
        let channel = station.level
            + if out < half {
                station.depth * (out * out / (half * half) - 1.0)
            } else {
                BANK * (out - half)
            };
        let is_above = !station.is_open && station.level > standing + 0.01;
        let carved = if terrain.desc.bed.is_none() {
            match out < reach + 1.5 * cell {
                // Neither of two rivers that meet may dam the other with its banks.
                true if junctions.meet([basin, old.basin]) => channel.min(bed),
                true if is_above => channel,
                _ => bed,
            }
        } else if carve {
            // Banks are raised on land alone, so that they dam no lake and no other river.
            let is_raised = is_above && bed >= standing;
            let least = channel.min(station.level + 0.5 * BANK * margin);
            let wanted = if is_raised && bed < least { least } else { bed.min(channel) };
            bed + (wanted - bed) * smooth((influence(station, cell) - out) / (3.0 * margin))
        } else {
            bed
        };
        self.bed[node] = carved as f32;

        let border = ((out - reach).abs() / cell) as f32;
        let inland = &mut self.inland[node];
        if !station.is_open && out < reach {
            let stream =
                [station.along + offset.dot(station.tangent), across].map(|part| part as f32);
            let level = junctions.level(node, &old, (basin, station.level), out / reach);
            *inland = Inland { basin, border, level: level as f32, stream, ..*inland };
        } else if !station.is_open && f64::from(border) < BORDER {
            inland.border = inland.border.min(border);
        }
    }

    /// Adds a river that a flow map gives, and returns its mean speed.
    pub fn add_flow(
        &mut self,
        terrain: &Terrain<'_>,
        map: &FlowMap,
        carve: bool,
        basin: u8,
    ) -> Result<f64, Error> {
        let (grid, samples, area) = (self.grid, map.velocity(), map.lattice.bounds());
        let velocity = |point| {
            DVec2::from([0, 1].map(|axis| map.lattice.read(point, |index| samples[index][axis])))
        };
        let mut share = vec![0.0; grid.nodes()];
        for (node, point) in grid.within(area) {
            share[node] =
                map.lattice.read(point, |index| f32::from(samples[index] != [0.0; 2])) as f32;
        }
        grid.blur(&mut share, 2);

        let mut levels =
            vec![(map.level().unwrap_or_default() - terrain.sea_level) as f32; grid.nodes()];
        if map.level().is_none() {
            let above = if carve { -0.2 * map.depth() } else { map.depth() } as f32;
            levels.iter_mut().zip(&self.bed).for_each(|(level, bed)| *level = bed + above);
            grid.blur(&mut levels, (3.0 / grid.cell) as usize + 1);
        }
        let (mut total, mut speeds, mut count, mut climb) = (DVec2::ZERO, 0.0, 0.0, 0.0);
        for (node, point) in grid.within(area).filter(|&(node, _)| share[node] > 0.5) {
            let rise =
                |step| f64::from(levels.get(node + step).unwrap_or(&levels[node]) - levels[node]);
            let flow = velocity(point);
            (total, speeds, count) = (total + flow, speeds + length(flow), count + 1.0);
            climb += flow.dot(DVec2::new(rise(1), rise(grid.size[0]))) / grid.cell;
        }
        if climb > 0.002 * speeds {
            return Err(Error::new(
                "velocity",
                "must follow the ground down: the river would run uphill",
            ));
        }

        let heading = if length(total) > 1e-9 { total / length(total) } else { DVec2::X };
        for (node, point) in grid.within(bounds(area, BORDER * grid.cell)) {
            let (inside, level, old) = (share[node], levels[node], self.inland[node]);
            if inside < 1e-3 {
                continue;
            }
            let current = (velocity(point) * f64::from(inside)).to_array().map(|part| part as f32);
            self.inland[node].current = current;
            let channel = level - map.depth() as f32 * (2.0 * inside - 1.0);
            if terrain.desc.bed.is_none() && level > old.level {
                self.bed[node] = channel;
            } else if carve {
                self.bed[node] = self.bed[node].min(channel);
            }
            if level > old.level || (old.basin == 0 && terrain.desc.bed.is_none()) {
                let offset = point - grid.origin;
                let stream =
                    [offset.dot(heading), offset.dot(heading.perp())].map(|part| part as f32);
                self.inland[node] =
                    Inland { basin, border: UNREACHED, level, current, stream, exposure: 1.0 };
            }
        }
        Ok(speeds / f64::max(count, 1.0))
    }
}

/// A river's waves, given its mean width and speed.
pub fn waves(river: &River, width: f64, speed: f64, sea: &SeaDesc) -> Result<WaveSet, Error> {
    let own = || {
        let (size, slope) = (0.5 * width.clamp(1.0, 12.0), (0.02 + 0.015 * speed).min(0.07));
        let shapes = [
            (0.93, 170.0),
            (0.64, -145.0),
            (0.45, 130.0),
            (0.31, -25.0),
            (0.2, 55.0),
            (0.13, -100.0),
        ];
        let wave = |(share, direction): (f64, f64)| {
            Wave::new(size * share)
                .amplitude(slope * size * share / TAU)
                .direction(direction)
                .phase(7.0 * direction)
        };
        shapes.map(wave).to_vec()
    };
    let waves: Vec<Wave> = river.waves.clone().unwrap_or_else(own);
    let written =
        waves.iter().flat_map(|wave| CheckedWave::listed(wave, sea.physics, None)).map(|wave| {
            let through_water =
                dispersion::angular_frequency(wave.wave_number, None) / wave.wave_number;
            let speed = wave.speed.unwrap_or(through_water + speed * libm::cos(wave.direction));
            // A wave with a negative speed equals the reversed wave with a positive one.
            let (direction, phase) = if speed < 0.0 {
                (wave.direction + 0.5 * TAU, -wave.phase)
            } else {
                (wave.direction, wave.phase)
            };
            CheckedWave { direction, phase, speed: Some(speed.abs()), horizontal: 0.0, ..wave }
        });
    WaveSet::checked(
        written,
        &SeaDesc { repeat: sea.repeat, ..SeaDesc::default().physics(sea.physics) },
    )
}
