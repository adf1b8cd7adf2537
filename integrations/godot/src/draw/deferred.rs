//! Two quads that cover the screen at the start of Godot's transparent pass. The first draws the water
//! again, as a material at the water's own positions, so that Godot gives it its shadows and its fog. The
//! second lays spray over that.
//!
//! Every view shares their textures, which the effect fills just before that view's pass.

use super::Instance;
use super::executor::{Texture, device, sampler, uniform};
use super::light::Lighting;
use crate::{Result, convert};
use godot::classes::rendering_device::{ShaderStage, UniformType};
use godot::classes::{Engine, Material, QuadMesh, RdShaderSource, RenderingServer, Shader};
use godot::classes::{ShaderMaterial, UniformSetCacheRd};
use godot::prelude::*;
use std::collections::HashMap;
use wave_render::plan::{SamplerDesc, TextureDesc};
use wave_render::types::{Extent3d, TextureDimension, TextureFormat, TextureUsages};

/// The textures grow in steps of this many pixels.
const GROWTH: u32 = 256;

/// Invocations along each side of a workgroup in `resolve.glsl`.
const WORKGROUP: u32 = 8;

/// The quads, on the main thread.
pub struct Quads {
    _instances: [Instance; 2],
    _mesh: Gd<QuadMesh>,
    materials: [Gd<ShaderMaterial>; 2],
}

impl Quads {
    pub fn new(scenario: Rid) -> Self {
        let texts =
            [include_str!("shaders/deferred.gdshader"), include_str!("shaders/spray.gdshader")];
        let materials = [0, 1].map(|index| {
            let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
            shader.set_code(&[texts[index], include_str!("shaders/quad.gdshaderinc")].concat());
            material.set_shader(&shader);
            material.set_render_priority(Material::RENDER_PRIORITY_MIN + index as i32);
            material
        });
        let mesh = QuadMesh::new_gd();
        let instances =
            materials.each_ref().map(|it| Instance::new(scenario, mesh.get_rid(), it.get_rid()));
        Self { _instances: instances, _mesh: mesh, materials }
    }

    pub fn materials(&self) -> [Rid; 2] {
        self.materials.each_ref().map(|material| material.get_rid())
    }

    /// This also has the editor draw the next frame.
    pub fn set_sun(&mut self, lighting: &Lighting) {
        let direction = lighting.distant.first().map(|sun| convert::to_vector(sun[0].as_dvec3()));
        self.materials[0]
            .set_shader_parameter("sun_direction", &direction.unwrap_or_default().to_variant());
    }
}

/// A texture that a material can read.
struct Layer {
    texture: Rid,
    for_materials: Rid,
}

impl Layer {
    fn new([width, height]: [u32; 2], name: &'static str, materials: &[Rid]) -> Result<Self> {
        let desc = TextureDesc {
            label: name,
            size: Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba16Float,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::RENDER_ATTACHMENT,
        };
        let (texture, mut server) =
            (Texture::new(&mut device(), desc, false)?.rid, RenderingServer::singleton());
        let for_materials = server.texture_rd_create(texture);
        materials
            .iter()
            .for_each(|&it| server.material_set_param(it, name, &for_materials.to_variant()));
        Ok(Self { texture, for_materials })
    }
}

impl Drop for Layer {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.for_materials);
        device().free_rid(self.texture);
    }
}

/// The shader and the pipeline of `resolve.glsl`.
fn resolver(samples: u32) -> Result<[Rid; 2]> {
    let (mut device, mut source) = (device(), RdShaderSource::new_gd());
    let text = format!(
        "#version 450\n#define SAMPLES {samples}\n{}",
        include_str!("shaders/resolve.glsl")
    );
    source.set_stage_source(ShaderStage::COMPUTE, &text);
    let spirv = device
        .shader_compile_spirv_from_source(&source)
        .ok_or("resolve.glsl cannot be compiled")?;
    let shader = device.shader_create_from_spirv(&spirv);
    Ok([shader, device.compute_pipeline_create(shader)])
}

