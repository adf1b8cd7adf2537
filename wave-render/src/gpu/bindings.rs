//! Bind groups, each declared once. The WGSL declarations, the layout and the group itself all
//! follow from that declaration.

use wgpu_types::{
    BindGroupLayoutEntry, BufferBindingType, SamplerBindingType, StorageTextureAccess,
};

use super::{BindingType, Buffer, Device, Sampler, ShaderStages, TextureView};
use super::{TextureFormat, TextureSampleType, TextureViewDimension};
use crate::plan::{Creation, GroupEntry, Handle, Id};

/// Declares a bind group as a struct with one field for each binding, numbered in order.
///
/// A field's name is the binding's name in WGSL, and what follows it is a [`BindingKind`] or a
/// [`BindingType`]. The struct may take parameters for those to depend on. `name if flag: kind`
/// leaves a binding out of the layout when the flag is false, without renumbering the others.
///
/// `Name::layout(parameters)` gives the [`GroupLayout`], and `Name { .. }.bind(device, &layout)`
/// makes the group.
#[doc(hidden)]
#[macro_export]
macro_rules! bind_group {
    (
        $(#[$doc:meta])*
        $visibility:vis struct $Name:ident $(($($parameter:ident: $Type:ty),*))? {
            $($(#[$field_doc:meta])* $field:ident $(if $flag:ident)?: $kind:expr,)*
        }
    ) => {
        $(#[$doc])*
        $visibility struct $Name<'a> {
            $($(#[$field_doc])* pub $field: &'a dyn $crate::gpu::Resource,)*
        }

        impl $Name<'_> {
            pub fn layout($($($parameter: $Type),*)?) -> $crate::gpu::GroupLayout {
                $crate::gpu::GroupLayout::new(vec![$($crate::gpu::Binding {
                    name: stringify!($field),
                    kind: $kind.into(),
                    is_bound: true $(& $flag)?,
                }),*])
            }

            pub fn bind(
                &self,
                device: &$crate::gpu::Device,
                layout: &$crate::gpu::GroupLayout,
            ) -> $crate::gpu::BindGroup {
                layout.bind(device, &[$(self.$field),*])
            }
        }
    };
}

pub const FILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: true };

pub const TEXTURE_2D: BindingType = sampled(FILTERABLE, TextureViewDimension::D2);
pub const TEXTURE_2D_ARRAY: BindingType = sampled(FILTERABLE, TextureViewDimension::D2Array);
pub const TEXTURE_3D: BindingType = sampled(FILTERABLE, TextureViewDimension::D3);
pub const TEXTURE_CUBE: BindingType = sampled(FILTERABLE, TextureViewDimension::Cube);
pub const UINT_TEXTURE: BindingType = sampled(TextureSampleType::Uint, TextureViewDimension::D2);
pub const SHADOW_MAP: BindingType = sampled(TextureSampleType::Depth, TextureViewDimension::D2);

pub const LINEAR_SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
pub const NEAREST_SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::NonFiltering);
pub const SHADOW_SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Comparison);

pub const fn sampled(
    sample_type: TextureSampleType,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A 2D float texture that is read without filtering.
pub const fn unfiltered(multisampled: bool) -> BindingType {
    let sample_type = TextureSampleType::Float { filterable: false };
    BindingType::Texture { sample_type, view_dimension: TextureViewDimension::D2, multisampled }
}

/// A 2D texture that a compute shader writes.
pub const fn storage_texture(format: TextureFormat) -> BindingType {
    let access = StorageTextureAccess::WriteOnly;
    BindingType::StorageTexture { access, format, view_dimension: TextureViewDimension::D2 }
}

/// A uniform buffer that holds this WGSL type.
pub fn uniform(contents: &str) -> BindingKind {
    BindingKind::buffer(BufferBindingType::Uniform, false, contents)
}

/// A uniform buffer that is bound at a dynamic offset.
pub fn dynamic_uniform(contents: &str) -> BindingKind {
    BindingKind::buffer(BufferBindingType::Uniform, true, contents)
}

pub fn read_storage(contents: &str) -> BindingKind {
    BindingKind::buffer(BufferBindingType::Storage { read_only: true }, false, contents)
}

pub fn write_storage(contents: &str) -> BindingKind {
    BindingKind::buffer(BufferBindingType::Storage { read_only: false }, false, contents)
}

/// What a binding holds.
#[derive(Clone, Debug)]
pub struct BindingKind {
    ty: BindingType,
    /// The WGSL type of a buffer's contents. Empty for anything else.
    contents: String,
    /// Stages of its group that do not read it, and whose limits it so does not count against.
    hidden: ShaderStages,
}

impl From<BindingType> for BindingKind {
    fn from(ty: BindingType) -> Self {
        Self { ty, contents: String::new(), hidden: ShaderStages::NONE }
    }
}

impl BindingKind {
    fn buffer(ty: BufferBindingType, has_dynamic_offset: bool, contents: &str) -> Self {
        let ty = BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        Self { ty, contents: contents.into(), hidden: ShaderStages::NONE }
    }

    pub fn hidden_from(self, hidden: ShaderStages) -> Self {
        Self { hidden, ..self }
    }

    /// The WGSL declaration of a binding of this kind.
    pub fn declaration(&self, group: u32, binding: u32, name: &str) -> String {
        let address_space = match self.ty {
            BindingType::Buffer { ty, .. } => match ty {
                BufferBindingType::Uniform => "<uniform>",
                BufferBindingType::Storage { read_only: true } => "<storage, read>",
                BufferBindingType::Storage { read_only: false } => "<storage, read_write>",
            },
            _ => "",
        };
        format!("@group({group}) @binding({binding}) var{address_space} {name}: {};", self.wgsl())
    }

    fn wgsl(&self) -> String {
        match self.ty {
            BindingType::Sampler(SamplerBindingType::Comparison) => "sampler_comparison".into(),
            BindingType::Sampler(_) => "sampler".into(),
            BindingType::Texture { sample_type, view_dimension, multisampled } => {
                let shape = match view_dimension {
                    TextureViewDimension::D2 if multisampled => "multisampled_2d",
                    TextureViewDimension::D1 => "1d",
                    TextureViewDimension::D2 => "2d",
                    TextureViewDimension::D2Array => "2d_array",
                    TextureViewDimension::D3 => "3d",
                    TextureViewDimension::Cube => "cube",
                    TextureViewDimension::CubeArray => "cube_array",
                };
                match sample_type {
                    TextureSampleType::Float { .. } => format!("texture_{shape}<f32>"),
                    TextureSampleType::Sint => format!("texture_{shape}<i32>"),
                    TextureSampleType::Uint => format!("texture_{shape}<u32>"),
                    TextureSampleType::Depth => format!("texture_depth_{shape}"),
                }
            }
            // WGSL's texel formats are wgpu's names in lower case.
            BindingType::StorageTexture { format, .. } => {
                format!("texture_storage_2d<{format:?}, write>").to_lowercase()
            }
            _ => self.contents.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub name: &'static str,
    pub kind: BindingKind,
    /// If false, a shader may declare the binding, but the pipeline's entry points must not use it.
    pub is_bound: bool,
}

/// The description of a bind group. Equal descriptions make interchangeable layouts.
#[derive(Clone, Debug)]
pub struct GroupLayout {
    bindings: Vec<Binding>,
    stages: ShaderStages,
}

impl GroupLayout {
    /// Visible to the vertex and fragment stages.
    pub fn new(bindings: Vec<Binding>) -> Self {
        Self { bindings, stages: ShaderStages::VERTEX_FRAGMENT }
    }

    pub fn visible_to(self, stages: ShaderStages) -> Self {
        Self { stages, ..self }
    }

    /// The WGSL declaration of the binding called `name`, with this as group number `group`.
    pub fn declaration(&self, group: u32, name: &str) -> Option<String> {
        let (number, binding) = (0..).zip(&self.bindings).find(|(_, each)| each.name == name)?;
        Some(binding.kind.declaration(group, number, name))
    }

    /// The bindings that are bound.
    pub fn entries(&self) -> impl Iterator<Item = BindGroupLayoutEntry> {
        let bound = (0..).zip(&self.bindings).filter(|(_, each)| each.is_bound);
        bound.map(|(binding, each)| BindGroupLayoutEntry {
            binding,
            visibility: self.stages - each.kind.hidden,
            ty: each.kind.ty,
            count: None,
        })
    }

    /// `resources` has one entry for each binding, whether it is bound or not.
    pub fn bind(&self, device: &Device, resources: &[&dyn Resource]) -> BindGroup {
        let entry = |layout: BindGroupLayoutEntry| {
            let (handle, bytes) = resources[layout.binding as usize].resource()?;
            Some((GroupEntry { layout, resource: handle.id(), bytes }, handle.clone()))
        };
        let (entries, parts) = self.entries().filter_map(entry).unzip();
        BindGroup(device.create(Creation::Group(entries), parts))
    }
}

#[derive(Clone)]
pub struct BindGroup(Handle);

impl BindGroup {
    pub fn id(&self) -> Id {
        self.0.id()
    }
}

/// Anything that can be bound. `None` stands for a binding that the layout leaves out.
pub trait Resource {
    /// The resource and, for a buffer, the offset and the size of the part that is bound.
    fn resource(&self) -> Option<(&Handle, [u64; 2])>;
}

impl Resource for TextureView {
    fn resource(&self) -> Option<(&Handle, [u64; 2])> {
        Some((&self.handle, [0; 2]))
    }
}

impl Resource for Sampler {
    fn resource(&self) -> Option<(&Handle, [u64; 2])> {
        Some((&self.0, [0; 2]))
    }
}

impl Resource for Buffer {
    fn resource(&self) -> Option<(&Handle, [u64; 2])> {
        Some((&self.handle, [0, self.size()]))
    }
}

/// Part of a buffer: its offset and its size.
pub type BufferPart<'a> = (&'a Buffer, [u64; 2]);

impl Resource for BufferPart<'_> {
    fn resource(&self) -> Option<(&Handle, [u64; 2])> {
        Some((&self.0.handle, self.1))
    }
}

impl<T: Resource> Resource for Option<&T> {
    fn resource(&self) -> Option<(&Handle, [u64; 2])> {
        self.and_then(T::resource)
    }
}
