//! The sampler as a vertex shader: each point draws its answer into pixels of an integer texture.

use wgpu::BufferUsages;

use super::Work;
use crate::gpu;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Sint;

/// The target holds a whole batch, within WebGL2's limit on size.
const WIDTH: u32 = 2048;
const HEIGHT: u32 = 4 * super::Sampler::BATCH as u32 / WIDTH;

/// Each instance is a point, and each of its vertices a row of the answer.
const ENTRY: &str = "
struct Dot {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) row: vec4<i32>,
}

@vertex
fn place(@location(0) point: vec4<i32>, @location(1) on_site: vec4<i32>, @builtin(instance_index) index: u32, @builtin(vertex_index) row: u32) -> Dot {
    let texel = ROWS * index + row;
    let uv = (vec2f(vec2(texel % WIDTH, texel / WIDTH)) + 0.5) / vec2f(vec2(WIDTH, HEIGHT));
    var rows = answer(point, on_site);
    return Dot(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), rows[row]);
}

@fragment
fn keep(pixel: Dot) -> @location(0) vec4<i32> {
    return pixel.row;
}
";

pub fn pipeline(
    device: &wgpu::Device,
    layouts: &[&wgpu::BindGroupLayout],
    wgsl: String,
) -> wgpu::RenderPipeline {
    let text = format!("{wgsl}const WIDTH = {WIDTH}u;\nconst HEIGHT = {HEIGHT}u;{ENTRY}");
    let points = wgpu::VertexBufferLayout {
        array_stride: 32,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Sint32x4, 1 => Sint32x4],
    };
    let pipeline = gpu::Pipeline {
        vertex: "place",
        buffers: &[Some(points)],
        topology: wgpu::PrimitiveTopology::PointList,
        fragment: "keep",
        target: Some(FORMAT.into()),
        ..Default::default()
    };
    gpu::pipeline(device, &gpu::module(device, "sampler", text), layouts, pipeline)
}

/// Returns the buffer that the answers are copied to.
pub(super) fn record(
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    work: &Work,
) -> wgpu::Buffer {
    let target = gpu::texture(work.device, &gpu::describe("answers", [WIDTH, HEIGHT], FORMAT));
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(gpu::cleared(&target))],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &gpu::bind(work.device, work.layout, work.table.bindings()), &[]);
    work.maps.inspect(|maps| pass.set_bind_group(1, *maps, &[]));
    pass.set_vertex_buffer(0, work.points.slice(..));
    pass.draw(0..work.rows, 0..work.count);
    drop(pass);

    let (line, height) = (16 * WIDTH, (work.rows * work.count).div_ceil(WIDTH));
    let buffer = gpu::buffer(
        work.device,
        (line * height).into(),
        BufferUsages::MAP_READ | BufferUsages::COPY_DST,
    );
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(line), ..Default::default() };
    encoder.copy_texture_to_buffer(
        target.texture().as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        wgpu::Extent3d { width: WIDTH, height, depth_or_array_layers: 1 },
    );
    buffer
}
