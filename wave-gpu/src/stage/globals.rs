//! Group 0 of every pipeline: the frame's numbers, from each of its cameras, and the samplers.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource;

use super::frustum::Frustum;
use super::shadow::{CASCADES, Shadows};
use super::sky::{SkyRenderer, SkyUniform};
use super::{Frame, ToneMap, ground};
use crate::gpu;
use crate::workshop::{COMPARING, FILTERING, sampler, shadow_sampler, uniform_buffer};

/// The cameras, by their places in [`Globals::cameras`]. Each shadow map has one, from `SUN` on.
pub const MAIN: usize = 0;
pub const MIRROR: usize = 1;
pub const SUN: usize = 2;
pub const CAMERAS: usize = SUN + CASCADES;

/// What each camera sees, or `None` if the frame does not use it.
pub type Frusta = [Option<Frustum>; CAMERAS];

/// `Globals` in `common.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    to_clip: Mat4,
    from_clip: Mat4,
    to_shadows: [Mat4; CASCADES],
    shadow_texels: [f32; CASCADES],
    shadow_count: u32,
    viewer: Vec3,
    lowest: f32,
    ground_origin: Vec3,
    winding: f32,
    altitude: f32,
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
    pub cameras: [Camera; CAMERAS],
    encode_srgb: bool,
}

impl Globals {
    /// `encode_srgb` says that the target holds sRGB values but does not encode them itself.
    pub fn new(device: &wgpu::Device, encode_srgb: bool) -> Self {
        let layout =
            gpu::layout(device, &[gpu::UNIFORM, FILTERING, FILTERING, FILTERING, COMPARING]);
        let [clamped, tiled, wrapped] = [[ClampToEdge; 2], [Repeat; 2], [Repeat, ClampToEdge]]
            .map(|edges| sampler(device, edges));
        let samplers = [clamped, tiled, wrapped, shadow_sampler(device)];
        let cameras = std::array::from_fn(|_| {
            let buffer = uniform_buffer(device, size_of::<Uniform>());
            let samplers = samplers.iter().map(BindingResource::Sampler);
            let resources = [buffer.as_entire_binding()].into_iter().chain(samplers);
            Camera { group: gpu::bind(device, &layout, resources), buffer }
        });
        Self { layout, cameras, encode_srgb }
    }

    pub fn write(
        &self,
        queue: &wgpu::Queue,
        frame: &Frame,
        sky: &SkyRenderer,
        shadows: &Shadows,
    ) -> Frusta {
        let eye = frame.view.eye;
        let main = Uniform {
            to_clip: frame.view.to_clip(),
            from_clip: frame.view.from_clip(),
            to_shadows: shadows.all.each_ref().map(|shadow| shadow.to_clip),
            shadow_texels: shadows.all.each_ref().map(|shadow| shadow.texel),
            shadow_count: shadows.used().len() as u32,
            viewer: Vec3::ZERO,
            lowest: f32::MIN,
            ground_origin: ground::origin(eye, frame.ground.unwrap_or(eye.y)),
            winding: 1.0,
            altitude: eye.y as f32,
            banded: frame.banded.into(),
            filmic: (frame.tone_map == ToneMap::Filmic).into(),
            encode_srgb: self.encode_srgb.into(),
            sky: sky.uniform(),
        };
        // Positions stay relative to the main eye, so that all passes share them.
        let mut uniforms = [None; CAMERAS];
        uniforms[MAIN] = Some(main);
        if let Some(level) = frame.mirror {
            let view = frame.view.mirrored(level);
            let viewer = (view.eye - eye).as_vec3();
            let to_clip = view.to_clip() * Mat4::from_translation(-viewer);
            let lowest = (level - eye.y) as f32;
            uniforms[MIRROR] = Some(Uniform { to_clip, viewer, lowest, winding: -1.0, ..main });
        }
        for (uniform, shadow) in uniforms[SUN..].iter_mut().zip(shadows.used()) {
            *uniform = Some(Uniform { to_clip: shadow.to_clip, ..main });
        }
        std::array::from_fn(|camera| {
            let uniform = uniforms[camera].as_ref()?;
            queue.write_buffer(&self.cameras[camera].buffer, 0, bytemuck::bytes_of(uniform));
            Some(Frustum::new(uniform.to_clip))
        })
    }
}
