//! Textures and samplers.

use wgpu::{AddressMode, TextureFormat, TextureUsages, TextureView};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Describes a 2D texture that can be drawn into, sampled and copied.
pub fn texture_desc(
    label: &'static str,
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    }
}

/// Makes a texture, and returns a view of all of it.
pub fn texture(device: &wgpu::Device, descriptor: &wgpu::TextureDescriptor) -> TextureView {
    device.create_texture(descriptor).create_view(&Default::default())
}

/// The depth aspect of a texture that may have a stencil too.
pub fn depth_view(texture: &wgpu::Texture) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        aspect: wgpu::TextureAspect::DepthOnly,
        ..Default::default()
    })
}

/// Bytes of GPU memory in a view's texture.
pub fn texture_bytes(view: &TextureView) -> u64 {
    let texture = view.texture();
    let level_bytes = |level| {
        let size = texture.size().mip_level_size(level, texture.dimension());
        texture.format().theoretical_memory_footprint(size)
    };
    (0..texture.mip_level_count()).map(level_bytes).sum()
}

fn trilinear([u, v]: [AddressMode; 2]) -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        address_mode_u: u,
        address_mode_v: v,
        address_mode_w: v,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

/// A trilinear sampler with these address modes along u and v.
pub fn sampler(device: &wgpu::Device, address_modes: [AddressMode; 2]) -> wgpu::Sampler {
    device.create_sampler(&trilinear(address_modes))
}

pub(super) fn shadow_sampler(device: &wgpu::Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..trilinear([AddressMode::ClampToEdge; 2])
    })
}
