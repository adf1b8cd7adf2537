//! The pass that advances the wetness map by a step: a compute pass where the tier and the device
//! allow, and otherwise a render pass. Unlike a texture pass, it runs once for each basin, and each
//! run writes only that basin's texels.

use crate::gpu::{BindGroup, ShaderStages, TextureView};
use wave_core::shader;

use super::wetness::{RATIO, Step};
use crate::gpu::{self, GroupLayout, Module, Pipeline, Recorder, Shader, ShaderSources};
use crate::kernel::{self, SiteMaps, TableSlots};

/// Invocations along each side of a workgroup. It divides the size of the map on every tier.
pub const WORKGROUP: u32 = 8;

gpu::bind_group! {
    struct StepBindings(on_site: bool) {
        trochoid_first: gpu::dynamic_uniform(&kernel::block_type()),
        trochoid_second: gpu::dynamic_uniform(&kernel::block_type()),
        wetness_step: gpu::dynamic_uniform("Step"),
        clamped: gpu::LINEAR_SAMPLER,
        trochoid_maps if on_site: SiteMaps::BINDING,
    }
}

gpu::bind_group! {
    struct MapBindings(use_compute: bool) {
        previous_wetness: gpu::TEXTURE_2D,
        next_wetness if use_compute: gpu::storage_texture(gpu::HDR),
    }
}

const ON_OPEN_WATER: &str = "
fn basin_at(on_site: vec2i) -> i32 { return 0; }
fn rise_at(point: vec2i, on_site: vec2i, cutoff: i32) -> i32 { return trochoid_height_filtered(point, cutoff) - trochoid_tide(); }";

const ON_A_SITE: &str = "
fn basin_at(on_site: vec2i) -> i32 { return trochoid_site_basin(on_site); }
fn rise_at(point: vec2i, on_site: vec2i, cutoff: i32) -> i32 {
    return trochoid_site_height(point, on_site, cutoff).height - trochoid_site_place(on_site).level;
}";

pub struct WetnessPass {
    device: gpu::Device,
    pipeline: Pipeline,
    maps: [TextureView; 2],
    /// Group 1 for filling each of the maps from the other.
    pairs: [BindGroup; 2],
    layout: GroupLayout,
    /// The slots, and group 0 over them and the site's maps.
    slots: Option<(TableSlots, BindGroup)>,
    pub site: Option<SiteMaps>,
}

impl WetnessPass {
    /// It is a compute pass if the maps are storage textures. Given a site, it can serve any other that
    /// likewise has a coast or has none.
    pub fn new(
        device: &gpu::Device,
        sources: &ShaderSources,
        maps: &[TextureView; 2],
        site: Option<SiteMaps>,
    ) -> Self {
        let use_compute =
            maps[0].texture().desc.usage.contains(gpu::TextureUsages::STORAGE_BINDING);
        let stage = if use_compute { ShaderStages::COMPUTE } else { ShaderStages::FRAGMENT };
        let layout = StepBindings::layout(site.is_some()).visible_to(stage);
        let map_layout = MapBindings::layout(use_compute).visible_to(stage);
        let height_query = if site.is_some() { ON_A_SITE } else { ON_OPEN_WATER };
        let ground =
            kernel::Ground::new(site.is_some(), site.as_ref().is_some_and(|site| site.has_coast));
        let shader = Shader::default()
            .group(&layout)
            .group(&map_layout)
            .provide("height_query", kernel::wgsl(ground) + height_query)
            .constant("RATIO", RATIO)
            .constant("WORKGROUP", WORKGROUP);
        let module = |root| Module::new(device, sources, shader.root(root));
        let pipeline = if use_compute {
            module("effects/materials/wetness_compute.wgsl").compute_pipeline()
        } else {
            module("effects/materials/wetness_render.wgsl").fullscreen_pipeline("fill")
        };
        let pairs = [0, 1].map(|next| {
            MapBindings { previous_wetness: &maps[1 - next], next_wetness: &maps[next] }
                .bind(device, &map_layout)
        });
        Self {
            device: device.clone(),
            pipeline,
            maps: maps.clone(),
            pairs,
            layout,
            slots: None,
            site,
        }
    }

    pub fn set_site(&mut self, site: SiteMaps) {
        (self.site, self.slots) = (Some(site), None);
    }

    /// Makes room for this many slots.
    pub fn reserve(&mut self, count: usize) {
        self.slots.take_if(|(slots, _)| slots.count() < count);
        self.slots.get_or_insert_with(|| {
            let slots = TableSlots::new(&self.device, count);
            let [trochoid_first, trochoid_second, wetness_step] = &slots.bindings();
            let clamped = &gpu::sampler(&self.device, [gpu::AddressMode::ClampToEdge; 2]);
            let trochoid_maps = &self.site.as_ref();
            let group = StepBindings {
                trochoid_first,
                trochoid_second,
                wetness_step,
                clamped,
                trochoid_maps,
            }
            .bind(&self.device, &self.layout);
            (slots, group)
        });
    }

    /// Fills a map from the other, with a table and a step for each basin. They take the slots from
    /// `first` on.
    pub fn fill(
        &self,
        recorder: &mut Recorder,
        map: usize,
        first: usize,
        basins: impl Iterator<Item = (shader::Table, Step)>,
    ) {
        let Some((slots, group)) = &self.slots else { return };
        let (name, target) = ("water wetness", &self.maps[map]);
        let mut pass = match self.pipeline.is_compute {
            true => recorder.compute_pass(name),
            false => recorder.pass(name, Some(gpu::cleared(target)), None),
        };
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, group);
        pass.set_bind_group(1, &self.pairs[map]);
        let size = [target.texture().width(), target.texture().height()];
        for (slot, (table, step)) in (first..).zip(basins) {
            slots.write(slot, &table, &step);
            pass.set_dynamic_offset(TableSlots::offset(slot));
            match self.pipeline.is_compute {
                true => pass.dispatch(size.map(|side| side / WORKGROUP), false),
                false => pass.draw(3, 1),
            }
        }
    }
}
