//! The deferred shading pass, which turns a G-buffer into radiance.

use wave_render::Materials;
use wave_render::plan::SamplerDesc;

use super::lit::Lit;
use super::targets::Canvas;
use super::terrain::TerrainTextures;
use crate::gpu::{self, BindGroup, Cached, Recorder, TextureJob, TexturePass, TextureView};

gpu::bind_group! {
    /// With the water's effects that makes 15 textures, of the 16 that WebGL2 allows. A fourth
    /// uniform buffer would crash Mesa 22's software Vulkan, so the terrain's numbers are in the globals.
    struct ShadingInputs(has_terrain: bool) {
        g_buffer: gpu::UINT_TEXTURE,
        scene_depth: gpu::unfiltered(false),
        /// WebGL2 reads zeros from a depth texture, unless through a sampler that does not filter.
        depth_sampler: gpu::NEAREST_SAMPLER,
        backdrop: gpu::TEXTURE_2D,
        panorama: gpu::TEXTURE_2D,
        noise: gpu::TEXTURE_2D,
        shadow_maps: super::shadow::MAPS,
        relief if has_terrain: gpu::TEXTURE_2D,
        stone if has_terrain: gpu::TEXTURE_2D,
        pebbles if has_terrain: gpu::TEXTURE_2D,
        turf if has_terrain: gpu::TEXTURE_2D,
        drape if has_terrain: gpu::TEXTURE_2D,
    }
}

const NO_TERRAIN: &str = "#import surface.wgsl
#import materials
fn terrain_material(kind: u32, bare: Surface, soak: TrochoidSoak) -> Surface { return bare; }";

/// All that is read, but for the G-buffer.
pub struct Inputs<'a> {
    pub lit: &'a Lit,
    pub materials: &'a Materials,
    pub backdrop: &'a TextureView,
    /// It is needed only if the G-buffer leaves the terrain's material to this pass.
    pub terrain: Option<TerrainTextures<'a>>,
}

#[derive(Default)]
pub struct Shading {
    /// Without the terrain's material, and with it. Each is made when it is first needed.
    passes: [Option<TexturePass>; 2],
    /// For the main camera and the mirror, by those of their textures that can be replaced.
    groups: [Cached<[Option<TextureView>; 4], BindGroup>; 2],
}

impl Shading {
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        name: &'static str,
        (camera, canvas): (usize, &Canvas),
        Inputs { lit, materials, backdrop, terrain }: &Inputs,
    ) {
        let pass = self.passes[usize::from(terrain.is_some())].get_or_insert_with(|| {
            let shader =
                lit.shader("shading.wgsl").select("terrain_style", "terrain/realistic.wgsl");
            let shader = match terrain {
                Some(_) => shader.select("terrain_material", "terrain/material.wgsl"),
                None => shader.provide("terrain_material", NO_TERRAIN),
            };
            let groups =
                [ShadingInputs::layout(terrain.is_some()), lit.materials.clone()].map(Some);
            TexturePass::with_shared(&lit.context, shader, "shade_pixel", groups, gpu::HDR)
        });
        let (relief, drape) = terrain.map(|terrain| (terrain.relief, terrain.drape)).unzip();
        let key =
            [Some(&canvas.depth), Some(&lit.shadow_maps), relief, drape].map(Option::<&_>::cloned);
        let group = self.groups[camera].get_or_make(key, |_| {
            let [stone, pebbles, turf] =
                &[0, 1, 2].map(|index| terrain.map(|terrain| terrain.details[index]));
            ShadingInputs {
                g_buffer: &canvas.g_buffer,
                scene_depth: &canvas.depth,
                depth_sampler: &gpu::Sampler::new(&lit.context.device, SamplerDesc::Nearest),
                backdrop: *backdrop,
                panorama: &lit.panorama,
                noise: &lit.noise,
                shadow_maps: &lit.shadow_maps,
                relief: &relief,
                stone,
                pebbles,
                turf,
                drape: &drape,
            }
            .bind(&lit.context.device, &pass.inputs)
        });
        let job = TextureJob::new(&canvas.colour, Some(group));
        pass.record(recorder, name, [TextureJob { shared: Some(materials.group()), ..job }]);
    }
}
