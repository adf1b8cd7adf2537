//! The formats that the water is drawn to.

use crate::gpu::{TextureFormat, TextureSampleType};

use crate::Error;

/// The attachments of the pass that the water is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// Any float, normalised or sRGB colour format. It receives linear radiance.
    pub colour: TextureFormat,
    /// Any depth format. The water tests and writes depth in the direction of the view's projection.
    pub depth: TextureFormat,
    /// 1, or for MSAA any count that the device has: 2, 4, 8 or 16.
    pub samples: u32,
    /// Whether the pass has a second colour attachment, of [`Target::MOTION`], that receives how
    /// far each pixel's water has moved since the last frame, in texture coordinates.
    pub motion: bool,
    /// Whether the pass has a last colour attachment, of [`Target::DEFERRED`], for a host that cannot
    /// lend its shadow map and so applies shadows and fog afterwards. RGB receives the light that the
    /// sun's shadow would take from a pixel. Alpha receives the distance along the view, up to 60 km.
    /// Both are 0 for water that is seen from below. Each pixel is shaded twice. **Experimental.**
    pub deferred: bool,
}

impl Target {
    /// The format of motion vectors.
    pub const MOTION: TextureFormat = TextureFormat::Rg16Float;

    /// The format of the attachment for deferred shadows and fog. **Experimental.**
    pub const DEFERRED: TextureFormat = TextureFormat::Rgba16Float;

    /// One sample, and no motion vectors.
    pub fn new(colour: TextureFormat, depth: TextureFormat) -> Self {
        Self { colour, depth, samples: 1, motion: false, deferred: false }
    }

    /// Refuses what no device could draw to.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        let is_float =
            matches!(self.colour.sample_type(None, None), Some(TextureSampleType::Float { .. }));
        for (field, format, is_right_kind) in [
            ("colour", self.colour, is_float),
            ("depth", self.depth, self.depth.has_depth_aspect()),
        ] {
            if !is_right_kind {
                return Err(Error::new(field, format!("must be a {field} format, got {format:?}")));
            }
        }
        if ![1, 2, 4, 8, 16].contains(&self.samples) {
            let rule = format!("must be 1, 2, 4, 8 or 16, got {}", self.samples);
            return Err(Error::new("samples", rule));
        }
        Ok(())
    }
}
