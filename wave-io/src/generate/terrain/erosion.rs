//! Particle-based hydraulic erosion (Beyer, 2015): raindrops run downhill one by one, each taking up
//! soil where the ground is steep and depositing it where it is not.
//!
//! A drop's steps are serially dependent, so several drops run in SIMD lanes. They run together
//! only if they are too far apart to meet, so the result equals that of a sequential run.

use crate::model::noise::random;

const DROPS_PER_SAMPLE: f32 = 0.4;
/// A drop's lifetime, in steps of one cell.
const LIFETIME: u32 = 36;
const INERTIA: f32 = 0.15;
/// Sediment capacity per unit of height lost in a step.
const CAPACITY: f32 = 3.0;
/// The fraction of its spare capacity that a drop erodes in a step.
const EROSION_RATE: f32 = 0.25;
/// Drops that advance together.
const LANES: usize = 8;
/// Drops between reports of progress.
const REPORT_EVERY: u32 = 1 << 14;

type Lanes = [f32; LANES];

/// The drops that are running. A lane whose age is [`LIFETIME`] is free, and its position is still on
/// the map.
struct Drops {
    position: [Lanes; 2],
    heading: [Lanes; 2],
    sediment: Lanes,
    age: [u32; LANES],
}

/// Erodes `heights`, which are rows of `width`. Rain falls only where `rain` is above 0.
pub fn erode(
    heights: &mut [f32],
    width: usize,
    rain: &[f32],
    seed: u32,
    progress: &mut dyn FnMut(f64),
) {
    let last = [width, heights.len() / width].map(|side| side as f32 - 2.0);
    let count = (DROPS_PER_SAMPLE * heights.len() as f32) as u32;
    for first in (0..count).step_by(REPORT_EVERY as usize) {
        let start = |drop: u32| {
            let key = seed.wrapping_mul(0x9e37_79b1).wrapping_add(2 * drop);
            [random(key) * last[0], random(key.wrapping_add(1)) * last[1]]
        };
        let falls = |&[x, z]: &[f32; 2]| {
            rain[z as usize * width + x as usize] > 0.0 && is_inside(x, z, last)
        };
        let starts: Vec<_> =
            (first..count.min(first + REPORT_EVERY)).map(start).filter(falls).collect();
        // Wider vectors than the baseline's are slower here, since they gather.
        run(heights, width, last, &starts);
        progress(f64::from(first) / f64::from(count));
    }
}

#[inline(always)]
fn is_inside(x: f32, z: f32, last: [f32; 2]) -> bool {
    (x >= 1.0) & (z >= 1.0) & (x < last[0]) & (z < last[1])
}

/// Runs a drop from each of `starts` to its end.
#[inline(always)]
fn run(heights: &mut [f32], width: usize, last: [f32; 2], mut starts: &[[f32; 2]]) {
    let still = [0.0; LANES];
    let mut drops = Drops {
        position: [still; 2],
        heading: [still; 2],
        sediment: still,
        age: [LIFETIME; LANES],
    };
    while !starts.is_empty() || drops.age != [LIFETIME; LANES] {
        while starts.first().is_some_and(|&start| drops.try_spawn(start)) {
            starts = &starts[1..];
        }
        drops.step(heights, width, last);
    }
}

impl Drops {
    /// Starts a drop, unless no lane is free or it could meet one that is running.
    #[inline(always)]
    fn try_spawn(&mut self, [x, z]: [f32; 2]) -> bool {
        let mut could_meet = false;
        for i in 0..LANES {
            // A drop reads and writes within two cells of its path.
            let reach = (2 * LIFETIME - self.age[i] + 4) as f32;
            let (x, z) = (x - self.position[0][i], z - self.position[1][i]);
            could_meet |= (self.age[i] < LIFETIME) & (x.abs() < reach) & (z.abs() < reach);
        }
        let free = self.age.iter().position(|&age| age == LIFETIME);
        let Some(i) = free.filter(|_| !could_meet) else { return false };
        (self.position[0][i], self.position[1][i]) = (x, z);
        (self.heading[0][i], self.heading[1][i], self.sediment[i], self.age[i]) =
            (0.0, 0.0, 0.0, 0);
        true
    }

    #[inline(always)]
    fn step(&mut self, heights: &mut [f32], width: usize, last: [f32; 2]) {
        let here @ [x, z] = self.position;
        let [height, slope_x, slope_z] = interpolate(heights, width, &here);
        for i in 0..LANES {
            let towards_x = INERTIA * self.heading[0][i] - slope_x[i];
            let towards_z = INERTIA * self.heading[1][i] - slope_z[i];
            let scale = 1.0 / (towards_x * towards_x + towards_z * towards_z).sqrt();
            (self.heading[0][i], self.heading[1][i]) = (towards_x * scale, towards_z * scale);
            // On flat ground the heading is not finite, so the drop ends.
            let (next_x, next_z) = (x[i] + self.heading[0][i], z[i] + self.heading[1][i]);
            let moves = (self.age[i] < LIFETIME) & (scale > 0.0) & is_inside(next_x, next_z, last);
            self.position[0][i] = if moves { next_x } else { x[i] };
            self.position[1][i] = if moves { next_z } else { z[i] };
            self.age[i] = if moves { self.age[i] } else { LIFETIME };
        }
        let [next_height, ..] = interpolate(heights, width, &self.position);
        let mut taken = [0.0; LANES];
        for i in 0..LANES {
            let fall = height[i] - next_height[i];
            let spare =
                CAPACITY * fall * (1.0 - self.age[i] as f32 / LIFETIME as f32) - self.sediment[i];
            taken[i] = if fall < 0.0 {
                fall.max(-self.sediment[i])
            } else {
                (EROSION_RATE * spare).min(fall)
            };
            self.sediment[i] += taken[i];
        }
        for i in 0..LANES {
            if self.age[i] == LIFETIME {
                continue;
            }
            self.age[i] += 1;
            // A 3 by 3 kernel keeps the gullies from being one sample wide.
            let centre = (z[i] + 0.5) as u16 as usize * width + (x[i] + 0.5) as u16 as usize;
            for (row, weight) in [(centre - width, 0.25), (centre, 0.5), (centre + width, 0.25)] {
                let (samples, amount) = (&mut heights[row - 1..row + 2], taken[i] * weight);
                samples[0] -= amount * 0.25;
                samples[1] -= amount * 0.5;
                samples[2] -= amount * 0.25;
            }
        }
    }
}

/// The bilinear height at each position, and its rise over a cell along X and along Z.
#[inline(always)]
fn interpolate(heights: &[f32], width: usize, [x, z]: &[Lanes; 2]) -> [Lanes; 3] {
    let [mut a, mut b, mut c, mut d, mut across, mut down] = [[0.0; LANES]; 6];
    for i in 0..LANES {
        let (column, row) = (x[i] as u16, z[i] as u16);
        (across[i], down[i]) = (x[i] - f32::from(column), z[i] - f32::from(row));
        let cell = &heights[usize::from(row) * width + usize::from(column)..][..width + 2];
        (a[i], b[i], c[i], d[i]) = (cell[0], cell[1], cell[width], cell[width + 1]);
    }
    let mut result = [[0.0; LANES]; 3];
    for i in 0..LANES {
        let (near, far) = (a[i] + (b[i] - a[i]) * across[i], c[i] + (d[i] - c[i]) * across[i]);
        result[0][i] = near + (far - near) * down[i];
        result[1][i] = (b[i] - a[i]) + (d[i] - c[i] - b[i] + a[i]) * down[i];
        result[2][i] = far - near;
    }
    result
}
