//! The sampler as a compute shader.

use wave_render::kernel;
use wgpu::BufferUsages;

use super::{Batch, Variant};
use crate::Error;
use crate::executor::Executor;
use crate::gpu::{self, GroupLayout, Module, Recorder, Shader};

const WORKGROUP: u32 = 64;

const ENTRY: &str = "
#import query
#binding points, answers
#const ROWS, WORKGROUP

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

gpu::bind_group! {
    struct Bindings(on_site: bool, is_disturbed: bool) {
        trochoid_first: gpu::uniform(&kernel::block_type()),
        trochoid_second: gpu::uniform(&kernel::block_type()),
        trochoid_maps if on_site: kernel::SiteMaps::BINDING,
        trochoid_disturbances if is_disturbed: kernel::DisturbanceTexture::BINDING,
        /// Two rows for each point.
        points: gpu::read_storage("array<vec4<i32>>"),
        answers: gpu::write_storage("array<vec4<i32>>"),
    }
}

fn layout(variant: Variant) -> GroupLayout {
    Bindings::layout(variant.on_site(), variant.is_disturbed())
        .visible_to(wgpu::ShaderStages::COMPUTE)
}

pub fn check_device(device: &wgpu::Device) -> Result<(), Error> {
    let limits = device.limits();
    if limits.max_compute_invocations_per_workgroup < WORKGROUP
        || limits.max_storage_buffers_per_shader_stage < 2
    {
        return Err(Error::unsupported(
            "stage",
            "must be Vertex on a device without compute shaders",
        ));
    }
    Ok(())
}

/// `shader` provides the query.
pub fn pipeline(device: &gpu::Device, shader: Shader, variant: Variant) -> gpu::Pipeline {
    let shader = shader.root("sampler").provide("sampler", ENTRY).constant("WORKGROUP", WORKGROUP);
    Module::new(device, &Default::default(), shader.group(&layout(variant))).compute_pipeline()
}

/// Returns the buffer that the answers are copied to.
pub(super) fn record(
    executor: &mut Executor,
    queue: &wgpu::Queue,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &gpu::Pipeline,
    batch: &Batch,
) -> wgpu::Buffer {
    let size = u64::from(16 * batch.rows * batch.count);
    let answers = gpu::buffer(batch.device, size, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let ([first, second], maps) = (batch.table.bindings(), batch.maps);
    let group = Bindings {
        trochoid_first: first,
        trochoid_second: second,
        trochoid_maps: &maps,
        trochoid_disturbances: &batch.disturbances,
        points: batch.points,
        answers: &answers,
    }
    .bind(batch.device, &layout(batch.variant));

    let mut commands = Vec::new();
    let mut recorder = Recorder { commands: &mut commands, globals: &group };
    let mut pass = recorder.compute_pass("sampler");
    pass.set_pipeline(pipeline);
    pass.dispatch([batch.count.div_ceil(WORKGROUP), 1], false);
    drop(pass);
    executor.execute(queue, encoder, None, &commands);

    let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
    let readable = crate::buffer(&executor.device, size, usage);
    encoder.copy_buffer_to_buffer(executor.buffer(answers.handle.id()), 0, &readable, 0, size);
    readable
}