/// What the quads read, on the render thread.
pub struct Layers {
    materials: [Rid; 2],
    size: [u32; 2],
    /// `sunlit`, `deferred`, `spray` and `shown`, as the shaders name them.
    current: Vec<Layer>,
    /// Those that the materials read until the next frame, and the frame in which they were replaced.
    replaced: (Vec<Layer>, i32),
    sampler: Rid,
    /// For each count of samples.
    resolvers: HashMap<u32, [Rid; 2]>,
}

impl Layers {
    pub fn new(materials: [Rid; 2]) -> Self {
        let (size, current, replaced, resolvers) = Default::default();
        Self {
            materials,
            size,
            current,
            replaced,
            sampler: sampler(&mut device(), SamplerDesc::Nearest),
            resolvers,
        }
    }

    /// Makes room for a view, and returns the texture for its spray. In a frame in which they have grown,
    /// there is none and the quads draw nothing.
    pub fn fit(&mut self, view: Vector2i) -> Result<Option<Rid>> {
        let frame = Engine::singleton().get_frames_drawn();
        if frame != self.replaced.1 {
            self.replaced.0.clear();
        }
        let size = [0, 1].map(|axis| {
            self.size[axis].max((view.to_array()[axis] as u32).next_multiple_of(GROWTH))
        });
        if size != self.size {
            let all = [(size, "sunlit"), (size, "deferred"), (size, "spray"), ([1; 2], "shown")];
            let all = all.into_iter().map(|(size, name)| Layer::new(size, name, &self.materials));
            self.replaced
                .0
                .extend(std::mem::replace(&mut self.current, all.collect::<Result<_>>()?));
            (self.size, self.replaced.1) = (size, frame);
        }
        Ok((frame != self.replaced.1).then(|| self.current[2].texture))
    }

    /// Copies a view's colour and its deferred attachment, with their light multiplied by `scale`.
    pub fn resolve(
        &mut self,
        sources: [Rid; 2],
        (size, samples): (Vector2i, u32),
        scale: f32,
    ) -> Result {
        let device = &mut device();
        let [shader, pipeline] = match self.resolvers.get(&samples) {
            Some(&made) => made,
            None => *self.resolvers.entry(samples).or_insert(resolver(samples)?),
        };
        let uniforms =
            (0..).zip(sources.iter().zip(&self.current)).flat_map(|(index, (&source, layer))| {
                [
                    uniform(UniformType::SAMPLER_WITH_TEXTURE, index, &[self.sampler, source]),
                    uniform(UniformType::IMAGE, 2 + index, &[layer.texture]),
                ]
            });
        let set = UniformSetCacheRd::get_cache(shader, 0, &uniforms.collect());
        let constants = PackedFloat32Array::from([scale, scale, scale, 1.0]).to_byte_array();
        let [x, y] = size.to_array().map(|side| (side as u32).div_ceil(WORKGROUP));
        let list = device.compute_list_begin();
        device.compute_list_bind_compute_pipeline(list, pipeline);
        device.compute_list_bind_uniform_set(list, set, 0);
        device.compute_list_set_push_constant(list, &constants, constants.len() as u32);
        device.compute_list_dispatch(list, x, y, 1);
        device.compute_list_end();
        Ok(())
    }

    /// Has the quads draw, until [`hide`](Self::hide).
    pub fn show(&self, water: bool, spray: bool) {
        if let Some(shown) = self.current.last() {
            device().texture_clear(
                shown.texture,
                Color::from_rgb(water.into(), spray.into(), 0.0),
                0,
                1,
                0,
                1,
            );
        }
    }

    /// A view that the effect does not run in, such as a reflection probe's, must not get another's water.
    pub fn hide(&self) {
        self.show(false, false);
    }
}

impl Drop for Layers {
    fn drop(&mut self) {
        let shaders = self.resolvers.values().map(|resolver| resolver[0]);
        shaders.chain([self.sampler]).for_each(|rid| device().free_rid(rid));
    }
}
