//! A surface's disturbances on the GPU.

use wave_core::{Surface, shader};

use crate::gpu;

/// Texels in a row.
const WIDTH: usize = 256;

/// The texture that the shader library's disturbed functions read. It only ever grows.
#[derive(Default)]
pub struct DisturbanceTexture {
    view: Option<gpu::TextureView>,
    /// Whole rows, to upload.
    padded: Vec<[i32; 4]>,
}

impl DisturbanceTexture {
    /// What to put in a bind group layout for the view.
    pub const BINDING: gpu::BindingType =
        gpu::sampled(gpu::TextureSampleType::Sint, gpu::TextureViewDimension::D2);

    /// Uploads a surface's disturbances, for all of the frame's passes.
    pub fn write(&mut self, device: &gpu::Device, surface: &Surface) -> &gpu::TextureView {
        let texels = shader::disturbance_texels(surface);
        let rows = texels.len().div_ceil(WIDTH).next_power_of_two().max(4) as u32;
        self.view.take_if(|view| view.texture().height() < rows);
        let view = self.view.get_or_insert_with(|| {
            let mut descriptor = gpu::texture_desc(
                "disturbances",
                [WIDTH as u32, rows],
                gpu::TextureFormat::Rgba32Sint,
            );
            descriptor.usage = gpu::TextureUsages::TEXTURE_BINDING | gpu::TextureUsages::COPY_DST;
            gpu::texture(device, &descriptor)
        });
        self.padded.resize(WIDTH * view.texture().height() as usize, [0; 4]);
        self.padded[..texels.len()].copy_from_slice(texels);
        view.texture().write(0, 0, bytemuck::cast_slice(&self.padded));
        view
    }

    /// Bytes of GPU memory.
    pub fn memory(&self) -> u64 {
        self.view.as_ref().map_or(0, gpu::texture_bytes)
    }
}

/// WGSL for the function through which the library reads them, and for `disturbance_at`, which
/// takes a place whether or not there is a site.
pub fn accessor(on_site: bool) -> String {
    let call = if on_site {
        "site_disturbance(world, place, cutoff)"
    } else {
        "disturbance(world, cutoff)"
    };
    format!(
        "fn trochoid_disturbance_texel(index: i32) -> vec4<i32> {{
    return textureLoad(trochoid_disturbances, vec2(index & {}, index >> {}u), 0);
}}

fn disturbance_at(world: vec2<i32>, place: vec2<i32>, cutoff: i32) -> TrochoidDisturbance {{
    return trochoid_{call};
}}
",
        WIDTH - 1,
        WIDTH.ilog2()
    )
}
