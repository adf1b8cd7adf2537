//! Textures, their views, and samplers.

use std::ops::Range;

use wgpu_types::{Extent3d, TextureAspect};

use super::{AddressMode, Device, Texture, TextureDesc};
use super::{TextureDimension, TextureFormat, TextureUsages, TextureViewDimension};
use crate::plan::{Creation, Destination, Handle, SamplerDesc, ViewDesc};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

#[derive(Clone, Debug, PartialEq)]
pub struct TextureView {
    pub handle: Handle,
    texture: Texture,
}

impl TextureView {
    /// Stands for one of the host's own views. The caller tells the back end what its id means.
    pub fn import(device: &Device, desc: TextureDesc) -> Self {
        Self { handle: device.reserve(), texture: device.import_texture(desc) }
    }

    pub fn texture(&self) -> &Texture {
        &self.texture
    }
}

#[doc(hidden)]
impl Texture {
    pub fn width(&self) -> u32 {
        self.desc.size.width
    }

    pub fn height(&self) -> u32 {
        self.desc.size.height
    }

    /// Its array layers. A 3D texture has one.
    pub fn layers(&self) -> u32 {
        if self.desc.dimension == TextureDimension::D3 { 1 } else { self.depth(0) }
    }

    fn depth(&self, level: u32) -> u32 {
        self.desc.size.mip_level_size(level, self.desc.dimension).depth_or_array_layers
    }

    /// A view of all of it. Of a depth texture, it leaves out any stencil.
    pub fn view(&self) -> TextureView {
        self.view_as(match self.desc.dimension {
            TextureDimension::D3 => TextureViewDimension::D3,
            _ if self.layers() > 1 => TextureViewDimension::D2Array,
            _ => TextureViewDimension::D2,
        })
    }

    pub fn view_as(&self, dimension: TextureViewDimension) -> TextureView {
        self.view_part(dimension, 0..self.desc.mip_level_count, 0..self.layers())
    }

    pub fn view_part(
        &self,
        dimension: TextureViewDimension,
        levels: Range<u32>,
        layers: Range<u32>,
    ) -> TextureView {
        let has_stencil = self.desc.format.has_stencil_aspect();
        let aspect = if has_stencil { TextureAspect::DepthOnly } else { TextureAspect::All };
        let desc = ViewDesc { texture: self.handle.id(), dimension, aspect, levels, layers };
        let handle = self.handle.device().create(Creation::View(desc), vec![self.handle.clone()]);
        TextureView { handle, texture: self.clone() }
    }

    fn layer_bytes(&self, level: u32) -> usize {
        let size = self.desc.size.mip_level_size(level, self.desc.dimension);
        let layer = Extent3d { depth_or_array_layers: 1, ..size };
        self.desc.format.theoretical_memory_footprint(layer) as usize
    }

    /// Uploads whole layers or slices of a mip level, from `first` on.
    pub fn write(&self, level: u32, first: u32, bytes: &[u8]) {
        let [width, height] = [self.width(), self.height()].map(|side| (side >> level).max(1));
        let size = [width, height, (bytes.len() / self.layer_bytes(level)) as u32];
        let destination = Destination::Texture { id: self.handle.id(), level, first, size };
        self.handle.device().write(destination, bytes);
    }
}

/// Describes a 2D texture that can be drawn into, sampled and copied.
pub fn texture_desc(
    label: &'static str,
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> TextureDesc {
    TextureDesc {
        label,
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
    }
}

/// Makes a texture, and returns a view of all of it.
pub fn texture(device: &Device, desc: &TextureDesc) -> TextureView {
    Texture { handle: device.create(Creation::Texture(*desc), Vec::new()), desc: *desc }.view()
}

/// A texture that is only sampled. `bytes` are its mip levels, one after another.
pub fn texture_with(device: &Device, desc: &TextureDesc, mut bytes: &[u8]) -> TextureView {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let view = texture(device, &TextureDesc { usage, ..*desc });
    for level in 0..desc.mip_level_count {
        let own;
        (own, bytes) =
            bytes.split_at(view.texture.layer_bytes(level) * view.texture.depth(level) as usize);
        view.texture.write(level, 0, own);
    }
    view
}

/// Bytes of GPU memory in a view's texture.
pub fn texture_bytes(TextureView { texture, .. }: &TextureView) -> u64 {
    let level_bytes = |level| texture.layer_bytes(level) as u64 * u64::from(texture.depth(level));
    (0..texture.desc.mip_level_count).map(level_bytes).sum()
}

#[derive(Clone)]
pub struct Sampler(pub Handle);

impl Sampler {
    pub fn new(device: &Device, desc: SamplerDesc) -> Self {
        Self(device.create(Creation::Sampler(desc), Vec::new()))
    }
}

/// A trilinear sampler with these address modes along u and v.
pub fn sampler(device: &Device, address_modes: [AddressMode; 2]) -> Sampler {
    Sampler::new(device, SamplerDesc::Linear(address_modes))
}
