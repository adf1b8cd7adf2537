//! Cuts a spectrum into one band for each wave.

use super::directional::{check_moments, integrate};
use super::parametric::Parametric;
use crate::error::check;
use crate::{Error, SpectrumKind, dispersion, limits};
use alloc::vec::Vec;
use core::f64::consts::TAU;

/// The highest frequency drawn, over the peak frequency. In deep water that is a hundredth of the
/// peak wavelength.
const MAX_PEAK_RATIO: f64 = 10.0;

/// The most of a measured spectrum's energy that goes to waves past its last row.
const TAIL_SHARE: f64 = 0.01;

/// A range of frequency, in Hz, with one density.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub low: f64,
    pub high: f64,
    pub density: f64,
}

impl Cell {
    pub fn energy(&self) -> f64 {
        self.density * (self.high - self.low)
    }
}

/// A table's rows as cells, or none for other kinds.
pub(super) fn measured(kind: &SpectrumKind) -> Result<Vec<Cell>, Error> {
    use SpectrumKind::*;
    let (Table { frequency, density }
    | Directional { frequency, density, .. }
    | Moments { frequency, density, .. }) = kind
    else {
        return Ok(Vec::new());
    };
    check("frequency", frequency.len() as f64, 2.0..=limits::TABLE_ROWS as f64, "rows long")?;
    let density = match kind {
        Directional { directions, .. } => &integrate(frequency.len(), directions, density)?,
        Moments { moments, .. } => check_moments(frequency.len(), moments).map(|()| density)?,
        _ => density,
    };
    if density.len() != frequency.len() {
        return Err(Error::new("density", "must have one value for each frequency")
            .got(density.len() as f64));
    }
    for (row, (&f, &density)) in frequency.iter().zip(density).enumerate() {
        check("frequency", f, 0.0..=1000.0, "Hz")?;
        check("density", density, 0.0..=1e9, "m²/Hz")?;
        if row > 0 && f <= frequency[row - 1] {
            return Err(Error::new("frequency", "must rise from each row to the next").got(f));
        }
    }
    let last = frequency.len() - 1;
    let edge = |row: usize| match row {
        0 => (1.5 * frequency[0] - 0.5 * frequency[1]).max(0.0),
        _ if row > last => 1.5 * frequency[last] - 0.5 * frequency[last - 1],
        _ => 0.5 * (frequency[row - 1] + frequency[row]),
    };
    Ok((0..=last)
        .map(|row| Cell { low: edge(row), high: edge(row + 1), density: density[row] })
        .collect())
}

/// `count` cells of equal ratio between two frequencies.
fn sampled(
    low: f64,
    high: f64,
    count: usize,
    density: impl Fn(f64) -> f64,
) -> impl Iterator<Item = Cell> {
    let ratio = libm::pow(high / low, 1.0 / count as f64);
    (0..count).scan(low, move |edge, _| {
        let low = core::mem::replace(edge, *edge * ratio);
        Some(Cell { low, high: *edge, density: density(0.5 * (low + *edge)) })
    })
}

/// Continues the last three rows as an f⁻⁵ tail. Buoys measure no waves shorter than about 6 m, and
/// a sea without them looks too smooth.
fn add_tail(cells: &mut Vec<Cell>, up_to: f64, variance: f64) {
    let Some(start) = cells.last().map(|cell| cell.high).filter(|&start| start < up_to) else {
        return;
    };
    let ending = &cells[cells.len().saturating_sub(3)..];
    let at_start =
        |cell: &Cell| cell.density * libm::pow(0.5 * (cell.low + cell.high) / start, 5.0);
    let density = ending.iter().map(at_start).sum::<f64>() / ending.len() as f64;
    let density = density.min(4.0 * TAIL_SHARE * variance / start);
    cells.extend(sampled(start, up_to, 128, |f| density * libm::pow(start / f, 5.0)));
}

pub(super) struct Bands {
    pub height: f64,
    /// The peak frequency, in Hz.
    pub peak: f64,
    cells: Vec<Cell>,
    /// The share of energy below each cell's edges.
    energy: Vec<f64>,
    /// Likewise the share of waves. Half go by energy, which keeps the periods right, and half by
    /// octave, which gives detail at every scale.
    waves: Vec<f64>,
}

