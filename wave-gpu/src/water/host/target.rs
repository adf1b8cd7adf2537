//! The formats that the water is drawn to.

use wgpu::{TextureFormat, TextureSampleType};

use crate::{Error, gpu};

/// The attachments of the pass that the water is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// Any float, normalised or sRGB colour format. It receives linear radiance.
    pub colour: TextureFormat,
    /// Any depth format. The water tests and writes depth in the direction of the view's projection.
    pub depth: TextureFormat,
    /// 1, or 4 for MSAA.
    pub samples: u32,
    /// Whether the pass has a second colour attachment, of [`Target::MOTION`], that receives how
    /// far each pixel's water has moved since the last frame, in texture coordinates.
    pub motion: bool,
}

impl Target {
    /// The format of motion vectors.
    pub const MOTION: TextureFormat = TextureFormat::Rg16Float;

    /// One sample, and no motion vectors.
    pub fn new(colour: TextureFormat, depth: TextureFormat) -> Self {
        Self { colour, depth, samples: 1, motion: false }
    }

    pub(crate) fn check(&self, device: &wgpu::Device) -> Result<(), Error> {
        let is_float =
            matches!(self.colour.sample_type(None, None), Some(TextureSampleType::Float { .. }));
        for (field, format, is_right_kind) in [
            ("colour", self.colour, is_float),
            ("depth", self.depth, self.depth.has_depth_aspect()),
        ] {
            if !(is_right_kind && gpu::adapter::can_draw_to(device, format)) {
                let rule = format!(
                    "must be a {field} format that this device can draw to, got {format:?}"
                );
                let error = if is_right_kind { Error::unsupported } else { Error::new };
                return Err(error(field, rule));
            }
            let features = format.guaranteed_format_features(device.features());
            if !(self.samples == 1 || self.samples == 4 && features.flags.sample_count_supported(4))
            {
                return Err(Error::unsupported(
                    "samples",
                    format!("must be 1, or 4 where {format:?} allows it, got {}", self.samples),
                ));
            }
        }
        Ok(())
    }
}
