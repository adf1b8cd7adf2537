//! Metal Shading Language.

use naga::Module;
use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources, Options};
use naga::valid::ModuleInfo;
use wgpu_types::{BindingType, BufferBindingType};

use super::{CLAMPED, Slot, failed};
use crate::Error;

/// naga declares a buffer of array lengths wherever there is a storage buffer. No shader reads it.
const LENGTHS_BUFFER: u8 = 29;

/// The text, and the name of its first entry point if it has one.
pub fn write(
    module: &Module,
    info: &ModuleInfo,
    slots: &[Slot],
) -> Result<(String, String), Error> {
    let target = |slot: &Slot| {
        let (index, mut target) = (Some(slot.index as u8), BindTarget::default());
        match slot.layout.ty {
            BindingType::Buffer { ty, .. } => {
                target.buffer = index;
                target.mutable = ty == BufferBindingType::Storage { read_only: false };
            }
            BindingType::Sampler(_) => target.sampler = index.map(BindSamplerTarget::Resource),
            BindingType::StorageTexture { .. } => (target.texture, target.mutable) = (index, true),
            _ => target.texture = index,
        }
        (slot.key(), target)
    };
    let resources = EntryPointResources {
        resources: slots.iter().map(target).collect(),
        immediates_buffer: None,
        sizes_buffer: Some(LENGTHS_BUFFER),
    };
    let entries = module.entry_points.iter().map(|entry| (entry.name.clone(), resources.clone()));
    let options = Options {
        lang_version: (2, 0),
        per_entry_point_map: entries.collect(),
        fake_missing_bindings: false,
        bounds_check_policies: CLAMPED,
        force_loop_bounding: false,
        ..Default::default()
    };
    let (text, info) =
        msl::write_string(module, info, &options, &Default::default()).map_err(failed)?;
    let entry_point = info.entry_point_names.into_iter().next();
    Ok((text, entry_point.transpose().map_err(failed)?.unwrap_or_default()))
}
