//! The sizes and counts of each tier.

use wave_core::look::Tier;

#[derive(Clone, Copy)]
pub struct Quality {
    /// Distance from the eye over the width of a cell of the mesh: nearby, and at the horizon.
    pub cells: [f64; 2],
    /// Texels across a tile of ripples, and how many trains of waves are summed into it.
    pub ripple_size: u32,
    pub ripple_trains: usize,
    /// Texels across a level of foam accumulation, and the width of the finest in metres.
    pub foam_size: u32,
    pub foam_texel: f64,
    /// The most steps in which foam catches up with a jump in time.
    pub foam_steps: usize,
    /// Texels across a level of the wake and contact map, and across the environment map.
    pub wake_map_size: u32,
    pub environment_size: u32,
    /// The copy of the host's scene is this many times smaller.
    pub scene_divisor: u32,
    /// Steps of a screen-space reflection.
    pub reflection_steps: u32,
    /// Whether to use the shading that costs extra taps: anisotropic ripples,
    /// their parallax, wide contact foam, fine lace, shadows in shafts of light, and the bed's reflection from below.
    pub full_shading: bool,
}

impl From<Tier> for Quality {
    fn from(tier: Tier) -> Self {
        let high = Self {
            cells: [56.0, 18.0],
            ripple_size: 256,
            ripple_trains: 32,
            foam_size: 256,
            foam_texel: 0.25,
            foam_steps: 40,
            wake_map_size: 448,
            environment_size: 512,
            scene_divisor: 1,
            reflection_steps: 14,
            full_shading: true,
        };
        match tier {
            Tier::Low => Self {
                cells: [24.0, 16.0],
                ripple_size: 128,
                ripple_trains: 16,
                foam_size: 80,
                foam_texel: 0.875,
                foam_steps: 24,
                wake_map_size: 160,
                environment_size: 128,
                scene_divisor: 2,
                reflection_steps: 6,
                full_shading: false,
            },
            Tier::Medium => Self {
                cells: [44.0, 17.0],
                foam_size: 192,
                foam_texel: 0.375,
                wake_map_size: 384,
                environment_size: 256,
                reflection_steps: 10,
                ..high
            },
            _ => high,
        }
    }
}
