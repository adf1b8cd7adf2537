//! HLSL, compiled by glslang and handed to Vulkan as it is; and the WGSL's helpers.
#![allow(unsafe_code, reason = "wgpu does not check SPIR-V that it passes through")]

use std::fs;
use std::process::Command;

use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{Dialect, Library, Words};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::cases::{Job, POINTS, compare, from_bytes};
use crate::query::{Function, Query, Twin};

struct Vulkan {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The table, the maps, the inputs and the answers.
    layout: wgpu::BindGroupLayout,
}

impl Vulkan {
    fn new() -> Self {
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        let backends = wgpu::Backends::VULKAN;
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..defaults });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .expect("these tests need a Vulkan adapter");
        println!("{}, driver {}", adapter.get_info().name, adapter.get_info().driver_info);
        let required_features = wgpu::Features::PASSTHROUGH_SHADERS;
        let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
        let entries = [0, 1, 2, 3].map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: binding < 3 },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        });
        let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
        Self { layout: device.create_bind_group_layout(&layout), device, queue }
    }

    fn answers(&self, module: &wgpu::ShaderModule, jobs: &[Job]) -> Vec<Words> {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.layout)],
            ..Default::default()
        });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module,
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        });
        jobs.iter().flat_map(|job| self.answer(&pipeline, job)).collect()
    }

    fn answer(&self, pipeline: &wgpu::ComputePipeline, job: &Job) -> Vec<Words> {
        let buffer = |rows: &[[i32; 4]], usage| {
            let contents = bytemuck::cast_slice(rows);
            let wanted = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
            self.device.create_buffer_init(&wanted)
        };
        let inputs: Vec<_> = job.inputs.iter().copied().cycle().take(POINTS).collect();
        let blank = [[0; 4]; 4 * POINTS];
        let buffers =
            [job.table.blocks().as_flattened(), job.texels, inputs.as_flattened(), &blank]
                .map(|rows| buffer(rows, BufferUsages::STORAGE | BufferUsages::COPY_SRC));
        let readable = buffer(&blank, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let entries = [0, 1, 2, 3].map(|binding| wgpu::BindGroupEntry {
            binding,
            resource: buffers[binding as usize].as_entire_binding(),
        });
        let group =
            wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.device.create_bind_group(&group), &[]);
        pass.dispatch_workgroups(job.inputs.len().div_ceil(32) as u32, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&buffers[3], 0, &readable, 0, readable.size());
        self.queue.submit([encoder.finish()]);
        readable.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        from_bytes(&readable.get_mapped_range(..).unwrap()[..job.inputs.len() * size_of::<Words>()])
    }
}

fn spirv(query: Query, axes: Axes) -> Vec<u32> {
    let library = Library::new(Dialect::Hlsl).site(query.1 == Twin::OnSite).axes(axes);
    let text = format!(
        "{}{library}
        StructuredBuffer<int4> inputs : register(t2);
        RWStructuredBuffer<int> answers : register(u3);
        [numthreads(32, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {{
            int4 a = inputs[2 * id.x];
            int4 b = inputs[2 * id.x + 1];
            int w[16];
            {}
            for (uint i = 0; i < 16; i++) answers[16 * id.x + i] = w[i];
        }}",
        crate::from_manual("hlsl"),
        query.statements(Dialect::Hlsl)
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.hlsl"), text).unwrap();
    let arguments = "-D -V -Od -S comp -e main -o test.spv test.hlsl".split(' ');
    crate::run(Command::new("glslangValidator").args(arguments).current_dir(&folder));
    let bytes = fs::read(folder.path().join("test.spv")).unwrap();
    bytes.chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

#[test]
fn hlsl_through_glslang() {
    let (vulkan, axes) = (Vulkan::new(), Axes::new(Up::Z, Handedness::Left, 0.01).unwrap());
    compare(axes, &Query::all(), |query, jobs| {
        let main =
            wgpu::PassthroughShaderEntryPoint { name: "main".into(), workgroup_size: (32, 1, 1) };
        let wanted = wgpu::ShaderModuleDescriptorPassthrough {
            entry_points: vec![main].into(),
            spirv: Some(spirv(query, axes).into()),
            ..Default::default()
        };
        // SAFETY: glslang made it, with the four bindings of the layout, and every job fills them.
        let module = unsafe { vulkan.device.create_shader_module_passthrough(wanted) };
        vulkan.answers(&module, jobs)
    });
}

/// The sampler's tests cover the rest of the WGSL.
#[test]
fn wgsl_vertices_and_places() {
    let (vulkan, axes) = (Vulkan::new(), Axes::new(Up::Z, Handedness::Right, 0.5).unwrap());
    let mut queries = Query::all();
    queries.retain(|query| matches!(query.0, Function::Vertex | Function::Place));
    compare(axes, &queries, |query, jobs| {
        let text = format!(
            "{}
            @group(0) @binding(0) var<storage> table: array<vec4<i32>>;
            @group(0) @binding(1) var<storage> maps: array<vec4<i32>>;
            @group(0) @binding(2) var<storage> inputs: array<vec4<i32>>;
            @group(0) @binding(3) var<storage, read_write> answers: array<array<i32, 16>>;
            fn trochoid_row(block: i32, row: i32) -> vec4<i32> {{ return table[1024 * block + row]; }}
            fn trochoid_texel(index: i32) -> vec4<i32> {{ return maps[index]; }}
            @compute @workgroup_size(32) fn main(@builtin(global_invocation_id) id: vec3<u32>) {{
                let a = inputs[2 * id.x];
                let b = inputs[2 * id.x + 1];
                var w: array<i32, 16>;
                {}
                answers[id.x] = w;
            }}",
            Library::new(Dialect::Wgsl).site(true).axes(axes),
            query.statements(Dialect::Wgsl)
        );
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let wanted = wgpu::ShaderModuleDescriptor { label: None, source };
        vulkan.answers(&vulkan.device.create_shader_module(wanted), jobs)
    });
}
