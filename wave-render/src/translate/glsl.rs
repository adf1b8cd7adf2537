//! GLSL, whose resources are found by name.

use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::valid::ModuleInfo;
use naga::{Module, ShaderStage};

use super::{Language, Slot, failed};
use crate::Error;

/// Writes the module's one entry point, and gives `slots` the names that it uses.
pub fn write(
    module: &Module,
    info: &ModuleInfo,
    slots: &mut [Slot],
    language: Language,
    signed_depth: bool,
) -> Result<String, Error> {
    let entry = &module.entry_points[0];
    let options = Options {
        version: match language {
            Language::Glsl330 => Version::Desktop(330),
            Language::GlslEs300 => Version::new_gles(300),
            _ => Version::Desktop(430),
        },
        writer_flags: WriterFlags::ADJUST_COORDINATE_SPACE,
        binding_map: slots.iter().map(|slot| (slot.key(), slot.index as u8)).collect(),
        zero_initialize_workgroup_memory: false,
    };
    let stage = PipelineOptions {
        shader_stage: entry.stage,
        entry_point: entry.name.clone(),
        multiview: None,
    };
    let mut text = String::new();
    let writer = Writer::new(&mut text, module, info, &options, &stage, Default::default());
    let reflection = writer.and_then(|mut writer| writer.write()).map_err(failed)?;
    if !signed_depth {
        text = text.replace("gl_Position.z * 2.0 - gl_Position.w", "gl_Position.z");
    }

    // naga names a resource by its number and its stage. Under its own name, the stages share it.
    let suffix = match entry.stage {
        ShaderStage::Vertex => "vs",
        ShaderStage::Fragment => "fs",
        _ => "cs",
    };
    for (handle, global) in module.global_variables.iter() {
        let slot = slots.iter_mut().find(|slot| Some(slot.key()) == global.binding);
        let Some((slot, name)) = slot.zip(global.name.as_ref()) else { continue };
        let numbered = format!("_group_{}_binding_{}_{suffix}", slot.group, slot.layout.binding);
        text = text.replace(&numbered, &format!("{name}_uniform"));
        if let Some(texture) = reflection.texture_mapping.get(&numbered) {
            let sampler =
                texture.sampler.and_then(|sampler| module.global_variables[sampler].binding);
            slot.sampler = slot.sampler.or(sampler.map(|sampler| [sampler.group, sampler.binding]));
            slot.name = Some(format!("{name}_uniform"));
        } else if let Some(block) = reflection.uniforms.get(&handle) {
            text = text.replace(block, slot.name.insert(format!("{name}_block")));
        }
    }
    Ok(text)
}
