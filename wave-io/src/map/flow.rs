//! Flow maps.

use crate::{Error, raster};
use glam::DVec2;
use image::{ColorType, ImageDecoder};
use std::path::PathBuf;
use wave_core::site::FlowMap;

/// A flow map's file: an image of a river's current, with red along +X and green along +Z.
///
/// Middle grey is still, as is 0 in an image of floats, and so is all that is transparent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlowFile {
    /// The file's path.
    pub path: PathBuf,
    /// Where the first pixel lies, as (x, z) in metres.
    pub origin: DVec2,
    /// From the first pixel to the last, in metres.
    pub extent: DVec2,
    /// The speed in m/s of a full channel, or of 1 in an image of floats.
    pub speed: f64,
    /// Height of the water in metres. `None` follows the bed.
    pub level: Option<f64>,
    /// The river's depth, in metres.
    pub depth: f64,
    /// Whether to reverse the order of the rows. Green still points along +Z.
    ///
    /// **Experimental.**
    pub flip_rows: bool,
}

impl FlowFile {
    /// A river 1 m deep that follows the bed, at up to 1 m/s.
    pub fn new(path: impl Into<PathBuf>, origin: DVec2, extent: DVec2) -> Self {
        Self {
            path: path.into(),
            origin,
            extent,
            speed: 1.0,
            level: None,
            depth: 1.0,
            flip_rows: false,
        }
    }

    /// Reads the map.
    ///
    /// # Errors
    /// If the image is grey or too large, or a speed is out of range.
    pub fn load(&self) -> Result<FlowMap, Error> {
        self.check()?;
        let image = raster::decode(&self.path)?;
        let size = [image.width(), image.height()].map(|side| side as usize);
        let floats = matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F);
        let velocity = |&[red, green, _, alpha]: &[f32; 4]| {
            let signed = [red, green].map(|value| if floats { value } else { 2.0 * value - 1.0 });
            // No 8-bit code is the middle, and tools write either of the two beside it.
            let still =
                alpha == 0.0 || !floats && signed.iter().all(|part| part.abs() < 1.5 / 255.0);
            signed.map(|part| if still { 0.0 } else { part * self.speed as f32 })
        };
        let mut velocity = Vec::from_iter(image.into_rgba32f().as_chunks().0.iter().map(velocity));
        if self.flip_rows {
            super::flip_rows(&mut velocity, size[0]);
        }
        FlowMap::new(size, velocity, self.origin, self.extent, self.level, self.depth)
            .map_err(|error| Error::new(error).in_file(&self.path))
    }

    /// Checks the file's header.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if raster::open(&self.path)?.color_type().has_color() {
            return Ok(());
        }
        Err(Error::new("a flow map must have red and green, got a grey image").in_file(&self.path))
    }
}
