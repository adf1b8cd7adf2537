//! Buffers. Godot binds a uniform buffer only whole, so each range that is bound gets one of its own.

use godot::classes::RenderingDevice;
use godot::classes::rendering_device::{BufferCreationBits, IndexBufferFormat};
use godot::prelude::*;
use std::collections::HashMap;
use std::ops::Range;
use wave_render::types::BufferUsages;

pub enum Buffer {
    Uniform {
        bytes: Vec<u8>,
        ranges: HashMap<Range<usize>, Rid>,
    },
    /// For an index buffer, `arrays` has its first so many indices.
    Other {
        rid: Rid,
        arrays: HashMap<u32, Rid>,
    },
}

impl Buffer {
    pub fn new(device: &mut RenderingDevice, size: u32, usage: BufferUsages) -> Self {
        let rid = if usage.contains(BufferUsages::UNIFORM) {
            return Self::Uniform { bytes: vec![0; size as usize], ranges: HashMap::new() };
        } else if usage.contains(BufferUsages::INDEX) {
            device.index_buffer_create(size / 2, IndexBufferFormat::UINT16)
        } else if usage.contains(BufferUsages::VERTEX | BufferUsages::STORAGE) {
            let storage = BufferCreationBits::AS_STORAGE_BIT;
            device.vertex_buffer_create_ex(size).creation_bits(storage).done()
        } else if usage.contains(BufferUsages::VERTEX) {
            device.vertex_buffer_create(size)
        } else {
            device.storage_buffer_create(size)
        };
        Self::Other { rid, arrays: HashMap::new() }
    }

    pub fn write(&mut self, device: &mut RenderingDevice, start: usize, new: &[u8]) {
        let mut update = |rid, offset: usize, bytes: &[u8]| {
            device.buffer_update(rid, offset as u32, bytes.len() as u32, &bytes.into());
        };
        match self {
            Self::Other { rid, .. } => update(*rid, start, new),
            Self::Uniform { bytes, ranges } => {
                bytes[start..][..new.len()].copy_from_slice(new);
                for (range, &rid) in ranges.iter() {
                    let shared = range.start.max(start)..range.end.min(start + new.len());
                    if !shared.is_empty() {
                        update(rid, shared.start - range.start, &bytes[shared]);
                    }
                }
            }
        }
    }

    /// What to bind for a range. All but uniforms are bound whole.
    pub fn bound(&mut self, device: &mut RenderingDevice, range: Range<usize>) -> Rid {
        match self {
            Self::Other { rid, .. } => *rid,
            Self::Uniform { bytes, ranges } => *ranges.entry(range.clone()).or_insert_with(|| {
                let contents = PackedByteArray::from(&bytes[range.clone()]);
                device.uniform_buffer_create_ex(range.len() as u32).data(&contents).done()
            }),
        }
    }

    pub fn indices(&mut self, device: &mut RenderingDevice, count: u32) -> Rid {
        let Self::Other { rid, arrays } = self else { return Rid::Invalid };
        *arrays.entry(count).or_insert_with(|| device.index_array_create(*rid, 0, count))
    }

    pub fn rids(&self) -> Vec<Rid> {
        match self {
            Self::Other { rid, .. } => vec![*rid],
            Self::Uniform { ranges, .. } => ranges.values().copied().collect(),
        }
    }
}
