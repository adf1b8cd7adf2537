//! Deterministic random numbers and value noise.

use glam::Vec3;

/// An integer hash, whose high bits are the best mixed.
#[inline(always)]
pub fn hash(key: u32) -> u32 {
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1);
    mix(mix(mix(key.wrapping_add(1))))
}

/// From 0 to 1, and unrelated to the value for any other key.
pub fn random(key: u32) -> f32 {
    (hash(key) >> 8) as f32 / (1 << 24) as f32
}

/// A counter-based random number generator.
pub struct Rng(u32);

impl Rng {
    pub fn new(seed: u32) -> Self {
        Self(random(seed).to_bits().wrapping_mul(0x9e37_79b1))
    }

    pub fn range(&mut self, least: f32, most: f32) -> f32 {
        self.0 = self.0.wrapping_add(1);
        least + (most - least) * random(self.0)
    }

    /// From −1 to 1 on each axis.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.range(-1.0, 1.0)))
    }
}

/// Value noise from 0 to 1 on a unit lattice, repeating after `period` cells.
fn value_noise(point: [f32; 3], period: [i32; 3]) -> f32 {
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let cell = point[axis].floor();
        let t = point[axis] - cell;
        let ease = t * t * (3.0 - 2.0 * t);
        let key = |step: i32| ((cell as i32 + step).rem_euclid(period[axis]) as u32) << (10 * axis);
        [(key(0), 1.0 - ease), (key(1), ease)]
    });
    let mut sum = 0.0;
    for corner in 0..8 {
        let (x, y, z) = (x[corner & 1], y[corner >> 1 & 1], z[corner >> 2]);
        sum += x.1 * y.1 * z.1 * random(x.0 | y.0 | z.0);
    }
    sum
}

/// Three octaves, from −1 to 1, that repeat over the unit square. The coarsest has `cells` cells.
pub fn tiling_noise([u, v]: [f32; 2], cells: [i32; 2]) -> f32 {
    octaves(|frequency| {
        let [across, down] = cells.map(|count| count * frequency);
        value_noise([u * across as f32, v * down as f32, frequency as f32], [across, down, 8])
    })
}

/// Three octaves, from −1 to 1. The coarsest has cells of unit size.
pub fn noise_3d(point: Vec3) -> f32 {
    octaves(|frequency| value_noise(((point + 0.37) * frequency as f32).to_array(), [1024; 3]))
}

fn octaves(at_frequency: impl Fn(i32) -> f32) -> f32 {
    at_frequency(1) + 0.6 * at_frequency(2) + 0.4 * at_frequency(4) - 1.0
}
