//! Continues a coast's maps into the margin, where they give way to open water.

use super::super::grid::smooth;
use crate::kernel::site::coast::MARGIN;
use crate::site::Coast;
use alloc::vec;
use alloc::vec::Vec;

/// A node of the margin, on an open side.
#[derive(Clone, Copy)]
pub struct Beyond {
    /// The rim's value, which is blurred more with distance, and its rise per metre outward.
    pub rim: f32,
    pub slope: f32,
    /// How far out it lies: in metres, and as a share that reaches 1 at the last node but one.
    pub metres: f32,
    pub share: f32,
}

impl Beyond {
    /// Falls from 1 to 0 across the margin, evenly but for its rounded ends.
    pub fn fade(self) -> f32 {
        1.0 - 0.3 * self.share - 0.7 * smooth(self.share.into()) as f32
    }
}

/// `values` on the grid with its margin. Past a side that is not open the rim's run on.
pub fn extend(coast: &Coast, mut values: Vec<f32>, value: impl Fn(Beyond) -> f32) -> Vec<f32> {
    let mut size = coast.grid.size;
    // Along X, and then along Z.
    for axis in 0..2 {
        let mut wider = size;
        wider[axis] += 2 * MARGIN;
        let index = |size: [usize; 2], along: usize, across: usize| match axis {
            0 => across * size[0] + along,
            _ => along * size[0] + across,
        };
        let (mut extended, count) = (vec![0.0; wider[0] * wider[1]], size[1 - axis]);
        for (row, line) in values.chunks(size[0]).enumerate() {
            extended[if axis == 0 {
                index(wider, MARGIN, row)
            } else {
                index(wider, MARGIN + row, 0)
            }..][..size[0]]
                .copy_from_slice(line);
        }
        for (side, is_open) in coast.is_open[axis].into_iter().enumerate() {
            let [rim, inner] = [[0, 1], [size[axis] - 1, size[axis] - 2]][side];
            let at = |along, across| values[index(size, along, across)];
            let mut line: Vec<f32> = (0..count).map(|across| at(rim, across)).collect();
            let mut slopes: Vec<f32> = (0..count)
                .map(|across| (at(rim, across) - at(inner, across)) / coast.grid.cell as f32)
                .collect();
            // The part of the line that lies beside the map, whose nodes are evenly spaced.
            let beside = axis * MARGIN..count - axis * MARGIN;
            let radius = (0.3 * coast.margin_cell / coast.grid.cell) as usize;
            blur(&mut slopes[beside.clone()], radius);
            for step in 1..=MARGIN {
                if is_open && step > 1 {
                    blur(&mut line[beside.clone()], radius);
                }
                let (metres, share) = (
                    (step as f64 * coast.margin_cell) as f32,
                    (step as f32 / (MARGIN - 1) as f32).min(1.0),
                );
                let along = [MARGIN - step, MARGIN + rim + step][side];
                for (across, (&rim, &slope)) in line.iter().zip(&slopes).enumerate() {
                    extended[index(wider, along, across)] =
                        if is_open { value(Beyond { rim, slope, metres, share }) } else { rim };
                }
            }
        }
        (values, size) = (extended, wider);
    }
    values
}

/// A box blur that narrows towards the ends, so that it leaves them and any straight line alone.
fn blur(line: &mut [f32], radius: usize) {
    let mut sums = vec![0.0];
    line.iter().for_each(|&value| sums.push(sums[sums.len() - 1] + f64::from(value)));
    for (index, value) in line.iter_mut().enumerate() {
        let radius = radius.min(index).min(sums.len() - 2 - index);
        *value =
            ((sums[index + radius + 1] - sums[index - radius]) / (2 * radius + 1) as f64) as f32;
    }
}
