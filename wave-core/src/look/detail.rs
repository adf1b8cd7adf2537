//! Waves too short for the mesh. They only shade.

use crate::Error;
use alloc::vec::Vec;

super::choice! {
    /// Where ripples come from.
    DetailKind {
        /// Thousands of short waves that follow the wind.
        #[default]
        Waves "waves",
        /// Two scrolling layers of generated noise.
        Noise "noise",
        /// Two scrolling layers of your own height maps.
        Maps "maps",
    }
}

super::table! {
    /// A scrolling layer of noise, or of a height map.
    Layer;
    numbers {
        /// Width of one tile.
        tile = 6.0, 0.05..=1000.0, "m";
        /// Height from black to white.
        height = 0.12, 0.0..=10.0, "m";
        /// How fast it scrolls.
        speed = 0.3, 0.0..=50.0, "m/s";
        /// Where it scrolls to: 0 along +X, 90 along +Z.
        direction = 20.0, -360.0..=360.0, "degrees";
    }
    colours {}
    others {}
}

super::table! {
    /// Waves too short for the mesh. They only shade.
    Detail;
    numbers {
        /// Scales their slopes.
        strength = 1.0, 0.0..=4.0, "";
        /// A breeze that ripples the water even where the sea's own wind is lighter.
        least_wind = 0.0, 0.0..=30.0, "m/s";
        /// How patchy the ripples are, as under gusts.
        gusts = 0.5, 0.0..=1.0, "";
    }
    colours {}
    others {
        /// `"waves"` are ripples that follow the sea's wind. `"noise"` and `"maps"` are two scrolling
        /// layers, of generated noise or of your height maps.
        kind: DetailKind = DetailKind::Waves;
        /// The two layers of noise or of height maps.
        #[cfg_attr(feature = "serde", serde(rename = "layer"))]
        layers: [Layer; 2] = [Layer::default(), Layer { tile: 2.3, height: 0.04, speed: 0.2, direction: 130.0 }];
    }
}

impl Detail {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_own()?;
        let mut layers = self.layers.iter().enumerate();
        layers.try_for_each(|(index, layer)| {
            layer.check_own().map_err(|error| error.within("layer", index))
        })
    }
}

/// A tiling image with one channel: a height map, or a foam pattern whose bright parts last longest.
#[derive(Clone, Debug, PartialEq)]
pub struct GreyImage {
    size: [u32; 2],
    values: Vec<u16>,
}

impl GreyImage {
    /// `values` run along rows, from black at 0 to white at 65,535. A side is from 1 to 8,192.
    pub fn new(size: [u32; 2], values: Vec<u16>) -> Result<Self, Error> {
        for side in size {
            crate::error::check("size", side.into(), 1.0..=8192.0, "pixels a side")?;
        }
        if values.len() != (size[0] * size[1]) as usize {
            return Err(
                Error::new("values", "must have one entry for each pixel").got(values.len() as f64)
            );
        }
        Ok(Self { size, values })
    }

    /// Width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The pixels, row by row.
    pub fn values(&self) -> &[u16] {
        &self.values
    }
}
