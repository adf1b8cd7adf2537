//! The pass that takes the marks a step on: a compute pass where the tier and the device allow, which
//! some GPUs run many times faster, and otherwise a render pass.

use wave_core::shader;
use wgpu::{BindGroup, BindingResource, ShaderStages, TextureView};

use super::marks::{RATIO, Step};
use crate::recorder::Recorder;
use crate::workshop::{FILTERING, Sources, sampler, uniform_buffer};
use crate::{SiteMaps, WaveTable, gpu};

const BLOCK: u64 = 16 * shader::ROWS as u64;
/// A slot has a wave table and a [`Step`], at an offset that every adapter accepts.
const SLOT: u64 = 2 * BLOCK + 256;

const COMPUTED: &str = "
@group(1) @binding(1) var after: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    let marks = mark(vec2f(id.xy) + 0.5);
    if marks.a > 0.0 { textureStore(after, id.xy, marks); }
}";

const DRAWN: &str = "
@fragment
fn fill(screen: Screen) -> @location(0) vec4f {
    let marks = mark(screen.pixel.xy);
    if marks.a == 0.0 { discard; }
    return marks;
}";

const ON_OPEN_WATER: &str = "
fn basin_at(place: vec2i) -> i32 { return 0; }
fn rise_at(point: vec2i, place: vec2i, cutoff: i32) -> i32 { return trochoid_height_filtered(point, cutoff); }";

const ON_A_SITE: &str = "
fn basin_at(place: vec2i) -> i32 { return trochoid_site_basin(place); }
fn rise_at(point: vec2i, place: vec2i, cutoff: i32) -> i32 {
    return trochoid_site_height(point, place, cutoff).height - trochoid_site_place(place).level;
}";

enum Pipeline {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

pub struct Marker {
    device: wgpu::Device,
    pipeline: Pipeline,
    maps: [TextureView; 2],
    /// Group 1 for filling each of the maps from the other.
    pairs: [BindGroup; 2],
    layout: wgpu::BindGroupLayout,
    /// The slots, and group 0 over them and the site's maps.
    slots: Option<(wgpu::Buffer, BindGroup)>,
    pub site: Option<SiteMaps>,
}

impl Marker {
    /// It computes if the maps can be stored to. It serves any site if it is given one.
    pub fn new(
        device: &wgpu::Device,
        sources: &Sources,
        maps: &[TextureView; 2],
        site: Option<SiteMaps>,
    ) -> Self {
        let computes = maps[0].texture().usage().contains(wgpu::TextureUsages::STORAGE_BINDING);
        let stage = if computes { ShaderStages::COMPUTE } else { ShaderStages::FRAGMENT };
        let moving = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let output = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: gpu::HDR,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let (types, count) =
            ([moving, moving, moving, FILTERING, SiteMaps::BINDING], 1 + usize::from(computes));
        let layout = gpu::layout_for(device, stage, &types[..4 + usize::from(site.is_some())]);
        let pair = gpu::layout_for(device, stage, &[gpu::PICTURE, output][..count]);

        let text: [&str; _] = [
            &*match site {
                Some(_) => WaveTable::wgsl_with_site(0, 0) + &SiteMaps::wgsl(0, 4) + ON_A_SITE,
                None => WaveTable::wgsl(0, 0) + ON_OPEN_WATER,
            },
            &format!("const RATIO = {RATIO:?};"),
            &sources.join(&["effects/screen.wgsl", "effects/materials/marks.wgsl"]),
            if computes { COMPUTED } else { DRAWN },
        ];
        let (module, groups) = (gpu::module(device, "marks", text.join("\n")), [&layout, &pair]);
        let pipeline = if computes {
            Pipeline::Compute(gpu::compute_pipeline(device, &module, &groups))
        } else {
            let fill = gpu::Pipeline { fragment: "fill", ..Default::default() };
            Pipeline::Render(gpu::pipeline(device, &module, &groups, fill))
        };
        let pairs = [[1, 0], [0, 1]].map(|order| {
            let views = order.map(|map| BindingResource::TextureView(&maps[map]));
            gpu::bind(device, &pair, views.into_iter().take(count))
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

    pub fn move_to(&mut self, site: SiteMaps) {
        (self.site, self.slots) = (Some(site), None);
    }

    /// Makes room for this many slots.
    pub fn reserve(&mut self, count: usize) {
        self.slots.take_if(|(buffer, _)| buffer.size() < count as u64 * SLOT);
        self.slots.get_or_insert_with(|| {
            let buffer = uniform_buffer(&self.device, count * SLOT as usize);
            let parts = [(0, BLOCK), (BLOCK, BLOCK), (2 * BLOCK, size_of::<Step>() as u64)].map(
                |(offset, size)| {
                    BindingResource::Buffer(wgpu::BufferBinding {
                        buffer: &buffer,
                        offset,
                        size: size.try_into().ok(),
                    })
                },
            );
            let clamped = sampler(&self.device, [wgpu::AddressMode::ClampToEdge; 2]);
            let resources = (parts.into_iter().chain([BindingResource::Sampler(&clamped)]))
                .chain(self.site.as_ref().map(SiteMaps::binding));
            let group = gpu::bind(&self.device, &self.layout, resources);
            (buffer, group)
        });
    }

    /// Fills a map from the other, with a table and a step for each basin. They take the slots from
    /// `first` on.
    pub fn fill(
        &self,
        queue: &wgpu::Queue,
        recorder: &mut Recorder,
        map: usize,
        first: usize,
        basins: &[(shader::Table, Step)],
    ) {
        let Some((buffer, group)) = &self.slots else { return };
        let offsets = (first as u64..).zip(basins).map(|(slot, (table, step))| {
            queue.write_buffer(buffer, slot * SLOT, bytemuck::bytes_of(table.blocks()));
            queue.write_buffer(buffer, slot * SLOT + 2 * BLOCK, bytemuck::bytes_of(step));
            [(slot * SLOT) as u32; 3]
        });
        match &self.pipeline {
            Pipeline::Render(pipeline) => {
                let mut pass =
                    recorder.pass("water marks", Some(gpu::cleared(&self.maps[map])), None);
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, &self.pairs[map], &[]);
                for offsets in offsets {
                    pass.set_bind_group(0, group, &offsets);
                    pass.draw(0..3, 0..1);
                }
            }
            Pipeline::Compute(pipeline) => {
                let (mut pass, size) =
                    (recorder.compute_pass("water marks"), self.maps[map].texture().size());
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, &self.pairs[map], &[]);
                for offsets in offsets {
                    pass.set_bind_group(0, group, &offsets);
                    pass.dispatch_workgroups(size.width / 8, size.height / 8, 1);
                }
            }
        }
    }
}
