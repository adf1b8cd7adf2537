//! HLSL, with plain registers that Direct3D 11 has too.

use naga::Module;
use naga::back::hlsl::{BindTarget, Options, SamplerIndexBufferKey, ShaderModel, Writer};
use naga::valid::ModuleInfo;

use super::{Slot, failed};
use crate::Error;

/// The text, and the name of its first entry point if it has one.
pub fn write(
    module: &Module,
    info: &ModuleInfo,
    slots: &[Slot],
) -> Result<(String, String), Error> {
    let register = |register| BindTarget { register, ..Default::default() };
    let options = Options {
        shader_model: ShaderModel::V5_0,
        binding_map: slots.iter().map(|slot| (slot.key(), register(slot.index))).collect(),
        sampler_buffer_binding_map: slots
            .iter()
            .map(|slot| (SamplerIndexBufferKey { group: slot.group }, register(0)))
            .collect(),
        force_loop_bounding: false,
        ..Default::default()
    };
    let mut text = String::new();
    let reflection =
        Writer::new(&mut text, &options, &Default::default()).write(module, info, None);
    let entry_point = reflection.map_err(failed)?.entry_point_names.into_iter().next();
    let text = text.lines().filter_map(without_sampler_heaps).collect();
    Ok((text, entry_point.transpose().map_err(failed)?.unwrap_or_default()))
}

/// naga reads each sampler from a heap, through a buffer of indices, which needs Direct3D 12. This
/// drops the heaps and the buffers, and gives each sampler the register of its index.
fn without_sampler_heaps(line: &str) -> Option<String> {
    let Some((before, after)) = line.split_once("SamplerIndexArray") else {
        return (!line.contains("SamplerHeap[")).then(|| format!("{line}\n"));
    };
    let (declaration, _) = before.strip_prefix("static const ")?.split_once(" = ")?;
    Some(format!("{declaration} : register(s{});\n", after.trim_matches(['[', ']', ';'])))
}
