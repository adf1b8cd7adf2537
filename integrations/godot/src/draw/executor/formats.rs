//! A plan's formats and states in `RenderingDevice`'s terms.

use crate::Result;
use godot::classes::rendering_device::{
    BlendFactor, BlendOperation, CompareOperator, DataFormat, TextureSamples,
};
use godot::prelude::*;
use wave_render::types::{self, CompareFunction, TextureFormat, VertexFormat};

const TEXTURES: &[(TextureFormat, DataFormat)] = &[
    (TextureFormat::R8Unorm, DataFormat::R8_UNORM),
    (TextureFormat::Rgba8Unorm, DataFormat::R8G8B8A8_UNORM),
    (TextureFormat::Rgb10a2Unorm, DataFormat::A2B10G10R10_UNORM_PACK32),
    (TextureFormat::R16Float, DataFormat::R16_SFLOAT),
    (TextureFormat::Rg16Float, DataFormat::R16G16_SFLOAT),
    (TextureFormat::Rgba16Float, DataFormat::R16G16B16A16_SFLOAT),
    (TextureFormat::R32Uint, DataFormat::R32_UINT),
    (TextureFormat::Rg32Uint, DataFormat::R32G32_UINT),
    (TextureFormat::Rgba32Sint, DataFormat::R32G32B32A32_SINT),
    (TextureFormat::Depth32Float, DataFormat::D32_SFLOAT),
    (TextureFormat::Depth24PlusStencil8, DataFormat::D24_UNORM_S8_UINT),
    (TextureFormat::Depth32FloatStencil8, DataFormat::D32_SFLOAT_S8_UINT),
];

fn unknown(what: impl std::fmt::Debug) -> Box<dyn std::error::Error> {
    format!("{what:?} is not one that the add-on has").into()
}

pub fn texture(format: TextureFormat) -> Result<DataFormat> {
    TEXTURES.iter().find(|pair| pair.0 == format).map(|pair| pair.1).ok_or_else(|| unknown(format))
}

pub fn of_texture(format: DataFormat) -> Result<TextureFormat> {
    TEXTURES.iter().find(|pair| pair.1 == format).map(|pair| pair.0).ok_or_else(|| unknown(format))
}

pub fn samples(count: u32) -> TextureSamples {
    TextureSamples::from_ord(count.ilog2() as i32)
}

pub fn vertex(format: VertexFormat) -> Result<DataFormat> {
    Ok(match format {
        VertexFormat::Float32 => DataFormat::R32_SFLOAT,
        VertexFormat::Float32x2 => DataFormat::R32G32_SFLOAT,
        VertexFormat::Float32x3 => DataFormat::R32G32B32_SFLOAT,
        VertexFormat::Float32x4 => DataFormat::R32G32B32A32_SFLOAT,
        VertexFormat::Uint32 => DataFormat::R32_UINT,
        VertexFormat::Sint32x4 => DataFormat::R32G32B32A32_SINT,
        _ => return Err(unknown(format)),
    })
}

/// Both list them in Vulkan's order.
pub fn compare(function: CompareFunction) -> CompareOperator {
    CompareOperator::from_ord(function as i32 - CompareFunction::Never as i32)
}

/// The factors of the source and of the destination, and the operation.
pub fn blend(
    component: types::BlendComponent,
) -> Result<(BlendFactor, BlendFactor, BlendOperation)> {
    let factor = |factor| match factor {
        types::BlendFactor::Zero => Ok(BlendFactor::ZERO),
        types::BlendFactor::One => Ok(BlendFactor::ONE),
        types::BlendFactor::OneMinusSrc => Ok(BlendFactor::ONE_MINUS_SRC_COLOR),
        types::BlendFactor::OneMinusSrcAlpha => Ok(BlendFactor::ONE_MINUS_SRC_ALPHA),
        _ => Err(unknown(factor)),
    };
    let operation = BlendOperation::from_ord(component.operation as i32);
    Ok((factor(component.src_factor)?, factor(component.dst_factor)?, operation))
}
