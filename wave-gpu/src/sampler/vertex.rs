//! The sampler as a vertex shader: each point draws its answer into pixels of an integer texture.

use wave_render::kernel;
use wgpu::BufferUsages;

use super::{Batch, Variant};
use crate::executor::Executor;
use crate::gpu::{self, GroupLayout, Module, Recorder, Shader};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Sint;

/// The target holds a whole batch, within WebGL2's limit on size.
const WIDTH: u32 = 2048;
const HEIGHT: u32 = 4 * super::Sampler::BATCH as u32 / WIDTH;

/// Each instance is a point, and each of its vertices a row of the answer.
const ENTRY: &str = "
#import query
#const ROWS, WIDTH, HEIGHT

struct Row {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) row: vec4<i32>,
}

@vertex
fn draw_row(@location(0) point: vec4<i32>, @location(1) on_site: vec4<i32>, @builtin(instance_index) index: u32, @builtin(vertex_index) row: u32) -> Row {
    let texel = ROWS * index + row;
    let uv = (vec2f(vec2(texel % WIDTH, texel / WIDTH)) + 0.5) / vec2f(vec2(WIDTH, HEIGHT));
    var rows = answer(point, on_site);
    return Row(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), rows[row]);
}

@fragment
fn store_row(pixel: Row) -> @location(0) vec4<i32> {
    return pixel.row;
}
";

gpu::bind_group! {
    struct Bindings(on_site: bool, is_disturbed: bool) {
        trochoid_first: gpu::uniform(&kernel::block_type()),
        trochoid_second: gpu::uniform(&kernel::block_type()),
        trochoid_maps if on_site: kernel::SiteMaps::BINDING,
        trochoid_disturbances if is_disturbed: kernel::DisturbanceTexture::BINDING,
    }
}

fn layout(variant: Variant) -> GroupLayout {
    Bindings::layout(variant.on_site(), variant.is_disturbed())
        .visible_to(wgpu::ShaderStages::VERTEX)
}

/// `shader` provides the query.
pub fn pipeline(device: &gpu::Device, shader: Shader, variant: Variant) -> gpu::Pipeline {
    let shader = shader.root("sampler").provide("sampler", ENTRY).group(&layout(variant));
    let shader = shader.constant("WIDTH", WIDTH).constant("HEIGHT", HEIGHT);
    Module::new(device, &Default::default(), shader).render_pipeline(gpu::PipelineDesc {
        vertex: "draw_row",
        buffers: const { &[gpu::per_instance(&[gpu::VertexFormat::Sint32x4; 2])] },
        topology: wgpu::PrimitiveTopology::PointList,
        fragment: "store_row",
        target: Some(FORMAT.into()),
        ..Default::default()
    })
}

/// Returns the buffer that the answers are copied to.
pub(super) fn record(
    executor: &mut Executor,
    queue: &wgpu::Queue,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &gpu::Pipeline,
    batch: &Batch,
) -> wgpu::Buffer {
    let target = gpu::texture(batch.device, &gpu::texture_desc("answers", [WIDTH, HEIGHT], FORMAT));
    let ([first, second], maps) = (batch.table.bindings(), batch.maps);
    let group = Bindings {
        trochoid_first: first,
        trochoid_second: second,
        trochoid_maps: &maps,
        trochoid_disturbances: &batch.disturbances,
    }
    .bind(batch.device, &layout(batch.variant));
    let mut commands = Vec::new();
    let mut recorder = Recorder { commands: &mut commands, globals: &group };
    let mut pass = recorder.pass("sampler", Some(gpu::cleared(&target)), None);
    pass.set_pipeline(pipeline);
    pass.set_vertex_buffer(0, batch.points, 0);
    pass.draw(batch.rows, batch.count);
    drop(pass);
    executor.execute(queue, encoder, None, &commands);

    let (row_bytes, height) = (16 * WIDTH, (batch.rows * batch.count).div_ceil(WIDTH));
    let buffer = crate::buffer(
        &executor.device,
        (row_bytes * height).into(),
        BufferUsages::MAP_READ | BufferUsages::COPY_DST,
    );
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
    encoder.copy_texture_to_buffer(
        executor.texture(target.texture().handle.id()).as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        wgpu::Extent3d { width: WIDTH, height, depth_or_array_layers: 1 },
    );
    buffer
}
