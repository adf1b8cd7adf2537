//! The stage's sizes and levels of detail on each tier.

use wave_core::look::Tier;

use super::Frame;

#[derive(Clone, Copy, PartialEq)]
pub struct Quality {
    /// Texels along a side of a shadow map. 2,048 is the most that WebGL2 promises.
    pub shadow_size: u32,
    /// The most rows of the sky and of the mirror. Clouds are soft and reflections are rippled, so
    /// neither needs every pixel.
    pub reduced_rows: u32,
    /// The greatest distance from the eye over the width of a cell of the terrain.
    pub terrain_cells: f32,
    /// An instance gets its coarse model once its radius is under this share of the view's height.
    pub coarse_below: f32,
    /// Scenery whose radius is under this many pixels is left out.
    pub smallest_radius: f32,
}

impl Quality {
    /// That of the water's tier. With no water, it is the highest.
    pub fn of(frame: &Frame) -> Self {
        Self::from(frame.water.map_or(Tier::default(), |water| water.tier))
    }
}

impl From<Tier> for Quality {
    fn from(tier: Tier) -> Self {
        let high = Self {
            shadow_size: 2048,
            reduced_rows: 720,
            terrain_cells: 100.0,
            coarse_below: 0.11,
            smallest_radius: 0.75,
        };
        match tier {
            Tier::Low => Self {
                shadow_size: 768,
                reduced_rows: 360,
                terrain_cells: 40.0,
                coarse_below: 0.4,
                smallest_radius: 3.0,
            },
            Tier::Medium => Self { terrain_cells: 64.0, coarse_below: 0.16, ..high },
            _ => high,
        }
    }
}
