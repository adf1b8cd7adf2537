//! A site's integer maps on the GPU.

use wave_core::shader;
use wave_core::site::Site;

use crate::{Error, gpu};

/// Rows of this many texels are interleaved over this many layers, so that a large site fits
const WIDTH: usize = 2048;
const LAYERS: usize = 16;

/// A site's maps as a texture, which the shader library's site functions read.
///
/// It is for shaders of your own. A site never changes, so keep this for as long as
/// [`SiteMaps::holds`] it.
#[derive(Clone, Debug)]
pub struct SiteMaps {
    view: wgpu::TextureView,
    id: u64,
}

impl SiteMaps {
    /// What to put in a bind group layout for [`SiteMaps::binding`].
    pub const BINDING: wgpu::BindingType =
        gpu::sampled(wgpu::TextureSampleType::Sint, wgpu::TextureViewDimension::D2Array);

    /// Uploads a site's maps, unless they are more than the device can hold.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, site: &Site) -> Result<Self, Error> {
        gpu::loss::check(device)?;
        let texels = shader::texels(site);
        let height = texels.len().div_ceil(WIDTH * LAYERS) as u32;
        if height > device.limits().max_texture_dimension_2d {
            return Err(Error::unsupported(
                "cell",
                "must be wider: the site's maps are too large for this device",
            ));
        }
        let mut descriptor =
            gpu::texture_desc("site", [WIDTH as u32, height], wgpu::TextureFormat::Rgba32Sint);
        descriptor.size.depth_or_array_layers = LAYERS as u32;
        descriptor.usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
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
            let origin = wgpu::Origin3d { z: z as u32, ..Default::default() };
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
                bytemuck::cast_slice(&layer),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(16 * WIDTH as u32),
                    ..Default::default()
                },
                wgpu::Extent3d { depth_or_array_layers: 1, ..descriptor.size },
            );
        }
        Ok(Self { view, id: site.id() })
    }

    /// Whether these are the maps of this site.
    pub fn holds(&self, site: &Site) -> bool {
        self.id == site.id()
    }

    /// The texture, to bind at the group and binding that were given to [`SiteMaps::wgsl`].
    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.view)
    }

    /// Bytes of GPU memory.
    pub fn memory(&self) -> u64 {
        (16 * WIDTH * LAYERS) as u64 * u64::from(self.view.texture().height())
    }

    /// WGSL for `trochoid_texel`, reading these maps from `binding` of `group`. Put it beside
    /// [`WaveTable::wgsl_with_site`](crate::WaveTable::wgsl_with_site).
    pub fn wgsl(group: u32, binding: u32) -> String {
        let maps =
            gpu::BindingKind::from(Self::BINDING).declaration(group, binding, "trochoid_maps");
        format!("\n{maps}\n\n{}", accessor())
    }
}

impl gpu::Resource for SiteMaps {
    fn resource(&self) -> Option<wgpu::BindingResource<'_>> {
        Some(self.binding())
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
