//! A site's integer maps on the GPU.

use wave_core::shader;
use wave_core::site::Site;

use crate::{Error, gpu};

/// Rows of this many texels are interleaved over this many layers, so that a large site fits
/// within WebGL2's limit on a texture's size.
const WIDTH: usize = 2048;
const LAYERS: usize = 16;

/// A site's maps as a texture, which the shader library's site functions read.
///
/// A site never changes, so keep this for as long as
/// [`SiteMaps::holds`] it.
#[derive(Clone, Debug)]
pub struct SiteMaps {
    pub view: gpu::TextureView,
    id: u64,
    pub(crate) has_coast: bool,
}

impl SiteMaps {
    /// What to put in a bind group layout for the view.
    pub const BINDING: gpu::BindingType =
        gpu::sampled(gpu::TextureSampleType::Sint, gpu::TextureViewDimension::D2Array);

    /// Uploads a site's maps, unless they are more than the device can hold.
    pub fn new(device: &gpu::Device, site: &Site) -> Result<Self, Error> {
        let texels = shader::texels(site);
        let height = texels.len().div_ceil(WIDTH * LAYERS) as u32;
        if height > device.capabilities().max_texture_size {
            return Err(Error::unsupported(
                "cell",
                "must be wider: the site's maps are too large for this device",
            ));
        }
        let mut descriptor =
            gpu::texture_desc("site", [WIDTH as u32, height], gpu::TextureFormat::Rgba32Sint);
        descriptor.size.depth_or_array_layers = LAYERS as u32;
        descriptor.usage = gpu::TextureUsages::TEXTURE_BINDING | gpu::TextureUsages::COPY_DST;
        let view = gpu::texture(device, &descriptor);

        let mut layer = Vec::new();
        for z in 0..LAYERS {
            layer.clear();
            texels
                .chunks(WIDTH)
                .skip(z)
                .step_by(LAYERS)
                .for_each(|row| layer.extend_from_slice(row));
            layer.resize(WIDTH * height as usize, [0; 4]);
            view.texture().write(0, z as u32, bytemuck::cast_slice(&layer));
        }
        Ok(Self { view, id: site.id(), has_coast: site.has_coast() })
    }

    /// Whether these are the maps of this site.
    pub fn holds(&self, site: &Site) -> bool {
        self.id == site.id()
    }

    /// Bytes of GPU memory.
    pub fn memory(&self) -> u64 {
        (16 * WIDTH * LAYERS) as u64 * u64::from(self.view.texture().height())
    }

    /// WGSL for `trochoid_texel`, reading these maps from `binding` of `group`.
    pub fn wgsl(group: u32, binding: u32) -> String {
        let maps =
            gpu::BindingKind::from(Self::BINDING).declaration(group, binding, "trochoid_maps");
        format!("\n{maps}\n\n{}", accessor())
    }
}

impl gpu::Resource for SiteMaps {
    fn resource(&self) -> Option<(&crate::plan::Handle, [u64; 2])> {
        self.view.resource()
    }
}

/// WGSL for the function through which the library reads the maps.
pub fn accessor() -> String {
    let (row_shift, layer_shift) = (WIDTH.ilog2(), LAYERS.ilog2());
    format!(
        "fn trochoid_texel(index: i32) -> vec4<i32> {{
    let row = index >> {row_shift}u;
    return textureLoad(trochoid_maps, vec2(index & {}, row >> {layer_shift}u), row & {}, 0);
}}
",
        WIDTH - 1,
        LAYERS - 1
    )
}
