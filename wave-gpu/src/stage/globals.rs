//! Group 0 of every pipeline: the frame's numbers, from each of its cameras, and the samplers.

use crate::gpu::AddressMode::{ClampToEdge, Repeat};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wave_render::Lights;

use super::frustum::Frustum;
use super::shadow::{CASCADES, Shadows};
use super::sky::{SkyRenderer, SkyUniform};
use super::terrain::TerrainUniform;
use super::{Frame, ToneMap, ground};
use crate::gpu::{self, RenderContext};

gpu::bind_group! {
    pub struct GlobalBindings {
        globals: gpu::uniform("Globals"),
        clamped: gpu::LINEAR_SAMPLER,
        tiled: gpu::LINEAR_SAMPLER,
        /// Repeats along u and clamps along v, as a panorama needs.
        wrapped_across: gpu::LINEAR_SAMPLER,
        shadow_sampler: gpu::SHADOW_SAMPLER,
    }
}

/// The cameras, by their places in [`Globals::cameras`]. Each shadow map has one, from `SUN` on.
pub const MAIN: usize = 0;
pub const MIRROR: usize = 1;
pub const SUN: usize = 2;
pub const CAMERAS: usize = SUN + CASCADES;

/// How far from a point `lighting.wgsl` may read a shadow map, in texels.
const FILTER_TEXELS: f32 = 6.0;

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
    terrain: TerrainUniform,
    sky: SkyUniform,
    lights: Lights,
}

pub struct Camera {
    buffer: gpu::Buffer,
    pub group: gpu::BindGroup,
}

pub struct Globals {
    pub cameras: [Camera; CAMERAS],
    encode_srgb: bool,
}

impl Globals {
    /// `encode_srgb` says that the target holds sRGB values but does not encode them itself.
    pub fn new(context: &RenderContext, encode_srgb: bool) -> Self {
        let RenderContext { device, clamped, tiled, shadow_sampler, .. } = context;
        let wrapped_across = &gpu::sampler(device, [Repeat, ClampToEdge]);
        let cameras = std::array::from_fn(|_| {
            let buffer = gpu::uniform_buffer(device, size_of::<Uniform>());
            let bindings =
                GlobalBindings { globals: &buffer, clamped, tiled, wrapped_across, shadow_sampler };
            Camera { group: bindings.bind(device, context.globals()), buffer }
        });
        Self { cameras, encode_srgb }
    }

    /// `rows` are those of the scene and of the mirror.
    pub fn write(
        &self,
        frame: &Frame,
        (sky, lights): (&SkyRenderer, Lights),
        terrain: TerrainUniform,
        shadows: &Shadows,
        rows: [u32; 2],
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
            terrain,
            sky: sky.uniform(),
            lights,
        };
        // Positions stay relative to the main eye, so that all passes share them.
        let mut uniforms = [None; CAMERAS];
        uniforms[MAIN] = Some(main);
        if let Some(level) = frame.mirror {
            let view = frame.view.mirrored(level);
            let viewer = (view.eye - eye).as_vec3();
            let to_clip = view.to_clip() * Mat4::from_translation(-viewer);
            let from_clip = Mat4::from_translation(viewer) * view.from_clip();
            let lowest = (level - eye.y) as f32;
            uniforms[MIRROR] =
                Some(Uniform { to_clip, from_clip, viewer, lowest, winding: -1.0, ..main });
        }
        for (uniform, shadow) in uniforms[SUN..].iter_mut().zip(shadows.used()) {
            *uniform = Some(Uniform { to_clip: shadow.to_clip, ..main });
        }
        let mut frusta: Frusta = std::array::from_fn(|camera| {
            let uniform = uniforms[camera].as_ref()?;
            self.cameras[camera].buffer.write(0, bytemuck::bytes_of(uniform));
            let rows = rows.get(camera).copied().unwrap_or(shadows.size());
            Some(Frustum::new(uniform.to_clip, uniform.lowest, rows))
        });
        let (views, to_sun) = ([frusta[MAIN], frusta[MIRROR]], sky.daylight().sun_direction);
        for (frustum, shadow) in frusta[SUN..].iter_mut().zip(shadows.used()) {
            *frustum = frustum.map(|all| all.shading(views, to_sun, FILTER_TEXELS * shadow.texel));
        }
        frusta
    }
}
