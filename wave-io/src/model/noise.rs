//! Repeatable noise for grain, weathering and stone.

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

/// Throws that are the same for each seed.
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(random(seed).to_bits().wrapping_mul(0x9e37_79b1))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 = self.0.wrapping_add(1);
        least + (most - least) * random(self.0)
    }

    /// From −1 to 1 on each axis.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-1.0, 1.0)))
    }
}

/// From 0 to 1, changing smoothly over a cell of unit size and repeating after `period` cells.
fn smooth(place: [f32; 3], period: [i32; 3]) -> f32 {
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let cell = place[axis].floor();
        let t = place[axis] - cell;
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
pub fn tiling([u, v]: [f32; 2], cells: [i32; 2]) -> f32 {
    octaves(|times| {
        let [across, down] = cells.map(|count| count * times);
        smooth([u * across as f32, v * down as f32, times as f32], [across, down, 8])
    })
}

/// Three octaves, from −1 to 1. The coarsest has cells of unit size.
pub fn solid(place: Vec3) -> f32 {
    octaves(|times| smooth(((place + 0.37) * times as f32).to_array(), [1024; 3]))
}

fn octaves(at_frequency: impl Fn(i32) -> f32) -> f32 {
    at_frequency(1) + 0.6 * at_frequency(2) + 0.4 * at_frequency(4) - 1.0
}
