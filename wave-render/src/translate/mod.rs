//! A plan's shaders in the language of each graphics API, through naga.

mod glsl;
mod hlsl;
mod materials;
mod msl;

use std::fmt::Display;

use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ResourceBinding, ShaderStage};
use wgpu_types::{BindGroupLayoutEntry, BindingType, BufferBindingType};

use crate::Error;
use crate::plan::Pipeline;

pub use materials::materials;

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// For WebGPU.
    Wgsl,
    /// For OpenGL 3.3. Every GLSL vertex shader negates y, so that +Y is at a texture's first row.
    Glsl330,
    /// For OpenGL 4.3, which has compute shaders.
    Glsl430,
    /// For OpenGL ES 3.0 and WebGL2.
    GlslEs300,
    /// SPIR-V 1.0, for Vulkan. Every entry point is `main`, and vertex shaders negate y too.
    Spirv,
    /// Shader model 5.0, with no register spaces.
    Hlsl,
    /// Metal Shading Language 2.0.
    Msl,
}

/// Where a shader finds one of a pipeline's bindings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// Its group.
    pub group: u32,
    /// Its number in that group, its type and its stages.
    pub layout: BindGroupLayoutEntry,
    /// In GLSL, HLSL and MSL, its index among the bindings of its class.
    pub index: u32,
    /// Whether any of the pipeline's shaders uses it.
    pub is_used: bool,
    /// In GLSL, the name of its block or its uniform, if any shader uses it.
    pub name: Option<String>,
    /// In GLSL, the group and the number of the sampler that a texture is read through.
    pub sampler: Option<[u32; 2]>,
}

impl Slot {
    fn key(&self) -> ResourceBinding {
        ResourceBinding { group: self.group, binding: self.layout.binding }
    }

    /// Numbers the bindings of each class from 0.
    fn all(groups: &[Vec<BindGroupLayoutEntry>], language: Language) -> Vec<Self> {
        let mut counts = [0; 5];
        let entries =
            (0..).zip(groups).flat_map(|(group, all)| all.iter().map(move |each| (group, each)));
        let slot = |(group, &layout): (u32, &BindGroupLayoutEntry)| {
            let count = &mut counts[class(layout.ty, language)];
            *count += 1;
            Self { group, layout, index: *count - 1, is_used: false, name: None, sampler: None }
        };
        entries.map(slot).collect()
    }
}

/// Bindings of one class share a range of indices.
fn class(ty: BindingType, language: Language) -> usize {
    let [uniform, texture, sampler, storage, image] = [0, 1, 2, 3, 4];
    match (ty, language) {
        (BindingType::Buffer { ty: BufferBindingType::Uniform, .. }, _) => uniform,
        (BindingType::Buffer { .. }, Language::Msl) => uniform,
        (
            BindingType::Buffer { ty: BufferBindingType::Storage { read_only: true }, .. },
            Language::Hlsl,
        ) => texture,
        (BindingType::Buffer { .. }, _) => storage,
        (BindingType::StorageTexture { .. }, Language::Hlsl) => storage,
        (BindingType::StorageTexture { .. }, Language::Msl) => texture,
        (BindingType::StorageTexture { .. }, _) => image,
        (BindingType::Sampler(_), _) => sampler,
        _ => texture,
    }
}

/// One stage's shader.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Code {
    /// Its text, or its SPIR-V.
    pub bytes: Vec<u8>,
    /// The name of its entry point.
    pub entry_point: String,
}

/// A pipeline's shaders.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translation {
    /// The vertex and the fragment shader, or the compute shader.
    pub stages: Vec<Code>,
    /// Each binding of each group.
    pub slots: Vec<Slot>,
    /// Invocations along x and y of a compute shader's workgroup.
    pub workgroup: [u32; 2],
}

/// Translates a pipeline's shaders. With `signed_depth`, GLSL's clip space has depths from −1 to 1,
/// as OpenGL's has by default.
pub fn pipeline(
    pipeline: &Pipeline,
    language: Language,
    signed_depth: bool,
) -> Result<Translation, Error> {
    let wgsl = &pipeline.source.wgsl;
    let whole = parse(wgsl)?;
    let wanted = |entry: &&naga::EntryPoint| match &pipeline.render {
        Some(state) => [state.vertex, state.fragment].contains(&entry.name.as_str()),
        None => entry.stage == ShaderStage::Compute,
    };
    let mut entries = Vec::from_iter(whole.entry_points.iter().filter(wanted));
    entries.sort_by_key(|entry| entry.stage != ShaderStage::Vertex);
    let (mut stages, mut slots) = (Vec::new(), Slot::all(&pipeline.groups, language));
    for entry in &entries {
        let mut module = whole.clone();
        module.entry_points.retain(|other| other.name == entry.name);
        naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
        for slot in &mut slots {
            let mut globals = module.global_variables.iter();
            slot.is_used |= globals.any(|(_, global)| global.binding == Some(slot.key()));
        }
        if language == Language::Spirv {
            module.entry_points[0].name = "main".into();
        }
        let info = validate(&module)?;
        let text = |(text, entry_point): (String, String)| Code { bytes: text.into(), entry_point };
        stages.push(match language {
            Language::Wgsl => text((wgsl.clone(), entry.name.clone())),
            Language::Spirv => Code { bytes: spirv(&module, &info)?, entry_point: "main".into() },
            Language::Hlsl => text(hlsl::write(&module, &info, &slots)?),
            Language::Msl => text(msl::write(&module, &info, &slots)?),
            _ => text((
                glsl::write(&module, &info, &mut slots, language, signed_depth)?,
                "main".into(),
            )),
        });
    }
    let [x, y, _] = entries.first().map_or([0; 3], |entry| entry.workgroup_size);
    Ok(Translation { stages, slots, workgroup: [x, y] })
}

/// Indices and texel loads are clamped, as wgpu's are.
const CLAMPED: BoundsCheckPolicies = BoundsCheckPolicies {
    index: BoundsCheckPolicy::Restrict,
    buffer: BoundsCheckPolicy::Unchecked,
    image_load: BoundsCheckPolicy::Restrict,
    binding_array: BoundsCheckPolicy::Unchecked,
};

fn spirv(module: &Module, info: &ModuleInfo) -> Result<Vec<u8>, Error> {
    let options = spv::Options {
        flags: spv::WriterFlags::ADJUST_COORDINATE_SPACE,
        bounds_check_policies: CLAMPED,
        force_loop_bounding: false,
        ..Default::default()
    };
    let words = spv::write_vec(module, info, &options, None).map_err(failed)?;
    Ok(bytemuck::cast_slice(&words).to_vec())
}

fn parse(wgsl: &str) -> Result<Module, Error> {
    naga::front::wgsl::parse_str(wgsl).map_err(failed)
}

fn validate(module: &Module) -> Result<ModuleInfo, Error> {
    Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module).map_err(failed)
}

fn failed(cause: impl Display) -> Error {
    Error::unsupported("shader", format!("cannot be translated: {cause}"))
}
