//! Group 0 of every pipeline: the frame's numbers, from each of its cameras, and the samplers.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::{BindingResource, BindingType, BufferUsages, SamplerBindingType};

use super::shadow::Shadow;
use super::sky::{SkyRenderer, SkyUniform};
use super::{Frame, ToneMap, gpu, ground};

/// `Globals` in `common.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    to_clip: Mat4,
    from_clip: Mat4,
    to_shadow: Mat4,
    viewer: Vec3,
    lowest: f32,
    ground_origin: Vec3,
    winding: f32,
    shadow_texel: f32,
    banded: u32,
    filmic: u32,
    encode_srgb: u32,
    sky: SkyUniform,
}

pub struct Camera {
    buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

pub struct Globals {
    pub layout: wgpu::BindGroupLayout,
    pub main: Camera,
    pub mirror: Camera,
    encode_srgb: bool,
}

impl Globals {
    /// `encode_srgb` says that the target holds sRGB values but does not encode them itself.
    pub fn new(device: &wgpu::Device, encode_srgb: bool) -> Self {
        let filtering = BindingType::Sampler(SamplerBindingType::Filtering);
        let comparing = BindingType::Sampler(SamplerBindingType::Comparison);
        let layout =
            gpu::layout(device, &[gpu::UNIFORM, filtering, filtering, filtering, comparing]);
        let samplers = [
            (ClampToEdge, ClampToEdge, None),
            (Repeat, Repeat, None),
            (Repeat, ClampToEdge, None),
            (ClampToEdge, ClampToEdge, Some(wgpu::CompareFunction::LessEqual)),
        ]
        .map(|(across, down, compare)| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: across,
                address_mode_v: down,
                address_mode_w: down,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                compare,
                ..Default::default()
            })
        });
        let [main, mirror] = [(); 2].map(|()| {
            let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
            let buffer = gpu::buffer(device, size_of::<Uniform>() as u64, usage);
            let samplers = samplers.iter().map(BindingResource::Sampler);
            let resources = [buffer.as_entire_binding()].into_iter().chain(samplers);
            Camera { group: gpu::bind(device, &layout, resources), buffer }
        });
        Self { layout, main, mirror, encode_srgb }
    }

    pub fn write(&self, queue: &wgpu::Queue, frame: &Frame, sky: &SkyRenderer, shadow: &Shadow) {
        let eye = frame.view.eye;
        let main = Uniform {
            to_clip: frame.view.to_clip(),
            from_clip: frame.view.from_clip(),
            to_shadow: shadow.to_clip,
            viewer: Vec3::ZERO,
            lowest: f32::MIN,
            ground_origin: ground::origin(eye, frame.ground.unwrap_or(eye.y)),
            winding: 1.0,
            shadow_texel: shadow.texel,
            banded: frame.banded.into(),
            filmic: (frame.tone_map == ToneMap::Filmic).into(),
            encode_srgb: self.encode_srgb.into(),
            sky: sky.uniform(),
        };
        queue.write_buffer(&self.main.buffer, 0, bytemuck::bytes_of(&main));
        if let Some(level) = frame.mirror {
            // Positions stay relative to the main eye, so both passes share instances and shadows.
            let view = frame.view.mirrored(level);
            let viewer = (view.eye - eye).as_vec3();
            let to_clip = view.to_clip() * Mat4::from_translation(-viewer);
            let lowest = (level - eye.y) as f32;
            let mirror = Uniform { to_clip, viewer, lowest, winding: -1.0, ..main };
            queue.write_buffer(&self.mirror.buffer, 0, bytemuck::bytes_of(&mirror));
        }
    }
}
