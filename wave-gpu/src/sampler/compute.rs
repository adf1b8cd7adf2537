//! The sampler as a compute shader.

use wgpu::BufferUsages;

use super::Work;
use crate::{Error, gpu};

const WORKGROUP: u32 = 64;

const ENTRY: &str = "
@group(0) @binding(2) var<storage, read> points: array<vec4<i32>>;
@group(0) @binding(3) var<storage, read_write> answers: array<vec4<i32>>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if 2u * id.x < arrayLength(&points) {
        var rows = answer(points[2u * id.x], points[2u * id.x + 1u]);
        for (var row = 0u; row < ROWS; row++) {
            answers[ROWS * id.x + row] = rows[row];
        }
    }
}
";

pub fn layout(device: &wgpu::Device) -> Result<wgpu::BindGroupLayout, Error> {
    let limits = device.limits();
    if limits.max_compute_invocations_per_workgroup < WORKGROUP
        || limits.max_storage_buffers_per_shader_stage < 2
    {
        return Err(Error::unsupported(
            "stage",
            "must be Vertex on a device without compute shaders",
        ));
    }
    let types = [gpu::UNIFORM, gpu::UNIFORM, gpu::storage(true), gpu::storage(false)];
    Ok(gpu::layout_for(device, wgpu::ShaderStages::COMPUTE, &types))
}

pub fn pipeline(
    device: &wgpu::Device,
    layouts: &[&wgpu::BindGroupLayout],
    wgsl: String,
) -> wgpu::ComputePipeline {
    let module =
        gpu::module(device, "sampler", format!("{wgsl}const WORKGROUP = {WORKGROUP};{ENTRY}"));
    gpu::compute_pipeline(device, &module, layouts)
}

/// Returns the buffer that the answers are copied to.
pub(super) fn record(
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::ComputePipeline,
    work: &Work,
) -> wgpu::Buffer {
    let size = u64::from(16 * work.rows * work.count);
    let answers = gpu::buffer(work.device, size, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let own = [work.points.as_entire_binding(), answers.as_entire_binding()];
    let group = gpu::bind(work.device, work.layout, work.table.bindings().into_iter().chain(own));

    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &group, &[]);
    work.maps.inspect(|maps| pass.set_bind_group(1, *maps, &[]));
    pass.dispatch_workgroups(work.count.div_ceil(WORKGROUP), 1, 1);
    drop(pass);

    let readable = gpu::buffer(work.device, size, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    encoder.copy_buffer_to_buffer(&answers, 0, &readable, 0, size);
    readable
}