impl Bands {
    pub fn new(kind: &SpectrumKind, depth: Option<f64>) -> Result<Self, Error> {
        // A little inside the limits, so that snapping cannot carry a wave past them.
        let [lowest, highest] =
            [limits::WAVELENGTH.end() * 0.998, limits::WAVELENGTH.start() * 1.002]
                .map(|wavelength| dispersion::angular_frequency(TAU / wavelength, depth) / TAU);

        let (height, peak, mut cells) = match Parametric::new(kind, depth)? {
            Some(parametric) => {
                let peak = 1.0 / parametric.period;
                let low = (0.6 * peak).clamp(lowest, 0.8 * highest);
                let high = (MAX_PEAK_RATIO * peak).clamp(3.0 * lowest, highest);
                (
                    parametric.height,
                    peak,
                    sampled(low, high, 384, |f| parametric.density(f)).collect(),
                )
            }
            None => {
                let mut cells = measured(kind)?;
                let variance: f64 = cells.iter().map(Cell::energy).sum();
                let height = 4.0 * libm::sqrt(variance);
                if !limits::HEIGHT.contains(&height) {
                    return Err(Error::new(
                        "density",
                        "must give a significant height of at most 100 m",
                    )
                    .got(height));
                }
                let top = cells
                    .iter()
                    .copied()
                    .reduce(|top, cell| if cell.density > top.density { cell } else { top });
                let peak = top.map_or(1.0, |cell| 0.5 * (cell.low + cell.high));
                add_tail(&mut cells, MAX_PEAK_RATIO * peak, variance);
                (height, peak, cells)
            }
        };

        cells.retain_mut(|cell| {
            (cell.low, cell.high) = (cell.low.max(lowest), cell.high.min(highest));
            cell.low < cell.high && cell.energy() > 0.0
        });
        if cells.is_empty() {
            if height > 0.0 {
                return Err(Error::new(
                    "density",
                    "must have energy at wavelengths from 0.05 to 2000 m",
                ));
            }
            cells.push(Cell { low: lowest, high: highest, density: 1.0 });
        }

        let energy = running_share(cells.iter().map(Cell::energy));
        // Octaves that add almost nothing to the mean square slope get fewer waves.
        let slope = |cell: &Cell| cell.density * libm::pow(cell.high, 5.0);
        let full_weight_slope = 0.01 * cells.iter().map(slope).fold(0.0, f64::max);
        let weight = |cell: &Cell| {
            if slope(cell) < full_weight_slope { slope(cell) / full_weight_slope } else { 1.0 }
        };
        let octaves = running_share(
            cells.iter().map(|cell| weight(cell) * libm::log1p((cell.high - cell.low) / cell.low)),
        );
        let waves =
            energy.iter().zip(octaves).map(|(energy, octaves)| 0.5 * (energy + octaves)).collect();
        Ok(Self { height, peak, cells, energy, waves })
    }

    /// Band `index` of `count`: its share of the energy, and the frequency that has `quantile` of
    /// the band's energy below it.
    pub fn part(&self, index: usize, count: usize, quantile: f64) -> (f64, f64) {
        let [from, to] = [index, index + 1].map(|edge| {
            let (cell, along) = locate(&self.waves, edge as f64 / count as f64);
            self.energy[cell] + along * (self.energy[cell + 1] - self.energy[cell])
        });
        let (cell, along) = locate(&self.energy, from + quantile * (to - from));
        let Cell { low, high, .. } = self.cells[cell];
        ((to - from).max(0.0), low + along * (high - low))
    }
}

/// Running totals from 0 to 1.
pub(super) fn running_share(parts: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut total = 0.0;
    let mut running: Vec<f64> = [0.0]
        .into_iter()
        .chain(parts)
        .map(|part| {
            total += part;
            total
        })
        .collect();
    running.iter_mut().for_each(|sum| *sum /= total);
    running
}

/// The cell in which running totals pass `value`, and how far along it.
pub(super) fn locate(running: &[f64], value: f64) -> (usize, f64) {
    let cell = running.partition_point(|&sum| sum < value).clamp(1, running.len() - 1) - 1;
    let width = running[cell + 1] - running[cell];
    (cell, if width > 0.0 { ((value - running[cell]) / width).clamp(0.0, 1.0) } else { 0.0 })
}
