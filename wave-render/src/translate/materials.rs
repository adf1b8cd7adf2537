//! The functions for a host's own materials, as text to put in its shader.

use wave_core::axes::Axes;
use wgpu_types::BindingType;

use super::{Language, Slot, glsl, hlsl, msl, parse, validate};
use crate::{Error, Materials};

/// naga writes GLSL only for an entry point, and only the functions whose resources that uses.
const CALLER: &str = "
@fragment
fn caller() {
    let at = vec3f(0.0);
    let light = trochoid_caustics(trochoid_soak(at, false), at, at, 1.0);
}";

/// The text of [`Materials`]' functions, and where it finds the bindings of their group.
///
/// In WGSL, `first` is the number of the group. [`Language::Spirv`] gives GLSL for Vulkan, in which
/// it is the set. In HLSL it is the first register of each class. OpenGL's GLSL has names alone, and
/// in MSL each function takes the resources that it reads as further arguments.
pub fn materials(language: Language, first: u32, axes: Axes) -> Result<(String, Vec<Slot>), Error> {
    let mut slots = Slot::all(&[Materials::group_layout().entries().collect()], language);
    let wgsl = |group| Materials::wgsl(group, axes, &|_| None);
    let text = match language {
        Language::Wgsl => wgsl(first),
        Language::Hlsl | Language::Msl => {
            let module = parse(&wgsl(0))?;
            let write = if language == Language::Hlsl { hlsl::write } else { msl::write };
            slots.iter_mut().for_each(|slot| slot.index += first);
            write(&module, &validate(&module)?, &slots)?.0
        }
        _ => {
            // This text is the same in every version.
            let module = parse(&(wgsl(0) + CALLER))?;
            let text =
                glsl::write(&module, &validate(&module)?, &mut slots, Language::GlslEs300, true)?;
            let start = text.find("struct ").unwrap_or(0);
            let functions = &text[start..text.find("void main()").unwrap_or(text.len())];
            match language {
                Language::Spirv => for_vulkan(functions, first, &slots),
                _ => functions.into(),
            }
        }
    };
    Ok((text, slots))
}

/// Numbers the bindings, and parts the textures from their samplers.
fn for_vulkan(text: &str, set: u32, slots: &[Slot]) -> String {
    let mut text = text.to_owned();
    let mut samplers = String::new();
    for slot in slots {
        let (binding, name) = (slot.layout.binding, slot.name.as_deref().unwrap_or_default());
        let place = format!("set = {set}, binding = {binding}");
        match (slot.layout.ty, slot.sampler) {
            (BindingType::Sampler(_), _) => {
                samplers +=
                    &format!("layout({place}) uniform sampler trochoid_sampler_{binding};\n");
            }
            (_, Some([_, sampler])) => {
                let parted = format!(
                    "layout({place}) uniform texture2D {name}_texture;\n\
                     #define {name} sampler2D({name}_texture, trochoid_sampler_{sampler})"
                );
                text = text.replace(&format!("uniform highp sampler2D {name};"), &parted);
            }
            _ => text = text.replace("layout(std140)", &format!("layout(std140, {place})")),
        }
    }
    samplers + &text
}
