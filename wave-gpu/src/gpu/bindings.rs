//! Bind groups, each declared once. The WGSL declarations, the layout and the group itself all
//! follow from that declaration.

use wgpu::{
    BindingResource, BindingType, BufferBindingType, SamplerBindingType, ShaderStages,
    TextureFormat, TextureSampleType, TextureViewDimension,
};

/// Declares a bind group as a struct with one field for each binding, numbered in order.
///
/// A field's name is the binding's name in WGSL, and what follows it is a [`BindingKind`] or a
/// [`BindingType`]. The struct may take parameters for those to depend on. `name if flag: kind`
/// leaves a binding out of the layout when the flag is false, without renumbering the others.
///
/// `Name::layout(parameters)` gives the [`GroupLayout`], and `Name { .. }.bind(device, &layout)`
/// makes the group.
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
                device: &wgpu::Device,
                layout: &$crate::gpu::GroupLayout,
            ) -> wgpu::BindGroup {
                layout.bind(device, &[$(self.$field),*])
            }
        }
    };
}
pub(crate) use bind_group;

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
    let access = wgpu::StorageTextureAccess::WriteOnly;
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
#[derive(Clone)]
pub struct BindingKind {
    ty: BindingType,
    /// The WGSL type of a buffer's contents. Empty for anything else.
    contents: String,
}

impl From<BindingType> for BindingKind {
    fn from(ty: BindingType) -> Self {
        Self { ty, contents: String::new() }
    }
}

impl BindingKind {
    fn buffer(ty: BufferBindingType, has_dynamic_offset: bool, contents: &str) -> Self {
        let ty = BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        Self { ty, contents: contents.into() }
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

#[derive(Clone)]
pub struct Binding {
    pub name: &'static str,
    pub kind: BindingKind,
    /// If false, a shader may declare the binding, but the pipeline's entry points must not use it.
    pub is_bound: bool,
}

/// The description of a bind group. Equal descriptions make interchangeable wgpu layouts.
#[derive(Clone)]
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

    pub fn create(&self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let entry = |(binding, kind): (u32, &BindingKind)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: self.stages,
            ty: kind.ty,
            count: None,
        };
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("trochoid"),
            entries: &Vec::from_iter(self.bound().map(entry)),
        })
    }

    /// `resources` has one entry for each binding, whether it is bound or not.
    pub fn bind(&self, device: &wgpu::Device, resources: &[&dyn Resource]) -> wgpu::BindGroup {
        let entry = |(binding, _)| {
            let resource = resources[binding as usize].resource()?;
            Some(wgpu::BindGroupEntry { binding, resource })
        };
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("trochoid"),
            layout: &self.create(device),
            entries: &Vec::from_iter(self.bound().filter_map(entry)),
        })
    }

    fn bound(&self) -> impl Iterator<Item = (u32, &BindingKind)> {
        let numbered = (0..).zip(&self.bindings);
        numbered.filter(|(_, each)| each.is_bound).map(|(number, each)| (number, &each.kind))
    }
}

/// Anything that can be bound. `None` stands for a binding that the layout leaves out.
pub trait Resource {
    fn resource(&self) -> Option<BindingResource<'_>>;
}

impl Resource for wgpu::TextureView {
    fn resource(&self) -> Option<BindingResource<'_>> {
        Some(BindingResource::TextureView(self))
    }
}

impl Resource for wgpu::Sampler {
    fn resource(&self) -> Option<BindingResource<'_>> {
        Some(BindingResource::Sampler(self))
    }
}

impl Resource for wgpu::Buffer {
    fn resource(&self) -> Option<BindingResource<'_>> {
        Some(self.as_entire_binding())
    }
}

impl Resource for BindingResource<'_> {
    fn resource(&self) -> Option<BindingResource<'_>> {
        Some(self.clone())
    }
}

impl<T: Resource> Resource for Option<&T> {
    fn resource(&self) -> Option<BindingResource<'_>> {
        self.and_then(T::resource)
    }
}
