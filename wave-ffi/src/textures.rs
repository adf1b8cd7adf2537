//! Your textures

use crate::status::{Failure, Result};
use wave_render::plan::TextureDesc;
use wave_render::types::{Extent3d, TextureDimension, TextureFormat, TextureUsages};

/// No format.
pub const WAVE_FORMAT_NONE: u32 = 0;
/// Formats of colour.
pub const WAVE_FORMAT_RGBA8: u32 = 1;
pub const WAVE_FORMAT_RGBA8_SRGB: u32 = 2;
pub const WAVE_FORMAT_BGRA8: u32 = 3;
pub const WAVE_FORMAT_BGRA8_SRGB: u32 = 4;
pub const WAVE_FORMAT_RGB10A2: u32 = 5;
pub const WAVE_FORMAT_RG11B10F: u32 = 6;
pub const WAVE_FORMAT_RGBA16F: u32 = 7;
pub const WAVE_FORMAT_RGBA32F: u32 = 8;
/// Formats of depth.
pub const WAVE_FORMAT_DEPTH16: u32 = 9;
pub const WAVE_FORMAT_DEPTH24: u32 = 10;
pub const WAVE_FORMAT_DEPTH24_STENCIL8: u32 = 11;
pub const WAVE_FORMAT_DEPTH32F: u32 = 12;
pub const WAVE_FORMAT_DEPTH32F_STENCIL8: u32 = 13;
/// The format of motion vectors.
pub const WAVE_FORMAT_RG16F: u32 = 14;
/// Formats that the renderer's own textures have too.
pub const WAVE_FORMAT_R8: u32 = 15;
pub const WAVE_FORMAT_R16F: u32 = 16;
pub const WAVE_FORMAT_R32_UINT: u32 = 17;
pub const WAVE_FORMAT_RG32_UINT: u32 = 18;
pub const WAVE_FORMAT_RGBA32_SINT: u32 = 19;

/// By their constants, from 1.
const FORMATS: [TextureFormat; 19] = {
    use TextureFormat::*;
    [
        Rgba8Unorm,
        Rgba8UnormSrgb,
        Bgra8Unorm,
        Bgra8UnormSrgb,
        Rgb10a2Unorm,
        Rg11b10Ufloat,
        Rgba16Float,
        Rgba32Float,
        Depth16Unorm,
        Depth24Plus,
        Depth24PlusStencil8,
        Depth32Float,
        Depth32FloatStencil8,
        Rg16Float,
        R8Unorm,
        R16Float,
        R32Uint,
        Rg32Uint,
        Rgba32Sint,
    ]
};

/// One of your textures, which shaders must be able to sample. Only its first mip level is read.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct wave_texture {
    /// What your back end knows it by: an OpenGL name, or a VkImage. 0 is no texture.
    pub handle: u64,
    /// Such as WAVE_FORMAT_RGBA16F.
    pub format: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// 6 for a cube map, or the layers of a shadow map. 0 means 1.
    pub layers: u32,
    /// For MSAA. 0 means 1.
    pub samples: u32,
    /// For your back end. For Vulkan it is the layout in which the image is read, and 0 means
    /// VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL.
    pub state: u32,
    /// The renderer keeps its views of a texture while all these fields stay the same. Change this if
    /// you destroy a texture and make another like it, which may get the same handle.
    pub version: u32,
}

/// A texture of one layer and one sample.
#[unsafe(no_mangle)]
pub extern "C" fn wave_texture_2d(
    handle: u64,
    format: u32,
    width: u32,
    height: u32,
) -> wave_texture {
    wave_texture { handle, format, width, height, layers: 1, samples: 1, state: 0, version: 0 }
}

pub(crate) fn read_format(name: &str, constant: u32) -> Result<TextureFormat> {
    let format = (constant as usize).checked_sub(1).and_then(|index| FORMATS.get(index));
    format.copied().ok_or_else(|| {
        Failure::value(format_args!("{name} must be a WAVE_FORMAT_ constant, got {constant}"))
    })
}

pub(crate) fn format_constant(format: TextureFormat) -> u32 {
    FORMATS
        .iter()
        .position(|known| *known == format)
        .expect("every format in a plan has a constant") as u32
        + 1
}

impl wave_texture {
    pub(crate) fn describe(&self) -> Result<TextureDesc> {
        let (layers, samples) = (self.layers.max(1), self.samples.max(1));
        for (name, count, most) in [
            ("width", self.width, 32_768),
            ("height", self.height, 32_768),
            ("layers", layers, 2048),
            ("samples", samples, 16),
        ] {
            if !(1..=most).contains(&count) {
                return Err(Failure::value(format_args!(
                    "{name} must be from 1 to {most}, got {count}"
                )));
            }
        }
        Ok(TextureDesc {
            label: "host",
            size: Extent3d {
                width: self.width,
                height: self.height,
                depth_or_array_layers: layers,
            },
            mip_level_count: 1,
            sample_count: samples,
            dimension: TextureDimension::D2,
            format: read_format("format", self.format)?,
            usage: TextureUsages::TEXTURE_BINDING,
        })
    }
}
