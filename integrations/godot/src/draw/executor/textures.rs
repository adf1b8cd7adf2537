//! Textures, their views and samplers.

use super::formats;
use crate::Result;
use godot::classes::rendering_device::{
    CompareOperator, SamplerFilter, SamplerRepeatMode, TextureType, TextureUsageBits as Usage,
};
use godot::classes::{RdSamplerState, RdTextureFormat, RdTextureView, RenderingDevice};
use godot::prelude::*;
use std::collections::HashMap;
use wave_render::plan::{SamplerDesc, TextureDesc, ViewDesc};
use wave_render::types::{
    AddressMode, Extent3d, TextureDimension, TextureUsages, TextureViewDimension,
};

pub struct Texture {
    pub rid: Rid,
    pub desc: TextureDesc,
    is_array: bool,
    /// Godot uploads a layer only with all its levels or slices, so these are what they hold.
    layers: HashMap<u32, Vec<u8>>,
}

impl Texture {
    /// Even a texture of one layer may be an array.
    pub fn new(device: &mut RenderingDevice, desc: TextureDesc, is_array: bool) -> Result<Self> {
        let (Extent3d { width, height, depth_or_array_layers: deep }, mut format) =
            (desc.size, RdTextureFormat::new_gd());
        let (kind, depth, layers) = match desc.dimension {
            TextureDimension::D3 => (TextureType::TYPE_3D, deep, 1),
            _ if is_array || deep > 1 => (TextureType::TYPE_2D_ARRAY, 1, deep),
            _ => (TextureType::TYPE_2D, 1, 1),
        };
        let is_colour = !desc.format.has_depth_aspect();
        let mut usage = Usage::SAMPLING_BIT | Usage::CAN_UPDATE_BIT | Usage::CAN_COPY_TO_BIT;
        if is_colour && desc.usage.contains(TextureUsages::RENDER_ATTACHMENT) {
            usage |= Usage::COLOR_ATTACHMENT_BIT;
        }
        if desc.usage.contains(TextureUsages::STORAGE_BINDING) {
            usage |= Usage::STORAGE_BIT;
        }
        format.set_texture_type(kind);
        format.set_width(width);
        format.set_height(height);
        format.set_depth(depth);
        format.set_array_layers(layers);
        format.set_mipmaps(desc.mip_level_count);
        format.set_format(formats::texture(desc.format)?);
        format.set_usage_bits(if is_colour {
            usage
        } else {
            Usage::SAMPLING_BIT | Usage::DEPTH_STENCIL_ATTACHMENT_BIT
        });
        let rid = device.texture_create(&format, &RdTextureView::new_gd());
        if rid.is_invalid() {
            return Err(format!("the texture {:?} cannot be made", desc.label).into());
        }
        if is_colour {
            device.texture_clear(rid, Color::TRANSPARENT_BLACK, 0, desc.mip_level_count, 0, layers);
        }
        Ok(Self { rid, desc, is_array: kind == TextureType::TYPE_2D_ARRAY, layers: HashMap::new() })
    }

    /// One of Godot's own 2D textures.
    pub fn imported(device: &mut RenderingDevice, rid: Rid) -> Result<Self> {
        let format = device.texture_get_format(rid).ok_or("a texture is missing")?;
        let desc = TextureDesc {
            label: "Godot's",
            size: Extent3d {
                width: format.get_width(),
                height: format.get_height(),
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1 << format.get_samples().ord(),
            dimension: TextureDimension::D2,
            format: formats::of_texture(format.get_format())?,
            usage: TextureUsages::TEXTURE_BINDING,
        };
        Ok(Self { rid, desc, is_array: false, layers: HashMap::new() })
    }

    /// A new view of a part, or `None` if it is the whole.
    pub fn slice(&self, device: &mut RenderingDevice, view: &ViewDesc) -> Option<Rid> {
        let is_array = view.dimension == TextureViewDimension::D2Array;
        if view.levels.len() as u32 == self.desc.mip_level_count && is_array == self.is_array {
            return None;
        }
        // Godot's bindings have no name for the slice of an array, which is its type 3.
        let numbers = [
            view.layers.start,
            view.levels.start,
            view.levels.len() as u32,
            if is_array { 3 } else { 0 },
        ];
        let first = [RdTextureView::new_gd().to_variant(), self.rid.to_variant()];
        let arguments = [&first[..], &numbers.map(|number| number.to_variant())].concat();
        Some(device.call("texture_create_shared_from_slice", &arguments).to())
    }

    /// Writes whole layers or slices of one level, from `first` on.
    pub fn write(
        &mut self,
        device: &mut RenderingDevice,
        (level, first): (u32, u32),
        count: u32,
        new: &[u8],
    ) {
        let TextureDesc { size, dimension, format, mip_level_count, .. } = self.desc;
        let is_3d = dimension == TextureDimension::D3;
        let bytes_of = |level| {
            let Extent3d { width, height, depth_or_array_layers } =
                size.mip_level_size(level, dimension);
            let texels = width * height * if is_3d { depth_or_array_layers } else { 1 };
            texels as usize * format.block_copy_size(None).unwrap_or_default() as usize
        };
        let [start, total] = [level, mip_level_count].map(|end| (0..end).map(bytes_of).sum());
        let each = new.len() / count as usize;
        let parts: Vec<_> = match is_3d {
            true => vec![(0, start + first as usize * each, new)],
            false => {
                (first..).zip(new.chunks(each)).map(|(layer, part)| (layer, start, part)).collect()
            }
        };
        for (layer, offset, part) in parts {
            if !is_3d && mip_level_count == 1 {
                device.texture_update(self.rid, layer, &part.into());
                continue;
            }
            let whole = self.layers.entry(layer).or_insert_with(|| vec![0; total]);
            whole[offset..][..part.len()].copy_from_slice(part);
            device.texture_update(self.rid, layer, &whole[..].into());
        }
    }
}

pub fn sampler(device: &mut RenderingDevice, desc: SamplerDesc) -> Rid {
    let mut state = RdSamplerState::new_gd();
    let modes =
        if let SamplerDesc::Linear(modes) = desc { modes } else { [AddressMode::ClampToEdge; 2] };
    let [u, v] = modes.map(|mode| match mode {
        AddressMode::Repeat => SamplerRepeatMode::REPEAT,
        _ => SamplerRepeatMode::CLAMP_TO_EDGE,
    });
    state.set_repeat_u(u);
    state.set_repeat_v(v);
    state.set_repeat_w(v);
    if desc != SamplerDesc::Nearest {
        state.set_mag_filter(SamplerFilter::LINEAR);
        state.set_min_filter(SamplerFilter::LINEAR);
        state.set_mip_filter(SamplerFilter::LINEAR);
    }
    state.set_enable_compare(desc == SamplerDesc::Comparison);
    state.set_compare_op(CompareOperator::LESS_OR_EQUAL);
    device.sampler_create(&state)
}
