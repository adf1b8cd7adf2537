//! Packs a coast's baked bands into the planes that [the kernel](crate::kernel::site::coast) reads.

use super::margin::{Beyond, extend};
use super::{Band, Level};
use crate::kernel::site::Texel;
use crate::kernel::site::coast::{DIRECTIONS, MARGIN, PERIODS, depth, sideways};
use crate::kernel::units::round;
use crate::site::Coast;
use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::TAU;

/// In the margin a wave's length is at most about this far from that in open water, as a share.
const STRETCH: f32 = 0.15;

/// The narrowest and the widest margin, in metres. The first is at full size.
const REACH: [f64; 2] = [300.0, 7680.0];

/// The depth at the end of the margin, in which no wave is shaped, in metres.
const DEEP: f32 = 8000.0;

/// The limit on sideways motion there, which is longer than any wave, in metres.
const UNLIMITED: f32 = 4000.0;

/// The steepest that that limit is, so that the surface cannot fold where it changes.
const LIMIT_SLOPE: f32 = 0.5;

/// The width of a cell of the margin, over which the greatest delay on an open side can fade.
pub fn margin_cell(coast: &Coast, levels: &[(&Level, Vec<&Band>)]) -> f64 {
    let mut reach = REACH[0] * coast.scale();
    for (level, bands) in levels {
        for (index, band) in bands.iter().enumerate() {
            let offshore = level.water.media[index % PERIODS].offshore / coast.grid.cell as f32;
            let sides = (0..4).filter(|side| coast.is_open[side / 2][side % 2]);
            for node in sides.flat_map(|side| coast.grid.edge(side / 2, side % 2 == 1)) {
                // Where little of a band arrives, its speed does not show.
                let delay = band.delay[node].abs() * band.gain[node].min(1.0);
                reach = reach.max((1.35 * delay / (STRETCH * offshore)).into());
            }
        }
    }
    // The kernel needs a whole number of cells in 65,536 m.
    let cell = (reach.min(REACH[1]) / (MARGIN - 1) as f64).max(coast.grid.cell);
    65536.0 / libm::floor(65536.0 / cell)
}

/// A high field of 22 bits and a low one of 10.
fn word(high: f32, low: f32) -> i32 {
    round(high.clamp(-2.09e6, 2.09e6).into()) << 10 | round(low.clamp(0.0, 1023.0).into())
}

fn set_bytes(plane: &mut [Texel], direction: usize, values: Vec<f32>) {
    for (texel, value) in plane.iter_mut().zip(values) {
        texel[direction / 4] |= round(value.clamp(0.0, 255.0).into()) << (8 * (direction % 4));
    }
}

/// Goes from the rim's value to `far`, but mostly near the end of the margin.
fn late(at: Beyond, rim: f32, far: f32) -> f32 {
    let fourth = (at.share * at.share) * (at.share * at.share);
    rim + (far - rim) * (fourth * fourth)
}

/// The plane that limits sideways motion. It holds for every level of the tide.
pub fn sideways_plane(coast: &Coast, levels: &[(&Level, Vec<&Band>)]) -> Vec<Texel> {
    let (grid, unit, mut plane) =
        (coast.grid, coast.length_unit() as f32, vec![[0; 4]; coast.nodes()]);
    for direction in 0..DIRECTIONS {
        let mut limits = vec![255.0 * unit; grid.nodes()];
        for (level, bands) in levels {
            let lengths =
                level.water.media.each_ref().map(|medium| TAU * grid.cell as f32 / medium.offshore);
            for (node, limit) in limits.iter_mut().enumerate() {
                let (mut longest, mut shelter) = (2.0 * level.water.depth[node].max(0.0), 1.0_f32);
                longest *= 1.0 + longest / lengths[PERIODS - 1];
                for (period, band) in bands[direction * PERIODS..][..PERIODS].iter().enumerate() {
                    // A band that is a radian late keeps half its motion. It takes little from the next.
                    let unbent = lengths[period] / (3.6 * band.delay[node].abs()).max(1e-3);
                    longest = longest
                        .min(unbent.max(lengths.get(period + 1).map_or(0.0, |next| next / 2.0)));
                    shelter = shelter.min(band.gain[node] / 0.8);
                }
                *limit = limit.min(longest.min(255.0 * unit) * shelter * shelter);
            }
        }
        grid.sweep(&mut limits, |_| LIMIT_SLOPE * grid.cell as f32);
        limits.iter_mut().for_each(|limit| *limit /= unit);
        set_bytes(&mut plane, direction, extend(coast, limits, |at| at.rim));
    }
    let added = extend(coast, vec![0.0; grid.nodes()], |at| {
        late(at, at.rim + 100.0 * coast.scale() as f32 * at.share, UNLIMITED)
    });
    let wall = extend(coast, levels[0].0.seabed.wall.clone(), |_| 0.0);
    for ((texel, added), wall) in plane.iter_mut().zip(added).zip(wall) {
        texel[sideways::EXTRA] =
            round(added.min(UNLIMITED).into()) << 16 | round(f64::from(wall) * 32767.0);
    }
    plane
}

/// Adds the planes of one level of the tide.
pub fn level_planes(coast: &Coast, level: &Level, bands: &[&Band], texels: &mut Vec<Texel>) {
    let reach = ((MARGIN - 1) as f64 * coast.margin_cell) as f32;
    // A lee closes within about the map's own width.
    let lee = (1.5 * coast.grid.extent().max_element() as f32)
        .clamp(2.0 * coast.margin_cell as f32, reach);
    let recovered = |at: Beyond| {
        1.0 + (at.rim - 1.0)
            * Beyond { share: (at.metres / lee).max(at.share).min(1.0), ..at }.fade().max(0.0)
    };
    let mut depths = vec![[0; 4]; coast.nodes()];
    for (direction, bands) in bands.chunks(PERIODS).enumerate() {
        let first = texels.len();
        texels.resize(first + coast.nodes(), [0; 4]);
        for (period, band) in bands.iter().enumerate() {
            // The delay keeps most of its gradient for one cell, so the speed does not jump at the rim.
            let steepest = 2.0 * level.water.media[period].offshore / coast.grid.cell as f32;
            let carried = |at: Beyond| {
                at.slope.clamp(-steepest, steepest)
                    * (0.95 * at.metres).min(1.3 * coast.margin_cell as f32)
            };
            let delays =
                extend(coast, band.delay.clone(), |at| (at.rim + carried(at)) * at.fade().max(0.0));
            let gains = extend(coast, band.gain.clone(), recovered);
            for ((texel, delay), gain) in texels[first..].iter_mut().zip(delays).zip(gains) {
                texel[period] = word(delay * (8192.0 / TAU), gain * 256.0);
            }
            if !band.bar.is_empty() {
                let bars = extend(coast, band.bar.clone(), recovered);
                set_bytes(
                    &mut depths,
                    direction,
                    bars.into_iter().map(|bar| 255.0 * bar).collect(),
                );
            }
        }
    }
    let apron = if level.is_endless { 0.0 } else { 0.25 };
    let water =
        extend(coast, level.water.depth.clone(), |at| late(at, at.rim + apron * at.metres, DEEP));
    let run_up = extend(coast, level.seabed.run_up.clone(), |at| at.rim);
    for ((texel, water), run_up) in depths.iter_mut().zip(water).zip(run_up) {
        texel[depth::DEPTH] = word(water.clamp(-100.0, DEEP) * 256.0, run_up * 4096.0);
    }
    texels.extend(depths);
}
